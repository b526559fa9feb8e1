//! What may stand around a map: a title, its size, and a caption.

use crate::format::legend::in_default_legend;
use crate::format::lines::{filled_lines, offset_in, symbols, words};

/// A title reads as words: mostly letters, with some that the legend lacks. A line that could be a row, with or
/// without a typo, is one.
pub(super) fn without_title(document: &str) -> &str {
    let mut lines = document.lines().filter(|line| symbols(line).next().is_some());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return document };
    let count = |test: fn(char) -> bool| symbols(first).filter(|&(_, symbol)| test(symbol)).count();
    let is_lettered = 2 * count(char::is_alphanumeric) > count(|_| true) && !first.contains("..");
    let is_title = if count(|_| true) == symbols(second).count() && words(first).count() == words(second).count() {
        count(|symbol| symbol.is_alphabetic() && !in_default_legend(symbol) && !"xst".contains(symbol)) > 1
            && count(|symbol| ".#".contains(symbol)) == 0
    } else {
        count(|symbol| symbol.is_alphabetic() && !in_default_legend(symbol) && symbol != 'x') > 0
    };
    let letters = || first.chars().filter(|symbol| symbol.is_alphanumeric());
    let is_varied = letters().zip(letters().skip(1)).any(|(one, next)| one != next);
    let commas = |line: &str| line.matches(',').count();
    let has_cells = commas(first) == commas(second) && first.split(',').any(|field| ["0", "1"].contains(&field.trim()));
    let is_row = count(|_| true) > 3 && !is_varied || size(first).is_some() || has_cells;
    let is_label = |field: &str| field.trim().starts_with(char::is_alphabetic) && field.trim().chars().count() > 1;
    let names_columns = commas(first) > 0 && commas(first) == commas(second) && first.split(',').all(is_label);
    if (is_lettered && is_title || names_columns) && !is_row {
        &document[offset_in(document, second)..]
    } else {
        document
    }
}

/// A caption comes after a blank line, and has words in each of its own, as `S = start, E = end` does.
pub(super) fn without_caption(text: &str) -> &str {
    let from_the_end = || text.lines().rev().skip_while(|line| symbols(line).next().is_none());
    let caption = || from_the_end().take_while(|line| symbols(line).next().is_some());
    match from_the_end().nth(caption().take_while(|line| is_wordy(line)).count()) {
        Some(blank) if caption().all(is_wordy) && filled_lines(&text[..offset_in(text, blank)]).nth(1).is_some() => {
            &text[..offset_in(text, blank)]
        }
        _ => text,
    }
}

/// Whether it has a run of letters that no row of cells would.
pub(super) fn is_wordy(line: &str) -> bool {
    let is_word = |word: &str| {
        let mut strange = word.chars().take(40).filter(|&letter| !in_default_legend(letter) && !"xst".contains(letter));
        strange.next().is_some_and(|first| strange.any(|other| other != first))
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).take(500).any(is_word)
}

/// The numbers of a first line such as `5 7`, `5x7` or, for a square, `5`; and the text under it.
pub(super) fn size(text: &str) -> Option<([usize; 2], &str)> {
    let (_, line) = filled_lines(text).next()?;
    let parts = words(line).flat_map(|(_, word)| word.split(['x', '×'])).filter(|part| !part.is_empty());
    let numbers: Vec<usize> = parts.take(3).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let size = match numbers[..] {
        [side] => [side; 2],
        [one, other] => [one, other],
        _ => return None,
    };
    Some((size, &text[offset_in(text, line) + line.len()..]))
}

/// Whether the first line is as long as the second, and has only cells, as a row of costs does.
pub(super) fn could_be_a_row(text: &str) -> bool {
    let mut lines = filled_lines(text).map(|(_, line)| line);
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return true };
    symbols(first).count() == symbols(second).count()
        && symbols(first).chain(symbols(second)).all(|(_, symbol)| in_default_legend(symbol) || symbol == 'x')
}

/// Whether a lone number, which can't be a row, stands above the map.
pub(super) fn is_count(text: &str) -> bool {
    let is_lone = filled_lines(text).next().is_some_and(|(_, line)| line.trim().parse::<u32>().is_ok());
    let widths = Vec::from_iter(filled_lines(text).take(2).map(|(_, line)| symbols(line).count()));
    is_lone && matches!(widths[..], [first, second] if first < 4 && first + 1 < second)
}

pub(super) fn without_count(text: &str) -> &str {
    size(text).filter(|_| is_count(text)).map_or(text, |(_, rest)| rest)
}
