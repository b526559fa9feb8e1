//! What `check` finds in one level, in one form whether its rules are built in or a script. Its report, its
//! annotations, its baseline and the page of `play` are all made from this.

pub mod flags;
mod json;
mod maze;
mod quality;
mod script;

use mazewise::{Cell, Error, Limit, Strictness};
use serde_json::Value;

pub use self::maze::plain_picture;
pub use self::quality::Quality;
pub use self::script::on_map;
use crate::failure::Exit;
use crate::limits::why_stopped;
use crate::words::Message;

#[derive(Clone, Copy)]
pub struct Questions {
    pub strictness: Strictness,
    /// Whether a warning fails the level.
    pub denies_warnings: bool,
    /// Whether all findings are wanted, even once the level has failed.
    pub wants_all: bool,
}

pub fn strictness(is_strict: bool, is_eased: bool) -> Strictness {
    match (is_strict, is_eased) {
        (true, _) => Strictness::Strict,
        (_, true) => Strictness::Eased,
        _ => Strictness::Hard,
    }
}

#[derive(Clone)]
pub struct Review {
    pub headline: Message,
    /// In the order of their groups.
    pub items: Vec<Item>,
    /// What the list of soft-locks may lack.
    pub caveats: Vec<Message>,
    /// What stopped a search that the verdict needs.
    pub limit: Option<Limit>,
    /// The fields of `check --json`, which are in English.
    pub json: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Unreadable,
    NoRoute,
    Unmet,
    SoftLock,
    Warning,
    Unreached,
}

/// One finding.
#[derive(Clone)]
pub struct Item {
    pub group: Group,
    pub fails: bool,
    /// These three tell it from the level's other findings, and outlast an edit elsewhere on the map.
    pub kind: &'static str,
    pub cell: Option<Cell>,
    pub detail: Option<String>,
    /// A sentence, and any lines that go with it.
    pub lines: Vec<Message>,
    /// The number of a start, and a route from it that shows the finding.
    pub way: Option<(usize, String)>,
}

impl Item {
    fn new(group: Group, kind: &'static str, sentence: impl Into<Message>) -> Self {
        let fails = !matches!(group, Group::Warning | Group::Unreached);
        Self { group, fails, kind, cell: None, detail: None, lines: vec![sentence.into()], way: None }
    }

    /// With the route on a line of its own.
    fn shown_by(mut self, way: Option<(usize, String)>) -> Self {
        self.lines.extend(way.iter().map(|(_, route)| message!("route", route = crate::output::abridged(route))));
        Self { way, ..self }
    }
}

impl Review {
    pub fn stopped(limit: Limit) -> Self {
        let json = json::unjudged("limit", &limit);
        Self { headline: why_stopped(limit), items: Vec::new(), caveats: Vec::new(), limit: Some(limit), json }
    }

    pub fn unreadable(error: &Error) -> Self {
        let headline = error.cause();
        let item =
            Item { detail: Some(error.message().into()), ..Item::new(Group::Unreadable, "error", headline.clone()) };
        Self { headline, items: vec![item], caveats: Vec::new(), limit: None, json: json::unjudged("error", error) }
    }

    pub fn exit(&self) -> Exit {
        let own = |item: &Item| if item.group == Group::Unreadable { Exit::BadInput } else { Exit::Failed };
        let unfailed = if self.limit.is_some() { Exit::Limit } else { Exit::Answered };
        self.items.iter().find(|item| item.fails).map_or(unfailed, own)
    }
}
