//! The moves of a walker that doesn't change, as one byte a cell.

use crate::action::Action;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell, ones, spread};
use crate::maze::{Diagonals, Guarantees, Maze};
use crate::rules;
use crate::time::Units;

/// Between two cells that can be entered, a move is allowed exactly when its opposite is, unless it
/// [heeds edges](Graph::heed_edges).
#[derive(Debug)]
pub(crate) struct Graph {
    pub enterable: Bits,
    /// For each index, a bit for each move that is allowed from it.
    pub moves: Table<u8>,
    pub offsets: [usize; 8],
    _lease: Lease,
}

impl Graph {
    /// `roomy` is where the body fits, which is what diagonals ask of the cells beside them.
    pub fn new(maze: &Maze, enterable: &Bits, roomy: &Bits, budget: &Budget) -> Result<Self, Limit> {
        debug_assert!(maze.guarantees(Guarantees::LOCAL_MOVES) || maze.guarantees(Guarantees::KNOWN_STEPS));
        let shape = maze.shape();
        let settings = maze.settings();
        let mut moves = Table::zeroed(shape.len(), budget)?;
        let neighbours = |bits: &Bits, at: usize, [down, right]: [i32; 2]| {
            let at = at.wrapping_add_signed(down as isize * shape.words as isize);
            match right {
                0 => bits.words[at],
                1 => bits.words[at] >> 1 | bits.words[at + 1] << 63,
                _ => bits.words[at] << 1 | bits.words[at - 1] >> 63,
            }
        };
        let first = 2 * shape.words;
        for at in first..first + shape.rows as usize * shape.words {
            let mut bytes = [0; 64];
            for (bit, action) in settings.diagonals.moves().iter().enumerate() {
                let [down, right] = action.offset();
                let mut allowed = neighbours(enterable, at, [down, right]);
                if action.is_diagonal() {
                    let [one, other] = [[down, 0], [0, right]].map(|side| neighbours(roomy, at, side));
                    allowed &= settings.corners.allow(one, other);
                }
                spread(allowed, 1 << bit, &mut bytes);
            }
            moves[at * 64..][..64].copy_from_slice(&bytes);
            budget.spend_besides(6)?;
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

    /// Takes away the moves that one-way tiles and fences forbid or, `backwards`, those whose opposites they forbid.
    pub fn heed_edges(mut self, maze: &Maze, backwards: bool, budget: &Budget) -> Result<Self, Limit> {
        if maze.guarantees(Guarantees::TWO_WAY_MOVES) {
            return Ok(self);
        }
        let _lease = budget.lease_planes(maze.shape(), 2)?;
        let near = maze.tiles().plane_of(|tile| tile.properties().has_edges()).map(|edges| edges.touching(3));
        for cell in near.iter().flat_map(Bits::cells) {
            budget.spend_besides(4)?;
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

    #[inline(always)]
    pub fn time(self, from: Cell, to: Cell) -> u64 {
        let rows = u64::from(from.row.abs_diff(to.row));
        let columns = u64::from(from.column.abs_diff(to.column));
        (rows + columns) * self.straight - rows.min(columns) * self.saving
    }
}
