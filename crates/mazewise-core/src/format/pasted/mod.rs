//! A map alone, as a level draws one or as people paste one from elsewhere. Whatever is assumed goes in a note.
//!
//! | File | Finds |
//! |---|---|
//! | `heading` | a title, a line that gives the size, and a caption |
//! | `matrix`, `strokes`, `spaced` | the cells, each for one way of writing them, as a `PastedText` |
//! | `symbols` | what the symbols may mean |
//! | `gaps` | the ends, if none are marked |
//! | `choice` | which of those meanings fits |

mod choice;
mod gaps;
mod heading;
mod matrix;
mod sheet;
mod spaced;
mod strokes;
mod symbols;

use std::collections::BTreeMap;

use self::choice::choose;
use self::sheet::PastedText;
use super::draft::Draft;
use super::legend::Legend;
use super::lines::{check_decoded, filled_lines, offset_in, symbols as symbols_of};
use super::opening::is_contest_row;
use super::source::Source;
use super::tile_table::End;
use crate::error::Error;
use crate::language::Message;

/// Whether it is a map rather than words.
pub(super) fn test(text: &str) -> Result<(), Message> {
    const LOOKED_AT: usize = 20;
    let body = heading::without_caption(heading::without_title(text));
    let lines: Vec<bool> = filled_lines(body).take(LOOKED_AT).map(|(_, line)| heading::is_wordy(line)).collect();
    let is_drawing = 3 * lines.iter().filter(|&&is_wordy| is_wordy).count() <= lines.len() && !body.contains("\":");
    if is_drawing || is_grid(body) || read_matrix(text).is_some() { Ok(()) } else { Err(message!("level-lacks-rows")) }
}

/// Whether its rows are equally long and mostly of two symbols, as a map's are under any legend.
fn is_grid(text: &str) -> bool {
    let rows: Vec<&str> = filled_lines(text).take(50).map(|(_, line)| line.trim()).collect();
    let mut counts = BTreeMap::new();
    rows.iter().flat_map(|row| row.chars()).for_each(|symbol| *counts.entry(symbol).or_insert(0) += 1);
    let mut counts: Vec<usize> = counts.into_values().collect();
    counts.sort_unstable();
    rows.len() > 1
        && rows.iter().all(|row| row.chars().count() == rows[0].chars().count())
        && 2 * counts.iter().rev().take(2).sum::<usize>() > counts.iter().sum()
}

/// Whether it begins as `map = [[0, 1], [1, 0]]` does, from a program.
pub(super) fn is_assigned_matrix(text: &str) -> bool {
    matches!(read_matrix(text), Some(Ok(sheet)) if sheet.size()[0] > 1)
}

fn read_matrix(text: &str) -> Option<Result<PastedText<'_>, (Error, &str)>> {
    matrix::read(text).or_else(|| matrix::read(heading::without_title(text)))
}

pub(super) fn read(document: &str, source: &Source) -> Result<Draft, Error> {
    let legend = source.legend()?;
    if let Some(Ok(sheet)) = matrix::read(document).filter(|_| !legend.contains_key(&',')) {
        return choose(document, &sheet, source);
    }
    let mut first = filled_lines(document).take(1).flat_map(|(_, line)| symbols_of(line));
    let is_told_a_row = !legend.is_empty() && first.all(|(_, it)| legend.contains_key(&it) || "STE.#".contains(it));
    let untitled = if is_told_a_row { document } else { heading::without_title(document) };
    let text = heading::without_caption(untitled);
    let mut sheet = match under_size(text, &legend).filter(|_| !heading::could_be_a_row(text)) {
        Some(sheet) => sheet,
        None => cells(heading::without_count(text), &legend)
            .map_err(|(error, at)| error.at(document, offset_in(document, at)))?,
    };
    if text.len() < untitled.len() {
        sheet.notes.insert(0, message!("level-note-caption"));
    }
    if untitled.len() < document.len() {
        sheet.notes.insert(0, message!("level-note-title"));
    }
    choose(document, &sheet, source)
}

/// For a text that begins as a contest maze does, and isn't one. `None` if it is more like a broken one than a map.
pub(super) fn read_instead_of_contest(document: &str, source: &Source) -> Option<Result<Draft, Error>> {
    let text = heading::without_title(document);
    let Some(sheet) = under_size(text, &source.legend().ok()?) else {
        let has_only = |part: &str, symbols: &str| part.chars().all(|it| symbols.contains(it) || it.is_whitespace());
        let mut lines = filled_lines(text).map(|(_, line)| line);
        if heading::is_count(text) && text.contains(['S', 's', 'A', 'P', '@']) {
            return Some(read(document, source));
        }
        let is_matrix = has_only(lines.next()?, if is_grid(text) { "0123,SE" } else { "01,SE" })
            && lines.next().is_some()
            && has_only(text, "0123456789,SE");
        return is_matrix.then(|| read(document, source));
    };
    let ([first_number, _], _) = heading::size(text)?;
    let is_doubtful =
        sheet.size()[1] == first_number && filled_lines(&sheet.text).take(1).all(|(_, row)| is_contest_row(row));
    let draft = check_decoded(document).and_then(|()| choose(document, &sheet, source));
    let has_start = draft.as_ref().is_ok_and(|draft| !draft.builder.starts.is_empty() || source.gives(End::Start));
    (has_start || !is_doubtful).then_some(draft)
}

/// Whether a contest maze's header could as well be its size.
pub(super) fn has_its_size_above(text: &str) -> bool {
    heading::size(heading::without_title(text)).is_some_and(|([side, other], _)| side == other)
}

/// The map under a first line that gives its size rightly.
fn under_size<'a>(text: &'a str, legend: &Legend) -> Option<PastedText<'a>> {
    let ([one, other], rest) = heading::size(text)?;
    let mut sheet = cells(rest, legend).ok()?;
    sheet.notes.insert(0, message!("level-note-size"));
    ([[one, other], [other, one]].contains(&sheet.size()) || sheet.fences.is_some()).then_some(sheet)
}

/// An error comes with the slice of `text` that it is about.
fn cells<'a>(text: &'a str, legend: &Legend) -> Result<PastedText<'a>, (Error, &'a str)> {
    let unless_in_legend = |symbols: &str| !symbols.chars().any(|symbol| legend.contains_key(&symbol));
    if let Some(matrix) = matrix::read(text).filter(|_| unless_in_legend(",")) {
        return matrix;
    }
    let drawn = strokes::read(text).filter(|_| unless_in_legend("+-|_"));
    let spaced = || unless_in_legend(" ").then(|| spaced::read(text)).flatten();
    drawn.map(Ok).or_else(spaced).unwrap_or_else(|| Ok(PastedText::as_written(text)))
}
