//! An edited maze, and any window of one, answers as a maze built afresh does.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::engines::assert_same;
use super::random::{self, EVERYTHING, Mix, pick};
use super::random_tiles::{self, Feature};
use super::{mazes, rounds};
use crate::budget::Thresholds;
use crate::{Cell, Edit, Error, Maze, Solver, Tile, Time};

/// The same change by the builder, which shares no code with `edit`.
fn rebuilt(maze: &Maze, cell: Cell, edit: &Edit) -> Result<Maze, Error> {
    let old = maze.tile(cell).unwrap().clone();
    let open = if old == Tile::Wall { Tile::Floor } else { old };
    let (tile, cost) = match edit.clone() {
        Edit::Wall(true) | Edit::Cost(f64::INFINITY) => (Tile::Wall, None),
        Edit::Wall(false) => (open, None),
        Edit::Tile(tile) => (tile, Some(1.0)),
        Edit::Cost(cost) => (open.cost(1.0), Some(cost)),
    };
    let in_table = |at: Cell| maze.tiles().cost_table.as_ref().map_or(1.0, |table| table.get(maze.shape().index(at)));
    let entry = |at: Cell| cost.filter(|_| at == cell).unwrap_or_else(|| in_table(at));
    let row = |row| (0..maze.columns()).map(move |column| entry(Cell::new(row, column)));
    maze.to_builder().tile(cell, tile).costs((0..maze.rows()).map(row))?.build()
}

#[test]
fn edits_and_windows_change_no_answer() {
    let everywhere = Thresholds { percent_in_window: 99, first_margin: 1, ..Thresholds::USUAL }.limits();
    let nowhere = Thresholds { percent_in_window: 0, ..Thresholds::USUAL }.limits();
    let (mut solved, mut unbuilt) = (0, 0);
    for seed in rounds(400) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let local = [Feature::RealCosts, Feature::OneWay, Feature::Fences, Feature::Turning, Feature::Health];
        let level = match seed % 4 {
            0 => random_tiles::any(seed, [7, 7]),
            1 => random::level(seed, [8, 8], &[], &EVERYTHING),
            _ => random_tiles::with(
                random::level(seed, [16, 16], &[], &[Mix::Diagonals, Mix::Costs, Mix::Traps]),
                seed,
                &[pick(rng, &local)],
            ),
        };
        let [mut edited, mut fresh] = [(); 2].map(|()| mazes::maze(&level));
        let cells = Vec::from_iter(fresh.shape().cells());
        for _ in 0..12 {
            let cell = pick(rng, &cells);
            let edit = match rng.random_range(0..4) {
                0 => Edit::Wall(rng.random()),
                1 => Edit::Tile(fresh.tile(pick(rng, &cells)).unwrap().clone()),
                2 => Edit::Cost(pick(rng, &[1.0, 2.0, 7.0, f64::INFINITY])),
                _ => Edit::Cost(pick(rng, &[0.0, 0.25, 1.0, 3.0])),
            };
            let (Ok(one), other) = (edited.edit([(cell, edit.clone())]), rebuilt(&fresh, cell, &edit)) else {
                assert!(rebuilt(&fresh, cell, &edit).is_err(), "{edit:?} at {cell} {level:?}");
                continue;
            };
            (edited, fresh) = (one, other.unwrap_or_else(|error| panic!("{error}: {edit:?} at {cell} {level:?}")));

            let start = pick(rng, &cells);
            let goal = pick(rng, &Vec::from_iter(cells.iter().copied().filter(|cell| cell.manhattan(start) < 5)));
            let solver = |maze: &Maze, limits: &crate::Limits| Solver::new(maze).limits(limits.clone());
            let [found, expected] = [(&edited, &everywhere), (&fresh, &nowhere)]
                .map(|(maze, limits)| solver(maze, limits).solve_between(start, goal));
            assert_eq!(found.is_ok(), expected.is_ok(), "{start} {goal} {level:?}");
            let (Ok(found), Ok(expected)) = (found, expected) else { continue };
            assert_same(found.time().map(Time::as_f64), expected.time().map(Time::as_f64), (start, goal, &level));
            if let Some(route) = found.route() {
                let replayed = fresh.between(start, goal).unwrap().replay(route).unwrap().result().ok();
                assert_same(replayed.map(Time::as_f64), found.time().map(Time::as_f64), (route, &level));
                solved += 1;
            }
            let deadline = rng.random_range(0..6u64);
            let [found, expected] = [(&edited, &everywhere), (&fresh, &nowhere)]
                .map(|(maze, limits)| solver(maze, limits).earliest_within([start], deadline).unwrap());
            assert!(found.cells().map(|it| it.0).eq(expected.cells().map(|it| it.0)), "{start} {level:?}");
            for (found, expected) in found.to_vec().into_iter().zip(expected.to_vec()) {
                assert!(found == expected || (found - expected).abs() < 1e-9, "{start} {level:?}");
            }
            unbuilt += usize::from(!edited.world.is_built());
        }
    }
    assert!(solved > 1000 && unbuilt > 400, "only {solved} had a route, and {unbuilt} kept to a window");
}
