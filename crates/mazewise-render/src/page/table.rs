//! The page's data refers to each icon and text by its number, and holds it once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Distinct items, in the order in which they were first met.
pub(super) struct Interner<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }

    pub fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
