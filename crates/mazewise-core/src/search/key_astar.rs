//! Collects every key, by A* whose every move goes to a key that the walker lacks.
//!
//! Floor is crossed only once, to find the *legs* between neighbouring keys, doors and goals. Legs are then joined into
//! *trips* from each key to each other, with the doors that they pass. A state is just a key and a set of keys, and the
//! heuristic is a minimum spanning tree of those that are left.
//!
//! ```text
//!   a . B . S . b      trips from S:  to b in 2;  to a in 4, if it has b
//! ```
//!
//! A trip that passes a key which the walker lacks is skipped, since a trip to that key and one from it are as quick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dijkstra::{Dijkstra, EVERY_MOVE, Settled};
use super::graph::GridGraph;
use super::outcome::{Found, Outcome};
use super::queue::Queue;
use super::state_astar::spanning_tree;
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::{Bits, Cell, ones};
use crate::maze::{Guarantees, Maze, Tile};
use crate::route::Route;
use crate::rules;
use crate::time::NEVER;

const MOST_LOCKS: usize = 64;
const MOST_PLACES: usize = 256;
const NONE: u32 = u32::MAX;

pub(super) fn accepts(maze: &Maze) -> bool {
    const NEEDS: Guarantees = Guarantees::STEADY
        .union(Guarantees::KEYS_ARE_KEPT)
        .union(Guarantees::STRAIGHT_MOVES)
        .union(Guarantees::EXACT_TIMES);
    let locks = &maze.locks().all;
    let places = || locks.iter().map(|lock| lock.key_cells.len() + lock.door_cells().count()).sum::<usize>();
    maze.guarantees(NEEDS)
        && maze.keys_to_collect().next().is_some()
        && maze.settings().body.sizes == [1]
        && locks.len() <= MOST_LOCKS
        && places() + maze.goals().len() < MOST_PLACES
}

/// The work to give first to the search over whole states. On a large open map that one needn't flood it from each key.
pub(super) fn work_to_yield(maze: &Maze, budget: &Budget) -> u64 {
    const SMALL_MAP: usize = 1 << 14;
    let (cells, keys) = (maze.tiles().open.count(), maze.keys_to_collect().count());
    let for_each_cell = if keys <= budget.thresholds().most_toured_keys { keys + 2 } else { 1 };
    if cells <= SMALL_MAP { 0 } else { (cells * for_each_cell) as u64 }
}

/// The start, a key, a door or a goal. Its sets have a bit for each lock.
#[derive(Clone, Copy)]
struct Place {
    index: usize,
    gives: u64,
    needs: u64,
    is_goal: bool,
}

#[derive(Clone, Copy)]
struct Trip {
    to: u32,
    time: u64,
    /// The keys of the doors on it.
    needs: u64,
    /// The keys that it passes before its end.
    passes: u64,
    /// The same trip without its last leg, by its place among those from the same origin.
    shorter: u32,
}

#[derive(Clone, Copy)]
struct Node {
    time: u64,
    keys: u64,
    place: u32,
    parent: u32,
    /// Among those from the parent's place.
    trip: u32,
}

struct KeySearch<'a> {
    maze: &'a Maze,
    budget: &'a Budget<'a>,
    graph: GridGraph,
    /// The start is first.
    places: Vec<Place>,
    stops: Bits,
    /// The latest flood: the time and last move to each index, and the indices that it reached.
    times: Table<u64>,
    arrivals: Table<u8>,
    reached: Table<u32>,
}

pub(super) fn best(maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    let _lease = budget.lease_planes(maze.shape(), 1)?;
    let mut search = KeySearch::new(maze, start, budget)?;
    let legs = (0..search.places.len()).map(|place| search.legs(place)).collect::<Result<Vec<_>, _>>()?;
    let is_origin = |place: usize| place == 0 || search.places[place].gives != 0;
    let trips =
        (0..legs.len()).map(|place| if is_origin(place) { search.trips(place, &legs) } else { Ok(Table::new(budget)) });
    let trips = trips.collect::<Result<Vec<_>, _>>()?;
    let Some((nodes, last)) = search.collect(&trips)? else { return Ok(None) };
    let route = with_route.then(|| search.route(&trips, &nodes, last)).transpose()?;
    Ok(Some(Found { time: nodes[last as usize].time, route }))
}

impl<'a> KeySearch<'a> {
    fn new(maze: &'a Maze, start: Cell, budget: &'a Budget) -> Result<Self, Limit> {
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
        let onward = |Settled { index, time, arrival }| {
            reached.push(index as u32)?;
            arrivals[index] = arrival as u8;
            if index == origin || !stops.get(index) {
                return Ok(EVERY_MOVE);
            }
            legs.push((1 + places[1..].partition_point(|place| place.index < index) as u32, time));
            Ok(0)
        };
        let is_even = maze.guarantees(Guarantees::EVEN_COSTS);
        let length = |_, number, next| if is_even { 1 } else { maze.length(next, number) };
        Dijkstra { graph, length, shortest: 1, shortcuts: None }.run(times, [(origin, 0)], self.budget, onward)?;
        Ok(legs)
    }

    /// In order of time, each trip from `origin` but those that another beats, being as quick and needing no more keys.
    fn trips(&self, origin: usize, legs: &[Vec<(u32, u64)>]) -> Result<Table<Trip>, Limit> {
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

    /// The nodes of the search, and the one that finishes first.
    fn collect(&self, trips: &[Table<Trip>]) -> Result<Option<(Table<Node>, u32)>, Limit> {
        let Self { maze, budget, places, .. } = self;
        let wanted = maze.keys_to_collect().fold(0, |wanted, lock| wanted | 1 << lock);
        let mut bounds = Bounds::new(places, trips, !maze.goals().is_empty(), budget)?;
        let ends = |trips: &Table<Trip>| {
            let is_end =
                |(_, trip): &(u32, &Trip)| places[trip.to as usize].gives != 0 || places[trip.to as usize].is_goal;
            let way = |(nth, trip): (u32, &Trip)| {
                (nth, trip.to, trip.time, trip.needs | trip.passes, places[trip.to as usize].gives)
            };
            Vec::from_iter((0..).zip(trips.iter()).filter(is_end).map(way))
        };
        let ways = Vec::from_iter(trips.iter().map(ends));
        let first = Node { time: 0, keys: places[0].gives, place: 0, parent: NONE, trip: NONE };
        // With a key out of reach, every set of the others would be tried in vain.
        let mut within_reach = first.keys;
        while let more @ 1.. =
            ways[0].iter().filter(|way| way.3 & !within_reach == 0).fold(0, |all, way| all | way.4) & !within_reach
        {
            within_reach |= more;
        }
        let can_finish =
            maze.goals().is_empty() || ways[0].iter().any(|way| places[way.1 as usize].is_goal && way.3 & !wanted == 0);
        if within_reach != wanted || !can_finish {
            return Ok(None);
        }

        let mut nodes = Table::of([first], budget)?;
        let mut best = Dictionary::<(u64, u32), u64>::new(budget);
        let mut queue: Queue<u32, 64> = Queue::new(0, budget);
        queue.push(0, 0)?;
        while let Some((bound, number)) = queue.pop()? {
            let Node { time, keys, place, .. } = nodes[number as usize];
            if bound > rules::latest(maze) {
                break;
            } else if bound > maze.units().most {
                return Err(Limit::Range);
            } else if keys == wanted && (maze.goals().is_empty() || places[place as usize].is_goal) {
                return Ok(Some((nodes, number)));
            } else if best.get(&(keys, place)).is_some_and(|&known| known < time) {
                continue;
            }
            budget.spend_on_whole_state()?;
            for &(trip, to, takes, needs, gives) in &ways[place as usize] {
                let is_useful = if keys == wanted { places[to as usize].is_goal } else { gives & !keys != 0 };
                if needs & !keys != 0 || !is_useful {
                    continue;
                }
                let next =
                    Node { time: time.saturating_add(takes), keys: keys | gives, place: to, parent: number, trip };
                if best.get(&(next.keys, to)).is_none_or(|&known| next.time < known) {
                    best.insert((next.keys, to), next.time)?;
                    let left = bounds.time_left(to as usize, wanted & !next.keys)?;
                    if left != NEVER {
                        queue.push(
                            next.time.saturating_add(left),
                            u32::try_from(nodes.len()).map_err(|_| Limit::Memory)?,
                        )?;
                        nodes.push(next)?;
                    }
                }
            }
        }
        Ok(None)
    }

    fn route(&mut self, trips: &[Table<Trip>], nodes: &[Node], last: u32) -> Result<Route, Limit> {
        let mut backwards = Route::default();
        let mut node = nodes[last as usize];
        while let Some(&parent) = nodes.get(node.parent as usize) {
            let trips = &trips[parent.place as usize];
            let mut trip = trips[node.trip as usize];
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
            node = parent;
        }
        Ok(backwards.reversed())
    }
}

/// Lower bounds on the time to take some keys and finish, with every door open.
struct Bounds {
    /// From each place to the nearest key of each lock.
    to_keys: Table<[u64; MOST_LOCKS]>,
    /// Between the keys of two locks, in the quicker direction.
    between: Table<[u64; MOST_LOCKS]>,
    /// From a key of each lock to the finish.
    to_finish: [u64; MOST_LOCKS],
    trees: Dictionary<u64, u64>,
}

impl Bounds {
    fn new(places: &[Place], trips: &[Table<Trip>], has_goals: bool, budget: &Budget) -> Result<Self, Limit> {
        let mut to_keys = Table::filled(places.len(), [NEVER; MOST_LOCKS], budget)?;
        let mut between = Table::filled(MOST_LOCKS, [NEVER; MOST_LOCKS], budget)?;
        let mut to_finish = [if has_goals { NEVER } else { 0 }; MOST_LOCKS];
        let lower = |time: &mut u64, other: u64| *time = other.min(*time);
        for (origin, trips) in trips.iter().enumerate() {
            for (trip, end) in trips.iter().map(|trip| (trip, places[trip.to as usize])) {
                ones(end.gives).for_each(|to| lower(&mut to_keys[origin][to], trip.time));
                for from in ones(places[origin].gives) {
                    lower(&mut to_finish[from], if end.is_goal { trip.time } else { NEVER });
                    for to in ones(end.gives) {
                        lower(&mut between[from][to], trip.time);
                        lower(&mut between[to][from], trip.time);
                    }
                }
            }
        }
        Ok(Self { to_keys, between, to_finish, trees: Dictionary::new(budget) })
    }

    #[inline]
    fn time_left(&mut self, place: usize, missing: u64) -> Result<u64, Limit> {
        let Some(to_first) = ones(missing).map(|lock| self.to_keys[place][lock % MOST_LOCKS]).min() else {
            return Ok(0);
        };
        let from_first = match self.trees.get(&missing) {
            Some(&known) => known,
            None => {
                let to_finish = ones(missing).map(|lock| self.to_finish[lock % MOST_LOCKS]).fold(NEVER, u64::min);
                let time = spanning_tree(missing, |one, other| self.between[one][other % MOST_LOCKS])
                    .saturating_add(to_finish);
                self.trees.insert(missing, time)?;
                time
            }
        };
        Ok(to_first.saturating_add(from_first))
    }
}
