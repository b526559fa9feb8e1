//! Operators and comparisons. Wherever Python would raise an error, or a whole number would overflow, the kernel bails.

use super::choices::Reach;
use super::graph::{Binary, FALSE, Helper, Node, TRUE, Unary};
use super::interval::Interval;
use super::sets::is_set;
use super::term::{Class, Term};
use super::{Path, Specialiser};
use crate::builtin::Builtin;
use crate::syntax::Operation;
use crate::value::arithmetic::Operator;
use crate::value::compare::Comparison;
use crate::value::sequence::places_of_slice;
use crate::value::{Container, Value};

/// Whole numbers in here are exact as real ones.
const EXACT: Interval = Interval::within(1 << 53);

impl Specialiser<'_> {
    pub fn apply(&mut self, operation: &Operation, mut operands: Vec<Term>) -> Path<Term> {
        self.tick()?;
        let is_lazy =
            matches!(operation, Operation::Call(Builtin::Enumerate | Builtin::Zip | Builtin::Reversed | Builtin::Move));
        if let Some(place) = operands.iter().position(|it| matches!(it, Term::Either(_) | Term::Undefined)) {
            return self.split(&operands[place].clone(), &mut |this, case| {
                operands[place] = case;
                this.apply(operation, operands.clone())
            });
        }
        let interpreter = self.interpreter;
        let interpret = &|values: &[Value]| interpreter.apply(operation, values);
        let is_real = |it: &Term| it.class() == Some(Class::Real);
        let gives_real = matches!(
            operation,
            Operation::Binary(Operator::Divide) | Operation::Call(Builtin::Sqrt | Builtin::Exp | Builtin::Hypot)
        );
        // One load is quicker than real arithmetic, and keeps the rest of the expression open to tabulating.
        let reach = if gives_real || operands.iter().any(is_real) { Reach::OneIndex } else { Reach::OneChoice };
        if !is_lazy && let Some(result) = self.tabulate(&operands, reach, interpret) {
            return result;
        }
        let is_number =
            |it: &Option<Value>| it.as_ref().is_some_and(|it| it.as_float().is_some() || *it == Value::None);
        let is_mixed =
            |it: &Term| matches!(it, Term::Choice(_, options) if it.class().is_none() && options.iter().any(is_number));
        if let Some(place) = operands.iter().position(is_mixed) {
            operands[place] = self.by_class(&operands[place]);
            return self.apply(operation, operands);
        }
        let native = self.natively(operation, &operands);
        native
            .or_else(|| self.tabulate(&operands, Reach::Anything, interpret).filter(|_| !is_lazy))
            .unwrap_or_else(|| self.bail())
    }

    /// `None` if the kernel has no code for this.
    fn natively(&mut self, operation: &Operation, operands: &[Term]) -> Option<Path<Term>> {
        let node = match (operation, operands) {
            (Operation::Update(_), [left, _]) if matches!(left.class(), Some(Class::Items(Container::List, _))) => {
                return None;
            }
            (&Operation::Binary(operator), [left, right]) if is_set(left) && is_set(right) => {
                return self.combine_sets(operator, left, right);
            }
            (&Operation::Binary(operator) | &Operation::Update(operator), [left, right]) => {
                match (self.number(left), self.number(right)) {
                    (Some(left), Some(right)) => self.arithmetic(operator, left, right)?,
                    _ => return self.join_sequences(operator, left, right),
                }
            }
            (Operation::Negate, [number]) => match self.number(number)? {
                node if self.graph.is_real(node) => Ok(self.graph.unary(Unary::Negate, node)),
                node => self.add(FALSE, node, -1),
            },
            (&Operation::Compare(comparison), [left, right]) => self.comparison(comparison, left, right)?,
            (&Operation::Index { is_literal }, [items, index]) => return Some(self.index(items, index, is_literal)),
            (Operation::Slice, [items, bounds @ ..]) => return self.slice(items, bounds),
            (&Operation::Call(builtin), _) => return self.builtin(builtin, operands),
            _ => return None,
        };
        Some(node.map(|node| self.number_term(node)))
    }

    pub fn number_term(&self, node: Node) -> Term {
        if self.graph.is_real(node) { Term::Real(node) } else { self.int_term(node) }
    }

    fn join_sequences(&mut self, operator: Operator, left: &Term, right: &Term) -> Option<Path<Term>> {
        let Class::Items(kind @ (Container::Tuple | Container::List), _) = left.class()? else { return None };
        let first = self.parts(left)?;
        let parts = match (operator, right.class()?) {
            (Operator::Add, Class::Items(other, _)) if other == kind => [first, self.parts(right)?].concat(),
            (Operator::Multiply, Class::Int) => {
                vec![first; usize::try_from(right.known()?.as_int()?).ok().filter(|&it| it <= 64)?].concat()
            }
            _ => return None,
        };
        Some(Ok(Term::Items(kind, parts.into())))
    }

    /// Where a bound varies, as in `boxes[:i] + (box,) + boxes[i + 1:]`, each item gets a test for whether it is there.
    fn slice(&mut self, items: &Term, bounds: &[Term]) -> Option<Path<Term>> {
        let Class::Items(kind @ (Container::Tuple | Container::List), _) = items.class()? else { return None };
        let parts = self.parts(items).filter(|parts| parts.iter().all(|part| part.0 == TRUE))?;
        if let [Term::Known(start), Term::Known(stop), Term::Known(step)] = bounds {
            let places = places_of_slice(parts.len(), [start, stop, step]).ok()?;
            return Some(Ok(Term::Items(
                kind,
                (0..places.length).map(|nth| parts[places.nth(nth) as usize].clone()).collect(),
            )));
        }
        let is_absent = |bound: &Term| bound.known() == Some(&Value::None);
        is_absent(&bounds[2]).then_some(())?;
        let mut bound = |nth: usize, default| {
            if is_absent(&bounds[nth]) { Ok(self.graph.int(default)) } else { self.int(&bounds[nth]) }
        };
        Some(bound(0, 0).and_then(|start| Ok([start, bound(1, i64::MAX)?])).and_then(|[start, stop]| {
            let are_natural = [start, stop].map(|it| self.graph.within(it, Interval::new(0, i64::MAX)));
            let are_natural = self.graph.all(&are_natural);
            self.bail_unless(are_natural)?;
            let part = |(place, (_, item)): (i64, &(Node, Term))| {
                let tests = [(start, Interval::new(0, place)), (stop, Interval::new(place + 1, i64::MAX))]
                    .map(|(it, range)| self.graph.within(it, range));
                (self.graph.all(&tests), item.clone())
            };
            Ok(Term::Items(kind, (0..).zip(parts.iter()).map(part).collect()))
        }))
    }

    /// `one + sign * other`, where `sign` is 1 or −1.
    pub fn add(&mut self, one: Node, other: Node, sign: i64) -> Path<Node> {
        let (left, right) = (self.graph.interval(one), self.graph.interval(other));
        if left.combined(right, |one, other| one + i128::from(sign) * other).is_none() {
            let overflows =
                self.graph.binary(if sign > 0 { Binary::AddOverflows } else { Binary::SubtractOverflows }, one, other);
            self.bail_if(overflows)?;
        }
        Ok(self.graph.linear(&[(one, 1), (other, sign)], 0))
    }

    fn multiply(&mut self, one: Node, other: Node) -> Path<Node> {
        if self.graph.interval(one).combined(self.graph.interval(other), |one, other| one * other).is_none() {
            let overflows = self.graph.binary(Binary::MultiplyOverflows, one, other);
            self.bail_if(overflows)?;
        }
        Ok(self.graph.binary(Binary::Multiply, one, other))
    }

    pub fn divide(&mut self, node: Node, divisor: Node) -> Path<[Node; 2]> {
        if let Some(divisor @ 1..) = self.graph.constant(divisor) {
            return Ok(self.graph.divide_by(node, divisor));
        }
        let (is_zero, is_negation) =
            (self.graph.within(divisor, Interval::point(0)), self.graph.within(divisor, Interval::point(-1)));
        self.bail_if(is_zero)?;
        let mut negated = FALSE;
        self.when(is_negation, &mut |this| this.add(FALSE, node, -1).map(|node| negated = node))?;
        let [quotient, rest] = self.graph.divide(node, divisor);
        Ok([self.graph.select(is_negation, negated, quotient), self.graph.select(is_negation, FALSE, rest)])
    }

    /// It bails unless `node` is in `interval`, and gives a node that is known to be.
    fn confined(&mut self, node: Node, interval: Interval) -> Path<Node> {
        let is_within = self.graph.within(node, interval);
        self.bail_unless(is_within)?;
        let most = self.graph.interval(node).most.clamp(interval.least, interval.most);
        debug_assert_eq!(interval.least, 0);
        Ok(self.capped(node, most))
    }

    pub fn made_real(&mut self, node: Node) -> Path<Node> {
        if self.graph.is_real(node) {
            return Ok(node);
        }
        let is_exact = self.graph.within(node, EXACT);
        self.bail_unless(is_exact).map(|()| self.graph.unary(Unary::ToReal, node))
    }

    pub fn call_helper(&mut self, helper: Helper, one: Node, other: Node) -> Path<Node> {
        let [one, other] = [self.made_real(one)?, self.made_real(other)?];
        let result = self.graph.binary(Binary::Call(helper), one, other);
        let is_number = self.graph.binary(Binary::RealEqual, result, result);
        self.bail_unless(is_number).map(|()| result)
    }

    pub fn arithmetic(&mut self, operator: Operator, one: Node, other: Node) -> Option<Path<Node>> {
        if operator == Operator::Divide || self.graph.is_real(one) || self.graph.is_real(other) {
            return self.real_arithmetic(operator, one, other);
        }
        Some(match operator {
            Operator::Add => self.add(one, other, 1),
            Operator::Subtract => self.add(one, other, -1),
            Operator::Multiply => self.multiply(one, other),
            Operator::Divide | Operator::FloorDivide => self.divide(one, other).map(|it| it[0]),
            Operator::Remainder => self.divide(one, other).map(|it| it[1]),
            Operator::Power => (0..self.graph.constant(other).filter(|it| (0..8).contains(it))?)
                .try_fold(TRUE, |power, _| self.multiply(power, one)),
            Operator::ShiftLeft => self.confined(other, Interval::new(0, 62)).and_then(|bits| {
                let factor = self.graph.binary(Binary::ShiftLeft, TRUE, bits);
                self.multiply(one, factor)
            }),
            Operator::ShiftRight => {
                self.confined(other, Interval::new(0, 63)).map(|bits| self.graph.binary(Binary::ShiftRight, one, bits))
            }
            Operator::Or => Ok(self.graph.binary(Binary::Or, one, other)),
            Operator::Xor => Ok(self.graph.binary(Binary::Xor, one, other)),
            Operator::And => Ok(self.graph.binary(Binary::And, one, other)),
        })
    }

    fn real_arithmetic(&mut self, operator: Operator, one: Node, other: Node) -> Option<Path<Node>> {
        let operation = match operator {
            Operator::Add => Binary::RealAdd,
            Operator::Subtract => Binary::RealSubtract,
            Operator::Multiply => Binary::RealMultiply,
            Operator::Divide => Binary::RealDivide,
            Operator::FloorDivide => return Some(self.call_helper(Helper::FloorDivide, one, other)),
            Operator::Remainder => return Some(self.call_helper(Helper::Remainder, one, other)),
            Operator::Power => return Some(self.call_helper(Helper::Power, one, other)),
            _ => return None,
        };
        Some(self.made_real(one).and_then(|one| {
            let real = self.made_real(other)?;
            if operator == Operator::Divide {
                let is_nonzero = self.truth(&self.number_term(other))?;
                self.bail_unless(is_nonzero)?;
            }
            Ok(self.graph.binary(operation, one, real))
        }))
    }

    pub fn truth(&mut self, term: &Term) -> Path<Node> {
        match term {
            Term::Int(node) => Ok(self.graph.is_nonzero(*node)),
            Term::Real(node) => {
                let zero = self.graph.real(0.0);
                let is_zero = self.graph.binary(Binary::RealEqual, *node, zero);
                Ok(self.graph.not(is_zero))
            }
            Term::Known(_) | Term::Choice(..) => self.coded(term, |it| it.truth().ok().map(i64::from)),
            Term::Items(_, parts) => Ok(parts.iter().fold(FALSE, |any, part| self.graph.either(any, part.0))),
            Term::Range([_, _, length]) => Ok(self.graph.is_nonzero(*length)),
            Term::Closure(_) | Term::Generator(_) => Ok(TRUE),
            Term::Either(_) | Term::Undefined => {
                self.split(term, &mut |this, case| this.truth(&case).map(Term::Int)).and_then(|it| self.int(&it))
            }
        }
    }

    pub fn compare(&mut self, comparison: Comparison, left: &Term, right: &Term) -> Path<Node> {
        self.apply(&Operation::Compare(comparison), vec![left.clone(), right.clone()])
            .and_then(|holds| self.truth(&holds))
    }

    fn comparison(&mut self, comparison: Comparison, left: &Term, right: &Term) -> Option<Path<Node>> {
        let (holds, is_negated) = match comparison {
            Comparison::In | Comparison::NotIn => (self.contains(right, left)?, comparison == Comparison::NotIn),
            Comparison::Equal | Comparison::NotEqual => (self.equal(left, right)?, comparison == Comparison::NotEqual),
            Comparison::Less | Comparison::AtMost => {
                (self.precedes(left, right, comparison == Comparison::AtMost)?, false)
            }
            Comparison::Greater | Comparison::AtLeast => {
                (self.precedes(right, left, comparison == Comparison::AtLeast)?, false)
            }
        };
        Some(holds.map(|holds| if is_negated { self.graph.not(holds) } else { holds }))
    }

    /// Two numbers that compare as these do. A cell becomes one number, which halves the work.
    fn as_numbers(&mut self, left: &Term, right: &Term) -> Option<[Node; 2]> {
        if left.class() != right.class() || !matches!(left.class()?, Class::Items(Container::Tuple, 2)) {
            return Some([self.number(left)?, self.number(right)?]);
        }
        let mut packed = |cell: &Term| {
            let parts = self.parts(cell)?;
            let mut small = |(there, part): &(Node, Term)| {
                self.number(part)
                    .filter(|&node| *there == TRUE && Interval::within(1 << 30).covers(self.graph.interval(node)))
            };
            let [row, column] = [small(&parts[0])?, small(&parts[1])?];
            Some(self.graph.linear(&[(row, 1 << 32), (column, 1)], 0))
        };
        Some([packed(left)?, packed(right)?])
    }

    fn compare_reals(&mut self, operation: Binary, [one, other]: [Node; 2]) -> Path<Node> {
        let [one, other] = [self.made_real(one)?, self.made_real(other)?];
        Ok(self.graph.binary(operation, one, other))
    }

    fn equal(&mut self, left: &Term, right: &Term) -> Option<Path<Node>> {
        if is_set(left) && is_set(right) {
            return self.compare_sets(left, right, Some(true));
        }
        if let Some([one, other]) = self.as_numbers(left, right) {
            let is_real = self.graph.is_real(one) || self.graph.is_real(other);
            return Some(if is_real {
                self.compare_reals(Binary::RealEqual, [one, other])
            } else {
                Ok(self.graph.equal(one, other))
            });
        }
        let is_symbol = |it: &Value| it.as_str().is_some() || *it == Value::None;
        let is_plain = |term: &Term| match (term, term.class()) {
            (Term::Known(value), Some(Class::Other)) => is_symbol(value),
            (Term::Choice(_, options), Some(Class::Other)) => options.iter().flatten().all(is_symbol),
            (_, class) => {
                matches!(class, Some(Class::Int | Class::Real | Class::Items(Container::Tuple | Container::List, _)))
            }
        };
        (is_plain(left) && is_plain(right)).then_some(())?;
        Some(match (left.class()?, right.class()?) {
            (Class::Other, Class::Other) => {
                self.symbol_code(left).and_then(|one| self.symbol_code(right).map(|other| self.graph.equal(one, other)))
            }
            (Class::Items(one, _), Class::Items(other, _)) if one == other => {
                let [one, other] = [self.parts(left)?, self.parts(right)?];
                let [(one, length), (other, other_length)] = [self.packed(&one), self.packed(&other)];
                let are_as_long = self.graph.equal(length, other_length);
                (0..).zip(one.iter().zip(&other)).try_fold(are_as_long, |so_far, (place, (one, other))| {
                    let is_there = self.graph.within(length, Interval::new(place + 1, i64::MAX));
                    let is_asked = self.graph.both(so_far, is_there);
                    let differs =
                        self.and_then(is_asked, &mut |this| this.compare(Comparison::NotEqual, one, other))?;
                    let is_same = self.graph.not(differs);
                    Ok(self.graph.both(so_far, is_same))
                })
            }
            _ => Ok(FALSE),
        })
    }

    fn precedes(&mut self, left: &Term, right: &Term, may_tie: bool) -> Option<Path<Node>> {
        if is_set(left) && is_set(right) {
            return self.compare_sets(left, right, (!may_tie).then_some(false));
        }
        if let Some([one, other]) = self.as_numbers(left, right) {
            if self.graph.is_real(one) || self.graph.is_real(other) {
                return Some(
                    self.compare_reals(if may_tie { Binary::RealAtMost } else { Binary::RealLess }, [one, other]),
                );
            }
            let strictly = if may_tie { self.graph.less(other, one) } else { self.graph.less(one, other) };
            return Some(Ok(if may_tie { self.graph.not(strictly) } else { strictly }));
        }
        let (Class::Items(kind @ (Container::Tuple | Container::List), _), Class::Items(other, _)) =
            (left.class()?, right.class()?)
        else {
            return None;
        };
        (kind == other).then_some(())?;
        Some(self.exactly(left, None).and_then(|one| {
            let other = self.exactly(right, None)?;
            let by_length = one.len() < other.len() || may_tie && one.len() == other.len();
            let first_difference = self.catch(|this, decided| {
                for (one, other) in one.iter().zip(&other) {
                    let differs = this.compare(Comparison::NotEqual, one, other)?;
                    this.when(differs, &mut |this| {
                        this.compare(Comparison::Less, one, other).and_then(|it| this.jump(decided, Term::Int(it)))
                    })?;
                }
                Ok(Term::Known(Value::Bool(by_length)))
            })?;
            self.int(&first_difference)
        }))
    }
}
