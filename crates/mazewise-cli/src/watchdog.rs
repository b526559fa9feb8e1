//! Holds the whole command to its limits.
//!
//! A search stops itself at a limit, and says what it knows. Reading, replaying and drawing don't, so a thread watches
//! the clock and the process's memory, and ends the process a little past a limit. Once the command has begun to give
//! its answer, it is left to finish.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use mazewise::Limit;
use mazewise_search::budget::free_memory;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::failure::Exit;
use crate::limits::stopped;
use crate::output::note;

const THREAD_NAME: &str = "watchdog";
const BETWEEN_LOOKS: Duration = Duration::from_millis(5);
/// A search that has stopped at a limit needs this much more to wind down and to report.
const SPARE_TIME: Duration = Duration::from_millis(200);
const SPARE_BYTES: u64 = 12 << 20;

type OnLimit = Box<dyn Fn(Limit) -> Exit + Send>;

/// Whether it is the watchdog that gives the answer, or the command. The first to begin decides.
static WATCHDOG_ANSWERS: OnceLock<bool> = OnceLock::new();
static REPORT: Mutex<Option<OnLimit>> = Mutex::new(None);

/// Without `bytes`, the command may have most of what is free, which is more than a search will take.
pub fn start(deadline: Option<Instant>, bytes: Option<u64>) {
    let watch = move || {
        let Some(limit) = wait_for_limit(deadline, bytes) else { return };
        claim_output();
        std::process::exit(report(limit).status().into());
    };
    // If the system refuses a thread, the searches still keep to their limits.
    let _ = thread::Builder::new().name(THREAD_NAME.into()).spawn(watch);
}

/// Gives the answer of a command that was stopped.
pub fn report(limit: Limit) -> Exit {
    let report = REPORT.lock().unwrap_or_else(PoisonError::into_inner).take();
    let exit = report.map_or(Exit::Limit, |report| report(limit));
    note(stopped(limit));
    exit
}

/// Says what to print in place of the answer if the watchdog ends the command.
pub fn on_limit(report: impl Fn(Limit) -> Exit + Send + 'static) {
    *REPORT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(report));
}

/// Comes before any output, so that the command and the watchdog never both answer. The later one waits here until the
/// process ends.
pub fn claim_output() {
    let is_watchdog = thread::current().name() == Some(THREAD_NAME);
    while *WATCHDOG_ANSWERS.get_or_init(|| is_watchdog) != is_watchdog {
        thread::park();
    }
}

/// `None` if the command begins to answer first.
fn wait_for_limit(deadline: Option<Instant>, bytes: Option<u64>) -> Option<Limit> {
    if deadline.is_none() && bytes.is_none() {
        // Most commands are done by then, and none has filled the machine.
        thread::sleep(10 * BETWEEN_LOOKS);
    }
    let most = bytes.map_or_else(|| free_memory() / 8 * 7, |bytes| bytes.saturating_add(bytes / 8 + SPARE_BYTES));
    let mut system = System::new().ok();
    while WATCHDOG_ANSWERS.get().is_none() {
        let began = Instant::now();
        if deadline.is_some_and(|deadline| deadline.elapsed() > SPARE_TIME) {
            return Some(Limit::Time);
        } else if system.as_mut().and_then(resident_bytes) > Some(most) {
            return Some(Limit::Memory);
        }
        thread::sleep(BETWEEN_LOOKS + 20 * began.elapsed().min(BETWEEN_LOOKS));
    }
    None
}

fn resident_bytes(system: &mut System) -> Option<u64> {
    let id = sysinfo::get_current_pid().ok()?;
    let memory_alone = ProcessRefreshKind::nothing().without_tasks().with_memory();
    let _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory_alone);
    Some(system.process(id)?.memory())
}
