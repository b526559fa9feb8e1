//! What the walker collects from the cell that it arrives on.

use super::effect::{Effect, Witness};
use super::items::has_item;
use super::state::State;
use super::store::{StateStore, Usable};
use crate::maze::{Maze, Tile};

#[inline]
pub(super) fn collect(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    time: u64,
    witness: &mut impl Witness,
) {
    let settings = maze.settings();
    let index = maze.shape().index(state.cell);
    match maze.tiles().special(index).map(Tile::ground) {
        Some(Tile::Charger) if state.spent > 0 => {
            state.spent = 0;
            witness.see(time, Effect::Charged);
        }
        Some(Tile::Key(_)) => {
            let (_, taken) = maze.locks().at(state.cell);
            if !has_item(store.items(state.items), taken) {
                state.items = store.add_item(state.items, taken);
                witness.see(time, Effect::TookKey(state.cell));
            }
        }
        _ if maze.tiles().is_shield(index) => {
            if !settings.shield_respawn {
                if store.is_gone(state.gone, Usable::Shield(state.cell)) {
                    return;
                }
                state.gone = store.use_up(state.gone, Usable::Shield(state.cell));
            }
            state.shield = settings.shield_ticks.unwrap_or(0);
            witness.see(time, Effect::TookShield(state.cell));
        }
        _ => {}
    }
}
