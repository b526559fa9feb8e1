//! The sizes at which a search changes its method. None alters a time or a verdict, and tests lower each to reach every method.

#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// A search without tables may first do this much work for each 64 cells, which is less than tables would cost.
    pub probe_work: u64,
    /// The same before an engine whose set-up is only a few operations for each 64 cells.
    pub short_probe_work: u64,
    /// A short query is tried in windows of up to this much of the map, and less than 100. The first reaches this many
    /// cells past its ends, and further the longer the query is.
    pub percent_in_window: u64,
    pub first_margin: u32,
    /// Up to this many things to fetch, an estimate knows the best order. Past it, it uses a spanning tree.
    pub most_toured_keys: usize,
    /// The cells of all of an estimate's fields together. Leaving a key out only weakens it.
    pub most_field_cells: usize,
    /// On a map of up to this many, a field of steps is counted a cell at a time.
    pub most_cells_counted_singly: usize,
    /// Floods between keys and doors are made once a search has done this percentage of their work without them.
    pub percent_before_jumps: u64,
    /// A search by modes goes over to bit planes once it has met this many states for each 64 cells, and as many as
    /// the second for each tick.
    pub states_before_waves: [u64; 2],
    /// A query over costs goes over to squares after this much work for each 64 cells. With `None`, none is used.
    pub work_before_squares: Option<u64>,
    /// Work after which a search for several keys asks whether each can be had at all.
    pub work_before_single_keys: u64,
    /// The checker searches regions unless a shield or a size lasts longer than this. With `None`, it never does.
    pub most_ticks_by_regions: Option<u64>,
    /// A region search that has met this many regions goes deepest first.
    pub regions_before_diving: usize,
    /// Once it knows a way into a soft-lock, it may do this much work to find the quickest.
    pub work_for_quickest: u64,
    /// Under hazards or energy, the checker's two methods take turns. These are the shares of the work for the one by
    /// states and the one by sets of times. With `None`, they suit the level.
    pub shares_of_checking: Option<[u64; 2]>,
}

impl Thresholds {
    pub const USUAL: Self = Self {
        probe_work: 16,
        short_probe_work: 1,
        percent_in_window: 2,
        first_margin: 3,
        most_toured_keys: 16,
        most_field_cells: 1 << 26,
        most_cells_counted_singly: 1 << 19,
        percent_before_jumps: 25,
        states_before_waves: [2, 40],
        work_before_squares: Some(1),
        work_before_single_keys: 2_000_000,
        most_ticks_by_regions: Some(100),
        regions_before_diving: 500,
        work_for_quickest: 5_000_000,
        shares_of_checking: None,
    };
}

#[cfg(test)]
impl Thresholds {
    /// The default limits, with these thresholds.
    pub fn limits(self) -> mazewise_search::Limits {
        let mut limits = mazewise_search::Limits::new();
        limits.tuning = Some(std::sync::Arc::new(self));
        limits
    }
}
