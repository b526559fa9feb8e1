//! Says, of a walker at a node, at which times it can finish, is stuck, or has lost.

use super::backward::{Backward, Chance, energy_before};
use super::graph::TimedGraph;
use super::progression::Progression;
use crate::budget::{Budget, Limit, Table};
use crate::check::graph::Periods;
use crate::check::judge::Criteria;
use crate::check::reachability::{Aim, Reachability, is_shut_in};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::rules::{self, State};
use crate::search::state_astar::{Tracked, Walk};
use crate::time::{NEVER, joint_period};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlook {
    CanFinish,
    /// It is in a soft-lock of the kind that is asked about.
    Stuck,
    /// It can't finish, but the game will end.
    Lost,
}

pub(in crate::check) struct Verdicts<'a> {
    pub(super) graph: TimedGraph<'a>,
    /// The energy that the verdicts assume when it is full, or `None` if they assume that it is unlimited.
    pub(super) capacity: Option<u64>,
    to_finish: Backward<'a>,
    /// `None` if every walker that can't finish counts. It is right only for those walkers.
    to_linger: Option<Backward<'a>>,
}

impl<'a> Verdicts<'a> {
    /// `mazes` are the judged one and the same with shields that come back, each with energy for one move if the true
    /// walker's is limited.
    pub fn new(
        mazes: (&'a Maze, Option<&'a Maze>),
        start: Cell,
        test: Criteria<'a>,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let mut walk = Walk::new(mazes.0, start, &Tracked::all(mazes.0), budget)?;
        walk.goes_on = test.goes_on;
        let mut graph = TimedGraph::new(walk, mazes.1, test)?;
        if graph.walk.overflowed {
            return Err(Limit::Range);
        }
        let capacity = test.judged.settings().energy_capacity;
        let mut to_finish = Backward::new(&graph, capacity)?;
        for node in 0..graph.len() {
            if rules::unfinished(mazes.0, &graph.walk.sets, &graph.state(node)).is_none() {
                to_finish.add(&graph, node, Chance { times: Progression::ALWAYS, energy: 0 })?;
            }
        }
        to_finish.spread(&graph, |_| false)?;
        let lingering = |aim| lingering(&mut graph, &to_finish, aim, test);
        let to_linger = test.lingers.map(lingering).transpose()?;
        Ok(Self { graph, capacity, to_finish, to_linger })
    }

    /// Whether a walker at `node` may be stuck at one of `times` with `energy` or less. Only no is a proof.
    pub(super) fn may_be_stuck(&self, node: u32, times: Progression, energy: u64) -> bool {
        let judged = self.graph.judged_as[node as usize];
        let is_at_risk = |chance: Chance| {
            let times = chance.times.between(times.first, times.last).filter(|_| chance.energy <= energy);
            times.is_some_and(|times| {
                !judged.iter().any(|&node| self.to_finish.covers(node, Chance { times, ..chance }))
            })
        };
        match &self.to_linger {
            Some(to_linger) => to_linger.chances(judged[0]).any(is_at_risk),
            None => is_at_risk(Chance { times, energy: 0 }),
        }
    }

    /// Splits `times` into `parts` that each have one outlook, for a walker at `node` with `energy`.
    pub(super) fn split(
        &self,
        node: u32,
        times: Progression,
        energy: u64,
        parts: &mut Table<(Progression, Outlook)>,
    ) -> Result<(), Limit> {
        parts.clear();
        let [judged, unwasted] = self.graph.judged_as[node as usize];
        let in_reach =
            |chance: Chance| chance.times.between(times.first, times.last).filter(|_| chance.energy <= energy);
        let finishing = self.to_finish.chances(judged).chain(self.to_finish.chances(unwasted)).filter_map(in_reach);
        if finishing.clone().any(|finishing| finishing.covers(times)) {
            return parts.push((times, Outlook::CanFinish));
        }
        let lingering = self.to_linger.iter().flat_map(|table| table.chances(judged)).filter_map(in_reach);
        let all = finishing.clone().chain(lingering.clone());
        let period = all.clone().map(|it| it.step).filter(|&step| step != NEVER).fold(1, joint_period);

        // Within one phase of that period, the outlook can change only where one of those sets begins or ends.
        for phase in times.phases(period) {
            let first_part = parts.len();
            let mut rest = Some(phase);
            while let Some(Progression { first, .. }) = rest {
                self.graph.walk.budget.spend_overhead(4 + all.clone().count())?;
                let outlook = match () {
                    () if finishing.clone().any(|it| it.contains(first)) => Outlook::CanFinish,
                    () if self.to_linger.is_none() || lingering.clone().any(|it| it.contains(first)) => Outlook::Stuck,
                    () => Outlook::Lost,
                };
                let ends = all.clone().flat_map(|it| [it.first.checked_sub(1), Some(it.last)]).flatten();
                let last = ends.filter(|&end| end >= first).min().unwrap_or(NEVER);
                let is_same = parts.len() > first_part && parts[parts.len() - 1].1 == outlook;
                let first = if is_same { parts.pop().map_or(first, |part| part.0.first) } else { first };
                parts.extend(phase.between(first, last).map(|part| (part, outlook)).into_iter())?;
                rest = phase.between(last.saturating_add(1), NEVER);
            }
        }
        Ok(())
    }
}

/// When a walker that can't finish can go on for ever, as `aim` asks.
///
/// Such a walker ends up circling after the last trap has begun. Nearly always it can do so by waiting or pacing, so
/// those cycles are the first targets. Only at the nodes that can get to none is a search for longer cycles needed.
fn lingering<'a>(
    graph: &mut TimedGraph<'a>,
    to_finish: &Backward,
    aim: Aim,
    test: Criteria<'a>,
) -> Result<Backward<'a>, Limit> {
    let Walk { budget, start, .. } = graph.walk;
    let capacity = test.judged.settings().energy_capacity;
    let mut table = Backward::new(graph, capacity)?;
    // All that follows from a walker that can't finish is another that can't.
    let can_always_finish = |node| to_finish.covers(node, Chance { times: Progression::ALWAYS, energy: 0 });
    let is_charged =
        |graph: &TimedGraph, node| graph.edges_into(node).iter().any(|it| graph.transition(it.transition).charges);
    let is_candidate =
        |graph: &TimedGraph, node| !can_always_finish(node) && (capacity.is_none() || is_charged(graph, node));

    for node in 0..graph.len() {
        if !is_candidate(graph, node) {
            continue;
        }
        budget.spend_overhead(8)?;
        let state = graph.state(node);
        let opening = rules::later_opening(test.judged, &state, 0).map_or(0, |(_, time)| time - 1);
        let time = if rules::next_shrink(test.judged, &state).is_some() { state.time } else { state.time.max(opening) };
        if aim == Aim::ActForEver && is_shut_in(&mut graph.walk, &State { time, ..state })? {
            table.add(graph, node, Chance { times: Progression::since(time), energy: 0 })?;
        }
        let endless = graph.cycles(node).filter(|cycle| cycle.window.last == NEVER);
        let mut chances = endless.filter_map(|cycle| {
            let Some(capacity) = capacity else { return Some(Chance { times: cycle.window, energy: 0 }) };
            let energy = cycle.transitions().rfold(0, |after, transition| energy_before(&transition, after));
            let is_repeatable = cycle.second.unwrap_or(cycle.first).charges && energy <= capacity;
            is_repeatable.then_some(Chance { times: cycle.window, energy })
        });
        if let Some(chance) = chances.next() {
            table.add(graph, node, chance)?;
        }
    }
    table.spread(graph, can_always_finish)?;

    let mut reachability =
        Reachability::new(Walk::new(test.judged, start.cell, &Tracked::all(test.judged), budget)?, aim)?;
    let periods = Periods::new(test.judged, graph.walk.heeds_shield, budget)?;
    let last_change = test.judged.world.schedule.as_ref().map_or(0, |schedule| schedule.last_change);
    for node in 0..graph.len() {
        let state = graph.state(node);
        let settled = Chance { times: Progression::since(state.time.max(last_change)), energy: capacity.unwrap_or(0) };
        let is_endless = |transition| graph.transition(transition).window.last == NEVER;
        if !is_candidate(graph, node)
            || !graph.edges_from(node).iter().any(|edge| is_endless(edge.transition))
            || to_finish.covers(node, settled)
            || table.covers(node, settled)
        {
            continue;
        }
        for times in settled.times.phases(periods.period(&state)) {
            let chance = Chance { times, ..settled };
            budget.spend_overhead(8)?;
            if !to_finish.covers(node, chance)
                && !table.covers(node, chance)
                && reachability.with(&mut graph.walk.sets, |it| it.can(State { time: times.first, ..state }))?
            {
                table.add(graph, node, chance)?;
                table.spread(graph, can_always_finish)?;
            }
        }
    }
    Ok(table)
}
