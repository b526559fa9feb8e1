//! Fields whose ends aren't all alike: starts that each have a time, and goals that each have a value.

use super::engine::drop_late;
use super::solution::{Earliest, Times};
use super::solver::Solver;
use super::to_go::ToGo;
use super::{cell_astar, state_astar};
use crate::budget::Table;
use crate::error::Error;
use crate::grid::Cell;
use crate::language::Message;
use crate::maze::{Guarantees, MOST_NUMBER, Maze};
use crate::time::NEVER;

impl Solver {
    /// The earliest time at every cell, for walkers that each set out from a cell at a time of their own. A walker isn't
    /// on the map until then.
    ///
    /// Fails if one can't start there, or if a time is negative, or is a fraction where some rule counts ticks.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = "....".parse()?;
    /// let times = mazewise::Solver::new(&maze).earliest_from_timed([([0, 0], 0.0), ([0, 3], 0.5)])?;
    /// assert_eq!(times.to_vec(), [0.0, 1.0, 1.5, 0.5]);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn earliest_from_timed(
        &mut self,
        starts: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
    ) -> Result<Earliest, Error> {
        let starts = checked(starts, message!("level-start-time"))?;
        starts.iter().try_for_each(|&(start, _)| self.maze.check_start(start))?;
        let is_real = needs_real_times(&self.maze, &starts);
        if is_real && has_clock(&self.maze) {
            return Err(told!("level-start-fraction", "level-fix-start-fraction"));
        }
        let maze = &if is_real { self.maze.with_real_times() } else { self.maze.clone() };
        let budget = &self.budget();
        let starts = starts.iter().map(|&(start, time)| (start, maze.units().count_of(time)));
        let times = Table::filled(maze.shape().len(), NEVER, budget).and_then(|mut times| {
            match cell_astar::accepts(maze) {
                true => cell_astar::earliest(maze, starts, &mut times, budget),
                false => state_astar::earliest_from_timed(maze, starts, &mut times, budget),
            }?;
            drop_late(maze, &mut times);
            Ok(times)
        });
        Ok(Earliest(Times::new(maze, times)))
    }

    /// The same as [`to_go`](Self::to_go), to goals that each have a value. That is added to the time on finishing
    /// there, so a walker may pass a near goal for a better one. A deadline concerns the time alone.
    ///
    /// Fails if there is no goal, if one can't be a goal, or if a value is negative.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = "....".parse()?;
    /// let field = mazewise::Solver::new(&maze).to_go_valued([([0, 0], 2.5), ([0, 3], 0.0)])?;
    /// assert_eq!(field.to_vec(), [2.5, 2.0, 1.0, 0.0]);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn to_go_valued(&mut self, goals: impl IntoIterator<Item = (impl Into<Cell>, f64)>) -> Result<ToGo, Error> {
        let goals = checked(goals, message!("level-goal-value"))?;
        if goals.is_empty() {
            return Err(told!("level-no-goals", "level-fix-no-goals"));
        }
        let maze = self.maze.to_builder().goals(goals.iter().map(|goal| goal.0)).build()?;
        let is_real = needs_real_times(&maze, &goals);
        Ok(ToGo::valued(&maze, goals, is_real, &self.limits, &self.budget()))
    }
}

fn checked(ends: impl IntoIterator<Item = (impl Into<Cell>, f64)>, what: Message) -> Result<Vec<(Cell, f64)>, Error> {
    let check = |(cell, time): (_, f64)| match Into::<Cell>::into(cell) {
        cell if (0.0..=MOST_NUMBER as f64).contains(&time) => Ok((cell, time.abs())),
        cell => Err(told!("level-end-value", "level-fix-range", what = what.clone(), time = time, cell = cell)),
    };
    ends.into_iter().map(check).collect()
}

/// Whole ticks stay exact. Octile units have little room to spare, so they do only if nothing is added.
fn needs_real_times(maze: &Maze, ends: &[(Cell, f64)]) -> bool {
    let is_exact = |&(_, time): &(Cell, f64)| if maze.units().are_ticks() { time.fract() == 0.0 } else { time == 0.0 };
    maze.units().is_real() || !ends.iter().all(is_exact)
}

fn has_clock(maze: &Maze) -> bool {
    !maze.guarantees(Guarantees::STILL_MAP | Guarantees::ONE_SIZE | Guarantees::NO_SHIELD | Guarantees::NO_FADING)
}
