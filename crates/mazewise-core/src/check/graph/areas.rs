//! Finds the connected areas of bare floor, so that the checker can treat each as one cell.
//!
//! Floor is *bare* where the smallest body meets no key, door, hazard, goal or other tile. A step between two such
//! cells changes only the walker's cell and the time, and can be undone. So an area is a connected component of those
//! cells, and all that matters about it is its *exits*, the steps that may leave it.
//!
//! ```text
//!   1 1 1 # 2 2      There are two areas. The exits of the first are the steps onto a and onto A.
//!   1 a 1 A 2 2
//! ```
//!
//! Blocks split areas. So an area is found by a flood fill when it is first asked for, and all are forgotten when a
//! block moves.

use std::ops::Range;

use crate::action::Action;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze, MazeBuilder, Tile, Tiles};
use crate::route::Route;
use crate::search;

struct FloorArea {
    /// The first cell in reading order, which stands for the area.
    first: Cell,
    /// Its range in `indices`. [`FloorAreas::add_cells`] empties this, so that each area is listed once.
    unlisted: Range<usize>,
    /// Its range in the list of all exits.
    exits: Range<usize>,
}

pub(super) struct FloorAreas {
    /// Where the smallest body meets nothing at all, blocks aside.
    bare: Bits,
    /// Where it might get without a shield.
    enterable: Bits,
    moves: &'static [Action],
    /// The indices of the blocks. What follows holds only while they stay there.
    blocks: Table<u64>,
    /// For each cell, 0 if its area isn't known yet, or else one more than that area's position in `found`.
    numbers: Table<u32>,
    found: Table<FloorArea>,
    indices: Table<u32>,
    exits: Table<(Cell, Action)>,
    _lease: Lease,
}

impl FloorAreas {
    pub const NEEDS: Guarantees = Guarantees::BARE_FLOOR_IS_FREE.union(Guarantees::NO_ENERGY);

    pub fn new(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        debug_assert!(maze.guarantees(Self::NEEDS));
        let tiles = maze.tiles();
        let size = maze.settings().body.smallest();
        let lease = budget.lease_planes(maze.shape(), 6)?;
        let harmless = tiles.harmless().fitting(size);

        let is_eventful = |tile: &Tile| !tile.properties().is_bare() || !tile.ground().is_floor();
        let fenced = tiles.plane_of(|tile| tile.properties().has_edges());
        let mut eventful = Bits::of(maze.shape(), maze.goals().iter().copied());
        for plane in [&tiles.plane_of(is_eventful), &fenced, &tiles.shields].into_iter().flatten() {
            eventful = eventful.with(plane);
        }
        let hazards = maze.world.movers.as_ref().map(|movers| &movers.cells);
        for plane in [hazards, maze.world.gates.as_ref(), maze.locks().door_cells.as_ref()].into_iter().flatten() {
            eventful = eventful.with(&plane.clone().touching(size));
        }
        let can_climb = maze.settings().climbs > 0;
        Ok(Self {
            bare: harmless.clone().without(&eventful),
            enterable: if can_climb { Bits::full(maze.shape()) } else { harmless },
            moves: maze.settings().diagonals.moves(),
            blocks: Table::new(budget),
            numbers: Table::zeroed(maze.shape().len(), budget)?,
            found: Table::new(budget),
            indices: Table::new(budget),
            exits: Table::new(budget),
            _lease: lease,
        })
    }

    pub fn is_bare(&self, cell: Cell) -> bool {
        self.bare.has(cell)
    }

    /// The cell that stands for the area of a bare `cell`.
    pub fn first(&mut self, cell: Cell, blocks: &[u64], budget: &Budget) -> Result<Cell, Limit> {
        let number = self.number(cell, blocks, budget)?;
        Ok(self.found[number].first)
    }

    /// The steps that may leave the area of `cell`, each with the cell that it begins on.
    pub fn exits(&mut self, cell: Cell, blocks: &[u64], budget: &Budget) -> Result<&[(Cell, Action)], Limit> {
        let number = self.number(cell, blocks, budget)?;
        Ok(&self.exits[self.found[number].exits.clone()])
    }

    /// Adds the area of `cell` to `cells`, unless an earlier call has.
    pub fn add_cells(&mut self, cell: Cell, blocks: &[u64], cells: &mut Bits, budget: &Budget) -> Result<(), Limit> {
        let number = self.number(cell, blocks, budget)?;
        for &index in &self.indices[std::mem::take(&mut self.found[number].unlisted)] {
            cells.set(index as usize, true);
        }
        Ok(())
    }

    /// A walk between two cells of one area.
    pub fn walk(&self, [from, to]: [Cell; 2], blocks: &[u64], budget: &Budget) -> Result<Route, Limit> {
        let _lease = budget.lease_planes(self.bare.shape, 1)?;
        let mut floor = self.bare.clone();
        for &block in blocks {
            floor.set(block as usize, false);
        }
        let maze = MazeBuilder::from_tiles(Tiles::new(floor)).start(from).goal(to).build().expect("both are bare");
        let found = search::best(&maze, from, true, budget)?;
        Ok(found.and_then(|found| found.route).expect("they are in one place"))
    }

    fn number(&mut self, cell: Cell, blocks: &[u64], budget: &Budget) -> Result<usize, Limit> {
        debug_assert!(self.is_bare(cell));
        if *self.blocks != *blocks {
            while let Some(index) = self.indices.pop() {
                self.numbers[index as usize] = 0;
            }
            self.found.clear();
            self.exits.clear();
            self.blocks.clear();
            self.blocks.extend(blocks.iter().copied())?;
        }
        let index = self.bare.shape.index(cell);
        if self.numbers[index] == 0 {
            self.flood(index, budget)?;
        }
        Ok(self.numbers[index] as usize - 1)
    }

    fn flood(&mut self, origin: usize, budget: &Budget) -> Result<(), Limit> {
        let shape = self.bare.shape;
        let offsets = shape.offsets();
        let number = self.found.len() as u32 + 1;
        let first_index = self.indices.len();
        let first_exit = self.exits.len();
        self.numbers[origin] = number;
        self.indices.push(origin as u32)?;
        let mut least = origin;
        let mut done = first_index;
        while let Some(index) = self.indices.get(done).map(|&index| index as usize) {
            budget.spend(1)?;
            done += 1;
            least = least.min(index);
            for &action in self.moves {
                let next = index.wrapping_add(offsets[action as usize]);
                if self.numbers[next] == number || !self.enterable.get(next) {
                    continue;
                }
                let is_free = |index: usize| self.bare.get(index) && !self.blocks.contains(&(index as u64));
                if is_free(next) && action.is_straight() {
                    self.numbers[next] = number;
                    self.indices.push(next as u32)?;
                } else if action.is_straight()
                    || !is_free(next)
                    || !action.parts().iter().any(|&part| is_free(index.wrapping_add(offsets[part as usize])))
                {
                    self.exits.push((shape.cell(index), action))?;
                }
            }
        }
        let unlisted = first_index..self.indices.len();
        self.found.push(FloorArea { first: shape.cell(least), unlisted, exits: first_exit..self.exits.len() })
    }
}
