//! For each node, the times at which a walker there can still get to a target, and the energy that it needs for that.
//!
//! It is a label-correcting search against the edges. A label is dropped if another has all of its times and needs no
//! more energy. Labels are taken latest first and then least needy first, so few are corrected.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Cycle, TimedGraph, Transition};
use super::progression::Progression;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::time::{NEVER, joint_period};

/// A walker that has at least this `energy` at one of these `times` can get to a target.
#[derive(Clone, Copy)]
pub(super) struct Chance {
    pub times: Progression,
    pub energy: u64,
}

impl Chance {
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.energy <= other.energy && self.times.covers(other.times)
    }
}

/// The least energy before an action that leaves at least `after`.
#[inline]
pub(super) fn energy_before(transition: &Transition, after: u64) -> u64 {
    if transition.charges { 1 } else { after + u64::from(transition.action.is_move()) }
}

const NONE: u32 = u32::MAX;

struct NeedLabel {
    chance: Chance,
    /// [`NONE`] once another label covers it.
    node: u32,
    /// The next label of the same node.
    next: u32,
}

/// The energy that a label needs, the step of its times, and its number.
type QueuedLabel = (u64, u64, u32);

pub(super) struct Backward<'a> {
    budget: &'a Budget<'a>,
    /// With `None`, energy is unlimited and no label needs any.
    capacity: Option<u64>,
    labels: Table<NeedLabel>,
    /// The first label of each node.
    heads: Table<u32>,
    queue: BinaryHeap<(u64, Reverse<QueuedLabel>)>,
    lease: Lease,
}

impl<'a> Backward<'a> {
    pub fn new(graph: &TimedGraph<'a>, capacity: Option<u64>) -> Result<Self, Limit> {
        let budget = graph.walk.budget;
        let heads = Table::filled(graph.len() as usize, NONE, budget)?;
        Ok(Self {
            budget,
            capacity,
            labels: Table::new(budget),
            heads,
            queue: BinaryHeap::new(),
            lease: budget.empty_lease(),
        })
    }

    #[inline]
    pub fn chances(&self, node: u32) -> impl Iterator<Item = Chance> + Clone {
        let first = self.labels.get(self.heads[node as usize] as usize);
        std::iter::successors(first, |label| self.labels.get(label.next as usize)).map(|label| label.chance)
    }

    /// Whether one label of `node` says all that `chance` does.
    #[inline]
    pub fn covers(&self, node: u32, chance: Chance) -> bool {
        self.chances(node).any(|known| known.covers(chance))
    }

    /// Adds a target, or a way to one. Its consequences wait for [`spread`](Self::spread).
    #[inline]
    pub fn add(&mut self, graph: &TimedGraph, node: u32, chance: Chance) -> Result<(), Limit> {
        if self.covers(node, chance) {
            return Ok(());
        }
        let idling = graph.idling(node, self.capacity.is_none());
        if let Some(times) = idling.and_then(|cycle| idling_into(chance.times, &cycle)) {
            self.insert(node, Chance { times, ..chance })?;
        }
        self.insert(node, chance)
    }

    /// Passes the labels back along the edges, but not to the nodes that `is_skipped`, until none is new.
    pub fn spread(&mut self, graph: &TimedGraph, is_skipped: impl Fn(u32) -> bool) -> Result<(), Limit> {
        while let Some((_, Reverse((.., label)))) = self.queue.pop() {
            let NeedLabel { chance, node, .. } = self.labels[label as usize];
            if node == NONE {
                continue;
            }
            self.budget.spend_overhead(12)?;
            for edge in graph.edges_into(node).iter().filter(|edge| !is_skipped(edge.node)) {
                let transition = graph.transition(edge.transition);
                let energy = self.capacity.map_or(0, |_| energy_before(transition, chance.energy));
                let Some(times) = chance.times.earlier(transition.duration) else { continue };
                if energy > self.capacity.unwrap_or(0) || self.covers(edge.node, Chance { times, energy }) {
                    continue;
                }
                for times in graph.departures(transition, times) {
                    self.add(graph, edge.node, Chance { times, energy })?;
                }
            }
        }
        Ok(())
    }

    fn insert(&mut self, node: u32, mut chance: Chance) -> Result<(), Limit> {
        if self.covers(node, chance) {
            return Ok(());
        }
        let mut previous = NONE;
        let mut at = self.heads[node as usize];
        while let Some(&NeedLabel { chance: other, next, .. }) = self.labels.get(at as usize) {
            self.budget.spend_overhead(1)?;
            if other.energy == chance.energy {
                chance.times = chance.times.joined(other.times).unwrap_or(chance.times);
            }
            if chance.covers(other) {
                self.labels[at as usize].node = NONE;
                *self.labels.get_mut(previous as usize).map_or(&mut self.heads[node as usize], |it| &mut it.next) =
                    next;
            } else {
                previous = at;
            }
            at = next;
        }
        let label = u32::try_from(self.labels.len()).ok().filter(|&label| label != NONE).ok_or(Limit::Memory)?;
        let next = std::mem::replace(&mut self.heads[node as usize], label);
        self.labels.push(NeedLabel { chance, node, next })?;
        self.lease.cover(2 * size_of::<[u64; 4]>() * (self.queue.len() + 1))?;
        self.queue.push((chance.times.last, Reverse((chance.energy, chance.times.step, label))));
        Ok(())
    }
}

/// Times from which going round `cycle` some number of times ends at one of `times`.
///
/// Going round keeps the time's remainder modulo the cycle's duration. So an earlier time qualifies if one of `times`
/// that the cycle can end at has its remainder, and a long enough run of `times` has all that its own step allows.
fn idling_into(times: Progression, cycle: &Cycle) -> Option<Progression> {
    let Cycle { window, duration, .. } = *cycle;
    let ends = times.between(window.first, window.last.saturating_add(duration))?;
    let (step, span) = match ends.step {
        NEVER => (duration, 0),
        step => {
            let joint = Some(joint_period(step, duration)).filter(|&joint| joint != NEVER)?;
            (duration / (joint / step), joint - step)
        }
    };
    let last =
        if ends.last == NEVER { NEVER } else { ends.last.checked_sub(span).filter(|&last| last >= ends.first)? };
    Progression::new(window.first + (ends.first - window.first) % step, last, step)
}
