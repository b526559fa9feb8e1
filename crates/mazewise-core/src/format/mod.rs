//! Files in: tells the formats apart, reads them, and applies the caller's overrides. Levels out.
//!
//! Imports run one way, down this table:
//!
//! | Job | Files |
//! |---|---|
//! | make a maze of a file | `loader`, `folder`, `finish`, `scripted`, `import` |
//! | tell the formats apart | `guess`, `lookalike` |
//! | write a level | `level_writer`, `spelling` |
//! | read one format | `contest`, `pasted`, `movingai`, `xsb`, `picture`, `editor`, `level` |
//! | read a level's keys | `rule_keys`, `metadata_keys`, `map_text`, `legend`, `tile_table`, `counter_table`, `cost_text` |
//! | serve the readers | `source`, `draft`, `overrides`, `position`, `clearance`, `opening` |
//! | read text and TOML | `toml_value`, `long_lists`, `plain_items`, `level_keys`, `numbers`, `lines`, `stamp` |

mod clearance;
pub mod contest;
mod cost_text;
mod counter_table;
pub mod draft;
#[cfg(feature = "tiled")]
mod editor;
pub mod finish;
mod folder;
mod guess;
mod import;
pub mod legend;
pub mod level;
mod level_keys;
mod level_writer;
pub mod lines;
mod loader;
mod long_lists;
mod lookalike;
pub mod map_text;
mod metadata_keys;
mod movingai;
pub mod numbers;
pub mod opening;
pub mod overrides;
mod pasted;
#[cfg(feature = "images")]
mod picture;
mod plain_items;
mod position;
mod rule_keys;
mod scenario;
pub mod scripted;
pub mod source;
mod spelling;
pub mod stamp;
pub mod tile_table;
pub mod toml_value;
mod xsb;

pub use self::folder::Folder;
pub use self::loader::Loader;
pub use self::position::{Frame, Position};
pub use self::scenario::ScenarioRow;
use crate::error::Error;
use crate::language::Message;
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
    /// Only a map, as a level draws it or as people paste one.
    Map,
    /// A Moving AI benchmark map.
    MovingAi,
    /// A PNG, JPEG, GIF, BMP or Netpbm image. Reading it needs the `images` feature.
    Image,
    /// A Tiled map, as XML or JSON. Reading it needs the `tiled` feature.
    Tiled,
    /// An LDtk world or level. Reading it needs the `tiled` feature.
    Ldtk,
    /// The YAML file of a ROS map. Reading it needs the `images` feature.
    Ros,
    /// Sokoban levels, in the XSB text format.
    Sokoban,
}

named!(
    Format,
    message!("level-kind-format"),
    Shrink = "shrink",
    Traps = "traps",
    Rest = "rest",
    Level = "level",
    Map = "map",
    MovingAi = "movingai",
    Image = "image",
    Tiled = "tiled",
    Ldtk = "ldtk",
    Ros = "ros",
    Sokoban = "sokoban"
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
    /// The same notes, in whatever language they are then told.
    #[doc(hidden)]
    pub told_notes: Vec<Message>,
    /// Where its cells lie in the map's own units.
    pub frame: Frame,
    /// For a Tiled or LDtk map, each entry of the [`rules`](Loader::rules) that selects nothing on it. One that is idle
    /// on all of a game's maps is a mistake.
    pub idle_entries: Option<Vec<Error>>,
}
