//! `to-go`, several starts and goals, goals near a cell, and their pictures.

mod common;

use common::mazewise;
use serde_json::json;

#[test]
fn to_go_needs_no_start_and_takes_several_goals() {
    let run = mazewise(&["to-go", "--json", "--goal", "0,0", "--goal", "1,3"], "..#.\n#.#.\n");
    let actions = json!([[null, "left", null, "down"], [null, "up", null, null]]);
    assert_eq!(run.json(), json!({"times": [[0, 1, null, 1], [null, 2, null, 0]], "actions": actions, "limit": null}));
    assert_eq!(mazewise(&["to-go", "--deadline", "1"], "..T\n").stdout, "-1  1  0\n");
    let run = mazewise(&["to-go"], "...\n");
    assert!(run.status == 2 && run.stderr.contains("no goal"), "{run:?}");
}

#[test]
fn a_field_that_was_stopped_has_no_times() {
    let run = mazewise(&["to-go", "--json", "--memory-limit", "0"], "..T\n");
    assert_eq!((run.status, run.json()), (3, json!({"times": null, "actions": null, "limit": "memory"})));
}

#[test]
fn only_earliest_takes_several_starts() {
    let with_two = |command| mazewise(&[command, "--start", "0,0", "--start", "0,4"], "..T..\n");
    assert_eq!(with_two("earliest").stdout, "0 1 2 1 0\n");
    for run in ["solve", "check", "show"].map(with_two) {
        assert!(run.status == 2 && run.stderr.contains("more than once"), "{run:?}");
    }
}

#[test]
fn beside_and_toward() {
    assert_eq!(mazewise(&["solve", "--beside", "0,3"], "S..#.\n").stdout, "2\n");
    let run = mazewise(&["solve", "--toward", "0,4", "--json"], "S..#.\n");
    assert!(run.json()["route"] == "right*2" && run.stderr.contains("is [0, 2]"), "{run:?}");
}

#[test]
fn a_field_and_a_range_are_drawn_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, caption) in [(&["--to-go"][..], "time to go"), (&["--deadline", "6"], "range by time 6")] {
        let show = |more: &[&str]| mazewise(&[&["show", "examples/marsh.txt"], flags, more].concat(), "");
        assert!(show(&[]).stdout.contains(caption));
        for name in ["a.svg", "a.html", "a.png", "a.gif"] {
            let path = folder.path().join(name);
            assert_eq!(show(&["-o", path.to_str().unwrap()]).status, 0);
            let content = std::fs::read(path).unwrap();
            assert!(std::str::from_utf8(&content).map_or(content.len() > 2000, |text| text.contains(caption)));
        }
    }
}
