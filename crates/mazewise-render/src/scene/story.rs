//! How events are shown: the sign beside each in a list, the blocks that they move, and the notes for what the route's
//! line can't tell.

use std::collections::BTreeMap;

use super::figure::Piece;
use super::sign::{Deal, Sign, lock_number};
use mazewise_core::grid::Cell;
use mazewise_core::language::Message;
use mazewise_core::maze::{Maze, named_links};
use mazewise_core::route::Event;
use mazewise_core::route::facts::{Change, Fact};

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
        Fact::Turns(_) => Sign::Turn,
        Fact::Slides(_) => Sign::Ice,
        Fact::IsCarried { link: None, .. } => Sign::Portal,
        Fact::IsCarried { link: Some(name), .. } => {
            Sign::Link(named_links(maze.tiles()).into_keys().take_while(|other| other != name).count())
        }
        Fact::Counts { counter, change, .. } => {
            let deal = match change {
                Change::Gains(_) => Deal::Gain,
                Change::Loses(_) => Deal::Toll,
                Change::Toggles => Deal::Lever,
                Change::Weighs => Deal::Plate,
            };
            Sign::Counter(maze.counters().number(counter), deal)
        }
        Fact::PassesGate(need) => Sign::Counter(maze.counters().number(&need.counter), Deal::Gate),
        Fact::Pushes(_) => Sign::Block,
        Fact::Crumbles(_) => Sign::Crumble,
        Fact::Finishes => Sign::Goal,
    }
}

/// Where each block goes.
pub(crate) fn blocks(maze: &Maze, events: &[Event]) -> Vec<Piece> {
    let cells = maze.world.blocks.iter().map(|&index| maze.shape().cell(index as usize));
    let mut pieces: Vec<_> = cells.map(|cell| Piece(vec![(0, cell)])).collect();
    for (number, event) in events.iter().enumerate() {
        if let Fact::Pushes(to) = event.fact()
            && let Some(piece) = pieces.iter_mut().find(|piece| piece.last_cell() == event.cell)
        {
            piece.0.push((number + 1, to.cell));
        }
    }
    pieces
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
