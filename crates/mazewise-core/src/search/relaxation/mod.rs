//! Solves an easier maze first, so that a level pays only for the rules that its route meets.
//!
//! A few crates or one door can move a level from a fast engine to a slow one, though the best route never goes near
//! them. So this first solves a *relaxation*: the same maze without those hindrances. Its time is a lower bound, and if
//! it has no route then neither has the maze. If its route is valid under the true rules, that is a best route.
//!
//! ```text
//!   S . K . T      Without the crate K, the way along the top takes 4. Under the true rules it pushes K onto T, and fails.
//!   . . . . .      With K as a wall, the way round takes 6. That misses the bound, so crates are brought back.
//! ```
//!
//! If the route fails, a second search takes the hindrances for walls. A valid route that meets the bound is a best one
//! too. Otherwise the kind of hindrance that stopped the first route is brought back, and the rest are tried again.
//!
//! If it is the choice among doors that fails, `door_cases` first tries branch and bound.
//!
//! Before all that, `pruning` takes away whatever is walled off, which needs no route to prove it harmless.

mod door_cases;
mod earliest;
mod hindrance;
mod pruning;

use self::door_cases::DoorCases;
pub(super) use self::earliest::earliest;
use self::hindrance::Hindrance;
use super::outcome::{Found, Outcome};
use super::state_astar::can_jump;
use crate::action::Action;
use crate::budget::{Budget, Limit, is_enabled};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Need, Tile};
use crate::route::Route;
use crate::rules::{self, Refusal, ReplayStore, State};
use crate::time::Time;

pub(super) const WHOLE_MAZE: &str = "the whole maze";

/// `tier` says how slow a maze is to search. `solve` is given a maze, its description, and whether a route is wanted.
pub(super) fn best(
    maze: &Maze,
    start: Cell,
    with_route: bool,
    budget: &Budget,
    tier: impl Fn(&Maze) -> u8,
    solve: impl Fn(&Maze, &str, bool) -> Outcome,
) -> Outcome {
    let Ok(lease) = budget.lease(3 * maze.bytes()) else { return solve(maze, WHOLE_MAZE, with_route) };
    let pruned = pruning::without_walled_off(maze, start, budget)?;
    let (maze, whole) = pruned.as_ref().map_or((maze, WHOLE_MAZE), |it| (it, "the maze without what is walled off"));
    let mut left_out = Vec::from_iter(Hindrance::ALL.into_iter().filter(|kind| kind.can_leave(maze)));
    while !left_out.is_empty() {
        budget.spend_on_bytes(maze.bytes())?;
        let Some(relaxed) = eased(maze, &left_out, []) else { break };
        let all_multiply_states = left_out.iter().all(|kind| kind.multiplies_states());
        if tier(&relaxed) >= tier(maze) && !all_multiply_states {
            left_out.retain(|kind| kind.multiplies_states());
            continue;
        }
        let names = Vec::from_iter(left_out.iter().map(|kind| kind.name())).join(", ");
        let [without, with_walls] = ["without", "with walls for"].map(|how| format!("the maze {how} {names}"));
        let risks = Vec::from_iter(left_out.iter().flat_map(|kind| kind.risks(maze)));
        let is_end = |cell: &Cell| *cell == start || maze.goals().binary_search(cell).is_ok();
        let walled = || {
            let mut walls = risks.iter().copied().filter(|cell| !is_end(cell)).peekable();
            walls.peek()?;
            // This maze only suggests a route, which must heed the slides.
            let kept = |&kind| if kind == Hindrance::BlocksAndSlides { Hindrance::Blocks } else { kind };
            eased(maze, &Vec::from_iter(left_out.iter().map(kept)), walls)
                .filter(|walled| walled.check_finish().is_ok())
        };

        // On bit planes a route costs more than two searches for the time. If both bounds agree, none is needed.
        let mut is_detour_longer = false;
        let is_safe_when_walled =
            !risks.iter().any(is_end) && !left_out.contains(&Hindrance::ParallelDoors) && walls_only_forbid(maze);
        if !with_route && tier(&relaxed) == 1 && is_safe_when_walled && relaxed.units() == maze.units() {
            let Some(bound) = solve(&relaxed, &without, false)? else { return Ok(None) };
            let detour = walled()
                .filter(|it| it.units() == maze.units())
                .map(|it| solve(&it, &with_walls, false))
                .transpose()?;
            if risks.is_empty() || detour.as_ref().is_some_and(|it| it.as_ref().is_some_and(|it| it.time == bound.time))
            {
                return Ok(Some(bound));
            }
            is_detour_longer = detour.is_some();
        }
        let Some(bound) = solve(&relaxed, &without, true)? else { return Ok(None) };
        let least = relaxed.units().time(bound.time);
        let Some(route) = bound.route else { break };
        let refusal = match taking(least, maze, start, &route, budget)? {
            Ok(found) => return Ok(Some(found)),
            Err(refusal) => refusal,
        };

        if !is_detour_longer
            && let Some(walled) = walled()
            && let Some(Found { route: Some(detour), .. }) = solve(&walled, &with_walls, true)?
            && let Ok(found) = taking(least, maze, start, &detour, budget)?
        {
            return Ok(Some(found));
        }
        // A search that jumps from door to door has no copies of the map, and is quicker than the cases.
        let has_copies = left_out.contains(&Hindrance::ParallelDoors) && !can_jump(maze);
        if has_copies && all_multiply_states && is_enabled("door_cases") {
            let cases = DoorCases { maze, relaxed: &relaxed, left_out: &left_out, start, budget };
            let what = format!("{without}, and with some doors walled up");
            if let Some(found) = cases.best(least, route, |case| solve(case, &what, true))? {
                return Ok(found);
            }
        }
        // The first refusal may have been bad luck, so what multiplies the states is the last to be brought back.
        let is_cause = |kind: &Hindrance| refusal.is_some_and(|refusal| kind.can_cause(refusal));
        let culprit =
            (0..left_out.len()).min_by_key(|&nth| (left_out[nth].multiplies_states(), !is_cause(&left_out[nth])));
        left_out.remove(culprit.unwrap_or(0));
    }
    drop(lease);
    solve(maze, whole, with_route)
}

/// Whether a route that is valid with more walls is sure to be valid without them. A wall may stop a slide or a fire, be
/// climbed, or take the place of a key that must be collected.
fn walls_only_forbid(maze: &Maze) -> bool {
    maze.guarantees(Guarantees::LOCAL_MOVES | Guarantees::NO_CLIMBS)
        && maze.world.schedule.iter().all(|schedule| schedule.fire.is_none())
        && !maze.settings().collect_keys
        && maze.settings().needs.is_empty()
        && maze.tiles().kinds().all(|tile| tile.properties().needs.iter().all(|(_, need)| *need != Need::All))
}

/// `None` if that makes no valid maze.
fn eased(maze: &Maze, left_out: &[Hindrance], walls: impl IntoIterator<Item = Cell>) -> Option<Maze> {
    let mut builder = maze.to_builder();
    left_out.iter().for_each(|kind| kind.remove(maze, &mut builder));
    let eased = builder.tiles(walls.into_iter().map(|cell| (cell, Tile::Wall))).build().ok()?;
    let joined = left_out.contains(&Hindrance::ParallelDoors).then(|| eased.with_parallel_doors_joined());
    Some(joined.flatten().unwrap_or(eased))
}

/// `route`, if it finishes at `time` under the true rules. Otherwise what stops it, if anything does.
fn taking(
    time: Time,
    maze: &Maze,
    start: Cell,
    route: &Route,
    budget: &Budget,
) -> Result<Result<Found, Option<Refusal>>, Limit> {
    let found = |own| (maze.units().time(own) == time).then(|| Found { time: own, route: Some(route.clone()) });
    Ok(finishing_time(maze, start, route, budget, |_| {})?.and_then(|own| found(own).ok_or(None)))
}

/// When `route` finishes under the true rules. Otherwise what stops it, unless it only ends unfinished. `visit` is
/// given the state after each action but a wait.
fn finishing_time(
    maze: &Maze,
    start: Cell,
    route: &Route,
    budget: &Budget,
    mut visit: impl FnMut(&State),
) -> Result<Result<u64, Option<Refusal>>, Limit> {
    let store = &mut ReplayStore::new(maze);
    let mut state = rules::begin(maze, store, start, &mut ());
    for (action, count) in route.runs() {
        budget.spend_overhead(8 * if action == Action::Wait { 1 } else { count as usize })?;
        let outcome = match action {
            Action::Wait => rules::wait(maze, store, &mut state, count, &mut ()),
            _ => (0..count).try_for_each(|_| {
                state = rules::step(maze, store, &state, action, &mut ())?;
                visit(&state);
                Ok(())
            }),
        };
        if let Err(refusal) = outcome {
            return Ok(Err(Some(refusal)));
        }
    }
    Ok(rules::unfinished(maze, store, &state).map_or(Ok(state.time), |_| Err(None)))
}
