//! The rivals: the `pathfinding` crate's A* for maps, and a solver written for the benchmark's levels.

mod grid;
mod level;

use std::error::Error;
use std::fs::read_to_string;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["level", file] => level::run(&read_to_string(file)?),
        ["octile", map, scenario] => grid::run::<8, false>(&read_to_string(map)?, &read_to_string(scenario)?),
        ["four-way", map, scenario] => grid::run::<4, false>(&read_to_string(map)?, &read_to_string(scenario)?),
        ["weighted", map, scenario] => grid::run::<8, true>(&read_to_string(map)?, &read_to_string(scenario)?),
        _ => Err("usage: peers level FILE, or peers {octile,four-way,weighted} MAP SCEN".into()),
    }
}
