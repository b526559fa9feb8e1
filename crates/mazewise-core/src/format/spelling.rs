//! How a level spells its values: lists, names, tiles, needs and counters.

use std::fmt::Display;

use crate::action::Directions;
use crate::maze::{Counter, Motion, Need, Properties, Tile};

pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

pub(super) fn quoted(text: impl Display) -> String {
    let escaped = |symbol: char| match symbol {
        '"' | '\\' => format!("\\{symbol}"),
        _ if symbol.is_control() => format!("\\u{:04X}", u32::from(symbol)),
        _ => symbol.into(),
    };
    format!("\"{}\"", text.to_string().chars().map(escaped).collect::<String>())
}

/// A user's name as a key, which needs quotes unless it is a plain word.
pub(super) fn name(name: &str) -> String {
    let is_bare = name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "_-".contains(symbol));
    if is_bare { name.into() } else { quoted(name) }
}

/// An inline table of the entries that have a value, if any has.
fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Option<String> {
    let entries: Vec<_> =
        entries.into_iter().filter_map(|(key, value)| Some(format!("{} = {}", name(key), value?))).collect();
    (!entries.is_empty()).then(|| format!("{{ {} }}", entries.join(", ")))
}

fn by_counter<T: Display>(entries: &[(String, T)]) -> Option<String> {
    table(entries.iter().map(|(name, value)| (name.as_str(), Some(value.to_string()))))
}

pub(super) fn needs(needs: &[(String, Need)]) -> Option<String> {
    let spelled = |need| match need {
        Need::AtLeast(low) => low.to_string(),
        Need::Between(low, high) => list([low, high]),
        Need::All => quoted("all"),
    };
    table(needs.iter().map(|(name, need)| (name.as_str(), Some(spelled(*need)))))
}

/// The shortest text that reads back as the same number.
pub(super) fn real(number: f64) -> String {
    if (1e-6..1e15).contains(&number) { number.to_string() } else { format!("{number:e}") }
}

fn flag(is_on: bool) -> Option<String> {
    is_on.then(|| "true".into())
}

fn number(value: impl Into<Option<u64>>, default: Option<u64>) -> Option<String> {
    value.into().filter(|&value| Some(value) != default).map(|value| value.to_string())
}

pub(super) fn counter(Counter { start, min, max, fades, pace }: Counter) -> String {
    let limits = [
        ("min", number(min, Some(0))),
        ("max", number(max, None)),
        ("fades", flag(fades)),
        ("pace", number(pace, None)),
    ];
    match limits.iter().any(|(_, value)| value.is_some()) {
        true => table([("start", number(start, None))].into_iter().chain(limits)).unwrap_or_default(),
        false => start.to_string(),
    }
}

/// A new property won't compile until it is written here.
pub(super) fn tile(tile: &Tile) -> String {
    let ground = match tile.ground() {
        Tile::Floor | Tile::Cost(_) | Tile::With(_) => ("is", None),
        Tile::Wall => ("is", Some(quoted("wall"))),
        Tile::Trap => ("is", Some(quoted("trap"))),
        Tile::Shield => ("is", Some(quoted("shield"))),
        Tile::Charger => ("is", Some(quoted("charger"))),
        Tile::Pulse(beats) => ("pulse", Some(list(beats.iter().map(|&on| u8::from(on))))),
        Tile::Key(name) => ("key", Some(quoted(name))),
        Tile::Door(name) => ("door", Some(quoted(name))),
    };
    let Properties {
        enter,
        leave,
        fence,
        motion,
        trap_until,
        trap_from,
        fire,
        needs: tile_needs,
        set,
        add,
        toggle,
        once,
        crumble,
        block,
        plate,
        ground: _,
        cost: _,
    } = tile.properties();
    let motion = match motion {
        None => ("ice", None),
        Some(Motion::Ice) => ("ice", flag(true)),
        Some(Motion::Conveyor(direction)) => ("conveyor", Some(quoted(direction))),
        Some(Motion::Link(name)) => ("link", Some(quoted(name))),
        Some(Motion::To(cell)) => ("to", Some(cell.to_string())),
    };
    let directions = |set: &Directions, default| (*set != default).then(|| list(set.iter().map(quoted)));
    let entries = [
        ground,
        ("cost", Some(tile.own_cost()).filter(|&cost| cost != 1.0).map(real)),
        ("enter", directions(enter, Directions::ALL)),
        ("leave", directions(leave, Directions::ALL)),
        ("fence", directions(fence, Directions::NONE)),
        motion,
        ("trap_until", number(*trap_until, Some(0))),
        ("trap_from", number(*trap_from, None)),
        ("fire", flag(*fire)),
        ("needs", needs(tile_needs)),
        ("set", by_counter(set)),
        ("add", by_counter(add)),
        ("toggle", toggle.as_ref().map(quoted)),
        ("once", flag(*once)),
        ("crumble", flag(*crumble)),
        ("block", flag(*block)),
        ("plate", plate.as_ref().map(quoted)),
    ];
    table(entries).unwrap_or_else(|| quoted("floor"))
}
