//! Follows the ways that an eased search found under the true rules, to learn what they broke.
//!
//! The ways to many labels form a tree, and each step of it is taken once.

use std::collections::BTreeSet;

use super::easing::Tracked;
use super::explorer::Explorer;
use super::labels::NONE;
use super::sets::Sets;
use crate::budget::{Limit, Table};
use crate::grid::Cell;
use crate::maze::{Maze, Tile};
use crate::rules::{self, Effect, Ledger, Refusal, State, Witness};

/// The first thing that a way broke.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breach {
    /// It passed a door of the lock with this number, which was shut.
    Lock(u32),
    /// It took a shield twice.
    Shield,
}

/// The true walker at the end of a way.
#[derive(Clone, Copy)]
struct Truth {
    /// It is given the items of each lock that it breaks, so that it can go on.
    items: u32,
    custom: u32,
    /// The place of the last eased shield that it took.
    pickup: u32,
    breach: Option<Breach>,
}

pub(crate) struct Audit {
    /// All that any of the ways broke.
    pub(super) locks: BTreeSet<usize>,
    pub shields: BTreeSet<Cell>,
    /// For each label on a way. Empty if nothing was eased.
    truths: Table<Option<Truth>>,
    /// Each pickup's cell, and the place of the one before it on its way.
    pickups: Table<(Cell, u32)>,
}

struct ShieldsTaken(Vec<Cell>);

impl Witness for ShieldsTaken {
    fn see(&mut self, _: u64, effect: Effect) {
        if let Effect::TookShield(cell) = effect {
            self.0.push(cell);
        }
    }
}

impl Audit {
    /// Of the ways to the labels `ends`, in a search that tracked only `tracked`.
    pub fn new(explorer: &mut Explorer, tracked: &Tracked, ends: &[u32]) -> Result<Self, Limit> {
        let maze = explorer.walk.maze;
        let budget = explorer.walk.budget;
        let (locks, shields) = Default::default();
        let mut audit = Self { locks, shields, truths: Table::new(budget), pickups: Table::new(budget) };
        if !tracked.eases_shields(maze) && !(0..maze.locks().all.len()).any(|lock| tracked.eases_lock(maze, lock)) {
            return Ok(audit);
        }

        let unknown = Truth { items: 0, custom: 0, pickup: NONE, breach: None };
        audit.truths.resize(explorer.labels.all.len(), None)?;
        for mut label in ends.iter().copied() {
            while label != NONE && audit.truths[label as usize].replace(unknown).is_none() {
                label = explorer.labels.all[label as usize].parent;
            }
        }

        // Shields are followed here, by their pickups, since sets of thousands would be slow to copy.
        let mut sets = Sets::new(maze, &Tracked::only(maze, 0..maze.locks().all.len()), budget)?;
        let mut backwards = Table::new(budget);
        let mut taken = ShieldsTaken(Vec::new());
        // A label comes after its parent.
        for label in 0..audit.truths.len() {
            if audit.truths[label].is_none() {
                continue;
            }
            let parent = audit.truths.get(explorer.labels.all[label].parent as usize).copied().flatten();
            let mut truth = parent.unwrap_or(unknown);
            if parent.is_none() {
                truth.items = rules::begin(maze, &mut sets, explorer.state(0).cell, &mut taken).items;
            } else {
                let before = explorer.retrace(label as u32, &mut backwards)?;
                let mut state = State { items: truth.items, gone: 0, custom: truth.custom, ..before };
                for &action in backwards.iter().rev() {
                    budget.spend_besides(6)?;
                    state = loop {
                        let refusal = match rules::step(maze, &mut sets, &state, action, &mut taken) {
                            Ok(next) => break next,
                            Err(refusal) => refusal,
                        };
                        let lock = lock_to_blame(maze, tracked, sets.items(state.items), &state, refusal);
                        audit.break_lock(lock, maze, &mut sets, &mut state, &mut truth);
                    };
                    sets.pay()?;
                }
                truth.items = state.items;
                truth.custom = state.custom;
            }
            for shield in taken.0.drain(..) {
                if tracked.eases_shields(maze) && !explorer.walk.sets.is_tracked(shield) {
                    audit.pick_up(shield, &mut truth)?;
                }
            }
            audit.truths[label] = Some(truth);
        }
        Ok(audit)
    }

    pub(super) fn breach(&self, label: u32) -> Option<Breach> {
        self.truths.get(label as usize).copied().flatten()?.breach
    }

    /// Notes that the true walker in `state` is stopped by an eased door, and gives it that lock's items.
    fn break_lock(&mut self, lock: usize, maze: &Maze, sets: &mut Sets, state: &mut State, truth: &mut Truth) {
        self.locks.insert(lock);
        truth.breach.get_or_insert(Breach::Lock(lock as u32));
        for item in maze.locks().all[lock].items() {
            if !rules::has_item(sets.items(state.items), item) {
                state.items = sets.add_item(state.items, item);
            }
        }
    }

    fn pick_up(&mut self, shield: Cell, truth: &mut Truth) -> Result<(), Limit> {
        let pickup = |place: u32| self.pickups.get(place as usize);
        let mut earlier = std::iter::successors(pickup(truth.pickup), |&&(_, before)| pickup(before));
        if earlier.any(|&(cell, _)| cell == shield) {
            self.shields.insert(shield);
            truth.breach.get_or_insert(Breach::Shield);
        }
        self.pickups.push((shield, truth.pickup))?;
        truth.pickup = self.pickups.len() as u32 - 1;
        Ok(())
    }
}

/// The eased lock whose door stops a move that the eased walker made: in its way, or beside a diagonal.
fn lock_to_blame(maze: &Maze, tracked: &Tracked, items: &[u64], state: &State, refusal: Refusal) -> usize {
    let near = match refusal {
        Refusal::Door(door) => maze.shape().body(door, 1),
        _ => maze.shape().body(state.cell, rules::size(maze, state) + 2),
    };
    let is_shut = |&lock: &usize| {
        tracked.eases_lock(maze, lock) && !maze.locks().all[lock].items().all(|item| rules::has_item(items, item))
    };
    let doors = near.cells().filter(|&cell| matches!(maze.tile(cell), Some(Tile::Door(_))));
    let mut locks = doors.filter_map(|door| maze.locks().number_at(door));
    locks.find(is_shut).expect("only eased doors set the two walkers apart")
}
