//! What the searches of one script on one map have learned so far.

use crate::data::Number;
use crate::interval::Interval;
use crate::layout::Clock;
use crate::rules::Rules;

/// The work that the interpreter may do before a kernel is compiled. It takes about as long as compiling does.
const WORK_BEFORE_COMPILING: u64 = 25_000;
const SAMPLED_COSTS: usize = 1024;

pub(crate) struct Plan {
    /// For each leaf, the values that it has had, and any more that have been allowed for.
    pub ranges: Vec<Interval>,
    /// For each leaf, how many times its range has had to grow, and the value that last made it.
    growth: Vec<(u32, i64)>,
    /// The plainest that suits the moves so far. `None` until there has been one.
    pub clock: Option<Clock>,
    /// Some of the costs above 0.
    costs: Vec<f64>,
    /// How many times Δ-stepping has found its buckets too wide.
    pub narrowings: u32,
    /// The most states that a search has had to keep.
    pub states: usize,
    /// How much more the interpreter may do before a kernel is compiled. `None` if none ever is.
    pub patience: Option<u64>,
    #[cfg(jit)]
    pub constants: crate::compile::Constants,
}

impl Plan {
    pub fn new(rules: &Rules) -> Self {
        let first = rules.starts.first().map_or_else(|| vec![0; rules.states.owners.len()], |start| start.0.clone());
        let mut plan = Self {
            ranges: first.iter().copied().map(Interval::point).collect(),
            growth: vec![(0, 0); first.len()],
            clock: None,
            costs: Vec::new(),
            narrowings: 0,
            states: rules.starts.len(),
            patience: cfg!(jit).then_some(WORK_BEFORE_COMPILING),
            #[cfg(jit)]
            constants: Default::default(),
        };
        for (leaves, time) in &rules.starts {
            plan.note_leaves(leaves);
            if time.whole().is_none() || *time != rules.starts[0].1 {
                plan.need(if time.whole().is_none() { Clock::Real } else { Clock::Short });
            }
        }
        plan
    }

    pub fn note_leaves(&mut self, leaves: &[i64]) {
        for ((range, growth), &leaf) in self.ranges.iter_mut().zip(&mut self.growth).zip(leaves) {
            if !range.contains(leaf) {
                let grown = range.hull(Interval::point(leaf));
                *growth = (growth.0 + grown.size().ilog2() / 2 - range.size().ilog2() / 2, leaf);
                *range = grown;
            }
        }
    }

    /// Makes room for these leaves, and for a good deal more in the same direction.
    pub fn grow(&mut self, leaves: &[i64]) {
        let restarts: u32 = self.growth.iter().map(|it| it.0).sum();
        for ((range, growth), &leaf) in
            self.ranges.iter_mut().zip(&mut self.growth).zip(leaves).filter(|it| !it.0.0.contains(*it.1))
        {
            // The first time, it may be only a mark such as −1.
            let is_first = leaf < 0 && range.least == 0;
            let more = if is_first {
                0
            } else {
                range.size().saturating_mul(if restarts > 24 { 15 } else { 3 }).min(1 << 62) as i64
            };
            let far = if leaf > range.most {
                leaf.saturating_add(more)
            } else {
                leaf.saturating_sub(more).max(if leaf >= 0 { 0 } else { i64::MIN })
            };
            (*range, *growth) = (range.hull(Interval::point(far)), (growth.0 + 1, leaf));
        }
    }

    /// The leaf whose range has grown far more than a map's side or a small counter would, and its furthest value.
    pub fn runaway(&self, rules: &Rules) -> Option<(usize, i64)> {
        let side = rules.map.size[0].max(rules.map.size[1]).max(16) as u64;
        let leaves =
            self.growth.iter().enumerate().filter(|(_, (times, value))| *times >= 2 && value.unsigned_abs() > side);
        leaves.max_by_key(|(_, growth)| growth.0).map(|(leaf, growth)| (leaf, growth.1))
    }

    pub fn need(&mut self, clock: Clock) {
        self.clock = Some(self.clock.map_or(clock, |own| own.joined(clock)));
    }

    pub fn note_cost(&mut self, cost: Number) {
        if self.costs.len() < SAMPLED_COSTS && cost.as_f64() > 0.0 {
            self.costs.push(cost.as_f64());
        }
    }

    /// A width for Δ-stepping's buckets, in which few moves both begin and end. `None` asks for the exact order.
    pub fn bucket_width(&mut self) -> Option<f64> {
        self.costs.sort_by(f64::total_cmp);
        let cheap = self.costs.get(self.costs.len() / 8).filter(|_| self.narrowings < 3)?;
        Some(cheap / 2f64.powi(1 + 4 * self.narrowings as i32))
    }
}
