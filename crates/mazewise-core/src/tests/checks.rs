//! Soft-locks, things out of reach and reasons, against the naive solver.

use std::collections::HashSet;

use super::engines::{assert_same, every_method, with_fewer_guarantees};
use super::naive::{Graph, Level, Spot};
use super::random::{self, EVERYTHING, Mix, cell};
use super::random_tiles;
use super::{mazes, rounds};
use crate::budget::Thresholds;
use crate::maze::Landmark;
use crate::{Action, Cell, Maze, Reason, Report, Solver, Status, Strictness, Unreached};

const BY_STATES: Thresholds = Thresholds { shares_of_checking: Some([1, 0]), ..Thresholds::USUAL };
const BY_TIMES: Thresholds = Thresholds { shares_of_checking: Some([0, 1]), ..Thresholds::USUAL };
const METHODS: [Thresholds; 3] = [BY_STATES, Thresholds { most_ticks_by_regions: None, ..BY_STATES }, BY_TIMES];

/// Returns how many kinds of soft-lock the level has.
pub fn compare(level: &Level) -> Option<usize> {
    let playing = level.explore(vec![level.begin()], true)?;
    let roaming = level.explore(vec![level.begin()], false)?;
    let walkers: Vec<_> = playing.walkers.iter().map(|(walker, _)| walker.clone()).collect();
    let is_solvable = playing.walkers.iter().any(|(walker, time)| level.has_finished(walker) && level.in_time(*time));
    let maze = mazes::maze(level);
    let [usual, _, eager, _] = every_method();
    let with = |thresholds| Solver::new(&maze).limits(Thresholds::limits(thresholds));
    let mut solvers = [
        Solver::new(&maze).limits(usual),
        Solver::new(&maze).limits(eager),
        Solver::new(&with_fewer_guarantees(&maze, level)),
        with(Thresholds { most_ticks_by_regions: None, ..BY_STATES }),
        with(Thresholds { work_for_quickest: 0, regions_before_diving: 1, ..BY_STATES }),
        with(BY_STATES),
        with(BY_TIMES),
    ];
    let mut found = 0;
    for kind in [Strictness::Hard, Strictness::Strict] {
        let stuck = level.stuck(&walkers, kind == Strictness::Hard)?;
        let expected = stuck.iter().position(|&stuck| stuck && is_solvable).map(|first| playing.walkers[first].1);
        found += usize::from(expected.is_some());
        for (number, solver) in solvers.iter_mut().enumerate() {
            let report = solver.check(kind).unwrap();
            assert_eq!((report.limit(), report.eased()), (None, false), "{level:?}");
            assert_eq!(report.solution().status() == Status::Solved, is_solvable);
            assert_eq!(report.softlock().is_some(), expected.is_some(), "{number} {kind:?} {level:?}");
            if report.has_quickest_softlock() {
                assert_same(report.softlock().map(|it| it.time().as_f64()), expected, (number, kind, level));
            }
            assert!(report.has_quickest_softlock() || number == 4);
            if is_solvable {
                assert_ways(level, &playing, &stuck, &report);
            }
            assert_unreached(level, &roaming, report.unreached().unwrap());
        }
    }
    for solver in &mut solvers[..3] {
        let reason = solver.reason().unwrap();
        assert_eq!(reason.is_none(), is_solvable);
        if let Some(reason) = reason {
            assert_reason(level, &roaming, &reason);
        }
    }
    assert_expectations(level, &maze, &playing, is_solvable);
    assert_way_back(level, &maze, &roaming);
    if is_solvable && !maze.world.blocks.is_empty() {
        assert_wasted_blocks(level, &maze, &playing);
    }
    Some(found)
}

/// Each way is stuck after its last action and not before, and a whole list has every cell where that can happen.
fn assert_ways(level: &Level, playing: &Graph, stuck: &[bool], report: &Report) {
    for softlock in report.softlocks() {
        let mut walker = level.begin();
        for action in softlock.route().runs().flat_map(|(action, count)| (0..count).map(move |_| action)) {
            assert!(!level.has_finished(&walker) && !stuck[playing.numbers[&walker]], "{softlock} {level:?}");
            walker = level.act(&walker, action).unwrap().0;
        }
        assert!(stuck[playing.numbers[&walker]], "{softlock} {level:?}");
    }
    if report.has_every_softlock() {
        for (_, action, after) in slips(level, playing, stuck, &[]) {
            let is_listed = report.softlocks().iter().any(|softlock| softlock.cell() == after);
            assert!(is_listed, "`{action}` onto {after} {level:?}");
        }
    }
}

/// Each action that gets a walker stuck and touches none of the `accepted` cells, between its two cells.
fn slips(level: &Level, playing: &Graph, stuck: &[bool], accepted: &[Cell]) -> Vec<(Cell, Action, Cell)> {
    let mut slips = Vec::new();
    let mut is_seen = vec![false; stuck.len()];
    let mut pending = vec![level.begin()];
    while let Some(walker) = pending.pop() {
        if level.has_finished(&walker) || std::mem::replace(&mut is_seen[playing.numbers[&walker]], true) {
            continue;
        }
        for action in Action::ALL {
            let Some((next, _)) = level.act(&walker, action) else { continue };
            let [before, after] = [walker.at, next.at].map(cell);
            if !stuck[playing.numbers[&next]] {
                pending.push(next);
            } else if ![before, before.after(action), after].iter().any(|cell| accepted.contains(cell)) {
                slips.push((before, action, after));
            }
        }
    }
    slips
}

/// With one cell that must be visited, and one where soft-locks are accepted.
fn assert_expectations(level: &Level, maze: &Maze, playing: &Graph, is_solvable: bool) -> Option<()> {
    let floor: Vec<_> = level.spots().filter(|&spot| level.symbol(spot) != Some('#')).collect();
    let chosen = *floor.get(playing.walkers.len() % floor.len().max(1)).filter(|_| is_solvable)?;
    let walkers: Vec<_> = playing.walkers.iter().map(|(walker, _)| walker.clone()).collect();
    let stuck = level.stuck(&walkers, false)?;
    let maze = maze.without_deadline().edited(|builder| {
        builder.metadata().must_visit.push(Landmark { name: "it".into(), cells: vec![cell(chosen)] });
        builder.metadata().accepted_cells.push(cell(chosen));
    });

    let mut seen = HashSet::from([level.begin()]);
    let mut pending = Vec::from_iter(Some(level.begin()).filter(|_| chosen != level.start));
    let mut has_bypass = false;
    while let Some(walker) = pending.pop() {
        has_bypass |= level.has_finished(&walker);
        for action in Action::ALL.into_iter().filter(|_| !has_bypass) {
            let mut path = Vec::new();
            let next = level.act_along(&walker, action, &mut path).filter(|_| !path.contains(&chosen));
            pending.extend(next.map(|(next, _)| next).filter(|next| seen.insert(next.clone())));
        }
    }
    for thresholds in METHODS {
        let limits = Thresholds::limits(thresholds);
        let report = Solver::new(&maze).limits(limits).check(Strictness::Strict).unwrap();
        assert_eq!(report.unmet().len(), usize::from(has_bypass), "{chosen:?} {level:?}");
        for route in report.unmet().iter().flat_map(|finding| &finding.route) {
            let trace = maze.replay(route).unwrap();
            assert!(trace.result().is_ok() && trace.path().iter().all(|visit| visit.cell != cell(chosen)));
        }
        if maze.settings().body.sizes == [1] {
            let has_slips = !slips(level, playing, &stuck, &[cell(chosen)]).is_empty();
            assert_eq!(report.softlock().is_some(), has_slips, "{chosen:?} {level:?}");
        }
    }
    Some(())
}

/// Each method finds a soft-lock at the time of the first walker of `graph` that is `stuck`, if there is one.
fn assert_first(level: &Level, maze: &Maze, kind: Strictness, graph: &Graph, stuck: &[bool]) {
    let expected = stuck.iter().position(|&stuck| stuck).map(|first| graph.walkers[first].1);
    for thresholds in METHODS {
        let report = Solver::new(maze).limits(Thresholds::limits(thresholds)).check(kind).unwrap();
        assert_eq!(report.limit(), None);
        assert_same(report.softlock().map(|it| it.time().as_f64()), expected, (thresholds, kind, level));
    }
}

/// With nothing to finish with, a walker is stuck where it can't get back to its start.
fn assert_way_back(level: &Level, maze: &Maze, roaming: &Graph) -> Option<()> {
    let town = maze.with_ends(&[]);
    let goals = vec![level.start];
    let homing = Level { goals, needs: Vec::new(), collect_keys: false, finish_size: None, ..level.clone() };
    let walkers: Vec<_> = roaming.walkers.iter().map(|(walker, _)| walker.clone()).collect();
    for kind in [Strictness::Hard, Strictness::Strict] {
        assert_first(level, &town, kind, roaming, &homing.stuck(&walkers, kind == Strictness::Hard)?);
    }
    Some(())
}

fn assert_wasted_blocks(level: &Level, maze: &Maze, playing: &Graph) -> Option<()> {
    let maze = maze.edited(|builder| builder.metadata().wasted.push("blocks".into()));
    let walkers: Vec<_> = playing.walkers.iter().map(|(walker, _)| walker.clone()).collect();
    let reset: Vec<_> = walkers.iter().map(|walker| level.with_blocks_reset(walker)).collect();
    let stuck = level.stuck(&walkers, false)?.into_iter().zip(level.stuck(&reset, false)?);
    assert_first(level, &maze, Strictness::Strict, playing, &Vec::from_iter(stuck.map(|(one, other)| one && other)));
    Some(())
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
