//! Makes text, which may be a user's, fit where it goes.

/// `text` as the content of an XML or HTML element.
pub(super) fn markup_text(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Cuts `text` to `most` characters, with a mark if any are lost.
pub(super) fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.into() } else { text.chars().take(most - 1).chain(['…']).collect() }
}
