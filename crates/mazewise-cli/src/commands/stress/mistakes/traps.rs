//! Mistakes in solutions to `traps`.

use std::collections::HashSet;

use mazewise::Format;

use super::Mistake;
use super::grid::{Grid, Spot};
use super::search::{ModelState, ONLY_FORWARD, Order, STEPS, search};

#[derive(Clone)]
struct TrapsSolver {
    steps: Vec<Spot>,
    /// What the visited set records of the shield.
    mark: fn(u64) -> u64,
    /// The shield after a pickup, from the shield before that step and K.
    pickup: fn(u64, u64) -> u64,
    /// The first state to reach a shield removes it for every other.
    removes_shields: bool,
    traps_block: bool,
}

pub fn mistakes() -> Vec<Mistake> {
    let right = TrapsSolver {
        steps: STEPS.into(),
        mark: |shield| shield,
        pickup: |_, ticks| ticks,
        removes_shields: false,
        traps_block: true,
    };
    let with_pickup = |pickup| TrapsSolver { pickup, ..right.clone() };
    let adding = [with_pickup(|old, ticks| old.saturating_sub(1) + ticks), with_pickup(|old, ticks| old + ticks)];
    let adding_once =
        adding.clone().into_iter().flat_map(|way| in_any_order(TrapsSolver { removes_shields: true, ..way }));
    let mistake = |name, ways: Vec<TrapsSolver>| Mistake::in_search(Format::Traps, name, ways, solve);
    vec![
        mistake("mistake-one-flag", in_any_order(TrapsSolver { mark: |_| 0, ..right.clone() })),
        mistake("mistake-two-flags", in_any_order(TrapsSolver { mark: |shield| shield.min(1), ..right.clone() })),
        mistake("mistake-shield-short", vec![with_pickup(|_, ticks| ticks.saturating_sub(1))]),
        mistake("mistake-shields-add", adding_once.chain(adding).collect()),
        mistake("mistake-traps-open", vec![TrapsSolver { traps_block: false, ..right.clone() }]),
        mistake("mistake-shield-long", vec![with_pickup(|_, ticks| ticks + 1)]),
        mistake(ONLY_FORWARD, vec![TrapsSolver { steps: STEPS[..2].into(), ..right.clone() }]),
    ]
}

/// Where states shut each other out, the order of the four directions decides which one wins.
fn in_any_order(way: TrapsSolver) -> Vec<TrapsSolver> {
    let order = |nth: usize| {
        let mut left = STEPS.to_vec();
        [nth % 4, nth / 4 % 3, nth / 12, 0].map(|index| left.remove(index)).into()
    };
    (0..24).map(|nth| TrapsSolver { steps: order(nth), ..way.clone() }).collect()
}

fn solve(grid: &Grid, way: &TrapsSolver) -> Option<u64> {
    let [start, goal] = grid.ends();
    let mut removed = HashSet::new();
    // Shields that add up without end would never let the search finish.
    let most_shield = 2 * (grid.size as u64 + grid.ticks);
    let mut step = |from: ModelState, step: Spot| {
        let to = from.after(step);
        let shield = match grid.open_tile(to.spot)? {
            b'X' if from.extra == 0 && way.traps_block => return None,
            b'%' if !way.removes_shields || removed.insert(to.spot) => (way.pickup)(from.extra, grid.ticks),
            _ => from.extra.saturating_sub(1),
        };
        Some(ModelState { extra: shield.min(most_shield), ..to })
    };
    let next = |from| way.steps.iter().filter_map(|&towards| step(from, towards)).collect();
    search(start, Order::InTurn, |state| (way.mark)(state.extra), |state| state.spot == goal, next)
}
