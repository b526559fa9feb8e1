//! The store for a search. It interns each set of items, things used up, counters and blocks, so that equal sets have
//! equal handles.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::tracked::Tracked;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::ones;
use crate::maze::Maze;
use crate::rules::{CustomRules, CustomStates, StatePart, StateStore, Usable};

/// Rows of one width, each with a handle. The first has handle 0.
struct Interned {
    width: usize,
    words: Vec<u64>,
    /// Empty until there is an edit, so that a short search makes no table.
    handles: FxHashMap<Box<[u64]>, u32>,
}

impl Interned {
    fn new(first: Vec<u64>) -> Self {
        Self { width: first.len(), words: first, handles: FxHashMap::default() }
    }

    #[inline]
    fn get(&self, handle: u32) -> &[u64] {
        &self.words[handle as usize * self.width..][..self.width]
    }

    fn edit(&mut self, handle: u32, edit: impl FnOnce(&mut [u64])) -> u32 {
        if self.handles.is_empty() {
            self.handles.insert(self.get(0).into(), 0);
        }
        // The new row is put together at the end of the list, where it stays if it is new.
        let end = self.words.len();
        self.words.extend_from_within(handle as usize * self.width..(handle as usize + 1) * self.width);
        edit(&mut self.words[end..]);
        let row = &self.words[end..];
        let is_unchanged = row.iter().eq(self.get(handle));
        if let Some(&known) = if is_unchanged { Some(&handle) } else { self.handles.get(row) } {
            self.words.truncate(end);
            return known;
        }
        let handle = (end / self.width) as u32;
        self.handles.insert(self.words[end..].into(), handle);
        handle
    }

    /// The row with each of `bits` set to `value`.
    fn edited(&mut self, handle: u32, bits: impl Iterator<Item = usize>, value: bool) -> u32 {
        let mut bits = bits.peekable();
        if bits.peek().is_none() {
            return handle;
        }
        self.edit(handle, |words| {
            for bit in bits {
                words[bit / 64] = words[bit / 64] & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
            }
        })
    }

    /// With room for the list and the table to double.
    fn bytes(&self) -> usize {
        (self.handles.len() + 2) * (24 * self.width + 104)
    }
}

fn members_but_not_of(set: &[u64], other: &[u64]) -> impl Iterator<Item = usize> {
    let words = set.iter().zip(other).enumerate();
    words.flat_map(|(at, (own, other))| ones(own & !other).map(move |bit| 64 * at + bit))
}

fn set_of(members: usize, chosen: impl IntoIterator<Item = u32>) -> Vec<u64> {
    let mut words = Vec::from_iter(std::iter::repeat_n(0, members.div_ceil(64)));
    for member in chosen {
        words[member as usize / 64] |= 1 << (member % 64);
    }
    words
}

pub struct Sets<'a> {
    shelves: [Interned; 3],
    /// The items that are doors opened.
    doors: Vec<u64>,
    gone: Interned,
    /// What goes once it is used, in order. A set of `gone` has a bit for each.
    usables: Table<Usable>,
    /// Those of them that are shields, and the others that a walker is the better for having left.
    shields: Vec<u64>,
    helpful: Vec<u64>,
    custom_states: CustomStates<'a>,
    lease: Lease,
}

impl<'a> Sets<'a> {
    pub(super) fn new(maze: &'a Maze, tracked: &Tracked, budget: &Budget) -> Result<Self, Limit> {
        let usables = tracked.usables(maze, budget)?;
        let among = |chosen: &dyn Fn(Usable) -> bool| {
            set_of(usables.len(), (0..).zip(usables.iter()).filter(|(_, usable)| chosen(**usable)).map(|(bit, _)| bit))
        };
        let is_shield = |usable| matches!(usable, Usable::Shield(_));
        let locks = maze.locks();
        let relaxed = (0..locks.all.len()).filter(|&lock| tracked.relaxes_lock(maze, lock));
        let mut first_rows = StatePart::first_rows(maze);
        first_rows[StatePart::Items as usize] =
            set_of(locks.items as usize, relaxed.flat_map(|lock| locks.all[lock].items()));
        Ok(Self {
            shelves: first_rows.map(Interned::new),
            doors: set_of(locks.items as usize, locks.all.iter().flat_map(|lock| lock.door_items.clone())),
            gone: Interned::new(set_of(usables.len(), [])),
            shields: among(&is_shield),
            helpful: among(&|usable| !is_shield(usable) && Tracked::only_helps(maze, usable)),
            usables,
            custom_states: CustomStates::new(maze),
            lease: budget.empty_lease(),
        })
    }

    /// For a search that relaxes nothing.
    pub fn exact(maze: &'a Maze, budget: &Budget) -> Result<Self, Limit> {
        Self::new(maze, &Tracked::all(maze), budget)
    }

    /// `step` can't fail for want of memory, so the room for its next rows is paid for after each that makes one.
    pub fn pay(&mut self) -> Result<(), Limit> {
        const BYTES_PER_CUSTOM_STATE: usize = 400;
        let rows: usize = self.shelves.iter().chain([&self.gone]).map(Interned::bytes).sum();
        self.lease.cover(rows + BYTES_PER_CUSTOM_STATE * self.custom_states.len())
    }

    /// States that differ in having used one of `usables` are then never compared.
    pub(super) fn tell_apart(&mut self, usables: impl Iterator<Item = Usable>) {
        for bit in usables.filter_map(|usable| self.usables.binary_search(&usable).ok()) {
            self.helpful[bit / 64] &= !(1 << (bit % 64));
        }
    }

    pub(super) fn is_tracked(&self, usable: Usable) -> bool {
        self.usables.binary_search(&usable).is_ok()
    }

    #[inline]
    pub(super) fn has_used(&self, gone: u32, usable: Usable) -> bool {
        let is_set = |bit: usize| self.gone.get(gone)[bit / 64] >> (bit % 64) & 1 != 0;
        gone != 0 && self.usables.binary_search(&usable).is_ok_and(is_set)
    }

    /// For each word of a set of `gone`, the bits in which fewer is better.
    #[inline]
    fn spared(&self, [shields, helpful]: [bool; 2]) -> impl Iterator<Item = u64> {
        let masks = self.shields.iter().zip(&self.helpful);
        masks.map(move |(&shield, &other)| if shields { shield } else { 0 } | if helpful { other } else { 0 })
    }

    /// Whether `gone` differs from `other` only by sparing shields and other helpful things, as far as those `count`.
    #[inline]
    pub(super) fn no_more_gone(&self, gone: u32, other: u32, count: [bool; 2]) -> bool {
        let mut words = self.gone.get(gone).iter().zip(self.gone.get(other)).zip(self.spared(count));
        gone == other || words.all(|((own, other), spared)| (own ^ other) & !(spared & other) == 0)
    }

    /// Of the rest of `gone`.
    #[inline]
    pub(super) fn hash_of_gone(&self, gone: u32, count: [bool; 2]) -> u64 {
        hash_of(self.gone.get(gone).iter().zip(self.spared(count)).map(|(gone, spared)| gone & !spared))
    }

    /// Whether `items` has the same doors opened as `other`, and every key that it took.
    #[inline]
    pub(super) fn no_fewer_keys(&self, items: u32, other: u32) -> bool {
        let mut words = self.items(items).iter().zip(self.items(other)).zip(&self.doors);
        items == other || words.all(|((own, other), doors)| other & !own == 0 && (own ^ other) & doors == 0)
    }

    /// What is in `gone` and not in `other`.
    pub fn gone_but_not_in(&self, gone: u32, other: u32) -> impl Iterator<Item = Usable> {
        members_but_not_of(self.gone.get(gone), self.gone.get(other)).map(|bit| self.usables[bit])
    }

    pub fn items_but_not_in(&self, items: u32, other: u32) -> impl Iterator<Item = u32> {
        members_but_not_of(self.items(items), self.items(other)).map(|item| item as u32)
    }

    /// `gone` with each of `usables` used up, or else put back.
    pub fn with_gone(&mut self, gone: u32, usables: impl Iterator<Item = Usable>, is_gone: bool) -> u32 {
        let bits = usables.filter_map(|usable| self.usables.binary_search(&usable).ok());
        self.gone.edited(gone, bits, is_gone)
    }

    pub fn with_items(&mut self, items: u32, changed: impl Iterator<Item = u32>, is_held: bool) -> u32 {
        self.shelves[StatePart::Items as usize].edited(items, changed.map(|item| item as usize), is_held)
    }

    /// The doors among `items`.
    fn doors_opened(&self, items: u32) -> impl Iterator<Item = u64> {
        self.items(items).iter().zip(&self.doors).map(|(items, doors)| items & doors)
    }

    #[inline]
    pub(super) fn hash_of_doors(&self, items: u32) -> u64 {
        hash_of(self.doors_opened(items))
    }
}

#[inline]
pub(super) fn hash_of(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash, word| FxBuildHasher.hash_one(hash ^ word))
}

impl StateStore for Sets<'_> {
    #[inline]
    fn words(&self, part: StatePart, handle: u32) -> &[u64] {
        self.shelves[part as usize].get(handle)
    }

    fn edit(&mut self, part: StatePart, handle: u32, edit: impl FnOnce(&mut [u64])) -> u32 {
        self.shelves[part as usize].edit(handle, edit)
    }

    fn is_gone(&mut self, gone: u32, usable: Usable) -> bool {
        self.has_used(gone, usable)
    }

    fn use_up(&mut self, gone: u32, usable: Usable) -> u32 {
        let Ok(bit) = self.usables.binary_search(&usable) else { return gone };
        self.gone.edit(gone, |words| words[bit / 64] |= 1 << (bit % 64))
    }

    fn custom_states(&mut self) -> &mut dyn CustomRules {
        &mut self.custom_states
    }
}
