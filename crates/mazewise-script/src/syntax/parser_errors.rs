//! The parser's commonest errors as entries of the word tables. Ruff tells many of them apart only by their words.

use mazewise_core::language::Message;

const SENTENCES: &[&str] = &[
    "py-block-after-def",
    "py-expected-expression",
    "py-expected-statement",
    "py-expected-name",
    "py-indent",
    "py-unindent",
    "py-open-string",
    "py-early-end",
    "py-target",
    "py-one-line",
    "py-positional-late",
];

const TOKENS: &[&str] = &[
    "py-token-newline",
    "py-token-indent",
    "py-token-dedent",
    "py-token-end",
    "py-token-name",
    "py-token-int",
    "py-token-float",
    "py-token-string",
];

/// Its English is always `text`.
pub(super) fn syntax_error(text: &str) -> Message {
    let block_after = |kind| text.strip_prefix("Expected an indented block after ")?.strip_suffix(kind);
    if let Some(sentence) = entry(SENTENCES, text) {
        sentence
    } else if let Some((expected, found)) = text.strip_prefix("Expected ").and_then(|it| it.split_once(", found "))
        && let (Some(expected), Some(found)) = (token(expected), token(found))
    {
        message!("py-expected", expected = expected, found = found)
    } else if let Some(symbol) = text.strip_prefix("Got unexpected token ") {
        message!("py-stray-symbol", symbol = symbol)
    } else if let Some(keyword) = block_after(" statement") {
        message!("py-block-after-statement", keyword = keyword)
    } else if let Some(keyword) = block_after(" clause") {
        message!("py-block-after-clause", keyword = keyword)
    } else {
        message!("py-syntax", text = text)
    }
}

fn token(text: &str) -> Option<Message> {
    let is_quoted = text.starts_with('`') && !text.contains(' ');
    if is_quoted { Some(message!("verbatim", text = text)) } else { entry(TOKENS, text) }
}

fn entry(ids: &[&'static str], english: &str) -> Option<Message> {
    ids.iter().map(|id| Message::new(id)).find(|message| message.english() == english)
}
