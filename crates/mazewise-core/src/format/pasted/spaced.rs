//! Maps in which a space is floor, where elsewhere it only separates cells.

use super::sheet::{PastedText, is_walled};
use crate::error::Error;
use crate::format::lines::{filled_lines, is_space};
use crate::language::Message;

const SPACES: Message = message!("level-fix-spaces");

/// The lines that aren't blank, each with one character a column, no shared indent and no spaces at its end.
pub(super) fn columns(text: &str) -> Vec<(Vec<char>, &str)> {
    let is_unseen = |symbol: &char| ['\u{200b}', '\u{feff}', '\u{fe0f}', '\u{1a}'].contains(symbol);
    let plain = |symbol| if is_space(symbol) { ' ' } else { symbol };
    let row =
        |line: &str| Vec::from_iter(line.trim_end_matches(is_space).chars().filter(|it| !is_unseen(it)).map(plain));
    let mut rows: Vec<_> = filled_lines(text).map(|(_, line)| (row(line), line)).collect();
    let indent = rows.iter().map(|(row, _)| row.iter().take_while(|&&symbol| symbol == ' ').count()).min();
    for (row, _) in &mut rows {
        row.drain(..indent.unwrap_or(0));
    }
    rows
}

/// `None` if its spaces aren't cells.
pub(super) fn read(text: &str) -> Option<Result<PastedText<'_>, (Error, &str)>> {
    if text.is_ascii() && !text.contains(' ') {
        return None;
    }
    let mut rows = columns(text);
    let has_selectors = text.contains('\u{fe0f}');
    let cells = |row: &[char]| row.iter().filter(|&&symbol| symbol != ' ').count();
    let is_even = rows.windows(2).all(|pair| cells(&pair[0].0) == cells(&pair[1].0));
    let widest = rows.iter().map(|(row, _)| row.len()).max()?;
    let full_rows = rows.iter().filter(|(row, _)| row.len() == widest).count();
    let is_gappy = |row: &[char]| row.iter().skip_while(|&&symbol| symbol == ' ').any(|&symbol| symbol == ' ');
    let is_separated = rows.iter().all(|(row, _)| row.iter().skip(1).step_by(2).all(|&symbol| symbol == ' '));

    // With a floor of its own, it must be a whole rectangle. Without, trailing floor may have been trimmed away.
    let has_floor = text.contains(['.', '0']);
    let is_shaped = match has_floor {
        true => full_rows == rows.len() && !is_separated,
        false => {
            full_rows > 1
                || rows.iter().skip(1).any(|(row, _)| row.len() != rows[0].0.len()) && !has_one_too_long(&rows)
        }
    };
    // Spaces that only separate cells stand between all of them, or in the same columns of each row.
    let gaps = |row: &[char]| Vec::from_iter((0..row.len()).filter(|&column| row[column] == ' '));
    let has_runs = rows.iter().any(|(row, _)| row.windows(2).any(|pair| !pair.contains(&' ')));
    let is_uneven = has_runs && full_rows == rows.len() && rows.iter().any(|(row, _)| gaps(row) != gaps(&rows[0].0));
    if is_even && is_uneven && has_floor {
        return Some(Err((Error::new(message!("level-even-spaces"), SPACES), rows[0].1)));
    }
    let is_even = is_even && !(has_runs && !has_floor && full_rows == rows.len());
    let has_floor_spaces = !is_even && is_shaped && rows.iter().any(|(row, _)| is_gappy(row));
    // So much padding would take more than linear memory, and is no maze.
    if !has_floor_spaces && !has_selectors || rows.len() * widest > 16 * text.len() {
        return None;
    }

    let mut notes = Vec::from_iter(has_floor_spaces.then(|| message!("level-note-spaces")));
    if has_floor_spaces && full_rows < rows.len() {
        notes.push(message!("level-note-short-rows"));
        rows.iter_mut().for_each(|(row, _)| row.resize(widest, ' '));
    }
    if has_floor_spaces && (is_separated || is_doubled(&rows)) {
        notes.push(message!("level-note-wide-cells"));
        for (row, _) in &mut rows {
            *row = row.chunks(2).map(|pair| if pair[0] == ' ' { pair[pair.len() - 1] } else { pair[0] }).collect();
        }
    }
    let is_cell = |symbol: &char| has_floor_spaces || *symbol != ' ';
    let rows = rows.into_iter().map(|(row, line)| (row.into_iter().filter(is_cell).collect(), line));
    let mut sheet = PastedText::of_rows(rows);
    // With no wall to say where the map ends, spaces that fill out a rectangle may be cells too.
    let lengths = Vec::from_iter(text.lines().map(|line| line.chars().count()).filter(|&length| length > 0));
    let is_padded =
        lengths.iter().all(|&it| it == lengths[0]) && (lengths.len() > sheet.size()[0] || lengths[0] > widest);
    if has_floor_spaces && is_padded && !is_walled(sheet.text.lines(), ' ') {
        let error = Error::new(message!("level-line-of-spaces"), SPACES);
        return Some(Err((error, text)));
    }
    sheet.notes = notes;
    Some(Ok(sheet))
}

/// That is a slip, and padding the others would open a way round.
fn has_one_too_long(rows: &[(Vec<char>, &str)]) -> bool {
    let mut widths: Vec<usize> = rows.iter().map(|(row, _)| row.len()).collect();
    widths.sort_unstable();
    matches!(widths[..], [first, .., before_last, _] if first == before_last)
}

/// Whether each cell is drawn twice across, so that it looks square, and not twice down as well.
fn is_doubled(rows: &[(Vec<char>, &str)]) -> bool {
    let is_mark = |symbol: char| symbol.is_alphabetic() && symbol != 'X';
    let is_one_cell = |pair: &[char]| match *pair {
        [one, other] => one == other || is_mark(one) && other == ' ' || one == ' ' && is_mark(other),
        _ => false,
    };
    let walls = |row: &[char]| Vec::from_iter(row.iter().map(|&symbol| symbol != ' ' && !is_mark(symbol)));
    let is_twice_down = rows.chunks(2).all(|pair| pair.len() == 2 && walls(&pair[0].0) == walls(&pair[1].0));
    rows.iter().all(|(row, _)| row.chunks(2).all(is_one_cell)) && !is_twice_down
}
