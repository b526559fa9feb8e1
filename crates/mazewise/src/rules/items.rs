//! The parts of a walker's state that don't fit in a few integers.

use rustc_hash::FxHashMap;

use crate::grid::Cell;
use crate::maze::custom::{Attempt, NumberedRule};
use crate::maze::{Lock, Maze};

/// Keeps sets on behalf of states, which hold handles to them; 0 is the empty set. A replay needs only its
/// latest sets, and a search needs all that it has met.
pub(crate) trait Ledger {
    /// One bit for each item of the maze's locks.
    fn items(&self, handle: u32) -> &[u64];
    fn add_item(&mut self, handle: u32, item: u32) -> u32;
    /// Takes the shield at `cell`, unless it is gone.
    fn take_shield(&mut self, gone: u32, cell: Cell) -> Option<u32>;
    fn customs(&mut self) -> &mut dyn CustomRules;
}

pub(crate) fn has_item(items: &[u64], item: u32) -> bool {
    items[item as usize / 64] >> (item % 64) & 1 != 0
}

/// Whether the walker has ever picked up a key of this lock.
pub(crate) fn has_key(items: &[u64], lock: &Lock) -> bool {
    lock.key_items.clone().any(|item| has_item(items, item))
}

pub(crate) fn keys_held(items: &[u64], lock: &Lock) -> usize {
    let count = |range: &std::ops::Range<u32>| range.clone().filter(|&item| has_item(items, item)).count();
    count(&lock.key_items) - count(&lock.door_items)
}

pub(crate) trait CustomRules {
    /// The handle after `attempt` and the ticks added, unless some rule forbids it.
    fn apply(&mut self, handle: u32, attempt: Attempt) -> Option<(u32, u64)>;
}

/// All of a maze's custom rules, with one handle for their states together.
pub(crate) struct Customs<'a> {
    rules: Vec<Box<dyn NumberedRule + 'a>>,
    states: Vec<Vec<u32>>,
    handles: FxHashMap<Vec<u32>, u32>,
}

impl<'a> Customs<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let rules: Vec<_> = maze.settings().custom.iter().map(|rule| rule.numbered()).collect();
        let start = vec![0; rules.len()];
        Self { rules, states: vec![start.clone()], handles: [(start, 0)].into_iter().collect() }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }
}

impl CustomRules for Customs<'_> {
    fn apply(&mut self, handle: u32, attempt: Attempt) -> Option<(u32, u64)> {
        let (mut states, mut added) = (self.states[handle as usize].clone(), 0);
        for (rule, state) in self.rules.iter_mut().zip(&mut states) {
            let (next, ticks) = rule.apply(*state, attempt)?;
            *state = next;
            added += u64::from(ticks);
        }
        let handle = self.handles.entry(states).or_insert_with_key(|states| {
            self.states.push(states.clone());
            self.states.len() as u32 - 1
        });
        Some((*handle, added))
    }
}
