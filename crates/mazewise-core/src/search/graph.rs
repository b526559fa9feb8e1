//! The moves of a walker that doesn't change, as one byte a cell.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use crate::action::Action;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell, Shape, ones};
use crate::maze::{Diagonals, Guarantees, Maze, Settings};
use crate::rules;
use crate::time::Units;

/// Between two cells that can be entered, a move is allowed exactly when its opposite is, unless it
/// [heeds edges](Graph::heed_edges).
#[derive(Debug)]
pub(crate) struct GridGraph {
    pub enterable: Bits,
    /// For each index, a bit for each move that is allowed from it.
    pub moves: Table<u8>,
    pub offsets: [usize; 8],
    _lease: Lease,
}

impl GridGraph {
    /// `roomy` is where the body fits, which is what diagonals ask of the cells beside them.
    pub fn new(maze: &Maze, enterable: &Bits, roomy: &Bits, budget: &Budget) -> Result<Self, Limit> {
        debug_assert!(maze.guarantees(Guarantees::LOCAL_MOVES) || maze.guarantees(Guarantees::KNOWN_STEPS));
        let shape = maze.shape();
        let mut moves = Table::zeroed(shape.len(), budget)?;
        let level = Level::new();
        for row in 0..shape.rows as usize {
            let first = (row + Shape::PADDING_ROWS) * shape.words;
            let bytes = moves[64 * first..][..shape.stride()].as_chunks_mut().0;
            dispatch!(level, simd => fill_row(simd, maze.settings(), [enterable, roomy], first, bytes));
            budget.spend_overhead(6 * shape.words)?;
        }
        let lease = budget.lease_planes(shape, 1)?;
        Ok(Self { enterable: enterable.clone(), moves, offsets: shape.offsets(), _lease: lease })
    }

    /// The moves of the smallest body, with traps as walls and every door open.
    pub fn smallest(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        let _lease = budget.lease_planes(maze.shape(), 1)?;
        Self::over(maze, &maze.tiles().harmless().fitting(maze.settings().body.smallest()), budget)
    }

    /// The same, kept to `enterable`.
    pub fn over(maze: &Maze, enterable: &Bits, budget: &Budget) -> Result<Self, Limit> {
        let _lease = budget.lease_planes(maze.shape(), 1)?;
        Self::new(maze, enterable, &maze.tiles().open.clone().fitting(maze.settings().body.smallest()), budget)
    }

    /// From each cell that the walker can enter, the opposite of each move that leads there. It may start on any open cell.
    pub fn backwards(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        let tiles = maze.tiles();
        let mut graph = Self::over(maze, &tiles.open, budget)?.heed_edges(maze, true, budget)?;
        let _lease = budget.lease_planes(maze.shape(), 2)?;
        graph.enterable = tiles.harmless().fitting(maze.settings().body.smallest());
        for index in tiles.open.clone().without(&graph.enterable).indices() {
            graph.moves[index] = 0;
        }
        Ok(graph)
    }

    /// Takes away the moves that one-way tiles and fences forbid or, `backwards`, those whose opposites they forbid.
    pub fn heed_edges(mut self, maze: &Maze, backwards: bool, budget: &Budget) -> Result<Self, Limit> {
        if maze.guarantees(Guarantees::TWO_WAY_MOVES) {
            return Ok(self);
        }
        let _lease = budget.lease_planes(maze.shape(), 2)?;
        let near = maze.tiles().plane_of(|tile| tile.properties().has_edges()).map(|edges| edges.touching(3));
        for cell in near.iter().flat_map(Bits::cells) {
            budget.spend_overhead(4)?;
            let moves = &mut self.moves[maze.shape().index(cell)];
            for number in ones((*moves).into()) {
                let action = Action::ALL[number];
                let (from, action) = if backwards { (cell.after(action), action.opposite()) } else { (cell, action) };
                *moves &= !(u8::from(rules::check_edges(maze, from, action).is_err()) << number);
            }
        }
        Ok(self)
    }

    /// The moves from `index`: each one's number, and where it leads.
    #[inline]
    pub fn from(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        ones(self.moves[index].into()).map(move |number| (number, self.after(index, number)))
    }

    /// Where the move with this number leads.
    #[inline(always)]
    pub fn after(&self, index: usize, number: usize) -> usize {
        index.wrapping_add(self.offsets[number % 8])
    }
}

/// The moves from the cells of a row, which begins with word `first` of the planes.
#[inline(always)]
fn fill_row<S: Simd>(
    simd: S,
    settings: &Settings,
    [enterable, roomy]: [&Bits; 2],
    first: usize,
    moves: &mut [[u8; 64]],
) {
    let neighbours = |bits: &Bits, at: usize, [down, right]: [i32; 2]| {
        let at = at.wrapping_add_signed(down as isize * bits.shape.words as isize);
        match right {
            0 => bits.words[at],
            1 => bits.words[at] >> 1 | bits.words[at + 1] << 63,
            _ => bits.words[at] << 1 | bits.words[at - 1] >> 63,
        }
    };
    for (at, moves) in (first..).zip(moves) {
        let mut bytes = u8x64::splat(simd, 0);
        for (bit, action) in settings.diagonals.moves().iter().enumerate() {
            let [down, right] = action.offset();
            let mut allowed = neighbours(enterable, at, [down, right]);
            if action.is_diagonal() {
                allowed &= settings.corners.allow(neighbours(roomy, at, [down, 0]), neighbours(roomy, at, [0, right]));
            }
            bytes = mask8x64::from_bitmask(simd, allowed).select(bytes | (1 << bit), bytes);
        }
        bytes.store_slice(moves);
    }
}

/// Times across a map with no walls and no costs, which no route can beat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenFloor {
    straight: u64,
    /// What a diagonal saves over two straight moves.
    saving: u64,
}

impl OpenFloor {
    pub fn new(diagonals: Diagonals, units: Units) -> Self {
        let saving = if diagonals == Diagonals::None { 0 } else { 2 * units.straight - units.diagonal };
        Self { straight: units.straight, saving }
    }

    /// Where every cell has this cost.
    pub fn at_cost(maze: &Maze, cost: f64) -> Self {
        let [straight, diagonal] = [Action::Up, Action::UpLeft].map(|way| maze.units().length(cost, way as usize));
        Self::new(maze.settings().diagonals, Units::exact(straight, diagonal, 0))
    }

    #[inline(always)]
    pub fn time(self, from: Cell, to: Cell) -> u64 {
        let rows = u64::from(from.row.abs_diff(to.row));
        let columns = u64::from(from.column.abs_diff(to.column));
        (rows + columns) * self.straight - rows.min(columns) * self.saving
    }
}
