//! Problem files: a level's rules, and the shape of a judge's input.

mod input;
pub(crate) mod layout;
mod script;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::layout::{Layout, SIZE_NAMES};
use mazewise_core::budget::{Limit, Limits};
use mazewise_core::format::draft::Named;
use mazewise_core::format::finish::finish;
use mazewise_core::format::lines::read_lossy;
use mazewise_core::format::map_text::MapText;
use mazewise_core::format::numbers::Numbers;
use mazewise_core::format::overrides::{Adjustment, Overrides};
use mazewise_core::format::source::{Source, open_named};
use mazewise_core::format::tile_table::End;
use mazewise_core::format::{Format, Loaded, level};
use mazewise_core::grid::Cell;
use mazewise_core::language::Message;
use mazewise_core::maze::{Maze, Numbering, Tile};
use mazewise_core::search::{Solver, Status};
use mazewise_core::time::Time;
use mazewise_core::{Error, told};

const BUNDLED: [&str; 17] = [
    include_str!("../../problems/shrink.toml"),
    include_str!("../../problems/traps.toml"),
    include_str!("../../problems/rest.toml"),
    include_str!("../../problems/dungeon.toml"),
    include_str!("../../problems/nightmare.toml"),
    include_str!("../../problems/naruto.toml"),
    include_str!("../../problems/eldberget.toml"),
    include_str!("../../problems/corn-maze.toml"),
    include_str!("../../problems/fire.toml"),
    include_str!("../../problems/reindeer.toml"),
    include_str!("../../problems/ice-maze.toml"),
    include_str!("../../problems/forest.toml"),
    include_str!("../../problems/bloxorz.toml"),
    include_str!("../../problems/laser-phones.toml"),
    include_str!("../../problems/snaky-walk.toml"),
    include_str!("../../problems/crucible.toml"),
    include_str!("../../problems/marbles.toml"),
];

/// A problem of an online judge.
#[derive(Clone, Debug)]
pub struct Problem {
    text: Arc<str>,
    path: Option<PathBuf>,
    pub(crate) layout: Arc<Layout>,
    format: Option<Format>,
}

/// One test case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    /// The rows and the columns.
    pub size: [usize; 2],
    /// The input's other numbers, in order.
    pub numbers: Vec<u64>,
    /// The symbols, row by row.
    pub cells: Vec<u8>,
}

impl Problem {
    /// Those that come with mazewise.
    pub fn bundled() -> impl Iterator<Item = Self> {
        let problems = BUNDLED.into_iter().map(|text| Self::new(text, None).expect("a bundled problem is valid"));
        problems.map(|problem| {
            let name = &problem.names()[0];
            Self { path: Some(format!("{name}.toml").into()), format: name.parse().ok(), ..problem }
        })
    }

    /// A bundled problem, by any of its names, or else the problem file at this path.
    pub fn named(name: &str) -> Result<Self, Error> {
        let plain = |name: &str| String::from_iter(name.to_lowercase().chars().filter(|it| it.is_alphanumeric()));
        let wanted = plain(name);
        let is_it = |known: &String| {
            ["", "luogu", "洛谷"].iter().any(|judge| wanted.strip_prefix(judge) == Some(&plain(known)))
        };
        let is_path = name.contains(['/', '\\']) || name.to_lowercase().ends_with(".toml");
        match Self::bundled().find(|problem| !is_path && problem.names().iter().any(is_it)) {
            Some(problem) => Ok(problem),
            None if is_path || Path::new(name).is_file() => Self::load(Path::new(name)),
            None => {
                let names = Vec::from_iter(Self::bundled().map(|problem| problem.names()[0].clone()));
                Err(told!("error-problem", "fix-problem", name = name, names = names.join("`, `")))
            }
        }
    }

    /// For the three contests whose input is also a format of maze. Each has families and mistakes of its own.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whether its rules are a script.
    pub fn has_script(&self) -> bool {
        self.layout.script.is_some()
    }

    /// A word for it in the names of files.
    pub fn stem(&self) -> String {
        self.path.as_deref().and_then(Path::file_stem).unwrap_or_default().to_string_lossy().into()
    }

    /// Reads a problem file.
    fn load(path: &Path) -> Result<Self, Error> {
        Self::new(&open_named(path).and_then(read_lossy)?, Some(path))
    }

    fn new(text: &str, path: Option<&Path>) -> Result<Self, Error> {
        let layout = level::with_root(text, path, |root| Layout::read(root, path))?.into();
        Ok(Self { text: text.into(), path: path.map(Path::to_owned), layout, format: None })
    }

    /// Its short name, then its numbers at judges and its titles.
    pub fn names(&self) -> &[String] {
        &self.layout.names
    }

    /// The judge's seconds and megabytes.
    pub fn judge_limits(&self) -> (f64, u64) {
        (self.layout.seconds, self.layout.megabytes)
    }

    /// What each of an instance's numbers is called.
    pub fn number_names(&self) -> impl Iterator<Item = &str> {
        self.layout
            .header
            .iter()
            .chain(&self.layout.footer)
            .map(String::as_str)
            .filter(|name| !SIZE_NAMES.contains(name))
    }

    pub(crate) fn numbers(&self, instance: &Instance) -> Numbers {
        let [rows, columns] = instance.size.map(|count| count as u64);
        let values = [rows, columns, rows].into_iter().chain(instance.numbers.iter().copied());
        Numbers(SIZE_NAMES.into_iter().chain(self.number_names()).map(String::from).zip(values).collect())
    }

    /// Fails if a symbol has no meaning, which only a reference program can make up for.
    pub fn check_complete(&self) -> Result<(), Error> {
        self.layout.incomplete.clone().map_or(Ok(()), Err)
    }

    /// A symbol with no meaning is floor.
    pub fn loaded(&self, instance: &Instance) -> Result<Loaded, Error> {
        let numbers = self.numbers(instance);
        let rows: Vec<_> = instance.cells.chunks(instance.size[1]).map(String::from_utf8_lossy).collect();
        // As in a contest maze, an end on a wall is no error.
        let numbering = if self.format.is_some() { Numbering::FromOne } else { Numbering::FromZero };
        let unchecked = Adjustment(Arc::new(move |mut builder| {
            builder.numbering = numbering;
            builder.unchecked_start =
                builder.starts.first().is_some_and(|&start| builder.tiles.shape().contains(start));
            builder.unchecked_goals = builder.goals.iter().all(|&goal| builder.tiles.shape().contains(goal));
            builder
        }));
        let overrides = Overrides { adjustment: Some(unchecked), ..Overrides::default() };
        level::with_root(&self.text, self.path.as_deref(), |root| {
            let level = Some(root.with_numbers(&numbers));
            let source = Source { rules: None, level, overrides: &overrides, folder: Path::new("") };
            let mut legend = source.legend()?;
            for symbol in self.layout.symbols.iter().filter(|symbol| symbol.meaning.is_none()) {
                legend.insert(symbol.byte.into(), Tile::Floor.into());
            }
            let map =
                MapText { text: &rows.join("\n"), legend, start_given: source.gives(End::Start), locate: &|it, _| it };
            let mut draft = map.read(&source.wanted_names()?)?;
            let shape = draft.builder.tiles.shape();
            let is_at_edge =
                |cell: &Cell| [0, shape.rows - 1].contains(&cell.row) || [0, shape.columns - 1].contains(&cell.column);
            if source.wanted_names()?.iter().any(|name| name == "edge") {
                let cells: Vec<Cell> = shape.cells().filter(is_at_edge).collect();
                draft.named.insert("edge".into(), Named { centres: cells.clone(), cells, help: String::new() });
            }
            draft.format = Format::Level;
            finish(draft, &source)
        })
    }

    /// What the judge expects, with a line ending after each line; or what stopped a search.
    pub fn answer(&self, instances: &[Instance], limits: &Limits) -> Result<Result<String, Limit>, Error> {
        let mut answer = String::new();
        for (number, instance) in (1..).zip(instances) {
            let lines = match self.has_script() {
                true => self.scripted_answer(number, instance, None, limits)?.map(|(line, _)| line),
                false => self.answer_of(number, &self.loaded(instance)?.maze, limits)?,
            };
            match lines {
                Ok(lines) => answer += &lines,
                stopped => return Ok(stopped),
            }
        }
        Ok(Ok(answer))
    }

    pub(crate) fn answer_of(&self, number: u64, maze: &Maze, limits: &Limits) -> Result<Result<String, Limit>, Error> {
        let mut solver = Solver::new(maze).limits(limits.clone());
        if self.layout.every_cell {
            let field = solver.to_go()?;
            let spelled = |row, column| self.spelled(number, field.get([row, column]));
            let line = |row| Vec::from_iter((0..maze.columns()).map(|column| spelled(row, column))).join(" ") + "\n";
            return Ok(field.limit().map_or_else(|| Ok((0..maze.rows()).map(line).collect()), Err));
        }
        if self.walled_end(maze).is_some() {
            return Ok(Ok(self.spelled(number, None) + "\n"));
        }
        let solution = solver.solve_time()?;
        Ok(match solution.status() {
            Status::Limit(limit) => Err(limit),
            _ => Ok(self.spelled(number, solution.time()) + "\n"),
        })
    }

    /// That an end is a wall, if one is. Then there is no route, though a search would walk off such a start.
    pub fn walled_end(&self, maze: &Maze) -> Option<Message> {
        let goal = Some(maze.goals()).filter(|goals| goals.len() == 1).map(|goals| goals[0]);
        let cell = maze.start().into_iter().chain(goal).find(|&end| !maze.can_stand_on(end))?;
        Some(Message::new("reason-walled-end").with("cell", maze.cell_name(cell)))
    }

    /// Whether the answer is a table, with one for each cell as the start.
    pub fn asks_every_cell(&self) -> bool {
        self.layout.every_cell
    }

    /// The line for case `number`, from 1.
    pub fn spelled(&self, number: u64, time: Option<Time>) -> String {
        self.spelled_signed(number, time, false)
    }

    fn spelled_signed(&self, number: u64, time: Option<Time>, is_negative: bool) -> String {
        let template = if time.is_some() { &self.layout.answer } else { &self.layout.no_route };
        let ticks = time.and_then(Time::ticks);
        let numbers = || Numbers(vec![("case".into(), number), ("time".into(), ticks.unwrap_or(0))]);
        layout::filled(template, |sum| match time {
            Some(time) if is_negative && sum.contains("time") => Some(format!("-{time}")),
            Some(time) if sum == "time" || ticks.is_none() && sum.contains("time") => Some(time.to_string()),
            _ => numbers().value_of(sum).map(|value| value.to_string()),
        })
        .unwrap_or_default()
    }
}
