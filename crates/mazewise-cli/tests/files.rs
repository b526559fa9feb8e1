//! Everyday files, each with a command and its right result in `tests/cases/files/expected.jsonl`.

mod common;

use common::{Run, mazewise_in, repository};
use regex_lite::Regex;
use serde_json::Value;

fn is_right(case: &Value, run: &Run) -> bool {
    let says = |key: &str, text: &str| case[key].as_str().is_some_and(|it| Regex::new(it).unwrap().is_match(text));
    let time = run.stdout.trim().parse::<f64>().ok();
    match (&case["time"], case["status"].as_i64()) {
        (Value::Null, Some(status)) => i64::from(run.status) == status && says("says", &run.stderr),
        (Value::Null, None) => says("says", &run.stdout),
        (Value::Array(range), _) => range[0].as_f64() <= time && time <= range[1].as_f64(),
        (exact, _) => time == exact.as_f64(),
    }
}

#[test]
fn each_is_read_rightly_or_refused_for_its_cause() {
    let folder = repository().join("tests/cases/files");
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
