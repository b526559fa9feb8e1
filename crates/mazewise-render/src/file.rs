//! The kinds of file that a picture can be saved as, and the most that each can hold.

use std::path::Path;

use super::picture::Picture;
use mazewise_core::error::Error;
use mazewise_core::language::Message;
use mazewise_core::told;

/// A kind of file that holds a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileType {
    /// See [`Picture::svg`].
    Svg,
    /// See [`Picture::png`].
    Png,
    /// See [`Picture::gif`].
    Gif,
    /// See [`Picture::html`].
    Html,
}

impl FileType {
    /// The type that the extension of `path` names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        let extension = path.as_ref().extension().unwrap_or_default().to_string_lossy();
        let error = match extension.to_lowercase().as_str() {
            "svg" => return Ok(Self::Svg),
            "png" => return Ok(Self::Png),
            "gif" => return Ok(Self::Gif),
            "html" | "htm" => return Ok(Self::Html),
            "" => told!("draw-no-extension", "draw-fix-extension"),
            _ => told!("draw-extension", "draw-fix-extension", extension = &*extension),
        };
        Err(error.in_file(path.as_ref()))
    }
}

impl Picture {
    /// The bytes of a file of this type. Fails if the maze or route is too large for it.
    ///
    /// ```
    /// # mod mazewise { pub use {mazewise_core::*, mazewise_render as render}; }
    /// use mazewise::render::{FileType, Picture};
    ///
    /// let picture = Picture::map(&"S.T".parse()?);
    /// assert!(picture.file(FileType::of("route.png")?)?.starts_with(b"\x89PNG"));
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn file(&self, kind: FileType) -> Result<Vec<u8>, Error> {
        match kind {
            FileType::Svg => self.svg().map(String::into_bytes),
            FileType::Png => Ok(self.png()),
            FileType::Gif => self.gif(),
            FileType::Html => self.html().map(String::into_bytes),
        }
    }
}

/// The limits of one kind of file. `what` and `fix` are entries of the word tables.
pub(super) struct Most {
    pub what: &'static str,
    pub cells: u64,
    pub steps: usize,
    pub fix: &'static str,
}

impl Most {
    pub fn check(&self, picture: &Picture) -> Result<(), Error> {
        let Self { what, cells, steps, fix } = *self;
        let rows = picture.maze.rows();
        let columns = picture.maze.columns();
        let taken = picture.steps().len().saturating_sub(1);
        let cause = if u64::from(rows) * u64::from(columns) > cells {
            let maze = Message::new("draw-maze-large").with("rows", rows).with("columns", columns);
            maze.with("cells", cells).with("side", cells.isqrt())
        } else if taken > steps {
            Message::new("draw-route-long").with("taken", taken as u64).with("steps", steps as u64)
        } else {
            return Ok(());
        };
        Err(Error::told([cause.with("what", Message::new(what)), Message::new(fix)]))
    }
}
