//! Says when two times are equivalent, so that a search over times can end.
//!
//! All hazards repeat after their joint period, the least common multiple of their own periods. So within one body
//! size, a state can do whatever the same state can do a whole number of periods later.
//!
//! That period may be huge, but a local one often serves. A *zone* is a connected group of cells where some hazard can
//! touch the body, or where a tile moves the walker on. Take two walkers whose times differ by a multiple of their
//! zone's period. The early one can copy the late one as far as the next safe cell, and wait there until they are
//! level. On a safe cell, only the phases of the zones next to it matter.
//!
//! ```text
//!   cells     .   .   ~   .   .   .   ^   .       ~ repeats every 2 ticks, and ^ every 3
//!   period    1   2   2   2   1   3   3   3       The joint period is 6.
//! ```
//!
//! That argument needs waiting to be free. A shield drains while the walker waits, so a level with shields gets the
//! joint period.

use crate::action::Action;
use crate::budget::{Budget, Dictionary, Limit, Table, is_enabled};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::rules::{self, State};
use crate::time::{NEVER, joint_period};

pub(in crate::check) enum Periods {
    /// From the time at which the last trap has begun or ended, the map has this period.
    Joint { settles: u64, period: u64 },
    /// For each stage, the period of each cell that is in or beside a zone.
    Local(Vec<Dictionary<Cell, u64>>),
}

impl Periods {
    const LOCAL_NEEDS: Guarantees = Guarantees::KNOWN_STEPS
        .union(Guarantees::FREE_WAITING)
        .union(Guarantees::NO_FADING)
        .union(Guarantees::PERIODIC_MAP);

    pub fn new(maze: &Maze, heeds_shield: bool, budget: &Budget) -> Result<Self, Limit> {
        if !maze.guarantees(Guarantees::FORESEEN_MAP) {
            return Ok(Self::Joint { settles: 0, period: NEVER });
        }
        let settles = maze.world.schedule.as_ref().map_or(0, |schedule| schedule.last_change);
        let Some(movers) = &maze.world.movers else { return Ok(Self::Joint { settles, period: 1 }) };
        if heeds_shield || !is_enabled("local_periods") || !maze.guarantees(Self::LOCAL_NEEDS) {
            return Ok(Self::Joint { settles, period: movers.period });
        }
        let sizes = maze.settings().body.sizes.iter();
        sizes.map(|&size| local_periods(maze, &movers.cells, size, budget)).collect::<Result<_, _>>().map(Self::Local)
    }

    /// Once the map has settled.
    #[inline]
    pub fn period(&self, state: &State) -> u64 {
        match self {
            Self::Joint { period, .. } => *period,
            Self::Local(stages) => stages[usize::from(state.stage)].get(&state.cell).copied().unwrap_or(1),
        }
    }

    /// Whether every trap that begins or ends has done so.
    #[inline]
    pub fn has_settled(&self, state: &State) -> bool {
        match *self {
            Self::Joint { settles, period } => state.time >= settles && period != NEVER,
            Self::Local(_) => true,
        }
    }

    /// The first time that is as good as that of `state`.
    #[inline]
    pub fn first_alike(&self, state: &State) -> u64 {
        let settles = if let Self::Joint { settles, .. } = self { state.time.min(*settles) } else { 0 };
        settles + (state.time - settles) % self.period(state)
    }
}

fn local_periods(maze: &Maze, hazards: &Bits, size: u32, budget: &Budget) -> Result<Dictionary<Cell, u64>, Limit> {
    let shape = maze.shape();
    let _lease = budget.lease_planes(shape, 2)?;
    budget.spend_on_bytes(size_of_val(&hazards.words[..]) * size.min(shape.rows.max(shape.columns)) as usize)?;
    let moving = maze.tiles().plane_of(|tile| tile.properties().motion.is_some());
    let mut unvisited = moving.iter().fold(hazards.clone().touching(size), Bits::with);
    let mut links =
        Table::of(maze.world.far_ends.iter().flat_map(|(&one, &other)| [(one, other), (other, one)]), budget)?;
    links.sort_unstable();
    for &(cell, _) in links.iter() {
        unvisited.set(shape.index(cell), true);
    }
    let around = |cell: Cell| {
        let linked = links[links.partition_point(|link| link.0 < cell)..].iter().take_while(move |link| link.0 == cell);
        let beside = Action::ALL[..8].iter().map(move |&action| cell.after(action));
        beside.filter(|&near| shape.contains(near)).chain(linked.map(|link| link.1))
    };

    let mut periods = Dictionary::new(budget);
    for first in hazards.cells() {
        if !unvisited.has(first) {
            continue;
        }
        unvisited.set(shape.index(first), false);
        let mut zone = Table::of([first], budget)?;
        let mut done = 0;
        let mut period = 1;
        while let Some(&cell) = zone.get(done) {
            budget.spend_overhead(16)?;
            done += 1;
            // Each hazard under a body in this zone is itself in the zone.
            rules::periods_at(maze, cell, |own| period = joint_period(period, own));
            for near in around(cell) {
                if unvisited.has(near) {
                    unvisited.set(shape.index(near), false);
                    zone.push(near)?;
                }
            }
        }
        for near in zone.iter().flat_map(|&cell| around(cell).chain([cell])) {
            let shared = periods.get(&near).copied().unwrap_or(1);
            if shared != period {
                periods.insert(near, joint_period(shared, period))?;
            }
        }
    }
    Ok(periods)
}
