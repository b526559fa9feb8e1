//! Runs the user's program, without a shell, and leaves nothing of it running.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use mazewise::Error;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::memory::{self, Processes};
use crate::output::shown;
use crate::signals;

pub struct Program {
    pub words: Vec<OsString>,
}

/// What one run may take. Sizes are in bytes.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Of each stream. The rest is read and dropped, so that the program never blocks.
    pub output: usize,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
}

pub struct Run {
    pub ending: Ending,
    pub output: String,
    /// Standard error, if the program crashed.
    pub errors: String,
    pub elapsed: Duration,
}

impl Program {
    /// `words` is the program and then its arguments.
    pub fn new(words: &[OsString]) -> Result<Self, Error> {
        let name = Path::new(&words[0]);
        if let Some(help) = how_to_compile(name) {
            return Err(Error::new(say!("run-source", name = shown(name)), help));
        }
        Ok(Self { words: words.to_vec() })
    }

    /// Whether it runs on a collector that sizes its heap by the machine, and not by its need.
    pub fn has_lazy_heap(&self) -> bool {
        let mut names = self.words.iter().filter_map(|word| Path::new(word).file_stem());
        names.any(|name| {
            ["java", "kotlin", "node", "dotnet", "pypy", "pypy3"].iter().any(|it| name.eq_ignore_ascii_case(it))
        })
    }

    /// The program has a process group of its own, which Ctrl-C doesn't reach, so it must be ended from here.
    pub fn run(&self, input: &str, allowed: Allowed) -> Result<Run, Error> {
        signals::deferred(|| self.run_to_its_end(input, allowed))
    }

    fn run_to_its_end(&self, input: &str, allowed: Allowed) -> Result<Run, Error> {
        let mut command = Command::new(&self.words[0]);
        let input = input_file(input)
            .map_err(|cause| mazewise_core::told!("use-temporary", "use-fix-temporary", cause = cause.to_string()))?;
        command.args(&self.words[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        bequeath_stack(allowed.stack);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // The system then ends the job when its handle closes, which it does however this process dies.
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
        memory::forget_own_peak();
        let mut child = command.spawn().map_err(|cause| self.cant_run(&cause))?;
        let began = Instant::now();
        let output = drain(child.stdout().take(), allowed.output);
        let errors = drain(child.stderr().take(), allowed.output);
        let mut processes = Processes::of(child.id());
        let ending = wait(child.inner_mut(), &mut processes, began, allowed);
        let elapsed = began.elapsed();
        // Also after a normal end, for what it left in the background. This fails only if nothing is left.
        let _ = child.start_kill().and_then(|()| child.wait());
        processes.kill();
        let ending = ending.map_err(|cause| self.cant_run(&cause))?;
        let has_crashed = matches!(ending, Ending::Exited(status) if !status.success());
        Ok(Run {
            ending,
            output: collect(&output),
            errors: if has_crashed { collect(&errors) } else { String::new() },
            elapsed,
        })
    }

    fn cant_run(&self, cause: &io::Error) -> Error {
        let name = Path::new(&self.words[0]);
        let is_missing = cause.kind() == ErrorKind::NotFound;
        let has_ending = |wanted: &str| name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
        let python = if cfg!(windows) { "python" } else { "python3" };
        let help = if is_missing && !name.is_absolute() && !name.exists() && name.to_string_lossy().contains(' ') {
            say!("run-fix-words")
        } else if has_ending("py") {
            say!("run-fix-interpreter", command = format!("{python} {}", shown(name)))
        } else if has_ending("class") {
            say!("run-fix-interpreter", command = format!("java {}", name.file_stem().unwrap_or_default().display()))
        } else if is_missing && name.is_file() && name.components().count() == 1 {
            say!("run-fix-folder", command = shown(&Path::new(".").join(name)))
        } else if is_missing {
            say!("run-fix-missing")
        } else {
            say!("run-fix-program", python = python)
        };
        let message = match is_missing {
            true => say!("run-missing", name = shown(name)),
            false => say!("run-failed", name = shown(name), cause = cause.to_string()),
        };
        Error::new(message, help)
    }
}

/// A child starts with its parent's limit. On Windows, a program's own file says how large its stack is.
#[cfg(unix)]
fn bequeath_stack(bytes: u64) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Stack).maximum;
    // If the system refuses, the program gets the usual stack.
    let _ = setrlimit(Resource::Stack, Rlimit { current: Some(bytes.min(maximum.unwrap_or(bytes))), maximum });
}

fn wait(
    child: &mut dyn ChildWrapper,
    processes: &mut Processes,
    began: Instant,
    allowed: Allowed,
) -> io::Result<Ending> {
    /// No program fills the memory sooner, and most are done by then.
    const BEFORE_WEIGHING: Duration = Duration::from_millis(20);
    loop {
        let elapsed = began.elapsed();
        if let Some((status, peak)) = memory::try_wait(child)? {
            return Ok(if peak > Some(allowed.memory) { Ending::OutOfMemory } else { Ending::Exited(status) });
        } else if elapsed >= allowed.time || signals::is_interrupted() {
            return Ok(Ending::OutOfTime);
        } else if elapsed > BEFORE_WEIGHING && processes.use_more_than(allowed.memory) {
            return Ok(Ending::OutOfMemory);
        }
        thread::sleep((elapsed / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)));
    }
}

fn how_to_compile(source: &Path) -> Option<String> {
    let (file, binary) = (source.display(), if cfg!(windows) { r".\a.exe" } else { "./a.out" });
    let (compile, run) = match source.extension()?.to_ascii_lowercase().to_str()? {
        "cpp" | "cc" | "cxx" | "c++" => (format!("g++ -O2 {file}"), binary.into()),
        "c" => (format!("gcc -O2 {file}"), binary.into()),
        "rs" => (format!("rustc -O {file} -o {binary}"), binary.into()),
        "go" => (format!("go build -o {binary} {file}"), binary.into()),
        "java" => (format!("javac -d . {file}"), format!("java {}", source.file_stem()?.display())),
        _ => return None,
    };
    Some(say!("run-fix-source", compile = compile, command = run))
}

/// A file, as on a judge. Unlike a pipe, it doesn't mind if the program never reads it.
fn input_file(input: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

fn drain(stream: Option<impl Read + Send + 'static>, most: usize) -> Receiver<Vec<u8>> {
    let (sender, pieces) = channel();
    thread::spawn(move || {
        let mut kept = stream?.take(most as u64);
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = kept.read(&mut buffer) {
            let _ = sender.send(buffer[..length].to_vec());
        }
        // Marks the cut, so that what follows a right answer and a flood of spaces isn't overlooked.
        if io::copy(&mut kept.into_inner(), &mut io::sink()).ok()? > 0 {
            sender.send("…".into()).ok()?;
        }
        Some(())
    });
    pieces
}

/// Reads to the stream's end, or until it falls silent: a process that left the group can hold it open for ever.
fn collect(pieces: &Receiver<Vec<u8>>) -> String {
    let mut bytes = Vec::new();
    while let Ok(piece) = pieces.recv_timeout(Duration::from_millis(if bytes.is_empty() { 1000 } else { 100 })) {
        bytes.extend(piece);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
