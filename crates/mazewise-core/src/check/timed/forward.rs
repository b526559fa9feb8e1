//! Follows the true walker through the graph in order of time, and reports each way in which it first gets stuck.
//!
//! A label stands for a progression of times at one node. Its times all have one outlook, so a label that is stuck is
//! an answer, and no route goes on from it.

use super::graph::TimedGraph;
use super::progression::Progression;
use super::verdicts::{Outlook, Verdicts};
use crate::budget::{Dictionary, Limit, Table};
use crate::check::judge::is_accepted;
use crate::check::stuck::FatalMove;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::search::queue::Queue;
use crate::time::NEVER;

/// Which of the walkers that differ only in their energy are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Energy {
    /// The one with most, which can go wherever the others can, though they may be stuck where it isn't.
    Most,
    Each,
}

#[derive(Clone, Copy)]
struct ArrivalLabel {
    node: u32,
    times: Progression,
    /// Moves since the energy was last full.
    spent: u64,
    is_stuck: bool,
    /// It gets to its later times by idling at its node.
    idles: bool,
    /// The label that it came from and the transition that it took, unless it is the start.
    parent: Option<(u32, u32)>,
}

pub(in crate::check) struct Forward<'v, 'a> {
    maze: &'v Maze,
    verdicts: &'v Verdicts<'a>,
    energy: Energy,
    /// The nodes from which a walker might get stuck. No other is visited.
    is_at_risk: Table<bool>,
    labels: Table<ArrivalLabel>,
    queue: Queue<u32>,
    /// For each node, energy, step and remainder: the last time that has been expanded, and the energy then spent.
    /// Labels are expanded in order of their first times, so the times before that one are done too.
    expanded: Dictionary<(u32, u64, u64, u64), (u64, u64)>,
    fatal_moves: Dictionary<FatalMove, ()>,
    parts: Table<(Progression, Outlook)>,
    /// Whether a walker that wasn't followed, for having less energy, may have been stuck.
    pub may_have_missed: bool,
}

impl<'v, 'a> Forward<'v, 'a> {
    /// `maze` is the true walker's.
    pub fn new(maze: &'v Maze, verdicts: &'v Verdicts<'a>, energy: Energy) -> Result<Self, Limit> {
        let budget = verdicts.graph.walk.budget;
        let mut forward = Self {
            maze,
            verdicts,
            energy,
            is_at_risk: nodes_at_risk(verdicts)?,
            labels: Table::new(budget),
            queue: Queue::new(0, budget),
            expanded: Dictionary::new(budget),
            fatal_moves: Dictionary::new(budget),
            parts: Table::new(budget),
            may_have_missed: false,
        };
        forward.offer(TimedGraph::START, Progression::only(0), 0, None)?;
        Ok(forward)
    }

    /// A route for the next fatal move, which is a quickest among the walkers that are followed.
    pub fn next(&mut self) -> Result<Option<Route>, Limit> {
        let graph = &self.verdicts.graph;
        while let Some((time, number)) = self.queue.pop()? {
            let label = self.labels[number as usize];
            if !label.is_stuck {
                self.expand(number)?;
                continue;
            }
            let action = label.parent.map(|(_, transition)| graph.transition(transition).action);
            if self.fatal_moves.insert((graph.state(label.node).cell, action), ())?.is_none() {
                return if time > self.maze.units().most { Err(Limit::Range) } else { self.route(number).map(Some) };
            }
        }
        Ok(None)
    }

    fn expand(&mut self, number: u32) -> Result<(), Limit> {
        let graph = &self.verdicts.graph;
        let ArrivalLabel { node, times, spent, .. } = self.labels[number as usize];
        let Some(new_times) = self.unexpanded(node, times, spent) else { return Ok(()) };
        self.expanded.insert(self.key(node, times, spent), (times.last, spent))?;
        graph.walk.budget.spend(1)?;

        let capacity = self.maze.settings().energy_capacity;
        for edge in graph.edges_from(node) {
            let transition = graph.transition(edge.transition);
            let spent = match capacity {
                Some(capacity) if transition.action.is_move() && spent == capacity => continue,
                Some(_) if !transition.charges => spent + u64::from(transition.action.is_move()),
                _ => 0,
            };
            for departures in graph.departures(transition, new_times) {
                let arrivals = match self.maze.units() {
                    units if units.is_real() => {
                        Some(Progression::only(units.sum(departures.first, transition.duration)))
                    }
                    _ => departures.later(transition.duration),
                };
                self.offer(edge.node, arrivals.ok_or(Limit::Range)?, spent, Some((number, edge.transition)))?;
            }
        }
        Ok(())
    }

    fn offer(&mut self, node: u32, times: Progression, spent: u64, parent: Option<(u32, u32)>) -> Result<(), Limit> {
        let graph = &self.verdicts.graph;
        graph.walk.budget.spend_overhead(6)?;
        let times = self.with_repeats(node, times);
        if !self.is_at_risk[node as usize] || self.unexpanded(node, times, spent).is_none() {
            return Ok(());
        }
        let energy = self.verdicts.capacity.map_or(0, |capacity| capacity - spent);
        self.may_have_missed |= self.energy == Energy::Most
            && self.verdicts.capacity.is_some()
            && self.verdicts.may_be_stuck(node, times, energy);

        self.verdicts.split(node, times, energy, &mut self.parts)?;
        let mut unused = Table::new(graph.walk.budget);
        for nth in 0..self.parts.len() {
            let (times, outlook) = self.parts[nth];
            let label = ArrivalLabel { node, times, spent, is_stuck: outlook == Outlook::Stuck, idles: false, parent };
            let idled = if label.is_stuck { None } else { self.idled(&label, energy, &mut unused)? };
            if let Some(idled) = idled {
                self.push(ArrivalLabel { times: idled, idles: true, ..label })?;
            }
            if !(idled.is_some_and(|idled| idled.covers(times)) || label.is_stuck && self.is_excused(&label)) {
                self.push(label)?;
            }
        }
        Ok(())
    }

    /// Once only the patrols and pulses change, a walker fares as it would a whole period later. So a lone time may
    /// stand for those too, which lets the search end where the walker can't idle.
    fn with_repeats(&self, node: u32, times: Progression) -> Progression {
        let settles = self.maze.world.schedule.as_ref().map_or(0, |schedule| schedule.last_change);
        if times.step != NEVER || times.first < settles {
            return times;
        }
        let graph = &self.verdicts.graph;
        Progression::new(times.first, NEVER, graph.walk.map_period(&graph.state(node))).unwrap_or(times)
    }

    /// The times that the walker gets to by idling from the first of `label`, for as long as its outlook is the same.
    fn idled(
        &self,
        label: &ArrivalLabel,
        energy: u64,
        parts: &mut Table<(Progression, Outlook)>,
    ) -> Result<Option<Progression>, Limit> {
        let first = label.times.first;
        let cycle = self.verdicts.graph.idling(label.node, self.can_pace()).filter(|it| it.window.contains(first));
        let times =
            cycle.and_then(|it| Progression::new(first, it.window.last.saturating_add(it.duration), it.duration));
        let Some(times) = times.filter(|&times| !label.times.covers(times)) else { return Ok(None) };
        self.verdicts.split(label.node, times, energy, parts)?;
        let change = parts.iter().filter(|part| part.1 != parts[0].1).map(|part| part.0.first).min();
        Ok(times.between(first, change.map_or(NEVER, |change| change - 1)))
    }

    fn can_pace(&self) -> bool {
        self.maze.guarantees(Guarantees::NO_ENERGY)
    }

    fn is_excused(&self, label: &ArrivalLabel) -> bool {
        let graph = &self.verdicts.graph;
        label.parent.is_some_and(|(parent, transition)| {
            let before = graph.state(self.labels[parent as usize].node);
            is_accepted(self.maze, &before, graph.transition(transition).action, &graph.state(label.node))
        })
    }

    fn push(&mut self, label: ArrivalLabel) -> Result<(), Limit> {
        let number = u32::try_from(self.labels.len()).map_err(|_| Limit::Memory)?;
        self.labels.push(label)?;
        self.queue.push(label.times.first, number)
    }

    #[inline]
    fn key(&self, node: u32, times: Progression, spent: u64) -> (u32, u64, u64, u64) {
        let remainder = if times.step == 1 { 0 } else { times.first % times.step };
        (node, if self.energy == Energy::Each { spent } else { 0 }, times.step, remainder)
    }

    /// Those of `times` that are later than all that labels as good as this one have had.
    #[inline]
    fn unexpanded(&self, node: u32, mut times: Progression, spent: u64) -> Option<Progression> {
        for step in [Some(1), Some(times.step).filter(|&step| step != 1)].into_iter().flatten() {
            let known = self.expanded.get(&self.key(node, Progression { step, ..times }, spent));
            if let Some(&(last, _)) = known.filter(|known| known.1 <= spent) {
                times = times.between(last.saturating_add(1), NEVER)?;
            }
        }
        Some(times)
    }

    /// The route to the first time of a label.
    fn route(&self, number: u32) -> Result<Route, Limit> {
        let graph = &self.verdicts.graph;
        let mut label = self.labels[number as usize];
        let mut time = label.times.first;
        let mut backwards = Route::default();
        let mut lease = graph.walk.budget.empty_lease();
        loop {
            if let Some(cycle) = graph.idling(label.node, self.can_pace()).filter(|_| label.idles) {
                let rounds = (time - label.times.first) / cycle.duration;
                time = label.times.first;
                match cycle.second {
                    None => backwards.push(cycle.first.action, rounds),
                    Some(second) => {
                        lease.add(usize::try_from(rounds.saturating_mul(256)).unwrap_or(usize::MAX))?;
                        for _ in 0..rounds {
                            backwards.push(second.action, 1);
                            backwards.push(cycle.first.action, 1);
                        }
                    }
                }
            }
            let Some((parent, transition)) = label.parent else { return Ok(backwards.reversed()) };
            let transition = graph.transition(transition);
            backwards.push(transition.action, 1);
            // Real times can't be subtracted like this, but no walker idles where they are used.
            time = time.saturating_sub(transition.duration);
            label = self.labels[parent as usize];
        }
    }
}

/// The nodes from which the graph leads to one where a walker may be stuck, at whatever time.
fn nodes_at_risk(verdicts: &Verdicts) -> Result<Table<bool>, Limit> {
    let graph = &verdicts.graph;
    let budget = graph.walk.budget;
    budget.spend_overhead(2 * graph.len() as usize)?;
    let is_risky = |node| verdicts.may_be_stuck(node, Progression::since(graph.state(node).time), NEVER);
    let mut is_at_risk = Table::of((0..graph.len()).map(is_risky), budget)?;
    let mut pending = Table::of((0..graph.len()).filter(|&node| is_at_risk[node as usize]), budget)?;
    while let Some(node) = pending.pop() {
        for edge in graph.edges_into(node) {
            if !std::mem::replace(&mut is_at_risk[edge.node as usize], true) {
                pending.push(edge.node)?;
            }
        }
    }
    Ok(is_at_risk)
}
