//! Whether there is room for a step: walls, climbs, corners, edges, and the cells that are closed.

use super::body::size;
use super::effect::{Effect, Witness};
use super::items::{has_item, has_key, keys_held};
use super::state::{Refusal, State};
use super::store::{StateStore, Usable};
use super::{blocks, counters};
use crate::action::Action;
use crate::grid::{Area, Cell};
use crate::maze::Maze;

/// Makes room for the first step of a move, to a cell where the body lies on the map. That may spend a climb or keys,
/// or push a block.
#[inline]
pub(super) fn make<W: Witness>(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    action: Action,
    arrival: u64,
    witness: &mut W,
) -> Result<(), Refusal> {
    let to = state.cell.after(action);
    let body = maze.shape().body(to, size(maze, state));
    if let Some(wall) = maze.tiles().open.find(body, false) {
        if u64::from(state.climbed) >= maze.settings().climbs {
            return Err(Refusal::Wall(wall));
        }
        state.climbed = state.climbed.checked_add(1).ok_or(Refusal::Overflow)?;
        witness.see(arrival, Effect::Climbed);
    }
    on_the_way(maze, store, state, action)?;
    if maze.world.has_properties {
        check_gates(maze, store, state, body)?;
        blocks::push(maze, store, state, action, arrival, witness)?;
    }
    while let Some(door) = closed_door(maze, store.items(state.items), body) {
        let (lock, opened) = maze.locks().at(door);
        if keys_held(store.items(state.items), lock) == 0 {
            return Err(Refusal::Door(door));
        }
        state.items = store.add_item(state.items, opened);
        witness.see(arrival, Effect::UnlockedDoor(door));
    }
    note_passing(maze, store, state, to, arrival, witness);
    Ok(())
}

pub(super) fn allows_forced_step(maze: &Maze, store: &mut impl StateStore, state: &State, action: Action) -> bool {
    is_free(maze, store, state, state.cell.after(action)) && on_the_way(maze, store, state, action).is_ok()
}

/// Whether the body would lie on the map at `cell`, and cover no wall and nothing closed.
#[inline]
pub(super) fn is_free(maze: &Maze, store: &mut impl StateStore, state: &State, cell: Cell) -> bool {
    let size = size(maze, state);
    if !maze.tiles().open.fits(cell, size) {
        return false;
    }
    let body = maze.shape().body(cell, size);
    closed_door(maze, store.items(state.items), body).is_none()
        && (!maze.world.has_properties
            || check_gates(maze, store, state, body).is_ok() && !blocks::is_on(maze, store, state, cell))
}

/// Checks the edges that a step crosses, and the corner that a diagonal passes.
#[inline]
fn on_the_way(maze: &Maze, store: &mut impl StateStore, state: &State, action: Action) -> Result<(), Refusal> {
    if maze.world.has_properties {
        check_edges(maze, state.cell, action)?;
    }
    if action.is_diagonal() {
        let sides = state.cell.sides(state.cell.after(action));
        let [one, other] = sides.map(|side| is_free(maze, store, state, side));
        if maze.settings().corners.allow(one.into(), other.into()) == 0 {
            return Err(Refusal::Corner);
        }
    }
    Ok(())
}

pub(crate) fn check_edges(maze: &Maze, from: Cell, action: Action) -> Result<(), Refusal> {
    let tiles = maze.tiles();
    let index = |cell| maze.shape().index(cell);
    let to = from.after(action);
    if tiles.properties(index(from)).is_some_and(|tile| !tile.leave.has(action)) {
        return Err(Refusal::OneWay(from));
    }
    if tiles.properties(index(to)).is_some_and(|tile| !tile.enter.has(action)) {
        return Err(Refusal::OneWay(to));
    }
    if is_fenced(maze, from, action) { Err(Refusal::Fence) } else { Ok(()) }
}

pub(crate) fn is_fenced(maze: &Maze, from: Cell, action: Action) -> bool {
    let tiles = maze.tiles();
    let [from, to] = [from, from.after(action)].map(|cell| maze.shape().index(cell));
    // Four edges touch a diagonal's corner: two of the cell that it leaves, and two of the one that it enters.
    let bars = |part: Action| tiles.is_fenced(from, part) || tiles.is_fenced(to, part.opposite());
    if action.is_diagonal() { action.parts().into_iter().any(bars) } else { tiles.is_fenced(from, action) }
}

/// Checks the needs under `body`, and that its floor is still there.
fn check_gates(maze: &Maze, store: &mut impl StateStore, state: &State, body: Area) -> Result<(), Refusal> {
    for gate in gates_under(maze, body) {
        counters::check_needs(maze, store, state, gate)?;
    }
    // Only a body of one cell meets a floor that crumbles.
    if crumbles(maze, body.first) && store.is_gone(state.gone, Usable::Floor(body.first)) {
        return Err(Refusal::Crumbled(body.first));
    }
    Ok(())
}

fn gates_under(maze: &Maze, body: Area) -> impl Iterator<Item = Cell> {
    let gates = maze.world.gates.iter().filter(move |gates| gates.find(body, true).is_some());
    gates.flat_map(move |gates| body.cells().filter(|&cell| gates.has(cell)))
}

fn crumbles(maze: &Maze, cell: Cell) -> bool {
    maze.tiles().properties(maze.shape().index(cell)).is_some_and(|tile| tile.crumble)
}

pub(super) fn leave(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    cell: Cell,
    time: u64,
    witness: &mut impl Witness,
) {
    if crumbles(maze, cell) {
        state.gone = store.use_up(state.gone, Usable::Floor(cell));
        witness.see(time, Effect::Crumbled(cell));
    }
}

/// Tells a curious witness of the doors and gates that stand open for the body at `cell`.
#[inline]
pub(super) fn note_passing<W: Witness>(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &State,
    cell: Cell,
    time: u64,
    witness: &mut W,
) {
    if !W::IS_CURIOUS {
        return;
    }
    let body = maze.shape().body(cell, size(maze, state));
    let doors = maze.locks().door_cells.iter().flat_map(|doors| body.cells().filter(|&cell| doors.has(cell)));
    for door in doors.filter(|&door| !maze.locks().at(door).0.is_consumed) {
        witness.see(time, Effect::PassedDoor(door));
    }
    for gate in gates_under(maze, body).filter(|&gate| !counters::is_spent(maze, store, state, gate)) {
        witness.see(time, Effect::PassedGate(gate));
    }
}

#[inline]
fn closed_door(maze: &Maze, items: &[u64], body: Area) -> Option<Cell> {
    let doors = maze.locks().door_cells.as_ref()?;
    doors.find(body, true)?;
    body.cells().filter(|&cell| doors.has(cell)).find(|&cell| {
        let (lock, opened) = maze.locks().at(cell);
        let is_open = if lock.is_consumed { has_item(items, opened) } else { has_key(items, lock) };
        !is_open
    })
}
