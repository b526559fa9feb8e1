//! Counts the bytes that a solver holds, and refuses those that would pass its limit.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::limits::{Limit, Limits};
use super::system::Room;

/// It outlives a call, since tables that are kept between queries still count. One thread at a time takes from it.
#[derive(Debug, Default)]
pub struct Meter {
    used: AtomicU64,
    /// Bytes up to this are granted without a thought.
    granted: AtomicU64,
    /// The caller's limit, or `u64::MAX`, and how many searches share it.
    asked: AtomicU64,
    sharers: AtomicU64,
    /// Whether `granted` is all that this call will get.
    is_final: AtomicBool,
}

impl Meter {
    /// Asking the system takes a while, so only a call that grows by more than this does.
    const WITHOUT_ASKING: u64 = 16 << 20;

    pub(super) fn begin_call(&self, limits: &Limits) {
        let asked = limits.memory.unwrap_or(u64::MAX);
        let sharers = limits.sharers.max(1);
        self.asked.store(asked, Relaxed);
        self.sharers.store(sharers, Relaxed);
        self.granted.store((asked / sharers).min(self.used() + Self::WITHOUT_ASKING), Relaxed);
        self.is_final.store(false, Relaxed);
    }

    pub(super) fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    #[inline]
    fn take(&self, bytes: u64) -> Result<(), Limit> {
        let wanted = self.used().saturating_add(bytes);
        if wanted > self.granted.load(Relaxed) && wanted > self.most() {
            return Err(Limit::Memory);
        }
        self.used.fetch_add(bytes, Relaxed);
        Ok(())
    }

    #[cold]
    fn most(&self) -> u64 {
        let asked = self.asked.load(Relaxed);
        let sharers = self.sharers.load(Relaxed);
        if self.granted.load(Relaxed) < asked / sharers && !self.is_final.swap(true, Relaxed) {
            let room = Room::now();
            // Some is left for the answer, and for the rest of the program.
            let more = if asked == u64::MAX { room.free / 2 } else { room.allowed / 8 * 7 };
            self.granted.store((asked / sharers).min(self.used().saturating_add(more / sharers)), Relaxed);
        }
        self.granted.load(Relaxed)
    }
}

/// Bytes that are counted until this is dropped.
#[derive(Debug)]
#[must_use = "the bytes are given back when the lease is dropped"]
pub struct Lease {
    meter: Arc<Meter>,
    bytes: usize,
}

impl Lease {
    pub(super) fn new(meter: Arc<Meter>) -> Self {
        Self { meter, bytes: 0 }
    }

    #[inline]
    pub fn add(&mut self, bytes: usize) -> Result<(), Limit> {
        self.meter.take(bytes as u64)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Grows to `bytes`, if it is smaller.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.bytes { self.add(bytes - self.bytes) } else { Ok(()) }
    }

    /// Gives `list` room for `more` items, and counts it.
    #[cold]
    pub fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        // By half, since room that is never used counts against the limit too.
        let capacity = list.len().saturating_add(more).max(list.capacity() + list.capacity() / 2 + 16);
        self.add((capacity - list.capacity()).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| Limit::Memory)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.meter.used.fetch_sub(self.bytes as u64, Relaxed);
        }
    }
}
