//! A maze as a [`Puzzle`], which is how it gets the questions that no engine has a faster way to answer.

use std::cell::{Cell as Slot, RefCell};
use std::collections::BTreeSet;

use mazewise_search::{BigUint, Cost, Puzzle, best_routes};

use super::engine;
use super::graph::OpenFloor;
use super::outcome::Found;
use super::solution::Solution;
use super::solver::Solver;
use super::state_astar::{Tracked, Walk};
use crate::action::Action;
use crate::budget::{Budget, Limit};
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::rules::State;

/// The result of [`Solver::all_best`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AllBest {
    /// Whether there is a route, the least time, and the first best route in the order that was asked for.
    pub first: Solution,
    /// How many best routes there are. Two differ if the walker's states on them do. It is 0 unless `first` is solved.
    pub count: BigUint,
    /// Each cell on which an action of a best route begins or ends, in reading order.
    pub cells: Vec<Cell>,
}

impl Solver {
    /// Counts the best routes, and finds the one that takes the first action of `order` wherever it has a choice. The
    /// actions that `order` leaves out come after it, as in [`Action::ALL`].
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// use mazewise::{Action, Maze, Solver};
    ///
    /// let maze: Maze = "S..\n..T".parse()?;
    /// let best = Solver::new(&maze).all_best(&[Action::Right])?;
    /// assert_eq!((best.count, best.first.route().unwrap().to_string()), (3u8.into(), "right*2 down".into()));
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn all_best(&mut self, order: &[Action]) -> Result<AllBest, Error> {
        let (maze, starts, budget) = (&self.maze, self.maze.playable()?, &self.budget());
        let mut actions = Vec::from(Action::ALL);
        actions.sort_by_key(|action| order.iter().position(|it| it == action).unwrap_or(order.len()));
        // An engine is far quicker to prove that there is no route, and its time bounds a search that has a clock.
        let (start, best) = engine::best_of(maze, starts, false, budget);
        let found = best.and_then(|best| match best {
            Some(best) if maze.units().is_real() => {
                MazePuzzle::new(maze, starts, actions, best.time, budget)?.all_best::<f64>()
            }
            Some(best) => MazePuzzle::new(maze, starts, actions, best.time, budget)?.all_best::<u64>(),
            None => Ok(None),
        });
        Ok(match found {
            Err(Limit::Range) if maze.world.costs.least == 0.0 => {
                let help = message!("level-fix-free-cycles");
                return Err(Error::new(message!("level-free-cycles"), help));
            }
            Ok(Some((start, first, count, cells))) => {
                AllBest { first: Solution::new(maze, start, Ok(Some(first))), count, cells }
            }
            none => AllBest {
                first: Solution::new(maze, start, none.map(|_| None)),
                count: BigUint::ZERO,
                cells: Vec::new(),
            },
        })
    }
}

/// The start of the first best route, that route, the count and the cells.
type Counted = (Cell, Found, BigUint, Vec<Cell>);

/// A cost is in the maze's units. Real ones are the bits of an `f64` there, which is just what [`Cost::key`] gives.
struct MazePuzzle<'a> {
    maze: &'a Maze,
    budget: &'a Budget<'a>,
    walk: RefCell<Walk<'a>>,
    starts: Vec<State>,
    actions: Vec<Action>,
    /// The least time. No state of a best route is later.
    best: u64,
    /// The rules keep the walker's keys and blocks in tables, which may run out of memory while they make a move.
    limit: Slot<Option<Limit>>,
}

impl<'a> MazePuzzle<'a> {
    fn new(
        maze: &'a Maze,
        starts: &[Cell],
        actions: Vec<Action>,
        best: u64,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let mut walk = Walk::new(maze, starts[0], &Tracked::all(maze), budget)?;
        let starts = starts.iter().map(|&start| walk.begin_on(start)).collect::<Result<_, _>>()?;
        Ok(Self { maze, budget, walk: walk.into(), starts, actions, best, limit: None.into() })
    }

    fn all_best<C: Cost>(&self) -> Result<Option<Counted>, Limit> {
        let found = self
            .budget
            .logged(|| "counting the best routes".into(), || best_routes::find::<_, C>(self, self.budget))?;
        self.limit.get().map_or(Ok(()), Err)?;
        // An action seems to be free only if it costs 0, or twelve orders of magnitude less than another.
        Ok(found.map_err(|_| Limit::Range)?.map(|best| {
            let cells = BTreeSet::from_iter(best.states.iter().map(|state| state.cell));
            (
                best.first.states[0].cell,
                Found { time: self.best, route: Some(best.first.moves.into_iter().collect()) },
                best.count,
                Vec::from_iter(cells),
            )
        }))
    }

    /// Where nothing depends on the time, a state leaves it out, so that a detour makes no new states.
    fn has_clock(&self) -> bool {
        !self.maze.guarantees(Guarantees::STILL_MAP | Guarantees::ONE_SIZE)
    }

    /// A lower bound on the time from `cell` to a goal.
    fn least_to_go(&self, cell: Cell) -> u64 {
        const MOST_GOALS: usize = 8;
        let maze = self.maze;
        if !maze.guarantees(Guarantees::LOCAL_MOVES | Guarantees::EXACT_TIMES) || maze.goals().len() > MOST_GOALS {
            return 0;
        }
        let floor = OpenFloor::new(maze.settings().diagonals, maze.units());
        maze.goals().iter().map(|&goal| floor.time(cell, goal)).min().unwrap_or(0)
    }
}

impl<C: Cost> Puzzle<C> for MazePuzzle<'_> {
    type State = State;
    type Move = Action;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.starts.iter().copied()
    }

    fn moves(&self, state: &State, mut go: impl FnMut(Action, State, C)) {
        for &action in &self.actions {
            let tried = self.walk.borrow_mut().step(state, action);
            let Ok(Ok(next)) = tried.map(|it| it.outcome).map_err(|limit| self.limit.set(Some(limit))) else {
                continue;
            };
            if !self.has_clock() {
                go(action, State { time: 0, ..next }, C::from_key(next.time));
            } else if next.time.saturating_add(self.least_to_go(next.cell)) <= self.best {
                go(action, next, C::from_key(next.time - state.time));
            }
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        self.walk.borrow().has_finished(state)
    }

    fn heuristic(&self, state: &State) -> C {
        C::from_key(self.least_to_go(state.cell))
    }
}
