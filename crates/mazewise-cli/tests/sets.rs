//! Test sets for problem files: that there is one for any rules, that it is hard, and that judges take it.

mod common;
mod planted;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{folder_of, mazewise_in, repository};
use planted::planted;

const SWITCHES: &str = "
input = { header = 'rows columns', symbols = '.#STox?', rows = [1, 300], columns = [2, 300], time_limit = 1.5 }
counters.flip = 0
legend = { '?' = { toggle = 'flip' }, o = { needs = { flip = [0, 0] } }, x = { needs = { flip = 1 } } }
";

fn answers(folder: &Path) -> Vec<String> {
    (1..)
        .map_while(|test| fs::read_to_string(folder.join(format!("{test:02}.ans"))).ok())
        .map(|it| it.trim().into())
        .collect()
}

#[test]
fn rules_with_no_wall_no_floor_or_no_goal_get_a_set_in_which_most_tests_have_a_route() {
    let digits = "start = [0, 0]\ngoal = [-1, -1]\ninput = { symbols = '123456789' }";
    let all_keys = "collect_keys = true\ninput = { symbols = '.#SabcABC' }";
    let alternating = "counters.last = { start = 1, max = 2 }\ninput = { header = 'n', symbols = 'ST+-' }\n[legend]\n\
        '+' = { needs = { last = [0, 1] }, set = { last = 2 } }\n'-' = { needs = { last = [1, 2] }, set = { last = 0 } }";
    let in_turn = "input = { header = 'rows columns', symbols = 'abc' }\nscript = '''\nstart = (0, 0)\ndef moves(r, c):\n    \
        for dr, dc in SIDES:\n        if at(r, c) + at(r + dr, c + dc) in ('ab', 'bc', 'ca'):\n            yield r + dr, c + dc\n\
        def goal(r, c):\n    return (r, c) == (rows - 1, columns - 1)\n'''";
    for (problem, left_out) in [(digits, true), (all_keys, false), (alternating, false), (in_turn, false)] {
        let folder = folder_of(&[("mine.toml", problem)]);
        let run =
            mazewise_in(folder.path(), &["gen", "mine.toml", "--set", "set", "--seed", "1", "--max-size", "40"], "");
        assert!(run.status == 0 && run.stderr.contains("`no-route`") == left_out, "{problem}: {run:?}");
        let answers = answers(&folder.path().join("set"));
        assert!(
            answers.len() >= 20 && 5 * answers.iter().filter(|it| *it == "-1").count() < 2 * answers.len(),
            "{answers:?}"
        );
        assert!(answers.iter().any(|it| it.parse::<i64>().unwrap() > 120), "{problem}: {answers:?}");
    }
}

#[test]
fn a_late_mark_and_a_small_type_are_caught_and_named() {
    let folder = folder_of(&[("mine.toml", SWITCHES)]);
    for (mistake, name) in [("none", None), ("short", Some("16 bits")), ("late-mark", Some("leaves the queue"))] {
        let flags = [
            "stress",
            "mine.toml",
            "--json",
            "--seed",
            "2",
            "--count",
            "60",
            "--time-limit",
            "20",
            "--memory-limit",
            "64",
        ];
        let found =
            mazewise_in(folder.path(), &[&flags[..], &["--", &planted("switches"), mistake]].concat(), "").json();
        assert_eq!(found["verdict"] == "passed", name.is_none(), "{found}");
        assert!(
            name.is_none_or(|name| found["mistake"].as_str().is_some_and(|it| it.contains(name))),
            "{}",
            found["mistake"]
        );
    }
}

#[test]
fn conditions_hold_and_no_test_comes_twice() {
    let problem = "start = ['a', 'b']\ngoal = ['c', 'd']\n[input]\nheader = 'rows columns'\nsymbols = '.#'\nfooter = 'a b c d'\n\
        rows = [1, 900]\ncolumns = [1, 900]\nholds = ['rows * columns <= 900', 'a != c or b != d']";
    let folder = folder_of(&[("mine.toml", problem)]);
    assert_eq!(mazewise_in(folder.path(), &["gen", "mine.toml", "--set", "set", "--seed", "1"], "").status, 0);
    let answers = answers(&folder.path().join("set"));
    let inputs =
        (1..=answers.len()).map(|test| fs::read_to_string(folder.path().join(format!("set/{test:02}.in"))).unwrap());
    let inputs = std::collections::BTreeSet::from_iter(inputs);
    let areas = inputs.iter().map(|input| input.matches(['.', '#']).count());
    assert!(
        (800..=900).contains(&areas.max().unwrap()) && inputs.len() == answers.len() && !answers.contains(&"0".into())
    );
}

#[test]
fn a_failure_leaves_no_part_of_a_set() {
    let crashes_when_large = "rows = int(input().split()[0])\nassert rows < 30\nprint(rows)";
    let folder = folder_of(&[
        ("mine.toml", "input = { header = 'n', symbols = '.#', n = [2, 40] }"),
        ("std.py", crashes_when_large),
    ]);
    let run = mazewise_in(
        folder.path(),
        &["gen", "mine.toml", "--set", "set", "--count", "4", "--reference", "python3 std.py"],
        "",
    );
    assert!(run.status == 2 && !folder.path().join("set").exists(), "{run:?}");
}

#[test]
fn each_judge_gets_the_files_that_it_takes() {
    let folder = folder_of(&[("mine.toml", SWITCHES)]);
    let write = |set, judge| {
        let flags =
            ["gen", "mine.toml", "--seed", "1", "--count", "10", "--max-size", "9", "--set", set, "--judge", judge];
        mazewise_in(folder.path(), &flags, "").status
    };
    assert_eq!(
        [write("h", "hydro"), write("l.zip", "luogu"), write("i", "icpc"), write("l.zip", "luogu"), write("i", "icpc")],
        [0, 0, 0, 2, 2]
    );
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("h/config.yaml"), "type: default\ntime: 1500ms\nmemory: 256m\n");
    assert_eq!([read("h/01.in"), read("h/10.out")], [read("i/data/secret/01.in"), read("i/data/secret/10.ans")]);
    assert!(read("i/problem.yaml").starts_with("name: \"mine\"\n") && read("i/data/sample/01.ans") != "-1\n");

    let mut archive = zip::ZipArchive::new(fs::File::open(folder.path().join("l.zip")).unwrap()).unwrap();
    let mut unzipped = |name| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
    assert_eq!(unzipped("07.out"), read("h/07.out"));
    assert!(unzipped("config.yml").starts_with("01.in:\n  timeLimit: 1500\n  memoryLimit: 262144\n02.in:"));
    assert_eq!(archive.len(), 21);
}

#[test]
#[ignore = "needs `pip install checktestdata`"]
fn the_input_validator_accepts_each_test_and_no_damaged_one() {
    let examples = fs::read_dir(repository().join("examples/problems"))
        .unwrap()
        .map(|it| it.unwrap().path().display().to_string());
    for problem in examples.filter(|it| !it.contains("meteor")).chain(["dungeon", "forest", "traps"].map(String::from))
    {
        let folder = folder_of(&[("damaged.in", "5 5 x\n\n")]);
        let run = mazewise_in(
            folder.path(),
            &["gen", &problem, "--set", "p", "--judge", "icpc", "--max-size", "9", "--count", "6"],
            "",
        );
        assert_eq!(run.status, 0, "{run:?}");
        let validate = |input: &str| {
            Command::new("pyctd").args(["p/input_validators/layout.ctd", input]).current_dir(&folder).output().unwrap()
        };
        for output in (1..=6).map(|test| validate(&format!("p/data/secret/0{test}.in"))) {
            assert!(matches!(output.status.code(), Some(0 | 42)), "{problem}: {output:?}");
        }
        assert!(!matches!(validate("damaged.in").status.code(), Some(0 | 42)), "{problem}");
    }
}
