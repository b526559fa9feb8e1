//! What may stand above a map: a title, and its size.

use crate::format::legend::in_default_legend;
use crate::format::lines::{filled_lines, offset_in, symbols, words};

/// A title reads as words: mostly letters, with some that the legend lacks. A line that could be a row, with or
/// without a typo, is one.
pub(super) fn without_title(document: &str) -> &str {
    let mut lines = document.lines().filter(|line| symbols(line).next().is_some());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return document };
    let count = |test: fn(char) -> bool| symbols(first).filter(|&(_, symbol)| test(symbol)).count();
    let is_wordy = 2 * count(char::is_alphanumeric) > count(|_| true) && !first.contains("..");
    let is_title = if count(|_| true) == symbols(second).count() && words(first).count() == words(second).count() {
        count(|symbol| symbol.is_alphabetic() && !in_default_legend(symbol) && !"xst".contains(symbol)) > 1
            && count(|symbol| ".#".contains(symbol)) == 0
    } else {
        count(|symbol| symbol.is_alphabetic() && !in_default_legend(symbol) && symbol != 'x') > 0
    };
    let is_varied = symbols(first).zip(symbols(first).skip(1)).any(|((_, one), (_, next))| one != next);
    let commas = |line: &str| line.matches(',').count();
    let has_cells = commas(first) == commas(second) && first.split(',').any(|field| ["0", "1"].contains(&field.trim()));
    let is_row = count(|_| true) > 3 && !is_varied || size(first).is_some() || has_cells;
    if is_wordy && is_title && !is_row { &document[offset_in(document, second)..] } else { document }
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
