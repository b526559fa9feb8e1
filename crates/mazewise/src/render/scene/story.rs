//! How events are shown: the sign beside each in a list, and the notes for what the route's line can't tell.

use std::collections::BTreeMap;

use super::sign::{Sign, lock_number};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::route::Event;
use crate::route::facts::Fact;
use crate::words::Message;

/// With more labelled cells than this, notes would hide the map.
const MOST_NOTES: usize = 24;

pub(super) fn sign(maze: &Maze, fact: &Fact) -> Sign {
    match fact {
        Fact::Starts { .. } => Sign::Start,
        Fact::Waits { .. } | Fact::Rests { .. } => Sign::Wait,
        Fact::Shrinks { .. } => Sign::Body,
        Fact::TakesShield { .. } => Sign::Shield,
        Fact::CrossesTrap | Fact::Crosses(_) => Sign::Shielded,
        Fact::TakesKey { lock } => Sign::Key(lock_number(maze, lock)),
        Fact::OpensDoor { lock, .. } => Sign::Door(lock_number(maze, lock)),
        Fact::Charges => Sign::Charger,
        Fact::Climbs => Sign::Wall,
        Fact::Finishes => Sign::Goal,
    }
}

pub(super) fn notes(events: &[Event]) -> BTreeMap<Cell, Vec<Message>> {
    let mut notes = BTreeMap::<_, Vec<_>>::new();
    for event in events {
        let line = match *event.fact() {
            Fact::Waits { ticks, .. } => Message::new("note-wait").with("ticks", ticks),
            Fact::Rests { ticks } => Message::new("note-rest").with("ticks", ticks),
            Fact::Starts { size: size @ 2.. } => Message::new("square").with("size", size),
            Fact::Shrinks { size } => Message::new("note-shrink").with("size", size).with("time", event.time),
            _ => continue,
        };
        notes.entry(event.cell).or_default().push(line);
        if notes.len() > MOST_NOTES {
            return BTreeMap::new();
        }
    }
    notes
}
