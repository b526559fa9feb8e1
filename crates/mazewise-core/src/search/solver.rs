//! The public way to search.

use std::sync::Arc;

use super::cell_astar::{self, CellAstar};
use super::engine::{self, Engine};
use super::local;
use super::outcome::{Found, Outcome};
use super::relaxation::WHOLE_MAZE;
use super::solution::{Earliest, Solution, Times};
use super::state_astar::{self, Origin};
use super::straighten::straightened;
use super::to_go::ToGo;
use crate::budget::{Budget, Limits, Meter};
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::{Deadline, IntoDeadline, Maze, SharedWorld, Window};
use crate::route::Route;
use crate::rules;

impl Maze {
    /// The least time and a route, within the default [`Limits`].
    ///
    /// Fails only if the maze has no start or no way to finish.
    pub fn solve(&self) -> Result<Solution, Error> {
        Solver::new(self).solve()
    }
}

/// Searches one maze, with limits and with memory that it keeps between queries.
///
/// A clone shares the maze and any prepared tables, so give each thread its own.
///
/// ```
/// # use mazewise_core as mazewise;
/// use mazewise::{Maze, Solver};
///
/// let maze: Maze = "....\n.##.\n....".parse()?;
/// let mut solver = Solver::new(&maze);
/// solver.prepare_for(1000);
/// assert_eq!(solver.solve_between([1, 0], [1, 3])?.time().unwrap(), 5);
/// assert_eq!(solver.solve_between([0, 0], [0, 2])?.route().unwrap().to_string(), "right*2");
/// # Ok::<(), mazewise::Error>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    pub(crate) maze: Maze,
    pub(crate) limits: Limits,
    meter: Arc<Meter>,
    kept: Option<CellAstar>,
    /// Whether it has been asked for a route, and so is likely to be again.
    is_used: bool,
    /// The first start that has been proved to have no route, and the work that it took.
    pub(crate) proof: Option<(Cell, u64)>,
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        Self { limits: self.limits.clone(), kept: self.kept.clone(), proof: self.proof, ..Self::new(&self.maze) }
    }
}

impl Solver {
    /// A solver with the default limits. It costs nothing until it is asked something.
    pub fn new(maze: &Maze) -> Self {
        Self {
            maze: maze.clone(),
            limits: Limits::default(),
            meter: Arc::default(),
            kept: None,
            is_used: false,
            proof: None,
        }
    }

    /// Sets the limits, which apply to each call afresh.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Builds tables that make each later query many times faster, if about this many would repay them.
    ///
    /// They cost as much as a few dozen queries and about 100 bytes a cell. Nothing is built past the limits, or
    /// if the walker changes on its way. Times stay the same, but a tie between routes may fall another way.
    pub fn prepare_for(&mut self, queries: usize) {
        const QUERIES_TO_REPAY: usize = 100;
        let is_prepared = self.kept.as_ref().is_some_and(CellAstar::is_prepared);
        if queries >= QUERIES_TO_REPAY && cell_astar::accepts(&self.maze) && !is_prepared {
            self.kept = None;
            let prepared = CellAstar::prepared(&self.maze, &self.budget());
            self.kept = prepared.ok();
        }
    }

    /// The least time and a route. Fails only if the maze has no start or no way to finish.
    pub fn solve(&mut self) -> Result<Solution, Error> {
        self.answer_own(true)
    }

    /// The least time alone, which takes less time and memory.
    pub fn solve_time(&mut self) -> Result<Solution, Error> {
        Ok(self.answer_own(false)?.without_route())
    }

    /// Solves between two cells, in place of the maze's own ends. Fails if either is off the map or on a wall.
    pub fn solve_between(&mut self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Solution, Error> {
        self.answer_between(start.into(), goal.into(), true)
    }

    pub(super) fn answer_between(&mut self, start: Cell, goal: Cell, with_route: bool) -> Result<Solution, Error> {
        if let Some(solution) = self.in_window(start, goal)? {
            return Ok(solution);
        }
        let maze = self.maze.between(start, goal)?;
        let budget = Budget::new(&self.limits, self.meter.clone());
        let kept = if maze.world.is(&self.maze.world) { &mut self.kept } else { &mut None };
        Ok(Solution::new(&maze, start, search(kept, &maze, start, with_route, &budget)))
    }

    /// The best way on for a walker that has taken `played` from `start`. The time counts from the start, and the route
    /// is the whole of it. Fails if `played` isn't allowed.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = ".S.T".parse()?;
    /// let best = mazewise::Solver::new(&maze).solve_after([0, 1], &"left".parse()?)?;
    /// assert_eq!(best.route().unwrap().to_string(), "left right*3");
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn solve_after(&mut self, start: impl Into<Cell>, played: &Route) -> Result<Solution, Error> {
        let (maze, start, budget) = (&self.maze, start.into(), &self.budget());
        if !maze.playable()?.contains(&start) {
            maze.check_start(start)?;
        }
        if played.runs().len() == 0 {
            return Ok(Solution::new(maze, start, search(&mut None, maze, start, true, budget)));
        } else if let Some(refusal) = maze.replay_from(start, played).refusal() {
            return Err(told!("error-played", "fix-played", violation = refusal));
        }
        let joined = |found: Found| {
            let mut whole = played.clone();
            found.route.iter().flat_map(Route::runs).for_each(|(action, count)| whole.push(action, count));
            rules::in_time(maze, found.time).then_some(Found { route: Some(whole), ..found })
        };
        let outcome = state_astar::best(maze, Origin { start, played }, budget);
        Ok(Solution::new(maze, start, outcome.map(|found| found.and_then(joined))))
    }

    /// Spares a short query the pass over the map that would build an edited maze, or the tables that later queries
    /// share. `None` if it is to be answered on the whole map, which is then built.
    fn in_window(&mut self, start: Cell, goal: Cell) -> Result<Option<Solution>, Error> {
        let maze = &self.maze;
        let is_first = !std::mem::replace(&mut self.is_used, true) && self.kept.is_none();
        if (!maze.world.is_built() || is_first && cell_astar::accepts(maze))
            && Window::accepts(maze)
            && maze.world.is_plainly_open(goal)
        {
            maze.check_start(start)?;
            match local::best(maze, start, goal, &self.budget()) {
                Ok(None) => {}
                Ok(solution) => return Ok(solution),
                Err(limit) => return Ok(Some(Solution::new(maze, start, Err(limit)))),
            }
        }
        if let SharedWorld::Edited(_) = maze.world {
            self.maze.world = maze.world.to_built();
        }
        Ok(None)
    }

    /// The earliest time at every cell. With a deadline, that is the walker's range. Fails if there is no start.
    ///
    /// Goals, `collect_keys` and `finish_size` play no part.
    pub fn earliest(&mut self) -> Result<Earliest, Error> {
        self.earliest_from(self.maze.needed_starts()?.to_owned())
    }

    /// The same for walkers that all set out at time 0, one from each of `starts`. Fails if one can't start there.
    pub fn earliest_from(&mut self, starts: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Earliest, Error> {
        self.earliest_until(starts, self.maze.world.base().settings.deadline)
    }

    /// The same with `deadline` in place of the maze's own, which gives a unit's range of movement. On most maps it costs
    /// only what it explores, and so does listing the [`cells`](Earliest::cells).
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = "..3..".parse()?;
    /// let range = mazewise::Solver::new(&maze).earliest_within([[0, 1]], 3)?;
    /// assert_eq!(Vec::from_iter(range.cells().map(|(cell, _)| cell.column)), [0, 1, 2]);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn earliest_within(
        &mut self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        deadline: impl IntoDeadline,
    ) -> Result<Earliest, Error> {
        self.earliest_until(starts, Deadline::checked(deadline)?)
    }

    fn earliest_until(
        &mut self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        deadline: Option<Deadline>,
    ) -> Result<Earliest, Error> {
        let (maze, budget) = (&self.maze, &self.budget());
        let starts: Vec<Cell> = starts.into_iter().map(Into::into).collect();
        // A contest maze's own start may be on a wall.
        starts
            .iter()
            .filter(|start| maze.starts.binary_search(start).is_err())
            .try_for_each(|&it| maze.check_start(it))?;
        Ok(Earliest(match deadline.map_or(Ok(None), |deadline| local::earliest(maze, &starts, deadline, budget)) {
            Ok(Some(times)) => times,
            Ok(None) if deadline == maze.settings().deadline => {
                Times::new(maze, engine::earliest(maze, &starts, budget))
            }
            Ok(None) => Times::new(maze, engine::earliest(&maze.with_deadline(deadline), &starts, budget)),
            Err(limit) => Times::new(maze, Err(limit)),
        }))
    }

    /// The time to finish from every cell, and the way. The maze's own start plays no part. Fails if there is no way
    /// to finish.
    pub fn to_go(&mut self) -> Result<ToGo, Error> {
        self.maze.check_finish()?;
        Ok(ToGo::new(&self.maze, None, &self.limits, &self.budget()))
    }

    /// For one call.
    #[doc(hidden)]
    pub fn budget(&self) -> Budget<'_> {
        Budget::new(&self.limits, self.meter.clone())
    }

    fn answer_own(&mut self, with_route: bool) -> Result<Solution, Error> {
        if let (&[start], &[goal]) = (&*self.maze.starts, &*self.maze.goals)
            && !self.maze.world.is_built()
            && let Ok(Some(solution)) = self.in_window(start, goal)
        {
            return Ok(solution);
        }
        let budget = Budget::new(&self.limits, self.meter.clone());
        let (start, outcome) = match self.maze.playable()? {
            &[start] => (start, search(&mut self.kept, &self.maze, start, with_route, &budget)),
            starts => {
                let (start, outcome) = engine::best_of(&self.maze, starts, with_route, &budget);
                (start, outcome.map(|found| found.map(|found| tidied(&self.maze, start, found, with_route))))
            }
        };
        if matches!(outcome, Ok(None)) {
            self.proof.get_or_insert((start, budget.work()));
        }
        Ok(Solution::new(&self.maze, start, outcome))
    }
}

fn search(kept: &mut Option<CellAstar>, maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    let has_one_goal = maze.goals.len() == 1 && maze.open_goals().count() == 1;
    let found = match kept {
        Some(engine) if has_one_goal => {
            Engine::CellAstar.logged(WHOLE_MAZE, budget, || engine.best(maze, start, budget))
        }
        None if has_one_goal && Engine::pick(maze, start) == Engine::CellAstar => {
            Engine::CellAstar
                .logged(WHOLE_MAZE, budget, || kept.insert(CellAstar::new(maze, budget)?).best(maze, start, budget))
        }
        _ => engine::best(maze, start, with_route, budget),
    }?;
    Ok(found.map(|found| tidied(maze, start, found, with_route)))
}

fn tidied(maze: &Maze, start: Cell, Found { time, route }: Found, with_route: bool) -> Found {
    Found { time, route: route.filter(|_| with_route).map(|route| straightened(maze, start, route)) }
}
