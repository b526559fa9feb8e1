//! Goals near a cell that the walker can't be on.

use super::engine;
use super::solver::Solver;
use crate::action::Action;
use crate::budget::Limit;
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::Maze;
use crate::rules;
use crate::time::NEVER;

impl Maze {
    /// The same maze, with a goal on each cell from which one step would put the body on `target`. That may be a wall.
    ///
    /// No fence may lie between, and a diagonal keeps to the rule for corners. Fails if there is no such cell.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = "S..#".parse()?;
    /// assert_eq!(maze.beside([0, 3])?.solve()?.route().unwrap().to_string(), "right*2");
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn beside(&self, target: impl Into<Cell>) -> Result<Self, Error> {
        let target = target.into();
        self.check_on_map(message!("goal"), target)?;
        let shape = self.shape();
        let size = self.settings().body.smallest();
        let fits = |cell: Cell| shape.contains(cell) && self.tiles().open.fits(cell, size);
        let leads_there = |cell: Cell, action: Action| {
            let next = cell.after(action);
            let [one, other] = cell.sides(next).map(|side| u64::from(fits(side)));
            shape.contains(next)
                && shape.body(next, size).contains(target)
                && !rules::is_fenced(self, cell, action)
                && (!action.is_diagonal() || self.settings().corners.allow(one, other) != 0)
        };
        let moves = self.settings().diagonals.moves();
        // A walker can't come back to a start on a wall, so that counts only if there is nothing to fetch first.
        let is_done_at_once = self.keys_to_collect().next().is_none() && self.settings().needs.is_empty();
        let is_beside = |&cell: &Cell| {
            (fits(cell)
                || is_done_at_once && size == 1 && self.starts.binary_search(&cell).is_ok()
                || self.can_stand_on(cell) && size == 1)
                && !shape.body(cell, size).contains(target)
                && moves.iter().any(|&action| leads_there(cell, action))
        };
        let goals: Vec<Cell> = shape.body(target, size + 4).cells().filter(is_beside).collect();
        if goals.is_empty() {
            let message = message!("level-nothing-beside", cell = self.told_cell_name(target));
            return Err(Error::new(message, message!("level-fix-nothing-beside")));
        }
        Ok(Self { goals: goals.into(), ..self.clone() }.with_goals_opened())
    }

    /// No walker finishes on a wall, so this makes floor of each goal that is also a start on one.
    fn with_goals_opened(self) -> Self {
        let is_blocked = |goal: &Cell| !self.can_stand_on(*goal) && self.starts.binary_search(goal).is_ok();
        let blocked = Vec::from_iter(self.goals.iter().copied().filter(is_blocked));
        if blocked.is_empty() { self } else { self.edited(|builder| builder.clear(blocked)) }
    }
}

impl Solver {
    /// The same maze, with its goal on the cell nearest to `target` that the walker can get to in time: `target` itself
    /// if it can. Nearness is by a straight line, and ties go to the earlier cell.
    ///
    /// `needs`, `collect_keys` and `finish_size` are dropped. Fails if there is no start, or `target` is off the map.
    /// The inner error is what stopped the search.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// use mazewise::{Maze, Solver};
    ///
    /// let maze: Maze = "S.#.".parse()?;
    /// assert_eq!(Solver::new(&maze).toward([0, 3])?.unwrap().goals(), [[0, 1].into()]);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn toward(&mut self, target: impl Into<Cell>) -> Result<Result<Maze, Limit>, Error> {
        let target = target.into();
        let maze = &self.maze;
        let starts = maze.needed_starts()?;
        maze.check_on_map(message!("goal"), target)?;
        let budget = &self.budget();
        let nearest = || {
            // A search for one cell is far quicker than for all.
            let direct = maze.with_ends(&[target]);
            if engine::best_of(&direct, starts, false, budget).1?.is_some() {
                return Ok(direct);
            }
            let times = engine::earliest(maze, starts, budget)?;
            let reached = maze.shape().cells().map(|cell| (cell, times[maze.shape().index(cell)]));
            let squared = |one: u32, other: u32| u64::from(one.abs_diff(other)).pow(2);
            let remoteness = |&(cell, time): &(Cell, u64)| {
                (squared(cell.row, target.row) + squared(cell.column, target.column), time)
            };
            let best = reached.filter(|&(_, time)| time != NEVER).min_by_key(remoteness);
            Ok(maze.with_ends(&[best.map_or(starts[0], |(cell, _)| cell)]).with_goals_opened())
        };
        Ok(nearest())
    }
}
