//! A map drawn in symbols, as in a level's `map` or a file of its own.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::Format;
use super::draft::{Draft, Named};
use super::legend::{Legend, default_meaning};
use super::lines::{is_space, offset_in};
use super::tile_table::{End, Meaning};
use crate::error::Error;
use crate::grid::classify::classify;
use crate::grid::{Bits, Cell, Shape, ones};
use crate::maze::{Brush, MazeBuilder, Tile, Tiles};

/// A map's text, and how to read it.
pub struct MapText<'a> {
    pub text: &'a str,
    /// Added to the default legend.
    pub legend: Legend,
    /// The start is given elsewhere, so each `S` is floor.
    pub start_given: bool,
    /// Points an error at a byte of `text`.
    pub locate: &'a dyn Fn(Error, usize) -> Error,
}

impl MapText<'_> {
    /// Also finds the cells of each of `names` that is a symbol.
    pub fn read(mut self, names: &[String]) -> Result<Draft, Error> {
        let letters = self.letters();
        self.complete_legend();
        let rows = self.rows();
        let shape = self.shape(&rows)?;
        let mut sheet = Rows {
            tiles: Tiles::new(Bits::full(shape)),
            brushes: FxHashMap::default(),
            starts: Vec::new(),
            goals: Vec::new(),
            unread: vec![0; (shape.columns as usize).div_ceil(64)],
        };
        for (row, &(begin, line)) in (0..).zip(&rows) {
            let outcome = match line.len() == shape.columns as usize {
                true => sheet.read_bytes(row, line.as_bytes(), &self.legend),
                false => sheet.read_symbols(row, self.cells(line).map(|(_, symbol)| symbol), &self.legend),
            };
            let second_start = sheet.starts.get(1).filter(|_| !self.start_given);
            let fault = second_start.map(|start| (start.column, told!("level-two-starts", "level-fix-two-starts")));
            if let Some((column, error)) = outcome.err().or(fault) {
                let offset = self.cells(line).nth(column as usize).map_or(0, |(offset, _)| offset);
                return Err((self.locate)(error, begin + offset));
            }
        }
        let mut builder = MazeBuilder::from_tiles(sheet.tiles).goals(sheet.goals);
        builder.starts.extend(sheet.starts.pop());
        if !letters.is_empty() {
            builder.metadata().letters = letters;
        }
        let named = names.iter().filter_map(|name| Some((name.clone(), self.find(name, &rows)?))).collect();
        Ok(Draft { named, absent_help: Some(message!("level-fix-symbol-absent")), ..Draft::new(builder, Format::Map) })
    }

    /// What the level's own legend calls its keys and doors.
    fn letters(&self) -> FxHashMap<Tile, char> {
        let is_lock = |tile: &Tile| matches!(tile, Tile::Key(_) | Tile::Door(_));
        let grounds = self.legend.iter().map(|(&symbol, meaning)| (meaning.tile.ground(), symbol));
        let mut letters: Vec<_> =
            grounds.filter(|(ground, symbol)| is_lock(ground) && symbol.is_alphanumeric()).collect();
        // Of several for one tile, the first in the alphabet stays.
        letters.sort_unstable_by_key(|&(_, symbol)| std::cmp::Reverse(symbol));
        letters.into_iter().map(|(ground, symbol)| (ground.clone(), symbol)).collect()
    }

    fn find(&self, name: &str, rows: &[(usize, &str)]) -> Option<Named> {
        let wanted: char = name.parse().ok().filter(|symbol| self.legend.contains_key(symbol))?;
        let mut cells = Vec::new();
        for (row, (_, line)) in (0..).zip(rows).filter(|(_, (_, line))| line.contains(wanted)) {
            let columns = (0..).zip(self.cells(line)).filter(|(_, (_, symbol))| *symbol == wanted);
            cells.extend(columns.map(|(column, _)| Cell { row, column }));
        }
        Some(Named { centres: cells.clone(), cells })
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
        lines.map(|line| (offset_in(self.text, line), line)).collect()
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
        let message = message!("level-ragged", count = widths[row], columns = columns);
        let help = message!("level-fix-ragged");
        Err((self.locate)(Error::new(message, help), begin + offset))
    }
}

/// The rows read so far.
struct Rows {
    tiles: Tiles,
    brushes: FxHashMap<char, (Brush, Option<End>)>,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// A bit for each cell of the row in hand.
    unread: Vec<u64>,
}

impl Rows {
    /// A row with a byte for each cell is read 64 at a time, in one pass for each symbol that it has.
    fn read_bytes(&mut self, row: u32, line: &[u8], legend: &Legend) -> Result<(), (u32, Error)> {
        self.unread.fill(!0);
        let mut done = 0;
        while let Some(&unread) = self.unread.get(done) {
            let column = 64 * done + unread.trailing_zeros() as usize;
            let Some(&symbol) = line.get(column).filter(|_| unread != 0) else {
                done += 1;
                continue;
            };
            let brush = self.brush(symbol.into(), column as u32, legend)?;
            classify(Level::new(), &line[64 * done..], [symbol], |at, _, [cells]| {
                self.unread[done + at] &= !cells;
                self.paint(Cell::new(row, 64 * (done + at) as u32), cells, brush);
            });
        }
        Ok(())
    }

    fn read_symbols(
        &mut self,
        row: u32,
        line: impl Iterator<Item = char>,
        legend: &Legend,
    ) -> Result<(), (u32, Error)> {
        for (column, symbol) in (0..).zip(line) {
            let brush = self.brush(symbol, column, legend)?;
            self.paint(Cell::new(row, column / 64 * 64), 1 << (column % 64), brush);
        }
        Ok(())
    }

    fn brush(&mut self, symbol: char, column: u32, legend: &Legend) -> Result<(Brush, Option<End>), (u32, Error)> {
        if let Some(&brush) = self.brushes.get(&symbol) {
            return Ok(brush);
        }
        let Meaning { tile, end } = legend.get(&symbol).ok_or_else(|| (column, unknown(symbol)))?;
        Ok(*self.brushes.entry(symbol).or_insert((self.tiles.brush(tile), *end)))
    }

    /// `cells` has a bit for each of the 64 from `first`.
    #[inline(always)]
    fn paint(&mut self, first: Cell, cells: u64, (brush, end): (Brush, Option<End>)) {
        self.tiles.paint(self.tiles.shape().index(first) / 64, cells, brush);
        if let Some(end) = end {
            let ends = if end == End::Start { &mut self.starts } else { &mut self.goals };
            ends.extend(ones(cells).map(|bit| Cell::new(first.row, first.column + bit as u32)));
        }
    }
}

fn unknown(symbol: char) -> Error {
    let help = match symbol {
        '+' | '*' => message!("level-fix-shrink-symbol"),
        _ => {
            message!("level-fix-symbol")
        }
    };
    Error::new(message!("error-symbol", symbol = symbol), help)
}

impl MazeBuilder {
    /// A map drawn as in a level file, with `legend` added to the default one.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// use mazewise::{MazeBuilder, Tile};
    ///
    /// let maze = MazeBuilder::from_map("S~T", &[('~', Tile::Cost(20))])?.build()?;
    /// assert_eq!(maze.solve()?.time().unwrap(), 21);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn from_map(map: &str, legend: &[(char, Tile)]) -> Result<Self, Error> {
        let legend = legend.iter().map(|(symbol, tile)| (*symbol, tile.clone().into())).collect();
        let locate = |error: Error, offset| error.at(map, offset);
        Ok(MapText { text: map, legend, start_given: false, locate: &locate }.read(&[])?.builder)
    }
}
