//! What a statement promises of its numbers beyond the bounds of each, such as `rows * columns <= 100000`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use mazewise_core::format::numbers::Numbers;
use mazewise_core::format::toml_value::Value;
use mazewise_core::{Error, told};

/// The longer signs come first, so that `<=` isn't taken for `<`.
const SIGNS: [(&str, &[Ordering]); 6] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// Comparisons of sums, of which one must hold.
#[derive(Debug)]
pub(crate) struct Condition(Vec<([String; 2], &'static [Ordering])>);

impl Condition {
    /// `names` has every name that it may use.
    pub(super) fn read(value: Value, names: &Numbers) -> Result<Self, Error> {
        let comparison = |text: &str| {
            SIGNS.iter().find_map(|&(sign, orders)| {
                text.split_once(sign).map(|(left, right)| ([left.into(), right.into()], orders))
            })
        };
        let condition = value.text()?.split(" or ").map(comparison).collect::<Option<_>>().map(Self);
        condition
            .filter(|it| it.holds(names).is_some())
            .ok_or_else(|| value.locate(told!("problem-condition", "problem-fix-condition")))
    }

    /// `None` if it names a number that isn't among these.
    pub fn holds(&self, numbers: &Numbers) -> Option<bool> {
        self.0.iter().try_fold(false, |any, ([left, right], orders)| {
            Some(orders.contains(&numbers.value_of(left)?.cmp(&numbers.value_of(right)?)) || any)
        })
    }
}
