//! The heuristic: the way to the nearest missing key, a tree that spans them all, and the way from one to a goal.

use super::trips::{Place, Trip};
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::ones;
use crate::search::state_astar::spanning_tree;
use crate::time::NEVER;

/// A set of them is one word.
pub(super) const MOST_LOCKS: usize = 64;

/// Lower bounds on the time to take some keys and finish, with every door open.
pub(super) struct Bounds {
    /// From each place to the nearest key of each lock.
    to_keys: Table<[u64; MOST_LOCKS]>,
    /// Between the keys of two locks, in the quicker direction.
    between: Table<[u64; MOST_LOCKS]>,
    /// From a key of each lock to the finish.
    to_finish: [u64; MOST_LOCKS],
    trees: Dictionary<u64, u64>,
}

impl Bounds {
    pub fn new(places: &[Place], trips: &[Table<Trip>], has_goals: bool, budget: &Budget) -> Result<Self, Limit> {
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
    pub fn time_left(&mut self, place: usize, missing: u64) -> Result<u64, Limit> {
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
