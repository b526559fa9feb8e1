//! Random levels.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::naive::{Level, Spot};
use crate::{Action, Cell, Corners, Diagonals};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mix {
    Body,
    Shrinking,
    Traps,
    Shields,
    Energy,
    Climbs,
    Costs,
    Keys,
    Pulses,
    Patrols,
    Diagonals,
    Deadline,
    Goals,
    Steering,
}

pub const EVERYTHING: [Mix; 14] = {
    use Mix::*;
    [
        Body, Shrinking, Traps, Shields, Energy, Climbs, Costs, Keys, Pulses, Patrols, Diagonals, Deadline, Goals,
        Steering,
    ]
};

/// A level of at most `side` a side, with all the rules of `always` and some of `sometimes`.
pub fn level(seed: u64, side: [i32; 2], always: &[Mix], sometimes: &[Mix]) -> Level {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let odds = if sometimes.len() > 8 { 0.25 } else { 0.5 };
    let chosen: Vec<Mix> = sometimes.iter().copied().filter(|_| rng.random_bool(odds)).collect();
    let has = |rule| always.contains(&rule) || chosen.contains(&rule);
    let [rows, columns] = side.map(|side| rng.random_range(1..=side).max(rng.random_range(1..=side)));
    let spot = |rng: &mut ChaCha8Rng| (rng.random_range(0..rows), rng.random_range(0..columns));

    let mut level = plain();
    if has(Mix::Shrinking) {
        level.sizes = pick(rng, &[&[3, 1][..], &[2, 1], &[3, 2, 1], &[5, 3, 1], &[3, 2]]).to_vec();
        (level.every, level.by_rest) = (pick(rng, &[0, 1, 2, 3, 5, 9, 14, 23]), rng.random_bool(0.3));
        level.finish_size = rng.random_bool(0.3).then(|| pick(rng, &level.sizes));
    } else if has(Mix::Body) {
        level.sizes = vec![pick(rng, &[2, 2, 3])];
    }
    let sparse = if level.sizes[0] > 1 { 3 } else { 1 };
    let mut symbols = ".".repeat(rng.random_range(8..20) * sparse) + &"#".repeat(rng.random_range(0..7));
    let tiles = [
        (Mix::Traps, "XX"),
        (Mix::Shields, "XXX%%"),
        (Mix::Energy, "$"),
        (Mix::Climbs, "####"),
        (Mix::Costs, "2359"),
        (Mix::Keys, "aAAbB"),
        (Mix::Pulses, "^^v"),
    ];
    symbols.extend(tiles.into_iter().filter(|&(rule, _)| has(rule)).map(|(_, more)| more));
    level.map = (0..rows).map(|_| (0..columns).map(|_| char::from(pick(rng, symbols.as_bytes()))).collect()).collect();
    level.start = spot(rng);
    level.goals = (0..if has(Mix::Goals) { rng.random_range(2..12) } else { 1 }).map(|_| spot(rng)).collect();
    for &(row, column) in level.goals.iter().chain([&level.start]) {
        let symbol = &mut level.map[row as usize][column as usize];
        *symbol = if *symbol == '#' || rng.random_bool(0.7) { '.' } else { *symbol };
    }
    (level.ticks, level.respawn) = (pick(rng, &[0, 1, 2, 2, 3, 3, 4, 6]), rng.random_bool(0.4));
    level.capacity = has(Mix::Energy).then(|| rng.random_range(0..10));
    level.climbs = if has(Mix::Climbs) && level.sizes == [1] { rng.random_range(1..4) } else { 0 };
    level.deadline = has(Mix::Deadline).then(|| rng.random_range(0..25));
    level.steering = (has(Mix::Steering) && rng.random_bool(0.4)).then(|| rng.random_range(0..3));
    (level.collect_keys, level.consume_keys) = (has(Mix::Keys) && rng.random_bool(0.4), rng.random_bool(0.5));
    if level.collect_keys && level.map.iter().flatten().any(|&symbol| symbol == 'a') && rng.random_bool(0.3) {
        level.goals.clear();
    }
    if has(Mix::Pulses) {
        level.pulses = [(); 2].map(|()| (0..rng.random_range(1..5)).map(|_| rng.random_bool(0.6)).collect());
    }
    for _ in 0..if has(Mix::Patrols) { rng.random_range(1..3) } else { 0 } {
        let mut at = spot(rng);
        let mut next = |_| {
            let [down, right] = pick(rng, &Action::ALL[..9]).offset();
            at = ((at.0 + down).clamp(0, rows - 1), (at.1 + right).clamp(0, columns - 1));
            at
        };
        level
            .patrols
            .push((0..[1, 2, 3, 4, 4, 5, 6][(seed as usize + level.patrols.len() * 3) % 7]).map(&mut next).collect());
    }
    if has(Mix::Diagonals) {
        let is_clocked = [Mix::Shrinking, Mix::Shields, Mix::Pulses, Mix::Patrols].into_iter().any(has);
        level.diagonals = if is_clocked || rng.random_bool(0.3) { Diagonals::Tick } else { Diagonals::Octile };
        level.corners = pick(rng, &[Corners::Avoid, Corners::Avoid, Corners::Brush, Corners::Squeeze]);
    }
    level
}

/// Up to 14×18, with up to five names of keys. Pickups are few, since each doubles the naive solver's work.
pub fn medium(seed: u64, always: &[Mix]) -> Level {
    let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
    let mut level = Level { most_walkers: 12_000, ..level(seed, [14, 18], always, &EVERYTHING) };
    let mut keys = "abcdeaab".chars().take(rng.random_range(3..9));
    let mut shields = "%%%".chars();
    let mut spots: Vec<Spot> = level.spots().collect();
    spots.shuffle(rng);
    for (row, column) in spots {
        let symbol = &mut level.map[row as usize][column as usize];
        *symbol = match *symbol {
            'a' | 'b' => keys.next().unwrap_or('.'),
            'A' | 'B' => pick(rng, &['A', 'B', 'C', 'D', 'E', '#', '#', '.', '.', '.', '.', '.']),
            '%' if !level.respawn => shields.next().unwrap_or('.'),
            other => other,
        };
    }
    level.map[level.start.0 as usize][level.start.1 as usize] = '.';
    for &(row, column) in &level.goals {
        level.map[row as usize][column as usize] = '.';
    }
    level.deadline = level.deadline.map(|deadline| deadline * 3);
    level.capacity = level.capacity.map(|capacity| capacity * 2);
    level
}

/// A long row of keys that are spent on its doors, with a few more of each off its side.
pub fn corridor_of_doors(seed: u64) -> Level {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let row: String = (0..40).map(|_| pick(rng, &["aA", "bB", "aA.", "abAB", "a.A"])).collect();
    let mut map: Vec<Vec<char>> = vec![format!(".{row}.").chars().collect(), vec!['#'; row.len() + 2]];
    for symbol in ['a', 'b', 'A'] {
        map[1][rng.random_range(0..row.len() / 3) * 3] = symbol;
    }
    map[0][rng.random_range(1..row.len())] = '.';
    let goals = vec![(0, row.len() as i32 + 1)];
    Level { map, goals, consume_keys: true, most_walkers: 40_000, ..plain() }
}

fn plain() -> Level {
    Level {
        sizes: vec![1],
        pulses: [vec![false], vec![false]],
        pace: 1,
        fire_every: 1,
        most_walkers: 4000,
        ..Level::default()
    }
}

pub fn pick<T: Copy>(rng: &mut ChaCha8Rng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())]
}

pub fn cell((row, column): Spot) -> Cell {
    Cell::new(row as u32, column as u32)
}
