//! When a walker has finished.

use super::body::size;
use super::counters::unmet;
use super::items::has_key;
use super::state::State;
use super::store::StateStore;
use crate::maze::{Deadline, Demand, Maze};

/// What a walker still lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    Goal,
    /// A key of the lock with this number.
    Key(usize),
    /// It has this much.
    Need(Demand, u64),
    Size,
    Late,
}

#[inline]
pub fn unfinished(maze: &Maze, store: &impl StateStore, state: &State) -> Option<Unfinished> {
    let settings = maze.settings();
    let on_goal = maze.goals.binary_search(&state.cell).is_ok() && maze.can_stand_on(state.cell);
    if !on_goal && !maze.goals.is_empty() {
        return Some(Unfinished::Goal);
    }
    let items = store.items(state.items);
    if let Some(lock) = maze.keys_to_collect().find(|&lock| !has_key(items, &maze.locks().all[lock])) {
        return Some(Unfinished::Key(lock));
    }
    if let Some((demand, has)) = unmet(store, state, &maze.counters().to_finish) {
        return Some(Unfinished::Need(demand, has));
    }
    if settings.body.finish_size.is_some_and(|most| size(maze, state) > most) {
        return Some(Unfinished::Size);
    }
    (!in_time(maze, state.time)).then_some(Unfinished::Late)
}

/// Whether `time`, in the maze's units, meets the deadline.
pub fn in_time(maze: &Maze, time: u64) -> bool {
    match maze.settings().deadline {
        Some(Deadline::Fraction(deadline)) if !maze.units().is_real() => maze.units().time(time).as_f64() <= deadline,
        _ => time <= latest(maze),
    }
}

/// A time in the maze's units past which none meets the deadline.
pub fn latest(maze: &Maze) -> u64 {
    /// So that three steps of 0.1 meet a deadline of 0.3.
    const FOR_ROUNDING: f64 = 1.0 + 1e-12;
    let straight = maze.units().straight;
    match maze.settings().deadline {
        None => u64::MAX,
        Some(Deadline::Whole(ticks)) if maze.units().is_real() => (ticks as f64 * FOR_ROUNDING).to_bits(),
        Some(Deadline::Fraction(time)) if maze.units().is_real() => (time * FOR_ROUNDING).to_bits(),
        Some(Deadline::Whole(ticks)) => ticks.saturating_mul(straight),
        Some(Deadline::Fraction(time)) => (time * straight as f64 * FOR_ROUNDING + 2.0) as u64,
    }
}
