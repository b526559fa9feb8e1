//! What every reader gives, and how it becomes a maze.

use std::sync::Arc;

use super::overrides::Overrides;
use super::{Format, Loaded};
use crate::error::Error;
use crate::maze::MazeBuilder;

/// What a reader found, before the caller's overrides and validation.
pub(super) struct Draft {
    pub builder: MazeBuilder,
    pub notes: Vec<String>,
    /// How to supply a missing start or goal, where the advice for text maps doesn't fit.
    pub ends_help: Option<String>,
}

impl From<MazeBuilder> for Draft {
    fn from(builder: MazeBuilder) -> Self {
        Self { builder, notes: Vec::new(), ends_help: None }
    }
}

impl Draft {
    /// Overrides come before validation, so that a flag can mend what the file gets wrong.
    pub fn finish(self, format: Format, overrides: &Overrides) -> Result<Loaded, Error> {
        let maze = overrides.apply(self.builder).build()?;
        let mut loaded = Loaded { maze, format, notes: self.notes };
        if let Some(help) = self.ends_help {
            loaded.reword_missing_end(|error| Error::new(error.message(), &help));
        }
        Ok(loaded)
    }
}

impl Loaded {
    /// A map without ends is fine until someone solves it, so the error is kept for then.
    pub(super) fn reword_missing_end(&mut self, reword: impl Fn(Error) -> Error) {
        let errors = [self.maze.needed_start().err(), self.maze.check_finish().err()];
        if let Some(world) = Arc::get_mut(&mut self.maze.world) {
            world.missing_ends = errors.map(|error| error.map(&reword));
        }
    }
}
