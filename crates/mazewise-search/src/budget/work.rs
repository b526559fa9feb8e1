//! One call's use of its [`Limits`].
//!
//! *Work* is counted in cells of a plain flood, each some ten nanoseconds. Choices are made by work and never by
//! the clock, so that the same maze always gets the same answer.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::limits::{Limit, Limits};
use super::memory::{Lease, Meter};

/// WebAssembly has none, so there a time is judged from the work done, at about this much a unit.
const HAS_CLOCK: bool = cfg!(not(all(target_family = "wasm", target_os = "unknown")));
const NANOSECONDS_OF_WORK: u64 = 10;

pub struct Budget<'a> {
    limits: &'a Limits,
    meter: Arc<Meter>,
    /// The clock is read only if someone will ask for it.
    began: Option<Instant>,
    work: Cell<u64>,
    /// The part of `work` that isn't a state looked at.
    overhead: Cell<u64>,
    next_look: Cell<u64>,
    next_report: Cell<Duration>,
    /// Where the innermost [`within`](Self::within) stops.
    most_work: Cell<u64>,
    /// A limit of the caller's that has ended the whole call.
    ended: Cell<Option<Limit>>,
}

impl<'a> Budget<'a> {
    const WORK_BETWEEN_LOOKS: u64 = 1 << 13;
    /// The work of expanding a walker's whole state.
    pub const WHOLE_STATE: u64 = 24;
    pub const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

    pub fn new(limits: &'a Limits, meter: Arc<Meter>) -> Self {
        meter.begin_call(limits);
        Self {
            limits,
            meter,
            began: (limits.is_timed() && HAS_CLOCK).then(Instant::now),
            work: Cell::new(0),
            overhead: Cell::new(0),
            next_look: Cell::new(Self::WORK_BETWEEN_LOOKS),
            next_report: Cell::new(Self::BETWEEN_REPORTS),
            most_work: Cell::new(u64::MAX),
            ended: Cell::new(None),
        }
    }

    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    /// Runs `search`, and logs it under this `name` if anyone has asked.
    #[inline]
    pub fn logged<T>(&self, name: impl FnOnce() -> String, search: impl FnOnce() -> T) -> T {
        let before = self.states();
        let outcome = search();
        if let Some(logger) = &self.limits.logger {
            logger(&format!("{}: {} states", name(), self.states() - before));
        }
        outcome
    }

    fn states(&self) -> u64 {
        self.work() - self.overhead.get()
    }

    pub fn empty_lease(&self) -> Lease {
        Lease::new(self.meter.clone())
    }

    /// Counts `bytes` that the caller is about to allocate.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = self.empty_lease();
        lease.add(bytes)?;
        Ok(lease)
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Counts states that cost about as much as a cell of a flood, and now and then checks every limit.
    #[inline]
    pub fn spend(&self, states: usize) -> Result<(), Limit> {
        self.work.set(self.work() + states as u64);
        if self.work() < self.next_look.get() { Ok(()) } else { self.look() }
    }

    #[inline]
    pub fn spend_on_whole_state(&self) -> Result<(), Limit> {
        self.spend_overhead(Self::WHOLE_STATE as usize - 1)?;
        self.spend(1)
    }

    /// Counts a pass over this much memory.
    pub fn spend_on_bytes(&self, bytes: usize) -> Result<(), Limit> {
        self.spend_overhead(bytes / 32)
    }

    /// Counts work that looks at no new state.
    #[inline]
    pub fn spend_overhead(&self, work: usize) -> Result<(), Limit> {
        self.overhead.set(self.overhead.get() + work as u64);
        self.spend(work)
    }

    /// Runs `search` until it has done `work`. `Ok(None)` says that this wasn't enough.
    pub fn within<T>(&self, work: u64, search: impl FnOnce() -> Result<T, Limit>) -> Result<Option<T>, Limit> {
        let outer = self.most_work.get();
        let own = self.work().saturating_add(work);
        self.most_work.set(own.min(outer));
        self.next_look.set(self.next_look.get().min(own));
        let outcome = search();
        self.most_work.set(outer);
        match outcome {
            Err(Limit::Time) if self.ended.get().is_none() && self.work() < outer => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    #[cold]
    fn look(&self) -> Result<(), Limit> {
        if let Some(began) = self.began {
            self.look_at_clock(began.elapsed());
        } else if self.limits.is_timed() {
            self.look_at_clock(Duration::from_nanos(self.work().saturating_mul(NANOSECONDS_OF_WORK)));
        }
        if let Some(limit) = self.ended.get() {
            return Err(limit);
        }
        if self.work() >= self.most_work.get() {
            return Err(Limit::Time);
        }
        self.next_look.set((self.work() + Self::WORK_BETWEEN_LOOKS).min(self.most_work.get()));
        Ok(())
    }

    fn look_at_clock(&self, elapsed: Duration) {
        let is_late = self.limits.until.zip(self.began).is_some_and(|(until, began)| began + elapsed > until);
        if is_late || self.limits.time.is_some_and(|most| elapsed > most) {
            self.ended.set(self.ended.get().or(Some(Limit::Time)));
        }
        if elapsed >= self.next_report.get() {
            self.next_report.set(elapsed + Self::BETWEEN_REPORTS);
            if !self.limits.report(self.states(), self.meter.used(), elapsed) {
                self.ended.set(Some(Limit::Cancelled));
            }
        }
    }
}
