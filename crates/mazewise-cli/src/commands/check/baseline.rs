//! The findings that a game already has, so that `check` can fail only on new ones.
//!
//! A finding is known by its file, its kind, its cell and one detail, and not by its words or its time, which an edit
//! elsewhere on the map would change.

use std::path::{Path, PathBuf};

use mazewise_core::format::lines::read_text;
use mazewise_core::{Error, told};
use serde_json::{Value, json};

use super::LevelSource;
use crate::failure::Failure;
use crate::input::open_text;
use crate::output::{json_cell, write_file};
use crate::review::{Item, Review};

const VERSION: u64 = 1;
const KEYS: [&str; 5] = ["file", "level", "kind", "cell", "detail"];

#[derive(Clone)]
pub struct Baseline {
    pub path: PathBuf,
    pub findings: Vec<Value>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let refusal = || -> Error { told!("error-baseline", "fix-baseline").in_file(path) };
        let mut root: Value =
            serde_json::from_str(&read_text(open_text(path)?).map_err(|_| refusal())?).map_err(|_| refusal())?;
        match (root["mazewise_baseline"] == VERSION).then(|| root["findings"].take()) {
            Some(Value::Array(findings)) => Ok(Self { path: path.into(), findings }),
            _ => Err(refusal().into()),
        }
    }

    /// A file that is already there must be a baseline, so that a slip can't overwrite a level.
    pub fn read_or_begin(path: &Path) -> Result<Self, Failure> {
        let is_new = path.metadata().map_or(true, |found| found.len() == 0);
        if is_new { Ok(Self { path: path.into(), findings: Vec::new() }) } else { Self::read(path) }
    }

    fn folder(&self) -> PathBuf {
        let folder = self.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        folder.canonicalize().unwrap_or_else(|_| folder.into())
    }

    /// The path from the baseline's folder, which is the same in every clone and from every working directory.
    fn name(&self, file: &Path) -> String {
        let relative = file.canonicalize().ok().and_then(|file| pathdiff::diff_paths(file, self.folder()));
        relative.as_deref().unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Takes out the findings of this level, and returns them.
    pub fn take(&mut self, subject: &LevelSource) -> Vec<Value> {
        let (file, level) = (self.name(&subject.file), json!(subject.level));
        self.findings.extract_if(.., |it| it["file"] == file && it["level"] == level).collect()
    }

    fn entries<'a>(&self, subject: &'a LevelSource, items: &'a [Item]) -> impl Iterator<Item = Value> + use<'a> {
        let file = self.name(&subject.file);
        items.iter().map(move |item| {
            json!({
                "file": file, "level": subject.level, "kind": item.kind, "cell": item.cell.map(json_cell),
                "detail": item.detail, "message": item.lines[0].english(),
            })
        })
    }

    /// Puts the level's findings in place of those that it had. A check that stopped early can't say that any is gone.
    pub fn renew(&mut self, subject: &LevelSource, review: &Review) {
        let mut old = self.take(subject);
        let new = Vec::from_iter(self.entries(subject, &review.items));
        old.retain(|known| review.limit.is_some() && !new.iter().any(|entry| is_same(known, entry)));
        self.findings.extend(old.into_iter().chain(new));
    }

    /// Drops from `review` what is known. Returns how many of the known findings it no longer has.
    pub fn excuse(&mut self, subject: &LevelSource, review: &mut Review) -> usize {
        let mut known = self.take(subject);
        let entries = Vec::from_iter(self.entries(subject, &review.items));
        let mut entries = entries.iter();
        review.items.retain(|_| {
            let place = entries.next().and_then(|entry| known.iter().position(|it| is_same(it, entry)));
            place.map(|place| known.swap_remove(place)).is_none()
        });
        if review.limit.is_some() { 0 } else { known.len() }
    }

    /// A finding has a line of its own, in a fixed order, so that a change shows plainly in version control.
    pub fn write(&mut self) -> Result<(), Failure> {
        let folder = self.folder();
        self.findings.retain(|it| it["file"].as_str().is_some_and(|file| file == "-" || folder.join(file).exists()));
        let mut lines = Vec::from_iter(self.findings.iter().map(|it| format!("\n{it}")));
        lines.sort_unstable();
        let text = format!("{{\"mazewise_baseline\": {VERSION}, \"findings\": [{}\n]}}\n", lines.join(","));
        write_file(&self.path, text.as_bytes())
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    KEYS.iter().all(|key| one[key] == other[key])
}
