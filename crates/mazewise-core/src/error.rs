//! The one error type: what is wrong, where, and how to mend it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use crate::language::printable;
use crate::language::{Argument, Language, Message};

/// An error whose cause and fix are these entries of the word tables, with these values for their blanks.
#[doc(hidden)]
#[macro_export]
macro_rules! told {
    ($cause:literal, $fix:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        let cause = $crate::message!($cause $(, $name = $value)*);
        let fix = cause.beside($fix);
        $crate::error::Error::new(cause, fix)
    }};
}

/// Input that can't be used: a bad file, an impossible setting, a malformed route.
///
/// "No route" and "stopped at a limit" are not errors; see [`Status`](crate::Status).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: Sentence,
    fix: Sentence,
    path: Option<PathBuf>,
    place: Option<Place>,
    subject: Option<Subject>,
    /// The place is in a level, so the map that the level names isn't to blame.
    is_in_level: bool,
}

/// A message whose English is written on first use, since many errors are made and never shown.
#[derive(Clone)]
struct Sentence {
    message: Message,
    english: OnceLock<String>,
}

impl Sentence {
    fn new(words: Argument) -> Self {
        Self { message: words.into_message(), english: OnceLock::new() }
    }

    fn english(&self) -> &str {
        self.english.get_or_init(|| self.message.english())
    }
}

impl PartialEq for Sentence {
    fn eq(&self, other: &Self) -> bool {
        self.message == other.message
    }
}

impl Eq for Sentence {}

impl fmt::Debug for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.english().fmt(f)
    }
}

/// Where in a text an [`Error`] lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The whole line, without its ending.
    pub text: String,
}

impl Place {
    /// Byte `offset` of `text`, which is line number `line`.
    fn on_line(line: usize, text: &str, offset: usize) -> Self {
        let column = text.char_indices().take_while(|&(at, _)| at < offset).count() + 1;
        Self { line, column, text: printable(text.trim_end_matches(['\r', '\n'])) }
    }

    /// Byte `offset` of a whole document.
    pub(crate) fn at(document: &str, offset: usize) -> Self {
        let offset = document.floor_char_boundary(offset);
        let begin = document[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = document[..begin].matches('\n').count() + 1;
        Self::on_line(line, document[begin..].lines().next().unwrap_or(""), offset - begin)
    }
}

/// The part of a maze that failed validation, so that a reader can point at it in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// A setting, by its dotted name in a level file.
    Setting(&'static str),
    /// The file holds these separate levels, and one must be picked.
    Levels(Vec<String>),
    /// The rules are a script.
    Script(Arc<ScriptedLevel>),
    /// An entry of a table whose keys are the user's.
    Entry {
        table: &'static str,
        name: String,
    },
    /// A property of the tile with this fingerprint.
    Property {
        tile: u64,
        key: &'static str,
    },
    PatrolCell {
        patrol: usize,
        entry: usize,
    },
}

/// A map, and the script that has its rules.
#[derive(Debug, PartialEq, Eq)]
pub struct ScriptedLevel {
    pub script: String,
    pub path: PathBuf,
    pub map: String,
    /// The bits of the least and the most time that the level expects.
    pub expected: Option<[u64; 2]>,
}

impl Error {
    /// If the input was refused because its rules are a script, that script and its map.
    #[doc(hidden)]
    pub fn scripted(&self) -> Option<&ScriptedLevel> {
        if let Some(Subject::Script(level)) = self.subject() { Some(level) } else { None }
    }

    /// Each is a [`Message`], or a plain string that is the same in every language.
    #[doc(hidden)]
    pub fn new(cause: impl Into<Argument>, fix: impl Into<Argument>) -> Self {
        Self(Box::new(Details {
            cause: Sentence::new(cause.into()),
            fix: Sentence::new(fix.into()),
            path: None,
            place: None,
            subject: None,
            is_in_level: false,
        }))
    }

    #[doc(hidden)]
    pub fn told([cause, fix]: [Message; 2]) -> Self {
        Self::new(cause, fix)
    }

    #[doc(hidden)]
    pub fn unreadable(cause: std::io::Error) -> Self {
        match cause.kind() {
            std::io::ErrorKind::NotFound => told!("error-no-file", "fix-file"),
            _ => told!("error-unreadable", "fix-file", cause = system_cause(&cause)),
        }
    }

    pub(crate) fn placed(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Points at byte `offset` of `text`, which is line number `line`.
    pub(crate) fn on_line(self, line: usize, text: &str, offset: usize) -> Self {
        self.placed(Place::on_line(line, text, offset))
    }

    /// Points at byte `offset` of a whole document.
    #[doc(hidden)]
    pub fn at(self, document: &str, offset: usize) -> Self {
        self.placed(Place::at(document, offset))
    }

    /// Says that the place is in a level, which may have come from no file.
    #[doc(hidden)]
    pub fn in_level(mut self, path: Option<&Path>) -> Self {
        self.0.is_in_level = true;
        self.0.path = path.map(Path::to_owned);
        self
    }

    /// Names the file, unless the error already lies in another.
    #[doc(hidden)]
    pub fn in_file(mut self, path: &Path) -> Self {
        if !self.0.is_in_level {
            self.0.path.get_or_insert_with(|| path.to_owned());
        }
        self
    }

    pub(crate) fn about(mut self, subject: Subject) -> Self {
        self.0.subject = Some(subject);
        self
    }

    /// If the file was refused for holding several levels, what to call each in [`Loader::level`](crate::Loader::level).
    pub fn levels(&self) -> &[String] {
        if let Some(Subject::Levels(names)) = self.subject() { names } else { &[] }
    }

    pub(crate) fn subject(&self) -> Option<&Subject> {
        self.0.subject.as_ref()
    }

    /// The cause.
    pub fn message(&self) -> &str {
        self.0.cause.english()
    }

    /// The cause, in whatever language it is then told.
    #[doc(hidden)]
    pub fn cause(&self) -> Message {
        self.0.cause.message.clone()
    }

    /// The fix.
    pub fn help(&self) -> &str {
        self.0.fix.english()
    }

    /// The fix, in whatever language it is then told.
    #[doc(hidden)]
    pub fn fix(&self) -> Message {
        self.0.fix.message.clone()
    }

    /// The cause and the fix. What another library says of a damaged file stays in English.
    pub fn in_language(&self, language: Language) -> [String; 2] {
        [&self.0.cause, &self.0.fix].map(|sentence| sentence.message.text(language))
    }

    /// The file, if the input came from one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line and column, if the input was text.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", printable(&path.to_string_lossy()))?;
        }
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        write!(f, "{}; {}", self.message(), self.help())
    }
}

impl std::error::Error for Error {}

/// What the system says of a file. A table may have its own words for the commonest kinds.
pub(crate) fn system_cause(cause: &std::io::Error) -> Message {
    message!("level-system-cause", kind = format!("{:?}", cause.kind()), cause = cause.to_string())
}

/// The one of the `known` words that `word` is most like, if it is much like any.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let plain = |word: &str| word.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let word = plain(word);
    // Jaro-Winkler sees no likeness in a short word with two letters swapped.
    let is_slip = |other: &str| word.len() > 2 && strsim::damerau_levenshtein(&word, other) == 1;
    let likeness = |other: &str| strsim::jaro_winkler(&word, other).max(if is_slip(other) { 0.85 } else { 0.0 });
    let rated = known.iter().map(|&other| (likeness(&plain(other)), other));
    rated.filter(|&(likeness, _)| likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}

/// Help for a word that isn't among the `known`: the nearest, or else all of them.
pub fn suggest(word: &str, known: &[&str]) -> Message {
    match nearest(word, known) {
        Some(nearest) => message!("level-did-you-mean", nearest = nearest),
        None => message!("level-use-one-of", names = known.join("`, `")),
    }
}
