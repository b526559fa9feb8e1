//! `mazewise earliest`

use clap::Args;

use crate::failure::{Exit, Failure};
use crate::input::{Input, with_deadline};
use crate::limits::LimitFlags;
use crate::output::json_on_limit;
use crate::times::CellTimes;

/// Print the earliest time at every cell, or -1 for never
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise earliest level.toml
  mazewise earliest field.txt --start 3,4 --deadline 6 --json
  mazewise earliest field.txt --start 0,0 --start 9,9")]
pub struct EarliestCommand {
    /// Leave out what takes longer than this, which gives a unit's movement range [default: the level's]
    #[arg(long, value_name = "TIME")]
    deadline: Option<f64>,
    /// Print the times as JSON, with null for never
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl EarliestCommand {
    pub fn run(self) -> Result<Exit, Failure> {
        json_on_limit(self.json, &["times"]);
        let maze = self.input.load_with_starts()?.maze;
        let maze = with_deadline(maze, self.deadline)?;
        let earliest = self.input.reading.earliest(&mut self.limits.solver(&maze))?;
        CellTimes { maze: &maze, time: &|cell| earliest.get(cell), action: None, limit: earliest.limit() }
            .print(self.json)
    }
}
