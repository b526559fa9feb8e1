//! Python's values, as far as a script can make them. None can be changed once it is made.

pub(crate) mod arithmetic;
pub(crate) mod compare;
pub(crate) mod sequence;
pub(crate) mod sets;
pub(crate) mod text;

use std::any::Any;
use std::fmt::{self, Write};
use std::rc::Rc;

use indexmap::IndexMap;
use mazewise_core::language::Message;
use mazewise_search::budget::{Budget, Lease};
use rustc_hash::FxBuildHasher;

use self::sets::Slots;
use self::text::Text;
use crate::halt::{Halt, Run, fault};

/// Comparing, hashing and dropping a value recurse into it.
const MOST_DEPTH: u8 = 32;
/// `t = (t, t)` doubles the work of comparing `t` and takes no memory, so the memory limit isn't enough.
const MOST_WEIGHT: u64 = 1 << 30;
/// A value of fewer bytes is counted by whatever holds it.
const LEAST_LEASED: usize = 1 << 10;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// Every string of one symbol has this form.
    Char(char),
    Text(Rc<Text>),
    Sequence(Rc<Sequence>),
    Mapping(Rc<Mapping>),
    Range(Rc<Range>),
    /// A function, a generator or a module. Only the interpreter looks inside.
    Object(Rc<Object>),
}

#[derive(Debug)]
pub(crate) struct Object {
    /// The entry of the word tables that names its type.
    pub type_name: &'static str,
    pub inner: Box<dyn Any>,
}

/// A module, or what is read of any other object.
pub(crate) struct Record(pub Vec<(String, Value)>);

/// Functions can hold each other in a chain of any length.
impl Drop for Object {
    fn drop(&mut self) {
        let inner = std::mem::replace(&mut self.inner, Box::new(()));
        stacker::maybe_grow(64 << 10, 1 << 20, || drop(inner));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Tuple,
    List,
    /// From NumPy. It takes a tuple of indices, and has no operators.
    Array,
    /// A dict's keys, values or items.
    View,
    /// The five arguments of `move`.
    Move,
    Set,
    Dict,
}

#[derive(Debug)]
pub(crate) struct Sequence {
    pub kind: Container,
    pub items: Vec<Value>,
    size: Size,
}

pub(crate) type Entries = IndexMap<Value, Value, FxBuildHasher>;

/// A dict, or a set whose values are all `None`.
#[derive(Debug)]
pub(crate) struct Mapping {
    pub entries: Entries,
    /// Only a set has them.
    pub slots: Option<Slots>,
    size: Size,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub start: i64,
    pub step: i64,
    pub length: usize,
}

/// What a container adds up to, with all that is in it.
#[derive(Debug)]
struct Size {
    depth: u8,
    is_hashable: bool,
    holds_object: bool,
    weight: u64,
    /// Those that no lease counts yet.
    bytes: usize,
    _lease: Option<Lease>,
}

impl Size {
    fn of<'a>(items: impl Iterator<Item = &'a Value>, bytes_each: usize, budget: &Budget) -> Run<Self> {
        let mut size = Self { depth: 1, is_hashable: true, holds_object: false, weight: 1, bytes: 96, _lease: None };
        for item in items {
            size.bytes += bytes_each + item.uncounted_bytes();
            size.weight += item.weight();
            size.is_hashable &= item.is_hashable();
            size.holds_object |= item.holds_object();
            size.depth = item.size().map_or(size.depth, |inner| size.depth.max(inner.depth + 1));
        }
        if size.depth > MOST_DEPTH || size.weight > MOST_WEIGHT {
            return Err(fault!(
                "py-value-large",
                "py-fix-value-large",
                most_depth = MOST_DEPTH.to_string(),
                most_weight = MOST_WEIGHT.to_string()
            ));
        }
        if size.bytes >= LEAST_LEASED {
            budget.spend_on_bytes(size.bytes)?;
            size._lease = Some(budget.lease(std::mem::take(&mut size.bytes))?);
        }
        Ok(size)
    }
}

impl Value {
    pub fn sequence(kind: Container, items: Vec<Self>, budget: &Budget) -> Run<Self> {
        let size = Size::of(items.iter(), size_of::<Self>(), budget)?;
        Ok(Self::Sequence(Sequence { kind, items, size }.into()))
    }

    pub fn tuple(items: impl IntoIterator<Item = Self>, budget: &Budget) -> Run<Self> {
        Self::sequence(Container::Tuple, items.into_iter().collect(), budget)
    }

    pub fn dict(pairs: impl IntoIterator<Item = (Self, Self)>, budget: &Budget) -> Run<Self> {
        let mut entries = Entries::default();
        for (key, value) in pairs {
            key.as_key(budget)?;
            entries.insert(key, value);
        }
        Self::mapping(entries, None, budget)
    }

    fn mapping(entries: Entries, slots: Option<Slots>, budget: &Budget) -> Run<Self> {
        let size = Size::of(entries.iter().flat_map(<[&Self; 2]>::from), 40, budget)?;
        Ok(Self::Mapping(Mapping { entries, slots, size }.into()))
    }

    pub fn object(type_name: &'static str, inner: impl Any) -> Self {
        Self::Object(Object { type_name, inner: Box::new(inner) }.into())
    }

    pub fn downcast<T: Any>(&self) -> Option<&T> {
        if let Self::Object(object) = self { object.inner.downcast_ref() } else { None }
    }

    fn size(&self) -> Option<&Size> {
        match self {
            Self::Sequence(it) => Some(&it.size),
            Self::Mapping(it) => Some(&it.size),
            _ => None,
        }
    }

    /// Roughly the work of comparing or hashing it.
    pub fn weight(&self) -> u64 {
        if let Self::Text(text) = self { 1 + text.len() as u64 / 8 } else { self.size().map_or(1, |size| size.weight) }
    }

    pub fn uncounted_bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.uncounted_bytes(),
            Self::Range(_) | Self::Object(_) => 128,
            _ => self.size().map_or(0, |size| size.bytes),
        }
    }

    pub fn holds_object(&self) -> bool {
        matches!(self, Self::Object(_)) || self.size().is_some_and(|size| size.holds_object)
    }

    fn is_hashable(&self) -> bool {
        match self {
            Self::Sequence(it) => it.kind == Container::Tuple && it.size.is_hashable,
            Self::Mapping(_) | Self::Range(_) | Self::Object(_) => false,
            _ => true,
        }
    }

    /// Itself, if it can be in a set or be a dict's key.
    pub fn as_key(&self, budget: &Budget) -> Run<&Self> {
        budget.spend_overhead(self.weight() as usize)?;
        let refusal = || fault!("py-unhashable", "py-fix-unhashable", value = self);
        if self.is_hashable() { Ok(self) } else { Err(refusal()) }
    }

    pub fn container(&self) -> Option<Container> {
        match self {
            Self::Sequence(it) => Some(it.kind),
            Self::Mapping(it) => Some(if it.slots.is_some() { Container::Set } else { Container::Dict }),
            _ => None,
        }
    }

    pub fn items_of(&self, kind: Container) -> Option<&[Self]> {
        if let Self::Sequence(it) = self { (it.kind == kind).then_some(&it.items) } else { None }
    }

    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Bool(flag) => Some(flag.into()),
            _ => None,
        }
    }

    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = *self { Some(number) } else { self.as_int().map(|number| number as f64) }
    }

    #[inline]
    pub fn int(&self) -> Run<i64> {
        self.as_int().ok_or_else(|| self.is_not("py-a-whole-number"))
    }

    pub fn float(&self) -> Run<f64> {
        self.as_float().ok_or_else(|| self.is_not("py-a-number"))
    }

    /// `wanted` is an entry of the word tables.
    #[cold]
    pub fn is_not(&self, wanted: &'static str) -> Halt {
        let help = match self {
            Self::Char(_) | Self::Text(_) if wanted.ends_with("number") => message!("py-fix-digit"),
            Self::Float(_) => message!("py-fix-float"),
            Self::None => message!("py-fix-none"),
            _ => message!("py-fix-type"),
        };
        fault(message!("py-is-not", value = self, wanted = message!(wanted)), help)
    }

    #[inline]
    pub fn truth(&self) -> Run<bool> {
        Ok(match self {
            Self::None => false,
            Self::Bool(flag) => *flag,
            Self::Int(number) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Sequence(it) if it.kind == Container::Array => return Err(self.is_not("py-a-truth")),
            _ => self.len() != Some(0),
        })
    }

    /// Where it lives, if it is shared.
    pub fn address(&self) -> Option<usize> {
        match self {
            Self::Text(it) => Some(Rc::as_ptr(it).addr()),
            Self::Sequence(it) => Some(Rc::as_ptr(it).addr()),
            Self::Mapping(it) => Some(Rc::as_ptr(it).addr()),
            Self::Range(it) => Some(Rc::as_ptr(it).addr()),
            Self::Object(it) => Some(Rc::as_ptr(it).addr()),
            _ => None,
        }
    }

    /// Writes it as Python would, until `text` is long enough for a message. `worded` gets the place and the
    /// entry of each part that is told in words.
    fn describe(&self, text: &mut String, worded: &mut Vec<(std::ops::Range<usize>, Message)>) -> fmt::Result {
        const LONG_ENOUGH: usize = 80;
        let mut in_words = |text: &mut String, name: Message| {
            let (begin, english) = (text.len(), name.english());
            worded.push((begin..begin + english.len(), name));
            text.write_str(&english)
        };
        match self {
            Self::None => text.write_str("None"),
            Self::Bool(flag) => text.write_str(if *flag { "True" } else { "False" }),
            Self::Int(number) => write!(text, "{number}"),
            Self::Float(number) => write!(text, "{number:?}"),
            Self::Char(symbol) => write!(text, "'{symbol}'"),
            Self::Text(it) => write!(text, "'{:.LONG_ENOUGH$}'", it.as_str()),
            Self::Range(_) => in_words(text, message!("py-value-range")),
            Self::Object(object) => in_words(text, message!(object.type_name)),
            Self::Sequence(_) | Self::Mapping(_) => {
                let (open, close) = match self.container() {
                    Some(Container::Tuple) => ("(", if self.len() == Some(1) { ",)" } else { ")" }),
                    Some(Container::Move) => ("move(", ")"),
                    Some(Container::Set | Container::Dict) => ("{", "}"),
                    _ => ("[", "]"),
                };
                text.push_str(open);
                for nth in 0..self.len().unwrap_or(0) {
                    text.push_str(if nth > 0 { ", " } else { "" });
                    if text.len() > LONG_ENOUGH || self.container() == Some(Container::Dict) {
                        text.push('…');
                        break;
                    }
                    self.nth(nth).describe(text, worded)?;
                }
                text.write_str(close)
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.describe(&mut text, &mut Vec::new())?;
        f.pad(&text)
    }
}

impl From<&Value> for Message {
    fn from(value: &Value) -> Self {
        let (mut text, mut worded) = (String::new(), Vec::new());
        value.describe(&mut text, &mut worded).expect("a string can be written to");
        let end_of_plain = |nth: usize| worded.get(nth).map_or(text.len(), |(place, _)| place.start);
        worded.iter().enumerate().fold(
            message!("verbatim", text = &text[..end_of_plain(0)]),
            |before, (nth, (place, name))| {
                let after = &text[place.end..end_of_plain(nth + 1)];
                message!("py-value-within", before = before, value = name.clone(), after = after)
            },
        )
    }
}
