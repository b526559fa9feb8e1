//! A level's `[[tiled]]` entries, each of which says what some of the map is.

use super::selector::{Reach, Selector};
use crate::error::Error;
use crate::format::tile_table::{End, Meaning, read_meaning};
use crate::format::toml_value::Value;
use crate::maze::{Motion, Tile};

const KEYS: [&str; 11] =
    ["is", "layer", "except_layer", "name", "class", "property", "id", "tile", "shapes", "outside", "centres"];

/// What the selected things are.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Cells(Meaning),
    Patrol,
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
        let reach = if is_one_cell { Reach::OneCell } else { selector.reach };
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
    pub written: Value<'a>,
}

pub(super) fn read(entries: Value) -> Result<Vec<Entry>, Error> {
    entries.items("one `[[tiled]]` table for each kind of thing")?.map(read_entry).collect()
}

fn read_entry(written: Value) -> Result<Entry, Error> {
    let is = written.table(&KEYS)?.needed("is", "\"wall\"")?;
    let slips = is.as_str().map(|word| strsim::damerau_levenshtein(&word.to_lowercase(), "patrol"));
    if let Some(1..=2) = slips {
        return Err(is.error(format!("`{}` is not a kind of tile", is.text()?), "did you mean `patrol`?"));
    }
    let is_patrol = slips == Some(0);
    let role = if is_patrol { Role::Patrol } else { Role::Cells(read_meaning(is)?) };
    if written.entries()?.count() == 1 {
        return Err(written.error("this entry selects nothing", "add `layer`, `name`, `class`, `property` or `shapes`"));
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
        ids: numbers("id")?,
        gids: numbers("tile")?,
        shapes: flag("shapes")?,
        outside: flag("outside")?,
        solid: false,
        reach: if flag("centres")? { Reach::CentresInside } else { Reach::Overlapped },
    };
    Ok(Entry { selector: role.adapt(selector), role, written })
}

fn one_or_more<'a, T>(value: Value<'a>, read: fn(Value<'a>) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    if !value.is_list() {
        return Ok(vec![read(value)?]);
    }
    if value.item_count() == 0 {
        return Err(value.expected("at least one entry"));
    }
    value.items("")?.map(read).collect()
}

/// Tiled stores every value as text, so a number or a truth value is compared as it is written.
fn word(value: Value) -> Result<String, Error> {
    let is_plain = matches!(value.kind(), "boolean" | "integer" | "float");
    Ok(if is_plain { value.written() } else { value.text()? }.into())
}

fn read_properties(value: Value) -> Result<Vec<(String, Vec<String>)>, Error> {
    match value.as_str() {
        Some(name) => Ok(vec![(name.into(), Vec::new())]),
        None if value.as_table().is_some_and(|table| !table.is_empty()) => {
            value.entries()?.map(|(_, wanted)| Ok((wanted.name.into(), one_or_more(wanted, word)?))).collect()
        }
        None => Err(value.expected("a name such as \"solid\", or a table such as { item = \"key\" }")),
    }
}
