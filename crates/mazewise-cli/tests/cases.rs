//! Files in `tests/cases`, each with a command and its right result in its folder's `expected.jsonl`.

mod common;

use common::{Run, mazewise_in, repository};
use regex_lite::Regex;
use serde_json::Value;

/// A case gives the `time` or a range for it, the `status`, and what the output `says`. With `or_says`, a refusal in
/// those words is right too.
fn is_right(case: &Value, run: &Run) -> bool {
    let says = |key: &str, text: &str| case[key].as_str().map(|it| Regex::new(it).unwrap().is_match(text));
    let time = run.stdout.trim().parse::<f64>().ok();
    let has_time = match &case["time"] {
        Value::Null => true,
        Value::Array(range) => range[0].as_f64() <= time && time <= range[1].as_f64(),
        exact => time == exact.as_f64(),
    };
    let has_status = case["status"].as_i64().is_none_or(|status| i64::from(run.status) == status);
    let output = if case["status"].is_null() { run.stdout.clone() } else { run.stdout.clone() + &run.stderr };
    has_time && has_status && says("says", &output) != Some(false)
        || run.status == 2 && says("or_says", &run.stderr) == Some(true)
}

fn run_cases(name: &str) {
    let folder = repository().join("tests/cases").join(name);
    let mut wrong = Vec::new();
    for line in std::fs::read_to_string(folder.join("expected.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let run = mazewise_in(&folder, &Vec::from_iter(case["command"].as_str().unwrap().split(' ')), "");
        if !is_right(&case, &run) {
            wrong.push(format!("{line}\n    {run:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn everyday_files_are_read_rightly_or_refused_for_their_cause() {
    run_cases("files");
}

#[test]
fn verdicts_are_proved() {
    run_cases("verdicts");
}

#[test]
fn doubtful_files_are_read_rightly_or_refused() {
    run_cases("misreads");
}
