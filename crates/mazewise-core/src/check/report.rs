//! All that the checker finds in one level.

use super::allowance::Allowance;
use super::facts::Flaw;
use super::findings::{self, Finding};
use super::reach::{self, Reach};
use super::softlock::{self, SoftLock, SoftLockVerdict, Strictness};
use super::unreached::{self, Unreached};
use crate::budget::{Budget, Limit};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::route::facts::NamedCell;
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
    /// starts. With several starts, it is the answer for the first that has no route, or else the best of all.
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

    /// Judges `maze` from each of its starts. Also gives the first that has no route, and the work that proved it.
    pub(super) fn new(maze: &Maze, kind: Strictness, budget: &Budget) -> (Self, Option<(Cell, u64)>) {
        let finishable = &maze.with_a_finish();
        let solve = |start| Solution::new(finishable, start, search::best(finishable, start, true, budget));
        let starts = distinct_starts(maze, budget).unwrap_or_else(|_| maze.starts().into());
        let (mut solutions, mut proof) = (Vec::new(), None);
        for &start in &starts {
            let (work, solution) = (budget.work(), solve(start));
            proof = proof.or((solution.status() == Status::Unreachable).then(|| (start, budget.work() - work)));
            solutions.push(solution);
        }
        let rank = |it: &&Solution| (it.status() != Status::Unreachable, it.status() == Status::Solved, it.time());
        let mut solution = solutions.iter().min_by_key(rank).expect("there is a start").clone();
        if starts.len() < maze.starts().len() && solution.status() == Status::Solved {
            let (start, best) = search::best_of(finishable, maze.starts(), true, budget);
            solution = Solution::new(finishable, start, best);
        }
        let mut report = Self {
            solution,
            has_finish: maze.check_finish().is_ok(),
            kind,
            verdict: SoftLockVerdict::default(),
            unreached: None,
            unmet: Vec::new(),
            warnings: findings::warnings(maze),
            limit: None,
        };
        // A start at which a limit is met doesn't keep the others from failing the level.
        for solution in &solutions {
            let limit = report.judge_from(maze, finishable, solution, budget).err();
            report.limit = report.limit.or(limit);
        }
        if let Status::Limit(limit) = report.solution.status() {
            report.limit = Some(limit);
        }
        report.limit = report.limit.or_else(|| report.judge_reach(maze, budget).err());
        (report, proof)
    }

    /// Adds what is found from the start of `best`, which is a best route of `finishable`.
    fn judge_from(&mut self, maze: &Maze, finishable: &Maze, best: &Solution, budget: &Budget) -> Result<(), Limit> {
        let start = best.start();
        let entrance = (maze.starts().len() > 1).then(|| NamedCell::new(maze, start));
        let placed = |finding: Finding| Finding { start: Some(start), entrance, ..finding };
        match best.status() {
            Status::Limit(limit) => return Err(limit),
            Status::Unreachable => {
                let finding = Finding { cell: Some(start), ..Finding::new("entrance", Flaw::DeadEntrance) };
                self.unmet.extend(entrance.map(|_| placed(finding)));
                return Ok(());
            }
            Status::Solved if self.has_finish => {
                self.unmet.extend(findings::wrong_time(maze, best).map(placed));
                for landmark in &maze.metadata().must_visit {
                    self.unmet.extend(findings::bypass(maze, start, best, landmark, budget)?.map(placed));
                }
            }
            Status::Solved => {}
        }
        self.verdict.absorb(softlock::find(
            &finishable.without_deadline(),
            start,
            !self.has_finish,
            self.kind,
            budget,
        )?);
        Ok(())
    }

    fn judge_reach(&mut self, maze: &Maze, budget: &Budget) -> Result<(), Limit> {
        if is_push_puzzle(maze) {
            return Ok(());
        } else if !maze.metadata().reach_all {
            // A level that has failed has more pressing things to be told of.
            let work = if self.failed() { Allowance::AMPLE / 8 } else { Allowance::AMPLE };
            let _ = Allowance::new(work, budget).ask(|| self.find_unreached(maze, budget));
            return Ok(());
        }
        self.find_unreached(maze, budget)?;
        if let Some(all @ [first, ..]) = self.unreached() {
            let finding = Finding::new("reach_all", Flaw::OutOfReach(all.len() as u64));
            self.unmet.push(Finding { cell: Some(first.cell), ..finding });
        }
        Ok(())
    }

    pub(super) fn complete(&mut self, maze: &Maze, budget: &Budget) {
        if self.unreached.is_none() && self.limit.is_none() && !is_push_puzzle(maze) {
            self.limit = self.find_unreached(maze, budget).err();
        }
    }

    fn find_unreached(&mut self, maze: &Maze, budget: &Budget) -> Result<(), Limit> {
        let timeless = maze.without_deadline();
        let (things, warnings) = unreached::all(maze, &Reach::from_starts(&timeless, maze.starts(), budget)?, budget)?;
        self.unreached = Some(things);
        self.warnings.extend(warnings);
        Ok(())
    }
}

/// In Sokoban, many cells are only for the blocks, so what the walker can't reach is no sign of a slip.
fn is_push_puzzle(maze: &Maze) -> bool {
    maze.metadata().accepts_softlocks && !maze.metadata().reach_all && !maze.world.blocks.is_empty()
}

/// One start of each set that is sure to get one verdict. A walker that never changes, and can retrace each step, fares
/// alike from any two that it can walk between. Only what a level expects of its routes would tell them apart.
fn distinct_starts(maze: &Maze, budget: &Budget) -> Result<Vec<Cell>, Limit> {
    /// For fewer, a search from each is as quick.
    const MANY: usize = 8;
    let unchanging = Guarantees::STEADY | Guarantees::TIMELESS | Guarantees::NO_KEYS | Guarantees::NO_OTHER_STATE;
    let expects = maze.metadata().time.is_some() || !maze.metadata().must_visit.is_empty();
    if maze.starts().len() < MANY || !maze.guarantees(unchanging) || expects || maze.settings().deadline.is_some() {
        return Ok(maze.starts().into());
    }
    let _lease = budget.lease_planes(maze.shape(), 3)?;
    let sound = maze.tiles().harmless().fitting(maze.settings().body.smallest());
    let (mut covered, mut starts) = (Bits::empty(maze.shape()), Vec::new());
    for &start in maze.starts() {
        if !covered.has(start) || !sound.has(start) {
            starts.push(start);
            covered = if sound.has(start) { covered.with(&reach::stays(maze, &[start], budget)?) } else { covered };
        }
    }
    Ok(starts)
}
