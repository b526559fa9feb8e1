//! Jump point search with its jumps worked out beforehand (JPS+), for four moves or eight.
//!
//! Each cell notes, for each move, how far it is to the next cell where a route in [`Canonical`] may need to turn.

use super::canonical::Canonical;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, ones};
use crate::maze::{Diagonals, Maze};
use crate::search::graph::GridGraph;

#[derive(Debug)]
pub(super) struct JumpPoints {
    /// For each index and move: the steps to a jump point, or minus the steps that are possible if there is none.
    jumps: Table<[i16; 8]>,
    is_four_way: bool,
}

impl JumpPoints {
    /// `None` where jumps aren't exact, or wouldn't pay.
    pub fn new(maze: &Maze, graph: &GridGraph, budget: &Budget) -> Result<Option<Self>, Limit> {
        use Action::*;
        let jumps_fit = maze.rows().max(maze.columns()) <= i16::MAX as u32;
        let Some(order) = &Canonical::of(maze).filter(|_| jumps_fit) else { return Ok(None) };
        let cells = Table::of(graph.enterable.indices().map(|index| index as u32), budget)?;
        let is_four_way = maze.settings().diagonals == Diagonals::None;
        let mut points = Self { jumps: Table::zeroed(graph.moves.len(), budget)?, is_four_way };
        // A cell's jump follows from that of the cell it moves to, and from those of the moves that branch off.
        points.fill_all(graph, order, cells.iter(), [Left], budget)?;
        // Among scattered obstacles most jumps are a few steps long, and reading the table costs more than it saves.
        let short = cells.iter().filter(|&&index| (1..=8).contains(&points.jumps[index as usize][Left as usize]));
        if 2 * short.count() >= cells.len() {
            return Ok(None);
        }
        points.fill_all(graph, order, cells.iter().rev(), [Right, Down], budget)?;
        if is_four_way {
            points.fill_all(graph, order, cells.iter(), [Up], budget)?;
        } else {
            points.fill_all(graph, order, cells.iter(), [Up, UpLeft, UpRight], budget)?;
            points.fill_all(graph, order, cells.iter().rev(), [DownRight, DownLeft], budget)?;
        }
        Ok(Some(points))
    }

    #[inline(always)]
    fn fill_all<'a, const N: usize>(
        &mut self,
        graph: &GridGraph,
        order: &Canonical,
        cells: impl Iterator<Item = &'a u32>,
        actions: [Action; N],
        budget: &Budget,
    ) -> Result<(), Limit> {
        for &index in cells {
            budget.spend(1)?;
            self.fill(graph, order, index, actions);
        }
        Ok(())
    }

    #[inline(always)]
    fn fill<const N: usize>(&mut self, graph: &GridGraph, order: &Canonical, index: u32, actions: [Action; N]) {
        for (index, number) in actions.map(|action| (index as usize, action as usize)) {
            let next = index.wrapping_add(graph.offsets[number]);
            let (beyond, branches) = (self.jumps[next], order.onward[number] & !(1 << number));
            let branch_stops = ones(branches.into()).fold(false, |stops, branch| stops | (beyond[branch % 8] > 0));
            let stops = branch_stops || graph.moves[index] >> number & 1 != 0 && order.forced(graph, next, number) != 0;
            let steps = if stops { 1 } else { beyond[number] + if beyond[number] > 0 { 1 } else { -1 } };
            self.jumps[index][number] = steps * i16::from(graph.moves[index] >> number & 1);
        }
    }

    /// How far to go: to the goal or level with it if that is on the way, else to a jump point, else nowhere.
    #[inline(always)]
    pub fn steps(&self, index: usize, number: usize, cell: Cell, goal: Cell) -> u32 {
        let ([down, right], noted) = (Action::ALL[number % 8].offset(), i32::from(self.jumps[index][number % 8]));
        let (rows, columns) = (goal.row.wrapping_sub(cell.row) as i32, goal.column.wrapping_sub(cell.column) as i32);
        let is_in_line = (rows * right == columns * down) | (self.is_four_way & (number < 2));
        let straight = i32::from(is_in_line) * (rows * down + columns * right);
        let level = std::hint::select_unpredictable(number < 4, straight, (rows * down).min(columns * right));
        std::hint::select_unpredictable((0 < level) & (level <= noted.abs()), level, noted.max(0)) as u32
    }
}
