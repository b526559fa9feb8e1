//! A set of times that are evenly spaced, such as an interval or one phase of a patrol.

use crate::time::{NEVER, joint_period};

/// The times `first`, `first + step` and so on, up to and including `last`.
///
/// A set without end has [`NEVER`] as its `last`. A set of one time has it as its `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Progression {
    pub first: u64,
    pub last: u64,
    pub step: u64,
}

impl Progression {
    pub const ALWAYS: Self = Self::since(0);

    pub const fn since(first: u64) -> Self {
        Self { first, last: NEVER, step: 1 }
    }

    pub const fn only(time: u64) -> Self {
        Self { first: time, last: time, step: NEVER }
    }

    /// The times from `first` that are at most `most`, or `None` if there are none.
    #[inline]
    pub fn new(first: u64, most: u64, step: u64) -> Option<Self> {
        let span = most.checked_sub(first).filter(|_| first != NEVER)?;
        Some(match most {
            _ if span < step || step == NEVER => Self::only(first),
            _ if most == NEVER || step == 1 => Self { first, last: most, step },
            _ => Self { first, last: most - span % step, step },
        })
    }

    /// Its times that lie from `least` to `most`.
    #[inline]
    pub fn between(self, least: u64, most: u64) -> Option<Self> {
        let gap = least.saturating_sub(self.first);
        let skipped = if gap == 0 || self.step == 1 { gap } else { gap.checked_next_multiple_of(self.step)? };
        Self::new(self.first.checked_add(skipped)?, self.last.min(most), self.step)
    }

    /// Each of its times plus `ticks`.
    #[inline]
    pub fn later(self, ticks: u64) -> Option<Self> {
        Self::new(self.first.checked_add(ticks)?, self.last.saturating_add(ticks), self.step)
    }

    /// Each of its times less `ticks`, where that is no less than 0.
    #[inline]
    pub fn earlier(self, ticks: u64) -> Option<Self> {
        let Self { first, last, step } = self.between(ticks, NEVER)?;
        Some(Self { first: first - ticks, last: if last == NEVER { NEVER } else { last - ticks }, step })
    }

    #[inline]
    pub fn contains(self, time: u64) -> bool {
        self.covers(Self::only(time))
    }

    /// Whether it has every time of `other`.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last && self.is_in_step_with(other)
    }

    #[inline]
    fn is_in_step_with(self, other: Self) -> bool {
        self.step == 1
            || self.first.abs_diff(other.first).is_multiple_of(self.step)
                && (other.step == NEVER || other.step.is_multiple_of(self.step))
    }

    /// The union of two that have the same step and leave no gap between them.
    pub fn joined(self, other: Self) -> Option<Self> {
        let touches = |one: Self, other: Self| one.first <= other.last.saturating_add(self.step);
        let is_one = self.step == other.step && self.is_in_step_with(other) && touches(self, other);
        let union = Self { first: self.first.min(other.first), last: self.last.max(other.last), step: self.step };
        (is_one && touches(other, self)).then_some(union)
    }

    /// Splits it into sets whose times each share one remainder modulo `period`.
    pub fn phases(self, period: u64) -> impl Iterator<Item = Self> {
        let step = joint_period(self.step, period);
        let count = if step == NEVER { period } else { step / self.step };
        (0..count)
            .map_while(move |nth| Self::new(self.first.checked_add(nth.checked_mul(self.step)?)?, self.last, step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(set: Option<Progression>) -> Vec<u64> {
        (0..60).filter(|&time| set.is_some_and(|set| set.contains(time))).collect()
    }

    #[test]
    fn each_operation_agrees_with_a_list_of_the_times() {
        let bounds = (0..6).flat_map(|first| (first..14).map(move |most| (first, most)));
        let sets: Vec<_> = bounds.flat_map(|(first, most)| (1..5).map(move |step| (first, most, step))).collect();
        for &(first, most, step) in &sets {
            let list: Vec<u64> = (first..=most).step_by(step as usize).collect();
            let set = Progression::new(first, most, step).unwrap();
            assert_eq!(
                times(set.between(3, 9)),
                Vec::from_iter(list.iter().copied().filter(|it| (3..=9).contains(it)))
            );
            assert_eq!(times(set.later(4)), Vec::from_iter(list.iter().map(|time| time + 4)));
            assert_eq!(times(set.earlier(4)), Vec::from_iter(list.iter().filter_map(|time| time.checked_sub(4))));
            let mut in_phases: Vec<u64> = set.phases(6).flat_map(|phase| times(Some(phase))).collect();
            in_phases.sort_unstable();
            assert_eq!(in_phases, list);
            for other in sets.iter().map(|&(first, most, step)| Progression::new(first, most, step)) {
                assert_eq!(set.covers(other.unwrap()), times(other).iter().all(|time| list.contains(time)));
                if let Some(union) = set.joined(other.unwrap()) {
                    let in_either = (0..60).filter(|&time| set.contains(time) || other.unwrap().contains(time));
                    assert_eq!(times(Some(union)), Vec::from_iter(in_either));
                }
            }
        }
    }
}
