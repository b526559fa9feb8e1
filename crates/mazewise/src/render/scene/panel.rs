//! The walker's state as fields: the time, and each part that the maze's rules can change.

use super::icons::Icon;
use super::moments::Moment;
use super::sign::{MOST_NAMED, Sign, lock_number};
use crate::action::Action;
use crate::error::printable;
use crate::render::picture::Picture;
use crate::render::strings::shortened;
use crate::route::facts::Fact;
use crate::words::Language;
use crate::words::{Message, direction};

pub(crate) struct Panel<'a> {
    pub fields: Vec<Field<'a>>,
    picture: &'a Picture,
}

pub(crate) struct Field<'a> {
    pub label: Message,
    pub reading: Reading<'a>,
    /// Whether it earns a place where there is only one line for them all.
    pub is_brief: bool,
}

/// A number for the walker at each moment.
pub(crate) type Gauge<'a> = Box<dyn Fn(Moment) -> u64 + 'a>;

pub(crate) enum Reading<'a> {
    Time,
    Cell,
    Count(Gauge<'a>),
    /// The gauge gives a place in the options.
    Choice(Gauge<'a>, Vec<Message>),
    Tally(Tally),
}

/// Things that the walker gains and loses.
pub(crate) struct Tally {
    pub items: Vec<(Icon, String)>,
    /// In the order of the events.
    pub changes: Vec<Change>,
    /// What it reads when nothing is held.
    pub empty: Message,
}

pub(crate) struct Change {
    /// The place of the event that makes it.
    pub event: usize,
    pub item: usize,
    pub amount: i64,
}

impl<'a> Panel<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        Self { fields: fields(picture), picture }
    }

    /// Two lines: the walker's state at `moment`, and the latest event.
    pub fn commentary(&self, moment: Moment, language: Language) -> [String; 2] {
        let metadata = self.fields.iter().filter(|field| field.is_brief);
        let state: Vec<_> = metadata
            .map(|field| format!("{} {}", field.label.text(language), self.text(&field.reading, moment, language)))
            .collect();
        let latest = self.picture.events()[..moment.events].last().map(|event| {
            Message::new("latest-event").with("time", event.time).with("event", event.fact()).text(language)
        });
        [state.join("   "), latest.unwrap_or_default()]
    }

    fn text(&self, reading: &Reading, moment: Moment, language: Language) -> String {
        match reading {
            Reading::Time => moment.time.to_string(),
            Reading::Cell => self.picture.maze.cell_name(self.picture.path()[moment.visit].cell),
            Reading::Count(gauge) => gauge(moment).to_string(),
            Reading::Choice(gauge, options) => options[gauge(moment) as usize].text(language),
            Reading::Tally(tally) => tally.text(moment, language),
        }
    }
}

impl Tally {
    fn text(&self, moment: Moment, language: Language) -> String {
        let mut counts = vec![0; self.items.len()];
        for change in self.changes.iter().take_while(|change| change.event < moment.events) {
            counts[change.item] += change.amount;
        }
        let mut held = Vec::new();
        for ((_, name), count) in self.items.iter().zip(counts) {
            debug_assert!(count >= 0, "the walker can lose only what it holds");
            match count {
                0 => {}
                1 => held.push(name.clone()),
                _ => held.push(format!("{name}×{count}")),
            }
        }
        if held.is_empty() { self.empty.text(language) } else { shortened(&held.join(", "), 24) }
    }
}

fn fields(picture: &Picture) -> Vec<Field<'_>> {
    let maze = &picture.maze;
    let settings = maze.settings();
    let field = |label, reading| Field { label, reading, is_brief: true };
    let mut fields = vec![field(Message::new("field-time"), Reading::Time)];
    if picture.steps().is_empty() {
        return fields;
    }
    fields.push(Field { is_brief: false, ..field(Message::new("field-cell"), Reading::Cell) });
    let sizes = settings.body.sizes.iter().map(|&size| Message::new("square").with("size", size)).collect();
    let size = field(Message::new("field-size"), Reading::Choice(Box::new(|moment| moment.stage as u64), sizes));
    fields.push(Field { is_brief: settings.body.sizes[0] > 1, ..size });
    if maze.tiles().shields.is_some() {
        fields.push(field(Message::new("field-shield"), Reading::Count(Box::new(|moment| moment.shield))));
    }
    if settings.energy_capacity.is_some() {
        fields.push(field(
            Message::new("field-energy"),
            Reading::Count(Box::new(|moment| picture.steps()[moment.step].energy.unwrap_or(0))),
        ));
    }
    if settings.climbs > 0 {
        fields.push(field(
            Message::new("field-climbs"),
            Reading::Count(Box::new(|moment| picture.steps()[moment.step].climbs)),
        ));
    }
    if settings.turning > Some(0) {
        let options = Action::ALL[..8].iter().map(|&action| direction(action)).chain([Message::new("none")]).collect();
        let gauge = Box::new(|moment: Moment| moment.facing.map_or(8, |facing| facing as u64));
        fields.push(field(Message::new("field-facing"), Reading::Choice(gauge, options)));
    }
    for (number, tally) in maze.counters().all.iter().enumerate().take(MOST_NAMED) {
        let label = Message::new("field-counter").with("name", shortened(&tally.name, 24));
        fields.push(field(label, Reading::Count(Box::new(move |moment| moment.counter(picture, number)))));
    }
    if maze.locks().with_keys().next().is_some() {
        fields.push(field(Message::new("field-keys"), Reading::Tally(keys(picture))));
    }
    fields
}

fn keys(picture: &Picture) -> Tally {
    let maze = &picture.maze;
    let mut changes = Vec::new();
    for (number, event) in picture.events().iter().enumerate() {
        let (lock, amount) = match event.fact() {
            Fact::TakesKey { lock } => (lock, 1),
            Fact::OpensDoor { lock, uses_key: true } => (lock, -1),
            _ => continue,
        };
        changes.push(Change { event: number, item: lock_number(maze, lock), amount });
    }
    let locks = maze.locks().all.iter().enumerate();
    let items = locks.map(|(number, lock)| (Sign::Key(number).into(), printable(&lock.name))).collect();
    Tally { items, changes, empty: Message::new("none") }
}
