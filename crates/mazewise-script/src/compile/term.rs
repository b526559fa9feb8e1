//! What the compiler knows of a value, and how two such are joined where paths meet.

use std::cell::Cell;
use std::rc::Rc;

use super::graph::{Node, TRUE};
use super::{Path, Specialiser};
use crate::interpret::objects::Frame;
use crate::syntax::Code;
use crate::value::{Container, Value};

/// A constant of up to this many items may be taken apart into a term for each.
pub(super) const MOST_ITEMS: usize = 64;
/// An operation is worked out in advance for up to this many cases.
pub(super) const MOST_OPTIONS: usize = 1024;

/// `None` is for an index that can't occur.
pub(super) type Options = Rc<[Option<Value>]>;

/// Each with the test for whether it is there, which is true unless a comprehension had an `if`.
pub(super) type Parts = Rc<[(Node, Term)]>;

#[derive(Clone)]
pub(super) enum Term {
    Known(Value),
    /// It stands for a boolean too, since no operation of a script can tell `True` from 1.
    Int(Node),
    Real(Node),
    /// One of some constants, by its index. A symbol from the map is one, and so is `WAYS[facing]`.
    Choice(Node, Options),
    /// A dict's parts are pairs, whose keys are known.
    Items(Container, Parts),
    /// The start, the step and the length.
    Range([Node; 3]),
    /// Values of different types, such as a cell or `None`. Just one of the tests is true.
    Either(Parts),
    Closure(Rc<Closure>),
    Generator(Rc<Generator>),
    /// A variable without a value, or with one that can't be expressed. Using it makes the kernel bail.
    Undefined,
}

pub(super) struct Closure {
    pub code: Rc<Code>,
    pub outer: Scope,
    pub defaults: Vec<(usize, Term)>,
}

pub(super) struct Generator {
    pub source: Cell<Option<Source>>,
    /// How many loops of the kernel it was made in. Within a further one, it would be used more than once.
    pub loops: usize,
}

pub(super) enum Source {
    Call(Rc<Closure>, Vec<Option<Term>>),
    Enumerate(Term, Node),
    Zip(Vec<Term>),
    Reversed(Term),
}

#[derive(Clone)]
pub(super) enum Scope {
    /// Its variables can no longer change.
    Finished(Rc<Frame>),
    Inlined(Rc<Activation>),
}

/// An inlined call. Its variables follow slot `base`, which holds `serial` for as long as they are there.
pub(super) struct Activation {
    pub outer: Scope,
    pub base: usize,
    pub serial: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Int,
    Real,
    Items(Container, usize),
    Other,
}

impl Class {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Int(_) | Value::Bool(_) => Self::Int,
            Value::Float(_) => Self::Real,
            Value::Sequence(it) if it.items.len() <= MOST_ITEMS && it.kind != Container::Array => {
                Self::Items(it.kind, it.items.len())
            }
            _ => Self::Other,
        }
    }
}

impl Term {
    pub fn items(kind: Container, items: impl IntoIterator<Item = Self>) -> Self {
        Self::Items(kind, items.into_iter().map(|item| (TRUE, item)).collect())
    }

    pub fn known(&self) -> Option<&Value> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    /// The class that all of its values have.
    pub fn class(&self) -> Option<Class> {
        match self {
            Self::Known(value) => Some(Class::of(value)),
            Self::Int(_) => Some(Class::Int),
            Self::Real(_) => Some(Class::Real),
            Self::Items(kind, parts) => Some(Class::Items(*kind, parts.len())),
            Self::Choice(_, options) => {
                let mut classes = options.iter().flatten().map(Class::of);
                classes.next().filter(|&first| classes.all(|class| class == first))
            }
            _ => None,
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let are_same = |one: &Parts, other: &Parts| {
            Rc::ptr_eq(one, other)
                || one.len() == other.len()
                    && one.iter().zip(other.iter()).all(|(a, b)| a.0 == b.0 && a.1.is_same(&b.1))
        };
        match (self, other) {
            (Self::Known(one), Self::Known(other)) => one.is_identical(other),
            (Self::Int(one), Self::Int(other)) | (Self::Real(one), Self::Real(other)) => one == other,
            (Self::Choice(one, first), Self::Choice(other, second)) => one == other && Rc::ptr_eq(first, second),
            (Self::Items(one, first), Self::Items(other, second)) => one == other && are_same(first, second),
            (Self::Either(one), Self::Either(other)) => are_same(one, other),
            (Self::Range(one), Self::Range(other)) => one == other,
            (Self::Closure(one), Self::Closure(other)) => Rc::ptr_eq(one, other),
            (Self::Generator(one), Self::Generator(other)) => Rc::ptr_eq(one, other),
            (Self::Undefined, Self::Undefined) => true,
            _ => false,
        }
    }

    /// How many terms it has in all, counted up to about `most`.
    pub fn weight(&self, most: usize) -> usize {
        let (Self::Items(_, parts) | Self::Either(parts)) = self else { return 1 };
        parts.iter().fold(1, |sum, part| if sum >= most { sum } else { sum + part.1.weight(most - sum) })
    }

    /// Whether it is, or holds, a container that the kernel has made and that Python can't hash.
    pub fn is_mutable(&self) -> bool {
        match self {
            Self::Items(Container::Tuple, parts) | Self::Either(parts) => parts.iter().any(|part| part.1.is_mutable()),
            _ => matches!(self, Self::Items(..)),
        }
    }

    pub fn holds_closure(&self) -> bool {
        match self {
            Self::Items(_, parts) | Self::Either(parts) => parts.iter().any(|part| part.1.holds_closure()),
            _ => matches!(self, Self::Closure(_) | Self::Generator(_)),
        }
    }

    pub fn cases(&self) -> Vec<(Node, Self)> {
        if let Self::Either(cases) = self { cases.to_vec() } else { vec![(TRUE, self.clone())] }
    }
}

impl Specialiser<'_> {
    pub fn int_term(&self, node: Node) -> Term {
        self.graph.constant(node).map_or(Term::Int(node), |number| Term::Known(Value::Int(number)))
    }

    /// `one` if `test` is true, and else `other`.
    pub fn merge(&mut self, test: Node, one: &Term, other: &Term) -> Term {
        if let Some(number) = self.graph.constant(test) {
            return if number != 0 { one } else { other }.clone();
        }
        if let Some(unified) = self.unify(test, one, other) {
            return unified;
        }
        let mut cases: Vec<(Node, Term)> = Vec::new();
        for (side, term) in [(test, one), (self.graph.not(test), other)] {
            for (own, term) in term.cases() {
                let when = self.graph.both(side, own);
                let alike = (0..cases.len()).find_map(|nth| Some((nth, self.unify(when, &term, &cases[nth].1)?)));
                match alike {
                    Some((nth, unified)) => cases[nth] = (self.graph.either(cases[nth].0, when), unified),
                    None => cases.push((when, term)),
                }
            }
        }
        if cases.len() > 8 { Term::Undefined } else { Term::Either(cases.into()) }
    }

    /// `None` if they differ in type.
    fn unify(&mut self, test: Node, one: &Term, other: &Term) -> Option<Term> {
        if one.is_same(other) {
            return Some(one.clone());
        }
        self.tick().ok()?;
        match one.class().filter(|&class| other.class() == Some(class)) {
            Some(class @ (Class::Int | Class::Real)) => {
                let [one, other] = [self.number(one)?, self.number(other)?];
                let node = self.graph.select(test, one, other);
                Some(if class == Class::Int { self.int_term(node) } else { Term::Real(node) })
            }
            Some(Class::Items(kind, _)) if kind != Container::Dict => {
                let [one, other] = [self.parts(one)?, self.parts(other)?];
                let part = |(one, other): (&(Node, Term), &(Node, Term))| {
                    (self.graph.select(test, one.0, other.0), self.merge(test, &one.1, &other.1))
                };
                Some(Term::Items(kind, one.iter().zip(other.iter()).map(part).collect()))
            }
            _ => {
                let [(first, earlier), (second, later)] = [self.as_choice(one)?, self.as_choice(other)?];
                if Rc::ptr_eq(&earlier, &later) {
                    return Some(Term::Choice(self.graph.select(test, first, second), earlier));
                }
                let second = self.graph.plus(second, earlier.len() as i64);
                let options = (earlier.len() + later.len() <= MOST_OPTIONS)
                    .then(|| earlier.iter().chain(later.iter()).cloned().collect())?;
                Some(Term::Choice(self.graph.select(test, first, second), options))
            }
        }
    }

    /// Goes on with each type that `term` can have in turn.
    pub fn split(&mut self, term: &Term, then: &mut dyn FnMut(&mut Self, Term) -> Path<Term>) -> Path<Term> {
        match term {
            Term::Undefined => self.bail(),
            Term::Either(cases) => self.split_cases(cases, then),
            _ => then(self, term.clone()),
        }
    }

    pub fn split_cases(
        &mut self,
        cases: &[(Node, Term)],
        then: &mut dyn FnMut(&mut Self, Term) -> Path<Term>,
    ) -> Path<Term> {
        match cases {
            [] => self.bail(),
            [(_, last)] => self.split(last, then),
            [(test, term), rest @ ..] => self.fork(*test, &mut |this, is_true| {
                if is_true { this.split(term, then) } else { this.split_cases(rest, then) }
            }),
        }
    }
}
