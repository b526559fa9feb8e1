//! Breadth-first search on bit planes, for a body that only shrinks.
//!
//! ```text
//!   reached     shifted four ways     and passable      a tick is a few vector operations for each 32×32 block
//!   . . . .         . x . .             . x . .
//!   . x . .         x x x .             x x # .
//! ```
//!
//! A smaller body fits wherever a larger one does, and waiting needs no room, so arriving earlier is never worse and
//! each cell is reached once. Each size gets one phase, which ends when its ticks run out or nothing new is reached:
//! time doesn't grow with `every`. Memory is three bits a cell, and two more and one a phase for the route.

mod dash;
mod front;
mod phases;
mod steps;
mod trail;

use fearless_simd::Level;

use self::front::{Front, Recorder};
use self::phases::{Phase, plans};
pub(super) use self::steps::Steps;
use self::trail::Trail;
use super::outcome::{Found, Outcome};
use super::strips::{BLOCK, Strips};
use crate::action::Action;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::{Cell, ones};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules;

const NEEDS: Guarantees = Guarantees::PLAIN_WALKING
    .union(Guarantees::FREE_WAITING)
    .union(Guarantees::STRAIGHT_MOVES)
    .union(Guarantees::EVEN_COSTS)
    .union(Guarantees::NO_KEYS)
    .union(Guarantees::NO_RESOURCES);

pub(super) fn accepts(maze: &Maze, start: Cell) -> bool {
    let body = maze.shape().body(start, maze.settings().body.sizes[0]);
    let can_wait_at_start = || maze.tiles().traps.as_ref().is_none_or(|traps| traps.find(body, true).is_none());
    maze.guarantees(NEEDS) && (maze.guarantees(Guarantees::ONE_SIZE) || can_wait_at_start())
}

pub(super) fn best(maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    match is_enabled("dash").then(|| dashed(maze, start)).flatten() {
        Some(found) => Ok(Some(found)),
        None => best_at(Level::new(), maze, start, with_route, budget),
    }
}

/// A route with the fewest rests and no detour, if one is quickly found.
fn dashed(maze: &Maze, start: Cell) -> Option<Found> {
    let &[goal] = maze.goals() else { return None };
    let (rests, phases) = plans(maze, maze.settings().body.finish_stage()).into_iter().next()?;
    let moves = dash::moves(maze, &phases, start, goal)?;
    let arrival = phases[0].begins + moves.len() as u64;
    let time = finish(maze, arrival);
    let mut route = Route::default();
    route.push(Action::Rest, rests);
    for action in moves {
        route.push(action, 1);
    }
    route.push(Action::Wait, time - arrival);
    Some(Found { time, route: Some(route) })
}

/// A walker that arrives too large waits on the goal.
fn finish(maze: &Maze, arrival: u64) -> u64 {
    let body = &maze.settings().body;
    arrival.max(body.finish_stage() as u64 * body.every())
}

pub(crate) fn best_at(level: Level, maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    let goals = Table::of(maze.open_goals(), budget)?;
    let mut latest = rules::latest(maze);
    let mut best = None;
    for (rests, phases) in plans(maze, maze.settings().body.finish_stage()) {
        let mut front = Front::new(level, maze.shape(), &[start], &goals, budget)?;
        let mut trail = with_route.then(|| Trail::new(front.strips(), budget)).transpose()?;
        let arrival = match &mut trail {
            Some(trail) => spread(maze, &mut front, &phases, latest, trail, budget),
            None => spread(maze, &mut front, &phases, latest, &mut (), budget),
        }?;
        let Some((arrival, goal)) = arrival else { continue };
        let time = finish(maze, arrival);
        let route = trail.map(|trail| {
            let mut backwards = Route::default();
            backwards.push(Action::Wait, time - arrival);
            trail.follow(start, goal, arrival, phases[0].begins, &mut backwards);
            backwards.push(Action::Rest, rests);
            backwards.reversed()
        });
        best = Some(Found { time, route });
        let Some(better) = time.checked_sub(1) else { break };
        latest = latest.min(better);
    }
    Ok(best)
}

/// Advances `front` through `phases`, and returns when and where it first meets a goal, if by `latest`.
pub fn spread(
    maze: &Maze,
    front: &mut Front,
    phases: &[Phase],
    latest: u64,
    recorder: &mut impl Recorder,
    budget: &Budget,
) -> Result<Option<(u64, Cell)>, Limit> {
    if let Some(goal) = front.goal_reached() {
        return Ok(Some((phases[0].begins, goal)).filter(|&(time, _)| time <= latest));
    }
    for phase in phases.iter().filter(|phase| phase.begins < phase.ends.min(latest)) {
        let lease = budget.lease_planes(maze.shape(), 1)?;
        front.set_passable(&maze.tiles().harmless().fitting(phase.size));
        drop(lease);
        let arrival = front.advance(phase.begins, phase.ends.min(latest), recorder, budget)?;
        recorder.end_phase(phase.begins, front.reached(), budget)?;
        if arrival.is_some() {
            return Ok(arrival);
        }
    }
    Ok(None)
}

struct Arrivals<'a> {
    strips: Strips,
    times: &'a mut [u64],
}

impl Recorder for Arrivals<'_> {
    fn record(&mut self, time: u64, at: usize, fresh: &[u32; BLOCK]) {
        for (row, &bits) in fresh.iter().enumerate() {
            for bit in ones(bits.into()) {
                let earliest = &mut self.times[self.strips.shape.index(self.strips.cell(at + row, bit))];
                *earliest = time.min(*earliest);
            }
        }
    }
}

pub(super) fn earliest(maze: &Maze, start: Cell, times: &mut [u64], budget: &Budget) -> Result<(), Limit> {
    times[maze.shape().index(start)] = 0;
    for (_, phases) in plans(maze, 0) {
        let mut front = Front::new(Level::new(), maze.shape(), &[start], &[], budget)?;
        let mut arrivals = Arrivals { strips: front.strips(), times };
        spread(maze, &mut front, &phases, rules::latest(maze), &mut arrivals, budget)?;
    }
    Ok(())
}
