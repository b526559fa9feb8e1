//! A tile as a level writes it: a word, or a table of properties.

use super::counter_table::read_needs;
use super::toml_value::Value;
use crate::error::{Error, suggest};
use crate::maze::Tile;

const WORDS: [&str; 7] = ["floor", "wall", "trap", "shield", "charger", "start", "goal"];
/// A table has at most one key of each of these.
const GROUNDS: [&str; 4] = ["is", "key", "door", "pulse"];
const MOTIONS: [&str; 4] = ["ice", "conveyor", "link", "to"];
const OTHERS: [&str; 15] = [
    "cost",
    "enter",
    "leave",
    "fence",
    "trap_until",
    "trap_from",
    "fire",
    "needs",
    "set",
    "add",
    "toggle",
    "once",
    "crumble",
    "block",
    "plate",
];

/// What a symbol stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub tile: Tile,
    pub end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

impl Meaning {
    pub const START: Self = Self { tile: Tile::Floor, end: Some(End::Start) };
    pub const GOAL: Self = Self { tile: Tile::Floor, end: Some(End::Goal) };
}

impl From<Tile> for Meaning {
    fn from(tile: Tile) -> Self {
        Self { tile, end: None }
    }
}

pub fn read_meaning(value: Value) -> Result<Meaning, Error> {
    if value.as_str().is_some() {
        return read_word(value);
    }
    if value.as_table().is_none() {
        return Err(value.expected(message!("level-want-tile")));
    }
    value.table(&keys())?;
    only_one_of(value, &MOTIONS)?;
    let mut meaning = match only_one_of(value, &GROUNDS)? {
        None => Tile::Floor.into(),
        Some(ground) => match ground.name {
            "is" => read_word(ground)?,
            "key" => Tile::Key(ground.text()?.into()).into(),
            "door" => Tile::Door(ground.text()?.into()).into(),
            _ => Tile::Pulse(ground.items("[1, 1, 0]")?.map(read_beat).collect::<Result<_, _>>()?).into(),
        },
    };
    // The ground first, so that a fault in it isn't blamed on a property.
    let mut entries: Vec<Value> = value.entries()?.map(|(_, entry)| entry).collect();
    entries.sort_by_key(|entry| (!GROUNDS.contains(&entry.name), entry.name != "cost"));
    for entry in entries {
        let blame =
            |(message, help)| entry.error(message!("level-fault-for", fault = message, name = value.name), help);
        meaning.tile = with_property(meaning.tile, entry)?;
        if let Some(fault) = meaning.tile.fault() {
            return Err(blame(fault));
        }
    }
    Ok(meaning)
}

fn keys() -> Vec<&'static str> {
    [&GROUNDS[..], &MOTIONS, &OTHERS].concat()
}

fn read_word(value: Value) -> Result<Meaning, Error> {
    let word = value.text()?;
    Ok(match &*word.trim().to_ascii_lowercase() {
        "start" => Meaning::START,
        "goal" => Meaning::GOAL,
        "floor" => Tile::Floor.into(),
        "wall" => Tile::Wall.into(),
        "trap" => Tile::Trap.into(),
        "shield" => Tile::Shield.into(),
        "charger" => Tile::Charger.into(),
        flag @ ("ice" | "fire" | "crumble" | "block") => {
            return Err(value.expected(message!("level-want-written", text = format!("{{ {flag} = true }}"))));
        }
        key if keys().contains(&key) => {
            return Err(value.expected(message!("level-want-written", text = format!("{{ {key} = … }}"))));
        }
        _ => return Err(value.error(message!("level-not-tile", word = word), suggest(word, &WORDS))),
    })
}

/// A key that is `false` doesn't count.
fn only_one_of<'a>(table: Value<'a>, keys: &[&'static str; 4]) -> Result<Option<Value<'a>>, Error> {
    let is_off = |value: &Value| value.name == "ice" && value.flag() == Ok(false);
    let mut given = keys.iter().filter_map(|key| table.get(key)).filter(|value| !is_off(value));
    match (given.next(), given.next()) {
        (Some(one), Some(other)) => {
            let message = message!("level-both-keys", name = table.name, one = one.name, other = other.name);
            Err(other.error(message, message!("level-fix-both-keys", keys = keys.join("`, `"))))
        }
        (one, _) => Ok(one),
    }
}

fn with_property(mut tile: Tile, value: Value) -> Result<Tile, Error> {
    let flagged = |tile, set: fn(Tile) -> Tile| Ok(if value.flag()? { set(tile) } else { tile });
    match value.name {
        "cost" => tile = tile.cost(value.number().ok_or_else(|| value.expected_number(message!("level-want-cost")))?),
        "enter" => tile = tile.enter(value.directions()?),
        "leave" => tile = tile.leave(value.directions()?),
        "fence" => tile = tile.fence(value.directions()?),
        "ice" => return flagged(tile, Tile::ice),
        "conveyor" => tile = tile.conveyor(value.direction()?),
        "link" => tile = tile.link(value.text()?),
        "to" => tile = tile.to(value.cell()?),
        "trap_until" => tile = tile.trap_until(value.whole()?),
        "trap_from" => tile = tile.trap_from(value.whole()?),
        "fire" => return flagged(tile, Tile::fire),
        "needs" => tile = read_needs(value)?.into_iter().fold(tile, |tile, (name, need)| tile.needs(name, need)),
        "set" => {
            for entry in value.by_counter()? {
                tile = tile.set(entry.name, entry.whole()?);
            }
        }
        "add" => {
            for entry in value.by_counter()? {
                tile = tile.add(entry.name, entry.signed()?);
            }
        }
        "toggle" => tile = tile.toggle(value.text()?),
        "once" => return flagged(tile, Tile::once),
        "crumble" => return flagged(tile, Tile::crumble),
        "block" => return flagged(tile, Tile::block),
        "plate" => tile = tile.plate(value.text()?),
        ground => debug_assert!(GROUNDS.contains(&ground)),
    }
    Ok(tile)
}

fn read_beat(beat: Value) -> Result<bool, Error> {
    match beat.integer() {
        Some(bit @ (0 | 1)) => Ok(bit == 1),
        _ => beat.flag().map_err(|_| beat.expected(message!("level-want-beat"))),
    }
}
