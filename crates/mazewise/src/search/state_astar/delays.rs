//! Which waits are worth trying, so that none is stepped through and a search over times can end.
//!
//! A walker is *calm* where it can wait and stay the same. One that has been calm can be in its present state later too, by
//! having waited there: any time later if it has risked no hazard since, and otherwise any multiple of those
//! hazards' joint period, for as long as no trap has begun on its way. A label has that *safe delays*, and stands for all
//! those times. This is Phillips and Likhachev's planning by safe intervals, for hazards that repeat.
//!
//! ```text
//!   cells     .     .     ~     ^     .        ~ repeats every 2 ticks, and ^ every 3
//!   period    1     1     2     6     1
//!   delays       0    0,1  0,2,4   0           that are tried for each move
//! ```
//!
//! So a hazard costs states only on its own cells, whatever the joint period of the whole map. The only other delays
//! that matter are those that let a trap end, and those that make an action run into the body's next size.

use super::safe_delays::{RIGID, SafeDelays};
use super::walk::{Tried, Walk};
use crate::action::Action;
use crate::rules::{self, Hazard, Refusal, State};
use crate::time::joint_period;

/// An action of a label, tried at one delay after another.
#[derive(Clone, Copy)]
pub(super) struct DelayedAction {
    pub label: u32,
    pub action: Action,
    pub delay: u64,
    /// No trap that will end is known to stop it from this delay on.
    first_hope: u64,
    /// This long after that, every hazard met so far does as it did before.
    horizon: u64,
    /// At some delay, the first tick was allowed.
    has_begun: bool,
}

impl DelayedAction {
    pub fn new(label: u32, action: Action) -> Self {
        Self { label, action, delay: 0, first_hope: 0, horizon: 1, has_begun: false }
    }

    /// The attempt at the next delay that could give something new. `state` and `safe_delays` are the label's.
    /// `is_settled` says that what came of this delay is calm, or is past caring about the time.
    #[inline]
    pub fn next(
        mut self,
        walk: &Walk,
        state: &State,
        safe_delays: SafeDelays,
        tried: &Tried,
        is_settled: bool,
    ) -> Option<Self> {
        let period = safe_delays.period;
        debug_assert!(period != RIGID && self.delay.is_multiple_of(period));
        let maze = walk.maze;
        match tried.outcome {
            // Waiting there gives all that a longer delay would, once that wait too has run into the next size.
            Ok(next) if is_settled && (self.action != Action::Wait || next.stage != state.stage) => return None,
            Ok(_) => self.has_begun = true,
            Err(Refusal::Hazard { hazard: Hazard::Early(cell), time, .. }) => {
                let opening = maze.tiles().get(maze.shape().index(cell)).properties().trap_until;
                self.first_hope = (self.delay + (opening - time)).checked_next_multiple_of(period)?;
            }
            Err(Refusal::Hazard { time, .. }) => self.has_begun |= time > state.time + self.delay + 1,
            // Only hazards come and go.
            Err(_) => return None,
        }
        self.horizon = joint_period(joint_period(self.horizon, period), tried.safe_delays.period);
        self.delay = self.delay.checked_add(period)?.max(self.first_hope);
        if self.delay > safe_delays.slack {
            return None;
        }
        let is_repeating = self.delay - self.first_hope >= self.horizon;
        let Some(shrink) = rules::next_shrink(maze, state) else { return (!is_repeating).then_some(self) };

        debug_assert!(maze.guarantees(Walk::CALM_WHILE_SHRINKING));
        let until_shrink = shrink - state.time;
        if is_repeating {
            if !self.has_begun {
                return None;
            }
            let cost = || maze.tiles().cost(maze.shape().index(state.cell.after(self.action)));
            let ticks = if self.action.is_move() { cost() as u32 } else { 1 };
            let first_to_overrun = until_shrink.saturating_sub(ticks.into()).checked_next_multiple_of(period)?;
            self.delay = self.delay.max(first_to_overrun);
        }
        (self.delay < until_shrink).then_some(self)
    }
}
