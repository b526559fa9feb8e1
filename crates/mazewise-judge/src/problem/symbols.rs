//! The symbols of a problem's map, and how many of each it may have.

use mazewise_core::format::legend::{default_meaning, read_legend};
use mazewise_core::format::tile_table::End;
use mazewise_core::format::toml_value::Value;
use mazewise_core::maze::{Motion, Tile};
use mazewise_core::{Error, told};

#[derive(Debug)]
pub(crate) struct Symbol {
    pub byte: u8,
    pub meaning: Option<Tile>,
    pub is_start: bool,
    pub is_goal: bool,
    /// How many of it a map may have.
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Any,
    NoneOrTwo,
    Between(usize, usize),
}

impl Count {
    pub fn allows(self, count: usize) -> bool {
        match self {
            Self::Any => true,
            Self::NoneOrTwo => count == 0 || count == 2,
            Self::Between(least, most) => (least..=most).contains(&count),
        }
    }
}

impl Symbol {
    pub fn floor(byte: u8) -> Self {
        Self { byte, meaning: Some(Tile::Floor), is_start: false, is_goal: false, count: Count::Any }
    }

    /// Whether a map may have any number of it. Each of the others is counted, or can double the states.
    pub fn is_terrain(&self) -> bool {
        let tile = self.meaning.as_ref().unwrap_or(&Tile::Floor);
        let it = tile.properties();
        let is_piece = it.once || it.block || it.crumble || it.fire || it.plate.is_some();
        self.count == Count::Any && !is_piece && !matches!(tile.ground(), Tile::Key(_))
    }
}

/// Under a script, a meaning only tells `gen` how to draw a map.
pub(super) fn read_symbols(root: Value, input: Value, script: Option<&str>) -> Result<Vec<Symbol>, Error> {
    let legend = root.optional("legend", read_legend)?.unwrap_or_default();
    let Some(written) = input.get("symbols") else { return Ok(Vec::new()) };
    let mut symbols: Vec<Symbol> = Vec::new();
    for symbol in written.text()?.chars().filter(|symbol| !symbol.is_whitespace()) {
        if !symbol.is_ascii_graphic() || symbols.iter().any(|earlier| char::from(earlier.byte) == symbol) {
            return Err(written.locate(told!("problem-symbols", "problem-fix-symbols")));
        }
        let meaning = legend
            .get(&symbol)
            .cloned()
            .or_else(|| default_meaning(symbol).filter(|_| script.is_none() || ".#ST".contains(symbol)));
        let is_sought =
            |script: &str| ['"', '\''].iter().any(|quote| script.contains(&format!("find({quote}{symbol}{quote})")));
        let count = match &meaning {
            _ if script.is_some_and(is_sought) => Count::Between(1, 1),
            Some(it) if it.end.is_some() => Count::Between(1, 1),
            Some(it) if matches!(it.tile.properties().motion, Some(Motion::Link(_))) => Count::NoneOrTwo,
            _ => Count::Any,
        };
        let [is_start, is_goal] =
            [End::Start, End::Goal].map(|end| meaning.as_ref().is_some_and(|it| it.end == Some(end)));
        symbols.push(Symbol { byte: symbol as u8, meaning: meaning.map(|it| it.tile), is_start, is_goal, count });
    }
    if symbols.is_empty() {
        return Err(written.locate(told!("problem-symbols", "problem-fix-symbols")));
    }
    for (_, counts) in input.get("counts").map(Value::entries).transpose()?.into_iter().flatten() {
        let symbol = symbols.iter_mut().find(|symbol| counts.name.as_bytes() == [symbol.byte]);
        let symbol = symbol.ok_or_else(|| counts.locate(not_a_symbol(counts.name)))?;
        symbol.count = match counts.one_or_more().map(Value::small).collect::<Result<Vec<_>, _>>()?[..] {
            [exactly] => Count::Between(exactly as usize, exactly as usize),
            [least, most] if least <= most => Count::Between(least as usize, most as usize),
            _ => return Err(counts.locate(told!("problem-counts", "problem-fix-counts"))),
        };
    }
    Ok(symbols)
}

pub(super) fn not_a_symbol(symbol: &str) -> Error {
    told!("problem-stray", "problem-fix-stray", symbol = symbol)
}
