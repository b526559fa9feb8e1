//! Known answers: the recorded cases, edge cases of the contest problems, and faults that other path-finders have.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use mazewise::{Cell, EventKind, Limit, Limits, Loader, Maze, Solver, Status, Strictness};
use serde_json::Value;

/// `/` ends a row of `map`.
fn level(map: &str, rules: &str) -> Maze {
    format!("map = '''\n{}\n'''\n{rules}", map.replace('/', "\n")).parse().unwrap()
}

fn contest(text: &str) -> Maze {
    text.replace('/', "\n").parse().unwrap()
}

/// The least time as the program prints it, having checked the route and that the time alone is the same.
fn answer(maze: &Maze) -> String {
    let solution = maze.solve().unwrap();
    assert!(!matches!(solution.status(), Status::Limit(_)));
    assert_eq!(Solver::new(maze).solve_time().unwrap().time(), solution.time());
    assert_eq!(solution.route().map(|route| maze.replay(route).unwrap().result().unwrap()), solution.time());
    solution.time().map_or("-1".into(), |time| time.to_string())
}

fn count_events(maze: &Maze, kind: EventKind) -> usize {
    let trace = maze.replay(maze.solve().unwrap().route().unwrap()).unwrap();
    trace.events().iter().filter(|event| event.kind == kind).count()
}

fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("{}/../../tests/cases/{name}.jsonl", env!("CARGO_MANIFEST_DIR")));
    text.unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn recorded_contest_cases() {
    for case in cases("contest") {
        let loaded = Loader::new().read(case["input"].as_str().unwrap().as_bytes()).unwrap();
        assert_eq!(loaded.format.to_string(), case["format"]);
        assert_eq!(answer(&loaded.maze), case["time"].to_string(), "{case}");
    }
}

#[test]
fn recorded_level_cases() {
    for case in ["levels", "tiles"].into_iter().flat_map(cases) {
        let maze: Maze = case["level"].as_str().unwrap().parse().unwrap();
        let rewritten: Maze = maze.to_level().unwrap().parse().unwrap();
        for maze in [&maze, &rewritten] {
            assert_eq!(answer(maze).parse().ok(), case["time"].as_f64(), "{case}");
        }
        for (kind, verdict) in [(Strictness::Strict, "softlock"), (Strictness::Hard, "hard")] {
            let report = Solver::new(&maze).check(kind).unwrap();
            assert_eq!((report.limit(), report.softlock().is_some()), (None, case[verdict] == true), "{case}");
        }
    }
}

/// An open `shrink` maze with these rows walled but for a gap of this width around this column.
fn gated(size: usize, ticks: u64, gates: &[(usize, usize, usize)]) -> Maze {
    let tile = |row, column: usize| {
        let mut gaps = gates.iter().filter(|gate| gate.0 == row).peekable();
        let is_open = gaps.peek().is_none() || gaps.any(|&(_, centre, width)| 2 * column.abs_diff(centre) < width);
        if is_open { '+' } else { '*' }
    };
    let rows: Vec<String> = (0..size).map(|row| (0..size).map(|column| tile(row, column)).collect()).collect();
    contest(&format!("{size} {ticks}/{}", rows.join("/")))
}

#[test]
fn shrink_edge_cases() {
    assert_eq!(answer(&gated(9, 5, &[(5, 3, 1)])), "16");
    assert_eq!(answer(&gated(5, 7, &[])), "0");
    assert_eq!(answer(&gated(9, 5, &[(5, 3, 0)])), "-1");
    assert_eq!(answer(&gated(9, 0, &[(5, 3, 1)])), "8");
    assert_eq!(answer(&gated(9, 1_000_000_000, &[(5, 3, 1)])), "2000000006");
    assert_eq!(answer(&contest("3 1/+++/+++/+++")), "6");
    let waits_twice = gated(17, 50, &[(5, 2, 3), (11, 2, 1)]);
    assert_eq!((answer(&waits_twice).as_str(), count_events(&waits_twice, EventKind::Wait)), ("117", 2));
    let detours = gated(25, 100, &[(12, 10, 1), (12, 22, 5), (18, 2, 5)]);
    assert_eq!((answer(&detours).as_str(), count_events(&detours, EventKind::Wait)), ("80", 0));
}

#[test]
fn traps_edge_cases() {
    for (text, time) in [
        ("5 3/...XX/##%#./...#./.###./.....", "10"),
        ("5 1/...XX/##%#./...#./.###./.....", "12"),
        ("1 5/.", "0"),
        ("1 5/#", "-1"),
        ("2 2/.X/#.", "-1"),
        ("2 2/#./..", "2"),
        ("2 2/../.#", "-1"),
        ("2 1/%X/#.", "2"),
        ("2 0/%X/#.", "-1"),
        ("3 3/..X/%#./##.", "6"),
        ("3 2/..X/%#./##.", "-1"),
        ("3 1000000000/.XX/%#X/##.", "6"),
    ] {
        assert_eq!(answer(&contest(text)), time, "{text}");
    }
}

#[test]
fn rest_edge_cases() {
    assert_eq!(answer(&contest("1 9/S")), "0");
    let open = format!("300 77/S{0}/{1}{0}T", ".".repeat(299), format!("{}/", ".".repeat(300)).repeat(298));
    assert_eq!(answer(&contest(&open)), (2 * 77 + 598).to_string());
    assert_eq!(answer(&include_str!("../../../examples/rest.txt").parse().unwrap()), "18");
}

#[test]
fn faults_of_other_path_finders() {
    let corners = |rule| format!("diagonals = 'octile'\ncorners = '{rule}'");
    for (map, rules, time) in [
        ("S#..T/...#.", "", "6"),
        ("S.T", "", "2"),
        ("S/./T", "", "2"),
        ("..", "start = [0, 0]\ngoal = [0, 0]", "0"),
        ("S#/.T", &corners("avoid"), "2"),
        ("S#/.T", &corners("brush"), "1.414213562"),
        ("S#/#T", &corners("brush"), "-1"),
        ("S#/#T", &corners("squeeze"), "1.414213562"),
        ("S9T/111", "", "4"),
        ("S.#T", "[[patrol]]\npath = [[0, 1], [0, 3]]", "-1"),
        ("S.#T./...../..#../...../.....", "", "5"),
        ("S.#T./...../..#../...../.....", "[body]\nsizes = [2]", "9"),
        ("S#../...#/###T", "climbs = 1", "5"),
        ("S.AaT", "", "-1"),
        ("a.S.AT", "", "7"),
        (".AaSAT", "consume_keys = true", "4"),
    ] {
        assert_eq!(answer(&level(map, rules)), time, "{map} {rules}");
    }
    assert_eq!(level("..", "start = [0, 0]\ngoal = [0, 0]").solve().unwrap().path(), [Cell::new(0, 0)]);
    let mut solver = Solver::new(&level("S#..T/...#.", ""));
    assert_eq!(solver.solve().unwrap(), solver.solve().unwrap());
    assert!(solver.solve_between([0, 0], [4, 0]).unwrap_err().message().contains("2 rows and 5 columns"));
    assert!(solver.solve_between([0, 1], [0, 0]).unwrap_err().message().contains("on a wall"));
}

#[test]
fn a_straight_route_wins_a_tie() {
    let open = ["........"; 8].join("/");
    for rules in ["", "climbs = 1", "[[patrol]]\npath = [[7, 7]]", "[energy]\ncapacity = 9"] {
        for (start, goal, route) in [([0, 0], [0, 7], "right*7"), ([6, 3], [1, 3], "up*5"), ([4, 6], [4, 0], "left*6")]
        {
            let maze = level(&open, &format!("diagonals = 'tick'\nstart = {start:?}\ngoal = {goal:?}\n{rules}"));
            let mut prepared = Solver::new(&maze);
            prepared.prepare_for(usize::MAX);
            for solution in [maze.solve(), prepared.solve()] {
                assert_eq!(solution.unwrap().route().unwrap().to_string(), route, "{rules}");
            }
        }
    }
}

/// Stepping through any of these waits would pass the memory limit.
#[test]
fn long_waits_take_few_states() {
    let slow = "[body]\nsizes = [3, 1]\nevery = 1000000000\n";
    let gap = "....#../.S....T/....#..";
    for (map, rules, time) in [
        (gap, format!("diagonals = 'tick'\n{slow}"), 1_000_000_004),
        ("....#../.S..^.T/....#..", format!("{slow}[legend]\n'^' = {{ pulse = [1, 1, 0] }}"), 1_000_000_006),
        (gap, format!("{slow}[[patrol]]\npath = [[1, 5], [0, 5], [0, 6], [0, 5]]"), 1_000_000_004),
        ("....#../.S%.XXT/....#..", format!("{slow}[shield]\nticks = 3"), 1_000_000_004),
        ("....#../.S%.XXT/....#..", format!("{slow}[shield]\nticks = 1000000000000"), 1_000_000_004),
        ("S~^T", "[legend]\n'~' = { cost = 1000000000 }\n'^' = { pulse = [1, 0] }".into(), 1_000_000_002),
        (gap, format!("{slow}shrinks = 'rest'\n[energy]\ncapacity = 5"), 1_000_000_005),
    ] {
        let maze = level(map, &rules);
        let solution = Solver::new(&maze).limits(Limits::new().memory(1_000_000)).solve().unwrap();
        assert_eq!(solution.time(), Some(time.into()), "{map} {rules}");
        assert_eq!(maze.replay(solution.route().unwrap()).unwrap().result().unwrap(), time);
    }
}

#[test]
fn a_long_shield_runs_out_in_one_wait() {
    let maze = level("S%XT", "[shield]\nticks = 1000000000");
    let report = Solver::new(&maze).limits(Limits::new().memory(1_000_000)).check(Strictness::Hard).unwrap();
    let softlock = report.softlock().unwrap();
    assert_eq!(softlock.time(), 1_000_000_000);
    assert_eq!(softlock.route().to_string(), "right left wait*999999998");
}

/// Patrols whose joint period is about 10^16, each in a cell of its own beyond a wall.
const PRIMES: [usize; 14] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43];

fn coprime_patrols() -> String {
    let path = |length: usize, column| format!("[[patrol]]\npath = [[2, {column}]{}]\n", ", [4, 0]".repeat(length - 1));
    PRIMES.into_iter().map(|length| path(length, length % 5)).collect()
}

#[test]
fn no_route_is_proved_despite_a_huge_period() {
    let blocker = "[[patrol]]\npath = [[0, 2]]\n";
    assert_eq!(answer(&level("S...T/#####/...../#####/.....", &(coprime_patrols() + blocker))), "-1");
    assert_eq!(
        answer(&level("S%AaT/#####/...../#####/.....", &format!("[shield]\nticks = 1\n{}", coprime_patrols()))),
        "-1"
    );
}

#[test]
fn a_stopped_search_is_not_called_unreachable() {
    // The walker must step to and fro for ever, between patrols whose joint period is vast.
    let visitor = |column: usize, length: usize| {
        let mut path = vec![[2, 0]; length];
        path[1 - column] = [0, column];
        format!("[[patrol]]\npath = {path:?}\n")
    };
    let visitors = PRIMES.iter().flat_map(|prime| [visitor(0, 2 * prime), visitor(1, 2 * prime)]);
    let endless = level("S..T/####/....", &(visitors.collect::<String>() + "[[patrol]]\npath = [[0, 2]]\n"));
    let status = |limits| Solver::new(&endless).limits(limits).solve().unwrap().status();
    assert_eq!(status(Limits::new().memory(2_000_000)), Status::Limit(Limit::Memory));
    assert_eq!(status(Limits::new().time(Duration::ZERO)), Status::Limit(Limit::Time));
    static SEEN: AtomicU64 = AtomicU64::new(0);
    let cancels = Limits::new().watch(|progress| SEEN.swap(progress.states, Ordering::Relaxed) == u64::MAX);
    assert_eq!(status(cancels), Status::Limit(Limit::Cancelled));
    assert!(SEEN.load(Ordering::Relaxed) > 0);
    assert_eq!(
        Solver::new(&endless).limits(Limits::new().memory(2_000_000)).check(Strictness::Hard).unwrap().limit(),
        Some(Limit::Memory)
    );
}

#[test]
fn reasons_name_one_change() {
    for (map, rules, sentence, nearest) in [
        ("S.AaT", "", "key a lies behind door A at [0, 2]", [0, 1]),
        ("S.BT", "", "the map has no key b for door B", [0, 1]),
        ("SaA.AT", "consume_keys = true", "no key is left for door A at [0, 4]", [0, 3]),
        ("aBSAbT", "", "key a can't be reached, and opens door A", [0, 2]),
        ("S%XXXXT", "[shield]\nticks = 3", "the shield needs 4 ticks and has 3", [0, 4]),
        ("S....T", "deadline = 4", "the best time is 5 and the deadline 4", [0, 4]),
        ("S....T", "[energy]\ncapacity = 2", "the energy needs a capacity of 5 and has 2", [0, 2]),
        ("...#.../.S...T./.......", "[body]\nsizes = [3]", "only a body of size 2 fits", [1, 1]),
        ("S.#T/..##", "", "the wall at [0, 2] blocks the way", [0, 1]),
        ("S.XT", "", "the trap at [0, 2] blocks the way", [0, 1]),
        ("S###T", "", "the walker needs 3 climbs", [0, 0]),
        ("S..T", "[[patrol]]\npath = [[0, 2]]", "patrol 1 blocks the way", [0, 1]),
        ("TS#a", "collect_keys = true", "the wall at [0, 2] blocks the way", [0, 1]),
        ("SXXT", "", "no single change", [0, 0]),
    ] {
        let reason = Solver::new(&level(map, rules)).reason().unwrap().unwrap();
        assert!(reason.to_string().starts_with(sentence), "{map}: {reason}");
        assert_eq!(reason.nearest(), nearest.into(), "{map}");
    }
}

#[test]
fn a_tie_goes_to_the_route_with_fewest_turns() {
    let open = ["........"; 7].join("/") + "/2.......";
    for (rules, goal, runs) in [
        ("", [6, 7], 2),
        ("diagonals = 'tick'", [0, 6], 1),
        ("diagonals = 'tick'", [0, 7], 1),
        ("diagonals = 'octile'", [3, 7], 2),
    ] {
        let solution = level(&open, &format!("start = [0, 0]\ngoal = {goal:?}\n{rules}")).solve().unwrap();
        assert_eq!(solution.route().unwrap().runs().len(), runs, "{rules}");
    }
}
