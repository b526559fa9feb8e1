//! The questions that can be asked of a script on a map.

use std::cell::{OnceCell, RefCell};
use std::path::Path;
use std::sync::Arc;

use mazewise_core::error::ScriptedLevel;
use mazewise_core::{Loader, told};
use mazewise_search::budget::{Budget, Meter, Table};
use mazewise_search::{BigUint, Limit, Limits, best_routes, softlock};
use rustc_hash::FxHashSet;

use crate::data::{Data, Number};
use crate::halt::{Halt, Run, Stop};
use crate::layout::{Clock, Windows};
use crate::map::Map;
use crate::route::{Replay, Turn, Walk};
use crate::rules::Rules;
use crate::search::as_puzzle::AsPuzzle;
use crate::search::breadth_first::{self, Parents};
use crate::search::space::{Question, Space};
use crate::search::{Attempt, Plan, stepping};
use crate::state::Shape;
use crate::{Definition, Script};

/// A [`Script`] on one map, with its top level run. Each answer is proved, and each call has the limits afresh.
///
/// It can't be sent to another thread. Send the script, and make a game there.
pub struct Game {
    pub(crate) rules: Rules,
    pub(crate) plan: RefCell<Plan>,
    pub(crate) limits: Limits,
    meter: Arc<Meter>,
    /// Unless it was made of a running Python's functions.
    #[doc(hidden)]
    pub source: Option<GameSource>,
    /// Where a picture marks the goals, once one has asked.
    pub(crate) goal_cells: OnceCell<Vec<[i64; 2]>>,
}

/// All that makes a [`Game`]. Unlike one, it can be sent to another thread.
#[derive(Clone, Debug)]
pub struct GameSource {
    /// The rules.
    pub script: Script,
    /// The lines that the script is given.
    pub map: Arc<str>,
    /// Where a problem's cells are numbers, the number on each cell that has one, in reading order.
    pub numbers: Arc<[Option<i64>]>,
    /// More values for the script, by their names.
    pub header: Vec<(String, Data)>,
    /// The least and the most that its level expects the best time to be.
    pub expected: Option<[f64; 2]>,
}

impl GameSource {
    /// Runs the script's top level.
    pub fn game(self, limits: Limits) -> Result<Game, Stop> {
        let game = Game::with(limits, |budget| {
            Rules::of_script(
                &self.script,
                Map::new(&self.map, budget)?.with_numbers(&self.numbers, budget)?,
                &self.header,
                budget,
            )
        })?;
        Ok(Game { source: Some(self), ..game })
    }
}

/// The result of [`Game::all_best`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestWalks {
    /// How many best routes there are. Two differ if their states do.
    pub count: BigUint,
    /// The one that takes the first start and the first move, wherever there is a choice.
    pub first: Walk,
    /// How many cells of the map a state of one of them is on.
    pub cells: usize,
}

/// The leaves of each.
type States = Vec<Vec<i64>>;

const TO_A_GOAL: Question =
    Question { stops_at_goals: true, windows: Windows::Heed, clock: None, keeps_parents: false, has_labels: true };

impl Game {
    fn with(limits: Limits, rules: impl FnOnce(&Budget) -> Run<Rules>) -> Result<Self, Stop> {
        let meter = Arc::<Meter>::default();
        let rules = rules(&Budget::new(&limits, meter.clone()))?;
        Ok(Self { plan: Plan::new(&rules).into(), rules, limits, meter, source: None, goal_cells: OnceCell::new() })
    }

    /// Runs the top level of `script`. It is given the lines of `map`, and each value of `header` by its name.
    pub fn new(script: &Script, map: &str, header: &[(String, Data)], limits: Limits) -> Result<Self, Stop> {
        GameSource {
            script: script.clone(),
            map: map.into(),
            numbers: [].into(),
            header: header.into(),
            expected: None,
        }
        .game(limits)
    }

    /// Reads a level that has a `script`, or a map under the script in the file `rules`.
    pub fn load(path: impl AsRef<Path>, rules: Option<&Path>, limits: Limits) -> Result<Self, Stop> {
        let no_script = || told!("script-none", "script-fix-none").in_file(path.as_ref());
        let error = rules.into_iter().fold(Loader::new(), Loader::rules).load(&path).err().ok_or_else(no_script)?;
        error.scripted().map_or_else(|| Err(error.clone().into()), |level| Self::of_level(level, limits))
    }

    #[doc(hidden)]
    pub fn of_level(level: &ScriptedLevel, limits: Limits) -> Result<Self, Stop> {
        let script = Script::new(&level.script).named(&level.path);
        let expected = level.expected.map(|bits| bits.map(f64::from_bits));
        GameSource { script, map: level.map.as_str().into(), numbers: [].into(), header: Vec::new(), expected }
            .game(limits)
    }

    /// From the functions of a running Python. `parts` are `moves`, `start` and the rest, by their names.
    #[doc(hidden)]
    pub fn of_functions(definitions: &[Definition], parts: &[(String, Data)], limits: Limits) -> Result<Self, Stop> {
        Self::with(limits, |budget| Rules::of_functions(definitions, parts, budget))
    }

    /// For tests: compiles after this much work, or never.
    #[doc(hidden)]
    pub fn compile_after(&self, work: Option<u64>) {
        self.plan.borrow_mut().patience = work.filter(|_| cfg!(jit));
    }

    pub(crate) fn budget(&self) -> Budget<'_> {
        Budget::new(&self.limits, self.meter.clone())
    }

    /// The name of each field of a state.
    pub fn field_names(&self) -> &[String] {
        &self.rules.states.names
    }

    /// The map's rows and columns.
    pub fn size(&self) -> [usize; 2] {
        self.rules.map.size.map(|side| side as usize)
    }

    /// Whether the script says when a route is done.
    pub fn has_goal(&self) -> bool {
        self.rules.goal.is_some()
    }

    fn search<T>(
        &self,
        question: Question,
        budget: &Budget,
        search: impl FnMut(&mut Space) -> Attempt<T>,
    ) -> Result<T, Stop> {
        if question.stops_at_goals && !self.has_goal() {
            let no_goal = fault!("script-lacks-goal", "script-fix-lacks-goal", fields = self.field_names().join(", "));
            return Err(self.rules.blame(no_goal).into());
        }
        let plan = &mut *self.plan.borrow_mut();
        Space::run(&self.rules, plan, question, budget, search).map_err(|halt| {
            match (halt, plan.runaway(&self.rules)) {
                (Halt::Limit(limit), Some((leaf, value))) => {
                    Stop::Limit(limit, Some((self.field_names()[self.rules.states.owners[leaf]].clone(), value)))
                }
                (halt, _) => halt.into(),
            }
        })
    }

    /// The least time, and the leaves of each state on the way if they are wanted.
    fn best(&self, keeps_parents: bool, budget: &Budget) -> Result<Option<(Number, States)>, Stop> {
        self.search(Question { keeps_parents, ..TO_A_GOAL }, budget, |space| {
            let mut parents = Parents(Table::new(budget));
            let goal = match space.clock {
                Clock::Even(cost) => breadth_first::search(space, cost, &mut parents)?,
                _ => stepping::search(space, false, &mut parents)?.goal,
            };
            Ok(goal.map(|(number, time)| (time, parents.route(number, space))))
        })
    }

    /// A best route. `None` proves that there is no route.
    pub fn solve(&self) -> Result<Option<Walk>, Stop> {
        let budget = &self.budget();
        Ok(self.best(true, budget)?.map(|(_, states)| self.rules.walk(states, Windows::Heed, budget)).transpose()?)
    }

    /// The least time alone, which takes less time and memory.
    pub fn solve_time(&self) -> Result<Option<Number>, Stop> {
        Ok(self.best(false, &self.budget())?.map(|(time, _)| time))
    }

    /// How many states a search meets before it has finished.
    #[doc(hidden)]
    pub fn count_states(&self) -> Result<u64, Stop> {
        let budget = &self.budget();
        self.search(Question { clock: Some(Clock::Short), ..TO_A_GOAL }, budget, |space| {
            let times = stepping::search(space, false, &mut Parents(Table::new(budget)))?;
            Ok((0..space.count() as u64).filter(|&number| times.get(number).is_some()).count() as u64)
        })
    }

    /// The earliest time at each place of an array over the state's first fields, in row-major order. Goals play no part.
    pub fn earliest(&self, shape: &[usize]) -> Result<Vec<Option<Number>>, Stop> {
        let leading = self.rules.states.fields.get(..shape.len());
        if leading.is_none_or(|fields| fields.iter().any(|field| !matches!(field, Shape::Int | Shape::Bool))) {
            return Err(told!("script-no-place", "script-fix-no-place", count = shape.len() as u64).into());
        }
        let budget = &self.budget();
        let size = shape
            .iter()
            .try_fold(1, |size: usize, &side| size.checked_mul(side))
            .ok_or(Stop::Limit(Limit::Memory, None))?;
        self.search(Question { stops_at_goals: false, clock: Some(Clock::Short), ..TO_A_GOAL }, budget, |space| {
            let times = stepping::search(space, false, &mut Parents(Table::new(budget)))?;
            let mut earliest = Table::filled(size, None, budget)?;
            budget.spend_overhead(space.count() / 8)?;
            for (number, time) in
                (0..space.count() as u64).filter_map(|number| Some((number, space.time(times.get(number)?))))
            {
                let along = |place: usize, (nth, &side): (usize, &usize)| {
                    usize::try_from(space.leaf(number, nth)).ok().filter(|&it| it < side).map(|it| place * side + it)
                };
                if let Some(best) = shape.iter().enumerate().try_fold(0, along).map(|place| &mut earliest[place]) {
                    *best = best.filter(|&best| best <= time).or(Some(time));
                }
            }
            Ok(earliest.into_vec())
        })
    }

    /// Counts the best routes, and finds the first. `None` proves that there is no route.
    pub fn all_best(&self) -> Result<Option<BestWalks>, Stop> {
        let budget = &self.budget();
        let question =
            Question { windows: Windows::RefuseEarliest, clock: Some(Clock::Short), has_labels: false, ..TO_A_GOAL };
        self.search(question, budget, |space| {
            let times = stepping::search(space, true, &mut Parents(Table::new(budget)))?;
            let circle = |_: best_routes::ZeroCycle| fault!("script-circle", "script-fix-circle");
            let found = AsPuzzle::run(space, Some(&times), |puzzle| best_routes::find(puzzle, budget))??;
            let Some(best) = found.map_err(circle)? else { return Ok(None) };
            let on_map = best
                .states
                .iter()
                .filter(|_| self.rules.states.has_cell())
                .map(|&it| [0, 1].map(|nth| space.leaf(it.into(), nth)));
            let cells =
                FxHashSet::from_iter(on_map.filter(|&[row, column]| self.rules.map.is_inside(row, column))).len();
            let states = best.first.states.iter().map(|&number| space.leaves(number.into())).collect();
            Ok(Some(BestWalks { count: best.count, first: self.rules.walk(states, Windows::Heed, budget)?, cells }))
        })
    }

    /// A quickest way into a state from which no goal can be reached, with `earliest` and `latest` left out. If `only_hard`,
    /// moves must also be able to go on from it for ever. `None` proves that there is none.
    pub fn softlock(&self, only_hard: bool) -> Result<Option<Walk>, Stop> {
        Ok(self.softlocks(only_hard, 1)?.pop())
    }

    /// The same, and then a way for each other cell on which the walker can get stuck, up to `most` in all.
    pub fn softlocks(&self, only_hard: bool, most: usize) -> Result<Vec<Walk>, Stop> {
        let (budget, has_cell) = (&self.budget(), self.rules.states.has_cell());
        self.search(
            Question { windows: Windows::Ignore, clock: Some(Clock::Real), has_labels: false, ..TO_A_GOAL },
            budget,
            |space| {
                let ways = AsPuzzle::run(space, None, |puzzle| {
                    softlock::find_each(puzzle, only_hard, |&it| has_cell.then(|| puzzle.cell(it)), most, budget)
                })??;
                let states =
                    ways.iter().map(|way| way.states.iter().map(|&number| space.leaves(number.into())).collect());
                Ok(states.map(|states| self.rules.walk(states, Windows::Ignore, budget)).collect::<Run<_>>()?)
            },
        )
    }

    /// Plays a route that is written as a [`Walk`] prints.
    pub fn replay(&self, route: &str) -> Result<Replay, Stop> {
        self.rules.replay(route, &self.budget())
    }

    /// The row, the column and the label of each thing that the script's `draw` yields for a state.
    pub fn drawn(&self, turn: &Turn) -> Result<Vec<([i64; 2], String)>, Stop> {
        Ok(self.rules.drawn(&turn.leaves, &self.budget())?)
    }
}
