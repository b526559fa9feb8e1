//! What a level designer asks: can it be finished, can a player get stuck, and what is out of reach?
#![deny(clippy::disallowed_macros, clippy::disallowed_methods)]

mod allowance;
mod approach;
mod blockers;
mod change;
mod door_sets;
pub(crate) mod facts;
mod properties;
mod prospects;
mod reason;
mod shortcuts;
mod softlock;
mod stuck;
mod trials;
mod unreached;
mod zones;

use self::allowance::Allowance;
pub use self::reason::Reason;
use self::softlock::Verdict;
pub use self::softlock::{SoftLock, Strictness};
pub use self::unreached::Unreached;
use crate::budget::Limit;
use crate::error::Error;
use crate::search::{self, Solution, Solver, Status};

/// The result of [`Solver::check`].
#[derive(Clone, Debug)]
pub struct Report {
    solution: Solution,
    softlock: Result<Verdict, Limit>,
    unreached: Option<Vec<Unreached>>,
}

impl Report {
    /// Whether the level can be finished, and how fast.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// A quickest way to get stuck. `None` proves that there is none, unless there is a [`limit`](Self::limit).
    pub fn softlock(&self) -> Option<&SoftLock> {
        self.softlock.as_ref().ok()?.softlock.as_ref()
    }

    /// Whether hard soft-locks were judged with unlimited energy and without the hazards that come and go, because
    /// there were too many states with them.
    pub fn is_eased(&self) -> bool {
        self.softlock.as_ref().is_ok_and(|verdict| verdict.is_eased)
    }

    /// The keys, doors and goals that the walker can never get to, whatever the deadline.
    /// `None` if that would take too long to prove.
    pub fn unreached(&self) -> Option<&[Unreached]> {
        self.unreached.as_deref()
    }

    /// What stopped the search for a route or for a soft-lock, if either didn't end.
    pub fn limit(&self) -> Option<Limit> {
        self.softlock.as_ref().err().copied()
    }

    /// Whether the level is proved to have a route and no soft-lock.
    pub fn passed(&self) -> bool {
        self.solution.status() == Status::Solved && matches!(self.softlock, Ok(Verdict { softlock: None, .. }))
    }
}

impl Solver {
    /// Solves the maze, and looks for soft-locks and for things out of reach.
    ///
    /// ```
    /// use mazewise::{MazeBuilder, Strictness, Solver};
    ///
    /// let maze = MazeBuilder::from_map(".AaSAT", &[])?.consume_keys(true).build()?;
    /// let report = Solver::new(&maze).check(Strictness::Hard)?;
    /// assert_eq!(report.solution().time().unwrap(), 4);
    /// assert_eq!(report.softlock().unwrap().route().to_string(), "left*2");
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn check(&mut self, kind: Strictness) -> Result<Report, Error> {
        let start = self.maze.playable()?;
        let budget = self.budget();
        let solution = Solution::new(&self.maze, start, search::best(&self.maze, start, true, &budget));
        let proof = Some(budget.work()).filter(|_| solution.status() == Status::Unreachable);

        let timeless = self.maze.without_deadline();
        let softlock = match solution.status() {
            Status::Solved => softlock::find(&timeless, start, kind, &budget),
            Status::Unreachable => Ok(Verdict::default()),
            Status::Limit(limit) => Err(limit),
        };
        let mut unreached = None;
        if softlock.is_ok() {
            let allowance = Allowance::new(Allowance::AMPLE, &budget);
            unreached = allowance.ask(|| unreached::find(&timeless, start, &solution.path(), &budget)).ok();
        }
        self.proof = self.proof.or(proof);
        Ok(Report { solution, softlock, unreached })
    }

    /// Why there is no route. `None` if there is one, or if the search for one was stopped.
    ///
    /// ```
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
        let start = self.maze.playable()?;
        let budget = self.budget();
        let proof = match self.proof {
            Some(proof) => proof,
            None if matches!(search::best(&self.maze, start, false, &budget), Ok(None)) => budget.work(),
            None => return Ok(None),
        };
        let allowance = Allowance::new(work.saturating_add(proof.saturating_mul(proofs)), &budget);
        Ok(Some(Reason::find(&self.maze, start, &allowance)))
    }
}
