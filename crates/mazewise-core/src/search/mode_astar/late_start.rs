//! Passes traps that end at a known time, by setting out later.
//!
//! If no trap begins for good, a route stays valid when the walker first spends a whole number of the map's periods at
//! its start. So being early is no harm, and a move that such a trap refuses is simply taken that much later. Where the
//! walker may not wait, it undoes and repeats its first move instead, and the time that this takes counts as a period of
//! the map.

use crate::action::Action;
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Tile};
use crate::route::Route;
use crate::time::joint_period;

/// After this many ticks, a walker in the same mode fares the same.
pub(super) fn period(maze: &Maze) -> u64 {
    let has_openings = maze.world.schedule.as_ref().is_some_and(|schedule| schedule.last_opening > 0);
    let pacing = if has_openings && !maze.settings().waiting { to_and_fro(maze) } else { 1 };
    joint_period(maze.world.movers.as_ref().map_or(1, |movers| movers.period), pacing)
}

/// Two steps, each after a half turn.
fn to_and_fro(maze: &Maze) -> u64 {
    2 * (maze.settings().pace + 2 * maze.settings().turning.unwrap_or(0))
}

/// Whether passing time at `start` neither changes the walker nor harms it later.
pub(super) fn is_possible(maze: &Maze, start: Cell) -> bool {
    /// Each step of it is written in the route.
    const LONGEST_PACING: u64 = 10_000_000;
    let Some(schedule) = maze.world.schedule.as_ref().filter(|schedule| !schedule.has_closings) else { return false };
    let mut counters = maze.counters().all.iter().map(|tally| tally.counter);
    let can_pace = || {
        maze.guarantees(Guarantees::NO_ENERGY | Guarantees::NO_CLIMBS)
            && !maze.settings().waiting
            && schedule.last_opening <= LONGEST_PACING
            && Action::ALL[..4]
                .iter()
                .all(|&way| matches!(maze.tile(start.after(way)), None | Some(Tile::Floor | Tile::Wall)))
    };
    maze.tile(start) == Some(&Tile::Floor)
        && counters.all(|it| !it.fades && it.pace.is_none() || it.start == it.min)
        && (maze.guarantees(Guarantees::FREE_WAITING) || can_pace())
}

/// `route`, put off by `ticks`, which is a multiple of the [`period`].
pub(super) fn put_off(maze: &Maze, route: Route, ticks: u64) -> Route {
    let Some((first, _)) = route.runs().next().filter(|_| ticks > 0) else { return route };
    let mut later = Route::default();
    if maze.settings().waiting {
        later.push(Action::Wait, ticks);
    } else {
        for _ in 0..ticks / to_and_fro(maze) {
            later.push(first, 1);
            later.push(first.opposite(), 1);
        }
    }
    route.runs().for_each(|(action, count)| later.push(action, count));
    later
}
