//! Removes the thin lines that many programs rule between a maze's squares.
//!
//! Dark lines would shut each square in, and pale ones would open a way through each wall. They are told from walls and
//! passages by running right across the maze, at one pitch in both directions.

use std::ops::Range;

use super::patches::{Patches, Touch};
use crate::grid::{Area, Bits, Cell};

/// Each line becomes wall just where a square beside it is. Returns whether there were lines, or `None`
/// if there are dark ones but no squares of wall.
pub(super) fn unruled(solid: &mut Bits) -> Option<bool> {
    let walls = Patches::new(solid, Touch::ByEdges);
    let largest = walls.all.iter().map(|patch| patch.bounds).max_by_key(|bounds| bounds.size());
    for (is_dark, area) in [(true, largest), (false, walls.all.iter().map(|patch| patch.bounds).reduce(Area::joined))] {
        let Some(area) = area else { break };
        let [Some((rows, pitch)), Some((columns, other))] = [0, 1].map(|axis| lines(solid, area, axis, is_dark)) else {
            continue;
        };
        let middles =
            rows.iter().flat_map(|row| columns.iter().map(|it| Cell::new(row.end + pitch / 3, it.end + other / 3)));
        let squares = Vec::from_iter(middles.filter(|&cell| area.contains(cell)).map(|cell| solid.has(cell)));
        let walls = squares.iter().filter(|&&is_wall| is_wall).count();
        if 5 * pitch.abs_diff(other) > pitch || 10 * walls > 9 * squares.len() {
            continue;
        } else if is_dark && 10 * walls < squares.len() {
            return None;
        }
        for (axis, line) in rows.iter().map(|row| (0, row)).chain(columns.iter().map(|column| (1, column))) {
            for along in span(area, 1 - axis) {
                let sides = [line.start.wrapping_sub(2), line.end + 1].map(|across| cell(axis, across, along));
                let is_wall = sides.iter().any(|&side| solid.holds(side));
                line.clone().for_each(|across| solid.set(solid.shape.index(cell(axis, across, along)), is_wall));
            }
        }
        return Some(true);
    }
    Some(false)
}

fn span(area: Area, axis: usize) -> Range<u32> {
    <[u32; 2]>::from(area.first)[axis]..<[u32; 2]>::from(area.last)[axis] + 1
}

fn cell(axis: usize, across: u32, along: u32) -> Cell {
    if axis == 0 { Cell::new(across, along) } else { Cell::new(along, across) }
}

/// The rows or the columns of each line, and their pitch, if most of a regular set is there.
fn lines(solid: &Bits, area: Area, axis: usize, is_dark: bool) -> Option<(Vec<Range<u32>>, u32)> {
    let (across, along) = (span(area, axis), span(area, 1 - axis));
    // The golden ratio's steps fall in with no pitch.
    let samples = (0..200).map(|nth| along.start + ((f64::from(nth) * 0.618_034).fract() * along.len() as f64) as u32);
    let is_line = |at: &u32| samples.clone().filter(|&it| solid.has(cell(axis, *at, it)) != is_dark).nth(4).is_none();
    let full = Vec::from_iter(across.clone().filter(is_line));
    let runs = full.chunk_by(|one, next| one + 1 == *next).map(|run| run[0]..run[run.len() - 1] + 1);
    let mut lines = Vec::from_iter(runs);
    let inner = lines.windows(2).filter(|pair| pair[0].start > across.start && pair[1].end < across.end);
    let pitch = inner.map(|pair| pair[1].start - pair[0].start).min().filter(|&pitch| pitch > 4)?;
    lines.retain(|line| 4 * line.len() <= pitch as usize);
    (2 * (lines.len() + 1) * pitch as usize >= across.len()).then_some((lines, pitch))
}
