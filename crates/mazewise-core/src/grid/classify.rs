//! Turns a row of bytes into bits, 64 at a time, at the widest vectors that the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// For each 64 bytes of `row`, gives `take` their number, which of them exist, and where each of `symbols` is.
#[inline]
pub(crate) fn classify<const N: usize>(
    level: Level,
    row: &[u8],
    symbols: [u8; N],
    mut take: impl FnMut(usize, u64, [u64; N]),
) {
    dispatch!(level, simd => classify_with(simd, row, symbols, &mut take));
}

#[inline(always)]
fn classify_with<S: Simd, const N: usize>(
    simd: S,
    row: &[u8],
    symbols: [u8; N],
    take: &mut impl FnMut(usize, u64, [u64; N]),
) {
    let (blocks, tail) = row.as_chunks::<64>();
    for (at, block) in blocks.iter().enumerate() {
        take(at, !0, find(simd, block, symbols, 0));
    }
    if !tail.is_empty() {
        let mut block = [0; 64];
        let block = row.last_chunk().unwrap_or_else(|| {
            block[64 - tail.len()..].copy_from_slice(tail);
            &block
        });
        take(blocks.len(), (1 << tail.len()) - 1, find(simd, block, symbols, 64 - tail.len()));
    }
}

#[inline(always)]
fn find<S: Simd, const N: usize>(simd: S, block: &[u8; 64], symbols: [u8; N], skip: usize) -> [u64; N] {
    let bytes = u8x64::from_slice(simd, block);
    let mut found = [0; N];
    for (found, symbol) in found.iter_mut().zip(symbols) {
        *found = bytes.simd_eq(u8x64::splat(simd, symbol)).to_bitmask() >> skip;
    }
    found
}

/// Each vector width that this processor has, and the portable path.
#[cfg(test)]
pub(crate) fn every_level() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].into_iter().flatten());
    levels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vector_width_agrees_with_a_plain_loop() {
        for level in every_level() {
            for length in 0..200 {
                let row: Vec<u8> = (0..length).map(|at: usize| b".#X\xff"[(at * at + length) % 7 % 4]).collect();
                let mut read = Vec::new();
                classify(level, &row, *b".#X", |at, present, found| {
                    assert_eq!(at * 64, read.len());
                    assert_eq!((found[0] | found[1] | found[2]) & !present, 0);
                    let symbol = |bit: usize| (0..3).find(|&which| found[which] >> bit & 1 != 0).unwrap_or(3);
                    read.extend(crate::grid::ones(present).map(|bit| b".#X\xff"[symbol(bit)]));
                });
                assert_eq!(read, row);
            }
        }
    }
}
