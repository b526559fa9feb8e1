//! The loop of A*. It hands out labels in order of their lower bound, and expands those that its caller asks it to.
//!
//! The caller decides when to stop, so the same loop finds a best route, the earliest times and the quickest soft-lock.
//! The queue holds labels, and also actions that are to be tried again after a longer wait (see `delays`).

use super::countdown;
use super::delays::DelayedAction;
use super::estimate::Estimate;
use super::jumps::Departure;
use super::labels::{Dominance, Label, Labels, NONE};
use super::safe_delays::{RIGID, SafeDelays};
use super::walk::Walk;
use crate::action::Action;
use crate::budget::{Dictionary, Limit, Table};
use crate::route::Route;
use crate::rules::{self, Refusal, State};
use crate::search::queue::Queue;
use crate::time::joint_period;

/// What waits in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Label(u32),
    /// A place in `attempts`. It waits its turn, since a search often ends before a long delay could matter.
    Retry(u32),
}

type Excuses<'a> = &'a dyn Fn(&State, Action, &State) -> bool;

pub(crate) struct Explorer<'a> {
    pub walk: Walk<'a>,
    /// For the checker, which judges one state for all the times that its label stands for. This gives the period with
    /// which the verdict on a state repeats, and only multiples of it count as safe delays.
    pub equal_after: Option<&'a dyn Fn(&State) -> u64>,
    estimate: Option<&'a mut Estimate>,
    /// For the checker: whether the level accepts a soft-lock that an action causes, given the states before and after
    /// it.
    pub excuses: Option<Excuses<'a>>,
    dominance: Dominance,
    pub(super) labels: Labels<'a>,
    queue: Queue<Task>,
    attempts: Table<DelayedAction>,
    /// For the labels whose parent was delayed, by how much.
    delays: Dictionary<u32, u64>,
    departures: Table<Departure>,
    latest: u64,
}

impl<'a> Explorer<'a> {
    /// With an estimate, states come in order of its bound; without, in order of time.
    pub fn new(walk: Walk<'a>, mut estimate: Option<&'a mut Estimate>, dominance: Dominance) -> Result<Self, Limit> {
        if let Some(estimate) = &mut estimate {
            estimate.forget_handles();
        }
        let Walk { maze, budget, start, .. } = walk;
        let mut explorer = Self {
            walk,
            equal_after: None,
            estimate,
            excuses: None,
            dominance,
            labels: Labels::new(maze, dominance, budget)?,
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
        self.offer(Label::new(state, self.safe_delays(&state, SafeDelays::NONE), NONE, Action::Wait), 1)?;
        Ok(())
    }

    pub fn state(&self, label: u32) -> &State {
        &self.labels.all[label as usize].state
    }

    pub fn is_excused(&self, label: u32) -> bool {
        self.labels.all[label as usize].is_excused
    }

    /// `None` for the start.
    pub fn last_action(&self, label: u32) -> Option<Action> {
        let Label { parent, action, .. } = self.labels.all[label as usize];
        (parent != NONE).then_some(action)
    }

    /// The next state and its label. `None` proves that there are no more.
    pub fn pop(&mut self) -> Result<Option<(u32, State)>, Limit> {
        while let Some((_, task)) = self.queue.pop()? {
            match task {
                Task::Label(label) if self.labels.all[label as usize].is_dominated => {}
                Task::Label(label) => return Ok(Some((label, *self.state(label)))),
                Task::Retry(place) => self.try_again(place)?,
            }
        }
        if self.walk.overflowed { Err(Limit::Range) } else { Ok(None) }
    }

    pub fn expand(&mut self, label: u32) -> Result<(), Limit> {
        let Label { state, safe_delays, .. } = self.labels.all[label as usize];
        if let Some(counter) = self.dominance.countdown.filter(|_| self.walk.is_fading(&state)) {
            return self.expand_counting_down(label, counter);
        }
        self.walk.departures(&state, self.is_worth_waiting(&state, safe_delays), &mut self.departures)?;
        for nth in 0..self.departures.len() {
            let departure = self.departures[nth];
            if let Some(later) =
                self.attempt(DelayedAction::new(label, departure.action), departure.walked(&state), safe_delays)?
            {
                self.attempts.push(later)?;
                self.schedule(u32::try_from(self.attempts.len() - 1).map_err(|_| Limit::Memory)?)?;
            }
        }
        Ok(())
    }

    /// Takes each action after the least wait that lets it pass.
    fn expand_counting_down(&mut self, label: u32, counter: usize) -> Result<(), Limit> {
        let (maze, state) = (self.walk.maze, *self.state(label));
        let to_finish = countdown::wait_to_finish(maze, &self.walk.sets, counter, &state);
        self.walk.departures(&state, to_finish.is_some(), &mut self.departures)?;
        for nth in 0..self.departures.len() {
            let action = self.departures[nth].action;
            // The action `Wait` is the last tick of its own wait.
            let mut delay = to_finish.filter(|_| action == Action::Wait).map_or(0, |ticks| ticks - 1);
            let outcome = loop {
                let waited = self.walk.waited(&state, delay)?;
                if waited.time > maze.units().most {
                    break Err(Refusal::Overflow);
                }
                let outcome = self.walk.step(&waited, action)?.outcome;
                match outcome.err().and_then(|refusal| countdown::wait_for_gate(maze, counter, refusal)) {
                    Some(more) => delay += more,
                    None => break outcome,
                }
            };
            let Ok(next) = outcome else { continue };
            let child = Label::new(next, (SafeDelays::NONE, false), label, action);
            // The label that waited would dominate the one that has finished, were that compared.
            let child = if action == Action::Wait { self.force(child)? } else { self.offer(child, 1)? };
            if let Some(child) = child.filter(|_| delay > 0) {
                self.delays.insert(child, delay)?;
            }
        }
        Ok(())
    }

    fn force(&mut self, label: Label) -> Result<Option<u32>, Limit> {
        let Some(bound) = self.bound(&label.state)? else { return Ok(None) };
        let number = self.labels.add_unranked(label)?;
        self.queue.push(bound, Task::Label(number))?;
        Ok(Some(number))
    }

    fn is_worth_waiting(&self, state: &State, safe_delays: SafeDelays) -> bool {
        let tells_shields_apart = state.shield > 0 && !(self.dominance.shields || self.dominance.draining);
        let stands_for_every_time =
            safe_delays == SafeDelays::ANY && rules::next_shrink(self.walk.maze, state).is_none();
        tells_shields_apart || self.walk.is_fading(state) || self.walk.time_matters(state) && !stands_for_every_time
    }

    /// Offers what follows from `state`, and returns the attempt at the next delay worth trying.
    #[inline(always)]
    fn attempt(
        &mut self,
        attempt: DelayedAction,
        state: State,
        safe_delays: SafeDelays,
    ) -> Result<Option<DelayedAction>, Limit> {
        let delayed = State { time: state.time + attempt.delay, ..state };
        let mut tried = self.walk.step(&delayed, attempt.action)?;
        let mut is_settled = false;
        if let Ok(next) = tried.outcome {
            // A delay before a change of size would move the change to another place on the way.
            let has_shrunk = rules::next_shrink(self.walk.maze, &state).is_some() && next.stage != state.stage;
            let inherited =
                if has_shrunk { SafeDelays::NONE } else { safe_delays.then(attempt.delay, tried.safe_delays) };
            let (mut next_delays, is_calm) = self.safe_delays(&next, inherited);
            if !is_calm && let Some(equal_after) = self.equal_after {
                tried.safe_delays.period = joint_period(tried.safe_delays.period, equal_after(&next));
                next_delays = next_delays.then(0, tried.safe_delays);
            }
            is_settled = is_calm || !self.walk.time_matters(&next);
            let mut label = Label::new(next, (next_delays, is_calm), attempt.label, attempt.action);
            label.is_excused = self.excuses.is_some_and(|excuses| excuses(&state, attempt.action, &next));
            if let Some(child) = self.offer(label, tried.safe_delays.period)?.filter(|_| attempt.delay > 0) {
                self.delays.insert(child, attempt.delay)?;
            }
        }
        if safe_delays.period == RIGID {
            return Ok(None);
        }
        Ok(attempt.next(&self.walk, &state, safe_delays, &tried, is_settled))
    }

    /// The safe delays of a label for `state`, and whether it has them by being calm. Where time doesn't matter, it
    /// needs none.
    #[inline]
    fn safe_delays(&self, state: &State, inherited: SafeDelays) -> (SafeDelays, bool) {
        let maze = self.walk.maze;
        let while_shrinking = self.dominance.early_while_shrinking && maze.guarantees(Walk::CALM_WHILE_SHRINKING);
        let may_idle = self.walk.time_matters(state)
            && (while_shrinking || rules::next_shrink(maze, state).is_none())
            && (self.dominance.early_on_schedule || state.time >= self.labels.settles);
        match may_idle.then(|| self.walk.calm(state)).flatten() {
            // The last tick of a shield can bring it here later than it could wait until.
            Some(slack) if slack >= inherited.slack => (SafeDelays { period: 1, slack }, true),
            _ => (inherited, false),
        }
    }

    fn schedule(&mut self, place: u32) -> Result<(), Limit> {
        let DelayedAction { label, delay, .. } = self.attempts[place as usize];
        let state = *self.state(label);
        let time = state.time.saturating_add(delay);
        if time > self.walk.maze.units().most {
            self.walk.overflowed = true;
        } else if let Some(bound) = self.bound(&State { time, ..state })? {
            self.queue.push(bound, Task::Retry(place))?;
        }
        Ok(())
    }

    fn try_again(&mut self, place: u32) -> Result<(), Limit> {
        self.walk.budget.spend_overhead(8)?;
        let attempt = self.attempts[place as usize];
        let Label { state, safe_delays, is_dominated, .. } = self.labels.all[attempt.label as usize];
        if !is_dominated && let Some(later) = self.attempt(attempt, state, safe_delays)? {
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
        estimate.bound(self.walk.maze, &self.walk.sets, state)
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
        self.walk.retrace([&before, &state], action, backwards)?;
        let delay = self.delays.get(&label).copied().unwrap_or(0);
        match self.dominance.countdown {
            Some(_) => self.walk.waited(&before, delay),
            None => Ok(State { time: before.time + delay, ..before }),
        }
    }

    /// Each delay becomes a wait at the latest calm state before it.
    pub fn route(&mut self, mut label: u32) -> Result<Route, Limit> {
        let mut backwards = Route::default();
        let mut actions = Table::new(self.walk.budget);
        let mut delay = 0;
        loop {
            let Label { is_calm, parent, .. } = self.labels.all[label as usize];
            if is_calm || self.dominance.countdown.is_some() {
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
