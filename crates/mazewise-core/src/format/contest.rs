//! The three contest formats, read straight into bit planes.
//!
//! A clean row is classified 64 bytes at a time. Any other row is first tidied a character at a time, or refused.

use fearless_simd::Level;

use super::Format;
use super::draft::Draft;
use super::lines::{Lines, UNDECODED, check_text, not_text, symbols, words};
use super::opening::{Head, Line, Opening};
use crate::error::Error;
use crate::grid::classify::classify;
use crate::grid::{Bits, Cell, Shape};
use crate::maze::{MOST_NUMBER, MazeBuilder, Numbering, Shrinks, Tiles};

/// Of a text that [`Opening::contest`] takes for one.
pub(super) fn read_text(text: &str) -> Result<Draft, Error> {
    let mut bytes = text.as_bytes();
    let mut lines = Lines::new(&mut bytes);
    let head = Opening::new(&mut lines).forced_contest()?;
    read(head, &mut lines, None, false)
}

pub(super) fn read(head: Head, lines: &mut Lines, given: Option<Format>, interactive: bool) -> Result<Draft, Error> {
    let (shape, ticks) = header(&head.header)?;
    let size = shape.rows;
    let at_header = |error: Error| {
        let Line { number, text } = &head.header[0];
        error.on_line(*number, text, words(text).next().map_or(0, |word| word.0))
    };
    let missing = |rows: u32| at_header(told!("error-rows-missing", "fix-rows-missing", size = size, rows = rows));
    let first = head.first_row.as_ref().ok_or_else(|| missing(0))?;
    let opens_shrink =
        symbols(&first.text).find(|&(_, symbol)| "+*.#".contains(symbol)).is_some_and(|it| "+*".contains(it.1));
    let mut grid = Planes::new(shape, given.or(opens_shrink.then_some(Format::Shrink)));
    grid.push_untidy(first.number, &first.text)?;
    while grid.rows < size {
        if lines.skip_if(size as usize, |row| grid.push_clean(row)) {
            continue;
        }
        if !lines.advance()? {
            return Err(missing(grid.rows));
        }
        if !grid.push_clean(lines.bytes.trim_ascii()) {
            grid.push_untidy(lines.number, &lines.text())?;
        }
    }
    while !interactive && lines.advance()? {
        if let Some((offset, _)) = symbols(&lines.text()).next() {
            let error = told!("error-rows-extra", "fix-rows-extra", size = size);
            return Err(error.on_line(lines.number, &lines.text(), offset));
        }
    }
    grid.finish(ticks).map_err(at_header)
}

fn header(lines: &[Line]) -> Result<(Shape, u64), Error> {
    let numbers: Vec<_> =
        lines.iter().flat_map(|line| words(&line.text).map(move |word| (line, word))).take(3).collect();
    let at = |nth: usize, error: Error| match numbers.get(nth) {
        Some(&(line, (offset, _))) => error.on_line(line.number, &line.text, offset),
        None => error.on_line(lines[0].number, &lines[0].text, lines[0].text.trim_end().len()),
    };
    let number = |nth: usize| {
        let &(_, (_, word)) = numbers.get(nth).ok_or_else(|| at(nth, told!("error-header-short", "fix-header")))?;
        whole_number(word, || told!("error-not-whole", "fix-header", word = shortened(word)))
            .map_err(|error| at(nth, error))
    };
    let (size, ticks) = (number(0)?, number(1)?);
    if numbers.len() > 2 {
        return Err(at(2, told!("error-header-long", "fix-header-long")));
    }
    Ok((Shape::new(size, size).map_err(|error| at(0, error))?, ticks))
}

pub fn shortened(word: &str) -> String {
    word.chars().take(40).collect()
}

/// A number of a judge's input. `no_number` is the error for a word that isn't even meant for one.
pub fn whole_number(word: &str, no_number: impl Fn() -> Error) -> Result<u64, Error> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    Err(match word.parse::<u64>() {
        Ok(value) if value <= MOST_NUMBER => return Ok(value),
        _ if word.strip_prefix('-').is_some_and(is_digits) => {
            told!("error-negative", "fix-negative", word = shortened(word))
        }
        _ if is_digits(word.trim_start_matches('+')) => {
            told!("error-number-large", "fix-number-large", word = shortened(word))
        }
        _ if word.chars().all(char::is_numeric) => {
            told!("error-wide-digits", "fix-wide-digits", word = shortened(word))
        }
        _ => no_number(),
    })
}

fn alphabet(format: Option<Format>) -> &'static str {
    match format {
        Some(Format::Shrink) => "+*",
        Some(Format::Traps) => ".#X%",
        Some(_) => ".#ST",
        None => ".#X%ST",
    }
}

/// The rows read so far. Planes grow with the input, so a header alone allocates nothing much.
struct Planes {
    shape: Shape,
    /// Unknown while there are only `.` and `#`.
    format: Option<Format>,
    rows: u32,
    /// Open cells, traps and shields. The last two stay empty until the format is `Traps`.
    planes: [Vec<u64>; 3],
    start: Option<Cell>,
    goal: Option<Cell>,
    level: Level,
}

impl Planes {
    fn new(shape: Shape, format: Option<Format>) -> Self {
        Self { shape, format, rows: 0, planes: Default::default(), start: None, goal: None, level: Level::new() }
    }

    /// Lengthens `plane` to hold `rows`, counting the padding above them, and returns the last.
    fn grow(plane: &mut Vec<u64>, shape: Shape, rows: usize) -> &mut [u64] {
        // Small planes get their room at once, since moving them would touch each page twice.
        const AT_ONCE: usize = 1 << 17;
        let (length, whole) = ((Shape::PADDING_ROWS + rows) * shape.words, shape.len() / 64);
        if length > plane.capacity() {
            plane.reserve_exact((2 * length).max(AT_ONCE).min(whole) - plane.len());
        }
        plane.resize(length, 0);
        &mut plane[length - shape.words..]
    }

    /// Adds a row of the right length that holds only tiles of the format known so far, and says whether it did.
    fn push_clean(&mut self, row: &[u8]) -> bool {
        if row.len() != self.shape.columns as usize {
            return false;
        }
        let grow = |plane| Self::grow(plane, self.shape, self.rows as usize + 1);
        let [open, traps, shields] = &mut self.planes;
        let (open, mut strays) = (grow(open), 0);
        if self.format == Some(Format::Traps) {
            let (traps, shields) = (grow(traps), grow(shields));
            classify(self.level, row, *b".#X%", |at, present, [floor, wall, trap, shield]| {
                (open[at], traps[at], shields[at]) = (floor | trap | shield, trap, shield);
                strays |= present ^ (floor | wall | trap | shield);
            });
        } else {
            let pair = if self.format == Some(Format::Shrink) { *b"+*" } else { *b".#" };
            classify(self.level, row, pair, |at, present, [floor, wall]| {
                open[at] = floor;
                strays |= present ^ (floor | wall);
            });
        }
        self.rows += u32::from(strays == 0);
        strays == 0
    }

    /// Adds any other line, which may be blank, may settle the format, and may hold the start or the goal.
    fn push_untidy(&mut self, number: usize, line: &str) -> Result<(), Error> {
        check_text(number, line)?;
        let size = self.shape.columns as usize;
        let mut tidy = Vec::with_capacity(line.len());
        for (offset, symbol) in symbols(line) {
            let byte = match symbol {
                _ if tidy.len() == size => Err(self.wrong_length(symbols(line).count())),
                '.' | '#' if self.format != Some(Format::Shrink) => Ok(symbol as u8),
                _ => self.tidy(symbol, Cell::new(self.rows, tidy.len() as u32)),
            };
            tidy.push(byte.map_err(|error| error.on_line(number, line, offset))?);
        }
        if tidy.is_empty() || self.push_clean(&tidy) {
            return Ok(());
        }
        Err(self.wrong_length(tidy.len()).on_line(number, line, line.trim_end().len()))
    }

    fn wrong_length(&self, length: usize) -> Error {
        told!(
            "error-row-length",
            "fix-row-length",
            row = self.rows + 1,
            length = length as u64,
            size = self.shape.columns
        )
    }

    fn tidy(&mut self, symbol: char, cell: Cell) -> Result<u8, Error> {
        let capital = symbol.to_ascii_uppercase();
        if !alphabet(self.format).contains(capital) {
            let symbol = symbol.to_string();
            return Err(match self.format {
                _ if capital == UNDECODED => not_text(),
                Some(format) if "+*.#X%ST".contains(capital) => {
                    told!("error-symbol-foreign", "fix-symbol", symbol = &*symbol, format = format.to_string())
                }
                None if "+*".contains(capital) => told!("error-symbol-mixed", "fix-symbol", symbol = &*symbol),
                _ => told!("error-symbol", "fix-symbol", symbol = &*symbol),
            });
        }
        let end = match capital {
            'S' => &mut self.start,
            'T' => &mut self.goal,
            _ => {
                self.format.get_or_insert(Format::Traps);
                return Ok(capital as u8);
            }
        };
        if end.replace(cell).is_some() {
            return Err(told!("error-second-end", "fix-rest-ends", symbol = capital.to_string()));
        }
        self.format = Some(Format::Rest);
        Ok(b'.')
    }

    fn finish(self, ticks: u64) -> Result<Draft, Error> {
        let (shape, last) = (self.shape, self.shape.rows - 1);
        let format = self.format.unwrap_or(Format::Traps);
        let [open, traps, shields] = self.planes.map(|mut words| {
            (!words.is_empty()).then(|| {
                Self::grow(&mut words, shape, shape.rows as usize + Shape::PADDING_ROWS);
                Bits { shape, words }
            })
        });
        let mut tiles = Tiles::new(open.unwrap_or_else(|| Bits::empty(shape)));
        (tiles.traps, tiles.shields) = (traps, shields);
        let builder = MazeBuilder::from_tiles(tiles);
        let mut builder = match (format, self.start, self.goal) {
            (Format::Traps, ..) => builder.start([0, 0]).goal([last, last]).shield_ticks(ticks),
            (Format::Shrink, ..) if last < 2 => {
                return Err(told!("error-shrink-small", "fix-shrink-small"));
            }
            (Format::Shrink, ..) => builder.start([2, 2]).goal([last - 2, last - 2]).sizes([5, 3, 1]).every(ticks),
            (_, Some(start), None) if last == 0 => builder.start(start).goal(start),
            (_, Some(start), Some(goal)) => {
                builder.start(start).goal(goal).sizes([5, 3, 1]).every(ticks).shrinks(Shrinks::Rest).finish_size(1)
            }
            (_, start, _) => {
                let missing = if start.is_none() { 'S' } else { 'T' };
                return Err(told!("error-missing-end", "fix-rest-ends", symbol = missing.to_string()));
            }
        };
        (builder.numbering, builder.unchecked_start, builder.unchecked_goals) = (Numbering::FromOne, true, true);
        Ok(Draft::new(builder, format))
    }
}
