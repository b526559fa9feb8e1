//! Parses the TOML of a level, or of a file of rules.

use std::collections::BTreeSet;
use std::path::Path;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::level_keys::KEYS;
use super::lines::{UNDECODED, is_space, not_text};
use super::long_lists::Shortened;
use super::rule_keys::{MOST_PATROLS, too_many_patrols};
use super::tile_table::{Meaning, read_meaning};
use super::toml_value::Value;
use crate::error::Error;
use crate::language::Message;
use crate::maze::Tile;

/// Gives `read` the whole level, whose keys are known ones.
pub fn with_root<T>(
    document: &str,
    path: Option<&Path>,
    read: impl FnOnce(Value) -> Result<T, Error>,
) -> Result<T, Error> {
    let blame = |error: Error| error.in_level(path);
    check_decoded(document).map_err(blame)?;
    let as_written = Shortened::new(document);
    check_patrol_count(&as_written).map_err(blame)?;
    if let Ok(root) = parse(&as_written) {
        return read(Value::root(&as_written, &root, path).table(&KEYS)?);
    }
    let tidied = with_plain_spaces(document);
    let tidied = Shortened::new(&tidied);
    read(Value::root(&tidied, &parse(&tidied).map_err(blame)?, path).table(&KEYS)?)
}

/// Reads a tile as a level's legend writes it. A start or a goal is no tile.
///
/// ```
/// # use mazewise_core as mazewise;
/// use mazewise::Tile;
///
/// assert_eq!("{ key = 'red', ice = true }".parse(), Ok(Tile::Key("red".into()).ice()));
/// ```
impl FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shortened = Shortened::new(text.trim());
        let parsed = DeValue::parse(&shortened.text).map_err(|error| not_toml(&error, &shortened))?;
        let value = Value::root(&shortened, &parsed, None).named("tile");
        match read_meaning(value)? {
            Meaning { tile, end: None } => Ok(tile),
            _ => Err(value.error(message!("level-end-as-tile"), message!("level-fix-end-as-tile"))),
        }
    }
}

/// Comes before parsing, since each table takes about a kilobyte of the tree.
fn check_patrol_count(level: &Shortened) -> Result<(), Error> {
    let is_patrol = |&at: &usize| level.document[at..].starts_with("[[patrol]]");
    let headers: Vec<usize> = level.list_headers.iter().copied().filter(is_patrol).collect();
    if headers.len() > MOST_PATROLS {
        return Err(too_many_patrols().at(level.document, headers[0]));
    }
    Ok(())
}

fn parse<'a>(level: &'a Shortened) -> Result<Spanned<DeValue<'a>>, Error> {
    let root = DeTable::parse(&level.text).map_err(|error| not_toml(&error, level))?;
    Ok(Spanned::new(root.span(), DeValue::Table(root.into_inner())))
}

/// A comment is never read, so it may be in any encoding.
fn check_decoded(document: &str) -> Result<(), Error> {
    if !document.contains(UNDECODED) {
        return Ok(());
    }
    for token in toml_parser::Source::new(document).lex().filter(|token| token.kind() != TokenKind::Comment) {
        let begin = token.span().start();
        if let Some(offset) = document[begin..token.span().end()].find(UNDECODED) {
            return Err(not_text().at(document, begin + offset));
        }
    }
    Ok(())
}

fn not_toml(error: &toml::de::Error, level: &Shortened) -> Error {
    let offset = error.span().map_or(0, |span| level.original(span.start));
    let before = level.document.get(..offset).unwrap_or("");
    let help = match before.rsplit('"').next() {
        Some(quoted) if quoted.contains('\\') && !quoted.contains('\n') => BACKSLASH,
        _ => message!("level-fix-toml"),
    };
    // The parser's faults have no codes, so a table tells them apart by their opening words.
    let kind = error.message().split(',').next().unwrap_or("").replace(' ', "-");
    Error::new(message!("level-toml", kind = kind, cause = error.message()), help).at(level.document, offset)
}

pub(super) const BACKSLASH: Message = message!("level-fix-backslash");

/// TOML knows only ASCII spaces, and a level copied from a web page has others. Those in quotes may be symbols.
fn with_plain_spaces(document: &str) -> String {
    let is_quoted = |space: char| ['"', '\''].iter().any(|quote| document.contains(&format!("{quote}{space}{quote}")));
    let spaces: BTreeSet<char> = document.chars().filter(|&symbol| is_space(symbol) && !symbol.is_ascii()).collect();
    document.replace(&Vec::from_iter(spaces.into_iter().filter(|&space| !is_quoted(space)))[..], " ")
}
