//! Gives a verdict on one run, and remembers every reply.

use std::io::{Write, stderr};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mazewise_judge::Problem;

use super::case::{Case, tidied};
use super::program::{Allowed, Ending, Program, Run};
use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Wrong,
    Timeout,
    Memory,
    Crash,
}

impl Verdict {
    /// In JSON. To a judge's script, a program that was stopped for its memory has crashed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Wrong => "wrong",
            Self::Timeout => "timeout",
            Self::Memory | Self::Crash => "crash",
        }
    }

    /// Whether the program was stopped, and might have gone on for ever.
    pub fn is_overrun(self) -> bool {
        matches!(self, Self::Timeout | Self::Memory)
    }
}

pub struct Trial {
    pub case: Case,
    pub run: Run,
    pub verdict: Verdict,
    /// What the program printed, tidied, if it ended well.
    pub reply: Option<String>,
}

pub struct Judge {
    problem: Problem,
    program: Program,
    pub allowed: Allowed,
    pub progress: ProgressBar,
    /// The activity and the size that were last told to a log.
    logged: (&'static str, usize),
    pub replies: Vec<(Case, Option<String>)>,
    pub passed: usize,
    /// The largest size that passed, and the shortest and the longest run that did.
    pub largest: usize,
    pub quickest: Option<Duration>,
    pub slowest: Duration,
}

impl Judge {
    pub fn new(problem: Problem, program: Program, allowed: Allowed, mazes: usize) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("a valid template");
        let progress = ProgressBar::new(mazes as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        let (replies, slowest) = (Vec::new(), Duration::ZERO);
        Self {
            problem,
            program,
            allowed,
            progress,
            logged: ("", 0),
            replies,
            passed: 0,
            largest: 0,
            quickest: None,
            slowest,
        }
    }

    /// Long enough for a small maze, going by the runs so far. An endless loop then costs little.
    pub fn impatient(&self) -> Allowed {
        let time = self.quickest.map_or(Duration::MAX, |quickest| 5 * quickest + Duration::from_millis(100));
        Allowed { time: time.min(self.allowed.time), ..self.allowed }
    }

    /// Where no bar can be drawn, as in an editor's console, a line now and then shows that work goes on.
    fn show_progress(&mut self, doing: &'static str, size: usize) {
        let message = say!(doing, size = size as u64);
        if self.progress.is_hidden() && (doing != self.logged.0 || size >= 3 * self.logged.1) {
            let _ = writeln!(stderr(), "{message}");
            self.logged = (doing, size.max(3));
        }
        self.progress.set_message(message);
    }

    /// `doing` is the name of a message about the activity.
    pub fn try_case(&mut self, doing: &'static str, case: Case, allowed: Allowed) -> Result<Trial, Failure> {
        self.show_progress(doing, case.size());
        let run = self
            .program
            .run(&case.input, Allowed { output: allowed.output.max(2 * case.expected.len()), ..allowed })?;
        let reply = matches!(run.ending, Ending::Exited(status) if status.success()).then(|| tidied(&run.output));
        // Another best route is as good as the expected one, and counts as that from here on.
        let is_as_good =
            |reply: &String| self.problem.takes_any_route() && self.problem.accepts(&case.instances, reply);
        let reply =
            reply.map(|reply| if reply != case.expected && is_as_good(&reply) { case.expected.clone() } else { reply });
        let verdict = match run.ending {
            Ending::OutOfTime => Verdict::Timeout,
            Ending::OutOfMemory => Verdict::Memory,
            Ending::Exited(_) if reply.is_none() => Verdict::Crash,
            Ending::Exited(_) if reply.as_ref() == Some(&case.expected) => Verdict::Passed,
            Ending::Exited(_) => Verdict::Wrong,
        };
        if verdict == Verdict::Passed {
            self.passed += 1;
            self.largest = self.largest.max(case.size());
            self.quickest = self.quickest.into_iter().chain([run.elapsed]).min();
            self.slowest = self.slowest.max(run.elapsed);
        }
        self.replies.push((case.clone(), reply.clone()));
        Ok(Trial { case, run, verdict, reply })
    }
}
