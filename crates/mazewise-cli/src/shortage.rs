//! Ends the program as at a limit when the system refuses memory, where Rust would abort.
//!
//! Searches stop themselves in good time. This is for the rest, such as reading a map under a tight `ulimit -v`.

use std::io::{Write, stderr};

use mazewise::Language;

use crate::failure::Exit;

/// Returns `block` unless it is null. It allocates nothing.
pub fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // The word tables need memory.
        let note = match crate::words::settled() {
            Some(Language::Chinese) => "提示：系统无法提供更多内存，没有结论；请释放一些内存，或调高 `ulimit -v`\n",
            _ => "note: the system refused more memory, so nothing is proved; free some, or raise `ulimit -v`\n",
        };
        let _ = stderr().write_all(note.as_bytes());
        std::process::exit(Exit::Limit.status().into());
    }
    block
}
