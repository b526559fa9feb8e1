//! Breadth-first search, whose label for each state is a byte: 1 if it has been seen.

use mazewise_search::budget::Table;

use super::space::Space;
use super::{Attempt, BATCH};
use crate::data::Number;

/// For each state, one more than the number of the state that it was best reached from, or 0 for a start.
pub(crate) struct Parents(pub Table<u32>);

impl Parents {
    /// The leaves of each state from a start to `last`.
    pub fn route(&self, last: u64, space: &Space) -> Vec<Vec<i64>> {
        let numbers =
            std::iter::successors(Some(last), |&number| self.0.get(number as usize)?.checked_sub(1).map(u64::from));
        let mut states = Vec::from_iter(numbers.map(|number| space.leaves(number)));
        states.reverse();
        states
    }
}

/// A nearest goal's number and its time. Each move costs `cost`.
pub(crate) fn search(space: &mut Space, cost: i64, parents: &mut Parents) -> Attempt<Option<(u64, Number)>> {
    let budget = space.budget;
    let mut seen = Table::<u8>::new(budget);
    let (mut frontier, mut next) = (Table::<u64>::new(budget), Table::<u64>::new(budget));
    space.starts()?;
    let Some(&first) = space.out.times.first() else { return Ok(None) };
    let mut time = first;
    let (mut length, mut place, mut fresh, mut done) = (0, 0, 0, 0);
    loop {
        let successors = space.out.numbers();
        seen.cover(space.count(), budget)?;
        next.cover(fresh + successors.len(), budget)?;
        if space.question.keeps_parents {
            parents.0.cover(space.count(), budget)?;
            let mut begin = 0;
            for (&end, &parent) in space.out.ends.iter().zip(&frontier[place - done..place]) {
                let before = fresh;
                fresh += keep_fresh(&successors[begin..end as usize], &mut seen, &mut next[fresh..]);
                next[before..fresh].iter().for_each(|&number| parents.0[number as usize] = parent as u32 + 1);
                begin = end as usize;
            }
        }
        if !space.question.keeps_parents || done == 0 {
            fresh += keep_fresh(successors, &mut seen, &mut next[fresh..]);
        }
        if place == length {
            if fresh == 0 {
                return Ok(None);
            }
            // The interpreter has refused any move whose time would overflow.
            time = time.wrapping_add_signed(if length > 0 { cost } else { 0 });
            std::mem::swap(&mut frontier, &mut next);
            (length, place, fresh) = (fresh, 0, 0);
        }
        done = space.expand(&frontier[place..length.min(place + BATCH)], &[time], &seen)?;
        if done == 0 {
            return Ok(Some((frontier[place], space.time(time))));
        }
        place += done;
    }
}

/// Marks the states as seen, and puts in `fresh` those that weren't. Whether one was is nearly random, so there is no branch.
#[inline]
fn keep_fresh(numbers: &[u64], seen: &mut [u8], fresh: &mut [u64]) -> usize {
    let mut count = 0;
    for &number in numbers {
        fresh[count] = number;
        count += usize::from(std::mem::replace(&mut seen[number as usize], 1) ^ 1);
    }
    count
}
