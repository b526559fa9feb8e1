//! Findings as the workflow commands that GitHub Actions shows as annotations.

use std::path::Path;

use mazewise::Error;

use super::{Checked, text};
use crate::failure::Exit;
use crate::output::printable;

pub fn findings(file: &Path, checked: &Checked) -> String {
    let headline = text::headline(checked);
    let items = text::items(checked);
    let is_unexplained = checked.exit != Exit::Answered && !items.iter().any(|item| item.is_failure);
    let mut commands = String::from_iter(is_unexplained.then(|| command("error", file, "", &headline)));
    for item in items {
        commands += &match item.is_failure {
            true => command("error", file, &format!(",title={}", property(&headline)), &item.lines.join("\n")),
            false => command("warning", file, "", item.lines[0].trim_start_matches("warning: ")),
        };
    }
    commands
}

pub fn error(file: &Path, error: &Error) -> String {
    let place = error.place().map(|place| format!(",line={},col={}", place.line, place.column));
    let message = format!("{}\n{}", error.message(), error.help());
    command("error", error.path().unwrap_or(file), &place.unwrap_or_default(), &message)
}

fn command(level: &str, file: &Path, more: &str, message: &str) -> String {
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
