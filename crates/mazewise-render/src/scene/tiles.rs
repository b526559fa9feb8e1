//! The looks of each tile, from the ground up, and the switches that change them.

use std::cell::OnceCell;

use super::icons::Icon;
use super::look::{Cue, Kind, Level, Look, Solid, Switches, When};
use super::moments::{self, Moment};
use super::sign::{Deal, Sign, lock_number};
use crate::ink::Ink;
use crate::picture::Picture;
use mazewise_core::action::Directions;
use mazewise_core::maze::{Demand, Maze, Motion, Properties, Tile, named_links};
use mazewise_core::route::facts::Fact;
use mazewise_core::time::Time;

/// The sets of switches that every scene has: for what is taken or opened, and for floor that has crumbled.
const USED: usize = 0;
const CRUMBLED: usize = 1;
/// And the next, if it has a fire.
const BURNING: usize = 2;

/// Makes the kind of each tile, and adds the switches that it needs.
pub(super) struct Wardrobe<'a> {
    pub switches: Vec<Switches<'a>>,
    picture: &'a Picture,
    maze: &'a Maze,
    links: Vec<&'a str>,
    has_fire: bool,
    moments: OnceCell<Vec<Moment>>,
}

fn switch(set: usize, is: bool) -> When<'static> {
    When::Switch { set, is }
}

fn idle<'a>(icon: Icon, level: Level, when: impl Into<Vec<When<'a>>>) -> Look<'a> {
    Look { when: when.into(), sign: None, icon, level, speck: None }
}

impl<'a> Wardrobe<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let maze = &picture.maze;
        let mut switches = Vec::from(by_events(picture));
        let fire = maze.world.schedule.as_ref().and_then(|schedule| schedule.fire.as_ref());
        let still = picture.steps().last().map_or(Time::default(), |last| last.time);
        switches.extend(fire.map(|fire| Switches::Fire { fire, shape: maze.shape(), still }));
        let links = named_links(maze.tiles()).into_keys().collect();
        Self { switches, picture, maze, links, has_fire: fire.is_some(), moments: OnceCell::new() }
    }

    pub fn kind(&mut self, code: usize, tile: &'a Tile) -> Kind<'a> {
        let mut kind = Kind { sign: Sign::Floor, tint: None, solid: None, label: None, looks: Vec::new() };
        if *tile == Tile::Wall {
            // A game's own art must show through, and its own walls are often grey.
            let solid = match self.picture.maze.metadata().backdrop {
                Some(_) => Solid { paint: Ink::Fault.thinned(42), pale: Ink::Fault.thinned(42) },
                None => Solid { paint: Ink::Wall.into(), pale: Ink::Wall.thinned(42) },
            };
            return Kind { sign: Sign::Wall, solid: Some(solid), ..kind };
        }
        self.add_floor(&mut kind, tile.properties());
        self.add_timing(&mut kind, tile.properties());
        self.add_ground(&mut kind, tile.ground());
        self.add_dealings(&mut kind, code, tile.properties());
        kind
    }

    fn look(&self, sign: Sign, level: Level, when: impl Into<Vec<When<'a>>>) -> Look<'a> {
        Look { sign: Some(sign), speck: Some(sign.ink(self.maze).thinned(70)), ..idle(sign.into(), level, when) }
    }

    /// For what covers much of a map, and would drown the rest on tiny cells.
    fn terrain(&self, sign: Sign, icon: Icon, when: impl Into<Vec<When<'a>>>) -> Look<'a> {
        Look { icon, speck: Some(sign.ink(self.maze).thinned(25)), ..self.look(sign, Level::Under, when) }
    }

    fn add_floor(&self, kind: &mut Kind<'a>, tile: &Properties) {
        let looks = &mut kind.looks;
        if tile.crumble {
            looks.push(self.terrain(Sign::Crumble, Sign::Crumble.into(), []));
        }
        looks.extend(tile.motion.as_ref().map(|motion| match motion {
            Motion::Ice => self.terrain(Sign::Ice, Sign::Ice.into(), []),
            Motion::Conveyor(way) => self.terrain(Sign::Conveyor, Icon::Conveyor(Directions::of([*way])), []),
            Motion::To(_) => self.look(Sign::Portal, Level::Over, []),
            Motion::Link(name) => {
                self.look(Sign::Link(self.links.partition_point(|other| *other < name.as_str())), Level::Over, [])
            }
        }));
        if [tile.enter, tile.leave] != [Directions::ALL; 2] {
            looks.push(self.terrain(Sign::OneWay, Icon::OneWay { enter: tile.enter, leave: tile.leave }, []));
        }
        if tile.crumble {
            looks.push(self.look(Sign::Hole, Level::Under, [switch(CRUMBLED, true)]));
        }
        if tile.fence != Directions::NONE {
            looks.push(Look { speck: None, ..self.terrain(Sign::Fence, Icon::Fence(tile.fence), []) });
        }
    }

    fn add_timing(&mut self, kind: &mut Kind<'a>, tile: &Properties) {
        if tile.is_timed() {
            let is_ever_safe = tile.trap_from.is_none_or(|from| tile.trap_until < from);
            let cues = [tile.trap_until].into_iter().chain(tile.trap_from).filter(|_| is_ever_safe).map(Cue::at);
            let safe = self.share(cues.collect());
            kind.looks.push(self.look(Sign::Timed, Level::Under, [switch(safe, false)]));
            kind.looks.push(idle(Icon::QuietTrap, Level::Under, [switch(safe, true)]));
            if tile.trap_until > 0 {
                add_label(kind, format!("<{}", tile.trap_until));
            }
            if let Some(from) = tile.trap_from {
                add_label(kind, format!("≥{from}"));
            }
        }
        if tile.fire {
            kind.looks.push(self.look(Sign::Fire, Level::Over, []));
        } else if self.has_fire {
            kind.looks.push(self.terrain(Sign::Burning, Sign::Burning.into(), [switch(BURNING, true)]));
        }
    }

    fn add_ground(&self, kind: &mut Kind<'a>, ground: &'a Tile) {
        let maze = self.maze;
        let looks = &mut kind.looks;
        match ground {
            Tile::Trap => looks.push(self.look(Sign::Trap, Level::Under, [])),
            Tile::Pulse(beats) => {
                looks.push(self.look(Sign::Pulse, Level::Under, [When::Beat { beats, is: true }]));
                looks.push(idle(Icon::QuietPulse, Level::Under, [When::Beat { beats, is: false }]));
            }
            Tile::Charger => looks.push(self.look(Sign::Charger, Level::Over, [])),
            Tile::Shield if maze.settings().shield_respawn => looks.push(self.look(Sign::Shield, Level::Over, [])),
            Tile::Shield => looks.push(self.look(Sign::Shield, Level::Over, [switch(USED, false)])),
            Tile::Key(name) => {
                looks.push(self.look(Sign::Key(lock_number(maze, name)), Level::Over, [switch(USED, false)]))
            }
            Tile::Door(name) => {
                let sign = Sign::Door(lock_number(maze, name));
                looks.push(self.look(sign, Level::Over, [switch(USED, false)]));
                looks.push(idle(Icon::OpenDoor(sign.ink(maze)), Level::Over, [switch(USED, true)]));
            }
            _ => {}
        }
    }

    /// There is room for a gate or else one change, and the label has the numbers.
    fn add_dealings(&mut self, kind: &mut Kind<'a>, code: usize, tile: &Properties) {
        let maze = self.maze;
        let Some(dealings) = maze.counters().dealings(code) else { return };
        let unused = Vec::from_iter(tile.once.then(|| switch(USED, false)));
        let and = |other| [&unused[..], &[other]].concat();
        let sets = dealings
            .set
            .iter()
            .map(|&(counter, value)| (counter, value > maze.counters().all[counter].counter.min, format!("={value}")));
        let adds = dealings.add.iter().map(|&(counter, amount)| (counter, amount >= 0, format!("{amount:+}")));
        let change = sets.chain(adds).next();

        if let Some(counter) = dealings.plate {
            kind.looks.push(self.look(Sign::Counter(counter, Deal::Plate), Level::Under, []));
        } else if let Some(&Demand { counter, low, high }) = dealings.needs.first() {
            let [open, shut] = self.while_met(&dealings.needs);
            let sign = Sign::Counter(counter, Deal::Gate);
            kind.looks.push(self.look(sign, Level::Over, and(shut)));
            kind.looks.push(idle(Icon::OpenGate(counter), Level::Under, and(open)));
            match high {
                u64::MAX => add_label(kind, format!("≥{low}")),
                _ if high == low => add_label(kind, format!("={low}")),
                _ => add_label(kind, format!("{low}–{high}")),
            }
        } else if let Some(counter) = dealings.toggle {
            let [on, off] = self.while_met(&[Demand { counter, low: 1, high: u64::MAX }]);
            let sign = Sign::Counter(counter, Deal::Lever);
            kind.looks.push(self.look(sign, Level::Over, and(off)));
            kind.looks.push(Look { icon: Icon::PulledLever(counter), ..self.look(sign, Level::Over, and(on)) });
        } else if let Some((counter, is_gain, _)) = change {
            kind.looks.push(match is_gain {
                true => self.look(Sign::Counter(counter, Deal::Gain), Level::Over, unused.clone()),
                false => self.look(Sign::Counter(counter, Deal::Toll), Level::Under, unused.clone()),
            });
        }
        if let Some((.., label)) = change.filter(|(.., label)| !["+1", "-1"].contains(&label.as_str())) {
            add_label(kind, label);
        }
    }

    fn share(&mut self, cues: Vec<Cue>) -> usize {
        self.switches.push(Switches::Shared(cues));
        self.switches.len() - 1
    }

    /// While the walker meets all of `demands`, and while it doesn't. The still picture shows time 0.
    fn while_met(&mut self, demands: &[Demand]) -> [When<'a>; 2] {
        let starts = self.maze.counters().starts();
        let at_first = demands.iter().all(|demand| demand.is_met_by(starts[demand.counter]));
        let mut cues = Vec::new();
        for &moment in self.moments.get_or_init(|| moments::all(self.picture)) {
            let is_met = |demand: &Demand| demand.is_met_by(moment.counter(self.picture, demand.counter));
            if (demands.iter().all(is_met) != at_first) != (cues.len() % 2 == 1) {
                cues.push(Cue { time: moment.time, events: moment.events });
            }
        }
        let changed = self.share(cues);
        [switch(changed, !at_first), switch(changed, at_first)]
    }
}

fn add_label(kind: &mut Kind, text: String) {
    kind.label = Some(kind.label.take().map_or(text.clone(), |label| format!("{label} {text}")));
}

/// The sets [`USED`] and [`CRUMBLED`].
fn by_events(picture: &Picture) -> [Switches<'_>; 2] {
    let maze = &picture.maze;
    let mut used: Vec<_> = picture.used_once().map(|visit| (visit.cell, Cue::at(visit.time))).collect();
    let mut crumbled = Vec::new();
    for (number, event) in picture.events().iter().enumerate() {
        let cue = Cue { time: event.time, events: number + 1 };
        match event.fact() {
            Fact::TakesShield { .. } if maze.settings().shield_respawn => {}
            Fact::TakesShield { .. } | Fact::TakesKey { .. } => used.push((event.cell, cue)),
            Fact::OpensDoor { .. } => {
                let door = maze.locks().at(event.cell).0.doors.iter().find(|door| door.contains(&event.cell));
                used.extend(door.into_iter().flatten().map(|&cell| (cell, cue)));
            }
            Fact::Crumbles(left) => crumbled.push((left.cell, cue)),
            _ => {}
        }
    }
    // A cell with two things to use up goes out of play with the first.
    used.sort_unstable();
    used.dedup_by_key(|(cell, _)| *cell);
    [Switches::own(used), Switches::own(crumbled)]
}
