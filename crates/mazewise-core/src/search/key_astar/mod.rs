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

mod bounds;
mod trips;

use self::bounds::{Bounds, MOST_LOCKS};
use self::trips::{NONE, Place, Places, Trip};
use super::outcome::{Found, Outcome};
use super::queue::Queue;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules;
use crate::time::NEVER;

const MOST_PLACES: usize = 256;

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

#[derive(Clone, Copy)]
struct Node {
    time: u64,
    keys: u64,
    place: u32,
    parent: u32,
    /// Among those from the parent's place.
    trip: u32,
}

pub(super) fn best(maze: &Maze, start: Cell, with_route: bool, budget: &Budget) -> Outcome {
    let _lease = budget.lease_planes(maze.shape(), 1)?;
    let mut places = Places::new(maze, start, budget)?;
    let trips = places.trips()?;
    let Some((nodes, last)) = collect(maze, &places.places, &trips, budget)? else { return Ok(None) };
    let mut backwards = Route::default();
    let mut node = nodes[last as usize];
    while with_route && let Some(&parent) = nodes.get(node.parent as usize) {
        places.retrace(&trips[parent.place as usize], node.trip, &mut backwards)?;
        node = parent;
    }
    Ok(Some(Found { time: nodes[last as usize].time, route: with_route.then(|| backwards.reversed()) }))
}

/// A trip that ends on a key or a goal, as the search reads it.
struct Way {
    trip: u32,
    to: u32,
    time: u64,
    /// The keys of its doors, and those that it passes.
    needs: u64,
    gives: u64,
}

/// The nodes of the search, and the one that finishes first.
fn collect(
    maze: &Maze,
    places: &[Place],
    trips: &[Table<Trip>],
    budget: &Budget,
) -> Result<Option<(Table<Node>, u32)>, Limit> {
    let wanted = maze.keys_to_collect().fold(0, |wanted, lock| wanted | 1 << lock);
    let mut bounds = Bounds::new(places, trips, !maze.goals().is_empty(), budget)?;
    let ends = |trips: &Table<Trip>| {
        let is_end = |(_, trip): &(u32, &Trip)| places[trip.to as usize].gives != 0 || places[trip.to as usize].is_goal;
        let way = |(nth, &Trip { to, time, needs, passes, .. }): (u32, &Trip)| Way {
            trip: nth,
            to,
            time,
            needs: needs | passes,
            gives: places[to as usize].gives,
        };
        Vec::from_iter((0..).zip(trips.iter()).filter(is_end).map(way))
    };
    let ways = Vec::from_iter(trips.iter().map(ends));
    let first = Node { time: 0, keys: places[0].gives, place: 0, parent: NONE, trip: NONE };
    // With a key out of reach, every set of the others would be tried in vain.
    let mut within_reach = first.keys;
    while let more @ 1.. =
        ways[0].iter().filter(|way| way.needs & !within_reach == 0).fold(0, |all, way| all | way.gives) & !within_reach
    {
        within_reach |= more;
    }
    let can_finish = maze.goals().is_empty()
        || ways[0].iter().any(|way| places[way.to as usize].is_goal && way.needs & !wanted == 0);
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
        for &Way { trip, to, time: takes, needs, gives } in &ways[place as usize] {
            let is_useful = if keys == wanted { places[to as usize].is_goal } else { gives & !keys != 0 };
            if needs & !keys != 0 || !is_useful {
                continue;
            }
            let next = Node { time: time.saturating_add(takes), keys: keys | gives, place: to, parent: number, trip };
            if best.get(&(next.keys, to)).is_none_or(|&known| next.time < known) {
                best.insert((next.keys, to), next.time)?;
                let left = bounds.time_left(to as usize, wanted & !next.keys)?;
                if left != NEVER {
                    queue
                        .push(next.time.saturating_add(left), u32::try_from(nodes.len()).map_err(|_| Limit::Memory)?)?;
                    nodes.push(next)?;
                }
            }
        }
    }
    Ok(None)
}
