//! Lengths, indices and look-ups.

use super::constants::{BORDER, Column, KeyShape};
use super::graph::{Binary, FALSE, Node, TRUE};
use super::interval::Interval;
use super::term::{Class, Options, Term};
use super::{Path, Specialiser};
use crate::value::compare::Comparison;
use crate::value::{Container, Value};

/// A constant with no more items than this is searched by comparing each.
const FEW_KEYS: usize = 4;

fn are_all(options: &Options, test: impl Fn(&Value) -> bool) -> bool {
    options.iter().flatten().all(test)
}

impl Specialiser<'_> {
    pub fn length(&mut self, items: &Term) -> Path<Node> {
        match items {
            Term::Range([_, _, length]) => Ok(*length),
            Term::Items(Container::Set, parts) => {
                let distinct = self.without_repeats(parts)?;
                self.length(&Term::Items(Container::List, distinct))
            }
            Term::Items(_, parts) => Ok(self.graph.linear(&Vec::from_iter(parts.iter().map(|part| (part.0, 1))), 0)),
            _ => self.coded(items, |it| Some(it.len()? as i64)),
        }
    }

    fn read(&mut self, column: &Column, place: Node) -> Path<Term> {
        match column {
            Column::Values(options) => self.choice(place, options.clone()),
            Column::Numbers(table) if table.interval.is_none() => Ok(Term::Real(self.graph.load(table, place))),
            Column::Numbers(table) => Ok(Term::Int(self.graph.load(table, place))),
            Column::Coded(table, options) => {
                let code = self.graph.load(table, place);
                self.choice(code, options.clone())
            }
        }
    }

    /// What a loop gets in this turn, which is below the length.
    pub fn nth(&mut self, items: &Term, nth: Node) -> Path<Term> {
        let range = match (items, self.graph.constant(nth)) {
            (Term::Known(items), Some(nth)) if (0..items.len().unwrap_or(0) as i64).contains(&nth) => {
                return Ok(Term::Known(items.nth(nth as usize)));
            }
            (Term::Known(Value::Range(range)), _) => [range.start, range.step].map(|it| self.graph.int(it)),
            (&Term::Range([start, step, _]), _) => [start, step],
            (Term::Items(_, parts), _) => {
                let (items, _) = self.packed(parts);
                let cases =
                    (0..).zip(items).map(|(place, item)| (self.graph.within(nth, Interval::point(place)), item));
                let cases = Vec::from_iter(cases.filter(|case| case.0 != FALSE));
                let merged =
                    cases.into_iter().reduce(|(_, earlier), (test, item)| (test, self.merge(test, &item, &earlier)));
                return merged.map_or_else(|| self.bail(), |(_, item)| Ok(item));
            }
            (Term::Choice(index, options), Some(nth)) if options.len() <= super::term::MOST_OPTIONS => {
                let item = |it: &Value| (0..it.len()? as i64).contains(&nth).then(|| it.nth(nth as usize));
                return self.choice(*index, options.iter().map(|it| item(it.as_ref()?)).collect());
            }
            _ => {
                let Some((index, options)) = self.as_choice(items) else { return self.bail() };
                let flat = self.constants.flat(&options, false, self.budget);
                let flat = self.or_bail(flat)?;
                let start = self.ints_by_index(index, &flat.starts)?;
                let place = self.graph.linear(&[(start, 1), (nth, 1)], 0);
                return self.read(&flat.items, place);
            }
        };
        let offset = self.graph.binary(Binary::Multiply, range[1], nth);
        let item = self.graph.linear(&[(range[0], 1), (offset, 1)], 0);
        Ok(self.int_term(item))
    }

    pub fn at(&mut self, cell: [Node; 2]) -> Path<Term> {
        let size = self.rules.map.size;
        let [row, column] = [0, 1].map(|axis| {
            self.hints.push((cell[axis], size[axis]));
            let within_border = self.graph.plus(cell[axis], BORDER as i64);
            self.capped(within_border, size[axis] + 2 * BORDER as i64 - 1)
        });
        let place = self.graph.linear(&[(row, size[1] + 2 * BORDER as i64), (column, 1)], 0);
        let map = self.constants.map(&self.rules.map, self.budget);
        self.or_bail(map).and_then(|map| self.read(&map, place))
    }

    pub fn index(&mut self, items: &Term, index: &Term, is_literal: bool) -> Path<Term> {
        let options = self.as_choice(items).map(|it| it.1);
        let is_of = |kind| options.as_ref().is_some_and(|it| are_all(it, |it| it.container() == Some(kind)));
        if is_of(Container::Dict) || matches!(items, Term::Items(Container::Dict, _)) {
            return self
                .get(items, index, &Term::Undefined)
                .and_then(|value| self.split(&value, &mut |_, value| Ok(value)));
        }
        if is_of(Container::Array) && matches!(index.class(), Some(Class::Items(Container::Tuple, _))) {
            return self
                .exactly(index, None)?
                .iter()
                .try_fold(items.clone(), |part, index| self.index(&part, index, is_literal));
        }
        let has_positions = match (items, &options) {
            (Term::Items(kind, _), _) => matches!(kind, Container::Tuple | Container::List | Container::Move),
            (_, Some(options)) => are_all(options, |it| it.indexed_len().is_some()),
            _ => matches!(items, Term::Range(_)),
        };
        if !has_positions {
            return self.bail();
        }
        let (mut index, length) = (self.int(index)?, self.length(items)?);
        if is_literal && self.graph.interval(index).most < 0 {
            index = self.graph.linear(&[(index, 1), (length, 1)], 0);
        }
        self.hints.push((index, self.graph.interval(length).most));
        let tests = [self.graph.within(index, Interval::new(0, i64::MAX)), self.graph.less(index, length)];
        let is_inside = self.graph.all(&tests);
        self.bail_unless(is_inside)?;
        self.nth(items, index)
    }

    pub fn get(&mut self, dict: &Term, key: &Term, default: &Term) -> Path<Term> {
        let Some((_, options)) = self.as_choice(dict) else {
            return self.pairs(dict)?.into_iter().try_fold(default.clone(), |rest, [own, value]| {
                let is_it = self.compare(Comparison::Equal, &own, key)?;
                Ok(self.merge(is_it, &value, &rest))
            });
        };
        if !are_all(&options, |it| it.container() == Some(Container::Dict)) {
            return self.bail();
        }
        let place = self.look_up(dict, key)?;
        let flat = self.constants.flat(&options, true, self.budget);
        let (flat, is_there, place) = (self.or_bail(flat)?, self.graph.is_nonzero(place), self.graph.plus(place, -1));
        self.fork(is_there, &mut |this, is_there| {
            if is_there { this.read(&flat.items, place) } else { Ok(default.clone()) }
        })
    }

    fn key_shape(&mut self, key: &Term, point: &mut Vec<Node>) -> Path<KeyShape> {
        match key.class() {
            Some(Class::Items(kind @ (Container::Tuple | Container::List), _)) => {
                let shapes =
                    self.exactly(key, None)?.iter().map(|part| self.key_shape(part, point)).collect::<Path<_>>()?;
                Ok(KeyShape::Items(kind == Container::List, shapes))
            }
            Some(Class::Other) => self.symbol_code(key).map(|code| point.push(code)).map(|()| KeyShape::Symbol),
            _ => self.int(key).map(|node| point.push(node)).map(|()| KeyShape::Int),
        }
    }

    pub fn symbol_code(&mut self, symbol: &Term) -> Path<Node> {
        let mut constants = std::mem::take(self.constants);
        let code = self.coded(symbol, |it| constants.code(it));
        *self.constants = constants;
        code
    }

    /// One more than the place of `key` among the items of constant containers, or 0.
    fn look_up(&mut self, containers: &Term, key: &Term) -> Path<Node> {
        let Some((index, options)) = self.as_choice(containers) else { return self.bail() };
        let mut point = vec![index];
        let shape = self.key_shape(key, &mut point)?;
        let is_searchable = |it: &Value| it.container().is_some_and(|kind| kind != Container::Array);
        if !are_all(&options, is_searchable)
            || !shape.is_hashable() && !are_all(&options, |it| matches!(it, Value::Sequence(_)))
        {
            return self.bail();
        }
        let directory = self.constants.directory(&options, shape, point.len(), self.budget);
        let directory = self.or_bail(directory)?;
        let (mut number, mut is_in_box) = (FALSE, TRUE);
        for (&along, &side) in point.iter().zip(&directory.sides) {
            number = self.graph.linear(&[(number, side.size() as i64), (along, 1)], side.least.wrapping_neg());
            let is_within = self.graph.within(along, side);
            is_in_box = self.graph.both(is_in_box, is_within);
        }
        let entry = directory.sorted.as_ref().map_or(number, |sorted| self.graph.search(sorted, number));
        let place = self.graph.load(&directory.places, entry);
        Ok(self.graph.select(is_in_box, place, FALSE))
    }

    pub fn is_among(&mut self, item: &Term, parts: &[(Node, Term)]) -> Path<Node> {
        parts.iter().try_fold(FALSE, |found, (there, own)| {
            let is_it = self.and_then(*there, &mut |this| this.compare(Comparison::Equal, own, item))?;
            Ok(self.graph.either(found, is_it))
        })
    }

    /// `None` for a string, which is left to be tabulated.
    pub fn contains(&mut self, items: &Term, item: &Term) -> Option<Path<Node>> {
        Some(match (items, items.class()) {
            (Term::Items(Container::Dict, _), _) => self.gather(items).and_then(|keys| self.is_among(item, &keys)),
            (Term::Items(_, parts), _) => self.is_among(item, parts),
            (Term::Generator(_), _) => self.finds(items, &mut |this, own| this.compare(Comparison::Equal, &own, item)),
            (Term::Known(Value::Range(range)), _) if range.step == 1 => self.int(item).map(|item| {
                self.graph.within(item, Interval::new(range.start, range.start.saturating_add(range.length as i64 - 1)))
            }),
            (&Term::Range([start, TRUE, length]), _) => self.int(item).and_then(|item| {
                let offset = self.add(item, start, -1)?;
                let tests = [self.graph.within(offset, Interval::new(0, i64::MAX)), self.graph.less(offset, length)];
                Ok(self.graph.all(&tests))
            }),
            (_, Some(Class::Items(_, ..=FEW_KEYS))) => {
                let parts = self.parts(items)?;
                self.is_among(item, &parts)
            }
            _ if are_all(&self.as_choice(items)?.1, |it| it.container().is_some()) => {
                self.look_up(items, item).map(|place| self.graph.is_nonzero(place))
            }
            _ => return None,
        })
    }

    /// As `items.index(item)`.
    pub fn position(&mut self, items: &Term, item: &Term) -> Option<Path<Node>> {
        if let Term::Items(Container::Tuple | Container::List, _) = items {
            return Some(self.exactly(items, None).and_then(|items| {
                let mut position = self.graph.int(-1);
                for (place, own) in items.iter().enumerate().rev() {
                    let (is_it, place) = (self.compare(Comparison::Equal, own, item)?, self.graph.int(place as i64));
                    position = self.graph.select(is_it, place, position);
                }
                let is_missing = self.graph.less(position, FALSE);
                self.bail_if(is_missing).map(|()| position)
            }));
        }
        items.known().filter(|it| matches!(it.container(), Some(Container::Tuple | Container::List)))?;
        Some(self.look_up(items, item).and_then(|place| {
            let is_there = self.graph.is_nonzero(place);
            self.bail_unless(is_there).map(|()| self.graph.plus(place, -1))
        }))
    }
}
