//! Breadth-first search over all modes at once, on bit planes. The moves onto and off a `UNIQUE` cell are the only ones
//! that are made a walker at a time.

use super::fronts::Fronts;
use super::kinds::{self, ACTIONS, Kinds, UNIQUE};
use super::modes::{Modes, Plan};
use super::predecessors::Predecessors;
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::{Cell, ones};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules;
use crate::search::outcome::Found;
use crate::search::state_astar::{Tracked, Walk};

pub(super) struct WaveTask<'a> {
    pub with_route: bool,
    /// For the earliest times, in place of finishing.
    pub times: Option<&'a mut [u64]>,
}

/// A mode, on a cell.
type LoneWalker = (usize, Cell);

/// A walker that a single move brings, and the walker and the action that it came by.
type Arrival = (LoneWalker, Option<(LoneWalker, Action)>);

/// How far ahead a single move may arrive.
const HORIZON: usize = 64;

/// `Ok(None)` says that the maze doesn't suit this method, which may turn out only on the way.
pub(super) fn search(
    maze: &Maze,
    start: Cell,
    kinds: &Kinds,
    task: WaveTask,
    budget: &Budget,
) -> Result<Option<Option<Found>>, Limit> {
    let shape = maze.shape();
    if !maze.guarantees(Guarantees::NO_TIMED_TRAPS) || maze.goals().is_empty() && task.times.is_none() {
        return Ok(None);
    }
    let _lease = budget.lease_planes(shape, kinds.count + 3)?;
    let mut walk = Walk::new(maze, start, &Tracked::all(maze), budget)?;
    let mut modes = Modes::new(maze, Plan::new(maze).expect("the engine accepts the maze"), budget);
    if modes.of(&walk.start, &walk.sets)?.rank > 1 {
        return Ok(None);
    }
    let Some(predecessors) = Predecessors::new(&mut walk, kinds, &mut modes)? else { return Ok(None) };
    if predecessors.planes[usize::from(UNIQUE)].count() > 64 + shape.len() / 256 {
        return Ok(None);
    }
    let period = maze.world.movers.as_ref().map_or(1, |movers| movers.period as usize);
    let fronts = match Fronts::new(&predecessors, &modes, period, task.with_route || task.times.is_some(), budget) {
        Ok(Some(fronts)) => fronts,
        Ok(None) | Err(Limit::Memory) => return Ok(None),
        Err(limit) => return Err(limit),
    };
    let arrivals = Vec::from_iter((0..HORIZON).map(|_| Table::new(budget)));
    Waves { walk, kinds, modes, predecessors, fronts, arrivals, singles: Dictionary::new(budget) }.run(task)
}

struct Waves<'a> {
    walk: Walk<'a>,
    kinds: &'a Kinds,
    modes: Modes<'a>,
    predecessors: Predecessors,
    fronts: Fronts,
    /// By their times, round and round.
    arrivals: Vec<Table<Arrival>>,
    /// The arrivals that were kept.
    singles: Dictionary<LoneWalker, Option<(LoneWalker, Action)>>,
}

impl Waves<'_> {
    fn run(mut self, task: WaveTask) -> Result<Option<Option<Found>>, Limit> {
        let Walk { maze, budget, start, .. } = self.walk;
        self.arrivals[0].push(((0, start.cell), None))?;
        let mut watched = Vec::new();
        for time in 0..=rules::latest(maze).min(u32::MAX.into()) as usize {
            if time == u32::MAX as usize {
                return Ok(None);
            }
            self.fronts.tick(time, &mut watched, budget)?;
            while let Some(((mode, cell), came_by)) = self.arrivals[time % HORIZON].pop() {
                if self.fronts.add(mode, cell, time) {
                    self.singles.insert((mode, cell), came_by)?;
                    watched.push((mode, cell));
                }
            }
            for (mode, cell) in watched.drain(..) {
                if task.times.is_none() && self.walk.has_finished(&self.modes.state(mode, cell, time as u64)) {
                    let route = task.with_route.then(|| self.route((mode, cell), time as u64));
                    return Ok(Some(Some(Found { time: time as u64, route })));
                }
                if !self.move_singly((mode, cell), time)? {
                    return Ok(None);
                }
            }
            if self.fronts.is_still() && self.arrivals.iter().all(|arrivals| arrivals.is_empty()) {
                break;
            }
        }
        if let Some(times) = task.times {
            for cell in maze.shape().cells() {
                budget.spend_overhead(1)?;
                let earliest = (0..self.modes.len()).filter_map(|mode| self.fronts.time(mode, cell));
                let time = &mut times[maze.shape().index(cell)];
                *time = earliest.fold(*time, u64::min);
            }
        }
        Ok(Some(None))
    }

    fn is_unique(&self, cell: Cell) -> bool {
        let shape = self.walk.maze.shape();
        shape.contains(cell) && self.kinds.cells[shape.index(cell)] == UNIQUE
    }

    /// Makes the moves that no predecessor does. `false` if one takes too long, or leads to a mode that has no planes.
    fn move_singly(&mut self, (mode, cell): LoneWalker, time: usize) -> Result<bool, Limit> {
        let state = self.modes.state(mode, cell, time as u64);
        for &action in &ACTIONS[..kinds::ways(self.walk.maze)] {
            if !self.is_unique(cell) && !self.is_unique(cell.after(action)) {
                continue;
            }
            self.walk.budget.spend_overhead(6)?;
            let Ok(next) = self.walk.step(&state, action)?.outcome else { continue };
            let next_mode = usize::from(self.modes.of(&next, &self.walk.sets)?.number);
            if next_mode >= self.predecessors.into.len() || next.time - state.time >= HORIZON as u64 {
                return Ok(false);
            }
            self.arrivals[next.time as usize % HORIZON].push(((next_mode, next.cell), Some(((mode, cell), action))))?;
        }
        Ok(!self.walk.overflowed)
    }

    fn route(&self, mut walker: LoneWalker, mut time: u64) -> Route {
        let mut backwards = Route::default();
        while let Some((before, action)) =
            self.singles.get(&walker).copied().unwrap_or_else(|| self.pulled(walker, time))
        {
            backwards.push(action, 1);
            walker = before;
            time = self.fronts.time(before.0, before.1).expect("a walker that moved was reached");
        }
        backwards.reversed()
    }

    /// A walker that a predecessor took to this one at `time`, and its action.
    fn pulled(&self, (mode, cell): LoneWalker, time: u64) -> Option<(LoneWalker, Action)> {
        let shape = self.walk.maze.shape();
        let kind = self.kinds.cells[shape.index(cell)];
        let predecessors = self.predecessors.into[mode]
            .iter()
            .filter(|predecessor| self.predecessors.masks[predecessor.mask] >> kind & 1 != 0);
        let mut ways = predecessors
            .flat_map(|predecessor| ones(predecessor.ways.into()).map(move |way| (predecessor, ACTIONS[way])));
        let found = ways.find_map(|(predecessor, action)| {
            let before = if action.is_move() { cell.before(action) } else { cell };
            let was_there = shape.contains(before)
                && !self.is_unique(before)
                && self
                    .fronts
                    .time(predecessor.from, before)
                    .is_some_and(|then| then + predecessor.ticks as u64 == time);
            was_there.then_some(((predecessor.from, before), action))
        });
        debug_assert!(found.is_some(), "every other walker was pulled");
        found
    }
}
