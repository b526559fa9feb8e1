//! Level files.

use std::collections::BTreeSet;
use std::path::Path;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::counter_table::{read_counter, read_needs};
use super::draft::Draft;
use super::legend::read_legend;
use super::level_keys::{BODY, ENERGY, KEYS, PATROL, SHIELD, TURNING};
use super::lines::is_space;
use super::long_lists::Shortened;
use super::map_text::MapText;
use super::overrides::Overrides;
use super::tile_table::{Meaning, read_meaning};
use super::toml_value::Value;
use super::{Format, Loaded, cost_text, import};
use crate::error::{Error, Subject, printable};
use crate::maze::{Consumed, Maze, MazeBuilder, Tile};

/// Validation's limits, applied here before the patrols take any memory.
const MOST_PATROLS: usize = 100_000;
const MOST_PATROL_CELLS: usize = 10_000_000;

pub(super) fn read(document: &str, folder: &Path, overrides: &Overrides) -> Result<Loaded, Error> {
    let as_written = Shortened::new(document);
    check_patrol_count(&as_written)?;
    if let Ok(root) = parse(&as_written) {
        return read_root(Value::root(&as_written, &root), folder, overrides);
    }
    let tidied = with_plain_spaces(document);
    let tidied = Shortened::new(&tidied);
    read_root(Value::root(&tidied, &parse(&tidied)?), folder, overrides)
}

/// Reads a tile as a level's legend writes it. A start or a goal is no tile.
///
/// ```
/// use mazewise::Tile;
///
/// assert_eq!("{ key = 'red', ice = true }".parse(), Ok(Tile::Key("red".into()).ice()));
/// ```
impl FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shortened = Shortened::new(text.trim());
        let parsed = DeValue::parse(&shortened.text).map_err(|error| not_toml(&error, &shortened))?;
        let value = Value::root(&shortened, &parsed).named("tile");
        match read_meaning(value)? {
            Meaning { tile, end: None } => Ok(tile),
            _ => {
                Err(value.error("a start or a goal is not a tile", "use floor, and give its cell as the start or goal"))
            }
        }
    }
}

/// Comes before parsing, since each table takes about a kilobyte of the tree.
fn check_patrol_count(level: &Shortened) -> Result<(), Error> {
    let is_patrol = |&at: &usize| level.document[at..].starts_with("[[patrol]]");
    let headers: Vec<usize> = level.list_headers.iter().copied().filter(is_patrol).collect();
    if headers.len() > MOST_PATROLS {
        return Err(too_many_patrols().at(level.document, headers[0]));
    }
    Ok(())
}

fn parse<'a>(level: &'a Shortened) -> Result<Spanned<DeValue<'a>>, Error> {
    let root = DeTable::parse(&level.text).map_err(|error| not_toml(&error, level))?;
    Ok(Spanned::new(root.span(), DeValue::Table(root.into_inner())))
}

fn not_toml(error: &toml::de::Error, level: &Shortened) -> Error {
    let help = "a level is TOML: text goes in quotes, the map between lines of ''', and a title after #";
    let offset = error.span().map_or(0, |span| level.original(span.start));
    Error::new(error.message(), help).at(level.document, offset)
}

fn read_root(root: Value, folder: &Path, overrides: &Overrides) -> Result<Loaded, Error> {
    root.table(&KEYS)?;
    let map = root.needed("map", "'S.T'")?;
    let mut draft = match import::named_map(root, map, folder, overrides)? {
        Some(draft) => draft,
        None => Draft::from(read_map(root, map, overrides)?),
    };
    draft.builder = read_rules(root, draft.builder)?;
    let mut loaded =
        draft.finish(Format::Level, overrides).map_err(|error| match culprit(root, &error, overrides) {
            Some(offset) => error.at(root.document, offset),
            None => error,
        })?;
    loaded.reword_missing_end(|error| map.locate(error));
    loaded.notes.extend(idle_consumed_keys(&loaded.maze));
    Ok(loaded)
}

fn idle_consumed_keys(maze: &Maze) -> impl Iterator<Item = String> {
    let names = if let Consumed::Named(names) = &maze.settings().consume_keys { &names[..] } else { &[] };
    let idle = names.iter().filter(|name| maze.locks().all.iter().all(|lock| lock.name != **name));
    idle.map(|name| format!("`consume_keys` has `{}`, but no key or door has that name", printable(name)))
}

/// TOML knows only ASCII spaces, and a level copied from a web page has others. Those in quotes may be symbols.
fn with_plain_spaces(document: &str) -> String {
    let is_quoted = |space: char| ['"', '\''].iter().any(|quote| document.contains(&format!("{quote}{space}{quote}")));
    let spaces: BTreeSet<char> = document.chars().filter(|&symbol| is_space(symbol) && !symbol.is_ascii()).collect();
    document.replace(&Vec::from_iter(spaces.into_iter().filter(|&space| !is_quoted(space)))[..], " ")
}

fn read_map(root: Value, map: Value, overrides: &Overrides) -> Result<MazeBuilder, Error> {
    let text = map.text()?;
    let legend = root.optional("legend", read_legend)?.unwrap_or_default();
    let locate = |error: Error, offset| error.at(root.document, map.offset_within(offset));
    MapText { text, legend, start_given: overrides.start.is_some() || root.get("start").is_some(), locate: &locate }
        .read()
}

fn read_rules(root: Value, mut builder: MazeBuilder) -> Result<MazeBuilder, Error> {
    for (_, value) in root.entries()? {
        builder = match value.name {
            "start" => builder.start(value.cell()?),
            "goal" => builder.goals(value.one_or_more_cells()?),
            "costs" => cost_text::read(value, builder)?,
            "diagonals" => builder.diagonals(value.word()?),
            "corners" => builder.corners(value.word()?),
            "deadline" => match value.float() {
                Some(time) => builder.deadline_f64(time),
                None => builder.deadline(value.whole()?),
            },
            "collect_keys" => builder.collect_keys(value.flag()?),
            "consume_keys" if value.is_list() => {
                builder.consume_named_keys(value.items("")?.map(Value::text).collect::<Result<Vec<_>, _>>()?)
            }
            "consume_keys" => {
                builder.consume_keys(value.flag().map_err(|_| value.expected("true, false, or a list of names"))?)
            }
            "waiting" => builder.waiting(value.flag()?),
            "slides" => builder.slides(value.word()?),
            "pace" => builder.pace(value.whole()?),
            "fire_every" => builder.fire_every(value.whole()?),
            "needs" => read_needs(value)?.into_iter().fold(builder, |builder, (name, need)| builder.needs(name, need)),
            "counters" => value
                .entries()?
                .try_fold(builder, |builder, (_, counter)| Ok(builder.counter(counter.name, read_counter(counter)?)))?,
            "turning" => {
                builder.settings.facing = value.table(&TURNING)?.optional("facing", Value::direction)?;
                builder.turning_ticks(value.needed("ticks", "1")?.whole()?)
            }
            "climbs" => builder.climbs(value.whole()?),
            "body" => read_body(value.table(&BODY)?, builder)?,
            "shield" => builder
                .shield_ticks(value.table(&SHIELD)?.needed("ticks", "3")?.whole()?)
                .shield_respawn(value.optional("respawn", Value::flag)?.unwrap_or(false)),
            "energy" => builder.energy_capacity(value.table(&ENERGY)?.needed("capacity", "20")?.whole()?),
            "patrol" => read_patrols(value, builder)?,
            _ => builder,
        };
    }
    Ok(builder)
}

fn read_patrols(tables: Value, mut builder: MazeBuilder) -> Result<MazeBuilder, Error> {
    let patrols = || tables.items("one `[[patrol]]` table for each");
    let cells: usize = patrols()?.filter_map(|patrol| patrol.get("path")).map(Value::item_count).sum();
    if cells > MOST_PATROL_CELLS {
        return Err(tables.locate(too_many_patrols()));
    }
    for patrol in patrols()? {
        let example = "[[2, 4], [2, 5]]";
        let path = patrol.table(&PATROL)?.needed("path", example)?;
        builder = builder.patrol(path.list_of_cells(example)?);
    }
    Ok(builder)
}

fn too_many_patrols() -> Error {
    let help = format!("the limit is {MOST_PATROLS} patrols, with {MOST_PATROL_CELLS} cells in all");
    Error::new("the patrols are too many or too long", help)
}

fn read_body(table: Value, mut builder: MazeBuilder) -> Result<MazeBuilder, Error> {
    let body = &mut builder.settings.body;
    if let Some(sizes) = table.get("sizes") {
        body.sizes = sizes.sizes()?;
    }
    body.every = table.optional("every", Value::whole)?;
    body.shrinks = table.optional("shrinks", Value::word)?.unwrap_or_default();
    body.finish_size = table.optional("finish_size", Value::small)?;
    Ok(builder)
}

/// Where the file says the thing that failed validation.
fn culprit(root: Value, error: &Error, overrides: &Overrides) -> Option<usize> {
    let value = match *error.subject()? {
        Subject::Setting(name) if overrides.has(name) => return None,
        Subject::Setting("shield") => {
            let map = root.get("map")?.span();
            return Some(map.start + root.document[map].find('%').unwrap_or(0));
        }
        Subject::Setting(name) => name.split('.').try_fold(root, Value::get)?,
        Subject::Entry { table, ref name } => root.get(table)?.by_counter().ok()?.find(|entry| entry.name == name)?,
        Subject::Property { tile, key } => {
            let in_legend = root.get("legend").and_then(|legend| legend.by_counter().ok()).into_iter().flatten();
            let entries = root.get("tiled").and_then(|entries| entries.items("").ok()).into_iter().flatten();
            let suspects: Vec<Value> = in_legend.chain(entries.filter_map(|entry| entry.get("is"))).collect();
            let is_it = |value: &&Value| read_meaning(**value).is_ok_and(|meaning| meaning.tile.fingerprint() == tile);
            // Tiled entries that lie over each other make a tile that none of them is.
            suspects.iter().find(is_it).into_iter().chain(&suspects).find_map(|value| value.get(key))?
        }
        Subject::PatrolCell { patrol, entry } => {
            let path = root.get("patrol")?.items("").ok()?.nth(patrol)?.get("path")?;
            path.items("").ok()?.nth(entry).unwrap_or(path)
        }
    };
    Some(value.span().start)
}
