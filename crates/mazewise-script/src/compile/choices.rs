//! Works an operation out in advance, for each value that its operands can have.
//!
//! A symbol of the map can have only a few values. So `COSTS[at(r, c)]` needs no dict in the kernel: the interpreter looks
//! up each symbol once, and the kernel loads from a table of the results. The same serves any operation on symbols, on
//! items of a constant list, or on a whole number in a small interval. The result is again a choice, so a whole chain such
//! as `math.exp(3.5 * abs(rise / length))` becomes one load.

use std::rc::Rc;

use super::graph::{Binary, FALSE, Node, TRUE};
use super::interval::Interval;
use super::table::Table;
use super::term::{Class, MOST_OPTIONS, Options, Parts, Term};
use super::{Path, Specialiser};
use crate::halt::Run;
use crate::value::{Container, Value};

/// Which operands may be tabulated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Choices with one index, for which it is never slower.
    OneChoice,
    /// Those, or one whole number.
    OneIndex,
    Anything,
}

/// A node that the operands depend on, and the values that it can have.
type Axis = (Node, Interval);

impl Specialiser<'_> {
    pub fn as_choice(&mut self, term: &Term) -> Option<(Node, Options)> {
        match term {
            Term::Choice(index, options) => Some((*index, options.clone())),
            Term::Known(value) => Some((FALSE, self.constants.alone(value))),
            _ => None,
        }
    }

    pub fn choice(&mut self, index: Node, options: Options) -> Path<Term> {
        let mut values = options.iter().flatten();
        let only = match self.graph.constant(index) {
            Some(index) => options.get(index as usize).and_then(Option::as_ref),
            None => match values.next() {
                Some(first) if !values.all(|value| value.is_identical(first)) => {
                    return Ok(Term::Choice(index, options));
                }
                first => first,
            },
        };
        only.map_or_else(|| self.bail(), |value| Ok(Term::Known(value.clone())))
    }

    fn add_axes(&self, term: &Term, reach: Reach, axes: &mut Vec<Axis>) -> Option<()> {
        let axis = match term {
            Term::Known(_) => return Some(()),
            Term::Choice(index, options) => (*index, Interval::new(0, options.len() as i64 - 1)),
            Term::Int(node) if reach != Reach::OneChoice => (*node, self.graph.interval(*node)),
            Term::Items(Container::Tuple | Container::List, parts) => {
                return parts
                    .iter()
                    .try_for_each(|(there, part)| self.add_axes(part, reach, axes).filter(|()| *there == TRUE));
            }
            _ => return None,
        };
        match axes.iter_mut().find(|own| own.0 == axis.0) {
            Some(own) => own.1 = own.1.overlap(axis.1)?,
            None => axes.push(axis),
        }
        Some(())
    }

    fn value_at(&self, term: &Term, point: &[(Node, i64)]) -> Option<Value> {
        let along = |node: &Node| point.iter().find(|it| it.0 == *node).map(|it| it.1);
        match term {
            Term::Choice(index, options) => options[along(index)? as usize].clone(),
            Term::Int(node) => along(node).map(Value::Int),
            Term::Items(kind, parts) => {
                let items = parts.iter().map(|part| self.value_at(&part.1, point)).collect::<Option<_>>()?;
                Value::sequence(*kind, items, self.budget).ok()
            }
            _ => term.known().cloned(),
        }
    }

    /// `None` if the operands have too many values. Where `operation` fails, the kernel bails.
    pub fn tabulate(
        &mut self,
        operands: &[Term],
        reach: Reach,
        operation: &dyn Fn(&[Value]) -> Run<Value>,
    ) -> Option<Path<Term>> {
        let mut axes = Vec::new();
        operands.iter().try_for_each(|term| self.add_axes(term, reach, &mut axes))?;
        let count = axes.iter().fold(1, |count: u128, axis| count.saturating_mul(axis.1.size()));
        let most = if reach == Reach::Anything { 16 * MOST_OPTIONS } else { MOST_OPTIONS };
        if count > most as u128 || axes.len() > 1 && reach != Reach::Anything {
            return None;
        }
        let (mut stride, mut index) = (1, FALSE);
        for &(node, values) in &axes {
            index = self.graph.linear(&[(index, 1), (node, stride)], values.least.wrapping_mul(-stride));
            stride *= values.size() as i64;
        }
        let (mut options, mut failures) = (Vec::new(), Vec::new());
        for mut case in 0..count as i64 {
            let point = Vec::from_iter(axes.iter().map(|&(node, values)| {
                let along = values.least + case % values.size() as i64;
                case /= values.size() as i64;
                (node, along)
            }));
            let result = operands
                .iter()
                .map(|term| self.value_at(term, &point))
                .collect::<Option<Vec<_>>>()
                .map(|it| operation(&it).ok());
            failures.push(result.as_ref().map(|it| it.is_none().into()));
            options.push(result.flatten());
        }
        self.work += options.len() / 4;
        Some(self.ints_by_index(index, &failures).and_then(|fails| {
            self.bail_if(fails)?;
            self.choice(index, options.into())
        }))
    }

    /// The number at this index, by arithmetic if there is a pattern, and else by a load.
    pub fn ints_by_index(&mut self, index: Node, numbers: &[Option<i64>]) -> Path<Node> {
        let given =
            Vec::from_iter((0..).zip(numbers).filter_map(|(place, number): (i64, _)| Some((place, (*number)?))));
        let Some(&(first_place, first)) = given.first() else { return Ok(FALSE) };
        let hull = given.iter().fold(Interval::point(first), |hull, it| hull.hull(Interval::point(it.1)));
        let graph = &mut self.graph;
        if hull.size() == 1 {
            return Ok(graph.int(first));
        }
        if hull == Interval::FLAG {
            for wanted in [1, 0] {
                let places =
                    given.iter().filter(|it| it.1 == wanted).map(|it| Interval::point(it.0)).reduce(Interval::hull);
                if let Some(run) = places.filter(|run| given.iter().all(|it| run.contains(it.0) == (it.1 == wanted))) {
                    let is_in_run = graph.within(index, run);
                    return Ok(if wanted == 1 { is_in_run } else { graph.not(is_in_run) });
                }
            }
        }
        let slope = given[1].1.wrapping_sub(first) / (given[1].0 - first_place);
        let is_on_line = |&(place, number): &(i64, i64)| {
            i128::from(first) + i128::from(slope) * i128::from(place - first_place) == number.into()
        };
        if given.iter().all(is_on_line) && hull != Interval::FLAG {
            return Ok(graph.linear(&[(index, slope)], first.wrapping_sub(slope.wrapping_mul(first_place))));
        }
        let table = self.constants.table(numbers.iter().map(|it| it.unwrap_or(first)).collect(), self.budget);
        let table = self.or_bail(table)?;
        Ok(self.graph.load(&table, index))
    }

    /// The node of a term whose values are all whole, or all real.
    pub fn number(&mut self, term: &Term) -> Option<Node> {
        match (term, term.class()?) {
            (Term::Int(node) | Term::Real(node), _) => Some(*node),
            (Term::Known(value), Class::Int) => Some(self.graph.int(value.as_int()?)),
            (Term::Known(value), Class::Real) => Some(self.graph.real(value.as_float()?)),
            (Term::Choice(index, options), Class::Int) => {
                self.ints_by_index(*index, &Vec::from_iter(options.iter().map(|it| it.as_ref()?.as_int()))).ok()
            }
            (Term::Choice(index, options), Class::Real) => {
                let reals = options.iter().map(|it| it.as_ref().and_then(Value::as_float).unwrap_or(0.0));
                Some(self.graph.load(&Table::of_reals(reals, self.budget).ok()?, *index))
            }
            _ => None,
        }
    }

    /// The node of a whole number, or else the kernel bails.
    pub fn int(&mut self, term: &Term) -> Path<Node> {
        let term = self.by_class(term);
        let whole = self.split(&term, &mut |this, term| match this.number(&term) {
            Some(node) if !this.graph.is_real(node) => Ok(Term::Int(node)),
            _ => this.bail(),
        })?;
        self.number(&whole).map_or_else(|| self.bail(), Ok)
    }

    /// The parts of a term whose values are all short sequences of one length.
    pub fn parts(&mut self, term: &Term) -> Option<Parts> {
        let Class::Items(_, length) = term.class()? else { return None };
        let column = |this: &mut Self, nth: usize| match term {
            Term::Choice(index, options) => {
                this.work += options.len() / 16;
                this.choice(*index, options.iter().map(|it| Some(it.as_ref()?.nth(nth))).collect()).ok()
            }
            _ => Some(Term::Known(term.known()?.nth(nth))),
        };
        if let Term::Items(_, parts) = term {
            Some(parts.clone())
        } else {
            (0..length).map(|nth| Some((TRUE, column(self, nth)?))).collect()
        }
    }

    /// Turns a choice among values of a few different classes into a case for each class.
    pub fn by_class(&mut self, term: &Term) -> Term {
        let (Term::Choice(index, options), None) = (term, term.class()) else { return term.clone() };
        let mut classes = Vec::new();
        for class in options.iter().flatten().map(Class::of) {
            classes.extend((!classes.contains(&class)).then_some(class));
        }
        let case = |class| {
            let is_one = |it: &Option<Value>| it.as_ref().map(|it| Class::of(it) == class);
            let test =
                self.ints_by_index(*index, &Vec::from_iter(options.iter().map(|it| is_one(it).map(i64::from)))).ok()?;
            Some((
                test,
                Term::Choice(
                    *index,
                    options.iter().map(|it| it.clone().filter(|_| is_one(it) == Some(true))).collect::<Rc<_>>(),
                ),
            ))
        };
        if classes.len() > 4 {
            Term::Undefined
        } else {
            classes.into_iter().map(case).collect::<Option<_>>().map_or(Term::Undefined, Term::Either)
        }
    }

    /// For a constant or a choice, the number that `code` gives to its value.
    pub fn coded(&mut self, term: &Term, mut code: impl FnMut(&Value) -> Option<i64>) -> Path<Node> {
        let Some((index, options)) = self.as_choice(term) else { return self.bail() };
        self.work += options.len() / 16;
        let codes = Vec::from_iter(options.iter().map(|it| it.as_ref().map(&mut code)));
        let fails =
            self.ints_by_index(index, &Vec::from_iter(codes.iter().map(|it| it.map(|code| code.is_none().into()))))?;
        self.bail_if(fails)?;
        self.ints_by_index(index, &Vec::from_iter(codes.into_iter().map(Option::flatten)))
    }

    /// The least of `node` and `most`, with negative numbers counted as too large.
    pub fn capped(&mut self, node: Node, most: i64) -> Node {
        let most = self.graph.int(most);
        self.graph.binary(Binary::UnsignedMin, node, most)
    }
}
