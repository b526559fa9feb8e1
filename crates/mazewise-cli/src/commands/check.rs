//! `mazewise check`

use std::fmt::Write as _;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use mazewise::render::Picture;
use mazewise::{Limits, Loaded, Reason, Report, Solver, Status, Strictness};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::show::drawing;
use crate::failure::{Exit, Failure};
use crate::input::Reading;
use crate::limits::{LimitFlags, stopped};
use crate::output::{abridged, json_cell, json_time, note, shown, stdout};
use crate::reason;

/// Test levels: can each be finished, and can a player get stuck?
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise check levels/*.toml
  mazewise check levels/*.toml --strict --json")]
pub struct Check {
    /// Mazes in any supported format; `-` or none for standard input
    files: Vec<PathBuf>,
    /// Count every soft-lock, running out of energy and being cornered too
    #[arg(long)]
    strict: bool,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: LimitFlags,
}

const EASED: &str = "soft-locks were judged without pulses, patrols, timed traps, fire or a limit on energy, \
    since there are too many states with them";

/// What is kept of one file until it is printed.
struct Verdict {
    exit: Exit,
    text: String,
    notes: Vec<String>,
    error: Option<mazewise::Error>,
}

impl Check {
    pub fn run(mut self) -> Result<Exit, Failure> {
        self.reading.check_one_start()?;
        if self.files.is_empty() {
            self.files.push("-".into());
        }
        let verdicts: Vec<Verdict> = if let [file] = &self.files[..] {
            vec![self.judge(file, self.limits.with_progress())]
        } else {
            let limits = self.limits.limits().shared_by(rayon::current_num_threads().min(self.files.len()));
            let bar = ProgressBar::new(self.files.len() as u64);
            let verdicts =
                self.files.par_iter().map(|file| self.judge(file, limits.clone())).inspect(|_| bar.inc(1)).collect();
            bar.finish_and_clear();
            verdicts
        };
        let count = |exit| verdicts.iter().filter(|verdict| verdict.exit == exit).count();
        let mut summary = format!("{} passed, {} failed", count(Exit::Answered), count(Exit::Failed));
        for (exit, what) in [(Exit::Limit, "stopped at a limit"), (Exit::BadInput, "couldn't be read")] {
            summary.extend((count(exit) > 0).then(|| format!(", {} {what}", count(exit))));
        }
        let exit = verdicts.iter().map(|verdict| verdict.exit).max().unwrap_or(Exit::Answered);
        let mut out = stdout();
        for (file, verdict) in self.files.iter().zip(verdicts) {
            verdict.notes.iter().for_each(|text| note(format_args!("{}: {text}", shown(file))));
            verdict.error.into_iter().for_each(|error| Failure::Input(error, shown(file)).report());
            write!(out, "{}", verdict.text)?;
        }
        if !self.json && (exit != Exit::BadInput || self.files.len() > 1) {
            writeln!(out, "checked {}: {summary}", self.files.len())?;
        }
        out.flush()?;
        Ok(exit)
    }

    fn judge(&self, file: &Path, limits: Limits) -> Verdict {
        let name = file.to_string_lossy();
        let outcome = self.reading.load(file).and_then(|loaded| {
            let mut solver = Solver::new(&loaded.maze).limits(limits);
            let report = solver.check(if self.strict { Strictness::Strict } else { Strictness::Hard })?;
            let reason = if report.solution().status() == Status::Unreachable { solver.reason()? } else { None };
            Ok((loaded, report, reason))
        });
        match outcome {
            Ok((loaded, report, reason)) => Verdict {
                exit: match report.limit() {
                    Some(_) => Exit::Limit,
                    None if report.passed() => Exit::Answered,
                    None => Exit::Failed,
                },
                text: match self.json {
                    true => format!("{}\n", as_json(&name, &report, reason.as_ref())),
                    false => self.in_words(file, &loaded, &report, reason.as_ref()),
                },
                notes: loaded.notes,
                error: None,
            },
            Err(error) => {
                let line = json!({
                    "file": name, "solvable": null, "time": null, "softlock": null, "eased": null, "unreached": null,
                    "reason": null, "limit": null, "error": error.to_string(),
                });
                let text = match (self.json, self.files.len()) {
                    (true, _) => format!("{line}\n"),
                    (false, 1) => String::new(),
                    (false, _) => format!("ERROR {}: {}\n", shown(file), error.message()),
                };
                Verdict { exit: Exit::BadInput, text, notes: Vec::new(), error: Some(error) }
            }
        }
    }

    fn in_words(&self, file: &Path, loaded: &Loaded, report: &Report, reason: Option<&Reason>) -> String {
        let (file, mut details) = (shown(file), Vec::new());
        let mut text = match (report.solution().time(), report.limit(), report.softlock()) {
            (None, Some(limit), _) => format!("LIMIT {file}: {}\n", stopped(limit)),
            (Some(time), Some(limit), _) => {
                format!("LIMIT {file}: best time {time}; the search for soft-locks {}\n", stopped(limit))
            }
            (None, None, _) => {
                details.extend(reason.iter().flat_map(|reason| reason::in_words(&loaded.maze, reason)));
                format!("FAIL  {file}: can't be finished\n")
            }
            (Some(time), None, Some(softlock)) => {
                details.extend([softlock.to_string(), format!("route: {}", abridged(softlock.route()))]);
                format!("FAIL  {file}: best time {time}, but it has a soft-lock\n")
            }
            (Some(time), None, None) => format!("ok    {file}: best time {time}\n"),
        };
        if report.is_eased() {
            details.push(EASED.into());
        }
        const MOST_LISTED: usize = 10;
        let unreached = report.unreached().unwrap_or_default();
        details.extend(unreached.iter().take(MOST_LISTED).map(|thing| format!("never reached: {thing}")));
        details.extend(
            (unreached.len() > MOST_LISTED)
                .then(|| format!("and {} more; --json lists all", unreached.len() - MOST_LISTED)),
        );
        // One level at a terminal is being worked on, so draw what is wrong with it.
        let picture = match report.softlock() {
            _ if report.passed()
                || report.limit().is_some()
                || self.files.len() > 1
                || !std::io::stdout().is_terminal() =>
            {
                None
            }
            Some(softlock) => Some(Picture::softlock(&loaded.maze, softlock)),
            None => Some(Picture::new(&loaded.maze, report.solution())),
        };
        details.iter().for_each(|line| _ = writeln!(text, "      {line}"));
        text.extend(picture.into_iter().flatten().map(|picture| format!("\n{}\n", drawing(&picture))));
        text
    }
}

fn as_json(file: &str, report: &Report, reason: Option<&Reason>) -> Value {
    let softlock = report.softlock().map(|softlock| {
        let (time, cell) = (json_time(Some(softlock.time())), json_cell(softlock.cell()));
        json!({"route": softlock.route().to_string(), "time": time, "cell": cell, "message": softlock.to_string()})
    });
    let unreached = report.unreached().map(|things| {
        Value::from_iter(
            things
                .iter()
                .map(|thing| json!({"kind": thing.kind, "cell": json_cell(thing.cell), "message": thing.to_string()})),
        )
    });
    json!({
        "file": file,
        "solvable": report.limit().is_none().then(|| report.solution().status() == Status::Solved),
        "time": json_time(report.solution().time()),
        "softlock": softlock,
        "eased": report.is_eased(),
        "unreached": unreached,
        "reason": reason.map(reason::as_json),
        "limit": report.limit().map(|limit| limit.to_string()),
    })
}
