//! `mazewise solve`

pub(super) mod script;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

use clap::Args;
use mazewise::{Action, AllBest, Event, Format, Frame, Language, Loaded, Reason, Route, Solution, Status, Time, Trace};
use mazewise_judge::{Instance, Problem};
use unicode_width::UnicodeWidthStr;

use crate::failure::{Exit, Failure};
use crate::goal::NearGoal;
use crate::input::{Input, Opened};
use crate::limits::{LimitFlags, stopped};
use crate::output::{json_on_limit, json_time, note, numbering, print, print_stopped, stdout};
use crate::words::{language, said};
use crate::{reason, steps};

const JSON_FIELDS: [&str; 4] = ["status", "time", "route", "path"];

/// Print the least time, or -1 if there is no route
#[derive(Args, Default)]
#[command(after_help = "Examples:
  mazewise solve < maze.txt
  mazewise solve --problem P1825 input.txt
  mazewise solve level.toml --explain
  mazewise solve map.txt --rules game.py
  mazewise solve city.map --start 3,4 --goal 90,200 --json")]
pub struct Solve {
    /// Print the status, time, route and path as JSON
    #[arg(long)]
    json: bool,
    /// Add the walker's state after each action to the JSON
    #[arg(long, requires = "json")]
    steps: bool,
    /// Also tell the route in words, or why there is none
    #[arg(long)]
    explain: bool,
    /// Also count the best routes, and the cells that they cover
    #[arg(long)]
    count: bool,
    /// Give the first best route in this order of moves, such as DLRU or "down left" [default: UDLR]
    #[arg(long, value_name = "ORDER", num_args = 0..=1, default_missing_value = "")]
    first: Option<String>,
    #[command(flatten)]
    near: NearGoal,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl Solve {
    /// `None` unless the arguments are at most a file and `--json`.
    pub fn plain(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let mut solve = Self::default();
        for argument in arguments {
            match argument.as_encoded_bytes() {
                b"--json" if !solve.json => solve.json = true,
                [first, ..] if *first != b'-' && solve.input.file.is_none() => solve.input.file = Some(argument.into()),
                _ => return None,
            }
        }
        Some(solve)
    }

    pub fn run(mut self) -> Result<Exit, Failure> {
        // In `solve --first maze.txt`, the flag takes the file for its value.
        if self.input.file.is_none() && self.first.as_ref().is_some_and(|order| order.parse::<Route>().is_err()) {
            self.input.file = self.first.replace(String::new()).map(Into::into);
        }
        json_on_limit(self.json, &JSON_FIELDS);
        let Some((problem, cases)) = self.input.cases()? else {
            self.input.reading.check_one_start()?;
            return match self.input.open_file(self.limits.with_progress())? {
                Opened::Maze(loaded) => self.solve(*loaded, or_minus_one),
                Opened::Script(game) => self.solve_script(&game, or_minus_one),
            };
        };
        let is_plain = !(self.json || self.explain || self.count || self.first.is_some());
        if problem.asks_every_cell() && !is_plain {
            return Err(Failure::usage(say!("every-cell"), say!("fix-every-cell")));
        }
        // A script that stops at a limit has more to say, such as which field kept growing.
        if is_plain && !(problem.has_script() && problem.asks_only_time()) {
            let answer = problem.answer(&cases, &self.limits.with_progress())?;
            let mut out = stdout();
            out.write_all(answer.as_bytes())?;
            return Ok(out.flush().map(|()| Exit::Answered)?);
        }
        let mut exits =
            problem.questions(&cases).map(|(number, question)| self.solve_question(&problem, number, &question));
        exits.try_fold(Exit::Answered, |worst, exit| Ok(worst.max(exit?)))
    }

    fn solve_question(&self, problem: &Problem, number: u64, question: &Instance) -> Result<Exit, Failure> {
        let needs_more = !problem.asks_only_time() && !self.json;
        let whole =
            needs_more.then(|| problem.answer_to(number, question, &self.limits.with_progress())).transpose()?;
        let or_whole =
            |line: String| whole.as_ref().map_or(line, |whole| whole.strip_suffix('\n').unwrap_or(whole).into());
        if let Some(game) = problem.game(question, self.limits.with_progress()) {
            return self.solve_script(&game?, |time| or_whole(problem.spelled_number(number, time)));
        }
        let loaded = problem.loaded(question)?;
        match problem.walled_end(&loaded.maze) {
            None => return self.solve(loaded, |time| or_whole(problem.spelled(number, time))),
            Some(_) if self.json => print(r#"{"status":"unreachable","time":null,"route":null,"path":null}"#)?,
            Some(reason) => print(format_args!("{}\n{}", problem.spelled(number, None), said(reason)))?,
        }
        Ok(Exit::Answered)
    }

    fn order(&self) -> Result<Vec<Action>, Failure> {
        let order: Route =
            self.first.as_deref().unwrap_or("").parse().map_err(|it| Failure::Input(it, "--first".into()))?;
        Ok(order.runs().map(|(action, _)| action).collect())
    }

    /// `spell` gives the answer's line.
    fn solve(&self, mut loaded: Loaded, spell: impl Fn(Option<Time>) -> String) -> Result<Exit, Failure> {
        loaded.maze = match self.near.apply(&loaded.maze, &self.limits)? {
            Ok(maze) => maze,
            Err(limit) => {
                if self.json {
                    print_stopped(&JSON_FIELDS, limit);
                }
                note(stopped(limit));
                return Ok(Exit::Limit);
            }
        };
        let mut solver = self.limits.solver(&loaded.maze);
        let all = (self.count || self.first.is_some())
            .then(|| Ok::<_, Failure>(solver.all_best(&self.order()?)?))
            .transpose()?;
        let solution = match &all {
            Some(all) => all.first.clone(),
            None if self.json || self.explain => solver.solve()?,
            None => solver.solve_time()?,
        };
        let counted = all.filter(|all| self.count && !matches!(all.first.status(), Status::Limit(_)));
        // A reason takes more searches. A level's designer wants one; a judge, or a script that times us, doesn't.
        let is_level = !loaded.format.is_contest();
        let reason = match solution.status() {
            Status::Unreachable if self.explain => solver.reason()?,
            Status::Unreachable if is_level && (self.json || io::stderr().is_terminal()) => solver.quick_reason()?,
            _ => None,
        };
        drop(solver);
        let is_sokoban = loaded.format == Format::Sokoban;
        let is_told = self.explain && !self.json;
        let trace = solution
            .route()
            .filter(|_| self.steps || is_told || is_sokoban)
            .map(|route| loaded.maze.replay(route))
            .transpose()?;
        let lurd = trace.as_ref().filter(|_| is_sokoban).and_then(Trace::lurd);
        let frame = (self.input.reading.gives_xy() || loaded.format == Format::Ros).then_some(loaded.frame);
        let mut out = stdout();
        match (solution.status(), solution.time()) {
            _ if self.json => write_json(
                &mut out,
                &solution,
                frame,
                (lurd.as_deref(), counted.as_ref()),
                trace.as_ref().filter(|_| self.steps),
                reason.as_ref(),
            )?,
            (Status::Limit(_), _) => {}
            (_, time) => writeln!(out, "{}", spell(time))?,
        }
        if let Some(all) = counted.filter(|_| !self.json) {
            writeln!(out, "{}", say!("best-routes", count = all.count.to_string(), cells = all.cells.len() as u64))?;
        }
        if let Some(route) = solution.route().filter(|_| self.first.is_some() && !self.json && !is_told) {
            writeln!(out, "{}", say!("route", route = route.to_string()))?;
        }
        if let Some((route, trace)) = solution.route().zip(trace.as_ref()).filter(|_| is_told) {
            writeln!(out, "{}", say!("route", route = route.to_string()))?;
            lurd.iter().try_for_each(|letters| writeln!(out, "LURD: {letters}"))?;
            write_account(&mut out, &loaded, trace)?;
        }
        out.flush()?;
        for line in
            reason.iter().filter(|_| !self.json).flat_map(|reason| reason::in_words(&loaded.maze, reason)).map(said)
        {
            if self.explain { print(line)? } else { note(line) }
        }
        if is_told && reason.is_some() {
            print(numbering(loaded.format))?;
        }
        let Status::Limit(limit) = solution.status() else { return Ok(Exit::Answered) };
        note(stopped(limit));
        Ok(Exit::Limit)
    }
}

fn or_minus_one(time: Option<impl ToString>) -> String {
    time.map_or("-1".into(), |time| time.to_string())
}

/// Written piece by piece, since a path can have millions of cells.
fn write_json(
    out: &mut impl Write,
    solution: &Solution,
    frame: Option<Frame>,
    (lurd, counted): (Option<&str>, Option<&AllBest>),
    trace: Option<&Trace>,
    reason: Option<&Reason>,
) -> io::Result<()> {
    write!(out, r#"{{"status":"{}","time":{},"#, solution.status(), json_time(solution.time()))?;
    match solution.route() {
        Some(route) => {
            write!(out, r#""route":"{route}","path":"#)?;
            serde_json::to_writer(&mut *out, &solution.path().into_iter().map(<[u32; 2]>::from).collect::<Vec<_>>())?;
        }
        None => write!(out, r#""route":null,"path":null"#)?,
    }
    if let Some(frame) = frame {
        let rounded = |cell| frame.centre(cell).map(|at| (at * 1e9).round() / 1e9);
        write!(out, r#","path_xy":"#)?;
        serde_json::to_writer(
            &mut *out,
            &solution.route().map(|_| Vec::from_iter(solution.path().into_iter().map(rounded))),
        )?;
    }
    lurd.iter().try_for_each(|letters| write!(out, r#","lurd":"{letters}""#))?;
    counted.iter().try_for_each(|all| write!(out, r#","routes":"{}","best_cells":{}"#, all.count, all.cells.len()))?;
    if let Some(trace) = trace {
        steps::write_field(out, trace)?;
    }
    if let Status::Limit(limit) = solution.status() {
        write!(out, r#","limit":"{limit}""#)?;
    }
    if let Some(reason) = reason {
        write!(out, r#","reason":{}"#, reason::as_json(reason))?;
    }
    writeln!(out, "}}")
}

fn write_account(out: &mut impl Write, loaded: &Loaded, trace: &Trace) -> io::Result<()> {
    writeln!(out, "{}", numbering(loaded.format))?;
    let rows: Vec<_> = trace
        .events()
        .iter()
        .map(|event| (event.time.to_string(), said(loaded.maze.told_cell_name(event.cell)), event))
        .collect();
    // A long route repeats a few sentences, and the library keeps those in English.
    write_table(
        out,
        &rows,
        |event: &Event| if language() == Language::English { event.to_string() } else { said(event) },
    )
}

/// Each row has a time, a cell, and what is `told` of the walker.
fn write_table<T>(out: &mut impl Write, rows: &[(String, String, &T)], told: impl Fn(&T) -> String) -> io::Result<()> {
    let (times, cells) =
        rows.iter().fold((4, 4), |(times, cells), row| (row.0.len().max(times), row.1.width().max(cells)));
    let [time, cell, walker] = [say!("field-time"), say!("field-cell"), say!("walker")];
    let [before, after] =
        [(times, &time), (cells, &cell)].map(|(room, word)| " ".repeat(room.saturating_sub(word.width())));
    writeln!(out, "{before}{time}  {cell}{after}  {walker}")?;
    rows.iter().try_for_each(|(time, cell, event)| writeln!(out, "{time:>times$}  {cell:cells$}  {}", told(event)))
}
