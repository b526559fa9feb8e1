//! A maze as a puzzle of the general search: the count of its best routes and the first, against the naive solver.

use std::collections::{BTreeSet, HashMap};

use super::engines::assert_same;
use super::naive::{Level, Walker};
use super::random::{self, EVERYTHING, cell};
use super::random_tiles::{self, FEATURES};
use super::{mazes, rounds};
use crate::{Action, Cell, Route, Solver};

/// Lists each best way on from `walker`, in the `order` of the actions. `times` has the least time of each walker.
fn list(
    level: &Level,
    times: &HashMap<Walker, f64>,
    best: f64,
    walker: &Walker,
    order: &[Action],
) -> Vec<Vec<(Action, Cell)>> {
    if level.has_finished(walker) {
        return vec![Vec::new()];
    }
    let (mut all, mut tried) = (Vec::new(), Vec::new());
    for (action, (next, took)) in order.iter().filter_map(|&action| Some((action, level.act(walker, action)?))) {
        let time = times[walker] + took;
        if time < times[&next].min(best) + 1e-9 && !tried.contains(&next) {
            let ways = list(level, times, best, &next, order).into_iter();
            all.extend(ways.map(|way| [(action, cell(next.at))].into_iter().chain(way).collect()));
            tried.push(next);
        }
    }
    all
}

#[test]
fn the_count_the_cells_and_the_first_route_are_right() {
    let mut with_a_choice = 0;
    for seed in rounds(1500) {
        let features = &[FEATURES[seed as usize % FEATURES.len()]][..seed as usize % 3 / 2];
        let level = random_tiles::with(random::level(seed, [4, 4], &[], &EVERYTHING), seed, features);
        let Some(graph) = level.explore(vec![level.begin()], true) else { continue };
        let best = graph
            .walkers
            .iter()
            .find(|(walker, time)| level.has_finished(walker) && level.in_time(*time))
            .map(|it| it.1);
        if best > Some(9.0) {
            continue;
        }
        let mut order = Action::ALL;
        order.rotate_left(seed as usize % 10);
        let found = Solver::new(&mazes::maze(&level)).all_best(&order).unwrap();
        assert_same(found.first.time().map(|time| time.as_f64()), best, &level);
        let times = graph.walkers.into_iter().collect();
        let ways = best.map_or(Vec::new(), |best| list(&level, &times, best, &level.begin(), &order));
        let first = ways.first().map(|way| Route::from_iter(way.iter().map(|step| step.0)));
        let cells =
            BTreeSet::from_iter(ways.iter().flatten().map(|step| step.1).chain(best.map(|_| cell(level.start))));
        assert_eq!((found.count, found.first.route()), (ways.len().into(), first.as_ref()), "{level:?}");
        assert_eq!(found.cells, Vec::from_iter(cells), "{level:?}");
        with_a_choice += u32::from(ways.len() > 1);
    }
    assert!(with_a_choice > 50, "only {with_a_choice} levels had several best routes");
}
