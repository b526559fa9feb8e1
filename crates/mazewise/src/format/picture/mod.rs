//! Maze pictures and robots' occupancy maps.

mod cells;
mod ends;
mod pixels;

use std::io::Read;

use self::cells::Picture;
use self::pixels::Pixels;
use super::draft::Draft;
use super::level_keys::IMAGE;
use super::source::Source;
use super::toml_value::Value;
use crate::error::Error;
use crate::maze::{MazeBuilder, Tiles};

pub(super) fn read(input: &mut dyn Read, source: &Source) -> Result<Draft, Error> {
    let (threshold, side) = settings(source)?;
    let sizes = source.setting("body").and_then(|body| body.get("sizes")).map(Value::sizes).transpose()?;
    let size = source.overrides.sizes.as_ref().or(sizes.as_ref()).and_then(|sizes| sizes.first().copied());

    let (given, mut notes) = (source.given_ends()?, Vec::new());
    let has_marks = threshold.is_none() || given.contains(&None);
    let picture = Pixels::read(input, threshold, has_marks, &mut notes).and_then(|pixels| Picture::new(&pixels, side));
    let mut picture = picture.map_err(|error| source.blame(error))?;
    let ends = ends::find(&mut picture, given, size.unwrap_or(1).max(1), &mut notes);
    let mut builder = MazeBuilder::from_tiles(Tiles::new(picture.open)).goals(ends.goal);
    builder.start = ends.start;
    let fix = "draw one green mark and one red, or give --start R,C and --goal R,C";
    Ok(Draft { builder, notes, ends_help: ends.doubt.map(|doubt| format!("{doubt}: {fix}")) })
}

/// The threshold, if one is given, and the pixels along a cell's side.
fn settings(source: &Source) -> Result<(Option<u8>, u32), Error> {
    let table = source.setting("image").map(|table| table.table(&IMAGE)).transpose()?;
    let setting = |key| table.and_then(|table| table.get(key));
    let brightness = |value: Value| {
        let brightness = value.integer().and_then(|integer| integer.try_into().ok());
        brightness.ok_or_else(|| value.expected("a brightness from 0 to 255"))
    };
    let side = |value: Value| value.small().ok().filter(|&side| side > 0).ok_or_else(|| value.expected("1 or more"));
    let threshold = source.overrides.threshold.or(setting("threshold").map(brightness).transpose()?);
    match source.overrides.pixels_per_cell.or(setting("pixels_per_cell").map(side).transpose()?) {
        Some(0) => Err(Error::new("a cell can't be 0 pixels wide", "use 1 or more")),
        side => Ok((threshold, side.unwrap_or(1))),
    }
}
