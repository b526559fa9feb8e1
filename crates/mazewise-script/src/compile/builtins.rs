//! The given functions, for operands that aren't known until the kernel runs.

use super::graph::{Binary, FALSE, Helper, Node, TRUE, Unary};
use super::interval::Interval;
use super::term::{Class, Source, Term};
use super::{Path, Specialiser};
use crate::builtin::Builtin;
use crate::syntax::Operation;
use crate::value::arithmetic::Operator;
use crate::value::compare::Comparison;
use crate::value::{Container, Value};

impl Specialiser<'_> {
    /// `None` if the kernel has no code for it. The operands are as [`Builtin::arrange`] leaves them.
    pub fn builtin(&mut self, builtin: Builtin, operands: &[Term]) -> Option<Path<Term>> {
        use Builtin::*;
        Some(match (builtin, operands) {
            (Move, _) => Ok(Term::items(Container::Move, operands.iter().cloned())),
            (At, [row, column]) => self.cell(row, column).and_then(|cell| self.at(cell)),
            (Enumerate, [items, first]) => {
                self.int(first).map(|first| self.generator(Source::Enumerate(items.clone(), first)))
            }
            (Zip, _) => Ok(self.generator(Source::Zip(operands.into()))),
            (Reversed, [items]) => Ok(self.generator(Source::Reversed(items.clone()))),
            (Tuple, [items]) => self.gather(items).and_then(|parts| self.container(Container::Tuple, parts)),
            (List, [items]) => self.gather(items).and_then(|parts| self.container(Container::List, parts)),
            (Set, [set @ Term::Items(Container::Set, _)]) => Ok(set.clone()),
            (Set, [items]) => self.gather(items).and_then(|parts| self.container(Container::Set, parts)),
            (Dict, [pairs]) => self.dict(pairs),
            (Get, [dict, key] | [dict, key, _]) => {
                self.get(dict, key, operands.get(2).unwrap_or(&Term::Known(Value::None)))
            }
            (Items, [Term::Items(Container::Dict, pairs)]) => Ok(Term::Items(Container::View, pairs.clone())),
            (Keys | Values, [dict @ Term::Items(Container::Dict, _)]) => self.pairs(dict).map(|pairs| {
                Term::items(
                    Container::View,
                    pairs.into_iter().map(|[key, value]| if builtin == Keys { key } else { value }),
                )
            }),
            (Range, [_] | [_, _] | [_, _, _]) => self.range(operands),
            (Divmod, [one, other]) => [Operator::FloorDivide, Operator::Remainder]
                .into_iter()
                .map(|operator| self.apply(&Operation::Binary(operator), vec![one.clone(), other.clone()]))
                .collect::<Path<Vec<_>>>()
                .map(|parts| Term::items(Container::Tuple, parts)),
            (All | Any, [items]) => self.any(items, builtin == Any).map(|node| self.int_term(node)),
            (Sum, [items, start]) if start.class() != Some(Class::Other) => {
                self.with_variable(start.clone(), |this, total| {
                    // Real numbers are rounded as they are added, so their order would matter.
                    let items =
                        if start.class() == Some(Class::Int) { this.in_any_order(items)? } else { items.clone() };
                    this.iterate(&items, &mut |this, item| {
                        this.slots[total] =
                            this.apply(&Operation::Binary(Operator::Add), vec![this.slots[total].clone(), item])?;
                        Ok(())
                    })
                })
            }
            (Min | Max, [key, has_default, default, items @ ..]) => {
                let items = if let [items] = items {
                    items.clone()
                } else {
                    Term::items(Container::Tuple, items.iter().cloned())
                };
                let default = if has_default.known()?.truth().ok()? { default } else { &Term::Undefined };
                self.extreme(&items, key, default, builtin == Min)
            }
            (Sorted, [items, key, reverse]) => self.sorted(items, key, reverse.known()?.truth().ok()?),
            _ => self.numeric(builtin, operands)?.map(|node| self.number_term(node)),
        })
    }

    /// For `any`, or else for `all`.
    fn any(&mut self, items: &Term, is_any: bool) -> Path<Node> {
        let found = self
            .finds(items, &mut |this, item| this.truth(&item).map(|it| if is_any { it } else { this.graph.not(it) }))?;
        Ok(if is_any { found } else { self.graph.not(found) })
    }

    /// Whether some item passes `test`. It stops at the first.
    pub fn finds(&mut self, items: &Term, test: &mut dyn FnMut(&mut Self, Term) -> Path<Node>) -> Path<Node> {
        let (before, mut gets_to_the_end) = (self.live, FALSE);
        self.catch(|this, found| {
            this.iterate(items, &mut |this, item| {
                let passes = test(this, item)?;
                this.when(passes, &mut |this| this.jump(found, Term::Undefined))
            })?;
            gets_to_the_end = this.graph.beyond(this.live, before);
            Ok(Term::Undefined)
        })?;
        Ok(self.graph.not(gets_to_the_end))
    }

    fn cell(&mut self, row: &Term, column: &Term) -> Path<[Node; 2]> {
        Ok([self.int(row)?, self.int(column)?])
    }

    /// Those that give a number.
    fn numeric(&mut self, builtin: Builtin, operands: &[Term]) -> Option<Path<Node>> {
        use Builtin::*;
        Some(match (builtin, operands) {
            (Inside, [row, column]) => self.cell(row, column).map(|cell| {
                let size = self.rules.map.size;
                self.hints.extend(cell.into_iter().zip(size));
                let tests = [0, 1].map(|axis| self.graph.within(cell[axis], Interval::new(0, size[axis] - 1)));
                self.graph.all(&tests)
            }),
            (Bool, [value]) => self.truth(value),
            (Len, [items]) => self.length(items),
            (Index, [items, item]) => self.position(items, item)?,
            (Count, [Term::Items(Container::Tuple | Container::List, parts), item]) => {
                parts.iter().try_fold(FALSE, |count, (there, own)| {
                    let is_it = self.and_then(*there, &mut |this| this.compare(Comparison::Equal, own, item))?;
                    Ok(self.graph.linear(&[(count, 1), (is_it, 1)], 0))
                })
            }
            (Hypot, [one, other]) => {
                let [one, other] = [self.number(one)?, self.number(other)?];
                self.call_helper(Helper::Hypot, one, other)
            }
            (_, [number]) => {
                let node = self.number(number)?;
                self.of_number(builtin, node)?
            }
            _ => return None,
        })
    }

    fn of_number(&mut self, builtin: Builtin, node: Node) -> Option<Path<Node>> {
        use Builtin::*;
        Some(match (builtin, self.graph.is_real(node)) {
            (Int | Floor | Ceil, false) => Ok(node),
            (Float, _) => self.made_real(node),
            (Abs, true) => Ok(self.graph.unary(Unary::Absolute, node)),
            (Abs, false) => self.absolute(node),
            (BitCount, false) => self.absolute(node).map(|size| self.graph.unary(Unary::CountOnes, size)),
            (Exp, _) => self.call_helper(Helper::Exp, node, FALSE),
            (Sqrt, _) => self.made_real(node).and_then(|real| {
                let zero = self.graph.real(0.0);
                let is_negative = self.graph.binary(Binary::RealLess, real, zero);
                self.bail_if(is_negative).map(|()| self.graph.unary(Unary::SquareRoot, real))
            }),
            (Int, true) => self.truncated(node),
            (Floor, true) => {
                let floor = self.graph.unary(Unary::Floor, node);
                self.truncated(floor)
            }
            (Ceil, true) => {
                let negated = self.graph.unary(Unary::Negate, node);
                self.of_number(Floor, negated)?.and_then(|floor| self.add(FALSE, floor, -1))
            }
            (IsNan | IsInf | IsFinite, _) => self.made_real(node).map(|real| {
                let (size, infinity) = (self.graph.unary(Unary::Absolute, real), self.graph.real(f64::INFINITY));
                let comparison = if builtin == IsInf {
                    Binary::RealEqual
                } else if builtin == IsNan {
                    Binary::RealAtMost
                } else {
                    Binary::RealLess
                };
                let holds = self.graph.binary(comparison, size, infinity);
                if builtin == IsNan { self.graph.not(holds) } else { holds }
            }),
            _ => return None,
        })
    }

    fn absolute(&mut self, node: Node) -> Path<Node> {
        if self.graph.interval(node).least >= 0 {
            return Ok(node);
        }
        let negated = self.add(FALSE, node, -1)?;
        let size = self.graph.binary(Binary::Max, node, negated);
        Ok(if self.graph.interval(node).least > i64::MIN {
            self.graph.narrowed(size, Interval::new(0, i64::MAX))
        } else {
            size
        })
    }

    fn truncated(&mut self, real: Node) -> Path<Node> {
        let (size, most) = (self.graph.unary(Unary::Absolute, real), self.graph.real(2f64.powi(62)));
        let fits = self.graph.binary(Binary::RealLess, size, most);
        self.bail_unless(fits).map(|()| self.graph.unary(Unary::ToInt, real))
    }

    fn range(&mut self, operands: &[Term]) -> Path<Term> {
        let bounds = operands.iter().map(|it| self.int(it)).collect::<Path<Vec<_>>>()?;
        let (start, stop) = if let [stop] = bounds[..] { (FALSE, stop) } else { (bounds[0], bounds[1]) };
        let step = bounds.get(2).copied().unwrap_or(TRUE);
        // The length is the distance over the step, rounded up: minus the opposite, rounded down.
        let opposite = self.add(start, stop, -1)?;
        let steps = match self.graph.constant(step) {
            Some(-1) => self.add(FALSE, opposite, -1)?,
            _ => self.divide(opposite, step)?[0],
        };
        let length = self.add(FALSE, steps, -1)?;
        let length =
            if self.graph.interval(length).least >= 0 { length } else { self.graph.binary(Binary::Max, length, FALSE) };
        Ok(Term::Range([start, step, length]))
    }

    fn dict(&mut self, pairs: &Term) -> Path<Term> {
        if matches!(pairs, Term::Items(Container::Dict, _)) {
            return Ok(pairs.clone());
        }
        let pairs =
            self.exactly(pairs, None)?.iter().map(|pair| self.exactly(pair, Some(2))).collect::<Path<Vec<_>>>()?;
        let keys = pairs.iter().filter_map(|pair| Some((pair[0].known()?.clone(), Value::None)));
        let distinct = Value::dict(keys, self.budget).ok().and_then(|it| it.len());
        let pairs = Vec::from_iter(pairs.into_iter().map(|pair| Term::items(Container::Tuple, pair)));
        if distinct == Some(pairs.len()) { Ok(Term::items(Container::Dict, pairs)) } else { self.bail() }
    }

    /// A pair of an item's rank and the item.
    fn ranked(&mut self, item: Term, key: &Term) -> Path<[Term; 2]> {
        let rank =
            if key.known() == Some(&Value::None) { item.clone() } else { self.call(key, vec![item.clone()].into())? };
        Ok([rank, item])
    }

    /// With a key, different items may tie, and then their order decides.
    fn for_ranking(&mut self, items: &Term, key: &Term) -> Path<Term> {
        if key.known() == Some(&Value::None) { self.in_any_order(items) } else { Ok(items.clone()) }
    }

    fn extreme(&mut self, items: &Term, key: &Term, default: &Term, is_min: bool) -> Path<Term> {
        let items = &self.for_ranking(items, key)?;
        let pair = |pair: [Term; 2]| Term::items(Container::Tuple, pair);
        let best = self.with_variable(Term::Known(Value::None), |this, best| {
            this.iterate(items, &mut |this, item| {
                let [rank, item] = this.ranked(item, key)?;
                let mut better = |this: &mut Self, so_far: Term| {
                    let Term::Items(_, so_far) = so_far else { return Ok(pair([rank.clone(), item.clone()])) };
                    // This has a narrower interval than a choice between the two.
                    if key.known() == Some(&Value::None)
                        && [&rank, &so_far[0].1].map(Term::class) == [Some(Class::Int); 2]
                    {
                        let [one, other] = [this.int(&rank)?, this.int(&so_far[0].1)?];
                        let node = this.graph.binary(if is_min { Binary::Min } else { Binary::Max }, one, other);
                        return Ok(pair([this.int_term(node), this.int_term(node)]));
                    }
                    let is_better =
                        this.compare(if is_min { Comparison::Less } else { Comparison::Greater }, &rank, &so_far[0].1)?;
                    Ok(pair([this.merge(is_better, &rank, &so_far[0].1), this.merge(is_better, &item, &so_far[1].1)]))
                };
                this.slots[best] = this.split(&this.slots[best].clone(), &mut better)?;
                Ok(())
            })
        })?;
        self.split(&best, &mut |this, best| match best {
            Term::Items(_, best) => Ok(best[1].1.clone()),
            _ => this.split(default, &mut |_, default| Ok(default)),
        })
    }

    /// An insertion sort with every comparison made, so that it has no branch. It is stable, as Python's is.
    fn sorted(&mut self, items: &Term, key: &Term, is_reversed: bool) -> Path<Term> {
        let (items, mut parts) = (self.for_ranking(items, key)?, Vec::new());
        for (there, item) in self.gather(&items)? {
            let mut pair = None;
            self.when(there, &mut |this| this.ranked(item.clone(), key).map(|it| pair = Some(it)))?;
            parts.extend(pair.map(|pair| (there, Term::items(Container::Tuple, pair))));
        }
        let (pairs, count) = self.packed(&parts);
        let mut sorted: Vec<(Node, [Term; 2])> = Vec::new();
        for (length, pair) in (1..).zip(&pairs) {
            let Term::Items(_, pair) = pair else { return self.bail() };
            let there = self.graph.within(count, Interval::new(length, i64::MAX));
            let is_nan =
                self.and_then(there, &mut |this| this.compare(Comparison::NotEqual, &pair[0].1, &pair[0].1))?;
            self.bail_if(is_nan)?;
            sorted.push((there, [pair[0].1.clone(), pair[1].1.clone()]));
            for place in (1..sorted.len()).rev() {
                let (earlier, later) = (sorted[place - 1].1.clone(), sorted[place].1.clone());
                let comparison = if is_reversed { Comparison::Greater } else { Comparison::Less };
                let swaps = self.and_then(there, &mut |this| this.compare(comparison, &later[0], &earlier[0]))?;
                sorted[place - 1].1 = [0, 1].map(|nth| self.merge(swaps, &later[nth], &earlier[nth]));
                sorted[place].1 = [0, 1].map(|nth| self.merge(swaps, &earlier[nth], &later[nth]));
            }
        }
        self.container(Container::List, sorted.into_iter().map(|(there, [_, item])| (there, item)).collect())
    }
}
