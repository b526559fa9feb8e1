//! The plain values that go into a script and come out of it. Unlike the interpreter's, they can be sent between threads.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use mazewise_core::Time;
use mazewise_search::budget::Budget;

use crate::builtin::Builtin;
use crate::halt::Run;
use crate::value::compare::exactly_whole;
use crate::value::{Container, Record, Value, sets};

/// A Python value. A state is a `Tuple` of `Int`, `Bool`, `Text`, `None` and such tuples. It prints as Python would.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the first variants are Python's types")]
pub enum Data {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Tuple(Vec<Data>),
    List(Vec<Data>),
    /// In the order in which a loop goes through it.
    Set(Vec<Data>),
    Dict(Vec<(Data, Data)>),
    /// What only the Python package passes.
    #[doc(hidden)]
    Embedded(Embedded),
}

/// A value of a running Python that a script can't write.
#[derive(Clone, Debug, PartialEq)]
pub enum Embedded {
    /// A NumPy array's shape, and its items in row-major order.
    Ints(Vec<usize>, Arc<[i64]>),
    /// The same for real numbers.
    Floats(Vec<usize>, Arc<[f64]>),
    /// An array of anything else, by its first axis.
    Rows(Vec<Data>),
    /// The five arguments of `move`.
    Move(Vec<Data>),
    /// The attributes that are read of a module or an object.
    Record(Vec<(String, Data)>),
    /// One of the functions that a script is given, by its name.
    Builtin(String),
    /// The function of the [`Definition`](crate::Definition) with this number.
    Function(usize),
    /// A function whose source can't be had, and so must be called.
    Foreign(Foreign),
}

/// A function that only its owner can run.
#[derive(Clone)]
pub struct Foreign {
    /// It takes the arguments, and gives the result or an error's message.
    pub call: Arc<ForeignCall>,
    /// What the owner knows it by.
    pub owner: Arc<dyn Any + Send + Sync>,
}

type ForeignCall = dyn Fn(Vec<Data>) -> Result<Data, String> + Send + Sync;

impl fmt::Debug for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("Foreign")
    }
}

impl PartialEq for Foreign {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.call, &other.call)
    }
}

impl Data {
    pub(crate) fn of(value: &Value) -> Run<Self> {
        Ok(match value {
            Value::None => Self::None,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Int(number) => Self::Int(*number),
            Value::Float(number) => Self::Float(*number),
            Value::Char(_) | Value::Text(_) => Self::Text(value.str()?.into()),
            _ => {
                let items = value.items_of(Container::Tuple).ok_or_else(|| value.is_not("py-a-plain-value"))?;
                Self::Tuple(items.iter().map(Self::of).collect::<Run<_>>()?)
            }
        })
    }

    pub(crate) fn value(&self, functions: &[Value], budget: &Budget) -> Run<Value> {
        let all = |items: &[Self]| items.iter().map(|item| item.value(functions, budget)).collect::<Run<Vec<_>>>();
        Ok(match self {
            Self::None => Value::None,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Int(number) => Value::Int(*number),
            Self::Float(number) => Value::Float(*number),
            Self::Text(text) => Value::text(text, budget)?,
            Self::Tuple(items) => Value::tuple(all(items)?, budget)?,
            Self::List(items) => Value::sequence(Container::List, all(items)?, budget)?,
            Self::Set(items) => sets::in_order(all(items)?, budget)?,
            Self::Dict(pairs) => {
                let pair =
                    |(key, value): &(Self, Self)| Ok((key.value(functions, budget)?, value.value(functions, budget)?));
                Value::dict(pairs.iter().map(pair).collect::<Run<Vec<_>>>()?, budget)?
            }
            Self::Embedded(embedded) => match embedded {
                Embedded::Ints(shape, items) => array(shape, items, Value::Int, budget)?,
                Embedded::Floats(shape, items) => array(shape, items, Value::Float, budget)?,
                Embedded::Rows(rows) => Value::sequence(Container::Array, all(rows)?, budget)?,
                Embedded::Move(parts) => Value::sequence(Container::Move, all(parts)?, budget)?,
                Embedded::Record(attributes) => {
                    let attribute = |(name, it): &(String, Self)| Ok((name.clone(), it.value(functions, budget)?));
                    Value::object("py-value-object", Record(attributes.iter().map(attribute).collect::<Run<_>>()?))
                }
                Embedded::Builtin(name) => {
                    let builtin = Builtin::named(Builtin::PYTHON, name).or(Builtin::named(Builtin::MATH, name));
                    builtin.ok_or_else(|| fault!("py-no-name", "py-fix-write-out", name = &**name))?.into()
                }
                Embedded::Function(number) => functions[*number].clone(),
                Embedded::Foreign(foreign) => foreign.clone().into(),
            },
        })
    }

    /// The names of the functions that [`Embedded::Builtin`] can have.
    #[doc(hidden)]
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        Builtin::PYTHON.iter().chain(Builtin::MATH).map(|&(name, _)| name)
    }
}

fn array<T: Copy>(shape: &[usize], items: &[T], value: fn(T) -> Value, budget: &Budget) -> Run<Value> {
    let Some((&length, inner)) = shape.split_first() else { return Ok(value(items[0])) };
    let size: usize = inner.iter().product();
    let parts = match inner {
        [] => items.iter().copied().map(value).collect(),
        _ => (0..length).map(|nth| array(inner, &items[nth * size..][..size], value, budget)).collect::<Run<_>>()?,
    };
    Value::sequence(Container::Array, parts, budget)
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |items: &[Self]| Vec::from_iter(items.iter().map(Self::to_string)).join(", ");
        match self {
            Self::None => f.pad("None"),
            Self::Bool(flag) => f.pad(if *flag { "True" } else { "False" }),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Text(text) => write!(f, "'{}'", text.escape_debug()),
            Self::Tuple(items) => write!(f, "({}{})", list(items), if items.len() == 1 { "," } else { "" }),
            Self::List(items) => write!(f, "[{}]", list(items)),
            Self::Set(items) => write!(f, "{{{}}}", list(items)),
            Self::Dict(pairs) => {
                write!(f, "{{{}}}", Vec::from_iter(pairs.iter().map(|(key, it)| format!("{key}: {it}"))).join(", "))
            }
            Self::Embedded(_) => f.pad("…"),
        }
    }
}

/// A time or a cost. It may be negative, since a start's time may be. It prints as the program does.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// Exact.
    Whole(i64),
    /// A sum of `f64`s.
    Real(f64),
}

impl Number {
    /// The nearest floating-point number.
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Real(number) => number,
        }
    }

    /// The whole number that it equals.
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(number) => Some(number),
            Self::Real(number) => exactly_whole(number).filter(|whole| whole.unsigned_abs() < 1 << 53),
        }
    }

    /// The same without its sign, as the rest of the library counts time.
    pub fn magnitude(self) -> Time {
        self.whole().map_or_else(|| Time::real(self.as_f64().abs()), |whole| whole.unsigned_abs().into())
    }

    pub(crate) fn of(value: &Value) -> Run<Self> {
        match value.as_int() {
            Some(whole) => Ok(Self::Whole(whole)),
            None => {
                Some(value.float()?).filter(|it| !it.is_nan()).map(Self::Real).ok_or_else(|| value.is_not("py-a-time"))
            }
        }
    }

    pub(crate) fn value(self) -> Value {
        match self {
            Self::Whole(number) => Value::Int(number),
            Self::Real(number) => Value::Float(number),
        }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.value() == other.value()
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        self.value().order(&other.value()).ok().flatten()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", if self.as_f64() < 0.0 { "-" } else { "" }, self.magnitude()))
    }
}
