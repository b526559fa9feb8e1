//! Finds the *plain* items of a TOML list without the parser: decimal digits, `true`, `false`, or a pair of those in
//! brackets.

use std::ops::Range;

/// The spans of the items in a run, or between a pair's brackets.
pub(super) fn plain_items(document: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let text = &document.as_bytes()[..within.end];
    let mut at = within.start;
    std::iter::from_fn(move || {
        let start = after_blanks(text, at);
        let end = after_item(text, start)?;
        at = after_blanks(text, end) + ",".len();
        Some(start..end)
    })
}

/// Where the plain item that begins at `start` ends, if there is one.
pub(super) fn after_item(text: &[u8], start: usize) -> Option<usize> {
    if text.get(start) != Some(&b'[') {
        return after_scalar(text, start);
    }
    let first_end = after_scalar(text, after_blanks(text, start + 1))?;
    let comma_end = after_mark(text, first_end, b',')?;
    let second_end = after_scalar(text, after_blanks(text, comma_end))?;
    let pair_end = after_mark(text, second_end, b',').unwrap_or(second_end);
    after_mark(text, pair_end, b']')
}

fn after_scalar(text: &[u8], start: usize) -> Option<usize> {
    let length = match text.get(start..)? {
        // TOML allows no digit after a leading zero.
        [b'0', ..] => 1,
        rest @ [b'1'..=b'9', ..] => rest.iter().take_while(|byte| byte.is_ascii_digit()).count(),
        rest if rest.starts_with(b"true") => "true".len(),
        rest if rest.starts_with(b"false") => "false".len(),
        _ => return None,
    };
    Some(start + length)
}

fn after_mark(text: &[u8], start: usize, mark: u8) -> Option<usize> {
    let at = after_blanks(text, start);
    (text.get(at) == Some(&mark)).then_some(at + 1)
}

/// Passes spaces, line endings and comments. It stops at a control character, for the parser to refuse.
pub(super) fn after_blanks(text: &[u8], mut at: usize) -> usize {
    loop {
        at += match text.get(at..) {
            Some([b' ' | b'\t' | b'\n', ..]) => 1,
            Some([b'\r', b'\n', ..]) => 2,
            Some(rest @ [b'#', ..]) => {
                rest.iter().take_while(|&&byte| byte == b'\t' || !byte.is_ascii_control()).count()
            }
            _ => return at,
        };
    }
}
