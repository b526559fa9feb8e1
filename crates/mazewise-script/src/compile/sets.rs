//! Sets that are made as the kernel runs, as in `set(boxes) == TARGETS`.
//!
//! Such a set is a list of terms that may have repeats, each with a test for whether it is there. So a union joins two
//! lists, and a difference only adds to the tests. CPython's order isn't worked out, so the kernel goes through a set
//! only where the order can't matter.

use super::constants::KeyShape;
use super::graph::{FALSE, Node, TRUE};
use super::term::{Class, MOST_ITEMS, Parts, Term};
use super::{Path, Specialiser};
use crate::value::arithmetic::Operator;
use crate::value::compare::Comparison;
use crate::value::{Container, Value};

pub(super) fn is_set(term: &Term) -> bool {
    matches!(term, Term::Items(Container::Set, _)) || term.known().and_then(Value::container) == Some(Container::Set)
}

fn holds_real(value: &Value) -> bool {
    match value {
        Value::Sequence(sequence) => sequence.items.iter().any(holds_real),
        Value::Mapping(mapping) => mapping.entries.keys().any(holds_real),
        _ => matches!(value, Value::Float(_)),
    }
}

impl Specialiser<'_> {
    /// `None` unless it is made of whole numbers and strings. Equal items of that kind can't be told apart, as 1 and 1.0 can.
    fn shape_of(&mut self, item: &Term) -> Option<KeyShape> {
        match item.class()? {
            Class::Int => Some(KeyShape::Int),
            Class::Items(Container::Tuple, _) => {
                let parts = self.parts(item).filter(|parts| parts.iter().all(|part| part.0 == TRUE))?;
                Some(KeyShape::Items(false, parts.iter().map(|part| self.shape_of(&part.1)).collect::<Option<_>>()?))
            }
            _ => self.as_choice(item)?.1.iter().flatten().all(|it| it.as_str().is_some()).then_some(KeyShape::Symbol),
        }
    }

    /// `None` if they are too many, or if one has no shape.
    fn members(&mut self, set: &Term) -> Option<Parts> {
        let parts: Parts = match set {
            Term::Items(_, parts) => parts.clone(),
            _ => {
                let set = set.known()?;
                let length = set.len().filter(|&length| length <= MOST_ITEMS)?;
                (0..length).map(|nth| (TRUE, Term::Known(set.nth(nth)))).collect()
            }
        };
        parts.iter().all(|part| self.shape_of(&part.1).is_some()).then_some(parts)
    }

    /// Those of `members` that are `In` the other set, or else `NotIn` it.
    fn those(&mut self, members: &Parts, test: Comparison, other: &Term) -> Path<Term> {
        let kept = |(there, item): &(Node, Term)| {
            Ok((self.and_then(*there, &mut |this| this.compare(test, item, other))?, item.clone()))
        };
        Ok(Term::Items(Container::Set, members.iter().map(kept).collect::<Path<_>>()?))
    }

    /// Both are sets. `None` if the kernel has no code for it.
    pub fn combine_sets(&mut self, operator: Operator, left: &Term, right: &Term) -> Option<Path<Term>> {
        Some(match operator {
            Operator::Or => {
                Ok(Term::Items(Container::Set, [self.members(left)?, self.members(right)?].concat().into()))
            }
            Operator::Subtract => {
                let members = self.members(left)?;
                self.those(&members, Comparison::NotIn, right)
            }
            Operator::And => {
                // Either side may supply the result's items, so neither may hold a real number.
                let [made, other] = if left.known().is_some() { [right, left] } else { [left, right] };
                self.work += other.known().and_then(Value::len).unwrap_or(0) / 64;
                let is_whole = other.known().map_or_else(|| self.members(other).is_some(), |it| !holds_real(it));
                let members = self.members(made).filter(|_| is_whole)?;
                self.those(&members, Comparison::In, other)
            }
            _ => return None,
        })
    }

    fn is_subset(&mut self, one: &Term, other: &Term) -> Option<Path<Node>> {
        if let (Term::Known(one), Term::Items(_, others)) = (one, other)
            && one.len()? > others.len()
        {
            return Some(Ok(FALSE));
        }
        let rest = self.combine_sets(Operator::Subtract, one, other)?;
        Some(rest.and_then(|rest| self.truth(&rest)).map(|has_rest| self.graph.not(has_rest)))
    }

    /// Whether the set `left` is within `right`. If `converse` is given, it says whether `right` must be within `left` too,
    /// or must not.
    pub fn compare_sets(&mut self, left: &Term, right: &Term, converse: Option<bool>) -> Option<Path<Node>> {
        let within = self.is_subset(left, right)?;
        let Some(wanted) = converse else { return Some(within) };
        let holds = self.is_subset(right, left)?;
        Some(within.and_then(|within| {
            let holds = if wanted { holds? } else { self.graph.not(holds?) };
            Ok(self.graph.both(within, holds))
        }))
    }

    /// For `sorted`, `min`, `max` and `sum`: a set's items as a list without repeats, if they can all be compared with each
    /// other. Anything else is left as it is.
    pub fn in_any_order(&mut self, items: &Term) -> Path<Term> {
        let Term::Items(Container::Set, parts) = items else { return Ok(items.clone()) };
        let shapes = Vec::from_iter(parts.iter().map(|part| self.shape_of(&part.1)));
        if !shapes.iter().all(|shape| shape.is_some() && *shape == shapes[0]) {
            return Ok(items.clone());
        }
        Ok(Term::Items(Container::List, self.without_repeats(parts)?))
    }

    pub fn without_repeats(&mut self, parts: &Parts) -> Path<Parts> {
        let first = |(nth, (there, item)): (usize, &(Node, Term))| {
            let is_repeat = self.is_among(item, &parts[..nth])?;
            let is_new = self.graph.not(is_repeat);
            Ok((self.graph.both(*there, is_new), item.clone()))
        };
        parts.iter().enumerate().map(first).collect()
    }
}
