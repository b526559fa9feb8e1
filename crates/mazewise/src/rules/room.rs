//! Whether there is room for a move: walls, climbs, doors and corners.

use super::body::size;
use super::effect::{Effect, Witness};
use super::items::{Ledger, has_item, has_key, keys_held};
use super::state::{Refusal, State};
use crate::action::Action;
use crate::grid::{Area, Cell};
use crate::maze::Maze;

/// Moves `state` to its next cell, where its body lies on the map, spending a climb or keys if that takes them.
#[inline]
pub(super) fn enter<W: Witness>(
    maze: &Maze,
    ledger: &mut impl Ledger,
    state: &mut State,
    action: Action,
    arrival: u64,
    witness: &mut W,
) -> Result<(), Refusal> {
    let to = state.cell.after(action);
    let size = size(maze, state);
    let body = maze.shape().body(to, size);
    if let Some(wall) = maze.tiles().open.find(body, false) {
        if u64::from(state.climbed) >= maze.settings().climbs {
            return Err(Refusal::Wall(wall));
        }
        state.climbed = state.climbed.checked_add(1).ok_or(Refusal::Overflow)?;
        witness.see(arrival, Effect::Climbed);
    }
    if action.is_diagonal() {
        let [one, other] = state.cell.sides(to).map(|side| fits(maze, ledger.items(state.items), side, size));
        if maze.settings().corners.allow(one.into(), other.into()) == 0 {
            return Err(Refusal::Corner);
        }
    }
    while let Some(door) = closed_door(maze, ledger.items(state.items), body) {
        let (lock, opened) = maze.locks().at(door);
        if keys_held(ledger.items(state.items), lock) == 0 {
            return Err(Refusal::Door(door));
        }
        state.items = ledger.add_item(state.items, opened);
        witness.see(arrival, Effect::UnlockedDoor(door));
    }
    if W::IS_CURIOUS
        && !maze.settings().consume_keys
        && let Some(doors) = &maze.locks().door_cells
    {
        for door in body.cells().filter(|&cell| doors.has(cell)) {
            witness.see(arrival, Effect::PassedDoor(door));
        }
    }
    state.cell = to;
    Ok(())
}

fn fits(maze: &Maze, items: &[u64], cell: Cell, size: u32) -> bool {
    maze.tiles().open.fits(cell, size) && closed_door(maze, items, maze.shape().body(cell, size)).is_none()
}

#[inline]
fn closed_door(maze: &Maze, items: &[u64], body: Area) -> Option<Cell> {
    let doors = maze.locks().door_cells.as_ref()?;
    doors.find(body, true)?;
    body.cells().filter(|&cell| doors.has(cell)).find(|&cell| {
        let (lock, opened) = maze.locks().at(cell);
        let is_open = if maze.settings().consume_keys { has_item(items, opened) } else { has_key(items, lock) };
        !is_open
    })
}
