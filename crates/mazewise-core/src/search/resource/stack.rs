//! Waiting states, with a list for each of their parts so that a batch of them fills vectors.

use crate::budget::{Budget, Limit, Table};
use crate::grid::ones;

/// How many states are expanded together.
pub(super) const BATCH: usize = 64;

/// Lanes past `count` hold leftovers.
pub(super) struct Batch<R, L> {
    pub count: usize,
    pub indices: [u32; BATCH],
    pub reserves: [R; BATCH],
    pub links: [L; BATCH],
}

/// The lists have a batch of spare slots past `len`, if room is made before each expansion.
pub(super) struct Stack<R, L> {
    pub len: usize,
    pub indices: Table<u32>,
    pub reserves: Table<R>,
    pub links: Table<L>,
}

fn window<T>(list: &mut [T], from: usize) -> &mut [T; BATCH] {
    list[from..].first_chunk_mut().expect("a stack has a batch of spare slots")
}

impl<R: Copy + Default, L: Copy + Default> Stack<R, L> {
    pub fn new(budget: &Budget) -> Self {
        Self { len: 0, indices: Table::new(budget), reserves: Table::new(budget), links: Table::new(budget) }
    }

    /// For four moves from each state of a batch.
    #[inline]
    pub fn make_room(&mut self) -> Result<(), Limit> {
        if self.len + 5 * BATCH <= self.links.len() {
            return Ok(());
        }
        let length = self.len + 16 * BATCH;
        self.indices.resize(length, 0)?;
        self.reserves.resize(length, R::default())?;
        self.links.resize(length, L::default())
    }

    /// Takes the top `count` states.
    #[inline(always)]
    pub fn pop(&mut self, count: usize) -> Batch<R, L> {
        self.len -= count;
        let Self { len, indices, reserves, links } = self;
        Batch { count, indices: *window(indices, *len), reserves: *window(reserves, *len), links: *window(links, *len) }
    }

    /// Pushes the state that `make` gives for each of the `lanes`.
    #[inline(always)]
    pub fn push(&mut self, lanes: u64, make: impl Fn(usize) -> (u32, R, L)) {
        let Self { len, indices, reserves, links } = self;
        let indices = window(indices, *len);
        let reserves = window(reserves, *len);
        let links = window(links, *len);
        let mut added = 0;
        for lane in ones(lanes) {
            (indices[added % BATCH], reserves[added % BATCH], links[added % BATCH]) = make(lane % BATCH);
            added += 1;
        }
        self.len += added;
    }

    pub fn retain(&mut self, keeps: impl Fn(usize, R) -> bool) {
        let len = self.len;
        let (indices, reserves, links) = (&mut self.indices[..len], &mut self.reserves[..len], &mut self.links[..len]);
        let mut kept = 0;
        for at in 0..len {
            let (index, reserve) = (indices[at], reserves[at]);
            (indices[kept], reserves[kept], links[kept]) = (index, reserve, links[at]);
            kept += usize::from(keeps(index as usize, reserve));
        }
        self.len = kept;
    }

    pub fn swap(&mut self, one: usize, other: usize) {
        self.indices.swap(one, other);
        self.reserves.swap(one, other);
        self.links.swap(one, other);
    }
}
