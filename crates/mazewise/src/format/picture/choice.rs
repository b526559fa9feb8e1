//! Chooses how to read a picture. Dark is wall unless that makes no sense of it and another reading does.

use image::DynamicImage;

use super::colour::{Census, MIDDLE_GREY, Walls};
use super::hull::Hull;
use super::reading::{Marks, Reading};
use crate::error::Error;
use crate::grid::Cell;

/// What the caller has said.
pub(super) struct Told {
    pub threshold: Option<u8>,
    pub invert: Option<bool>,
    /// The pixels along a cell's side.
    pub side: u32,
    /// The start and a goal.
    pub ends: [Option<Cell>; 2],
}

pub(super) fn choose(image: &DynamicImage, told: &Told, notes: &mut Vec<String>) -> Result<Reading, Error> {
    let is_inverted = told.invert == Some(true);
    let read = |walls, marks| Reading::new(image, walls, marks, told.side);
    if let Some(threshold) = told.threshold {
        let walls = if is_inverted { Walls::NotDarker(threshold) } else { Walls::Darker(threshold) };
        return read(walls, if told.ends.contains(&None) { Marks::Dots } else { Marks::None });
    }
    let census = Census::new(image);
    let contrasts = census.contrasts().filter(|_| is_inverted || !census.is_occupancy_map());
    let [on_light, on_dark] = [0, 1].map(|nth| contrasts.map(|both| both[nth]));
    if is_inverted {
        return read(on_dark.unwrap_or(Walls::NotDarker(MIDDLE_GREY)), Marks::Dots);
    }

    // A grey is floor if nothing is lighter.
    let by_brightness = if census.light > 0 { Walls::DarkOrUnknown } else { Walls::Darker(MIDDLE_GREY) };
    let mut reading = read(by_brightness, Marks::Dots)?;
    let is_plain = makes_sense(&reading, told) && reading.hull.as_ref().is_some_and(|hull| hull.rank == 0);
    if census.unknown > 0 && !census.is_occupancy_map() && !is_plain {
        // The grey may be the paper, or lines ruled on it.
        let on_grey = read(Walls::Darker(MIDDLE_GREY), Marks::Dots)?;
        reading = Some(on_grey).filter(|other| is_better(other, &reading, told)).unwrap_or(reading);
    }
    if let Some(walls) = on_light.filter(|_| !makes_sense(&reading, told)) {
        let other = read(walls, Marks::Dots)?;
        let lesser_part = |reading: &Reading| {
            let cells = reading.open.shape.rows as usize * reading.open.shape.columns as usize;
            reading.open.count().min(cells - reading.open.count())
        };
        // Pale walls leave next to none that are dark, and a dim floor next to none that is light.
        let is_clearer = 10 * lesser_part(&reading) < lesser_part(&other);
        if is_clearer || is_better(&other, &reading, told) {
            reading = other;
        }
    }
    if reading.has_strokes && !makes_sense(&reading, told) {
        reading = Some(read(reading.walls, Marks::DotsAndTrails)?).filter(Reading::is_puzzle).unwrap_or(reading);
    }
    if let Some(walls) = on_dark.filter(|_| told.invert.is_none() && !makes_sense(&reading, told)) {
        reading = Some(read(walls, Marks::Dots)?).filter(|other| is_better(other, &reading, told)).unwrap_or(reading);
    }

    match reading.walls {
        Walls::DarkOrUnknown if census.unknown > 0 => notes.push(format!(
            "grey means unknown, so it is wall ({} of {} pixels); --threshold {MIDDLE_GREY} makes it floor",
            census.unknown, census.pixels
        )),
        walls if Some(walls) == on_dark => {
            notes.push("the walls are taken to be light on dark, as with --invert".into())
        }
        walls if Some(walls) == on_light => notes.push("the walls are what differs from the background".into()),
        _ => {}
    }
    Ok(reading)
}

fn has_buried_ends(reading: &Reading, told: &Told) -> bool {
    let is_wall =
        |end: &Option<Cell>| end.is_some_and(|end| reading.open.shape.contains(end) && !reading.open.has(end));
    reading.has_buried_marks || told.ends.iter().all(is_wall)
}

fn makes_sense(reading: &Reading, told: &Told) -> bool {
    reading.is_puzzle() && !has_buried_ends(reading, told)
}

/// Whether to give up `first` for `other`. A plan whose ends are known needs no openings, so that takes more evidence.
fn is_better(other: &Reading, first: &Reading, told: &Told) -> bool {
    if has_buried_ends(other, told) {
        return false;
    }
    let Some(hull) = other.hull.as_ref().filter(|hull| hull.is_puzzle()) else { return first.has_buried_marks };
    let is_at_an_opening = |end: Cell| {
        let opening = hull.nearest_opening(end);
        opening.is_some_and(|opening| opening.middle.manhattan(end) <= 3 * u64::from(opening.width))
    };
    let mut ends = told.ends.into_iter().flatten().chain(other.marks.iter().filter_map(|marks| marks.cells().next()));
    let is_as_likely =
        |first: &Hull| first.has_two_openings() && first.rank <= hull.rank && (first.is_walled() || !hull.is_walled());
    has_buried_ends(first, told) || !first.hull.as_ref().is_some_and(is_as_likely) && ends.all(is_at_an_opening)
}
