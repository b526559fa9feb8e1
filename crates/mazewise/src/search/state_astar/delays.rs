//! Which waits are worth trying, so that none is stepped through and a search over times can end.
//!
//! A walker is *calm* where it can wait for ever. One that has been calm can be in its present state later too, by
//! having waited there: any time later if it has risked no hazard since, and otherwise any multiple of those
//! hazards' joint period. A label has that period, and stands for all those times.
//!
//! ```text
//!   cells     .     .     ~     ^     .        ~ repeats every 2 ticks, and ^ every 3
//!   period    1     1     2     6     1
//!   delays       0    0,1  0,2,4   0           that are tried for each move
//! ```
//!
//! So a hazard costs states only on its own cells, whatever the joint period of the whole map. The only other delays
//! that matter are those that make an action run into the body's next size.

use super::walk::{Tried, Walk};
use crate::action::Action;
use crate::maze::Guarantees;
use crate::rules::{self, Refusal, State};
use crate::time::joint_period;

/// The period of a label that stands for its own time alone.
pub(super) const RIGID: u64 = 0;

/// An action of a label, tried at one delay after another.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub label: u32,
    pub action: Action,
    pub delay: u64,
    /// From this delay on, every hazard met so far does as it did before.
    horizon: u64,
    /// At some delay, the first tick was allowed.
    has_begun: bool,
}

impl Attempt {
    pub fn new(label: u32, action: Action) -> Self {
        Self { label, action, delay: 0, horizon: 1, has_begun: false }
    }

    /// The attempt at the next delay that could give something new. `state` and `period` are the label's.
    /// `is_settled` says that what came of this delay is calm, or is past caring about the time.
    #[inline]
    pub fn next(mut self, walk: &Walk, state: &State, period: u64, tried: &Tried, is_settled: bool) -> Option<Self> {
        debug_assert!(period != RIGID && self.delay.is_multiple_of(period));
        let shrink = rules::next_shrink(walk.maze, state);
        match tried.outcome {
            // Waiting there gives all that a longer delay would, once that wait too has run into the next size.
            Ok(next) if is_settled && (self.action != Action::Wait || next.stage != state.stage) => return None,
            Ok(_) => self.has_begun = true,
            Err(Refusal::Hazard { time, .. }) => self.has_begun |= time > state.time + self.delay + 1,
            // Only hazards come and go.
            Err(_) => return None,
        }
        self.horizon = joint_period(joint_period(self.horizon, period), tried.period);
        self.delay = self.delay.checked_add(period)?;
        let is_repeating = self.delay >= self.horizon;
        let Some(shrink) = shrink else { return (!is_repeating).then_some(self) };

        let slack = shrink - state.time;
        if is_repeating {
            if !self.has_begun {
                return None;
            }
            let first_to_overrun = slack.saturating_sub(self.ticks(walk, state)).checked_next_multiple_of(period)?;
            self.delay = self.delay.max(first_to_overrun);
        }
        (self.delay < slack).then_some(self)
    }

    /// The most that the action takes.
    fn ticks(&self, walk: &Walk, state: &State) -> u64 {
        match self.action.is_move() {
            _ if !walk.maze.guarantees(Guarantees::LOCAL_MOVES | Guarantees::NO_OTHER_STATE) => u64::MAX,
            true => walk.maze.tiles().cost(walk.maze.shape().index(state.cell.after(self.action))).into(),
            false => 1,
        }
    }
}
