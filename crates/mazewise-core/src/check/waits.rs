//! Rewrites a route so that it waits where it only walked about to pass the time.
//!
//! ```text
//!   right left right left down      becomes      wait*4 down
//! ```

use crate::action::Action;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::{self, State};
use crate::search::state_astar::{Tracked, Walk};

/// `route` must be allowed. The result ends with the same action, from the very same state.
pub(super) fn with_waits(maze: &Maze, start: Cell, route: Route, budget: &Budget) -> Result<Route, Limit> {
    if !maze.guarantees(Guarantees::FREE_WAITING) || !maze.units().are_ticks() {
        return Ok(route);
    }
    let mut walk = Walk::new(maze, start, &Tracked::all(maze), budget)?;
    // Each state so far with the run of actions that left it, and for each cell the place of its latest.
    let mut steps: Table<(State, Action, u64)> = Table::new(budget);
    let mut visits: Dictionary<Cell, usize> = Dictionary::new(budget);
    let mut state = walk.start;
    for (action, count) in route.runs() {
        let (repeats, ticks) = if action == Action::Wait { (1, count) } else { (count, 1) };
        for _ in 0..repeats {
            budget.spend_overhead(8)?;
            let earlier = visits.get(&state.cell).copied().filter(|&place| place < steps.len());
            if let Some(place) = earlier.filter(|&place| can_wait_into(&mut walk, steps[place].0, &state)) {
                steps.truncate(place + 1);
                steps[place] = (steps[place].0, Action::Wait, state.time - steps[place].0.time);
            } else {
                visits.insert(state.cell, steps.len())?;
            }
            steps.push((state, action, ticks))?;
            if action == Action::Wait {
                rules::wait(maze, &mut walk.sets, &mut state, ticks, &mut ()).expect("the route is allowed");
            } else {
                state = walk.step(&state, action)?.outcome.expect("the route is allowed");
            }
        }
    }
    let mut rewritten = Route::default();
    steps.iter().for_each(|&(_, action, count)| rewritten.push(action, count));
    Ok(rewritten)
}

fn can_wait_into(walk: &mut Walk, mut state: State, later: &State) -> bool {
    let maze = walk.maze;
    let is_changing = walk.is_fading(&state) || rules::next_shrink(maze, &state).is_some();
    let may_finish = is_changing && (maze.goals().is_empty() || maze.goals().contains(&state.cell));
    let ticks = later.time - state.time;
    !may_finish && rules::wait(maze, &mut walk.sets, &mut state, ticks, &mut ()).is_ok() && state == *later
}
