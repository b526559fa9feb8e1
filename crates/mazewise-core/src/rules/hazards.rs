//! What hurts an unshielded walker: traps, timed traps, fire, pulses and patrols.

use super::body::size;
use super::effect::{Effect, Witness};
use super::state::{Hazard, Refusal, State};
use crate::grid::{Area, Cell};
use crate::maze::{Maze, Tile};
use crate::time::NEVER;

/// A trap under the body.
#[inline]
pub(crate) fn covers_trap(maze: &Maze, state: &State) -> Option<Cell> {
    maze.tiles().traps.as_ref()?.find(maze.shape().body(state.cell, size(maze, state)), true)
}

/// The last cell under the body to stop being a trap, and when it does, if that is after `time`.
#[inline]
pub(crate) fn later_opening(maze: &Maze, state: &State, time: u64) -> Option<(Cell, u64)> {
    maze.world.schedule.as_ref().filter(|schedule| time < schedule.last_opening)?;
    let body = maze.shape().body(state.cell, size(maze, state)).cells();
    let openings = body.filter_map(|cell| Some((cell, maze.tiles().properties(maze.shape().index(cell))?.trap_until)));
    openings.max_by_key(|&(_, until)| until).filter(|&(_, until)| time < until)
}

/// When the body's cells first hold a trap for good, or [`NEVER`].
#[inline]
pub(crate) fn closing_time(maze: &Maze, state: &State) -> u64 {
    closing(maze, state).map_or(NEVER, |(time, _)| time)
}

#[inline]
fn closing(maze: &Maze, state: &State) -> Option<(u64, Hazard)> {
    let schedule = maze.world.schedule.as_ref().filter(|schedule| schedule.has_closings)?;
    let of_cell = |cell: Cell| {
        let index = maze.shape().index(cell);
        let trap = maze.tiles().properties(index).and_then(|tile| tile.trap_from).unwrap_or(NEVER);
        let fire = schedule.fire.as_ref().map_or(NEVER, |fire| fire.arrival(index));
        if fire <= trap { (fire, Hazard::Fire(cell)) } else { (trap, Hazard::Late(cell)) }
    };
    let closings = maze.shape().body(state.cell, size(maze, state)).cells().map(of_cell);
    closings.min_by_key(|&(time, _)| time).filter(|&(time, _)| time != NEVER)
}

/// Checks the tick in which the walker came from `from`. `state` has the new cell, and the old time, size and shield.
#[inline]
pub(super) fn on_step(maze: &Maze, state: &State, from: Cell, witness: &mut impl Witness) -> Result<(), Refusal> {
    check(maze, state, Some(from), maze.units().after_ticks(state.time, 1), witness)
}

pub(super) fn on_instant_step(maze: &Maze, state: &State, witness: &mut impl Witness) -> Result<(), Refusal> {
    check(maze, state, None, state.time, witness)
}

#[inline]
fn check<W: Witness>(
    maze: &Maze,
    state: &State,
    from: Option<Cell>,
    time: u64,
    witness: &mut W,
) -> Result<(), Refusal> {
    if state.shield == 0 {
        return match meets(maze, state, from, time, witness) {
            Some(hazard) => Err(Refusal::Hazard { hazard, cell: state.cell, time }),
            None => Ok(()),
        };
    }
    if W::IS_CURIOUS
        && let Some(hazard) = meets(maze, state, from, time, &mut ())
    {
        witness.see(time, Effect::Withstood(hazard));
    }
    Ok(())
}

#[inline]
fn meets(maze: &Maze, state: &State, from: Option<Cell>, time: u64, witness: &mut impl Witness) -> Option<Hazard> {
    if let Some(trap) = covers_trap(maze, state) {
        return Some(Hazard::Trap(trap));
    }
    match closing(maze, state) {
        Some((closing, hazard)) if closing <= time => return Some(hazard),
        Some((closing, _)) => witness.see(time, Effect::Outran(closing - time - 1)),
        None => {}
    }
    if let Some((cell, _)) = later_opening(maze, state, time) {
        return Some(Hazard::Early(cell));
    }
    let body = |cell| maze.shape().body(cell, size(maze, state));
    find_mover(maze, body(state.cell), |mover| {
        witness.see(time, Effect::Risked(mover.period() as u64));
        match mover {
            _ if mover.is_on(time) => Some(mover.hazard()),
            Mover::Patrol { number, path, .. } if mover.is_on(time - 1) && body(from?).contains(*entry(path, time)) => {
                Some(Hazard::Swap(number))
            }
            _ => None,
        }
    })
}

/// Checks a wait of `ticks` at one size, of which the first `shielded` are safe, and reports the earliest hurt.
/// A patrol that swaps with a still body is under it, so swaps need no test here.
pub(super) fn on_wait(
    maze: &Maze,
    state: &State,
    shielded: u64,
    ticks: u64,
    witness: &mut impl Witness,
) -> Result<(), Refusal> {
    let first = maze.units().after_ticks(state.time, shielded + 1);
    if let Some(trap) = covers_trap(maze, state) {
        return Err(Refusal::Hazard { hazard: Hazard::Trap(trap), cell: state.cell, time: first });
    }
    if let Some((cell, _)) = later_opening(maze, state, first) {
        return Err(Refusal::Hazard { hazard: Hazard::Early(cell), cell: state.cell, time: first });
    }
    let mut end = state.time.saturating_add(ticks).saturating_add(1);
    let mut outcome = Ok(());
    match closing(maze, state) {
        Some((closing, hazard)) if closing < end => {
            end = closing.max(first);
            outcome = Err(Refusal::Hazard { hazard, cell: state.cell, time: end });
        }
        Some((closing, _)) => witness.see(first, Effect::Outran(closing - end)),
        None => {}
    }
    find_mover(maze, maze.shape().body(state.cell, size(maze, state)), |mover| {
        witness.see(first, Effect::Risked(mover.period() as u64));
        // A hazard that stays away for one period stays away for good.
        if let Some(time) = (first..end).take(mover.period()).find(|&time| mover.is_on(time)) {
            outcome = Err(Refusal::Hazard { hazard: mover.hazard(), cell: state.cell, time });
            end = time;
        }
        None::<()>
    });
    outcome
}

/// Whether no hazard will ever meet the body where it is.
pub(crate) fn is_safe_for_ever(maze: &Maze, state: &State) -> bool {
    on_wait(maze, state, 0, NEVER, &mut ()).is_ok()
}

/// Gives `take` the period of each pulse and patrol that can be on `cell`.
pub(crate) fn periods_at(maze: &Maze, cell: Cell, mut take: impl FnMut(u64)) {
    find_mover(maze, Area { first: cell, last: cell }, |mover| {
        take(mover.period() as u64);
        None::<()>
    });
}

/// A pulse or patrol, as one cell sees it.
#[derive(Clone, Copy)]
enum Mover<'a> {
    Pulse { cell: Cell, beats: &'a [bool] },
    Patrol { cell: Cell, number: u32, path: &'a [Cell] },
}

impl Mover<'_> {
    fn period(self) -> usize {
        match self {
            Self::Pulse { beats, .. } => beats.len(),
            Self::Patrol { path, .. } => path.len(),
        }
    }

    fn is_on(self, time: u64) -> bool {
        match self {
            Self::Pulse { beats, .. } => *entry(beats, time),
            Self::Patrol { cell, path, .. } => *entry(path, time) == cell,
        }
    }

    fn hazard(self) -> Hazard {
        match self {
            Self::Pulse { cell, .. } => Hazard::Pulse(cell),
            Self::Patrol { number, .. } => Hazard::Patrol(number),
        }
    }
}

fn entry<T>(cycle: &[T], time: u64) -> &T {
    &cycle[(time % cycle.len() as u64) as usize]
}

#[inline]
fn find_mover<T>(maze: &Maze, body: Area, mut test: impl FnMut(Mover) -> Option<T>) -> Option<T> {
    let movers = maze.world.movers.as_ref()?;
    movers.cells.find(body, true)?;
    let mut test_cell = |cell: Cell| {
        let index = maze.shape().index(cell);
        if let Some(Tile::Pulse(beats)) = maze.tiles().special(index).map(Tile::ground)
            && let Some(found) = test(Mover::Pulse { cell, beats })
        {
            return Some(found);
        }
        let patrol = |&number: &u32| Mover::Patrol { cell, number, path: &maze.settings().patrols[number as usize] };
        movers.patrols_at(index).iter().map(patrol).find_map(&mut test)
    };
    if body.first == body.last {
        return test_cell(body.first);
    }
    body.cells().filter(|&cell| movers.cells.has(cell)).find_map(test_cell)
}
