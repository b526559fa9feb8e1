//! `mazewise play`
//!
//! The page holds the player's moves, and sends them all with each question. So the program keeps nothing of a game,
//! and a level that is saved again needs only to have the same moves played on it.

mod answers;
mod maze;
mod outlook;
mod rules;
mod script;
mod server;
mod watcher;
mod worker;

use std::io::{Read, stdin};
use std::net::{Ipv4Addr, TcpListener};

use clap::Args;

use self::server::Server;
use crate::failure::{Exit, Failure};
use crate::input::Input;
use crate::limits::LimitFlags;
use crate::output::{note, print};
use crate::review::flags::ReviewFlags;

/// Play a level in the browser. The page follows each save, and says whether the level can still be finished
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise play level.toml
  mazewise play map.txt --rules game.py
  mazewise play town.tmx --rules game.toml

Here --time-limit is for each search.")]
pub struct Play {
    /// Listen on this port of 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    review: ReviewFlags,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Play {
    pub fn run(mut self) -> Result<Exit, Failure> {
        self.input.reading.check_one_start()?;
        (self.input.reading.with_art, self.input.reading.min_room) = (true, self.review.min_room);
        let file = self.input.file.as_deref().filter(|&file| file != "-");
        let title = file.and_then(|file| file.file_name()).unwrap_or_default().to_string_lossy().into_owned();
        // The rules may be saved again, and the map is then read again.
        if file.is_none() {
            stdin().take(1 << 30).read_to_end(self.input.piped.insert(Vec::new()))?;
        }
        let limits = self.limits.for_each_search();
        let latest = watcher::watch(self.input, limits.clone())?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port.unwrap_or(0))).map_err(|cause| {
            Failure::usage(say!("error-listen", cause = crate::output::trouble(cause.kind())), say!("fix-listen"))
        })?;
        let server = Server::new(listener, answers::Answers::new(latest, title, self.review.questions(), &limits))?;
        print(server.address())?;
        note(say!("play-serving"));
        if !self.no_open && open::that_detached(server.address()).is_err() {
            note(say!("play-no-browser"));
        }
        Ok(server.run().map(|()| Exit::Answered)?)
    }
}
