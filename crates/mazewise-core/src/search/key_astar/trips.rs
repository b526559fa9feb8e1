//! The graph of keys, doors and goals, and the ways through it from each key.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze, Tile};
use crate::route::Route;
use crate::search::dijkstra::{Dijkstra, EVERY_MOVE, Settled};
use crate::search::graph::GridGraph;
use crate::time::NEVER;

pub(super) const NONE: u32 = u32::MAX;

/// The start, a key, a door or a goal. Its sets have a bit for each lock.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub index: usize,
    pub gives: u64,
    pub needs: u64,
    pub is_goal: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub to: u32,
    pub time: u64,
    /// The keys of the doors on it.
    pub needs: u64,
    /// The keys that it passes before its end.
    pub passes: u64,
    /// The same trip without its last leg, by its place among those from the same origin.
    pub shorter: u32,
}

pub(super) struct Places<'a> {
    maze: &'a Maze,
    budget: &'a Budget<'a>,
    graph: GridGraph,
    /// The start is first.
    pub places: Vec<Place>,
    stops: Bits,
    /// The latest flood: the time and last move to each index, and the indices that it reached.
    times: Table<u64>,
    arrivals: Table<u8>,
    reached: Table<u32>,
}

impl<'a> Places<'a> {
    pub fn new(maze: &'a Maze, start: Cell, budget: &'a Budget) -> Result<Self, Limit> {
        let shape = maze.shape();
        let of_locks = maze.locks().all.iter().flat_map(|lock| lock.key_cells.iter().copied().chain(lock.door_cells()));
        let others = Bits::of(shape, of_locks.chain(maze.open_goals()));
        let place = |cell: Cell| {
            let lock = maze.locks().number_at(cell).map_or(0, |lock| 1 << lock);
            let is_key = matches!(maze.tile(cell).map(Tile::ground), Some(Tile::Key(_)));
            let [gives, needs] = if is_key { [lock, 0] } else { [0, lock] };
            let is_goal = maze.goals().binary_search(&cell).is_ok() && maze.can_stand_on(cell);
            Place { index: shape.index(cell), gives, needs, is_goal }
        };
        Ok(Self {
            maze,
            budget,
            graph: GridGraph::smallest(maze, budget)?,
            places: Vec::from_iter([start].into_iter().chain(others.cells()).map(place)),
            stops: others,
            times: Table::filled(shape.len(), NEVER, budget)?,
            arrivals: Table::zeroed(shape.len(), budget)?,
            reached: Table::new(budget),
        })
    }

    /// Floods the floor around a place, as far as the others, and gives the time to each that it meets.
    fn legs(&mut self, origin: usize) -> Result<Vec<(u32, u64)>, Limit> {
        let Self { maze, graph, places, stops, times, arrivals, reached, .. } = self;
        while let Some(index) = reached.pop() {
            times[index as usize] = NEVER;
        }
        let (origin, mut legs) = (places[origin].index, Vec::new());
        let mut goes_on = |index: usize, time: u64| {
            let is_stop = index != origin && stops.get(index);
            if is_stop {
                legs.push((1 + places[1..].partition_point(|place| place.index < index) as u32, time));
            }
            !is_stop
        };
        if maze.guarantees(Guarantees::EVEN_COSTS) {
            times[origin] = 0;
            reached.push(origin as u32)?;
            let mut done = 0;
            while let Some(index) = reached.get(done).map(|&index| index as usize) {
                done += 1;
                let is_open = goes_on(index, times[index]);
                for (number, next) in graph.from(index).filter(|_| is_open) {
                    if times[next] == NEVER {
                        (times[next], arrivals[next]) = (times[index] + 1, number as u8);
                        reached.push(next as u32)?;
                    }
                }
            }
            self.budget.spend(done)?;
        } else {
            let onward = |Settled { index, time, arrival }| {
                reached.push(index as u32)?;
                arrivals[index] = arrival as u8;
                Ok(if goes_on(index, time) { EVERY_MOVE } else { 0 })
            };
            let length = |_, number, next| maze.length(next, number);
            Dijkstra { graph, length, shortest: 1, shortcuts: None }.run(times, [(origin, 0)], self.budget, onward)?;
        }
        Ok(legs)
    }

    /// In order of time, each trip from `origin` but those that another beats, being as quick and needing no more keys.
    fn trips_from(&self, origin: usize, legs: &[Vec<(u32, u64)>]) -> Result<Table<Trip>, Limit> {
        let mut trips: Table<Trip> = Table::new(self.budget);
        let mut needed = Vec::from_iter(self.places.iter().map(|_| Vec::<u64>::new()));
        let mut waiting =
            Table::of([Trip { to: origin as u32, time: 0, needs: 0, passes: 0, shorter: NONE }], self.budget)?;
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, nth))) = queue.pop() {
            let trip: Trip = waiting[nth];
            let is_beaten = |needed: &[u64], needs: u64| needed.iter().any(|known| known & !needs == 0);
            self.budget.spend_overhead(1 + needed[trip.to as usize].len())?;
            if is_beaten(&needed[trip.to as usize], trip.needs) {
                continue;
            }
            needed[trip.to as usize].push(trip.needs);
            let passes = trip.passes | self.places[trip.to as usize].gives;
            for &(to, time) in &legs[trip.to as usize] {
                let needs = trip.needs | self.places[to as usize].needs;
                if !is_beaten(&needed[to as usize], needs) {
                    let time = trip.time.saturating_add(time);
                    queue.push(Reverse((time, waiting.len())));
                    waiting.push(Trip { to, time, needs, passes, shorter: trips.len() as u32 })?;
                }
            }
            trips.push(trip)?;
        }
        Ok(trips)
    }

    /// For each place, the trips from it. Only the start and the keys have any.
    pub fn trips(&mut self) -> Result<Vec<Table<Trip>>, Limit> {
        let legs = (0..self.places.len()).map(|place| self.legs(place)).collect::<Result<Vec<_>, _>>()?;
        let is_origin = |place: usize| place == 0 || self.places[place].gives != 0;
        let from = |place| if is_origin(place) { self.trips_from(place, &legs) } else { Ok(Table::new(self.budget)) };
        (0..legs.len()).map(from).collect()
    }

    /// Appends the moves of the trip with this number among `trips`, last first.
    pub fn retrace(&mut self, trips: &[Trip], number: u32, backwards: &mut Route) -> Result<(), Limit> {
        let mut trip = trips[number as usize];
        while let Some(&shorter) = trips.get(trip.shorter as usize) {
            self.legs(shorter.to as usize)?;
            let mut index = self.places[trip.to as usize].index;
            while index != self.places[shorter.to as usize].index {
                let number = usize::from(self.arrivals[index]);
                backwards.push(Action::ALL[number], 1);
                index = self.graph.after(index, number ^ 1);
            }
            trip = shorter;
        }
        Ok(())
    }
}
