//! Writing to the standard streams and to files.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;

use mazewise::script::Data;
use mazewise::{Cell, Format, Limit};
use serde_json::Value;

use crate::failure::{Exit, Failure};
use crate::words::Message;
use crate::{signals, watchdog};

pub fn stdout() -> impl Write {
    watchdog::claim_output();
    BufWriter::new(Unheeded(io::stdout().lock()))
}

/// Drops what a closed pipe won't take, so that a command still ends quietly with its true exit status.
struct Unheeded<W>(W);

fn unless_closed<T>(outcome: io::Result<T>, instead: T) -> io::Result<T> {
    outcome.or_else(|cause| if cause.kind() == ErrorKind::BrokenPipe { Ok(instead) } else { Err(cause) })
}

impl<W: Write> Write for Unheeded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// Prints one line of results.
pub fn print(line: impl Display) -> io::Result<()> {
    let mut out = stdout();
    writeln!(out, "{line}")?;
    out.flush()
}

/// The JSON of a command that was stopped, with null for each of its `fields`.
pub fn print_stopped(fields: &[&str], limit: Limit) -> Exit {
    let value = |field| if field == "status" { r#""limit""# } else { "null" };
    let fields = String::from_iter(fields.iter().map(|&field| format!(r#""{field}":{},"#, value(field))));
    let _ = print(format_args!(r#"{{{fields}"limit":"{limit}"}}"#));
    Exit::Limit
}

/// Has [`print_stopped`] answer if the watchdog ends a command that `is_json`.
pub fn json_on_limit(is_json: bool, fields: &'static [&str]) {
    if is_json {
        watchdog::on_limit(move |limit| print_stopped(fields, limit));
    }
}

pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", say!("note", text = text.to_string()));
}

/// A note that would only be noise in a judge's or a script's log.
pub fn note_at_terminal(text: impl FnOnce() -> String) {
    if io::stderr().is_terminal() {
        note(text());
    }
}

/// Escapes control characters, so that users' text can't drive a terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|symbol| if symbol.is_control() { symbol.escape_default().collect() } else { String::from(symbol) })
        .collect()
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// How sentences about a maze number its cells.
pub fn numbering(format: Format) -> String {
    if format.is_contest() { say!("cells-from-one") } else { say!("cells-from-zero") }
}

/// A route for a person to read, without the middle of a very long one.
pub fn abridged(route: &impl Display) -> String {
    const SHOWN: usize = 100;
    let text = route.to_string();
    match text.split(' ').collect::<Vec<_>>() {
        runs if runs.len() <= 3 * SHOWN => text.clone(),
        runs => {
            say!("route-abridged", first = runs[..SHOWN].join(" "), last = runs[runs.len() - SHOWN..].join(" "))
        }
    }
}

/// A JSON number with the digits that the program prints, or null.
pub fn json_time(time: Option<impl Display>) -> Value {
    time.and_then(|time| time.to_string().parse().ok()).unwrap_or(Value::Null)
}

pub fn json_field(field: &Data) -> Value {
    match field {
        Data::Bool(flag) => (*flag).into(),
        Data::Int(number) => (*number).into(),
        Data::Text(text) => text.as_str().into(),
        Data::Tuple(parts) => parts.iter().map(json_field).collect(),
        _ => Value::Null,
    }
}

pub fn json_cell(cell: Cell) -> Value {
    [cell.row, cell.column].into()
}

/// Why the system refused something.
pub fn trouble(kind: ErrorKind) -> Message {
    match kind {
        ErrorKind::PermissionDenied => message!("use-denied"),
        ErrorKind::IsADirectory => message!("use-is-folder"),
        ErrorKind::NotADirectory => message!("use-not-folder"),
        ErrorKind::StorageFull => message!("use-disk-full"),
        ErrorKind::ReadOnlyFilesystem => message!("use-read-only"),
        ErrorKind::AddrInUse => message!("use-port-taken"),
        _ => message!("verbatim", text = kind.to_string()),
    }
}

/// Replaces the file only once all of it is written, so a failure leaves an existing one whole.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    watchdog::claim_output();
    let existing = path.metadata().ok();
    let is_device = existing.as_ref().is_some_and(|existing| !existing.is_file());
    let replace = || -> io::Result<()> {
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        // Made with the usual permissions, not a temporary file's private ones.
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(bytes)?;
        existing.map_or(Ok(()), |existing| file.as_file().set_permissions(existing.permissions()))?;
        if signals::is_interrupted() {
            return Ok(());
        }
        file.persist(path).map(drop).map_err(|failed| failed.error)
    };
    let written = if is_device { std::fs::write(path, bytes) } else { signals::deferred(replace) };
    written.map_err(|cause| {
        let cause = if cause.kind() == ErrorKind::NotFound { message!("use-no-folder") } else { trouble(cause.kind()) };
        Failure::usage(say!("use-unwritable", file = shown(path), cause = cause), say!("use-fix-unwritable"))
    })
}
