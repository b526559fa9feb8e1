//! Finds where a stuck walker can still go, and what it can no longer reach, for a picture.

use super::allowance::Allowance;
use super::reach::Reach;
use super::softlock::SoftLock;
use super::unreached;
use crate::grid::{Bits, Cell};
use crate::route::Route;
use crate::search::Solver;

#[derive(Clone, Debug)]
pub struct StuckArea {
    /// Where a walker can be after any of the ways that begin where the first does.
    pub cells: Bits,
    /// The things that the walker of the first way can no longer reach or open, and hasn't been to.
    pub lost: Vec<Cell>,
}

impl Solver {
    /// `None` if that would take long.
    #[doc(hidden)]
    pub fn stuck_area(&mut self, softlocks: &[SoftLock]) -> Option<StuckArea> {
        let maze = self.maze.without_deadline();
        let start = softlocks.first()?.start();
        let budget = &self.budget();
        let allowance = Allowance::new(Allowance::AMPLE, budget);
        let routes: Vec<&Route> = softlocks.iter().filter(|way| way.start() == start).map(SoftLock::route).collect();

        let mut first = allowance.ask(|| Reach::after(&maze, start, routes.get(..1).unwrap_or(&[]), budget)).ok()?;
        let all = allowance.ask(|| Reach::after(&maze, start, &routes, budget));
        let cells = all.map_or_else(|_| first.passes.clone(), |all| all.passes);
        for visit in maze.replay_from(start, routes.first()?).path() {
            first.passes.set(maze.shape().index(visit.cell), true);
        }
        let lost = unreached::things(&maze, &first, budget).ok()?;
        Some(StuckArea { cells, lost: lost.iter().map(|thing| thing.cell).collect() })
    }
}
