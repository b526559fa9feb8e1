//! Meyer and Sanders's Δ-stepping, which is Dijkstra's algorithm with the times sorted only into buckets of width Δ.
//!
//! A whole bucket is expanded in batches. A state whose time then improves is queued again, so the times are exact whatever
//! the width. With small whole costs the width is 1, which is Dial's algorithm, and no state is expanded twice.

use bytemuck::Pod;
use mazewise_search::Limit;
use mazewise_search::budget::Table;
use mazewise_search::queue::Queue;

use super::breadth_first::Parents;
use super::space::{Space, origin};
use super::{Attempt, BATCH, Interrupt};
use crate::data::Number;
use crate::layout::Clock;

/// The least time of each state, by its number.
pub(crate) struct Times {
    labels: Labels,
    scale: Scale,
    /// The first that was met with the least time.
    pub goal: Option<(u64, Number)>,
}

enum Labels {
    Short(Table<u32>),
    Long(Table<u64>),
}

/// The complement of a time's key, so that fresh memory says "never" and needn't be filled.
trait Label: Ord + Pod {
    fn of(key: u64) -> Self;
    fn key(self) -> u64;
}

impl Label for u32 {
    #[inline(always)]
    fn of(key: u64) -> Self {
        !(key as u32)
    }

    #[inline(always)]
    fn key(self) -> u64 {
        (!self).into()
    }
}

impl Label for u64 {
    #[inline(always)]
    fn of(key: u64) -> Self {
        !key
    }

    #[inline(always)]
    fn key(self) -> u64 {
        !self
    }
}

/// Turns the bits of a time into a *key*, which sorts as the time does, and into the number of its bucket.
#[derive(Clone, Copy)]
struct Scale {
    is_real: bool,
    /// The bits of the first start's time.
    origin: u64,
    /// For whole times, the width is two to this power.
    shift: u32,
    /// For real ones, this is one over the width, or 0 if each time has a bucket of its own.
    rate: f64,
}

impl Scale {
    #[inline(always)]
    fn key(self, bits: u64) -> u64 {
        if self.is_real {
            bits ^ ((bits.cast_signed() >> 63).cast_unsigned() | 1 << 63)
        } else {
            bits.wrapping_sub(self.origin)
        }
    }

    #[inline(always)]
    fn bits(self, key: u64) -> u64 {
        if self.is_real {
            key ^ ((!key.cast_signed() >> 63).cast_unsigned() | 1 << 63)
        } else {
            key.wrapping_add(self.origin)
        }
    }

    #[inline(always)]
    fn bucket(self, key: u64) -> u64 {
        match self.is_real && self.rate > 0.0 {
            true => ((f64::from_bits(self.bits(key)) - f64::from_bits(self.origin)) * self.rate) as i64 as u64,
            false => key >> self.shift,
        }
    }

    /// The greatest key that ties with this one. Sums of the same real costs in another order may differ in their last digits.
    fn last_tie(self, key: u64) -> u64 {
        key.saturating_add(if self.is_real { 1 << 12 } else { 0 })
    }
}

impl Times {
    fn key(&self, number: u64) -> Option<u64> {
        match &self.labels {
            Labels::Short(labels) => labels.get(number as usize).filter(|&&it| it != 0).map(|it| it.key()),
            Labels::Long(labels) => labels.get(number as usize).filter(|&&it| it != 0).map(|it| it.key()),
        }
    }

    /// The bits of a state's time, if it was reached.
    #[inline]
    pub fn get(&self, number: u64) -> Option<u64> {
        self.key(number).map(|key| self.scale.bits(key))
    }

    /// Whether arriving at this time is as good as any way there, and no later than the goal.
    pub fn is_tight(&self, number: u64, bits: u64) -> bool {
        let bounds = [Some(number), self.goal.map(|goal| goal.0)].map(|it| Some(self.scale.last_tie(self.key(it?)?)));
        bounds.into_iter().all(|bound| Some(self.scale.key(bits)) <= bound)
    }
}

/// With `all_ties`, it goes on until every state that ties with the goal has its least time.
pub(crate) fn search(space: &mut Space, all_ties: bool, parents: &mut Parents) -> Attempt<Times> {
    space.starts()?;
    let origin = origin(space.rules, space.clock);
    let (is_real, width) = (space.clock == Clock::Real, space.plan.bucket_width().unwrap_or(0.0));
    let shift = if is_real || width < 64.0 { 0 } else { (width as u64).ilog2() };
    let scale = Scale { is_real, origin, shift, rate: Some(1.0 / width).filter(|it| it.is_finite()).unwrap_or(0.0) };
    let (labels, goal) = match space.clock {
        Clock::Real => run(space, Scale { is_real: true, ..scale }, all_ties, parents)
            .map(|(labels, goal)| (Labels::Long(labels), goal)),
        Clock::Long => run(space, Scale { is_real: false, ..scale }, all_ties, parents)
            .map(|(labels, goal)| (Labels::Long(labels), goal)),
        _ => run(space, Scale { is_real: false, ..scale }, all_ties, parents)
            .map(|(labels, goal)| (Labels::Short(labels), goal)),
    }?;
    Ok(Times { labels, scale, goal: goal.map(|(number, key)| (number, space.time(scale.bits(key)))) })
}

/// A nearest goal's number and its key.
type Goal = Option<(u64, u64)>;

#[inline(always)]
fn run<L: Label>(space: &mut Space, scale: Scale, all_ties: bool, parents: &mut Parents) -> Attempt<(Table<L>, Goal)> {
    let budget = space.budget;
    let (mut labels, mut is_due) = (Table::<L>::new(budget), Table::<u64>::new(budget));
    let mut queue: Queue<u32, 16> = Queue::new(0, budget);
    let (mut numbers, mut times, mut improved) = ([0; BATCH + 1], [0; BATCH + 1], Vec::new());
    let (mut length, mut place, mut done) = (0, 0, 0);
    let (mut reached, mut expanded, mut goal, mut last_key) = (0, 0, Goal::None, u64::MAX);
    let is_exact = scale.shift == 0 && !(scale.is_real && scale.rate > 0.0);
    loop {
        labels.cover(space.count(), budget)?;
        is_due.cover(space.count().div_ceil(64), budget)?;
        let out = &space.out;
        improved.resize(improved.len().max(out.count), 0);
        let (mut count, mut greatest) = (0, 0);
        for (nth, (&number, &time)) in (0u32..).zip(out.numbers().iter().zip(&out.times)) {
            let (key, label) = (scale.key(time), &mut labels[number as usize]);
            let (old, new) = (*label, L::of(key));
            *label = old.max(new);
            improved[count] = nth;
            count += usize::from(new > old);
            reached += usize::from(old == L::zeroed());
            greatest = greatest.max(key);
        }
        match space.clock {
            Clock::Real if greatest >= scale.key(f64::INFINITY.to_bits()) => return Err(Limit::Range.into()),
            Clock::Long if greatest == u64::MAX => return Err(Limit::Range.into()),
            Clock::Short if greatest >= 1 << 31 => return Err(space.restart_with(Clock::Long)),
            _ => {}
        }
        for &nth in &improved[..count] {
            let number = out.words[nth as usize];
            is_due[number as usize / 64] |= 1 << (number % 64);
            queue.push(scale.bucket(scale.key(out.times[nth as usize])), number as u32)?;
        }
        if space.question.keeps_parents && done > 0 {
            parents.0.cover(space.count(), budget)?;
            for &nth in &improved[..count] {
                parents.0[out.words[nth as usize] as usize] =
                    numbers[place - done + out.origin(nth as usize, done)] as u32 + 1;
            }
        }
        if expanded > reached + reached / 2 + 10_000 && !is_exact {
            space.plan.narrowings += 1;
            return Err(Interrupt::Restart);
        }

        while place == length {
            (length, place) = (0, 0);
            let bucket = queue.pop_some(BATCH, |number| {
                let (word, bit) = (&mut is_due[number as usize / 64], 1 << (number % 64));
                let key = labels[number as usize].key();
                (numbers[length], times[length]) = (number.into(), scale.bits(key));
                length += usize::from((*word & bit != 0) & (key <= last_key));
                *word &= !bit;
            })?;
            if bucket.is_none_or(|bucket| goal.is_some() && bucket > scale.bucket(last_key)) {
                return Ok((labels, goal));
            }
            expanded += length;
        }
        done = space.expand(&numbers[place..length], &times[place..length], bytemuck::cast_slice(&labels))?;
        if done == 0 {
            let key = scale.key(times[place]);
            goal = goal.filter(|goal| goal.1 <= key).or(Some((numbers[place], key)));
            last_key = last_key.min(if all_ties { scale.last_tie(key) } else { key });
            if is_exact && !all_ties {
                return Ok((labels, goal));
            }
        }
        place += done.max(1);
    }
}
