//! Passes traps that end at a known time, by setting out later.
//!
//! If no trap begins for good, a route stays valid when the walker first spends a whole number of the map's periods at
//! its start. So being early is no harm, and a move that such a trap refuses is simply taken that much later. Where the
//! walker may not wait, it steps to and fro instead, and the time that this takes counts as a period of the map.

use crate::action::Action;
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Tile};
use crate::route::Route;
use crate::time::joint_period;

/// How the walker passes time at its start.
#[derive(Clone, Copy)]
pub(super) enum LateStart {
    Waiting,
    /// This move and its opposite.
    Pacing(Action),
}

/// After this many ticks, a walker in the same mode fares the same.
pub(super) fn period(maze: &Maze) -> u64 {
    let has_openings = maze.world.schedule.as_ref().is_some_and(|schedule| schedule.last_opening > 0);
    let to_and_fro = if has_openings && !maze.settings().waiting { 2 * maze.settings().pace } else { 1 };
    joint_period(maze.world.movers.as_ref().map_or(1, |movers| movers.period), to_and_fro)
}

impl LateStart {
    /// `None` if passing time there might change the walker, or harm it later.
    pub fn new(maze: &Maze, start: Cell) -> Option<Self> {
        /// Each step of it is written in the route.
        const LONGEST_PACING: u64 = 10_000_000;
        let schedule = maze.world.schedule.as_ref().filter(|schedule| !schedule.has_closings)?;
        let mut counters = maze.counters().all.iter().map(|tally| tally.counter);
        let is_floor = |cell: Cell| maze.tile(cell) == Some(&Tile::Floor);
        if !is_floor(start) || counters.any(|it| (it.fades || it.pace.is_some()) && it.start > it.min) {
            return None;
        } else if maze.guarantees(Guarantees::FREE_WAITING) {
            return Some(Self::Waiting);
        }
        let can_pace = maze.guarantees(Guarantees::NO_ENERGY)
            && !maze.settings().waiting
            && maze.settings().turning.is_none_or(|ticks| ticks == 0)
            && schedule.last_opening <= LONGEST_PACING;
        Action::ALL[..4].iter().copied().find(|&way| can_pace && is_floor(start.after(way))).map(Self::Pacing)
    }

    /// Appends actions that take `ticks`, which is a multiple of the [`period`], to a route that is written backwards.
    pub fn spend(self, maze: &Maze, ticks: u64, backwards: &mut Route) {
        match self {
            Self::Waiting => backwards.push(Action::Wait, ticks),
            Self::Pacing(way) => {
                for _ in 0..ticks / (2 * maze.settings().pace) {
                    backwards.push(way.opposite(), 1);
                    backwards.push(way, 1);
                }
            }
        }
    }
}
