//! A file to import, and who asked for it.

use std::fs::File;
use std::path::Path;

use super::overrides::Overrides;
use super::toml_value::Value;
use crate::error::Error;

pub(super) struct Source<'a> {
    /// The level that names the file, and its path.
    pub named_by: Option<(Value<'a>, &'a Path)>,
    #[cfg_attr(not(any(feature = "images", feature = "tiled")), expect(dead_code))]
    pub overrides: &'a Overrides,
}

impl Source<'_> {
    /// Blames the imported file rather than the level.
    pub fn blame(&self, error: Error) -> Error {
        self.named_by.into_iter().fold(error, |error, (_, path)| error.in_file(path))
    }
}

#[cfg(any(feature = "images", feature = "tiled"))]
impl<'a> Source<'a> {
    pub fn setting(&self, key: &'a str) -> Option<Value<'a>> {
        self.named_by?.0.get(key)
    }

    /// The start and the goal, where a flag or the level gives them.
    pub fn given_ends(&self) -> Result<[Option<crate::grid::Cell>; 2], Error> {
        let start = self.setting("start").map(Value::cell).transpose()?;
        let goal = self.setting("goal").map(Value::one_or_more_cells).transpose()?.map(|goals| goals[0]);
        Ok([self.overrides.start.or(start), self.overrides.goal.or(goal)])
    }
}

/// Opens a file that another names. A device or a pipe could keep the reader waiting for ever.
pub(super) fn open_named(path: &Path) -> Result<File, Error> {
    let opened = match path.metadata() {
        Ok(found) if !found.is_file() => Err(std::io::Error::other("it is not a file")),
        _ => File::open(path),
    };
    let help = "a path is relative to the file that gives it";
    opened.map_err(|cause| Error::new(format!("can't read {}: {cause}", path.display()), help))
}
