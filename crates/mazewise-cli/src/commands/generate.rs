//! `mazewise gen`

use std::path::{Path, PathBuf};

use clap::Args;
use mazewise::generate::Family;

use super::stress::case::Recipe;
use super::stress::suite::{Suite, SuiteFlags, wrong_size};
use crate::failure::{Exit, Failure};
use crate::input::named_problem;
use crate::output::{note_at_terminal, print, shown, write_file};

/// Make a problem's input, or a whole test set for a judge
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise gen traps --seed 7 --size 10
  mazewise gen shrink --family worst --size 300 -o big.txt
  mazewise gen naruto --family edge
  mazewise gen traps --set tests --count 20")]
#[command(mut_arg("count", |arg| arg.requires("set")), mut_arg("max_size", |arg| arg.requires("set")))]
pub struct Generate {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "OUT", conflicts_with = "set")]
    output: Option<PathBuf>,
    /// Write a test set into this folder: 1.in, 1.ans, 2.in and so on
    #[arg(long, value_name = "FOLDER")]
    set: Option<PathBuf>,
    /// The number of rows and columns; with --set, of the largest maze [default: 15]
    #[arg(long, value_name = "N", conflicts_with = "max_size")]
    size: Option<u32>,
    /// The header's numbers besides the size, such as k [default: picked within the statement's bounds]
    #[arg(long, short = 'k', value_name = "TICKS", conflicts_with = "set")]
    ticks: Option<u64>,
    /// random, open, winding, long, backtrack, waiting, edge, cramped, no-route or worst [default: random]
    #[arg(long, value_name = "NAME", conflicts_with = "set")]
    family: Option<Family>,
    #[command(flatten)]
    suite: SuiteFlags,
}

impl Generate {
    pub fn run(mut self) -> Result<Exit, Failure> {
        let (fresh, seed) = (self.suite.seed.is_none(), self.suite.seed());
        let problem = named_problem(&self.suite.problem)?;
        if let Some(folder) = &self.set {
            self.suite.max_size = self.suite.max_size.or(self.size);
            let count = write_set(&self.suite.suite(problem, 0)?, folder)?;
            print(say!("gen-wrote", count = count as u64, folder = shown(folder), seed = seed))?;
            return Ok(Exit::Answered);
        }
        let family = self.family.or(self.suite.no_route.then_some(Family::NoRoute)).unwrap_or(Family::Random);
        // The contests' own families can be made larger than their statements allow.
        if let Some(size) = self.size.filter(|size| problem.format().is_none() && !problem.sizes().contains(size)) {
            return Err(wrong_size(&problem, size));
        }
        let recipe = Recipe { seed, size: self.size.unwrap_or(15), family, ticks: self.ticks, cases: 1 };
        let input = problem.write(&recipe.instances(&problem)?);
        match &self.output {
            Some(path) => write_file(path, input.as_bytes())?,
            None => print(input.trim_end())?,
        }
        if fresh {
            note_at_terminal(|| say!("gen-seed", seed = seed));
        }
        Ok(Exit::Answered)
    }
}

fn write_set(suite: &Suite, folder: &Path) -> Result<usize, Failure> {
    let unwritable = |cause: std::io::Error| {
        let message = say!("gen-folder", folder = shown(folder), cause = cause.kind().to_string());
        Failure::usage(message, say!("gen-fix-folder"))
    };
    std::fs::create_dir_all(folder).map_err(unwritable)?;
    // Mixing two sets would lose a coach's own tests, or upload stale ones.
    let mut files = std::fs::read_dir(folder).map_err(unwritable)?.flatten().map(|entry| entry.path());
    if let Some(old) = files.find(|file| file.extension().is_some_and(|ending| ending == "in" || ending == "ans")) {
        return Err(Failure::usage(
            say!("gen-tests", folder = shown(folder), file = shown(&old)),
            say!("gen-fix-folder"),
        ));
    }
    for (number, entry) in (1..).zip(&suite.entries) {
        let case = suite.case(&entry.recipe)?;
        write_file(&folder.join(format!("{number}.in")), case.input.as_bytes())?;
        write_file(&folder.join(format!("{number}.ans")), (case.expected + "\n").as_bytes())?;
    }
    Ok(suite.entries.len())
}
