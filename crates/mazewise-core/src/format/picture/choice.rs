//! Chooses how to read a picture: makes the few plausible readings, and tests each against the evidence.
//!
//! A reading *fits* if it has two ends that are joined. The plain one, in which dark is wall, needn't join ends that are
//! marked or given, since a maze may have no route. If the readings that fit disagree on the route, the picture is refused.

use image::DynamicImage;

use super::colour::{Census, MIDDLE_GREY, Walls};
use super::ends::Told;
use super::reading::{Marks, Reading};
use crate::error::Error;
use crate::language::Message;

pub(super) const DARK: Message = message!("level-reading-dark");
const GREY: Message = message!("level-reading-grey");
const COLOURED: Message = message!("level-reading-coloured");
const TRAIL: Message = message!("level-reading-trail");
const INVERTED: Message = message!("level-reading-inverted");

pub(super) fn choose(image: &DynamicImage, told: &Told) -> Result<Reading, Error> {
    let read = |walls, marks, meaning| Reading::new(image, walls, marks, told, Some(meaning));
    let is_inverted = told.invert == Some(true);
    if let Some(threshold) = told.threshold {
        let walls = if is_inverted { Walls::NotDarker(threshold) } else { Walls::Darker(threshold) };
        let marks = if told.ends.contains(&None) { Marks::Dots } else { Marks::None };
        return Reading::new(image, walls, marks, told, None);
    }
    let census = Census::new(image);
    if told.colours.iter().any(|list| !list.is_empty()) {
        return Reading::new(image, Walls::Named(&census.completed(&told.colours)), Marks::Dots, told, None);
    }
    let [on_light, pale, on_dark] = census.contrasts();
    if is_inverted {
        return Reading::new(image, on_dark.unwrap_or(Walls::NotDarker(MIDDLE_GREY)), Marks::Dots, told, None);
    }

    // A grey is floor if nothing is lighter.
    let has_grey = census.light > 0 && census.unknown > 0;
    let (usual, meaning) = if has_grey { (Walls::DarkOrUnknown, GREY) } else { (Walls::Darker(MIDDLE_GREY), DARK) };
    let mut plain = read(usual, Marks::Dots, meaning)?;
    let has_both_ends = !told.ends.contains(&None);
    if census.is_occupancy_map(has_both_ends) {
        return Ok(plain);
    }
    let mut rivals = Vec::from_iter(has_grey.then(|| read(Walls::Darker(MIDDLE_GREY), Marks::Dots, DARK)).transpose()?);
    // Grey lines that only one reading could remove are noise to the other.
    if rivals.first().is_some_and(|rival| rival.was_ruled && !plain.was_ruled) {
        plain = rivals.remove(0);
    }
    // A plan whose ends are given often has pale furniture or shading, which is no sign of walls.
    for walls in on_light.into_iter().chain(pale.filter(|_| !has_both_ends)).filter(|&it| !census.agree(it, usual)) {
        let other = read(walls, Marks::Dots, COLOURED)?;
        // Pale walls leave next to nothing that is dark, and a dim floor next to nothing that is light.
        match Some(walls) == on_light && 10 * plain.lesser_part < other.lesser_part {
            true => plain = other,
            false => rivals.push(other),
        }
    }
    rivals.retain(|rival| rival.length.is_some() && rival.lesser_part > 0);
    // Dark walls are the convention, so these two are tried only if that leaves no way through a wall all round.
    if !rivals.iter().chain([&plain]).any(|it| it.length.is_some() && it.is_walled()) {
        let trail = plain.has_strokes.then(|| read(Walls::Darker(MIDDLE_GREY), Marks::DotsAndTrails, TRAIL));
        let inverted = on_dark.filter(|_| told.invert.is_none()).map(|walls| read(walls, Marks::Dots, INVERTED));
        // An end that is given on a wall may be a slip, so by itself it is no evidence.
        let has_evidence = |it: &Reading| it.is_walled() && (told.ends == [None; 2] || it.is_puzzle());
        for other in trail.into_iter().chain(inverted) {
            rivals.extend(Some(other?).filter(|other| other.length.is_some() && has_evidence(other)));
        }
    }

    let is_plain_fit = plain.length.is_some() || plain.has_ends && !plain.ends.uses_openings;
    if rivals.is_empty() {
        return plain.fault.take().map_or(Ok(plain), |[cause, fix]| Err(Error::new(cause, fix)));
    }
    let mut fitting = Vec::from_iter(is_plain_fit.then_some(plain).into_iter().chain(rivals));
    if fitting.iter().any(Reading::is_walled) {
        fitting.retain(Reading::is_walled);
    }
    // A pale blot or a blur on the outer wall moves an opening outwards, so the tightest maze has the truest ends.
    let extent = |it: &Reading| it.hull.as_ref().filter(|_| it.ends.uses_openings).map(|hull| hull.inside.count());
    // A reading that misses most of the walls may find a little maze among the rest.
    let widest = fitting.iter().filter_map(extent).max().unwrap_or(0);
    fitting.retain(|it| extent(it).is_none_or(|own| 2 * own > widest));
    let chosen = fitting.remove((0..fitting.len()).min_by_key(|&nth| extent(&fitting[nth])).unwrap_or(0));
    match fitting.iter().find(|other| !chosen.agrees_with(other)) {
        Some(other) => Err(told!(
            "level-picture-two-ways",
            "level-fix-picture-two-ways",
            one = chosen.outcome(),
            other = other.outcome()
        )),
        None => Ok(chosen),
    }
}
