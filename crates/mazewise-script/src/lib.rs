//! Puzzles whose rules are a few lines of Python, compiled and searched exactly. No Python is needed to run them.
//!
//! ```
//! use mazewise_script::{Game, Script};
//!
//! let knight = Script::new(
//!     r##"
//! start = find("S")
//!
//! def moves(r, c):
//!     for dr, dc in ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)):
//!         if at(r + dr, c + dc) != "#":
//!             yield r + dr, c + dc
//!
//! def goal(r, c):
//!     return at(r, c) == "T"
//! "##,
//! );
//! let game = Game::new(&knight, "S###\n##.#\n####\n###T", &[], Default::default())?;
//! assert_eq!(game.solve()?.expect("there is a route").to_string(), "go go@3,3");
//! # Ok::<(), mazewise_script::Stop>(())
//! ```

#[macro_use(message)]
extern crate mazewise_core;

#[macro_use]
mod words;

mod builtin;
#[cfg(jit)]
mod compile;
mod data;
mod forgetful;
mod game;
mod halt;
mod interpret;
mod interval;
mod layout;
mod library;
mod map;
mod play;
mod route;
mod rules;
mod search;
mod state;
mod story;
mod successors;
mod syntax;
mod value;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mazewise_core::Error;
use mazewise_core::format::{lines, source};

pub use self::data::{Data, Number};
#[doc(hidden)]
pub use self::data::{Embedded, Foreign};
pub use self::game::{BestWalks, Game};
pub use self::halt::Stop;
pub use self::route::{Replay, Turn, Walk};
pub use self::story::Showing;
#[doc(hidden)]
pub use self::{game::GameSource, play::Played};

/// The text of a script. It is parsed when a [`Game`] is made of it, since which names it may use depends on the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    text: Arc<str>,
    path: Option<PathBuf>,
}

impl Script {
    /// A script with this text.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), path: None }
    }

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::new(&source::open_named(path.as_ref()).and_then(lines::read_lossy)?).named(path.as_ref()))
    }

    /// Sets the file that its errors name.
    #[must_use]
    pub fn named(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    fn blame(&self, error: Error, offset: usize) -> Error {
        error.at(&self.text, offset).in_level(Some(self.path.as_deref().unwrap_or(Path::new("<script>"))))
    }
}

/// A function of a running Python: its source, and the value of each name that it refers to.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Definition {
    /// Its first statement is the `def` or the `lambda`.
    pub script: Script,
    /// A name that is a number is the default of the parameter in that place.
    pub names: Vec<(String, Data)>,
}
