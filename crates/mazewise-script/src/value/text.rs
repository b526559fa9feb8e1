//! Strings, which Python indexes by symbols and not by bytes.

use std::borrow::Cow;

use mazewise_search::budget::{Budget, Lease};

use super::{LEAST_LEASED, Value};
use crate::halt::Run;

#[derive(Debug)]
pub(crate) struct Text {
    text: Box<str>,
    /// Empty if the text is ASCII.
    symbols: Box<[char]>,
    lease: Option<Lease>,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn len(&self) -> usize {
        if self.symbols.is_empty() { self.text.len() } else { self.symbols.len() }
    }

    #[inline]
    pub fn nth(&self, nth: usize) -> char {
        if self.symbols.is_empty() { self.text.as_bytes()[nth].into() } else { self.symbols[nth] }
    }

    pub(super) fn uncounted_bytes(&self) -> usize {
        if self.lease.is_some() { 0 } else { 64 + self.text.len() + size_of_val(&*self.symbols) }
    }
}

impl Value {
    pub fn text(text: &str, budget: &Budget) -> Run<Self> {
        let mut symbols = text.chars();
        if let (Some(only), None) = (symbols.next(), symbols.next()) {
            return Ok(Self::Char(only));
        }
        let is_ascii = text.is_ascii();
        let bytes = text.len() * if is_ascii { 1 } else { 5 };
        budget.spend_on_bytes(bytes)?;
        let lease = (bytes >= LEAST_LEASED).then(|| budget.lease(bytes)).transpose()?;
        let symbols = if is_ascii { Box::default() } else { text.chars().collect() };
        Ok(Self::Text(Text { text: text.into(), symbols, lease }.into()))
    }

    pub fn as_str(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Char(symbol) => Some(symbol.to_string().into()),
            Self::Text(text) => Some(text.as_str().into()),
            _ => None,
        }
    }

    pub fn str(&self) -> Run<Cow<'_, str>> {
        self.as_str().ok_or_else(|| self.is_not("py-a-string"))
    }
}

/// Refuses the rare symbols that Rust and Python class differently, such as Ⅳ and ⓐ.
pub(crate) fn check_classes(text: &str) -> Run<()> {
    let is_agreed = |symbol: char| match symbol {
        _ if symbol.is_ascii() => true,
        _ if symbol.is_numeric() => false,
        '\0'..='\u{1c3}'
        | '\u{386}'..='\u{52f}'
        | '\u{3041}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7a3}'
        | '\u{ff21}'..='\u{ff5a}' => true,
        _ => !symbol.is_alphabetic(),
    };
    let odd = text.chars().find(|&symbol| !is_agreed(symbol));
    odd.map_or(Ok(()), |symbol| Err(fault!("py-symbol-kind", "py-fix-symbol-kind", symbol = symbol.to_string())))
}
