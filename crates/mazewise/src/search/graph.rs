//! The moves of a walker that doesn't change, as one byte a cell.

use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell, ones};
use crate::maze::{Diagonals, Guarantees, Maze};
use crate::time::Units;

/// Between two cells that can be entered, a move is allowed exactly when its opposite is.
#[derive(Debug)]
pub(crate) struct Graph {
    pub enterable: Bits,
    /// For each index, a bit for each move that is allowed from it.
    pub moves: Table<u8>,
    pub offsets: [usize; 8],
    _lease: Lease,
}

/// Bit `i` of a byte, moved to byte `i` of a word.
const SPREAD: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    table
};

impl Graph {
    /// `roomy` is where the body fits, which is what diagonals ask of the cells beside them.
    pub fn new(maze: &Maze, enterable: &Bits, roomy: &Bits, budget: &Budget) -> Result<Self, Limit> {
        debug_assert!(maze.guarantees(Guarantees::LOCAL_MOVES));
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
            let mut spread = [0; 8];
            for (bit, action) in settings.diagonals.moves().iter().enumerate() {
                let [down, right] = action.offset();
                let mut allowed = neighbours(enterable, at, [down, right]);
                if action.is_diagonal() {
                    let [one, other] = [[down, 0], [0, right]].map(|side| neighbours(roomy, at, side));
                    allowed &= settings.corners.allow(one, other);
                }
                for (word, byte) in spread.iter_mut().zip(allowed.to_le_bytes()) {
                    *word |= SPREAD[usize::from(byte)] << bit;
                }
            }
            moves[at * 64..][..64].copy_from_slice(spread.map(u64::to_le_bytes).as_flattened());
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
