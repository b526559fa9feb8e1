//! The search's ledger, which stores each set of items or of used shields once.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::easing::Tracked;
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::rules::{CustomRules, Customs, Ledger};

/// Sets of small integers, each with a handle. Every other set is larger than the first, whose handle is 0.
struct Interned {
    width: usize,
    words: Vec<u64>,
    handles: FxHashMap<Box<[u64]>, u32>,
}

impl Interned {
    fn new(members: usize, first: impl IntoIterator<Item = u32>) -> Self {
        let words = set_of(members, first);
        Self { width: words.len(), words, handles: FxHashMap::default() }
    }

    #[inline]
    fn get(&self, handle: u32) -> &[u64] {
        &self.words[handle as usize * self.width..][..self.width]
    }

    fn with(&mut self, handle: u32, member: u32) -> u32 {
        // The new set is put together at the end of the list, where it stays if it is new.
        let end = self.words.len();
        self.words.extend_from_within(handle as usize * self.width..(handle as usize + 1) * self.width);
        self.words[end + member as usize / 64] |= 1 << (member % 64);
        if let Some(&known) = self.handles.get(&self.words[end..]) {
            self.words.truncate(end);
            return known;
        }
        let handle = (end / self.width) as u32;
        self.handles.insert(self.words[end..].into(), handle);
        handle
    }

    /// With room for the list and the table to double.
    fn bytes(&self) -> usize {
        (self.handles.len() + 2) * (24 * self.width + 104)
    }
}

fn set_of(members: usize, chosen: impl IntoIterator<Item = u32>) -> Vec<u64> {
    let mut words = Vec::from_iter(std::iter::repeat_n(0, members.div_ceil(64)));
    for member in chosen {
        words[member as usize / 64] |= 1 << (member % 64);
    }
    words
}

pub(crate) struct Sets<'a> {
    items: Interned,
    /// The items that are doors opened.
    doors: Vec<u64>,
    gone: Interned,
    /// The shields that go once taken, in order.
    shields: Table<Cell>,
    customs: Customs<'a>,
    lease: Lease,
}

impl<'a> Sets<'a> {
    pub(super) fn new(maze: &'a Maze, tracked: &Tracked, budget: &Budget) -> Result<Self, Limit> {
        let shields = match &tracked.shields {
            _ if maze.guarantees(Guarantees::NO_SHIELD) || maze.settings().shield_respawn => Table::new(budget),
            Some(cells) => Table::of(cells.iter().copied(), budget)?,
            None => Table::of(maze.tiles().shields.iter().flat_map(|shields| shields.cells()), budget)?,
        };
        let locks = maze.locks();
        let eased = (0..locks.all.len()).filter(|&lock| tracked.eases_lock(maze, lock));
        let granted = eased.flat_map(|lock| locks.all[lock].items());
        Ok(Self {
            items: Interned::new(locks.items as usize, granted),
            doors: set_of(locks.items as usize, locks.all.iter().flat_map(|lock| lock.door_items.clone())),
            gone: Interned::new(shields.len(), []),
            shields,
            customs: Customs::new(maze),
            lease: budget.empty_lease(),
        })
    }

    /// `step` can't fail for want of memory, so the room for its next sets is paid for after each that makes one.
    pub(super) fn pay(&mut self) -> Result<(), Limit> {
        const BYTES_A_CUSTOM_STATE: usize = 400;
        self.lease.cover(self.items.bytes() + self.gone.bytes() + BYTES_A_CUSTOM_STATE * self.customs.len())
    }

    pub(super) fn is_tracked(&self, shield: Cell) -> bool {
        self.shields.binary_search(&shield).is_ok()
    }

    /// Whether every shield in `gone` is in `other` too.
    #[inline]
    pub(super) fn no_more_gone(&self, gone: u32, other: u32) -> bool {
        gone == other || gone == 0 || self.gone.get(gone).iter().zip(self.gone.get(other)).all(|(a, b)| a & !b == 0)
    }

    /// Whether `items` has the same doors opened as `other`, and every key that it took.
    #[inline]
    pub(super) fn no_fewer_keys(&self, items: u32, other: u32) -> bool {
        let mut words = self.items.get(items).iter().zip(self.items.get(other)).zip(&self.doors);
        items == other || words.all(|((own, other), doors)| other & !own == 0 && (own ^ other) & doors == 0)
    }

    /// The doors among `items`.
    pub fn doors_opened(&self, items: u32) -> impl Iterator<Item = u64> {
        self.items.get(items).iter().zip(&self.doors).map(|(items, doors)| items & doors)
    }

    #[inline]
    pub(super) fn hash_of_doors(&self, items: u32) -> u64 {
        self.doors_opened(items).fold(0, |hash, doors| FxBuildHasher.hash_one(hash ^ doors))
    }
}

impl Ledger for Sets<'_> {
    #[inline]
    fn items(&self, handle: u32) -> &[u64] {
        self.items.get(handle)
    }

    fn add_item(&mut self, handle: u32, item: u32) -> u32 {
        self.items.with(handle, item)
    }

    fn take_shield(&mut self, gone: u32, cell: Cell) -> Option<u32> {
        let Ok(shield) = self.shields.binary_search(&cell) else { return Some(gone) };
        let is_there = self.gone.get(gone)[shield / 64] >> (shield % 64) & 1 == 0;
        is_there.then(|| self.gone.with(gone, shield as u32))
    }

    fn customs(&mut self) -> &mut dyn CustomRules {
        &mut self.customs
    }
}
