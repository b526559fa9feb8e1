//! The things that a legend can name, and the label and colour of each.

use crate::ink::Ink;
use crate::picture::Picture;
use mazewise_core::language::Message;
use mazewise_core::maze::{Lock, Maze, Tile, named_links};
use mazewise_core::words::{self};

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
    Obstacle,
    Reached,
    /// Where a stuck walker can be, and what it can no longer get to.
    Stuck,
    Lost,
    /// An object of a map from an editor, such as a chest.
    Target,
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
    /// The kind of thing with this number that a script draws, and its letter.
    Thing(usize, u8),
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
    pub fn thing(number: usize, label: &str) -> Self {
        Self::Thing(
            number,
            label
                .bytes()
                .next()
                .filter(u8::is_ascii_graphic)
                .map_or(b'1' + (number % 9) as u8, |it| it.to_ascii_uppercase()),
        )
    }

    /// The number of its lock, link or counter.
    pub fn number(self) -> Option<usize> {
        match self {
            Self::Key(number)
            | Self::Door(number)
            | Self::Link(number)
            | Self::Counter(number, _)
            | Self::Thing(number, _) => Some(number),
            _ => None,
        }
    }

    pub fn label(self, picture: &Picture) -> Message {
        let maze = &picture.maze;
        match self {
            Self::Thing(number, _) => Message::new("field-counter")
                .with("name", picture.story.as_ref().map_or("", |story| &story.things[number].0)),
            Self::Start => Message::new("sign-start"),
            Self::Goal => Message::new("sign-goal"),
            Self::Route => Message::new("sign-route"),
            Self::Shielded => Message::new("sign-shielded"),
            Self::Wait => Message::new("sign-wait"),
            Self::Body => Message::new("sign-body"),
            Self::Fault => Message::new("sign-fault"),
            Self::Obstacle => Message::new("sign-obstacle"),
            Self::Reached => Message::new("sign-reached"),
            Self::Stuck => Message::new("sign-stuck"),
            Self::Target => Message::new("sign-target"),
            Self::Lost => Message::new("sign-lost"),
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
            Self::Fault | Self::Obstacle | Self::Stuck | Self::Lost => Ink::Fault,
            Self::Target => Ink::Text,
            Self::Floor => Ink::Floor,
            Self::Wall | Self::Fence | Self::Hole => Ink::Wall,
            Self::Conveyor | Self::OneWay => Ink::Faint,
            Self::Fire | Self::Burning => Ink::Fault,
            Self::Block | Self::Cost => Ink::Wood,
            Self::Portal => Ink::Violet,
            Self::Crumble => Ink::Cost,
            Self::Trap | Self::Timed => Ink::Trap,
            Self::Pulse => Ink::Pulse,
            Self::Heat(_) => Ink::Trap,
            Self::Patrol => Ink::Patrol,
            Self::Charger => Ink::Charger,
            Self::Key(_) | Self::Door(_) | Self::Link(_) | Self::Counter(..) | Self::Thing(..) => HUES[self.hue(maze)],
        }
    }
}

/// A legend names this many locks, and as many links and counters.
pub(super) const MOST_NAMED: usize = 20;

pub(super) fn lock_number(maze: &Maze, name: &str) -> usize {
    maze.locks().all.partition_point(|lock| *lock.name < *name)
}

/// For each lock, a short ASCII tag for its keys and one for its doors, which match them without colour. They are
/// the level's own letters if it has some; or else a letter from the name, and a number once the letters run out.
pub(crate) fn tags(maze: &Maze) -> Vec<[String; 2]> {
    let locks = &maze.locks().all;
    let written = |lock: &Lock| {
        let tiles = [Tile::Key(lock.name.clone()), Tile::Door(lock.name.clone())];
        let by_default = lock.name.chars().next().filter(|letter| lock.name.len() == 1 && letter.is_ascii_lowercase());
        match tiles.map(|tile| maze.metadata().letters.get(&tile).copied()) {
            [None, None] => by_default.map(|letter| [letter, letter.to_ascii_uppercase()]),
            [key, door] => Some([key.or(door)?.to_ascii_lowercase(), door.or(key)?.to_ascii_uppercase()])
                .map(|[small, capital]| [key.unwrap_or(small), door.unwrap_or(capital)]),
        }
    };
    let mut taken: Vec<char> = "STX".chars().collect();
    let mut take = |pair: &[char; 2]| {
        let is_free = !pair.iter().any(|letter| taken.contains(letter));
        taken.extend(pair.iter().filter(|_| is_free));
        is_free
    };
    let own: Vec<_> = locks.iter().map(|lock| written(lock).filter(&mut take)).collect();
    // The others mean something else in the terminal.
    const SPARE: &str = "abcdefghijklmnoqruyz";
    let tag = |((number, lock), own): ((usize, &Lock), Option<[char; 2]>)| {
        let letters = lock.name.chars().map(|letter| letter.to_ascii_lowercase()).filter(|&it| SPARE.contains(it));
        let mut pairs = letters.chain(SPARE.chars()).map(|letter| [letter, letter.to_ascii_uppercase()]);
        let pair = own.or_else(|| pairs.find(&mut take));
        pair.map_or_else(|| [0; 2].map(|_| (number + 1).to_string()), |pair| pair.map(String::from))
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
