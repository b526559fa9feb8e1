//! Finds where an *optimistic* walker can go. This is a relaxation: it includes every cell that the real walker can
//! reach.
//!
//! The optimistic walker has the smallest body, unlimited energy and climbs, and ignores every hazard that comes and
//! goes. It passes gates, blocks and one-way tiles, and may stop on ice or on a link. It may cross a trap that is near
//! enough to a shield, and pass a door once it could have reached a key. Its cells are found by flood fills of bit
//! planes, so "no route" is often proved without any search for a route.

use crate::budget::{Budget, Lease, Limit, is_enabled};
use crate::grid::flood::Flood;
use crate::grid::{Bits, Cell};
use crate::maze::{Corners, Guarantees, Lock, Maze};

pub(crate) struct Optimistic<'a> {
    pub(super) maze: &'a Maze,
    pub start: Cell,
    /// It has the start only if the walker could come back there.
    pub enterable: Bits,
    _lease: Lease,
}

impl<'a> Optimistic<'a> {
    /// `None` where moves may lead anywhere.
    pub fn new(maze: &'a Maze, start: Cell, budget: &Budget) -> Result<Option<Self>, Limit> {
        if !maze.guarantees(Guarantees::KNOWN_STEPS) || !is_enabled("optimistic") {
            return Ok(None);
        }
        let shape = maze.shape();
        let lease = budget.lease_planes(shape, 1)?;
        let _scratch = budget.lease_planes(shape, 1 + Flood::PLANES)?;
        let ground = ground(maze, budget)?;
        let mut passable = maze.locks().door_cells.iter().fold(ground.clone(), Bits::without);
        let mut flood = flood_from(maze, start);
        let mut shut: Vec<&Lock> = maze.locks().with_keys().filter(|lock| !lock.doors.is_empty()).collect();
        loop {
            spread(maze, &mut flood, &passable, budget)?;
            budget.spend_overhead(shut.len())?;
            let has_key = |lock: &mut &Lock| lock.key_cells.iter().any(|&key| flood.reached.has(key));
            let opened: Vec<&Lock> = shut.extract_if(.., has_key).collect();
            if opened.is_empty() {
                let enterable = passable.combined(&flood.reached, |passable, reached| passable & reached);
                return Ok(Some(Self { maze, start, enterable, _lease: lease }));
            }
            for door in opened.into_iter().flat_map(Lock::door_cells) {
                passable.set(shape.index(door), ground.has(door));
                flood.stir(shape.body(door, 1));
            }
        }
    }

    pub fn can_be_on(&self, cell: Cell) -> bool {
        cell == self.start || self.enterable.has(cell)
    }

    /// Whether every way to any of `ends` leads through one of `doors`.
    pub(super) fn needs(
        &self,
        doors: impl Iterator<Item = Cell>,
        mut ends: impl ExactSizeIterator<Item = Cell>,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let mut doors = doors.filter(|&door| self.enterable.has(door)).peekable();
        if ends.len() == 0 || doors.peek().is_none() {
            return Ok(false);
        }
        let shape = self.maze.shape();
        let _lease = budget.lease_planes(shape, 2 + Flood::PLANES)?;
        let mut passable = self.enterable.clone();
        for door in doors {
            passable.set(shape.index(door), false);
        }
        let mut flood = flood_from(self.maze, self.start);
        if self.maze.world.far_ends.is_empty() {
            return Ok(!flood.reaches(&passable, ends));
        }
        spread(self.maze, &mut flood, &passable, budget)?;
        Ok(!ends.any(|end| flood.reached.has(end)))
    }
}

fn flood_from(maze: &Maze, start: Cell) -> Flood {
    // A diagonal that needs room on both sides gets nowhere that two straight moves don't, but for what it may
    // pass without entering.
    let passes_nothing = maze.settings().corners == Corners::Avoid && maze.tiles().traps.is_none();
    Flood::new(maze.shape(), &[start], !(maze.guarantees(Guarantees::STRAIGHT_MOVES) || passes_nothing))
}

/// As far as it can, by links too.
pub fn spread(maze: &Maze, flood: &mut Flood, passable: &Bits, budget: &Budget) -> Result<(), Limit> {
    loop {
        flood.spread(passable);
        budget.spend_overhead(maze.world.far_ends.len())?;
        let mut is_carried = false;
        for (&link, &end) in &maze.world.far_ends {
            if flood.reached.has(link) && passable.has(end) && !flood.reached.has(end) {
                flood.sow(end);
                is_carried = true;
            }
        }
        if !is_carried {
            return Ok(());
        }
    }
}

/// The cells that it could enter if every door were open.
fn ground(maze: &Maze, budget: &Budget) -> Result<Bits, Limit> {
    /// Each tick costs a pass over the map, and a longer shield reaches most traps anyway.
    const LONGEST_MEASURED: u64 = 32;
    let tiles = maze.tiles();
    let size = maze.settings().body.smallest();
    let floor = if maze.guarantees(Guarantees::NO_CLIMBS) { tiles.open.clone() } else { Bits::full(maze.shape()) };
    let Some(traps) = &tiles.traps else { return Ok(floor.fitting(size)) };
    let unshielded = floor.clone().without(traps).fitting(size);
    let shields = tiles.shields.as_ref().filter(|_| !maze.guarantees(Guarantees::NO_SHIELD));
    match shields.zip(maze.settings().shield_ticks) {
        None => Ok(unshielded),
        Some((_, ticks)) if ticks > LONGEST_MEASURED || !maze.guarantees(Guarantees::STEPS_TAKE_TIME) => {
            Ok(floor.fitting(size))
        }
        Some((shields, ticks)) => {
            budget.spend_on_bytes(size_of_val(&shields.words[..]) * ticks as usize)?;
            let in_reach = shields.clone().touching(2 * ticks as u32 + 1);
            Ok(in_reach.combined(&floor.fitting(size), |in_reach, fits| in_reach & fits).with(&unshielded))
        }
    }
}
