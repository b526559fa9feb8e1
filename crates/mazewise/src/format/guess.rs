//! Tells the text formats apart, reading no further than a contest maze's first row.

use super::Format;
use super::legend::in_default_legend;
use super::level_keys::KEYS;
use super::lines::{Lines, check_text, filled_lines, opens_with, symbols, words};
use crate::error::Error;

/// A line that isn't blank.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

/// The start of a contest maze.
pub(super) struct Head {
    /// One line, or two with a number each.
    pub header: Vec<Line>,
    pub first_row: Option<Line>,
}

pub(super) enum Guess {
    Contest(Head),
    /// The whole text, and its format.
    Whole(String, Format),
}

/// The first lines that aren't blank, read only as they are asked for.
struct Opening<'a, 'b> {
    lines: &'a mut Lines<'b>,
    raw: Vec<u8>,
    kept: Vec<Line>,
    ended: bool,
}

impl Opening<'_, '_> {
    fn line(&mut self, nth: usize) -> Result<Option<Line>, Error> {
        while self.kept.len() <= nth && !self.ended {
            self.ended = !self.lines.advance()?;
            self.raw.extend(&self.lines.bytes);
            let (number, text) = (self.lines.number, self.lines.text());
            check_text(number, &text)?;
            if let Some(offset) = text.trim().find('\r') {
                let error =
                    Error::new("a line ends in a bare carriage return", "save the file with LF or CRLF line endings");
                return Err(error.on_line(number, &text, offset + text.len() - text.trim_start().len()));
            }
            if symbols(&text).next().is_some() {
                self.kept.push(Line { number, text: text.into_owned() });
            }
        }
        Ok(self.kept.get(nth).cloned())
    }

    /// A header of two integers that begins at line `nth`.
    fn head(&mut self, nth: usize) -> Result<Option<Head>, Error> {
        let mut header = Vec::from_iter(self.line(nth)?);
        if header.first().and_then(integers) == Some(1) {
            header.extend(self.line(nth + 1)?);
        }
        if header.iter().map(integers).sum::<Option<usize>>() != Some(2) {
            return Ok(None);
        }
        Ok(Some(Head { first_row: self.line(nth + header.len())?, header }))
    }

    fn contest(&mut self, forced: bool) -> Result<Option<Head>, Error> {
        let Some(first) = self.line(0)? else {
            return Err(empty_input());
        };
        if let Some(head) = self.head(0)? {
            return Ok((forced || !is_bare_map(None, &head)).then_some(head));
        }
        if !forced && (key_of(&first.text).is_some_and(|key| key == "map")) {
            return Ok(None);
        }
        if let Some(head) = self.head(1)? {
            return Ok((forced || !is_bare_map(Some(&first), &head)).then_some(head));
        }
        if let Some(Head { header, first_row: Some(row) }) = self.head(2)?
            && is_contest_row(&row.text)
            && opens_with(&header[0].text, &width(&row).to_string())
            && let Some(Line { number, text }) = self.line(1)?.filter(|line| !is_contest_row(&line.text))
        {
            let error = Error::new("there is more than one line above the header", "keep at most a title line");
            return Err(error.on_line(number, &text, 0));
        }
        // A header that is wrong, over rows that are right: the contest's reader says what is amiss.
        let first_row = self.line(1)?;
        let numeric = symbols(&first.text).all(|(_, symbol)| symbol.is_numeric() || "+-.,eE^".contains(symbol));
        let has_digit = first.text.contains(char::is_numeric);
        let row_width = first_row.as_ref().filter(|row| is_contest_row(&row.text)).map(width);
        let over_rows = row_width.is_some_and(|cells| cells != width(&first));
        let spaced = words(&first.text).count() > 1 && words(&first.text).any(|(_, word)| word.len() > 1);
        let is_sized = row_width.is_some_and(|cells| opens_with(&first.text, &cells.to_string()))
            && words(&first.text).count() > 1
            && first_row.as_ref().is_some_and(|row| words(&row.text).count() == 1);
        let is_run_together = first_row.is_none()
            && words(&first.text).nth(2).is_some_and(|(_, row)| {
                row.len() > 1 && is_contest_row(row) && opens_with(&first.text, &row.len().to_string())
            });
        let closest = is_sized || is_run_together || numeric && has_digit && (over_rows || spaced);
        Ok((forced || closest).then_some(Head { header: vec![first], first_row }))
    }
}

pub(super) fn guess(lines: &mut Lines, given: Option<Format>) -> Result<Guess, Error> {
    let mut opening = Opening { lines, raw: Vec::new(), kept: Vec::new(), ended: false };
    if given.is_none_or(Format::is_contest)
        && let Some(head) = opening.contest(given.is_some())?
    {
        return Ok(Guess::Contest(head));
    }
    opening.line(0)?.ok_or_else(empty_input)?;
    let Opening { lines, raw, .. } = opening;
    let text = lines.rest(raw)?;
    let format = given.unwrap_or_else(|| whole_format(&text));
    Ok(Guess::Whole(text, format))
}

pub(super) fn empty_input() -> Error {
    Error::new("the input is empty", "give a contest maze, a level or a map").on_line(1, "", 0)
}

/// Whether these first bytes are a PNG's or a Netpbm image's. `P2` above a contest maze is only a title.
pub(super) fn is_image(opening: &[u8]) -> bool {
    match opening {
        [0x89, b'P', b'N', b'G', ..] => true,
        [b'P', b'1'..=b'6', space, rest @ ..] if space.is_ascii_whitespace() => {
            let rest = String::from_utf8_lossy(rest);
            let lines = || filled_lines(&rest).map(|(_, line)| line.trim());
            let header = lines().take_while(|line| line.starts_with(|symbol: char| symbol.is_ascii_digit()));
            let (length, numbers) = header.fold((0, 0), |sums, line| (sums.0 + 1, sums.1 + words(line).count()));
            // A comment in an image's header has words, or a number under it.
            !(numbers == 2 && lines().nth(length).is_some() && lines().skip(length).take(2).all(is_contest_row))
        }
        _ => false,
    }
}

fn whole_format(text: &str) -> Format {
    let mut keys = filled_lines(text).enumerate().filter_map(|(nth, (_, line))| Some((nth, key_of(line)?)));
    let begins = |with: &str| text.trim_start().starts_with(with);
    if ["<?xml", "<map", "<!", "<tileset"].into_iter().any(begins) || begins("{") && text.contains("\"tilewidth\"") {
        Format::Tiled
    } else if keys.any(|(nth, key)| nth > 0 || is_level_key(key)) {
        Format::Level
    } else if filled_lines(text).take(2).any(|(_, line)| opens_with(line, "type")) {
        Format::MovingAi
    } else {
        Format::Map
    }
}

/// A first line with `=` in it may be only a title.
fn is_level_key(key: &str) -> bool {
    KEYS.iter().any(|known| strsim::damerau_levenshtein(&key.to_lowercase(), known) <= 1)
}

fn key_of(line: &str) -> Option<&str> {
    let key = line.split_once('=')?.0.trim().trim_matches(['"', '\'']);
    let is_word =
        key.starts_with(char::is_alphabetic) && key.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
    (is_word && key.len() > 2 && key.len() < 64).then_some(key)
}

/// How many integers the line holds, if it holds nothing else.
fn integers(line: &Line) -> Option<usize> {
    let is_integer = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    words(&line.text).map(|(_, word)| is_integer(word).then_some(1)).sum()
}

fn width(line: &Line) -> usize {
    symbols(&line.text).count()
}

fn is_contest_row(line: &str) -> bool {
    symbols(line).all(|(_, symbol)| "+*.#XxSsTt%".contains(symbol))
}

/// Rows of costs, such as `111` and `191`, look like a header.
fn is_bare_map(title: Option<&Line>, head: &Head) -> bool {
    let top = &head.header[0];
    let like_top = |line: &Line| {
        line.text.trim().len() == top.text.trim().len()
            && symbols(&line.text).all(|(_, symbol)| in_default_legend(symbol))
    };
    if !head.header.iter().all(like_top) {
        return false;
    }
    let size = words(&top.text).next().and_then(|(_, word)| word.parse().ok()).unwrap_or(usize::MAX);
    match &head.first_row {
        Some(row) if is_contest_row(&row.text) && width(row) == size && size != width(top) => false,
        _ if title.is_some_and(like_top) => true,
        None => head.header.len() == 2,
        Some(row) if !is_contest_row(&row.text) && like_top(row) => true,
        Some(row) => head.header.len() == 2 && width(row).abs_diff(width(top)) < width(row).abs_diff(size),
    }
}
