//! What a level designer asks: can it be finished, can a player get stuck, and what is out of reach?
#![deny(clippy::disallowed_macros, clippy::disallowed_methods)]

mod allowance;
mod approach;
mod blockers;
mod change;
mod dodging;
pub(crate) mod facts;
mod findings;
mod graph;
mod judge;
pub(crate) mod pieces;
mod properties;
mod reach;
mod reachability;
mod reason;
mod region_search;
mod report;
mod route_builder;
mod shortcuts;
mod softlock;
mod stuck;
mod stuck_area;
mod timed;
mod trials;
mod unreached;
mod waits;

use self::allowance::Allowance;
pub use self::findings::Finding;
pub use self::pieces::{Piece, SparePieces};
pub use self::reason::Reason;
pub use self::report::Report;
pub use self::softlock::{SoftLock, Strictness};
pub use self::stuck_area::StuckArea;
pub use self::unreached::Unreached;
use crate::error::Error;
use crate::grid::Cell;
use crate::search::{self, Solver};

impl Solver {
    /// Solves the maze, looks for soft-locks and for things out of reach, and tests what its level expects.
    ///
    /// On a map with nothing to finish with, a soft-lock is a state from which the walker can't get back to a start.
    /// A maze with several starts is judged from each, and must pass from them all.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// use mazewise::{MazeBuilder, Strictness, Solver};
    ///
    /// let maze = MazeBuilder::from_map(".AaSAT", &[])?.consume_keys(true).build()?;
    /// let report = Solver::new(&maze).check(Strictness::Hard)?;
    /// assert_eq!(report.solution().time().unwrap(), 4);
    /// assert_eq!(report.softlock().unwrap().route().to_string(), "left*2");
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn check(&mut self, kind: Strictness) -> Result<Report, Error> {
        let maze = self.maze.entered();
        maze.needed_starts()?;
        let (report, proof) = Report::new(&maze, kind, &self.budget());
        self.proof = self.proof.or(proof);
        Ok(report)
    }

    /// Finds what is [out of reach](Report::unreached), if [`check`](Self::check) gave that up. Only the limits stop it.
    pub fn complete(&mut self, report: &mut Report) -> Result<(), Error> {
        let maze = self.maze.entered();
        maze.needed_starts()?;
        report.complete(&maze, &self.budget());
        Ok(())
    }

    /// Why there is no route. `None` if there is one, or if the search for one was stopped. With several starts,
    /// it speaks of the first that has none.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = "S.AaT".parse()?;
    /// let reason = mazewise::Solver::new(&maze).reason()?.unwrap();
    /// assert_eq!(reason.nearest(), [0, 1].into());
    /// assert!(reason.to_string().starts_with("key a lies behind door A"));
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn reason(&mut self) -> Result<Option<Reason>, Error> {
        self.reason_within(Allowance::AMPLE, 2)
    }

    /// As much of the [`reason`](Self::reason) as can be found in about twice the time that it took to read the
    /// maze and prove that it has no route. On a small maze, that is all of it.
    pub fn quick_reason(&mut self) -> Result<Option<Reason>, Error> {
        const A_FEW_MILLISECONDS: u64 = 400_000;
        let reading = self.maze.shape().len() as u64 / 4;
        self.reason_within(A_FEW_MILLISECONDS + reading, 1)
    }

    /// It may take `work`, and that of so many `proofs` that there is no route.
    fn reason_within(&mut self, work: u64, proofs: u64) -> Result<Option<Reason>, Error> {
        let (maze, budget) = (&self.maze.entered(), self.budget());
        let has_none = |start: &&Cell| matches!(search::best(maze, **start, false, &budget), Ok(None));
        let starts = maze.playable()?;
        let proved = self.proof.or_else(|| starts.iter().find(has_none).map(|&start| (start, budget.work())));
        Ok(proved.map(|(start, proof)| {
            let allowance = Allowance::new(work.saturating_add(proof.saturating_mul(proofs)), &budget);
            Reason::find(&maze.starting_at(start), start, &allowance)
        }))
    }
}
