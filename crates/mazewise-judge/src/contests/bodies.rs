//! The families of `shrink` and `rest`, whose body starts as 5×5.

use std::ops::RangeInclusive;

use super::Generator;
use crate::dice::Dice;
use crate::sketch::{FLOOR, Sketch, WALL};
use crate::{Family, walls};
use mazewise_core::error::Error;
use mazewise_core::format::Format;
use mazewise_core::grid::Cell;

const RADIUS: u32 = 2;
const SIDE: u32 = 2 * RADIUS + 1;

/// One try, which may have a route or not. `None` if the family's pattern didn't fit.
pub(super) fn draw(wanted: &Generator, dice: &mut Dice) -> Option<Sketch> {
    let (size, family, rests) = (wanted.size, wanted.family, wanted.format == Format::Rest);
    let ticks = match family {
        Family::Worst => wanted.ticks_in(u32::MAX..=u32::MAX, dice),
        Family::Waiting => wanted.ticks_in(size..=2 * size, dice),
        _ => wanted.any_ticks(dice),
    };
    let radius = if rests && (family == Family::Cramped || size <= SIDE) { 0 } else { RADIUS };
    let mut sketch = Sketch::new(wanted.format, size, ticks, radius);
    match family {
        Family::Open => {}
        Family::Winding => walls::labyrinth(&mut sketch, dice.pick(&[1, 2, 3, 3, 4, 5, 6]), dice),
        Family::Long => snake(&mut sketch, 1)?,
        Family::Backtrack => snake(&mut sketch, dice.within(1..=6))?,
        Family::Waiting | Family::Edge => {
            sketch.scatter(WALL, dice.pick(&[0, 0, if size > 30 { 1 } else { 6 }]), dice);
            narrows(&mut sketch, dice)?;
        }
        Family::NoRoute => {
            sketch.scatter(WALL, dice.pick(&[0, 3, 15]), dice);
            let sum = dice.within(between_ends(size)?);
            sketch.fill_diagonal(sum, WALL);
        }
        Family::Worst => {
            if let Some(sums) = between_ends(size) {
                barrier(&mut sketch, *sums.end(), 1, dice);
            }
        }
        _ => random(&mut sketch, dice),
    }
    if rests && matches!(family, Family::Random | Family::Open | Family::Winding | Family::Cramped) {
        move_ends(&mut sketch, radius, dice);
    }
    if family == Family::Cramped {
        crowd_start(&mut sketch, dice);
    }
    sketch.clear_ends(radius);
    sketch.maybe_transpose(dice);
    if rests && dice.chance(50) {
        sketch.mirror(|cell| Cell::new(size - 1 - cell.row, cell.column));
    }
    Some(sketch)
}

fn random(sketch: &mut Sketch, dice: &mut Dice) {
    let stretches = dice.chance(40);
    if stretches {
        walls::stretches(sketch, dice);
    }
    sketch.scatter(WALL, dice.pick(if stretches { &[0, 1, 2] } else { &[2, 4, 8, 15, 25, 35] }), dice);
}

/// The diagonals that pass between the body at the start and the body at the goal.
fn between_ends(size: u32) -> Option<RangeInclusive<u32>> {
    (size >= 2 * SIDE).then(|| 2 * SIDE - 1..=2 * (size - SIDE) - 1)
}

fn barrier(sketch: &mut Sketch, sum: u32, gap: u32, dice: &mut Dice) {
    sketch.fill_diagonal(sum, WALL);
    let cells = sketch.diagonal(sum);
    let first = dice.within(0..=cells.len() as u32 - gap);
    cells[first as usize..][..gap as usize].iter().for_each(|&cell| sketch.set(cell, FLOOR));
}

/// A wall across the middle that the full body can't pass.
fn narrows(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let size = sketch.size;
    // In a small maze, the room that is cleared for the ends makes the gap.
    let gap = if between_ends(size).is_some() { dice.within(1..=SIDE - 1) } else { 0 };
    (size > SIDE).then(|| barrier(sketch, size - 1, gap, dice))
}

fn snake(sketch: &mut Sketch, lane: u32) -> Option<()> {
    let last = sketch.size.checked_sub(SIDE + 1).filter(|&last| last >= SIDE)?;
    // With fewer than three walls, only a gap to the left of the start turns the walker back.
    let gap = if last >= SIDE + 2 * (lane + 1) { lane } else { lane.min(RADIUS) };
    walls::snake(sketch, SIDE..=last, lane, gap, true);
    Some(())
}

fn move_ends(sketch: &mut Sketch, radius: u32, dice: &mut Dice) {
    let inside = radius..=sketch.size - 1 - radius;
    let mut cell = || Cell::new(dice.within(inside.clone()), dice.within(inside.clone()));
    let (start, goal) = (cell(), cell());
    // A large maze keeps its ends apart, or most of it would never be searched.
    if start != goal && start.manhattan(goal) >= u64::from(sketch.size / 30 * 20) {
        (sketch.start, sketch.goal) = (start, goal);
    }
}

/// Puts a wall within the body at the start, unless the body already hangs over the edge.
fn crowd_start(sketch: &mut Sketch, dice: &mut Dice) {
    let Cell { row, column } = sketch.start;
    if [row, column].iter().all(|&at| at >= RADIUS && at + RADIUS < sketch.size) {
        let near = [Cell::new(row - 1, column), Cell::new(row + 1, column + 1), Cell::new(row, column - RADIUS)];
        let free: Vec<_> = near.into_iter().filter(|&cell| cell != sketch.goal).collect();
        sketch.set(dice.pick(&free), WALL);
    }
}

/// Sets the ticks to the most that don't delay the walker, or to one more.
pub(super) fn move_to_edge(wanted: &Generator, sketch: &mut Sketch, dice: &mut Dice) -> Result<(), Error> {
    sketch.ticks = 0;
    let undelayed = sketch.time(&wanted.problem)?;
    let (mut harmless, mut delaying) = (0, u64::from(wanted.most_ticks().max(4 * sketch.size)));
    while harmless + 1 < delaying {
        sketch.ticks = harmless.midpoint(delaying);
        *(if sketch.time(&wanted.problem)? == undelayed { &mut harmless } else { &mut delaying }) = sketch.ticks;
    }
    sketch.ticks = dice.pick(&[harmless.max(1), delaying]);
    Ok(())
}
