//! Limits on a search's time and memory, its progress reports, and cancelling it.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// When a search gives up. By default it has no time limit, and may use half of the memory that is free to
/// this process when the search is made.
///
/// ```
/// use std::time::Duration;
/// use mazewise_search::Limits;
///
/// let limits = Limits::new().time(Duration::from_secs(5)).watch(|progress| progress.states < 1_000_000);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) until: Option<Instant>,
    pub(super) memory: Option<u64>,
    pub(super) sharers: u64,
    pub(super) watcher: Option<Arc<dyn Fn(Progress) -> bool + Send + Sync>>,
    pub(super) logger: Option<Logger>,
    /// Settings of an engine's own, which its tests vary.
    #[doc(hidden)]
    pub tuning: Option<Arc<dyn Any + Send + Sync>>,
}

type Logger = Arc<dyn Fn(&str) + Send + Sync>;

impl Limits {
    /// Whether anyone will ask how long a search has taken.
    pub(super) fn is_timed(&self) -> bool {
        self.time.is_some() || self.until.is_some() || self.watcher.is_some()
    }

    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops at this instant, so that many searches can share one allowance of time.
    pub fn until(self, instant: Instant) -> Self {
        Self { until: Some(instant), ..self }
    }

    /// Stops after this long, or sooner if a shorter time is already set.
    pub fn time_at_most(self, most: Duration) -> Self {
        Self { time: Some(self.time.map_or(most, |time| time.min(most))), ..self }
    }

    /// Stops before the search's own tables pass this many bytes, or what the system will give.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Divides the memory limit among this many searches that run at once.
    pub fn shared_by(self, searches: usize) -> Self {
        Self { sharers: searches as u64, ..self }
    }

    /// Calls `watcher` about 20 times a second during a long search, on the search's thread.
    /// The search is cancelled if it returns false.
    pub fn watch(self, watcher: impl Fn(Progress) -> bool + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Gives `logger` a line for each search that is run: its method, and how many states it expanded.
    pub fn log(self, logger: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { logger: Some(Arc::new(logger)), ..self }
    }

    /// Tells the watcher of this progress, and returns whether to go on.
    #[doc(hidden)]
    pub fn report(&self, states: u64, memory: u64, elapsed: Duration) -> bool {
        self.watcher.as_ref().is_none_or(|watcher| watcher(Progress { states, memory, elapsed }))
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits").field("time", &self.time).field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Roughly how many states it has looked at.
    pub states: u64,
    /// The bytes in its tables.
    pub memory: u64,
    /// The time since it began.
    pub elapsed: Duration,
}

/// What stopped a search before it proved anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// It ran out of time.
    Time,
    /// It ran out of memory.
    Memory,
    /// Its watcher cancelled it.
    Cancelled,
    /// The walker's time grew too large to count exactly: 2^63 ticks, 1.3×10^9 with octile diagonals, or 10^308
    /// with real costs.
    Range,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Range => "range",
        })
    }
}

impl std::error::Error for Limit {}
