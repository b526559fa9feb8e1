//! The families of `traps`.

use super::Generator;
use crate::dice::Dice;
use crate::sketch::{FLOOR, SHIELD, Sketch, TRAP, WALL};
use crate::{Family, walls};

/// One try, which may have a route or not. `None` if the family's pattern didn't fit.
pub(super) fn draw(wanted: &Generator, dice: &mut Dice) -> Option<Sketch> {
    let size = wanted.size;
    let ticks = match wanted.family {
        Family::Worst => wanted.ticks_in(u32::MAX..=u32::MAX, dice),
        Family::Backtrack => wanted.ticks_in(2..=size.max(2), dice),
        Family::Edge => wanted.ticks_in(1..=(2 * size).saturating_sub(4), dice),
        _ => wanted.any_ticks(dice),
    };
    let mut sketch = Sketch::new(wanted.format, size, ticks, 0);
    match wanted.family {
        Family::Open => {}
        Family::Winding => {
            walls::labyrinth(&mut sketch, dice.pick(&[1, 1, 2]), dice);
            // A long route meets so many traps that it needs plenty of shields.
            let (traps, shields) = if size > 30 { (1, 40) } else { (dice.within(5..=25), dice.within(5..=25)) };
            scatter(&mut sketch, [0, traps, shields], dice);
        }
        Family::Long => {
            walls::snake(&mut sketch, 1..=size.saturating_sub(2), 1, 1, false);
            sketch.scatter(SHIELD, dice.pick(&[0, 5]), dice);
        }
        Family::Backtrack => dead_ends(&mut sketch, dice)?,
        Family::Edge => {
            sketch.scatter(WALL, dice.pick(&[0, 10, 20]), dice);
            band(&mut sketch, ticks, dice)?;
        }
        Family::NoRoute => {
            random(&mut sketch, dice);
            if dice.chance(50) || band(&mut sketch, ticks + 1, dice).is_none() {
                let sum = dice.within(1..=(2 * size).checked_sub(3)?);
                // Next to the goal, a search has the most to do before it can give up.
                sketch.fill_diagonal(if size > 30 { 2 * size - 3 } else { sum }, dice.pick(&[WALL, WALL, TRAP]));
            }
        }
        Family::Worst => scatter(&mut sketch, [1, 5, 5], dice),
        _ => random(&mut sketch, dice),
    }
    sketch.clear_ends(0);
    sketch.maybe_transpose(dice);
    Some(sketch)
}

fn scatter(sketch: &mut Sketch, percents: [u32; 3], dice: &mut Dice) {
    for (tile, percent) in [WALL, TRAP, SHIELD].into_iter().zip(percents) {
        sketch.scatter(tile, percent, dice);
    }
}

fn random(sketch: &mut Sketch, dice: &mut Dice) {
    if dice.chance(25) {
        walls::stretches(sketch, dice);
    }
    let percents = [dice.pick(&[5, 15, 25, 30]), dice.pick(&[10, 25, 40, 60]), dice.pick(&[5, 10, 20, 35])];
    scatter(sketch, percents, dice);
}

/// A band of traps across the map that takes `thickness` steps to cross, with shields just before it.
fn band(sketch: &mut Sketch, thickness: u64, dice: &mut Dice) -> Option<()> {
    let thickness = u32::try_from(thickness).ok().filter(|&thickness| thickness > 0)?;
    let spare = (2 * sketch.size).checked_sub(4)?.checked_sub(thickness)?;
    let before = 1 + dice.within(0..=spare);
    (before + 1..=before + thickness).for_each(|sum| sketch.fill_diagonal(sum, TRAP));
    // Decoys, which run out too soon unless a program lets shields add up or last too long.
    for cell in (before.saturating_sub(2)..before).flat_map(|sum| sketch.diagonal(sum)).collect::<Vec<_>>() {
        if dice.chance(25) {
            sketch.set(cell, SHIELD);
        }
    }
    let cells = sketch.diagonal(before);
    (0..=cells.len() / 20).for_each(|_| sketch.set(dice.pick(&cells), SHIELD));
    Some(())
}

/// One passage, with traps that only a shield from a dead end beside it gets the walker past.
fn dead_ends(sketch: &mut Sketch, dice: &mut Dice) -> Option<()> {
    let size = sketch.size;
    // The first shielded step leads out of the dead end.
    let reach = sketch.ticks.checked_sub(1).filter(|&reach| reach > 0)?.min(2 * u64::from(size)) as usize;
    sketch.fill(0..size, 0..size, WALL);
    let path = walls::dig(sketch, dice);
    let (mut at, mut fitted) = (dice.within(0..=size.min(6) - 1) as usize, None);
    while at + 2 < path.len() {
        let ways_in = |side| walls::neighbours(side, size).filter(|&cell| sketch.get(cell) != WALL).count();
        let side = walls::neighbours(path[at], size).find(|&side| sketch.get(side) == WALL && ways_in(side) == 1);
        if let Some(side) = side {
            sketch.set(side, SHIELD);
            let last = (at + reach).min(path.len() - 2);
            path[at + 1..last].iter().for_each(|&cell| sketch.set(cell, dice.pick(&[TRAP, FLOOR])));
            sketch.set(path[last], TRAP);
            // A decoy on the way: the walker first passes the dead end with a shield, but one step too little.
            if at > 2 && last == at + reach && dice.chance(70) {
                sketch.set(path[at - 2], SHIELD);
            }
            (at, fitted) = (last + 2 + dice.below(4) as usize, Some(()));
        }
        at += 1;
    }
    fitted
}
