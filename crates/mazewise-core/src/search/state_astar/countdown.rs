//! Waits for a counter to fade in one go, however many ticks that takes.
//!
//! Where only one counter changes with time, a wait commutes with every move that doesn't ask for it to be lower. So a
//! walker need never wait until a gate or the finish refuses it, and then only until the counter has come down to what
//! is asked. A label thus stands for all the states that waiting would give, and it dominates them.

use crate::maze::{Guarantees, Maze};
use crate::rules::{self, Refusal, State, StateStore, Unfinished};

/// The number of that counter, if there is one of which less can be better.
pub(super) fn of(maze: &Maze) -> Option<usize> {
    const NEEDS: Guarantees = Guarantees::TIMELESS
        .difference(Guarantees::NO_FADING)
        .union(Guarantees::NO_SHIELD)
        .union(Guarantees::LOCAL_MOVES)
        .union(Guarantees::STRAIGHT_MOVES);
    let counters = maze.counters();
    let mut fading = counters.all.iter().enumerate().filter(|(_, tally)| tally.counter.fades);
    let (number, tally) = fading.next()?;
    let is_plain = tally.enough.is_none() && tally.counter.pace.is_none() && !counters.is_toggled(number);
    (is_plain && fading.next().is_none() && maze.guarantees(NEEDS)).then_some(number)
}

/// How much longer a wait would make the counter low enough for the gate that gave `refusal`.
pub(super) fn wait_for_gate(maze: &Maze, number: usize, refusal: Refusal) -> Option<u64> {
    let Refusal::Need { gate, counter, has } = refusal else { return None };
    let demand = maze.needs_at(gate).iter().find(|demand| demand.counter == number && counter as usize == number)?;
    excess(maze, number, has, demand.high)
}

/// The same for finishing where the walker stands.
pub(super) fn wait_to_finish(maze: &Maze, store: &impl StateStore, number: usize, state: &State) -> Option<u64> {
    match rules::unfinished(maze, store, state)? {
        Unfinished::Need(demand, has) if demand.counter == number => excess(maze, number, has, demand.high),
        _ => None,
    }
}

fn excess(maze: &Maze, number: usize, has: u64, high: u64) -> Option<u64> {
    (has > high && high >= maze.counters().all[number].counter.min).then(|| has - high)
}
