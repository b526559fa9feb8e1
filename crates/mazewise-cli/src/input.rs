//! The flags that say how to read a maze.

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use clap::Args;
use mazewise::{Cell, Corners, Diagonals, Earliest, Format, Loaded, Loader, Maze, Solver};

use crate::failure::Failure;
use crate::output::{note, note_at_terminal};

#[derive(Args, Default)]
pub struct Input {
    /// A maze in any supported format; `-` or none for standard input
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Input {
    /// Reads the maze, and tells the person what was assumed.
    pub fn load(&self) -> Result<Loaded, Failure> {
        self.reading.check_one_start()?;
        self.load_with_starts()
    }

    /// The same for a command that takes several, of which the maze has the first.
    pub fn load_with_starts(&self) -> Result<Loaded, Failure> {
        let loaded = self.reading.load(self.file.as_deref().unwrap_or(Path::new("-")))?;
        loaded.notes.iter().for_each(note);
        match loaded.format {
            Format::Shrink => {
                note_at_terminal("`shrink` rules (大胖子走迷宫): the body goes from 5×5 to 3×3 to 1×1 by the clock")
            }
            Format::Traps => note_at_terminal("`traps` rules (迷宫与陷阱): a shield protects for the next K steps"),
            Format::Rest => note_at_terminal(
                "`rest` rules: the body shrinks by resting and must finish as 1×1; the contest's 大胖子走迷宫 differs, and uses + and *",
            ),
            _ => {}
        }
        Ok(loaded)
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Reading the maze")]
pub struct Reading {
    /// shrink, traps, rest, level, map, movingai, image or tiled [default: guessed]
    #[arg(long, value_name = "F")]
    format: Option<Format>,
    /// Start here, counting from 0. `earliest` takes several
    #[arg(long, value_name = "R,C", value_parser = parse_cell, allow_hyphen_values = true)]
    start: Vec<Cell>,
    /// Finish here, counting from 0. Repeat it for several goals
    #[arg(long, value_name = "R,C", value_parser = parse_cell, allow_hyphen_values = true)]
    goal: Vec<Cell>,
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
}

impl Reading {
    pub fn load(&self, file: &Path) -> Result<Loaded, mazewise::Error> {
        if file == "-" {
            self.loader().interactive(stdin().is_terminal()).read(stdin().lock())
        } else {
            self.loader().load(file)
        }
    }

    pub fn gives_an_end(&self) -> bool {
        !self.start.is_empty() || !self.goal.is_empty()
    }

    pub fn check_one_start(&self) -> Result<(), Failure> {
        match self.start.len() {
            0 | 1 => Ok(()),
            _ => Err(Failure::usage("--start is given more than once", "keep one; only `earliest` takes several")),
        }
    }

    /// From all the starts that are given, or else from the maze's own.
    pub fn earliest(&self, solver: &mut Solver) -> Result<Earliest, mazewise::Error> {
        if self.start.len() > 1 { solver.earliest_from(self.start.iter().copied()) } else { solver.earliest() }
    }

    fn loader(&self) -> Loader {
        let mut loader = Loader::new();
        loader = self.format.into_iter().fold(loader, Loader::format);
        loader = self.start.first().copied().into_iter().fold(loader, Loader::start);
        loader = self.goal.first().copied().into_iter().fold(loader, Loader::goal);
        if self.goal.len() > 1 {
            let goals = self.goal.clone();
            loader = loader.adjust(move |builder| builder.goals(goals.clone()));
        }
        loader = self.sizes.clone().into_iter().fold(loader, Loader::sizes);
        loader = self.every.into_iter().fold(loader, Loader::every);
        loader = self.diagonals.into_iter().fold(loader, Loader::diagonals);
        loader = self.threshold.into_iter().fold(loader, Loader::threshold);
        loader = self.pixels_per_cell.into_iter().fold(loader, Loader::pixels_per_cell);
        self.corners.into_iter().fold(loader, Loader::corners)
    }
}

pub fn with_deadline(maze: Maze, deadline: Option<f64>) -> Result<Maze, mazewise::Error> {
    match deadline {
        Some(deadline) => maze.to_builder().deadline_f64(deadline).build(),
        None => Ok(maze),
    }
}

pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let numbers = text.trim().trim_matches(['[', ']', '(', ')']).split_once(',');
    let cell = numbers.and_then(|(row, column)| Some(Cell::new(row.trim().parse().ok()?, column.trim().parse().ok()?)));
    cell.ok_or("give a row and a column, counting from 0, such as 2,5")
}
