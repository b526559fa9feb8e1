//! Says whether one state counts as a soft-lock.
//!
//! It counts if the walker can't finish from it, and the level doesn't excuse that. A level that lets the player waste
//! shields, counters or blocks excuses a walker that could finish if those were given back. By default the walker must
//! also *linger*, which means that it can go on for ever: a game that ends by itself leaves no player stuck.

use super::graph::Periods;
use super::reachability::{Aim, Reachability};
use crate::action::Action;
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Metadata};
use crate::rules::{self, State, StatePart, StateStore};
use crate::search::state_astar::{Sets, Tracked, Walk};

/// How the states of a walker are judged.
#[derive(Clone, Copy)]
pub(super) struct Criteria<'a> {
    /// The walker's maze, or an easier one with the same keys, doors and counters.
    pub judged: &'a Maze,
    pub refills_climbs: bool,
    pub drops_shield: bool,
    /// What the walker must still be able to do, if anything, for it to count.
    pub lingers: Option<Aim>,
    /// If the level accepts wasted shields: `judged`, with shields that come back.
    pub respawning: Option<&'a Maze>,
    /// The map has no goal of its own, so the walker plays on when it is back at its start.
    pub goes_on: bool,
}

impl Criteria<'_> {
    /// Whether the shield of a walker of `maze` can alter a verdict.
    pub fn heeds_shield(&self, maze: &Maze) -> bool {
        let has_hazards = self.judged.tiles().traps.is_some() || !self.judged.guarantees(Guarantees::STILL_MAP);
        has_hazards && !maze.guarantees(Guarantees::NO_SHIELD) && !self.drops_shield
    }

    /// The periods with which the verdicts on a walker of `maze` repeat.
    pub fn periods(&self, maze: &Maze, budget: &Budget) -> Result<Periods, Limit> {
        Periods::new(self.judged, self.heeds_shield(maze) || self.respawning.is_some(), budget)
    }

    pub fn as_judged(&self, mut state: State) -> State {
        if self.judged.guarantees(Guarantees::NO_ENERGY) {
            state.spent = 0;
        }
        if self.refills_climbs {
            state.climbed = 0;
        }
        state
    }

    fn accepts_waste(&self) -> bool {
        self.respawning.is_some() || !self.judged.metadata().wasted.is_empty()
    }

    /// The walker with all that the level lets it waste given back, if the level lets it waste anything.
    pub fn unwasted(&self, sets: &mut Sets, mut state: State) -> Result<Option<State>, Limit> {
        if !self.accepts_waste() {
            return Ok(None);
        }
        let maze = self.judged;
        if self.respawning.is_some() {
            state.shield = maze.settings().shield_ticks.unwrap_or(0);
        }
        let is_wasted = |name: &str| maze.metadata().wasted.iter().any(|wasted| wasted == name);
        let is_counter = maze.settings().counters.iter().any(|(name, _)| name == Metadata::BLOCKS);
        let resets_blocks = is_wasted(Metadata::BLOCKS) && !is_counter;
        if resets_blocks {
            state.blocks = State::default().blocks;
        }
        state.counters = sets.edit(StatePart::Counters, state.counters, |values| {
            for (tally, value) in maze.counters().all.iter().zip(values) {
                if tally.is_plates && resets_blocks {
                    *value = tally.counter.start;
                } else if !tally.is_plates && is_wasted(&tally.name) {
                    *value = tally.most();
                }
            }
        });
        sets.pay().map(|()| Some(state))
    }
}

/// Whether the level accepts a soft-lock that this action leads into.
pub(super) fn is_accepted(maze: &Maze, before: &State, action: Action, after: &State) -> bool {
    let accepted = &maze.metadata().accepted_cells;
    let body = maze.shape().body(after.cell, rules::size(maze, before));
    let ahead = [before.cell, before.cell.after(action)];
    !accepted.is_empty() && ahead.into_iter().chain(body.cells()).any(|cell| accepted.binary_search(&cell).is_ok())
}

pub(super) struct Assessor<'a> {
    test: Criteria<'a>,
    to_finish: Reachability<'a>,
    to_linger: Option<Reachability<'a>>,
    /// For a walker that has been given back what the level lets it waste.
    to_finish_refilled: Option<Reachability<'a>>,
}

impl<'a> Assessor<'a> {
    pub fn new(maze: &Maze, start: Cell, test: Criteria<'a>, budget: &'a Budget) -> Result<Self, Limit> {
        let heeds_shield = test.heeds_shield(maze);
        let reachability = |judged: &'a Maze, heeds_shield, aim| {
            let mut walk = Walk::new(judged, start, &Tracked::all(judged), budget)?;
            walk.heeds_shield = heeds_shield;
            Reachability::new(walk, aim)
        };
        let refilled = match test.respawning {
            Some(respawning) => Some(reachability(respawning, true, Aim::Finish)?),
            None if !test.accepts_waste() => None,
            None => Some(reachability(test.judged, heeds_shield, Aim::Finish)?),
        };
        Ok(Self {
            test,
            to_finish: reachability(test.judged, heeds_shield, Aim::Finish)?,
            to_linger: test.lingers.map(|aim| reachability(test.judged, heeds_shield, aim)).transpose()?,
            to_finish_refilled: refilled,
        })
    }

    /// The fewest waits, up to `most`, after which it counts. Waits must change nothing but the shield.
    pub fn waits_until_stuck(&mut self, sets: &mut Sets<'a>, state: State, most: u64) -> Result<Option<u64>, Limit> {
        let Some(waits) = self.waits_until_lost(sets, state, most)? else { return Ok(None) };
        // With still less shield, it would linger no better.
        Ok(self.lingers(sets, State { shield: state.shield - waits, ..state })?.then_some(waits))
    }

    /// Whether it can't finish, for a reason that the level doesn't accept.
    pub fn is_lost(&mut self, sets: &mut Sets<'a>, state: State) -> Result<bool, Limit> {
        Ok(self.waits_until_lost(sets, state, 0)?.is_some())
    }

    pub fn lingers(&mut self, sets: &mut Sets<'a>, state: State) -> Result<bool, Limit> {
        let state = self.test.as_judged(state);
        self.to_linger.as_mut().map_or(Ok(true), |judge| judge.with(sets, |judge| judge.can(state)))
    }

    fn waits_until_lost(&mut self, sets: &mut Sets<'a>, state: State, most: u64) -> Result<Option<u64>, Limit> {
        let state = self.test.as_judged(state);
        // Many walkers are alike once their waste is given back, so that question is the cheaper one.
        let mut least = 0;
        if let Some((unwasted, judge)) = self.test.unwasted(sets, state)?.zip(self.to_finish_refilled.as_mut()) {
            let most = if self.test.respawning.is_some() { 0 } else { most };
            let Some(waits) = judge.with(sets, |judge| judge.waits_until_stuck(unwasted, most))? else {
                return Ok(None);
            };
            least = waits;
        }
        Ok(self.to_finish.with(sets, |judge| judge.waits_until_stuck(state, most))?.map(|waits| waits.max(least)))
    }
}
