//! The search that learners write: earliest first, with a set of the states that it has seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mazewise_core::rules::{self, State};
use mazewise_core::search::state_astar::Sets;
use mazewise_core::{Action, Maze, Solver, Time};
use rustc_hash::FxHashSet;

/// Of up, down, left and right.
pub(crate) const ORDERS: usize = 24;

pub(crate) fn order_of_sides(order: usize) -> [usize; 4] {
    let mut sides = vec![0, 1, 2, 3];
    [order % 4, order / 4 % 3, order / 12, 0].map(|index| sides.remove(index))
}

pub(crate) struct Outcome {
    pub time: Option<Time>,
    pub states: u64,
    /// It grew too large, so the time isn't known.
    pub gave_up: bool,
}

/// Of the states that are alike once `forget` has taken something out of them, only the first counts.
pub(crate) fn search(maze: &Maze, forget: fn(&mut State), order: usize) -> Option<Outcome> {
    const MOST_STATES: usize = 200_000;
    let mut actions = Vec::from(order_of_sides(order).map(|side| Action::ALL[side]));
    actions.extend(&Action::ALL[4..]);
    // Where nothing changes by the clock, the time is no part of anyone's visited set.
    let is_timed = maze.world.movers.is_some() || maze.settings().body.sizes.len() > 1;

    let solver = Solver::new(maze);
    let mut sets = Sets::exact(maze, &solver.budget()).ok()?;
    let mut states = vec![rules::begin(maze, &mut sets, maze.playable().ok()?[0], &mut ())];
    let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = FxHashSet::default();
    while let Some(Reverse((time, turn))) = waiting.pop().filter(|_| states.len() < MOST_STATES) {
        let state: State = states[turn];
        let mut mark = State { time: if is_timed { time } else { 0 }, ..state };
        forget(&mut mark);
        if !rules::in_time(maze, time) || !seen.insert(mark) {
            continue;
        }
        if rules::unfinished(maze, &sets, &state).is_none() {
            return Some(Outcome { time: Some(maze.units().time(time)), states: seen.len() as u64, gave_up: false });
        }
        for next in actions.iter().filter_map(|&action| rules::step(maze, &mut sets, &state, action, &mut ()).ok()) {
            waiting.push(Reverse((next.time, states.len())));
            states.push(next);
        }
    }
    Some(Outcome { time: None, states: seen.len() as u64, gave_up: states.len() >= MOST_STATES })
}
