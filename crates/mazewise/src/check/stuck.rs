//! Finds a quickest route into a state from which the walker can no longer finish.
//!
//! Two searches run in turn. One hands out the walker's states in order of time, and the other judges each.
//!
//! ```text
//!   Explorer, in `maze`  ── state ──▶  judge, in `judged`:  can finish ── expand it, and go on
//!                                                           stuck ─────── the way to it is the answer
//! ```

use super::door_sets::DoorSets;
use super::prospects::{Aim, Prospects};
use super::shortcuts::can_return;
use super::zones::Zones;
use crate::action::Action;
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::State;
use crate::search::state_astar::{Explorer, Prefer, Tracked, Walk};

/// How a state is judged.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub refills_climbs: bool,
    pub drops_shield: bool,
    /// What the walker must still be able to do, if anything, for it to count.
    pub lingers: Option<Aim>,
}

pub(super) struct Stuck<'a> {
    maze: &'a Maze,
    /// It has the same keys, doors and counters.
    judged: &'a Maze,
    start: Cell,
    test: Test,
    /// Whether the walker's shield can alter a verdict.
    heeds_shield: bool,
}

/// Given a state and how long it may wait, says after how many waits it is stuck, if it is.
type Judge<'j, 'a> = &'j mut dyn FnMut(&mut Walk<'a>, State, u64) -> Result<Option<u64>, Limit>;

impl<'a> Stuck<'a> {
    pub fn new(maze: &'a Maze, judged: &'a Maze, start: Cell, test: Test) -> Self {
        let has_hazards = judged.tiles().traps.is_some() || !judged.guarantees(Guarantees::STILL_MAP);
        let heeds_shield = has_hazards && !maze.guarantees(Guarantees::NO_SHIELD) && !test.drops_shield;
        Self { maze, judged, start, test, heeds_shield }
    }

    /// The route, and its time.
    pub fn quickest(&self, budget: &Budget) -> Result<Option<(u64, Route)>, Limit> {
        let zones = Zones::new(self.judged, self.heeds_shield, budget)?;
        let period = |state: &State| zones.period(state);
        // Only there can each move over plain floor be undone. A jump from each cell that a changing walker can be on
        // would also cost more than it saves.
        let new_walk = if self.maze.guarantees(Guarantees::STEADY) { Walk::jumping } else { Walk::new };
        let explorer = || {
            let walk = new_walk(self.maze, self.start, &Tracked::all(self.maze), budget)?;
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

        let prospects = |aim| {
            let new_walk = if aim == Aim::Finish { new_walk } else { Walk::new };
            let mut walk = new_walk(self.judged, self.start, &Tracked::all(self.judged), budget)?;
            walk.heeds_shield = self.heeds_shield;
            Prospects::new(walk, aim, &zones, self.smaller_is_better())
        };
        let mut to_finish = prospects(Aim::Finish)?;
        let mut to_linger = self.test.lingers.map(prospects).transpose()?;
        self.first(explorer()?, &mut |walk, state, most_waits| {
            let waits = lend(walk, &mut to_finish, |judge| judge.waits_until_stuck(state, most_waits))?;
            let Some((waits, to_linger)) = waits.zip(to_linger.as_mut()) else { return Ok(waits) };
            // With still less shield, it would linger no better.
            let lingers = lend(walk, to_linger, |judge| judge.can(State { shield: state.shield - waits, ..state }))?;
            Ok(lingers.then_some(waits))
        })
    }

    fn first<'e>(&self, mut explorer: Explorer<'e>, judge: Judge<'_, 'e>) -> Result<Option<(u64, Route)>, Limit> {
        // The label of the quickest so far, the waits that follow it, and the time after those.
        let mut quickest = None;
        let mut least_time = u64::MAX;
        while let Some((label, mut state)) = explorer.pop()?
            && state.time < least_time
        {
            if explorer.walk.has_finished(&state) {
                continue;
            }
            if self.judged.guarantees(Guarantees::NO_ENERGY) {
                state.spent = 0;
            }
            if self.test.refills_climbs {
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
        Ok(Some((least_time, route)))
    }

    /// A richer walker can go wherever a poorer one can, so it may stand in for it where the verdict ignores riches.
    fn prefer(&self) -> Prefer {
        let richer = Prefer::richer(self.maze);
        let is_all_calm = self.judged.guarantees(Guarantees::STILL_MAP) && !self.heeds_shield;
        Prefer {
            shields: richer.shields && !self.heeds_shield,
            draining: self.waits_only_drain(),
            stamina: richer.stamina && self.test.refills_climbs && self.judged.guarantees(Guarantees::NO_ENERGY),
            keys: false,
            counters: false,
            // An earlier walker might not live to be as stuck as a later one.
            early_while_shrinking: self.smaller_is_better() && (self.test.lingers.is_none() || is_all_calm),
            early_on_schedule: self.judged.guarantees(Guarantees::NO_TIMED_TRAPS),
        }
    }

    fn waits_only_drain(&self) -> bool {
        self.heeds_shield && self.maze.guarantees(Guarantees::TIMELESS | Guarantees::MORE_IS_BETTER)
    }

    /// A smaller body can copy a larger one's route, except that it may leave shut a door that the larger opened in
    /// passing, and then be unable to cut that door's corner. So an earlier state is stuck whenever a later one is.
    fn smaller_is_better(&self) -> bool {
        let guarantees = |needed| self.maze.guarantees(needed);
        guarantees(
            Guarantees::LOCAL_MOVES
                | Guarantees::NO_OTHER_STATE
                | Guarantees::FREE_WAITING
                | Guarantees::NO_TIMED_TRAPS,
        ) && (guarantees(Guarantees::STRAIGHT_MOVES) || guarantees(Guarantees::KEYS_ARE_KEPT))
    }

    /// The walker can then always go to and fro, so one that is stuck lingers.
    fn only_doors_count(&self) -> bool {
        let spends_keys = !self.judged.guarantees(Guarantees::KEYS_ARE_KEPT);
        spends_keys
            && !self.heeds_shield
            && !self.test.drops_shield
            && self.judged.guarantees(DoorSets::NEEDS)
            && can_return(self.judged, self.start)
    }
}

/// The judge borrows the explorer's sets, so that a state's handles mean the same to both.
fn lend<'a, T>(walk: &mut Walk<'a>, judge: &mut Prospects<'a>, ask: impl FnOnce(&mut Prospects<'a>) -> T) -> T {
    std::mem::swap(&mut walk.sets, &mut judge.walk.sets);
    let answer = ask(judge);
    std::mem::swap(&mut walk.sets, &mut judge.walk.sets);
    answer
}
