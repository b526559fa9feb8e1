//! The walker's states without their time and energy, and the times at which each action between them is allowed.
//!
//! Those times are learned from `step`, which reports the period of each patrol or pulse that an action risks, and
//! how long it is until a trap on its way begins. So one period of trials gives them all.

use std::ops::Range;

use super::progression::Progression;
use crate::action::Action;
use crate::budget::{Dictionary, Limit, Table};
use crate::check::graph::Collectibles;
use crate::check::judge::Criteria;
use crate::grid::Cell;
use crate::maze::{Maze, Shrinks};
use crate::rules::{self, Hazard, Refusal, State};
use crate::search::state_astar::Walk;
use crate::time::{NEVER, joint_period};

/// All that an edge says, but for its ends. Most edges of a map share a few of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Transition {
    pub action: Action,
    /// The action can begin only within this interval.
    pub window: Progression,
    pub duration: u64,
    /// Whether it ends with full energy.
    pub charges: bool,
    /// The joint period of the patrols and pulses that may forbid it.
    pub period: u64,
    /// Where its entries of `is_open` begin, if it has a period.
    first_phase: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The node at its other end.
    pub node: u32,
    pub transition: u32,
}

/// One or two actions that lead back to the node where they began, and that no patrol or pulse can forbid.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub first: Transition,
    pub second: Option<Transition>,
    /// The interval within which it can begin.
    pub window: Progression,
    pub duration: u64,
}

impl Cycle {
    pub fn transitions(&self) -> impl DoubleEndedIterator<Item = Transition> {
        std::iter::once(self.first).chain(self.second)
    }
}

/// A node but for its cell: a state, and whether it plays in the maze whose shields come back.
type TimedMode = (State, bool);

pub(super) struct TimedGraph<'a> {
    pub walk: Walk<'a>,
    /// For each node, those by which it is judged: with its climbs refilled, and then with what it may waste too.
    pub judged_as: Table<[u32; 2]>,
    nodes: Table<(u32, Cell)>,
    modes: Table<TimedMode>,
    transitions: Table<Transition>,
    is_open: Table<bool>,
    /// The edges out of each node lie together, from its entry of `first_out`. The edges into each do likewise.
    outgoing: Table<Edge>,
    first_out: Table<u32>,
    incoming: Table<Edge>,
    first_in: Table<u32>,
}

/// The look-up tables that only building needs.
struct Builder<'a> {
    graph: TimedGraph<'a>,
    idle_coins: Collectibles<'a>,
    nodes: Dictionary<(u32, Cell), u32>,
    modes: Dictionary<TimedMode, u32>,
    transitions: Dictionary<Transition, u32>,
    open_times: Table<u64>,
}

impl<'a> TimedGraph<'a> {
    pub const START: u32 = 0;

    /// If energy is limited, the maze of `walk` must have enough for one move. `respawning` is the same maze with
    /// shields that come back, where the level lets a walker waste them.
    pub fn new(walk: Walk<'a>, respawning: Option<&'a Maze>, test: Criteria) -> Result<Self, Limit> {
        let Walk { maze, budget, start, .. } = walk;
        let graph = Self {
            walk,
            judged_as: Table::new(budget),
            nodes: Table::new(budget),
            modes: Table::new(budget),
            transitions: Table::new(budget),
            is_open: Table::new(budget),
            outgoing: Table::new(budget),
            first_out: Table::of([0], budget)?,
            incoming: Table::new(budget),
            first_in: Table::new(budget),
        };
        let mut builder = Builder {
            graph,
            idle_coins: Collectibles::idle(maze, budget)?,
            nodes: Dictionary::new(budget),
            modes: Dictionary::new(budget),
            transitions: Dictionary::new(budget),
            open_times: Table::new(budget),
        };
        builder.number(start, false, None)?;
        let mut node = 0;
        while node < builder.graph.len() {
            let (state, respawns) = builder.graph.mode_and_cell(node);
            builder.graph.walk.maze = respawning.filter(|_| respawns).unwrap_or(maze);
            builder.expand(node, state, respawns, test)?;
            node += 1;
        }
        let mut graph = builder.graph;
        graph.walk.maze = maze;
        graph.add_incoming()?;
        Ok(graph)
    }

    pub fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// It has full energy, and the earliest time that its body's size allows.
    pub fn state(&self, node: u32) -> State {
        self.mode_and_cell(node).0
    }

    fn mode_and_cell(&self, node: u32) -> TimedMode {
        let (mode, cell) = self.nodes[node as usize];
        let (state, respawns) = self.modes[mode as usize];
        (State { cell, ..state }, respawns)
    }

    #[inline]
    pub fn transition(&self, number: u32) -> &Transition {
        &self.transitions[number as usize]
    }

    #[inline]
    pub fn edges_from(&self, node: u32) -> &[Edge] {
        &self.outgoing[range(&self.first_out, node)]
    }

    #[inline]
    pub fn edges_into(&self, node: u32) -> &[Edge] {
        &self.incoming[range(&self.first_in, node)]
    }

    /// Those of `times` at which the action may begin.
    #[inline]
    pub fn departures(&self, transition: &Transition, times: Progression) -> impl Iterator<Item = Progression> {
        let &Transition { window, period, first_phase, .. } = transition;
        let phases = times.between(window.first, window.last).into_iter().flat_map(move |times| times.phases(period));
        phases.filter(move |phase| period == 1 || self.is_open[first_phase + (phase.first % period) as usize])
    }

    /// Each cycle from `node` of one action, and then each of two.
    pub fn cycles(&self, node: u32) -> impl Iterator<Item = Cycle> {
        let steady_from = move |node| {
            let edges = self.edges_from(node).iter().map(|edge| (edge.node, *self.transition(edge.transition)));
            edges.filter(|(_, transition)| transition.period == 1)
        };
        let single = move |(to, first): (u32, Transition)| {
            (to == node).then_some(Cycle { first, second: None, window: first.window, duration: first.duration })
        };
        let doubles = move |(middle, first): (u32, Transition)| {
            steady_from(middle).filter(move |&(to, _)| to == node && middle != node).filter_map(move |(_, second)| {
                let window = second.window.earlier(first.duration)?.between(first.window.first, first.window.last)?;
                let duration = first.duration.saturating_add(second.duration);
                Some(Cycle { first, second: Some(second), window, duration })
            })
        };
        steady_from(node).filter_map(single).chain(steady_from(node).flat_map(doubles))
    }

    /// How the walker can best let time pass at `node`: by waiting or, if it may not wait and `can_pace`, by pacing.
    #[inline]
    pub fn idling(&self, node: u32, can_pace: bool) -> Option<Cycle> {
        if self.walk.maze.settings().waiting {
            let wait = self.edges_from(node).first().filter(|edge| edge.node == node)?;
            let first = *self.transition(wait.transition);
            let cycle = Cycle { first, second: None, window: first.window, duration: first.duration };
            return (first.action == Action::Wait && first.period == 1).then_some(cycle);
        }
        let cycles = can_pace.then(|| self.cycles(node)).into_iter().flatten();
        cycles.min_by_key(|cycle| (NEVER - (cycle.window.last - cycle.window.first), cycle.duration))
    }

    /// A counting sort of the edges by the node that they lead to.
    fn add_incoming(&mut self) -> Result<(), Limit> {
        self.walk.budget.spend_overhead(self.outgoing.len())?;
        self.first_in.resize(self.nodes.len() + 1, 0)?;
        for edge in self.outgoing.iter() {
            self.first_in[edge.node as usize] += 1;
        }
        for node in 1..self.first_in.len() {
            self.first_in[node] += self.first_in[node - 1];
        }
        self.incoming.resize(self.outgoing.len(), Edge { node: 0, transition: 0 })?;
        for node in 0..self.len() {
            for edge in &self.outgoing[range(&self.first_out, node)] {
                let place = &mut self.first_in[edge.node as usize];
                *place -= 1;
                self.incoming[*place as usize] = Edge { node, ..*edge };
            }
        }
        Ok(())
    }
}

#[inline]
fn range(firsts: &[u32], node: u32) -> Range<usize> {
    firsts[node as usize] as usize..firsts[node as usize + 1] as usize
}

fn count(length: usize) -> Result<u32, Limit> {
    u32::try_from(length).map_err(|_| Limit::Memory)
}

impl Builder<'_> {
    fn expand(&mut self, node: u32, state: State, respawns: bool, test: Criteria) -> Result<(), Limit> {
        let maze = self.graph.walk.maze;
        self.graph.walk.budget.spend(1)?;
        let mode = Some(self.graph.nodes[node as usize].0);
        if !self.graph.walk.has_finished(&state) {
            let rests = Some(Action::Rest).filter(|_| rules::can_rest(maze, &state));
            // The wait comes first, where `idling` looks for it.
            for action in [Action::Wait].iter().chain(maze.settings().diagonals.moves()).copied().chain(rests) {
                let Some((mut to, transition)) = self.learn(&state, action)? else { continue };
                if to.gone != state.gone {
                    to = self.idle_coins.stripped(&mut self.graph.walk.sets, &to)?;
                }
                let edge = Edge { node: self.number(to, respawns, mode)?, transition: self.intern(transition)? };
                self.graph.outgoing.push(edge)?;
            }
        }
        self.graph.first_out.push(count(self.graph.outgoing.len())?)?;

        let judged = test.as_judged(state);
        let first = if judged == state { node } else { self.number(judged, respawns, None)? };
        let second = match test.unwasted(&mut self.graph.walk.sets, judged)? {
            Some(unwasted) if !respawns => self.number(unwasted, test.respawning.is_some(), None)?,
            _ => first,
        };
        self.graph.judged_as.push([first, second])
    }

    /// Where `action` leads, and when it is allowed. `None` if it never is.
    fn learn(&mut self, state: &State, action: Action) -> Result<Option<(State, Transition)>, Limit> {
        let walk = &mut self.graph.walk;
        let is_fixed = rules::next_shrink(walk.maze, state).is_some();
        let mut found: Option<(State, Transition)> = None;
        self.open_times.clear();
        // The trials go on for one period from `first`, which is the first time that is allowed once there is one.
        let mut first = state.time;
        let mut time = first;
        let mut period = 1;
        while time - first < period && (!is_fixed || time == state.time) {
            walk.budget.spend_overhead(8)?;
            let tried = walk.step(&State { time, ..*state }, action)?;
            period = joint_period(period, tried.safe_delays.period);
            match tried.outcome {
                Ok(to) => {
                    if found.is_none() {
                        first = time;
                        let last = if is_fixed { time } else { time.saturating_add(tried.safe_delays.slack) };
                        let window = Progression { first, last, step: 1 };
                        let charges = action.is_move() && to.spent == 0;
                        let duration = to.time - time;
                        found = Some((to, Transition { action, window, duration, charges, period: 1, first_phase: 0 }));
                    }
                    self.open_times.push(time)?;
                }
                Err(Refusal::Hazard { hazard: Hazard::Early(cell), time: met, .. }) => {
                    first = time + (walk.maze.tiles().get(walk.maze.shape().index(cell)).properties().trap_until - met);
                    time = first;
                    continue;
                }
                Err(Refusal::Hazard { hazard: Hazard::Pulse(_) | Hazard::Patrol(_) | Hazard::Swap(_), .. }) => {}
                // What else refuses an action refuses it at every later time too.
                Err(_) => break,
            }
            time += 1;
        }
        if let Some((_, transition)) = found.as_mut().filter(|_| !is_fixed && self.open_times.len() as u64 != period) {
            let is_open = &mut self.graph.is_open;
            transition.period = period;
            transition.first_phase = is_open.len();
            is_open.resize(is_open.len().saturating_add(period.try_into().map_err(|_| Limit::Memory)?), false)?;
            for time in self.open_times.iter() {
                is_open[transition.first_phase + (time % period) as usize] = true;
            }
        }
        Ok(found)
    }

    /// The node of `state`, which is added if it is new. `likely` is a mode that it probably has.
    fn number(&mut self, state: State, respawns: bool, likely: Option<u32>) -> Result<u32, Limit> {
        let graph = &mut self.graph;
        let body = &graph.walk.maze.settings().body;
        // The size depends on the clock until the last change, so until then each time has a node of its own.
        let shrunk = if body.shrinks == Shrinks::Clock { body.every() * body.last_stage() as u64 } else { 0 };
        let mode = (State { cell: Cell::default(), time: state.time.min(shrunk), spent: 0, ..state }, respawns);
        let known = likely.filter(|&likely| graph.modes[likely as usize] == mode);
        let mode = match known.or_else(|| self.modes.get(&mode).copied()) {
            Some(number) => number,
            None => append(&mut graph.modes, &mut self.modes, mode)?,
        };
        match self.nodes.get(&(mode, state.cell)) {
            Some(&node) => Ok(node),
            None => append(&mut graph.nodes, &mut self.nodes, (mode, state.cell)),
        }
    }

    fn intern(&mut self, transition: Transition) -> Result<u32, Limit> {
        match self.transitions.get(&transition) {
            Some(&number) => Ok(number),
            None => append(&mut self.graph.transitions, &mut self.transitions, transition),
        }
    }
}

/// Adds a new `item` to `list`, and its place there to `places`.
fn append<T: Copy + Eq + std::hash::Hash>(
    list: &mut Table<T>,
    places: &mut Dictionary<T, u32>,
    item: T,
) -> Result<u32, Limit> {
    let place = count(list.len())?;
    list.push(item)?;
    places.insert(item, place)?;
    Ok(place)
}
