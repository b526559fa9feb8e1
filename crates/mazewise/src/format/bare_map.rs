//! A file that holds only a map, perhaps under a title.

use super::draft::Draft;
use super::legend::{Legend, in_default_legend};
use super::lines::{symbols, words};
use super::map_text::MapText;
use super::overrides::Overrides;
use super::{Format, Loaded};
use crate::error::{Error, Subject};

pub(super) fn read(document: &str, overrides: &Overrides) -> Result<Loaded, Error> {
    let skipped = title_length(document);
    let text = &document[skipped..];
    let locate = |error: Error, offset| error.at(document, skipped + offset);
    let builder =
        MapText { text, legend: Legend::default(), start_given: overrides.start.is_some(), locate: &locate }.read()?;
    let notes = Vec::from_iter((skipped > 0).then(|| "the first line is taken for a title, not a row".into()));
    let finished = Draft { builder, notes, ends_help: None }.finish(Format::Map, overrides);
    let mut loaded = finished.map_err(|error| match (error.subject(), text.find('%')) {
        (Some(&Subject::Setting("shield")), Some(offset)) => locate(error, offset),
        _ => error,
    })?;
    loaded.reword_missing_end(|error| locate(error, 0));
    Ok(loaded)
}

/// A title reads as words: mostly letters, with some that the legend lacks. A line that could be a row, with or
/// without a typo, is one.
fn title_length(document: &str) -> usize {
    let mut lines = document.lines().filter(|line| symbols(line).next().is_some());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return 0 };
    let count = |test: fn(char) -> bool| symbols(first).filter(|&(_, symbol)| test(symbol)).count();
    let is_wordy = 2 * count(char::is_alphanumeric) > count(|_| true) && !first.contains("..");
    let is_title = if count(|_| true) == symbols(second).count() && words(first).count() == words(second).count() {
        count(|symbol| symbol.is_alphabetic() && !in_default_legend(symbol) && !"xst".contains(symbol)) > 1
            && count(|symbol| ".#".contains(symbol)) == 0
    } else {
        count(|symbol| symbol.is_alphabetic() && !in_default_legend(symbol) && symbol != 'x') > 0
    };
    if is_wordy && is_title { second.as_ptr().addr() - document.as_ptr().addr() } else { 0 }
}
