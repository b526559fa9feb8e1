//! The looks of each tile, and the events that change them.

use super::icons::Icon;
use super::look::{Cue, Kind, Level, Look, Solid, Switches, When};
use super::sign::Sign;
use crate::maze::{Maze, Tile};
use crate::render::ink::{Ink, Paint};
use crate::route::Event;
use crate::route::facts::Fact;

/// The set of switches for a pickup that is taken and a door that is opened.
const USED: usize = 0;

pub(super) fn kind<'a>(maze: &Maze, tile: &'a Tile) -> Kind<'a> {
    let sign = Sign::of(maze, tile);
    let active = |level, when| Look { when, icon: sign.into(), level, speck: Some(sign.ink(maze).thinned(70)) };
    let idle = |icon, level, when| Look { when, icon, level, speck: None };
    let used = |is| When::Switch { set: USED, is };

    let mut kind = Kind { sign, tint: None, solid: None, label: None, looks: Vec::new() };
    match tile {
        Tile::Floor => {}
        Tile::Wall => kind.solid = Some(Solid { paint: Ink::Wall.into(), pale: Ink::Wall.thinned(42) }),
        Tile::Cost(cost) => {
            kind.tint = Some(cost_tint(maze, *cost));
            kind.label = Some(format!("×{cost}"));
        }
        Tile::Trap => kind.looks.push(active(Level::Under, When::Always)),
        Tile::Pulse(beats) => {
            kind.looks.push(active(Level::Under, When::Beat { beats, is: true }));
            kind.looks.push(idle(Icon::QuietPulse, Level::Under, When::Beat { beats, is: false }));
        }
        Tile::Charger => kind.looks.push(active(Level::Over, When::Always)),
        Tile::Shield if maze.settings().shield_respawn => kind.looks.push(active(Level::Over, When::Always)),
        Tile::Shield | Tile::Key(_) => kind.looks.push(active(Level::Over, used(false))),
        Tile::Door(_) => {
            kind.looks.push(active(Level::Over, used(false)));
            kind.looks.push(idle(Icon::OpenDoor(sign.ink(maze)), Level::Over, used(true)));
        }
    }
    kind
}

/// It deepens with the cost.
fn cost_tint(maze: &Maze, cost: u32) -> Paint {
    let part = (cost as f32).ln() / (maze.world.highest_cost.max(6) as f32).ln();
    Ink::Cost.thinned(10 + 5 * (10.0 * part) as u8)
}

/// Every set of switches, by its number.
pub(super) fn switches(maze: &Maze, events: &[Event]) -> Vec<Switches> {
    let mut used = Vec::new();
    for (number, event) in events.iter().enumerate() {
        let cue = Cue { time: event.time, events: number + 1 };
        match event.fact() {
            Fact::TakesShield { .. } if maze.settings().shield_respawn => {}
            Fact::TakesShield { .. } | Fact::TakesKey { .. } => used.push((event.cell, cue)),
            Fact::OpensDoor { .. } => {
                let door = maze.locks().at(event.cell).0.doors.iter().find(|door| door.contains(&event.cell));
                used.extend(door.into_iter().flatten().map(|&cell| (cell, cue)));
            }
            _ => {}
        }
    }
    vec![Switches::new(used)]
}
