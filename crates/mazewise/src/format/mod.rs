//! Files in: tells the formats apart, reads them, and applies the caller's overrides. Levels out.
//!
//! Imports run one way, down this table:
//!
//! | Job | Files |
//! |---|---|
//! | choose a reader | `loader`, `level`, `import` |
//! | write a level | `level_writer`, `spelling` |
//! | read one format | `contest`, `bare_map`, `movingai`, `picture`, `tiled` |
//! | serve the readers | `guess`, `map_text`, `legend`, `tile_table`, `counter_table`, `source`, `draft`, `overrides` |
//! | read text and TOML | `toml_value`, `long_lists`, `level_keys`, `lines` |

mod bare_map;
mod contest;
mod cost_text;
mod counter_table;
mod draft;
mod guess;
mod import;
mod legend;
mod level;
mod level_keys;
mod level_writer;
mod lines;
mod loader;
mod long_lists;
mod map_text;
mod movingai;
mod overrides;
#[cfg(feature = "images")]
mod picture;
mod plain_items;
mod scenario;
mod source;
mod spelling;
mod tile_table;
#[cfg(feature = "tiled")]
mod tiled;
mod toml_value;

pub use self::loader::Loader;
pub use self::scenario::ScenarioRow;
use crate::maze::Maze;

/// The kinds of file that hold a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The contest problem 大胖子走迷宫, whose body shrinks by the clock.
    Shrink,
    /// The contest problem 迷宫与陷阱, with traps and shields.
    Traps,
    /// A retelling of `Shrink`, whose body shrinks by resting.
    Rest,
    /// A TOML level.
    Level,
    /// Only the map of a level.
    Map,
    /// A Moving AI benchmark map.
    MovingAi,
    /// A PNG or PGM image. Reading it needs the `images` feature.
    Image,
    /// A Tiled `.tmx` map. Reading it needs the `tiled` feature.
    Tiled,
}

named!(
    Format,
    "format",
    Shrink = "shrink",
    Traps = "traps",
    Rest = "rest",
    Level = "level",
    Map = "map",
    MovingAi = "movingai",
    Image = "image",
    Tiled = "tiled"
);

impl Format {
    /// Whether it is `Shrink`, `Traps` or `Rest`.
    pub fn is_contest(self) -> bool {
        matches!(self, Self::Shrink | Self::Traps | Self::Rest)
    }
}

/// A maze, and what a [`Loader`] learned while reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The maze.
    pub maze: Maze,
    /// The format that it was read as.
    pub format: Format,
    /// Choices that the reader made and that a person should know of, a sentence each.
    pub notes: Vec<String>,
}
