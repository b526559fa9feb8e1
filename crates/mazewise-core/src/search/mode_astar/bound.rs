//! A lower bound on the time left: the steps to the box round the goals, each at the quickest pace.

use crate::budget::{Budget, Limit, Table};
use crate::grid::{Area, Cell};
use crate::maze::{Guarantees, Maze};

pub(super) struct Bound {
    /// 0 if there is no bound.
    pub pace: u64,
    rows: Table<LineBound>,
    columns: Table<LineBound>,
}

/// What a row or a column adds.
#[derive(Clone, Copy)]
struct LineBound {
    steps: u32,
    /// For a step to the line before it and to the one after: the change in the bound, plus the pace.
    rises: [u16; 2],
}

impl Bound {
    /// A higher pace would leave no room in a word for the rest of a move's delay.
    pub const MOST_PACE: u64 = 64;

    pub fn new(maze: &Maze, heads_for_goals: bool, budget: &Budget) -> Result<Self, Limit> {
        let goals =
            Area::around(maze.goals()).filter(|_| heads_for_goals && maze.guarantees(Guarantees::STEPS_TAKE_TIME));
        let pace = goals.map_or(0, |_| maze.quickest_pace().min(Self::MOST_PACE));
        let lines = |count: u32, along: fn(Cell) -> u32| {
            let [first, last] = goals.map_or([0; 2], |goals| [goals.first, goals.last].map(along)).map(i64::from);
            let steps = move |at: i64| (first - at).max(at - last).max(0);
            let line = move |at: i64| LineBound {
                steps: steps(at) as u32,
                rises: [at - 1, at + 1].map(|next| (steps(next) - steps(at) + 1) as u16 * pace as u16),
            };
            Table::of((0..i64::from(count)).map(line), budget)
        };
        Ok(Self {
            pace,
            rows: lines(maze.rows(), |cell| cell.row)?,
            columns: lines(maze.columns(), |cell| cell.column)?,
        })
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u64 {
        u64::from(self.rows[cell.row as usize].steps + self.columns[cell.column as usize].steps) * self.pace
    }

    /// For each straight move, the change in the bound plus the pace; and 0 for a wait.
    #[inline(always)]
    pub fn rises(&self, cell: Cell) -> [u64; 5] {
        let [up, down] = self.rows[cell.row as usize].rises.map(u64::from);
        let [left, right] = self.columns[cell.column as usize].rises.map(u64::from);
        [up, down, left, right, 0]
    }
}
