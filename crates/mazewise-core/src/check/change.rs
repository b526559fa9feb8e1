//! Looks for one change that gives a maze a route: to a setting, a door or a tile.

use super::allowance::GivenUp;
use super::approach::Approach;
use super::blockers::{MOST_TRIES, likely_blockers};
use super::facts::{Cause, KeyTrouble, Snag};
use super::properties;
use super::trials::{Remedy, TrialResult, Trials, first_found};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Lock, Maze, MazeBuilder, Tile};
use crate::route::Event;
use crate::route::facts::{Fact, NamedCell};
use crate::search::{self, Solution};

pub(super) fn find(trials: &Trials) -> TrialResult<Remedy> {
    // The best change so far, and the one on trial.
    let _lease = trials.allowance.ask(|| trials.allowance.budget.lease(2 * trials.maze.bytes()))?;
    let mut kinds: [fn(&Trials) -> TrialResult<Remedy>; _] = [
        deadline,
        door,
        properties::need_to_finish,
        properties::toll,
        properties::fire,
        properties::waiting,
        shield,
        energy,
        climbs,
        size,
        patrol,
        properties::one_tile,
        tile,
    ];
    // To give climbs to a walker that has none is the last resort.
    if trials.maze.guarantees(Guarantees::NO_CLIMBS) {
        kinds[8..].rotate_left(1);
    }
    first_found(kinds.into_iter().map(|kind| kind(trials)))
}

fn deadline(trials: &Trials) -> TrialResult<Remedy> {
    let Some(deadline) = trials.maze.settings().deadline else { return Ok(None) };
    let mended = trials.confirm(|builder| builder.settings.deadline = None)?;
    Ok(mended.map(|mended| mended.shows(Cause::Deadline(deadline))))
}

fn shield(trials: &Trials) -> TrialResult<Remedy> {
    let maze = trials.maze;
    let Some(has) = maze.settings().shield_ticks.filter(|_| maze.tiles().shields.is_some()) else {
        return Ok(None);
    };
    let traps = maze.tiles().traps.iter().flat_map(Bits::cells);
    if trials.solved(|| maze.stilled().edited(|builder| builder.clear(traps)))?.is_none() {
        return Ok(None);
    }
    let least = trials.least(has, trials.plenty(), |builder, ticks| builder.settings.shield_ticks = Some(ticks))?;
    Ok(least.map(|(needs, mended)| mended.shows(Cause::Shield { needs, has })))
}

fn energy(trials: &Trials) -> TrialResult<Remedy> {
    let Some(has) = trials.maze.settings().energy_capacity else { return Ok(None) };
    if trials.confirm(|builder| builder.settings.energy_capacity = None)?.is_none() {
        return Ok(None);
    }
    let least = trials.least(has, trials.plenty(), |builder, moves| builder.settings.energy_capacity = Some(moves))?;
    Ok(least.map(|(needs, mended)| mended.shows(Cause::Energy { needs, has })))
}

fn climbs(trials: &Trials) -> TrialResult<Remedy> {
    if trials.maze.settings().body.sizes != [1] {
        return Ok(None);
    }
    let has = trials.maze.settings().climbs;
    let least = trials.least(has, trials.plenty(), |builder, climbs| builder.settings.climbs = climbs)?;
    Ok(least.map(|(needs, mended)| mended.shows(Cause::Climbs { needs, has })))
}

fn size(trials: &Trials) -> TrialResult<Remedy> {
    let body = &trials.maze.settings().body;
    let smallest = body.smallest();
    let shrink = |builder: &mut MazeBuilder, by| builder.settings.body.sizes[body.last_stage()] = smallest - by as u32;
    let least = trials.least(0, u64::from(smallest) - 1, shrink)?;
    Ok(least.map(|(by, mended)| mended.shows(Cause::Size { fits: smallest - by as u32, smallest })))
}

pub fn door(trials: &Trials) -> TrialResult<Remedy> {
    let maze = trials.maze;
    let Some(cells) = &maze.locks().door_cells else { return Ok(None) };
    if trials.confirm(|builder| builder.clear(cells.cells()))?.is_none() {
        return Ok(None);
    }
    let locks = maze.locks().all.iter();
    let mut doors: Vec<_> = locks.flat_map(|lock| lock.doors.iter().map(move |door| (lock, door))).collect();
    if let Some(Approach { within, .. }) = trials.approach {
        let beside = within.clone().touching(maze.settings().body.sizes[0] + 2);
        let has_any = |set: &Bits, cells: &[Cell]| cells.iter().any(|&cell| set.has(cell));
        // First those that the walker comes up to, has never passed, and has no key for.
        doors.sort_by_cached_key(|(lock, door)| {
            (!has_any(&beside, door), has_any(within, door), has_any(within, &lock.key_cells))
        });
    }
    first_found(doors.into_iter().take(MOST_TRIES).map(|(lock, door)| {
        let Some(mended) = trials.confirm(|builder| builder.clear(door.iter().copied()))? else { return Ok(None) };
        let key = key_trouble(trials, lock, door, &mended.maze).unwrap_or(KeyTrouble::Unknown);
        Ok(Some(mended.shows(Cause::Door { lock: lock.name.clone(), at: NamedCell::new(maze, door[0]), key })))
    }))
}

/// `opened` is the maze without `door`.
fn key_trouble(trials: &Trials, lock: &Lock, door: &[Cell], opened: &Maze) -> Result<KeyTrouble, GivenUp> {
    let maze = trials.maze;
    if lock.key_cells.is_empty() {
        return Ok(KeyTrouble::NotOnTheMap);
    }
    let reaches_key = |maze: &Maze| Ok(trials.solved(|| maze.with_ends(&lock.key_cells))?.is_some());
    if reaches_key(maze)? {
        if pushes_block_onto(trials, door, opened)? {
            return Ok(KeyTrouble::StopsBlock);
        }
        return Ok(if lock.is_consumed { KeyTrouble::NoneLeft } else { KeyTrouble::TooFar });
    }
    let others = maze.locks().door_cells.iter().flat_map(Bits::cells).filter(|cell| !door.contains(cell));
    let is_behind = reaches_key(opened)? && !reaches_key(&maze.edited(|builder| builder.clear(others)))?;
    Ok(if is_behind { KeyTrouble::BehindTheDoor } else { KeyTrouble::OutOfReach })
}

fn pushes_block_onto(trials: &Trials, door: &[Cell], opened: &Maze) -> Result<bool, GivenUp> {
    if opened.guarantees(Guarantees::NO_OTHER_STATE) {
        return Ok(false);
    }
    let best = trials.allowance.ask(|| search::best(opened, trials.start, true, trials.allowance.budget))?;
    let solution = Solution::new(opened, trials.start, Ok(best));
    let is_onto_door = |event: &Event| matches!(event.fact(), Fact::Pushes(to) if door.contains(&to.cell));
    Ok(solution.route().is_some_and(|route| opened.replay_from(trials.start, route).events().iter().any(is_onto_door)))
}

fn patrol(trials: &Trials) -> TrialResult<Remedy> {
    let patrols = trials.maze.settings().patrols.len();
    if patrols == 0 || trials.confirm(|builder| builder.settings.patrols.clear())?.is_none() {
        return Ok(None);
    }
    // Bisect for a patrol that blocks the way along with those before it.
    let drop_last = |builder: &mut MazeBuilder, count| builder.settings.patrols.truncate(patrols - count as usize);
    let Some((dropped, _)) = trials.least(0, patrols as u64, drop_last)? else { return Ok(None) };
    let patrol = patrols - dropped as usize;
    let mended = trials.confirm(|builder| drop(builder.settings.patrols.remove(patrol)))?;
    Ok(mended.map(|mended| mended.shows(Cause::Patrol(patrol as u32))))
}

fn tile(trials: &Trials) -> TrialResult<Remedy> {
    let maze = trials.maze;
    let approach = trials.approach.ok_or(GivenUp)?;
    let blockers = trials.allowance.ask(|| likely_blockers(maze, approach, trials.allowance.budget))?;
    first_found(blockers.into_iter().map(|cell| {
        let snag = match maze.tile(cell).map(Tile::ground) {
            Some(Tile::Wall) => Snag::Wall,
            Some(Tile::Trap) => Snag::Trap,
            _ => Snag::Pulse,
        };
        let mended = trials.confirm(|builder| builder.clear([cell]))?;
        Ok(mended.map(|mended| mended.shows(Cause::Tile(snag, NamedCell::new(maze, cell)))))
    }))
}
