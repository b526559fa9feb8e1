//! A map drawn in symbols, as in a level's `map` or a file of its own.

use fearless_simd::Level;

use super::legend::{Legend, Meaning, default_meaning};
use super::lines::is_space;
use crate::error::Error;
use crate::grid::classify::classify;
use crate::grid::{Bits, Cell, Shape, ones};
use crate::maze::{MazeBuilder, Tile, Tiles};

/// A map's text, and how to read it.
pub(super) struct MapText<'a> {
    pub text: &'a str,
    /// Added to the default legend.
    pub legend: Legend,
    /// The start is given elsewhere, so each `S` is floor.
    pub start_given: bool,
    /// Points an error at a byte of `text`.
    pub locate: &'a dyn Fn(Error, usize) -> Error,
}

impl MapText<'_> {
    pub fn read(mut self) -> Result<MazeBuilder, Error> {
        self.complete_legend();
        let rows = self.rows();
        let shape = self.shape(&rows)?;
        let is_plain = |symbol, tile| self.legend[&symbol] == Meaning::Tile(tile);
        let plain = is_plain('.', Tile::Floor) && is_plain('#', Tile::Wall);
        let mut tiles = Tiles::new(Bits::full(shape));
        let (mut start, mut goals, mut others) = (None, Vec::new(), Vec::new());
        for (row, &(begin, line)) in (0..).zip(&rows) {
            if plain && line.len() == shape.columns as usize {
                let (open, bytes) = (tiles.open.row_mut(row), line.as_bytes());
                classify(Level::new(), bytes, *b".#", |at, present, [floor, wall]| {
                    open[at] = present & !wall;
                    let columns = ones(present & !(floor | wall)).map(|bit| at * 64 + bit);
                    others.extend(columns.map(|column| (column as u32, column, char::from(bytes[column]))));
                });
            } else {
                others.extend((0..).zip(self.cells(line)).map(|(column, (offset, symbol))| (column, offset, symbol)));
            }
            for (column, offset, symbol) in others.drain(..) {
                let cell = Cell { row, column };
                match self.legend.get(&symbol) {
                    Some(Meaning::Tile(tile)) => tiles.set(cell, tile),
                    Some(Meaning::Goal) => goals.push(cell),
                    Some(Meaning::Start) if start.replace(cell).is_none() || self.start_given => {}
                    Some(Meaning::Start) => {
                        return Err((self.locate)(
                            Error::new("the map has two starts", "keep only one"),
                            begin + offset,
                        ));
                    }
                    None => return Err((self.locate)(unknown(symbol), begin + offset)),
                }
            }
        }
        let mut builder = MazeBuilder::from_tiles(tiles).goals(goals);
        builder.start = start;
        Ok(builder)
    }

    /// A small letter stands for its capital where it can't have been meant as something else.
    fn complete_legend(&mut self) {
        for small in ['x', 's', 't'] {
            let capital = small.to_ascii_uppercase();
            if !self.legend.contains_key(&capital) && (small == 'x' || !self.text.contains(capital)) {
                self.legend
                    .entry(small)
                    .or_insert_with(|| default_meaning(capital).expect("X, S and T are in the legend"));
            }
        }
        for (symbol, meaning) in ('!'..='~').filter_map(|symbol| Some((symbol, default_meaning(symbol)?))) {
            self.legend.entry(symbol).or_insert(meaning);
        }
    }

    /// Spaces separate cells, unless the legend gives them a meaning.
    fn cells(&self, line: &str) -> impl Iterator<Item = (usize, char)> {
        line.char_indices().filter(|(_, symbol)| !is_space(*symbol) || self.legend.contains_key(symbol))
    }

    /// Each line that has cells, with its offset.
    fn rows(&self) -> Vec<(usize, &str)> {
        let lines = self.text.lines().filter(|line| self.cells(line).next().is_some());
        lines.map(|line| (line.as_ptr().addr() - self.text.as_ptr().addr(), line)).collect()
    }

    fn shape(&self, rows: &[(usize, &str)]) -> Result<Shape, Error> {
        let all_graphic = |line: &str| line.bytes().fold(true, |all, byte| all & byte.is_ascii_graphic());
        let width = |line: &str| if all_graphic(line) { line.len() } else { self.cells(line).count() };
        let widths: Vec<usize> = rows.iter().map(|(_, line)| width(line)).collect();
        // The odd row out is the one to blame, even if it is the first.
        let columns = match widths[..] {
            [_, second, third, ..] if second == third => second,
            _ => widths.first().copied().unwrap_or(0),
        };
        let shape = Shape::new(rows.len() as u64, columns as u64).map_err(|error| (self.locate)(error, 0))?;
        let Some(row) = widths.iter().position(|&width| width != columns) else { return Ok(shape) };
        let (begin, line) = rows[row];
        let offset = self.cells(line).nth(columns).map_or(line.trim_end().len(), |cell| cell.0);
        let message = format!("the map is ragged: this row has {} cells, and others have {columns}", widths[row]);
        let help = "give each row the same number of cells; spaces don't count, so write floor as `.`";
        Err((self.locate)(Error::new(message, help), begin + offset))
    }
}

fn unknown(symbol: char) -> Error {
    let help = match symbol {
        '+' | '*' => "a `shrink` maze needs its header, such as `9 5`; in a level, add the symbol to `[legend]`",
        _ => "the default symbols are . # S T X % $ a-f A-F and 1-9; a level's `[legend]` can add others",
    };
    Error::new(format!("unknown symbol `{symbol}`"), help)
}

impl MazeBuilder {
    /// A map drawn as in a level file, with `legend` added to the default one.
    ///
    /// ```
    /// use mazewise::{MazeBuilder, Tile};
    ///
    /// let maze = MazeBuilder::from_map("S~T", &[('~', Tile::Cost(20))])?.build()?;
    /// assert_eq!(maze.solve()?.time().unwrap(), 21);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn from_map(map: &str, legend: &[(char, Tile)]) -> Result<Self, Error> {
        let legend = legend.iter().map(|(symbol, tile)| (*symbol, Meaning::Tile(tile.clone()))).collect();
        MapText { text: map, legend, start_given: false, locate: &|error, offset| error.at(map, offset) }.read()
    }
}
