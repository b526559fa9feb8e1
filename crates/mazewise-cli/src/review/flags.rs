//! The flags that say what to ask of a level.

use clap::Args;

use super::{Questions, strictness};

#[derive(Args)]
pub struct ReviewFlags {
    /// Count every soft-lock, running out of energy and being cornered too
    #[arg(long)]
    strict: bool,
    /// Ask an easier question, which proves less: judge soft-locks without moving hazards, fire or a limit on energy
    #[arg(long, conflicts_with = "strict")]
    eased: bool,
    /// Report no room of fewer cells than this as out of reach
    #[arg(long, value_name = "CELLS")]
    pub min_room: Option<u64>,
}

impl ReviewFlags {
    pub fn questions(&self) -> Questions {
        Questions { strictness: strictness(self.strict, self.eased), denies_warnings: false, wants_all: false }
    }
}
