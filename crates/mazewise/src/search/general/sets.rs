//! The search's ledger, which stores each set of items or of used shields once.

use rustc_hash::FxHashMap;

use crate::grid::Cell;
use crate::maze::Maze;
use crate::rules::{CustomRules, Customs, Ledger};

/// The single-use shields that really go once taken. The others respawn.
#[derive(Clone, Copy)]
pub(crate) enum Tracked<'a> {
    All,
    Only(&'a [Cell]),
}

/// Sets of small integers, each with a handle.
struct Interned {
    width: usize,
    words: Vec<u64>,
    handles: FxHashMap<Box<[u64]>, u32>,
    scratch: Vec<u64>,
}

impl Interned {
    fn new(members: usize) -> Self {
        let width = members.div_ceil(64).max(1);
        Self { width, words: vec![0; width], handles: FxHashMap::default(), scratch: vec![0; width] }
    }

    #[inline]
    fn get(&self, handle: u32) -> &[u64] {
        &self.words[handle as usize * self.width..][..self.width]
    }

    fn with(&mut self, handle: u32, member: u32) -> u32 {
        self.scratch.copy_from_slice(&self.words[handle as usize * self.width..][..self.width]);
        self.scratch[member as usize / 64] |= 1 << (member % 64);
        self.handles.get(&self.scratch[..]).copied().unwrap_or_else(|| {
            let handle = self.handles.len() as u32 + 1;
            self.words.extend(&self.scratch);
            self.handles.insert(self.scratch[..].into(), handle);
            handle
        })
    }

    fn bytes(&self) -> usize {
        self.handles.len() * (16 * self.width + 80)
    }
}

pub(crate) struct Sets<'a> {
    items: Interned,
    gone: Interned,
    shields: FxHashMap<Cell, u32>,
    customs: Customs<'a>,
}

impl<'a> Sets<'a> {
    pub(super) fn new(maze: &'a Maze, tracked: Tracked) -> Self {
        let shields: FxHashMap<Cell, u32> = match tracked {
            Tracked::All => maze.tiles().shields.iter().flat_map(|shields| shields.cells()).zip(0..).collect(),
            Tracked::Only(cells) => cells.iter().copied().zip(0..).collect(),
        };
        let (items, gone) = (Interned::new(maze.locks().items as usize), Interned::new(shields.len()));
        Self { items, gone, shields, customs: Customs::new(maze) }
    }

    pub(super) fn is_tracked(&self, shield: Cell) -> bool {
        self.shields.contains_key(&shield)
    }

    /// Whether every shield in `gone` is in `other` too.
    #[inline]
    pub(super) fn no_more_gone(&self, gone: u32, other: u32) -> bool {
        gone == other || gone == 0 || self.gone.get(gone).iter().zip(self.gone.get(other)).all(|(a, b)| a & !b == 0)
    }

    pub(super) fn bytes(&self) -> usize {
        self.items.bytes() + self.gone.bytes() + 200 * self.customs.len()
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
        let Some(&shield) = self.shields.get(&cell) else { return Some(gone) };
        let is_there = self.gone.get(gone)[shield as usize / 64] >> (shield % 64) & 1 == 0;
        is_there.then(|| self.gone.with(gone, shield))
    }

    fn customs(&mut self) -> &mut dyn CustomRules {
        &mut self.customs
    }
}
