//! Loops whose number of turns isn't known, and so can't be unrolled.
//!
//! The body is compiled for a guess at what each variable can be at its top, which at first is just its value on entry. If
//! a variable comes round as something else, the guess is widened and the body compiled again, until it is a fixed point.
//! A number that changes gets a phi node. Its interval is widened in a few big steps, and the loop tests that it stays
//! there, so that the arithmetic inside needs no tests of overflow.

use super::graph::{Action, Carried, Effect, FALSE, Node, Op, TRUE};
use super::interval::Interval;
use super::term::{Class, Term};
use super::{Dead, Path, Specialiser};
use crate::value::Value;

const MOST_ROUNDS: usize = 8;
/// Each interval that a phi can have, and the wider one within which a test may be trusted to keep it there.
const WIDTHS: [[Interval; 2]; 4] = [
    [Interval::FLAG; 2],
    [Interval::within(1 << 29), Interval::within((1 << 29) + (1 << 20))],
    [Interval::within(1 << 60), Interval::within((1 << 60) + (1 << 50))],
    [Interval::ALL; 2],
];

/// A phi, and what flows into it.
type Link = (Node, Node);

impl Specialiser<'_> {
    /// Runs `turn` at least once, and for as long as the test that it gives is true. It is given the number of its turn,
    /// and must end the loop before that passes `last`.
    pub fn repeat(&mut self, last: i64, turn: &mut dyn FnMut(&mut Self, Node) -> Path<Node>) -> Path<()> {
        let (live, entry, effects, exits) = (self.live, self.slots.clone(), self.effects.len(), self.exit_counts());
        let first_node = self.graph.len();
        let counter = self.graph.phi(Some(Interval::new(0, last.max(1))));
        let mut top = entry.clone();
        for _ in 0..MOST_ROUNDS {
            (self.live, self.slots) = (live, top.clone());
            self.loops += 1;
            let goes_on = turn(self, counter);
            self.loops -= 1;
            let (mut nexts, mut is_fixed) = (Vec::new(), true);
            for (slot, guess) in top.iter_mut().enumerate().filter(|_| goes_on.is_ok()) {
                let next = self.slots.get(slot).cloned().unwrap_or(Term::Undefined);
                if self.link(guess, &next, first_node, &mut nexts).is_none() {
                    let unknown = self.graph.phi(Some(Interval::FLAG));
                    let union = self.merge(unknown, guess, &next);
                    (*guess, is_fixed) = (self.widened(&union, guess), false);
                }
            }
            if !is_fixed {
                self.effects.truncate(effects);
                self.targets.iter_mut().zip(&exits).for_each(|(target, &count)| target.truncate(count));
                continue;
            }
            let mut firsts = vec![(counter, FALSE)];
            if top.iter().zip(&entry).any(|(guess, first)| self.link(guess, first, first_node, &mut firsts).is_none()) {
                break;
            }

            nexts.push((counter, self.graph.plus(counter, 1)));
            let carried = self.carried(&firsts, &nexts, counter);
            let again = goes_on.as_ref().map_or(FALSE, |&test| self.graph.both(self.live, test));
            let body = self.effects.split_off(effects);
            for (phi, first) in firsts {
                let fits = self.fits(first, phi);
                let escapes = self.graph.not(fits);
                self.effects.push(Effect { when: self.graph.both(live, escapes), action: Action::Bail });
            }
            self.effects.push(Effect { when: live, action: Action::Loop { carried, body, again } });
            let ends = self.graph.not(goes_on?);
            self.live =
                if exits == self.exit_counts() && ends != FALSE { live } else { self.graph.both(self.live, ends) };
            return if self.live == FALSE { Err(Dead) } else { Ok(()) };
        }
        self.effects.truncate(effects);
        self.targets.iter_mut().zip(&exits).for_each(|(target, &count)| target.truncate(count));
        self.live = live;
        self.bail()
    }

    fn fits(&mut self, value: Node, phi: Node) -> Node {
        if self.graph.is_real(phi) { TRUE } else { self.graph.within(value, self.graph.interval(phi)) }
    }

    fn carried(&mut self, firsts: &[Link], nexts: &[Link], counter: Node) -> Vec<Carried> {
        let mut phis = Vec::from_iter(firsts.iter().chain(nexts).map(|link| link.0));
        phis.sort_unstable();
        phis.dedup();
        let carried = |phi: Node| {
            // A case of an `Either` that doesn't hold keeps whatever value it had.
            let [first, next] =
                [firsts, nexts].map(|links| links.iter().find(|link| link.0 == phi).map_or(phi, |link| link.1));
            self.sources.push((phi, first));
            let fits = if phi == counter { TRUE } else { self.fits(next, phi) };
            Carried { phi, first, next, escapes: self.graph.not(fits) }
        };
        phis.into_iter().map(carried).collect()
    }

    /// Says how `value` flows into the phis of `guess`, which are those from `first_node` on. `None` if it can't.
    fn link(&mut self, guess: &Term, value: &Term, first_node: usize, links: &mut Vec<Link>) -> Option<()> {
        let is_phi =
            |this: &Self, node: Node| node.0 as usize >= first_node && matches!(this.graph.op(node), Op::Phi(_));
        match guess {
            Term::Undefined => {}
            _ if guess.is_same(value) => {}
            &Term::Int(phi) | &Term::Real(phi) if is_phi(self, phi) && guess.class() == value.class() => {
                let node = self.number(value)?;
                WIDTHS.iter().find(|[own, trusted]| {
                    *own == self.graph.interval(phi) && trusted.covers(self.graph.interval(node))
                })?;
                links.push((phi, node));
            }
            Term::Choice(phi, options) if is_phi(self, *phi) => {
                let (index, values) = self.as_choice(value)?;
                let place = |value: &Value| {
                    options.iter().position(|own| own.as_ref().is_some_and(|own| own.is_identical(value)))
                };
                let places =
                    values.iter().map(|it| it.as_ref().map_or(Some(None), |it| place(it).map(|it| Some(it as i64))));
                links.push((*phi, self.ints_by_index(index, &places.collect::<Option<Vec<_>>>()?).ok()?));
            }
            Term::Items(_, parts) if guess.class() == value.class() => {
                for (own, given) in parts.iter().zip(self.parts(value)?.iter()) {
                    self.link(&own.1, &given.1, first_node, links).filter(|()| own.0 == given.0)?;
                }
            }
            Term::Either(cases) if cases.iter().all(|case| is_phi(self, case.0)) => {
                let mut tests = vec![None; cases.len()];
                for (test, term) in value.cases() {
                    let is_for = |own: &Term| matches!(own, Term::Undefined) == matches!(term, Term::Undefined);
                    let (nth, own) = (0..cases.len())
                        .filter(|&nth| tests[nth].is_none() && is_for(&cases[nth].1))
                        .find_map(|nth| {
                            let mut own = Vec::new();
                            self.link(&cases[nth].1, &term, first_node, &mut own).map(|()| (nth, own))
                        })?;
                    tests[nth] = Some(test);
                    links.extend(own);
                }
                links.extend(cases.iter().zip(tests).map(|(case, test)| (case.0, test.unwrap_or(FALSE))));
            }
            _ => return None,
        }
        Some(())
    }

    /// A term for every value like `union`, which keeps whatever that has in common with the earlier `guess`.
    fn widened(&mut self, union: &Term, guess: &Term) -> Term {
        match (union, union.class()) {
            (Term::Known(_), _) => union.clone(),
            _ if union.is_same(guess) => union.clone(),
            (Term::Either(cases), _) => {
                let case = |(_, term): &(Node, Term)| {
                    (self.graph.phi(Some(Interval::FLAG)), self.widened(term, &Term::Undefined))
                };
                Term::Either(cases.iter().map(case).collect())
            }
            (Term::Items(kind, parts), _) => {
                let earlier = self.parts(guess).filter(|it| it.len() == parts.len());
                let part = |(nth, (there, part)): (usize, &(Node, Term))| {
                    let part = self.widened(part, earlier.as_ref().map_or(&Term::Undefined, |it| &it[nth].1));
                    (*there == TRUE).then_some((TRUE, part))
                };
                parts
                    .iter()
                    .enumerate()
                    .map(part)
                    .collect::<Option<_>>()
                    .map_or(Term::Undefined, |parts| Term::Items(*kind, parts))
            }
            (_, Some(Class::Real)) => Term::Real(self.graph.phi(None)),
            (_, Some(Class::Int)) => {
                let needed = self.number(union).map_or(Interval::ALL, |node| self.graph.interval(node));
                Term::Int(self.graph.phi(WIDTHS.iter().map(|it| it[0]).find(|width| width.covers(needed))))
            }
            (Term::Choice(_, options), _) => {
                let mut distinct: Vec<Option<Value>> = Vec::new();
                for value in options.iter().flatten().take(1000) {
                    distinct.extend(
                        (!distinct.iter().flatten().any(|own| own.is_identical(value))).then(|| Some(value.clone())),
                    );
                }
                Term::Choice(self.graph.phi(Some(Interval::new(0, distinct.len() as i64))), distinct.into())
            }
            _ => Term::Undefined,
        }
    }
}
