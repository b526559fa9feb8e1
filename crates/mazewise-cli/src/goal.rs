//! The flags that put the goal near a cell, for one that the walker can't be on.

use clap::Args;
use mazewise::{Cell, Limit, Maze};

use crate::failure::Failure;
use crate::input::parse_cell;
use crate::limits::LimitFlags;
use crate::output::note;

#[derive(Args, Default)]
pub struct NearGoal {
    /// Finish on the best cell beside this one, which may be a wall
    #[arg(long, value_name = "R,C", value_parser = parse_cell, conflicts_with_all = ["goal", "goal_xy"])]
    beside: Option<Cell>,
    /// Finish on this cell or, if the walker can't get there, on the nearest that it can
    #[arg(long, value_name = "R,C", value_parser = parse_cell, conflicts_with_all = ["goal", "goal_xy", "beside"])]
    toward: Option<Cell>,
}

impl NearGoal {
    pub fn is_given(&self) -> bool {
        self.beside.is_some() || self.toward.is_some()
    }

    /// The inner error is what stopped the search for the nearest cell.
    pub fn apply(&self, maze: &Maze, limits: &LimitFlags) -> Result<Result<Maze, Limit>, Failure> {
        let Some(target) = self.toward else {
            return Ok(Ok(self.beside.map_or_else(|| Ok(maze.clone()), |target| maze.beside(target))?));
        };
        let nearer = limits.solver(maze).toward(target)?;
        if let Some(&nearest) = nearer.iter().flat_map(Maze::goals).find(|&&goal| goal != target) {
            note(say!("use-nearest", target = target.to_string(), nearest = nearest.to_string()));
        }
        Ok(nearer)
    }
}
