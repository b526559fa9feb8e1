//! Property tests: every engine, and the checker, against a naive solver on seeded random levels.

mod best_routes;
mod checks;
mod edits;
mod ends;
mod engines;
mod fields;
mod mazes;
mod naive;
mod pairs;
mod random;
mod random_tiles;

/// `MAZEWISE_ROUNDS=100` runs each property that many times as long.
fn rounds(quick: u64) -> std::ops::Range<u64> {
    0..quick * std::env::var("MAZEWISE_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
