//! `mazewise verify`

use std::io::{Read, Write};
use std::path::PathBuf;

use clap::Args;
use mazewise::script::{Game, Number, Replay, Stop};
use mazewise::{Format, Route, Status, Time, Trace, Violation};
use serde_json::json;

use super::solve::script::write_walk;
use crate::failure::{Exit, Failure};
use crate::input::{Input, Opened, open_text};
use crate::limits::LimitFlags;
use crate::output::{json_cell, json_on_limit, json_time, numbering, print, shown, stdout};
use crate::steps;
use crate::words::Message;

/// Replay a route: print its time and how it compares with the best, or the first rule that it breaks
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise verify maze.txt --route \"right*2 down wait*8\"
  mazewise verify maze.txt --route RRDWW")]
#[command(group = clap::ArgGroup::new("given").args(["route", "route_file"]).required(true))]
pub struct Verify {
    #[command(flatten)]
    route: RouteFlags,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Add the walker's state after each action to the JSON
    #[arg(long, requires = "json")]
    steps: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(Args)]
pub struct RouteFlags {
    /// Actions such as `right*2 down wait`, or the letters U, D, L, R and W
    #[arg(long, value_name = "TEXT")]
    route: Option<String>,
    /// Read the route from a file, or `-` for standard input
    #[arg(long, value_name = "PATH", conflicts_with = "route")]
    route_file: Option<PathBuf>,
}

impl RouteFlags {
    pub fn read(&self) -> Result<Option<Route>, Failure> {
        self.text()?.map(|(text, source)| text.parse().map_err(|error| Failure::Input(error, source))).transpose()
    }

    pub fn replay(&self, game: &Game) -> Result<Option<Replay>, Failure> {
        let replay = |(text, source): (String, String)| match game.replay(&text) {
            Err(Stop::Error(error)) => Err(Failure::Input(error, source)),
            outcome => Ok(outcome?),
        };
        self.text()?.map(replay).transpose()
    }

    /// With what to call its source.
    fn text(&self) -> Result<Option<(String, String)>, Failure> {
        let Some(path) = &self.route_file else { return Ok(self.route.clone().map(|text| (text, "--route".into()))) };
        let mut text = String::new();
        let mut decode = |input: &mut dyn Read| encoding_rs_io::DecodeReaderBytes::new(input).read_to_string(&mut text);
        let read = match path.as_os_str() == "-" {
            true => decode(&mut std::io::stdin()),
            false => decode(&mut open_text(path)?),
        };
        read.map_err(|cause| {
            Failure::usage(
                say!("use-unreadable", file = shown(path), cause = cause.to_string()),
                say!("use-fix-unreadable"),
            )
        })?;
        Ok(Some((text, shown(path))))
    }
}

impl Verify {
    pub fn run(self) -> Result<Exit, Failure> {
        json_on_limit(self.json, &["valid", "time", "best", "violation"]);
        self.input.reading.check_one_start()?;
        let loaded = match self.input.open(self.limits.with_progress())? {
            Opened::Maze(loaded) => loaded,
            Opened::Script(game) => return self.verify_script(&game),
        };
        let route = self.route.read()?.unwrap_or_default();
        let trace = loaded.maze.replay(&route)?;
        let time = match trace.result() {
            Ok(time) => time,
            Err(violation) => {
                if self.json { self.print_json(&trace, None) } else { print_invalid(violation, loaded.format) }?;
                return Ok(Exit::Failed);
            }
        };
        let best = self.limits.solver(&loaded.maze).solve_time()?;
        if self.json { self.print_json(&trace, best.time()) } else { print_valid(time, best.time(), best.status()) }?;
        Ok(Exit::Answered)
    }

    fn verify_script(&self, game: &Game) -> Result<Exit, Failure> {
        let replay = self.route.replay(game)?.map_or_else(|| game.replay(""), Ok)?;
        let (end, violation) = (replay.walk.end(), (!replay.is_valid).then(|| game.violation(&replay)));
        let time = replay.is_valid.then_some(end.time);
        let best = match time.map(|_| game.solve_time()) {
            Some(Err(Stop::Limit(..))) | None => None,
            Some(best) => best?,
        };
        match (&violation, best) {
            _ if self.json => {
                let rule = if replay.refused.is_some() { "action" } else { "goal" };
                let fields = |it: &Message| json!({"rule": rule, "time": json_time(Some(end.time)), "cell": end.cell(), "message": it.english()});
                let ([time, best], violation, mut out) =
                    ([time, best].map(json_time), json!(violation.as_ref().map(fields)), stdout());
                write!(out, r#"{{"valid":{},"time":{time},"best":{best},"violation":{violation},"#, replay.is_valid)?;
                write_walk(&mut out, game, Some(&replay.walk), self.steps)?;
                writeln!(out, "}}").and_then(|()| out.flush())
            }
            (Some(violation), _) => print(say!("verify-invalid", violation = violation.clone())),
            (None, best) => {
                let slower = |best: Number| match end.time.whole().zip(best.whole()) {
                    Some((time, best)) => Number::Whole(time.saturating_sub(best)),
                    None => Number::Real(end.time.as_f64() - best.as_f64()),
                };
                let comparison = match best {
                    Some(best) if best.to_string() == end.time.to_string() => say!("verify-best"),
                    Some(best) => say!("verify-slower", slower = slower(best).to_string(), best = best.to_string()),
                    None => say!("verify-stopped", status = "limit"),
                };
                print(format_args!("{}\n{comparison}", end.time))
            }
        }?;
        Ok(if replay.is_valid { Exit::Answered } else { Exit::Failed })
    }

    fn print_json(&self, trace: &Trace, best: Option<Time>) -> std::io::Result<()> {
        let violation = trace.result().err().map(|violation| {
            json!({
                "rule": violation.rule,
                "time": json_time(Some(violation.time)),
                "cell": json_cell(violation.cell),
                "message": violation.to_string(),
            })
        });
        let mut out = stdout();
        let [time, best] = [trace.result().ok(), best].map(json_time);
        write!(
            out,
            r#"{{"valid":{},"time":{time},"best":{best},"violation":{}"#,
            violation.is_none(),
            json!(violation)
        )?;
        if self.steps {
            steps::write_field(&mut out, trace)?;
        }
        writeln!(out, "}}")?;
        out.flush()
    }
}

fn print_valid(time: Time, best: Option<Time>, status: Status) -> std::io::Result<()> {
    let comparison = match (best, status) {
        (Some(best), _) if best == time => say!("verify-best"),
        (Some(best), _) => {
            let slower = match time.ticks().zip(best.ticks()) {
                Some((time, best)) => (time - best).to_string(),
                None => {
                    format!("{:.9}", time.as_f64() - best.as_f64()).trim_end_matches('0').trim_end_matches('.').into()
                }
            };
            say!("verify-slower", slower = slower, best = best)
        }
        _ => say!("verify-stopped", status = status.to_string()),
    };
    print(format_args!("{time}\n{comparison}"))
}

fn print_invalid(violation: &Violation, format: Format) -> std::io::Result<()> {
    print(say!("verify-invalid", violation = violation))?;
    if format.is_contest() { print(numbering(format)) } else { Ok(()) }
}
