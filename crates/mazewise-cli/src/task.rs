//! A problem as the command line names it: one of the three contest formats, a bundled problem or a problem file.

use std::path::Path;

use mazewise::for_the_program::{Instance, Problem};
use mazewise::{Error, Format, Limits, Maze, Solver, Status};

use crate::failure::Failure;
use crate::output::note;

const CONTESTS: [(Format, [&str; 3]); 3] = [
    (Format::Shrink, ["shrink", "P8693", "大胖子走迷宫"]),
    (Format::Traps, ["traps", "P8673", "迷宫与陷阱"]),
    (Format::Rest, ["rest", "rest", "rest"]),
];

#[derive(Clone)]
pub enum Task {
    /// Its instances are square, and their one number is the ticks.
    Contest(Format),
    Problem(Problem),
}

impl Task {
    pub fn named(name: &str) -> Result<Self, Error> {
        let plain = |name: &str| String::from_iter(name.to_lowercase().chars().filter(|it| it.is_alphanumeric()));
        let wanted = plain(name);
        let is_it =
            |known: &str| ["", "luogu", "洛谷"].iter().any(|judge| wanted.strip_prefix(judge) == Some(&plain(known)));
        let is_path = name.contains(['/', '\\']) || name.to_lowercase().ends_with(".toml");
        if let Some((format, _)) = CONTESTS.iter().find(|(_, names)| !is_path && names.iter().any(|it| is_it(it))) {
            return Ok(Self::Contest(*format));
        }
        match Problem::bundled().find(|problem| !is_path && problem.names().iter().any(|it| is_it(it))) {
            Some(problem) => Ok(Self::Problem(problem)),
            None if is_path || Path::new(name).is_file() => {
                let problem = Problem::load(Path::new(name))?;
                if problem.is_square() && problem.number_names().next() == Some("m") {
                    note(say!("square-header"));
                }
                Ok(Self::Problem(problem))
            }
            None => Err(Problem::unknown(name, &CONTESTS.map(|(_, names)| names[0]))),
        }
    }

    pub fn is(&self, format: Format) -> bool {
        matches!(self, Self::Contest(own) if *own == format)
    }

    /// The judge's seconds and megabytes.
    pub fn judge_limits(&self) -> (f64, u64) {
        match self {
            Self::Contest(format) => (if *format == Format::Traps { 3.0 } else { 1.0 }, 256),
            Self::Problem(problem) => problem.judge_limits(),
        }
    }

    pub fn number_names(&self) -> Vec<&str> {
        match self {
            Self::Contest(Format::Traps) => vec!["K"],
            Self::Contest(Format::Shrink) => vec!["k"],
            Self::Contest(_) => vec!["t"],
            Self::Problem(problem) => problem.number_names().collect(),
        }
    }

    /// The lowest that the statement allows for each number.
    pub fn least_numbers(&self, instance: &Instance) -> Vec<u64> {
        match self {
            Self::Contest(_) => vec![1],
            Self::Problem(problem) => problem.number_bounds(instance).iter().map(|bounds| *bounds.start()).collect(),
        }
    }

    pub fn floor(&self) -> u8 {
        match self {
            Self::Contest(Format::Shrink) => b'+',
            Self::Contest(_) => b'.',
            Self::Problem(problem) => problem.floor(),
        }
    }

    pub fn input(&self, instances: &[Instance]) -> String {
        let Self::Problem(problem) = self else {
            let Instance { size: [size, _], numbers, cells } = &instances[0];
            let rows: Vec<_> = cells.chunks(*size).map(String::from_utf8_lossy).collect();
            return format!("{size} {}\n{}\n", numbers[0], rows.join("\n"));
        };
        problem.write(instances)
    }

    pub fn maze(&self, instance: &Instance) -> Result<Maze, Error> {
        match self {
            Self::Contest(_) => self.input(std::slice::from_ref(instance)).parse(),
            Self::Problem(problem) => problem.check_complete().and_then(|()| Ok(problem.loaded(instance)?.maze)),
        }
    }

    /// The line for a case that has no route. Cases count from 1.
    pub fn no_route(&self, case: usize) -> String {
        if let Self::Problem(problem) = self { problem.spelled(case as u64, None) } else { "-1".into() }
    }

    /// What the judge expects, by mazewise's own search.
    pub fn answer(&self, instances: &[Instance]) -> Result<String, Failure> {
        let answer = match self {
            Self::Problem(problem) => {
                problem.check_complete().and_then(|()| problem.answer(instances, &Limits::new()))?.ok()
            }
            Self::Contest(_) => {
                let solution = Solver::new(&self.maze(&instances[0])?).solve_time()?;
                let line = solution.time().map_or_else(|| self.no_route(1), |time| time.to_string());
                (!matches!(solution.status(), Status::Limit(_))).then_some(line + "\n")
            }
        };
        answer.ok_or_else(|| Failure::usage(say!("stress-no-memory"), say!("stress-fix-no-memory")))
    }
}
