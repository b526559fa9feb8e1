//! Lower bounds on the time at which a state can get to an end.
//!
//! Distances are the [`Favoured`] walker's, at the quickest pace, by way of its [`Errand`]s.
//!
//! That walker climbs freely, which says little about one with few climbs. So the bound is taken again with a toll
//! on each climb, and the toll is refunded for each that the walker has left. No route that it can take gains by
//! that, whatever the toll. This is Lagrangian relaxation.
//!
//! ```text
//!   S # # # T     With one climb, the truth is 6. With no toll, the bound is 4.
//!   . . . . .     With a toll of 1, it is the lesser of 4 + 3 and 6, less 1 refunded: 5.
//! ```

use super::errands::Errand;
use super::favoured::Favoured;
use super::field::{End, Field, Ruler};
use super::pushes::Pushes;
use super::sets::Sets;
use super::tours::Tours;
use crate::budget::{Budget, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Shrinks};
use crate::rules::{self, State, Usable};
use crate::search::graph::Graph;
use crate::time::NEVER;

pub(crate) struct Estimate {
    errands: Vec<Errand>,
    /// The handles of the items and of what is gone that were last asked about, and the errands that they lack.
    missing: Option<([u32; 2], u64)>,
    pushes: Option<Pushes>,
    pace: u64,
    free: Tours,
    /// Each with its toll.
    tolled: Vec<(u64, Tours)>,
    /// The fewest climbs on the way to an end.
    climbs: Field,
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
        Self::new(maze, Ruler::Open(start), &goals(maze, budget)?, Errand::to_finish(maze), budget)
    }

    /// The same, heeding the blocks that must be pushed onto plates to finish.
    pub(super) fn with_pushes(self, maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self { pushes: Pushes::new(maze, budget)?, ..self })
    }

    /// For [`to_end`](Self::to_end) alone. `None` where moves may lead anywhere.
    pub fn straight_to_goals(maze: &Maze, start: Cell, budget: &Budget) -> Result<Option<Self>, Limit> {
        let Some(favoured) = Favoured::new(maze, start, budget)? else { return Ok(None) };
        let ruler = Ruler::Graph { graph: &favoured.graph(budget)?, toll: 0 };
        Self::new(maze, ruler, &goals(maze, budget)?, Vec::new(), budget).map(Some)
    }

    /// For finishing, by way of `errands` and of whatever else is needed.
    pub(super) fn to_finish(favoured: &Favoured, mut errands: Vec<Errand>, budget: &Budget) -> Result<Self, Limit> {
        let maze = favoured.maze;
        let ends = goals(maze, budget)?;
        Errand::add_needed(&mut errands, favoured, &ends, 0..maze.locks().all.len(), budget)?;
        let graph = favoured.graph(budget)?;
        let mut estimate = Self::new(maze, Ruler::Graph { graph: &graph, toll: 0 }, &ends, errands, budget)?;
        if !favoured.enterable.has(favoured.start) {
            estimate.unknown = Some(favoured.start);
        } else if !maze.guarantees(Guarantees::NO_CLIMBS) {
            estimate.add_tolls(maze, &graph, &ends, favoured.start, budget)?;
        }
        Ok(estimate)
    }

    /// For getting to each of `ends`. Every state on one of them has the same time left, so the first that a search
    /// hands out there is the earliest.
    pub(super) fn to_each(
        maze: &Maze,
        favoured: &Favoured,
        ends: &[End],
        locks: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut errands = Vec::new();
        Errand::add_needed(&mut errands, favoured, ends, locks, budget)?;
        let estimate =
            Self::new(maze, Ruler::Graph { graph: &favoured.graph(budget)?, toll: 0 }, ends, errands, budget)?;
        let unknown = Some(favoured.start).filter(|&start| !favoured.enterable.has(start));
        Ok(Self { unknown, is_for_finishing: false, ..estimate })
    }

    fn new(maze: &Maze, ruler: Ruler, ends: &[End], errands: Vec<Errand>, budget: &Budget) -> Result<Self, Limit> {
        let free = Tours::new(maze, ruler, ends, &errands, budget)?;
        Ok(Self {
            errands,
            missing: None,
            pushes: None,
            pace: maze.quickest_pace(),
            free,
            tolled: Vec::new(),
            climbs: Field::Zero,
            unknown: None,
            is_for_finishing: true,
        })
    }

    /// The bound at the start rises with the toll and then falls, so this doubles it until it falls.
    fn add_tolls(
        &mut self,
        maze: &Maze,
        graph: &Graph,
        ends: &[End],
        start: Cell,
        budget: &Budget,
    ) -> Result<(), Limit> {
        const MOST_KEPT: usize = 3;
        const MOST_DOUBLINGS: u32 = 20;
        let climbs = maze.settings().climbs;
        self.climbs = Field::new(maze, Ruler::Climbs(graph), ends.iter().copied(), budget)?;
        if self.climbs.at(start) > climbs {
            return Ok(());
        }
        let all_keys = u64::MAX.unbounded_shr(64 - self.errands.len() as u32);
        let mut highest = self.free.time(start, all_keys)?;
        for toll in (0..MOST_DOUBLINGS).map(|doublings| maze.units().straight << doublings) {
            let mut tours = Tours::new(maze, Ruler::Graph { graph, toll }, ends, &self.errands, budget)?;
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

    /// The locks of its errands. It is the sharper if a search tracks them.
    pub(super) fn locks(&self) -> impl Iterator<Item = usize> {
        self.errands.iter().filter_map(|errand| if let Errand::Key(lock) = errand { Some(*lock) } else { None })
    }

    /// Its other errands, which a search must track.
    pub(super) fn coins(&self) -> impl Iterator<Item = Usable> {
        let coin = |errand: &Errand| if let Errand::Coin(cell) = errand { Some(Usable::Once(*cell)) } else { None };
        self.errands.iter().filter_map(coin)
    }

    /// Before a search with a ledger of its own.
    pub(super) fn forget_handles(&mut self) {
        self.missing = None;
        if let Some(pushes) = &mut self.pushes {
            pushes.forget_handles();
        }
    }

    /// A bit for each errand that `state` has yet to run.
    #[inline]
    fn missing(&mut self, maze: &Maze, sets: &Sets, state: &State) -> u64 {
        let handles = [state.items, state.gone];
        if let Some((_, missing)) = self.missing.filter(|known| known.0 == handles) {
            return missing;
        }
        let is_missing = |errand: &Errand| !errand.is_done(maze, sets, state);
        let missing = self.errands.iter().rev().fold(0, |missing, errand| missing << 1 | u64::from(is_missing(errand)));
        self.missing.insert((handles, missing)).1
    }

    /// A time before which `state` can't be at an end, or `None` if it never can.
    #[inline]
    pub(super) fn bound(&mut self, maze: &Maze, sets: &Sets, state: &State) -> Result<Option<u64>, Limit> {
        let missing = self.missing(maze, sets, state);
        let mut left = if self.unknown == Some(state.cell) { 0 } else { self.time_left(maze, state, missing)? };
        if let Some(pushes) = &mut self.pushes {
            left = left.max(pushes.time(maze, sets, state)?);
        }
        if left == NEVER {
            return Ok(None);
        }
        let arrival = maze.units().after_length(state.time, left.saturating_mul(self.pace));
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

fn goals(maze: &Maze, budget: &Budget) -> Result<Table<End>, Limit> {
    Table::of(maze.goals().iter().map(|&goal| (goal, 0)), budget)
}
