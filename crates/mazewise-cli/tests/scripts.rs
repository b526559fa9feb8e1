//! Each command, with rules that are a script.

mod common;

use common::{PROGRAM, Run, folder_of, mazewise_in, repository};
use serde_json::json;

const JUMP: &str = include_str!("../../../examples/scripts/jump.py");
const MAP: &str = "S.#..\n..#.T\n..#..\n";

fn run(script: &str, map: &str, arguments: &[&str]) -> Run {
    let folder = folder_of(&[("game.py", script), ("map.txt", map)]);
    mazewise_in(folder.path(), &[arguments, &["map.txt", "--rules", "game.py"]].concat(), "")
}

#[test]
fn solve_gives_the_states_and_a_route_that_verify_accepts() {
    let found = run(JUMP, MAP, &["solve", "--json", "--count"]).json();
    assert_eq!((&found["time"], &found["routes"], &found["states"][0]), (&json!(5), &json!("4"), &json!([0, 0, 1])));
    assert_eq!(run(JUMP, MAP, &["verify", "--route", found["route"].as_str().unwrap()]).status, 0);
    let refused = run(JUMP, MAP, &["verify", "--route", "right right"]);
    assert!(refused.status == 1 && refused.stdout.contains("r=0, c=1, jumps=1"), "{refused:?}");
    assert!(run(JUMP, MAP, &["solve", "--explain"]).stdout.contains("jump: jumps=0"));
}

#[test]
fn with_no_route_it_says_how_near_the_walker_gets() {
    let said = run(JUMP, "S.##T\n", &["solve", "--explain"]).stdout;
    assert!(said.starts_with("-1\n") && said.contains("[0, 1]"), "{said}");
}

#[test]
fn check_finds_the_wasted_jump_and_earliest_gives_a_table() {
    let report = run(JUMP, MAP, &["check", "--json"]);
    assert_eq!((report.status, &report.json()["softlock"]["state"][2]), (1, &json!(0)));
    assert_eq!(run(JUMP, MAP, &["earliest", "--json"]).json()["times"][0], json!([0, 1, null, 3, 4]));
}

#[test]
fn what_a_script_draws_stays_text() {
    let script = format!("{JUMP}\ndef draw(r, c, jumps):\n    yield 0, 4, '</script><b>'\n");
    for (name, escaped) in [("out.svg", "&lt;/script"), ("out.html", "\\u003c/script")] {
        let folder = folder_of(&[("game.py", &script), ("level.toml", "script = 'game.py'\nmap = 'S.#.T'")]);
        assert_eq!(mazewise_in(folder.path(), &["show", "level.toml", "-o", name], "").status, 0);
        let picture = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(picture.contains(escaped) && !picture.contains("</script><b>"), "{name}");
    }
}

#[test]
fn a_field_that_keeps_growing_is_named() {
    let script = "start = 0, 0, 0\ndef moves(r, c, steps):\n    yield r, c, steps + 1\ndef goal(r, c, steps):\n    return False\n";
    let stopped = run(script, MAP, &["solve", "--memory-limit", "60"]);
    assert!(stopped.status == 3 && stopped.stderr.contains("`steps`"), "{stopped:?}");
}

#[test]
fn the_contests_as_scripts_agree_with_the_built_in_rules() {
    for name in ["traps", "shrink"] {
        let problem = repository().join(format!("examples/scripts/{name}.toml"));
        let fixed =
            ["stress", name, "--json", "--seed", "1", "--count", "60", "--max-size", "12", "--time-limit", "60"];
        let program = ["--", PROGRAM, "solve", "--problem", problem.to_str().unwrap()];
        let found = mazewise_in(folder_of(&[]).path(), &[&fixed[..], &program].concat(), "").json();
        assert_eq!(found["verdict"], "passed", "{found}");
    }
}

#[test]
fn stress_names_the_field_that_a_program_forgets() {
    let program = "\
rows, columns = map(int, input().split())
cells = {(r, c): symbol for r in range(rows) for c, symbol in enumerate(input()) if symbol != '#'}
seen = {cell for cell in cells if cells[cell] == 'S'}
queue = [(*cell, upright, 0) for cell in seen for upright in (True, False)]
for r, c, upright, time in queue:
    for cell in [(r - 1, c), (r + 1, c)] if upright else [(r, c - 1), (r, c + 1)]:
        if cell in cells and cell not in seen:
            seen.add(cell)
            queue.append((*cell, not upright, time + 1))
print(next((time for r, c, _, time in queue if cells[r, c] == 'G'), -1))
";
    let folder = folder_of(&[("wrong.py", program)]);
    let arguments =
        ["stress", "snaky-walk", "--json", "--seed", "1", "--time-limit", "60", "--", "python3", "wrong.py"];
    let found = mazewise_in(folder.path(), &arguments, "").json();
    assert!(found["mistake"].as_str().is_some_and(|named| named.contains("upright")), "{found}");
}

const PIT: &str = "start = find('S')\ndef moves(r, c):\n    yield move((r, c), name='wait')\n    for dr, dc in SIDES:\n        \
    if at(r, c) != 'O' and at(r + dr, c + dc) != '#':\n            yield r + dr, c + dc\ndef goal(r, c):\n    return at(r, c) == 'T'\n";

#[test]
fn counting_and_checking_survive_the_change_to_compiled_code_at_any_point() {
    let folder = folder_of(&[("pit.py", PIT)]);
    for length in (50..140).step_by(2) {
        let run = |command: &[&str]| {
            mazewise_in(
                folder.path(),
                &[command, &["--rules", "pit.py", "--json"]].concat(),
                format!("OS{}T", ".".repeat(length)),
            )
        };
        assert_eq!(run(&["solve", "--count"]).json()["routes"], "1");
        assert_eq!(run(&["check"]).json()["softlock"]["route"], "left");
    }
}

#[test]
fn each_cell_on_which_a_scripts_walker_can_get_stuck_is_listed() {
    let folder = folder_of(&[("pit.py", PIT)]);
    let report = mazewise_in(folder.path(), &["check", "--rules", "pit.py", "--json"], "OS..T\n###O#").json();
    let routes = Vec::from_iter(report["softlocks"].as_array().unwrap().iter().map(|it| it["route"].as_str().unwrap()));
    assert_eq!((routes, &report["has_every_softlock"]), (vec!["left", "right*2 down"], &true.into()));
}
