//! The values that one counter has along a route.

use crate::maze::Counter;
use crate::time::Time;

#[derive(Clone, Debug)]
pub struct History {
    pub name: String,
    counter: Counter,
    /// The step and the time of each change but fading, and the value after it. The first is the start.
    changes: Vec<(usize, Time, u64)>,
}

impl History {
    pub(super) fn new(name: &str, counter: Counter) -> Self {
        Self { name: name.into(), counter, changes: vec![(0, Time::default(), counter.start)] }
    }

    pub(super) fn record(&mut self, step: usize, time: Time, value: u64) {
        self.changes.push((step, time, value));
    }

    /// The value at `time`, which lies within the step with this number.
    pub fn at(&self, step: usize, time: Time) -> u64 {
        let come = self.changes.partition_point(|change| (change.0, change.1) <= (step, time));
        let (_, since, value) = self.changes[come - 1];
        // Where times aren't whole, nothing fades.
        let ticks = time.ticks().zip(since.ticks()).map_or(0, |(now, then)| now - then);
        self.counter.faded(value, ticks)
    }
}
