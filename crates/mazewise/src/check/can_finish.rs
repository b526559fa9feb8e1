//! Says whether a state can still finish, expanding no state twice over all its answers.
//!
//! It is Tarjan's search for strongly connected components, heading for the goal. A component that closes
//! without meeting a finish is stuck. Once a finish is met, every state still open can reach it.
//!
//! ```text
//!   a ⇄ b → c ⇄ d        {c, d} closes first, with no finish: stuck.
//!       ↓                Then e finishes, and so can a and b, which are still open.
//!       e
//! ```

use std::cmp::Reverse;

use super::zones::Zones;
use crate::budget::{Dictionary, Limit, Table};
use crate::maze::{Guarantees, Maze};
use crate::rules::{self, State};
use crate::search::state_astar::{Estimate, Walk};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    CanFinish,
    Stuck,
    /// Its place in `open`.
    Open(u32),
}

struct Frame {
    place: u32,
    /// The earliest open state that this one is known to reach.
    lowest: u32,
    /// Where its successors begin in `waiting`.
    first_waiting: usize,
}

pub(super) struct CanFinish<'a> {
    pub walk: Walk<'a>,
    /// It only orders the successors, so it needn't be a true bound.
    guide: Option<Estimate>,
    zones: &'a Zones,
    smaller_is_better: bool,
    /// A shield that outlasts some route to the finish, if there is one.
    ample_shield: u64,
    verdicts: Dictionary<State, Verdict>,
    open: Table<State>,
    frames: Table<Frame>,
    waiting: Table<State>,
}

impl<'a> CanFinish<'a> {
    pub fn new(walk: Walk<'a>, zones: &'a Zones, smaller_is_better: bool) -> Result<Self, Limit> {
        let budget = walk.budget;
        Ok(Self {
            guide: Estimate::straight_to_goals(walk.maze, walk.start.cell, budget)?,
            zones,
            smaller_is_better,
            ample_shield: ample_shield(walk.maze),
            verdicts: Dictionary::new(budget),
            open: Table::new(budget),
            frames: Table::new(budget),
            waiting: Table::new(budget),
            walk,
        })
    }

    /// The fewest waits, up to `most`, that leave too little shield to finish. Waits must change nothing else.
    pub fn waits_until_stuck(&mut self, state: State, most: u64) -> Result<Option<u64>, Limit> {
        if !self.can_finish(state)? {
            return Ok(Some(0));
        }
        // From the least shield up, since the walker needs only a little of a long one.
        let mut fewest = None;
        for waits in (1..=most).rev() {
            if self.can_finish(State { shield: state.shield - waits, ..state })? {
                break;
            }
            fewest = Some(waits);
        }
        Ok(fewest)
    }

    fn can_finish(&mut self, state: State) -> Result<bool, Limit> {
        self.waiting.push(self.plainest(state))?;
        let can_finish = self.search()?;
        self.settle(0, Verdict::CanFinish)?;
        self.frames.clear();
        self.waiting.clear();
        if !can_finish && self.walk.overflowed { Err(Limit::Range) } else { Ok(can_finish) }
    }

    fn search(&mut self) -> Result<bool, Limit> {
        loop {
            if self.frames.last().is_some_and(|frame| frame.first_waiting == self.waiting.len()) {
                self.close()?;
                continue;
            }
            let Some(state) = self.waiting.pop() else { return Ok(false) };
            match self.verdicts.get(&state).copied() {
                Some(Verdict::CanFinish) => return Ok(true),
                Some(Verdict::Stuck) => {}
                Some(Verdict::Open(place)) => self.reaches(place),
                None if self.enter(state)? => return Ok(true),
                None => {}
            }
        }
    }

    /// Opens `state`, and says whether it is seen at once to finish.
    fn enter(&mut self, state: State) -> Result<bool, Limit> {
        let place = u32::try_from(self.open.len()).map_err(|_| Limit::Memory)?;
        self.open.push(state)?;
        if self.walk.has_finished(&state) {
            return Ok(true);
        }
        let first_waiting = self.waiting.len();
        self.walk.successors(&state, &mut self.waiting)?;
        for at in first_waiting..self.waiting.len() {
            self.waiting[at] = self.plainest(self.waiting[at]);
            if self.verdicts.get(&self.waiting[at]) == Some(&Verdict::CanFinish) {
                return Ok(true);
            }
        }
        self.verdicts.insert(state, Verdict::Open(place))?;
        self.frames.push(Frame { place, lowest: place, first_waiting })?;
        if let Some(guide) = &self.guide {
            self.waiting[first_waiting..].sort_by_key(|next| Reverse(guide.to_end(next.cell)));
        }
        Ok(false)
    }

    fn reaches(&mut self, place: u32) {
        if let Some(frame) = self.frames.last_mut() {
            frame.lowest = frame.lowest.min(place);
        }
    }

    fn close(&mut self) -> Result<(), Limit> {
        let Some(Frame { place, lowest, .. }) = self.frames.pop() else { return Ok(()) };
        debug_assert!(lowest <= place);
        if lowest == place {
            return self.settle(place as usize, Verdict::Stuck);
        }
        self.reaches(lowest);
        Ok(())
    }

    /// Gives `verdict` to the open states from place `first` on.
    fn settle(&mut self, first: usize, verdict: Verdict) -> Result<(), Limit> {
        for &state in &self.open[first..] {
            self.verdicts.insert(state, verdict)?;
        }
        self.open.truncate(first);
        Ok(())
    }

    /// A state that can finish exactly when `state` can, chosen so that many share it.
    fn plainest(&self, mut state: State) -> State {
        let maze = self.walk.maze;
        if !self.walk.heeds_shield {
            state.shield = 0;
            state.gone = 0;
        } else if state.shield >= self.ample_shield {
            state.shield = maze.settings().shield_ticks.unwrap_or(0);
        }
        // It can wait until it is as small as it gets, and loses nothing by that.
        if rules::next_shrink(maze, &state).is_some() && self.smaller_is_better && self.walk.is_calm(&state) {
            state.stage = maze.settings().body.last_stage() as u8;
        }
        if rules::next_shrink(maze, &state).is_none() {
            state.time %= self.zones.period(&state);
        }
        state
    }
}

/// With no need to wait, a best route repeats no cell between one item or charger and the next.
fn ample_shield(maze: &Maze) -> u64 {
    if !maze.guarantees(Guarantees::TIMELESS | Guarantees::PLAIN_WALKING | Guarantees::MORE_IS_BETTER) {
        return u64::MAX;
    }
    let chargers = maze.tiles().chargers().count() as u64;
    let stretches = (u64::from(maze.locks().items) + 1) * (chargers + 1);
    let moves = stretches.saturating_mul(u64::from(maze.rows()) * u64::from(maze.columns()));
    moves.saturating_mul(maze.world.highest_cost.into())
}
