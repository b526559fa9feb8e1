//! The time to finish from every cell, by the first of these that applies.
//!
//! | The walker | Method | File |
//! |---|---|---|
//! | Never changes, and takes one step a move | One search back from the goals | `cell_astar` |
//! | Never changes, and slides on ice | The same, back along each slide | `slides` |
//! | Has few enough states | One search back over all of them | `states` |
//! | Any | A search from each cell | here |

mod slides;
mod states;
mod values;

use self::states::Routes;
use self::values::ValueGroups;
use super::outcome::Outcome;
use super::solution::{Solution, Times};
use super::{cell_astar, engine};
use crate::action::Action;
use crate::budget::{Budget, Limit, Limits, Table, is_enabled};
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules;
use crate::search::graph::GridGraph;
use crate::search::outcome::Found;
use crate::time::{NEVER, Time};

/// A walker that is only a cell.
const UNCHANGING: Guarantees = Guarantees::STILL_MAP
    .union(Guarantees::NO_OTHER_STATE)
    .union(Guarantees::ONE_SIZE)
    .union(Guarantees::NO_RESOURCES)
    .union(Guarantees::NO_KEYS);

/// For each cell, what [`Solver::solve`](crate::Solver::solve) gives if the walker starts there, and a best first
/// action. It is a flow field, a Dijkstra map and a value function.
///
/// ```
/// # use mazewise_core as mazewise;
/// use mazewise::{Action, Maze, Solver};
///
/// let maze: Maze = ".#T\n.9.".parse()?;
/// let field = Solver::new(&maze).to_go()?;
/// assert_eq!(field.get([0, 0]).unwrap(), 12);
/// assert_eq!(field.action([0, 0]), Some(Action::Down));
/// assert_eq!(field.solve([1, 1])?.route().unwrap().to_string(), "right up");
/// # Ok::<(), mazewise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ToGo {
    #[doc(hidden)]
    pub maze: Maze,
    pub(crate) times: Times,
    /// For each index whose time is above 0, the number of the action.
    actions: Vec<u8>,
    later_actions: LaterActions,
}

/// How a route goes on after its first action.
#[derive(Clone, Debug)]
enum LaterActions {
    /// As if it began where it is.
    ByCell,
    ByState(Routes),
    /// By a search within these limits.
    Afresh(Limits),
    /// The same, to the goals of the value that is best from where it begins.
    ByValue(ValueGroups),
}

/// Stands for the first action of a walker that has finished where it starts.
const NO_ACTION: u8 = u8::MAX;

struct FlowField {
    times: Table<u64>,
    actions: Table<u8>,
}

impl FlowField {
    fn new(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        let length = maze.shape().len();
        Ok(Self { times: Table::filled(length, NEVER, budget)?, actions: Table::zeroed(length, budget)? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldMethod {
    Steps,
    Slides,
    States,
    EachCell,
}

impl FieldMethod {
    /// Fastest first.
    pub const ALL: [Self; 4] = [Self::Steps, Self::Slides, Self::States, Self::EachCell];

    pub fn accepts(self, maze: &Maze) -> bool {
        match self {
            Self::Steps => maze.guarantees(UNCHANGING | Guarantees::LOCAL_MOVES) && cell_astar::can_count(maze),
            Self::Slides => maze.guarantees(UNCHANGING) && slides::accepts(maze) && is_enabled("slide_field"),
            Self::States => maze.guarantees(Guarantees::FORESEEN_MAP) && is_enabled("state_field"),
            Self::EachCell => true,
        }
    }

    fn run(self, maze: &Maze, limits: &Limits, budget: &Budget) -> Result<(FlowField, LaterActions), Limit> {
        let mut field = FlowField::new(maze, budget)?;
        let later_actions = match self {
            Self::Steps => {
                field.actions = cell_astar::to_go(
                    maze,
                    maze.open_goals().map(|goal| (goal, 0)),
                    &GridGraph::backwards(maze, budget)?,
                    &mut field.times,
                    budget,
                )?;
                LaterActions::ByCell
            }
            Self::Slides => slides::fill(maze, &mut field, budget).map(|()| LaterActions::ByCell)?,
            Self::States => LaterActions::ByState(states::fill(maze, &mut field, budget)?),
            Self::EachCell => {
                for start in starts(maze) {
                    let Some(Found { time, route }) = engine::best(maze, start, true, budget)? else { continue };
                    let first = route.and_then(|route| route.runs().next());
                    field.times[maze.shape().index(start)] = time;
                    field.actions[maze.shape().index(start)] = first.map_or(NO_ACTION, |(action, _)| action as u8);
                }
                LaterActions::Afresh(limits.clone())
            }
        };
        if matches!(later_actions, LaterActions::ByCell) {
            for goal in maze.open_goals() {
                field.actions[maze.shape().index(goal)] = NO_ACTION;
            }
        }
        engine::drop_late(maze, &mut field.times);
        Ok((field, later_actions))
    }
}

/// The cells on which the walker may start.
fn starts(maze: &Maze) -> impl Iterator<Item = Cell> {
    maze.tiles().open.cells().filter(|&cell| !maze.has_block_on(cell))
}

/// The states that all cells share may be far more than the few that a search from one of them meets. So they get as
/// much work as a sample of those searches says that all would take.
fn by_best_method(maze: &Maze, limits: &Limits, budget: &Budget) -> Result<(FlowField, LaterActions), Limit> {
    const SAMPLES: usize = 5;
    /// The work for each cell that is spent before any sample, which is enough for a walker with few modes.
    const FIRST_WORK: u64 = 4 * states::WORK_PER_STATE;
    let method = FieldMethod::ALL.into_iter().find(|method| method.accepts(maze)).unwrap_or(FieldMethod::EachCell);
    if method != FieldMethod::States {
        return method.run(maze, limits, budget);
    }
    let cells = maze.tiles().open.count();
    let by_states =
        |work: u64| match budget.within(work.saturating_mul(cells as u64), || method.run(maze, limits, budget)) {
            Err(Limit::Memory) => Ok(None),
            outcome => outcome,
        };
    let before = budget.work();
    for start in starts(maze).step_by(cells.div_ceil(SAMPLES).max(1)) {
        engine::best(maze, start, true, budget)?;
    }
    let for_each_cell = (budget.work() - before) / SAMPLES as u64;
    by_states(for_each_cell.max(FIRST_WORK))?.map_or_else(|| FieldMethod::EachCell.run(maze, limits, budget), Ok)
}

impl ToGo {
    /// Whether to take each cell's [`action`](Self::action) in turn is a best route. It may not be if the walker or the
    /// map changes on the way, since each action is for a walker that starts there.
    pub fn can_be_followed(&self) -> bool {
        match &self.later_actions {
            LaterActions::ByValue(groups) => groups.can_be_followed,
            later_actions => matches!(later_actions, LaterActions::ByCell),
        }
    }

    /// `method` is for tests, which force each.
    pub(crate) fn new(maze: &Maze, method: Option<FieldMethod>, limits: &Limits, budget: &Budget) -> Self {
        let outcome = match method {
            Some(method) => method.run(maze, limits, budget),
            None => by_best_method(maze, limits, budget),
        };
        let (times, actions, later_actions) = match outcome {
            Ok((field, later_actions)) => (Ok(field.times), field.actions.into_vec(), later_actions),
            Err(limit) => (Err(limit), Vec::new(), LaterActions::ByCell),
        };
        Self { maze: maze.clone(), times: Times::new(maze, times), actions, later_actions }
    }

    /// The time to finish from `cell`. `None` on a wall or a block, if there is no route, or if the search was stopped.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Time> {
        self.times.get(cell.into())
    }

    /// The first action of a quickest route from `cell`. `None` if there is no time, or no need to move.
    ///
    /// It is for a walker that starts there. One that has since picked something up may do better otherwise.
    #[inline]
    pub fn action(&self, cell: impl Into<Cell>) -> Option<Action> {
        let cell = cell.into();
        self.times.count(cell)?;
        Action::ALL.get(usize::from(self.actions[self.maze.shape().index(cell)])).copied()
    }

    /// All the times, row by row, with infinity where [`get`](Self::get) has none.
    pub fn to_vec(&self) -> Vec<f64> {
        self.times.to_vec()
    }

    /// What stopped the search, if it didn't end.
    pub fn limit(&self) -> Option<Limit> {
        self.times.limit()
    }

    /// A quickest route from `start`, read off the field. Fails if the walker can't start there.
    pub fn solve(&self, start: impl Into<Cell>) -> Result<Solution, Error> {
        let start = start.into();
        self.maze.check_start(start)?;
        match &self.later_actions {
            LaterActions::ByValue(groups) => Ok(groups.solve(&self.maze, start)),
            _ if self.maze.tiles().open.has(start) => Ok(Solution::new(&self.maze, start, self.outcome(start))),
            _ => Err(told!("level-field-wall", "level-fix-field-wall", cell = start)),
        }
    }

    fn outcome(&self, start: Cell) -> Outcome {
        let maze = &self.maze;
        self.limit().map_or(Ok(()), Err)?;
        let Some(time) = self.times.count(start) else { return Ok(None) };
        let mut value = 0;
        let route = match &self.later_actions {
            LaterActions::ByValue(_) => unreachable!("such a field has its own way to solve"),
            LaterActions::ByCell => {
                let mut route = Route::default();
                let mut cell = start;
                while let Some(action) = self.action(cell) {
                    route.push(action, 1);
                    cell = slides::end_of_move(maze, cell, action);
                }
                value = self.times.count(cell).unwrap_or(0);
                route
            }
            LaterActions::ByState(routes) => routes.from(maze.shape().index(start)),
            LaterActions::Afresh(limits) => {
                return engine::best(maze, start, true, &Budget::new(limits, Default::default()));
            }
        };
        // A real sum is rounded otherwise from its other end, and this one should be the same as a replay's.
        let time = if maze.units().is_real() {
            maze.units().sum(rules::time_of(maze, start, route.runs()), value).min(maze.units().most)
        } else {
            time
        };
        Ok(Some(Found { time, route: Some(route) }))
    }
}
