//! Ends the program as at a limit when the system refuses memory, where Rust would abort.
//!
//! Searches stop themselves in good time. This is for the rest, such as reading a map under a tight `ulimit -v`.

use std::io::{Write, stderr};

use crate::failure::Exit;

/// Returns `block` unless it is null. It allocates nothing.
pub fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        let _ = stderr().write_all(
            b"note: the system refused more memory, so nothing is proved; free some, or raise `ulimit -v`\n",
        );
        std::process::exit(Exit::Limit.status().into());
    }
    block
}
