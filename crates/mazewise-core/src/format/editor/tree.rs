//! One tree for XML and JSON, whose elements know where they are, so that each error points into the file.

use std::borrow::Cow;
use std::str::FromStr;

use crate::error::Error;
use crate::format::lines::offset_in;
use crate::language::{Argument, Message};

/// The parsers recurse, so a deeper file could overflow the stack.
pub(super) const MOST_DEPTH: usize = 100;

pub(super) fn too_deep() -> Error {
    told!("level-too-deep", "level-fix-too-deep", most = MOST_DEPTH)
}

#[derive(Default)]
pub(super) struct Node<'a> {
    pub tag: Cow<'a, str>,
    pub offset: usize,
    pub attributes: Vec<Attribute<'a>>,
    pub children: Vec<Node<'a>>,
}

#[derive(Clone)]
pub(super) struct Attribute<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    /// Of the value.
    pub offset: usize,
}

/// The attribute that holds an element's own text.
pub(super) const TEXT: &str = "";

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub node: &'a Node<'a>,
    pub document: &'a str,
}

impl<'a> Node<'a> {
    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        &self.node.tag
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.node.children.iter().map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl DoubleEndedIterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    pub fn text(self) -> &'a str {
        self.get(TEXT).unwrap_or("")
    }

    pub fn get(self, attribute: &str) -> Option<&'a str> {
        self.node.attribute(attribute).map(|found| &*found.value)
    }

    pub fn flag(self, attribute: &str) -> Option<bool> {
        self.get(attribute).map(|value| matches!(value, "1" | "true"))
    }

    pub fn locate(self, error: Error) -> Error {
        error.at(self.document, self.node.offset)
    }

    /// Points at an attribute's value, or at the element if it has none.
    pub fn locate_at(self, attribute: &str, error: Error) -> Error {
        error.at(self.document, self.node.attribute(attribute).map_or(self.node.offset, |found| found.offset))
    }

    /// Points at a slice of an attribute's value.
    pub fn locate_word(self, attribute: &str, word: &str, error: Error) -> Error {
        let Some(Attribute { value, offset, .. }) = self.node.attribute(attribute) else { return self.locate(error) };
        // An XML parser drops carriage returns.
        let before = value[..offset_in(value, word)].bytes().filter(|&byte| byte != b'\r').count();
        let mut offsets = (*offset..self.document.len()).filter(|&at| self.document.as_bytes()[at] != b'\r');
        error.at(self.document, offsets.nth(before).unwrap_or(*offset))
    }

    pub fn error(self, message: impl Into<Argument>, help: impl Into<Argument>) -> Error {
        self.locate(Error::new(message, help))
    }

    pub fn damaged(self, attribute: &str, message: Message) -> Error {
        self.locate_at(attribute, Error::new(message, message!("level-fix-damaged")))
    }

    pub fn number<T: FromStr + Copy + Into<f64>>(self, attribute: &str) -> Result<Option<T>, Error> {
        let read = |text: &str| {
            number(text)
                .ok_or_else(|| self.damaged(attribute, message!("level-attribute", attribute = attribute, text = text)))
        };
        self.get(attribute).map(read).transpose()
    }

    pub fn needed<T: FromStr + Copy + Into<f64>>(self, attribute: &str) -> Result<T, Error> {
        self.number(attribute)?.ok_or_else(|| {
            self.damaged(attribute, message!("level-lacks-attribute", tag = self.tag(), attribute = attribute))
        })
    }

    /// The whole numbers in an attribute, between commas or spaces.
    pub fn ids(self, attribute: &str) -> Result<Vec<u32>, Error> {
        let words = self.get(attribute).unwrap_or("").split(|symbol: char| symbol == ',' || symbol.is_whitespace());
        let id = |word: &str| {
            let shown = || word.chars().take(40).collect::<String>();
            let error = || told!("level-not-tile-id", "level-fix-not-tile-id", word = shown());
            word.parse().map_err(|_| self.locate_word(attribute, word, error()))
        };
        words.filter(|word| !word.is_empty()).map(id).collect()
    }

    /// Two lengths in pixels, each 0 if it is missing.
    pub fn pair(self, x: &str, y: &str) -> Result<[f64; 2], Error> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }
}

/// A number that is finite, and small enough that sums and products of a few still are.
pub(super) fn number<T: FromStr + Copy + Into<f64>>(text: &str) -> Option<T> {
    text.trim().parse().ok().filter(|&value: &T| value.into().abs() < 1e10)
}
