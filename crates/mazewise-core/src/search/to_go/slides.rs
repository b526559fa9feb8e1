//! Times to go on ice. From a cell where a slide ends, the search walks back along it, and offers each cell on the way
//! that move. A cell lies on one slide in each direction, so it takes a constant time for each.
//!
//! ```text
//!   . _ _ _ #      `right` ends on the last ice, from each of the three cells before it
//! ```

use std::hint::select_unpredictable;

use super::FlowField;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, ones, spread};
use crate::maze::{Guarantees, Maze, Motion, Slides};
use crate::rules::{self, ReplayStore, State};
use crate::search::graph::GridGraph;
use crate::search::queue::Queue;
use crate::time::NEVER;

pub(super) fn accepts(maze: &Maze) -> bool {
    let is_known = |motion: &Motion| *motion == Motion::Ice;
    maze.guarantees(Guarantees::KNOWN_STEPS)
        && maze.tiles().kinds().flat_map(|tile| &tile.properties().motion).all(is_known)
}

/// Where a walker that never changes is after a move that is allowed.
#[inline]
pub(super) fn end_of_move(maze: &Maze, cell: Cell, action: Action) -> Cell {
    if maze.guarantees(Guarantees::LOCAL_MOVES) {
        return cell.after(action);
    }
    let state = State { cell, ..State::default() };
    rules::step(maze, &mut ReplayStore::new(maze), &state, action, &mut ())
        .expect("the field has only allowed moves")
        .cell
}

/// What the search needs of a cell, together so that a step back misses the cache only once.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct SlideCell {
    /// A bit for each direction in which a slide passes over it.
    passing: u8,
    /// The same for those in which a move ends on it.
    ending: u8,
    action: u8,
}

pub(super) fn fill(maze: &Maze, field: &mut FlowField, budget: &Budget) -> Result<(), Limit> {
    let units = maze.units();
    let mut places = places(maze, budget)?;
    match maze.guarantees(Guarantees::EVEN_COSTS) {
        true => search(maze, |time, _, number| time + units.of_move(number), &mut places, &mut field.times, budget),
        false => {
            let after = |time, index, number| units.after_step(time, maze.tiles().cost(index), 1, number);
            search(maze, after, &mut places, &mut field.times, budget)
        }
    }?;
    for (action, place) in field.actions.iter_mut().zip(places.iter()) {
        *action = place.action;
    }
    Ok(())
}

/// `after` adds to a time the step onto an index by the move with a number.
fn search(
    maze: &Maze,
    after: impl Fn(u64, usize, usize) -> u64,
    places: &mut [SlideCell],
    times: &mut [u64],
    budget: &Budget,
) -> Result<(), Limit> {
    let shape = maze.shape();
    let offsets = shape.offsets();
    let slides_are_free = maze.settings().slides == Slides::Instant;
    let mut improved = Table::<u32>::zeroed(shape.rows.max(shape.columns) as usize + 1, budget)?;
    let improved = &mut improved[..];
    let mut queue: Queue<_> = Queue::new(0, budget);
    for goal in maze.open_goals().map(|goal| shape.index(goal)) {
        times[goal] = 0;
        queue.push(0, goal as u32)?;
    }
    while let Some((time, end)) = queue.pop()? {
        let end = end as usize;
        if time != times[end] {
            continue;
        }
        for number in ones(places[end].ending.into()) {
            // The time that is left once the walker has stepped onto `entered`.
            let mut left = time;
            let mut entered = end;
            let mut count = 0;
            loop {
                let from = entered.wrapping_sub(offsets[number % 8]);
                let in_all = after(left, entered, number);
                let place = &mut places[from];
                let is_better = in_all < times[from];
                times[from] = times[from].min(in_all);
                place.action = select_unpredictable(is_better, number as u8, place.action);
                improved[count] = from as u32;
                count += usize::from(is_better & (place.ending != 0));
                if place.passing >> number & 1 == 0 {
                    break;
                }
                left = if slides_are_free { left } else { in_all };
                entered = from;
            }
            for &index in &improved[..count] {
                queue.push(times[index as usize], index)?;
            }
            budget.spend(2 + count)?;
        }
    }
    let units = maze.units();
    let is_too_long = |time: &u64| (units.most + 1..NEVER).contains(time);
    if !units.are_ticks() && times.iter().any(is_too_long) { Err(Limit::Range) } else { Ok(()) }
}

fn places(maze: &Maze, budget: &Budget) -> Result<Table<SlideCell>, Limit> {
    let arriving = GridGraph::backwards(maze, budget)?.moves;
    let onward = forced_moves(maze, budget)?;
    let place = |(&back, &onward): (&u8, &u8)| SlideCell {
        passing: opposites(back) & onward,
        ending: opposites(back) & !onward,
        action: 0,
    };
    let mut places = Table::new(budget);
    places.extend(arriving.iter().zip(onward.iter()).map(place))?;
    Ok(places)
}

fn opposites(moves: u8) -> u8 {
    moves >> 1 & 0x55 | (moves & 0x55) << 1
}

/// For each index of ice, a bit for each direction in which there is room to slide on. A trap stops no slide.
fn forced_moves(maze: &Maze, budget: &Budget) -> Result<Table<u8>, Limit> {
    let _lease = budget.lease_planes(maze.shape(), 2)?;
    let roomy = maze.tiles().open.clone().fitting(maze.settings().body.smallest());
    let mut moves = GridGraph::over(maze, &roomy, budget)?.heed_edges(maze, false, budget)?.moves;
    let ice = maze.tiles().plane_of(|tile| tile.properties().slides());
    for (at, moves) in moves.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let mut kept = [0; 64];
        spread(ice.as_ref().map_or(0, |ice| ice.words[at]), u8::MAX, &mut kept);
        *moves = std::array::from_fn(|bit| moves[bit] & kept[bit]);
    }
    Ok(moves)
}
