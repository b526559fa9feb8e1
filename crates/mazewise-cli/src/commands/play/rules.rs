//! What the page asks of a level, whether its rules are built in or a script.

use mazewise::render::Picture;
use mazewise::script::{GameSource, Stop};
use mazewise::{Cell, Limits, Maze};

use super::maze::BuiltIn;
use crate::review::{Quality, Questions, Review};
use crate::words::Message;

/// A level as it was read. Unlike its [`Rules`], it can be shared between threads.
pub enum Level {
    Maze(Box<Maze>),
    Script(GameSource),
}

impl Level {
    pub fn rules(&self, limits: Limits) -> Result<Box<dyn Rules>, Stop> {
        Ok(match self {
            Self::Maze(maze) => Box::new(BuiltIn::new(maze, limits)?),
            Self::Script(source) => Box::new(source.clone().game(limits)?),
        })
    }
}

/// What a player has done. A start that the level no longer has stands for the first.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub start: usize,
    /// Each is as a route writes it, and is undone as one.
    pub moves: &'a [String],
}

impl Attempt<'_> {
    pub fn up_to(self, count: usize) -> Self {
        Self { moves: &self.moves[..count], ..self }
    }
}

/// Where an [`Attempt`] leads.
pub struct Position {
    pub picture: Picture,
    /// How many of the moves were taken, and they as a route.
    pub taken: usize,
    pub route: String,
    /// Why the next one wasn't, unless the walker has finished.
    pub refusal: Option<Message>,
    pub cell: Option<Cell>,
    pub has_finished: bool,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub name: String,
    pub is_allowed: bool,
    /// Where it ends.
    pub cell: Option<Cell>,
}

/// A best way to finish.
#[derive(Clone)]
pub struct Ending {
    /// Counted from the start.
    pub time: String,
    pub rest: Vec<String>,
}

pub trait Rules {
    /// The name of each start.
    fn start_names(&self) -> Result<Vec<Message>, Stop>;

    /// If it hasn't, an [`Ending`] is a way back to an entrance.
    fn has_finish(&self) -> bool;

    fn position(&self, attempt: Attempt) -> Result<Position, Stop>;

    /// `None` proves that the walker can't finish. All the moves must be allowed.
    fn ending(&mut self, attempt: Attempt) -> Result<Option<Ending>, Stop>;

    /// For an attempt whose last move is the one that gets the walker stuck.
    fn how_stuck(&self, attempt: Attempt) -> Result<Message, Stop>;

    /// The moves of a route that this program wrote.
    fn moves_in(&self, route: &str) -> Vec<String>;

    fn review(&self, questions: Questions) -> Result<Review, Stop>;

    fn quality(&self) -> Option<Quality>;
}

/// No one would choose from a longer list.
pub const MOST_STARTS: usize = 1000;

/// Writes out a run such as `right*3`.
pub fn singly(run: &str) -> impl Iterator<Item = String> {
    let (name, count) = run.rsplit_once('*').unwrap_or((run, "1"));
    std::iter::repeat_n(name.to_owned(), count.parse().unwrap_or(1))
}
