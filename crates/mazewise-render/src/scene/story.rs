//! How events are shown: the sign beside each in a list, the blocks that they move, and the notes for what the route's
//! line can't tell.

use std::collections::BTreeMap;

use super::figure::Piece;
use super::sign::{Deal, Sign, lock_number};
use crate::picture::Picture;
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
        Fact::Moves(_) => Sign::Route,
        Fact::Finishes => Sign::Goal,
    }
}

/// The blocks, and each kind of thing that a script draws.
pub(crate) fn pieces(picture: &Picture) -> Vec<(Sign, Vec<Piece>)> {
    let things = picture.story.iter().flat_map(|story| story.things.iter().enumerate());
    let things = things.map(|(number, (label, cells))| (Sign::thing(number, label), followed(cells)));
    [(Sign::Block, blocks(&picture.maze, picture.events()))].into_iter().chain(things).collect()
}

/// Tells from the cells at each step which thing went where. One that can have stayed has.
fn followed(steps: &[Vec<Cell>]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (step, cells) in steps.iter().enumerate() {
        let (mut unclaimed, events) = (cells.clone(), if step == 0 { 0 } else { step + 1 });
        let mut stays = |piece: &Piece| {
            unclaimed.iter().position(|&it| Some(it) == piece.last_cell()).map(|place| unclaimed.remove(place))
        };
        let movers = Vec::from_iter(pieces.iter_mut().filter(|piece| stays(piece).is_none()));
        let mut unclaimed = unclaimed.into_iter();
        for (piece, cell) in
            movers.into_iter().map(|piece| (piece, unclaimed.next())).filter(|(piece, cell)| piece.last_cell() != *cell)
        {
            piece.0.push((events, cell));
        }
        pieces
            .extend(unclaimed.map(|cell| {
                Piece((step > 0).then_some((0, None)).into_iter().chain([(events, Some(cell))]).collect())
            }));
    }
    pieces
}

/// Where each block goes.
fn blocks(maze: &Maze, events: &[Event]) -> Vec<Piece> {
    let cells = maze.world.blocks.iter().map(|&index| maze.shape().cell(index as usize));
    let mut pieces: Vec<_> = cells.map(|cell| Piece(vec![(0, Some(cell))])).collect();
    for (number, event) in events.iter().enumerate() {
        if let Fact::Pushes(to) = event.fact()
            && let Some(piece) = pieces.iter_mut().find(|piece| piece.last_cell() == Some(event.cell))
        {
            piece.0.push((number + 1, Some(to.cell)));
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
