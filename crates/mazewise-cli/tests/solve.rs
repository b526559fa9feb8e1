//! `solve`, `verify`, `check` and `batch`, as scripts see them.

mod common;

use common::mazewise;
use serde_json::{Value, json};

const SPENT_KEY: &str = "map = '.AaSAT'\nconsume_keys = true\n";

/// A wall across it makes the search look at most cells.
fn large_level() -> String {
    let half = (".".repeat(300) + "\n").repeat(150);
    let wall = "#".repeat(299);
    format!("map = '''\n{half}{wall}.\n{half}'''\nstart = [0, 0]\ngoal = [299, 0]\n[energy]\ncapacity = 900\n")
}

#[test]
fn solve_prints_only_what_the_judge_expects() {
    for (input, printed) in [("2 1\n..\n..\n", "2\n"), ("2 2\n.X\n#.\n", "-1\n"), ("S.AaT", "-1\n")] {
        let run = mazewise(&["solve"], input);
        assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (0, printed, ""));
    }
}

#[test]
fn solve_as_json() {
    let solved = json!({"status": "solved", "time": 2, "route": "right*2", "path": [[0, 0], [0, 1], [0, 2]]});
    assert_eq!(mazewise(&["solve", "--json"], "S.T").json(), solved);
    let unreachable = mazewise(&["solve", "-", "--json"], "S.AaT").json();
    assert_eq!((&unreachable["status"], &unreachable["time"]), (&json!("unreachable"), &Value::Null));
    assert_eq!(unreachable["reason"]["nearest"], json!([0, 1]));
}

#[test]
fn flags_override_the_file() {
    let time = |flags: &[&str], map| mazewise(&[&["solve"], flags].concat(), map).stdout;
    assert_eq!(time(&["--start", "0,1", "--goal", "1,0"], "S.\n.T"), "2\n");
    assert_eq!(time(&["--diagonals", "octile"], "S.\n.T"), "1.414213562\n");
    assert_eq!(time(&["--size", "2"], "S.#T.\n.....\n..#..\n.....\n....."), "9\n");
}

#[test]
fn a_limit_proves_nothing() {
    let plain = mazewise(&["solve", "--time-limit", "0"], large_level());
    assert_eq!((plain.status, plain.stdout.as_str()), (3, ""));
    let json = mazewise(&["solve", "--json", "--memory-limit", "0"], large_level());
    assert_eq!((json.status, &json.json()["status"], &json.json()["time"]), (3, &json!("limit"), &Value::Null));
    let check = mazewise(&["check", "--json", "--time-limit", "0"], large_level());
    assert_eq!((check.status, &check.json()["solvable"]), (3, &Value::Null));
}

#[test]
fn verify_compares_with_the_best_or_names_the_broken_rule() {
    let verify = |route| mazewise(&["verify", "examples/traps.txt", "--route", route], "");
    assert_eq!(verify("RRDURRDDDD").stdout, "10\nvalid, and no route is quicker\n");
    assert_eq!(verify("wait*3 RRDURRDDDD").stdout, "13\nvalid, but 3 slower than the best, which takes 10\n");
    let trapped = verify("right*3");
    assert_eq!(trapped.status, 1);
    assert!(trapped.stdout.starts_with("invalid: at time 2, `right` from (1, 3) to (1, 4)"), "{trapped:?}");
    for (route, rule) in
        [("", "goal"), ("U", "edge"), ("D", "wall"), ("rest", "action"), ("wait*18446744073709551615", "overflow")]
    {
        assert_eq!(
            mazewise(&["verify", "examples/traps.txt", "--json", "--route", route], "").json()["violation"]["rule"],
            rule
        );
    }
    let misspelt = verify("right rihgt");
    assert_eq!((misspelt.status, misspelt.stdout.as_str()), (2, ""));
    assert!(misspelt.stderr.contains("column 7") && misspelt.stderr.contains("`right`"), "{misspelt:?}");
}

#[test]
fn check_gives_a_line_a_file_and_the_worst_status() {
    let run = mazewise(&["check", "--json"], SPENT_KEY);
    assert_eq!(
        (run.status, &run.json()["solvable"], &run.json()["softlock"]["route"]),
        (1, &json!(true), &json!("left*2"))
    );
    assert_eq!(mazewise(&["check", "examples/battery.toml"], "").status, 0);
    assert_eq!(mazewise(&["check", "examples/battery.toml", "--strict"], "").status, 1);
    assert_eq!(mazewise(&["check", "--json"], "ST#a").json()["unreached"][0]["cell"], json!([0, 3]));
    assert!(mazewise(&["check", "--json", "missing.toml"], "").json()["error"].is_string());
    let mixed = mazewise(&["check", "--json", "examples/spent-key.toml", "missing.toml", "examples/guards.toml"], "");
    let solvable: Vec<_> = mixed.stdout.lines().map(|line| line.parse::<Value>().unwrap()["solvable"].take()).collect();
    assert_eq!((mixed.status, Value::from(solvable)), (2, json!([true, null, true])));
    let folder = tempfile::tempdir().unwrap();
    let failing = folder.path().join("failing.txt");
    std::fs::write(&failing, "S#T").unwrap();
    assert_eq!(mazewise(&["check", "--time-limit", "0", "-", failing.to_str().unwrap()], large_level()).status, 1);
}

#[test]
fn batch_compares_with_the_published_lengths() {
    let folder = tempfile::tempdir().unwrap();
    let batch = |rows: &str| {
        let scenario = folder.path().join("rows.scen");
        std::fs::write(&scenario, format!("version 1\n{rows}")).unwrap();
        let map = "type octile\nheight 2\nwidth 3\nmap\n...\n..@\n";
        mazewise(&["batch", "-", scenario.to_str().unwrap(), "--json", "--threads", "2"], map)
    };
    let good = "0 a.map 3 2 0 0 1 1 1.41421\n0 a.map 3 2 2 0 0 0 2\n";
    for repeats in [1, 100] {
        let run = batch(&good.repeat(repeats));
        assert_eq!((run.status, run.json()["times"].as_array().unwrap().len()), (0, 2 * repeats));
        assert_eq!(run.json()["times"][2 * repeats - 1], 2);
    }
    let blocked = batch(&format!("0 a.map 3 2 2 1 0 0 2\n{good}"));
    assert_eq!((blocked.status, &blocked.json()["skipped_lines"]), (0, &json!([2])));
    let wrong = batch(&format!("{good}0 a.map 3 2 0 0 2 0 3\n"));
    assert_eq!((wrong.status, &wrong.json()["mismatched_lines"]), (1, &json!([4])));
}

#[test]
fn earliest_gives_every_cell_within_the_deadline() {
    let run = |flags: &[&str]| mazewise(&[&["earliest"], flags].concat(), "S9.\n#.#");
    assert_eq!(run(&[]).stdout, " 0  9 10\n-1 10 -1\n");
    assert_eq!(run(&["--deadline", "9", "--json"]).json()["times"], json!([[0, 9, null], [null, null, null]]));
    assert_eq!(run(&["--deadline", "NaN"]).status, 2);
    let stopped = run(&["--memory-limit", "0", "--json"]);
    assert_eq!((stopped.status, stopped.json()), (3, json!({"times": null, "limit": "memory"})));
}

#[test]
fn a_closed_pipe_is_quiet_and_hides_no_failure() {
    for (command, status) in [("solve", 0), ("check", 1)] {
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        let mut program = std::process::Command::new(common::PROGRAM);
        let run = program.arg(command).arg(common::repository().join("examples/spent-key.toml")).stdout(closed);
        let output = run.output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &b""[..]));
    }
}

#[test]
fn a_route_can_be_piped_in() {
    assert_eq!(mazewise(&["verify", "examples/traps.txt", "--route-file", "-"], "RRDURRDDDD\n").status, 0);
}

#[test]
fn each_command_has_an_example_and_completions() {
    let completions = mazewise(&["completions", "bash"], "").stdout;
    for command in ["solve", "verify", "check", "batch", "earliest", "show", "convert", "gen", "stress", "completions"]
    {
        assert!(mazewise(&[command, "--help"], "").stdout.contains("Example"), "{command}");
        assert!(completions.contains(command));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_shortage_of_memory_is_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("open.toml");
    let row = ".".repeat(3000) + "\n";
    let text = format!("start = [0, 0]\nclimbs = 1\ndiagonals = 'tick'\nmap = '''\n{}'''\n", row.repeat(3000));
    std::fs::write(&level, text).unwrap();
    // Too little to read the level, and too little to search it.
    for kilobytes in ["50000", "150000"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"ulimit -v "$1" && exec "$2" earliest "$3""#, "sh", kilobytes, common::PROGRAM]);
        let output = shell.arg(&level).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn steps_give_the_walkers_state_with_its_waits() {
    let level =
        "map = 'S^a_T'\nturning.ticks = 1\ncounters.n = 0\n[legend]\n'^'.pulse = [0, 1]\n_ = { ice = true, set.n = 4 }";
    let steps =
        |arguments: &[&str]| mazewise(arguments, level).stdout.parse::<serde_json::Value>().unwrap()["steps"].take();
    let solved = steps(&["solve", "--json", "--steps"]);
    assert_eq!(solved, steps(&["verify", "--json", "--steps", "--route", "WRRR"]));
    assert_eq!(solved[1]["action"], "wait");
    let last = serde_json::json!({
        "action": "right", "time": 5, "cell": [0, 4], "path": [[0, 3], [0, 4]], "facing": "right", "size": 1,
        "shield": 0, "energy": null, "climbs": 0, "keys": {"a": 1}, "counters": {"n": 4},
    });
    assert_eq!(solved[4], last);
}

#[test]
fn the_best_routes_are_counted_and_ordered() {
    let field = format!("S{}\n{}{}T", ".".repeat(39), format!("{}\n", ".".repeat(40)).repeat(38), ".".repeat(39));
    let json = mazewise(&["solve", "--count", "--first", "RDLU", "--json"], &field).json();
    // There are as many as ways to choose 39 of 78.
    assert_eq!((&json["routes"], &json["best_cells"]), (&json!("27217014869199032015600"), &json!(1600)));
    assert_eq!(json["route"], "right*39 down*39");
    assert_eq!(mazewise(&["solve", "--count", "--json"], "S#T").json()["routes"], "0");
    assert!(mazewise(&["solve", "--first", "examples/traps.txt"], "").stdout.starts_with("10\nroute: right"));
}

#[test]
fn a_level_pays_only_for_the_rules_that_its_route_meets() {
    let run = mazewise(&["solve", "-v"], "map = \"S.K..\\n....T\\n####.\\n.A.K.\"\nlegend.K.block = true");
    assert_eq!(run.stdout, "5\n");
    assert!(
        run.stderr.contains("bit_bfs on the maze without blocks, doors") && !run.stderr.contains("whole"),
        "{run:?}"
    );
}
