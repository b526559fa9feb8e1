//! A level's `[[tiled]]` entries, each of which says what some of the map is.

use super::selector::{Coverage, Selector};
use crate::error::Error;
use crate::format::tile_table::{End, Meaning, read_meaning};
use crate::format::toml_value::Value;
use crate::maze::{Motion, Tile};

const KEYS: [&str; 13] = [
    "is",
    "named_by",
    "layer",
    "except_layer",
    "name",
    "class",
    "property",
    "terrain",
    "id",
    "tile",
    "shapes",
    "outside",
    "centres",
];

/// What the selected things are.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Cells(Meaning),
    Patrol,
    /// No tile, but something that must be in reach.
    Target,
    /// Where a player may come in.
    Entrance,
}

impl Role {
    pub const WALL: Self = Self::Cells(Meaning { tile: Tile::Wall, end: None });
    pub const START: Self = Self::Cells(Meaning::START);
    pub const GOAL: Self = Self::Cells(Meaning::GOAL);

    pub fn end(&self) -> Option<End> {
        if let Self::Cells(meaning) = self { meaning.end } else { None }
    }

    /// Adapts `selector` to this role.
    pub fn adapt(&self, selector: Selector) -> Selector {
        let is_one_cell = self.end() == Some(End::Start) || matches!(self, Self::Cells(it) if is_a_thing(&it.tile));
        let reach = if is_one_cell { Coverage::OneCell } else { selector.reach };
        Selector { reach, solid: *self == Self::WALL && !selector.outside, ..selector }
    }
}

/// Whether an object of it stands on one cell, where an object of terrain covers all that it laps over.
pub(super) fn is_a_thing(tile: &Tile) -> bool {
    let it = tile.properties();
    matches!(tile.ground(), Tile::Key(_) | Tile::Shield | Tile::Charger)
        || matches!(it.motion, Some(Motion::Link(_)))
        || it.block
        || it.plate.is_some()
        || it.toggle.is_some()
        || it.once && it.needs.is_empty()
}

pub(super) struct Entry<'a> {
    pub role: Role,
    pub selector: Selector,
    /// The property that gives each key, door or link its name, or each jump its far end.
    pub named_by: Option<String>,
    pub written: Value<'a>,
}

pub(super) fn read(level: Option<Value>) -> Result<Vec<Entry>, Error> {
    let Some(entries) = level.and_then(|level| level.get("tiled")) else { return Ok(Vec::new()) };
    entries.items(message!("level-want-entries"))?.map(read_entry).collect()
}

fn read_entry(written: Value) -> Result<Entry, Error> {
    let is = written.table(&KEYS)?.needed("is", "\"wall\"")?;
    let named_by = written.optional("named_by", Value::text)?;
    let role = read_role(is, named_by.is_some())?;
    if written.entries()?.count() == 1 {
        return Err(written.error(message!("level-no-selector"), message!("level-fix-no-selector")));
    }
    let words = |key| written.optional(key, |value| one_or_more(value, word)).map(Option::unwrap_or_default);
    let numbers = |key| written.optional(key, |value| one_or_more(value, Value::small)).map(Option::unwrap_or_default);
    let flag = |key| written.optional(key, Value::flag).map(Option::unwrap_or_default);
    let selector = Selector {
        layers: words("layer")?,
        except_layers: words("except_layer")?,
        names: words("name")?,
        classes: words("class")?,
        properties: written.optional("property", read_properties)?.unwrap_or_default(),
        values: Vec::new(),
        terrains: words("terrain")?,
        ids: numbers("id")?,
        gids: numbers("tile")?,
        except: Vec::new(),
        shapes: flag("shapes")?,
        outside: flag("outside")?,
        solid: false,
        reach: if flag("centres")? { Coverage::CentresInside } else { Coverage::Overlapped },
    };
    Ok(Entry { selector: role.adapt(selector), role, named_by: named_by.map(String::from), written })
}

fn read_role(is: Value, is_named_later: bool) -> Result<Role, Error> {
    let word = is.as_str().unwrap_or("").trim().to_lowercase();
    for (name, role) in [("patrol", Role::Patrol), ("target", Role::Target), ("entrance", Role::Entrance)] {
        match strsim::damerau_levenshtein(&word, name) {
            0 if !is_named_later => return Ok(role),
            1 if word == "entrances" && !is_named_later => return Ok(role),
            1..=2 => {
                return Err(
                    is.error(message!("level-not-tile", word = word), message!("level-did-you-mean", nearest = name))
                );
            }
            _ => {}
        }
    }
    let unnamed = || "?".to_owned();
    let meaning = match &*word {
        "key" | "door" | "link" | "to" if !is_named_later => {
            return Err(is.expected(message!("level-want-name", word = &*word)));
        }
        "key" => Tile::Key(unnamed()).into(),
        "door" => Tile::Door(unnamed()).into(),
        "link" => Tile::Floor.link(unnamed()).into(),
        "to" => Tile::Floor.to([0, 0]).into(),
        _ => read_meaning(is)?,
    };
    let has_name = matches!(meaning.tile.ground(), Tile::Key(_) | Tile::Door(_))
        || matches!(meaning.tile.properties().motion, Some(Motion::Link(_) | Motion::To(_)));
    if is_named_later && !has_name {
        return Err(is.expected(message!("level-want-nameable")));
    }
    Ok(Role::Cells(meaning))
}

fn one_or_more<'a, T>(value: Value<'a>, read: fn(Value<'a>) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    if value.is_list() && value.item_count() == 0 {
        return Err(value.expected(message!("level-want-entry")));
    }
    value.one_or_more().map(read).collect()
}

/// A number or a truth value is kept as it is written, since the map's values are text too.
fn word(value: Value) -> Result<String, Error> {
    let is_plain = matches!(value.kind(), "boolean" | "integer" | "float");
    Ok(if is_plain { value.written() } else { value.text()? }.into())
}

fn read_properties(value: Value) -> Result<Vec<(String, Vec<String>)>, Error> {
    match value.as_str() {
        Some(name) => Ok(vec![(name.into(), Vec::new())]),
        None if value.as_table().is_some_and(|table| !table.is_empty()) => {
            let mut all = Vec::new();
            for (_, wanted) in value.entries()? {
                if wanted.as_table().is_none() {
                    all.push((wanted.name.into(), one_or_more(wanted, word)?));
                    continue;
                }
                // The members of a class, as in `{ physics.solid = true }`.
                let members = read_properties(wanted)?.into_iter();
                all.extend(members.map(|(member, values)| (format!("{}.{member}", wanted.name), values)));
            }
            Ok(all)
        }
        None => Err(value.expected(message!("level-want-property"))),
    }
}
