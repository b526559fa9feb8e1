//! Answers a short query in a window of the map, so that it costs what it explores, even just after an edit.
//!
//! A route that leaves the window must first get to one of its exits. So the window's answer is the map's own if no exit
//! is reached early enough to do better. If one is, the window grows, until it is too large to be worth cutting out.
//!
//! ```text
//!   x x x x x x x
//!   x . . . . . x     The best route inside takes 2. One by an exit x takes at least 6.
//!   x . S . T . x
//! ```

use super::engine;
use super::outcome::Found;
use super::solution::{Solution, Times};
use super::straighten::straightened;
use crate::budget::{Budget, Limit};
use crate::grid::{Area, Cell};
use crate::maze::{Deadline, Diagonals, Maze, Window};
use crate::time::NEVER;

/// Ever larger windows around `cells`, the first with this margin.
fn windows<'a>(
    maze: &'a Maze,
    cells: &[Cell],
    margin: u32,
    deadline: Option<Deadline>,
    budget: &Budget,
) -> impl Iterator<Item = Window> + use<'a> {
    let most = u64::from(maze.rows()) * u64::from(maze.columns()) * budget.thresholds().percent_in_window / 100;
    let most = most.min(MOST_CELLS);
    let around = Area::around(cells).filter(|_| Window::accepts(maze));
    let margins = std::iter::successors(Some(margin), |margin| margin.checked_mul(2));
    let areas = margins.map_while(move |margin| Some(Window::area(maze, around?, margin)));
    areas.take_while(move |area| area.size() <= most).map(move |area| Window::new(maze, area, deadline))
}

/// A window is too small to be worth counting against the limit on memory.
const MOST_CELLS: u64 = 1 << 18;

/// `None` if no window settles it. The ends have been checked.
pub(super) fn best(maze: &Maze, start: Cell, goal: Cell, budget: &Budget) -> Result<Option<Solution>, Limit> {
    /// Real times that are nearer than this may be in either order.
    const ROUNDING: f64 = 1.0 + 1e-12;
    let base = maze.world.base();
    let least_step = maze.world.least_cost() * base.settings.quickest_pace() as f64;
    let least_time = |from: Cell, to: Cell| {
        let [rows, columns] = [from.row.abs_diff(to.row), from.column.abs_diff(to.column)];
        least_step
            * f64::from(if base.settings.diagonals == Diagonals::None { rows + columns } else { rows.max(columns) })
    };
    let margin = budget.thresholds().first_margin + (start.manhattan(goal) / 2) as u32;
    for window in windows(maze, &[start, goal], margin, base.settings.deadline, budget) {
        let [from, to] = [start, goal].map(|end| window.inner(end));
        let part = Maze { starts: [from].into(), goals: [to].into(), ..window.maze.clone() };
        let found = engine::best(&part, from, true, budget)?;
        let limit = found.as_ref().map_or(f64::INFINITY, |found| part.units().as_f64(found.time) * ROUNDING);
        let is_too_late = |exit: Cell, time: f64| time + least_time(exit, to) > limit;
        if !window.exits().all(|exit| is_too_late(exit, least_time(from, exit))) {
            let times = engine::earliest(&part, &[from], budget)?;
            let is_harmless = |exit: Cell| {
                let time = times[part.shape().index(exit)];
                time == NEVER || is_too_late(exit, part.units().as_f64(time))
            };
            if !window.exits().all(is_harmless) {
                continue;
            }
        }
        let straight = |found: Found| Found { route: found.route.map(|it| straightened(&part, from, it)), ..found };
        return Ok(Some(Solution::new(&part, start, Ok(found.map(straight)))));
    }
    Ok(None)
}

/// The earliest times up to `deadline`. `None` if no window holds them all. The starts have been checked.
pub(super) fn earliest(
    maze: &Maze,
    starts: &[Cell],
    deadline: Deadline,
    budget: &Budget,
) -> Result<Option<Times>, Limit> {
    /// Dear cells may keep the walker far nearer than the cheapest would.
    const MOST_FIRST_STEPS: f64 = 16.0;
    let time = match deadline {
        Deadline::Whole(ticks) => ticks as f64,
        Deadline::Fraction(time) => time,
    };
    let margin = 1 + (time / maze.world.least_cost()).min(MOST_FIRST_STEPS) as u32;
    for window in windows(maze, starts, margin, Some(deadline), budget) {
        let inner = Vec::from_iter(starts.iter().map(|&start| window.inner(start)));
        let times = engine::earliest(&window.maze, &inner, budget)?;
        if window.exits().all(|exit| times[window.maze.shape().index(exit)] == NEVER) {
            return Ok(Some(Times::new(&window.maze, Ok(times)).placed(window.area.first, maze)));
        }
    }
    Ok(None)
}
