//! Keeps long lists out of the TOML tree, which costs about 360 bytes for each `[row, column]`.
//!
//! ```text
//! the document     path = [[1, 2], [1, 3], … [9, 9], [0x9, 8], [9, 7], … [1, 1]]
//!                          '------- a run --------'            '--- a run ----'
//! what is parsed   path = [0, [0x9, 8], 0]
//! ```
//!
//! A run is a stretch of [plain items](super::plain_items). It is valid TOML wherever one item is, so swapping it for
//! one neither makes nor hides an error. All else is left to the parser. A run's items are read from the document when
//! they are asked for.
//!
//! The rows of a large map are lifted out of their string too, since the parser checks a string a byte at a time.

use crate::budget::is_enabled;
use std::borrow::Cow;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::plain_items::{after_blanks, after_item};

const PLACEHOLDER: &str = "0";
/// A shorter run saves too little.
const FEWEST_ITEMS: usize = 4;
/// Far deeper than a level goes, and short of the parser's limit, which a run must not hide a pair from.
const DEEPEST: usize = 16;
/// Lifting copies the rest of the document, which doesn't pay if that is this many times the runs' length.
const MOST_COPIED: usize = 64;

/// A shorter map saves too little.
const SHORTEST_ROWS: usize = 1000;
const BEFORE_ROWS: &str = "'''\n";

/// Plain items in a row, in one list; or the rows of a map, which count as none.
pub struct LongList {
    /// In the document, from the first item to the last.
    pub span: Range<usize>,
    pub count: usize,
    /// Where its placeholder is, in the shortened text.
    placeholder: usize,
}

#[derive(PartialEq)]
enum Bracket {
    List,
    Table,
    /// Or any other bracket where no value belongs.
    Header,
}

/// A TOML document with its runs lifted out.
pub struct Shortened<'a> {
    pub document: &'a str,
    /// What the parser is given.
    pub text: Cow<'a, str>,
    runs: Vec<LongList>,
    /// Where each `[[table]]` header begins in the document.
    pub list_headers: Vec<usize>,
}

impl<'a> Shortened<'a> {
    pub fn new(document: &'a str) -> Self {
        let mut shortened = Self { document, text: document.into(), runs: Vec::new(), list_headers: Vec::new() };
        shortened.scan();
        let lifted: usize = shortened.runs.iter().map(|run| run.span.len()).sum();
        if lifted <= document.len() / MOST_COPIED || !is_enabled("long_lists") {
            shortened.runs.clear();
            return shortened;
        }
        let mut text = String::with_capacity(document.len() - lifted + shortened.runs.len() * PLACEHOLDER.len());
        let mut copied = 0;
        for run in &mut shortened.runs {
            text += &document[copied..run.span.start];
            run.placeholder = text.len();
            text += PLACEHOLDER;
            copied = run.span.end;
        }
        text += &document[copied..];
        shortened.text = text.into();
        shortened
    }

    /// The parser's own lexer finds the lists, so that nothing in a string or a comment is taken for one.
    fn scan(&mut self) {
        use TokenKind::*;
        let document = self.document;
        let mut brackets = Vec::new();
        let mut previous = Eof;
        let mut lexed_from = 0;
        let mut lexer = Source::new(document).lex();
        while let Some(token) = lexer.next()
            && brackets.len() <= DEEPEST
        {
            let at = lexed_from + token.span().start();
            let in_list = brackets.last() == Some(&Bracket::List);
            let is_value = in_list || previous == Equals && brackets.last() != Some(&Bracket::Header);
            let is_item = in_list && matches!(previous, LeftSquareBracket | Comma);
            let mut kind = token.kind();
            if is_item && let Some(run) = run_from(document.as_bytes(), at) {
                lexed_from = run.span.end;
                lexer = Source::new(&document[lexed_from..]).lex();
                self.runs.push(run);
                kind = Atom;
            }
            match kind {
                Whitespace | Comment => continue,
                MlLiteralString => self.runs.extend(rows_in(document, at..lexed_from + token.span().end())),
                Newline if !brackets.is_empty() => continue,
                LeftSquareBracket if is_value => brackets.push(Bracket::List),
                LeftCurlyBracket if is_value => brackets.push(Bracket::Table),
                LeftSquareBracket | LeftCurlyBracket => {
                    if brackets.is_empty() && document[at..].starts_with("[[") {
                        self.list_headers.push(at);
                    }
                    brackets.push(Bracket::Header);
                }
                RightSquareBracket | RightCurlyBracket => _ = brackets.pop(),
                _ => {}
            }
            previous = kind;
        }
    }

    /// The run whose placeholder is at this offset of the shortened text.
    pub fn run_at(&self, offset: usize) -> Option<&LongList> {
        let nth = self.runs.binary_search_by_key(&offset, |run| run.placeholder).ok()?;
        Some(&self.runs[nth])
    }

    /// The value of the string that begins at this offset of the shortened text, if it was lifted out.
    pub fn rows_at(&self, offset: usize) -> Option<&'a str> {
        let run = self.run_at(offset + BEFORE_ROWS.len()).filter(|run| run.count == 0)?;
        Some(&self.document[run.span.clone()])
    }

    /// Where an offset of the shortened text is in the document.
    pub fn original(&self, offset: usize) -> usize {
        let earlier = self.runs.partition_point(|run| run.placeholder < offset);
        match self.runs[..earlier].last() {
            Some(run) => run.span.end + (offset - run.placeholder - PLACEHOLDER.len()),
            None => offset,
        }
    }
}

/// The text of the multi-line literal string at `span`, if it is long, and plainly valid and stands for itself.
fn rows_in(document: &str, span: Range<usize>) -> Option<LongList> {
    let rows = document[span.clone()].strip_prefix(BEFORE_ROWS)?.strip_suffix("'''")?;
    let is_plain = |byte: u8| (byte >= b' ') & (byte != b'\'') & (byte != 0x7f) | (byte == b'\n');
    let is_lifted = rows.len() >= SHORTEST_ROWS && rows.bytes().fold(true, |all, byte| all & is_plain(byte));
    let start = span.start + BEFORE_ROWS.len();
    is_lifted.then(|| LongList { span: start..start + rows.len(), count: 0, placeholder: 0 })
}

fn run_from(text: &[u8], start: usize) -> Option<LongList> {
    let mut run = LongList { span: start..start, count: 0, placeholder: 0 };
    let mut at = start;
    while let Some(end) = after_item(text, at) {
        let next = after_blanks(text, end);
        // Anything else means that the item goes on, as in `1.5`, or that a comma is missing.
        let Some(mark @ (b',' | b']')) = text.get(next) else { break };
        run.span.end = end;
        run.count += 1;
        if *mark == b']' {
            break;
        }
        at = after_blanks(text, next + 1);
    }
    (run.count >= FEWEST_ITEMS).then_some(run)
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use toml::Spanned;
    use toml::de::{DeTable, DeValue};

    use super::*;
    use crate::format::plain_items::plain_items;

    const DOCUMENT: &str = "a = [[1, 2], [30,4,], # é, [5, 6]\r\n [ 0 ,\n7 ], [true, 8], [9, 9], 1, false,]\n\
        b = '''\nc = [1, 2, 3, 4, 5]'''\n# d = [1, 2, 3, 4, 5]\n[[e]]\nf = [1, 2, 3, 4, 5.5, 6, 7, 8, 9, 10]\n\
        [g]\n1 = { 2 = [[1, 0, 0, 1, 1], \"[1, 2, 3, 4]\", { 3 = [0, 0, 0, 0] }], 4 = 5 }\n";
    const PIECES: [&str; 24] = [
        "",
        "[",
        "]",
        "{",
        "}",
        ",",
        "=",
        ".",
        "#",
        "'",
        "\"",
        "'''",
        "\n",
        "\r",
        " ",
        "0",
        "1",
        "-",
        "_",
        "e",
        "\u{7f}",
        "\u{feff}",
        "1, 2, 3, 4,",
        "1979-05-27 ",
    ];

    /// Lists the span of each key and value, as it is in the document.
    fn spans(value: &Spanned<DeValue>, document: &str, shortened: &Shortened, found: &mut Vec<Range<usize>>) {
        let original = |span: Range<usize>| shortened.original(span.start)..shortened.original(span.end);
        if let Some(run) = shortened.run_at(value.span().start) {
            assert_eq!(plain_items(document, run.span.clone()).count(), run.count);
            for item in plain_items(document, run.span.clone()) {
                found.push(item.clone());
                if document[item.clone()].starts_with('[') {
                    found.extend(plain_items(document, item.start + 1..item.end - 1));
                }
            }
            return;
        }
        found.push(original(value.span()));
        for item in value.get_ref().as_array().into_iter().flatten() {
            spans(item, document, shortened, found);
        }
        for (key, entry) in value.get_ref().as_table().into_iter().flatten() {
            found.push(original(key.span()));
            spans(entry, document, shortened, found);
        }
    }

    fn meaning(document: &str, shortened: &Shortened) -> Result<Vec<Range<usize>>, (String, Option<usize>)> {
        let place = |error: &toml::de::Error| error.span().map(|span| shortened.original(span.start));
        let root = DeTable::parse(&shortened.text).map_err(|error| (error.message().into(), place(&error)))?;
        let mut found = Vec::new();
        spans(&Spanned::new(root.span(), DeValue::Table(root.into_inner())), document, shortened, &mut found);
        Ok(found)
    }

    #[track_caller]
    fn assert_means_the_same(document: &str) {
        let whole = Shortened { document, text: document.into(), runs: Vec::new(), list_headers: Vec::new() };
        assert_eq!(meaning(document, &Shortened::new(document)), meaning(document, &whole), "{document:?}");
    }

    #[test]
    fn only_runs_in_lists_are_lifted() {
        let left = "a = [0,]\nb = '''\nc = [1, 2, 3, 4, 5]'''\n# d = [1, 2, 3, 4, 5]\n[[e]]\nf = [0, 5.5, 0]\n\
            [g]\n1 = { 2 = [[0], \"[1, 2, 3, 4]\", { 3 = [0] }], 4 = 5 }\n";
        assert_eq!(Shortened::new(DOCUMENT).text, left);
    }

    #[test]
    fn a_large_map_is_not_copied_for_a_small_list() {
        let document = format!("map = '{}'\ngoal = [1, 2, 3, 4]", ".".repeat(10_000));
        assert!(matches!(Shortened::new(&document).text, Cow::Borrowed(_)));
    }

    #[test]
    fn lifting_changes_no_value_and_no_error() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..50_000 {
            let mut document = DOCUMENT.to_owned();
            for _ in 0..rng.random_range(1..4) {
                let start = document.floor_char_boundary(rng.random_range(0..=document.len()));
                let end = document.floor_char_boundary(start + rng.random_range(0..3));
                document.replace_range(start..end, PIECES.choose(&mut rng).unwrap());
            }
            assert_means_the_same(&document);
        }
        for depth in 1..100 {
            assert_means_the_same(&format!("a = {}{}{}", "[".repeat(depth), "[1, 2], ".repeat(9), "]".repeat(depth)));
        }
    }
}
