//! A ROS map: a YAML file that names an image, and says how map_server reads it.

use saphyr_parser::{Event, Parser};

use super::decode::{decode, each_row};
use crate::error::Error;
use crate::format::Format;
use crate::format::draft::Draft;
use crate::format::position::Frame;
use crate::format::source::{Source, open_named};
use crate::grid::{Area, Bits, Cell, Shape};
use crate::language::Message;
use crate::maze::{MazeBuilder, Tiles};

#[derive(Clone, Copy, PartialEq)]
enum Occupancy {
    /// Free, occupied or unknown.
    Trinary,
    /// Shades between the thresholds are partly occupied.
    Scale,
    /// The shade is the occupancy, in percent.
    Raw,
}

named!(Occupancy, message!("level-kind-mode"), Trinary = "trinary", Scale = "scale", Raw = "raw");

pub(in crate::format) fn read(text: &str, source: &Source) -> Result<Draft, Error> {
    let yaml = Yaml::new(text)?;
    let overrides = source.overrides;
    if overrides.threshold.is_some()
        || overrides.pixels_per_cell.is_some()
        || overrides.invert.is_some()
        || !overrides.colours.concat().is_empty()
    {
        let help = message!("level-fix-ros-flags");
        return Err(Error::new(message!("level-ros-flags"), help));
    }
    let [resolution] = yaml.numbers("resolution", message!("level-want-resolution"), |size| size > 1e-9)?;
    let [x, y, yaw] = yaml.numbers("origin", message!("level-want-origin"), |_| true)?;
    let [free] = yaml.numbers("free_thresh", message!("level-want-free"), |part| (0.0..=1.0).contains(&part))?;
    let [occupied] = yaml.numbers("occupied_thresh", message!("level-want-occupied"), |_| true)?;
    let is_negated = match yaml.word("negate").map(str::to_lowercase).as_deref() {
        None | Some("0" | "false" | "no") => false,
        Some("1" | "true" | "yes") => true,
        Some(_) => return Err(yaml.wrong("negate", message!("level-want-bit"))),
    };
    let mode =
        yaml.word("mode").map_or(Ok(Occupancy::Trinary), str::parse).map_err(|error| yaml.locate("mode", error))?;
    let path = source.folder.join(yaml.word("image").ok_or_else(|| yaml.wrong("image", message!("level-want-file")))?);
    let mut file = open_named(&path).map_err(|error| yaml.locate("image", error))?;
    let image = decode(&mut file).map_err(|error| error.in_file(&path))?;

    // `None` for the unknown, which a pixel that isn't opaque is too.
    let is_free = |[red, green, blue, alpha]: [u8; 4]| {
        let shade = [red, green, blue].map(f64::from).iter().sum::<f64>() / 3.0;
        let shade = if is_negated { 255.0 - shade } else { shade };
        match (mode, (255.0 - shade) / 255.0) {
            (Occupancy::Raw, _) => (shade <= 100.0).then_some(shade / 100.0 < free),
            _ if alpha < 255 => None,
            (_, occupancy) if occupancy > occupied => Some(false),
            (_, occupancy) if occupancy < free => Some(true),
            _ => (mode == Occupancy::Scale).then_some(false),
        }
    };
    let shape = Shape::new(image.height().into(), image.width().into())?;
    let mut open = Bits::empty(shape);
    let mut known: Option<Area> = None;
    let mut frees_unknown = false;
    each_row(&image, |row, pixels| {
        for (column, &pixel) in (0..).zip(pixels) {
            let (cell, Some(is_free)) = (Cell { row, column }, is_free(pixel)) else { continue };
            frees_unknown |= is_free && pixel[..3] == [205; 3];
            open.set(shape.index(cell), is_free);
            let here = Area { first: cell, last: cell };
            known = Some(known.map_or(here, |known| known.joined(here)));
        }
    });

    // The origin is the bottom left corner, and y grows upwards.
    let (sine, cosine) = yaw.sin_cos();
    let down = [resolution * sine, -resolution * cosine];
    let corner = [x - down[0] * f64::from(shape.rows), y - down[1] * f64::from(shape.rows)];
    let frame = Frame { corner, right: [resolution * cosine, resolution * sine], down };
    let mut builder = MazeBuilder::from_tiles(Tiles::new(open));
    builder.metadata().view = known;
    let mut notes = vec![message!("level-note-ros", resolution = resolution)];
    let freed = message!("level-note-ros-unknown");
    notes.extend(frees_unknown.then_some(freed));
    let ends_help = Some(message!("level-fix-ros-ends"));
    Ok(Draft { frame, notes, ends_help, ..Draft::new(builder, Format::Ros) })
}

/// The keys at the top of a YAML file.
struct Yaml<'a> {
    text: &'a str,
    entries: Vec<YamlEntry>,
}

struct YamlEntry {
    key: String,
    line: usize,
    /// Its value, or the items of its list.
    scalars: Vec<String>,
}

impl<'a> Yaml<'a> {
    fn new(text: &'a str) -> Result<Self, Error> {
        let mut entries: Vec<YamlEntry> = Vec::new();
        let mut depth = 0;
        let mut is_key = true;
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|cause| {
                let error = told!("level-yaml", "level-fix-yaml", cause = cause.info());
                let line = cause.marker().line().max(1);
                error.on_line(line, text.lines().nth(line - 1).unwrap_or(""), cause.marker().col())
            })?;
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    depth += 1;
                    continue;
                }
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(key, ..) if depth == 1 && is_key => {
                    entries.push(YamlEntry { key: key.into(), line: span.start.line(), scalars: Vec::new() });
                }
                Event::Scalar(value, ..) => {
                    entries.last_mut().into_iter().for_each(|it| it.scalars.push(value.to_string()))
                }
                Event::Alias(_) => {}
                _ => continue,
            }
            is_key ^= depth == 1;
        }
        Ok(Self { text, entries })
    }

    fn get(&self, key: &str) -> Option<&YamlEntry> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    fn word(&self, key: &str) -> Option<&str> {
        self.get(key)?.scalars.first().map(String::as_str)
    }

    fn numbers<const N: usize>(&self, key: &str, wanted: Message, fits: fn(f64) -> bool) -> Result<[f64; N], Error> {
        // Old versions of map_saver write a yaw of `-nan`, which map_server ignores.
        let is_no_yaw = |nth, text: &str| nth == 2 && text.trim_start_matches(['-', '.']).eq_ignore_ascii_case("nan");
        let number = |(nth, text): (usize, &String)| {
            text.parse().ok().filter(|&it: &f64| it.abs() < 1e12 && fits(it)).or(is_no_yaw(nth, text).then_some(0.0))
        };
        let numbers =
            self.get(key).and_then(|it| it.scalars.iter().enumerate().map(number).collect::<Option<Vec<_>>>());
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| self.wrong(key, wanted))
    }

    fn wrong(&self, key: &str, wanted: Message) -> Error {
        let fault = if self.get(key).is_some() { message!("level-wrong") } else { message!("level-missing") };
        self.locate(key, Error::new(fault.with("key", key), message!("level-fix-ros-key", wanted = wanted)))
    }

    fn locate(&self, key: &str, error: Error) -> Error {
        let number = self.get(key).map_or(1, |entry| entry.line.max(1));
        let line = self.text.lines().nth(number - 1).unwrap_or("");
        error.on_line(number, line, line.find(key).unwrap_or(0))
    }
}
