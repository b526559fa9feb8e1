//! Tries a change by solving the changed maze.

use super::allowance::{Allowance, GivenUp};
use super::approach::Approach;
use super::facts::Cause;
use crate::grid::Cell;
use crate::maze::{Maze, MazeBuilder};
use crate::search;
use crate::time::Time;

#[derive(Clone, Debug)]
pub(super) struct Remedy {
    pub cause: Cause,
    pub maze: Maze,
    pub time: Time,
}

/// A changed maze that has a route.
pub(super) struct Mended {
    pub maze: Maze,
    time: Time,
}

impl Mended {
    pub fn shows(self, cause: Cause) -> Remedy {
        Remedy { cause, maze: self.maze, time: self.time }
    }
}

/// `Ok(None)` says that what was tried proved not to help.
pub(super) type TrialResult<T> = Result<Option<T>, GivenUp>;

pub(super) struct Trials<'a> {
    pub maze: &'a Maze,
    pub start: Cell,
    pub approach: Option<&'a Approach<'a>>,
    pub allowance: &'a Allowance<'a>,
}

impl Trials<'_> {
    pub fn confirm(&self, edit: impl FnOnce(&mut MazeBuilder)) -> TrialResult<Mended> {
        self.solved(|| self.maze.edited(edit))
    }

    pub fn solved(&self, maze: impl FnOnce() -> Maze) -> TrialResult<Mended> {
        let budget = self.allowance.budget;
        self.allowance.ask(|| {
            budget.spend_on_bytes(self.maze.bytes())?;
            let maze = maze();
            let found = search::best(&maze, self.start, false, budget)?;
            Ok(found.map(|found| Mended { time: maze.units().time(found.time), maze }))
        })
    }

    /// The least value above `fails` and up to `most` that works, for a setting where more never hurts.
    pub fn least(&self, mut fails: u64, most: u64, set: impl Fn(&mut MazeBuilder, u64)) -> TrialResult<(u64, Mended)> {
        // Small values are likelier, and quicker to try, so gallop up before bisecting.
        let mut stride = 1;
        let (mut works, mut mended) = loop {
            if fails >= most {
                return Ok(None);
            }
            let value = most.min(fails + stride);
            if let Some(mended) = self.confirm(|builder| set(builder, value))? {
                break (value, mended);
            }
            fails = value;
            stride *= 4;
        };
        while works - fails > 1 {
            let value = fails.midpoint(works);
            match self.confirm(|builder| set(builder, value))? {
                Some(lower) => (works, mended) = (value, lower),
                None => fails = value,
            }
        }
        Ok(Some((works, mended)))
    }

    /// More of any resource than a route is likely to need.
    pub fn plenty(&self) -> u64 {
        let cells = u64::from(self.maze.rows()) * u64::from(self.maze.columns());
        let one_tour = cells.saturating_mul(self.maze.most_ticks());
        let one_tour = one_tour.saturating_mul(self.maze.settings().pace);
        one_tour.saturating_mul(self.maze.locks().all.len() as u64 + 2).min(1 << 59)
    }
}

/// One that was given up doesn't stop the others.
pub(super) fn first_found<T>(findings: impl Iterator<Item = TrialResult<T>>) -> TrialResult<T> {
    let mut none = Ok(None);
    for finding in findings {
        match finding {
            Ok(None) => {}
            Ok(Some(_)) => return finding,
            Err(_) => none = finding,
        }
    }
    none
}
