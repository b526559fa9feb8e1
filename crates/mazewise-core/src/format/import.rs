//! Hands an input to its format's reader, and likewise the map that a level holds or names.

use std::io::{BufRead, BufReader, Read};

use super::draft::Draft;
#[cfg(feature = "tiled")]
use super::editor::read as editor;
use super::guess::{self, Guess};
use super::level::BACKSLASH;
use super::lines::Lines;
use super::map_text::MapText;
#[cfg(feature = "images")]
use super::picture::{read as image, ros::read as ros};
use super::source::{Source, open_named};
use super::tile_table::End;
use super::toml_value::Value;
use super::{Format, contest, lookalike, movingai, pasted, xsb};
use crate::error::Error;

#[cfg(not(feature = "images"))]
fn image(_: &mut dyn Read, _: &Source) -> Result<Draft, Error> {
    Err(told!("level-no-images", "level-fix-no-images"))
}

#[cfg(not(feature = "images"))]
fn ros(_: &str, source: &Source) -> Result<Draft, Error> {
    image(&mut std::io::empty(), source)
}

#[cfg(not(feature = "tiled"))]
fn editor(_: &str, _: Format, _: &Source) -> Result<Draft, Error> {
    Err(told!("level-no-editors", "level-fix-no-editors"))
}

pub(super) enum Imported {
    Map(Box<Draft>),
    /// Its text.
    Level(String),
}

/// `is_typed` says that the input may never end.
pub(super) fn read(
    input: &mut dyn Read,
    format: Option<Format>,
    is_typed: bool,
    source: &Source,
) -> Result<Imported, Error> {
    let mut input = BufReader::with_capacity(256, input);
    let opening = input.fill_buf().map_err(Error::unreadable)?;
    if opening.is_empty() {
        return Err(guess::empty_input());
    }
    if format.map_or_else(|| guess::is_image(opening), |format| format == Format::Image) {
        return Ok(Imported::Map(image(&mut input, source)?.into()));
    }
    lookalike::check_bytes(opening)?;
    let mut lines = Lines::new(&mut input);
    let draft = match guess::guess(&mut lines, format, is_typed)? {
        Guess::Contest(head) => contest::read(head, &mut lines, format, is_typed),
        Guess::Whole(text, Format::Level) => return Ok(Imported::Level(text)),
        Guess::Whole(text, Format::MovingAi) => movingai::read_map(&text),
        Guess::Whole(text, Format::Sokoban) => xsb::read(&text, source),
        Guess::Whole(text, Format::Ros) => ros(&text, source),
        Guess::Whole(text, found @ (Format::Tiled | Format::Ldtk)) => editor(&text, found, source),
        Guess::Whole(text, Format::Map) => pasted::read(&text, source),
        Guess::Whole(text, _) => contest_or_sized_map(&text, source),
    };
    Ok(Imported::Map(draft?.into()))
}

/// `5 5` above five rows of five is a contest maze if it can be, and else a map under its size.
fn contest_or_sized_map(text: &str, source: &Source) -> Result<Draft, Error> {
    match contest::read_text(text) {
        Ok(mut draft) if draft.format == Format::Rest && pasted::has_its_size_above(text) => {
            draft.notes.push(message!("level-note-rest"));
            Ok(draft)
        }
        read => read.or_else(|error| pasted::read_instead_of_contest(text, source).unwrap_or(Err(error))),
    }
}

/// A `map` of one line that ends in one of these is a file's name, and any other is a drawing.
const EXTENSIONS: [&str; 26] = [
    "png", "pgm", "pbm", "ppm", "pnm", "jpg", "jpeg", "gif", "bmp", "yaml", "yml", "tmx", "tmj", "json", "xml", "ldtk",
    "ldtkl", "map", "txt", "csv", "md", "maze", "webp", "pam", "xsb", "sok",
];

pub(super) fn is_file_name(map: &str) -> bool {
    let extension = map.trim().rsplit_once('.').map_or("", |(_, extension)| extension);
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension)) && !map.contains('\n')
}

/// Reads the `map` of the level in `source`.
pub(super) fn map_of(level: Value, source: &Source) -> Result<Draft, Error> {
    if let Some(input) = level.get("input") {
        return Err(input.error(message!("level-is-problem"), message!("level-fix-is-problem")));
    }
    if level.get("map").is_none() && level.get("tiled").is_some() {
        return Err(level.error(message!("level-missing", key = "map"), message!("level-fix-no-map")));
    }
    let map = level.needed("map", "'S.T'")?;
    let text = map.text()?;
    // As in "maps\new.tmx", where TOML sees a line break.
    if map.written().contains('\\') && text.contains(char::is_control) && is_file_name(map.written().trim_matches('"'))
    {
        return Err(map.error(message!("level-backslash"), BACKSLASH));
    }
    let draft = if is_file_name(text) { named_map(map, source)? } else { drawn_map(map, source)? };

    let tables: [(_, &[_], _); 4] = [
        ("legend", &[Format::Map], message!("level-want-drawing")),
        ("image", &[Format::Image, Format::Map], message!("level-want-picture")),
        ("tiled", &[Format::Tiled, Format::Ldtk], message!("level-want-editor-map")),
        ("level", &[Format::Ldtk, Format::Sokoban], message!("level-want-collection")),
    ];
    for (key, formats, needed) in tables {
        let has_use = formats.contains(&draft.format) && (key == "legend" || is_file_name(text));
        if let Some(table) = level.get(key).filter(|_| !has_use) {
            let help = message!("level-fix-idle-table", needed = needed);
            return Err(table.error(message!("level-idle-table", key = key), help));
        }
    }
    Ok(Draft { format: Format::Level, ..draft })
}

fn drawn_map(map: Value, source: &Source) -> Result<Draft, Error> {
    let locate = |error, offset| map.locate_at(error, map.offset_within(offset));
    let start_given = source.gives(End::Start);
    MapText { text: map.text()?, legend: source.legend()?, start_given, locate: &locate }.read(&source.wanted_names()?)
}

fn named_map(map: Value, source: &Source) -> Result<Draft, Error> {
    let path = source.folder.join(map.text()?.trim().replace('\\', "/"));
    let mut file = open_named(&path).map_err(|error| map.locate(error))?;
    let source = Source { folder: path.parent().unwrap_or(source.folder), ..*source };
    match read(&mut file, None, false, &source).map_err(|error| error.in_file(&path))? {
        Imported::Map(draft) => Ok(*draft),
        Imported::Level(_) => Err(map.error(message!("level-map-is-level"), message!("level-fix-map-is-level"))),
    }
}
