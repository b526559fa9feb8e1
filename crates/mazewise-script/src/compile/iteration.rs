//! Goes through the items of a term: unrolled if they are few, and else in a loop of the kernel.

use super::graph::{Binary, FALSE, Node, TRUE};
use super::term::{Generator, MOST_ITEMS, Source, Term};
use super::walk::Sink;
use super::{Path, Specialiser};
use crate::value::{Container, Value, sets};

/// A loop whose length varies is unrolled only if it can't be longer than this.
const MOST_OPTIONAL_TURNS: i64 = 6;
/// Once the graph has this many nodes, only the shortest loops are still unrolled.
const NODES_TO_UNROLL: usize = 5000;

impl<'a> Specialiser<'a> {
    pub fn may_unroll(&self) -> bool {
        self.graph.len() < NODES_TO_UNROLL
    }

    pub fn generator(&self, source: Source) -> Term {
        Term::Generator(Generator { source: Some(source).into(), loops: self.loops }.into())
    }

    pub fn iterate(&mut self, items: &Term, sink: Sink<'_, 'a>) -> Path<()> {
        self.tick()?;
        match items {
            Term::Either(_) | Term::Undefined => {
                self.split(items, &mut |this, items| this.iterate(&items, sink).map(|()| Term::Undefined)).map(drop)
            }
            // The order of a set that is made as the kernel runs is not worked out.
            Term::Items(Container::Set, _) => self.bail(),
            Term::Items(Container::Dict, _) => self.pairs(items)?.into_iter().try_for_each(|[key, _]| sink(self, key)),
            Term::Generator(generator) => match generator.source.take().filter(|_| generator.loops == self.loops) {
                Some(source) => stacker::maybe_grow(128 << 10, 1 << 20, || self.generate(source, sink)),
                None => self.bail(),
            },
            Term::Items(_, parts) => {
                parts.iter().try_for_each(|(there, item)| self.when(*there, &mut |this| sink(this, item.clone())))
            }
            _ => {
                let length = self.length(items)?;
                self.count(length, &mut |this, nth| this.nth(items, nth).and_then(|item| sink(this, item)))
            }
        }
    }

    /// Runs `turn` for each number below `length`.
    fn count(&mut self, length: Node, turn: &mut dyn FnMut(&mut Self, Node) -> Path<()>) -> Path<()> {
        let most = self.graph.interval(length).most;
        let is_fixed = self.graph.constant(length).is_some() && most <= MOST_ITEMS as i64;
        if most <= MOST_OPTIONAL_TURNS || is_fixed && (self.may_unroll() || self.gathering > 0) {
            return (0..most).try_for_each(|nth| {
                let nth = self.graph.int(nth);
                let is_there = self.graph.less(nth, length);
                self.when(is_there, &mut |this| turn(this, nth))
            });
        }
        let has_any = self.graph.less(FALSE, length);
        self.when(has_any, &mut |this| {
            this.repeat(most - 1, &mut |this, nth| {
                turn(this, nth)?;
                let next = this.graph.plus(nth, 1);
                Ok(this.graph.less(next, length))
            })
        })
    }

    fn generate(&mut self, source: Source, sink: Sink<'_, 'a>) -> Path<()> {
        match source {
            Source::Call(closure, slots) => self.inline(&closure, slots, sink).map(drop),
            Source::Enumerate(items, first) => self
                .with_variable(self.int_term(first), |this, slot| {
                    this.iterate(&items, &mut |this, item| {
                        let number = this.slots[slot].clone();
                        let node = this.int(&number)?;
                        let next = this.add(node, TRUE, 1)?;
                        this.slots[slot] = this.int_term(next);
                        sink(this, Term::items(Container::Tuple, [number, item]))
                    })
                })
                .map(drop),
            Source::Zip(columns) => {
                let columns = columns.iter().map(|it| self.settled(it)).collect::<Path<Vec<_>>>()?;
                let lengths = columns.iter().map(|it| self.length(it)).collect::<Path<Vec<_>>>()?;
                let length = lengths.into_iter().reduce(|one, other| self.graph.binary(Binary::Min, one, other));
                self.count(length.unwrap_or(FALSE), &mut |this, nth| {
                    let row = columns.iter().map(|column| Ok((TRUE, this.nth(column, nth)?))).collect::<Path<_>>()?;
                    this.container(Container::Tuple, row).and_then(|row| sink(this, row))
                })
            }
            Source::Reversed(Term::Items(Container::Tuple | Container::List, parts)) => {
                self.iterate(&Term::Items(Container::List, parts.iter().rev().cloned().collect()), sink)
            }
            Source::Reversed(items) => {
                let is_set = |it: &Value| it.container() == Some(Container::Set);
                if self
                    .as_choice(&items)
                    .map_or(!matches!(items, Term::Range(_)), |it| it.1.iter().flatten().any(is_set))
                {
                    return self.bail();
                }
                let length = self.length(&items)?;
                self.count(length, &mut |this, nth| {
                    let nth = this.graph.linear(&[(length, 1), (nth, -1)], -1);
                    this.nth(&items, nth).and_then(|item| sink(this, item))
                })
            }
        }
    }

    /// The same items, in something that has a length and positions.
    fn settled(&mut self, items: &Term) -> Path<Term> {
        match items {
            Term::Known(_) | Term::Choice(..) | Term::Range(_) => Ok(items.clone()),
            _ => Ok(Term::Items(Container::List, self.gather(items)?.into())),
        }
    }

    /// Each item, with the test for whether it is there. The kernel bails if they need a loop.
    pub fn gather(&mut self, items: &Term) -> Path<Vec<(Node, Term)>> {
        let (live, loops, mut parts) = (self.live, self.loops, Vec::new());
        self.gathering += 1;
        let outcome = self.iterate(items, &mut |this, item| {
            parts.extend((this.loops == loops).then(|| (if this.live == live { TRUE } else { this.live }, item)));
            if this.loops == loops && parts.len() <= 4 * MOST_ITEMS { Ok(()) } else { this.bail() }
        });
        self.gathering -= 1;
        outcome.map(|()| parts)
    }

    /// The items, of which the kernel makes sure that there are `wanted`. Without that, their number must be known.
    pub fn exactly(&mut self, items: &Term, wanted: Option<usize>) -> Path<Vec<Term>> {
        let parts = self.gather(items)?;
        let (mut items, count) = self.packed(&parts);
        let wanted = wanted.unwrap_or(items.len());
        let expected = self.graph.int(wanted as i64);
        let is_right = self.graph.equal(count, expected);
        self.bail_unless(is_right)?;
        items.resize(wanted, Term::Undefined);
        Ok(items)
    }

    /// Moves the items that are there to the front, and counts them.
    pub fn packed(&mut self, parts: &[(Node, Term)]) -> (Vec<Term>, Node) {
        let (mut items, mut count): (Vec<Term>, _) = (Vec::new(), FALSE);
        for (there, item) in parts {
            // An item goes to the place after those so far. If it isn't there, the next overwrites it.
            for (place, earlier) in items.iter_mut().enumerate().skip(self.graph.interval(count).least as usize) {
                let place = self.graph.int(place as i64);
                let is_its_place = self.graph.equal(count, place);
                *earlier = self.merge(is_its_place, item, earlier);
            }
            items.push(item.clone());
            count = self.graph.linear(&[(count, 1), (*there, 1)], 0);
        }
        (items, count)
    }

    /// A tuple, a list or a set, which is a constant if its items are.
    pub fn container(&mut self, kind: Container, parts: Vec<(Node, Term)>) -> Path<Term> {
        let values = parts
            .iter()
            .map(|(there, item)| item.known().filter(|_| *there == TRUE).cloned())
            .collect::<Option<Vec<_>>>();
        let value = match (values, kind) {
            (None, Container::Set) if parts.iter().any(|part| part.1.is_mutable()) => return self.bail(),
            (None, _) => return Ok(Term::Items(kind, parts.into())),
            (Some(values), Container::Set) => sets::of(values, self.budget),
            (Some(values), _) => Value::sequence(kind, values, self.budget),
        };
        self.or_bail(value).map(Term::Known)
    }

    /// The keys and the values of a dict that is made as the kernel runs.
    pub fn pairs(&mut self, dict: &Term) -> Path<Vec<[Term; 2]>> {
        let Term::Items(Container::Dict, parts) = dict else { return self.bail() };
        parts.iter().map(|(_, pair)| self.exactly(pair, Some(2)).map(|it| [it[0].clone(), it[1].clone()])).collect()
    }
}
