//! Other people's judge data and benchmarks, from the folder that `MAZEWISE_OUTSIDE` names.

mod common;

use std::path::{Path, PathBuf};

use common::mazewise;

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(&std::env::var_os("MAZEWISE_OUTSIDE").expect("MAZEWISE_OUTSIDE is set")).join(folder);
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn judge_data_through_problem_files() {
    for problem in ["eldberget", "pokemon"] {
        for input in files(problem, "in") {
            let expected = std::fs::read_to_string(input.with_extension("ans")).unwrap();
            let run = mazewise(&["solve", "--problem", problem, input.to_str().unwrap()], "");
            assert!(run.stdout.split_whitespace().eq(expected.split_whitespace()), "{input:?}: {}", run.stderr);
        }
    }
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn moving_ai_scenarios() {
    for scenario in files("movingai", "scen") {
        let run = mazewise(&["batch", scenario.with_extension("").to_str().unwrap(), scenario.to_str().unwrap()], "");
        assert!(run.status == 0 && run.stdout.contains("0 differ, 0 skipped"), "{run:?}");
    }
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn ice_maze_judge_data_from_each_cell() {
    for input in files("pokemon", "in") {
        let text = std::fs::read_to_string(&input).unwrap();
        let (_, map) = text.split_once('\n').unwrap();
        let legend = "[legend]\n_ = { ice = true }\nM = 'goal'";
        let maze: mazewise::Maze = format!("map = '''\n{map}\n'''\nslides = 'instant'\n{legend}").parse().unwrap();
        let answers = std::fs::read_to_string(input.with_extension("ans")).unwrap();
        let field = mazewise::Solver::new(&maze).to_go().unwrap();
        for (row, line) in (0..).zip(answers.lines()) {
            for (column, expected) in (0..).zip(line.split_whitespace()) {
                let from_here = maze.to_builder().start([row, column]).build();
                let time = from_here.ok().and_then(|maze| maze.solve().unwrap().time());
                assert_eq!(time.map_or("-1".into(), |time| time.to_string()), expected, "{input:?} [{row}, {column}]");
                assert_eq!(field.get([row, column]), time, "{input:?} [{row}, {column}]");
            }
        }
    }
}
