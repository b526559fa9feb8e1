//! Something to say, before its language is chosen.

use fluent_bundle::{FluentArgs, FluentValue};

use super::Language;

/// The entry of this name, with these values for its blanks.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

/// An entry of the tables, and the values for its blanks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Message {
    id: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// The same in every language.
    Text(String),
    /// A table may choose a plural by it.
    Count(u64),
    Message(Message),
}

impl Message {
    /// The entry of this name.
    pub const fn new(id: &'static str) -> Self {
        Self { id, arguments: Vec::new() }
    }

    /// Fills a blank.
    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }

    /// Another entry, with the same values.
    #[doc(hidden)]
    pub fn beside(&self, id: &'static str) -> Self {
        Self { id, arguments: self.arguments.clone() }
    }

    /// The sentence.
    pub fn text(&self, language: Language) -> String {
        let mut values = FluentArgs::with_capacity(self.arguments.len());
        for (name, argument) in &self.arguments {
            values.set(*name, argument.value(language));
        }
        language.format(self.id, &values)
    }

    /// The sentence in English.
    pub fn english(&self) -> String {
        self.text(Language::English)
    }
}

impl Argument {
    /// A message stays as it is, and anything else is the same in every language.
    pub fn into_message(self) -> Message {
        if let Self::Message(message) = self { message } else { message!("verbatim", text = self) }
    }

    fn value(&self, language: Language) -> FluentValue<'_> {
        match self {
            Self::Text(text) => text.as_str().into(),
            // Fluent's numbers are floating point, so a large one goes as its digits, and takes the default plural.
            Self::Count(count) => u32::try_from(*count).map_or_else(|_| count.to_string().into(), FluentValue::from),
            Self::Message(message) => message.text(language).into(),
        }
    }
}

/// The text may be a user's, so it loses its control characters.
impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(printable(text))
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<char> for Argument {
    fn from(symbol: char) -> Self {
        symbol.to_string().into()
    }
}

impl From<i64> for Argument {
    fn from(number: i64) -> Self {
        Self::Text(number.to_string())
    }
}

impl From<f64> for Argument {
    fn from(number: f64) -> Self {
        Self::Text(number.to_string())
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<u64> for Argument {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<u32> for Argument {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

impl<T: Into<Message>> From<T> for Argument {
    fn from(message: T) -> Self {
        Self::Message(message.into())
    }
}

/// Swaps each control character for one that is seen, so that users' text can't drive a terminal.
pub fn printable(text: &str) -> String {
    let seen = |symbol: char| match symbol {
        '\t' => ' ',
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.chars().map(seen).collect()
}
