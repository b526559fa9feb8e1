//! Cells between commas, in brackets or in quotes, as a program or a spreadsheet writes them.

use super::sheet::{PastedText, is_walled};
use crate::error::Error;
use crate::format::lines::{filled_lines, is_space, offset_in, words};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// Stands for an empty cell while the rows are read.
const BLANK: &str = "\0";
const QUOTES: [char; 2] = ['"', '\''];

/// `None` if it is no matrix. An error comes with the slice of `text` that it is about.
pub(super) fn read(text: &str) -> Option<Result<PastedText<'_>, (Error, &str)>> {
    let (mut rest, has_index) = under_header(text).or_else(|| Some((beginning(text)?, false)))?;
    let mut rows = Rows { text, done: Vec::new(), symbols: String::new(), begin: 0, has_index, is_filled: false };
    let (mut depth, mut deepest) = (0usize, 0);
    // Many spreadsheets put semicolons between cells, where MATLAB puts them between rows.
    let first_cell = rest.trim_start().split([';', '\n']).next().unwrap_or(rest);
    let semicolons_end_rows = first_cell.trim().contains(is_separator);
    while let Some(symbol) = rest.chars().next() {
        let mut length = symbol.len_utf8();
        match symbol {
            _ if OPENING.contains(&symbol) => {
                depth += 1;
                deepest = deepest.max(depth);
            }
            _ if CLOSING.contains(&symbol) => {
                rows.end(rest);
                depth = depth.saturating_sub(1);
                if depth == 0 && deepest > 1 {
                    break;
                }
            }
            // A long row in brackets may be wrapped.
            '\n' if depth < 2 => rows.end(rest),
            ';' if depth < 2 && semicolons_end_rows => rows.end(rest),
            _ if depth > 0 && (symbol == '#' && rest[1..].starts_with(is_space) || rest.starts_with("//")) => {
                length = rest.find('\n').unwrap_or(rest.len());
            }
            ',' | ';' | '\t' if depth == 0 && !std::mem::take(&mut rows.is_filled) => rows.add(BLANK, rest, false),
            _ if is_separator(symbol) => {}
            _ if QUOTES.contains(&symbol) => {
                let (cells, _) = rest[1..].split_once(symbol).filter(|(cells, _)| !cells.contains('\n'))?;
                length = cells.len() + 2;
                rows.add(cells, rest, true);
                if cells.chars().count() > 1 {
                    rows.end(&rest[length..]);
                }
            }
            _ => {
                let word = rest.split(is_separator).next().unwrap_or(rest);
                length = word.len();
                match cell(word) {
                    _ if has_index && rows.symbols.is_empty() => rows.add("0", rest, true),
                    Some(cell) => rows.add(cell.encode_utf8(&mut [0; 4]), rest, true),
                    None if rows.done.is_empty() && word.parse::<f64>().is_err() => return None,
                    None => {
                        let help = message!("level-fix-not-cell");
                        let shown: String = word.chars().take(40).collect();
                        return Some(Err((Error::new(message!("level-not-cell", word = shown), help), word)));
                    }
                }
            }
        }
        rest = &rest[length..];
    }
    rows.end(rest);
    (!rows.done.is_empty()).then(|| with_blanks(rows.done).map(PastedText::of_rows))
}

/// What is under pandas' header of `0,1,2`, and whether each row begins with its number.
fn under_header(text: &str) -> Option<(&str, bool)> {
    let mut lines = filled_lines(text).map(|(_, line)| line);
    let (header, first) = (lines.next()?, lines.next()?);
    let count = words(header).count();
    let has_index = words(first).count() == count + 1 || header.starts_with(',');
    let counts_up = words(header).enumerate().all(|(nth, (_, word))| word.parse() == Ok(nth));
    (counts_up && (count > 2 || has_index)).then(|| (&text[offset_in(text, first)..], has_index))
}

/// An empty cell of a spreadsheet is floor, unless the map has a floor of its own. A row's last one is only implied.
fn with_blanks(mut rows: Vec<(String, &str)>) -> Result<Vec<(String, &str)>, (Error, &str)> {
    let is_empty = |row: &(String, &str)| row.0.trim_matches('\0').is_empty();
    let is_open_ended = |line: &str| line.trim_end_matches([' ', '\r']).ends_with([',', ';', '\t']);
    let filled = Vec::from_iter(rows.iter().filter(|row| !is_empty(row)).cloned());
    if filled.iter().any(|(row, _)| row.contains(['0', '.'])) {
        rows = filled;
        let margin = rows.iter().map(|(row, _)| row.len() - row.trim_start_matches('\0').len()).min().unwrap_or(0);
        rows.iter_mut().for_each(|(row, _)| *row = row[margin..].trim_end_matches('\0').into());
        let hole = rows.iter().find(|(row, _)| row.contains(BLANK)).map(|(_, line)| *line);
        return hole.map_or(Ok(rows), |line| Err((told!("level-empty-cell", "level-fix-empty-cell"), line)));
    }
    // Empty rows outside a wall are only the margin of a sheet.
    if is_walled(filled.iter().map(|it| &*it.0), '\0') {
        rows = filled;
    }
    let has_blanks =
        rows.iter().any(|(row, line)| row.contains(BLANK) || is_open_ended(line) != is_open_ended(rows[0].1));
    let is_whole = rows.iter().all(|(row, _)| row.chars().count() == rows[0].0.chars().count());
    let implies_last = has_blanks && !(is_whole && is_walled(rows.iter().map(|it| &*it.0), '\0'));
    for (row, line) in &mut rows {
        *row = row.replace(BLANK, " ") + if implies_last && is_open_ended(line) { " " } else { "" };
    }
    Ok(rows)
}

/// The text from its first bracket or cell, if the first line is a matrix's. `maze = np.array(` may come before.
fn beginning(text: &str) -> Option<&str> {
    let (_, line) = filled_lines(text).next()?;
    let assigned = line.split_once('=').map_or(line, |(_, value)| value);
    if let Some(bracket) =
        assigned.find(['[', '{']).or_else(|| assigned.find('(').filter(|&at| assigned[..at].trim().is_empty()))
    {
        let is_call = |before: &str| before.trim().is_empty() || before.trim_end().ends_with(['(', '!']);
        let rest = &text[offset_in(text, assigned) + bracket..];
        return (is_call(&assigned[..bracket]) && !rest.contains("\":")).then_some(rest);
    }
    let is_fraction = |(_, word): (usize, &str)| word.contains('.') && word.contains('0') && cell(word).is_some();
    let is_separated = line.contains([',', ';']) || line.trim().contains('\t') || line.trim_start().starts_with(QUOTES);
    (is_separated || words(line).nth(1).is_some() && words(line).all(is_fraction)).then_some(text)
}

fn is_separator(symbol: char) -> bool {
    is_space(symbol) || [',', ';'].contains(&symbol) || OPENING.contains(&symbol) || CLOSING.contains(&symbol)
}

fn cell(word: &str) -> Option<char> {
    if let Ok(symbol) = word.parse::<char>() {
        return Some(symbol);
    }
    let truth = ["false", "true"].iter().position(|truth| truth.eq_ignore_ascii_case(word));
    let digit = || {
        word.parse()
            .ok()
            .filter(|&number: &f64| number >= 0.0 && number.fract() == 0.0 && word.contains(['.', 'e', 'E']))
    };
    char::from_digit(truth.map(|truth| truth as u32).or_else(|| Some(digit()? as u32))?, 10)
}

struct Rows<'a> {
    text: &'a str,
    done: Vec<(String, &'a str)>,
    /// The row in hand, and where in `text` it begins.
    symbols: String,
    begin: usize,
    has_index: bool,
    /// There has been a cell since the last comma.
    is_filled: bool,
}

impl<'a> Rows<'a> {
    fn add(&mut self, cells: &str, at: &'a str, is_filled: bool) {
        self.is_filled = is_filled;
        if self.symbols.is_empty() {
            self.begin = offset_in(self.text, at);
        }
        self.symbols.extend(cells.chars().map(|symbol| if is_space(symbol) { ' ' } else { symbol }));
    }

    fn end(&mut self, at: &'a str) {
        self.is_filled = false;
        if !self.symbols.is_empty() {
            self.symbols.drain(..usize::from(self.has_index));
            self.done.push((std::mem::take(&mut self.symbols), &self.text[self.begin..offset_in(self.text, at)]));
        }
    }
}
