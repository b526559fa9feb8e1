//! `mazewise to-go`

use clap::Args;

use crate::failure::{Exit, Failure};
use crate::input::{Input, with_deadline};
use crate::limits::LimitFlags;
use crate::output::json_on_limit;
use crate::times::CellTimes;

/// Print the time to finish from every cell, or -1 for no route
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise to-go level.toml
  mazewise to-go field.txt --goal 3,4 --goal 20,7 --json")]
pub struct ToGoCommand {
    /// Leave out what takes longer than this [default: the level's]
    #[arg(long, value_name = "TIME")]
    deadline: Option<f64>,
    /// Print the times as JSON, with a best first action for each cell
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl ToGoCommand {
    pub fn run(self) -> Result<Exit, Failure> {
        json_on_limit(self.json, &["times", "actions"]);
        let maze = with_deadline(self.input.load()?.maze, self.deadline)?;
        let field = self.limits.solver(&maze).to_go()?;
        let action = |cell| field.action(cell);
        CellTimes {
            size: [maze.rows(), maze.columns()],
            time: &|cell| field.get(cell),
            action: Some(&action),
            limit: field.limit(),
        }
        .print(self.json)
    }
}
