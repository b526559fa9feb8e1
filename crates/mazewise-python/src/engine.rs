//! A maze and its solvers. Searches run without the GIL, and stop on Ctrl-C.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mazewise::render::{FileType, Picture, Screen};
use mazewise::{Cell, Edit, Error, Limits, Maze, Reason, Solution, Solver, Step, Strictness};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::answer::{Answer, Number};
use crate::checked::Checked;
use crate::field::{Arrivals, Field};
use crate::rules::{Keyword, Rules};
use crate::{MazeError, bad_input};

/// Seconds and megabytes.
pub type Bounds = (Option<f64>, Option<f64>);
pub type Pair = (u32, u32);
/// A kind, a time, a cell and a sentence.
pub type Happening = (String, Number, Pair, String);
type Explained = (String, Option<Pair>, Option<String>, Option<Number>);

pub fn pair(cell: Cell) -> Pair {
    (cell.row, cell.column)
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn limits((seconds, megabytes): Bounds) -> PyResult<Limits> {
    let refuse = |name| MazeError::new_err(format!("`{name}` is out of range; use a finite number, not negative"));
    let time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(|_| refuse("time_limit"))?;
    if megabytes.is_some_and(|megabytes| !(0.0..f64::INFINITY).contains(&megabytes)) {
        return Err(refuse("memory_limit"));
    }
    let limits = time.into_iter().fold(Limits::new(), Limits::time);
    Ok(megabytes.map(|megabytes| (megabytes * 1e6) as u64).into_iter().fold(limits, Limits::memory))
}

/// Runs `work` without the GIL, under limits that also stop it on Ctrl-C.
pub fn interruptibly<T: Send>(py: Python, bounds: Bounds, work: impl FnOnce(Limits) -> T + Send) -> PyResult<T> {
    let interrupt = Arc::new(Mutex::new(None));
    let noted = interrupt.clone();
    let limits = limits(bounds)?.watch(move |_| {
        Python::attach(|py| py.check_signals()).map_err(|raised| *locked(&noted) = Some(raised)).is_ok()
    });
    let outcome = py.detach(|| work(limits));
    locked(&interrupt).take().map_or(Ok(outcome), Err)
}

#[pyclass(frozen, module = "mazewise._native")]
pub struct Engine {
    maze: Maze,
    /// The solver that new ones are cloned from, which holds any prepared tables, and those not in use.
    solvers: Mutex<(Solver, Vec<Solver>)>,
}

impl Engine {
    pub fn new(maze: Maze) -> Self {
        Self { solvers: Mutex::new((Solver::new(&maze), Vec::new())), maze }
    }

    fn search<T: Send>(
        &self,
        py: Python,
        bounds: Bounds,
        work: impl FnOnce(&mut Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let outcome = interruptibly(py, bounds, |limits| {
            let mut solver = {
                let (first, idle) = &mut *locked(&self.solvers);
                idle.pop().unwrap_or_else(|| first.clone()).limits(limits)
            };
            let outcome = work(&mut solver);
            locked(&self.solvers).1.push(solver);
            outcome
        });
        outcome?.map_err(bad_input)
    }

    fn picture(&self, py: Python, subject: Option<Overlay>) -> PyResult<Picture> {
        let maze = &self.maze;
        match subject {
            None => Ok(Picture::map(maze)),
            Some(Overlay::Route(route)) => py.detach(|| Picture::route(maze, &route.parse()?)),
            Some(Overlay::RouteFrom(route, start)) => {
                py.detach(|| Picture::route(&maze.starting_at([start.0, start.1].into()), &route.parse()?))
            }
            Some(Overlay::Answer(answer)) => py.detach(|| Picture::new(maze, &answer.get().0)),
            Some(Overlay::Stuck(checked, way)) => {
                let mut ways = checked.get().0.softlocks().to_vec();
                let way = way.min(ways.len());
                ways.rotate_left(way);
                py.detach(|| Picture::softlocks(maze, &ways))
            }
            Some(Overlay::Field(field)) => py.detach(|| Ok(Picture::to_go(&field.get().to_go))),
        }
        .map_err(bad_input)
    }

    fn shape(&self) -> [u32; 2] {
        [self.maze.rows(), self.maze.columns()]
    }
}

/// What to draw on a maze.
#[derive(FromPyObject)]
enum Overlay {
    Route(String),
    RouteFrom(String, Pair),
    Answer(Py<Answer>),
    Field(Py<Field>),
    /// The soft-lock of this number in a report.
    Stuck(Py<Checked>, usize),
}

/// An answer, or why its query is wrong.
#[derive(IntoPyObject)]
enum Row {
    Answer(Answer),
    Wrong(String),
}

#[pymethods]
impl Engine {
    /// The shape, the starts and the goals.
    fn outline(&self) -> (Pair, Vec<Pair>, Vec<Pair>) {
        let maze = &self.maze;
        let [starts, goals] = [maze.starts(), maze.goals()].map(|ends| ends.iter().copied().map(pair).collect());
        ((maze.rows(), maze.columns()), starts, goals)
    }

    /// Each argument maps cells to values. A tile is written as in a level.
    fn edit(&self, tiles: &Bound<PyAny>, costs: &Bound<PyAny>, walls: &Bound<PyAny>) -> PyResult<Self> {
        let refuse = |error: Error| MazeError::new_err(format!("in `tiles`: {}; {}", error.message(), error.help()));
        let tiles = Keyword("tiles", tiles).by_cell(|tile| tile.text()?.parse().map(Edit::Tile).map_err(refuse))?;
        let costs = Keyword("costs", costs).by_cell(|cost| cost.number().map(Edit::Cost))?;
        let walls = Keyword("walls", walls).by_cell(|is_wall| Ok(Edit::Wall(is_wall.1.is_truthy()?)))?;
        self.maze.edit([tiles, costs, walls].into_iter().flatten()).map(Self::new).map_err(bad_input)
    }

    fn replace(&self, rules: &Bound<PyDict>) -> PyResult<Self> {
        Rules::new(rules)?.apply(self.maze.to_builder()).build().map(Self::new).map_err(bad_input)
    }

    fn to_level(&self) -> PyResult<String> {
        self.maze.to_level().map_err(bad_input)
    }

    fn prepare_for(&self, py: Python, queries: usize, bounds: Bounds) -> PyResult<()> {
        let prepared = self.search(py, bounds, |solver| {
            solver.prepare_for(queries);
            Ok(solver.clone())
        })?;
        // Only the solver just used has the tables, and it is the last to have gone idle.
        let (first, idle) = &mut *locked(&self.solvers);
        (*first, *idle) = (prepared, idle.pop().into_iter().collect());
        Ok(())
    }

    fn solve(&self, py: Python, ends: Option<(Bound<PyAny>, Bound<PyAny>)>, bounds: Bounds) -> PyResult<Answer> {
        let Some((start, goal)) = ends else { return self.search(py, bounds, Solver::solve).map(Answer) };
        let (start, goal) = (Keyword("start", &start).cell()?, Keyword("goal", &goal).cell()?);
        self.search(py, bounds, |solver| solver.solve_between(start, goal)).map(Answer)
    }

    /// `queries` is N×4, contiguous and in C order.
    fn batch(
        &self,
        py: Python,
        queries: PyReadonlyArray2<u32>,
        routes: bool,
        threads: usize,
        bounds: Bounds,
    ) -> PyResult<Vec<Row>> {
        let ends = |&[a, b, c, d]: &[u32; 4]| (Cell::new(a, b), Cell::new(c, d));
        let queries: Vec<_> = queries.as_slice()?.as_chunks().0.iter().map(ends).collect();
        let keep = |answer: Result<Solution, Error>| match answer {
            Ok(solution) => Row::Answer(Answer(solution)),
            Err(error) => Row::Wrong(error.to_string()),
        };
        let batch = if routes { Solver::batch } else { Solver::batch_times };
        self.search(py, bounds, |solver| Ok(batch(solver, &queries, NonZeroUsize::new(threads), keep)))
    }

    /// `starts` is some cells, or maps each to its time.
    fn earliest(
        &self,
        py: Python,
        starts: Option<Bound<PyAny>>,
        deadline: Option<f64>,
        bounds: Bounds,
    ) -> PyResult<Arrivals> {
        let starts = starts.as_ref().map(|starts| Keyword("start", starts));
        let earliest = match starts {
            Some(starts) if starts.1.is_instance_of::<PyDict>() => {
                let timed = starts.by_cell(|time| time.number())?;
                let maze = deadline.map_or(Ok(self.maze.clone()), |it| self.maze.until(it)).map_err(bad_input)?;
                Self::new(maze).search(py, bounds, |solver| solver.earliest_from_timed(timed))
            }
            starts => {
                let starts = starts.map(|starts| starts.cells()).transpose()?;
                self.search(py, bounds, |solver| match (starts, deadline) {
                    (None, _) if deadline.is_none() || self.maze.starts().is_empty() => solver.earliest(),
                    (starts, None) => solver.earliest_from(starts.unwrap_or_default()),
                    (starts, Some(deadline)) => {
                        solver.earliest_within(starts.unwrap_or_else(|| self.maze.starts().into()), deadline)
                    }
                })
            }
        };
        Ok(Arrivals { earliest: earliest?, shape: self.shape() })
    }

    /// `goals` maps each to its value.
    fn to_go(&self, py: Python, goals: Option<Bound<PyAny>>, bounds: Bounds) -> PyResult<Field> {
        let goals = goals.map(|goals| Keyword("goals", &goals).by_cell(|value| value.number())).transpose()?;
        let to_go = self.search(py, bounds, |solver| match goals {
            Some(goals) => solver.to_go_valued(goals),
            None => solver.to_go(),
        })?;
        Ok(Field { to_go, shape: self.shape() })
    }

    fn beside(&self, target: &Bound<PyAny>) -> PyResult<Self> {
        self.maze.beside(Keyword("beside", target).cell()?).map(Self::new).map_err(bad_input)
    }

    /// The maze with its new goal, or the limit that stopped the search for it.
    fn toward(&self, py: Python, target: &Bound<PyAny>, bounds: Bounds) -> PyResult<(Option<Self>, Option<String>)> {
        let target = Keyword("toward", target).cell()?;
        Ok(match self.search(py, bounds, |solver| solver.toward(target))? {
            Ok(maze) => (Some(Self::new(maze)), None),
            Err(limit) => (None, Some(limit.to_string())),
        })
    }

    /// The time if the route is valid, its violation if not, and its events.
    fn verify(
        &self,
        py: Python,
        route: &Bound<PyAny>,
    ) -> PyResult<(Option<Number>, Option<Happening>, Vec<Happening>)> {
        let route = Keyword("route", route).text()?;
        let trace = py.detach(|| self.maze.replay(&route.parse()?)).map_err(bad_input)?;
        let violation = trace.result().err().map(|it| (it.rule.into(), it.time.into(), pair(it.cell), it.to_string()));
        let events =
            trace.events().iter().map(|it| (it.kind.to_string(), it.time.into(), pair(it.cell), it.to_string()));
        Ok((trace.result().ok().map(Number::from), violation, events.collect()))
    }

    fn lurd(&self, py: Python, route: &str) -> PyResult<Option<String>> {
        Ok(py.detach(|| self.maze.replay(&route.parse()?)).map_err(bad_input)?.lurd())
    }

    /// The fields of each `Step`, by name.
    fn steps<'py>(&self, py: Python<'py>, route: &str) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let trace = py.detach(|| self.maze.replay(&route.parse()?)).map_err(bad_input)?;
        let mut visits = trace.path().iter().peekable();
        let fields = |(number, step): (usize, &Step)| {
            let path = std::iter::from_fn(|| visits.next_if(|visit| visit.step == number));
            let fields = PyDict::new(py);
            fields.set_item("action", step.action.map(|action| action.to_string()))?;
            fields.set_item("time", Number::from(step.time))?;
            fields.set_item("cell", pair(step.cell))?;
            fields.set_item("path", Vec::from_iter(path.map(|visit| pair(visit.cell))))?;
            fields.set_item("facing", step.facing.map(|facing| facing.to_string()))?;
            fields.set_item("size", step.size)?;
            fields.set_item("shield", step.shield)?;
            fields.set_item("energy", step.energy)?;
            fields.set_item("climbs", step.climbs)?;
            fields.set_item("keys", trace.keys(number).into_py_dict(py)?)?;
            fields.set_item("counters", trace.counters(number).into_py_dict(py)?)?;
            Ok(fields)
        };
        trace.steps().iter().enumerate().map(fields).collect()
    }

    fn check(&self, py: Python, strictness: &str, bounds: Bounds) -> PyResult<Checked> {
        let strictness = match strictness {
            "strict" => Strictness::Strict,
            "eased" => Strictness::Eased,
            _ => Strictness::Hard,
        };
        self.search(py, bounds, |solver| solver.check(strictness)).map(Checked)
    }

    /// The sentence, the nearest cell, the route to it, and the time once mended.
    fn reason(&self, py: Python, bounds: Bounds) -> PyResult<Option<Explained>> {
        let plain = |it: Reason| {
            let (nearest, route) = it.approach().map(|(cell, route)| (pair(cell), route.to_string())).unzip();
            (it.to_string(), nearest, route, it.mended().map(|mended| mended.1.into()))
        };
        Ok(self.search(py, bounds, Solver::reason)?.map(plain))
    }

    /// The bytes of the kind of picture that `name` ends in.
    fn draw(&self, py: Python, name: PathBuf, subject: Option<Overlay>) -> PyResult<Vec<u8>> {
        let kind = FileType::of(name).map_err(bad_input)?;
        let picture = self.picture(py, subject)?;
        py.detach(|| picture.file(kind)).map_err(bad_input)
    }

    fn text(&self, py: Python, subject: Option<Overlay>) -> PyResult<String> {
        let picture = self.picture(py, subject)?;
        Ok(py.detach(|| picture.text(Screen::new().size(60, 100))))
    }
}
