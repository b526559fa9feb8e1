//! Several starts, starts on walls, and ends with values, each against one plain search for each end.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::engines::assert_same;
use super::naive::Level;
use super::random::{self, EVERYTHING, Mix, cell, pick};
use super::random_tiles::{self, Feature};
use super::{mazes, rounds};
use crate::maze::Guarantees;
use crate::{Action, Cell, Maze, Report, Route, Solver, Strictness, Tile, Time};

fn level(seed: u64) -> Level {
    let steady = || random::level(seed, [7, 7], &[], &[Mix::Diagonals, Mix::Costs, Mix::Traps, Mix::Body]);
    match seed % 4 {
        0 => random_tiles::any(seed, [4, 5]),
        1 => random::level(seed, [5, 5], &[], &EVERYTHING),
        2 => random_tiles::with(steady(), seed, &[Feature::RealCosts]),
        _ => steady(),
    }
}

/// A maze, and up to six cells on which a walker may start.
fn cases(count: u64) -> impl Iterator<Item = (Level, Maze, Vec<Cell>, ChaCha8Rng)> {
    rounds(count).map(|seed| {
        let (level, mut rng) = (level(seed), ChaCha8Rng::seed_from_u64(seed));
        let maze = mazes::maze(&level);
        let open = Vec::from_iter(maze.shape().cells().filter(|&cell| maze.check_start(cell).is_ok()));
        let cells = Vec::from_iter((0..rng.random_range(1..7)).map(|_| pick(&mut rng, &open)));
        (level, maze, cells, rng)
    })
}

fn least(times: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    times.flatten().reduce(f64::min)
}

fn best(maze: &Maze) -> Option<f64> {
    maze.solve().unwrap().time().map(Time::as_f64)
}

#[test]
fn the_best_of_several_starts_is_found_and_replayed() {
    for (level, maze, starts, _) in cases(400).filter(|case| case.1.playable().is_ok()) {
        let all = maze.to_builder().starts(starts.clone()).build().unwrap();
        let solution = all.solve().unwrap();
        assert_same(
            best(&all),
            least(starts.iter().map(|&start| best(&maze.to_builder().start(start).build().unwrap()))),
            &level,
        );
        if let Some(route) = solution.route() {
            assert_same(all.replay(route).unwrap().result().ok().map(Time::as_f64), best(&all), &level);
            assert_eq!(solution.path()[0], solution.start());
        }
        if let Ok(text) = all.to_level() {
            assert_eq!(text.parse::<Maze>().unwrap().starts(), all.starts(), "{text}");
        }
    }
}

#[test]
fn a_level_is_judged_from_each_of_its_starts() {
    let mut stuck = 0;
    for (level, maze, starts, _) in cases(150).filter(|case| case.1.playable().is_ok()) {
        let check = |starts: Vec<Cell>| {
            Solver::new(&maze.to_builder().starts(starts).build().unwrap()).check(Strictness::Strict).unwrap()
        };
        let (all, each) = (check(starts.clone()), Vec::from_iter(starts.iter().map(|&start| check(vec![start]))));
        assert_eq!(all.failed(), each.iter().any(Report::failed), "{starts:?} {level:?}");
        assert_eq!(all.softlock().is_some(), each.iter().any(|it| it.softlock().is_some()), "{starts:?} {level:?}");
        let things = |report: &Report| {
            Vec::from_iter(report.unreached().unwrap().iter().filter(|it| it.kind == "key").map(|it| it.cell))
        };
        let mut from_all = things(&each[0]);
        from_all.retain(|cell| each.iter().all(|report| things(report).contains(cell)));
        assert_eq!(things(&all), from_all, "{starts:?} {level:?}");
        for way in all.softlocks() {
            assert_eq!(
                Solver::new(&maze).solve_after(way.start(), way.route()).unwrap().time(),
                None,
                "{way} {level:?}"
            );
            stuck += 1;
        }
    }
    assert!(stuck > 20, "only {stuck} soft-locks were met");
}

#[test]
fn the_best_way_on_from_a_game_in_progress_is_found() {
    for (level, maze, _, mut rng) in cases(400).filter(|case| case.1.playable().is_ok()) {
        let (mut walker, mut time, mut played) = (level.begin(), 0.0, Route::EMPTY);
        for action in (0..rng.random_range(0..24)).map(|_| pick(&mut rng, &Action::ALL)) {
            let Some((next, took)) = level.act(&walker, action).filter(|_| !level.has_finished(&walker)) else {
                continue;
            };
            (walker, time) = (next, time + took);
            played.push(action, 1);
        }
        let game = maze.play(cell(level.start), &Vec::from_iter(played.runs()));
        assert_eq!((game.taken, game.trace.last().cell), (played.runs().len(), cell(walker.at)), "{played} {level:?}");
        for (action, end) in game.choices {
            assert_eq!(end, level.act(&walker, action).map(|next| cell(next.0.at)), "{played}, {action} {level:?}");
        }
        let Some(graph) = level.explore(vec![walker], true) else { continue };
        let finished =
            graph.walkers.iter().find(|(walker, more)| level.has_finished(walker) && level.in_time(time + more));
        let expected = finished.map(|it| time + it.1);
        let best = Solver::new(&maze).solve_after(cell(level.start), &played).unwrap();
        assert_same(best.time().map(Time::as_f64), expected, (&played, &level));
        assert_same(best.route().and_then(|route| level.follow(route)).map(|it| it.1), expected, (&played, &level));
    }
}

#[test]
fn a_walker_can_leave_a_wall() {
    for (mut level, maze, ..) in cases(400).filter(|case| case.1.playable().is_ok()) {
        let start = level.start;
        if level.goals.contains(&start)
            || level.traits.contains_key(&start)
            || level.traits.values().any(|it| it.to == Some(start))
        {
            continue;
        }
        let Ok(blocked) = maze.to_builder().tile(cell(start), Tile::Wall).blocked_start(true).build() else { continue };
        level.map[start.0 as usize][start.1 as usize] = '#';
        level.real_costs.remove(&start);
        level.spread_fire();
        let Some(graph) = level.explore(vec![level.begin()], false) else { continue };
        let finished = graph.walkers.iter().find(|(walker, time)| level.has_finished(walker) && level.in_time(*time));
        if blocked.playable().is_ok() {
            assert_same(best(&blocked), finished.map(|it| it.1), &level);
        }
    }
}

#[test]
fn each_goal_adds_its_value() {
    for (level, maze, goals, mut rng) in cases(200) {
        let values = if rng.random() { [0.0, 2.0, 5.0] } else { [0.0, 0.75, 3.5] };
        let goals = Vec::from_iter(goals.into_iter().map(|goal| (goal, pick(&mut rng, &values))));
        let field = Solver::new(&maze).to_go_valued(goals.clone()).unwrap();
        for start in maze.shape().cells().filter(|&cell| maze.check_start(cell).is_ok()) {
            let by = |&(goal, value): &(Cell, f64)| Some(best(&maze.between(start, goal).unwrap())? + value);
            let expected = least(goals.iter().map(by));
            assert_same(field.get(start).map(Time::as_f64), expected, (start, &goals, &level));
            assert_same(field.solve(start).unwrap().time().map(Time::as_f64), expected, (start, &goals, &level));
        }
    }
}

#[test]
fn each_walker_sets_out_at_its_time() {
    let mut compared = 0;
    for (level, maze, starts, mut rng) in cases(400) {
        let starts = Vec::from_iter(starts.into_iter().map(|start| (start, f64::from(rng.random_range(0..6)))));
        let times = Solver::new(&maze).earliest_from_timed(starts.clone()).unwrap();
        let is_timeless = maze.guarantees(Guarantees::STILL_MAP | Guarantees::ONE_SIZE) && level.deadline.is_none();
        let alone = |&(start, time): &(Cell, f64)| match is_timeless {
            true => (Solver::new(&maze).earliest_from([start]).unwrap(), time),
            false => (Solver::new(&maze).earliest_from_timed([(start, time)]).unwrap(), 0.0),
        };
        let each = Vec::from_iter(starts.iter().map(alone));
        for cell in maze.shape().cells() {
            let expected = least(each.iter().map(|(times, later)| Some(times.get(cell)?.as_f64() + later)));
            assert_same(times.get(cell).map(Time::as_f64), expected, (cell, &starts, &level));
        }
        compared += usize::from(is_timeless);
    }
    assert!(compared > 200, "only {compared} were compared with a plain search");
}

#[test]
fn a_late_walker_meets_the_map_as_it_is_then() {
    let maze: Maze = "map = '.^.'\n[legend]\n'^' = { trap_from = 3 }".parse().unwrap();
    let times = |time| Solver::new(&maze).earliest_from_timed([([0, 0], time)]).unwrap().to_vec();
    assert_eq!([times(1.0), times(2.0)], [[1.0, 2.0, 3.0], [2.0, f64::INFINITY, f64::INFINITY]]);
}
