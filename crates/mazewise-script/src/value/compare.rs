//! Equality, order and membership.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use mazewise_search::budget::Budget;

use super::{Container, Value};
use crate::halt::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

/// The whole number that it equals.
pub(crate) fn exactly_whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && (i64::MIN as f64..-(i64::MIN as f64)).contains(&number)).then_some(number as i64)
}

/// Python compares a whole number with a real one exactly, without rounding either.
fn order_of_mixed(whole: i64, real: f64) -> Option<Ordering> {
    Some((whole as f64).partial_cmp(&real)?.then(i128::from(whole).cmp(&(real as i128))))
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(one), Self::Int(other)) => one == other,
            (Self::Char(one), Self::Char(other)) => one == other,
            (Self::None, Self::None) => true,
            (Self::Float(one), Self::Float(other)) => one == other,
            (Self::Float(real), whole) | (whole, Self::Float(real)) => {
                whole.as_int().is_some_and(|whole| exactly_whole(*real) == Some(whole))
            }
            (Self::Text(one), Self::Text(other)) => one.as_str() == other.as_str(),
            (Self::Sequence(one), Self::Sequence(other)) => one.kind == other.kind && one.items == other.items,
            (Self::Mapping(one), Self::Mapping(two)) => {
                self.container() == other.container() && one.entries == two.entries
            }
            (Self::Range(one), Self::Range(two)) => {
                one.length == two.length && (0..one.length.min(2)).all(|nth| self.nth(nth) == other.nth(nth))
            }
            (Self::Object(_), Self::Object(_)) => self.address() == other.address(),
            _ => self.as_int().is_some_and(|one| Some(one) == other.as_int()),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Bool(flag) => i64::from(*flag).hash(hasher),
            Self::Int(number) => number.hash(hasher),
            Self::Float(number) => exactly_whole(*number).unwrap_or(number.to_bits().cast_signed()).hash(hasher),
            Self::Char(symbol) => symbol.hash(hasher),
            Self::Text(text) => text.as_str().hash(hasher),
            Self::Sequence(sequence) => sequence.items.hash(hasher),
            _ => {}
        }
    }
}

impl Value {
    /// Whether either can stand for the other anywhere. It may say no for two containers that are equal.
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Float(one), Self::Float(other)) => one.to_bits() == other.to_bits(),
            (Self::Float(_), _) | (_, Self::Float(_)) => false,
            (Self::Sequence(_) | Self::Mapping(_), _) => self.address() == other.address(),
            _ => self == other,
        }
    }

    /// `None` if a NaN decides it.
    pub fn order(&self, other: &Self) -> Run<Option<Ordering>> {
        Ok(match (self, other, self.as_int(), other.as_int()) {
            (_, _, Some(one), Some(other)) => Some(one.cmp(&other)),
            (Self::Float(one), Self::Float(other), ..) => one.partial_cmp(other),
            (_, Self::Float(real), Some(whole), _) => order_of_mixed(whole, *real),
            (Self::Float(real), _, _, Some(whole)) => order_of_mixed(whole, *real).map(Ordering::reverse),
            (Self::Char(one), Self::Char(other), ..) => Some(one.cmp(other)),
            (Self::Char(_) | Self::Text(_), Self::Char(_) | Self::Text(_), ..) => {
                Some(self.as_str().cmp(&other.as_str()))
            }
            (Self::Sequence(one), Self::Sequence(other), ..)
                if one.kind == other.kind && matches!(one.kind, Container::Tuple | Container::List) =>
            {
                match one.items.iter().zip(&other.items).find(|(one, other)| one != other) {
                    Some((one, other)) => one.order(other)?,
                    None => Some(one.items.len().cmp(&other.items.len())),
                }
            }
            _ => {
                return Err(fault!("py-no-order", "py-fix-no-order", value = self, other = other));
            }
        })
    }

    pub fn contains(&self, item: &Self, budget: &Budget) -> Run<bool> {
        if !matches!(self, Self::Mapping(_)) {
            budget.spend_overhead(self.weight() as usize)?;
        }
        Ok(match (self, item) {
            (Self::Char(one), Self::Char(other)) => one == other,
            (Self::Text(text), Self::Char(symbol)) => text.as_str().contains(*symbol),
            (Self::Char(_) | Self::Text(_), _) => self.str()?.contains(&*item.str()?),
            (Self::Sequence(sequence), _) if sequence.kind != Container::Array => sequence.items.contains(item),
            (Self::Mapping(mapping), _) => mapping.entries.contains_key(item.as_key(budget)?),
            (Self::Range(range), _) => {
                let number = if let Self::Float(real) = item { exactly_whole(*real) } else { item.as_int() };
                let (distance, step) =
                    (number.map(|it| i128::from(it) - i128::from(range.start)), i128::from(range.step));
                distance.is_some_and(|it| it % step == 0 && (0..range.length as i128).contains(&(it / step)))
            }
            _ => return Err(self.is_not("py-a-collection")),
        })
    }
}

impl Comparison {
    pub fn holds(self, left: &Value, right: &Value, budget: &Budget) -> Run<bool> {
        if let Self::In | Self::NotIn = self {
            return Ok(right.contains(left, budget)? == (self == Self::In));
        }
        if let (Some(one), Some(other)) = (left.container(), right.container()) {
            budget.spend_overhead(left.weight().min(right.weight()) as usize)?;
            if [one, other].iter().any(|kind| matches!(kind, Container::View | Container::Move)) {
                return Err(fault!("py-incomparable", "py-fix-incomparable"));
            }
        }
        if [left, right]
            .iter()
            .any(|side| side.container() == Some(Container::Array) && ![left, right].contains(&&Value::None))
        {
            return Err(fault!("py-whole-array", "py-fix-whole-array"));
        }
        let order = match (self, left, right) {
            (Self::Equal | Self::NotEqual, ..) => return Ok((left == right) == (self == Self::Equal)),
            (_, Value::Mapping(one), Value::Mapping(other)) if one.slots.is_some() && other.slots.is_some() => {
                let order = one.entries.len().cmp(&other.entries.len());
                let (smaller, larger) = if order.is_le() { (one, other) } else { (other, one) };
                smaller.entries.keys().all(|key| larger.entries.contains_key(key)).then_some(order)
            }
            _ => left.order(right)?,
        };
        Ok(order.is_some_and(match self {
            Self::Less => Ordering::is_lt,
            Self::AtMost => Ordering::is_le,
            Self::Greater => Ordering::is_gt,
            _ => Ordering::is_ge,
        }))
    }
}
