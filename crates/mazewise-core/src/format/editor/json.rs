//! JSON as a tree.
//!
//! | A member that holds | Becomes |
//! |---|---|
//! | text, a number or a truth value | an attribute |
//! | a list of numbers | an attribute, with the commas |
//! | an object | a child, whose tag is the key |
//! | any other list | such a child for each item; one that is text has it as its own |

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::tree::{Attribute, MOST_DEPTH, Node, too_deep};
use crate::error::Error;
use crate::format::lines::offset_in;

/// Which makes a value the element's own text.
const NO_KEY: &str = "\"\"";

/// The root's tag is `file`.
pub(super) fn parse(text: &str) -> Result<Node<'_>, Error> {
    let root: &RawValue = parsed(text, text)?;
    node("file".into(), root.get(), text, 0)
}

/// `part` is a slice of `document`.
fn parsed<'a, T: Deserialize<'a>>(part: &'a str, document: &str) -> Result<T, Error> {
    serde_json::from_str(part).map_err(|cause| {
        let line: usize = part.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
        let what = cause.to_string();
        let message = message!("level-json", cause = what.split(" at line ").next().unwrap_or(""));
        let offset = offset_in(document, part) + line + cause.column().saturating_sub(1);
        Error::new(message, message!("level-fix-json")).at(document, offset)
    })
}

fn node<'a>(tag: Cow<'a, str>, json: &'a str, document: &str, depth: usize) -> Result<Node<'a>, Error> {
    let mut node = Node { tag, offset: offset_in(document, json), ..Node::default() };
    if depth > MOST_DEPTH {
        return Err(too_deep().at(document, node.offset));
    }
    let members = if json.starts_with('{') { parsed::<Members>(json, document)?.0 } else { vec![(NO_KEY, json)] };
    for (key, value) in members {
        let name = unquoted(key, document)?;
        let inside = value.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let (value, offset) = match inside {
            None if value == "null" => continue,
            None if value.starts_with('"') => (unquoted(value, document)?, offset_in(document, value) + 1),
            None if value.starts_with('{') => {
                node.children.push(self::node(name, value, document, depth + 1)?);
                continue;
            }
            None => (value.into(), offset_in(document, value)),
            Some(items) if !items.contains(['{', '"', '[']) => (items.into(), offset_in(document, items)),
            Some(_) => {
                for item in parsed::<Vec<&RawValue>>(value, document)? {
                    node.children.push(self::node(name.clone(), item.get(), document, depth + 1)?);
                }
                continue;
            }
        };
        node.attributes.push(Attribute { name, value, offset });
    }
    Ok(node)
}

fn unquoted<'a>(string: &'a str, document: &str) -> Result<Cow<'a, str>, Error> {
    Ok(if string.contains('\\') {
        parsed::<String>(string, document)?.into()
    } else {
        string[1..string.len() - 1].into()
    })
}

/// An object's keys and values as they are written, in order.
struct Members<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((key.get(), value.get()));
        }
        Ok(self)
    }
}
