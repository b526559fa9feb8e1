//! Forces each engine that accepts a level, and each vector width, against the naive solver.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::{RngExt, SeedableRng};

use super::naive::{Level, PLATES};
use super::random::{self, EVERYTHING, Mix, cell};
use super::random_tiles::{self, Feature};
use super::{mazes, rounds};
use crate::budget::{Budget, Thresholds};
use crate::grid::classify::every_level;
use crate::maze::Guarantees;
use crate::search::cell_astar::CellAstar;
use crate::search::{self, Engine, Outcome, bit_bfs, resource};
use crate::{Action, Limits, Maze, Route};

pub fn assert_same(found: Option<f64>, expected: Option<f64>, context: impl std::fmt::Debug) {
    let agree = found.zip(expected).map_or(found == expected, |(found, expected)| (found - expected).abs() < 1e-6);
    assert!(agree, "found {found:?}, expected {expected:?}: {context:?}");
}

fn assert_best(level: &Level, maze: &Maze, outcome: Outcome, expected: Option<f64>, engine: Engine) {
    let found = outcome.unwrap();
    let time = found.as_ref().map(|found| maze.units().time(found.time));
    assert_same(time.map(|time| time.as_f64()), expected, (engine, level));
    if let Some(route) = found.and_then(|found| found.route) {
        assert_eq!(maze.replay(&route).unwrap().result().ok(), time, "{engine:?} {route} {level:?}");
        assert!(level.follow(&route).is_some_and(|(walker, _)| level.has_finished(&walker)), "{route} {level:?}");
    }
}

fn resource_methods() -> impl Iterator<Item = (resource::Method, fearless_simd::Level)> {
    every_level().into_iter().flat_map(|width| [(resource::Method::Rounds, width), (resource::Method::ByteBfs, width)])
}

/// The defaults, and thresholds at which a small level gets the methods meant for a large one.
pub fn every_method() -> [Limits; 4] {
    let usual = Thresholds::USUAL;
    let probing = Thresholds { probe_work: 1 << 40, short_probe_work: 1 << 40, work_before_squares: None, ..usual };
    let eager = Thresholds {
        probe_work: 0,
        most_toured_keys: 0,
        percent_before_jumps: 0,
        states_before_waves: [0, 0],
        work_before_single_keys: 0,
        ..usual
    };
    let hesitant = Thresholds {
        probe_work: 40,
        most_cells_counted_singly: 0,
        most_field_cells: 1500,
        work_before_single_keys: 300,
        ..usual
    };
    [usual, probing, eager, hesitant].map(Thresholds::limits)
}

/// What a new rule would leave of the guarantees. A search that can't know when the map repeats may not end.
pub fn with_fewer_guarantees(maze: &Maze, level: &Level) -> Maze {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(level.spots().count() as u64 + level.ticks + level.every);
    let lost = Guarantees::all().iter().filter(|_| rng.random_bool(0.25)).collect::<Guarantees>();
    maze.without_guarantees(lost - Guarantees::FORESEEN_MAP)
}

/// Returns whether `wanted` took the level and it had a route.
pub fn compare(level: &Level, wanted: Engine) -> bool {
    let Some(graph) = level.explore(vec![level.begin()], false) else { return false };
    let in_time = || graph.walkers.iter().filter(|(_, time)| level.in_time(*time));
    let expected = in_time().find(|(walker, _)| level.has_finished(walker)).map(|&(_, time)| time);
    let first_times: HashMap<_, _> = in_time().rev().map(|(walker, time)| (walker.at, *time)).collect();
    let start = cell(level.start);
    let check = |maze: &Maze, limits: &Limits| {
        let budget = &Budget::new(limits, Arc::default());
        assert_best(level, maze, search::best(maze, start, true, budget), expected, Engine::pick(maze, start));
        assert_best(level, maze, search::best(maze, start, false, budget), expected, Engine::pick(maze, start));
        let relaxed = search::earliest(maze, &[start], budget).unwrap();
        for engine in Engine::ALL.into_iter().filter(|engine| engine.accepts(maze, start)) {
            assert_best(level, maze, engine.best(maze, start, false, budget), expected, engine);
            assert_best(level, maze, engine.best(maze, start, true, budget), expected, engine);
            let times = engine.earliest(maze, start, budget).unwrap();
            for (spot, times) in level.spots().flat_map(|spot| [(spot, &times), (spot, &relaxed)]) {
                let time = Some(times[maze.shape().index(cell(spot))]).filter(|&time| time != u64::MAX);
                let time = time.map(|time| maze.units().time(time).as_f64());
                assert_same(time, first_times.get(&spot).copied(), (engine, spot, level));
            }
        }
    };
    let maze = mazes::maze(level);
    let methods = every_method();
    for limits in &methods {
        check(&maze, limits);
    }
    check(&with_fewer_guarantees(&maze, level), &methods[0]);

    let budget = &Budget::new(&methods[0], Arc::default());
    if Engine::BitBfs.accepts(&maze, start) && level.deadline.is_none() {
        for width in every_level() {
            assert_best(level, &maze, bit_bfs::best_at(width, &maze, start, true, budget), expected, Engine::BitBfs);
        }
    }
    if Engine::Resource.accepts(&maze, start) && level.deadline.is_none() {
        for method in resource_methods() {
            assert_best(
                level,
                &maze,
                resource::best_by(method, &maze, start, true, budget),
                expected,
                Engine::Resource,
            );
        }
    }
    expected.is_some() && wanted.accepts(&maze, start)
}

fn sweep(wanted: Engine, count: u64, side: [i32; 2], always: &[Mix], sometimes: &[Mix]) {
    let solved = rounds(count).filter(|&seed| compare(&random::level(seed, side, always, sometimes), wanted)).count();
    assert!(solved as u64 > count / 8, "only {solved} of {count} levels had a route for {wanted:?}");
}

#[test]
fn bit_bfs() {
    let rules = [Mix::Shrinking, Mix::Shrinking, Mix::Body, Mix::Traps, Mix::Deadline, Mix::Goals];
    sweep(Engine::BitBfs, 400, [10, 10], &[], &rules);
    sweep(Engine::BitBfs, 40, [7, 140], &[], &rules);
    sweep(Engine::BitBfs, 40, [100, 7], &[], &rules);
}

#[test]
fn resource() {
    for rule in [Mix::Shields, Mix::Energy, Mix::Climbs] {
        sweep(Engine::Resource, 400, [7, 7], &[rule], &[Mix::Traps, Mix::Deadline]);
    }
    sweep(Engine::Resource, 40, [4, 40], &[Mix::Shields], &[]);
    sweep(Engine::Resource, 40, [40, 4], &[Mix::Shields], &[]);
}

#[test]
fn cell_astar() {
    sweep(
        Engine::CellAstar,
        500,
        [9, 9],
        &[],
        &[Mix::Diagonals, Mix::Diagonals, Mix::Body, Mix::Costs, Mix::Traps, Mix::Deadline],
    );
}

/// Tables are checked against the earliest times, which are checked against the naive solver.
#[test]
fn prepared_tables_change_no_time() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
    for seed in rounds(240) {
        let rules: &[_] =
            if seed % 2 == 0 { &[Mix::Diagonals, Mix::Body, Mix::Costs, Mix::Traps] } else { &[Mix::Body] };
        let mut level = random::level(seed, [40, 70], &[], rules);
        if seed % 2 == 1 {
            level.diagonals = crate::Diagonals::Octile;
        }
        let dear = level.spots().filter(|&spot| seed % 8 == 0 && level.symbol(spot) == Some('9'));
        let maze = mazes::maze(&level)
            .to_builder()
            .tiles(dear.map(|spot| (cell(spot), crate::Tile::Cost(40_000))))
            .build()
            .unwrap();
        let (mut plain, mut prepared) = (crate::Solver::new(&maze), crate::Solver::new(&maze));
        prepared.prepare_for(usize::MAX);
        let (start, earliest) = (cell(level.start), plain.earliest().unwrap());
        let last = maze.tiles().open.cells().last().unwrap_or(start);
        let kept = |solution: crate::Solution| (solution.time(), solution.route().is_some());
        assert_eq!(prepared.batch_times(&[(start, last)], None, |it| kept(it.unwrap())), [(earliest.get(last), false)]);
        for goal in level.spots().filter(|&spot| level.symbol(spot) != Some('#') && rng.random_bool(0.03)).map(cell) {
            for solver in [&mut plain, &mut prepared] {
                let solution = solver.solve_between(start, goal).unwrap();
                assert_eq!(solution.time(), earliest.get(goal), "{goal} {level:?}");
                let replayed = |route| maze.between(start, goal).unwrap().replay(route).unwrap().result().unwrap();
                assert_eq!(solution.route().map(replayed), solution.time());
            }
        }
    }
}

/// These maps get sweeps, which are checked as the tables are, at each vector width.
#[test]
fn scattered_obstacles_change_no_time() {
    use crate::{Corners, Diagonals, MazeBuilder};
    let (limits, mut found) = (Limits::new(), 0);
    for seed in rounds(60) {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let (rows, columns, odds) = (rng.random_range(2..90), rng.random_range(2..90), rng.random_range(0.05..0.3));
        let walls: Vec<u8> = (0..rows * columns).map(|_| rng.random_bool(odds).into()).collect();
        let diagonals = [Diagonals::Octile, Diagonals::None, Diagonals::Octile, Diagonals::Tick][seed as usize % 4];
        let corners = [Corners::Avoid, Corners::Brush, Corners::Squeeze][seed as usize % 3];
        let builder = MazeBuilder::from_walls(rows, columns, &walls).unwrap().diagonals(diagonals).corners(corners);
        let (maze, budget) = (builder.build().unwrap(), &Budget::new(&limits, Arc::default()));
        let floor: Vec<_> = maze.tiles().open.cells().collect();
        let mut pick = || floor[rng.random_range(0..floor.len())];
        let (start, mut prepared) = (pick(), CellAstar::prepared(&maze, budget).unwrap());
        let times = Engine::CellAstar.earliest(&maze, start, budget).unwrap();
        for width in every_level().repeat(8) {
            let query = maze.between(start, pick()).unwrap();
            let expected = Some(times[maze.shape().index(query.goals[0])]).filter(|&time| time != u64::MAX);
            prepared.level = width;
            let best = prepared.best(&query, start, budget).unwrap();
            assert_eq!(best.as_ref().map(|best| best.time), expected, "seed {seed}: {query:?}");
            if let Some(best) = best {
                let replayed = query.replay(&best.route.unwrap()).unwrap().result().ok();
                assert_eq!(replayed, Some(maze.units().time(best.time)), "seed {seed}: {query:?}");
                found += 1;
            }
        }
    }
    assert!(found > 1000, "only {found} queries had a route");
}

#[test]
fn any_mix_of_rules() {
    sweep(Engine::StateAstar, 1500, [6, 6], &[], &EVERYTHING);
}

#[test]
fn any_mix_of_tiles() {
    let solved = rounds(2500).filter(|&seed| compare(&random_tiles::any(seed, [5, 6]), Engine::StateAstar)).count();
    assert!(solved > 600, "only {solved} levels had a route");
}

fn sweep_tiles(wanted: Engine, count: u64, side: [i32; 2], rules: &[Mix], features: &[Feature]) {
    let level = |seed| {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let features: Vec<_> =
            features.iter().copied().filter(|_| rng.random_bool(2.0 / features.len() as f64)).collect();
        random_tiles::with(random::level(seed, side, &[], rules), seed, &features)
    };
    let solved = rounds(count).filter(|&seed| compare(&level(seed), wanted)).count();
    assert!(solved as u64 > count / 8, "only {solved} of {count} levels had a route for {wanted:?}");
}

#[test]
fn mode_astar() {
    use Feature::*;
    let features =
        [OneWay, Fences, Ice, Ice, Conveyors, Links, Closings, Fire, Health, Levers, Potions, Restless, Turning];
    sweep_tiles(Engine::ModeAstar, 400, [9, 12], &[Mix::Pulses, Mix::Costs], &features);
    sweep_tiles(Engine::ModeAstar, 200, [7, 8], &[Mix::Shields, Mix::Energy, Mix::Climbs, Mix::Goals], &features);
    sweep_tiles(
        Engine::ModeAstar,
        800,
        [6, 8],
        &[Mix::Pulses, Mix::Shields],
        &[Openings, Openings, Openings, Restless, Restless, Pace, Ice, Turning, Potions],
    );
    sweep_tiles(Engine::ModeAstar, 40, [4, 150], &[], &[Ice, Ice, Turning]);
    for side in [[5, 80], [80, 5]] {
        sweep_tiles(Engine::ModeAstar, 50, side, &[Mix::Pulses, Mix::Costs], &[Links, Levers, Restless, Turning]);
    }
}

/// A walker that may not wait, with plain floor around its start to pace on.
#[test]
fn pacing_until_a_trap_ends() {
    use Feature::*;
    let level = |seed| {
        let features = [Openings, Restless, [Turning, Pace, Costs, Links][seed as usize % 4]];
        let mut level = random_tiles::with(random::level(seed, [4, 8], &[], &[Mix::Pulses]), seed, &features);
        let start = cell(level.start);
        level.traits.retain(|&spot, traits| cell(spot).manhattan(start) > 1 || traits.to.is_some());
        level
    };
    let solved = rounds(400).filter(|&seed| compare(&level(seed), Engine::ModeAstar)).count();
    assert!(solved > 60, "only {solved} levels had a route");
}

#[test]
fn timing_around_timed_traps() {
    use Feature::*;
    let rules = [Mix::Shields, Mix::Pulses, Mix::Patrols, Mix::Shrinking];
    sweep_tiles(Engine::StateAstar, 500, [4, 6], &rules, &[Openings, Openings, Closings, Closings, Fire, Ice, Turning]);
}

#[test]
fn waypoints_by_stairs_and_ledges() {
    use Feature::*;
    let features = [Links, Links, OneWay, Fences, Conveyors, Coins, Levers];
    let level = |seed| {
        let chosen = [features[seed as usize % 7], features[seed as usize / 7 % 7], features[seed as usize / 49 % 7]];
        random_tiles::with(random::level(seed, [5, 8], &[Mix::Keys], &[Mix::Diagonals, Mix::Costs]), seed, &chosen)
    };
    let solved = rounds(350).filter(|&seed| compare(&level(seed), Engine::StateAstar)).count();
    assert!(solved > 60, "only {solved} levels had a route");
}

#[test]
fn key_astar() {
    let level = |seed| {
        let level = random::medium(seed, &[Mix::Keys]);
        let plain =
            Level { map: level.map, start: level.start, goals: level.goals, ..random::level(seed, [1, 1], &[], &[]) };
        let mut plain = Level { collect_keys: true, consume_keys: false, most_walkers: 12_000, ..plain };
        plain.map.iter_mut().flatten().filter(|symbol| "%^v".contains(**symbol)).for_each(|symbol| *symbol = '.');
        if seed % 2 == 0 && plain.map.iter().flatten().any(|&symbol| symbol == 'a') {
            plain.goals.clear();
        }
        plain
    };
    let solved = rounds(200).filter(|&seed| compare(&level(seed), Engine::KeyAstar)).count();
    assert!(solved > 40, "only {solved} levels had a route");
}

/// A boost, with each other rule in turn.
#[test]
fn speed_pads() {
    use Feature::*;
    let level = |seed| {
        let features = [Potions, Pace, random_tiles::FEATURES[1 + seed as usize % 19]];
        random_tiles::with(
            random::level(seed, [5, 8], &[], &[Mix::Keys, Mix::Costs, Mix::Climbs, Mix::Pulses]),
            seed,
            &features,
        )
    };
    let solved = rounds(900).filter(|&seed| compare(&level(seed), Engine::StateAstar)).count();
    assert!(solved > 200, "only {solved} levels had a route");
}

#[test]
fn counters_that_fade() {
    use Feature::*;
    sweep_tiles(
        Engine::StateAstar,
        900,
        [4, 6],
        &[Mix::Keys, Mix::Costs],
        &[Potions, Potions, Potions, Turning, Coins],
    );
}

/// Gates and slides that are far enough apart to have nothing to do with each other, and some that aren't.
#[test]
fn a_few_slides_among_gates() {
    use Feature::*;
    let level = |seed| {
        let features = [Ice, [Levers, Crumble, Coins, Blocks][seed as usize % 4]];
        let mut level =
            random_tiles::with(random::level(seed, [4, 9], &[], &[Mix::Keys, Mix::Diagonals]), seed, &features);
        level.traits.iter_mut().for_each(|(spot, traits)| traits.ice &= spot.1 < 2);
        level
    };
    let solved = rounds(500).filter(|&seed| compare(&level(seed), Engine::StateAstar)).count();
    assert!(solved > 100, "only {solved} levels had a route");
}

/// How many of the levels that have a route were searched as some relaxation whose description has these words.
fn count_relaxed(levels: impl Iterator<Item = Level>, words: &'static str) -> usize {
    let is_relaxed = |level: &Level| {
        let was_logged = Arc::new(AtomicBool::new(false));
        let flag = was_logged.clone();
        let limits = Limits::new().log(move |line| _ = flag.fetch_or(line.contains(words), Ordering::Relaxed));
        search::best(&mazes::maze(level), cell(level.start), true, &Budget::new(&limits, Arc::default())).unwrap();
        was_logged.load(Ordering::Relaxed)
    };
    levels.filter(|level| compare(level, Engine::StateAstar) && is_relaxed(level)).count()
}

#[test]
fn blocks_that_may_stop_a_slide() {
    use Feature::*;
    let level = |seed| {
        let features = [Blocks, [Ice, Conveyors][seed as usize % 2], random_tiles::FEATURES[seed as usize / 2 % 20]];
        let rules = [Mix::Keys, Mix::Diagonals, Mix::Climbs, Mix::Pulses];
        let mut level = random_tiles::with(random::level(seed, [4, 6], &[], &rules), seed, &features);
        level.needs.retain(|&(counter, _)| counter != PLATES);
        if level.goals.is_empty() {
            level.goals.extend(level.spots().filter(|&spot| level.symbol(spot) != Some('#')).last());
        }
        for traits in level.traits.values_mut() {
            (traits.plate, traits.needs) = (false, traits.needs.filter(|&(counter, _)| counter != PLATES));
        }
        level
    };
    let relaxed = count_relaxed(rounds(800).map(level), "blocks and slides");
    assert!(relaxed > 60, "only {relaxed} levels were relaxed");
}

/// A line of doors across the map, with too few keys for them all, and a key beyond it that must be collected.
#[test]
fn a_choice_of_doors() {
    let level = |seed| {
        let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut level = Level { consume_keys: true, collect_keys: true, ..random::level(seed, [1, 1], &[], &[]) };
        let mut symbol = |row, column| match row {
            2 if column % 2 == 0 && rng.random_bool(0.8) => 'A',
            2 => '#',
            _ => ['.', '.', '.', '.', '.', '.', '#', '3'][rng.random_range(0..8)],
        };
        level.map = (0..5).map(|row| (0..9).map(|column| symbol(row, column)).collect()).collect();
        for (rows, key) in [(0..2, 'a'), (0..2, ['a', '.', '.'][seed as usize % 3]), (3..5, 'b'), (0..5, 'c')] {
            level.map[rng.random_range(rows)][rng.random_range(1..8)] = key;
        }
        (level.map[0][0], level.map[0][8], level.start, level.goals) = ('.', '.', (0, 0), vec![(0, 8)]);
        let feature = random_tiles::FEATURES[seed as usize / 2 % 20];
        // On a still map the search would jump from door to door instead, so there is a pulse.
        (level.map[1][0], level.pulses[0]) = ('^', vec![true, false]);
        if seed % 2 == 0 { level } else { random_tiles::with(level, seed, &[feature]) }
    };
    let relaxed = count_relaxed(rounds(400).map(level), "walled up");
    assert!(relaxed > 20, "only {relaxed} levels were split into cases");
}

#[test]
fn real_costs() {
    use Feature::*;
    let rules = [Mix::Diagonals, Mix::Body, Mix::Costs, Mix::Traps, Mix::Deadline, Mix::Goals];
    let steady = |seed| random_tiles::with(random::level(seed, [9, 9], &[], &rules), seed, &[RealCosts]);
    assert!(rounds(300).filter(|&seed| compare(&steady(seed), Engine::CellAstar)).count() > 60);
    let changing = |seed| {
        let level = random::level(
            seed,
            [5, 7],
            &[],
            &[Mix::Keys, Mix::Keys, Mix::Energy, Mix::Climbs, Mix::Diagonals, Mix::Steering],
        );
        random_tiles::with(level, seed, &[RealCosts, random_tiles::FEATURES[seed as usize % 20]])
    };
    assert!(rounds(400).filter(|&seed| compare(&changing(seed), Engine::StateAstar)).count() > 80);
}

#[test]
fn counters_on_plain_floor() {
    use Feature::*;
    sweep_tiles(
        Engine::StateAstar,
        400,
        [5, 7],
        &[Mix::Keys, Mix::Body, Mix::Diagonals],
        &[Coins, Levers, Health, AnyCounter],
    );
}

#[test]
fn keys_on_plain_floor() {
    sweep(Engine::StateAstar, 400, [6, 7], &[Mix::Keys], &[Mix::Body, Mix::Diagonals, Mix::Costs, Mix::Traps]);
}

#[test]
fn medium_levels() {
    let solved = rounds(60).filter(|&seed| compare(&random::medium(seed, &[]), Engine::StateAstar)).count();
    let with_keys = rounds(60).filter(|&seed| compare(&random::medium(seed, &[Mix::Keys]), Engine::StateAstar)).count();
    assert!(solved > 8 && with_keys > 8, "only {solved} and {with_keys} levels had a route");
}

/// A set of their items takes several words.
#[test]
fn a_hundred_spent_keys_and_doors() {
    let solved = rounds(20).filter(|&seed| compare(&random::corridor_of_doors(seed), Engine::StateAstar)).count();
    assert!(solved > 3, "only {solved} levels had a route");
}

#[test]
fn timing_around_a_shrink() {
    sweep(Engine::StateAstar, 400, [5, 7], &[Mix::Shrinking], &[Mix::Shields, Mix::Pulses, Mix::Patrols, Mix::Costs]);
}

/// Too large for the naive solver, so the engine for whole states, which is tested against it, stands in.
#[test]
fn engines_agree_on_large_levels() {
    let limits = Limits::new();
    for seed in rounds(300) {
        let rule = [Mix::Shields, Mix::Shields, Mix::Shrinking, Mix::Climbs, Mix::Energy][seed as usize % 5];
        let mut level = random::level(seed, [90, 150], &[rule], &[]);
        level.ticks = [level.ticks, level.ticks, 60, 61, 252, 253, 300, 1_000_000_000][seed as usize / 5 % 8];
        level.capacity = level.capacity.map(|_| level.ticks * 4);
        assert_matches_whole_states(&level, &limits);
    }
}

fn assert_matches_whole_states(level: &Level, limits: &Limits) {
    let (maze, start, budget) = (mazes::maze(level), cell(level.start), &Budget::new(limits, Arc::default()));
    let fastest = Engine::pick(&maze, start);
    let expected = Engine::StateAstar.best(&maze, start, false, budget).unwrap().map(|found| found.time);
    let mut outcomes = vec![fastest.best(&maze, start, true, budget)];
    if fastest == Engine::BitBfs {
        outcomes.push(bit_bfs::best_at(fearless_simd::Level::new(), &maze, start, true, budget));
    } else if fastest == Engine::Resource {
        outcomes.extend(resource_methods().map(|method| resource::best_by(method, &maze, start, true, budget)));
    }
    for found in outcomes.into_iter().map(Result::unwrap) {
        assert_eq!(found.as_ref().map(|found| found.time), expected, "{fastest:?} {level:?}");
        if let Some(found) = found {
            assert_eq!(maze.replay(&found.route.unwrap()).unwrap().result().unwrap(), found.time);
        }
    }
}

/// Long rows joined at alternate ends, with stubs off them: the resource search starts again in order of time.
#[test]
fn engines_agree_on_winding_levels() {
    let limits = Limits::new();
    for seed in rounds(60) {
        let mut level =
            random::level(seed, [3, 3], &[[Mix::Shields, Mix::Climbs, Mix::Energy][seed as usize % 3]], &[]);
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut tile = |row: usize, column: usize| match row % 5 {
            0 => b"%$X.."[rng.random_range(0..60usize).min(4).max(if column % 9 == 5 { 0 } else { 3 })],
            _ if column == [69, 0][row / 5 % 2] => b'.',
            1 => b"#%$.."[rng.random_range(0..5)],
            _ => b'#',
        };
        level.map = (0..41).map(|row| (0..70).map(|column| tile(row, column).into()).collect()).collect();
        (level.start, level.goals, level.ticks) = ((0, 0), vec![(40, 69)], if seed % 3 == 0 { 8 } else { 0 });
        level.capacity = level.capacity.map(|_| 30);
        level
            .map
            .iter_mut()
            .flatten()
            .filter(|symbol| seed % 3 > 0 && **symbol == 'X')
            .for_each(|symbol| *symbol = '.');
        assert_matches_whole_states(&level, &limits);
    }
}

#[test]
fn replay_refuses_just_what_the_naive_rules_do() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    for seed in rounds(2000) {
        let level =
            if seed % 2 == 0 { random::level(seed, [6, 6], &[], &EVERYTHING) } else { random_tiles::any(seed, [6, 6]) };
        let (maze, mut route) = (mazes::maze(&level), Route::default());
        for _ in 0..30 {
            let (mut longer, action) = (route.clone(), Action::ALL[rng.random_range(0..10)]);
            longer.push(action, if action == Action::Wait { rng.random_range(1..20) } else { 1 });
            let (trace, naive) = (maze.replay(&longer).unwrap(), level.follow(&longer));
            assert_eq!(
                trace.result().is_err_and(|broken| broken.action.is_some()),
                naive.is_none(),
                "{longer} {level:?}"
            );
            if let Some((walker, time)) = naive {
                assert_same(Some(trace.last().time.as_f64()), Some(time), (&longer, &level));
                assert_eq!(trace.result().is_ok(), level.has_finished(&walker) && level.in_time(time));
                assert_eq!((trace.last().cell, trace.last().facing), (cell(walker.at), walker.facing));
                let counters = trace.counters(trace.steps().len() - 1).map(|(_, value)| value);
                assert!(counters.take(walker.counters.len()).eq(walker.counters), "{longer} {level:?}");
                assert!(trace.events().is_sorted_by_key(|event| event.time), "{longer} {level:?}");
                route = longer;
            }
        }
    }
}
