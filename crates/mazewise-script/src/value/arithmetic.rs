//! Python's operators. Whole numbers have 64 bits, and passing them is an error.

use mazewise_search::budget::Budget;

use super::{Container, Value, sets};
use crate::halt::{Halt, Run, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    Or,
    Xor,
    And,
}

pub(crate) fn overflow() -> Halt {
    fault!("py-overflow", "py-fix-overflow")
}

fn by_zero() -> Halt {
    fault!("py-zero-division", "py-fix-zero-division")
}

impl Operator {
    pub fn apply(self, left: &Value, right: &Value, budget: &Budget) -> Run<Value> {
        if let (Some(one), Some(other)) = (left.as_int(), right.as_int()) {
            let is_logic =
                matches!((self, left, right), (Self::Or | Self::Xor | Self::And, Value::Bool(_), Value::Bool(_)));
            let result = self.on_ints(one, other)?;
            return Ok(if is_logic { Value::Bool(result.truth()?) } else { result });
        }
        let result = match (left.as_float(), right.as_float()) {
            (Some(one), Some(other)) => self.on_floats(one, other)?.map(Value::Float),
            _ => self.on_containers(left, right, budget)?,
        };
        result.ok_or_else(|| {
            let sign = ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "|", "^", "&"][self as usize];
            let has_text = left.as_str().is_some() || right.as_str().is_some();
            let help = if has_text { message!("py-fix-operand-text") } else { message!("py-fix-operands") };
            fault(message!("py-operands", sign = sign, left = left, right = right), help)
        })
    }

    fn on_ints(self, one: i64, other: i64) -> Run<Value> {
        let result = match self {
            Self::Add => one.checked_add(other),
            Self::Subtract => one.checked_sub(other),
            Self::Multiply => one.checked_mul(other),
            Self::Divide | Self::FloorDivide | Self::Remainder if other == 0 => return Err(by_zero()),
            Self::Divide => return Ok(Value::Float(quotient(one, other))),
            Self::FloorDivide => {
                one.checked_div(other).map(|it| it - i64::from(one % other != 0 && (one < 0) != (other < 0)))
            }
            Self::Remainder => {
                let rest = one.wrapping_rem(other);
                Some(if rest != 0 && (rest < 0) != (other < 0) { rest + other } else { rest })
            }
            Self::Power if other < 0 => return Ok(Value::Float(power(one as f64, other as f64)?)),
            // Past 64, only an exponent's parity matters to a result that fits.
            Self::Power => one.checked_pow(other.min(64 + other % 2) as u32),
            Self::ShiftLeft | Self::ShiftRight if other < 0 => {
                return Err(fault!("py-negative-shift", "py-fix-negative-shift", other = other.to_string()));
            }
            Self::ShiftLeft => (i128::from(one) << other.min(64)).try_into().ok(),
            Self::ShiftRight => Some(one >> other.min(63)),
            Self::Or => Some(one | other),
            Self::Xor => Some(one ^ other),
            Self::And => Some(one & other),
        };
        result.map(Value::Int).ok_or_else(overflow)
    }

    /// `None` for an operator that real numbers don't have.
    pub fn on_floats(self, one: f64, other: f64) -> Run<Option<f64>> {
        Ok(Some(match self {
            Self::Add => one + other,
            Self::Subtract => one - other,
            Self::Multiply => one * other,
            Self::Divide | Self::FloorDivide | Self::Remainder if other == 0.0 => return Err(by_zero()),
            Self::Divide => one / other,
            Self::FloorDivide | Self::Remainder => {
                let rest = one % other;
                let is_opposed = rest != 0.0 && (rest < 0.0) != (other < 0.0);
                // The division is exact but for rounding, so its result is next to a whole number.
                let times = (one - rest) / other - f64::from(is_opposed);
                match self {
                    Self::Remainder if is_opposed => rest + other,
                    Self::Remainder => rest.copysign(other),
                    _ if times == 0.0 => 0f64.copysign(one / other),
                    _ => times.floor() + f64::from(times - times.floor() > 0.5),
                }
            }
            Self::Power => power(one, other)?,
            _ => return Ok(None),
        }))
    }

    fn on_containers(self, left: &Value, right: &Value, budget: &Budget) -> Run<Option<Value>> {
        let is_plain = |kind| matches!(kind, Container::Tuple | Container::List);
        Ok(Some(match (self, left, right) {
            (Self::Multiply, Value::Int(_) | Value::Bool(_), _) => return self.on_containers(right, left, budget),
            (Self::Add, Value::Sequence(one), Value::Sequence(other))
                if one.kind == other.kind && is_plain(one.kind) =>
            {
                drop(budget.lease(size_of_val(&*one.items) + size_of_val(&*other.items))?);
                Value::sequence(one.kind, [&*one.items, &*other.items].concat(), budget)?
            }
            (Self::Multiply, Value::Sequence(one), Value::Int(_) | Value::Bool(_)) if is_plain(one.kind) => {
                let length = one.items.len().saturating_mul(repeats(right)?);
                drop(budget.lease(length.saturating_mul(size_of::<Value>()))?);
                Value::sequence(one.kind, one.items.iter().cycle().take(length).cloned().collect(), budget)?
            }
            (Self::Add, Value::Char(_) | Value::Text(_), Value::Char(_) | Value::Text(_)) => {
                drop(budget.lease(left.str()?.len() + right.str()?.len())?);
                Value::text(&[left.str()?, right.str()?].concat(), budget)?
            }
            (Self::Multiply, Value::Char(_) | Value::Text(_), Value::Int(_) | Value::Bool(_)) => {
                drop(budget.lease(left.str()?.len().saturating_mul(repeats(right)?))?);
                Value::text(&left.str()?.repeat(repeats(right)?), budget)?
            }
            (Self::Or, Value::Mapping(one), Value::Mapping(other)) if one.slots.is_none() && other.slots.is_none() => {
                Value::dict(one.entries.clone().into_iter().chain(other.entries.clone()), budget)?
            }
            (_, Value::Mapping(one), Value::Mapping(other)) if one.slots.is_some() && other.slots.is_some() => {
                match self {
                    Self::Or => sets::union(one, other, budget)?,
                    Self::And => sets::intersection(one, other, budget)?,
                    Self::Subtract => sets::difference(one, other, budget)?,
                    Self::Xor => return Err(fault!("py-set-xor", "py-fix-set-xor")),
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }))
    }
}

fn repeats(count: &Value) -> Run<usize> {
    Ok(count.int()?.max(0).try_into().unwrap_or(usize::MAX))
}

/// Rounded once, though either number may have more digits than an `f64`.
fn quotient(one: i64, other: i64) -> f64 {
    let [above, below] = [one, other].map(|number| u128::from(number.unsigned_abs()));
    let shift = above.leading_zeros().min(127);
    // The lowest bit records that something was left over, so that a near tie isn't taken for a tie.
    let scaled = ((above << shift) / below) | u128::from((above << shift) % below != 0);
    let size = scaled as f64 / (1u128 << shift) as f64;
    if (one < 0) == (other < 0) { size } else { -size }
}

fn power(base: f64, exponent: f64) -> Run<f64> {
    let result = base.powf(exponent);
    match result.is_finite() || !base.is_finite() || !exponent.is_finite() {
        true => Ok(result),
        false => Err(fault!("py-power", "py-fix-power", base = base.to_string(), exponent = exponent.to_string())),
    }
}

/// Like CPython's, it keeps twice the digits on the way, and so is nearly always correctly rounded.
pub(crate) fn hypot(sides: &[f64]) -> f64 {
    let longest = sides.iter().fold(0.0, |longest: f64, side| longest.max(side.abs()));
    if !longest.is_normal() || sides.iter().any(|side| side.is_nan()) {
        return sides.iter().fold(0.0, |sum, side| side.hypot(sum));
    }
    // A power of two, so that scaling loses nothing.
    let scale = f64::from_bits(longest.to_bits() & f64::INFINITY.to_bits());
    let (mut sum, mut lost) = (0.0, 0.0);
    for side in sides.iter().map(|side| side / scale) {
        let (square, before) = (side * side, sum);
        sum += square;
        let added = sum - before;
        lost += side.mul_add(side, -square) + ((before - (sum - added)) + (square - added));
    }
    let root = f64::sqrt(sum + lost);
    (root + (root.mul_add(-root, sum) + lost) / (2.0 * root)) * scale
}
