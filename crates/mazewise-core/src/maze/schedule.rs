//! When each cell is a trap, for those that change only once or twice: timed traps, and all that a fire reaches.
//!
//! ```text
//!   time     0 ──────── trap_until ──────── trap_from, or the fire ────────▶
//!               a trap              safe                            a trap
//! ```

use super::tiles::Tiles;
use crate::action::{Action, Directions};
use crate::grid::rings::{NO_RING, count_rings};
use crate::time::NEVER;

#[derive(Debug)]
pub struct Schedule {
    /// From this time on, no cell becomes safe.
    pub last_opening: u64,
    /// From this time on, no cell changes.
    pub last_change: u64,
    /// Whether some cell becomes a trap for good.
    pub has_closings: bool,
    pub fire: Option<Fire>,
}

#[derive(Debug)]
pub struct Fire {
    /// For each index, the steps from a fire.
    rings: Vec<u32>,
    furthest: u32,
    every: u64,
}

impl Schedule {
    pub fn new(tiles: &Tiles, fire_every: u64) -> Option<Self> {
        let kinds = || tiles.kinds().map(|tile| tile.properties());
        let fire = kinds().any(|tile| tile.fire).then(|| Fire::new(tiles, fire_every));
        let last_opening = kinds().map(|tile| tile.trap_until).max().unwrap_or(0);
        let last_burning = fire.as_ref().map(|fire| u64::from(fire.furthest).saturating_mul(fire_every));
        let last_closing = kinds().filter_map(|tile| tile.trap_from).max().max(last_burning);
        (last_opening > 0 || last_closing.is_some()).then(|| Self {
            last_opening,
            last_change: last_opening.max(last_closing.unwrap_or(0)),
            has_closings: last_closing.is_some(),
            fire,
        })
    }
}

impl Fire {
    fn new(tiles: &Tiles, every: u64) -> Self {
        let shape = tiles.shape();
        let fires = tiles.specials_that(|tile| tile.properties().fire).map(|(cell, _)| shape.index(cell));
        let mut rings = vec![NO_RING; shape.len()];
        let furthest = if tiles.kinds().any(|tile| tile.properties().fence != Directions::NONE) {
            count_rings(&tiles.open, fires, |index, way| tiles.is_fenced(index, Action::ALL[way]), &mut rings)
        } else {
            count_rings(&tiles.open, fires, |_, _| false, &mut rings)
        };
        Self { rings, furthest, every }
    }

    /// When it gets to `index`, or [`NEVER`].
    #[inline]
    pub fn arrival(&self, index: usize) -> u64 {
        match self.rings[index] {
            NO_RING => NEVER,
            ring => u64::from(ring).saturating_mul(self.every),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rings[..])
    }
}
