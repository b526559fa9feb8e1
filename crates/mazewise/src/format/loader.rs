//! Hands the input to its format's reader.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::draft::Draft;
use super::guess::{self, Guess};
use super::lines::Lines;
use super::overrides::{Adjustment, Overrides};
use super::source::Source;
use super::{Format, Loaded, bare_map, contest, import, level, movingai};
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::{Corners, Diagonals, Maze, MazeBuilder};

/// Reads any supported format, with settings that override the file's.
///
/// ```
/// use mazewise::{Diagonals, Loader};
///
/// let loader = Loader::new().start([0, 0]).goal([1, 1]).diagonals(Diagonals::Octile);
/// let maze = loader.read("..\n..".as_bytes())?.maze;
/// assert_eq!(maze.solve()?.time().unwrap().to_string(), "1.414213562");
/// # Ok::<(), mazewise::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    format: Option<Format>,
    interactive: bool,
    overrides: Overrides,
}

impl Loader {
    /// A loader that guesses the format and overrides nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the input as this format, without guessing.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Replaces the file's start.
    pub fn start(mut self, cell: impl Into<Cell>) -> Self {
        self.overrides.start = Some(cell.into());
        self
    }

    /// Replaces the file's goals.
    pub fn goal(mut self, cell: impl Into<Cell>) -> Self {
        self.overrides.goal = Some(cell.into());
        self
    }

    /// Replaces the body's sizes, and raises a `finish_size` that is below them all to the smallest.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u32>) -> Self {
        self.overrides.sizes = Some(sizes.into_iter().collect());
        self
    }

    /// Replaces the ticks for each size.
    pub fn every(mut self, ticks: u64) -> Self {
        self.overrides.every = Some(ticks);
        self
    }

    /// Replaces the rule for diagonals.
    pub fn diagonals(mut self, diagonals: Diagonals) -> Self {
        self.overrides.diagonals = Some(diagonals);
        self
    }

    /// Replaces the rule for corners.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.overrides.corners = Some(corners);
        self
    }

    /// In an image, a pixel darker than this is a wall, and any other is floor.
    pub fn threshold(mut self, brightness: u8) -> Self {
        self.overrides.threshold = Some(brightness);
        self
    }

    /// In an image, the side of the square of pixels that makes one cell. The default is 1.
    pub fn pixels_per_cell(mut self, side: u32) -> Self {
        self.overrides.pixels_per_cell = Some(side);
        self
    }

    /// Sets any other rule, after the file and the overrides above and before the maze is checked.
    pub fn adjust(mut self, adjust: impl Fn(MazeBuilder) -> MazeBuilder + Send + Sync + 'static) -> Self {
        self.overrides.adjustment = Some(Adjustment(Arc::new(adjust)));
        self
    }

    /// Stops at a contest maze's last row, for input that a person types and never ends.
    pub fn interactive(self, interactive: bool) -> Self {
        Self { interactive, ..self }
    }

    /// Reads a file. Files that it names are found relative to it.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        let path = path.as_ref();
        let read = |mut file: File| self.read_in(&mut file, path.parent().unwrap_or(Path::new("")));
        let mut loaded =
            File::open(path).map_err(Error::unreadable).and_then(read).map_err(|error| error.in_file(path))?;
        loaded.reword_missing_end(|error| error.in_file(path));
        Ok(loaded)
    }

    /// Reads from anything. Files that the input names are found relative to the working directory.
    pub fn read(&self, mut input: impl Read) -> Result<Loaded, Error> {
        self.read_in(&mut input, Path::new(""))
    }

    fn read_in(&self, input: &mut dyn Read, folder: &Path) -> Result<Loaded, Error> {
        let mut input = BufReader::with_capacity(256, input);
        let opening = input.fill_buf().map_err(Error::unreadable)?;
        if opening.is_empty() {
            return Err(guess::empty_input());
        }
        let overrides = &self.overrides;
        let source = Source { named_by: None, overrides };
        if self.format.map_or_else(|| guess::is_image(opening), |format| format == Format::Image) {
            return import::image(&mut input, &source)?.finish(Format::Image, overrides);
        }
        let mut lines = Lines::new(&mut input);
        match guess::guess(&mut lines, self.format)? {
            Guess::Contest(head) => {
                let (builder, format) = contest::read(head, &mut lines, self.format, self.interactive)?;
                Draft::from(builder).finish(format, overrides)
            }
            Guess::Whole(text, Format::Level) => level::read(&text, folder, overrides),
            Guess::Whole(text, Format::MovingAi) => movingai::read_map(&text)?.finish(Format::MovingAi, overrides),
            Guess::Whole(text, Format::Tiled) => {
                import::tiled(&text, folder, &source)?.finish(Format::Tiled, overrides)
            }
            Guess::Whole(text, _) => bare_map::read(&text, overrides),
        }
    }
}

impl Maze {
    /// Reads a file in any supported format. A [`Loader`] gives more control.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Loader::new().load(path)?.maze)
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Loader::new().read(text.as_bytes())?.maze)
    }
}
