//! The store for replaying one walker. It keeps only the latest value of each part, so it ignores handles.

use rustc_hash::FxHashSet;

use super::custom_states::{CustomRules, CustomStates};
use super::store::{StatePart, StateStore, Usable};
use crate::maze::Maze;

pub(crate) struct ReplayStore<'a> {
    rows: [Vec<u64>; 3],
    gone: FxHashSet<Usable>,
    /// What the trial that is under way has used up.
    on_trial: Option<Vec<Usable>>,
    custom_states: CustomStates<'a>,
}

impl<'a> ReplayStore<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            rows: StatePart::first_rows(maze),
            gone: FxHashSet::default(),
            on_trial: None,
            custom_states: CustomStates::new(maze),
        }
    }

    /// Runs `trial`, and undoes what it wrote.
    pub fn trying<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let rows = self.rows.clone();
        self.on_trial = Some(Vec::new());
        let outcome = trial(self);
        self.rows = rows;
        for usable in self.on_trial.take().unwrap_or_default() {
            self.gone.remove(&usable);
        }
        outcome
    }
}

impl StateStore for ReplayStore<'_> {
    fn words(&self, part: StatePart, _: u32) -> &[u64] {
        &self.rows[part as usize]
    }

    fn edit(&mut self, part: StatePart, handle: u32, edit: impl FnOnce(&mut [u64])) -> u32 {
        edit(&mut self.rows[part as usize]);
        handle
    }

    fn is_gone(&mut self, _: u32, usable: Usable) -> bool {
        self.gone.contains(&usable)
    }

    fn use_up(&mut self, gone: u32, usable: Usable) -> u32 {
        if self.gone.insert(usable)
            && let Some(used) = &mut self.on_trial
        {
            used.push(usable);
        }
        gone
    }

    fn custom_states(&mut self) -> &mut dyn CustomRules {
        &mut self.custom_states
    }
}
