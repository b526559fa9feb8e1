//! Puts off Ctrl-C and its like while there is something to clean up: a temporary file, or a tested program.

#[cfg(all(unix, not(target_os = "linux")))]
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

const INTERRUPTED_STATUS: i32 = 130;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How many calls of [`deferred`] are under way.
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);

/// Whether a signal ends the process at once. The handlers are set when this is first used.
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let ends_at_once = Arc::new(AtomicBool::new(true));
    let signals = consts::TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain((!ignores_hangup()).then_some(consts::SIGHUP));
    for signal in signals {
        // A signal whose handler is refused ends the process as it always did.
        let _ = flag::register_conditional_shutdown(signal, INTERRUPTED_STATUS, ends_at_once.clone())
            .and_then(|_| flag::register(signal, INTERRUPTED.clone()));
    }
    ends_at_once
});

/// Runs `work`, and only then ends the process if a signal came. Long work should look at [`is_interrupted`].
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    DEFERRALS.fetch_add(1, Ordering::SeqCst);
    ENDS_AT_ONCE.store(false, Ordering::SeqCst);
    let outcome = work();
    if DEFERRALS.fetch_sub(1, Ordering::SeqCst) == 1 {
        ENDS_AT_ONCE.store(true, Ordering::SeqCst);
        if is_interrupted() {
            std::process::exit(INTERRUPTED_STATUS);
        }
    }
    outcome
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// As it does under `nohup`.
#[cfg(target_os = "linux")]
fn ignores_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (consts::SIGHUP - 1) & 1 == 1)
}

/// Only unsafe code could ask. But `nohup` always takes the output away from the terminal.
#[cfg(all(unix, not(target_os = "linux")))]
fn ignores_hangup() -> bool {
    !io::IsTerminal::is_terminal(&io::stdout())
}
