//! The search that learners write, with its usual slip: a visited set that forgets one field of the state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::data::Number;
use crate::game::Game;
use crate::halt::Stop;

impl Game {
    /// What a search finds that takes two states for the same if they differ only in `field`. Which of them wins depends
    /// on the order of the moves, so `sides` gives that of up, down, left and right, or is empty for the script's own.
    #[doc(hidden)]
    pub fn solve_forgetting(&self, field: usize, sides: &[usize]) -> Result<Option<Number>, Stop> {
        let (rules, budget) = (&self.rules, &self.budget());
        let rank = |time: Number| Reverse(time.as_f64().to_bits().cast_signed().max(0));
        let mut states = rules.starts.clone();
        let mut waiting =
            BinaryHeap::from_iter(states.iter().enumerate().map(|(turn, start)| (rank(start.1), Reverse(turn))));
        let (mut seen, mut lease) = (FxHashSet::default(), budget.empty_lease());
        while let Some((_, Reverse(turn))) = waiting.pop() {
            let (leaves, time) = states[turn].clone();
            let remembered = leaves.iter().zip(&rules.states.owners).filter(|(_, owner)| **owner != field);
            // A program queues all of its starts without looking at its set.
            if !seen.insert(Vec::from_iter(remembered.map(|(&leaf, _)| leaf))) && turn >= rules.starts.len() {
                continue;
            }
            if rules.is_goal(&leaves, budget)? {
                return Ok(Some(time));
            }
            let before = states.len();
            rules.each_move(&leaves, budget, |made, next| {
                lease.add(128 + 16 * next.len())?;
                states.extend(made.arrival(time, budget)?.map(|arrival| (next.to_vec(), arrival)));
                Ok(())
            })?;
            states[before..].sort_by_key(|(next, _)| {
                let step = Vec::from_iter(
                    next.iter().zip(&leaves).take(2).map(|(next, now)| next.saturating_sub(*now).signum()),
                );
                sides.iter().position(|&side| step == [[-1, 0], [1, 0], [0, -1], [0, 1]][side]).unwrap_or(sides.len())
            });
            waiting.extend((before..states.len()).map(|turn| (rank(states[turn].1), Reverse(turn))));
        }
        Ok(None)
    }
}
