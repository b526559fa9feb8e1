//! What a maze promises to a search.
//!
//! Each engine and each shortcut names the guarantees that its proof uses, and runs only where they hold. They are
//! folded here from every kind of tile and every setting, by matches with no catch-all, so a new rule doesn't
//! compile until it has said which it keeps. One that keeps none is still solved exactly, by `step` alone.

use super::counter::{Counter, Need};
use super::settings::{Body, Diagonals, Settings, Slides};
use super::tile::{Motion, Properties, Tile};
use super::tiles::Tiles;
use crate::action::Directions;
use crate::grid::{Bits, Cell};
use crate::time::Units;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Guarantees: u32 {
        /// A move is one step to the neighbour that it heads for, and takes at least that cell's cost. Only a climb
        /// gets it past a wall, only a shield past a trap, and only a key past a door.
        const LOCAL_MOVES = 1 << 0;
        /// Whether there is room for a move depends on the cells alone, and not on its direction or the edge between.
        const TWO_WAY_MOVES = 1 << 1;
        /// There are no diagonals.
        const STRAIGHT_MOVES = 1 << 2;
        /// Every cell costs 1.
        const EVEN_COSTS = 1 << 3;
        /// The walker may always wait, and that changes nothing but the time, its size, its shield and what fades.
        const FREE_WAITING = 1 << 4;
        /// No hazard comes and goes.
        const STILL_MAP = 1 << 5;
        /// Hazards that come and go either repeat for ever or are in the schedule, and `step` reports the period of
        /// each that an action risks.
        const FORESEEN_MAP = 1 << 6;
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
        /// Nothing but its cell, size, keys, shield, energy and climbs sets one walker apart from another, or decides
        /// whether it can move or has finished, and no move takes longer than its cost.
        const NO_OTHER_STATE = 1 << 13;
        /// A walker with more shield, energy or climbs can copy any route of one with less.
        const MORE_IS_BETTER = 1 << 14;
        /// A closed cell can forbid a move, but never makes it end elsewhere. So more keys are better too.
        const GATES_ONLY_FORBID = 1 << 15;
        /// Each step is to a neighbour, and takes at least its cost at the quickest pace.
        const STEPS_TAKE_TIME = 1 << 16;
        /// No hazard begins or ends for good.
        const NO_TIMED_TRAPS = 1 << 17;
        /// No counter fades.
        const NO_FADING = 1 << 18;
        /// Off keys, doors and tiles that move the walker or deal with counters, a move takes just its cost, and
        /// changes nothing but the cell, the time and the resources.
        const QUIET_FLOOR = 1 << 19;
        /// What a straight step does to a body of one cell depends only on the walker, the time, and the tiles that
        /// it leaves and enters. Fire and the tiles that aren't [alike](Tile::acts_alike) are the exceptions.
        const TILES_DECIDE = 1 << 20;
        /// A move is made of steps, each along a link or as in a local move, except that a step off ice or a conveyor
        /// may take no time.
        const KNOWN_STEPS = 1 << 21;
        /// Times are whole numbers of the maze's units, and so can be added and subtracted like lengths.
        const EXACT_TIMES = 1 << 22;
        /// A straight step between bare cells that meets no fence, block or hazard is allowed if there is energy for
        /// it, and changes nothing but the cell, the facing, the time and what runs out.
        const BARE_FLOOR_IS_FREE = 1 << 23;
        /// An action is one step of a body of one cell, and depends on no tile further off than that. To finish is to
        /// be on a goal. So a part of the map, cut out, acts as it does in the whole.
        const LOCAL_RULES = 1 << 24;
    }
}

impl Guarantees {
    pub const NO_RESOURCES: Self = Self::NO_SHIELD.union(Self::NO_ENERGY).union(Self::NO_CLIMBS);

    /// A wait is allowed, and changes nothing but the shield.
    pub const TIMELESS: Self = Self::FREE_WAITING.union(Self::STILL_MAP).union(Self::ONE_SIZE).union(Self::NO_FADING);

    /// Hazards that come and go repeat for ever.
    pub const PERIODIC_MAP: Self = Self::FORESEEN_MAP.union(Self::NO_TIMED_TRAPS);

    /// The walker goes to and fro over a map that doesn't change. Keys, sizes and resources are asked about apart.
    pub const PLAIN_WALKING: Self =
        Self::LOCAL_MOVES.union(Self::TWO_WAY_MOVES).union(Self::STILL_MAP).union(Self::NO_OTHER_STATE);

    /// Nothing about the walker changes, keys and doors aside.
    pub const STEADY: Self = Self::PLAIN_WALKING.union(Self::ONE_SIZE).union(Self::NO_RESOURCES);

    pub(super) fn of(tiles: &Tiles, settings: &Settings, units: Units, far_ends: impl Iterator<Item = Cell>) -> Self {
        let is_hazard = |tile: &Tile| {
            let properties = tile.properties();
            matches!(tile.ground(), Tile::Trap | Tile::Pulse(_)) || properties.is_timed() || properties.fire
        };
        let has_hazards = !settings.patrols.is_empty() || tiles.kinds().any(is_hazard);
        let by_tiles = tiles.kinds().map(|tile| Self::kept_by_tile(tile, settings, has_hazards));
        by_tiles.fold(Self::kept_by_settings(settings), Self::intersection)
            & Self::GATES_ONLY_FORBID.lost_if(can_gate_stop_a_move(tiles, settings, far_ends))
            & (Self::EVEN_COSTS | Self::TILES_DECIDE).lost_if(tiles.cost_table.is_some())
            & Self::EXACT_TIMES.lost_if(units.is_real())
    }

    fn kept_by_tile(tile: &Tile, settings: &Settings, has_hazards: bool) -> Self {
        match tile {
            Tile::Floor | Tile::Wall | Tile::Trap | Tile::Charger => Self::all(),
            Tile::Shield => Self::NO_SHIELD.lost_if(has_hazards && settings.shield_ticks > Some(0)),
            Tile::Cost(_) => Self::EVEN_COSTS.lost(),
            Tile::Pulse(_) => Self::STILL_MAP.lost(),
            Tile::Key(_) => Self::NO_KEYS.lost_if(settings.collect_keys),
            Tile::Door(name) => {
                Self::NO_KEYS.lost()
                    & (Self::KEYS_ARE_KEPT | Self::LOCAL_RULES).lost_if(settings.consume_keys.has(name))
            }
            Tile::With(properties) => {
                Self::kept_by_tile(&properties.ground, settings, has_hazards)
                    & Self::kept_by_properties(properties, settings)
            }
        }
    }

    fn kept_by_properties(properties: &Properties, settings: &Settings) -> Self {
        let Properties {
            cost,
            motion,
            fire,
            needs,
            crumble,
            block,
            plate,
            // These are asked about through `has_edges`, `is_timed` and `changes_counters`.
            enter: _,
            leave: _,
            fence: _,
            trap_until: _,
            trap_from: _,
            set: _,
            add: _,
            toggle: _,
            // This matters only with needs or changes.
            once: _,
            ground: _,
        } = properties;
        let by_motion = match motion {
            None => Self::all(),
            Some(Motion::Ice | Motion::Conveyor(_)) => {
                Self::LOCAL_MOVES.lost() & Self::STEPS_TAKE_TIME.lost_if(settings.slides == Slides::Instant)
            }
            Some(Motion::Link(_) | Motion::To(_)) => {
                (Self::LOCAL_MOVES | Self::STEPS_TAKE_TIME).lost()
                    & Self::GATES_ONLY_FORBID.lost_if(settings.body.sizes != [1])
            }
        };
        by_motion
            & Self::EVEN_COSTS.lost_if(cost.get() != 1.0)
            & Self::TWO_WAY_MOVES.lost_if(properties.has_edges())
            & (Self::STILL_MAP | Self::NO_TIMED_TRAPS).lost_if(properties.is_timed() || *fire)
            & Self::NO_OTHER_STATE.lost_if(!needs.is_empty() || properties.changes_counters())
            & (Self::NO_OTHER_STATE | Self::QUIET_FLOOR).lost_if(*crumble || *block)
            & Self::TILES_DECIDE.lost_if(*block)
            & Self::LOCAL_RULES.lost_if(motion.is_some() || *fire || *block || plate.is_some())
            & Self::LOCAL_RULES.lost_if(needs.iter().any(|(_, need)| *need == Need::All))
    }

    fn kept_by_settings(settings: &Settings) -> Self {
        let Settings {
            diagonals,
            climbs,
            body: Body { sizes, every: _, shrinks: _, finish_size: _ },
            energy_capacity,
            patrols,
            custom,
            waiting,
            pace,
            needs,
            turning,
            counters,
            collect_keys,
            // Every engine's answer is held to the deadline afterwards, and every engine heeds corners.
            deadline: _,
            corners: _,
            // Every engine can leave a start where the body doesn't fit.
            blocked_start: _,
            // These matter only with their tiles, or with turning.
            consume_keys: _,
            shield_ticks: _,
            shield_respawn: _,
            slides: _,
            fire_every: _,
            facing: _,
        } = settings;
        let by_diagonals = match diagonals {
            Diagonals::None => Self::all(),
            Diagonals::Tick | Diagonals::Octile => Self::STRAIGHT_MOVES.lost(),
        };
        let restless = Self::NO_OTHER_STATE | Self::QUIET_FLOOR;
        let by_counter = |&(_, Counter { fades, pace, start: _, min: _, max: _ }): &(String, Counter)| {
            restless.lost_if(fades || pace.is_some()) & Self::NO_FADING.lost_if(fades)
        };
        counters.iter().map(by_counter).fold(by_diagonals, Self::intersection)
            & Self::NO_CLIMBS.lost_if(*climbs > 0)
            & Self::ONE_SIZE.lost_if(sizes.len() > 1)
            & Self::NO_ENERGY.lost_if(energy_capacity.is_some())
            & (Self::STILL_MAP | Self::TILES_DECIDE).lost_if(!patrols.is_empty())
            & Self::FREE_WAITING.lost_if(!waiting)
            & restless.lost_if(*pace != 1 || turning.is_some_and(|ticks| ticks > 0))
            & Self::NO_OTHER_STATE.lost_if(!needs.is_empty())
            // A custom rule can only forbid and delay, and it can't see the time or the resources.
            & (restless | Self::TWO_WAY_MOVES | Self::FREE_WAITING | Self::TILES_DECIDE).lost_if(!custom.is_empty())
            & (Self::BARE_FLOOR_IS_FREE | Self::LOCAL_RULES).lost_if(!custom.is_empty())
            & Self::LOCAL_RULES.lost_if(*sizes != [1] || !patrols.is_empty() || !needs.is_empty() || *collect_keys)
    }

    /// All the others.
    fn lost(self) -> Self {
        self.complement()
    }

    fn lost_if(self, is_lost: bool) -> Self {
        if is_lost { self.lost() } else { Self::all() }
    }
}

/// Whether something that may be open or closed lies where a link leads, or in the way of a slide.
fn can_gate_stop_a_move(tiles: &Tiles, settings: &Settings, mut far_ends: impl Iterator<Item = Cell>) -> bool {
    let can_close = |tile: &Tile| {
        matches!(tile.ground(), Tile::Door(_)) || !tile.properties().needs.is_empty() || tile.properties().crumble
    };
    let has_blocks = tiles.kinds().any(|tile| tile.properties().block);
    let is_gated = |end: Cell| {
        let tile = tiles.get(tiles.shape().index(end));
        can_close(tile) || has_blocks && tile.ground().is_floor() && tile.properties().is_bare()
    };
    let stops_slide = |gates: Bits| {
        let near = gates.touching(settings.body.sizes[0] + 2);
        tiles
            .plane_of(|tile| tile.properties().slides())
            .is_some_and(|slides| slides.combined(&near, |a, b| a & b).any())
    };
    let has_slides = tiles.kinds().any(|tile| tile.properties().slides());
    far_ends.any(is_gated) || has_slides && (has_blocks || tiles.plane_of(can_close).is_some_and(stops_slide))
}

impl Tile {
    /// Whether a step onto it or off it does the same on every cell that has it, at every time in one phase of the
    /// pulses. What moves the walker on is asked about apart.
    pub(crate) fn acts_alike(&self, settings: &Settings) -> bool {
        match self {
            Self::Floor | Self::Wall | Self::Trap | Self::Charger | Self::Cost(_) | Self::Pulse(_) => true,
            Self::Shield => settings.shield_respawn,
            Self::Key(name) | Self::Door(name) => !settings.consume_keys.has(name),
            Self::With(tile) => {
                tile.ground.acts_alike(settings) && !(tile.crumble || tile.is_used_once() || tile.is_timed())
            }
        }
    }

    /// Whether a step off it, which may begin with a turn on it, can differ from one off plain floor.
    pub(crate) fn matters_when_left(&self, settings: &Settings) -> bool {
        match self {
            Self::Floor | Self::Wall | Self::Shield | Self::Charger | Self::Cost(_) => false,
            Self::Key(_) | Self::Door(_) => false,
            Self::Trap | Self::Pulse(_) => settings.turning > Some(0),
            Self::With(tile) => {
                tile.ground.matters_when_left(settings)
                    || tile.leave != Directions::ALL
                    || tile.fence != Directions::NONE
            }
        }
    }
}
