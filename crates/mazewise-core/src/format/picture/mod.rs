//! Maze pictures and robots' occupancy maps.

mod choice;
mod colour;
pub(super) mod decode;
mod ends;
mod hull;
mod patches;
mod reading;
pub(super) mod ros;
mod ruling;

use std::io::Read;

use self::ends::Told;
use self::reading::Reading;
use super::Format;
use super::draft::Draft;
use super::level_keys::IMAGE;
use super::source::Source;
use super::tile_table::End;
use super::toml_value::Value;
use crate::error::Error;
use crate::maze::{MazeBuilder, Tiles};

pub(super) fn read(input: &mut dyn Read, source: &Source) -> Result<Draft, Error> {
    let Reading { meaning, open, hull, ends, .. } = choice::choose(&decode::decode(input)?, &told(source)?)?;
    let [start, goal] = ends.cells;
    let mut builder = MazeBuilder::from_tiles(Tiles::new(open)).goals(goal);
    builder.starts = Vec::from_iter(start);
    builder.metadata().lacks_walls = hull.is_none();
    let how = meaning
        .filter(|meaning| *meaning != choice::DARK)
        .map(|meaning| message!("level-note-reading", meaning = meaning));
    let notes = how.into_iter().chain(ends.notes).collect();
    let ends_help = ends.doubt.map(|doubt| message!("level-fix-picture-ends", doubt = doubt));
    Ok(Draft { notes, ends_help, ..Draft::new(builder, Format::Image) })
}

fn told(source: &Source) -> Result<Told, Error> {
    for table in source.settings("image") {
        table.table(&IMAGE)?;
    }
    let brightness = |value: Value| {
        let brightness = value.integer().and_then(|integer| integer.try_into().ok());
        brightness.ok_or_else(|| value.expected(message!("level-want-brightness")))
    };
    let side = |value: Value| {
        value.small().ok().filter(|&side| side > 0).ok_or_else(|| value.expected(message!("level-want-positive")))
    };
    let threshold = source.overrides.threshold.or(source.setting("image.threshold").map(brightness).transpose()?);
    let side = source.overrides.pixels_per_cell.or(source.setting("image.pixels_per_cell").map(side).transpose()?);
    if side == Some(0) {
        return Err(told!("level-no-pixels", "level-fix-no-pixels"));
    }
    let ends = [source.given_cell(End::Start)?, source.given_cell(End::Goal)?];
    let [walls, floor] = [(0, "image.wall_colour"), (1, "image.floor_colour")].map(|(nth, key)| {
        let written = source.setting(key).into_iter().flat_map(Value::one_or_more);
        let written = written.map(|it| colour::parse(it.text()?).map_err(|error| it.locate(error)));
        source.overrides.colours[nth].iter().map(|it| colour::parse(it)).chain(written).collect::<Result<_, _>>()
    });
    let (invert, size) = (source.invert()?, source.body_size()?);
    Ok(Told { threshold, invert, colours: [walls?, floor?], side: side.unwrap_or(1), size, ends })
}
