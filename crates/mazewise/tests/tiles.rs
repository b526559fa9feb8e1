//! What is said about tiles that move, count and change: accounts, violations, reasons and errors.

use mazewise::{Error, Maze, Solver, Strictness};

const LEGEND: &str = r#"
[legend]
_ = { ice = true }
">" = { conveyor = "right" }
"<" = { conveyor = "left" }
"@" = { link = "cellar" }
v = { enter = ["down"] }
"|" = { fence = ["right"] }
o = { add = { coins = 1 }, once = true }
G = { needs = { coins = 2 } }
L = { toggle = "red" }
"!" = { add = { health = -1 } }
"=" = { crumble = true }
K = { block = true }
p = { plate = "weight" }
"*" = { fire = true }
u = { trap_until = 1000000000000 }
"~" = { trap_from = 1 }
"^" = { pulse = [0, 1] }
"#;

/// `/` ends a row of `map`.
fn parse(map: &str, rest: &str) -> Result<Maze, Error> {
    format!("map = '''\n{}\n'''\n{rest}", map.replace('/', "\n")).parse()
}

fn level(map: &str, rules: &str) -> Maze {
    parse(map, &format!("{rules}\n[counters]\ncoins = 0\nred = 0\nhealth = {{ start = 2, min = 1 }}\n{LEGEND}"))
        .unwrap()
}

#[test]
fn the_account_tells_each_deed() {
    for (map, rules, deed) in [
        ("S__T", "", "slides to [0, 3]"),
        ("S@#@T", "", "takes the link cellar to [0, 3]"),
        ("SLT", "", "pulls the lever: red is now 1"),
        ("SooGT", "", "gains 1: coins is now 2"),
        ("SooGT", "", "passes a gate that needs coins at 2 or more"),
        ("S!T", "", "loses 1: health is now 1"),
        ("S=T", "", "leaves the floor at [0, 1] to crumble"),
        ("SKp", "needs = { weight = 'all' }", "pushes a block to [0, 2]"),
        ("S./#T", "turning = { ticks = 2 }", "turns to face down"),
        ("SuT", "", "waits 999999999999 ticks for the timed trap at [0, 1] to clear"),
    ] {
        let maze = level(map, rules);
        let trace = maze.replay(maze.solve().unwrap().route().unwrap()).unwrap();
        let account: Vec<_> = trace.events().iter().map(ToString::to_string).collect();
        assert!(account.iter().any(|told| told == deed), "{account:?}");
    }
}

#[test]
fn a_violation_names_the_rule_and_the_cell() {
    for (map, rules, route, rule, column) in [
        ("SvT", "", "R", "one-way", 1),
        ("S|T", "", "RR", "fence", 2),
        ("SoGT", "", "RR", "needs", 2),
        ("S!!T", "", "RR", "counter", 2),
        ("S=.T", "", "RRL", "crumble", 1),
        ("SK#T", "", "R", "block", 1),
        ("S><T", "", "R", "loop", 2),
        ("S.*T", "", "R", "fire", 1),
        ("S__XT", "", "R", "trap", 3),
        ("S.T", "waiting = false", "W", "action", 0),
        ("ST", "needs = { red = 1 }", "R", "needs", 1),
    ] {
        let trace = level(map, rules).replay(&route.parse().unwrap()).unwrap();
        let violation = trace.result().unwrap_err();
        assert_eq!((violation.rule, violation.cell), (rule, [0, column].into()), "{map}: {violation}");
    }
}

#[test]
fn no_route_has_a_reason_in_the_levels_own_terms() {
    for (map, rules, reason) in [
        ("SoT#o", "needs = { coins = 'all' }", "finishing needs coins at 2 or more, and the walker misses that by 1"),
        ("S.GT", "", "the gate at [0, 2] needs coins at 2 or more, and the walker misses that by 2"),
        ("S!!!T", "", "the walker needs health of 4 and has 2"),
        ("S..T*", "", "the fire is too quick: `fire_every` needs to be 4 and is 1"),
        ("SvT", "", "the one-way tile at [0, 1] blocks the way"),
        ("S|T", "", "the fence at [0, 1] blocks the way"),
        ("S~T", "", "the timed trap at [0, 1] blocks the way"),
        ("SKT#", "", "the block at [0, 1] blocks the way"),
        ("S<T", "", "the slide at [0, 1] blocks the way"),
        ("S^T", "waiting = false", "the walker would have to wait"),
    ] {
        let told = Solver::new(&level(map, rules)).reason().unwrap().unwrap().to_string();
        assert!(told.starts_with(reason), "{map}: {told}");
    }
}

#[test]
fn an_error_points_at_the_key_that_is_wrong() {
    for (map, rest, at, says) in [
        ("SoT", "[counters]\ncoins = 0\n[legend]\no = { add = { coin = 1 }, once = true }", "{ coin", "mean `coins`"),
        ("SoT", "[counters]\nn = 0\n[legend]\no = { add = { n = 1 } }", "{ n = 1", "without end"),
        ("S.T", "needs = { gems = 1 }", "1 }", "no counter `gems`"),
        ("S.T", "[counters]\nn = { start = 5, max = 3 }", "{ start", "starts at 5"),
        ("S.T", "[counters]\nn = { min = -1 }", "-1", "whole number"),
        ("S.T", "[counters]\nn = 0\nwaiting = false", "false", "move it up"),
        ("SoT", "[legend]\no = { link = 'x' }", "'x'", "only one cell"),
        ("So#", "[legend]\no = { to = [0, 2] }", "[0, 2]", "is a wall"),
        ("SoT", "[legend]\no = { ice = true, to = [0, 2] }", "[0, 2]", "both `ice` and `to`"),
        ("SoT", "[legend]\no = { is = 'wall', cost = 2 }", "2 }", "a wall has another property"),
        ("SoT", "[legend]\no = { enter = ['north'] }", "'north'", "\"up\""),
        ("SoT", "[legend]\no = { block = true, cost = 2, ice = true }", "true, cost", "isn't bare"),
        ("SoT", "body.sizes = [2]\n[legend]\no = { crumble = true }", "true", "size 1"),
        ("SoT", "diagonals = 'octile'\n[legend]\no = { fire = true }", "true", "octile"),
        ("SoT", "[counters]\nn = 0\n[legend]\no = { needs = { n = [2, 1] } }", "[2, 1]", "lower first"),
        ("SoT", "[legend]\no = 'ice'", "'ice'", "{ ice = true }"),
        ("S.T", "pace = 0", "0", "from 1"),
        ("S.T", "[turning]\nfacing = 'up'", "[turning]", "`ticks` is missing"),
    ] {
        let error = parse(map, rest).unwrap_err();
        let place = error.place().unwrap_or_else(|| panic!("{error}"));
        let pointed: String = place.text.chars().skip(place.column - 1).collect();
        assert!(pointed.starts_with(at) && error.to_string().contains(says), "{error}");
    }
}

#[test]
fn an_error_in_a_large_map_keeps_its_place() {
    let rows = format!("{}/", ".".repeat(70)).repeat(30);
    let error = parse(&format!("{rows}{}?..S.", ".".repeat(65)), "").unwrap_err();
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((32, 66)));
    let error = parse(&rows, "pace = 0").unwrap_err();
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((34, 8)));
}

#[test]
fn counters_and_blocks_have_limits() {
    let counters: String = (0..257).map(|number| format!("n{number} = 0\n")).collect();
    assert!(parse("ST", &format!("[counters]\n{counters}")).unwrap_err().help().contains("256"));
    assert!(parse(&format!("S{}T", "K".repeat(1001)), "legend.K.block = true").unwrap_err().help().contains("1000"));
}

#[test]
fn hazards_with_a_long_period_are_left_out_of_a_check_only_on_request() {
    let patrol = |(row, length): (usize, usize)| {
        format!("[[patrol]]\npath = {:?}\n", Vec::from_iter((0..length).map(|time| [row + 1, 2 + time % 2])))
    };
    let patrols: String = [101, 103, 107, 109, 113].into_iter().enumerate().map(patrol).collect();
    let maze = parse("S..../...../...../...../...../....T", &patrols).unwrap();
    let mut solver = Solver::new(&maze).limits(mazewise::Limits::new().memory(20_000_000));
    let [exact, eased] = [Strictness::Hard, Strictness::Eased].map(|kind| solver.check(kind).unwrap());
    assert!(!exact.failed() && !exact.eased() && eased.passed() && eased.eased());
}
