//! An allocator that asks Linux to back large tables with huge pages.
//!
//! A search of a 1000×1000 maze spends a third of its time on the page faults of its tables. One huge page
//! replaces 512 of them. Where huge pages are off, the advice is ignored and nothing else changes.
#![allow(unsafe_code, reason = "an allocator can't be written without it; bench/README.md has the gain")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::shortage::granted;

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4 << 10;
/// Tables from this size up to a huge page share the arena. Small mazes have none, and so never touch it.
const SMALLEST_TABLE: usize = 100 << 10;
const ARENA: usize = 4 * HUGE_PAGE;

/// Invariant: each byte of `bytes` is handed out at most once, by advancing `used`, and so is still zero then.
pub struct HugePages {
    bytes: UnsafeCell<[u8; ARENA + HUGE_PAGE]>,
    used: AtomicUsize,
}

// SAFETY: by the invariant, no two threads are given the same bytes.
unsafe impl Sync for HugePages {}

#[global_allocator]
static ALLOCATOR: HugePages = HugePages { bytes: UnsafeCell::new([0; _]), used: AtomicUsize::new(0) };

/// Returns `block`, having advised the kernel on it if it can hold a huge page.
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= 2 * HUGE_PAGE {
        // From the start of its first page, so that the mapping isn't split and can still be grown in place.
        let before = block.addr() % PAGE;
        // SAFETY: this advice changes no memory's contents or validity.
        unsafe { libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE) };
    }
    block
}

impl HugePages {
    fn take(&self, layout: Layout) -> Option<*mut u8> {
        if !(SMALLEST_TABLE..2 * HUGE_PAGE).contains(&layout.size()) || layout.align() > 64 {
            return None;
        }
        let advance = |used: usize| Some(used + layout.size().next_multiple_of(64)).filter(|&end| end <= ARENA);
        let offset = self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
        let arena = self.bytes.get().cast::<u8>().map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        Some(if offset == 0 { advised(arena, ARENA) } else { arena.wrapping_add(offset) })
    }

    fn owns(&self, block: *mut u8) -> bool {
        block.addr().wrapping_sub(self.bytes.get().addr()) < ARENA + HUGE_PAGE
    }
}

// SAFETY: blocks from the arena are aligned, in bounds and never reused. All others are the system allocator's.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.take(layout).unwrap_or_else(|| advised(granted(unsafe { System.alloc(layout) }), layout.size()))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // A search may touch little of a zeroed table, and each touch would then cost a whole huge page.
        self.take(layout).unwrap_or_else(|| granted(unsafe { System.alloc_zeroed(layout) }))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !self.owns(block) {
            unsafe { System.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !self.owns(block) {
            return advised(granted(unsafe { System.realloc(block, layout, size) }), size);
        }
        // SAFETY: the caller vouches for the new layout, and the new block is apart from the old.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            moved.copy_from_nonoverlapping(block, layout.size().min(size));
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn tables_start_zeroed_and_keep_their_contents_as_they_grow() {
        let mut tables: Vec<Vec<u8>> = (0..40).map(|nth| vec![0; 50_000 + nth * 20_001]).collect();
        for (mark, table) in (1..).zip(&mut tables) {
            assert!(table.iter().all(|&byte| byte == 0));
            table.fill(mark);
            table.resize(table.len() * 7, mark);
        }
        assert!((1..).zip(&tables).all(|(mark, table)| table.iter().all(|&byte| byte == mark)));
    }
}
