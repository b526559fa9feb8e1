//! `mazewise stress`, on programs with planted mistakes and on programs that misbehave.

mod common;
mod planted;

use std::fs;

use common::{PROGRAM, Run, mazewise, repository};
use planted::{PUBLISHED, compiled, flags_for, planted};
use serde_json::Value;

/// Generous, so that a busy machine can't change a verdict.
const PATIENT: [&str; 4] = ["--time-limit", "60", "--reduce-time", "60"];

fn run(format: &str, flags: &[&str], program: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("failure.txt");
    let run = mazewise(&[&["stress", format, "--save", file.to_str().unwrap()], flags, &["--"], program].concat(), "");
    if run.status == 1 && flags.contains(&"--json") {
        assert_eq!(run.json()["input"], fs::read_to_string(file).unwrap());
    }
    run
}

fn stress(format: &str, flags: &[&str], program: &[&str]) -> Value {
    let seed: &[&str] = if flags.contains(&"--seed") { &[] } else { &["--seed", "1"] };
    let patience: &[&str] = if flags.contains(&"--time-limit") { &[] } else { &PATIENT };
    let run = run(format, &[&["--json"], seed, patience, flags].concat(), program);
    assert_eq!(run.status, i32::from(run.json()["verdict"] != "passed"), "{run:?}");
    run.json()
}

#[test]
fn each_published_mistake_is_caught_reduced_and_named() {
    for (nth, (format, mistake, name)) in PUBLISHED.into_iter().enumerate() {
        let seed = nth.to_string();
        let found = stress(format, &[&["--seed", &seed], flags_for(mistake)].concat(), &[&planted(format), mistake]);
        assert_eq!(found["verdict"], "wrong", "{mistake}");
        assert!(found["size"].as_u64() <= Some(if format == "traps" { 6 } else { 11 }), "{found}");
        assert!(found["mistake"].as_str().is_some_and(|named| named.contains(name)), "{mistake}: {found}");
        let solved = mazewise(&["solve", "--format", format], found["input"].as_str().unwrap());
        assert_eq!(solved.stdout.trim(), found["expected"].to_string());
        assert_ne!(solved.stdout.trim(), found["output"].as_str().unwrap().trim());
    }
}

#[test]
fn the_order_of_directions_hides_nothing() {
    for order in ["rdlu", "drul", "lurd"] {
        let found = stress("traps", &[], &[&planted("traps"), "two-flags", order]);
        assert!(found["mistake"].as_str().unwrap().starts_with("two visited flags"), "{found}");
    }
}

#[test]
fn unlisted_mistakes_are_caught_and_not_misnamed() {
    for (format, mistake, verdict, header) in [
        ("traps", "one-cell", "wrong", "1 1\n"),
        ("traps", "one-digit", "wrong", "3 10\n"),
        ("traps", "never-up", "wrong", ""),
        ("traps", "small-array", "crash", "100 1\n"),
        ("shrink", "corners", "wrong", ""),
        ("shrink", "small-k", "wrong", " 256\n"),
    ] {
        let found = stress(format, &["--count", "100"], &[&planted(format), mistake]);
        assert!(found["verdict"] == verdict && found["mistake"].is_null(), "{mistake}: {found}");
        assert!(found["input"].as_str().unwrap().contains(header), "{mistake}: {found}");
    }
}

/// On small mazes, it fails just where a walker that only moves right and down does.
#[test]
fn a_likeness_on_small_mazes_names_no_mistake() {
    let found = stress("shrink", &[], &[&planted("shrink"), "margin"]);
    assert!(found["verdict"] == "wrong" && found["mistake"].is_null(), "{found}");
}

#[test]
fn mistakes_that_need_a_large_maze_are_caught() {
    for (format, mistake, verdict) in
        [("traps", "short-int", "wrong"), ("traps", "small-queue", "crash"), ("shrink", "small-array", "crash")]
    {
        let flags = ["--count", "60", "--time-limit", "60", "--reduce-time", "0"];
        assert_eq!(stress(format, &flags, &[&planted(format), mistake])["verdict"], verdict, "{mistake}");
    }
}

#[test]
fn a_search_that_never_ends_or_blows_up_times_out() {
    let found = stress("shrink", &["--no-route", "--time-limit", "1"], &[&planted("shrink"), "hang"]);
    assert!(found["verdict"] == "timeout" && found["expected"] == -1 && found["size"].as_u64() <= Some(11), "{found}");
    let told = run("traps", &["--seed", "1", "--count", "12", "--time-limit", "1"], &[&planted("traps"), "no-dedupe"]);
    assert!(told.stdout.starts_with("timeout: right on ") && told.stdout.contains("too slow at size 1000"), "{told:?}");
}

fn names(found: &Value, name: &str) -> bool {
    found["mistake"].as_str().is_some_and(|named| named.contains(name))
}

#[test]
fn slips_in_the_output_are_named() {
    for (format, mistake, name) in [
        ("shrink", "one-more", "always one too many"),
        ("shrink", "debugging", "extra output"),
        ("shrink", "pause", "extra output"),
        ("traps", "infinity", "a large number"),
    ] {
        let found = stress(format, &[], &[&planted(format), mistake]);
        assert!(found["verdict"] == "wrong" && names(&found, name), "{mistake}: {found}");
    }
}

#[test]
fn an_endless_loop_is_reduced_and_a_slow_program_is_told_why() {
    let found = stress("shrink", &["--time-limit", "1"], &[&planted("shrink"), "hangs-at-five"]);
    assert!(found["endless"] == true && found["size"] == 5 && names(&found, "at n = 5"), "{found}");
    let found = stress("shrink", &["--time-limit", "1", "--no-route"], &[&planted("shrink"), "keeps-waiting"]);
    assert!(found["verdict"] == "timeout" && found["mistake"].is_string(), "{found}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_and_the_memory_are_the_judges() {
    let flags = ["--count", "12", "--time-limit", "60", "--reduce-time", "0"];
    let run = |more: &[&str], mistake| stress("traps", &[&flags, more].concat(), &[&planted("traps"), mistake]);
    assert_eq!(run(&[], "recursion")["verdict"], "passed");
    assert!(names(&run(&["--stack", "1"], "recursion"), "too deep for the stack"));
    assert!(names(&run(&["--memory-limit", "64"], "hoard"), "more memory than the limit"));
}

#[test]
fn right_programs_pass() {
    for format in ["shrink", "traps", "rest"] {
        let found = stress(format, &["--count", "200", "--no-route"], &[&planted(format)]);
        assert!(found["verdict"] == "passed" && found["passed"] == 200, "{found}");
    }
    assert_eq!(stress("shrink", &["--count", "200"], &[&planted("shrink"), "silent"])["verdict"], "passed");
    assert_eq!(stress("traps", &["--max-size", "1", "--count", "30"], &[PROGRAM, "solve"])["verdict"], "passed");
}

#[test]
fn the_tutorials_programs_pass_and_are_quoted_exactly() {
    for format in ["shrink", "traps"] {
        let program = compiled(&format!("examples/solutions/{format}.cpp"));
        assert_eq!(stress(format, &["--count", "200", "--no-route"], &[&program])["verdict"], "passed");
    }
    let python = [if cfg!(windows) { "python" } else { "python3" }, "examples/solutions/shrink.py"];
    assert_eq!(stress("shrink", &["--count", "25", "--no-route"], &python)["verdict"], "passed");

    let read = |file: &str| fs::read_to_string(repository().join(file)).unwrap();
    let sources =
        ["traps.cpp", "shrink.cpp", "shrink.py"].map(|name| read(&format!("examples/solutions/{name}"))).concat();
    for page in ["docs/tutorial.md", "docs/tutorial.zh-CN.md"].map(read) {
        let code: Vec<_> =
            page.split("```").filter(|block| block.starts_with("cpp") || block.starts_with("python")).collect();
        assert!(code.len() >= 4);
        for line in code.iter().flat_map(|block| block.lines().skip(1)) {
            assert!(sources.contains(line.trim()), "{line}");
        }
    }
}

#[test]
fn a_person_gets_the_maze_the_route_both_answers_and_a_command_that_repeats_it() {
    let program = planted("traps");
    let told =
        run("traps", &[&["--seed", "3"][..], &PATIENT].concat(), &[&program, "short", "rdlu", "two words"]).stdout;
    for part in ["wrong: right on", "picks up a shield", "expected: ", "yours:    ", "one step short", "saved in"] {
        assert!(told.contains(part), "{part}: {told}");
    }
    assert!(told.contains("mazewise stress traps --seed 3 --time-limit 60 -- "), "{told}");
    assert!(told.ends_with(if cfg!(windows) { "\"two words\"\n" } else { "'two words'\n" }), "{told}");
}

#[test]
fn what_cannot_be_run_gets_a_fix() {
    for (program, help) in [
        ("./no-such-program", "has been compiled"),
        ("examples/solutions/traps.cpp", "g++ -O2 examples/solutions/traps.cpp"),
        ("Main.java", "java Main"),
        ("examples/solutions/shrink.py", "name the interpreter too"),
        ("python3 a.py", "separate words"),
        ("examples/traps.txt", "give a compiled program"),
    ] {
        let run = run("traps", &["--count", "1", "--max-size", "3"], &[program]);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(help), "{run:?}");
    }
}

#[cfg(unix)]
mod misbehaving {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use super::*;

    /// Tries a script on 1×1 mazes, whose answer is 0.
    fn script(text: &str, time_limit: &str) -> Value {
        stress("traps", &["--max-size", "1", "--count", "3", "--time-limit", time_limit], &["sh", "-c", text])
    }

    #[test]
    fn output_is_compared_as_a_judge_would() {
        for (text, verdict) in [
            (r"printf '0\r\n'", "passed"),
            (r"printf '0 \t\n\n'", "passed"),
            ("printf 0; head -c 3000000 /dev/zero >&2", "passed"),
            ("sleep 600 & echo 0", "passed"),
            ("echo 00", "wrong"),
            ("echo 0 0", "wrong"),
            (r"printf '\377'", "wrong"),
            ("true", "wrong"),
            ("echo 0; exit 3", "crash"),
        ] {
            assert_eq!(script(text, "60")["verdict"], verdict, "{text}");
        }
    }

    #[test]
    fn a_flood_is_capped_and_a_large_input_may_go_unread() {
        let found = script("yes", "0.3");
        assert!(found["verdict"] == "timeout" && found["output"].as_str().unwrap().len() < 70_000);
        let found = stress("traps", &["--count", "1", "--time-limit", "60", "--reduce-time", "0"], &["echo", "5"]);
        assert!(found["verdict"] == "wrong" && found["size"] == 1000);
    }

    #[test]
    fn arguments_reach_no_shell_and_output_drives_no_terminal() {
        let told = run("traps", &["--max-size", "1", "--time-limit", "60"], &["echo", "$HOME;\x1b[2J"]).stdout;
        assert!(told.contains(r#""$HOME;\u{1b}[2J""#) && !told.contains('\x1b'), "{told}");
    }

    /// The program's child holds a named pipe open, so reading to the pipe's end shows that the child is gone.
    #[test]
    fn no_child_outlives_a_timeout_or_a_signal() {
        let signals = ["-INT", "-TERM", "-QUIT"].map(|signal| ("600", Some(signal), 130));
        for (time_limit, signal, status) in [("1", None, 1)].into_iter().chain(signals) {
            let folder = tempfile::tempdir().unwrap();
            assert!(Command::new("mkfifo").arg("pipe").current_dir(&folder).status().unwrap().success());
            let mut command = Command::new(PROGRAM);
            command.args(["stress", "traps", "--time-limit", time_limit, "--", "sh", "-c", "sleep 600 > pipe & wait"]);
            let mut running = command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            let mut pipe = fs::File::open(folder.path().join("pipe")).unwrap();
            if let Some(signal) = signal {
                let kill = format!("kill {signal} {}", running.id());
                assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            }
            assert_eq!(running.wait().unwrap().code(), Some(status));
            assert_eq!(pipe.read_to_end(&mut Vec::new()).unwrap(), 0);
        }
    }

    #[test]
    fn an_ignored_hangup_stays_ignored() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("nohup");
        command.args([PROGRAM, "stress", "traps", "--max-size", "1", "--count", "3", "--time-limit", "60"]);
        command.args(["--", "sh", "-c", "kill -HUP $PPID; echo 0"]);
        assert_eq!(command.current_dir(&folder).output().unwrap().status.code(), Some(0));
    }
}

/// The program here is `mazewise play`, since its port shows whether it is still running.
#[cfg(windows)]
#[test]
fn a_program_dies_with_stress_even_if_that_is_killed() {
    use std::net::{TcpListener, TcpStream};
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut stress = std::process::Command::new(PROGRAM)
        .args(["stress", "traps", "--time-limit", "600", "--", PROGRAM, "play", "--no-open", "--port"])
        .arg(address.port().to_string())
        .spawn()
        .unwrap();
    let becomes = |is_running| {
        (0..1200).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            TcpStream::connect(address).is_ok() == is_running
        })
    };
    let has_started = becomes(true);
    stress.kill().and_then(|()| stress.wait()).unwrap();
    assert!(has_started && becomes(false));
}
