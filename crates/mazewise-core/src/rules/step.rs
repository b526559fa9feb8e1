//! The order in which the rules apply within one action.
//!
//! ```text
//!   a move:   turn ── first step ──┬── on a link: an instant step ──────────┬── the walker stays
//!                                  └── on ice or a conveyor: a forced step ─┘
//!                                        again and again, while there is room
//! ```

use rustc_hash::FxHashSet;

use super::effect::{Effect, Gait, Witness};
use super::replay_store::ReplayStore;
use super::state::{Refusal, State};
use super::store::StateStore;
use super::{body, counters, energy, hazards, pickups, room};
use crate::action::Action;
use crate::grid::Cell;
use crate::maze::custom::Attempt;
use crate::maze::{Diagonals, Maze, Motion, Slides};
use crate::time::NEVER;

/// The walker at time 0. Its body isn't checked, and it collects what lies under it.
pub fn begin(maze: &Maze, store: &mut impl StateStore, cell: Cell, witness: &mut impl Witness) -> State {
    let facing = maze.settings().facing.filter(|_| ticks_a_turn(maze) > 0);
    let mut state = State { cell, facing, ..State::default() };
    // A size that lasts no time at all was never the walker's.
    body::follow_clock(maze, &mut state, &mut ());
    pickups::collect(maze, store, &mut state, 0, witness);
    state
}

/// A walker that has just begun, as it would be if it had begun at `time`.
pub(crate) fn put_off(maze: &Maze, begun: State, time: u64) -> State {
    let mut state = State { time, ..begun };
    body::follow_clock(maze, &mut state, &mut ());
    state
}

/// The walker after `action`, and all that it forces.
#[inline]
pub fn step(
    maze: &Maze,
    store: &mut impl StateStore,
    before: &State,
    action: Action,
    witness: &mut impl Witness,
) -> Result<State, Refusal> {
    let mut state = *before;
    let ticks = match action {
        Action::Wait if !maze.settings().waiting => return Err(Refusal::NoWaiting),
        Action::Wait => wait(maze, store, &mut state, 1, witness).map(|()| 1)?,
        Action::Rest => rest(maze, store, &mut state, witness)?,
        _ => travel(maze, store, &mut state, action, witness)?,
    };
    if !maze.settings().custom.is_empty() {
        let attempt = Attempt { action, from: before.cell, to: state.cell, ticks };
        let (custom, added) = store.custom_states().apply(state.custom, attempt).ok_or(Refusal::Custom)?;
        state.custom = custom;
        wait(maze, store, &mut state, added, witness)?;
    }
    Ok(state)
}

/// What some runs of actions take from `start`, all of which are allowed.
pub fn time_of(maze: &Maze, start: Cell, runs: impl Iterator<Item = (Action, u64)>) -> u64 {
    let replay_store = &mut ReplayStore::new(maze);
    let first = begin(maze, replay_store, start, &mut ());
    let mut actions = runs.flat_map(|(action, count)| (0..count).map(move |_| action));
    actions
        .try_fold(first, |state, action| step(maze, replay_store, &state, action, &mut ()))
        .map_or(NEVER, |last| last.time)
}

/// Waits at the old size, takes the next, and returns the ticks that this took.
fn rest(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    witness: &mut impl Witness,
) -> Result<u64, Refusal> {
    if !body::can_rest(maze, state) {
        return Err(Refusal::NoRest);
    }
    let ticks = maze.settings().body.every();
    wait(maze, store, state, ticks, witness)?;
    state.stage += 1;
    witness.see(state.time, Effect::Shrank(body::size(maze, state)));
    Ok(ticks)
}

/// Makes one move, and returns its ticks, with an octile diagonal counted as straight.
#[inline]
fn travel(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    action: Action,
    witness: &mut impl Witness,
) -> Result<u64, Refusal> {
    if action.is_diagonal() && maze.settings().diagonals == Diagonals::None {
        return Err(Refusal::NoDiagonals);
    }
    let turning = turn(maze, store, state, action, witness)?;

    let to = state.cell.after(action);
    if !maze.shape().holds(to, body::size(maze, state)) {
        return Err(Refusal::OffMap);
    }
    let stride = Stride::timed(maze, store, state, action);
    witness.see(stride.arrival, Effect::Stepped(to, Gait::Walked));
    room::make(maze, store, state, action, stride.arrival, witness)?;
    energy::spend(maze, state)?;
    take(maze, store, state, to, stride, witness)?;

    let (heading, forced) = match maze.world.has_properties {
        true => be_moved_on(maze, store, state, action, witness)?,
        false => (action, 0),
    };
    if ticks_a_turn(maze) > 0 {
        state.facing = Some(heading);
    }
    Ok(turning.saturating_add(stride.ticks).saturating_add(forced))
}

#[inline]
fn ticks_a_turn(maze: &Maze) -> u64 {
    maze.settings().turning.unwrap_or(0)
}

/// Turns to face `action`, and returns the ticks that this took.
#[inline]
fn turn(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    action: Action,
    witness: &mut impl Witness,
) -> Result<u64, Refusal> {
    let Some(facing) = state.facing.filter(|&facing| facing != action) else { return Ok(0) };
    let diagonals = maze.settings().diagonals;
    let turns = facing.eighths_to(action) / if diagonals == Diagonals::None { 2 } else { 1 };
    let ticks = turns * ticks_a_turn(maze);
    if maze.units().are_ticks() {
        wait(maze, store, state, ticks, witness)?;
    } else {
        pass_until(maze, state, maze.units().after_ticks(state.time, ticks), witness)?;
    }
    witness.see(state.time, Effect::Turned(action));
    Ok(ticks)
}

/// The time that a step takes.
#[derive(Clone, Copy)]
struct Stride {
    /// Its cost, as a whole number from 1, times the pace; or 0 for an instant step.
    ticks: u64,
    /// When the walker is on the new cell.
    arrival: u64,
    forced_waits: u64,
}

impl Stride {
    /// Where ticks are counted, a step takes one, and the rest as forced waits. Elsewhere it takes all at once.
    #[inline]
    fn timed(maze: &Maze, store: &impl StateStore, state: &State, action: Action) -> Self {
        let cost = maze.tiles().cost(maze.shape().index(state.cell.after(action)));
        let pace = counters::pace(maze, store, state);
        let ticks = u64::from((cost as u32).max(1)).saturating_mul(pace);
        match maze.units() {
            units if units.are_ticks() => Self { ticks, arrival: state.time + 1, forced_waits: ticks - 1 },
            units => {
                Self { ticks, arrival: units.after_step(state.time, cost, pace, action as usize), forced_waits: 0 }
            }
        }
    }

    fn instant(state: &State) -> Self {
        Self { ticks: 0, arrival: state.time, forced_waits: 0 }
    }
}

/// Takes a step for which there is room.
#[inline(always)]
fn take(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    to: Cell,
    stride: Stride,
    witness: &mut impl Witness,
) -> Result<(), Refusal> {
    let from = std::mem::replace(&mut state.cell, to);
    if stride.ticks == 0 {
        hazards::on_instant_step(maze, state, witness)?;
    } else {
        hazards::on_step(maze, state, from, witness)?;
        state.shield = state.shield.saturating_sub(1);
        counters::fade(maze, store, state, 1);
    }
    pickups::collect(maze, store, state, stride.arrival, witness);
    if maze.world.has_properties {
        room::leave(maze, store, state, from, stride.arrival, witness);
        counters::apply(maze, store, state, stride.arrival, witness)?;
    }
    pass_until(maze, state, stride.arrival, witness)?;
    wait(maze, store, state, stride.forced_waits, witness)
}

/// Lets the tiles move a walker that has just stepped by `heading`, until it stays. Returns the direction of its last
/// step, links aside, and the ticks that this took.
fn be_moved_on(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    mut heading: Action,
    witness: &mut impl Witness,
) -> Result<(Action, u64), Refusal> {
    let first_step = (state.cell, heading);
    let mut later_steps = FxHashSet::default();
    let mut was_carried = false;
    let mut ticks: u64 = 0;
    while let Some(motion) = maze.tiles().properties(maze.shape().index(state.cell)).and_then(|it| it.motion.as_ref()) {
        let way = match motion {
            Motion::Ice => heading,
            Motion::Conveyor(way) => *way,
            Motion::Link(_) | Motion::To(_) => {
                let end = maze.world.far_ends[&state.cell];
                if was_carried || !room::is_free(maze, store, state, end) {
                    break;
                }
                witness.see(state.time, Effect::Stepped(end, Gait::Carried));
                room::note_passing(maze, store, state, end, state.time, witness);
                take(maze, store, state, end, Stride::instant(state), witness)?;
                was_carried = true;
                continue;
            }
        };
        if !room::allows_forced_step(maze, store, state, way) {
            break;
        }
        let to = state.cell.after(way);
        if maze.world.can_circle && ((to, way) == first_step || !later_steps.insert((to, way))) {
            return Err(Refusal::Circle(to));
        }
        let stride = match maze.settings().slides {
            Slides::Tick => Stride::timed(maze, store, state, way),
            Slides::Instant => Stride::instant(state),
        };
        witness.see(stride.arrival, Effect::Stepped(to, Gait::Slid));
        room::note_passing(maze, store, state, to, stride.arrival, witness);
        take(maze, store, state, to, stride, witness)?;
        ticks = ticks.saturating_add(stride.ticks);
        heading = way;
        was_carried = false;
    }
    Ok((heading, ticks))
}

/// Stays put for `ticks`, at a cost that doesn't grow with them. On a refusal, `state` is left part of the way.
#[inline]
pub fn wait(
    maze: &Maze,
    store: &mut impl StateStore,
    state: &mut State,
    ticks: u64,
    witness: &mut impl Witness,
) -> Result<(), Refusal> {
    let mut left = ticks;
    while left > 0 {
        let at_this_size = body::next_shrink(maze, state).map_or(left, |time| left.min(time - state.time));
        let shielded = state.shield.min(at_this_size);
        if shielded < at_this_size {
            hazards::on_wait(maze, state, shielded, at_this_size, witness)?;
        }
        state.shield -= shielded;
        pass_until(maze, state, maze.units().after_ticks(state.time, at_this_size), witness)?;
        left -= at_this_size;
    }
    if ticks > 0 {
        counters::fade(maze, store, state, ticks);
    }
    Ok(())
}

#[inline]
fn pass_until(maze: &Maze, state: &mut State, time: u64, witness: &mut impl Witness) -> Result<(), Refusal> {
    state.time = time;
    body::follow_clock(maze, state, witness);
    if state.time > maze.units().most { Err(Refusal::Overflow) } else { Ok(()) }
}

/// Takes each run of actions in turn. A run of waits costs no more than one does, unless a custom rule must see each.
pub(crate) fn follow(
    maze: &Maze,
    store: &mut impl StateStore,
    mut state: State,
    runs: impl Iterator<Item = (Action, u64)>,
) -> Result<State, Refusal> {
    for (action, count) in runs {
        if action == Action::Wait && maze.settings().waiting && maze.settings().custom.is_empty() {
            wait(maze, store, &mut state, count, &mut ())?;
        } else {
            state = (0..count).try_fold(state, |state, _| step(maze, store, &state, action, &mut ()))?;
        }
    }
    Ok(state)
}
