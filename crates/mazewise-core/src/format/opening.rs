//! The first lines of a text, read only as far as it takes to find a contest maze's header and first row.

use super::legend::in_default_legend;
use super::lines::{Lines, check_text, opens_with, symbols, words};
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

impl Head {
    /// The two numbers, if both are whole and not negative.
    pub fn numbers(&self) -> Option<[usize; 2]> {
        let mut numbers = self.header.iter().flat_map(|line| words(&line.text)).map(|(_, word)| word.parse().ok());
        Some([numbers.next()??, numbers.next()??])
    }

    /// The cells in the first row, if it has only the contests' symbols.
    pub fn width(&self) -> Option<usize> {
        self.first_row.as_ref().filter(|row| is_contest_row(&row.text)).map(width)
    }
}

pub fn empty_input() -> Error {
    told!("error-empty", "fix-empty").on_line(1, "", 0)
}

/// The first lines that aren't blank, read only as they are asked for.
pub(super) struct Opening<'a, 'b> {
    lines: &'a mut Lines<'b>,
    raw: Vec<u8>,
    kept: Vec<Line>,
    ended: bool,
}

impl<'a, 'b> Opening<'a, 'b> {
    pub fn new(lines: &'a mut Lines<'b>) -> Self {
        Self { lines, raw: Vec::new(), kept: Vec::new(), ended: false }
    }

    pub fn first_line(&mut self) -> Result<Line, Error> {
        self.line(0)?.ok_or_else(empty_input)
    }

    pub fn into_text(self) -> Result<String, Error> {
        self.lines.rest(self.raw)
    }

    fn line(&mut self, nth: usize) -> Result<Option<Line>, Error> {
        while self.kept.len() <= nth && !self.ended {
            self.ended = !self.lines.advance()?;
            self.raw.extend(&self.lines.bytes);
            let (number, text) = (self.lines.number, self.lines.text());
            check_text(number, &text)?;
            if let Some(offset) = text.trim().find('\r') {
                let error = told!("error-carriage-return", "fix-carriage-return");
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

    /// A header of two integers, under at most a title.
    pub fn contest(&mut self) -> Result<Option<Head>, Error> {
        let first = self.first_line()?;
        if let Some(head) = self.head(0)? {
            return Ok((!is_rows_of_costs(None, &head)).then_some(head));
        }
        Ok(self.head(1)?.filter(|head| !is_rows_of_costs(Some(&first), head)))
    }

    /// Whether a header that is wrong stands over rows that are right. The contest's reader says what is amiss.
    pub fn is_nearly_contest(&mut self) -> Result<bool, Error> {
        let first = self.first_line()?.text;
        let row = self.line(1)?.filter(|row| is_contest_row(&row.text));
        let numbers = words(&first).count();
        let is_numeric = first.contains(char::is_numeric)
            && symbols(&first).all(|(_, symbol)| symbol.is_numeric() || "+-.,eE^".contains(symbol));
        Ok(match (row, words(&first).nth(2)) {
            _ if self.second_title()?.is_some() => true,
            // All on one line.
            (None, Some((_, row))) => {
                row.len() > 1 && is_contest_row(row) && opens_with(&first, &row.len().to_string())
            }
            (None, None) => false,
            (Some(row), _)
                if numbers > 1 && words(&row.text).count() == 1 && opens_with(&first, &width(&row).to_string()) =>
            {
                true
            }
            (Some(row), _) => is_numeric && width(&row) != symbols(&first).count(),
        })
    }

    /// What stands where a contest maze's header would, whatever it is.
    pub fn forced_contest(&mut self) -> Result<Head, Error> {
        let first = self.first_line()?;
        for nth in 0..2 {
            if let Some(head) = self.head(nth)? {
                return Ok(head);
            }
        }
        if let Some(Line { number, text }) = self.second_title()? {
            let error = told!("error-titles", "fix-titles");
            return Err(error.on_line(number, &text, 0));
        }
        Ok(Head { header: vec![first], first_row: self.line(1)? })
    }

    fn second_title(&mut self) -> Result<Option<Line>, Error> {
        let fits = |head: Head| head.width().is_some() && head.width() == head.numbers().map(|[size, _]| size);
        let is_over_header = self.head(2)?.is_some_and(fits);
        Ok(self.line(1)?.filter(|line| is_over_header && !is_contest_row(&line.text)))
    }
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

pub(super) fn is_contest_row(line: &str) -> bool {
    symbols(line).all(|(_, symbol)| "+*.#XxSsTt%".contains(symbol))
}

/// Rows of costs, such as `111` and `191`, look like a header.
fn is_rows_of_costs(title: Option<&Line>, head: &Head) -> bool {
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
