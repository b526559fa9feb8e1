//! Mistakes in solutions to `rest`.

use mazewise::Format;

use super::Mistake;
use super::grid::{Grid, RADIUS, Spot};
use super::search::{ModelState, ONLY_FORWARD, Order, STEPS, search};

#[derive(Clone, Copy)]
struct RestSolver {
    steps: &'static [Spot],
    queue: Order,
    finish_radius: i32,
    /// Whether a body of this radius may rest on the cell.
    may_rest: fn(&Grid, Spot, i32) -> bool,
}

const RIGHT: RestSolver =
    RestSolver { steps: &STEPS, queue: Order::EarliestFirst, finish_radius: 0, may_rest: |_, _, _| true };

pub fn mistakes() -> Vec<Mistake> {
    let mistake = |name, ways: &[RestSolver]| Mistake::in_search(Format::Rest, name, ways.to_vec(), solve);
    vec![
        mistake(
            "mistake-any-size",
            &[Order::EarliestFirst, Order::InTurn].map(|queue| RestSolver { finish_radius: RADIUS, queue, ..RIGHT }),
        ),
        mistake(
            "mistake-rest-room",
            &[
                RestSolver { may_rest: |grid, spot, radius| grid.fits(spot, radius - 1), ..RIGHT },
                RestSolver { may_rest: |grid, spot, radius| grid.fits(spot, radius), ..RIGHT },
            ],
        ),
        mistake(ONLY_FORWARD, &[RestSolver { steps: &STEPS[..2], ..RIGHT }]),
    ]
}

fn solve(grid: &Grid, way: &RestSolver) -> Option<u64> {
    let [start, goal] = grid.ends();
    let radius = |state: ModelState| RADIUS - state.extra as i32;
    let next = |from: ModelState| {
        let moves = way.steps.iter().map(|&step| from.after(step)).filter(|to| grid.fits(to.spot, radius(from)));
        let rests = radius(from) > 0 && (way.may_rest)(grid, from.spot, radius(from));
        moves
            .chain(rests.then_some(ModelState { time: from.time + grid.ticks, extra: from.extra + 1, ..from }))
            .collect()
    };
    search(start, way.queue, radius, |state| state.spot == goal && radius(state) <= way.finish_radius, next)
}
