//! Repeats a 12-step query on an open 1000×1000 map with one `Solver`.
//!
//! Each line has what lies far away, then the answer and the seconds a query for a free way, then those for a way
//! round a wall, with tabs between.

use std::hint::black_box;
use std::time::{Duration, Instant};

use mazewise::{Error, MazeBuilder, Solver, Tile};

const GOAL: [u32; 2] = [500, 500];
const FAR: [u32; 2] = [990, 990];
const BESIDE_FAR: [u32; 2] = [990, 991];
const LEAST_TIME: Duration = Duration::from_millis(300);

type Addition = fn(MazeBuilder) -> MazeBuilder;

const FAR_THINGS: [(&str, Addition); 7] = [
    ("nothing", |map| map),
    ("a door", |map| map.tile(FAR, Tile::Door("a".into()))),
    ("a patrol", |map| map.patrol([FAR, BESIDE_FAR])),
    ("a pulse, with energy", |map| map.tile(FAR, Tile::Pulse(vec![true, false])).energy_capacity(100)),
    ("a shield, with a shrinking body", |map| map.tile(FAR, Tile::Shield).shield_ticks(5).sizes([3, 1]).every(2)),
    ("a cell of cost 5000", |map| map.tile(FAR, Tile::Cost(5000))),
    ("a second goal", |map| map.goals([GOAL, FAR])),
];

fn main() -> Result<(), Error> {
    let open = MazeBuilder::new(1000, 1000)?.goal(GOAL);
    let free = open.clone().start([500, 488]);
    // Eight steps across, and four to get round the wall.
    let walled = open.start([500, 492]).tiles((499..=501).map(|row| ([row, 496], Tile::Wall)));
    for (name, add) in FAR_THINGS {
        println!("{name}\t{}\t{}", timed(add(free.clone()))?, timed(add(walled.clone()))?);
    }
    Ok(())
}

fn timed(map: MazeBuilder) -> Result<String, Error> {
    let mut solver = Solver::new(&map.build()?);
    // The first query isn't timed, since it may set up what the others reuse.
    let first = solver.solve()?;
    let answer = first.time().map_or_else(|| first.status().to_string(), |time| time.to_string());
    let began = Instant::now();
    let mut queries = 0;
    while began.elapsed() < LEAST_TIME {
        // Each batch doubles the count, so that reading the clock costs next to nothing.
        let batch = queries + 1;
        for _ in 0..batch {
            black_box(solver.solve()?);
        }
        queries += batch;
    }
    Ok(format!("{answer}\t{}", began.elapsed().as_secs_f64() / f64::from(queries)))
}
