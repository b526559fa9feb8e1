//! Where a level falls short of what its author expects, and signs of a slip in writing it.

use super::facts::Flaw;
use crate::budget::{Budget, Limit};
use crate::error::nearest;
use crate::grid::Cell;
use crate::maze::{Landmark, Maze};
use crate::route::Route;
use crate::route::facts::NamedCell;
use crate::search::{self, Solution};

/// An expectation that a level doesn't meet, or a warning. It prints as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The key of `[expect]`: `time`, `must_visit` or `reach_all`; or `entrance`, for one of several that has no route.
    /// For a warning, `no_walls`, `no_goal`, `keyless_door` or `edge_room`.
    pub kind: &'static str,
    /// Where it is, if it has a place.
    pub cell: Option<Cell>,
    /// A best route that shows it: one that is too quick or too slow, or that skips what it mustn't.
    pub route: Option<Route>,
    /// The start from which it was found, if that matters.
    pub start: Option<Cell>,
    /// The same, if the maze has several.
    pub(crate) entrance: Option<NamedCell>,
    pub(crate) flaw: Flaw,
}

impl Finding {
    pub(super) fn new(kind: &'static str, flaw: Flaw) -> Self {
        Self { kind, cell: None, route: None, start: None, entrance: None, flaw }
    }
}

pub(super) fn wrong_time(maze: &Maze, solution: &Solution) -> Option<Finding> {
    /// So that a time meets a range that is written as it prints.
    const PRINTED: f64 = 5e-10;
    let (time, [least, most]) = solution.time().zip(maze.metadata().time)?;
    let finding = Finding::new("time", Flaw::Time { time, least, most });
    let is_met = (least - PRINTED..=most + PRINTED).contains(&time.as_f64());
    (!is_met).then(|| Finding { route: solution.route().cloned(), ..finding })
}

/// `best` is a best route of `maze`.
pub(super) fn bypass(
    maze: &Maze,
    start: Cell,
    best: &Solution,
    landmark: &Landmark,
    budget: &Budget,
) -> Result<Option<Finding>, Limit> {
    if landmark.cells.contains(&start) {
        return Ok(None);
    }
    let mut bypass = best.clone();
    if best.path().iter().any(|cell| landmark.cells.contains(cell)) {
        let _lease = budget.lease(maze.bytes())?;
        let barred = maze.forbidding(&landmark.cells);
        bypass = Solution::new(&barred, start, Ok(search::best(&barred, start, true, budget)?));
    }
    let Some(time) = bypass.time() else { return Ok(None) };
    let flaw = Flaw::Bypass { name: landmark.name.clone(), time, is_on_map: !landmark.cells.is_empty() };
    let finding = Finding::new("must_visit", flaw);
    Ok(Some(Finding { cell: landmark.cells.first().copied(), route: bypass.route().cloned(), ..finding }))
}

pub(super) fn warnings(maze: &Maze) -> Vec<Finding> {
    let no_walls = maze.metadata().lacks_walls.then(|| Finding::new("no_walls", Flaw::NoWalls));
    // A map with several entrances is there to be passed through.
    let lacks_goal = maze.check_finish().is_err()
        && !maze.metadata().reach_all
        && maze.starts().len() < 2
        && maze.metadata().entrances.is_empty();
    let no_goal = lacks_goal.then(|| Finding::new("no_goal", Flaw::NoGoal));
    let keys: Vec<&str> = maze.locks().with_keys().map(|lock| &*lock.name).collect();
    let keyless = maze.locks().all.iter().filter(|lock| lock.key_cells.is_empty()).map(|lock| {
        let cell = lock.doors[0][0];
        let nearest = nearest(&lock.name, &keys).map(String::from);
        let flaw = Flaw::KeylessDoor { name: lock.name.clone(), at: NamedCell::new(maze, cell), nearest };
        Finding { cell: Some(cell), ..Finding::new("keyless_door", flaw) }
    });
    no_walls.into_iter().chain(no_goal).chain(keyless).collect()
}
