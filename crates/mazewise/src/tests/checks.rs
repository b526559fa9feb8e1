//! Soft-locks, things out of reach and reasons, against the naive solver.

use super::engines::{assert_same, every_method, with_fewer_guarantees};
use super::naive::{Graph, Level, Spot};
use super::random::{self, EVERYTHING, Mix, cell};
use super::random_tiles;
use super::{mazes, rounds};
use crate::{Action, Cell, Reason, Solver, Status, Strictness, Unreached};

/// Returns how many kinds of soft-lock the level has.
fn compare(level: &Level) -> Option<usize> {
    let playing = level.explore(vec![level.begin()], true)?;
    let roaming = level.explore(vec![level.begin()], false)?;
    let walkers: Vec<_> = playing.walkers.iter().map(|(walker, _)| walker.clone()).collect();
    let is_solvable = playing.walkers.iter().any(|(walker, time)| level.has_finished(walker) && level.in_time(*time));
    let maze = mazes::maze(level);
    let [usual, _, eager, _] = every_method();
    let mut solvers = [
        Solver::new(&maze).limits(usual),
        Solver::new(&maze).limits(eager),
        Solver::new(&with_fewer_guarantees(&maze, level)),
    ];
    let mut found = 0;
    for kind in [Strictness::Hard, Strictness::Strict] {
        let stuck = level.stuck(&walkers, kind == Strictness::Hard)?;
        let expected = stuck.iter().position(|&stuck| stuck && is_solvable).map(|first| playing.walkers[first].1);
        found += usize::from(expected.is_some());
        for solver in &mut solvers {
            let report = solver.check(kind).unwrap();
            assert_eq!((report.limit(), report.is_eased()), (None, false), "{level:?}");
            assert_eq!(report.solution().status() == Status::Solved, is_solvable);
            assert_same(report.softlock().map(|softlock| softlock.time().as_f64()), expected, (kind, level));
            if let Some(softlock) = report.softlock() {
                assert!(stuck[playing.numbers[&level.follow(softlock.route()).unwrap().0]], "{softlock} {level:?}");
            }
            assert_unreached(level, &roaming, report.unreached().unwrap());
        }
    }
    for solver in &mut solvers {
        let reason = solver.reason().unwrap();
        assert_eq!(reason.is_none(), is_solvable);
        if let Some(reason) = reason {
            assert_reason(level, &roaming, &reason);
        }
    }
    Some(found)
}

fn assert_unreached(level: &Level, roaming: &Graph, unreached: &[Unreached]) {
    let mut passed = vec![level.start];
    for (walker, _) in &roaming.walkers {
        for action in Action::ALL {
            let mut path = Vec::new();
            if level.act_along(walker, action, &mut path).is_some() {
                passed.append(&mut path);
            }
        }
    }
    let is_listed = |kind, spot: Spot| unreached.iter().any(|thing| thing.cell == cell(spot) && thing.kind == kind);
    for &goal in &level.goals {
        assert_eq!(is_listed("goal", goal), roaming.walkers.iter().all(|it| it.0.at != goal), "{goal:?} {level:?}");
    }
    for key in level.spots().filter(|&spot| matches!(level.symbol(spot), Some('a'..='f'))) {
        assert_eq!(is_listed("key", key), !passed.contains(&key), "{key:?} {level:?}");
    }
}

fn assert_reason(level: &Level, roaming: &Graph, reason: &Reason) {
    let (nearest, route) = reason.approach().unwrap();
    assert_eq!(cell(level.follow(route).unwrap().0.at), nearest);
    if !level.collect_keys && !level.goals.is_empty() {
        let distance = |from: Cell| level.goals.iter().map(|&goal| cell(goal).manhattan(from)).min();
        let on_floor = roaming.walkers.iter().filter(|(walker, _)| level.symbol(walker.at) != Some('#'));
        let in_time = on_floor.filter(|(_, time)| level.in_time(*time));
        let least = in_time.map(|(walker, _)| distance(cell(walker.at))).min().unwrap();
        assert_eq!(distance(nearest), least, "{nearest} {level:?}");
    }
    if let Some((maze, time)) = reason.mended() {
        assert_eq!(maze.solve().unwrap().time(), Some(time));
    }
}

fn sweep(count: u64, always: &[Mix], sometimes: &[Mix]) {
    let found: usize =
        rounds(count).filter_map(|seed| compare(&random::level(!seed >> 1, [5, 6], always, sometimes))).sum();
    assert!(found as u64 > count / 20, "only {found} soft-locks in {count} levels");
}

#[test]
fn any_mix_of_rules() {
    sweep(700, &[], &EVERYTHING);
}

#[test]
fn any_mix_of_tiles() {
    let found: usize = rounds(1200).filter_map(|seed| compare(&random_tiles::any(!seed >> 1, [4, 6]))).sum();
    assert!(found > 150, "only {found} soft-locks");
}

#[test]
fn keys_on_plain_floor() {
    sweep(400, &[Mix::Keys], &[Mix::Body, Mix::Diagonals, Mix::Costs, Mix::Energy]);
}

#[test]
fn single_use_shields() {
    sweep(300, &[Mix::Shields], &[Mix::Keys, Mix::Energy, Mix::Climbs, Mix::Costs, Mix::Body]);
}

#[test]
fn shields_that_outlast_any_route() {
    let level = |seed| random::level(seed, [3, 4], &[Mix::Shields], &[Mix::Keys, Mix::Energy, Mix::Climbs]);
    let found: usize = rounds(200).filter_map(|seed| compare(&Level { ticks: 10 + seed % 40, ..level(seed) })).sum();
    assert!(found > 5, "only {found} soft-locks");
}

#[test]
fn timing_around_a_shrink() {
    sweep(250, &[Mix::Shrinking], &[Mix::Shields, Mix::Pulses, Mix::Keys, Mix::Costs, Mix::Diagonals]);
}

#[test]
fn medium_levels() {
    let found: usize = rounds(40).filter_map(|seed| compare(&random::medium(seed, &[Mix::Keys]))).sum();
    assert!(found > 2, "only {found} soft-locks");
}
