//! How much more memory this process can have, as of now.

#[cfg(not(target_family = "wasm"))]
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the process can take before the machine runs short, or it is refused.
pub fn free_memory() -> u64 {
    Room::now().free
}

/// Bytes that the process can still take.
pub(super) struct Room {
    /// Before it is refused or killed, by its control group or `ulimit`.
    pub allowed: u64,
    /// Before the machine runs short.
    pub free: u64,
}

impl Room {
    /// WebAssembly has no system to ask, and 4 GiB at the most.
    #[cfg(target_family = "wasm")]
    pub fn now() -> Self {
        Self { allowed: 2 << 30, free: 2 << 30 }
    }

    /// Reads a few system files, which takes about as long as filling a megabyte.
    #[cfg(not(target_family = "wasm"))]
    pub fn now() -> Self {
        const FREE_IF_UNKNOWN: u64 = 4 << 30;
        let (Ok(mut system), Ok(id)) = (System::new(), sysinfo::get_current_pid()) else {
            return Self { allowed: u64::MAX, free: FREE_IF_UNKNOWN };
        };
        system.refresh_memory();
        let memory_alone = ProcessRefreshKind::nothing().without_tasks().with_memory();
        let _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory_alone);
        let process = system.process(id);

        let groups = [process.and_then(Process::cgroup_limits), system.cgroup_limits()];
        let in_groups = groups.into_iter().flatten().map(|group| group.total_memory.saturating_sub(group.rss));
        let mapped = process.map_or(0, Process::virtual_memory);
        let allowed = in_groups.fold(most_mapped().saturating_sub(mapped), u64::min);
        Self { allowed, free: system.available_memory().min(allowed) }
    }
}

/// What `ulimit -v` says.
#[cfg(target_os = "linux")]
fn most_mapped() -> u64 {
    rustix::process::getrlimit(rustix::process::Resource::As).current.unwrap_or(u64::MAX)
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
fn most_mapped() -> u64 {
    u64::MAX
}
