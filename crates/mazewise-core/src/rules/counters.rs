//! What tiles ask of the walker's counters and do to them, and what the counters do by themselves.

use super::effect::{Effect, Witness};
use super::state::{Refusal, State};
use super::store::{StatePart, StateStore, Usable};
use crate::grid::Cell;
use crate::maze::{Demand, Guarantees, Maze};

/// The first of `demands` that the walker doesn't meet, and what it has.
pub(super) fn unmet(store: &impl StateStore, state: &State, demands: &[Demand]) -> Option<(Demand, u64)> {
    let values = store.words(StatePart::Counters, state.counters);
    demands.iter().map(|&demand| (demand, values[demand.counter])).find(|&(demand, has)| !demand.is_met_by(has))
}

/// Whether `cell` acts only once, and has.
pub(super) fn is_spent(maze: &Maze, store: &mut impl StateStore, state: &State, cell: Cell) -> bool {
    maze.tiles().properties(maze.shape().index(cell)).is_some_and(|tile| tile.is_used_once())
        && store.is_gone(state.gone, Usable::Once(cell))
}

pub(super) fn check_needs(maze: &Maze, store: &mut impl StateStore, state: &State, gate: Cell) -> Result<(), Refusal> {
    match unmet(store, state, maze.needs_at(gate)) {
        Some((demand, has)) if !is_spent(maze, store, state, gate) => {
            Err(Refusal::Need { gate, counter: demand.counter as u32, has })
        }
        _ => Ok(()),
    }
}

/// Makes the changes of the cell that the walker has stepped onto.
#[inline]
pub(super) fn apply(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    time: u64,
    witness: &mut impl Witness,
) -> Result<(), Refusal> {
    let cell = state.cell;
    let index = maze.shape().index(cell);
    let counters = maze.counters();
    let Some((tile, dealings)) = maze.tiles().properties(index).zip(counters.dealings(maze.tiles().code(index))) else {
        return Ok(());
    };
    if tile.is_used_once() {
        if store.is_gone(state.gone, Usable::Once(cell)) {
            return Ok(());
        }
        state.gone = store.use_up(state.gone, Usable::Once(cell));
        witness.see(time, Effect::UsedOnce(cell));
    }
    if !tile.changes_counters() {
        return Ok(());
    }

    let mut outcome = Ok(());
    state.counters = store.edit(StatePart::Counters, state.counters, |values| {
        let mut change = |values: &mut [u64], counter: usize, value| {
            values[counter] = value;
            witness.see(time, Effect::Counted { counter, value });
        };
        for &(counter, value) in &dealings.set {
            change(values, counter, value);
        }
        for &(counter, amount) in &dealings.add {
            let tally = &counters.all[counter];
            let sum = i128::from(values[counter]) + i128::from(amount);
            if sum < tally.counter.min.into() {
                outcome = Err(Refusal::Short { cell, counter: counter as u32, has: values[counter] });
                return;
            }
            change(values, counter, sum.min(tally.ceiling.into()) as u64);
        }
        if let Some(counter) = dealings.toggle {
            change(values, counter, u64::from(values[counter] == 0));
        }
    });
    outcome
}

/// Whether a wait would change a counter.
#[inline]
pub(crate) fn is_fading(maze: &Maze, store: &impl StateStore, state: &State) -> bool {
    let mut values = maze.counters().all.iter().zip(store.words(StatePart::Counters, state.counters));
    !maze.guarantees(Guarantees::NO_FADING) && values.any(|(tally, &value)| tally.counter.faded(value, 1) != value)
}

#[inline]
pub(super) fn fade(maze: &Maze, store: &mut impl StateStore, state: &mut State, ticks: u64) {
    if !maze.guarantees(Guarantees::NO_FADING) && is_fading(maze, store, state) {
        state.counters = store.edit(StatePart::Counters, state.counters, |values| {
            for (tally, value) in maze.counters().all.iter().zip(values) {
                *value = tally.counter.faded(*value, ticks);
            }
        });
    }
}

#[inline]
pub(super) fn pace(maze: &Maze, store: &impl StateStore, state: &State) -> u64 {
    let tallies = &maze.counters().all;
    if tallies.is_empty() {
        return maze.settings().pace;
    }
    let values = tallies.iter().zip(store.words(StatePart::Counters, state.counters));
    let paces = values.filter_map(|(tally, &value)| tally.counter.pace.filter(|_| value > tally.counter.min));
    paces.min().unwrap_or(maze.settings().pace)
}
