//! The things that a legend can name, and the label and colour of each.

use crate::maze::{Lock, Maze, Tile};
use crate::render::ink::Ink;
use crate::words::{self, Message};

/// Something that every format draws in its own way. A legend lists them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Sign {
    Start,
    Goal,
    Route,
    Shielded,
    Wait,
    Body,
    Fault,
    Reached,
    Floor,
    Wall,
    Cost,
    Trap,
    Pulse,
    Patrol,
    Shield,
    Charger,
    /// The key of the lock with this number.
    Key(usize),
    Door(usize),
}

impl Sign {
    pub fn of(maze: &Maze, tile: &Tile) -> Self {
        match tile {
            Tile::Floor => Self::Floor,
            Tile::Wall => Self::Wall,
            Tile::Trap => Self::Trap,
            Tile::Shield => Self::Shield,
            Tile::Charger => Self::Charger,
            Tile::Cost(_) => Self::Cost,
            Tile::Pulse(_) => Self::Pulse,
            Tile::Key(name) => Self::Key(lock_number(maze, name)),
            Tile::Door(name) => Self::Door(lock_number(maze, name)),
        }
    }

    pub fn label(self, maze: &Maze) -> Message {
        match self {
            Self::Start => Message::new("sign-start"),
            Self::Goal => Message::new("sign-goal"),
            Self::Route => Message::new("sign-route"),
            Self::Shielded => Message::new("sign-shielded"),
            Self::Wait => Message::new("sign-wait"),
            Self::Body => Message::new("sign-body"),
            Self::Fault => Message::new("sign-fault"),
            Self::Reached => Message::new("sign-reached"),
            Self::Floor => Message::new("sign-floor"),
            Self::Wall => Message::new("sign-wall"),
            Self::Cost => Message::new("sign-cost"),
            Self::Trap => Message::new("sign-trap"),
            Self::Pulse => Message::new("sign-pulse"),
            Self::Patrol => Message::new("sign-patrol"),
            Self::Shield => Message::new("sign-shield"),
            Self::Charger => Message::new("sign-charger"),
            Self::Key(lock) => words::key(&maze.locks().all[lock].name),
            Self::Door(lock) => words::door(&maze.locks().all[lock].name),
        }
    }

    /// The main ink of its icon.
    pub fn ink(self, maze: &Maze) -> Ink {
        const LOCKS: [Ink; 6] = [Ink::Gold, Ink::Violet, Ink::Green, Ink::Red, Ink::Blue, Ink::Silver];
        match self {
            Self::Start | Self::Route | Self::Wait | Self::Body => Ink::Route,
            Self::Shielded | Self::Shield | Self::Reached => Ink::Shield,
            Self::Goal => Ink::Goal,
            Self::Fault => Ink::Fault,
            Self::Floor => Ink::Floor,
            Self::Wall => Ink::Wall,
            Self::Cost => Ink::Cost,
            Self::Trap => Ink::Trap,
            Self::Pulse => Ink::Pulse,
            Self::Patrol => Ink::Patrol,
            Self::Charger => Ink::Charger,
            Self::Key(lock) | Self::Door(lock) => LOCKS[hue(maze, lock)],
        }
    }
}

/// A legend names the keys and doors of this many locks.
pub(super) const MOST_NAMED_LOCKS: usize = 20;

pub(super) fn lock_number(maze: &Maze, name: &str) -> usize {
    maze.locks().all.partition_point(|lock| *lock.name < *name)
}

/// A short ASCII tag for each lock, which matches keys to doors without colour: a small letter from its name if
/// one is free, and a number once the letters run out.
pub(crate) fn tags(maze: &Maze) -> Vec<String> {
    // The others mean something else in the terminal.
    let mut free: Vec<char> = "abcdefghijklmnoqruyz".chars().collect();
    let mut take = |wanted: &str| {
        let place = wanted.chars().find_map(|letter| free.iter().position(|&it| it == letter.to_ascii_lowercase()))?;
        Some(free.remove(place).to_string())
    };
    let locks = &maze.locks().all;
    let named = |number: usize| number < MOST_NAMED_LOCKS;
    let own: Vec<_> =
        (0..).zip(locks).map(|(nth, lock)| (named(nth) && lock.name.len() == 1).then(|| take(&lock.name))?).collect();
    let any: String = ('a'..='z').collect();
    let tag = |((number, lock), own): ((usize, &Lock), Option<String>)| {
        own.or_else(|| take(&lock.name)).or_else(|| take(&any)).unwrap_or_else(|| (number + 1).to_string())
    };
    locks.iter().enumerate().zip(own).map(tag).collect()
}

/// Which of six colours a lock has: gold, violet, green, red, blue or silver. A name that is a colour gets its own.
pub(crate) fn hue(maze: &Maze, lock: usize) -> usize {
    const NAMES: [&[&str]; 6] = [
        &["gold", "yellow", "金", "黄"],
        &["violet", "purple", "紫"],
        &["green", "绿"],
        &["red", "红"],
        &["blue", "蓝"],
        &["silver", "grey", "gray", "银"],
    ];
    let name = maze.locks().all[lock].name.to_lowercase();
    NAMES.iter().position(|words| words.iter().any(|word| name.starts_with(word))).unwrap_or(lock % NAMES.len())
}
