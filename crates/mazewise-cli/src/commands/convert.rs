//! `mazewise convert`

use std::path::PathBuf;

use clap::Args;

use crate::failure::{Exit, Failure};
use crate::input::Input;
use crate::limits::LimitFlags;
use crate::output::{print, write_file};

/// Write any maze, image or map as a level file
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise convert maze.txt
  mazewise convert plan.png --pixels-per-cell 4 -o plan.toml")]
pub struct Convert {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl Convert {
    pub fn run(self) -> Result<Exit, Failure> {
        let output = self.output.filter(|path| path != "-");
        // A slip such as `-o dungeon.tmx` would replace the game's own file with a level.
        let extension = output.as_ref().and_then(|path| path.extension()).map(|it| it.to_ascii_lowercase());
        if let Some(other) = ["tmx", "tmj", "json", "ldtk", "ldtkl", "yaml", "png", "jpg", "pgm", "map", "svg"]
            .iter()
            .find(|&it| extension.as_deref() == Some(it.as_ref()))
        {
            return Err(Failure::usage(say!("use-convert", other = *other), say!("use-fix-convert")));
        }
        let level = self.input.load()?.maze.to_level()?;
        match output {
            Some(path) => write_file(&path, level.as_bytes())?,
            None => print(level.trim_end())?,
        }
        Ok(Exit::Answered)
    }
}
