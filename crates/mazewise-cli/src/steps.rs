//! The walker's state after each step of a route, for a game that follows it.

use std::io::{self, Write};

use mazewise::Trace;
use serde_json::{Map, Value, json};

use crate::output::{json_cell, json_time};

/// The field `steps` of a JSON object, after a comma. It is written a step at a time, since there can be millions.
pub fn write_field(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    let mut visits = trace.path().iter().peekable();
    for (number, step) in trace.steps().iter().enumerate() {
        let path = std::iter::from_fn(|| visits.next_if(|visit| visit.step == number));
        let state = json!({
            "action": step.action.map(|action| action.to_string()),
            "time": json_time(Some(step.time)),
            "cell": json_cell(step.cell),
            "path": Value::from_iter(path.map(|visit| json_cell(visit.cell))),
            "facing": step.facing.map(|facing| facing.to_string()),
            "size": step.size,
            "shield": step.shield,
            "energy": step.energy,
            "climbs": step.climbs,
            "keys": by_name(trace.keys(number)),
            "counters": by_name(trace.counters(number)),
        });
        write!(out, "{}{state}", if number == 0 { r#","steps":["# } else { "," })?;
    }
    write!(out, "]")
}

fn by_name<'a>(counts: impl Iterator<Item = (&'a str, u64)>) -> Map<String, Value> {
    counts.map(|(name, count)| (name.into(), count.into())).collect()
}
