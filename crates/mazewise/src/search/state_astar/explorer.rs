//! Hands out states, best first, and expands those that the caller asks it to.

use super::delays::{Attempt, RIGID};
use super::estimate::Estimate;
use super::jumps::Departure;
use super::labels::{Label, Labels, NONE, Prefer};
use super::walk::Walk;
use crate::action::Action;
use crate::budget::{Dictionary, Limit, Table};
use crate::route::Route;
use crate::rules::{self, Ledger, State};
use crate::search::queue::Queue;
use crate::time::joint_period;

/// What waits in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Label(u32),
    /// A place in `attempts`. It waits its turn, since a search often ends before a long delay could matter.
    Attempt(u32),
}

pub(crate) struct Explorer<'a> {
    pub walk: Walk<'a>,
    /// For a caller that needs a label's delayed states to fare just as it does: the period with which they would.
    pub equal_after: Option<&'a dyn Fn(&State) -> u64>,
    estimate: Option<&'a mut Estimate>,
    /// The items last asked about, and the errands that they lack.
    missing: Option<(u32, u64)>,
    prefer: Prefer,
    pub(super) labels: Labels,
    queue: Queue<Task>,
    attempts: Table<Attempt>,
    /// For the labels whose parent was delayed, by how much.
    delays: Dictionary<u32, u64>,
    departures: Table<Departure>,
    latest: u64,
}

impl<'a> Explorer<'a> {
    /// With an estimate, states come in order of its bound; without, in order of time.
    pub fn new(walk: Walk<'a>, estimate: Option<&'a mut Estimate>, prefer: Prefer) -> Result<Self, Limit> {
        let Walk { maze, budget, start, .. } = walk;
        let mut explorer = Self {
            walk,
            equal_after: None,
            estimate,
            missing: None,
            prefer,
            labels: Labels::new(maze, prefer, budget)?,
            queue: Queue::new(0, budget),
            attempts: Table::new(budget),
            delays: Dictionary::new(budget),
            departures: Table::new(budget),
            latest: rules::latest(maze),
        };
        let lowest = explorer.bound(&start)?.unwrap_or(0);
        explorer.queue.reset(lowest);
        explorer.add_start(start)?;
        Ok(explorer)
    }

    /// Before the first state is handed out. It must be no earlier than the walk's own start.
    pub(super) fn add_start(&mut self, state: State) -> Result<(), Limit> {
        let period = if self.may_idle(&state) { 1 } else { RIGID };
        self.offer(Label::new(state, period, NONE, Action::Wait), 1)?;
        Ok(())
    }

    pub fn state(&self, label: u32) -> &State {
        &self.labels.all[label as usize].state
    }

    /// The next state and its label. `None` proves that there are no more.
    pub fn pop(&mut self) -> Result<Option<(u32, State)>, Limit> {
        while let Some((_, task)) = self.queue.pop()? {
            match task {
                Task::Label(label) if self.labels.all[label as usize].is_beaten => {}
                Task::Label(label) => return Ok(Some((label, *self.state(label)))),
                Task::Attempt(place) => self.try_again(place)?,
            }
        }
        if self.walk.overflowed { Err(Limit::Range) } else { Ok(None) }
    }

    pub fn expand(&mut self, label: u32) -> Result<(), Limit> {
        let Label { state, period, .. } = self.labels.all[label as usize];
        self.walk.departures(&state, self.is_worth_waiting(&state, period), &mut self.departures)?;
        for nth in 0..self.departures.len() {
            let departure = self.departures[nth];
            if let Some(later) =
                self.attempt(Attempt::new(label, departure.action), departure.walked(&state), period)?
            {
                self.attempts.push(later)?;
                self.schedule(u32::try_from(self.attempts.len() - 1).map_err(|_| Limit::Memory)?)?;
            }
        }
        Ok(())
    }

    fn is_worth_waiting(&self, state: &State, period: u64) -> bool {
        let tells_shields_apart = state.shield > 0 && !(self.prefer.shields || self.prefer.draining);
        let stands_for_every_time = period == 1 && rules::next_shrink(self.walk.maze, state).is_none();
        tells_shields_apart || self.walk.time_matters(state) && !stands_for_every_time
    }

    /// Offers what follows from `state`, and returns the attempt at the next delay worth trying.
    #[inline(always)]
    fn attempt(&mut self, attempt: Attempt, state: State, period: u64) -> Result<Option<Attempt>, Limit> {
        let mut tried = self.walk.step(&State { time: state.time + attempt.delay, ..state }, attempt.action)?;
        let mut is_calm = false;
        if let Ok(next) = tried.outcome {
            is_calm = self.may_idle(&next);
            if !is_calm && let Some(equal_after) = self.equal_after {
                tried.period = joint_period(tried.period, equal_after(&next));
            }
            // A delay before a change of size would move the change to another place on the way.
            let has_shrunk = rules::next_shrink(self.walk.maze, &state).is_some() && next.stage != state.stage;
            let next_period = match is_calm {
                true => 1,
                false if period == RIGID || has_shrunk => RIGID,
                false => joint_period(period, tried.period),
            };
            let child = self.offer(Label::new(next, next_period, attempt.label, attempt.action), tried.period)?;
            if let Some(child) = child.filter(|_| attempt.delay > 0) {
                self.delays.insert(child, attempt.delay)?;
            }
        }
        if period == RIGID {
            return Ok(None);
        }
        let is_settled = is_calm || tried.outcome.is_ok_and(|next| !self.walk.time_matters(&next));
        Ok(attempt.next(&self.walk, &state, period, &tried, is_settled))
    }

    /// Whether the label of `state` stands for every later time. Where time doesn't matter, it needn't.
    #[inline]
    fn may_idle(&self, state: &State) -> bool {
        self.walk.time_matters(state)
            && self.walk.is_calm(state)
            && (self.prefer.early_while_shrinking || rules::next_shrink(self.walk.maze, state).is_none())
    }

    fn schedule(&mut self, place: u32) -> Result<(), Limit> {
        let Attempt { label, delay, .. } = self.attempts[place as usize];
        let state = *self.state(label);
        let time = state.time.saturating_add(delay);
        if time > self.walk.maze.units().most {
            self.walk.overflowed = true;
        } else if let Some(bound) = self.bound(&State { time, ..state })? {
            self.queue.push(bound, Task::Attempt(place))?;
        }
        Ok(())
    }

    fn try_again(&mut self, place: u32) -> Result<(), Limit> {
        self.walk.budget.spend_besides(8)?;
        let attempt = self.attempts[place as usize];
        let Label { state, period, is_beaten, .. } = self.labels.all[attempt.label as usize];
        if !is_beaten && let Some(later) = self.attempt(attempt, state, period)? {
            self.attempts[place as usize] = later;
            self.schedule(place)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn bound(&mut self, state: &State) -> Result<Option<u64>, Limit> {
        if state.time > self.latest {
            return Ok(None);
        }
        let Some(estimate) = &mut self.estimate else { return Ok(Some(state.time)) };
        let missing = match self.missing {
            Some((items, missing)) if items == state.items => missing,
            _ => estimate.missing(self.walk.maze, self.walk.sets.items(state.items)),
        };
        self.missing = Some((state.items, missing));
        estimate.bound(self.walk.maze, state, missing)
    }

    #[inline(always)]
    fn offer(&mut self, label: Label, risked: u64) -> Result<Option<u32>, Limit> {
        let Some(bound) = self.bound(&label.state)? else { return Ok(None) };
        let number = self.labels.insert(label, risked, self.walk.map_period(&label.state), &self.walk.sets)?;
        if let Some(number) = number {
            self.queue.push(bound, Task::Label(number))?;
        }
        Ok(number)
    }

    /// Fills `backwards` with the actions from the parent of `label`, last first, and returns the state that they
    /// begin in, delayed as it was for them.
    pub(super) fn retrace(&mut self, label: u32, backwards: &mut Table<Action>) -> Result<State, Limit> {
        let Label { state, parent, action, .. } = self.labels.all[label as usize];
        let before = *self.state(parent);
        backwards.clear();
        self.walk.retrace([before.cell, state.cell], action, backwards)?;
        Ok(State { time: before.time + self.delays.get(&label).unwrap_or(&0), ..before })
    }

    /// Each delay becomes a wait at the latest calm state before it.
    pub fn route(&mut self, mut label: u32) -> Result<Route, Limit> {
        let mut backwards = Route::default();
        let mut actions = Table::new(self.walk.budget);
        let mut delay = 0;
        loop {
            let Label { state, parent, .. } = self.labels.all[label as usize];
            if delay > 0 && self.walk.is_calm(&state) {
                backwards.push(Action::Wait, std::mem::take(&mut delay));
            }
            if parent == NONE {
                debug_assert!(delay == 0, "a label that can be delayed descends from a calm one");
                return Ok(backwards.reversed());
            }
            delay += self.retrace(label, &mut actions)?.time - self.state(parent).time;
            for &action in actions.iter() {
                backwards.push(action, 1);
            }
            label = parent;
        }
    }
}
