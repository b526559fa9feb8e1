//! The `mazewise` program. It is a library only so that the Python wheel can share a build with it, and has no API.

#[macro_use(message)]
extern crate mazewise_core;
#[macro_use]
mod words;

mod commands;
mod failure;
mod goal;
mod help;
#[cfg(target_os = "linux")]
mod huge_pages;
mod input;
mod limits;
mod output;
mod reason;
mod review;
#[cfg(target_os = "linux")]
mod shortage;
mod signals;
mod steps;
mod times;
mod watchdog;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::limits::LimitFlags;

/// Exact shortest routes through grid mazes where the walker changes
#[derive(Parser)]
#[command(name = "mazewise", bin_name = "mazewise", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of text for people: en or zh [default: the system's]
    #[arg(long, global = true, value_name = "LANG", value_parser = words::parse_language)]
    lang: Option<mazewise::Language>,
}

fn parse_command() -> Command {
    let cli = Cli::try_parse().unwrap_or_else(|error| help::exit(error));
    cli.lang.into_iter().for_each(words::choose);
    cli.command.limits().into_iter().for_each(LimitFlags::enforce);
    cli.command
}

const AFTER_HELP: &str = "\
Example:
  mazewise solve maze.txt --explain

Exit status: 0 answered, 1 the thing tested failed, 2 bad input or usage, 3 stopped at a limit.";

/// Runs the command that the process was given.
pub fn run() -> ExitCode {
    let exit = Command::plain_solve().unwrap_or_else(parse_command).run().unwrap_or_else(|failure| failure.report());
    watchdog::claim_output();
    exit.status().into()
}
