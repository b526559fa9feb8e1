//! Records which files a load reads, so that its caller can tell when one of them is saved again.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file as it was just before it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    path: PathBuf,
    /// Its length and when it was written, or `None` if it was missing.
    state: Option<(u64, Option<SystemTime>)>,
}

impl Stamp {
    fn of(path: &Path) -> Self {
        Self { path: path.into(), state: path.metadata().ok().map(|found| (found.len(), found.modified().ok())) }
    }

    /// The same file as it is now.
    pub fn renewed(&self) -> Self {
        Self::of(&self.path)
    }
}

thread_local! {
    /// A dozen readers open files, and only this needs to know, so it isn't passed through them all.
    static NOTED: RefCell<Option<Vec<Stamp>>> = const { RefCell::new(None) };
}

/// Runs `load`, and gives each file that it tried to read on this thread.
pub fn recording<T>(load: impl FnOnce() -> T) -> (T, Vec<Stamp>) {
    NOTED.set(Some(Vec::new()));
    (load(), NOTED.take().unwrap_or_default())
}

/// Comes before `path` is opened.
pub fn note(path: &Path) {
    NOTED.with_borrow_mut(|noted| noted.iter_mut().for_each(|stamps| stamps.push(Stamp::of(path))));
}
