//! The states met so far, less those that another makes pointless.

use super::delays::RIGID;
use super::sets::Sets;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::maze::{Guarantees, Maze};
use crate::rules::State;

pub(super) const NONE: u32 = u32::MAX;

/// Which differences let one state stand in for another. States that differ otherwise are both kept.
#[derive(Clone, Copy)]
pub(crate) struct Prefer {
    /// More shield, and fewer shields gone.
    pub shields: bool,
    /// Otherwise, more shield if it runs out no later, since waiting then gives the other's state in time. For a
    /// caller that tries those waits itself, in a maze where they change nothing else.
    pub draining: bool,
    /// More energy and more climbs.
    pub stamina: bool,
    /// More keys taken, with the same doors opened.
    pub keys: bool,
    /// Being early, even while the clock has yet to shrink the body.
    pub early_while_shrinking: bool,
}

impl Prefer {
    /// For getting somewhere: the richer walker can copy any route of the poorer.
    pub fn richer(maze: &Maze) -> Self {
        let more = maze.guarantees(Guarantees::MORE_IS_BETTER);
        Self { shields: more, draining: false, stamina: more, keys: more, early_while_shrinking: true }
    }

    /// A hash of all that must be equal, beside the cell, for one state to stand in for another.
    #[inline]
    fn kind(self, state: &State, sets: &Sets) -> u64 {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let items = if self.keys { sets.hash_of_doors(state.items) } else { state.items.into() };
        let mut kind = mix(items, pair(state.custom, state.stage.into()));
        if !self.shields {
            kind = mix(mix(kind, state.gone.into()), if self.draining { 0 } else { state.shield });
        }
        if !self.stamina {
            kind = mix(kind, pair(state.spent, state.climbed));
        }
        kind
    }

    /// Whether `one` stands in for `other`, if it can be there at the same time.
    #[inline]
    fn is_as_good(self, one: &State, other: &State, sets: &Sets) -> bool {
        // A new field won't compile until it has been compared.
        let &State { time, shield, cell, spent, climbed, stage, items, gone, custom } = one;
        let by_shields = match self {
            Self { shields: true, .. } => shield >= other.shield && sets.no_more_gone(gone, other.gone),
            Self { draining: true, .. } => {
                gone == other.gone && shield >= other.shield && time + shield <= other.time + other.shield
            }
            _ => gone == other.gone && shield == other.shield,
        };
        let by_stamina = match self.stamina {
            true => spent <= other.spent && climbed <= other.climbed,
            false => spent == other.spent && climbed == other.climbed,
        };
        (cell, stage, custom) == (other.cell, other.stage, other.custom)
            && by_shields
            && by_stamina
            && (items == other.items || self.keys && sets.no_fewer_keys(items, other.items))
    }
}

#[inline]
fn mix(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub state: State,
    /// The walker can be in this state any multiple of this later, up to its next change of size; or [`RIGID`].
    pub period: u64,
    pub parent: u32,
    pub action: Action,
    pub is_beaten: bool,
    /// Of its kind and phase.
    hash: u32,
    /// The next label in the same slot.
    next: u32,
}

impl Label {
    pub fn new(state: State, period: u64, parent: u32, action: Action) -> Self {
        Self { state, period, parent, action, is_beaten: false, hash: 0, next: NONE }
    }

    /// Whether it is as good as there at each time that `other` can be. A rigid label is, a whole `map_period` later.
    #[inline]
    fn covers_times(&self, other: &Self, map_period: u64) -> bool {
        let period = if self.period == RIGID { map_period } else { self.period };
        let Some(lead) = other.state.time.checked_sub(self.state.time) else { return false };
        period == 1 || lead.is_multiple_of(period) && other.period.is_multiple_of(period)
    }
}

/// A hash table that chains the labels of one cell, kind and phase, since only those are likely to beat each other.
pub(super) struct Labels {
    pub all: Table<Label>,
    /// The first label in each slot. Neighbouring cells get neighbouring slots, which keeps look-ups in the cache.
    slots: Table<u32>,
    row_stride: usize,
    prefer: Prefer,
}

impl Labels {
    pub fn new(maze: &Maze, prefer: Prefer, budget: &Budget) -> Result<Self, Limit> {
        const FIRST_SLOTS: usize = 128;
        let mut all = Table::new(budget);
        all.reserve(FIRST_SLOTS / 2)?;
        Ok(Self {
            all,
            slots: Table::filled(FIRST_SLOTS, NONE, budget)?,
            row_stride: maze.columns() as usize | 1,
            prefer,
        })
    }

    #[inline]
    fn slot(&self, hash: u32, state: &State) -> usize {
        let place = (state.cell.row as usize).wrapping_mul(self.row_stride).wrapping_add(state.cell.column as usize);
        place.wrapping_add(hash as usize) & (self.slots.len() - 1)
    }

    /// Keeps `label` unless another beats it, and drops those that it beats. `risked` is the joint period of the
    /// hazards that it just risked.
    #[inline]
    pub fn insert(
        &mut self,
        mut label: Label,
        risked: u64,
        map_period: u64,
        sets: &Sets,
    ) -> Result<Option<u32>, Limit> {
        let kind = self.prefer.kind(&label.state, sets);
        let hash_at = |phase: u64| (mix(kind, phase) >> 32) as u32;
        let phase_in = |period: u64| if period == 1 { 0 } else { label.state.time % period };
        let flexible_phase = phase_in(risked);
        let phase = if label.period == RIGID { phase_in(map_period) } else { flexible_phase };
        // Labels that can wait for longer, or for any time, are chained under coarser phases.
        if phase != flexible_phase && self.is_beaten_at(hash_at(flexible_phase), &label, map_period, sets)
            || flexible_phase != 0 && self.is_beaten_at(hash_at(0), &label, map_period, sets)
        {
            return Ok(None);
        }

        label.hash = hash_at(phase);
        let slot = self.slot(label.hash, &label.state);
        let mut previous = NONE;
        let mut at = self.slots[slot];
        while let Some(other) = self.all.get(at as usize) {
            let next = other.next;
            let is_rival = other.hash == label.hash && other.state.cell == label.state.cell;
            if is_rival && self.beats(other, &label, map_period, sets) {
                return Ok(None);
            }
            if is_rival && self.beats(&label, other, map_period, sets) {
                self.all[at as usize].is_beaten = true;
                *self.all.get_mut(previous as usize).map_or(&mut self.slots[slot], |label| &mut label.next) = next;
            } else {
                previous = at;
            }
            at = next;
        }
        self.add(label, slot).map(Some)
    }

    #[inline]
    fn beats(&self, one: &Label, other: &Label, map_period: u64, sets: &Sets) -> bool {
        one.covers_times(other, map_period) && self.prefer.is_as_good(&one.state, &other.state, sets)
    }

    fn is_beaten_at(&self, hash: u32, label: &Label, map_period: u64, sets: &Sets) -> bool {
        let first = self.all.get(self.slots[self.slot(hash, &label.state)] as usize);
        let mut chain = std::iter::successors(first, |other| self.all.get(other.next as usize));
        chain.any(|other| other.hash == hash && self.beats(other, label, map_period, sets))
    }

    #[inline]
    fn add(&mut self, mut label: Label, slot: usize) -> Result<u32, Limit> {
        let number = u32::try_from(self.all.len()).ok().filter(|&number| number != NONE).ok_or(Limit::Memory)?;
        label.next = self.slots[slot];
        self.all.push(label)?;
        self.slots[slot] = number;
        if 2 * self.all.len() > self.slots.len() {
            self.grow()?;
        }
        Ok(number)
    }

    fn grow(&mut self) -> Result<(), Limit> {
        let length = 4 * self.slots.len();
        self.slots.clear();
        self.slots.resize(length, NONE)?;
        for number in 0..self.all.len() {
            let label = &self.all[number];
            if !label.is_beaten {
                let slot = self.slot(label.hash, &label.state);
                self.all[number].next = std::mem::replace(&mut self.slots[slot], number as u32);
            }
        }
        Ok(())
    }
}
