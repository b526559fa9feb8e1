//! Limits bind the whole command, and not only its searches.

mod common;

use common::{folder_of, mazewise_in, repository};

#[test]
fn a_long_replay_is_stopped() {
    let folder = repository().join("tests/cases/verdicts");
    for (flag, value, limit) in [("--time-limit", "0.01", "time"), ("--memory-limit", "30", "memory")] {
        let arguments = ["verify", "treadmill.toml", "--route", "right*100000000", "--json", flag, value];
        let run = mazewise_in(&folder, &arguments, "");
        assert_eq!((run.status, run.json()["limit"].as_str()), (3, Some(limit)), "{run:?}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = folder_of(&[("huge.txt", "S.T\n"), ("level.toml", "map = 'huge.txt'"), ("small.txt", "S.T")]);
    std::fs::File::options().write(true).open(folder.path().join("huge.txt")).unwrap().set_len((1 << 30) + 1).unwrap();
    for command in
        ["solve huge.txt", "solve level.toml", "verify small.txt --route-file huge.txt", "batch small.txt huge.txt"]
    {
        let run = mazewise_in(folder.path(), &Vec::from_iter(command.split(' ').chain(["--memory-limit", "50"])), "");
        assert!(run.status == 2 && run.stderr.contains("1 GiB"), "{command}: {run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn stress_weighs_all_of_a_program() {
    // `tail` holds all of a line, and here each of three holds 30 MB at the same time.
    let hold = "{ head -c 30000000 /dev/zero; sleep 2; } | tail >/dev/null";
    let short_peak = "head -c 120000000 /dev/zero | tail >/dev/null; true".to_owned();
    for script in [format!("{hold} & {hold} & {hold} & wait"), short_peak] {
        let flags = "stress traps --count 1 --max-size 3 --memory-limit 70 --time-limit 60 --reduce-time 0 --json";
        let run = mazewise_in(
            folder_of(&[]).path(),
            &Vec::from_iter(flags.split(' ').chain(["--", "sh", "-c", &script])),
            "",
        );
        assert_eq!(run.json()["verdict"], "crash", "{run:?}");
    }
}
