//! Problem files: the bundled ones on their samples and beside separate solvers, and files of one's own.

mod common;
mod planted;

use common::{folder_of, mazewise, mazewise_in};
use planted::planted;
use serde_json::Value;

const BUNDLED: [&str; 9] =
    ["dungeon", "nightmare", "naruto", "eldberget", "corn-maze", "fire", "reindeer", "ice-maze", "forest"];

fn stress(problem: &str, flags: &[&str], program: &[&str]) -> Value {
    let folder = folder_of(&[]);
    let fixed = ["stress", problem, "--json", "--seed", "1", "--time-limit", "60", "--reduce-time", "60"];
    mazewise_in(folder.path(), &[&fixed, flags, &["--"], program].concat(), "").json()
}

/// A slash ends a line.
fn answers(problem: &str, input: &str) -> String {
    let run = mazewise(&["solve", "--problem", problem], input.replace('/', "\n"));
    assert_eq!(run.status, 0, "{run:?}");
    run.stdout.trim_end().replace('\n', "/")
}

#[test]
fn the_statements_samples_get_their_answers() {
    let dungeon = "@A.B./a*.*./*..*^/c..b*";
    let nightmare = "3/3 3/2 1 1/1 1 0/1 1 3/4 8/2 1 1 0 1 1 1 0/1 0 4 1 1 0 4 1/1 0 0 0 0 0 0 1/1 1 1 4 1 1 1 3/\
        5 8/1 2 1 1 1 1 1 4/1 0 0 0 1 0 0 1/1 4 1 0 1 1 0 1/1 0 0 0 0 3 0 1/1 1 4 1 1 1 1 1";
    for (problem, input, expected) in [
        ("HDU1429", &*format!("4 5 17/{dungeon}//4 5 16/{dungeon}"), "16/-1"),
        ("hdu1072", nightmare, "4/-1/13"),
        ("鸣人和佐助", "4 4 1/#@##/**##/###+/****", "6"),
        ("naruto", "4 4 2/#@##/**##/###+/****", "4"),
        ("P1825", "5 6/###=##/#.W.##/#.####/#.@W##/######", "3"),
        ("UVA11624", "2/4 4/####/#JF#/#..#/#..#/3 3/###/#J./#.F", "3/IMPOSSIBLE"),
        ("forest", "2/3/.##/..#/#../0 0 2 2/5/...../###.#/..#../###../...#./0 0 4 0", "YES/NO"),
        ("POJ3322", "7 7/#######/#..X###/#..##O#/#....E#/#....E#/#.....#/#######/0 0", "10"),
        ("P2937", "7 8/......./......C/......*/*****.*/....*../....*../.C..*../.......", "3"),
        ("ABC387D", "3 5/.S#.G/...../.#...", "7"),
        ("BOJ13460", "7 7/#######/#...RB#/#.#####/#.....#/#####.#/#O....#/#######", "5"),
        ("BOJ13460", "3 7/#######/#R.O.B#/#######", "1"),
        ("BOJ13460", "3 10/##########/#.O....RB#/##########", "-1"),
        ("P8673", "5 3/...XX/##%#./...#./.###./.....", "10"),
    ] {
        assert_eq!(answers(problem, input), expected, "{problem}");
    }
}

#[test]
fn mazes_worked_by_hand_get_their_answers() {
    assert_eq!(answers("reindeer", "#####/#..E#/#S#.#/#####"), "2003");
    assert_eq!(answers("crucible", "111111/999991"), "22");
    assert_eq!(answers("eldberget", "2 3 0/.#./.#."), "nej");
    assert_eq!(answers("ice-maze", "6 3/######/#.__M#/######"), "-1 -1 -1 -1 -1 -1/-1 1 1 1 0 -1/-1 -1 -1 -1 -1 -1");
}

#[test]
fn each_bundled_problem_agrees_with_a_separate_solver() {
    for problem in BUNDLED {
        let found = stress(problem, &["--count", "120", "--max-size", "12"], &[&planted("problems"), problem]);
        assert!(found["verdict"] == "passed" && found["passed"] == 120, "{problem}: {found}");
    }
}

#[test]
fn the_slips_that_the_rules_invite_are_caught_reduced_and_named() {
    for (problem, mistake, name) in [
        ("dungeon", "forgets", "forgets the keys"),
        ("dungeon", "generous", "too generous: the deadline"),
        ("nightmare", "forgets", "forgets the moves left"),
        ("nightmare", "generous", "too generous: the moves left"),
        ("naruto", "forgets", "forgets the walls"),
        ("eldberget", "generous", "too generous: the walls"),
        ("fire", "generous", "too generous: when the fire"),
        ("reindeer", "forgets", "forgets the direction"),
        ("forest", "letter-case", "letter case"),
    ] {
        let found = stress(problem, &["--max-size", "12", "--count", "500"], &[&planted("problems"), problem, mistake]);
        assert!(found["verdict"] == "wrong" && found["size"].as_u64() <= Some(9), "{problem}: {found}");
        assert!(found["mistake"].as_str().is_some_and(|named| named.contains(name)), "{problem}: {found}");
        let solved = answers(problem, found["input"].as_str().unwrap());
        assert_ne!(solved, found["output"].as_str().unwrap().trim().replace("\r\n", "/").replace('\n', "/"));
    }
}

#[test]
fn a_reference_program_stands_in_for_the_rules() {
    let folder = folder_of(&[(
        "walls.toml",
        "[input]\nheader = 'rows columns'\nsymbols = '.#'\nrows = [1, 9]\ncolumns = [1, 9]",
    )]);
    let reference = planted("problems");
    let run = |program: &[&str]| {
        let flags =
            ["stress", "walls.toml", "--json", "--count", "30", "--time-limit", "60", "--reference", &reference];
        mazewise_in(folder.path(), &[&flags[..], &["--"], program].concat(), "").json()
    };
    assert_eq!(run(&[&reference])["verdict"], "passed");
    let found = run(&[&reference, "reindeer"]);
    assert!(found["verdict"] != "passed" && found["size"] == 1, "{found}");
}

#[test]
fn generated_inputs_are_solved_shown_and_saved() {
    let folder = folder_of(&[]);
    for problem in BUNDLED {
        let run = |words: &[&str]| {
            let run = mazewise_in(folder.path(), words, "");
            assert_eq!(run.status, 0, "{problem}: {run:?}");
            run.stdout
        };
        run(&["gen", problem, "--seed", "5", "--size", "7", "-o", "in.txt"]);
        let saved = std::fs::read_to_string(folder.path().join("in.txt")).unwrap();
        assert_eq!(saved, run(&["gen", problem, "--seed", "5", "--size", "7"]));
        assert!(!run(&["solve", "--problem", problem, "in.txt"]).is_empty());
        assert!(run(&["show", "--problem", problem, "in.txt"]).lines().count() > 3);
    }
}

#[test]
fn an_end_on_a_wall_has_no_route_however_it_is_asked() {
    let run = |flag| mazewise(&["solve", "--problem", "forest", flag], "1\n2\n#.\n..\n0 0 1 1");
    assert_eq!(run("--explain").stdout, "NO\nThere is no route, since the end at [0, 0] is a wall.\n");
    assert_eq!(run("--json").json()["status"], "unreachable");
}

#[test]
fn the_families_that_test_speed_have_long_routes() {
    let input = mazewise(&["gen", "fire", "--family", "open", "--size", "41", "--seed", "1"], "").stdout;
    assert_eq!(answers("fire", &input), "21");
}

#[test]
fn a_promised_route_is_there_in_each_test() {
    let input = "[input]\nheader = 'rows columns t'\nhas_route = true\nrows = [2, 9]\ncolumns = [2, 9]\nt = [0, 1]\n";
    let folder = folder_of(&[
        ("fire.toml", &format!("{input}symbols = '.#STF'\ncounts = {{ F = 1 }}\n[legend]\nF = {{ fire = true }}")),
        ("bare.toml", &format!("{input}symbols = '*#@+'\ncounts = {{ '@' = 1, '+' = 1 }}")),
    ]);
    let reference = format!("{} naruto", planted("problems"));
    for flags in [&["fire.toml", "--set", "fire"][..], &["bare.toml", "--set", "bare", "--reference", &reference]] {
        let run = mazewise_in(folder.path(), &[&["gen", "--seed", "1", "--count", "40"], flags].concat(), "");
        assert_eq!(run.status, 0, "{run:?}");
        let answer = |test| std::fs::read_to_string(folder.path().join(format!("{}/{test:02}.ans", flags[2]))).unwrap();
        assert!((1..=40).all(|test| answer(test).trim() != "-1"), "{flags:?}");
    }
}

#[test]
fn what_is_wrong_is_named() {
    let unknown = mazewise(&["gen", "P1"], "");
    assert!(unknown.status == 2 && BUNDLED.iter().all(|name| unknown.stderr.contains(name)), "{unknown:?}");
    for (input, place) in
        [("2 2 1\n@+\n*?\n", ":3:2"), ("2 2 1\n@+\n***\n", ":3:"), ("2 2\n@+\n**\n", ":2:1"), ("1 2 0\n*+", "no `@`")]
    {
        let run = mazewise(&["solve", "--problem", "naruto"], input);
        assert!(run.status == 2 && run.stderr.contains(place) && run.stderr.contains("help"), "{run:?}");
    }
    assert_eq!(answers("naruto", "\u{feff}2 2 1 \r/\r/@+ \r/**\r//"), "1");
}
