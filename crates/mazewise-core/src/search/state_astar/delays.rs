//! Chooses which waits are worth trying before an action, so that the search needn't wait a tick at a time.
//!
//! A walker is *calm* where it can wait safely and stay the same. A walker that has been calm could reach its present
//! state later too, by having waited there. If it has passed no hazard since, any delay will do. Otherwise the delay
//! must be a multiple of those hazards' joint period, and must end before any timed trap on its way begins. Those are
//! the label's [`SafeDelays`], and one label stands for all of them. This is Phillips and Likhachev's safe-interval
//! path planning, extended to hazards that repeat.
//!
//! ```text
//!   cells     .     .     ~     ^     .        ~ repeats every 2 ticks, and ^ every 3
//!   period    1     1     2     6     1        The safe delays of a label here are the multiples of this.
//!                                               On the last cell the walker is calm again, so any delay is safe.
//!   delays       0    0,1  0,2,4   0           These are tried for the move between the two cells.
//! ```
//!
//! If an action succeeds and leaves the walker calm, no longer delay is needed, since it can wait there instead.
//!
//! Once the delays that have been tried cover a whole period of the hazards that the action meets, longer ones only
//! repeat them. So a hazard costs states only on its own cells, whatever the joint period of the whole map. Two other
//! kinds of delay can give something new: one that lets a timed trap end, and one that makes the body shrink in the
//! middle of the action.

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
    /// A timed trap is known to block the action at every shorter delay than this.
    unblocked_from: u64,
    /// The joint period of the hazards met so far. Delays past `unblocked_from` plus this only repeat earlier ones.
    repeats_after: u64,
    /// At some delay the action's first tick was allowed, so shrinking during it might help.
    has_begun: bool,
}

impl DelayedAction {
    pub fn new(label: u32, action: Action) -> Self {
        Self { label, action, delay: 0, unblocked_from: 0, repeats_after: 1, has_begun: false }
    }

    /// The same action at the next delay that could give something new, after `tried` came of this one. `state` and
    /// `safe_delays` are those of the label. `is_calm_after` says that the action left the walker calm, or that the
    /// time no longer matters to it.
    #[inline]
    pub fn next(
        mut self,
        walk: &Walk,
        state: &State,
        safe_delays: SafeDelays,
        tried: &Tried,
        is_calm_after: bool,
    ) -> Option<Self> {
        let period = safe_delays.period;
        debug_assert!(period != RIGID && self.delay.is_multiple_of(period));
        let maze = walk.maze;
        match tried.outcome {
            // It can wait there instead. But a wait is itself tried at longer delays, until one ends with the body smaller.
            // That label then tries every action afresh, so an action that needs a smaller body is not lost.
            Ok(next) if is_calm_after && (self.action != Action::Wait || next.stage != state.stage) => return None,
            Ok(_) => self.has_begun = true,
            // The walker came before a timed trap ended, so skip to the delay at which it has.
            Err(Refusal::Hazard { hazard: Hazard::Early(cell), time, .. }) => {
                let opening = maze.tiles().get(maze.shape().index(cell)).properties().trap_until;
                self.unblocked_from = (self.delay + (opening - time)).checked_next_multiple_of(period)?;
            }
            Err(Refusal::Hazard { time, .. }) => self.has_begun |= time > state.time + self.delay + 1,
            // At this size of the body, only hazards come and go.
            Err(_) => return None,
        }
        self.repeats_after = joint_period(joint_period(self.repeats_after, period), tried.safe_delays.period);
        self.delay = self.delay.checked_add(period)?.max(self.unblocked_from);
        if self.delay > safe_delays.slack {
            return None;
        }
        let is_repeating = self.delay - self.unblocked_from >= self.repeats_after;
        let Some(shrink) = rules::next_shrink(maze, state) else { return (!is_repeating).then_some(self) };

        // Only delays at which the body shrinks during the action are left. Under these guarantees there are no turns or
        // slides, so a move takes just the cost of the cell that it enters.
        debug_assert!(maze.guarantees(Walk::CALM_WHILE_SHRINKING));
        let until_shrink = shrink - state.time;
        if is_repeating {
            if !self.has_begun {
                return None;
            }
            let cost = || maze.tiles().cost(maze.shape().index(state.cell.after(self.action)));
            let ticks = if self.action.is_move() { cost() as u32 } else { 1 };
            let first_to_span_shrink = until_shrink.saturating_sub(ticks.into()).checked_next_multiple_of(period)?;
            self.delay = self.delay.max(first_to_span_shrink);
        }
        (self.delay < until_shrink).then_some(self)
    }
}
