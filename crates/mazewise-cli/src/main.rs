//! The `mazewise` program.

mod commands;
mod failure;
mod goal;
#[cfg(target_os = "linux")]
mod huge_pages;
mod input;
mod limits;
mod output;
mod reason;
#[cfg(target_os = "linux")]
mod shortage;
mod steps;
mod times;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::failure::Exit;

/// Exact shortest routes through grid mazes where the walker changes
#[derive(Parser)]
#[command(name = "mazewise", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  mazewise solve maze.txt --explain

Exit status: 0 answered, 1 the thing tested failed, 2 bad input or usage, 3 stopped at a limit.";

fn main() -> ExitCode {
    let exit = Command::plain_solve().unwrap_or_else(|| Cli::parse().command).run().unwrap_or_else(|failure| {
        failure.report();
        Exit::BadInput
    });
    exit.status().into()
}
