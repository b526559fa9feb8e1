//! Gives each state a number, so that a search can keep what it knows in arrays.

use std::hash::BuildHasher;
use std::hint::black_box;

use mazewise_search::Limit;
use mazewise_search::budget::{Budget, Table};
use mazewise_search::index::Hashed;
use rustc_hash::FxBuildHasher;

pub(super) enum Numbering {
    /// A packed state is its own number, and there are this many.
    Direct(usize),
    /// States are numbered as they are met.
    Interned { index: Hashed, rows: Table<u64>, width: usize, hashes: Vec<usize> },
}

impl Numbering {
    pub fn interned(width: usize, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self::Interned { index: Hashed::new(budget)?, rows: Table::new(budget), width, hashes: Vec::new() })
    }

    /// Every number so far is below this.
    #[inline]
    pub fn count(&self) -> usize {
        match self {
            Self::Direct(count) => *count,
            Self::Interned { rows, width, .. } => rows.len() / width,
        }
    }

    #[inline]
    pub fn words<'a>(&'a self, number: &'a u64) -> &'a [u64] {
        match self {
            Self::Direct(_) => std::slice::from_ref(number),
            Self::Interned { rows, width, .. } => &rows[*number as usize * width..][..*width],
        }
    }

    /// Replaces the first `count` packed states by their numbers, a word each.
    #[inline]
    pub fn number(&mut self, words: &mut [u64], count: usize, budget: &Budget) -> Result<(), Limit> {
        let Self::Interned { index, rows, width, hashes } = self else { return Ok(()) };
        let (width, mut known) = (*width, rows.len() / *width);
        if known + count >= 1 << 31 {
            return Err(Limit::Memory);
        }
        index.make_room(known, count, budget)?;
        rows.reserve(count * width)?;
        hashes.clear();
        match width {
            1 => hashes.extend(words[..count].iter().map(|word| Hashed::key_of(FxBuildHasher.hash_one(word)))),
            _ => hashes
                .extend(words.chunks_exact(width).take(count).map(|row| Hashed::key_of(FxBuildHasher.hash_one(row)))),
        }
        black_box(hashes.iter().fold(0, |sum, &hash| sum ^ index.load(hash)));
        for (nth, &hash) in hashes.iter().enumerate() {
            let row = &words[nth * width..][..width];
            let is_it =
                |number: usize| rows[number * width..][..width].iter().zip(row).all(|(one, other)| one == other);
            words[nth] = match index.find(hash, is_it) {
                Ok(number) => number.into(),
                Err(place) => {
                    index.fill(place, hash as u32, known as u32);
                    rows.extend(row.iter().copied())?;
                    known += 1;
                    known as u64 - 1
                }
            };
        }
        Ok(())
    }
}
