//! Reads the level again whenever one of its files is saved.
//!
//! It polls, since the files are few, and that works alike for editors that replace a file, and on network drives.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use mazewise::Limits;
use mazewise_core::format::stamp::{Stamp, recording};

use super::rules::{Attempt, Level};
use crate::failure::Failure;
use crate::input::{Input, Opened};

const POLL: Duration = Duration::from_millis(80);

#[derive(Clone)]
pub struct Snapshot {
    /// The last good level, and how many came before it.
    pub level: Arc<Level>,
    pub version: u64,
    /// What is wrong with the last save.
    pub problem: Option<Arc<Failure>>,
}

#[derive(Clone)]
pub struct Latest(Arc<Mutex<Snapshot>>);

impl Latest {
    pub fn get(&self) -> Snapshot {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn replace(&self, loaded: Result<Level, Failure>) {
        let old = self.get();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = match loaded {
            Ok(level) => Snapshot { level: level.into(), version: old.version + 1, problem: None },
            Err(problem) => Snapshot { problem: Some(problem.into()), ..old },
        };
    }
}

/// Fails if the level is broken to begin with, since there is then nothing to show.
pub fn watch(input: Input, limits: Limits) -> Result<Latest, Failure> {
    let (first, mut stamps) = recording(|| load(&input, limits.clone()));
    let latest = Latest(Arc::new(Snapshot { level: first?.into(), version: 0, problem: None }.into()));
    let shared = latest.clone();
    let follow = move || {
        loop {
            let saved = next_save(stamps);
            // A script's top level may never end, and the save that mends it must still be seen.
            let (loaded, read) = recording(|| load(&input, limits.clone().watch(move |_| renewed(&saved) == saved)));
            stamps = read;
            if renewed(&stamps) == stamps {
                shared.replace(loaded);
            }
        }
    };
    super::worker::spawn(follow);
    Ok(latest)
}

fn renewed(stamps: &[Stamp]) -> Vec<Stamp> {
    stamps.iter().map(Stamp::renewed).collect()
}

/// Waits until the files have changed and then kept still, so that one isn't read half written.
fn next_save(mut stamps: Vec<Stamp>) -> Vec<Stamp> {
    let mut has_changed = false;
    loop {
        thread::sleep(POLL);
        let now = renewed(&stamps);
        if has_changed && now == stamps {
            return now;
        }
        has_changed |= now != stamps;
        stamps = now;
    }
}

/// A level is good if its opening position can be drawn.
fn load(input: &Input, limits: Limits) -> Result<Level, Failure> {
    let level = match input.open(limits.clone())? {
        Opened::Maze(loaded) => Level::Maze(loaded.maze.into()),
        Opened::Script(game) => Level::Script(game.source.expect("it was read from a file")),
    };
    level.rules(limits)?.position(Attempt { start: 0, moves: &[] })?.picture.scene()?;
    Ok(level)
}
