//! Measures the memory of a tested program, which may be many processes.
//!
//! Samples add up those that run at once. The system's record of the largest one catches a peak between two samples.

use std::collections::BTreeSet;
use std::io;
use std::process::ExitStatus;
use std::time::Instant;

use process_wrap::std::ChildWrapper;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// A program's first process, and all that descend from it or share its group.
pub struct Processes {
    first: Pid,
    members: BTreeSet<Pid>,
    system: Option<System>,
    next_census: Instant,
}

impl Processes {
    pub fn of(first: u32) -> Self {
        let first = Pid::from_u32(first);
        Self { first, members: [first].into(), system: None, next_census: Instant::now() }
    }

    pub fn use_more_than(&mut self, bytes: u64) -> bool {
        self.refresh();
        // Pages that several of them share count only once, but that is slow to find out.
        let share = |process: &Process| status_bytes(&format!("{}/smaps_rollup", process.pid()), "Pss:");
        self.living().map(Process::memory).sum::<u64>() > bytes
            && (self.members.len() == 1
                || self.living().map(|it| share(it).unwrap_or(it.memory())).sum::<u64>() > bytes)
    }

    /// Ends those that have left the group, as `timeout` does under a shell.
    pub fn kill(&mut self) {
        if self.members.len() > 1 {
            self.refresh();
            self.living().for_each(|process| _ = process.kill());
        }
    }

    fn living(&self) -> impl Iterator<Item = &Process> {
        self.members.iter().filter_map(|&id| self.system.as_ref()?.process(id))
    }

    fn refresh(&mut self) {
        /// Listing all of a machine's processes is slow, so it gets this small a part of the time.
        const REST_PER_CENSUS: u32 = 10;
        self.system = self.system.take().or_else(|| System::new().ok());
        let Some(system) = &mut self.system else { return };
        let began = Instant::now();
        let is_census = began >= self.next_census;
        let known = Vec::from_iter(self.members.iter().copied());
        let which = if is_census { ProcessesToUpdate::All } else { ProcessesToUpdate::Some(&known) };
        let _ = system.refresh_processes_specifics(
            which,
            true,
            ProcessRefreshKind::nothing().without_tasks().with_memory(),
        );
        self.members.retain(|&id| system.process(id).is_some());
        if is_census {
            for &id in system.processes().keys() {
                // The bound is for Windows, where a reused id can make a process its own ancestor.
                let mut line = std::iter::successors(Some(id), |&id| system.process(id)?.parent()).take(100);
                if line.any(|ancestor| self.members.contains(&ancestor)) || is_in_group(id, self.first) {
                    self.members.insert(id);
                }
            }
            self.next_census = began + REST_PER_CENSUS * began.elapsed();
        }
    }
}

#[cfg(unix)]
fn is_in_group(id: Pid, leader: Pid) -> bool {
    let [id, leader] = [id, leader].map(|id| nix::unistd::Pid::from_raw(id.as_u32().cast_signed()));
    nix::unistd::getpgid(Some(id)) == Ok(leader)
}

#[cfg(not(unix))]
fn is_in_group(_: Pid, _: Pid) -> bool {
    false
}

/// How it ended, if it has, and the most bytes that it or a process that it waited for ever held, if that is known.
#[cfg(unix)]
pub fn try_wait(child: &mut dyn ChildWrapper) -> io::Result<Option<(ExitStatus, Option<u64>)>> {
    // Linux starts a child's record at its parent's peak, so only a higher figure is the child's own.
    let is_its_own = |peak: &u64| Some(*peak) > status_bytes("self/status", "VmHWM:");
    Ok(wait4::try_wait4_pid(child.id())?.map(|ended| (ended.status, Some(ended.rusage.maxrss).filter(is_its_own))))
}

#[cfg(not(unix))]
pub fn try_wait(child: &mut dyn ChildWrapper) -> io::Result<Option<(ExitStatus, Option<u64>)>> {
    Ok(child.try_wait()?.map(|status| (status, None)))
}

/// Resets Linux's record of this process's peak, so that an earlier search doesn't hide the next child's.
pub fn forget_own_peak() {
    if cfg!(target_os = "linux") {
        let _ = std::fs::write("/proc/self/clear_refs", "5");
    }
}

/// A figure from one of Linux's files on processes.
fn status_bytes(file: &str, key: &str) -> Option<u64> {
    let text = std::fs::read_to_string(format!("/proc/{file}")).ok()?;
    let kilobytes =
        text.lines().find_map(|line| line.strip_prefix(key)?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    Some(kilobytes? << 10)
}
