//! Stores the states that the search has reached, and drops each one that another dominates.
//!
//! A *label* is a state with the way that it was reached, as in label-setting algorithms for shortest paths with
//! resources. One label *dominates* another if it can copy every route of the other and be no later. Dropping the other
//! then loses no best route. That needs two things:
//!
//! - It is on the same cell, and is no poorer: it has no less shield, energy, keys and so on. [`Dominance`] says which
//!   of those may differ, since in some levels more isn't better.
//! - It can be there at each time that the other can, or a whole number of the map's periods earlier. A label stands
//!   for its own time and for its [`SafeDelays`].
//!
//! ```text
//!   label   time   shield
//!     a       5      3       On a map that never changes, a dominates b.
//!     b       7      2
//!     c       4      0       Neither of a and c dominates the other, so both are kept.
//! ```
//!
//! To keep a dominated label is only slower, never wrong. So the hash table compares a new label only with those that
//! are likely to dominate it.

use super::countdown;
use super::safe_delays::{RIGID, SafeDelays};
use super::sets::{Sets, hash_of};
use crate::action::Action;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::maze::{Guarantees, Maze, Tally};
use crate::rules::{State, StatePart, StateStore};
use crate::time::NEVER;

pub(super) const NONE: u32 = u32::MAX;

/// The differences under which one state may dominate another. A part of the state that no flag allows to differ must
/// be equal.
#[derive(Clone, Copy)]
pub(crate) struct Dominance {
    /// More shield, and fewer shields used up.
    pub shields: bool,
    /// For the checker, to which a walker with less shield is the one that may be stuck, so that `shields` is off. More
    /// shield still dominates if it runs out no later, since waiting then gives the other state, or the same one
    /// sooner. The caller tries those waits itself, in a maze where they change nothing else.
    pub draining: bool,
    /// More energy and more climbs.
    pub stamina: bool,
    /// More keys taken, with the same doors opened.
    pub keys: bool,
    /// More of each counter of which more is better, and fewer coins taken and floors crumbled.
    pub counters: bool,
    /// Being early while the body has yet to shrink, since the walker can wait. The explorer reads this.
    pub early_while_shrinking: bool,
    /// Being early while timed traps have yet to begin, which only helps a walker that wants to get somewhere. Being
    /// early for a trap that has yet to end is never assumed to help.
    pub early_on_schedule: bool,
    /// More of this counter, if it runs out no later. See `countdown`.
    pub countdown: Option<usize>,
}

impl Dominance {
    /// The dominance for getting somewhere, in which a richer walker can copy any route of a poorer one.
    pub fn richer(maze: &Maze) -> Self {
        let more = maze.guarantees(Guarantees::MORE_IS_BETTER);
        Self {
            shields: more,
            draining: false,
            stamina: more,
            keys: more && maze.guarantees(Guarantees::GATES_ONLY_FORBID),
            counters: more,
            early_while_shrinking: true,
            early_on_schedule: true,
            countdown: None,
        }
    }

    /// The same, for a search that wants only the first state on a cell or the first that has finished.
    pub(super) fn for_arriving(maze: &Maze) -> Self {
        Self { countdown: countdown::of(maze).filter(|_| is_enabled("countdown")), ..Self::richer(maze) }
    }

    /// A hash of the parts, other than the cell, that must be equal for one state to dominate another.
    #[inline]
    fn kind(self, state: &State, sets: &Sets, tallies: &[Tally]) -> u64 {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let items = if self.keys { sets.hash_of_doors(state.items) } else { state.items.into() };
        let pose = u32::from(state.stage) << 8 | state.facing.map_or(8, |facing| facing as u32);
        let mut kind = mix(items, pair(state.custom ^ state.blocks.reverse_bits(), pose));
        if state.gone != 0 {
            kind ^= sets.hash_of_gone(state.gone, [self.shields, self.counters]);
        }
        if !tallies.is_empty() {
            let values = tallies.iter().zip(sets.words(StatePart::Counters, state.counters));
            let exact =
                values.enumerate().filter(|(nth, it)| self.enough(it.0).is_none() && self.countdown != Some(*nth));
            kind = mix(kind, hash_of(exact.map(|(_, (_, &value))| value)));
        }
        if !self.shields && !self.draining {
            kind = mix(kind, state.shield);
        }
        if !self.stamina {
            kind = mix(kind, pair(state.spent, state.climbed));
        }
        kind
    }

    /// The value past which more of a counter makes no difference. It is `None` if more of it isn't always better.
    #[inline]
    fn enough(self, tally: &Tally) -> Option<u64> {
        tally.enough.filter(|_| self.counters)
    }

    /// Whether `one` dominates `other`, leaving aside when each is there.
    #[inline]
    fn is_as_good(self, one: &State, other: &State, sets: &Sets, tallies: &[Tally]) -> bool {
        // A new field won't compile until it has been compared.
        let &State { time, shield, cell, spent, climbed, stage, facing, items, gone, counters, blocks, custom } = one;
        let by_shield = match self {
            Self { shields: true, .. } => shield >= other.shield,
            Self { draining: true, .. } => shield >= other.shield && time + shield <= other.time + other.shield,
            _ => shield == other.shield,
        };
        let by_stamina = match self.stamina {
            true => spent <= other.spent && climbed <= other.climbed,
            false => spent == other.spent && climbed == other.climbed,
        };
        let by_counters = || {
            let [own, others] = [counters, other.counters].map(|handle| sets.words(StatePart::Counters, handle));
            let lead = other.time.saturating_sub(time);
            (0..tallies.len()).all(|nth| match self.enough(&tallies[nth]) {
                Some(enough) => own[nth] >= others[nth].min(enough),
                None if self.countdown == Some(nth) => {
                    own[nth].checked_sub(others[nth]).is_some_and(|more| more <= lead)
                }
                None => own[nth] == others[nth],
            })
        };
        (cell, stage, facing, blocks, custom) == (other.cell, other.stage, other.facing, other.blocks, other.custom)
            && by_shield
            && by_stamina
            && (gone == other.gone || sets.no_more_gone(gone, other.gone, [self.shields, self.counters]))
            && (counters == other.counters || by_counters())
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
    pub safe_delays: SafeDelays,
    /// The walker can wait safely where it is. Otherwise its safe delays come from waiting at an earlier label.
    pub is_calm: bool,
    pub parent: u32,
    pub action: Action,
    /// A label that was added later dominates it, so it is skipped when it leaves the queue.
    pub is_dominated: bool,
    /// The checker doesn't report a soft-lock that this label's last action causes. So it mustn't dominate a label that
    /// would be reported.
    pub is_excused: bool,
    /// The hash of its kind and of the phase of its time.
    hash: u32,
    /// The next label in the same slot.
    next: u32,
}

impl Label {
    pub fn new(state: State, (safe_delays, is_calm): (SafeDelays, bool), parent: u32, action: Action) -> Self {
        Self {
            state,
            safe_delays,
            is_calm,
            parent,
            action,
            is_dominated: false,
            is_excused: false,
            hash: 0,
            next: NONE,
        }
    }

    /// Whether, for each time that `other` stands for, this label stands for the same time or for one that is a whole
    /// number of `map_period`s earlier. The hazards are in the same phase at both. A `map_period` of 1 means that the
    /// map never changes, and [`NEVER`] that it never repeats.
    #[inline]
    fn covers_times(&self, other: &Self, map_period: u64) -> bool {
        let Some(lead) = other.state.time.checked_sub(self.state.time) else { return false };
        let SafeDelays { period, slack } = self.safe_delays;
        if map_period == 1 || self.safe_delays == SafeDelays::ANY {
            return true;
        }
        let lead = lead % map_period;
        // `RIGID` is 0, which is a multiple of every period, so a rigid `other` always passes these tests of periods.
        if period == RIGID {
            return lead == 0 && other.safe_delays.period.is_multiple_of(map_period);
        }
        lead.is_multiple_of(period)
            && other.safe_delays.period.is_multiple_of(period)
            && lead.saturating_add(other.safe_delays.slack) <= slack
    }
}

/// A hash table with chaining. Labels with the same cell, kind and phase share a chain, since only those are likely to
/// dominate each other.
pub(super) struct Labels<'a> {
    pub all: Table<Label>,
    /// The first label in each slot. Neighbouring cells get neighbouring slots, which keeps look-ups in the cache.
    slots: Table<u32>,
    row_stride: usize,
    dominance: Dominance,
    tallies: &'a [Tally],
    /// The time by which the timed traps that matter have begun or ended. Before it the map has no period, so being
    /// early is no advantage.
    pub settles: u64,
}

impl<'a> Labels<'a> {
    pub fn new(maze: &'a Maze, dominance: Dominance, budget: &Budget) -> Result<Self, Limit> {
        const FIRST_SLOTS: usize = 128;
        let mut all = Table::new(budget);
        all.reserve(FIRST_SLOTS / 2)?;
        Ok(Self {
            all,
            slots: Table::filled(FIRST_SLOTS, NONE, budget)?,
            row_stride: maze.columns() as usize | 1,
            dominance,
            tallies: &maze.counters().all,
            settles: maze.world.schedule.as_ref().map_or(0, |schedule| match dominance.early_on_schedule {
                true => schedule.last_opening,
                false => schedule.last_change,
            }),
        })
    }

    #[inline]
    fn slot(&self, hash: u32, state: &State) -> usize {
        let place = (state.cell.row as usize).wrapping_mul(self.row_stride).wrapping_add(state.cell.column as usize);
        place.wrapping_add(hash as usize) & (self.slots.len() - 1)
    }

    /// Adds `label` and returns its number, unless another dominates it. Those in its chain that it dominates are
    /// dropped. `risked` is the joint period of the hazards that its last action passed.
    #[inline]
    pub fn insert(
        &mut self,
        mut label: Label,
        risked: u64,
        map_period: u64,
        sets: &Sets,
    ) -> Result<Option<u32>, Limit> {
        let kind = self.dominance.kind(&label.state, sets, self.tallies);
        let hash_at = |phase: u64| (mix(kind, phase) >> 32) as u32;
        let phase_in = |period: u64| if period == 1 { 0 } else { label.state.time % period };
        let local_phase = phase_in(risked);
        let phase =
            if label.safe_delays.period == RIGID { phase_in(self.period_for(&label, map_period)) } else { local_phase };
        // A label that can be delayed is chained under its phase among the hazards that it just passed, and one that
        // can wait for any time under phase 0. Either may dominate this one.
        if phase != local_phase && self.is_dominated_at(hash_at(local_phase), &label, map_period, sets)
            || local_phase != 0 && self.is_dominated_at(hash_at(0), &label, map_period, sets)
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
            if is_rival && self.dominates(other, &label, map_period, sets) {
                return Ok(None);
            }
            if is_rival && self.dominates(&label, other, map_period, sets) {
                self.all[at as usize].is_dominated = true;
                *self.all.get_mut(previous as usize).map_or(&mut self.slots[slot], |label| &mut label.next) = next;
            } else {
                previous = at;
            }
            at = next;
        }
        self.add(label, slot).map(Some)
    }

    #[inline]
    fn dominates(&self, one: &Label, other: &Label, map_period: u64, sets: &Sets) -> bool {
        one.covers_times(other, self.period_for(one, map_period))
            && one.is_excused <= other.is_excused
            && self.dominance.is_as_good(&one.state, &other.state, sets, self.tallies)
    }

    #[inline]
    fn period_for(&self, label: &Label, map_period: u64) -> u64 {
        if label.state.time < self.settles { NEVER } else { map_period }
    }

    fn is_dominated_at(&self, hash: u32, label: &Label, map_period: u64, sets: &Sets) -> bool {
        let first = self.all.get(self.slots[self.slot(hash, &label.state)] as usize);
        let mut chain = std::iter::successors(first, |other| self.all.get(other.next as usize));
        chain.any(|other| other.hash == hash && self.dominates(other, label, map_period, sets))
    }

    /// Adds a label whatever dominates it.
    pub fn add_unranked(&mut self, label: Label) -> Result<u32, Limit> {
        self.add(label, self.slot(label.hash, &label.state))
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
            if !label.is_dominated {
                let slot = self.slot(label.hash, &label.state);
                self.all[number].next = std::mem::replace(&mut self.slots[slot], number as u32);
            }
        }
        Ok(())
    }
}
