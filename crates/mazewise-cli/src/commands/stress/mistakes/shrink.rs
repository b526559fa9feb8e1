//! Mistakes in solutions to `shrink`.

use mazewise::Format;

use super::super::case::Case;
use super::Mistake;
use super::grid::{Grid, RADIUS, Spot, body};
use super::search::{ModelState, ONLY_FORWARD, Order, STEPS, search};
use crate::words::Message;

#[derive(Clone, Copy)]
enum Wait {
    Never,
    UntilSmaller,
    WholeStage,
}

/// What the visited set records besides the cell.
#[derive(Clone, Copy)]
enum Visited {
    Nothing,
    Size,
    /// Lets the walker pass time by pacing.
    Time,
}

#[derive(Clone, Copy)]
struct ShrinkSolver {
    steps: &'static [Spot],
    wait: Wait,
    mark: Visited,
    queue: Order,
    /// Ticks by which the body shrinks too soon.
    early: i64,
    /// Whether a body of this radius may move from one cell to the other.
    room: fn(&Grid, Spot, Spot, i32) -> bool,
    /// From the rows or columns left to the goal, the radius now, and the radius a tick ago.
    finished: fn(i32, i32, i32) -> bool,
}

const RIGHT: ShrinkSolver = ShrinkSolver {
    steps: &STEPS,
    wait: Wait::UntilSmaller,
    mark: Visited::Size,
    queue: Order::EarliestFirst,
    early: 0,
    room: |grid, _, to, radius| grid.fits(to, radius),
    finished: |distance, _, _| distance == 0,
};

pub fn mistakes() -> Vec<Mistake> {
    let mistake = |name, ways: &[ShrinkSolver]| Mistake::in_search(Format::Shrink, name, ways.to_vec(), solve);
    let whole_stage = ShrinkSolver { wait: Wait::WholeStage, ..RIGHT };
    vec![
        mistake(
            "mistake-never-waits",
            &[Visited::Nothing, Visited::Size, Visited::Time].map(|mark| ShrinkSolver {
                wait: Wait::Never,
                mark,
                ..RIGHT
            }),
        ),
        // Checking a cell on leaving it uses the size of a tick later, so no answer tells these apart.
        mistake(
            "mistake-shrinks-early",
            &[
                ShrinkSolver { early: 1, ..RIGHT },
                ShrinkSolver { room: |grid, from, to, radius| grid.fits(from, radius) && grid.fits(to, 0), ..RIGHT },
                ShrinkSolver {
                    room: |grid, from, to, radius| grid.fits(from, radius) && on_map(grid, to, radius),
                    ..RIGHT
                },
            ],
        ),
        mistake(
            "mistake-covers-goal",
            &[
                ShrinkSolver { finished: |distance, radius, _| distance <= radius, ..RIGHT },
                ShrinkSolver { finished: |distance, _, before| distance <= before, ..RIGHT },
            ],
        ),
        mistake(
            "mistake-finishes-small",
            &[ShrinkSolver { finished: |distance, radius, _| distance == 0 && radius == 0, ..RIGHT }],
        ),
        mistake(
            "mistake-whole-wait",
            &[
                whole_stage,
                ShrinkSolver { mark: Visited::Time, ..whole_stage },
                ShrinkSolver { queue: Order::InTurn, ..whole_stage },
            ],
        ),
        at_five("mistake-misses-five", |reply| reply.is_some_and(|reply| reply != "0")),
        at_five("mistake-hangs-at-five", |reply| reply.is_none()),
        mistake("mistake-shrinks-late", &[ShrinkSolver { early: -1, ..RIGHT }]),
        mistake(
            "mistake-overhangs",
            &[ShrinkSolver {
                room: |grid, _, to, radius| grid.fits(to, 0) && covers_no_wall(grid, to, radius),
                ..RIGHT
            }],
        ),
        mistake(ONLY_FORWARD, &[ShrinkSolver { steps: &STEPS[..2], ..RIGHT }]),
    ]
}

/// A mistake that shows only where the start is the goal. Without a route, such a search may do anything.
fn at_five(name: &'static str, is_wrong: fn(Option<&str>) -> bool) -> Mistake {
    let model = move |case: &Case, reply: Option<&str>| match &*case.expected {
        "0" => is_wrong(reply),
        expected => reply == Some(expected) || reply.is_none() && expected == "-1",
    };
    Mistake { name: Message::new(name), models: vec![Box::new(model)], is_rare: true, needs_no_route: false }
}

fn on_map(grid: &Grid, spot: Spot, radius: i32) -> bool {
    body(spot, radius).all(|covered| grid.index(covered).is_some())
}

fn covers_no_wall(grid: &Grid, spot: Spot, radius: i32) -> bool {
    body(spot, radius).all(|covered| grid.index(covered).is_none() || grid.fits(covered, 0))
}

fn solve(grid: &Grid, way: &ShrinkSolver) -> Option<u64> {
    let ([start, goal], every) = (grid.ends(), grid.ticks);
    let stage = |time: u64| (time.saturating_add_signed(way.early) / every).min(RADIUS as u64);
    let radius = |time| RADIUS - stage(time) as i32;
    let mark = |state: ModelState| match way.mark {
        Visited::Nothing => 0,
        Visited::Size => stage(state.time),
        Visited::Time => state.time.min(2 * every),
    };
    let finished = |ModelState { time, spot, .. }| {
        let distance = (spot[0] - goal[0]).abs().max((spot[1] - goal[1]).abs());
        (way.finished)(distance, radius(time), radius(time.saturating_sub(1)))
    };
    let next = |from: ModelState| {
        let moves = way.steps.iter().map(|&step| from.after(step));
        let moves = moves.filter(|to| (way.room)(grid, from.spot, to.spot, radius(from.time)));
        let until = match way.wait {
            Wait::Never => None,
            Wait::UntilSmaller => Some(((stage(from.time) + 1) * every).saturating_add_signed(-way.early)),
            Wait::WholeStage => Some(from.time + every),
        };
        moves.chain(until.filter(|_| radius(from.time) > 0).map(|time| ModelState { time, ..from })).collect()
    };
    search(start, way.queue, mark, finished, next)
}
