//! The public way to read a file.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::finish::finish;
use super::import::{self, Imported};
use super::lines::{Lines, check_size, read_lossy, read_text};
use super::overrides::{Adjustment, Overrides};
use super::position::Position;
use super::source::{Source, open_named};
use super::tile_table::Meaning;
use super::toml_value::Value;
use super::{Folder, Format, Loaded, guess, level, scripted, stamp};
use crate::error::Error;
use crate::maze::{Corners, Diagonals, Maze, MazeBuilder, Tile};

const SCRIPTED_KEYS: &[&str] = &["map", "expect"];

/// Reads any supported format, with settings that override the file's.
///
/// ```
/// # use mazewise_core as mazewise;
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
    rules: Option<PathBuf>,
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

    /// Reads each map under the rules in this file, which is a level without a `map`. A level's own keys win.
    pub fn rules(self, path: impl Into<PathBuf>) -> Self {
        Self { rules: Some(path.into()), ..self }
    }

    /// Replaces the file's start.
    pub fn start(mut self, position: impl Into<Position>) -> Self {
        self.overrides.start = Some(position.into());
        self
    }

    /// Replaces the file's goals.
    pub fn goal(self, position: impl Into<Position>) -> Self {
        self.goals([position])
    }

    /// Replaces the file's goals with these, if there are any.
    pub fn goals(mut self, positions: impl IntoIterator<Item = impl Into<Position>>) -> Self {
        self.overrides.goals = positions.into_iter().map(Into::into).collect();
        self
    }

    /// Closes each cell whose centre is within this distance of a wall's centre, in the units of the map's
    /// [`Frame`](crate::Frame).
    pub fn radius(mut self, radius: f64) -> Self {
        self.overrides.radius = Some(radius);
        self
    }

    /// Replaces `min_room`: a room of fewer cells isn't reported as out of reach.
    pub fn min_room(mut self, cells: u64) -> Self {
        self.overrides.min_room = Some(cells);
        self
    }

    /// Reads only this level of an LDtk world or a Sokoban collection.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.overrides.level = Some(name.into());
        self
    }

    /// Refuses an LDtk world whose levels don't adjoin, as a Sokoban collection always is, so that each of its
    /// [levels](Error::levels) can be read by itself. Otherwise they are laid out apart, as one map.
    pub fn one_level(mut self, one_level: bool) -> Self {
        self.overrides.parts_levels = one_level;
        self
    }

    /// In a text map, each of these symbols is a wall.
    pub fn wall(self, symbols: &str) -> Self {
        self.symbols(symbols.chars(), Tile::Wall.into())
    }

    /// In a text map, each of these symbols is floor.
    pub fn floor(self, symbols: &str) -> Self {
        self.symbols(symbols.chars(), Tile::Floor.into())
    }

    /// In a text map, this symbol is the start.
    pub fn start_symbol(self, symbol: char) -> Self {
        self.symbols([symbol], Meaning::START)
    }

    /// In a text map, this symbol is a goal.
    pub fn goal_symbol(self, symbol: char) -> Self {
        self.symbols([symbol], Meaning::GOAL)
    }

    fn symbols(mut self, symbols: impl IntoIterator<Item = char>, meaning: Meaning) -> Self {
        self.overrides.legend.extend(symbols.into_iter().map(|symbol| (symbol, meaning.clone())));
        self
    }

    /// In an image, adds a colour of the walls, such as `black` or `#2040a0`.
    pub fn wall_colour(mut self, colour: impl Into<String>) -> Self {
        self.overrides.colours[0].push(colour.into());
        self
    }

    /// In an image, adds a colour of the floor.
    pub fn floor_colour(mut self, colour: impl Into<String>) -> Self {
        self.overrides.colours[1].push(colour.into());
        self
    }

    /// Also reads the tile images of a Tiled or LDtk map, for pictures to be laid over. That needs the `images` feature.
    pub fn art(mut self, art: bool) -> Self {
        self.overrides.with_art = art;
        self
    }

    /// In an image, whether the walls are the lighter part; in a matrix, whether they are the zeros.
    pub fn invert(mut self, invert: bool) -> Self {
        self.overrides.invert = Some(invert);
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
        stamp::note(path);
        let read = |mut file: File| {
            self.check_size(&mut file)?;
            self.read_in(&mut file, Some(path))
        };
        let mut loaded =
            File::open(path).map_err(Error::unreadable).and_then(read).map_err(|error| error.in_file(path))?;
        loaded.reword_missing_end(|error| error.in_file(path));
        Ok(loaded)
    }

    /// Reads from anything. Files that the input names are found relative to the working directory.
    pub fn read(&self, mut input: impl Read) -> Result<Loaded, Error> {
        self.read_in(&mut input, None)
    }

    /// The [levels](Folder::levels) in a folder and those within it.
    pub fn levels_in(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        Ok(Folder::read(folder)?.levels)
    }

    /// Refuses a file that is too large, without reading it. Only a contest maze may be, since it is read row by row.
    fn check_size(&self, file: &mut File) -> Result<(), Error> {
        let Err(too_large) = check_size(file.metadata().map_or(0, |found| found.len())) else { return Ok(()) };
        let is_streamed = guess::is_streamed(&mut Lines::new(file), self.format);
        if is_streamed { file.rewind().map_err(Error::unreadable) } else { Err(too_large) }
    }

    fn read_in(&self, input: &mut dyn Read, path: Option<&Path>) -> Result<Loaded, Error> {
        let Some(rules) = &self.rules else { return self.read_under(None, input, path) };
        let text = open_named(rules).and_then(read_lossy).map_err(|error| error.in_level(None))?;
        if scripted::is_script(rules) {
            return Err(Self::under_script((text, rules.clone()), input, path));
        }
        level::with_root(&text, Some(rules), |root| match scripted::script_of(root, Some(rules), &[])? {
            Some(script) => Err(Self::under_script(script, input, path)),
            None => self.read_under(Some(root), input, path),
        })
    }

    /// A script's map is taken as it stands, so only a file's name can say that it is a level.
    fn under_script(script: (String, PathBuf), input: &mut dyn Read, path: Option<&Path>) -> Error {
        let is_level = path.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let own = |level: Value| Ok((scripted::script_of(level, path, SCRIPTED_KEYS)?, scripted::map_of(level, path)?));
        let found = read_text(input).and_then(|text| match () {
            () if is_level => level::with_root(&text, path, own),
            () if text.trim_matches(['\r', '\n']).is_empty() => Err(guess::empty_input()),
            () => Ok((None, (text, None))),
        });
        found.map_or_else(|error| error, |(own, map)| scripted::refusal(own.unwrap_or(script), map))
    }

    fn read_under(&self, rules: Option<Value>, input: &mut dyn Read, path: Option<&Path>) -> Result<Loaded, Error> {
        let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
        let source = Source { rules, level: None, overrides: &self.overrides, folder };
        match import::read(input, self.format, self.interactive, &source)? {
            Imported::Map(draft) => finish(*draft, &source),
            Imported::Level(text) => level::with_root(&text, path, |level| {
                if level.get("input").is_none()
                    && let Some(script) = scripted::script_of(level, path, SCRIPTED_KEYS)?
                {
                    return Err(scripted::refusal(script, scripted::map_of(level, path)?));
                }
                let source = Source { level: Some(level), ..source };
                finish(import::map_of(level, &source)?, &source)
            }),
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
