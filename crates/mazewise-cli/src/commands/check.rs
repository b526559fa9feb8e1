//! `mazewise check`

mod github;
mod json;
mod script;
mod text;

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use clap::Args;
use indicatif::ProgressBar;
use mazewise::{Error, Folder, Limit, Limits, Loaded, Reason, Report, Solver, Status, Strictness};
use rayon::prelude::*;

use crate::failure::{Exit, Failure};
use crate::input::ReadingFlags;
use crate::limits::{LimitFlags, stopped};
use crate::output::{note, printable, shown, stdout};
use crate::watchdog;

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
    /// Ask an easier question, which proves less: judge soft-locks without moving hazards, fire or a limit on energy
    #[arg(long, conflicts_with = "strict")]
    eased: bool,
    /// Fail a level that has a warning, or anything out of reach
    #[arg(long)]
    deny_warnings: bool,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Also print each finding as an annotation for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

/// A file, or one of the separate levels in it.
#[derive(Clone)]
struct LevelSource {
    file: PathBuf,
    level: Option<String>,
}

impl std::fmt::Display for LevelSource {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", shown(&self.file))?;
        self.level.iter().try_for_each(|level| write!(f, " ({})", printable(level)))
    }
}

/// The verdicts so far, by the number of the file and of the level in it.
type Verdicts = Mutex<BTreeMap<[usize; 2], (LevelSource, Option<FileVerdict>)>>;

/// All that was found out about one level.
struct CheckedLevel {
    loaded: Loaded,
    report: Report,
    reason: Option<Reason>,
    exit: Exit,
}

/// What is kept of one file until it is printed.
#[derive(Clone)]
struct FileVerdict {
    exit: Exit,
    text: String,
    /// For GitHub, with the failures first.
    annotations: Vec<String>,
    notes: Vec<String>,
    idle_entries: Option<Vec<Error>>,
    error: Option<Error>,
}

impl FileVerdict {
    fn new(exit: Exit, text: String, annotations: Vec<String>) -> Self {
        Self { exit, text, annotations, notes: Vec::new(), idle_entries: None, error: None }
    }
}

pub fn strictness(is_strict: bool, is_eased: bool) -> Strictness {
    match (is_strict, is_eased) {
        (true, _) => Strictness::Strict,
        (_, true) => Strictness::Eased,
        _ => Strictness::Hard,
    }
}

impl Check {
    pub fn run(mut self) -> Result<Exit, Failure> {
        self.reading.check_one_start()?;
        let skipped = self.open_folders()?;
        let subjects = self.files.iter().map(|file| LevelSource { file: file.clone(), level: None });
        let progress = Arc::new(Verdicts::new(subjects.enumerate().map(|(nth, it)| ([nth, 0], (it, None))).collect()));
        let check = Arc::new(self);
        let (watched, so_far) = (check.clone(), progress.clone());
        watchdog::on_limit(move |limit| {
            watched.print(&watched.verdicts(&so_far, limit), skipped).unwrap_or(Exit::BadInput)
        });
        let bar =
            if check.files.len() > 1 { ProgressBar::new(check.files.len() as u64) } else { ProgressBar::hidden() };
        (0..check.files.len()).into_par_iter().for_each(|nth| {
            check.judge_entry([nth, 0], &progress);
            bar.inc(1);
        });
        bar.finish_and_clear();
        check.print(&check.verdicts(&progress, Limit::Cancelled), skipped)
    }

    /// A file that turns out to hold several levels gives way to an entry for each.
    fn judge_entry(&self, key: [usize; 2], progress: &Verdicts) {
        let entries = || progress.lock().unwrap_or_else(PoisonError::into_inner);
        let (subject, count) = {
            let entries = entries();
            (entries[&key].0.clone(), entries.len())
        };
        let verdict = self.judge(&subject, count);
        let levels = verdict.error.as_ref().filter(|_| subject.file != *"-").map_or(&[][..], Error::levels);
        if levels.is_empty() {
            entries().insert(key, (subject, Some(verdict)));
            return;
        }
        let part = |(nth, name): (usize, &String)| {
            ([key[0], nth], (LevelSource { level: Some(name.clone()), ..subject.clone() }, None))
        };
        entries().extend(levels.iter().enumerate().map(part));
        (0..levels.len()).into_par_iter().for_each(|nth| self.judge_entry([key[0], nth], progress));
    }

    /// `limit` is what stopped any that have none yet.
    fn verdicts(&self, progress: &Verdicts, limit: Limit) -> Vec<(LevelSource, FileVerdict)> {
        let entries = progress.lock().unwrap_or_else(PoisonError::into_inner).clone().into_values();
        entries
            .map(|(subject, verdict)| (subject.clone(), verdict.unwrap_or_else(|| self.unfinished(&subject, limit))))
            .collect()
    }

    fn print(&self, entries: &[(LevelSource, FileVerdict)], skipped: usize) -> Result<Exit, Failure> {
        let verdicts = &Vec::from_iter(entries.iter().map(|(_, verdict)| verdict));
        let mut out = stdout();
        for (subject, verdict) in entries {
            verdict.notes.iter().for_each(|text| note(format_args!("{subject}: {text}")));
            verdict.error.iter().for_each(|error| _ = Failure::Input(error.clone(), subject.to_string()).report());
            write!(out, "{}", verdict.text)?;
        }
        if self.github {
            // The runner keeps only the first ten errors of a step, so each file gets one before any gets a second.
            let numbered = verdicts.iter().flat_map(|verdict| verdict.annotations.iter().enumerate());
            let (firsts, others): (Vec<_>, Vec<_>) = numbered.partition(|(nth, _)| *nth == 0);
            firsts.iter().chain(&others).try_for_each(|(_, annotation)| write!(out, "{annotation}"))?;
        }
        let mut exit = verdicts.iter().map(|verdict| verdict.exit).max().unwrap_or(Exit::Answered);
        if !self.json && (exit != Exit::BadInput || verdicts.len() > 1) {
            writeln!(out, "checked {}: {}", verdicts.len(), summary(verdicts, skipped))?;
        } else if skipped > 0 {
            note(skipped_files(skipped));
        }
        let maps: Vec<&Vec<Error>> = verdicts.iter().filter_map(|verdict| verdict.idle_entries.as_ref()).collect();
        let entries = maps.first().into_iter().copied().flatten();
        for idle in entries.filter(|entry| maps.iter().all(|idle| idle.contains(entry))) {
            // One map needn't use all of a game's rules, and one that couldn't be read may use this one.
            if maps.len() == 1 || verdicts.iter().any(|it| it.error.is_some() || it.exit == Exit::Limit) {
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

    /// Replaces each folder among the files with its levels, and counts its other files.
    fn open_folders(&mut self) -> Result<usize, Error> {
        let rules = self.reading.rules.as_ref().and_then(|rules| rules.canonicalize().ok());
        let is_rules = |file: &PathBuf| rules.is_some() && file.canonicalize().ok() == rules;
        let mut levels = Vec::from_iter(self.files.is_empty().then(|| "-".into()));
        let mut skipped = 0;
        for path in &self.files {
            if path.is_dir() {
                let folder = Folder::read(path)?;
                skipped += folder.skipped.iter().filter(|file| !is_rules(file)).count();
                levels.extend(folder.levels);
            } else {
                levels.push(path.clone());
            }
        }
        // `levels/*.toml` may well name the rules too.
        if levels.len() > 1 {
            levels.retain(|level| !is_rules(level));
        }
        self.files = levels;
        Ok(skipped)
    }

    fn check(&self, subject: &LevelSource, limits: Limits) -> Result<CheckedLevel, Error> {
        let loaded = self.reading.load_level(&subject.file, subject.level.as_ref())?;
        let mut solver = Solver::new(&loaded.maze).limits(limits);
        let mut report = solver.check(strictness(self.strict, self.eased))?;
        if self.deny_warnings && !report.failed() {
            solver.complete(&mut report)?;
        }
        let has_warnings = !report.warnings().is_empty() || report.unreached().is_some_and(|things| !things.is_empty());
        let reason = if report.solution().status() == Status::Unreachable { solver.reason()? } else { None };
        let exit = match report.limit() {
            _ if report.failed() || self.deny_warnings && has_warnings => Exit::Failed,
            Some(_) => Exit::Limit,
            None => Exit::Answered,
        };
        Ok(CheckedLevel { loaded, report, reason, exit })
    }

    /// It is one of `count`.
    fn judge(&self, subject: &LevelSource, count: usize) -> FileVerdict {
        let limits = match count {
            1 => self.limits.with_progress(),
            _ => self.limits.limits().shared_by(rayon::current_num_threads().min(count)),
        };
        let checked = match self.check(subject, limits.clone()) {
            Ok(checked) => checked,
            Err(error) => {
                let scripted = error.scripted().map(|level| match self.reading.check_only_rules() {
                    Err(Failure::Usage { message, help }) => Err(Error::new(message, help)),
                    _ => self.judge_script(subject, level, limits, count == 1),
                });
                let error = match scripted {
                    Some(Ok(verdict)) => return verdict,
                    Some(Err(error)) => error,
                    None => error,
                };
                let text = match (self.json, count) {
                    (true, _) => format!("{}\n", json::unjudged(subject, "error", &error)),
                    (false, 1) => String::new(),
                    (false, _) => format!("ERROR {subject}: {}\n", error.message()),
                };
                let annotations = vec![github::error(&subject.file, &error)];
                return FileVerdict { error: Some(error), ..FileVerdict::new(Exit::BadInput, text, annotations) };
            }
        };
        let mut text =
            if self.json { format!("{}\n", json::report(subject, &checked)) } else { text::report(subject, &checked) };
        let annotations = if self.github { github::findings(subject, &checked) } else { Vec::new() };
        // One level at a terminal is being worked on, so draw what is wrong with it.
        if !self.json && count == 1 && std::io::stdout().is_terminal() {
            text.extend(text::picture(&checked));
        }
        let Loaded { notes, idle_entries, .. } = checked.loaded;
        FileVerdict { notes, idle_entries, ..FileVerdict::new(checked.exit, text, annotations) }
    }

    /// For a file that the watchdog cut short.
    fn unfinished(&self, subject: &LevelSource, limit: Limit) -> FileVerdict {
        let text = match self.json {
            true => format!("{}\n", json::unjudged(subject, "limit", &limit)),
            false => format!("LIMIT {subject}: {}\n", stopped(limit)),
        };
        FileVerdict::new(Exit::Limit, text, vec![github::command("error", &subject.file, "", &stopped(limit))])
    }
}

fn skipped_files(count: usize) -> String {
    format!("skipped {count} other file{}", if count == 1 { "" } else { "s" })
}

fn summary(verdicts: &[&FileVerdict], skipped: usize) -> String {
    let count = |exit| verdicts.iter().filter(|verdict| verdict.exit == exit).count();
    let mut summary = format!("{} passed, {} failed", count(Exit::Answered), count(Exit::Failed));
    for (exit, what) in [(Exit::Limit, "stopped at a limit"), (Exit::BadInput, "couldn't be read")] {
        summary.extend((count(exit) > 0).then(|| format!(", {} {what}", count(exit))));
    }
    summary.extend((skipped > 0).then(|| format!("; {}", skipped_files(skipped))));
    summary
}
