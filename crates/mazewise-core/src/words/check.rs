//! The messages for what the checker finds: reasons, soft-locks and things out of reach.

use std::fmt;

use super::names::{action_name, door, duration, key, link};
use crate::check::facts::{Blunder, Cause, Flaw, KeyTrouble, Snag, Thing};
use crate::check::pieces::Kind;
use crate::check::{Finding, Piece, Reason, SoftLock, Unreached};
use crate::language::Message;
use crate::route::facts::{Danger, NamedCell};
use crate::time::Time;

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Message::from(self).english())
    }
}

impl fmt::Display for SoftLock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Message::from(self).english())
    }
}

impl fmt::Display for Unreached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Message::from(self).english())
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Message::from(self).english())
    }
}

impl From<&Reason> for Message {
    fn from(reason: &Reason) -> Self {
        match reason.cause() {
            Some((cause, time)) => because(cause, time),
            None if reason.was_given_up() => Message::new("reason-given-up"),
            None => Message::new("reason-none"),
        }
    }
}

/// `time` is the best once `cause` is mended.
fn because(cause: &Cause, time: Time) -> Message {
    let blocked_by = |thing: Message| Message::new("reason-blocked").with("thing", thing);
    let message = match cause {
        Cause::Deadline(deadline) => Message::new("reason-deadline").with("deadline", deadline.to_string()),
        Cause::Door { lock, at, key: trouble } => {
            let named = Message::new("thing-at").with("thing", door(lock)).with("cell", at);
            Message::new("reason-door")
                .with("trouble", Message::from(*trouble).with("key", key(lock)).with("door", named))
        }
        Cause::Shield { needs, has } => Message::new("reason-shield").with("needs", duration(*needs)).with("has", *has),
        Cause::Energy { needs, has } => Message::new("reason-energy").with("needs", *needs).with("has", *has),
        Cause::Climbs { needs, has } => Message::new("reason-climbs").with("needs", *needs).with("has", *has),
        Cause::Size { fits, smallest } => Message::new("reason-size").with("fits", *fits).with("smallest", *smallest),
        Cause::Patrol(number) => blocked_by((&Danger::Patrol(*number)).into()),
        Cause::Tile(snag, cell) => blocked_by(Message::from(*snag).with("cell", cell)),
        Cause::Need { gate, need, miss } => {
            let asker = gate.map_or(Message::new("finish"), |gate| Message::from(Snag::Gate).with("cell", &gate));
            Message::new("reason-need").with("asker", asker).with("need", need).with("miss", *miss)
        }
        Cause::Toll { counter, needs, has } => {
            Message::new("reason-toll").with("counter", counter.as_str()).with("needs", *needs).with("has", *has)
        }
        Cause::Fire { needs, has } => Message::new("reason-fire").with("needs", *needs).with("has", *has),
        Cause::NoWaiting => Message::new("reason-no-waiting"),
    };
    message.with("time", time)
}

impl From<Snag> for Message {
    fn from(snag: Snag) -> Self {
        match snag {
            Snag::Wall => Message::new("wall"),
            Snag::Trap => Message::new("danger-trap"),
            Snag::Pulse => Message::new("danger-pulse"),
            Snag::Timed => Message::new("danger-timed"),
            Snag::Fire => Message::new("danger-fire"),
            Snag::Gate => Message::new("snag-gate"),
            Snag::OneWay => Message::new("snag-one-way"),
            Snag::Fence => Message::new("snag-fence"),
            Snag::Crumble => Message::new("snag-crumble"),
            Snag::Block => Message::new("snag-block"),
            Snag::Slide => Message::new("snag-slide"),
            Snag::Jump => Message::new("snag-jump"),
            Snag::Toll => Message::new("snag-toll"),
        }
    }
}

impl From<KeyTrouble> for Message {
    fn from(trouble: KeyTrouble) -> Self {
        match trouble {
            KeyTrouble::NotOnTheMap => Message::new("key-not-on-map"),
            KeyTrouble::NoneLeft => Message::new("key-none-left"),
            KeyTrouble::TooFar => Message::new("key-too-far"),
            KeyTrouble::StopsBlock => Message::new("key-stops-block"),
            KeyTrouble::BehindTheDoor => Message::new("key-behind-door"),
            KeyTrouble::OutOfReach => Message::new("key-out-of-reach"),
            KeyTrouble::Unknown => Message::new("key-unknown"),
        }
    }
}

impl From<&SoftLock> for Message {
    fn from(softlock: &SoftLock) -> Self {
        let Blunder { entrance, on, action, facts, shield, energy, climbs } = &softlock.blunder;
        let gauges = [
            shield.map(|left| Message::new("left-shield").with("left", left)),
            energy.map(|left| Message::new("left-energy").with("left", left)),
            climbs.map(|left| Message::new("left-climbs").with("left", left)),
        ];
        let gauges = gauges.into_iter().flatten().reduce(|one, other| pair(Message::new("listed"), one, other));
        let left = gauges.map(|gauges| Message::new("stuck-left-with").with("gauges", gauges));
        let deeds =
            facts.iter().map(Message::from).chain(left).reduce(|one, other| pair(Message::new("both"), one, other));

        let message = match action {
            Some(action) => Message::new("stuck").with("action", action_name(*action)),
            None => Message::new("stuck-at-start"),
        };
        let deeds = deeds.unwrap_or_else(|| Message::new("stuck-no-way-back"));
        from_entrance(*entrance, message.with("time", softlock.time()).with("cell", on).with("deeds", deeds))
    }
}

fn from_entrance(entrance: Option<NamedCell>, finding: Message) -> Message {
    match entrance {
        Some(cell) => Message::new("from-entrance").with("cell", &cell).with("finding", finding),
        None => finding,
    }
}

fn pair(joint: Message, one: Message, other: Message) -> Message {
    joint.with("one", one).with("other", other)
}

impl From<&Unreached> for Message {
    fn from(unreached: &Unreached) -> Self {
        let thing = match &unreached.thing {
            Thing::Goal => Message::new("goal"),
            Thing::Key(lock) => key(lock),
            Thing::Door(lock) => door(lock),
            Thing::Shield => Message::new("sign-shield"),
            Thing::Charger => Message::new("sign-charger"),
            Thing::Pickup(counter) => Message::new("thing-pickup").with("name", counter.as_str()),
            Thing::Lever(counter) => Message::new("thing-lever").with("name", counter.as_str()),
            Thing::Link(name) => link(name),
            Thing::Object => Message::new("thing-object"),
            Thing::Room(cells) => Message::new("thing-room").with("cells", *cells),
        };
        let thing = match &unreached.name {
            Some(name) => Message::new("thing-named").with("thing", thing).with("name", name.as_str()),
            None => thing,
        };
        let cell = NamedCell { cell: unreached.cell, numbering: unreached.numbering };
        Message::new("thing-at").with("thing", thing).with("cell", &cell)
    }
}

impl From<&Finding> for Message {
    fn from(finding: &Finding) -> Self {
        let flaw = match &finding.flaw {
            Flaw::DeadEntrance => Message::new("flaw-dead-entrance"),
            Flaw::Time { time, least, most } => Message::new("flaw-time")
                .with("time", *time)
                .with("least", least.to_string())
                .with("most", most.to_string()),
            Flaw::Bypass { name, time, is_on_map: true } => {
                Message::new("flaw-bypass").with("name", name.as_str()).with("time", *time)
            }
            Flaw::Bypass { name, time, is_on_map: false } => {
                Message::new("flaw-missing").with("name", name.as_str()).with("time", *time)
            }
            Flaw::OutOfReach(count) => Message::new("flaw-out-of-reach").with("count", *count),
            Flaw::NoWalls => Message::new("flaw-no-walls"),
            Flaw::NoGoal => Message::new("flaw-no-goal"),
            Flaw::EdgeRoom { cells, at } => Message::new("flaw-edge-room").with("cells", *cells).with("cell", at),
            Flaw::KeylessDoor { name, at, nearest } => {
                let flaw = Message::new("flaw-keyless-door").with("name", name.as_str()).with("cell", at);
                match nearest {
                    Some(nearest) => {
                        Message::new("flaw-with-nearest").with("flaw", flaw).with("name", nearest.as_str())
                    }
                    None => flaw,
                }
            }
        };
        from_entrance(finding.entrance, flaw)
    }
}

impl From<&Piece> for Message {
    fn from(piece: &Piece) -> Self {
        match &piece.what {
            Kind::Thing(thing) => thing.into(),
            Kind::Snag(snag) => Message::from(*snag).with("cell", &piece.at),
            Kind::Plate => Message::new("piece-plate").with("cell", &piece.at),
            Kind::Patrol(number) => (&Danger::Patrol(*number)).into(),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Message::from(self).english())
    }
}
