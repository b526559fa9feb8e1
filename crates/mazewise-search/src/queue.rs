//! A monotone priority queue, by Dial's algorithm.
//!
//! A shortest-path search never pushes a key below the last that it popped, and most keys are only a little above it.
//! So near keys go in a ring of buckets, where a push and a pop take constant time, and only far ones in a binary heap.
//! Ties come out last in, first out.
//!
//! ```text
//!            lowest                    lowest + RING
//!   ring:  [ a b | | c | | | d e | … ]                 far: a heap of the rest
//!              ↑ popped first
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Budget, Lease, Limit};

/// The buckets in the ring, unless a queue asks for another number of `WORDS` of 64.
pub const RING: usize = 512;

#[derive(Debug)]
pub struct Queue<T, const WORDS: usize = { RING / 64 }> {
    /// It grows as slots are first used, so that a short search makes few.
    ring: Vec<Vec<T>>,
    filled: [u64; WORDS],
    far: BinaryHeap<Reverse<(u64, T)>>,
    lowest: u64,
    /// The place in `ring` of bucket `lowest`.
    slot: usize,
    /// Long lists that were emptied. Without them, every slot would keep the room of the fullest bucket.
    spare: Vec<Vec<T>>,
    lease: Lease,
}

impl<T: Ord, const WORDS: usize> Queue<T, WORDS> {
    const RING: usize = 64 * WORDS;

    /// A queue whose keys begin at `lowest`.
    pub fn new(lowest: u64, budget: &Budget) -> Self {
        let lease = budget.empty_lease();
        Self { ring: Vec::new(), filled: [0; _], far: BinaryHeap::new(), lowest, slot: 0, spare: Vec::new(), lease }
    }

    /// Empties the queue, whose keys will now begin at `lowest`.
    pub fn reset(&mut self, lowest: u64) {
        for (at, word) in self.filled.iter_mut().enumerate() {
            while *word != 0 {
                self.ring[at * 64 + word.trailing_zeros() as usize].clear();
                *word &= *word - 1;
            }
        }
        self.far.clear();
        self.lowest = lowest;
        self.slot = 0;
    }

    /// A key below the last one popped counts as that one.
    #[inline(always)]
    pub fn push(&mut self, key: u64, entry: T) -> Result<(), Limit> {
        let ahead = key.saturating_sub(self.lowest);
        if ahead >= Self::RING as u64 { self.push_far(key, entry) } else { self.push_near(ahead as usize, entry) }
    }

    /// With a key that is less than [`RING`] above the last one popped.
    #[inline(always)]
    pub fn push_near(&mut self, ahead: usize, entry: T) -> Result<(), Limit> {
        debug_assert!(ahead < Self::RING);
        let slot = (self.slot + ahead) % Self::RING;
        match self.ring.get_mut(slot) {
            Some(list) if (1..list.capacity()).contains(&list.len()) => list.push(entry),
            _ => self.open(slot)?.push(entry),
        }
        Ok(())
    }

    /// The list of `slot`, marked as filled and with room for one more.
    #[inline]
    fn open(&mut self, slot: usize) -> Result<&mut Vec<T>, Limit> {
        self.filled[slot / 64] |= 1 << (slot % 64);
        if self.ring.get(slot).is_none_or(|list| list.len() == list.capacity()) {
            return self.make_room(slot);
        }
        Ok(&mut self.ring[slot])
    }

    #[cold]
    fn make_room(&mut self, slot: usize) -> Result<&mut Vec<T>, Limit> {
        if slot >= self.ring.len() {
            let more = slot + 1 - self.ring.len();
            self.lease.grow(&mut self.ring, more)?;
            self.ring.resize_with(self.ring.capacity().min(Self::RING), Vec::new);
        }
        let list = &mut self.ring[slot];
        if list.capacity() == 0
            && let Some(spare) = self.spare.pop()
        {
            *list = spare;
        }
        if list.len() == list.capacity() {
            self.lease.grow(list, 1)?;
        }
        Ok(list)
    }

    fn push_far(&mut self, key: u64, entry: T) -> Result<(), Limit> {
        if self.far.len() == self.far.capacity() {
            let mut entries = std::mem::take(&mut self.far).into_vec();
            self.lease.grow(&mut entries, 1)?;
            self.far = entries.into();
        }
        self.far.push(Reverse((key, entry)));
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<(u64, T)>, Limit> {
        loop {
            if let Some(entry) = self.ring.get_mut(self.slot).and_then(Vec::pop) {
                return Ok(Some((self.lowest, entry)));
            }
            if !self.advance()? {
                return Ok(None);
            }
        }
    }

    /// Pops up to `most` of the entries with the lowest key, and returns that key.
    #[inline(always)]
    pub fn pop_some(&mut self, most: usize, take: impl FnMut(T)) -> Result<Option<u64>, Limit> {
        if self.ring.get(self.slot).is_none_or(Vec::is_empty) && !self.advance()? {
            return Ok(None);
        }
        let list = &mut self.ring[self.slot];
        list.drain(list.len().saturating_sub(most)..).rev().for_each(take);
        Ok(Some(self.lowest))
    }

    /// Swaps `bucket`, which it empties first, for all the entries with the lowest key. `false` if there are none.
    #[inline(always)]
    pub fn take_lowest(&mut self, bucket: &mut Vec<T>) -> Result<bool, Limit> {
        bucket.clear();
        if self.ring.get(self.slot).is_none_or(Vec::is_empty) && !self.advance()? {
            return Ok(false);
        }
        std::mem::swap(bucket, &mut self.ring[self.slot]);
        Ok(true)
    }

    /// Moves on from an empty bucket to the next that isn't, and says whether there is one.
    fn advance(&mut self) -> Result<bool, Limit> {
        // A wide ring would spread even short lists over more memory than the cache holds.
        let long_list = if Self::RING > RING { 0 } else { 256 };
        self.filled[self.slot / 64] &= !(1 << (self.slot % 64));
        if let Some(list) = self.ring.get_mut(self.slot).filter(|list| list.capacity() > long_list) {
            self.spare.push(std::mem::take(list));
        }
        if let Some(ahead) = self.next_filled() {
            self.lowest += ahead as u64;
            self.slot = (self.slot + ahead) % Self::RING;
        } else if let Some(Reverse((key, _))) = self.far.peek() {
            self.lowest = *key;
        } else {
            return Ok(false);
        }
        while self.far.peek().is_some_and(|Reverse((key, _))| key - self.lowest < Self::RING as u64)
            && let Some(Reverse((key, entry))) = self.far.pop()
        {
            self.push(key, entry)?;
        }
        Ok(true)
    }

    /// How many slots on the next filled one is.
    fn next_filled(&self) -> Option<usize> {
        let words = self.filled.len();
        let bit = self.slot % 64;
        (0..=words).find_map(|step| {
            let unseen = if step == 0 { !0 << bit } else { !0 };
            let word = self.filled[(self.slot / 64 + step) % words] & unseen;
            (word != 0).then(|| step * 64 + word.trailing_zeros() as usize - bit)
        })
    }
}
