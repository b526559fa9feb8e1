//! What a set of items says about the walker's keys.

use crate::maze::Lock;

pub(crate) fn has_item(items: &[u64], item: u32) -> bool {
    items[item as usize / 64] >> (item % 64) & 1 != 0
}

/// Whether the walker has ever picked up a key of this lock.
pub(crate) fn has_key(items: &[u64], lock: &Lock) -> bool {
    lock.key_items.clone().any(|item| has_item(items, item))
}

pub(crate) fn keys_held(items: &[u64], lock: &Lock) -> usize {
    let count = |range: &std::ops::Range<u32>| range.clone().filter(|&item| has_item(items, item)).count();
    // The checker asks about walkers that must find again the keys that they have spent.
    count(&lock.key_items).saturating_sub(count(&lock.door_items))
}
