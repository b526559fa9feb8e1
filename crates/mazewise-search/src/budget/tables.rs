//! A vector and a hash map that can grow only within a budget.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use super::limits::Limit;
use super::memory::Lease;
use super::work::Budget;

#[derive(Debug)]
pub struct Table<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> Table<T> {
    pub fn new(budget: &Budget) -> Self {
        Self { items: Vec::new(), lease: budget.empty_lease() }
    }

    pub fn filled(length: usize, value: T, budget: &Budget) -> Result<Self, Limit>
    where
        T: Clone,
    {
        let mut table = Self::new(budget);
        table.resize(length, value)?;
        budget.spend_on_bytes(size_of_val(&*table))?;
        Ok(table)
    }

    /// The system gives its pages only as they are touched, so a search that stays local pays little for it.
    pub fn zeroed(length: usize, budget: &Budget) -> Result<Self, Limit>
    where
        T: Zeroable,
    {
        let lease = budget.lease(length.saturating_mul(size_of::<T>()))?;
        let items = bytemuck::try_zeroed_vec(length).map_err(|()| Limit::Memory)?;
        Ok(Self { items, lease })
    }

    /// Lengthens it with zeros, to at least `length`. A first length is taken as [`zeroed`](Self::zeroed) takes it.
    #[inline]
    pub fn cover(&mut self, length: usize, budget: &Budget) -> Result<(), Limit>
    where
        T: Zeroable + Clone,
    {
        match self.items.len() {
            own if own >= length => Ok(()),
            0 => Self::zeroed(length, budget).map(|table| *self = table),
            own => self.resize(length.max(own + own / 8), T::zeroed()),
        }
    }

    pub fn of(items: impl IntoIterator<Item = T>, budget: &Budget) -> Result<Self, Limit> {
        let items = items.into_iter();
        let mut table = Self::new(budget);
        table.reserve(items.size_hint().0)?;
        for item in items {
            table.push(item)?;
        }
        Ok(table)
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        if self.items.capacity() - self.items.len() < more { self.lease.grow(&mut self.items, more) } else { Ok(()) }
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Limit> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Limit> {
        self.reserve(items.len())?;
        self.items.extend(items);
        Ok(())
    }

    pub fn resize(&mut self, length: usize, value: T) -> Result<(), Limit>
    where
        T: Clone,
    {
        self.reserve(length.saturating_sub(self.items.len()))?;
        #[expect(clippy::disallowed_methods, reason = "The memory was counted above.")]
        self.items.resize(length, value);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// For an answer, which is the caller's to keep and no longer counts.
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Table<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

pub struct Dictionary<K, V> {
    entries: FxHashMap<K, V>,
    lease: Lease,
}

impl<K: Eq + Hash, V> Dictionary<K, V> {
    pub fn new(budget: &Budget) -> Self {
        Self { entries: FxHashMap::default(), lease: budget.empty_lease() }
    }

    /// Returns the value that it replaces.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Result<Option<V>, Limit> {
        if self.entries.len() == self.entries.capacity() {
            // It doubles, an eighth stays empty, and the old entries are there until they have been moved.
            self.lease.cover((self.entries.len() + 4) * (size_of::<(K, V)>() + 1) * 7 / 2)?;
            self.entries.try_reserve(1).map_err(|_| Limit::Memory)?;
        }
        Ok(self.entries.insert(key, value))
    }
}

impl<K, V> Deref for Dictionary<K, V> {
    type Target = FxHashMap<K, V>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}
