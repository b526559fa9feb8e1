//! A lower bound on the time to visit some waypoints, in any order, and then get to an end.
//!
//! With few it knows the best order, by Held and Karp's table over sets. With more, it uses a tree that spans
//! them, since any way through them all is such a tree.

use fearless_simd::{Level, dispatch};

use super::field::{DistanceField, Ruler, Target};
use super::waypoints::Waypoint;
use crate::budget::{Budget, Dictionary, Limit, Table, is_enabled};
use crate::grid::{Cell, ones};
use crate::maze::Maze;
use crate::time::NEVER;

pub(super) struct Tours {
    pub to_end: DistanceField,
    stops: Vec<Stop>,
    /// With few stops.
    orders: Option<Orders>,
    /// With more: for each set met, a bound on the time from whichever stop is first.
    trees: Dictionary<u64, u64>,
}

/// The cells of one waypoint.
struct Stop {
    to_here: DistanceField,
    /// The least time from one of them to each of the other stops, and to an end.
    to_stops: Table<u64>,
    to_end: u64,
}

impl Tours {
    /// A set of missing waypoints has a bit for each of `waypoints`.
    pub fn new(
        maze: &Maze,
        ruler: Ruler,
        ends: &[Target],
        waypoints: &[Waypoint],
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let to_end = DistanceField::new(maze, ruler, ends.iter().copied(), budget)?;
        // A walker may get to a stop with some of a boost left.
        let least = |field: &DistanceField, cells: &[Cell]| {
            let from = |&cell: &Cell| match (field.at(cell), ruler) {
                (time, Ruler::Graph { graph, .. }) if time != NEVER => time.saturating_sub(graph.saving_at(maze, cell)),
                (time, _) => time,
            };
            cells.iter().map(from).min().unwrap_or(NEVER)
        };
        let mut stops = Vec::new();
        for cells in waypoints.iter().map(|waypoint| waypoint.cells(maze)) {
            let to_here = DistanceField::new(maze, ruler, cells.iter().map(|&cell| (cell, 0)), budget)?;
            stops.push(Stop { to_here, to_stops: Table::new(budget), to_end: least(&to_end, cells) });
        }
        for (nth, waypoint) in waypoints.iter().enumerate() {
            stops[nth].to_stops =
                Table::of(stops.iter().map(|other| least(&other.to_here, waypoint.cells(maze))), budget)?;
        }
        let is_few = (1..=budget.thresholds().most_toured_keys.min(LANES)).contains(&stops.len());
        let orders = (is_few && is_enabled("tours")).then(|| Orders::new(&stops, budget)).transpose()?;
        Ok(Self { to_end, stops, orders, trees: Dictionary::new(budget) })
    }

    /// [`NEVER`] if it can't be done.
    #[inline]
    pub fn time(&mut self, cell: Cell, missing: u64) -> Result<u64, Limit> {
        let direct = self.to_end.at(cell);
        if missing == 0 {
            return Ok(direct);
        }
        let to_first = |first: usize| self.stops[first].to_here.at(cell);
        let by_stops = if let Some(orders) = &self.orders {
            let by = |first| to_first(first).saturating_add(orders.time(first, missing & !(1 << first)));
            ones(missing).map(by).fold(NEVER, u64::min)
        } else {
            ones(missing).map(to_first).fold(NEVER, u64::min).saturating_add(self.tree(missing)?)
        };
        Ok(by_stops.max(direct))
    }

    fn tree(&mut self, missing: u64) -> Result<u64, Limit> {
        if let Some(&known) = self.trees.get(&missing) {
            return Ok(known);
        }
        let to_end = ones(missing).map(|stop| self.stops[stop].to_end).fold(NEVER, u64::min);
        let link = |one: usize, other: usize| self.stops[one].to_stops[other].min(self.stops[other].to_stops[one]);
        let time = spanning_tree(missing, link).saturating_add(to_end);
        self.trees.insert(missing, time)?;
        Ok(time)
    }
}

const LANES: usize = 16;

/// For each set of stops, and in one vector for each stop to begin at, the least time through them all to an end.
struct Orders {
    times: Table<[u32; LANES]>,
    /// The low bits that were dropped from each leg, so that every sum fits.
    shift: u32,
}

impl Orders {
    const NEVER: u32 = u32::MAX / 2;

    fn new(stops: &[Stop], budget: &Budget) -> Result<Self, Limit> {
        budget.spend_overhead(2 << stops.len())?;
        let legs = stops.iter().flat_map(|stop| stop.to_stops.iter().chain([&stop.to_end]));
        let longest = legs.copied().filter(|&leg| leg != NEVER).max().unwrap_or(0);
        let shift = (longest / u64::from(Self::NEVER / 32)).checked_ilog2().map_or(0, |bits| bits + 1);
        let from_each = |leg: &dyn Fn(&Stop) -> u64| -> [u32; LANES] {
            let narrow = |leg| if leg == NEVER { Self::NEVER } else { (leg >> shift) as u32 };
            std::array::from_fn(|from| stops.get(from).map(leg).map_or(0, narrow))
        };
        let legs: [_; LANES] =
            std::array::from_fn(|next| from_each(&|stop| stop.to_stops.get(next).copied().unwrap_or(0)));

        let mut times = Table::<[u32; LANES]>::zeroed(1 << stops.len(), budget)?;
        times[0] = from_each(&|stop| stop.to_end);
        dispatch!(Level::new(), _simd => Self::fill(&mut times, &legs));
        Ok(Self { times, shift })
    }

    #[inline(always)]
    fn fill(times: &mut [[u32; LANES]], legs: &[[u32; LANES]; LANES]) {
        for set in 1..times.len() {
            let mut least = [Self::NEVER; LANES];
            for next in ones(set as u64).map(|next| next % LANES) {
                let rest = times[set ^ 1 << next][next];
                least = std::array::from_fn(|from| least[from].min(legs[next][from] + rest));
            }
            times[set] = least;
        }
    }

    #[inline]
    fn time(&self, from: usize, set: u64) -> u64 {
        match self.times[set as usize][from] {
            Self::NEVER => NEVER,
            time => u64::from(time) << self.shift,
        }
    }
}

/// The length of the least tree that joins `members`, of which there are some, by Prim's method.
#[inline]
pub(in crate::search) fn spanning_tree(members: u64, link: impl Fn(usize, usize) -> u64) -> u64 {
    let mut links = [NEVER; 64];
    let mut newest = members.trailing_zeros() as usize;
    let mut outside = members & !(1 << newest);
    let mut total: u64 = 0;
    while outside != 0 {
        let mut nearest = (NEVER, outside.trailing_zeros() as usize);
        for member in ones(outside).map(|member| member % 64) {
            links[member] = links[member].min(link(newest, member));
            nearest = if links[member] < nearest.0 { (links[member], member) } else { nearest };
        }
        newest = nearest.1;
        outside &= !(1 << newest);
        total = total.saturating_add(nearest.0);
    }
    total
}
