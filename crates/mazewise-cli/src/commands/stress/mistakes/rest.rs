//! Mistakes in solutions to `rest`.

use mazewise::Format;

use super::super::grid::{Grid, RADIUS, Spot};
use super::Mistake;
use super::search::{ONLY_FORWARD, Queue, STEPS, State, search};

#[derive(Clone, Copy)]
struct Way {
    steps: &'static [Spot],
    queue: Queue,
    finish_radius: i32,
    /// Whether a body of this radius may rest on the cell.
    may_rest: fn(&Grid, Spot, i32) -> bool,
}

const RIGHT: Way = Way { steps: &STEPS, queue: Queue::EarliestFirst, finish_radius: 0, may_rest: |_, _, _| true };

pub fn mistakes() -> Vec<Mistake> {
    let mistake = |name, ways: &[Way]| Mistake::in_search(Format::Rest, name, ways.to_vec(), solve);
    vec![
        mistake(
            "mistake-any-size",
            &[Queue::EarliestFirst, Queue::InTurn].map(|queue| Way { finish_radius: RADIUS, queue, ..RIGHT }),
        ),
        mistake(
            "mistake-rest-room",
            &[
                Way { may_rest: |grid, spot, radius| grid.fits(spot, radius - 1), ..RIGHT },
                Way { may_rest: |grid, spot, radius| grid.fits(spot, radius), ..RIGHT },
            ],
        ),
        mistake(ONLY_FORWARD, &[Way { steps: &STEPS[..2], ..RIGHT }]),
    ]
}

fn solve(grid: &Grid, way: &Way) -> Option<u64> {
    let [start, goal] = grid.ends();
    let radius = |state: State| RADIUS - state.extra as i32;
    let next = |from: State| {
        let moves = way.steps.iter().map(|&step| from.after(step)).filter(|to| grid.fits(to.spot, radius(from)));
        let rests = radius(from) > 0 && (way.may_rest)(grid, from.spot, radius(from));
        moves.chain(rests.then_some(State { time: from.time + grid.ticks, extra: from.extra + 1, ..from })).collect()
    };
    search(start, way.queue, radius, |state| state.spot == goal && radius(state) <= way.finish_radius, next)
}
