//! A pasted map, rewritten with one symbol for each cell.

use std::borrow::Cow;

use crate::format::lines::{filled_lines, symbols};
use crate::grid::Cell;
use crate::language::Message;

pub(super) struct PastedText<'a> {
    pub text: Cow<'a, str>,
    origin: Origin<'a>,
    /// Whether a space is a cell.
    pub has_spaces: bool,
    pub fences: Option<Fences>,
    pub notes: Vec<Message>,
}

enum Origin<'a> {
    Itself(&'a str),
    /// Where each row begins.
    Rows(Vec<&'a str>),
}

/// The walls of a maze that is drawn in lines.
#[derive(Default)]
pub(super) struct Fences {
    /// The cells with one beneath them, and those with one on their right.
    pub below: Vec<Cell>,
    pub beside: Vec<Cell>,
    /// The cells at the gaps in the outer wall.
    pub gaps: Vec<Cell>,
}

impl<'a> PastedText<'a> {
    pub fn as_written(text: &'a str) -> Self {
        Self { text: text.into(), origin: Origin::Itself(text), has_spaces: false, fences: None, notes: Vec::new() }
    }

    /// From each row's symbols, and the text that they were read from.
    pub fn of_rows(rows: impl IntoIterator<Item = (String, &'a str)>) -> Self {
        let (rows, origins): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let text = rows.join("\n");
        let has_spaces = text.contains(' ');
        Self { text: text.into(), origin: Origin::Rows(origins), has_spaces, fences: None, notes: Vec::new() }
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = char>> {
        let is_cell = |symbol: &char| self.has_spaces || symbols(symbol.encode_utf8(&mut [0; 4])).next().is_some();
        let lines = self.text.lines().filter(|line| self.has_spaces || filled_lines(line).next().is_some());
        lines.map(move |line| line.chars().filter(is_cell))
    }

    /// The rows, and the cells in the first.
    pub fn size(&self) -> [usize; 2] {
        [self.rows().count(), self.rows().next().map_or(0, Iterator::count)]
    }

    /// The input from where byte `offset` of the text was read.
    pub fn origin(&self, offset: usize) -> &'a str {
        let rows = match &self.origin {
            Origin::Itself(text) => return &text[offset..],
            Origin::Rows(rows) => rows,
        };
        let (before, after) = self.text.split_at(offset);
        let line = rows[before.matches('\n').count()];
        let Some(symbol) = after.chars().next().filter(|&symbol| symbol != '\n') else { return &line[line.len()..] };
        let earlier = before.rsplit('\n').next().unwrap_or("").matches(symbol).count();
        line.match_indices(symbol).nth(earlier).map_or(line, |(at, _)| &line[at..])
    }
}

/// Whether at most a quarter of the cells round the edge of these rows are `floor`.
pub(super) fn is_walled<'a>(rows: impl Iterator<Item = &'a str>, floor: char) -> bool {
    let rows = Vec::from_iter(rows);
    let [first, _, .., last] = rows[..] else { return false };
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let sides = rows.iter().flat_map(|row| [row.chars().next(), row.chars().nth(width - 1)]).flatten();
    4 * first.chars().chain(last.chars()).chain(sides).filter(|&it| it != floor).count() >= 6 * (width + rows.len())
}
