//! An exact solver for the benchmark's levels, as a good programmer would write it. It shares no code with mazewise.

mod estimate;
mod key_tour;
mod search;
mod world;

use std::error::Error;

use self::world::World;

pub fn run(text: &str) -> Result<(), Box<dyn Error>> {
    let world = World::read(text)?;
    let time = match key_tour::Ways::new(&world) {
        Some(ways) => ways.least_time(),
        None => search::least_time(&world)?,
    };
    println!("{}", time.map_or("-1".into(), |time| time.to_string()));
    Ok(())
}
