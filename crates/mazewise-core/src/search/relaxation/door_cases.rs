//! Chooses which doors to spend keys on, by branch and bound.
//!
//! A search that records which doors are open has a copy of the map for each choice. This instead solves the relaxation
//! in which one key opens a whole line of doors. Suppose that its route passes more doors of one name than there are keys.
//! Then those doors are split into one group more than the keys, so a true route leaves some group shut. That gives a
//! case for each group, with walls for its doors.
//!
//! ```text
//!   S a . . T      With one key, the relaxed route goes down by one door for the coin o, and back up by the other.
//!   A # # # A      One case walls up the left door, and the other the right. Each then has a route that is valid.
//!   . . o . .
//! ```
//!
//! A wall differs from a shut door only in that it can be climbed and holds fire back, both of which help the walker. So a
//! case's time is a lower bound on all of its true routes, and the first valid route in order of time is a best one.

use std::collections::BTreeSet;

use super::hindrance::Hindrance;
use super::{eased, finishing_time, taking};
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Lock, Maze, Tile};
use crate::route::Route;
use crate::rules::{self, State};
use crate::search::outcome::{Found, Outcome};
use crate::time::Time;

pub(super) struct DoorCases<'a> {
    pub maze: &'a Maze,
    /// `maze` without what is `left_out`.
    pub relaxed: &'a Maze,
    pub left_out: &'a [Hindrance],
    pub start: Cell,
    pub budget: &'a Budget<'a>,
}

/// The routes that never open the doors on `walls`, and the best that the relaxation has.
struct Case {
    walls: BTreeSet<Cell>,
    time: Time,
    route: Route,
}

impl DoorCases<'_> {
    /// Begins from the relaxation's own `time` and `route`. `Some(None)` proves that there is no route. `None` says that it
    /// gave up, as it does when a route fails for another reason, or the cases are so many that one search is quicker.
    pub fn best(
        &self,
        time: Time,
        route: Route,
        solve: impl Fn(&Maze) -> Outcome,
    ) -> Result<Option<Option<Found>>, Limit> {
        const MOST_CASES: usize = 64;
        // Halving a line of doors down to each single one takes two cases a door, and each door is one of the items.
        let mut searches = 0..MOST_CASES.min(2 * self.maze.locks().items as usize);
        // The case with the least time is kept last.
        let mut cases = Vec::from([Case { walls: BTreeSet::new(), time, route }]);
        while let Some(case) = cases.pop() {
            if let Ok(found) = taking(case.time, self.maze, self.start, &case.route, self.budget)? {
                return Ok(Some(Some(found)));
            }
            let Some(groups) = self.groups(&case)? else { return Ok(None) };
            for mut walls in groups {
                walls.extend(&case.walls);
                self.budget.spend_on_bytes(self.maze.bytes())?;
                let walled = searches.next().and_then(|_| eased(self.maze, self.left_out, walls.iter().copied()));
                // In other units, a time might round to the other side of a deadline.
                let is_alike = |walled: &Maze| walled.check_finish().is_ok() && walled.units() == self.relaxed.units();
                let Some(walled) = walled.filter(is_alike) else { return Ok(None) };
                let Some(Found { time, route }) = solve(&walled)? else { continue };
                let Some(route) = route else { return Ok(None) };
                let time = walled.units().time(time);
                cases.insert(cases.partition_point(|other| other.time >= time), Case { walls, time, route });
            }
        }
        Ok(Some(None))
    }

    /// Groups of whole doors, of which every true route leaves at least one shut. `None` if the route has keys enough
    /// for each lock that can be split.
    fn groups(&self, case: &Case) -> Result<Option<Vec<BTreeSet<Cell>>>, Limit> {
        let mut covered = BTreeSet::new();
        let cover = |state: &State| {
            let body = self.maze.shape().body(state.cell, rules::size(self.maze, state));
            covered.extend(body.cells().filter(|&cell| self.maze.locks().number_at(cell).is_some()));
        };
        _ = finishing_time(self.relaxed, self.start, &case.route, self.budget, cover)?;

        // A wall can't stand in for a door that the walker is in without having opened it. Nor can it for one with
        // properties, since a coin on it would count towards a need for all the coins. Such a lock is left whole.
        let first_body = self.maze.shape().body(self.start, self.maze.settings().body.sizes[0]);
        let is_like_a_wall = |cell| matches!(self.maze.tile(cell), Some(Tile::Door(_))) && !first_body.contains(cell);
        let split = |lock: &Lock| {
            let doors = || lock.doors.iter().filter(|door| !case.walls.contains(&door[0]));
            let passed = Vec::from_iter(doors().filter(|door| door.iter().any(|cell| covered.contains(cell))));
            let centres = passed.get(..=lock.key_cells.len())?;
            // Doors that are near each other in one line do much the same job, so they go together.
            let line = |door: &[Cell]| self.relaxed.locks().at(door[0]).1;
            let gap = |one: &[Cell], other: &[Cell]| (line(one) != line(other), one[0].manhattan(other[0]));
            let mut groups = Vec::from_iter(centres.iter().map(|_| BTreeSet::new()));
            for door in doors() {
                let nearest = (0..centres.len()).min_by_key(|&nth| gap(centres[nth], door))?;
                groups[nearest].extend(door);
            }
            Some(groups)
        };
        let locks = self.maze.locks().all.iter();
        Ok(locks.filter(|lock| lock.is_consumed && lock.door_cells().all(is_like_a_wall)).find_map(split))
    }
}
