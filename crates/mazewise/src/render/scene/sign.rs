//! The things that a legend can name, and the label and colour of each.

use crate::maze::{Lock, Maze, named_links};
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
    /// A time to go, in tenths of the longest.
    Heat(u8),
    Floor,
    Wall,
    Cost,
    Trap,
    Pulse,
    Timed,
    Fire,
    Burning,
    Ice,
    Conveyor,
    OneWay,
    Fence,
    Crumble,
    Hole,
    Block,
    Portal,
    Turn,
    Patrol,
    Shield,
    Charger,
    /// The key of the lock with this number.
    Key(usize),
    Door(usize),
    /// The link with this number, in the order of their names.
    Link(usize),
    /// A tile that deals with the counter of this number.
    Counter(usize, Deal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Deal {
    Gain,
    Toll,
    Lever,
    Plate,
    Gate,
}

impl Sign {
    /// The number of its lock, link or counter.
    pub fn number(self) -> Option<usize> {
        match self {
            Self::Key(number) | Self::Door(number) | Self::Link(number) | Self::Counter(number, _) => Some(number),
            _ => None,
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
            Self::Heat(_) => Message::new("sign-heat"),
            Self::Floor => Message::new("sign-floor"),
            Self::Wall => Message::new("sign-wall"),
            Self::Cost => Message::new("sign-cost"),
            Self::Trap => Message::new("sign-trap"),
            Self::Pulse => Message::new("sign-pulse"),
            Self::Timed => Message::new("sign-timed"),
            Self::Fire => Message::new("sign-fire"),
            Self::Burning => Message::new("sign-burning"),
            Self::Ice => Message::new("sign-ice"),
            Self::Conveyor => Message::new("sign-conveyor"),
            Self::OneWay => Message::new("sign-one-way"),
            Self::Fence => Message::new("sign-fence"),
            Self::Crumble => Message::new("sign-crumble"),
            Self::Hole => Message::new("sign-hole"),
            Self::Block => Message::new("sign-block"),
            Self::Portal => Message::new("sign-portal"),
            Self::Turn => Message::new("sign-turn"),
            Self::Link(number) => {
                let name = named_links(maze.tiles()).into_keys().nth(number).unwrap_or_default();
                Message::new("sign-link").with("name", name)
            }
            Self::Counter(number, deal) => {
                let message = match deal {
                    Deal::Gain => Message::new("sign-gain"),
                    Deal::Toll => Message::new("sign-toll"),
                    Deal::Lever => Message::new("sign-lever"),
                    Deal::Plate => Message::new("sign-plate"),
                    Deal::Gate => Message::new("sign-gate"),
                };
                message.with("name", maze.counters().all[number].name.as_str())
            }
            Self::Patrol => Message::new("sign-patrol"),
            Self::Shield => Message::new("sign-shield"),
            Self::Charger => Message::new("sign-charger"),
            Self::Key(lock) => words::key(&maze.locks().all[lock].name),
            Self::Door(lock) => words::door(&maze.locks().all[lock].name),
        }
    }

    /// Which of six colours a lock, link or counter has: gold, violet, green, red, blue or silver. A name that is a
    /// colour, or that suggests one, gets its own.
    pub fn hue(self, maze: &Maze) -> usize {
        const NAMES: [&[&str]; 6] = [
            &["gold", "yellow", "coin", "金", "黄"],
            &["violet", "purple", "紫"],
            &["green", "绿"],
            &["red", "health", "红"],
            &["blue", "蓝"],
            &["silver", "grey", "gray", "银"],
        ];
        // Each kind begins at another colour, so that the first few of all kinds differ.
        let (name, place) = match self {
            Self::Key(lock) | Self::Door(lock) => (maze.locks().all[lock].name.to_lowercase(), lock),
            Self::Counter(number, _) => (maze.counters().all[number].name.to_lowercase(), number + 2),
            _ => (String::new(), self.number().unwrap_or(0) + 4),
        };
        NAMES.iter().position(|words| words.iter().any(|word| name.starts_with(word))).unwrap_or(place % NAMES.len())
    }

    /// The main ink of its icon.
    pub fn ink(self, maze: &Maze) -> Ink {
        const HUES: [Ink; 6] = [Ink::Gold, Ink::Violet, Ink::Green, Ink::Red, Ink::Blue, Ink::Silver];
        match self {
            Self::Start | Self::Route | Self::Wait | Self::Body | Self::Turn => Ink::Route,
            Self::Shielded | Self::Shield | Self::Reached | Self::Ice => Ink::Shield,
            Self::Goal => Ink::Goal,
            Self::Fault => Ink::Fault,
            Self::Floor => Ink::Floor,
            Self::Wall | Self::Fence | Self::Hole => Ink::Wall,
            Self::Conveyor | Self::OneWay => Ink::Faint,
            Self::Fire | Self::Burning => Ink::Fault,
            Self::Block | Self::Cost => Ink::Wood,
            Self::Portal => Ink::Violet,
            Self::Crumble => Ink::Cost,
            Self::Trap | Self::Timed => Ink::Trap,
            Self::Pulse | Self::Heat(_) => Ink::Pulse,
            Self::Patrol => Ink::Patrol,
            Self::Charger => Ink::Charger,
            Self::Key(_) | Self::Door(_) | Self::Link(_) | Self::Counter(..) => HUES[self.hue(maze)],
        }
    }
}

/// A legend names this many locks, and as many links and counters.
pub(super) const MOST_NAMED: usize = 20;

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
    let named = |number: usize| number < MOST_NAMED;
    let own: Vec<_> =
        (0..).zip(locks).map(|(nth, lock)| (named(nth) && lock.name.len() == 1).then(|| take(&lock.name))?).collect();
    let any: String = ('a'..='z').collect();
    let tag = |((number, lock), own): ((usize, &Lock), Option<String>)| {
        own.or_else(|| take(&lock.name)).or_else(|| take(&any)).unwrap_or_else(|| (number + 1).to_string())
    };
    locks.iter().enumerate().zip(own).map(tag).collect()
}

/// The first letter of a counter's name or, if that wouldn't tell it from the others, its number.
pub(crate) fn counter_tag(maze: &Maze, number: usize) -> String {
    let tallies = &maze.counters().all;
    let initial = |number: usize| tallies[number].name.chars().next().filter(char::is_ascii_alphabetic);
    let is_own = |letter: &char| (0..tallies.len()).all(|other| other == number || initial(other) != Some(*letter));
    initial(number).filter(is_own).map_or_else(|| (number + 1).to_string(), String::from)
}
