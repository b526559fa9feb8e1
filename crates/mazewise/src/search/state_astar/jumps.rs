//! Crosses plain floor in one step, where keys and doors are all that changes.
//!
//! A move is *eventful* if it ends on a key or a goal, or if a door has a say in it. Other moves change nothing
//! but the cell and are allowed whatever the walker holds, so the quickest way to each eventful move is found
//! once for each cell, and serves every set of keys. Those other moves can also be undone, so the first state
//! that is stuck always follows an eventful one.
//!
//! ```text
//!   S . . . a          S ─4─ a
//!   # # . # #     →    S ─4─ A ─2─ T
//!   . . A . T          a ─4─ A
//! ```

use std::ops::Range;

use super::easing::Tracked;
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Lease, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::rules::State;
use crate::search::dijkstra::{Dijkstra, Settled};
use crate::search::graph::Graph;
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
    graph: Graph,
    /// Where the body covers a door.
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

impl Jumps {
    /// About what all the floods would take. `None` where jumps aren't exact, or can't pay.
    pub fn work(maze: &Maze, tracked: &Tracked) -> Option<u64> {
        const MOST_FLOODS: usize = 2000;
        if !maze.guarantees(Guarantees::STEADY) || maze.guarantees(Guarantees::NO_KEYS) {
            return None;
        }
        let body = (maze.settings().body.smallest() as usize).pow(2);
        let mut floods = maze.goals().len();
        let mut items = 0;
        for lock in tracked.locks.iter().map(|&lock| &maze.locks().all[lock]) {
            floods += lock.key_cells.len() + lock.doors.iter().map(Vec::len).sum::<usize>() * body;
            items += lock.key_items.len() + lock.door_items.len();
        }
        // Each flood costs a fraction of searching with one set of keys.
        let can_pay = items > 0 && floods <= MOST_FLOODS.min(4 << items.min(20));
        can_pay.then(|| floods as u64 * u64::from(maze.rows()) * u64::from(maze.columns()))
    }

    pub fn new(maze: &Maze, start: Cell, tracked: &Tracked, budget: &Budget) -> Result<Self, Limit> {
        let shape = maze.shape();
        let lease = budget.lease_planes(shape, 3)?;
        let heeded = (0..maze.locks().all.len()).filter(|&lock| !tracked.eases_lock(maze, lock));
        let heeded = heeded.map(|lock| &maze.locks().all[lock]);
        let doors = Bits::of(shape, heeded.clone().flat_map(|lock| lock.door_cells()));
        let at_doors = doors.touching(maze.settings().body.smallest());
        let keys = heeded.flat_map(|lock| &lock.key_cells);
        let eventful = Bits::of(shape, keys.chain(maze.goals()).copied()).with(&at_doors);
        let graph = Graph::smallest(maze, budget)?;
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
        let units = maze.units();
        let length = |_, number, next| u64::from(maze.tiles().cost(next)) * units.of_move(number);
        // The quickest arrival so far on each eventful cell.
        let mut entered = Dictionary::new(budget);
        entered.insert(shape.index(origin), 0)?;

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
                    if entered.get(&next).is_none_or(|&known| arrival < known) {
                        entered.insert(next, arrival)?;
                        departures.push(departure)?;
                    }
                } else {
                    plain |= 1 << number;
                }
            }
            Ok(plain)
        };
        Dijkstra { graph, length, shortest: units.straight }.run(times, [(shape.index(origin), 0)], budget, plain_moves)
    }
}
