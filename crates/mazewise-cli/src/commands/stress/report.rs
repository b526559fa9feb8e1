//! Tells the outcome, to a person or as JSON.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use mazewise::render::Picture;
use mazewise::script::Showing;
use serde_json::json;

use super::judge::{Trial, Verdict};
use super::program::{Allowed, Ending};
use super::study::Study;
use crate::commands::show::drawing;
use crate::failure::Failure;
use crate::output::{print, printable, shown, stdout};
use crate::words::{Message, said};
use mazewise_judge::Problem;

/// A larger maze is only saved.
const MOST_SIZE_SHOWN: usize = 40;
const MOST_LINES_SHOWN: usize = 12;
const MOST_SYMBOLS_SHOWN: usize = 160;

pub struct StressReport {
    pub problem: Problem,
    pub left_out_no_route: bool,
    pub seed: u64,
    pub allowed: Allowed,
    /// The mazes that passed before any failure, the largest of them, and the longest run.
    pub passed: usize,
    pub largest: usize,
    pub slowest: Duration,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub study: Study,
    /// The size before reducing.
    pub found_at: usize,
    pub file: Option<PathBuf>,
    pub repeat: String,
}

impl StressReport {
    pub fn print_json(&self) -> Result<(), Failure> {
        let verdict = self.fault.as_ref().map_or(Verdict::Passed, |fault| fault.study.trial.verdict);
        let mut fields = json!({ "verdict": verdict.name(), "seed": self.seed, "passed": self.passed });
        if let Some(Fault { study, file, repeat, .. }) = &self.fault {
            let Trial { case, run, .. } = &study.trial;
            fields["size"] = case.size().into();
            fields["input"] = case.input.as_str().into();
            fields["expected"] =
                case.expected.parse::<i64>().map_or_else(|_| case.expected.as_str().into(), Into::into);
            fields["output"] = run.output.as_str().into();
            fields["stderr"] = run.errors.as_str().into();
            fields["mistake"] = study.mistake.as_ref().map(Message::english).into();
            fields["endless"] = study.is_endless.into();
            fields["growth"] = study.growths.iter().map(|growth| growth.message().english()).collect();
            fields["file"] = file.as_ref().map(|file| file.to_string_lossy()).into();
            fields["repeat"] = repeat.as_str().into();
        }
        Ok(print(fields)?)
    }

    pub fn print(&self) -> Result<(), Failure> {
        let mut out = stdout();
        let right = message!("stress-right", count = self.passed as u64);
        let limit = self.allowed.time.as_secs_f64().to_string();
        let Some(Fault { study, found_at, file, repeat }) = &self.fault else {
            writeln!(out, "{}", say!("stress-passed", right = right, size = self.largest as u64, seed = self.seed))?;
            let slowest = format!("{:.2}", self.slowest.as_secs_f64());
            writeln!(out, "{}", say!("stress-slowest", seconds = slowest, limit = limit))?;
            if self.left_out_no_route {
                writeln!(out, "{}", say!("stress-no-route-left-out"))?;
            }
            return Ok(out.flush()?);
        };

        let trial = &study.trial;
        let size = match trial.case.size() {
            size if size < *found_at => message!("stress-size-reduced", found = *found_at as u64, size = size as u64),
            size => message!("stress-size", size = size as u64),
        };
        let headline = match trial.verdict {
            _ if study.is_endless => "stress-endless",
            Verdict::Timeout => "stress-timeout",
            Verdict::Memory => "stress-memory",
            Verdict::Crash => "stress-crash",
            _ => "stress-wrong",
        };
        let megabytes = self.allowed.memory >> 20;
        let verdict = trial.verdict.name();
        writeln!(
            out,
            "{}",
            say!(headline, verdict = verdict, right = right, size = size, limit = limit, megabytes = megabytes)
        )?;
        if trial.case.size() <= MOST_SIZE_SHOWN {
            self.write_mazes(&mut out, trial)?;
        }
        write_answers(&mut out, trial)?;
        writeln!(out)?;
        let mistake = study.mistake.clone().map(|mistake| message!("stress-mistake", mistake = mistake));
        let growths = study.growths.iter().map(|growth| growth.message());
        let saved = file.iter().map(|file| message!("stress-saved", file = shown(file)));
        for sentence in growths.chain(mistake.or_else(|| self.advice(study))).chain(saved) {
            writeln!(out, "{}", said(sentence))?;
        }
        writeln!(out, "{}", say!("stress-repeat", command = repeat.as_str()))?;
        Ok(out.flush()?)
    }

    fn advice(&self, Study { trial, is_endless, .. }: &Study) -> Option<Message> {
        let (output, expected) = (&trial.run.output, &trial.case.expected);
        Some(match trial.verdict {
            _ if *is_endless => message!("advice-endless"),
            Verdict::Timeout if self.passed == 0 => message!("advice-slow-start"),
            Verdict::Timeout => message!("advice-timeout"),
            Verdict::Wrong
                if output.split_whitespace().any(|word| word == expected) && trial.case.instances.len() == 1 =>
            {
                message!("advice-alone")
            }
            Verdict::Wrong if output.is_empty() && self.passed == 0 => message!("advice-streams"),
            _ => return None,
        })
    }

    fn write_mazes(&self, out: &mut impl Write, Trial { case, .. }: &Trial) -> Result<(), Failure> {
        write!(out, "\n{}", case.input)?;
        // Under rules that only the reference program knows, a route would mislead.
        for instance in case.instances.iter().filter(|_| case.follows_rules) {
            if let Some(game) = self.problem.game(instance, Default::default()) {
                let (game, walk) = game.and_then(|game| game.solve().map(|walk| (game, walk)))?;
                if let Ok(story) = game.story(Showing::Best(walk.as_ref())) {
                    write!(out, "\n{}", drawing(&Picture::story(story)))?;
                }
                walk.iter().try_for_each(|walk| writeln!(out, "{}", say!("route", route = walk.to_string())))?;
                continue;
            }
            let maze = self.problem.loaded(instance)?.maze;
            if let Some(reason) = self.problem.walled_end(&maze) {
                writeln!(out, "\n{}", said(reason))?;
                continue;
            }
            let Ok(solution) = maze.solve() else { continue };
            write!(out, "\n{}", drawing(&Picture::new(&maze, &solution)?))?;
            if let Some(route) = solution.route().filter(|route| route.runs().len() > 0) {
                writeln!(out, "{}", say!("route", route = route.to_string()))?;
            }
        }
        Ok(())
    }
}

fn write_answers(out: &mut impl Write, Trial { case, run, .. }: &Trial) -> Result<(), Failure> {
    let expected = excerpt(&case.expected);
    let expected = if case.lacks_route == [true] { say!("stress-no-route", answer = expected) } else { expected };
    let yours = match run.output.trim_ascii_end() {
        "" => say!("stress-nothing"),
        text if text.parse::<i64>().is_ok_and(|number| number.to_string() == text) => text.into(),
        text if case.expected.contains('\n') => excerpt(&text.replace('\r', "")),
        text => format!("\"{}\"", excerpt(text)),
    };
    writeln!(out, "\n{}\n{}", say!("stress-expected", answer = expected), say!("stress-yours", answer = yours))?;
    if let Ending::Exited(status) = run.ending
        && !status.success()
    {
        writeln!(out, "{}", say!("stress-ended", status = status.to_string()))?;
        for line in run.errors.lines().take(MOST_LINES_SHOWN) {
            writeln!(out, "  | {}", excerpt(&line.replace('\t', "    ")))?;
        }
    }
    Ok(())
}

/// On one line, with a slash between its own.
fn excerpt(text: &str) -> String {
    let text = text.replace('\n', " / ");
    match text.char_indices().nth(MOST_SYMBOLS_SHOWN) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(&text),
    }
}
