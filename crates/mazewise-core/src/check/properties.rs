//! The changes that concern counters, fire, and the properties of one tile.

use super::allowance::GivenUp;
use super::blockers::MOST_TRIES;
use super::facts::{Cause, Snag};
use super::trials::{Remedy, TrialResult, Trials, first_found};
use crate::grid::Cell;
use crate::maze::{Demand, MOST_NUMBER, Maze, MazeBuilder, Need, Tile, set_by_name};
use crate::route::facts::{NamedCell, Requirement};
use crate::search::{self, Solution};

pub(super) fn need_to_finish(trials: &Trials) -> TrialResult<Remedy> {
    let demands = trials.maze.counters().to_finish.iter();
    first_found(demands.map(|&demand| widen(trials, demand, None)))
}

/// Finds by how little `demand`, of a gate or of the finish, has to be widened.
fn widen(trials: &Trials, demand: Demand, gate: Option<Cell>) -> TrialResult<Remedy> {
    let maze = trials.maze;
    let tally = &maze.counters().all[demand.counter];
    let widen_by = |builder: &mut MazeBuilder, by: u64| {
        let low = demand.low.saturating_sub(by).min(MOST_NUMBER);
        let need = match demand.high {
            u64::MAX => Need::AtLeast(low),
            high => Need::Between(low, (high + by).min(MOST_NUMBER)),
        };
        match gate {
            Some(gate) => builder.edit([gate], |tile| set_by_name(&mut tile.needs, tally.name.clone(), need)),
            None => set_by_name(&mut builder.settings.needs, tally.name.clone(), need),
        }
    };
    let most = demand.low.max(tally.ceiling.saturating_sub(demand.high)).min(MOST_NUMBER);
    if trials.confirm(|builder| widen_by(builder, most))?.is_none() {
        return Ok(None);
    }
    let gate = gate.map(|gate| NamedCell::new(maze, gate));
    let least = trials.least(0, most, widen_by)?;
    Ok(least.map(|(miss, mended)| mended.shows(Cause::Need { gate, need: Requirement::of(maze, demand), miss })))
}

/// Raises the start of a counter that tiles take from, and its `max` and its refills with it.
pub(super) fn toll(trials: &Trials) -> TrialResult<Remedy> {
    let maze = trials.maze;
    first_found(maze.settings().counters.iter().enumerate().map(|(place, (name, counter))| {
        let takes = |tile: &Tile| tile.properties().add.iter().any(|(other, amount)| other == name && *amount < 0);
        let fills = |tile: &Tile| {
            tile.properties().set.iter().any(|(other, value)| other == name && Some(*value) == counter.max)
        };
        let raise_by = |builder: &mut MazeBuilder, by: u64| {
            let raised = &mut builder.settings.counters[place].1;
            raised.start += by;
            raised.max = counter.max.map(|max| max + by);
            let refills = maze.tiles().specials_that(fills).map(|(cell, _)| cell);
            builder.edit(refills, |tile| set_by_name(&mut tile.set, name.clone(), counter.max.unwrap_or(0) + by));
        };
        let most = (MOST_NUMBER - counter.max.unwrap_or(counter.start)).min(trials.plenty().saturating_mul(1000));
        if !maze.tiles().kinds().any(takes) || trials.confirm(|builder| raise_by(builder, most))?.is_none() {
            return Ok(None);
        }
        let has = counter.start;
        let least = trials.least(0, most, raise_by)?;
        Ok(least.map(|(by, mended)| mended.shows(Cause::Toll { counter: name.clone(), needs: has + by, has })))
    }))
}

pub(super) fn fire(trials: &Trials) -> TrialResult<Remedy> {
    let maze = trials.maze;
    let slow_to = |builder: &mut MazeBuilder, ticks| builder.settings.fire_every = ticks;
    let has_fire = maze.tiles().kinds().any(|tile| tile.properties().fire);
    if !has_fire || trials.confirm(|builder| slow_to(builder, trials.plenty()))?.is_none() {
        return Ok(None);
    }
    let has = maze.settings().fire_every;
    let least = trials.least(has, trials.plenty(), slow_to)?;
    Ok(least.map(|(needs, mended)| mended.shows(Cause::Fire { needs, has })))
}

pub(super) fn waiting(trials: &Trials) -> TrialResult<Remedy> {
    if trials.maze.settings().waiting {
        return Ok(None);
    }
    Ok(trials.confirm(|builder| builder.settings.waiting = true)?.map(|mended| mended.shows(Cause::NoWaiting)))
}

/// Takes one kind of property from every tile. If there is then a route, one of the tiles on it may be to blame.
pub(super) fn one_tile(trials: &Trials) -> TrialResult<Remedy> {
    let maze = trials.maze;
    first_found(Snag::PROPERTIES.into_iter().map(|snag| {
        let has_snag = |tile: &Tile| tile.clone().edited(|tile| snag.remove_from(tile)) != *tile;
        if !maze.world.has_properties || !maze.tiles().kinds().any(has_snag) {
            return Ok(None);
        }
        let cells = || maze.tiles().specials_that(has_snag).map(|(cell, _)| cell);
        let mut suspects =
            path(trials, || maze.edited(|builder| builder.edit(cells(), |tile| snag.remove_from(tile))))?;
        if suspects.is_empty() {
            return Ok(None);
        }
        suspects.retain(|&cell| maze.tile(cell).is_some_and(has_snag));
        // First those that the walker has never been on. A fire, or a plate's block, may lie off the way.
        suspects.sort_by_key(|&cell| trials.approach.is_some_and(|approach| approach.within.has(cell)));
        let others = cells().take(MOST_TRIES).filter(|cell| !suspects.contains(cell));
        first_found(suspects.iter().copied().chain(others).take(MOST_TRIES).map(|cell| blame(trials, snag, cell)))
    }))
}

fn blame(trials: &Trials, snag: Snag, cell: Cell) -> TrialResult<Remedy> {
    let maze = trials.maze;
    let Some(mended) = trials.confirm(|builder| builder.edit([cell], |tile| snag.remove_from(tile)))? else {
        return Ok(None);
    };
    let demands = if let Snag::Gate = snag { maze.needs_at(cell) } else { &[] };
    let by_how_much = first_found(demands.iter().map(|&demand| widen(trials, demand, Some(cell)))).ok().flatten();
    Ok(by_how_much.or_else(|| Some(mended.shows(Cause::Tile(snag, NamedCell::new(maze, cell))))))
}

/// That of a best route, or nothing.
fn path(trials: &Trials, maze: impl FnOnce() -> Maze) -> Result<Vec<Cell>, GivenUp> {
    let budget = trials.allowance.budget;
    trials.allowance.ask(|| {
        budget.spend_on_bytes(trials.maze.bytes())?;
        let maze = maze();
        Ok(Solution::new(&maze, trials.start, Ok(search::best(&maze, trials.start, true, budget)?)).path())
    })
}
