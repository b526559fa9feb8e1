//! Scripts through the library's front. These also run as WebAssembly, where there is only the interpreter.

use std::time::Duration;

use mazewise::script::{Game, Script, Stop};
use mazewise::{Limit, Limits};

#[test]
fn a_walker_jumps_one_wall_and_not_two() {
    let script = Script::new(include_str!("../../../examples/scripts/jump.py"));
    let time = |map: &str| Game::new(&script, map, &[], Limits::new()).unwrap().solve_time().unwrap();
    let floor = ".".repeat(5000);
    assert_eq!(time(&format!("S{floor}#T")).map(|time| time.as_f64()), Some(5002.0));
    assert_eq!(time(&format!("S#{floor}#T")), None);
}

#[test]
fn a_loop_that_never_ends_stops_at_the_time_limit() {
    let script = Script::new("while True:\n    pass\n");
    let stopped = Game::new(&script, ".", &[], Limits::new().time(Duration::from_millis(20)));
    assert!(matches!(stopped, Err(Stop::Limit(Limit::Time, _))));
}
