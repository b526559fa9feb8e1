//! The number of straight steps from the nearest of some cells to every other, a cell at a time.

use super::bits::{Bits, spread};

/// For a cell that can't be reached.
pub(crate) const NO_RING: u32 = u32::MAX;

/// Fills `rings`, which has [`NO_RING`] at each index, and returns the highest. `is_barred` is asked about a step by
/// the index that it leaves and the number of its move. It takes about a byte for each index while it runs.
///
/// No branch depends on a neighbour, since among scattered walls they can't be predicted.
#[inline(always)]
pub(crate) fn count_rings(
    passable: &Bits,
    sources: impl Iterator<Item = usize>,
    is_barred: impl Fn(usize, usize) -> bool,
    rings: &mut [u32],
) -> u32 {
    let [up, down, left, right, ..] = passable.shape.offsets();
    let mut unvisited = vec![0; rings.len()];
    for (bytes, &word) in unvisited.as_chunks_mut().0.iter_mut().zip(&passable.words) {
        spread(word, 1, bytes);
    }
    let mut ring: Vec<u32> = sources.map(|source| source as u32).collect();
    for &source in &ring {
        unvisited[source as usize] = 0;
    }

    let mut length = ring.len();
    let mut next_ring = Vec::new();
    let mut number = 0;
    while length > 0 {
        next_ring.resize(next_ring.len().max(4 * length), 0);
        let mut next_length = 0;
        for index in ring[..length].iter().map(|&index| index as usize) {
            rings[index] = number;
            for (way, offset) in [up, down, left, right].into_iter().enumerate() {
                let next = index.wrapping_add(offset);
                if !is_barred(index, way) {
                    next_ring[next_length] = next as u32;
                    next_length += usize::from(std::mem::take(&mut unvisited[next]));
                }
            }
        }
        std::mem::swap(&mut ring, &mut next_ring);
        length = next_length;
        number += 1;
    }
    number.saturating_sub(1)
}
