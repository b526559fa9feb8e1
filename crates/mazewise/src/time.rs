//! Exact times, with or without a multiple of √2.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;

/// An exact time: whole ticks, plus a multiple of √2 where diagonals are octile.
///
/// It prints as the program does, with up to 9 decimals, and compares with a `u64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Time {
    whole: u64,
    roots: u64,
}

impl Time {
    /// The number of ticks, or `None` if the time holds a multiple of √2.
    pub fn ticks(self) -> Option<u64> {
        (self.roots == 0).then_some(self.whole)
    }

    /// The nearest floating-point number.
    pub fn as_f64(self) -> f64 {
        self.with_root(SQRT_2)
    }

    /// The time as a program that takes √2 for `root` would count it.
    pub(crate) fn with_root(self, root: f64) -> f64 {
        self.whole as f64 + self.roots as f64 * root
    }
}

impl From<u64> for Time {
    fn from(whole: u64) -> Self {
        Self { whole, roots: 0 }
    }
}

impl PartialEq<u64> for Time {
    fn eq(&self, ticks: &u64) -> bool {
        self.ticks() == Some(*ticks)
    }
}

impl Ord for Time {
    fn cmp(&self, other: &Self) -> Ordering {
        let (wholes, roots) = (self.whole.cmp(&other.whole), self.roots.cmp(&other.roots));
        if wholes != roots.reverse() {
            return wholes.then(roots);
        }
        let squared = |a: u64, b: u64| u128::from(a.abs_diff(b)).pow(2);
        if squared(self.whole, other.whole) > 2 * squared(self.roots, other.roots) { wholes } else { roots }
    }
}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In billionths, since an `f64` has no 9 decimals left once the time is large.
        const ROOT_TWO_E24: u128 = 1_414_213_562_373_095_048_801_689;
        let billionths = (u128::from(self.roots) * ROOT_TWO_E24 + 5 * 10u128.pow(14)) / 10u128.pow(15);
        let whole = u128::from(self.whole) + billionths / 1_000_000_000;
        let text = format!("{whole}.{:09}", billionths % 1_000_000_000);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A time that never comes, or a period too long to count.
pub(crate) const NEVER: u64 = u64::MAX;

/// After how long two things with these periods both repeat.
#[inline]
pub(crate) fn joint_period(one: u64, other: u64) -> u64 {
    if one == 1 || other == 1 || one == NEVER || other == NEVER {
        return one.max(other);
    }
    let mut divisor = one;
    let mut rest = other;
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (one / divisor).saturating_mul(other)
}

/// How searches count time in one integer: the units in a straight move and in a diagonal one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Units {
    pub straight: u64,
    pub diagonal: u64,
    /// The greatest count that is still exact.
    pub most: u64,
}

impl Units {
    pub const TICKS: Self = Self { straight: 1, diagonal: 1, most: i64::MAX as u64 };

    /// `diagonal / straight` is a convergent of √2, so no fraction with a smaller denominator lies between
    /// the two. Counts of fewer than `straight` diagonals therefore order exactly as the true times do.
    pub const OCTILE: Self = Self { straight: 1_311_738_121, diagonal: 1_855_077_841, most: 1_311_738_121u64.pow(2) };

    /// What the move with this number takes onto plain floor.
    #[inline]
    pub fn of_move(self, number: usize) -> u64 {
        if number < 4 { self.straight } else { self.diagonal }
    }

    pub fn time(self, count: u64) -> Time {
        if self == Self::TICKS {
            return count.into();
        }
        // diagonal² = -1 modulo straight, so multiplying by -diagonal isolates the number of diagonals.
        let roots = count % self.straight * (2 * self.straight - self.diagonal) % self.straight;
        Time { whole: (count - roots * self.diagonal) / self.straight, roots }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn octile(whole: u64, roots: u64) -> Time {
        Units::OCTILE.time(whole * Units::OCTILE.straight + roots * Units::OCTILE.diagonal)
    }

    #[test]
    fn counts_split_back_into_their_parts() {
        for (whole, roots) in [(0, 0), (0, 1), (7, 0), (123_456, 654_321), (600_000_000, 500_000_000)] {
            assert_eq!(octile(whole, roots), Time { whole, roots });
        }
    }

    #[test]
    fn near_ties_order_exactly() {
        assert!(octile(768_398_401, 0) > octile(0, 543_339_720));
        assert!(octile(318_281_039, 0) < octile(0, 225_058_681));
        assert!(octile(1, 1) > octile(1, 0));
    }

    #[test]
    fn prints_up_to_nine_decimals() {
        let printed = [octile(0, 0), octile(10, 0), octile(2, 3), octile(0, 100_000_000)].map(|time| time.to_string());
        assert_eq!(printed, ["0", "10", "6.242640687", "141421356.237309505"]);
    }
}
