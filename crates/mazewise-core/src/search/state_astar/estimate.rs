//! Lower bounds on the time at which a state can get to an end.
//!
//! Distances are the [`Optimistic`] walker's, by way of its [`Waypoint`]s.
//!
//! That walker climbs freely, which says little about one with few climbs. So the bound is taken again with a toll
//! on each climb, and the toll is refunded for each that the walker has left. No route that it can take gains by
//! that, whatever the toll. This is Lagrangian relaxation.
//!
//! ```text
//!   S # # # T     With one climb, the truth is 6. With no toll, the bound is 4.
//!   . . . . .     With a toll of 1, it is the lesser of 4 + 3 and 6, less 1 refunded: 5.
//! ```

use super::field::{DistanceField, Ruler, Target};
use super::optimistic::Optimistic;
use super::optimistic_graph::{Boost, OptimisticGraph};
use super::pushes::Pushes;
use super::sets::Sets;
use super::tours::Tours;
use super::waypoints::Waypoint;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Shrinks};
use crate::rules::{self, State, StatePart, StateStore, Usable};
use crate::time::NEVER;

pub(crate) struct Estimate {
    waypoints: Vec<Waypoint>,
    /// The handles of the items and of what is gone that were last asked about, and the waypoints that they lack.
    missing: Option<([u32; 2], u64)>,
    pushes: Option<Pushes>,
    pace: u64,
    /// With this, the fields already heed the pace.
    boost: Option<Boost>,
    free: Tours,
    /// Each with its toll.
    tolled: Vec<(u64, Tours)>,
    /// The fewest climbs on the way to an end.
    climbs: DistanceField,
    /// The start, if no field knows it because the walker can't come back there.
    unknown: Option<Cell>,
    /// The ends are the goals, so the deadline and the size to finish at count too.
    is_for_finishing: bool,
}

impl Estimate {
    /// For finishing, as if the map were open floor. It costs nothing that grows with the map.
    pub(super) fn across_open_floor(maze: &Maze, start: Cell, budget: &Budget) -> Result<Self, Limit> {
        if !maze.guarantees(Guarantees::STEPS_TAKE_TIME) {
            return Self::new(maze, Ruler::Open(start), &[], Vec::new(), budget);
        }
        Self::new(maze, Ruler::Open(start), &goals(maze, budget)?, Waypoint::to_finish(maze), budget)
    }

    /// The same, heeding the blocks that must be pushed onto plates to finish.
    pub(super) fn with_pushes(self, maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self { pushes: Pushes::new(maze, budget)?, ..self })
    }

    /// For [`to_end`](Self::to_end) alone. `None` where moves may lead anywhere.
    pub fn straight_to_goals(maze: &Maze, start: Cell, budget: &Budget) -> Result<Option<Self>, Limit> {
        let Some(optimistic) = Optimistic::new(maze, start, budget)? else { return Ok(None) };
        let ruler = Ruler::Graph { graph: &OptimisticGraph::new(&optimistic, budget)?, toll: 0 };
        Self::new(maze, ruler, &goals(maze, budget)?, Vec::new(), budget).map(Some)
    }

    /// For finishing, by way of `waypoints` and of whatever else is needed.
    pub(super) fn to_finish(
        optimistic: &Optimistic,
        mut waypoints: Vec<Waypoint>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let maze = optimistic.maze;
        let ends = goals(maze, budget)?;
        Waypoint::add_needed(&mut waypoints, optimistic, &ends, 0..maze.locks().all.len(), budget)?;
        let graph = OptimisticGraph::boosted(optimistic, budget)?;
        let mut estimate = Self::new(maze, Ruler::Graph { graph: &graph, toll: 0 }, &ends, waypoints, budget)?;
        if !optimistic.enterable.has(optimistic.start) {
            estimate.unknown = Some(optimistic.start);
        } else if !maze.guarantees(Guarantees::NO_CLIMBS) && is_enabled("tolls") {
            estimate.add_tolls(maze, &graph, &ends, optimistic.start, budget)?;
        }
        Ok(estimate)
    }

    /// For getting to each of `ends`. Every state on one of them has the same time left, so the first that a search
    /// hands out there is the earliest.
    pub(super) fn to_each(
        maze: &Maze,
        optimistic: &Optimistic,
        ends: &[Target],
        locks: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut waypoints = Vec::new();
        Waypoint::add_needed(&mut waypoints, optimistic, ends, locks, budget)?;
        let estimate = Self::new(
            maze,
            Ruler::Graph { graph: &OptimisticGraph::new(optimistic, budget)?, toll: 0 },
            ends,
            waypoints,
            budget,
        )?;
        let unknown = Some(optimistic.start).filter(|&start| !optimistic.enterable.has(start));
        Ok(Self { unknown, is_for_finishing: false, ..estimate })
    }

    fn new(
        maze: &Maze,
        ruler: Ruler,
        ends: &[Target],
        waypoints: Vec<Waypoint>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let free = Tours::new(maze, ruler, ends, &waypoints, budget)?;
        Ok(Self {
            waypoints,
            missing: None,
            pushes: None,
            pace: maze.quickest_pace(),
            boost: if let Ruler::Graph { graph, .. } = ruler { graph.boost } else { None },
            free,
            tolled: Vec::new(),
            climbs: DistanceField::Zero,
            unknown: None,
            is_for_finishing: true,
        })
    }

    /// The bound at the start rises with the toll and then falls, so this doubles it until it falls.
    fn add_tolls(
        &mut self,
        maze: &Maze,
        graph: &OptimisticGraph,
        ends: &[Target],
        start: Cell,
        budget: &Budget,
    ) -> Result<(), Limit> {
        const MOST_KEPT: usize = 3;
        const MOST_DOUBLINGS: u32 = 20;
        let climbs = maze.settings().climbs;
        self.climbs = DistanceField::new(maze, Ruler::Climbs(graph), ends.iter().copied(), budget)?;
        if self.climbs.at(start) > climbs {
            return Ok(());
        }
        let all_keys = u64::MAX.unbounded_shr(64 - self.waypoints.len() as u32);
        let mut highest = self.free.time(start, all_keys)?;
        for toll in (0..MOST_DOUBLINGS).map(|doublings| maze.units().straight << doublings) {
            let mut tours = Tours::new(maze, Ruler::Graph { graph, toll }, ends, &self.waypoints, budget)?;
            let bound = tours.time(start, all_keys)?.saturating_sub(toll.saturating_mul(climbs));
            if self.tolled.len() == MOST_KEPT {
                self.tolled.remove(0);
            }
            self.tolled.push((toll, tours));
            if bound <= highest {
                break;
            }
            highest = bound;
        }
        Ok(())
    }

    /// The locks of its waypoints. It is the sharper if a search tracks them.
    pub(super) fn locks(&self) -> impl Iterator<Item = usize> {
        self.waypoints.iter().filter_map(|waypoint| if let Waypoint::Key(lock) = waypoint { Some(*lock) } else { None })
    }

    /// Its other waypoints, which a search must track.
    pub(super) fn coins(&self) -> impl Iterator<Item = Usable> {
        let coin =
            |waypoint: &Waypoint| if let Waypoint::Coin(cell) = waypoint { Some(Usable::Once(*cell)) } else { None };
        self.waypoints.iter().filter_map(coin)
    }

    /// Before a search with a store of its own.
    pub(super) fn forget_handles(&mut self) {
        self.missing = None;
        if let Some(pushes) = &mut self.pushes {
            pushes.forget_handles();
        }
    }

    /// A bit for each waypoint that `state` has yet to visit.
    #[inline]
    fn missing(&mut self, maze: &Maze, sets: &Sets, state: &State) -> u64 {
        let handles = [state.items, state.gone];
        if let Some((_, missing)) = self.missing.filter(|known| known.0 == handles) {
            return missing;
        }
        let is_missing = |waypoint: &Waypoint| !waypoint.is_done(maze, sets, state);
        let missing =
            self.waypoints.iter().rev().fold(0, |missing, waypoint| missing << 1 | u64::from(is_missing(waypoint)));
        self.missing.insert((handles, missing)).1
    }

    /// A time before which `state` can't be at an end, or `None` if it never can.
    #[inline]
    pub(super) fn bound(&mut self, maze: &Maze, sets: &Sets, state: &State) -> Result<Option<u64>, Limit> {
        let missing = self.missing(maze, sets, state);
        let mut left = if self.unknown == Some(state.cell) { 0 } else { self.time_left(maze, state, missing)? };
        left = match self.boost {
            Some(boost) if left != NEVER => {
                let values = maze.counters().all.iter().zip(sets.words(StatePart::Counters, state.counters));
                let ticks =
                    values.filter(|it| Boost::hastens(maze, it.0)).map(|(tally, value)| value - tally.counter.min);
                left.saturating_sub(boost.saving(ticks.max().unwrap_or(0)))
            }
            _ => at_pace(left, self.pace),
        };
        if let Some(pushes) = &mut self.pushes {
            left = left.max(at_pace(pushes.time(maze, sets, state)?, self.pace));
        }
        if left == NEVER {
            return Ok(None);
        }
        let arrival = maze.units().after_length(state.time, left);
        if !self.is_for_finishing {
            return Ok(Some(arrival));
        }
        let body = &maze.settings().body;
        let finish = match body.finish_size.map(|_| body.finish_stage() as u64) {
            None => arrival,
            Some(stage) if body.shrinks == Shrinks::Clock => arrival.max(stage * body.every()),
            Some(stage) => arrival.saturating_add(stage.saturating_sub(state.stage.into()) * body.every()),
        };
        Ok((finish <= rules::latest(maze)).then_some(finish))
    }

    #[inline]
    fn time_left(&mut self, maze: &Maze, state: &State, missing: u64) -> Result<u64, Limit> {
        let climbs_left = maze.settings().climbs - u64::from(state.climbed);
        if self.climbs.at(state.cell) > climbs_left {
            return Ok(NEVER);
        }
        let mut left = self.free.time(state.cell, missing)?;
        for (toll, tours) in &mut self.tolled {
            left = left.max(tours.time(state.cell, missing)?.saturating_sub(toll.saturating_mul(climbs_left)));
        }
        Ok(left)
    }

    /// A bound on the time from `cell` straight to an end.
    pub fn to_end(&self, cell: Cell) -> u64 {
        self.free.to_end.at(cell)
    }
}

/// A bound that overflows stays a bound, and doesn't become [`NEVER`].
#[inline]
fn at_pace(length: u64, pace: u64) -> u64 {
    if length == NEVER { NEVER } else { length.saturating_mul(pace).min(NEVER - 1) }
}

fn goals(maze: &Maze, budget: &Budget) -> Result<Table<Target>, Limit> {
    Table::of(maze.goals().iter().map(|&goal| (goal, 0)), budget)
}
