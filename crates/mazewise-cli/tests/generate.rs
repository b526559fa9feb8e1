//! `mazewise gen`, and the generator behind it.

mod common;
mod planted;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use common::mazewise;
use mazewise::generate::{Family, Generator};
use mazewise::{Action, Format, Loader, Solution};
use planted::{PUBLISHED, flags_for, planted};

const FORMATS: [Format; 3] = [Format::Shrink, Format::Traps, Format::Rest];

fn solve(format: Format, text: &str) -> Solution {
    Loader::new().format(format).read(text.as_bytes()).unwrap().maze.solve().unwrap()
}

fn header(text: &str) -> (usize, u64) {
    let (size, ticks) = text.lines().next().unwrap().split_once(' ').unwrap();
    (size.parse().unwrap(), ticks.parse().unwrap())
}

/// Whether the start and the goal each have `radius` cells of floor all round.
fn room_at_ends(format: Format, text: &str, radius: usize) -> [bool; 2] {
    let rows: Vec<_> = text.lines().skip(1).map(str::as_bytes).collect();
    let size = rows.len();
    let find = |end| rows.concat().iter().position(|&tile| tile == end).map(|at| (at / size, at % size)).unwrap();
    let ends = match format {
        Format::Rest => [find(b'S'), find(b'T')],
        _ => [radius, size - 1 - radius].map(|at| (at, at)),
    };
    ends.map(|(row, column)| {
        let around = |at: usize| at - radius..=at + radius;
        [row, column].iter().all(|at| (radius..size - radius).contains(at))
            && rows[around(row)].iter().all(|row| row[around(column)].iter().all(|tile| b".+ST".contains(tile)))
    })
}

/// Every maze of a family over some seeds and sizes. From size 11, a family must have one.
fn mazes(format: Format, family: Family) -> impl Iterator<Item = String> {
    let generator = Generator::new(format).unwrap().family(family);
    (1..=16).chain([31, 64]).flat_map(|size| (0..8).map(move |seed| (size, seed))).filter_map(move |(size, seed)| {
        let text = generator.clone().seed(seed).size(size).text();
        assert!(text.is_ok() || size < 11, "{format} {family} {size} {seed}: {text:?}");
        text.ok()
    })
}

#[test]
fn every_family_keeps_to_the_contests_constraints() {
    for format in FORMATS {
        for &family in Family::of(format) {
            for text in mazes(format, family) {
                let (size, ticks) = header(&text);
                assert!((1..=if format == Format::Traps { 10 } else { 1000 }).contains(&ticks), "{text}");
                assert_eq!(solve(format, &text).time().is_none(), family == Family::NoRoute, "{family}\n{text}");
                match (format, family) {
                    (Format::Traps, _) => assert_eq!(room_at_ends(format, &text, 0), [true; 2], "{text}"),
                    (_, Family::Cramped) => assert!(size < 3 || !room_at_ends(format, &text, 2)[0], "{text}"),
                    (Format::Rest, _) if size < 6 => {}
                    _ => assert_eq!(room_at_ends(format, &text, 2), [true; 2], "{text}"),
                }
            }
        }
    }
}

#[test]
fn an_edge_maze_changes_its_answer_with_one_tick() {
    for format in [Format::Shrink, Format::Traps] {
        for text in mazes(format, Family::Edge) {
            let ((size, ticks), (_, rows)) = (header(&text), text.split_once('\n').unwrap());
            let time = |ticks| solve(format, &format!("{size} {ticks}\n{rows}")).time();
            assert_ne!(time(ticks - 1), time(ticks + 1), "{text}");
        }
    }
}

#[test]
fn a_waiting_maze_keeps_the_walker_until_it_shrinks() {
    for text in mazes(Format::Shrink, Family::Waiting) {
        let ((size, ticks), (_, rows)) = (header(&text), text.split_once('\n').unwrap());
        let time = |ticks| solve(Format::Shrink, &format!("{size} {ticks}\n{rows}")).time().unwrap();
        assert!(time(ticks) > ticks.into() && time(5000) > 5000.into(), "{text}");
    }
}

#[test]
fn a_backtrack_maze_turns_the_walker_back() {
    for format in [Format::Shrink, Format::Traps] {
        for text in mazes(format, Family::Backtrack) {
            let solution = solve(format, &text);
            let turns_back = |(action, _)| matches!(action, Action::Up | Action::Left);
            assert!(solution.route().unwrap().runs().any(turns_back), "{text}");
        }
    }
}

/// Users keep seeds in scripts and notes, so a change to any of these values breaks them.
#[test]
fn seeded_mazes_never_change() {
    let run = mazewise(&["gen", "traps", "--seed", "7", "--size", "5"], "");
    assert_eq!(run.stdout, "5 10\n.XXXX\n.....\n.XXX.\n..XXX\n.....\n");
    let checksums = FORMATS.map(|format| {
        let bytes = Family::of(format).iter().flat_map(|&family| mazes(format, family)).flat_map(String::into_bytes);
        bytes.fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    });
    assert_eq!(checksums, [1_762_556_460, 929_002_560, 212_708_340]);
}

#[test]
fn impossible_requests_are_refused_with_a_fix() {
    for (words, help) in [
        ("level", "use one of `shrink`, `traps`, `rest`"),
        ("shrink --size 4", "from 5 to 30000"),
        ("traps --size 0", "from 1 to 30000"),
        ("traps --size 4000000000", "from 1 to 30000"),
        ("traps --ticks 2000000000000000000", "10^18"),
        ("traps --family waiting", "use one of `random`"),
        ("traps --family egde", "did you mean `edge`?"),
        ("traps --family edge --size 4 --ticks 9", "give a larger size"),
        ("traps --family no-route --size 1", "give a larger size"),
        ("shrink --family edge --ticks 3", "leave the ticks out"),
        ("traps --count 3", "--set"),
    ] {
        let run = mazewise(&["gen"].into_iter().chain(words.split(' ')).collect::<Vec<_>>(), "");
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(help), "{words}: {run:?}");
    }
}

fn write_set(folder: &Path, format: &str, flags: &[&str]) -> common::Run {
    mazewise(&[&["gen", format, "--seed", "5", "--set", folder.to_str().unwrap()], flags].concat(), "")
}

/// Whether the program prints every answer of the set.
fn accepted(folder: &Path, program: &str, mistake: &str) -> bool {
    let inputs =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|it| it.extension().unwrap() == "in");
    inputs.map(|path| (path.with_extension("ans"), File::open(path).unwrap())).all(|(answer, input)| {
        let output = Command::new(program).arg(mistake).stdin(input).output().unwrap().stdout;
        output.trim_ascii_end() == fs::read(answer).unwrap().trim_ascii_end()
    })
}

#[test]
fn even_a_short_test_set_accepts_the_right_program_and_no_planted_one() {
    for (format, largest) in [("shrink", 300), ("traps", 1000), ("rest", 300)] {
        let folder = tempfile::tempdir().unwrap();
        let run = write_set(folder.path(), format, &[&["--count", "12"], flags_for("silent")].concat());
        assert!(run.stdout.starts_with("wrote 12 tests"), "{run:?}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 24);
        assert_eq!(header(&fs::read_to_string(folder.path().join("12.in")).unwrap()).0, largest);
        assert!(accepted(folder.path(), &planted(format), "none"));
        for (_, mistake, _) in PUBLISHED.into_iter().filter(|row| row.0 == format) {
            assert!(!accepted(folder.path(), &planted(format), mistake), "{mistake}");
        }
    }
}

#[test]
fn a_shrink_set_always_has_routes_unless_asked() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(write_set(folder.path(), "shrink", &["--max-size", "30", "--count", "150"]).status, 0);
    assert!(accepted(folder.path(), &planted("shrink"), "silent"));
}

#[test]
fn existing_tests_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.in"), "mine").unwrap();
    let run = write_set(folder.path(), "traps", &[]);
    assert!(run.status == 2 && run.stderr.contains("already holds tests"), "{run:?}");
    assert_eq!(fs::read_to_string(folder.path().join("1.in")).unwrap(), "mine");
}

#[test]
fn a_contest_as_a_problem_file_has_the_answers_of_its_format() {
    for problem in mazewise_judge::Problem::bundled().filter(|problem| problem.format().is_some()) {
        for (seed, family) in (0..).zip(problem.families().repeat(8)) {
            let instance = [problem.draw(seed, 11 + seed as u32 % 7, family, None).unwrap()];
            let time = problem.write(&instance).parse::<mazewise::Maze>().unwrap().solve().unwrap().time();
            let answer = problem.answer(&instance, &mazewise::Limits::new()).unwrap();
            assert_eq!(answer.trim(), time.map_or("-1".into(), |time| time.to_string()), "{instance:?}");
        }
    }
}
