//! The messages for what a replay finds: its events, and its violation.

use std::fmt;

use super::names::{action_name, direction, door, duration, key, link};
use crate::language::Message;
use crate::route::facts::{Breach, Change, Danger, Fact, Lack, Motive, Obstacle, Requirement};
use crate::route::{Event, Violation};

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.shared.printed.get_or_init(|| Message::from(self.fact()).english()))
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Message::from(self).english())
    }
}

impl std::error::Error for Violation {}

impl From<&Fact> for Message {
    fn from(fact: &Fact) -> Self {
        match fact {
            Fact::Starts { size: 1 } => Message::new("event-starts"),
            Fact::Starts { size } => Message::new("event-starts-large").with("size", *size),
            Fact::Waits { ticks, motive } => waiting(motive.as_ref()).with("duration", duration(*ticks)),
            Fact::Rests { ticks } => Message::new("event-rests").with("duration", duration(*ticks)),
            Fact::Shrinks { size } => Message::new("event-shrinks").with("size", *size),
            Fact::TakesShield { ticks } => Message::new("event-takes-shield").with("duration", duration(*ticks)),
            Fact::CrossesTrap => Message::new("event-crosses-trap"),
            Fact::Crosses(danger) => Message::new("event-crosses").with("danger", danger),
            Fact::TakesKey { lock } => Message::new("event-takes-key").with("key", key(lock)),
            Fact::OpensDoor { lock, uses_key: false } => Message::new("event-opens").with("door", door(lock)),
            Fact::OpensDoor { lock, uses_key: true } => Message::new("event-unlocks").with("door", door(lock)),
            Fact::Charges => Message::new("event-charges"),
            Fact::Climbs => Message::new("event-climbs"),
            Fact::Turns(action) => Message::new("event-turns").with("direction", direction(*action)),
            Fact::Slides(to) => Message::new("event-slides").with("cell", to),
            Fact::IsCarried { link: None, to } => Message::new("event-is-carried").with("cell", to),
            Fact::IsCarried { link: Some(name), to } => {
                Message::new("event-takes-link").with("link", link(name)).with("cell", to)
            }
            Fact::Counts { counter, value, change } => {
                counting(*change).with("counter", counter.as_str()).with("value", *value)
            }
            Fact::PassesGate(need) => Message::new("event-passes-gate").with("need", need),
            Fact::Pushes(to) => Message::new("event-pushes").with("cell", to),
            Fact::Crumbles(cell) => Message::new("event-crumbles").with("cell", cell),
            Fact::Moves(words) => words.clone(),
            Fact::Finishes => Message::new("event-finishes"),
        }
    }
}

fn counting(change: Change) -> Message {
    match change {
        Change::Gains(amount) => Message::new("event-gains").with("amount", amount),
        Change::Loses(amount) => Message::new("event-loses").with("amount", amount),
        Change::Toggles => Message::new("event-toggles"),
        Change::Weighs => Message::new("event-weighs"),
    }
}

impl From<&Requirement> for Message {
    fn from(Requirement { counter, low, high }: &Requirement) -> Self {
        let message = match *high {
            None => Message::new("need-at-least"),
            Some(high) if high == *low => Message::new("need-exactly"),
            Some(high) => Message::new("need-between").with("high", high),
        };
        message.with("counter", counter.as_str()).with("low", *low)
    }
}

fn waiting(motive: Option<&Motive>) -> Message {
    match motive {
        None => Message::new("event-waits"),
        Some(Motive::ShrinkToFinish) => Message::new("event-waits-to-finish"),
        Some(Motive::ShrinkToFit { size }) => Message::new("event-waits-to-fit").with("size", *size),
        Some(Motive::LetPass(danger)) => Message::new("event-waits-for").with("danger", danger),
        Some(Motive::LetFade) => Message::new("event-waits-to-fade"),
        Some(Motive::Timing) => Message::new("event-waits-to-time"),
    }
}

impl From<&Danger> for Message {
    fn from(danger: &Danger) -> Self {
        match danger {
            Danger::Trap(cell) => Message::new("danger-trap").with("cell", cell),
            Danger::Pulse(cell) => Message::new("danger-pulse").with("cell", cell),
            Danger::Timed(cell) => Message::new("danger-timed").with("cell", cell),
            Danger::Fire(cell) => Message::new("danger-fire").with("cell", cell),
            Danger::Patrol(number) => Message::new("danger-patrol").with("number", number + 1),
        }
    }
}

impl From<&Violation> for Message {
    fn from(violation: &Violation) -> Self {
        let message = match &*violation.breach {
            Breach::Refused { action, from, to, size, obstacle } => {
                let attempt = match to {
                    Some(to) => Message::new("refused-move").with("to", to),
                    None if action.is_move() => Message::new("refused-move-off-map"),
                    None => Message::new("refused-stay"),
                };
                attempt.with("action", action_name(*action)).with("from", from).with("cause", cause(obstacle, *size))
            }
            Breach::Ended { on, lack } => Message::new("ended").with("cell", on).with("lack", lack),
        };
        message.with("time", violation.time)
    }
}

/// Why a body of `size` can't go on.
fn cause(obstacle: &Obstacle, size: u32) -> Message {
    let body = if size == 1 { Message::new("walker") } else { Message::new("body").with("size", size) };
    let message = match obstacle {
        Obstacle::NoDiagonals => Message::new("obstacle-no-diagonals"),
        Obstacle::NoRest => Message::new("obstacle-no-rest"),
        Obstacle::NoWaiting => Message::new("obstacle-no-waiting"),
        Obstacle::Edge => Message::new("obstacle-edge"),
        Obstacle::Wall { at, had_climbs: false } => Message::new("obstacle-wall").with("cell", at),
        Obstacle::Wall { at, had_climbs: true } => Message::new("obstacle-wall-no-climbs").with("cell", at),
        Obstacle::Door { at, lock } => Message::new("obstacle-door").with("door", door(lock)).with("cell", at),
        Obstacle::Corner => Message::new("obstacle-corner"),
        Obstacle::OneWay(cell) => Message::new("obstacle-one-way").with("cell", cell),
        Obstacle::Fence => Message::new("obstacle-fence"),
        Obstacle::Gate { at, need, has } => {
            Message::new("obstacle-gate").with("cell", at).with("need", need).with("has", *has)
        }
        Obstacle::Toll { at, counter, has, min } => {
            let toll = Message::new("obstacle-toll").with("cell", at).with("counter", counter.as_str());
            toll.with("has", *has).with("min", *min)
        }
        Obstacle::Crumbled(cell) => Message::new("obstacle-crumbled").with("cell", cell),
        Obstacle::Block(cell) => Message::new("obstacle-block").with("cell", cell),
        Obstacle::Circle(cell) => Message::new("obstacle-circle").with("cell", cell),
        Obstacle::Energy => Message::new("obstacle-energy"),
        Obstacle::Meets(danger @ (Danger::Trap(_) | Danger::Timed(_))) => {
            Message::new("obstacle-on").with("danger", danger)
        }
        Obstacle::Meets(danger @ Danger::Pulse(_)) => Message::new("obstacle-hit").with("danger", danger),
        Obstacle::Meets(danger @ (Danger::Patrol(_) | Danger::Fire(_))) => {
            Message::new("obstacle-meet").with("danger", danger)
        }
        Obstacle::PassesThrough(danger) => Message::new("obstacle-pass-through").with("danger", danger),
        Obstacle::Custom => Message::new("obstacle-custom"),
        Obstacle::Overflow => Message::new("obstacle-overflow"),
    };
    message.with("body", body)
}

impl From<&Lack> for Message {
    fn from(lack: &Lack) -> Self {
        match lack {
            Lack::Goal => Message::new("lack-goal"),
            Lack::Key { lock } => Message::new("lack-key").with("key", key(lock)),
            Lack::Need { need, has } => Message::new("lack-need").with("need", need).with("has", *has),
            Lack::Size { size, most } => Message::new("lack-size").with("size", *size).with("most", *most),
            Lack::Time { deadline } => Message::new("lack-time").with("deadline", deadline.to_string()),
        }
    }
}

impl From<&Event> for Message {
    fn from(event: &Event) -> Self {
        event.fact().into()
    }
}
