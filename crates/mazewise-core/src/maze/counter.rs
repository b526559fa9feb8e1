//! A counter, and what may be asked of one, as a level says them.

/// A number that the walker carries: coins, health, the position of a lever.
///
/// Each setter is named after its key in a level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Counter {
    #[doc(hidden)]
    pub start: u64,
    #[doc(hidden)]
    pub min: u64,
    #[doc(hidden)]
    pub max: Option<u64>,
    pub(crate) fades: bool,
    pub(crate) pace: Option<u64>,
}

impl Counter {
    /// The name of a counter that only keeps the walker off some cells. Blocks take no notice of it.
    pub(crate) const UNPAYABLE: &str = "\0";

    /// A counter with this value at time 0, no `max`, and a `min` of 0.
    pub fn new(start: u64) -> Self {
        Self { start, min: 0, max: None, fades: false, pace: None }
    }

    /// No step may take it below this.
    pub fn min(self, min: u64) -> Self {
        Self { min, ..self }
    }

    /// What is added to it stops here.
    pub fn max(self, max: u64) -> Self {
        Self { max: Some(max), ..self }
    }

    /// It drops by one in every tick, down to its `min`.
    pub fn fades(self, fades: bool) -> Self {
        Self { fades, ..self }
    }

    /// While it is above its `min`, this pace replaces the level's.
    pub fn pace(self, pace: u64) -> Self {
        Self { pace: Some(pace), ..self }
    }

    /// What is left of `value` after `ticks`.
    pub(crate) fn faded(&self, value: u64, ticks: u64) -> u64 {
        if self.fades { value.saturating_sub(ticks).max(self.min) } else { value }
    }
}

/// What a tile or the finish asks of a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Need {
    /// This or more.
    AtLeast(u64),
    /// From the first to the second, both included.
    Between(u64, u64),
    /// A block on each of its plates, or its start and all that `once` cells add to it.
    All,
}

/// Something for each of some counters, sorted by name.
pub(crate) type ByName<T> = Vec<(String, T)>;

pub(crate) fn set_by_name<T>(list: &mut ByName<T>, name: String, value: T) {
    match list.binary_search_by(|entry| entry.0.cmp(&name)) {
        Ok(place) => list[place].1 = value,
        Err(place) => list.insert(place, (name, value)),
    }
}
