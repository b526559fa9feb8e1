//! `mazewise stress`

pub(super) mod case;
mod growth;
mod judge;
mod memory;
mod mistakes;
mod program;
mod reduce;
mod report;
pub(super) mod source;
mod study;
pub(super) mod suite;
mod symptoms;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use self::judge::{Judge, Trial, Verdict};
use self::program::{Allowed, Program};
use self::report::{Fault, StressReport};
use self::suite::{Purpose, Suite, SuiteFlags, Test};
use crate::failure::{Exit, Failure};
use crate::input::named_problem;
use crate::limits::parse_seconds;
use crate::output::{note, printable, shown, write_file};

/// Small mazes beyond the core of the suite. A program that is slow to start gets as many as fit in the time.
const EXTRAS: usize = 1000;
const TIME_FOR_EXTRAS: Duration = Duration::from_secs(3);

/// Test your program on many mazes, and get the smallest one that breaks it
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise stress traps -- ./a.out
  mazewise stress shrink --time-limit 5 -- python3 a.py
  mazewise stress P1825 --max-size 50 -- java Main
  mazewise stress mine.toml --reference ./std -- ./a.out")]
pub struct Stress {
    #[command(flatten)]
    suite: SuiteFlags,
    /// Seconds for each maze [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time_limit)]
    time_limit: Option<Duration>,
    /// Megabytes that the program may use [default: the judge's, and four times that for Java, Node and PyPy]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..1 << 30))]
    memory_limit: Option<u64>,
    /// Megabytes of stack, except on Windows [default: the judge's memory limit]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..1 << 30))]
    stack: Option<u64>,
    /// Seconds to spend on making a failing maze smaller
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "5")]
    reduce_time: Duration,
    /// Where to save a failing maze [default: PROBLEM-failure.txt]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the verdict, the failing maze and its answer as JSON
    #[arg(long)]
    json: bool,
    /// Your program and its arguments. It reads a maze from standard input and prints the answer
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("give more than 0 seconds")
}

impl Stress {
    pub fn run(mut self) -> Result<Exit, Failure> {
        let problem = named_problem(&self.suite.problem)?;
        let program = Program::new(&self.program)?;
        let (seconds, megabytes) = problem.judge_limits();
        let allowed = Allowed {
            time: self.time_limit.unwrap_or(Duration::from_secs_f64(seconds)),
            memory: self.memory_limit.unwrap_or(megabytes * if program.has_lazy_heap() { 4 } else { 1 }) << 20,
            stack: self.stack.unwrap_or(megabytes) << 20,
            output: 1 << 16,
        };
        let suite = self.suite.suite(problem, EXTRAS)?;
        let mut judge = Judge::new(suite.problem().clone(), program, allowed, suite.entries.len());
        let failed = self.first_failure(&suite, &mut judge)?;
        let Judge { passed, largest, slowest, .. } = judge;
        let fault = failed.map(|(entry, trial)| self.fault(entry, trial, &suite, &mut judge)).transpose()?;
        drop(judge);
        fault.is_none().then(|| suite.note_if_short_of_the_bound(largest));
        let left_out_no_route = suite.problem().format() == Some(mazewise::Format::Shrink) && !self.suite.no_route;
        let report = StressReport {
            problem: suite.source.problem,
            left_out_no_route,
            seed: suite.seed,
            allowed,
            passed,
            largest,
            slowest,
            fault,
        };
        if self.json { report.print_json() } else { report.print() }?;
        Ok(if report.fault.is_some() { Exit::Failed } else { Exit::Answered })
    }

    fn first_failure<'a>(&self, suite: &'a Suite, judge: &mut Judge) -> Result<Option<(&'a Test, Trial)>, Failure> {
        let mut first_extra = None;
        for entry in &suite.entries {
            judge.progress.inc(1);
            let optional = entry.role == Purpose::Extra && self.suite.count.is_none();
            if optional && first_extra.get_or_insert_with(Instant::now).elapsed() > TIME_FOR_EXTRAS {
                continue;
            }
            let mut trial = judge.try_case("doing-testing", suite.case(&entry.recipe)?, judge.allowed)?;
            // A program that managed other mazes may only have been held up by a busy machine.
            if trial.verdict == Verdict::Timeout && judge.passed > 0 {
                judge.replies.pop();
                trial = judge.try_case("doing-testing", trial.case, judge.allowed)?;
            }
            if trial.verdict != Verdict::Passed {
                return Ok(Some((entry, trial)));
            }
        }
        Ok(None)
    }

    /// Studies the failure, and saves its maze.
    fn fault(&self, entry: &Test, trial: Trial, suite: &Suite, judge: &mut Judge) -> Result<Fault, Failure> {
        let found_at = trial.case.size();
        let study = study::study(trial, &entry.recipe, self.reduce_time, suite, judge)?;
        let file = self.save.clone().unwrap_or_else(|| format!("{}-failure.txt", suite.problem().stem()).into());
        let saved = write_file(&file, study.trial.case.input.as_bytes()).is_ok();
        if !saved {
            judge.progress.suspend(|| note(say!("stress-unsaved", file = shown(&file))));
        }
        // An extra maze might be skipped next time, unless the count is fixed.
        let count = self.suite.count.or((entry.role == Purpose::Extra).then_some(suite.entries.len() as u32));
        Ok(Fault { study, found_at, file: saved.then_some(file), repeat: self.repeat(suite, count) })
    }

    fn repeat(&self, suite: &Suite, count: Option<u32>) -> String {
        let flags = [
            Some(format!("--seed {}", suite.seed)),
            count.map(|count| format!("--count {count}")),
            self.suite.max_size.map(|size| format!("--max-size {size}")),
            self.suite.no_route.then(|| "--no-route".into()),
            self.suite.reference.as_ref().map(|program| format!("--reference {}", quoted(program))),
            self.time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())),
            self.memory_limit.map(|megabytes| format!("--memory-limit {megabytes}")),
            self.stack.map(|megabytes| format!("--stack {megabytes}")),
        ];
        let flags: Vec<_> = flags.into_iter().flatten().collect();
        let program: Vec<_> = self.program.iter().map(|word| quoted(&word.to_string_lossy())).collect();
        format!("mazewise stress {} {} -- {}", quoted(&self.suite.problem), flags.join(" "), program.join(" "))
    }
}

/// A word as the platform's shell would need it typed.
fn quoted(word: &str) -> String {
    let plain =
        |symbol: char| symbol.is_alphanumeric() || "-_./:=+,".contains(symbol) || cfg!(windows) && symbol == '\\';
    printable(&match word {
        _ if !word.is_empty() && word.chars().all(plain) => word.into(),
        _ if cfg!(windows) => format!("\"{}\"", word.replace('"', "\"\"")),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    })
}
