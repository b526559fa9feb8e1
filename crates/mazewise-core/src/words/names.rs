//! The things that many sentences mention: cells, keys, doors, directions and lengths of time.

use crate::action::Action;
use crate::language::{Argument, Message};
use crate::maze::Numbering;
use crate::route::facts::NamedCell;
use crate::time::Time;

impl From<&NamedCell> for Argument {
    fn from(&NamedCell { cell, numbering }: &NamedCell) -> Self {
        let Numbering::Tiled { x, y } = numbering else { return numbering.name(cell).into() };
        Message::new("cell-in-tiled")
            .with("cell", cell.to_string())
            .with("x", (x + i64::from(cell.column)).to_string())
            .with("y", (y + i64::from(cell.row)).to_string())
            .into()
    }
}

pub fn key(lock: &str) -> Message {
    Message::new("key").with("name", lock)
}

/// A door named by one small letter goes by the capital, as the default legend draws it.
pub fn door(lock: &str) -> Message {
    let name = if lock.len() == 1 { lock.to_ascii_uppercase() } else { lock.into() };
    Message::new("door").with("name", name)
}

pub fn direction(action: Action) -> Message {
    match action {
        Action::Up => Message::new("up"),
        Action::Down => Message::new("down"),
        Action::Left => Message::new("left"),
        Action::Right => Message::new("right"),
        diagonal => {
            let [upright, sideways] = diagonal.parts().map(direction);
            Message::new("diagonal").with("upright", upright).with("sideways", sideways)
        }
    }
}

/// So many ticks or, with a multiple of √2, just the number.
pub fn duration(time: impl Into<Time>) -> Argument {
    let time = time.into();
    match time.ticks() {
        Some(count) => Message::new("ticks").with("count", count).into(),
        None => time.into(),
    }
}
