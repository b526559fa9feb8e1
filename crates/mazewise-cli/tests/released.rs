//! What each release promised of the program. Add to `tests/released`; never edit what is there.

mod common;

use std::fs::read_to_string;

use common::{mazewise, repository};
use serde_json::Value;

fn promised(name: &str) -> String {
    let releases = repository().join("tests/released").read_dir().unwrap();
    releases.map(|release| read_to_string(release.unwrap().path().join(name)).unwrap()).collect()
}

/// Whether `value` has every field of `shape`, with the same types.
fn has_shape(value: &Value, shape: &Value) -> bool {
    match (value, shape) {
        (Value::Object(fields), Value::Object(wanted)) => {
            wanted.iter().all(|(name, shape)| fields.get(name).is_some_and(|field| has_shape(field, shape)))
        }
        (Value::Array(items), Value::Array(wanted)) => {
            items.len() >= wanted.len() && items.iter().zip(wanted).all(|(item, shape)| has_shape(item, shape))
        }
        (Value::String(_), Value::String(_)) | (Value::Number(_), Value::Number(_)) => true,
        _ => value == shape,
    }
}

#[test]
fn flags_remain() {
    for line in promised("flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = mazewise(&[command, "--help"], "").stdout;
        for flag in flags.split(' ') {
            assert!(help.split([' ', ',', '\n']).any(|word| word == flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn json_fields_and_exit_statuses_remain() {
    for promise in promised("runs.jsonl").lines().map(|line| line.parse::<Value>().unwrap()) {
        let arguments: Vec<_> = promise["arguments"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let run = mazewise(&arguments, promise["input"].as_str().unwrap());
        assert!(run.status == promise["status"] && has_shape(&run.json(), &promise["shape"]), "{promise}: {run:?}");
    }
}

#[test]
fn the_saved_levels_and_routes_open() {
    for (release, time) in [("0.1", "74"), ("0.2", "151")] {
        let [level, route] = ["level.toml", "route.txt"].map(|file| format!("tests/released/{release}/{file}"));
        let run = mazewise(&["verify", &level, "--route-file", &route], "");
        assert_eq!((run.status, run.stdout.lines().next()), (0, Some(time)));
    }
}
