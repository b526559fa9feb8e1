//! Crosses plain floor in one step, where keys, doors and counters are all that changes.
//!
//! A move is *eventful* if it ends on a key, a goal, or a tile that changes a counter or moves the walker on; or if a
//! door or a gate has a say in it. Other moves change nothing but the cell and are allowed whatever the walker holds,
//! so the quickest way to each eventful move is found once for each cell, and serves every set of keys. With only keys
//! and doors, those other moves can also be undone, so the first state that is stuck always follows an eventful one.
//!
//! ```text
//!   S . . . a          S ─4─ a
//!   # # . # #     →    S ─4─ A ─2─ T
//!   . . A . T          a ─4─ A
//! ```

use std::ops::Range;

use super::tracked::Tracked;
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Lease, Limit, Table, is_enabled};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze, Tile};
use crate::rules::State;
use crate::search::dijkstra::{Dijkstra, Settled};
use crate::search::graph::GridGraph;
use crate::time::NEVER;

/// An action, taken on `from` after a walk over plain floor that may be empty.
#[derive(Clone, Copy)]
pub(super) struct Departure {
    pub from: Cell,
    /// What the walk takes.
    pub after: u64,
    pub action: Action,
}

impl Departure {
    #[inline]
    pub fn walked(self, state: &State) -> State {
        State { cell: self.from, time: state.time.saturating_add(self.after), ..*state }
    }
}

pub(super) struct Jumps {
    /// The moves that are allowed if every door is open.
    graph: GridGraph,
    /// Where the body covers a door or a gate.
    at_doors: Bits,
    eventful: Bits,
    /// The start, if the body may not fit there. Leaving it is then eventful too, since it may be for good.
    one_way: Option<Cell>,
    departures: Table<Departure>,
    /// For each cell flooded from, its part of `departures`.
    known: Dictionary<Cell, Range<usize>>,
    /// The latest flood: the time and last move to each index, and the indices that it reached.
    times: Table<u64>,
    arrivals: Table<u8>,
    reached: Table<u32>,
    _lease: Lease,
}

/// Whether a search under the true rules would cross each stretch of floor only once.
pub(in crate::search) fn can_jump(maze: &Maze) -> bool {
    Jumps::work(maze, &Tracked::all(maze)).is_some()
}

impl Jumps {
    /// About what all the floods would take. `None` where jumps aren't exact, or can't pay.
    pub fn work(maze: &Maze, tracked: &Tracked) -> Option<u64> {
        const MOST_FLOODS: usize = 2000;
        const NEEDS: Guarantees = Guarantees::KNOWN_STEPS
            .union(Guarantees::QUIET_FLOOR)
            .union(Guarantees::STILL_MAP)
            .union(Guarantees::EXACT_TIMES)
            .union(Guarantees::ONE_SIZE)
            .union(Guarantees::NO_RESOURCES);
        if !is_enabled("jumps")
            || !maze.guarantees(NEEDS)
            || maze.guarantees(Guarantees::NO_KEYS | Guarantees::NO_OTHER_STATE)
        {
            return None;
        }
        let body = (maze.settings().body.smallest() as usize).pow(2);
        let mut floods = maze.goals().len();
        let mut items = 0;
        for lock in tracked.locks.iter().map(|&lock| &maze.locks().all[lock]) {
            floods += lock.key_cells.len() + lock.doors.iter().map(Vec::len).sum::<usize>() * body;
            items += lock.key_items.len() + lock.door_items.len();
        }
        for (tile, cells) in maze.tiles().census().filter(|(tile, _)| acts(tile)) {
            let tile = tile.properties();
            floods += if tile.needs.is_empty() { cells } else { cells * body };
            items += if tile.is_used_once() { cells } else { usize::from(tile.changes_counters()) };
        }
        // Each flood costs a fraction of searching with one set of keys.
        let can_pay = items > 0 && floods <= MOST_FLOODS.min(4 << items.min(20));
        can_pay.then(|| floods as u64 * u64::from(maze.rows()) * u64::from(maze.columns()))
    }

    pub fn new(maze: &Maze, start: Cell, tracked: &Tracked, budget: &Budget) -> Result<Self, Limit> {
        let shape = maze.shape();
        let lease = budget.lease_planes(shape, 4)?;
        let heeded = (0..maze.locks().all.len()).filter(|&lock| !tracked.relaxes_lock(maze, lock));
        let heeded = heeded.map(|lock| &maze.locks().all[lock]);
        let doors = Bits::of(shape, heeded.clone().flat_map(|lock| lock.door_cells()));
        let at_doors = maze.world.gates.iter().fold(doors, Bits::with).touching(maze.settings().body.smallest());
        let keys = heeded.flat_map(|lock| &lock.key_cells);
        let eventful = Bits::of(shape, keys.chain(maze.goals()).copied()).with(&at_doors);
        let eventful = maze.tiles().plane_of(acts).iter().fold(eventful, Bits::with);
        let graph = GridGraph::smallest(maze, budget)?.heed_edges(maze, false, budget)?;
        Ok(Self {
            one_way: (at_doors.has(start) || !graph.enterable.has(start)).then_some(start),
            graph,
            at_doors,
            eventful,
            departures: Table::new(budget),
            known: Dictionary::new(budget),
            times: Table::filled(shape.len(), NEVER, budget)?,
            arrivals: Table::zeroed(shape.len(), budget)?,
            reached: Table::new(budget),
            _lease: lease,
        })
    }

    pub fn from(&mut self, maze: &Maze, cell: Cell, budget: &Budget) -> Result<&[Departure], Limit> {
        if !self.known.contains_key(&cell) {
            let first = self.departures.len();
            self.flood(maze, cell, budget)?;
            self.known.insert(cell, first..self.departures.len())?;
        }
        Ok(&self.departures[self.known[&cell].clone()])
    }

    /// Appends the walk from `origin` to `end`, last move first.
    pub fn retrace(
        &mut self,
        maze: &Maze,
        [origin, mut end]: [Cell; 2],
        backwards: &mut Table<Action>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let known = self.departures.len();
        self.flood(maze, origin, budget)?;
        self.departures.truncate(known);
        while end != origin {
            let action = Action::ALL[usize::from(self.arrivals[maze.shape().index(end)])];
            backwards.push(action)?;
            end = end.before(action);
        }
        Ok(())
    }

    /// Floods the plain floor around `origin`, and appends the eventful moves off it.
    fn flood(&mut self, maze: &Maze, origin: Cell, budget: &Budget) -> Result<(), Limit> {
        let Self { graph, at_doors, eventful, one_way, departures, times, arrivals, reached, .. } = self;
        while let Some(index) = reached.pop() {
            times[index as usize] = NEVER;
        }
        let shape = maze.shape();
        let length = |_, number, next| maze.length(next, number);
        // The quickest arrival so far on each eventful cell and, where that may matter, by each move.
        let mut entered = Dictionary::new(budget);
        let entry =
            |index, number| (index, maze.tiles().properties(index).and_then(|it| it.motion.as_ref()).map(|_| number));
        if !acts(maze.tiles().get(shape.index(origin))) {
            entered.insert((shape.index(origin), None), 0)?;
        }

        let plain_moves = |Settled { index, time, arrival }| {
            reached.push(index as u32)?;
            arrivals[index] = arrival as u8;
            let from = shape.cell(index);
            let mut plain = 0;
            for (number, next) in graph.from(index) {
                let action = Action::ALL[number];
                let departure = Departure { from, after: time, action };
                let passes_door =
                    action.is_diagonal() && from.sides(from.after(action)).iter().any(|&side| at_doors.has(side));
                if passes_door || *one_way == Some(from) {
                    departures.push(departure)?;
                } else if eventful.get(next) {
                    let arrival = time.saturating_add(length(index, number, next));
                    if entered.get(&entry(next, number)).is_none_or(|&known| arrival < known) {
                        entered.insert(entry(next, number), arrival)?;
                        departures.push(departure)?;
                    }
                } else {
                    plain |= 1 << number;
                }
            }
            Ok(plain)
        };
        Dijkstra { graph, length, shortest: maze.shortest_length(), shortcuts: None }.run(
            times,
            [(shape.index(origin), 0)],
            budget,
            plain_moves,
        )
    }
}

/// Whether it reads or changes a counter, or moves the walker on.
fn acts(tile: &Tile) -> bool {
    let tile = tile.properties();
    !tile.needs.is_empty() || tile.changes_counters() || tile.motion.is_some()
}
