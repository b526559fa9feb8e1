//! `mazewise batch`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use indicatif::ProgressBar;
use mazewise::{Maze, ScenarioRow, Solution, Solver, Status, Tile};
use serde_json::{Value, json};

use crate::failure::{Exit, Failure};
use crate::input::{ReadingFlags, open_text};
use crate::limits::{LimitFlags, stopped};
use crate::output::{json_on_limit, json_time, note, shown, stdout};

/// Answer each row of a Moving AI scenario, and compare with its published length
#[derive(Args)]
#[command(after_help = "Example:\n  mazewise batch arena.map arena.map.scen --threads 2")]
#[command(mut_arg("start", |flag| flag.hide(true)), mut_arg("goal", |flag| flag.hide(true)))]
#[command(mut_arg("start_xy", |flag| flag.hide(true)), mut_arg("goal_xy", |flag| flag.hide(true)))]
pub struct BatchCommand {
    /// A map in any supported format
    map: PathBuf,
    /// A Moving AI `.scen` file
    scenario: PathBuf,
    /// How many searches run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print every time, and the seconds spent, as JSON
    #[arg(long)]
    json: bool,
    /// Don't compare with the published lengths, which hold only for the map's own rules
    #[arg(long)]
    no_compare: bool,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

type RowAnswer = Result<Solution, mazewise::Error>;

impl BatchCommand {
    pub fn run(self) -> Result<Exit, Failure> {
        json_on_limit(self.json, &["times"]);
        if self.reading.gives_an_end() {
            return Err(Failure::usage(say!("use-batch-ends"), say!("use-fix-batch-ends")));
        }
        let loaded = self.reading.load(&self.map)?;
        loaded.notes.iter().for_each(note);
        let rows = self.read_scenario()?;
        let size = (loaded.maze.rows(), loaded.maze.columns());
        if let Some(row) = rows.iter().find(|row| (row.rows, row.columns) != size) {
            let (wide, high) = (row.columns, row.rows);
            note(say!(
                "use-batch-size",
                line = row.line as u64,
                wide = wide,
                high = high,
                columns = size.1,
                rows = size.0
            ));
        }
        let queries: Vec<_> = rows.iter().map(|row| (row.start, row.goal)).collect();
        let mut solver = Solver::new(&loaded.maze).limits(self.limits.limits());

        let began = Instant::now();
        solver.prepare_for(queries.len());
        let setup = began.elapsed().as_secs_f64();
        let bar = ProgressBar::new(rows.len() as u64);
        let began = Instant::now();
        let answers = solver.batch_times(&queries, self.threads, |answer| {
            bar.inc(1);
            answer
        });
        let search = began.elapsed().as_secs_f64();
        bar.finish_and_clear();

        let verdicts: Vec<_> =
            rows.iter().zip(&answers).map(|(row, answer)| self.judge(&loaded.maze, row, answer)).collect();
        let lines =
            |wanted| rows.iter().zip(&verdicts).filter(|it| *it.1 == wanted).map(|it| it.0.line).collect::<Vec<_>>();
        let (wrong, skipped, limited) = (lines(Exit::Failed), lines(Exit::BadInput), lines(Exit::Limit));
        let mut out = stdout();
        if self.json {
            let times =
                Value::from_iter(answers.iter().map(|answer| json_time(answer.as_ref().ok().and_then(Solution::time))));
            let fields = json!({
                "times": times, "setup_seconds": setup, "search_seconds": search,
                "mismatched_lines": wrong, "skipped_lines": skipped, "limited_lines": limited,
            });
            writeln!(out, "{fields}")?;
        } else {
            let tally = if self.no_compare { "use-batch-answered" } else { "use-batch-matched" };
            let [all, good, wrong, skipped] =
                [rows.len(), lines(Exit::Answered).len(), wrong.len(), skipped.len() + limited.len()]
                    .map(|it| it as u64);
            writeln!(out, "{}", say!(tally, all = all, good = good, wrong = wrong, skipped = skipped))?;
            let [setup, search] = [setup, search].map(|seconds| format!("{:.1}", seconds * 1e3));
            writeln!(out, "{}", say!("use-batch-times", setup = setup, search = search))?;
        }
        out.flush()?;
        // Real scenarios have a few rows with an end on a wall. One with only such rows is for another map.
        let all_skipped = !rows.is_empty() && skipped.len() == rows.len();
        Ok(verdicts.into_iter().filter(|&exit| exit != Exit::BadInput || all_skipped).max().unwrap_or(Exit::Answered))
    }

    fn read_scenario(&self) -> Result<Vec<ScenarioRow>, Failure> {
        ScenarioRow::read_all(open_text(&self.scenario)?).map_err(|error| Failure::Input(error, shown(&self.scenario)))
    }

    /// Reports a row that isn't right.
    fn judge(&self, maze: &Maze, row: &ScenarioRow, answer: &RowAnswer) -> Exit {
        let [from_land, to_land] = [row.start, row.goal].map(|end| maze.tile(end) != Some(&Tile::Wall));
        let (exit, problem) = match answer.as_ref().map(|solution| (solution.status(), solution.time())) {
            Err(error) => (Exit::BadInput, say!("use-batch-skipped", cause = error.cause())),
            Ok((Status::Limit(limit), _)) => (Exit::Limit, stopped(limit)),
            Ok((_, time)) if self.no_compare || time.is_some_and(|time| row.matches(time)) => return Exit::Answered,
            Ok((_, Some(time))) => {
                (Exit::Failed, say!("use-batch-differs", time = time.to_string(), length = row.length.to_string()))
            }
            Ok((_, None)) if from_land != to_land => (Exit::BadInput, say!("use-batch-water")),
            Ok((_, None)) => (Exit::Failed, say!("use-batch-no-route", length = row.length.to_string())),
        };
        note(say!("use-batch-row", file = shown(&self.scenario), line = row.line as u64, problem = problem));
        exit
    }
}
