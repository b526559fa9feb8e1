//! Finds the ways into a soft-lock in order of time, by judging each of the walker's states as it is reached.
//!
//! ```text
//!   Explorer, in `maze`  ── state ──▶  Judge:  can finish ── expand it, and go on
//!                                              stuck ─────── the way to it is an answer
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::judge::{Assessor, Criteria, is_accepted};
use super::shortcuts::smaller_is_better;
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Lease, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::State;
use crate::search::state_astar::{Dominance, Explorer, Tracked, Walk};

/// The cell on which a walker becomes stuck, and the action that took it there. There is no action if it is stuck from
/// the start.
pub(super) type FatalMove = (Cell, Option<Action>);

/// Lends `search` a function that gives a quickest route for each fatal move, the quickest first.
pub(super) fn in_order_of_time<T>(
    maze: &Maze,
    start: Cell,
    test: Criteria,
    budget: &Budget,
    search: impl FnOnce(&mut dyn FnMut() -> Result<Option<Route>, Limit>) -> Result<T, Limit>,
) -> Result<T, Limit> {
    let periods = test.periods(maze, budget)?;
    let period = |state: &State| periods.period(state);
    let excuses = |before: &State, action, after: &State| is_accepted(maze, before, action, after);
    let accepts_cells = !maze.metadata().accepted_cells.is_empty();
    // Only there can each move over plain floor be undone. A jump from each cell that a changing walker can be on
    // would also cost more than it saves.
    let new_walk = if maze.guarantees(Guarantees::STEADY) && !accepts_cells { Walk::jumping } else { Walk::new };
    let dominance = dominance(maze, test);
    let mut explorer = Explorer::new(new_walk(maze, start, &Tracked::all(maze), budget)?, None, dominance)?;
    explorer.walk.goes_on = test.goes_on;
    explorer.equal_after = Some(&period);
    if accepts_cells {
        explorer.excuses = Some(&excuses);
    }
    let mut stuck = Stuck {
        explorer,
        judge: Assessor::new(maze, start, test, budget)?,
        waits_only_drain: dominance.draining,
        fatal_moves: Dictionary::new(budget),
        unreported: BinaryHeap::new(),
        lease: budget.empty_lease(),
        now: 0,
    };
    search(&mut || stuck.next())
}

struct Stuck<'a> {
    explorer: Explorer<'a>,
    judge: Assessor<'a>,
    waits_only_drain: bool,
    /// Those that have been told of.
    fatal_moves: Dictionary<FatalMove, ()>,
    /// When a label is stuck, the label, and its waits until then. Another may yet be stuck sooner.
    unreported: BinaryHeap<Reverse<(u64, u32, u64)>>,
    lease: Lease,
    /// No state that is still to be judged is earlier.
    now: u64,
}

impl Stuck<'_> {
    fn next(&mut self) -> Result<Option<Route>, Limit> {
        loop {
            while let Some(&Reverse((time, label, waits))) = self.unreported.peek()
                && time <= self.now
            {
                self.unreported.pop();
                let action = if waits > 0 { Some(Action::Wait) } else { self.explorer.last_action(label) };
                if self.fatal_moves.insert((self.explorer.state(label).cell, action), ())?.is_none() {
                    let mut route = self.explorer.route(label)?;
                    route.push(Action::Wait, waits);
                    return Ok(Some(route));
                }
            }
            match self.explorer.pop()? {
                Some((label, state)) => self.visit(label, state)?,
                None if self.unreported.is_empty() => return Ok(None),
                None => self.now = u64::MAX,
            }
        }
    }

    fn visit(&mut self, label: u32, state: State) -> Result<(), Limit> {
        self.now = state.time;
        if self.explorer.walk.has_finished(&state) {
            return Ok(());
        }
        let most_waits = if self.waits_only_drain { state.shield } else { 0 };
        let waits = self.judge.waits_until_stuck(&mut self.explorer.walk.sets, state, most_waits)?;
        let is_excused = match waits {
            Some(0) => self.explorer.is_excused(label),
            _ => is_accepted(self.explorer.walk.maze, &state, Action::Wait, &state),
        };
        if let Some(waits) = waits.filter(|_| !is_excused) {
            self.lease.cover(4 * size_of::<(u64, u32, u64)>() * (self.unreported.len() + 1))?;
            self.unreported.push(Reverse((state.time + waits, label, waits)));
        }
        if waits == Some(0) { Ok(()) } else { self.explorer.expand(label) }
    }
}

/// A richer walker can go wherever a poorer one can, so it may stand in for it where the verdict ignores riches.
fn dominance(maze: &Maze, test: Criteria) -> Dominance {
    let richer = Dominance::richer(maze);
    let heeds_shield = test.heeds_shield(maze);
    let is_all_calm = test.judged.guarantees(Guarantees::STILL_MAP) && !heeds_shield;
    Dominance {
        shields: richer.shields && !heeds_shield,
        draining: heeds_shield && maze.guarantees(Guarantees::TIMELESS | Guarantees::MORE_IS_BETTER),
        stamina: richer.stamina && test.refills_climbs && test.judged.guarantees(Guarantees::NO_ENERGY),
        keys: false,
        counters: false,
        // An earlier walker might not live to be as stuck as a later one.
        early_while_shrinking: smaller_is_better(maze) && (test.lingers.is_none() || is_all_calm),
        early_on_schedule: test.judged.guarantees(Guarantees::NO_TIMED_TRAPS),
        countdown: None,
    }
}
