//! The kinds of file that a picture can be saved as, and the most that each can hold.

use std::path::Path;

use super::picture::Picture;
use mazewise_core::error::Error;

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
        let message = match extension.to_lowercase().as_str() {
            "svg" => return Ok(Self::Svg),
            "png" => return Ok(Self::Png),
            "gif" => return Ok(Self::Gif),
            "html" | "htm" => return Ok(Self::Html),
            "" => "the name has no extension to tell the kind of picture".into(),
            _ => format!("a picture can't be saved as `.{extension}`"),
        };
        Err(Error::new(message, "end the name with .svg, .png, .gif or .html").in_file(path.as_ref()))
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

/// The limits of one kind of file.
pub(super) struct Most {
    pub what: &'static str,
    pub cells: u64,
    pub steps: usize,
    pub instead: &'static str,
}

impl Most {
    pub fn check(&self, picture: &Picture) -> Result<(), Error> {
        let Self { what, cells, steps, instead } = *self;
        let rows = picture.maze.rows();
        let columns = picture.maze.columns();
        let taken = picture.steps().len().saturating_sub(1);
        let (subject, limit) = if u64::from(rows) * u64::from(columns) > cells {
            (format!("a maze of {rows}×{columns}"), format!("{cells} cells ({0}×{0})", cells.isqrt()))
        } else if taken > steps {
            (format!("a route of {taken} steps"), format!("{steps} steps"))
        } else {
            return Ok(());
        };
        Err(Error::new(
            format!("{subject} is too large for {what}, which holds {limit}"),
            format!("save it as {instead}"),
        ))
    }
}
