//! `mazewise check`

mod github;
mod json;
mod text;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use mazewise::{Error, Limits, Loaded, Loader, Reason, Report, Solver, Status, Strictness};
use rayon::prelude::*;

use crate::failure::{Exit, Failure};
use crate::input::Reading;
use crate::limits::LimitFlags;
use crate::output::{note, shown, stdout};

/// Test levels: can each be finished, can a player get stuck, and is it what its designer expects?
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise check levels/
  mazewise check maps/ --rules game.toml --github
  mazewise check levels/*.toml --strict --json")]
pub struct Check {
    /// Mazes in any supported format, or folders of them; `-` or none for standard input
    files: Vec<PathBuf>,
    /// Count every soft-lock, running out of energy and being cornered too
    #[arg(long)]
    strict: bool,
    /// Fail a level that has a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Also print each finding as an annotation for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: LimitFlags,
}

/// All that was found out about one file.
struct Checked {
    loaded: Loaded,
    report: Report,
    reason: Option<Reason>,
    exit: Exit,
}

/// What is kept of one file until it is printed.
struct Verdict {
    exit: Exit,
    text: String,
    notes: Vec<String>,
    idle_entries: Option<Vec<Error>>,
    error: Option<Error>,
}

impl Check {
    pub fn run(mut self) -> Result<Exit, Failure> {
        self.reading.check_one_start()?;
        self.files = self.levels()?;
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

        let mut out = stdout();
        for (file, verdict) in self.files.iter().zip(&verdicts) {
            verdict.notes.iter().for_each(|text| note(format_args!("{}: {text}", shown(file))));
            verdict.error.iter().for_each(|error| Failure::Input(error.clone(), shown(file)).report());
            write!(out, "{}", verdict.text)?;
        }
        let mut exit = verdicts.iter().map(|verdict| verdict.exit).max().unwrap_or(Exit::Answered);
        if !self.json && (exit != Exit::BadInput || self.files.len() > 1) {
            writeln!(out, "checked {}: {}", self.files.len(), summary(&verdicts))?;
        }
        let maps: Vec<&Vec<Error>> = verdicts.iter().filter_map(|verdict| verdict.idle_entries.as_ref()).collect();
        let entries = maps.first().into_iter().copied().flatten();
        for idle in entries.filter(|entry| maps.iter().all(|idle| idle.contains(entry))) {
            // One map needn't use all of a game's rules, and one that couldn't be read may use this one.
            if maps.len() == 1 || verdicts.iter().any(|verdict| verdict.error.is_some()) {
                let line = idle.place().map_or(0, |place| place.line);
                note(format_args!("the entry at line {line} of the rules selects nothing here"));
                continue;
            }
            exit = Exit::BadInput;
            write!(out, "{}", if self.github { github::error(Path::new(""), idle) } else { String::new() })?;
            Failure::from(idle.clone()).report();
        }
        out.flush()?;
        Ok(exit)
    }

    /// The files, with each folder replaced by its levels.
    fn levels(&self) -> Result<Vec<PathBuf>, Error> {
        let mut levels = Vec::from_iter(self.files.is_empty().then(|| "-".into()));
        for path in &self.files {
            levels.extend(if path.is_dir() { Loader::levels_in(path)? } else { vec![path.clone()] });
        }
        // `levels/*.toml` may well name the rules too.
        let rules = self.reading.rules.as_ref().and_then(|rules| rules.canonicalize().ok());
        if rules.is_some() && levels.len() > 1 {
            levels.retain(|level| level.canonicalize().ok() != rules);
        }
        Ok(levels)
    }

    fn check(&self, file: &Path, limits: Limits) -> Result<Checked, Error> {
        let loaded = self.reading.load(file)?;
        let mut solver = Solver::new(&loaded.maze).limits(limits);
        let report = solver.check(if self.strict { Strictness::Strict } else { Strictness::Hard })?;
        let reason = if report.solution().status() == Status::Unreachable { solver.reason()? } else { None };
        let exit = match report.limit() {
            _ if report.failed() || self.deny_warnings && !report.warnings().is_empty() => Exit::Failed,
            Some(_) => Exit::Limit,
            None => Exit::Answered,
        };
        Ok(Checked { loaded, report, reason, exit })
    }

    fn judge(&self, file: &Path, limits: Limits) -> Verdict {
        let checked = match self.check(file, limits) {
            Ok(checked) => checked,
            Err(error) => {
                let mut text = match (self.json, self.files.len()) {
                    (true, _) => format!("{}\n", json::unread(file, &error)),
                    (false, 1) => String::new(),
                    (false, _) => format!("ERROR {}: {}\n", shown(file), error.message()),
                };
                text.extend(self.github.then(|| github::error(file, &error)));
                return Verdict {
                    exit: Exit::BadInput,
                    text,
                    notes: Vec::new(),
                    idle_entries: None,
                    error: Some(error),
                };
            }
        };
        let mut text =
            if self.json { format!("{}\n", json::report(file, &checked)) } else { text::report(file, &checked) };
        text.extend(self.github.then(|| github::findings(file, &checked)));
        // One level at a terminal is being worked on, so draw what is wrong with it.
        if !self.json && self.files.len() == 1 && std::io::stdout().is_terminal() {
            text.extend(text::picture(&checked));
        }
        let Loaded { notes, idle_entries, .. } = checked.loaded;
        Verdict { exit: checked.exit, text, notes, idle_entries, error: None }
    }
}

fn summary(verdicts: &[Verdict]) -> String {
    let count = |exit| verdicts.iter().filter(|verdict| verdict.exit == exit).count();
    let mut summary = format!("{} passed, {} failed", count(Exit::Answered), count(Exit::Failed));
    for (exit, what) in [(Exit::Limit, "stopped at a limit"), (Exit::BadInput, "couldn't be read")] {
        summary.extend((count(exit) > 0).then(|| format!(", {} {what}", count(exit))));
    }
    summary
}
