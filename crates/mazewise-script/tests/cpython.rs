//! The interpreter and the compiler against CPython, on recorded cases and on seeded random scripts.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use mazewise_script::{Data, Game, Script, Stop};
use mazewise_search::Limits;
use serde_json::{Value, json};

/// Never compiled, and compiled after the first state.
const PATIENCES: [Option<u64>; 2] = [None, Some(1)];

fn as_json(field: &Data) -> Value {
    match field {
        Data::Bool(flag) => json!(flag),
        Data::Int(number) => json!(number),
        Data::Tuple(parts) => parts.iter().map(as_json).collect(),
        other => panic!("no sample has {other}"),
    }
}

#[test]
fn the_recorded_cases_agree() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let lines = std::fs::read_to_string(root.join("tests/cases/scripts.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 320);
    for (line, patience) in lines.lines().flat_map(|line| PATIENCES.map(|it| (line, it))) {
        let case: Value = serde_json::from_str(line).unwrap();
        let script = Script::load(root.join("examples/scripts").join(case["script"].as_str().unwrap())).unwrap();
        let game = Game::new(&script, case["map"].as_str().unwrap(), &[], Limits::new()).unwrap();
        game.compile_after(patience);
        let walk = game.solve().unwrap();
        // Real times are recorded to nine places.
        let time = walk.as_ref().map_or(-1.0, |walk| walk.end().time.as_f64());
        assert!((time - case["time"].as_f64().unwrap()).abs() < 1e-9, "{time}: {line}");
        assert_eq!(game.solve_time().unwrap(), walk.as_ref().map(|walk| walk.end().time), "{line}");
        if let Some(walk) = walk {
            let replay = game.replay(&walk.to_string()).unwrap();
            assert!(replay.is_valid && replay.walk.end().time == walk.end().time, "{line}");
        }
        assert_eq!(
            [false, true].map(|is_hard| json!(case["time"] != -1 && game.softlock(is_hard).unwrap().is_some())),
            [&case["softlock"], &case["hard"]].map(Value::clone),
            "{line}"
        );
        if !case["routes"].is_null() {
            let best = game.all_best().unwrap().unwrap();
            let first =
                Value::from_iter(best.first.steps.iter().map(|turn| Value::from_iter(turn.fields.iter().map(as_json))));
            assert_eq!(
                json!([best.count.to_string(), best.cells, first]),
                json!([case["routes"], case["best_cells"], case["first"]]),
                "{line}"
            );
        }
    }
}

/// `MAZEWISE_ROUNDS=20` runs twenty times as many.
#[test]
fn random_scripts_give_what_cpython_gives() {
    let count = 750 * std::env::var("MAZEWISE_ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    let generator = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/random_scripts.py");
    let printed = Command::new("python3").arg("-B").arg(generator).args(["0", &count.to_string()]).output().unwrap();
    assert!(printed.status.success(), "{}", String::from_utf8_lossy(&printed.stderr));
    let (interpreted, mut expanded, mut refused, mut faults) = (Arc::new(AtomicU64::new(0)), 0, 0, Vec::new());
    for (seed, line) in String::from_utf8(printed.stdout).unwrap().lines().enumerate() {
        let case: Value = serde_json::from_str(line).unwrap();
        let script = Script::new(case["script"].as_str().unwrap());
        let routes = |failing: Data, patience| {
            let latest = interpreted.clone();
            let log = move |line: &str| {
                latest.store(
                    line.split("; ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap(),
                    Ordering::Relaxed,
                )
            };
            let game = Game::new(
                &script,
                case["map"].as_str().unwrap(),
                &[("failing".into(), failing)],
                Limits::new().log(log),
            )?;
            game.compile_after(patience);
            Ok::<_, Stop>(game.all_best()?.map_or(json!(0), |best| best.count.to_string().parse().unwrap()))
        };
        let [plain, compiled] = PATIENCES.map(|patience| routes(Data::None, patience));
        // Python's numbers have no limit, and its indices may be negative.
        let is_allowed =
            |stop: &Stop| ["overflows", "below 0", "NaN"].iter().any(|cause| stop.to_string().contains(cause));
        match (&plain, &compiled) {
            (Ok(plain), Ok(compiled)) if *plain == case["routes"] && plain == compiled => {
                expanded += interpreted.load(Ordering::Relaxed).min(1)
            }
            (Err(plain), Err(compiled)) if is_allowed(plain) && is_allowed(compiled) => refused += 1,
            _ => faults.push(format!("seed {seed}: {} routes, but {plain:?} and {compiled:?}", case["routes"])),
        }
        for pair in case["failing"].as_array().unwrap() {
            let pair = Data::Tuple(pair.as_array().unwrap().iter().map(|it| Data::Int(it.as_i64().unwrap())).collect());
            let outcomes = PATIENCES.map(|patience| routes(pair.clone(), patience));
            faults.extend(
                outcomes
                    .iter()
                    .any(Result::is_ok)
                    .then(|| format!("seed {seed}: CPython fails on {pair}, but {outcomes:?}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    println!("{refused} were refused, and {expanded} needed the interpreter for a move");
    assert!(refused < count / 5 && expanded < count / 2, "so few scripts test the compiler: {refused}, {expanded}");
}

#[test]
fn the_usual_ways_to_write_sokoban_with_sets_are_compiled() {
    let script = |goal: &str| {
        format!(
            "start = (*find('S'), find_all('B'))
TARGETS = set(find_all('O'))
def moves(r, c, boxes):
    for dr, dc in SIDES:
        near, far = (r + dr, c + dc), (r + 2 * dr, c + 2 * dc)
        if at(*near) != '#' and near not in boxes:
            yield *near, boxes
        elif near in boxes and at(*far) != '#' and far not in boxes:
            yield *near, tuple(sorted(set(boxes) - {{near}} | {{far}}))
def goal(r, c, boxes):
    return {goal}"
        )
    };
    for goal in
        ["set(boxes) == TARGETS", "set(boxes) <= TARGETS", "not TARGETS - set(boxes)", "len(TARGETS & set(boxes)) == 2"]
    {
        let latest = Arc::new(Mutex::new(String::new()));
        let kept = latest.clone();
        let limits = Limits::new().log(move |line| *kept.lock().unwrap() = line.into());
        let game = Game::new(&Script::new(&script(goal)), "SB..O\n.B..O\n.....", &[], limits).unwrap();
        game.compile_after(Some(1));
        assert_eq!(game.solve_time().unwrap().unwrap().as_f64(), 10.0, "{goal}");
        let latest = latest.lock().unwrap();
        assert!(latest.contains("compiled script") && latest.contains("; 0 by the interpreter"), "{goal}: {latest}");
    }
}
