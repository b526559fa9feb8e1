//! All that the checker finds in one level.

use super::allowance::Allowance;
use super::facts::Flaw;
use super::findings::{self, Finding};
use super::reach::Reach;
use super::softlock::{self, SoftLock, SoftLockVerdict, Strictness};
use super::unreached::{self, Unreached};
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::search::{self, Solution, Status};
use crate::time::Time;

/// The result of [`Solver::check`](crate::Solver::check).
#[derive(Clone, Debug)]
pub struct Report {
    solution: Solution,
    has_finish: bool,
    kind: Strictness,
    verdict: SoftLockVerdict,
    unreached: Option<Vec<Unreached>>,
    unmet: Vec<Finding>,
    warnings: Vec<Finding>,
    limit: Option<Limit>,
}

impl Report {
    /// Whether the level can be finished, and how fast. One that has nothing to finish with is finished where it
    /// starts.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The best time, if there is anything to finish and that can be done.
    pub fn time(&self) -> Option<Time> {
        self.solution.time().filter(|_| self.has_finish)
    }

    /// The first of the [`softlocks`](Self::softlocks). `None` proves that there is none, unless there is a
    /// [`limit`](Self::limit).
    pub fn softlock(&self) -> Option<&SoftLock> {
        self.softlocks().first()
    }

    /// A way to get stuck for each cell and action that can't be undone, the quickest first.
    pub fn softlocks(&self) -> &[SoftLock] {
        &self.verdict.softlocks
    }

    /// Whether no way to get stuck is quicker than the first. A proof of that is given up if it takes long.
    pub fn has_quickest_softlock(&self) -> bool {
        !self.verdict.is_slow
    }

    /// Whether there are no other ways to get stuck. The search for them is given up if it takes long.
    pub fn has_every_softlock(&self) -> bool {
        !self.verdict.is_partial && self.limit.is_none()
    }

    /// Whether the easier question of [`Strictness::Eased`] was asked.
    pub fn eased(&self) -> bool {
        self.kind == Strictness::Eased
    }

    /// What the walker can never get to, whatever the deadline. `None` if that would take long to prove, until
    /// [`Solver::complete`](crate::Solver::complete) is called.
    pub fn unreached(&self) -> Option<&[Unreached]> {
        self.unreached.as_deref()
    }

    /// What the level's `[expect]` table asks for in vain.
    pub fn unmet(&self) -> &[Finding] {
        &self.unmet
    }

    /// Signs that the level isn't what its author meant. They don't fail it.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// What stopped a search that the verdict needs, if any didn't end.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Whether the level is proved to have a route and no soft-lock, and to be all that it expects.
    pub fn passed(&self) -> bool {
        self.limit.is_none() && !self.failed()
    }

    /// Whether it is proved not to be. That can be so though some search stopped at a limit.
    pub fn failed(&self) -> bool {
        self.solution.status() == Status::Unreachable || self.softlock().is_some() || !self.unmet.is_empty()
    }

    /// With the work that the search for a route took.
    pub(super) fn new(maze: &Maze, start: Cell, kind: Strictness, budget: &Budget) -> (Self, u64) {
        let has_finish = maze.check_finish().is_ok();
        let solved = if has_finish { maze } else { &maze.with_ends(&[start]) };
        let solution = Solution::new(solved, start, search::best(solved, start, true, budget));
        let work = budget.work();
        let mut report = Self {
            solution,
            has_finish,
            kind,
            verdict: SoftLockVerdict::default(),
            unreached: None,
            unmet: Vec::new(),
            warnings: findings::warnings(maze),
            limit: None,
        };
        report.limit = report.examine(maze, start, budget).err();
        (report, work)
    }

    fn examine(&mut self, maze: &Maze, start: Cell, budget: &Budget) -> Result<(), Limit> {
        let timeless = maze.without_deadline();
        match self.solution.status() {
            Status::Limit(limit) => return Err(limit),
            Status::Solved if self.has_finish => {
                self.unmet.extend(findings::wrong_time(maze, &self.solution));
                for landmark in &maze.metadata().must_visit {
                    self.unmet.extend(findings::bypass(maze, start, &self.solution, landmark, budget)?);
                }
                self.verdict = softlock::find(&timeless, start, false, self.kind, budget)?;
            }
            Status::Solved => {
                self.verdict = softlock::find(&timeless.with_ends(&[start]), start, true, self.kind, budget)?
            }
            Status::Unreachable => {}
        }

        if is_push_puzzle(maze) {
            return Ok(());
        } else if !maze.metadata().reach_all {
            // A level that has failed has more pressing things to be told of.
            let work = if self.failed() { Allowance::AMPLE / 8 } else { Allowance::AMPLE };
            let _ = Allowance::new(work, budget).ask(|| self.find_unreached(maze, start, budget));
            return Ok(());
        }
        self.find_unreached(maze, start, budget)?;
        if let Some(all @ [first, ..]) = self.unreached() {
            let finding = Finding::new("reach_all", Flaw::OutOfReach(all.len() as u64));
            self.unmet.push(Finding { cell: Some(first.cell), ..finding });
        }
        Ok(())
    }

    pub(super) fn complete(&mut self, maze: &Maze, start: Cell, budget: &Budget) {
        if self.unreached.is_none() && self.limit.is_none() && !is_push_puzzle(maze) {
            self.limit = self.find_unreached(maze, start, budget).err();
        }
    }

    fn find_unreached(&mut self, maze: &Maze, start: Cell, budget: &Budget) -> Result<(), Limit> {
        let timeless = maze.without_deadline();
        let (things, warnings) = unreached::all(maze, &Reach::from_start(&timeless, start, budget)?, budget)?;
        self.unreached = Some(things);
        self.warnings.extend(warnings);
        Ok(())
    }
}

/// In Sokoban, many cells are only for the blocks, so what the walker can't reach is no sign of a slip.
fn is_push_puzzle(maze: &Maze) -> bool {
    maze.metadata().accepts_softlocks && !maze.metadata().reach_all && !maze.world.blocks.is_empty()
}
