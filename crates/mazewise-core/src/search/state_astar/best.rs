//! Finds the best route, by A* on one relaxation after another (see `tracked`).
//!
//! A first search uses only the distance across open floor as its heuristic. That needs no tables, so a short query
//! costs what it explores. If it runs long, it is dropped, and the tables for a sharper heuristic are built.

use super::audit::Audit;
use super::estimate::Estimate;
use super::explorer::Explorer;
use super::jumps::Jumps;
use super::labels::Dominance;
use super::optimistic::Optimistic;
use super::tracked::Tracked;
use super::walk::{Origin, Walk};
use super::waypoints::Waypoint;
use crate::budget::{Budget, Limit, is_enabled};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::search::outcome::{Found, Outcome};

/// The time counts from the start, and the route from the origin.
pub(in crate::search) fn best(maze: &Maze, origin: Origin, budget: &Budget) -> Outcome {
    let start = origin.start;
    if is_enabled("probe")
        && let Some(answer) = probe(maze, origin, budget.thresholds().probe_work, budget)?
    {
        return Ok(answer);
    }
    let Some(optimistic) = Optimistic::new(maze, start, budget)? else {
        let mut estimate = Estimate::across_open_floor(maze, start, budget)?.with_pushes(maze, budget)?;
        return refine(maze, origin, &mut estimate, budget);
    };
    let collected: Vec<usize> = maze.keys_to_collect().collect();
    let reaches_any = |cells: &[Cell]| cells.is_empty() || cells.iter().any(|&cell| optimistic.can_be_on(cell));
    if !reaches_any(maze.goals()) || !collected.iter().all(|&lock| reaches_any(&maze.locks().all[lock].key_cells)) {
        return Ok(None);
    }

    let mut estimate =
        Estimate::to_finish(&optimistic, Waypoint::to_finish(maze), budget)?.with_pushes(maze, budget)?;
    if collected.len() > 1 && is_enabled("single_keys") {
        // With no route, every set of keys would be tried. So a search that drags on asks about each key alone.
        let patience = budget.thresholds().work_before_single_keys;
        if let Some(answer) = budget.within(patience, || refine(maze, origin, &mut estimate, budget))? {
            return Ok(answer);
        }
        for lock in collected {
            let mut estimate = Estimate::to_finish(&optimistic, Vec::from([Waypoint::Key(lock)]), budget)?;
            let mut tracked = Tracked::only(maze, [lock]);
            tracked.add(maze, estimate.coins());
            if finish(Walk::new(maze, start, &tracked, budget)?.after(origin.played)?, &mut estimate)?.is_none() {
                return Ok(None);
            }
        }
    }
    refine(maze, origin, &mut estimate, budget)
}

/// A search that costs only what it explores. `None` if it needs more than `work` for each 64 cells of the map.
pub(in crate::search) fn probe(
    maze: &Maze,
    origin: Origin,
    work: u64,
    budget: &Budget,
) -> Result<Option<Option<Found>>, Limit> {
    let work = work.saturating_mul(maze.shape().len() as u64 / 64);
    let search = || refine(maze, origin, &mut Estimate::across_open_floor(maze, origin.start, budget)?, budget);
    if work == 0 { Ok(None) } else { budget.within(work, search) }
}

/// Searches again with what each route broke, until one breaks nothing.
fn refine(maze: &Maze, origin: Origin, estimate: &mut Estimate, budget: &Budget) -> Outcome {
    let start = origin.start;
    let mut tracked = Tracked::only(maze, maze.keys_to_collect().chain(estimate.locks()));
    tracked.add(maze, estimate.coins());
    loop {
        let mut judge = |walk: Walk| judged(walk.after(origin.played)?, origin, estimate, &tracked);
        // Floods repay themselves only if many sets of keys use them, which a sharp estimate spares.
        // They are laid out from the start, so a walker that has left it goes without them.
        let patience = Jumps::work(maze, &tracked)
            .filter(|_| origin.played.runs().len() == 0)
            .map_or(u64::MAX, |work| work / 100 * budget.thresholds().percent_before_jumps);
        let verdict = match budget.within(patience, || judge(Walk::new(maze, start, &tracked, budget)?))? {
            Some(verdict) => verdict,
            None => judge(Walk::jumping(maze, start, &tracked, budget)?)?,
        };
        match verdict {
            Conclusion::Answer(answer) => return Ok(answer),
            Conclusion::Broke(audit) => {
                tracked.locks.extend(audit.locks);
                tracked.add(maze, audit.reused);
            }
        }
    }
}

enum Conclusion {
    Answer(Option<Found>),
    Broke(Audit),
}

fn judged(walk: Walk, origin: Origin, estimate: &mut Estimate, tracked: &Tracked) -> Result<Conclusion, Limit> {
    let Some((mut explorer, last)) = finish(walk, estimate)? else { return Ok(Conclusion::Answer(None)) };
    let audit = Audit::new(&mut explorer, origin, tracked, &[last])?;
    if audit.breach(last).is_some() {
        return Ok(Conclusion::Broke(audit));
    }
    Ok(Conclusion::Answer(Some(Found { time: explorer.state(last).time, route: Some(explorer.route(last)?) })))
}

/// The search, and its first label that has finished.
fn finish<'a>(mut walk: Walk<'a>, estimate: &'a mut Estimate) -> Result<Option<(Explorer<'a>, u32)>, Limit> {
    // Of things that must all be collected, one set seldom beats another, and looking costs more than it saves.
    walk.sets.tell_apart(estimate.coins());
    let richer = Dominance::for_arriving(walk.maze);
    let dominance = Dominance { keys: richer.keys && !walk.maze.settings().collect_keys, ..richer };
    let mut explorer = Explorer::new(walk, Some(estimate), dominance)?;
    while let Some((label, state)) = explorer.pop()? {
        if explorer.walk.has_finished(&state) {
            return Ok(Some((explorer, label)));
        }
        explorer.expand(label)?;
    }
    Ok(None)
}
