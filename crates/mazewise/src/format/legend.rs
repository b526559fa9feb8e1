//! What a map's symbols stand for: by default, and as a level says.

use rustc_hash::FxHashMap;

use super::level_keys::home_of;
use super::toml_value::Value;
use crate::error::{Error, suggest};
use crate::maze::Tile;

const PLAIN_KINDS: [&str; 7] = ["floor", "wall", "trap", "shield", "charger", "start", "goal"];
const VALUED_KINDS: [&str; 4] = ["cost", "pulse", "key", "door"];

/// What a symbol stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Tile(Tile),
    Start,
    Goal,
}

pub(super) fn default_meaning(symbol: char) -> Option<Meaning> {
    Some(Meaning::Tile(match symbol {
        'S' => return Some(Meaning::Start),
        'T' => return Some(Meaning::Goal),
        '.' => Tile::Floor,
        '#' => Tile::Wall,
        'X' => Tile::Trap,
        '%' => Tile::Shield,
        '$' => Tile::Charger,
        'a'..='f' => Tile::Key(symbol.into()),
        'A'..='F' => Tile::Door(symbol.to_ascii_lowercase().into()),
        '1'..='9' => Tile::Cost(symbol as u32 - '0' as u32),
        _ => return None,
    }))
}

pub(super) fn in_default_legend(symbol: char) -> bool {
    default_meaning(symbol).is_some()
}

pub(super) type Legend = FxHashMap<char, Meaning>;

pub(super) fn read_legend(table: Value) -> Result<Legend, Error> {
    let entry = |(offset, value): (usize, Value)| {
        let mut symbols = value.name.chars();
        match (symbols.next(), symbols.next()) {
            (Some(symbol), None) if !['\n', '\r'].contains(&symbol) => Ok((symbol, read_meaning(value)?)),
            _ => {
                let help = home_of(value.name).unwrap_or_else(|| "give each symbol an entry of its own".into());
                Err(Error::new(format!("the legend's `{}` is not one symbol", value.name), help)
                    .at(table.document, offset))
            }
        }
    };
    table.entries()?.map(entry).collect()
}

pub(super) fn read_meaning(value: Value) -> Result<Meaning, Error> {
    let example = "a word such as \"wall\", or a table with one kind, such as { cost = 3 }";
    if let Some(word) = value.as_str() {
        return Ok(Meaning::Tile(match &*word.to_ascii_lowercase() {
            "start" => return Ok(Meaning::Start),
            "goal" => return Ok(Meaning::Goal),
            "floor" => Tile::Floor,
            "wall" => Tile::Wall,
            "trap" => Tile::Trap,
            "shield" => Tile::Shield,
            "charger" => Tile::Charger,
            kind if VALUED_KINDS.contains(&kind) => return Err(value.expected(&format!("{{ {kind} = … }}"))),
            _ => return Err(value.error(format!("`{word}` is not a kind of tile"), suggest(word, &PLAIN_KINDS))),
        }));
    }
    if value.as_table().is_none_or(|table| table.len() != 1) {
        return Err(value.expected(example));
    }
    let (_, detail) = value.table(&VALUED_KINDS)?.entries()?.next().ok_or_else(|| value.expected(example))?;
    let tile = match detail.name {
        "cost" => Tile::Cost(detail.small().map_err(|_| {
            let (message, help) = Tile::bad_cost(detail.written());
            detail.error(format!("{message}, for the symbol `{}`", value.name), help)
        })?),
        "pulse" => Tile::Pulse(detail.items("[1, 1, 0]")?.map(read_beat).collect::<Result<_, _>>()?),
        "key" => Tile::Key(detail.text()?.into()),
        _ => Tile::Door(detail.text()?.into()),
    };
    match tile.fault() {
        Some((message, help)) => Err(detail.error(format!("{message}, for the symbol `{}`", value.name), help)),
        None => Ok(Meaning::Tile(tile)),
    }
}

fn read_beat(beat: Value) -> Result<bool, Error> {
    match beat.integer() {
        Some(bit @ (0 | 1)) => Ok(bit == 1),
        _ => beat.flag().map_err(|_| beat.expected("1 for on and 0 for off")),
    }
}
