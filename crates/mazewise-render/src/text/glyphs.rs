//! The characters and terminal colours of each sign.
//!
//! The map is all ASCII, since East Asian terminals draw arrows and box lines twice as wide.

use crate::scene::sign::{self, Deal, Sign};
use mazewise_core::action::Action;
use mazewise_core::grid::Cell;
use mazewise_core::maze::Maze;

pub(super) struct Glyphs {
    tags: Vec<[String; 2]>,
    maze: Maze,
    colour: bool,
}

impl Glyphs {
    pub const WALKER: u8 = b'@';

    pub fn new(maze: &Maze, colour: bool) -> Self {
        Self { tags: sign::tags(maze), maze: maze.clone(), colour }
    }

    /// The two characters of a cell that holds only `sign`.
    pub fn pair(&self, sign: Sign) -> [u8; 2] {
        let letter = |lock: usize, side: usize| self.tags[lock][side].bytes().next().filter(u8::is_ascii_alphabetic);
        match sign {
            Sign::Start => *b"S ",
            Sign::Goal => *b"T ",
            Sign::Route => *b"> ",
            Sign::Shielded => *b"*>",
            Sign::Wait => *b"w ",
            Sign::Body => *b"' ",
            Sign::Fault => *b"!!",
            Sign::Obstacle => *b"#!",
            Sign::Reached => *b"= ",
            Sign::Stuck => *b": ",
            Sign::Lost => *b" x",
            Sign::Heat(tenths) => [b' ', b'0' + tenths],
            Sign::Floor | Sign::Target => *b". ",
            Sign::Wall => *b"##",
            Sign::Cost => *b"9+",
            Sign::Trap => *b"X ",
            Sign::Pulse => *b"~ ",
            Sign::Timed => *b"V ",
            Sign::Fire => *b"WW",
            Sign::Burning => *b"W ",
            Sign::Ice => *b"- ",
            Sign::Conveyor => *b"] ",
            Sign::OneWay => *b") ",
            Sign::Fence => *b"_|",
            Sign::Crumble => *b", ",
            Sign::Hole => *b";;",
            Sign::Block => *b"{}",
            Sign::Portal => *b"( ",
            Sign::Turn => *b"> ",
            Sign::Link(number) => [b'(', if number < 9 { b'1' + number as u8 } else { b'+' }],
            Sign::Counter(number, deal) => {
                let first = match deal {
                    Deal::Gain => b'0',
                    Deal::Toll => b'?',
                    Deal::Lever => b'/',
                    Deal::Plate => b'P',
                    Deal::Gate => b'[',
                };
                [first, sign::counter_tag(&self.maze, number).as_bytes()[0]]
            }
            Sign::Thing(_, tag) => [tag, tag],
            Sign::Patrol => *b"p ",
            Sign::Shield => *b"% ",
            Sign::Charger => *b"$ ",
            Sign::Key(lock) => [letter(lock, 0).unwrap_or(b'&'), b' '],
            Sign::Door(lock) => [letter(lock, 1).unwrap_or(b'|'), b' '],
        }
    }

    /// How a legend shows `sign`.
    pub fn sample(&self, sign: Sign) -> String {
        match sign {
            Sign::Route => ">v<^".into(),
            Sign::Heat(_) => ">0 to >9".into(),
            Sign::Lost => "x".into(),
            Sign::Cost => "2-9".into(),
            Sign::Conveyor => "]>".into(),
            Sign::OneWay => ")v".into(),
            _ => String::from_utf8_lossy(&self.pair(sign)).trim_end().into(),
        }
    }

    /// The way out of a cell. A diagonal needs both characters to tell its two directions apart.
    pub fn arrow(from: Cell, to: Cell) -> [u8; 2] {
        match [to.row.cmp(&from.row), to.column.cmp(&from.column)].map(|way| way as i8) {
            [0, 1] => *b"> ",
            [0, _] => *b"< ",
            [1, 0] => *b"v ",
            [_, 0] => *b"^ ",
            [down, right] => [if down == right { b'\\' } else { b'/' }, if down == 1 { b'v' } else { b'^' }],
        }
    }

    /// A cell of a field: its first action, and its heat unless a diagonal needs the room.
    pub fn flow(action: Action, heat: u8) -> [u8; 2] {
        let middle = Cell::new(1, 1);
        match action {
            _ if action.is_diagonal() => Self::arrow(middle, middle.after(action)),
            _ if action.is_move() => [Self::pointer(action), heat],
            _ => [b'w', heat],
        }
    }

    /// One character for the way of a move.
    pub fn pointer(action: Action) -> u8 {
        let middle = Cell::new(1, 1);
        Self::arrow(middle, middle.after(action))[0]
    }

    pub fn painted(&self, sign: Sign, text: &str) -> String {
        if self.colour { format!("\x1b[{}m{text}\x1b[0m", style(sign, &self.maze)) } else { text.into() }
    }
}

/// Anything with a background sets its own foreground too, so it reads on a light or a dark terminal.
fn style(sign: Sign, maze: &Maze) -> &'static str {
    const HUES: [&str; 6] = [
        "1;38;5;16;48;5;178",
        "1;38;5;231;48;5;97",
        "1;38;5;16;48;5;79",
        "1;38;5;231;48;5;125",
        "1;38;5;16;48;5;111",
        "1;38;5;16;48;5;250",
    ];
    const HEAT: [&str; 10] = [
        "38;5;16;48;5;75",
        "38;5;16;48;5;117",
        "38;5;16;48;5;153",
        "38;5;16;48;5;230",
        "38;5;16;48;5;229",
        "38;5;16;48;5;227",
        "38;5;16;48;5;220",
        "38;5;16;48;5;214",
        "38;5;16;48;5;208",
        "38;5;16;48;5;202",
    ];
    match sign {
        Sign::Heat(tenths) => HEAT[usize::from(tenths)],
        Sign::Start => "1;38;5;231;48;5;19",
        Sign::Goal => "1;38;5;231;48;5;29",
        Sign::Route | Sign::Turn => "1;38;5;231;48;5;25",
        Sign::Shielded | Sign::Shield => "1;38;5;16;48;5;117",
        Sign::Wait => "1;38;5;25;48;5;231",
        Sign::Body | Sign::Reached => "38;5;25;48;5;153",
        Sign::Fault | Sign::Obstacle | Sign::Lost => "1;38;5;231;48;5;160",
        Sign::Stuck => "38;5;160;48;5;224",
        Sign::Floor | Sign::Target => "38;5;244",
        Sign::Wall => "38;5;60;48;5;60",
        Sign::Cost | Sign::Crumble => "38;5;94;48;5;187",
        Sign::Trap | Sign::Timed => "1;38;5;231;48;5;166",
        Sign::Pulse => "1;38;5;16;48;5;214",
        Sign::Patrol => "1;38;5;231;48;5;132",
        Sign::Charger => "1;38;5;16;48;5;227",
        Sign::Fire | Sign::Burning => "1;38;5;160;48;5;223",
        Sign::Ice => "38;5;31;48;5;195",
        Sign::Conveyor | Sign::OneWay => "1;38;5;16;48;5;252",
        Sign::Fence => "1",
        Sign::Hole => "38;5;244;48;5;236",
        Sign::Block => "1;38;5;231;48;5;94",
        Sign::Portal => HUES[1],
        Sign::Key(_) | Sign::Door(_) | Sign::Link(_) | Sign::Counter(..) | Sign::Thing(..) => HUES[sign.hue(maze)],
    }
}
