//! The states of a maze's custom rules.

use rustc_hash::FxHashMap;

use crate::maze::Maze;
use crate::maze::custom::{Attempt, NumberedRule};

pub trait CustomRules {
    /// The handle after `attempt` and the ticks added, unless some rule forbids it.
    fn apply(&mut self, handle: u32, attempt: Attempt) -> Option<(u32, u64)>;
}

/// All of a maze's custom rules, with one handle for their states together.
pub(crate) struct CustomStates<'a> {
    rules: Vec<Box<dyn NumberedRule + 'a>>,
    states: Vec<Vec<u32>>,
    handles: FxHashMap<Vec<u32>, u32>,
}

impl<'a> CustomStates<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let rules: Vec<_> = maze.settings().custom.iter().map(|rule| rule.numbered()).collect();
        let start = vec![0; rules.len()];
        Self { rules, states: vec![start.clone()], handles: [(start, 0)].into_iter().collect() }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }
}

impl CustomRules for CustomStates<'_> {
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
