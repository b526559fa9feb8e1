//! The states that can follow a state.

use super::cycles::Cycles;
use super::jumps::Jumps;
use super::sets::{Sets, Tracked};
use crate::action::Action;
use crate::grid::Cell;
use crate::maze::Maze;
use crate::route::Route;
use crate::rules::{self, Refusal, State};
use crate::search::Play;

pub(crate) struct Walk<'a> {
    pub maze: &'a Maze,
    pub play: Play,
    pub sets: Sets<'a>,
    pub start: State,
    cycles: Cycles,
    jumps: Option<Jumps>,
    /// Some action was refused only because the time grew too large, so running out of states proves nothing.
    pub overflowed: bool,
}

impl<'a> Walk<'a> {
    /// With `may_jump`, states on plain floor may be passed over.
    pub fn new(maze: &'a Maze, start: Cell, tracked: Tracked, may_jump: bool) -> Self {
        let play = Play::of(maze);
        let mut sets = Sets::new(maze, if play.shields { tracked } else { Tracked::Only(&[]) });
        let mut start = rules::begin(maze, &mut sets, start, &mut ());
        start.shield *= u64::from(play.shields);
        let jumps = may_jump.then(|| Jumps::new(maze, start.cell)).flatten();
        Self { maze, play, sets, start, cycles: Cycles::new(maze), jumps, overflowed: false }
    }

    #[inline]
    pub fn step(&mut self, state: &State, action: Action) -> Option<State> {
        match rules::step(self.maze, &mut self.sets, state, action, &mut ()) {
            // Shields that protect from nothing would only split states.
            Ok(next) => Some(State { shield: if self.play.shields { next.shield } else { 0 }, ..next }),
            Err(refusal) => {
                self.overflowed |= refusal == Refusal::Overflow;
                None
            }
        }
    }

    /// Whether the first tick of `action` is allowed.
    pub fn can_begin(&mut self, state: &State, action: Action) -> bool {
        match rules::step(self.maze, &mut self.sets, state, action, &mut ()) {
            Err(Refusal::Hazard { time, .. }) => time > state.time + 1,
            outcome => outcome.is_ok(),
        }
    }

    /// Fills `next` with each state that can follow and the action that ends in it, and returns the work done.
    pub fn successors(&mut self, state: &State, with_wait: bool, next: &mut Vec<(Action, State)>) -> usize {
        next.clear();
        if let Some(mut jumps) = self.jumps.take() {
            for jump in jumps.from(self.maze, state.cell) {
                let walked = State { cell: jump.from, time: state.time.saturating_add(jump.time), ..*state };
                next.extend(self.step(&walked, jump.action).map(|after| (jump.action, after)));
            }
            return 1 + next.len() + std::mem::take(&mut self.jumps.insert(jumps).work);
        }
        let stays = [(with_wait, Action::Wait), (rules::can_rest(self.maze, state), Action::Rest)];
        let stays = stays.into_iter().filter_map(|(is_tried, action)| is_tried.then_some(action));
        for action in stays.chain(self.maze.settings().diagonals.moves().iter().copied()) {
            next.extend(self.step(state, action).map(|after| (action, after)));
        }
        1
    }

    /// Appends the actions that lead from `before` to the successor on `cell`, last first.
    pub fn retrace(&self, before: Cell, action: Action, cell: Cell, backwards: &mut Route) {
        backwards.push(action, 1);
        if let Some(jumps) = &self.jumps {
            jumps.retrace(self.maze, before, cell.before(action), backwards);
        }
    }

    /// Whether a wait can change anything but the time and the shield.
    pub fn waiting_matters(&self, state: &State) -> bool {
        self.play.movers || self.play.custom || rules::next_shrink(self.maze, state).is_some()
    }

    /// Whether the walker can wait for any time at its size, and be the same afterwards.
    pub fn can_idle(&self, state: &State) -> bool {
        let body = self.maze.shape().body(state.cell, rules::size(self.maze, state));
        let near_movers =
            || self.maze.world.movers.as_ref().is_some_and(|movers| movers.cells.find(body, true).is_some());
        state.shield == 0 && !self.play.custom && !near_movers() && rules::covers_trap(self.maze, state).is_none()
    }

    /// Times that differ by a multiple of this are alike for `state`, until its size changes.
    #[inline]
    pub fn period(&self, state: &State) -> u64 {
        self.cycles.period(self.maze, state)
    }

    pub fn bytes(&self) -> usize {
        self.sets.bytes() + self.cycles.bytes() + self.jumps.as_ref().map_or(0, Jumps::bytes)
    }
}
