//! Maps made in other programs, read alone or named by a level.

use std::path::Path;

use super::draft::Draft;
use super::lines::read_text;
use super::overrides::Overrides;
#[cfg(feature = "images")]
pub(super) use super::picture::read as image;
use super::source::{Source, open_named};
#[cfg(feature = "tiled")]
pub(super) use super::tiled::read as tiled;
use super::toml_value::Value;
use super::{Format, movingai};
use crate::error::Error;

#[cfg(not(feature = "images"))]
pub(super) fn image(_: &mut dyn std::io::Read, _: &Source) -> Result<Draft, Error> {
    Err(Error::new("this build can't read images", "turn on mazewise's `images` feature"))
}

#[cfg(not(feature = "tiled"))]
pub(super) fn tiled(_: &str, _: &Path, _: &Source) -> Result<Draft, Error> {
    Err(Error::new("this build can't read Tiled maps", "turn on mazewise's `tiled` feature"))
}

/// The format of the file that a level's `map` names, if it isn't a drawing.
fn named_format(map: &str) -> Option<Format> {
    let (_, extension) = map.trim().rsplit_once('.').filter(|_| !map.contains('\n'))?;
    match &*extension.to_ascii_lowercase() {
        "png" | "pgm" | "pbm" | "ppm" | "pnm" | "jpg" | "jpeg" | "gif" | "bmp" => Some(Format::Image),
        "tmx" | "tmj" | "json" | "xml" => Some(Format::Tiled),
        "map" => Some(Format::MovingAi),
        _ => None,
    }
}

/// Reads the file that a level's `map` names, if it names one.
pub(super) fn named_map(
    level: Value,
    map: Value,
    folder: &Path,
    overrides: &Overrides,
) -> Result<Option<Draft>, Error> {
    let format = named_format(map.text()?);
    let tables = [
        ("legend", None, "a drawing"),
        ("image", Some(Format::Image), "the name of a .png or .pgm file"),
        ("tiled", Some(Format::Tiled), "the name of a .tmx file"),
    ];
    for (key, _, needed) in tables.into_iter().filter(|table| table.1 != format) {
        if let Some(table) = level.get(key) {
            return Err(table
                .error(format!("`{key}` has no use with this `map`"), format!("remove it, or make `map` {needed}")));
        }
    }
    let Some(format) = format else { return Ok(None) };
    let path = folder.join(map.text()?.trim().replace('\\', "/"));
    let mut file = open_named(&path).map_err(|error| map.locate(error))?;
    let source = Source { named_by: Some((level, &path)), overrides };
    if format == Format::Image {
        return image(&mut file, &source).map(Some);
    }
    let text = read_text(file).map_err(|error| source.blame(error))?;
    match format {
        Format::Tiled => tiled(&text, path.parent().unwrap_or(folder), &source).map(Some),
        _ => movingai::read_map(&text).map(Some).map_err(|error| source.blame(error)),
    }
}
