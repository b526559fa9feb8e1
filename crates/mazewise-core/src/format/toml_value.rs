//! TOML values that know where they are, so that each error points into the file.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::level_keys::home_of;
use super::long_lists::Shortened;
use super::numbers::Numbers;
use super::plain_items::plain_items;
use crate::action::Action;
use crate::error::{Error, suggest};
use crate::grid::Cell;
use crate::language::{Argument, Message};
use crate::maze::MOST_NUMBER;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub document: &'a str,
    /// The file, if there is one.
    path: Option<&'a Path>,
    /// In a problem file, what a name in quotes may stand for.
    numbers: Option<&'a Numbers>,
    /// The key that holds it, or holds its array.
    pub name: &'a str,
    shortened: &'a Shortened<'a>,
    node: TomlNode<'a>,
}

#[derive(Clone, Copy)]
enum TomlNode<'a> {
    /// Its spans are in the shortened text.
    Parsed(&'a Spanned<DeValue<'a>>),
    /// An item of a run, or half of such a pair, by its place in the document.
    Plain { start: usize, end: usize },
}

impl<'a> Value<'a> {
    /// `root` was parsed from `shortened`.
    pub fn root(shortened: &'a Shortened, root: &'a Spanned<DeValue>, path: Option<&'a Path>) -> Self {
        Self {
            document: shortened.document,
            path,
            numbers: None,
            name: "level",
            shortened,
            node: TomlNode::Parsed(root),
        }
    }

    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn with_numbers(self, numbers: &'a Numbers) -> Self {
        Self { numbers: Some(numbers), ..self }
    }

    fn parsed(self) -> Option<&'a DeValue<'a>> {
        match self.node {
            TomlNode::Parsed(spanned) => Some(spanned.get_ref()),
            TomlNode::Plain { .. } => None,
        }
    }

    pub fn span(self) -> Range<usize> {
        match self.node {
            TomlNode::Parsed(spanned) => {
                self.shortened.original(spanned.span().start)..self.shortened.original(spanned.span().end)
            }
            TomlNode::Plain { start, end } => start..end,
        }
    }

    pub fn written(self) -> &'a str {
        &self.document[self.span()]
    }

    /// TOML's word for what it is.
    pub fn kind(self) -> &'static str {
        match self.node {
            TomlNode::Parsed(spanned) => spanned.get_ref().type_str(),
            TomlNode::Plain { start, .. } => match self.document.as_bytes()[start] {
                b'[' => "array",
                b't' | b'f' => "boolean",
                _ => "integer",
            },
        }
    }

    pub fn is_list(self) -> bool {
        self.kind() == "array"
    }

    pub fn as_str(self) -> Option<&'a str> {
        let TomlNode::Parsed(spanned) = self.node else { return None };
        spanned.get_ref().as_str().map(|text| self.shortened.rows_at(spanned.span().start).unwrap_or(text))
    }

    pub fn as_table(self) -> Option<&'a DeTable<'a>> {
        self.parsed()?.as_table()
    }

    /// Where in the document byte `offset` of this string's value is written.
    pub fn offset_within(self, offset: usize) -> usize {
        let written = self.written();
        let text = self.as_str().unwrap_or("");
        let has_escapes = written.starts_with('"');
        let mut rest = match written.strip_prefix("'''").or_else(|| written.strip_prefix("\"\"\"")) {
            Some(rest) => rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n')).unwrap_or(rest),
            None => &written[1..],
        };
        for (_, symbol) in text.char_indices().take_while(|&(at, _)| at < offset) {
            let length = match rest.as_bytes() {
                [b'\\', b'x', ..] if has_escapes => 4,
                [b'\\', b'u', ..] if has_escapes => 6,
                [b'\\', b'U', ..] if has_escapes => 10,
                [b'\\', ..] if has_escapes => 2,
                [b'\r', b'\n', ..] if symbol == '\n' => 2,
                _ => symbol.len_utf8(),
            };
            rest = &rest[rest.ceil_char_boundary(length)..];
        }
        self.span().end - rest.len()
    }

    pub fn locate(self, error: Error) -> Error {
        self.locate_at(error, self.span().start)
    }

    /// Points at any byte of the document.
    pub fn locate_at(self, error: Error, offset: usize) -> Error {
        error.at(self.document, offset).in_level(self.path)
    }

    pub fn error(self, message: impl Into<Argument>, help: impl Into<Argument>) -> Error {
        self.locate(Error::new(message, help))
    }

    /// An error that says what the value is, and what it should be.
    pub fn expected(self, what: impl Into<Argument>) -> Error {
        self.refused(message!("level-use").with("what", what.into().into_message()))
    }

    /// The same for a number, which in a problem file may also be a name from the header.
    pub fn expected_number(self, what: Message) -> Error {
        let fix = if self.numbers.is_some() { message!("level-use-or-name") } else { message!("level-use") };
        self.refused(fix.with("what", what))
    }

    fn refused(self, fix: Message) -> Error {
        let written = self.written();
        let is_short = written.len() <= 40 && !written.contains('\n');
        let cause = match is_short {
            true => message!("level-cannot-be", name = self.name, found = written),
            false => message!("level-cannot-be-this", name = self.name, kind = self.kind()),
        };
        self.error(cause, fix)
    }

    pub fn get(self, key: &'a str) -> Option<Self> {
        Some(Self { name: key, node: TomlNode::Parsed(self.as_table()?.get(key)?), ..self })
    }

    /// The entries of a table, each with where its key is.
    pub fn entries(self) -> Result<impl Iterator<Item = (usize, Self)>, Error> {
        let table = self.as_table().ok_or_else(|| self.expected(message!("level-want-table", name = self.name)))?;
        Ok(table.iter().map(move |(key, spanned)| {
            let value = Self { name: key.get_ref(), node: TomlNode::Parsed(spanned), ..self };
            (self.shortened.original(key.span().start), value)
        }))
    }

    /// Checks that this is a table with no keys but the `known`.
    pub fn table(self, known: &[&str]) -> Result<Self, Error> {
        match self.entries()?.find(|(_, value)| !known.contains(&value.name)) {
            None => Ok(self),
            Some((offset, Self { name, .. })) => {
                let help = home_of(name).unwrap_or_else(|| suggest(name, known));
                Err(self.locate_at(Error::new(message!("level-unknown-key", name = name), help), offset))
            }
        }
    }

    pub fn needed(self, key: &'a str, example: &str) -> Result<Self, Error> {
        self.get(key).ok_or_else(|| {
            self.error(
                message!("level-missing", key = key),
                message!("level-fix-missing", key = key, example = example),
            )
        })
    }

    /// Reads the value at `key`, if there is one.
    pub fn optional<T>(self, key: &'a str, read: impl FnOnce(Self) -> Result<T, Error>) -> Result<Option<T>, Error> {
        self.get(key).map(read).transpose()
    }

    pub fn items<E: Into<Argument>>(self, example: E) -> Result<impl Iterator<Item = Self> + use<'a, E>, Error> {
        if !self.is_list() {
            return Err(self.expected(message!("level-want-list", example = example)));
        }
        Ok(self.each_item())
    }

    fn parsed_items(self) -> &'a [Spanned<DeValue<'a>>] {
        self.parsed().and_then(DeValue::as_array).map_or(&[], |items| items)
    }

    /// The items of a list, with each run in place of its placeholder. Any other value has none.
    fn each_item(self) -> impl Iterator<Item = Self> + use<'a> {
        let mut parsed = self.parsed_items().iter();
        let within = match self.node {
            TomlNode::Plain { start, end } if self.is_list() => start + 1..end - 1,
            _ => 0..0,
        };
        let mut plain = plain_items(self.document, within);
        std::iter::from_fn(move || {
            loop {
                if let Some(Range { start, end }) = plain.next() {
                    return Some(Self { node: TomlNode::Plain { start, end }, ..self });
                }
                let spanned = parsed.next()?;
                match self.shortened.run_at(spanned.span().start) {
                    Some(run) => plain = plain_items(self.document, run.span.clone()),
                    None => return Some(Self { node: TomlNode::Parsed(spanned), ..self }),
                }
            }
        })
    }

    /// How many items a list has, without reading its runs.
    pub fn item_count(self) -> usize {
        let count = |item: &Spanned<_>| self.shortened.run_at(item.span().start).map_or(1, |run| run.count);
        match self.node {
            TomlNode::Parsed(_) => self.parsed_items().iter().map(count).sum(),
            TomlNode::Plain { .. } => self.each_item().count(),
        }
    }

    pub fn integer(self) -> Option<i128> {
        let Some(parsed) = self.parsed() else { return self.written().parse().ok() };
        if let Some((numbers, sum)) = self.numbers.zip(parsed.as_str()) {
            return numbers.value_of(sum);
        }
        let integer = parsed.as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn float(self) -> Option<f64> {
        self.parsed()?.as_float()?.as_str().parse().ok()
    }

    /// A whole number or a fraction.
    pub fn number(self) -> Option<f64> {
        self.float().or(self.integer().map(|whole| whole as f64))
    }

    pub fn whole(self) -> Result<u64, Error> {
        let value = self.integer().and_then(|value| u64::try_from(value).ok()).filter(|&value| value <= MOST_NUMBER);
        value.ok_or_else(|| self.expected_number(message!("level-want-whole")))
    }

    pub fn signed(self) -> Result<i64, Error> {
        let value = self.integer().filter(|value| value.unsigned_abs() <= MOST_NUMBER.into());
        value.map(|value| value as i64).ok_or_else(|| self.expected_number(message!("level-want-signed")))
    }

    pub fn small(self) -> Result<u32, Error> {
        self.integer()
            .and_then(|value| value.try_into().ok())
            .ok_or_else(|| self.expected_number(message!("level-want-small")))
    }

    pub fn flag(self) -> Result<bool, Error> {
        let flag = match self.parsed() {
            Some(parsed) => parsed.as_bool(),
            None => self.written().parse().ok(),
        };
        flag.ok_or_else(|| self.expected(message!("level-want-flag")))
    }

    pub fn text(self) -> Result<&'a str, Error> {
        self.as_str().ok_or_else(|| self.expected(message!("level-want-text")))
    }

    pub fn word<T: FromStr<Err = Error>>(self) -> Result<T, Error> {
        // Anything but a word is refused with the list of words.
        let written = if self.as_table().is_some() { "{…}" } else { self.written() };
        self.as_str().unwrap_or(written).parse().map_err(|error| self.locate(error))
    }

    pub fn direction(self) -> Result<Action, Error> {
        let word = self.as_str().unwrap_or("").trim();
        let place = Action::NAMES[..4].iter().position(|name| name.eq_ignore_ascii_case(word));
        place.map(|place| Action::ALL[place]).ok_or_else(|| self.expected(message!("level-want-direction")))
    }

    /// A list of them, or just one.
    pub fn directions(self) -> Result<Vec<Action>, Error> {
        self.one_or_more().map(Self::direction).collect()
    }

    /// The entries of a table whose keys are the names of counters.
    pub fn by_counter(self) -> Result<impl Iterator<Item = Self>, Error> {
        let entries = self.entries().map_err(|_| self.expected(message!("level-want-counters")))?;
        Ok(entries.map(|(_, value)| value))
    }

    pub fn cell(self) -> Result<Cell, Error> {
        let mut items = self.each_item();
        match [items.next(), items.next(), items.next()] {
            [Some(row), Some(column), None] => Ok(Cell::new(row.coordinate("rows")?, column.coordinate("columns")?)),
            _ => Err(self.expected(message!("level-want-cell"))),
        }
    }

    /// In a problem file, a negative one counts from the end.
    fn coordinate(self, count: &str) -> Result<u32, Error> {
        let from_end = self.numbers.and_then(|numbers| {
            let back = self.integer().filter(|&at| at < 0 && self.as_str().is_none())?;
            u32::try_from(numbers.value_of(count)? + back).ok()
        });
        from_end.map_or_else(|| self.small(), Ok)
    }

    pub fn list_of_cells(self, example: &str) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::with_capacity(self.item_count());
        for item in self.items(example)? {
            cells.push(item.cell()?);
        }
        Ok(cells)
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_more(self) -> impl Iterator<Item = Self> + use<'a> {
        self.each_item().chain((!self.is_list()).then_some(self))
    }

    pub fn sizes(self) -> Result<Vec<u32>, Error> {
        self.items("[3, 1]")?.map(Self::small).collect()
    }
}
