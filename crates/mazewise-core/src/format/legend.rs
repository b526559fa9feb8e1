//! What a map's symbols stand for: by default, and as a level says.

use rustc_hash::FxHashMap;

use super::level_keys::home_of;
use super::tile_table::{Meaning, read_meaning};
use super::toml_value::Value;
use crate::error::Error;
use crate::maze::Tile;

pub fn default_meaning(symbol: char) -> Option<Meaning> {
    Some(Meaning::from(match symbol {
        'S' => return Some(Meaning::START),
        'T' => return Some(Meaning::GOAL),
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

pub fn read_legend(table: Value) -> Result<Legend, Error> {
    let entry = |(offset, value): (usize, Value)| {
        let mut symbols = value.name.chars();
        match (symbols.next(), symbols.next()) {
            (Some(symbol), None) if !['\n', '\r'].contains(&symbol) => Ok((symbol, read_meaning(value)?)),
            _ => {
                let help = home_of(value.name).unwrap_or_else(|| message!("level-fix-legend-symbol"));
                Err(table.locate_at(Error::new(message!("level-legend-symbol", name = value.name), help), offset))
            }
        }
    };
    table.entries()?.map(entry).collect()
}
