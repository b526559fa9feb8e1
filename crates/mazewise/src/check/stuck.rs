//! Finds a quickest route into a state from which the walker can no longer finish.
//!
//! Two searches run in turn. One hands out the walker's states in order of time, and the other judges each.
//!
//! ```text
//!   Explorer, in `maze`  ── state ──▶  judge, in `judged`:  can finish ── expand it, and go on
//!                                                           stuck ─────── the way to it is the answer
//! ```

use super::can_finish::CanFinish;
use super::door_sets::DoorSets;
use super::shortcuts::can_return;
use super::zones::Zones;
use crate::action::Action;
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::State;
use crate::search::state_astar::{Explorer, Prefer, Tracked, Walk};

/// Which soft-locks count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strictness {
    /// Those that are still stuck with unlimited energy, no pulses or patrols, and the climbs refilled once.
    #[default]
    Hard,
    /// All of them, running out of energy and being cornered too.
    Strict,
}

pub(super) struct Stuck<'a> {
    maze: &'a Maze,
    /// It has the same keys and doors.
    judged: &'a Maze,
    start: Cell,
    kind: Strictness,
    /// Whether the walker's shield can alter a verdict.
    heeds_shield: bool,
}

/// Given a state and how long it may wait, says after how many waits it is stuck, if it is.
type Judge<'j, 'a> = &'j mut dyn FnMut(&mut Walk<'a>, State, u64) -> Result<Option<u64>, Limit>;

impl<'a> Stuck<'a> {
    pub fn new(maze: &'a Maze, judged: &'a Maze, start: Cell, kind: Strictness) -> Self {
        let has_hazards = judged.tiles().traps.is_some() || !judged.guarantees(Guarantees::STILL_MAP);
        Self { maze, judged, start, kind, heeds_shield: has_hazards && !maze.guarantees(Guarantees::NO_SHIELD) }
    }

    pub fn quickest(&self, budget: &Budget) -> Result<Option<Route>, Limit> {
        let zones = Zones::new(self.judged, self.heeds_shield, budget)?;
        let period = |state: &State| zones.period(state);
        let explorer = || {
            let walk = Walk::jumping(self.maze, self.start, &Tracked::all(self.maze), budget)?;
            let mut explorer = Explorer::new(walk, None, self.prefer())?;
            explorer.equal_after = Some(&period);
            Ok(explorer)
        };

        if self.only_doors_count() {
            let sets = DoorSets::new(self.judged, self.start, budget)?;
            if !sets.any_stuck() {
                return Ok(None);
            }
            return self.first(explorer()?, &mut |walk, state, _| Ok(sets.is_stuck(walk, &state).then_some(0)));
        }

        // A jump from each cell that a changing walker can be on would cost more than it saves.
        let new_walk = if self.maze.guarantees(Guarantees::STEADY) { Walk::jumping } else { Walk::new };
        let mut walk = new_walk(self.judged, self.start, &Tracked::all(self.judged), budget)?;
        walk.heeds_shield = self.heeds_shield;
        let mut can_finish = CanFinish::new(walk, &zones, self.smaller_is_better())?;
        self.first(explorer()?, &mut |walk, state, most_waits| {
            // The judge borrows the explorer's sets, so that a state's handles mean the same to both.
            std::mem::swap(&mut walk.sets, &mut can_finish.walk.sets);
            let waits = can_finish.waits_until_stuck(state, most_waits);
            std::mem::swap(&mut walk.sets, &mut can_finish.walk.sets);
            waits
        })
    }

    fn first<'e>(&self, mut explorer: Explorer<'e>, judge: Judge<'_, 'e>) -> Result<Option<Route>, Limit> {
        // The label of the quickest so far, the waits that follow it, and the time after those.
        let mut quickest = None;
        let mut least_time = u64::MAX;
        while let Some((label, mut state)) = explorer.pop()?
            && state.time < least_time
        {
            if explorer.walk.has_finished(&state) {
                continue;
            }
            if self.kind == Strictness::Hard {
                state.spent = 0;
                state.climbed = 0;
            }
            let most_waits = if self.waits_only_drain() { state.shield.min(least_time - state.time - 1) } else { 0 };
            if let Some(waits) = judge(&mut explorer.walk, state, most_waits)? {
                quickest = Some((label, waits));
                least_time = state.time + waits;
            }
            explorer.expand(label)?;
        }
        let Some((label, waits)) = quickest else { return Ok(None) };
        let mut route = explorer.route(label)?;
        route.push(Action::Wait, waits);
        Ok(Some(route))
    }

    /// A richer walker can go wherever a poorer one can, so it may stand in for it where the verdict ignores riches.
    fn prefer(&self) -> Prefer {
        let richer = Prefer::richer(self.maze);
        Prefer {
            shields: richer.shields && !self.heeds_shield,
            draining: self.waits_only_drain(),
            stamina: richer.stamina && self.kind == Strictness::Hard,
            keys: false,
            early_while_shrinking: self.smaller_is_better(),
        }
    }

    fn waits_only_drain(&self) -> bool {
        self.heeds_shield && self.maze.guarantees(Guarantees::TIMELESS | Guarantees::MORE_IS_BETTER)
    }

    /// A smaller body can copy a larger one's route, except that it may leave shut a door that the larger opened in
    /// passing, and then be unable to cut that door's corner. So an earlier state is stuck whenever a later one is.
    fn smaller_is_better(&self) -> bool {
        let guarantees = |needed| self.maze.guarantees(needed);
        guarantees(Guarantees::LOCAL_MOVES | Guarantees::NO_OTHER_STATE)
            && (guarantees(Guarantees::STRAIGHT_MOVES) || guarantees(Guarantees::KEYS_ARE_KEPT))
    }

    fn only_doors_count(&self) -> bool {
        let spends_keys = !self.judged.guarantees(Guarantees::KEYS_ARE_KEPT);
        spends_keys
            && !self.heeds_shield
            && self.judged.guarantees(DoorSets::NEEDS)
            && can_return(self.judged, self.start)
    }
}
