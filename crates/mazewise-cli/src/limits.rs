//! The flags that bound a command, and the progress line of its searches.

use std::io::{IsTerminal, stderr};
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressFinish};
use mazewise::{Limit, Limits, Maze, Solver};

use crate::output::note;
use crate::watchdog;
use crate::words::{Message, said};

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Stop after this many seconds, with exit status 3 [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Stop if more megabytes than this are needed [default: half of what is free]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u64>,
    /// Say which engine ran, on which relaxed maze, and how many states it expanded
    #[arg(short, long)]
    verbose: bool,
}

impl LimitFlags {
    /// Binds the whole command from now on, and not only its searches.
    pub fn enforce(&self) {
        watchdog::start(self.deadline(), self.bytes());
    }

    fn deadline(&self) -> Option<Instant> {
        static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
        BEGAN.checked_add(self.time_limit?)
    }

    fn bytes(&self) -> Option<u64> {
        self.memory_limit.map(|megabytes| megabytes.saturating_mul(1_000_000))
    }

    pub fn limits(&self) -> Limits {
        let limits = self.deadline().into_iter().fold(Limits::new(), Limits::until);
        let limits = self.bytes().into_iter().fold(limits, Limits::memory);
        if self.verbose { limits.log(|line| note(line)) } else { limits }
    }

    /// For a command that never ends, so that the time is for each of its searches.
    pub fn for_each_search(&self) -> Limits {
        self.bytes().into_iter().fold(self.time_limit.into_iter().fold(Limits::new(), Limits::time), Limits::memory)
    }

    /// Limits under which a long search shows its progress on a terminal, until they are dropped.
    pub fn with_progress(&self) -> Limits {
        let spinner = OnceLock::new();
        self.limits().watch(move |progress| {
            if progress.elapsed > Duration::from_millis(300) && stderr().is_terminal() {
                let spinner = spinner.get_or_init(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
                let (states, memory) = (HumanCount(progress.states), HumanBytes(progress.memory));
                spinner.set_message(say!(
                    "use-searching",
                    states = states.to_string(),
                    memory = memory.to_string(),
                    seconds = progress.elapsed.as_secs()
                ));
            }
            true
        })
    }

    pub fn solver(&self, maze: &Maze) -> Solver {
        Solver::new(maze).limits(self.with_progress())
    }
}

/// Why a search stopped, and what to do about it.
pub fn why_stopped(limit: Limit) -> Message {
    match limit {
        Limit::Time => message!("stopped-time"),
        Limit::Memory => message!("stopped-memory"),
        Limit::Range => message!("stopped-range"),
        _ => message!("stopped"),
    }
}

pub fn stopped(limit: Limit) -> String {
    said(why_stopped(limit))
}

pub fn kept_growing((field, value): &(String, i64)) -> Message {
    message!("script-growing", field = &**field, value = value.to_string())
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 2.5")
}
