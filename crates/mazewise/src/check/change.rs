//! Looks for one change that gives a maze a route. Each is confirmed by solving the changed maze.

use super::allowance::{Allowance, GivenUp};
use super::approach::Approach;
use super::blockers::{MOST_TRIES, likely_blockers};
use super::facts::{Cause, KeyTrouble};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Lock, Maze, MazeBuilder, Tile};
use crate::route::facts::NamedCell;
use crate::search;
use crate::time::Time;

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub cause: Cause,
    pub maze: Maze,
    pub time: Time,
}

/// A changed maze that has a route.
struct Mended {
    maze: Maze,
    time: Time,
}

impl Mended {
    fn shows(self, cause: Cause) -> Change {
        Change { cause, maze: self.maze, time: self.time }
    }
}

/// `Ok(None)` says that what was tried proved not to help.
type Finding<T> = Result<Option<T>, GivenUp>;

pub(super) struct Changes<'a> {
    pub maze: &'a Maze,
    pub start: Cell,
    pub approach: Option<&'a Approach<'a>>,
    pub allowance: &'a Allowance<'a>,
}

impl Changes<'_> {
    pub fn find(&self) -> Finding<Change> {
        // The best change so far, and the one on trial.
        let _lease = self.allowance.ask(|| self.allowance.budget.lease(2 * self.maze.bytes()))?;
        let mut kinds = [
            Self::deadline,
            Self::door,
            Self::shield,
            Self::energy,
            Self::climbs,
            Self::size,
            Self::patrol,
            Self::tile,
        ];
        // To give climbs to a walker that has none is the last resort.
        if self.maze.guarantees(Guarantees::NO_CLIMBS) {
            kinds[4..].rotate_left(1);
        }
        first_found(kinds.into_iter().map(|kind| kind(self)))
    }

    fn confirm(&self, edit: impl FnOnce(&mut MazeBuilder)) -> Finding<Mended> {
        self.solved(|| self.maze.edited(edit))
    }

    fn solved(&self, maze: impl FnOnce() -> Maze) -> Finding<Mended> {
        let budget = self.allowance.budget;
        self.allowance.ask(|| {
            budget.spend_on_bytes(self.maze.bytes())?;
            let maze = maze();
            let found = search::best(&maze, self.start, false, budget)?;
            Ok(found.map(|found| Mended { time: maze.units().time(found.time), maze }))
        })
    }

    /// The least value above `fails` and up to `most` that works, for a setting where more never hurts.
    fn least(&self, mut fails: u64, most: u64, set: impl Fn(&mut MazeBuilder, u64)) -> Finding<(u64, Mended)> {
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

    /// More of any gauge than a route is likely to need.
    fn plenty(&self) -> u64 {
        let cells = u64::from(self.maze.rows()) * u64::from(self.maze.columns());
        let one_tour = cells * u64::from(self.maze.world.highest_cost);
        one_tour.saturating_mul(self.maze.locks().all.len() as u64 + 2).min(1 << 59)
    }

    fn deadline(&self) -> Finding<Change> {
        let Some(deadline) = self.maze.settings().deadline else { return Ok(None) };
        let mended = self.confirm(|builder| builder.settings.deadline = None)?;
        Ok(mended.map(|mended| mended.shows(Cause::Deadline(deadline))))
    }

    fn shield(&self) -> Finding<Change> {
        let maze = self.maze;
        let Some(has) = maze.settings().shield_ticks.filter(|_| maze.tiles().shields.is_some()) else {
            return Ok(None);
        };
        let traps = maze.tiles().traps.iter().flat_map(Bits::cells);
        if self.solved(|| maze.without_movers().edited(|builder| builder.clear(traps)))?.is_none() {
            return Ok(None);
        }
        let least = self.least(has, self.plenty(), |builder, ticks| builder.settings.shield_ticks = Some(ticks))?;
        Ok(least.map(|(needs, mended)| mended.shows(Cause::Shield { needs, has })))
    }

    fn energy(&self) -> Finding<Change> {
        let Some(has) = self.maze.settings().energy_capacity else { return Ok(None) };
        if self.confirm(|builder| builder.settings.energy_capacity = None)?.is_none() {
            return Ok(None);
        }
        let least = self.least(has, self.plenty(), |builder, moves| builder.settings.energy_capacity = Some(moves))?;
        Ok(least.map(|(needs, mended)| mended.shows(Cause::Energy { needs, has })))
    }

    fn climbs(&self) -> Finding<Change> {
        if self.maze.settings().body.sizes != [1] {
            return Ok(None);
        }
        let has = self.maze.settings().climbs;
        let least = self.least(has, self.plenty(), |builder, climbs| builder.settings.climbs = climbs)?;
        Ok(least.map(|(needs, mended)| mended.shows(Cause::Climbs { needs, has })))
    }

    fn size(&self) -> Finding<Change> {
        let body = &self.maze.settings().body;
        let smallest = body.smallest();
        let shrink =
            |builder: &mut MazeBuilder, by| builder.settings.body.sizes[body.last_stage()] = smallest - by as u32;
        let least = self.least(0, u64::from(smallest) - 1, shrink)?;
        Ok(least.map(|(by, mended)| mended.shows(Cause::Size { fits: smallest - by as u32, smallest })))
    }

    fn door(&self) -> Finding<Change> {
        let maze = self.maze;
        let Some(cells) = &maze.locks().door_cells else { return Ok(None) };
        if self.confirm(|builder| builder.clear(cells.cells()))?.is_none() {
            return Ok(None);
        }
        let locks = maze.locks().all.iter();
        let mut doors: Vec<_> = locks.flat_map(|lock| lock.doors.iter().map(move |door| (lock, door))).collect();
        if let Some(Approach { within, .. }) = self.approach {
            let beside = within.clone().touching(maze.settings().body.sizes[0] + 2);
            let has_any = |set: &Bits, cells: &[Cell]| cells.iter().any(|&cell| set.has(cell));
            // First those that the walker comes up to, has never passed, and has no key for.
            doors.sort_by_cached_key(|(lock, door)| {
                (!has_any(&beside, door), has_any(within, door), has_any(within, &lock.key_cells))
            });
        }
        first_found(doors.into_iter().take(MOST_TRIES).map(|(lock, door)| {
            let Some(mended) = self.confirm(|builder| builder.clear(door.iter().copied()))? else { return Ok(None) };
            let key = self.key_trouble(lock, door, &mended.maze).unwrap_or(KeyTrouble::Unknown);
            Ok(Some(mended.shows(Cause::Door { lock: lock.name.clone(), at: NamedCell::new(maze, door[0]), key })))
        }))
    }

    /// `opened` is the maze without `door`.
    fn key_trouble(&self, lock: &Lock, door: &[Cell], opened: &Maze) -> Result<KeyTrouble, GivenUp> {
        let maze = self.maze;
        if lock.key_cells.is_empty() {
            return Ok(KeyTrouble::NotOnTheMap);
        }
        let reaches_key = |maze: &Maze| Ok(self.solved(|| maze.errand(&lock.key_cells))?.is_some());
        if reaches_key(maze)? {
            return Ok(if maze.settings().consume_keys { KeyTrouble::NoneLeft } else { KeyTrouble::TooFar });
        }
        let others = maze.locks().door_cells.iter().flat_map(Bits::cells).filter(|cell| !door.contains(cell));
        let is_behind = reaches_key(opened)? && !reaches_key(&maze.edited(|builder| builder.clear(others)))?;
        Ok(if is_behind { KeyTrouble::BehindTheDoor } else { KeyTrouble::OutOfReach })
    }

    fn patrol(&self) -> Finding<Change> {
        let patrols = self.maze.settings().patrols.len();
        if patrols == 0 || self.confirm(|builder| builder.settings.patrols.clear())?.is_none() {
            return Ok(None);
        }
        // Bisect for a patrol that blocks the way along with those before it.
        let drop_last = |builder: &mut MazeBuilder, count| builder.settings.patrols.truncate(patrols - count as usize);
        let Some((dropped, _)) = self.least(0, patrols as u64, drop_last)? else { return Ok(None) };
        let patrol = patrols - dropped as usize;
        let mended = self.confirm(|builder| drop(builder.settings.patrols.remove(patrol)))?;
        Ok(mended.map(|mended| mended.shows(Cause::Patrol(patrol as u32))))
    }

    fn tile(&self) -> Finding<Change> {
        let maze = self.maze;
        let approach = self.approach.ok_or(GivenUp)?;
        let blockers = self.allowance.ask(|| likely_blockers(maze, approach, self.allowance.budget))?;
        first_found(blockers.into_iter().map(|cell| {
            let cause = match maze.tile(cell) {
                Some(Tile::Wall) => Cause::Wall,
                Some(Tile::Trap) => Cause::Trap,
                _ => Cause::Pulse,
            };
            let mended = self.confirm(|builder| builder.clear([cell]))?;
            Ok(mended.map(|mended| mended.shows(cause(NamedCell::new(maze, cell)))))
        }))
    }
}

/// One that was given up doesn't stop the others.
fn first_found<T>(findings: impl Iterator<Item = Finding<T>>) -> Finding<T> {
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
