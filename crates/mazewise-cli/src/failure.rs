//! How the program ends, and how it reports what went wrong.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use mazewise::script::Stop;
use mazewise::{Language, Limit, Place};
use mazewise_judge::Unanswered;

use crate::limits::{kept_growing, why_stopped};
use crate::output::{note, printable, shown};
use crate::words::{language, said};

/// Over several files, a later one here beats an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    Limit,
    Failed,
    BadInput,
}

impl Exit {
    pub fn status(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
        }
    }
}

/// Something that ends a command without an answer, and with exit status 2 unless it is a limit.
#[derive(Debug)]
pub enum Failure {
    /// An error of the library, and what to call its source if that isn't a file.
    Input(mazewise::Error, String),
    Usage {
        message: String,
        help: String,
    },
    /// A script met a limit, which ends the command with status 3. A field may have kept growing.
    Stopped(Limit, Option<(String, i64)>),
    /// Standard output can't be written.
    Output(std::io::Error),
}

impl From<mazewise::Error> for Failure {
    fn from(error: mazewise::Error) -> Self {
        Self::Input(error, "<stdin>".into())
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Error(error) => error.into(),
            Stop::Limit(limit, growing) => Self::Stopped(limit, growing),
        }
    }
}

impl From<Unanswered> for Failure {
    fn from(cause: Unanswered) -> Self {
        match cause {
            Unanswered::Error(error) => error.into(),
            Unanswered::Limit(limit) => Self::Stopped(limit, None),
        }
    }
}

impl From<std::io::Error> for Failure {
    fn from(cause: std::io::Error) -> Self {
        Self::Output(cause)
    }
}

impl Failure {
    pub fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Usage { message: printable(&message.into()), help: printable(&help.into()) }
    }

    pub fn report(&self) -> Exit {
        crate::watchdog::claim_output();
        if let Self::Stopped(limit, growing) = self {
            let exit = crate::watchdog::report(*limit);
            growing.iter().for_each(|it| note(said(kept_growing(it))));
            return exit;
        }
        let _ = writeln!(anstream::stderr(), "{}", self.rendered(language(), &Renderer::styled()));
        Exit::BadInput
    }

    /// As [`report`](Self::report) prints it, without colour.
    pub fn in_words(&self, language: Language) -> String {
        self.rendered(language, &Renderer::plain())
    }

    fn rendered(&self, language: Language, renderer: &Renderer) -> String {
        let [error_label, help_label] = [message!("label-error"), message!("label-help")].map(|it| it.text(language));
        let title = |message: String| Level::ERROR.with_name(error_label.clone()).primary_title(message);
        let fix = |help: String| Level::HELP.with_name(help_label.clone()).message(help);
        let plain = |message: String, help: String| Group::with_title(title(message)).element(fix(help));
        let report = match self {
            Self::Stopped(limit, growing) => {
                let lines = std::iter::once(why_stopped(*limit)).chain(growing.iter().map(kept_growing));
                return Vec::from_iter(lines.map(|line| line.text(language))).join("\n");
            }
            Self::Usage { message, help } => plain(message.clone(), help.clone()),
            Self::Output(cause) => plain(
                message!("use-no-output", cause = cause.to_string()).text(language),
                message!("use-fix-no-output").text(language),
            ),
            Self::Input(error, source) => match (error.in_language(language), error.place(), error.path().map(shown)) {
                ([message, help], Some(place), path) => title(
                    message!("error-at", cause = message, line = place.line as u64, column = place.column as u64)
                        .text(language),
                )
                .element(snippet(place, path.unwrap_or_else(|| source.clone())))
                .element(fix(help)),
                ([message, help], None, Some(path)) => plain(format!("{path}: {message}"), help),
                ([message, help], None, None) => plain(message, help),
            },
        };
        renderer.render(&[report])
    }
}

fn snippet(place: &Place, path: String) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    let mut offsets = place.text.char_indices().map(|(offset, _)| offset).skip(place.column - 1);
    let [begin, end] = [offsets.next(), offsets.next()].map(|offset| offset.unwrap_or(place.text.len()));
    Snippet::source(&place.text).line_start(place.line).path(path).annotation(AnnotationKind::Primary.span(begin..end))
}
