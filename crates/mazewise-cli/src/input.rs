//! The flags that say how to read a maze.

use std::fs::File;
use std::io::{IsTerminal, stdin};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use mazewise::script::Game;
use mazewise::{Cell, Corners, Diagonals, Earliest, Format, Limits, Loaded, Loader, Maze, Position, Solver};
use mazewise_core::format::lines::check_size;
use mazewise_judge::{Instance, Problem};

use crate::failure::Failure;
use crate::output::{note, note_at_terminal};
use crate::words::said;

#[derive(Args, Default)]
pub struct Input {
    /// A maze in any supported format; `-` or none for standard input
    pub file: Option<PathBuf>,
    /// Read a judge's input as this problem says: a bundled one's name or number, or a problem file
    #[arg(long, value_name = "PROBLEM", conflicts_with = "ReadingFlags")]
    problem: Option<String>,
    /// With --problem, take only the case of this number, from 1
    #[arg(long, value_name = "N", requires = "problem")]
    case: Option<NonZeroUsize>,
    #[command(flatten)]
    pub reading: ReadingFlags,
    /// All of standard input, for a command that reads it more than once.
    #[arg(skip)]
    pub piped: Option<Vec<u8>>,
}

/// What the input turns out to be.
pub enum Opened {
    Maze(Box<Loaded>),
    Script(Box<Game>),
}

impl Input {
    /// For a command that can run a script. If there are several starts, the maze has the first.
    pub fn open(&self, limits: Limits) -> Result<Opened, Failure> {
        let Some((problem, cases)) = self.cases()? else { return self.open_file(limits) };
        let first = first_case(&cases)?;
        Ok(match problem.game(first, limits) {
            Some(game) => Opened::Script(game?.into()),
            None => Opened::Maze(load_case(&problem, first)?.into()),
        })
    }

    /// The same for an input that is no problem's.
    pub fn open_file(&self, limits: Limits) -> Result<Opened, Failure> {
        match self.load_maze() {
            Err(Failure::Input(ref error, _)) if let Some(level) = error.scripted() => {
                self.reading.check_only_rules()?;
                Ok(Opened::Script(Game::of_level(level, limits)?.into()))
            }
            loaded => Ok(Opened::Maze(loaded?.into())),
        }
    }

    /// Reads the maze, and tells the person what was assumed.
    pub fn load(&self) -> Result<Loaded, Failure> {
        self.reading.check_one_start()?;
        match self.cases()? {
            Some((problem, cases)) => load_case(&problem, first_case(&cases)?),
            None => self.load_maze(),
        }
    }

    /// The problem and the cases that are asked for, unless the input is a maze in one of the formats.
    pub fn cases(&self) -> Result<Option<(Problem, Vec<Instance>)>, Failure> {
        let problem = self.problem.as_deref().map(named_problem).transpose()?;
        let Some(problem) = problem.filter(|problem| problem.format().is_none()) else { return Ok(None) };
        problem.check_complete()?;
        let cases = match self.file.as_deref().filter(|&file| file != "-") {
            None if let Some(piped) = &self.piped => problem.read(&piped[..])?,
            None => problem.read(stdin().lock())?,
            Some(path) => problem.read_file(path)?,
        };
        let Some(case) = self.case else { return Ok(Some((problem, cases))) };
        let missing = || {
            Failure::usage(say!("no-case", case = case.get() as u64), say!("fix-no-case", count = cases.len() as u64))
        };
        let chosen = cases.get(case.get() - 1).ok_or_else(missing)?.clone();
        Ok(Some((problem, vec![chosen])))
    }

    fn load_maze(&self) -> Result<Loaded, Failure> {
        let mut loader = self.reading.loader();
        if let Some(format) = self.problem.as_deref().map(Problem::named).transpose()?.and_then(|it| it.format()) {
            loader = loader.format(format);
        }
        let loaded = match &self.piped {
            Some(piped) => loader.read(&piped[..]),
            None => load(loader, self.file.as_deref().unwrap_or(Path::new("-"))),
        }?;
        loaded.told_notes.iter().cloned().map(said).for_each(note);
        match loaded.format {
            Format::Shrink => note_at_terminal(|| say!("rules-shrink")),
            Format::Traps => note_at_terminal(|| say!("rules-traps")),
            Format::Rest => note_at_terminal(|| say!("rules-rest")),
            _ => {}
        }
        Ok(loaded)
    }
}

fn first_case(cases: &[Instance]) -> Result<&Instance, Failure> {
    if cases.len() > 1 {
        note(say!("first-case", count = cases.len() as u64));
    }
    cases.first().ok_or_else(|| Failure::usage(say!("no-case", case = 1u32), say!("fix-no-case", count = 0u32)))
}

fn load_case(problem: &Problem, case: &Instance) -> Result<Loaded, Failure> {
    if problem.has_script() {
        return Err(not_for_scripts(&say!("use-this-command")).into());
    }
    let loaded = problem.loaded(case)?;
    problem.walled_end(&loaded.maze).map(said).into_iter().for_each(note);
    Ok(loaded)
}

pub fn not_for_scripts(flag: &str) -> mazewise::Error {
    mazewise_core::told!("script-flag", "script-fix-flag", flag = flag)
}

/// Refuses the first of these flags that was given.
pub fn check_none_given(flags: &[(&str, bool)]) -> Result<(), mazewise::Error> {
    flags.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(flag, _)| Err(not_for_scripts(flag)))
}

fn load(loader: Loader, file: &Path) -> Result<Loaded, mazewise::Error> {
    if file == "-" { loader.interactive(stdin().is_terminal()).read(stdin().lock()) } else { loader.load(file) }
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Reading the maze")]
pub struct ReadingFlags {
    /// shrink, traps, rest, level, map, movingai, image, ros, tiled, ldtk or sokoban [default: guessed]
    #[arg(long, value_name = "F")]
    format: Option<Format>,
    /// Read the map under the rules in this file, which is a script (.py) or a level without a `map`
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Start at this cell, counting from 0, or at the object of this name. `earliest` takes several cells
    #[arg(long, value_name = "R,C", value_parser = parse_position, allow_hyphen_values = true)]
    start: Vec<Position>,
    /// Finish at this cell, or at the objects of this name. Repeat it for several goals
    #[arg(long, value_name = "R,C", value_parser = parse_position, allow_hyphen_values = true)]
    goal: Vec<Position>,
    /// Start here, in the map's own units: metres for ROS, pixels for Tiled and LDtk
    #[arg(long, value_name = "X,Y", value_parser = parse_xy, allow_hyphen_values = true, conflicts_with = "start")]
    start_xy: Option<Position>,
    /// Finish here, in the map's own units. Repeat it for several goals
    #[arg(long, value_name = "X,Y", value_parser = parse_xy, allow_hyphen_values = true)]
    goal_xy: Vec<Position>,
    /// Close each cell whose centre is within this of a wall's, in the map's own units or else in cells
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    radius: Option<f64>,
    /// The side of the body, or its sides in turn, such as 5,3,1
    #[arg(long, visible_alias = "size", value_name = "S", value_delimiter = ',')]
    sizes: Option<Vec<u32>>,
    /// The ticks for which each size lasts
    #[arg(long, value_name = "TICKS")]
    every: Option<u64>,
    /// none, tick or octile
    #[arg(long, value_name = "KIND")]
    diagonals: Option<Diagonals>,
    /// avoid, brush or squeeze
    #[arg(long, value_name = "RULE")]
    corners: Option<Corners>,
    /// In an image, a pixel darker than this (0 to 255) is a wall [default: 128, and grey is wall]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    /// In an image, the side of the square of pixels that makes one cell [default: 1]
    #[arg(long, value_name = "N")]
    pixels_per_cell: Option<u32>,
    /// In an image, the walls are the lighter part; in a matrix, the zeros
    #[arg(long)]
    invert: bool,
    /// In an image, the colours of the walls, such as `black` or `#2040a0,red`
    #[arg(long, alias = "wall-color", value_name = "COLOURS", value_delimiter = ',', conflicts_with_all = ["threshold", "invert"])]
    wall_colour: Vec<String>,
    /// In an image, the colours of the floor
    #[arg(long, alias = "floor-color", value_name = "COLOURS", value_delimiter = ',', conflicts_with_all = ["threshold", "invert"])]
    floor_colour: Vec<String>,
    /// In a text map, each of these symbols is a wall
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// In a text map, each of these symbols is floor
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    floor: Vec<String>,
    /// In a text map, the symbol of the start
    #[arg(long, value_name = "SYMBOL")]
    start_symbol: Option<char>,
    /// In a text map, the symbol of the goal
    #[arg(long, value_name = "SYMBOL")]
    goal_symbol: Option<char>,
    /// Read only this level of an LDtk world, or of a Sokoban collection by its title or number
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Only `show` and `play` have a use for a map's tile images.
    #[arg(skip)]
    pub with_art: bool,
    /// Only `check` and `play` report rooms.
    #[arg(skip)]
    pub min_room: Option<u64>,
}

impl ReadingFlags {
    pub fn load(&self, file: &Path) -> Result<Loaded, mazewise::Error> {
        load(self.loader(), file)
    }

    /// One `level` of the file, or else all of it if that is one level.
    pub fn load_level(&self, file: &Path, level: Option<&String>) -> Result<Loaded, mazewise::Error> {
        load(level.into_iter().fold(self.loader().one_level(true), Loader::level), file)
    }

    /// A script's map is taken as it stands, and the script has all the rules.
    pub fn check_only_rules(&self) -> Result<(), mazewise::Error> {
        let only_rules =
            Self { rules: self.rules.clone(), with_art: self.with_art, min_room: self.min_room, ..Self::default() };
        check_none_given(&[
            (&say!("use-end-flags"), self.gives_an_end()),
            (&say!("use-reading-flag"), *self != only_rules),
        ])
    }

    pub fn gives_an_end(&self) -> bool {
        !self.start.is_empty() || !self.goal.is_empty() || self.gives_xy()
    }

    pub fn gives_xy(&self) -> bool {
        self.start_xy.is_some() || !self.goal_xy.is_empty()
    }

    pub fn check_one_start(&self) -> Result<(), Failure> {
        match self.start.len() {
            0 | 1 => Ok(()),
            _ => Err(Failure::usage(say!("use-two-starts"), say!("use-fix-two-starts"))),
        }
    }

    /// From all the starts that are given, or else from the maze's own.
    pub fn earliest(&self, solver: &mut Solver) -> Result<Earliest, Failure> {
        if self.start.len() < 2 {
            return Ok(solver.earliest()?);
        }
        let cell = |start: &Position| match start {
            Position::Cell(cell) => Ok(*cell),
            _ => Err(Failure::usage(say!("use-named-start"), say!("use-fix-named-start"))),
        };
        Ok(solver.earliest_from(self.start.iter().map(cell).collect::<Result<Vec<_>, _>>()?)?)
    }

    fn loader(&self) -> Loader {
        let mut loader = Loader::new().goals(self.goal.iter().chain(&self.goal_xy).cloned()).art(self.with_art);
        loader = self.format.into_iter().fold(loader, Loader::format);
        loader = self.rules.iter().fold(loader, Loader::rules);
        loader = self.start.first().or(self.start_xy.as_ref()).cloned().into_iter().fold(loader, Loader::start);
        loader = self.wall.iter().map(String::as_str).fold(loader, Loader::wall);
        loader = self.floor.iter().map(String::as_str).fold(loader, Loader::floor);
        loader = self.start_symbol.into_iter().fold(loader, Loader::start_symbol);
        loader = self.goal_symbol.into_iter().fold(loader, Loader::goal_symbol);
        loader = self.wall_colour.iter().fold(loader, Loader::wall_colour);
        loader = self.floor_colour.iter().fold(loader, Loader::floor_colour);
        loader = self.min_room.into_iter().fold(loader, Loader::min_room);
        loader = self.radius.into_iter().fold(loader, Loader::radius);
        loader = self.level.iter().fold(loader, Loader::level);
        loader = self.invert.then_some(true).into_iter().fold(loader, Loader::invert);
        loader = self.sizes.clone().into_iter().fold(loader, Loader::sizes);
        loader = self.every.into_iter().fold(loader, Loader::every);
        loader = self.diagonals.into_iter().fold(loader, Loader::diagonals);
        loader = self.threshold.into_iter().fold(loader, Loader::threshold);
        loader = self.pixels_per_cell.into_iter().fold(loader, Loader::pixels_per_cell);
        self.corners.into_iter().fold(loader, Loader::corners)
    }
}

/// Opens a route or a scenario. One that is past the limit on a file's size is refused unread.
pub fn open_text(path: &Path) -> Result<File, Failure> {
    let size = path.metadata().map_or(0, |found| found.len());
    let file = check_size(size).and_then(|()| File::open(path).map_err(mazewise::Error::unreadable));
    Ok(file.map_err(|error| error.in_file(path))?)
}

pub fn with_deadline(maze: Maze, deadline: Option<f64>) -> Result<Maze, mazewise::Error> {
    match deadline {
        Some(deadline) => maze.to_builder().deadline(deadline).build(),
        None => Ok(maze),
    }
}

fn parse_pair<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let (one, other) = text.trim().trim_matches(['[', ']', '(', ')']).split_once(',')?;
    Some([one.trim().parse().ok()?, other.trim().parse().ok()?])
}

pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    parse_pair::<u32>(text).map(Cell::from).ok_or("give a row and a column, counting from 0, such as 2,5")
}

/// What has a letter is a name, and any other is meant for a cell.
fn parse_position(text: &str) -> Result<Position, &'static str> {
    let is_name = text.contains(char::is_alphabetic) && !text.starts_with('-')
        || text.parse().is_ok_and(|it: char| !it.is_numeric());
    if is_name { Ok(Position::Named(text.into())) } else { parse_cell(text).map(Position::Cell) }
}

fn parse_xy(text: &str) -> Result<Position, &'static str> {
    parse_pair(text).map(Position::Xy).ok_or("give x and y, such as -1.5,2")
}

/// A bundled problem or a problem file, as the command line names it.
pub fn named_problem(name: &str) -> Result<Problem, mazewise::Error> {
    let problem = Problem::named(name)?;
    if problem.is_square() && problem.number_names().next() == Some("m") {
        note(say!("square-header"));
    }
    Ok(problem)
}
