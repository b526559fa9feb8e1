//! The walker's state as fields: the time, and each part that the maze's rules can change.

use super::icons::Icon;
use super::moments::Moment;
use super::sign::{MOST_NAMED, Sign, lock_number};
use crate::picture::Picture;
use crate::strings::shortened;
use mazewise_core::action::Action;
use mazewise_core::error::printable;
use mazewise_core::language::Language;
use mazewise_core::language::Message;
use mazewise_core::route::facts::Fact;
use mazewise_core::words::direction;

pub(crate) struct Panel<'a> {
    pub fields: Vec<PanelField<'a>>,
    picture: &'a Picture,
}

pub(crate) struct PanelField<'a> {
    pub label: Message,
    pub reading: Readout<'a>,
    /// Whether it earns a place where there is only one line for them all.
    pub is_brief: bool,
}

/// A number for the walker at each moment.
pub(crate) type Gauge<'a> = Box<dyn Fn(Moment) -> u64 + 'a>;

pub(crate) enum Readout<'a> {
    Time,
    Cell,
    Count(Gauge<'a>),
    /// The gauge gives a place in the options.
    Choice(Gauge<'a>, Vec<Message>),
    Tally(Inventory),
}

/// Things that the walker gains and loses.
pub(crate) struct Inventory {
    pub items: Vec<(Icon, String)>,
    /// In the order of the events.
    pub changes: Vec<FieldChange>,
    /// What it reads when nothing is held.
    pub empty: Message,
}

pub(crate) struct FieldChange {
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

    fn text(&self, reading: &Readout, moment: Moment, language: Language) -> String {
        match reading {
            Readout::Time => moment.time.to_string(),
            Readout::Cell => self.picture.maze.cell_name(self.picture.path()[moment.visit].cell),
            Readout::Count(gauge) => gauge(moment).to_string(),
            Readout::Choice(gauge, options) => options[gauge(moment) as usize].text(language),
            Readout::Tally(tally) => tally.text(moment, language),
        }
    }
}

impl Inventory {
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

fn fields(picture: &Picture) -> Vec<PanelField<'_>> {
    let maze = &picture.maze;
    let settings = maze.settings();
    let field = |label, reading| PanelField { label, reading, is_brief: true };
    let mut fields = vec![field(Message::new("field-time"), Readout::Time)];
    if picture.steps().is_empty() {
        return fields;
    }
    fields.push(PanelField { is_brief: false, ..field(Message::new("field-cell"), Readout::Cell) });
    if let Some(story) = &picture.story {
        let plain = |text: &str| Message::new("field-counter").with("name", shortened(text, 40));
        for (name, values) in story.fields.iter().take(MOST_NAMED) {
            let mut distinct = Vec::from_iter(values);
            distinct.sort_unstable();
            distinct.dedup();
            let options = distinct.iter().map(|value| plain(value)).collect();
            let gauge = move |moment: Moment| {
                // A step's fields are those that it ends with.
                let step = moment.step - usize::from(moment.time < picture.steps()[moment.step].time);
                distinct.partition_point(|&value| *value < values[step]) as u64
            };
            fields.push(field(plain(name), Readout::Choice(Box::new(gauge), options)));
        }
        return fields;
    }
    let sizes = settings.body.sizes.iter().map(|&size| Message::new("square").with("size", size)).collect();
    let size = field(Message::new("field-size"), Readout::Choice(Box::new(|moment| moment.stage as u64), sizes));
    fields.push(PanelField { is_brief: settings.body.sizes[0] > 1, ..size });
    if maze.tiles().shields.is_some() {
        fields.push(field(Message::new("field-shield"), Readout::Count(Box::new(|moment| moment.shield))));
    }
    if settings.energy_capacity.is_some() {
        fields.push(field(
            Message::new("field-energy"),
            Readout::Count(Box::new(|moment| picture.steps()[moment.step].energy.unwrap_or(0))),
        ));
    }
    if settings.climbs > 0 {
        fields.push(field(
            Message::new("field-climbs"),
            Readout::Count(Box::new(|moment| picture.steps()[moment.step].climbs)),
        ));
    }
    if settings.turning > Some(0) {
        let options = Action::ALL[..8].iter().map(|&action| direction(action)).chain([Message::new("none")]).collect();
        let gauge = Box::new(|moment: Moment| moment.facing.map_or(8, |facing| facing as u64));
        fields.push(field(Message::new("field-facing"), Readout::Choice(gauge, options)));
    }
    for (number, tally) in maze.counters().all.iter().enumerate().take(MOST_NAMED) {
        let label = Message::new("field-counter").with("name", shortened(&tally.name, 24));
        fields.push(field(label, Readout::Count(Box::new(move |moment| moment.counter(picture, number)))));
    }
    if maze.locks().with_keys().next().is_some() {
        fields.push(field(Message::new("field-keys"), Readout::Tally(keys(picture))));
    }
    fields
}

fn keys(picture: &Picture) -> Inventory {
    let maze = &picture.maze;
    let mut changes = Vec::new();
    for (number, event) in picture.events().iter().enumerate() {
        let (lock, amount) = match event.fact() {
            Fact::TakesKey { lock } => (lock, 1),
            Fact::OpensDoor { lock, uses_key: true } => (lock, -1),
            _ => continue,
        };
        changes.push(FieldChange { event: number, item: lock_number(maze, lock), amount });
    }
    let locks = maze.locks().all.iter().enumerate();
    let items = locks.map(|(number, lock)| (Sign::Key(number).into(), printable(&lock.name))).collect();
    Inventory { items, changes, empty: Message::new("none") }
}
