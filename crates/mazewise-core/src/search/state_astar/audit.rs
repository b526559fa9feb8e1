//! Follows the ways that a relaxed search found under the true rules, to learn what they broke.
//!
//! The ways to many labels form a tree, and each step of it is taken once.

use std::collections::BTreeSet;

use super::explorer::Explorer;
use super::labels::NONE;
use super::sets::Sets;
use super::tracked::{Tracked, uses_shields_up};
use super::walk::Origin;
use crate::budget::{Dictionary, Limit, Table};
use crate::maze::{Maze, Tile};
use crate::rules::{self, CustomRules, Refusal, State, StatePart, StateStore, Usable};

/// The first thing that a way broke.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BrokenRule {
    /// It passed a door of the lock with this number, which was shut.
    Lock(u32),
    /// It met something that it had used up.
    Reuse,
}

/// What sets the true walker at the end of a way apart from the relaxed one.
#[derive(Clone, Copy)]
struct Truth {
    /// It is given the items of each lock that it breaks, so that it can go on.
    items: u32,
    /// The place in `uses` of the last relaxed thing that it used up.
    last_use: u32,
    breach: Option<BrokenRule>,
}

pub(super) struct Audit {
    /// All that any of the ways broke.
    pub(super) locks: BTreeSet<usize>,
    pub reused: BTreeSet<Usable>,
    /// For each label on a way. Empty if nothing was relaxed.
    truths: Table<Option<Truth>>,
    /// Each use, and the place of the one before it on its way. Sets of thousands would be slow to copy.
    uses: Table<(Usable, u32)>,
    first_uses: Dictionary<Usable, u32>,
}

/// The relaxed store with the true items. It notes what is asked and said of the things that it doesn't track.
struct Auditor<'a, 'm> {
    maze: &'a Maze,
    relaxed: &'a mut Sets<'m>,
    keys: &'a mut Sets<'m>,
    /// In order, and `true` for a use.
    met: &'a mut Vec<(Usable, bool)>,
}

impl Auditor<'_, '_> {
    fn note(&mut self, usable: Usable, is_use: bool) {
        let is_idle = matches!(usable, Usable::Shield(_)) && !uses_shields_up(self.maze);
        if !is_idle && !self.relaxed.is_tracked(usable) {
            self.met.push((usable, is_use));
        }
    }
}

impl StateStore for Auditor<'_, '_> {
    fn words(&self, part: StatePart, handle: u32) -> &[u64] {
        if let StatePart::Items = part { self.keys.items(handle) } else { self.relaxed.words(part, handle) }
    }

    fn edit(&mut self, part: StatePart, handle: u32, edit: impl FnOnce(&mut [u64])) -> u32 {
        let sets = if let StatePart::Items = part { &mut self.keys } else { &mut self.relaxed };
        sets.edit(part, handle, edit)
    }

    fn is_gone(&mut self, gone: u32, usable: Usable) -> bool {
        self.note(usable, false);
        self.relaxed.is_gone(gone, usable)
    }

    fn use_up(&mut self, gone: u32, usable: Usable) -> u32 {
        self.note(usable, true);
        self.relaxed.use_up(gone, usable)
    }

    fn custom_states(&mut self) -> &mut dyn CustomRules {
        self.relaxed.custom_states()
    }
}

impl Audit {
    /// Of the ways to the labels `ends`, in a search that tracked only `tracked`.
    pub fn new(
        explorer: &mut Explorer,
        Origin { start, played }: Origin,
        tracked: &Tracked,
        ends: &[u32],
    ) -> Result<Self, Limit> {
        let maze = explorer.walk.maze;
        let budget = explorer.walk.budget;
        let mut audit = Self {
            locks: BTreeSet::new(),
            reused: BTreeSet::new(),
            truths: Table::new(budget),
            uses: Table::new(budget),
            first_uses: Dictionary::new(budget),
        };
        if !tracked.relaxes_anything(maze) {
            return Ok(audit);
        }

        let unknown = Truth { items: 0, last_use: NONE, breach: None };
        audit.truths.resize(explorer.labels.all.len(), None)?;
        for mut label in ends.iter().copied() {
            while label != NONE && audit.truths[label as usize].replace(unknown).is_none() {
                label = explorer.labels.all[label as usize].parent;
            }
        }

        let mut keys = Sets::new(maze, &Tracked::only(maze, 0..maze.locks().all.len()), budget)?;
        let mut backwards = Table::new(budget);
        let mut met = Vec::new();
        // A label comes after its parent.
        for label in 0..audit.truths.len() {
            if audit.truths[label].is_none() {
                continue;
            }
            let parent = audit.truths.get(explorer.labels.all[label].parent as usize).copied().flatten();
            let mut truth = parent.unwrap_or(unknown);
            let before = parent.map(|_| explorer.retrace(label as u32, &mut backwards)).transpose()?;
            let mut store = Auditor { maze, relaxed: &mut explorer.walk.sets, keys: &mut keys, met: &mut met };
            let mut state = match before {
                Some(before) => State { items: truth.items, ..before },
                None => {
                    let first = rules::begin(maze, &mut store, start, &mut ());
                    rules::follow(maze, &mut store, first, played.runs()).map_err(|_| Limit::Range)?
                }
            };
            while let Some(action) = backwards.pop() {
                budget.spend_overhead(6)?;
                let known = store.met.len();
                state = loop {
                    let refusal = match rules::step(maze, &mut store, &state, action, &mut ()) {
                        Ok(next) => break next,
                        Err(refusal) => refusal,
                    };
                    store.met.truncate(known);
                    let lock = lock_to_blame(maze, tracked, store.items(state.items), &state, refusal);
                    audit.break_lock(lock, maze, store.keys, &mut state, &mut truth);
                };
                store.keys.pay()?;
            }
            truth.items = state.items;
            for (usable, is_use) in met.drain(..) {
                audit.meet(usable, is_use, &mut truth)?;
            }
            audit.truths[label] = Some(truth);
        }
        Ok(audit)
    }

    pub(super) fn breach(&self, label: u32) -> Option<BrokenRule> {
        self.truths.get(label as usize).copied().flatten()?.breach
    }

    /// Notes that the true walker in `state` is stopped by a relaxed door, and gives it that lock's items.
    fn break_lock(&mut self, lock: usize, maze: &Maze, sets: &mut Sets, state: &mut State, truth: &mut Truth) {
        self.locks.insert(lock);
        truth.breach.get_or_insert(BrokenRule::Lock(lock as u32));
        for item in maze.locks().all[lock].items() {
            if !rules::has_item(sets.items(state.items), item) {
                state.items = sets.add_item(state.items, item);
            }
        }
    }

    fn meet(&mut self, usable: Usable, is_use: bool, truth: &mut Truth) -> Result<(), Limit> {
        let first_use = self.first_uses.get(&usable).copied();
        if is_use {
            self.uses.push((usable, truth.last_use))?;
            truth.last_use = self.uses.len() as u32 - 1;
            self.first_uses.insert(usable, first_use.unwrap_or(truth.last_use))?;
        } else if let Some(first_use) = first_use {
            let used = |place: u32| self.uses.get(place as usize).filter(|_| place >= first_use);
            let mut earlier = std::iter::successors(used(truth.last_use), |&&(_, before)| used(before));
            if earlier.any(|&(other, _)| other == usable) {
                self.reused.insert(usable);
                truth.breach.get_or_insert(BrokenRule::Reuse);
            }
        }
        Ok(())
    }
}

/// The relaxed lock whose door stops a move that the relaxed walker made: in its way, or beside a diagonal.
fn lock_to_blame(maze: &Maze, tracked: &Tracked, items: &[u64], state: &State, refusal: Refusal) -> usize {
    let near = match refusal {
        Refusal::Door(door) => maze.shape().body(door, 1),
        _ => maze.shape().body(state.cell, rules::size(maze, state) + 2),
    };
    let is_shut = |&lock: &usize| {
        tracked.relaxes_lock(maze, lock) && !maze.locks().all[lock].items().all(|item| rules::has_item(items, item))
    };
    let doors = near.cells().filter(|&cell| matches!(maze.tile(cell).map(Tile::ground), Some(Tile::Door(_))));
    let mut locks = doors.filter_map(|door| maze.locks().number_at(door));
    locks.find(is_shut).expect("only eased doors set the two walkers apart")
}
