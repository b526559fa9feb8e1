//! `mazewise check`

mod baseline;
mod github;
mod text;

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use clap::Args;
use indicatif::ProgressBar;
use mazewise::render::Picture;
use mazewise::script::{Game, Showing, Stop};
use mazewise::{Error, Folder, Limit, Limits};
use rayon::prelude::*;
use serde_json::{Value, json};

use self::baseline::Baseline;
use super::show::drawing;
use crate::failure::{Exit, Failure};
use crate::input::ReadingFlags;
use crate::limits::{LimitFlags, kept_growing};
use crate::output::{note, printable, shown, stdout};
use crate::review::flags::ReviewFlags;
use crate::review::{Quality, Questions, Review};
use crate::watchdog;
use crate::words::said;

/// Test levels: can each be finished, can a player get stuck, and is it what its designer expects?
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise check levels/
  mazewise check maps/ --rules game.toml --github
  mazewise check maps/ --baseline known.json
  mazewise check levels/*.toml --strict --json")]
pub struct Check {
    /// Mazes in any supported format, or folders of them; `-` or none for standard input
    files: Vec<PathBuf>,
    #[command(flatten)]
    review: ReviewFlags,
    /// Fail a level that has a warning, or anything out of reach
    #[arg(long)]
    deny_warnings: bool,
    /// Also count the best routes, and list the pieces that could be removed without changing the best time
    #[arg(long)]
    quality: bool,
    /// Fail only on findings that are not in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Save today's findings to this file, for --baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    save_baseline: Option<PathBuf>,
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
type Verdicts = Mutex<BTreeMap<[usize; 2], (LevelSource, Option<Verdict>)>>;

/// What is kept of one level until it is printed.
#[derive(Clone)]
struct Verdict {
    /// Without the findings that are in the baseline.
    review: Review,
    /// How many those are, and whether any would have failed it.
    known: usize,
    is_excused: bool,
    quality: Option<Quality>,
    drawing: Option<String>,
    notes: Vec<String>,
    idle_entries: Option<Vec<Error>>,
    error: Option<Error>,
}

impl From<Review> for Verdict {
    fn from(review: Review) -> Self {
        let (quality, drawing, idle_entries, error) = Default::default();
        Self { review, known: 0, is_excused: false, quality, drawing, notes: Vec::new(), idle_entries, error }
    }
}

impl Check {
    pub fn run(mut self) -> Result<Exit, Failure> {
        self.reading.check_one_start()?;
        self.reading.min_room = self.review.min_room;
        let baseline = match (&self.baseline, &self.save_baseline) {
            (Some(path), _) => Some(Baseline::read(path)?),
            (None, saved) => saved.as_deref().map(Baseline::read_or_begin).transpose()?,
        };
        let skipped = self.open_folders()?;
        let subjects = self.files.iter().map(|file| LevelSource { file: file.clone(), level: None });
        let progress = Arc::new(Verdicts::new(subjects.enumerate().map(|(nth, it)| ([nth, 0], (it, None))).collect()));
        let check = Arc::new(self);
        let (watched, so_far, known) = (check.clone(), progress.clone(), baseline.clone());
        watchdog::on_limit(move |limit| {
            watched.print(verdicts(&so_far, limit), known.clone(), skipped).unwrap_or(Exit::BadInput)
        });
        let bar =
            if check.files.len() > 1 { ProgressBar::new(check.files.len() as u64) } else { ProgressBar::hidden() };
        (0..check.files.len()).into_par_iter().for_each(|nth| {
            check.judge_entry([nth, 0], &progress);
            bar.inc(1);
        });
        bar.finish_and_clear();
        check.print(verdicts(&progress, Limit::Cancelled), baseline, skipped)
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

    /// Saves the findings if that is asked for, and then leaves only those that are new.
    fn compare(&self, entries: &mut [(LevelSource, Verdict)], mut baseline: Baseline) -> Result<(), Failure> {
        if self.save_baseline.is_some() {
            entries.iter().for_each(|(subject, verdict)| baseline.renew(subject, &verdict.review));
            baseline.write()?;
            note(say!("baseline-saved", count = baseline.findings.len() as u64, file = shown(&baseline.path)));
        }
        let mut mended = 0;
        for (subject, verdict) in entries {
            let (count, exit) = (verdict.review.items.len(), verdict.review.exit());
            mended += baseline.excuse(subject, &mut verdict.review);
            verdict.known = count - verdict.review.items.len();
            verdict.is_excused = verdict.review.exit() < exit;
            if verdict.is_excused {
                verdict.drawing = None;
            }
        }
        (mended > 0).then(|| note(say!("baseline-mended", count = mended as u64)));
        Ok(())
    }

    fn json(&self, subject: &LevelSource, verdict: &Verdict) -> Value {
        let mut fields = json!({"file": subject.file.to_string_lossy(), "level": subject.level});
        let quality = verdict.quality.as_ref().map(Quality::json);
        let news = verdict.review.items.iter().map(|item| item.lines[0].english());
        let parts = [
            Some(verdict.review.json.clone()),
            self.quality.then(|| json!({"quality": quality})),
            self.has_baseline().then(|| json!({"known": verdict.known, "new": Value::from_iter(news)})),
        ];
        for (name, value) in parts.iter().flatten().filter_map(Value::as_object).flatten() {
            fields[name] = value.clone();
        }
        fields
    }

    fn has_baseline(&self) -> bool {
        self.baseline.is_some() || self.save_baseline.is_some()
    }

    fn print(
        &self,
        mut entries: Vec<(LevelSource, Verdict)>,
        baseline: Option<Baseline>,
        skipped: usize,
    ) -> Result<Exit, Failure> {
        baseline.map(|baseline| self.compare(&mut entries, baseline)).transpose()?;
        let verdicts = &Vec::from_iter(entries.iter().map(|(_, verdict)| verdict));
        let (mut out, mut annotations) = (stdout(), Vec::new());
        for (subject, verdict) in &entries {
            verdict.notes.iter().for_each(|text| note(format_args!("{subject}: {text}")));
            let error = verdict.error.as_ref().filter(|_| !verdict.is_excused);
            error.iter().for_each(|&error| _ = Failure::Input(error.clone(), subject.to_string()).report());
            if self.json {
                writeln!(out, "{}", self.json(subject, verdict))?;
            } else if error.is_none() || entries.len() > 1 {
                write!(out, "{}", text::report(subject, verdict))?;
                verdict.drawing.iter().try_for_each(|drawing| writeln!(out, "\n{drawing}"))?;
            }
            if self.github {
                let own = error.map_or_else(
                    || github::findings(subject, &verdict.review),
                    |it| vec![github::error(&subject.file, it)],
                );
                annotations.extend(own.into_iter().enumerate());
            }
        }
        // The runner keeps only the first ten errors of a step, so each file gets one before any gets a second.
        annotations.sort_by_key(|(nth, _)| *nth > 0);
        annotations.iter().try_for_each(|(_, annotation)| write!(out, "{annotation}"))?;
        let mut exit = verdicts.iter().map(|verdict| verdict.review.exit()).max().unwrap_or(Exit::Answered);
        if !self.json && (exit != Exit::BadInput || verdicts.len() > 1) {
            writeln!(out, "{}", summary(verdicts, skipped))?;
        } else if skipped > 0 {
            note(say!("check-skipped", count = skipped as u64));
        }
        let maps: Vec<&Vec<Error>> = verdicts.iter().filter_map(|verdict| verdict.idle_entries.as_ref()).collect();
        let entries = maps.first().into_iter().copied().flatten();
        for idle in entries.filter(|entry| maps.iter().all(|idle| idle.contains(entry))) {
            // One map needn't use all of a game's rules, and one that couldn't be read may use this one.
            if maps.len() == 1 || verdicts.iter().any(|it| it.error.is_some() || it.review.exit() == Exit::Limit) {
                let line = idle.place().map_or(0, |place| place.line);
                note(say!("check-idle-entry", line = line as u64));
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

    /// It is one of `count`.
    fn judge(&self, subject: &LevelSource, count: usize) -> Verdict {
        let limits = match count {
            1 => self.limits.with_progress(),
            _ => self.limits.limits().shared_by(rayon::current_num_threads().min(count)),
        };
        // One level at a terminal is being worked on, so what is wrong with it is drawn.
        let draws = !self.json && count == 1 && std::io::stdout().is_terminal();
        match self.review(subject, limits, draws) {
            Ok(verdict) => verdict,
            Err(Stop::Error(error)) => Verdict { error: Some(error.clone()), ..Review::unreadable(&error).into() },
            Err(Stop::Limit(limit, growing)) => {
                Verdict { notes: growing.iter().map(kept_growing).map(said).collect(), ..Review::stopped(limit).into() }
            }
        }
    }

    fn review(&self, subject: &LevelSource, limits: Limits, draws: bool) -> Result<Verdict, Stop> {
        let questions = Questions {
            denies_warnings: self.deny_warnings,
            wants_all: self.has_baseline(),
            ..self.review.questions()
        };
        let error = match self.reading.load_level(&subject.file, subject.level.as_ref()) {
            Ok(loaded) => {
                let (review, picture) = Review::of_maze(&loaded.maze, questions, limits.clone())?;
                return Ok(Verdict {
                    quality: self.quality.then(|| Quality::of_maze(&loaded.maze, limits)).flatten(),
                    drawing: picture.as_ref().filter(|_| draws).map(drawing),
                    notes: loaded.told_notes.into_iter().map(said).collect(),
                    idle_entries: loaded.idle_entries,
                    ..review.into()
                });
            }
            Err(error) => error,
        };
        let Some(level) = error.scripted() else { return Err(error.into()) };
        self.reading.check_only_rules()?;
        let game = Game::of_level(level, limits)?;
        let (review, way) = Review::of_script(&game, questions)?;
        let showing =
            way.as_ref().map(Showing::Stuck).or((review.json["solvable"] == false).then_some(Showing::Best(None)));
        let story = showing.filter(|_| draws).and_then(|showing| game.story(showing).ok());
        let quality = self.quality.then(|| Quality::of_script(&game)).flatten();
        Ok(Verdict { quality, drawing: story.map(|story| drawing(&Picture::story(story))), ..review.into() })
    }
}

/// `limit` is what stopped any that have none yet.
fn verdicts(progress: &Verdicts, limit: Limit) -> Vec<(LevelSource, Verdict)> {
    let entries = progress.lock().unwrap_or_else(PoisonError::into_inner).clone().into_values();
    entries.map(|(subject, verdict)| (subject, verdict.unwrap_or_else(|| Review::stopped(limit).into()))).collect()
}

fn summary(verdicts: &[&Verdict], skipped: usize) -> String {
    let count = |exit| verdicts.iter().filter(|verdict| verdict.review.exit() == exit).count() as u64;
    let known = verdicts.iter().filter(|it| it.is_excused && it.review.exit() == Exit::Answered).count() as u64;
    let (passed, failed) = (count(Exit::Answered) - known, count(Exit::Failed));
    let mut summary = say!("check-summary", count = verdicts.len() as u64, passed = passed, failed = failed);
    let others = [
        (known, message!("check-summary-known")),
        (count(Exit::Limit), message!("check-summary-stopped")),
        (count(Exit::BadInput), message!("check-summary-unreadable")),
    ];
    summary.extend(others.into_iter().filter(|it| it.0 > 0).map(|(count, words)| said(words.with("count", count))));
    match skipped as u64 {
        0 => summary,
        count => say!("check-summary-more", summary = summary, more = message!("check-skipped", count = count)),
    }
}
