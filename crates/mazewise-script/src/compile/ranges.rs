//! Guesses the range of each leaf of the state. A wrong guess costs only a new start of the search.
//!
//! The first states give a lower bound. A leaf that is used as an index probably takes every value that the index can. And
//! where the moves give a leaf only values from some interval, as `(phase + 1) % 6` does, it gets that interval.

use mazewise_search::budget::Budget;

use super::graph::{Action, Effect, Graph, Node, Op};
use super::{Constants, Specialiser};
use crate::interpret::Interpreter;
use crate::interval::Interval;
use crate::layout::Clock;
use crate::rules::Rules;

const MOST_ROUNDS: usize = 4;
/// An interval that follows only from the operations may be far too wide, so a larger one is not adopted.
const MOST_ADOPTED: u128 = 1 << 20;

/// The effects of expanding one state, before its layout is known.
pub(crate) struct Program {
    pub(super) graph: Graph,
    pub(super) effects: Vec<Effect>,
    /// The kernel takes only states whose leaves are in these.
    pub ranges: Vec<Interval>,
}

pub(super) fn each_action<'a>(effects: &'a [Effect], visit: &mut impl FnMut(&'a Action)) {
    for Effect { action, .. } in effects {
        visit(action);
        if let Action::Loop { body, .. } = action {
            each_action(body, visit);
        }
    }
}

/// The leaves that `index` may be, give or take a step.
fn leaves_behind(graph: &Graph, sources: &[(Node, Node)], index: Node) -> Vec<usize> {
    let (mut leaves, mut nodes) = (Vec::new(), vec![index]);
    for nth in 0..64 {
        let Some(&node) = nodes.get(nth) else { break };
        match graph.op(node) {
            Op::Leaf(leaf) => leaves.push(*leaf),
            // In `r + speed`, it is the earlier leaf that is the place.
            Op::Linear(terms, _) => nodes.extend(terms.iter().find(|term| term.1 == 1).map(|term| term.0)),
            Op::Narrowed(inner, _) => nodes.push(*inner),
            Op::Select(_, one, other) => nodes.extend([one, other]),
            Op::Phi(_) => nodes.extend(sources.iter().filter(|link| link.0 == node).map(|link| link.1)),
            _ => {}
        }
    }
    leaves
}

impl Program {
    /// `None` if the script is too large to compile, or no move of it can be.
    pub fn new(
        rules: &Rules,
        seen: &[Interval],
        stops_at_goals: bool,
        constants: &mut Constants,
        budget: &Budget,
    ) -> Option<Self> {
        let interpreter = Interpreter::new(&rules.map, budget);
        let mut ranges = seen.to_vec();
        // A leaf with one value so far would be folded away, and with it the signs of what it is.
        let mut trial =
            Vec::from_iter(ranges.iter().map(|it| Interval::new(it.least, it.most.max(it.least.saturating_add(1)))));
        for round in 0.. {
            let mut specialiser = Specialiser::new(rules, &interpreter, constants);
            let _ = specialiser.expand(&trial, stops_at_goals);
            if specialiser.is_too_large() {
                break;
            }
            let Specialiser { graph, effects, hints, sources, .. } = specialiser;
            let program = Self { graph, effects, ranges: trial };
            for (index, length) in hints.into_iter().filter(|_| round == 0) {
                let all = Interval::new(0, length - 1);
                let leaves = leaves_behind(&program.graph, &sources, index).into_iter();
                leaves
                    .filter(|&leaf| all.overlap(seen[leaf]).is_some())
                    .for_each(|leaf| ranges[leaf] = ranges[leaf].hull(all));
            }
            for (leaf, range) in ranges.iter_mut().enumerate() {
                let is_settled = |it: &Interval| it.size() <= MOST_ADOPTED && !program.drifts(leaf);
                *range = program.outputs(leaf).filter(is_settled).map_or(*range, |outputs| range.hull(outputs));
            }
            if ranges == program.ranges || round + 1 == MOST_ROUNDS {
                return Some(program).filter(|program| !program.yields().is_empty());
            }
            trial = ranges.clone();
        }
        None
    }

    /// The leaves, the cost and the earliest time of each.
    fn yields(&self) -> Vec<(&[Node], Node, Option<Node>)> {
        let mut yields = Vec::new();
        each_action(&self.effects, &mut |action| {
            if let Action::Yield { leaves, cost, earliest, .. } = action {
                yields.push((&leaves[..], *cost, *earliest));
            }
        });
        yields
    }

    fn outputs(&self, leaf: usize) -> Option<Interval> {
        self.yields().into_iter().map(|it| self.graph.interval(it.0[leaf])).reduce(Interval::hull)
    }

    /// Whether a move adds to a leaf, so that its interval would grow in every round.
    fn drifts(&self, leaf: usize) -> bool {
        let is_sum = |node: Node| {
            let adds_to_leaf = |term: &(Node, i64)| match self.graph.op(term.0) {
                Op::Leaf(_) => true,
                Op::Select(_, one, other) => {
                    [one, other].iter().any(|&&arm| matches!(self.graph.op(arm), Op::Linear(..)))
                }
                _ => false,
            };
            !matches!(self.graph.op(node), Op::Leaf(_)) && self.graph.as_linear(node).0.iter().any(adds_to_leaf)
        };
        self.yields().into_iter().any(|it| is_sum(it.0[leaf]))
    }

    /// The ranges that a packed state should have room for. Where all that the moves can give is only a little more than
    /// `ranges`, it is cheaper to test each state as it is expanded than each successor as it is made.
    pub fn room(&self) -> Vec<Interval> {
        let room = |(leaf, &range): (usize, &Interval)| {
            let spare = if self.ranges.len() <= 4 { range.size() / 8 + 1 } else { range.size() / 32 };
            Some(self.outputs(leaf).map_or(range, |it| it.hull(range)))
                .filter(|it| it.size() <= range.size() + spare)
                .unwrap_or(range)
        };
        self.ranges.iter().enumerate().map(room).collect()
    }

    /// The plainest clock that suits its moves.
    pub fn clock(&self) -> Clock {
        let clock = |(_, cost, earliest): (_, Node, Option<Node>)| match (self.graph.constant(cost), earliest) {
            _ if self.graph.is_real(cost) || earliest.is_some_and(|it| self.graph.is_real(it)) => Clock::Real,
            (Some(cost @ 1..), None) => Clock::Even(cost),
            _ => Clock::Short,
        };
        self.yields().into_iter().map(clock).reduce(Clock::joined).unwrap_or(Clock::Short)
    }
}
