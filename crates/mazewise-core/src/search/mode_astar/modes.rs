//! Numbers the modes as they are met.
//!
//! Modes that differ only in one resource, of which more is better, are a *family*, and the resource is their *rank*. So a
//! search keeps one byte for each cell and family: the highest rank that has been there.

use super::late_start::period;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::rules::{State, StatePart, StateStore};

/// The cells of all the families together must be fewer than this.
pub(super) const PLACES: usize = 1 << 29;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ranked {
    Shield,
    Energy,
    Climbs,
    Counter(usize),
}

/// Which resource is the rank, and how many families there can then be.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    resource: Option<Ranked>,
    pub families: usize,
}

impl Plan {
    const MOST_FAMILIES: u64 = 255;
    const MOST_MODES: u64 = 1 << 14;
    const MOST_RANKS: u64 = 255;
    const MOST_BYTES: usize = 1 << 28;

    /// `None` if there may be too many modes.
    pub fn new(maze: &Maze) -> Option<Self> {
        let settings = maze.settings();
        let tiles = maze.tiles();
        let shield = settings.shield_ticks.filter(|_| !maze.guarantees(Guarantees::NO_SHIELD));
        // How many values each part of the walker can have, and its resource if it is one.
        let mut parts = Vec::from([
            (shield.map_or(1, |ticks| ticks + 1), Some(Ranked::Shield)),
            (settings.energy_capacity.map_or(1, |capacity| capacity + 1), Some(Ranked::Energy)),
            (settings.climbs + 1, Some(Ranked::Climbs)),
            (period(maze), None),
            (if settings.turning > Some(0) { 4 + u64::from(settings.facing.is_none()) } else { 1 }, None),
        ]);
        for (number, tally) in maze.counters().all.iter().enumerate().filter(|it| !maze.counters().is_implied(it.0)) {
            let values = (tally.ceiling - tally.counter.min).saturating_add(1);
            parts.push((values, tally.enough.map(|_| Ranked::Counter(number))));
        }
        let uses = tiles.census().map(|(tile, cells)| {
            cells * (usize::from(tile.properties().is_used_once()) + usize::from(tile.properties().crumble))
        });
        let shields = tiles.shields.as_ref().filter(|_| shield.is_some() && !settings.shield_respawn);
        let bits = uses.sum::<usize>() + shields.map_or(0, Bits::count) + maze.locks().items as usize;
        parts.push((1 << bits.min(63), None));

        let ranked = parts.iter().filter(|(values, resource)| resource.is_some() && *values <= Self::MOST_RANKS);
        let (ranks, resource) = ranked.max_by_key(|part| part.0).copied().unwrap_or((1, None));
        let others = parts.iter().filter(|part| part.1.is_none() || part.1 != resource);
        let families = others.fold(1, |families: u64, part| families.saturating_mul(part.0));
        let is_small = families == 1 && maze.shape().len() < PLACES
            || families <= Self::MOST_FAMILIES
                && families * ranks <= Self::MOST_MODES
                && families as usize * maze.shape().len() <= Self::MOST_BYTES;
        (is_small && maze.quickest_pace() <= u32::MAX.into()).then_some(Self { resource, families: families as usize })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// Less than 2^14.
    pub number: u16,
    pub family: u8,
    /// From 1.
    pub rank: u8,
}

pub(super) struct Modes<'a> {
    maze: &'a Maze,
    plan: Plan,
    /// Each on no cell, and with its phase for a time.
    states: Table<State>,
    numbers: Dictionary<State, Mode>,
    /// By a state and its counters, without the resource.
    families: Dictionary<(State, Vec<u64>), u8>,
}

impl<'a> Modes<'a> {
    pub fn new(maze: &'a Maze, plan: Plan, budget: &Budget) -> Self {
        Self {
            maze,
            plan,
            states: Table::new(budget),
            numbers: Dictionary::new(budget),
            families: Dictionary::new(budget),
        }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn phase(&self, number: usize) -> u64 {
        self.states[number].time
    }

    pub fn state(&self, number: usize, cell: Cell, time: u64) -> State {
        State { cell, time, ..self.states[number] }
    }

    pub fn of(&mut self, state: &State, store: &impl StateStore) -> Result<Mode, Limit> {
        let maze = self.maze;
        let phase = state.time % period(maze);
        let state = State { cell: Cell::default(), time: phase, ..*state };
        if let Some(&mode) = self.numbers.get(&state) {
            return Ok(mode);
        }
        let mut rest = State { counters: 0, ..state };
        let mut counters = Vec::from(store.words(StatePart::Counters, state.counters));
        let level = match self.plan.resource {
            None => 0,
            Some(Ranked::Shield) => std::mem::take(&mut rest.shield),
            Some(Ranked::Energy) => {
                maze.settings().energy_capacity.unwrap_or(0) - u64::from(std::mem::take(&mut rest.spent))
            }
            Some(Ranked::Climbs) => maze.settings().climbs - u64::from(std::mem::take(&mut rest.climbed)),
            Some(Ranked::Counter(number)) => {
                std::mem::take(&mut counters[number]) - maze.counters().all[number].counter.min
            }
        };
        let key = (rest, counters);
        let family = self.families.get(&key).copied().unwrap_or(self.families.len() as u8);
        self.families.insert(key, family)?;
        debug_assert!(self.families.len() <= self.plan.families && level < Plan::MOST_RANKS);
        let mode = Mode { number: self.states.len() as u16, family, rank: level as u8 + 1 };
        self.states.push(state)?;
        self.numbers.insert(state, mode)?;
        Ok(mode)
    }
}
