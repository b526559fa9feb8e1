//! Every pair of rules, on maps so small that the two are sure to meet.

use super::naive::Level;
use super::random::{self, EVERYTHING, Mix};
use super::random_tiles::{self, FEATURES, Feature};
use super::{checks, engines, rounds};
use crate::search::Engine;

/// The first level from `seed` on that takes a few actions to finish, since no other can have a soft-lock.
fn playable(seed: u64, mixes: &[Mix], features: &[Feature]) -> Option<Level> {
    const MOST_DRAWS: u64 = 30;
    let draw = |seed| random_tiles::with(random::level(seed, [4, 4], mixes, &[]), seed, features);
    (seed * MOST_DRAWS..(seed + 1) * MOST_DRAWS).map(draw).find(|level| {
        let graph = level.explore(vec![level.begin()], true);
        let finish = graph.and_then(|graph| graph.walkers.iter().position(|(walker, _)| level.has_finished(walker)));
        finish.is_some_and(|earlier_walkers| earlier_walkers > 4)
    })
}

/// Some levels for each pair whose number is `part` modulo `parts`.
fn levels(each: u64, part: usize, parts: usize) -> impl Iterator<Item = Level> {
    let count = EVERYTHING.len() + FEATURES.len();
    let pairs = (0..count).flat_map(|one| (0..one).map(move |other| [one, other]));
    (0..).zip(pairs).skip(part).step_by(parts).flat_map(move |(number, pair): (u64, _)| {
        let mixes: Vec<Mix> = pair.iter().filter_map(|&rule| EVERYTHING.get(rule).copied()).collect();
        let features: Vec<_> =
            pair.iter().filter_map(|rule| Some(FEATURES[rule.checked_sub(EVERYTHING.len())?])).collect();
        rounds(each).filter_map(move |round| playable(round << 12 | number, &mixes, &features))
    })
}

fn check_half(part: usize) {
    let found: usize = levels(8, part, 2).filter_map(|level| checks::compare(&level)).sum();
    assert!(found > 500, "only {found} soft-locks");
}

#[test]
fn the_checker_agrees_on_the_even_pairs() {
    check_half(0);
}

#[test]
fn the_checker_agrees_on_the_odd_pairs() {
    check_half(1);
}

#[test]
fn the_engines_agree_on_every_pair() {
    let solved = levels(4, 0, 1).filter(|level| engines::compare(level, Engine::StateAstar)).count();
    assert!(solved > 1500, "only {solved} levels had a route");
}
