//! What a maze promises to a search.
//!
//! Each engine and each shortcut names the guarantees that its proof uses, and runs only where they hold. They are
//! folded here from every kind of tile and every setting, by matches with no catch-all, so a new rule doesn't
//! compile until it has said which it keeps. One that keeps none is still solved exactly, by `step` alone.

use super::settings::{Body, Diagonals, Settings};
use super::tile::Tile;
use super::tiles::Tiles;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Guarantees: u16 {
        /// A move is one step to the neighbour that it heads for, and takes at least that cell's cost. Only a climb
        /// gets it past a wall, only a shield past a trap, and only a key past a door.
        const LOCAL_MOVES = 1 << 0;
        /// Whether there is room for a move doesn't depend on its direction, so there is room for its opposite too.
        const TWO_WAY_MOVES = 1 << 1;
        /// There are no diagonals.
        const STRAIGHT_MOVES = 1 << 2;
        /// Every cell costs 1.
        const EVEN_COSTS = 1 << 3;
        /// The walker may always wait, and that changes nothing but the time, its size and its shield.
        const FREE_WAITING = 1 << 4;
        /// No hazard comes and goes.
        const STILL_MAP = 1 << 5;
        /// Hazards that come and go repeat for ever, and `step` reports the period of each that an action risks.
        const PERIODIC_MAP = 1 << 6;
        /// The body has one size.
        const ONE_SIZE = 1 << 7;
        /// No door or finish asks for a key.
        const NO_KEYS = 1 << 8;
        /// No key is used up.
        const KEYS_ARE_KEPT = 1 << 9;
        /// No shield protects from anything, so a trap is a kind of wall.
        const NO_SHIELD = 1 << 10;
        /// Moves take no energy.
        const NO_ENERGY = 1 << 11;
        /// Walls can't be climbed.
        const NO_CLIMBS = 1 << 12;
        /// Nothing but its cell, size, keys, shield, energy and climbs sets one walker apart from another, and no
        /// move takes longer than its cost.
        const NO_OTHER_STATE = 1 << 13;
        /// A walker with more keys, shield, energy or climbs can copy any route of one with less.
        const MORE_IS_BETTER = 1 << 14;
    }
}

impl Guarantees {
    pub const NO_GAUGES: Self = Self::NO_SHIELD.union(Self::NO_ENERGY).union(Self::NO_CLIMBS);

    /// A wait is allowed, and changes nothing but the shield.
    pub const TIMELESS: Self = Self::FREE_WAITING.union(Self::STILL_MAP).union(Self::ONE_SIZE);

    /// The walker goes to and fro over a map that doesn't change. Keys, sizes and gauges are asked about apart.
    pub const PLAIN_WALKING: Self =
        Self::LOCAL_MOVES.union(Self::TWO_WAY_MOVES).union(Self::STILL_MAP).union(Self::NO_OTHER_STATE);

    /// Nothing about the walker changes, keys and doors aside.
    pub const STEADY: Self = Self::PLAIN_WALKING.union(Self::ONE_SIZE).union(Self::NO_GAUGES);

    pub(super) fn of(tiles: &Tiles, settings: &Settings) -> Self {
        let has_movers = !settings.patrols.is_empty() || tiles.pulses().next().is_some();
        let has_hazards = has_movers || tiles.traps.is_some();
        let by_tiles = tiles.kinds().map(|tile| Self::kept_by_tile(tile, settings, has_hazards));
        by_tiles.fold(Self::kept_by_settings(settings), Self::intersection)
    }

    fn kept_by_tile(tile: &Tile, settings: &Settings, has_hazards: bool) -> Self {
        match tile {
            Tile::Floor | Tile::Wall | Tile::Trap | Tile::Charger => Self::all(),
            Tile::Shield => Self::NO_SHIELD.lost_if(has_hazards && settings.shield_ticks > Some(0)),
            Tile::Cost(_) => Self::EVEN_COSTS.lost(),
            Tile::Pulse(_) => Self::STILL_MAP.lost(),
            Tile::Key(_) => Self::NO_KEYS.lost_if(settings.collect_keys),
            Tile::Door(_) => Self::NO_KEYS.lost() & Self::KEYS_ARE_KEPT.lost_if(settings.consume_keys),
        }
    }

    fn kept_by_settings(settings: &Settings) -> Self {
        let Settings {
            diagonals,
            climbs,
            body: Body { sizes, every: _, shrinks: _, finish_size: _ },
            energy_capacity,
            patrols,
            custom,
            // Every engine's answer is held to the deadline afterwards, and every engine heeds corners.
            deadline: _,
            corners: _,
            // These matter only with their tiles.
            collect_keys: _,
            consume_keys: _,
            shield_ticks: _,
            shield_respawn: _,
        } = settings;
        let by_diagonals = match diagonals {
            Diagonals::None => Self::all(),
            Diagonals::Tick | Diagonals::Octile => Self::STRAIGHT_MOVES.lost(),
        };
        by_diagonals
            & Self::NO_CLIMBS.lost_if(*climbs > 0)
            & Self::ONE_SIZE.lost_if(sizes.len() > 1)
            & Self::NO_ENERGY.lost_if(energy_capacity.is_some())
            & Self::STILL_MAP.lost_if(!patrols.is_empty())
            // A custom rule can only forbid and delay, and it can't see the time or the gauges.
            & (Self::TWO_WAY_MOVES | Self::FREE_WAITING | Self::NO_OTHER_STATE).lost_if(!custom.is_empty())
    }

    /// All the others.
    fn lost(self) -> Self {
        self.complement()
    }

    fn lost_if(self, is_lost: bool) -> Self {
        if is_lost { self.lost() } else { Self::all() }
    }
}
