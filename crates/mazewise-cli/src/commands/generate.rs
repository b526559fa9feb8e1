//! `mazewise gen`

mod layout;
mod package;

use std::path::PathBuf;

use clap::Args;
use mazewise::generate::Family;

use self::layout::Layout;
use super::stress::case::Recipe;
use super::stress::source::Source;
use super::stress::suite::{SuiteFlags, wrong_size};
use crate::failure::{Exit, Failure};
use crate::input::named_problem;
use crate::output::{note, note_at_terminal, print, shown, write_file};

/// Make a problem's input, or a whole test set for a judge
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise gen traps --seed 7 --size 10
  mazewise gen shrink --family worst --size 300 -o big.txt
  mazewise gen naruto --family edge
  mazewise gen traps --set tests --count 20
  mazewise gen mine.toml --set tests.zip --judge luogu")]
#[command(mut_arg("count", |arg| arg.requires("set")), mut_arg("max_size", |arg| arg.requires("set")))]
pub struct Generate {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "OUT", conflicts_with = "set")]
    output: Option<PathBuf>,
    /// Write a test set into this folder or .zip file: 01.in, 01.ans, 02.in and so on
    #[arg(long, value_name = "FOLDER")]
    set: Option<PathBuf>,
    /// With --set, lay it out as this judge takes it: hydro, luogu or icpc
    #[arg(long, value_name = "NAME", requires = "set")]
    judge: Option<Layout>,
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
            package::check_free(folder)?;
            let (suite, layout) = (self.suite.suite(problem, 0)?, self.judge.unwrap_or(Layout::Plain));
            let cases = suite.distinct_cases()?;
            let (count, (files, notes)) = (cases.len(), layout.files(&suite.source, cases));
            package::write(folder, &files)?;
            notes.iter().for_each(note);
            print(say!("gen-wrote", count = count as u64, folder = shown(folder), seed = seed))?;
            return Ok(Exit::Answered);
        }
        let family = self.family.or(self.suite.no_route.then_some(Family::NoRoute)).unwrap_or(Family::Random);
        // The contests' own families can be made larger than their statements allow.
        if let Some(size) = self.size.filter(|size| problem.format().is_none() && !problem.sizes().contains(size)) {
            return Err(wrong_size(&problem, size));
        }
        let recipe = Recipe { seed, size: self.size.unwrap_or(15), family, ticks: self.ticks, cases: 1 };
        let source = Source::new(problem, self.suite.reference.as_deref())?;
        let input = source.problem.write(&source.instances(&recipe)?);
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
