//! The shapes of a judge's input and answer: ten classic problems beside separate solvers, and inputs that are wrong.

mod common;

use common::{Run, folder_of, mazewise_in, repository};
use serde_json::Value;

fn stress(problem: &str, mistake: &[&str]) -> Value {
    let [file, solver] =
        [format!("examples/problems/{problem}.toml"), "crates/mazewise-cli/tests/planted/classics.py".into()]
            .map(|name| repository().join(name).to_str().unwrap().to_owned());
    let size = if problem == "meteor-shower" { "303" } else { "9" };
    let flags = ["stress", &file, "--json", "--seed", "1", "--time-limit", "60", "--count", "30", "--max-size", size];
    mazewise_in(folder_of(&[]).path(), &[&flags[..], &["--", "python3", &solver, problem], mistake].concat(), "").json()
}

/// A slash ends a line.
fn solve(problem: &str, input: &str) -> Run {
    let example = std::fs::read_to_string(repository().join(format!("examples/problems/{problem}.toml")));
    let folder = folder_of(&[("problem.toml", example.as_deref().unwrap_or(problem))]);
    mazewise_in(folder.path(), &["solve", "--problem", "problem.toml"], input.replace('/', "\n"))
}

const BINARY: &str =
    "start = [0, 0]\ngoal = [-1, -1]\nlegend = { 0 = 'floor', 1 = 'wall' }\ninput = { symbols = '01' }";
const DIGITS: &str = "start = [0, 0]\ngoal = [-1, -1]\ninput = { symbols = '123456789', spaced = true }";

#[test]
fn each_classic_problem_agrees_with_a_separate_solver() {
    let files = Vec::from_iter(std::fs::read_dir(repository().join("examples/problems")).unwrap());
    assert_eq!(files.len(), 10);
    for file in files {
        let found = stress(file.unwrap().path().file_stem().unwrap().to_str().unwrap(), &[]);
        assert!(found["verdict"] == "passed" && found["passed"] == 30, "{found}");
    }
}

#[test]
fn a_route_that_is_invalid_or_not_the_first_is_wrong() {
    for problem in ["labyrinth", "cell-by-cell", "first-route"] {
        let found = stress(problem, &["planted"]);
        assert!(found["verdict"] == "wrong" && found["size"].as_u64() <= Some(4), "{problem}: {found}");
    }
}

#[test]
fn inputs_worked_by_hand_get_their_answers() {
    let numbers = "start = [0, 0]\ngoal = [-1, -1]\ninput = { cells = [1, 99] }";
    let obstacles = "start = [0, 0]\ngoal = [-1, -1]\n[input]\nheader = 'rows columns k'\nfooter = 'rocks'\n\
        rocks = { count = 'k', each = 'x y', at = ['x - 1', 'y - 1'], is = 'wall' }";
    let named_n = "deadline = 'n'\ninput = { header = 'rows columns n', symbols = '.ST', n = [0, 2] }";
    let named_like_a_key = "deadline = 'first'\ninput = { header = 'n first', symbols = '.ST', first = [0, 2] }";
    for (problem, input, expected) in [
        (numbers, "11 12/13 14", "26"),
        (numbers, "11,12/13,14/", "26"),
        (numbers, "[[11, 12],/ [13, 14]]", "26"),
        (BINARY, "[[0,1],[0,0]]", "2"),
        (BINARY, "Maze one/grid = [\"01\", \"00\"]", "2"),
        (BINARY, "[[\"0\",\"1\"],[\"1\",\"0\"]]", "-1"),
        (DIGITS, "12/34", "6"),
        (DIGITS, "12\r34\r", "6"),
        (obstacles, "2 3 2/1 2/2 2", "-1"),
        (obstacles, "2 3 1/1 2", "3"),
        (
            "script = \"start = (0, 'WE'.index(f))\\ndef moves(r, c):\\n    yield r, 0\\ndef goal(r, c):\\n    return c == 0\"\ninput = { header = 'n f', f = 'EW' }",
            "2 e",
            "1",
        ),
        (named_n, "1 3 1/S.T", "-1"),
        (named_like_a_key, "2 2/S./.T", "2"),
        ("remove-obstacles", "grid = [[0,1,1],[1,1,1],[1,0,0]], k = 2", "4"),
        ("dungeon-master", "2 1 2/S#//.E//1 1 3/S#E/0 0 0", "Escaped in 2 minute(s)./Trapped!"),
        ("knight-table", "3 3 1 1", "0 3 2/3 -1 1/2 1 4"),
        ("meteor-shower", "4/0 0 2/2 1 2/1 1 2/0 3 5", "5"),
        ("first-route", "000/000", "DRR"),
        ("count-routes", "3 3/S../.../..T", "6"),
        ("cell-by-cell", "2/0 1/0 0", "(0, 0)/(1, 0)/(1, 1)"),
        ("portal-queries", "1 4 1/5 7 0 9/1 2 1 4/2/1 1 1 4/1 4 1 1", "7/-1"),
    ] {
        let run = solve(problem, input);
        assert_eq!(run.stdout.trim_end().replace('\n', "/"), expected, "{input}: {run:?}");
    }
}

#[test]
fn an_error_points_into_the_input_in_the_problems_own_words() {
    let ends = "start = ['a - 1', 'b - 1']\ngoal = [-1, -1]\ninput = { header = 'n', symbols = '.#', footer = 'a b' }";
    let deadline = "deadline = 't - 1'\ninput = { header = 'n t', symbols = '.ST' }";
    for (problem, input, place, words) in [
        (BINARY, "OOO1/0110/0000", ":1:1", "`O`"),
        (BINARY, "00/010", ":2:4", "the first has 2"),
        (BINARY, "[[0,1],/[0,0]", ":2:", "JSON"),
        (BINARY, "[[0,10],[0,0]]", ":1:5", "`10` is one number"),
        (DIGITS, "11 12/13 14", ":1:1", "`11` is one number"),
        (ends, "2/../../1 0", ":4:3", "the columns here are 1 to 2"),
        (deadline, "2 0/S./.T", ":1:3", "`t` is 0"),
        ("portal-queries", "1 2 0/1 x/1/1 1 1 2", ":2:3", "`x`"),
        ("portal-queries", "1 2 0/1 1/1/1 1 2 2", ":4:5", "`c` is 2"),
        ("portal-queries", "1 2 0/1 1/999999999999/1 1 1 2", ":4:", "the number `a`"),
        ("dungeon-master", "2 1 2/SE/0 0 0", ":3:1", "`0`"),
    ] {
        let run = solve(problem, input);
        let is_told = run.stderr.contains(&format!("<stdin>{place}")) && run.stderr.contains(words);
        assert!(run.status == 2 && is_told, "{input}: {run:?}");
    }
}
