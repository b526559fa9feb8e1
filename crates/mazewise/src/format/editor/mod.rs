//! Maps from the editors Tiled and LDtk. A level's `[[tiled]]` entries say what is what, and obvious names fill in the rest.
//!
//! | Job | Files |
//! |---|---|
//! | parse | `xml`, `json`, `tree` |
//! | read an editor's files as a `Map` | `tiled`, `ldtk` |
//! | model any map | `map`, `object`, `tile`, `labels`, `outline` |
//! | pick things out | `selector`, `entries`, `naming`, `obvious` |
//! | make the maze and its picture | `canvas`, `patrol`, `art` |

#[cfg(feature = "images")]
mod art;
mod canvas;
mod entries;
mod json;
mod labels;
mod ldtk;
mod map;
mod naming;
mod object;
mod obvious;
mod outline;
mod patrol;
mod selector;
mod tile;
mod tiled;
mod tree;
mod xml;

use self::canvas::Canvas;
use self::entries::{Entry, Role};
use self::map::Map;
use self::naming::Namer;
use super::Format;
use super::draft::Draft;
use super::source::Source;
use super::tile_table::{End, Meaning};
use super::toml_value::Value;
use crate::error::Error;
use crate::grid::Bits;
use crate::maze::Numbering;

pub(super) fn read(text: &str, format: Format, source: &Source) -> Result<Draft, Error> {
    let mut entries = entries::read(source.rules)?;
    let shared = entries.len();
    entries.extend(entries::read(source.level)?);

    let level = source.overrides.level.as_deref().or(source.setting("level").map(Value::text).transpose()?);
    let mut map =
        if format == Format::Ldtk { ldtk::read(text, source.folder, level) } else { tiled::read(text, source.folder) }?;
    // Only a walker of one cell knows of fences.
    map.has_fences = source.body_size()? == 1 && source.radius()? == 0.0;
    let [x, y] = map.origin;
    let mut canvas =
        Canvas::new(&map, if format == Format::Tiled { Numbering::Tiled { x, y } } else { Numbering::FromZero });

    if !entries.iter().any(|entry| entry.role == Role::WALL) {
        let walls = obvious::walls(&map);
        if walls.is_empty() {
            canvas.notes.push(format!("nothing is obviously a wall; {}", map.contents()));
        }
        canvas.paint_guesses(walls)?;
    }
    let mut idle_entries = Vec::new();
    for number in paint_entries(&entries, &map, source, &mut canvas)? {
        let idle = |message, help| entries[number].written.error(message, help);
        if number >= shared {
            return Err(idle("nothing on the map fits this entry", map.contents()));
        }
        idle_entries.push(idle("nothing on any of the maps fits this entry", "correct it, or remove it".into()));
    }
    canvas.close_sides(obvious::closed_sides(&map));
    let ends_help = paint_obvious_ends(&entries, &map, source, &mut canvas)?;
    if !entries.iter().any(|entry| entry.role == Role::Target) {
        obvious::targets(&map).iter().for_each(|guess| canvas.add_targets(&guess.selector, None));
    }

    let draft = canvas.finish(format, source)?;
    Ok(Draft { ends_help: Some(ends_help), idle_entries: Some(idle_entries), ..draft })
}

/// Returns the numbers of those that select nothing. With no entries at all, obvious names stand in for them.
fn paint_entries(entries: &[Entry], map: &Map, source: &Source, canvas: &mut Canvas) -> Result<Vec<usize>, Error> {
    let furniture = obvious::furniture(map);
    if entries.is_empty() {
        canvas.brief.doubts.extend(obvious::merged_keys(map, &furniture));
        return canvas.paint_guesses(furniture).map(|()| Vec::new());
    }
    let mut namer = Namer::default();
    let mut said = Bits::empty(map.shape);
    let mut idle = Vec::new();
    for (number, Entry { role, selector, named_by, written }) in entries.iter().enumerate() {
        let parts = match (role, named_by) {
            (Role::Cells(meaning), Some(property)) => namer.split(map, meaning, selector, property),
            (Role::Cells(Meaning { tile, end: Some(End::Start) }), _) if source.gives(End::Start) => {
                canvas.add_properties(tile, &selector.cells(map));
                continue;
            }
            _ => vec![(role.clone(), selector.clone())],
        };
        let mut is_idle = !selector.outside;
        for (role, selector) in parts {
            let selection = selector.select(map);
            is_idle &= if role == Role::Patrol { selector.objects(map).next().is_none() } else { selection.is_empty() };
            canvas.paint(&role, &selector, &selection).map_err(|error| written.locate(error))?;
            said = said.with(&selection.cells);
        }
        idle.extend(is_idle.then_some(number));
    }
    canvas.brief.doubts.extend(namer.doubts);
    let unsaid = furniture.iter().filter(|guess| guess.selection.cells.clone().without(&said) == guess.selection.cells);
    canvas.notes.extend(unsaid.map(|guess| format!("`{}` is in no entry, so it is floor", guess.written)));
    Ok(idle)
}

/// Returns what to tell someone who solves a map that still lacks one.
fn paint_obvious_ends(entries: &[Entry], map: &Map, source: &Source, canvas: &mut Canvas) -> Result<String, Error> {
    let is_open = |end| !source.gives(end) && entries.iter().all(|entry| entry.role.end() != Some(end));
    let mut doubt = map.contents();
    if let Some(start) = obvious::start(map).filter(|_| is_open(End::Start)) {
        match start.selection.cells.count() {
            1 => canvas.paint_guesses(vec![start])?,
            count => doubt = format!("`{}` fits {count} cells, and {doubt}", start.written),
        }
    }
    if is_open(End::Goal) {
        canvas.paint_guesses(obvious::goals(map))?;
    }
    Ok(format!("give --start and --goal, as R,C or an object's name, or `[[tiled]]` entries in a level; {doubt}"))
}
