//! The tested program has a process group of its own, so a signal that ends this one must be passed on.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts;

const INTERRUPTED_STATUS: i32 = 130;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn watch() -> io::Result<()> {
    let signals = consts::TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain((!ignores_hangup()).then_some(consts::SIGHUP));
    signals.into_iter().try_for_each(|signal| signal_hook::flag::register(signal, INTERRUPTED.clone()).map(drop))
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn end_if_interrupted() {
    if is_interrupted() {
        std::process::exit(INTERRUPTED_STATUS);
    }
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
