//! What a search may use, and the only ways in which it can use it.
//!
//! Work is counted by [`Budget::spend`], which now and then looks at the clock and the watcher. Memory is taken
//! through a [`Table`], a [`Dictionary`] or a [`Lease`], each of which asks before it allocates and gives its bytes
//! back when it is dropped. `clippy.toml` keeps the engines from making large vectors in any other way.

mod limits;
mod memory;
mod system;
mod tables;
mod work;

pub use limits::{Limit, Limits, Progress};
pub use memory::{Lease, Meter};
pub use system::free_memory;
pub use tables::{Dictionary, Table};
pub use work::Budget;
