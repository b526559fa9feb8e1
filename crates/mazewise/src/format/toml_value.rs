//! TOML values that know where they are, so that each error points into the file.

use std::ops::Range;
use std::str::FromStr;

use toml::Spanned;
use toml::de::DeValue;

use super::level_keys::home_of;
use crate::error::{Error, suggest};
use crate::grid::Cell;
use crate::maze::MOST_NUMBER;

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub document: &'a str,
    /// The key that holds it, or holds its array.
    pub name: &'a str,
    pub spanned: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn raw(self) -> &'a DeValue<'a> {
        self.spanned.get_ref()
    }

    pub fn span(self) -> Range<usize> {
        self.spanned.span()
    }

    /// Where in the document byte `offset` of this string's value is written.
    pub fn offset_within(self, offset: usize) -> usize {
        let (written, text) = (&self.document[self.span()], self.raw().as_str().unwrap_or(""));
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
        error.at(self.document, self.span().start)
    }

    pub fn error(self, message: impl Into<String>, help: impl Into<String>) -> Error {
        self.locate(Error::new(message, help))
    }

    /// An error that says what the value is, and what it should be.
    pub fn expected(self, what: &str) -> Error {
        let written = &self.document[self.span()];
        let is_short = written.len() <= 40 && !written.contains('\n');
        let found = if is_short { written.into() } else { format!("this {}", self.raw().type_str()) };
        self.error(format!("`{}` can't be {found}", self.name), format!("use {what}"))
    }

    pub fn get(self, key: &'a str) -> Option<Self> {
        Some(Self { name: key, spanned: self.raw().as_table()?.get(key)?, ..self })
    }

    /// The entries of a table, each with where its key is.
    pub fn entries(self) -> Result<impl Iterator<Item = (usize, Self)>, Error> {
        let table =
            self.raw().as_table().ok_or_else(|| self.expected(&format!("a table, such as `[{}]`", self.name)))?;
        Ok(table.iter().map(move |(key, spanned)| (key.span().start, Self { name: key.get_ref(), spanned, ..self })))
    }

    /// Checks that this is a table with no keys but the `known`.
    pub fn table(self, known: &[&str]) -> Result<Self, Error> {
        match self.entries()?.find(|(_, value)| !known.contains(&value.name)) {
            None => Ok(self),
            Some((offset, Self { name, .. })) => {
                let help = home_of(name).unwrap_or_else(|| suggest(name, known));
                Err(Error::new(format!("unknown key `{name}`"), help).at(self.document, offset))
            }
        }
    }

    pub fn needed(self, key: &'a str, example: &str) -> Result<Self, Error> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing"), format!("add it, as in `{key} = {example}`")))
    }

    /// Reads the value at `key`, if there is one.
    pub fn optional<T>(self, key: &'a str, read: impl FnOnce(Self) -> Result<T, Error>) -> Result<Option<T>, Error> {
        self.get(key).map(read).transpose()
    }

    pub fn items(self, example: &str) -> Result<impl Iterator<Item = Self> + use<'a>, Error> {
        let items = self.raw().as_array().ok_or_else(|| self.expected(&format!("a list, such as {example}")))?;
        Ok(items.iter().map(move |spanned| Self { spanned, ..self }))
    }

    pub fn integer(self) -> Option<i128> {
        self.raw().as_integer().and_then(|integer| i128::from_str_radix(integer.as_str(), integer.radix()).ok())
    }

    pub fn float(self) -> Option<f64> {
        self.raw().as_float().and_then(|float| float.as_str().parse().ok())
    }

    pub fn whole(self) -> Result<u64, Error> {
        let value = self.integer().and_then(|value| u64::try_from(value).ok()).filter(|&value| value <= MOST_NUMBER);
        value.ok_or_else(|| self.expected("a whole number from 0 to 10^18"))
    }

    pub fn small(self) -> Result<u32, Error> {
        self.integer()
            .and_then(|value| value.try_into().ok())
            .ok_or_else(|| self.expected("a small whole number, not negative"))
    }

    pub fn flag(self) -> Result<bool, Error> {
        self.raw().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn text(self) -> Result<&'a str, Error> {
        self.raw().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn word<T: FromStr<Err = Error>>(self) -> Result<T, Error> {
        // Anything but a word is refused with the list of words.
        self.raw()
            .as_str()
            .unwrap_or(if self.raw().is_table() { "{…}" } else { &self.document[self.span()] })
            .parse()
            .map_err(|error| self.locate(error))
    }

    pub fn cell(self) -> Result<Cell, Error> {
        match self.raw().as_array().map(|items| &items[..]) {
            Some([row, column]) => {
                Ok(Cell::new(Self { spanned: row, ..self }.small()?, Self { spanned: column, ..self }.small()?))
            }
            _ => Err(self.expected("[row, column] for a cell")),
        }
    }

    /// One cell, or a list of them.
    pub fn cells(self) -> Result<Vec<Cell>, Error> {
        match self.raw().as_array().and_then(|items| items.first()) {
            Some(first) if first.get_ref().is_array() => self.items("")?.map(Self::cell).collect(),
            _ => Ok(vec![self.cell()?]),
        }
    }

    pub fn sizes(self) -> Result<Vec<u32>, Error> {
        self.items("[3, 1]")?.map(Self::small).collect()
    }
}
