//! The signs that a picture uses.

use std::collections::BTreeMap;

use super::cells::Cells;
use super::sign::{MOST_NAMED, Sign};
use crate::ink::Paint;
use crate::picture::Picture;
use mazewise_core::language::Message;
use mazewise_core::route::EventKind;

pub(crate) struct LegendItem {
    pub sign: Sign,
    pub label: Message,
    pub swatch: Option<Swatch>,
    /// Whether only the still picture shows it.
    pub is_still: bool,
}

/// The plain square that a sign becomes on the map when cells are small.
#[derive(Clone, Copy)]
pub(crate) enum Swatch {
    Solid(Paint),
    Speck(Paint),
}

/// In the order of the signs, but with each key beside its door.
pub(crate) fn entries(picture: &Picture, cells: &Cells) -> Vec<LegendItem> {
    let maze = &picture.maze;
    let steps = picture.steps();
    let stays = picture.events().iter().any(|event| matches!(event.kind, EventKind::Wait | EventKind::Rest));
    let layers = [
        (Sign::Start, !maze.starts().is_empty()),
        (Sign::Goal, !maze.goals().is_empty()),
        (Sign::Route, picture.path().len() > 1),
        (Sign::Shielded, picture.path().iter().skip(1).any(|visit| steps[visit.step - 1].shield > 0)),
        (Sign::Wait, stays),
        (Sign::Body, steps.first().is_some_and(|first| first.size > 1)),
        (Sign::Fault, picture.fault().is_some()),
        (Sign::Obstacle, picture.obstacle().is_some()),
        (Sign::Reached, picture.reach().is_some()),
        (Sign::Lost, picture.stuck_area().is_some_and(|stuck| !stuck.lost.is_empty())),
        (Sign::Target, !picture.targets().is_empty()),
        (Sign::Block, !maze.world.blocks.is_empty()),
        (Sign::Patrol, !maze.settings().patrols.is_empty()),
    ];
    let mut swatches = BTreeMap::new();
    for (sign, is_used) in layers {
        if is_used {
            swatches.insert((None, sign), None);
        }
    }
    for (number, (label, _)) in picture.story.iter().flat_map(|story| &story.things).enumerate().take(MOST_NAMED) {
        swatches.insert((None, Sign::thing(number, label)), None);
    }
    for kind in cells.kinds_used() {
        if let Sign::Heat(_) = kind.sign {
            swatches.insert((None, Sign::Heat(0)), None);
        } else if kind.sign != Sign::Floor {
            swatches.insert((None, kind.sign), kind.solid.map(|solid| Swatch::Solid(solid.pale)));
        }
        for (sign, speck) in kind.looks.iter().filter_map(|look| Some((look.sign?, look.speck))) {
            match sign {
                _ if sign.number() >= Some(MOST_NAMED) => None,
                // A square wouldn't tell a key from its door.
                Sign::Key(lock) | Sign::Door(lock) => swatches.insert((Some(lock), sign), None),
                _ if sign.number().is_some() => swatches.insert((None, sign), None),
                _ => swatches.insert((None, sign), speck.map(Swatch::Speck)),
            };
        }
    }
    let entry = |((_, sign), swatch): ((_, Sign), _)| LegendItem {
        sign,
        label: sign.label(picture),
        swatch,
        is_still: matches!(sign, Sign::Wait | Sign::Reached),
    };
    swatches.into_iter().map(entry).collect()
}
