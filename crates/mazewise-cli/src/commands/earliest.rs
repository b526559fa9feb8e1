//! `mazewise earliest`

use clap::Args;
use mazewise::Cell;
use mazewise::script::Number;

use crate::failure::{Exit, Failure};
use crate::input::{Input, Opened, with_deadline};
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
        let maze = match self.input.open(self.limits.with_progress())? {
            Opened::Maze(loaded) => with_deadline(loaded.maze, self.deadline)?,
            Opened::Script(game) => {
                let (size, times) = (game.size(), game.earliest(&game.size())?);
                let is_in_time = |time: &Number| self.deadline.is_none_or(|deadline| time.as_f64() <= deadline);
                let time = &|cell: Cell| times[cell.row as usize * size[1] + cell.column as usize].filter(is_in_time);
                return CellTimes { size: size.map(|side| side as u32), time, action: None, limit: None }
                    .print(self.json);
            }
        };
        let earliest = self.input.reading.earliest(&mut self.limits.solver(&maze))?;
        CellTimes {
            size: [maze.rows(), maze.columns()],
            time: &|cell| earliest.get(cell),
            action: None,
            limit: earliest.limit(),
        }
        .print(self.json)
    }
}
