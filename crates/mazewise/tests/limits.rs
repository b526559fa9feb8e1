//! No engine allocates or works outside its limits, whatever it is asked.
#![allow(unsafe_code, reason = "an allocator can't be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;

use mazewise::{Counter, Diagonals, Limit, Limits, Maze, MazeBuilder, Need, Solver, Status, Strictness, Tile};

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(bytes: isize) {
    let (held, most) = HELD.get();
    HELD.set((held + bytes, most.max(held + bytes)));
}

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

const SIDE: u32 = 700;
const LAST: u32 = SIDE - 4;

/// Three long walls make the way wind over the whole map.
fn winding() -> MazeBuilder {
    let wall = |nth: u32| (0..SIDE - 80).map(move |column| ([nth * 170, column + nth % 2 * 80], Tile::Wall));
    MazeBuilder::new(SIDE as usize, SIDE as usize)
        .unwrap()
        .tiles((1..4).flat_map(wall))
        .start([40, 600])
        .goal([LAST - 40, 600])
}

fn scattered(tile: Tile, gap: usize) -> impl Iterator<Item = ([u32; 2], Tile)> {
    let places = (7..SIDE * SIDE).step_by(gap).map(|place| [place / SIDE, place % SIDE]);
    places.filter(|[row, _]| row % 170 > 0).map(move |cell| (cell, tile.clone()))
}

fn with_key(builder: MazeBuilder) -> MazeBuilder {
    let door = (0..80).map(|column| ([170, column], Tile::Door("a".into())));
    builder.tiles(door).tile([2, LAST], Tile::Key("a".into()))
}

/// At least one for each engine, and for each of the methods that they change between.
fn mazes() -> Vec<(&'static str, Maze)> {
    let shielded = || winding().tiles(scattered(Tile::Trap, 11)).tiles(scattered(Tile::Shield, 997));
    let keys = (0..14).map(|nth| ([20 + 45 * nth, 13 + 311 * nth % 650], Tile::Key(nth.to_string())));
    let builders = [
        ("plain", winding()),
        ("shrinking", winding().sizes([5, 3, 1]).every(50)),
        ("a short shield", shielded().shield_ticks(5)),
        ("a long shield", shielded().shield_ticks(500).shield_respawn(true)),
        ("energy", winding().tiles(scattered(Tile::Charger, 997)).energy_capacity(300)),
        ("octile", winding().diagonals(Diagonals::Octile)),
        ("costs", winding().tiles(scattered(Tile::Cost(5000), 13))),
        (
            "real costs",
            winding().costs((0..SIDE).map(|row| (0..SIDE).map(move |it| f64::from(row * it % 7) + 0.1))).unwrap(),
        ),
        ("costs and climbs", winding().tiles(scattered(Tile::Cost(3), 3)).climbs(1)),
        ("a key", with_key(winding())),
        ("a spent key", with_key(winding()).consume_keys(true)),
        ("keys to collect", winding().tiles(keys).collect_keys(true)),
        ("64 sizes and a patrol", winding().sizes((1..=64).rev()).every(9).patrol([[300, 300], [300, 301]])),
        ("a shield and pulses", shielded().shield_ticks(5).tiles(scattered(Tile::Pulse(vec![true, false]), 101))),
        ("turning", winding().turning_ticks(2)),
        ("ice", winding().tiles(scattered(Tile::Floor.ice(), 3))),
        ("fire", winding().tile([300, 300], Tile::Floor.fire()).fire_every(100)),
        ("a timed trap", winding().tiles(scattered(Tile::Floor.trap_until(900), 13))),
        (
            "coins",
            winding()
                .tiles(scattered(Tile::Floor.add("n", 1).once(), 70_001))
                .counter("n", Counter::new(0))
                .needs("n", Need::All),
        ),
        (
            "a block",
            winding().tile([9, 600], Tile::Floor.block()).tile([9, 9], Tile::Floor.plate("n")).needs("n", Need::All),
        ),
        ("no route", winding().tiles((0..SIDE).map(|column| ([600, column], Tile::Wall)))),
    ];
    builders.into_iter().map(|(name, builder)| (name, builder.build().unwrap())).collect()
}

fn stopped(status: Status) -> Option<Limit> {
    if let Status::Limit(limit) = status { Some(limit) } else { None }
}

type Question = fn(&mut Solver) -> Option<Limit>;

const QUESTIONS: [(&str, Question); 6] = [
    ("solve", |solver| stopped(solver.solve().unwrap().status())),
    ("solve_time", |solver| stopped(solver.solve_time().unwrap().status())),
    ("earliest", |solver| solver.earliest().unwrap().limit()),
    ("to_go", |solver| solver.to_go().unwrap().limit()),
    ("check", |solver| solver.check(Strictness::Strict).unwrap().limit()),
    ("prepare, solve and explain", |solver| {
        solver.prepare_for(usize::MAX);
        let status = solver.solve().unwrap().status();
        solver.reason().unwrap();
        stopped(status)
    }),
];

#[test]
fn no_search_allocates_past_its_limit() {
    /// For the answer, and for what is too small to count. A bit plane of these maps takes more.
    const UNCOUNTED: isize = 60_000;
    let mut answered = 0;
    for (name, maze) in mazes() {
        for (question, ask) in QUESTIONS {
            for limit in [0, 100_000, 300_000, 700_000, 1_500_000, 3_000_000, 6_000_000, 12_000_000] {
                // Short of memory, a field makes a search from each cell, and the first few show what all take.
                let limits =
                    Limits::new().memory(limit).watch(move |so_far| question != "to_go" || so_far.states < 500_000);
                let mut solver = Solver::new(&maze).limits(limits);
                HELD.set((0, 0));
                let stopped = ask(&mut solver);
                let (_, most) = HELD.get();
                assert!(most <= limit as isize + UNCOUNTED, "{question} on {name} took {most} bytes of {limit}");
                assert!(
                    matches!(stopped, None | Some(Limit::Memory | Limit::Cancelled)),
                    "{question} on {name}: {stopped:?}"
                );
                answered += usize::from(stopped.is_none());
            }
        }
    }
    assert!(answered > 100, "only {answered} questions were answered");
}

#[test]
fn every_search_looks_at_the_clock() {
    for (name, maze) in mazes() {
        for (question, ask) in QUESTIONS {
            let stopped = ask(&mut Solver::new(&maze).limits(Limits::new().time(Duration::ZERO)));
            assert_eq!(stopped, Some(Limit::Time), "{question} on {name}");
        }
    }
}

#[test]
fn a_reason_that_was_cut_short_names_no_nearest_cell() {
    let (_, maze) = mazes().pop().unwrap();
    let mut solver = Solver::new(&maze);
    assert_eq!(solver.reason().unwrap().unwrap().approach().unwrap().0, [599, 600].into());
    assert_eq!(solver.solve().unwrap().status(), Status::Unreachable);
    let reason = solver.limits(Limits::new().time(Duration::ZERO)).reason().unwrap().unwrap();
    assert!(reason.approach().is_none() && reason.mended().is_none());
    assert!(!reason.to_string().contains("no single change"), "{reason}");
}
