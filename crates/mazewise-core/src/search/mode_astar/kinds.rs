//! Gives each cell a byte, its *kind*. Two cells have the same kind if a step onto either does the same thing.

use fearless_simd::Level;

use crate::action::Action;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::classify::classify;
use crate::grid::{Bits, Shape, spread};
use crate::maze::{Guarantees, Maze, Slides, Tile};

pub(super) const ACTIONS: [Action; 5] = [Action::Up, Action::Down, Action::Left, Action::Right, Action::Wait];

pub(super) const FLOOR: u8 = 0;
pub(super) const WALL: u8 = 1;
pub(super) const OFF_MAP: u8 = 2;
const TRAP: u8 = 3;
const SHIELD: u8 = 4;
/// A goal, or a tile of which no table can say what it does.
pub(super) const UNIQUE: u8 = 5;
/// Ice that [`is_slid_over`].
pub(super) const ICE: u8 = 6;
/// No cell has this. It stands for a run of `ICE` that ends plainly.
pub(super) const SLIDE: u8 = 7;
const FIRST_OWN: u8 = 8;
/// More would make the table slow to fill.
pub(super) const MOST: usize = 64;

pub(super) struct Kinds {
    pub cells: Table<u8>,
    pub count: usize,
    /// For each kind, a number that it shares with those that are alike to step off.
    pub exits: [u8; 256],
    pub exit_count: usize,
}

/// How many of the [`ACTIONS`] are worth trying.
pub(super) fn ways(maze: &Maze) -> usize {
    let time_matters = maze.world.movers.is_some() || !maze.guarantees(Guarantees::NO_FADING);
    if maze.settings().waiting && time_matters { 5 } else { 4 }
}

pub(super) fn are_few(maze: &Maze) -> bool {
    let own = maze.tiles().census().filter(|(tile, _)| has_own_kind(maze, tile));
    own.count() <= MOST - usize::from(FIRST_OWN)
}

fn has_own_kind(maze: &Maze, tile: &Tile) -> bool {
    tile.acts_alike(maze.settings()) && tile.properties().motion.is_none()
}

/// Whether it is plain ice, where the length of a slide changes nothing but the time, by the level's pace a cell.
pub(super) fn is_slid_over(maze: &Maze, tile: &Tile) -> bool {
    let is_steady = maze.guarantees(Guarantees::STILL_MAP | Guarantees::NO_SHIELD | Guarantees::NO_FADING)
        && maze.counters().all.iter().all(|tally| tally.counter.pace.is_none());
    let can_slide = maze.settings().slides == Slides::Instant || is_steady;
    can_slide && maze.guarantees(Guarantees::NO_TIMED_TRAPS) && *tile == Tile::Floor.ice() && is_enabled("slide_ends")
}

impl Kinds {
    pub fn new(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        let shape = maze.shape();
        let tiles = maze.tiles();
        let mut kinds = Self { cells: Table::new(budget), count: FIRST_OWN.into(), exits: [0; _], exit_count: 1 };
        kinds.set_apart(UNIQUE);
        if tiles.traps.is_some() && Tile::Trap.matters_when_left(maze.settings()) {
            kinds.set_apart(TRAP);
        }

        let mut by_code = Table::filled(tiles.codes().max(256), FLOOR, budget)?;
        for (code, tile) in tiles.coded_kinds() {
            by_code[code] = match () {
                () if has_own_kind(maze, tile) => kinds.add(tile.matters_when_left(maze.settings())),
                () if is_slid_over(maze, tile) => ICE,
                () => UNIQUE,
            };
        }
        budget.spend_on_bytes(4 * shape.len())?;
        match (tiles.narrow_codes(), by_code.first_chunk::<256>()) {
            (Some(codes), Some(by_code)) => kinds.cells.extend(codes.iter().map(|&code| by_code[usize::from(code)]))?,
            _ => kinds.cells.extend((0..shape.len()).map(|index| by_code[tiles.code(index)]))?,
        }

        let _lease = budget.lease_planes(shape, 1)?;
        let on_map = Bits::full(shape);
        let shield =
            if maze.settings().shield_respawn || maze.guarantees(Guarantees::NO_SHIELD) { SHIELD } else { UNIQUE };
        for (at, cells) in kinds.cells.as_chunks_mut().0.iter_mut().enumerate() {
            let plain = |plane: &Option<Bits>| plane.as_ref().map_or(0, |plane| plane.words[at] & !tiles.coded(at));
            let walls = on_map.words[at] & !tiles.open.words[at];
            let planes = [
                (walls, WALL),
                (!on_map.words[at], OFF_MAP),
                (plain(&tiles.traps), TRAP),
                (plain(&tiles.shields), shield),
            ];
            for (word, kind) in planes.into_iter().filter(|&(word, _)| word != 0) {
                spread(word, kind, cells);
            }
        }
        for &goal in maze.goals() {
            kinds.cells[shape.index(goal)] = UNIQUE;
        }
        Ok(kinds)
    }

    /// The cells of one kind.
    pub fn plane(&self, shape: Shape, kind: u8) -> Bits {
        let mut plane = Bits::empty(shape);
        classify(Level::new(), &self.cells, [kind], |at, _, [cells]| plane.words[at] = cells);
        plane
    }

    fn add(&mut self, matters_when_left: bool) -> u8 {
        let kind = self.count as u8;
        self.count += 1;
        if matters_when_left {
            self.set_apart(kind);
        }
        kind
    }

    fn set_apart(&mut self, kind: u8) {
        self.exits[usize::from(kind)] = self.exit_count as u8;
        self.exit_count += 1;
    }
}
