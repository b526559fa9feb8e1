//! The things that many sentences mention: cells, keys, doors, directions and lengths of time.

use crate::action::Action;
use crate::grid::Cell;
use crate::language::{Argument, Message};
use crate::route::facts::NamedCell;
use crate::time::Time;

impl From<&NamedCell> for Argument {
    fn from(&NamedCell { cell, numbering }: &NamedCell) -> Self {
        numbering.told_name(cell).into()
    }
}

impl From<Cell> for Argument {
    fn from(cell: Cell) -> Self {
        cell.to_string().into()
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

/// In English it is spelled as in a route.
pub fn action_name(action: Action) -> Message {
    match action {
        Action::Wait => Message::new("action-wait"),
        Action::Rest => Message::new("action-rest"),
        _ if action.is_straight() => Message::new("action-straight").with("direction", direction(action)),
        _ => {
            let [upright, sideways] = action.parts().map(direction);
            Message::new("action-diagonal").with("upright", upright).with("sideways", sideways)
        }
    }
}

/// A script's name for a move. It is translated if it is that of a built-in action, or is given to a move with none.
pub fn move_name(name: &str) -> Argument {
    match name {
        "go" => Message::new("action-go").into(),
        "stay" => Message::new("action-stay").into(),
        _ => Action::NAMES
            .iter()
            .position(|own| *own == name)
            .map_or(name.into(), |nth| action_name(Action::ALL[nth]).into()),
    }
}

/// A link whose name says what it is, as `stairs` or `red_portal` does, needs no other noun.
pub fn link(name: &str) -> Message {
    const NOUNS: [&str; 11] =
        ["stair", "ladder", "lift", "elevator", "portal", "teleport", "warp", "tunnel", "pipe", "link", "slide"];
    let is_noun = NOUNS.iter().any(|noun| name.to_lowercase().contains(noun));
    if is_noun { Message::new("link-by-noun") } else { Message::new("sign-link") }.with("name", name)
}
