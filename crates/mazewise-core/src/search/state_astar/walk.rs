//! Generates the successors of a state, for every search over whole states. It owns the store that their handles point
//! into.

use super::jumps::{Departure, Jumps};
use super::safe_delays::SafeDelays;
use super::sets::Sets;
use super::tracked::Tracked;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::{self, Refusal, State};
use crate::time::NEVER;

pub(crate) struct Walk<'a> {
    pub maze: &'a Maze,
    pub budget: &'a Budget<'a>,
    pub sets: Sets<'a>,
    pub start: State,
    /// A shield that protects from nothing would only split states, so it is dropped unless this is set.
    pub heeds_shield: bool,
    /// If this is set, the walker never counts as having finished.
    pub goes_on: bool,
    jumps: Option<Jumps>,
    /// Some action was refused only because the time grew too large, so running out of states proves nothing.
    pub overflowed: bool,
}

/// Where a search begins: at the end of `played`, which the true rules allow from `start`.
///
/// The bounds are those for `start`, which hold for every state that follows from it.
#[derive(Clone, Copy)]
pub(in crate::search) struct Origin<'a> {
    pub start: Cell,
    pub played: &'a Route,
}

impl From<Cell> for Origin<'_> {
    fn from(start: Cell) -> Self {
        static NOTHING: Route = Route::EMPTY;
        Self { start, played: &NOTHING }
    }
}

/// What came of trying an action.
pub(crate) struct Tried {
    pub outcome: Result<State, Refusal>,
    /// The joint period of the hazards that had a say, and how much later no trap on its way has yet begun.
    pub safe_delays: SafeDelays,
}

impl<'a> Walk<'a> {
    /// Without these, a delay before a change of size could change where a move ends, or how long it takes.
    pub(super) const CALM_WHILE_SHRINKING: Guarantees =
        Guarantees::LOCAL_MOVES.union(Guarantees::QUIET_FLOOR).union(Guarantees::NO_TIMED_TRAPS);

    pub fn new(maze: &'a Maze, start: Cell, tracked: &Tracked, budget: &'a Budget) -> Result<Self, Limit> {
        let mut sets = Sets::new(maze, tracked, budget)?;
        let heeds_shield = !maze.guarantees(Guarantees::NO_SHIELD);
        let start = without_idle_shield(heeds_shield, rules::begin(maze, &mut sets, start, &mut ()));
        Ok(Self { maze, budget, sets, start, heeds_shield, goes_on: false, jumps: None, overflowed: false })
    }

    /// The same, but states on plain floor are passed over where that is exact and is likely to pay.
    pub fn jumping(maze: &'a Maze, start: Cell, tracked: &Tracked, budget: &'a Budget) -> Result<Self, Limit> {
        let mut walk = Self::new(maze, start, tracked, budget)?;
        if Jumps::work(maze, tracked).is_some() {
            walk.jumps = Some(Jumps::new(maze, start, tracked, budget)?);
        }
        Ok(walk)
    }

    /// The state after `played`, which the true rules allow. A relaxation then allows it too.
    pub fn end_of(&mut self, played: &Route) -> Result<State, Limit> {
        self.budget.spend_overhead(4 * played.runs().len())?;
        let end = rules::follow(self.maze, &mut self.sets, self.start, played.runs()).map_err(|_| Limit::Range)?;
        self.sets.pay()?;
        Ok(without_idle_shield(self.heeds_shield, end))
    }

    /// The same walker once it has taken `played`.
    pub(super) fn after(mut self, played: &Route) -> Result<Self, Limit> {
        Ok(Self { start: self.end_of(played)?, ..self })
    }

    /// A walker that starts elsewhere.
    pub fn begin_on(&mut self, cell: Cell) -> Result<State, Limit> {
        let state = rules::begin(self.maze, &mut self.sets, cell, &mut ());
        self.sets.pay()?;
        Ok(without_idle_shield(self.heeds_shield, state))
    }

    #[inline(always)]
    pub fn step(&mut self, state: &State, action: Action) -> Result<Tried, Limit> {
        let mut safe_delays = SafeDelays::ANY;
        let handles = |state: &State| [state.items, state.gone, state.counters, state.blocks, state.custom];
        let outcome = rules::step(self.maze, &mut self.sets, state, action, &mut safe_delays);
        match &outcome {
            Ok(next) if handles(next) == handles(state) => {}
            Err(Refusal::Wall(_) | Refusal::OffMap) => {}
            Err(Refusal::Overflow) => self.overflowed = true,
            _ => self.sets.pay()?,
        }
        Ok(Tried { outcome: outcome.map(|next| without_idle_shield(self.heeds_shield, next)), safe_delays })
    }

    /// `state` after a wait that nothing can forbid.
    pub(super) fn waited(&mut self, state: &State, ticks: u64) -> Result<State, Limit> {
        let mut later = *state;
        self.overflowed |= rules::wait(self.maze, &mut self.sets, &mut later, ticks, &mut ()).is_err();
        self.sets.pay()?;
        Ok(later)
    }

    /// Fills `departures` with what is worth trying from `state`, the straightest last.
    #[inline]
    pub(super) fn departures(
        &mut self,
        state: &State,
        with_wait: bool,
        departures: &mut Table<Departure>,
    ) -> Result<(), Limit> {
        self.budget.spend_on_whole_state()?;
        departures.clear();
        if let Some(jumps) = &mut self.jumps {
            let jumps = jumps.from(self.maze, state.cell, self.budget)?;
            self.budget.spend_overhead(4 * jumps.len())?;
            return departures.extend(jumps.iter().copied());
        }
        let at_once = |&action: &Action| Departure { from: state.cell, after: 0, action };
        if with_wait && self.maze.settings().waiting {
            departures.push(at_once(&Action::Wait))?;
        }
        if rules::can_rest(self.maze, state) {
            departures.push(at_once(&Action::Rest))?;
        }
        let (straight, diagonal) = self.maze.settings().diagonals.moves().split_at(4);
        departures.extend(diagonal.iter().map(at_once))?;
        departures.extend(straight.iter().map(at_once))
    }

    /// Appends each action that is allowed and the state after it, with every wait taken a tick at a time.
    pub fn successors(&mut self, state: &State, successors: &mut Table<(Action, State)>) -> Result<(), Limit> {
        let mut departures = Table::new(self.budget);
        self.departures(state, self.time_matters(state) || self.is_fading(state), &mut departures)?;
        for departure in departures.iter() {
            if let Ok(next) = self.step(&departure.walked(state), departure.action)?.outcome {
                successors.push((departure.action, next))?;
            }
        }
        Ok(())
    }

    /// Appends the actions that lead from `before` to its successor `after`, last first.
    pub(super) fn retrace(
        &mut self,
        [before, after]: [&State; 2],
        action: Action,
        backwards: &mut Table<Action>,
    ) -> Result<(), Limit> {
        backwards.push(action)?;
        let Some(jumps) = &mut self.jumps else { return Ok(()) };
        let mut departures = jumps.from(self.maze, before.cell, self.budget)?.iter();
        let leads_there = |departure: &&Departure| {
            let mut step = || rules::step(self.maze, &mut self.sets, &departure.walked(before), action, &mut ());
            departure.action == action
                && step().is_ok_and(|next| without_idle_shield(self.heeds_shield, next) == *after)
        };
        let from = departures.find(leads_there).expect("one of them made the successor").from;
        jumps.retrace(self.maze, [before.cell, from], backwards, self.budget)
    }

    pub fn has_finished(&self, state: &State) -> bool {
        !self.goes_on && rules::unfinished(self.maze, &self.sets, state).is_none()
    }

    /// Whether the same walker could fare otherwise at another time.
    #[inline]
    pub fn time_matters(&self, state: &State) -> bool {
        !self.maze.guarantees(Guarantees::STILL_MAP | Guarantees::FREE_WAITING)
            || rules::next_shrink(self.maze, state).is_some()
    }

    #[inline]
    pub fn is_fading(&self, state: &State) -> bool {
        rules::is_fading(self.maze, &self.sets, state)
    }

    /// How long the walker can wait and be the same afterwards but for its size, if that is until a trap begins under
    /// it or [for ever](NEVER).
    #[inline]
    pub fn calm(&self, state: &State) -> Option<u64> {
        let maze = self.maze;
        let body = maze.shape().body(state.cell, rules::size(maze, state));
        let is_calm = state.shield == 0
            && maze.guarantees(Guarantees::FREE_WAITING | Guarantees::FORESEEN_MAP)
            && maze.world.movers.as_ref().is_none_or(|movers| movers.cells.find(body, true).is_none())
            && rules::covers_trap(maze, state).is_none()
            && rules::later_opening(maze, state, state.time + 1).is_none()
            && !self.is_fading(state);
        match is_calm.then(|| rules::closing_time(maze, state))? {
            NEVER => Some(NEVER),
            closing => closing.checked_sub(state.time + 1),
        }
    }

    /// Whether the walker can wait where it is for as long as it likes.
    #[inline]
    pub fn is_calm_for_ever(&self, state: &State) -> bool {
        self.calm(state) == Some(NEVER)
    }

    /// After how long the pulses and patrols ahead of `state` are the same again, and its body too.
    #[inline]
    pub fn map_period(&self, state: &State) -> u64 {
        if rules::next_shrink(self.maze, state).is_some() || !self.maze.guarantees(Guarantees::FORESEEN_MAP) {
            return NEVER;
        }
        self.maze.world.movers.as_ref().map_or(1, |movers| movers.period)
    }
}

#[inline(always)]
fn without_idle_shield(heeds_shield: bool, state: State) -> State {
    if heeds_shield { state } else { State { shield: 0, ..state } }
}
