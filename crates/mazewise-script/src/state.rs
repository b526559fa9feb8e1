//! A state as a row of whole numbers, one for each *leaf* of its tuple.
//!
//! ```text
//!   (3, 4, ((1, 2), 'a'), True)   →   3 4 1 2 0 1      'a' is the first symbol that was met
//! ```

use std::cell::RefCell;

use indexmap::IndexSet;
use mazewise_search::budget::Budget;
use rustc_hash::FxBuildHasher;

use crate::halt::{Halt, Run, fault};
use crate::value::{Container, Value};

const MOST_LEAVES: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Int,
    /// It is an `Int` in every way but how 0 and 1 are shown, since Python takes `True` and 1 for the same.
    Bool,
    /// A string, or `None`.
    Symbol,
    Tuple(Vec<Shape>),
}

pub(crate) struct States {
    pub fields: Vec<Shape>,
    pub names: Vec<String>,
    /// For each leaf, the field that it is in.
    pub owners: Vec<usize>,
    pub symbols: RefCell<IndexSet<Value, FxBuildHasher>>,
}

fn not_in_a_state(value: &Value) -> Halt {
    let help = match (value, value.container()) {
        (_, Some(Container::List)) => message!("py-fix-state-list"),
        (_, Some(Container::Set | Container::Dict)) => {
            message!("py-fix-state-set")
        }
        (Value::Float(_), _) => message!("py-fix-state-float"),
        _ => message!("py-fix-state"),
    };
    fault(message!("py-not-state", value = value), help)
}

impl Shape {
    fn of(value: &Value) -> Run<Self> {
        Ok(match (value, value.items_of(Container::Tuple)) {
            (Value::Int(_), _) => Self::Int,
            (Value::Bool(_), _) => Self::Bool,
            (Value::Char(_) | Value::Text(_) | Value::None, _) => Self::Symbol,
            (_, Some(items)) => Self::Tuple(items.iter().map(Self::of).collect::<Run<_>>()?),
            _ => return Err(not_in_a_state(value)),
        })
    }

    fn leaves(&self) -> usize {
        if let Self::Tuple(parts) = self { parts.iter().map(Self::leaves).sum() } else { 1 }
    }
}

impl States {
    /// Every state must have the shape of `first`. `parameters` name as many of its fields as they can.
    pub fn like(first: &Value, parameters: &[String]) -> Run<Self> {
        if first.weight() > 2 * MOST_LEAVES as u64 {
            return Err(fault!("py-state-large", "py-fix-state-large", most_leaves = MOST_LEAVES as u64));
        }
        let Shape::Tuple(fields) = Shape::of(first)? else {
            return Err(fault!("py-start-not-tuple", "py-fix-start-not-tuple", first = first));
        };
        let name = |nth: usize| parameters.get(nth).cloned().unwrap_or_else(|| format!("field {nth}"));
        let owners =
            fields.iter().enumerate().flat_map(|(nth, field)| std::iter::repeat_n(nth, field.leaves())).collect();
        Ok(Self { names: (0..fields.len()).map(name).collect(), owners, fields, symbols: RefCell::default() })
    }

    /// Whether its first two fields can be a row and a column.
    pub fn has_cell(&self) -> bool {
        matches!(self.fields[..], [Shape::Int, Shape::Int, ..])
    }

    pub fn code(&self, symbol: &Value) -> i64 {
        self.symbols.borrow_mut().insert_full(symbol.clone()).0 as i64
    }

    pub fn flatten(&self, state: &Value, leaves: &mut Vec<i64>) -> Run<()> {
        let fields = state.items_of(Container::Tuple).filter(|fields| fields.len() == self.fields.len());
        let Some(fields) = fields else {
            Shape::of(state)?;
            return Err(fault!(
                "py-field-count",
                "py-fix-field-count",
                state = state,
                count = self.fields.len() as u64,
                fields = self.names.join(", ")
            ));
        };
        for ((field, shape), name) in fields.iter().zip(&self.fields).zip(&self.names) {
            if !self.flatten_part(field, shape, leaves) {
                Shape::of(field)?;
                return Err(fault!("py-shape", "py-fix-shape", name = name.as_str(), field = field));
            }
        }
        Ok(())
    }

    fn flatten_part(&self, part: &Value, shape: &Shape, leaves: &mut Vec<i64>) -> bool {
        match (shape, part, part.items_of(Container::Tuple)) {
            (Shape::Int | Shape::Bool, Value::Int(_) | Value::Bool(_), _) => leaves.extend(part.as_int()),
            (Shape::Symbol, Value::Char(_) | Value::Text(_) | Value::None, _) => leaves.push(self.code(part)),
            (Shape::Tuple(shapes), _, Some(items)) if items.len() == shapes.len() => {
                return items.iter().zip(shapes).all(|(item, shape)| self.flatten_part(item, shape, leaves));
            }
            _ => return false,
        }
        true
    }

    pub fn fields_of(&self, leaves: &[i64], budget: &Budget) -> Run<Vec<Value>> {
        self.rebuild(&self.fields, &mut leaves.iter().copied(), budget)
    }

    fn rebuild(&self, shapes: &[Shape], leaves: &mut impl Iterator<Item = i64>, budget: &Budget) -> Run<Vec<Value>> {
        let part = |shape: &Shape| {
            if let Shape::Tuple(parts) = shape {
                return Value::tuple(self.rebuild(parts, leaves, budget)?, budget);
            }
            Ok(match (shape, leaves.next().expect("a state has a number for each leaf")) {
                (Shape::Bool, leaf @ 0..=1) => Value::Bool(leaf == 1),
                (Shape::Symbol, leaf) => self.symbols.borrow()[leaf as usize].clone(),
                (_, leaf) => Value::Int(leaf),
            })
        };
        shapes.iter().map(part).collect()
    }

    /// As in `r=3, c=4, keys=0`.
    pub fn described(&self, fields: &[Value]) -> String {
        Vec::from_iter(self.names.iter().zip(fields).map(|(name, field)| format!("{name}={field}"))).join(", ")
    }
}
