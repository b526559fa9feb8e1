//! Finds whether a state has been met before, and which node it is.
//!
//! On a large puzzle, nearly every look-up misses the processor's cache. So a search works in batches: it first
//! *touches* the entries of many states, whose loads then overlap, and only then looks each one up.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use wide::i32x8;

use crate::budget::{Budget, Limit, Table};
use crate::puzzle::{Cost, Puzzle};

/// Nodes are numbered from 0, in the order in which their states are first met.
pub(crate) trait Index<P: Puzzle<C>, C: Cost> {
    /// The state's hash or its number.
    fn key(puzzle: &P, state: &P::State) -> usize;

    /// Loads the entry for `key` into the cache. The result means nothing.
    fn touch(&self, key: usize) -> u64;

    /// Makes room for `more` nodes besides those of `states`.
    fn reserve(&mut self, _states: usize, _more: usize, _budget: &Budget) -> Result<(), Limit> {
        Ok(())
    }

    /// The node of `state`, if it has one. Otherwise it is given the next, and the caller must push it onto `states`.
    fn find_or_add(&mut self, key: usize, state: &P::State, states: &[P::State]) -> Option<u32>;
}

/// The entries in a bucket, which then fills one cache line.
const WAYS: usize = 8;

/// The hashes of its states, from the left and with 0 for none, and then their nodes.
type Bucket = [[u32; WAYS]; 2];

/// A hash table of buckets, with linear probing between them. It holds only nodes' numbers, so it is small whatever the
/// size of a state. All of a bucket's hashes are compared at once, which spares most mispredicted branches.
pub struct Hashed {
    words: Table<u32>,
    /// The first of `words` that begins a cache line.
    first: usize,
    /// A hash's top bits are its bucket, so doubling the table keeps its order, and reads and writes it in one pass.
    shift: u32,
}

#[inline(always)]
fn places_of(hash: u32, hashes: &[u32; WAYS]) -> u32 {
    i32x8::from_array(bytemuck::cast(*hashes)).simd_eq(i32x8::splat(hash.cast_signed())).to_bitmask()
}

impl Hashed {
    pub fn new(budget: &Budget) -> Result<Self, Limit> {
        Self::with_shift(32 - 3, budget)
    }

    fn with_shift(shift: u32, budget: &Budget) -> Result<Self, Limit> {
        let words = Table::filled(((1 << (32 - shift)) + 1) * 2 * WAYS, 0, budget)?;
        Ok(Self { first: words.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / 4, words, shift })
    }

    fn buckets(&self) -> usize {
        1 << (32 - self.shift)
    }

    #[inline(always)]
    fn bucket(&self, place: usize) -> &Bucket {
        bytemuck::cast_ref(
            self.words[self.first + 2 * WAYS * place..]
                .first_chunk::<{ 2 * WAYS }>()
                .expect("the bucket is in the table"),
        )
    }

    /// The node whose hash is `key` and that `is_it`, or else the empty word where its hash belongs.
    #[inline(always)]
    pub fn find(&self, key: usize, is_it: impl Fn(usize) -> bool) -> Result<u32, usize> {
        let mut place = key >> self.shift;
        loop {
            let [hashes, nodes] = self.bucket(place);
            let mut places = places_of(key as u32, hashes);
            while places != 0 {
                let node = nodes[places.trailing_zeros() as usize % WAYS];
                if is_it(node as usize) {
                    return Ok(node);
                }
                places &= places - 1;
            }
            if hashes[WAYS - 1] == 0 {
                return Err(self.first + 2 * WAYS * place + places_of(0, hashes).trailing_zeros() as usize);
            }
            place = (place + 1) & (self.buckets() - 1);
        }
    }

    /// A key has 32 bits, and is never 0.
    #[inline(always)]
    pub fn key_of(hash: u64) -> usize {
        // The hasher leaves its best bits at the bottom, and this brings them to the top.
        (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize | 1
    }

    /// Brings the entry for `key` into the cache. The result means nothing.
    #[inline(always)]
    pub fn load(&self, key: usize) -> u64 {
        self.words[self.first + 2 * WAYS * (key >> self.shift)].into()
    }

    /// For `more` nodes besides the `known` ones.
    #[inline]
    pub fn make_room(&mut self, known: usize, more: usize, budget: &Budget) -> Result<(), Limit> {
        while 4 * (known + more) > 3 * WAYS * self.buckets() {
            self.double(budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn fill(&mut self, word: usize, hash: u32, node: u32) {
        (self.words[word], self.words[word + WAYS]) = (hash, node);
    }

    #[cold]
    fn double(&mut self, budget: &Budget) -> Result<(), Limit> {
        let mut larger = Self::with_shift(self.shift - 1, budget)?;
        let mut lengths = Table::filled(larger.buckets(), 0u8, budget)?;
        for [hashes, nodes] in (0..self.buckets()).map(|place| self.bucket(place)) {
            for (&hash, &node) in hashes.iter().zip(nodes).take_while(|(hash, _)| **hash != 0) {
                let mut place = (hash >> larger.shift) as usize;
                while usize::from(lengths[place]) == WAYS {
                    place = (place + 1) & (lengths.len() - 1);
                }
                larger.fill(larger.first + 2 * WAYS * place + usize::from(lengths[place]), hash, node);
                lengths[place] += 1;
            }
        }
        *self = larger;
        Ok(())
    }
}

impl<P: Puzzle<C>, C: Cost> Index<P, C> for Hashed {
    #[inline(always)]
    fn key(_: &P, state: &P::State) -> usize {
        Self::key_of(FxBuildHasher.hash_one(state))
    }

    #[inline(always)]
    fn touch(&self, key: usize) -> u64 {
        self.load(key)
    }

    #[inline]
    fn reserve(&mut self, states: usize, more: usize, budget: &Budget) -> Result<(), Limit> {
        self.make_room(states, more, budget)
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: usize, state: &P::State, states: &[P::State]) -> Option<u32> {
        self.find(key, |node| states[node] == *state)
            .map_err(|word| self.fill(word, key as u32, states.len() as u32))
            .ok()
    }
}

/// For each number, its node plus one.
pub(crate) struct Numbered(Table<u32>);

impl Numbered {
    pub fn new(count: usize, budget: &Budget) -> Result<Self, Limit> {
        Table::zeroed(count, budget).map(Self)
    }
}

impl<P: Puzzle<C>, C: Cost> Index<P, C> for Numbered {
    #[inline(always)]
    fn key(puzzle: &P, state: &P::State) -> usize {
        puzzle.number(state)
    }

    #[inline(always)]
    fn touch(&self, key: usize) -> u64 {
        self.0[key].into()
    }

    #[inline(always)]
    fn find_or_add(&mut self, key: usize, _: &P::State, states: &[P::State]) -> Option<u32> {
        let found = self.0[key].checked_sub(1);
        if found.is_none() {
            self.0[key] = states.len() as u32 + 1;
        }
        found
    }
}

/// A bit for each number. It can't say which node a state is, but breadth-first search never asks.
pub(crate) struct Seen(Table<u64>);

impl Seen {
    pub fn new(count: usize, budget: &Budget) -> Result<Self, Limit> {
        Table::zeroed(count.div_ceil(64), budget).map(Self)
    }

    /// Whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, number: usize) -> bool {
        let (word, bit) = (&mut self.0[number / 64], 1 << (number % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
