//! Lengths, indices and slices.

use mazewise_search::budget::Budget;

use super::arithmetic::overflow;
use super::{Container, Range, Value};
use crate::halt::{Run, fault};

impl Range {
    pub fn new(start: i64, stop: i64, step: i64) -> Run<Self> {
        if step == 0 {
            return Err(fault!("py-zero-step", "py-fix-zero-step"));
        }
        let distance = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
        let length = distance.max(0).unsigned_abs().div_ceil(step.unsigned_abs().into());
        Ok(Self { start, step, length: isize::try_from(length).map_err(|_| overflow())? as usize })
    }

    /// The result fits, though the product may not.
    #[inline]
    pub fn nth(self, nth: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(nth as i64))
    }
}

impl Value {
    pub fn len(&self) -> Option<usize> {
        match self {
            Self::Char(_) => Some(1),
            Self::Text(text) => Some(text.len()),
            Self::Sequence(sequence) => Some(sequence.items.len()),
            Self::Mapping(mapping) => Some(mapping.entries.len()),
            Self::Range(range) => Some(range.length),
            _ => None,
        }
    }

    /// What a `for` loop gets in this turn, which must be below the length.
    #[inline]
    pub fn nth(&self, nth: usize) -> Self {
        match self {
            Self::Text(text) => Self::Char(text.nth(nth)),
            Self::Sequence(sequence) => sequence.items[nth].clone(),
            Self::Mapping(mapping) => mapping.entries.get_index(nth).map_or(Self::None, |(key, _)| key.clone()),
            Self::Range(range) => Self::Int(range.nth(nth)),
            _ => self.clone(),
        }
    }

    /// The length, if its items have positions.
    pub fn indexed_len(&self) -> Option<usize> {
        self.len().filter(|_| !matches!(self.container(), Some(Container::View | Container::Set | Container::Dict)))
    }

    /// Only an index that is written as a negative number counts from the end.
    pub fn index(&self, index: &Self, is_literal: bool, budget: &Budget) -> Run<Self> {
        match (self, self.container(), index.items_of(Container::Tuple)) {
            (Self::Mapping(dict), Some(Container::Dict), _) => {
                let missing = || fault!("py-no-key", "py-fix-no-key", index = index);
                return dict.entries.get(index.as_key(budget)?).cloned().ok_or_else(missing);
            }
            (_, Some(Container::Array), Some(indices)) => {
                return indices.iter().try_fold(self.clone(), |part, index| part.index(index, is_literal, budget));
            }
            (_, Some(Container::Array), _) if matches!(index, Self::Bool(_)) => {
                return Err(index.is_not("py-a-array-index"));
            }
            _ => {}
        }
        let length = self.indexed_len().ok_or_else(|| self.is_not("py-a-indexable"))? as i64;
        let index = index.int()?;
        let place = if index < 0 && is_literal { index + length } else { index };
        if (0..length).contains(&place) {
            return Ok(self.nth(place as usize));
        }
        let message = match index < 0 && !is_literal {
            true => message!("py-index-negative", index = index.to_string()),
            false => message!("py-index-range", index = index.to_string(), length = length.to_string()),
        };
        Err(fault(message, message!("py-fix-index")))
    }

    pub fn slice(&self, bounds: [&Self; 3], budget: &Budget) -> Run<Self> {
        let length = self.indexed_len().filter(|_| !matches!(self, Self::Range(_)));
        let places = places_of_slice(length.ok_or_else(|| self.is_not("py-a-sequence"))?, bounds)?;
        let items = (0..places.length).map(|nth| self.nth(places.nth(nth) as usize));
        match self.container() {
            Some(kind) => {
                Self::sequence(if kind == Container::Move { Container::Tuple } else { kind }, items.collect(), budget)
            }
            None => Self::text(&items.filter_map(|item| item.as_str().map(String::from)).collect::<String>(), budget),
        }
    }
}

pub(crate) fn places_of_slice(length: usize, [start, stop, step]: [&Value; 3]) -> Run<Range> {
    let given = |bound: &Value| (*bound != Value::None).then(|| bound.int()).transpose();
    let (length, step) = (length as i64, given(step)?.unwrap_or(1));
    let (least, most) = if step < 0 { (-1, length - 1) } else { (0, length) };
    let clamped = |bound: i64| (if bound < 0 { bound + length } else { bound }).clamp(least, most);
    let (first, last) = if step < 0 { (most, least) } else { (least, most) };
    Range::new(given(start)?.map_or(first, clamped), given(stop)?.map_or(last, clamped), step)
}
