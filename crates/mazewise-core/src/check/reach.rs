//! The cells that a walker can get to, however long that takes.

use super::graph::{Collectibles, Regions, StateGraph};
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Lease, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::{self, Effect, State};
use crate::search;
use crate::search::state_astar::{Tracked, Walk};
use crate::time::NEVER;

pub(super) struct Reach {
    /// Where an action can end.
    pub stays: Bits,
    /// Those, and where it can slide or be carried over.
    pub passes: Bits,
    _lease: Lease,
}

impl Reach {
    /// From any of `starts`. `maze` has no deadline.
    pub fn from_starts(maze: &Maze, starts: &[Cell], budget: &Budget) -> Result<Self, Limit> {
        let is_unchanging = maze.guarantees(Guarantees::NO_RESOURCES | Guarantees::ONE_SIZE | Guarantees::STILL_MAP);
        let has_sets = !maze.guarantees(Guarantees::NO_KEYS | Guarantees::NO_OTHER_STATE);
        if !maze.guarantees(Guarantees::LOCAL_MOVES) || is_unchanging && has_sets {
            let from = |start: Cell| Self::after(maze, start, &[&Route::default()], budget);
            return starts[1..].iter().try_fold(from(starts[0])?, |all, &start| Ok(all.with(&from(start)?)));
        }
        let _lease = budget.lease_planes(maze.shape(), 2)?;
        let stays = stays(maze, starts, budget)?;
        Ok(Self { passes: stays.clone(), stays, _lease })
    }

    pub fn with(self, other: &Self) -> Self {
        Self { stays: self.stays.with(&other.stays), passes: self.passes.with(&other.passes), ..self }
    }

    /// From the end of any of `routes`, all of whose actions are allowed.
    pub fn after(maze: &Maze, start: Cell, routes: &[&Route], budget: &Budget) -> Result<Self, Limit> {
        let _lease = budget.lease_planes(maze.shape(), 4)?;
        let mut reach = Self { stays: Bits::empty(maze.shape()), passes: Bits::empty(maze.shape()), _lease };
        let graph = StateGraph::by_areas(Walk::new(maze, start, &Tracked::all(maze), budget)?)?;
        let mut regions = Regions::new(graph, Collectibles::new(maze, &[], budget)?);
        regions.graph.walk.goes_on = true;

        let mut pending = Table::new(budget);
        for route in routes {
            pending.push(regions.graph.walk.end_of(route)?)?;
        }
        let mut seen = Dictionary::new(budget);
        let mut members = Table::new(budget);
        let mut moves = Table::new(budget);
        let mut done = 0;
        while let Some(&state) = pending.get(done) {
            done += 1;
            let region = regions.of(state)?;
            if seen.insert(region, ())?.is_some() {
                continue;
            }
            members.clear();
            regions.members(&region, &mut members)?;
            for node in members.iter() {
                regions.graph.add_cells(node, &mut reach.stays)?;
                moves.clear();
                regions.moves(node, &mut moves)?;
                for step in moves.iter() {
                    let before = State { cell: step.from, time: node.time + step.waits, ..*node };
                    reach.add_passed(&mut regions.graph.walk, &before, step.action);
                    pending.push(step.to)?;
                }
            }
            if seen.len().is_power_of_two() && reach.is_everywhere(maze, budget)? {
                break;
            }
        }
        reach.passes = reach.passes.with(&reach.stays);
        if regions.graph.walk.overflowed { Err(Limit::Range) } else { Ok(reach) }
    }

    fn add_passed(&mut self, walk: &mut Walk, before: &State, action: Action) {
        let shape = self.passes.shape;
        let entered = walk.maze.tiles().properties(shape.index(before.cell.after(action)));
        if action.is_move() && entered.is_some_and(|tile| tile.motion.is_some()) {
            let mut effects = Vec::new();
            let is_allowed = rules::step(walk.maze, &mut walk.sets, before, action, &mut effects).is_ok();
            debug_assert!(is_allowed);
            for (_, effect) in effects {
                if let Effect::Stepped(cell, _) = effect {
                    self.passes.set(shape.index(cell), true);
                }
            }
        }
    }

    fn is_everywhere(&self, maze: &Maze, budget: &Budget) -> Result<bool, Limit> {
        budget.spend_on_bytes(maze.shape().len() / 2)?;
        let tiles = maze.tiles();
        let floor = if maze.guarantees(Guarantees::NO_SHIELD) { tiles.harmless() } else { tiles.open.clone() };
        Ok(maze.goals().iter().all(|&goal| self.stays.has(goal))
            && !floor.without(&self.stays).without(&self.passes).any())
    }
}

/// By the engines that find the earliest times.
pub(super) fn stays(maze: &Maze, starts: &[Cell], budget: &Budget) -> Result<Bits, Limit> {
    let times = search::earliest(maze, starts, budget)?;
    let mut reached = Bits::empty(maze.shape());
    for (word, times) in reached.words.iter_mut().zip(times.chunks(64)) {
        *word = times.iter().rev().fold(0, |word, &time| word << 1 | u64::from(time != NEVER));
    }
    Ok(reached)
}
