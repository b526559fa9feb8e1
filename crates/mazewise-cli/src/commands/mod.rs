//! One module for each command.

mod batch;
mod check;
mod completions;
mod convert;
mod earliest;
mod generate;
mod play;
mod show;
mod solve;
mod stress;
mod to_go;
mod verify;

use clap::Subcommand;

use crate::failure::{Exit, Failure};
use crate::limits::LimitFlags;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Verify(verify::Verify),
    Check(check::Check),
    Batch(batch::BatchCommand),
    Earliest(earliest::EarliestCommand),
    ToGo(to_go::ToGoCommand),
    Show(show::Show),
    Play(play::Play),
    Convert(convert::Convert),
    Gen(generate::Generate),
    Stress(stress::Stress),
    Completions(completions::Completions),
}

impl Command {
    /// The judge's command line, recognised without building the parser, which takes as long as a small search.
    pub fn plain_solve() -> Option<Self> {
        let mut arguments = std::env::args_os().skip(1);
        (arguments.next()? == "solve").then(|| solve::Solve::plain(arguments))?.map(Self::Solve)
    }

    /// The limits of `stress` are those of the program that it tests, and those of `play` are for each search.
    pub fn limits(&self) -> Option<&LimitFlags> {
        match self {
            Self::Solve(command) => Some(&command.limits),
            Self::Verify(command) => Some(&command.limits),
            Self::Check(command) => Some(&command.limits),
            Self::Batch(command) => Some(&command.limits),
            Self::Earliest(command) => Some(&command.limits),
            Self::ToGo(command) => Some(&command.limits),
            Self::Show(command) => Some(&command.limits),
            Self::Convert(command) => Some(&command.limits),
            Self::Play(_) | Self::Gen(_) | Self::Stress(_) | Self::Completions(_) => None,
        }
    }

    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Earliest(command) => command.run(),
            Self::ToGo(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Stress(command) => command.run(),
            Self::Completions(command) => command.run::<crate::Cli>(),
        }
    }
}
