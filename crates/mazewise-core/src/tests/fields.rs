//! Times to go by each method, several starts, and real costs, against the naive solver.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::engines::{assert_same, with_fewer_guarantees};
use super::naive::{Level, Spot};
use super::random::{self, EVERYTHING, Mix, cell};
use super::random_tiles::{self, Feature};
use super::{mazes, rounds};
use crate::budget::Budget;
use crate::search::to_go::FieldMethod;
use crate::{Cell, Diagonals, Limits, MazeBuilder, Solver, ToGo};

/// The level with its start on each cell where one can be.
fn from_each_cell(level: &Level) -> impl Iterator<Item = Level> {
    let can_start =
        |&spot: &Spot| level.symbol(spot) != Some('#') && !level.traits.get(&spot).is_some_and(|it| it.block);
    level.spots().filter(can_start).map(|start| Level { start, most_walkers: 600, ..level.clone() })
}

/// Returns the cells with a route, if `wanted` took the level.
fn compare(level: &Level, wanted: FieldMethod) -> Option<usize> {
    let mut expected = Vec::new();
    for level in from_each_cell(level) {
        let graph = level.explore(vec![level.begin()], true)?;
        let best = graph.walkers.iter().find(|(walker, time)| level.has_finished(walker) && level.in_time(*time));
        expected.push((best.map(|&(_, time)| time), level));
    }
    let maze = mazes::maze(level);
    let limits = Limits::new();
    let budget = &Budget::new(&limits, Arc::default());
    let forced = FieldMethod::ALL.into_iter().filter(|method| method.accepts(&maze));
    let forced = forced.map(|method| (Some(method), ToGo::new(&maze, Some(method), &limits, budget)));
    let chosen = (None, Solver::new(&with_fewer_guarantees(&maze, level)).to_go().unwrap());
    for (method, field) in forced.chain([chosen]) {
        let routes = expected.iter().filter(|(time, _)| time.is_some()).count();
        assert_eq!(field.to_vec().iter().filter(|time| time.is_finite()).count(), routes, "{method:?} {level:?}");
        for (time, level) in &expected {
            let start = cell(level.start);
            assert_same(field.get(start).map(|time| time.as_f64()), *time, (method, level));
            let solution = field.solve(start).unwrap();
            assert_same(solution.time().map(|time| time.as_f64()), *time, (method, level));
            let first = solution.route().and_then(|route| route.runs().next());
            assert_eq!(field.action(start), first.map(|(action, _)| action), "{method:?} {level:?}");
            let followed = solution.route().map(|route| level.follow(route).unwrap());
            assert!(followed.iter().all(|(walker, _)| level.has_finished(walker)), "{method:?} {level:?}");
            assert_same(followed.map(|(_, time)| time), *time, (method, level));
        }
    }
    wanted.accepts(&maze).then(|| expected.iter().filter(|(time, _)| time.is_some()).count())
}

fn sweep(wanted: FieldMethod, count: u64, level: impl Fn(u64) -> Level) {
    let routes: usize = rounds(count).filter_map(|seed| compare(&level(seed), wanted)).sum();
    assert!(routes as u64 > 2 * count, "only {routes} cells had a route for {wanted:?}");
}

fn unchanging(seed: u64, always: &[Feature]) -> Level {
    let rules = [Mix::Diagonals, Mix::Body, Mix::Costs, Mix::Traps, Mix::Deadline, Mix::Goals];
    let sometimes = [Feature::OneWay, Feature::Fences, Feature::RealCosts];
    let features = sometimes.into_iter().enumerate().filter(|(nth, _)| seed >> nth & 1 == 1).map(|(_, it)| it);
    random_tiles::with(random::level(seed, [7, 8], &[], &rules), seed, &Vec::from_iter(features.chain(always.to_vec())))
}

#[test]
fn back_from_the_goals() {
    sweep(FieldMethod::Steps, 160, |seed| unchanging(seed, &[]));
}

#[test]
fn back_along_slides() {
    sweep(FieldMethod::Slides, 240, |seed| unchanging(seed, &[Feature::Ice]));
}

#[test]
fn any_mix_of_rules() {
    sweep(FieldMethod::States, 250, |seed| random::level(seed, [4, 5], &[], &EVERYTHING));
    sweep(FieldMethod::States, 500, |seed| random_tiles::any(seed, [4, 5]));
}

#[test]
fn the_earliest_from_several_starts() {
    for seed in rounds(200) {
        let level = if seed % 2 == 0 { random_tiles::any(seed, [4, 5]) } else { unchanging(seed / 2 * 4, &[]) };
        let starts: Vec<Level> = from_each_cell(&level).step_by(7).collect();
        let graphs: Option<Vec<_>> = starts.iter().map(|level| level.explore(vec![level.begin()], false)).collect();
        let Some(graphs) = graphs else { continue };
        let maze = mazes::maze(&level);
        let earliest = Solver::new(&maze).earliest_from(starts.iter().map(|level| cell(level.start))).unwrap();
        for spot in level.spots() {
            let arrivals = graphs.iter().flat_map(|graph| &graph.walkers).filter(|(walker, _)| walker.at == spot);
            let first = arrivals.map(|&(_, time)| time).filter(|&time| level.in_time(time)).reduce(f64::min);
            assert_same(earliest.get(cell(spot)).map(|time| time.as_f64()), first, (spot, &level));
        }
    }
}

/// Bellman and Ford's method, with the `moves` that cut no corner.
fn relaxed(costs: &[Vec<f64>], start: Cell, moves: &[[i32; 2]]) -> Vec<f64> {
    let columns = costs[0].len();
    let cost = |row: i32, column: i32| {
        *costs.get(row as usize).and_then(|it| it.get(column as usize)).unwrap_or(&f64::INFINITY)
    };
    let mut times = vec![f64::INFINITY; costs.len() * columns];
    times[start.row as usize * columns + start.column as usize] = 0.0;
    let mut todo = std::collections::VecDeque::from([[start.row as i32, start.column as i32]]);
    while let Some([row, column]) = todo.pop_front() {
        for &[down, right] in
            moves.iter().filter(|[down, right]| cost(row + down, column).max(cost(row, column + right)).is_finite())
        {
            let place = |row: i32, column: i32| row as usize * columns + column as usize;
            let stretch = f64::from(down.abs() + right.abs()).sqrt();
            let later = times[place(row, column)] + cost(row + down, column + right) * stretch;
            if later.is_finite() && later < times[place(row + down, column + right)] {
                times[place(row + down, column + right)] = later;
                todo.push_back([row + down, column + right]);
            }
        }
    }
    times
}

/// From costs that are all but even to those that span most of `f64`, which make the buckets narrow.
#[test]
fn real_costs_of_any_range() {
    for seed in rounds(120) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let [rows, columns] = [(); 2].map(|()| rng.random_range(1..70));
        let (middle, spread) =
            random::pick(rng, &[(0.0, 1e-9), (-1.0, 0.0), (0.0, 1.0), (6.0, 6.0), (-200.0, 30.0), (0.0, 290.0)]);
        let mut cost = |row: usize| match rng.random_range(0..10) {
            0 if seed % 3 == 0 => f64::INFINITY,
            _ if seed % 5 == 0 && row > 25 => 10f64.powf(middle + spread + 4.0),
            _ => 10f64.powf(middle + spread * rng.random_range(-1.0..1.0)),
        };
        let mut costs: Vec<Vec<f64>> = (0..rows).map(|row| (0..columns).map(|_| cost(row)).collect()).collect();
        costs[0][0] = 10f64.powf(middle);
        let diagonals = [Diagonals::None, Diagonals::Octile][seed as usize % 2];
        let moves: Vec<_> = diagonals.moves().iter().map(|action| action.offset()).collect();
        let expected = relaxed(&costs, Cell::new(0, 0), &moves);

        let builder = MazeBuilder::new(rows, columns).unwrap().costs(costs).unwrap();
        let maze = builder.diagonals(diagonals).start([0, 0]).build().unwrap();
        let mut solvers = [(); 3].map(|()| Solver::new(&maze));
        assert_eq!(solvers[0].earliest().unwrap().to_vec(), expected, "seed {seed}");
        solvers[1].prepare_for(usize::MAX);
        solvers[2] = Solver::new(&maze.to_builder().energy_capacity(1 << 30).build().unwrap());
        for (goal, &expected) in
            maze.shape().cells().zip(&expected).step_by(397).filter(|(goal, _)| maze.tiles().open.has(*goal))
        {
            let field = Solver::new(&maze.between(Cell::new(0, 0), goal).unwrap()).to_go().unwrap();
            let is_near = goal.row + goal.column < 25;
            let searched = solvers.iter_mut().take(2 + usize::from(is_near)).map(|it| it.solve_between([0, 0], goal));
            for (nth, solution) in searched.chain([field.solve([0, 0])]).enumerate() {
                let found = solution.unwrap().time().map_or(f64::INFINITY, |time| time.as_f64());
                assert!(
                    found == expected || (found / expected - 1.0).abs() < 1e-11,
                    "seed {seed}, {nth}: {found} {expected}"
                );
            }
        }
    }
}
