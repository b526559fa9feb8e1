//! Findings as the workflow commands that GitHub Actions shows as annotations.

use std::path::{Path, PathBuf};

use mazewise::Error;

use super::LevelSource;
use super::text::{self, Severity};
use crate::failure::Exit;
use crate::output::printable;
use crate::review::Review;
use crate::words::{language, said};

/// A file that fails has an error first.
pub fn findings(LevelSource { file, level }: &LevelSource, review: &Review) -> Vec<String> {
    let headline = String::from_iter(level.iter().map(|level| format!("{level}: "))) + &said(review.headline.clone());
    let items = text::paragraphs(review);
    let is_unexplained = review.exit() != Exit::Answered && !items.iter().any(|item| item.kind == Severity::Failure);
    let mut commands = Vec::from_iter(is_unexplained.then(|| command("error", file, "", &headline)));
    commands.extend(items.iter().map(|item| match item.kind {
        Severity::Failure => command("error", file, &format!(",title={}", property(&headline)), &item.lines.join("\n")),
        Severity::Warning => {
            command("warning", file, "", item.lines[0].trim_start_matches(&say!("check-warning", warning = "")))
        }
        Severity::Remark => command("notice", file, "", &item.lines[0]),
    }));
    commands
}

pub fn error(file: &Path, error: &Error) -> String {
    let place = error.place().map(|place| format!(",line={},col={}", place.line, place.column));
    let message = error.in_language(language()).join("\n");
    command("error", error.path().unwrap_or(file), &place.unwrap_or_default(), &message)
}

/// GitHub finds a file by its path from the repository's root, whatever folder the step runs in.
fn in_workspace(file: &Path) -> Option<PathBuf> {
    let workspace = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
    let file = file.canonicalize().or_else(|_| std::path::absolute(file)).ok()?;
    file.strip_prefix(workspace).ok().map(PathBuf::from)
}

fn command(level: &str, file: &Path, more: &str, message: &str) -> String {
    let file = &in_workspace(file).unwrap_or_else(|| file.into());
    let file = file.strip_prefix(".").unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("::{level} file={}{more}::{}\n", property(&file), data(message))
}

fn data(text: &str) -> String {
    let escaped = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&escaped)
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
