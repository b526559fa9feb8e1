//! The order in which the rules apply within one action.

use super::effect::{Effect, Witness};
use super::items::Ledger;
use super::state::{Refusal, State};
use super::{body, energy, hazards, pickups, room};
use crate::action::Action;
use crate::grid::Cell;
use crate::maze::custom::Attempt;
use crate::maze::{Diagonals, Maze};

/// The walker at time 0. Its body isn't checked, and it collects what lies under it.
pub(crate) fn begin(maze: &Maze, ledger: &mut impl Ledger, cell: Cell, witness: &mut impl Witness) -> State {
    let mut state = State { cell, ..State::default() };
    // A size that lasts no time at all was never the walker's.
    body::follow_clock(maze, &mut state, &mut ());
    pickups::collect(maze, ledger, &mut state, 0, witness);
    state
}

/// The walker after `action` and the forced waits that belong to it.
#[inline]
pub(crate) fn step(
    maze: &Maze,
    ledger: &mut impl Ledger,
    before: &State,
    action: Action,
    witness: &mut impl Witness,
) -> Result<State, Refusal> {
    let mut state = *before;
    let ticks = match action {
        Action::Wait => wait(maze, &mut state, 1, witness).map(|()| 1)?,
        Action::Rest => rest(maze, &mut state, witness)?,
        _ => travel(maze, ledger, &mut state, action, witness)?,
    };
    if !maze.settings().custom.is_empty() {
        let attempt = Attempt { action, from: before.cell, to: state.cell, ticks };
        let (custom, added) = ledger.customs().apply(state.custom, attempt).ok_or(Refusal::Custom)?;
        state.custom = custom;
        wait(maze, &mut state, added, witness)?;
    }
    Ok(state)
}

/// Waits at the old size, takes the next, and returns the ticks that this took.
fn rest(maze: &Maze, state: &mut State, witness: &mut impl Witness) -> Result<u64, Refusal> {
    if !body::can_rest(maze, state) {
        return Err(Refusal::NoRest);
    }
    let ticks = maze.settings().body.every();
    wait(maze, state, ticks, witness)?;
    state.stage += 1;
    witness.see(state.time, Effect::Shrank(body::size(maze, state)));
    Ok(ticks)
}

/// Makes one move, and returns the cost of the tile entered.
#[inline]
fn travel(
    maze: &Maze,
    ledger: &mut impl Ledger,
    state: &mut State,
    action: Action,
    witness: &mut impl Witness,
) -> Result<u64, Refusal> {
    let diagonals = maze.settings().diagonals;
    if action.is_diagonal() && diagonals == Diagonals::None {
        return Err(Refusal::NoDiagonals);
    }
    let from = state.cell;
    let to = from.after(action);
    if !maze.shape().holds(to, body::size(maze, state)) {
        return Err(Refusal::OffMap);
    }

    // An octile move takes its whole cost at once. Any other takes a tick, and the rest as forced waits.
    let cost = u64::from(maze.tiles().cost(maze.shape().index(to)));
    let is_octile = diagonals == Diagonals::Octile;
    let length = if is_octile { cost * maze.units().of_move(action as usize) } else { 1 };
    let forced_waits = if is_octile { 0 } else { cost - 1 };
    let arrival = state.time.saturating_add(length);

    witness.see(arrival, Effect::Stepped(to));
    room::enter(maze, ledger, state, action, arrival, witness)?;
    energy::spend(maze, state)?;
    hazards::on_move(maze, state, from, witness)?;
    state.shield = state.shield.saturating_sub(1);
    pickups::collect(maze, ledger, state, arrival, witness);
    pass(maze, state, length, witness)?;
    wait(maze, state, forced_waits, witness)?;
    Ok(cost)
}

/// Stays put for `ticks`, at a cost that doesn't grow with them. On a refusal, `state` is left part of the way.
#[inline]
pub(crate) fn wait(maze: &Maze, state: &mut State, mut ticks: u64, witness: &mut impl Witness) -> Result<(), Refusal> {
    while ticks > 0 {
        let at_this_size = body::next_shrink(maze, state).map_or(ticks, |time| ticks.min(time - state.time));
        let shielded = state.shield.min(at_this_size);
        if shielded < at_this_size {
            hazards::on_wait(maze, state, shielded, at_this_size, witness)?;
        }
        state.shield -= shielded;
        pass(maze, state, at_this_size.saturating_mul(maze.units().straight), witness)?;
        ticks -= at_this_size;
    }
    Ok(())
}

#[inline]
fn pass(maze: &Maze, state: &mut State, units: u64, witness: &mut impl Witness) -> Result<(), Refusal> {
    state.time = state.time.saturating_add(units);
    body::follow_clock(maze, state, witness);
    if state.time > maze.units().most { Err(Refusal::Overflow) } else { Ok(()) }
}
