//! Maps from the editors Tiled and LDtk. A level's `[[tiled]]` entries say what is what, and obvious names fill in the rest.
//!
//! | Job | Files |
//! |---|---|
//! | parse | `xml`, `json`, `tree` |
//! | read an editor's files as a `Map` | `tiled`, `ldtk` |
//! | model any map | `map`, `object`, `tile`, `labels`, `outline` |
//! | pick things out | `selector`, `entries`, `naming`, `obvious`, `locks` |
//! | make the maze and its picture | `canvas`, `patrol`, `art` |

#[cfg(feature = "images")]
mod art;
mod canvas;
mod entries;
mod json;
mod labels;
mod ldtk;
mod locks;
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

use std::collections::BTreeSet;

use self::canvas::Canvas;
use self::entries::{Entry, Role};
use self::map::Map;
use self::naming::Namer;
use self::selector::Selector;
use super::Format;
use super::draft::Draft;
use super::source::Source;
use super::tile_table::{End, Meaning};
use crate::error::Error;
use crate::grid::{Bits, Cell};
use crate::language::Message;
use crate::maze::{Numbering, Tile};

pub(super) fn read(text: &str, format: Format, source: &Source) -> Result<Draft, Error> {
    let mut entries = entries::read(source.rules)?;
    let shared = entries.len();
    entries.extend(entries::read(source.level)?);

    let mut map =
        if format == Format::Ldtk { read_ldtk(text, source, &entries) } else { tiled::read(text, source.folder) }?;
    // Only a walker of one cell knows of fences.
    map.has_fences = source.body_size()? == 1 && source.radius()? == 0.0;
    let [x, y] = map.origin;
    let mut canvas =
        Canvas::new(&map, if format == Format::Tiled { Numbering::Tiled { x, y } } else { Numbering::FromZero });

    if !entries.iter().any(|entry| entry.role == Role::WALL) {
        let walls = obvious::walls(&map);
        if walls.is_empty() {
            canvas.notes.push(message!("level-note-no-walls", contents = map.contents()));
        }
        canvas.paint_guesses(walls)?;
    }
    let mut idle_entries = Vec::new();
    let (idle, locks) = paint_entries(&entries, &map, source, &mut canvas)?;
    paint_obvious_things(&entries, &locks, &map, source, &mut canvas)?;
    for number in idle {
        let idle = |message, help| entries[number].written.error(message, help);
        if number >= shared {
            return Err(idle(message!("level-idle-entry"), map.contents()));
        }
        idle_entries.push(idle(message!("level-idle-everywhere"), message!("level-fix-idle-everywhere")));
    }
    canvas.close_sides(obvious::closed_sides(&map));
    let ends_help = paint_obvious_ends(&entries, &map, source, &mut canvas)?;
    if !entries.iter().any(|entry| entry.role == Role::Target) {
        obvious::targets(&map).iter().for_each(|guess| canvas.add_targets(&guess.selector, None));
    }

    let draft = canvas.finish(format, source)?;
    Ok(Draft { ends_help: Some(ends_help), idle_entries: Some(idle_entries), ..draft })
}

/// A cell is as fine as the finest layer that has a say in the maze, so that mere decoration doesn't split it.
fn read_ldtk(text: &str, source: &Source, entries: &[Entry]) -> Result<Map, Error> {
    let map = ldtk::read(text, source, None)?;
    let walls = if entries.iter().any(|entry| entry.role == Role::WALL) { Vec::new() } else { obvious::walls(&map) };
    let guesses = Vec::from_iter(walls.into_iter().chain(obvious::traps(&map)));
    let selectors = guesses.iter().map(|guess| &guess.selector).chain(entries.iter().map(|entry| &entry.selector));
    match selectors.filter_map(|selector| selector.finest_grid(&map)).reduce(f64::min) {
        Some(grid) if grid != map.cell_size[0] => ldtk::read(text, source, Some(grid)),
        _ => Ok(map),
    }
}

/// The names that entries give to keys, and to doors.
type LockNames = [BTreeSet<String>; 2];

/// Also returns the numbers of those that select nothing.
fn paint_entries(
    entries: &[Entry],
    map: &Map,
    source: &Source,
    canvas: &mut Canvas,
) -> Result<(Vec<usize>, LockNames), Error> {
    let mut namer = Namer::default();
    let mut locks = LockNames::default();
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
            if let Role::Cells(meaning) = role {
                match meaning.tile.ground() {
                    Tile::Key(name) if !selection.is_empty() => _ = locks[0].insert(name.clone()),
                    Tile::Door(name) if !selection.is_empty() => _ = locks[1].insert(name.clone()),
                    _ => {}
                }
            }
        }
        idle.extend(is_idle.then_some(number));
    }
    canvas.switches = namer.switches;
    Ok((idle, locks))
}

/// Traps, keys, doors and patrols, but for the tiles and objects that an entry speaks of.
fn paint_obvious_things(
    entries: &[Entry],
    locks: &LockNames,
    map: &Map,
    source: &Source,
    canvas: &mut Canvas,
) -> Result<(), Error> {
    let speaks = |entry: &&Entry| {
        !matches!(entry.role, Role::Target | Role::Entrance) && !entry.selector.outside && !entry.selector.shapes
    };
    let taken: Vec<Selector> = entries.iter().filter(speaks).map(|entry| entry.selector.clone()).collect();
    let floors = || entries.iter().filter(|entry| entry.role == Role::Cells(Tile::Floor.into())).map(|it| &it.selector);
    for mut trap in obvious::traps(map).into_iter().filter_map(|guess| guess.except(map, &taken)) {
        // A bridge lies over lava, but the ground lies under it.
        let bridges = floors().filter(|floor| floor.top_layer(map) >= trap.selector.top_layer(map));
        let bridged =
            bridges.fold(canvas.furnished(&trap.selection.cells), |cells, floor| cells.with(&floor.cells(map)));
        trap.selection.cells = trap.selection.cells.without(&bridged);
        canvas.paint_guesses(vec![trap])?;
    }
    canvas.paint_guesses(locks::obvious(map, &taken, locks, source.setting("collect_keys").is_some()))?;
    canvas.paint_guesses(obvious::patrols(map).into_iter().filter_map(|guess| guess.except(map, &taken)).collect())
}

/// Returns what to tell someone who solves a map that still lacks one.
fn paint_obvious_ends(entries: &[Entry], map: &Map, source: &Source, canvas: &mut Canvas) -> Result<Message, Error> {
    let is_open = |end| !source.gives(end) && entries.iter().all(|entry| entry.role.end() != Some(end));
    let mut doubt = map.contents();
    if let Some(start) = obvious::start(map).filter(|_| is_open(End::Start) && canvas.entrances.is_empty()) {
        match start.selection.cells.count() {
            1 => canvas.paint_guesses(vec![start])?,
            count => doubt = message!("level-doubt-start", written = start.written, count = count, contents = doubt),
        }
    }
    if canvas.start.is_none() && canvas.entrances.is_empty() && !source.gives(End::Start) {
        canvas.paint_guesses(obvious::entrances(map))?;
        canvas.are_entrances_guessed = true;
        let Canvas { entrances, goals, .. } = canvas;
        entrances.retain(|cells| cells.iter().all(|cell| !goals.contains(cell)));
    }
    if is_open(End::Goal) {
        // An exit that an entry calls an entrance is no goal, and nor is one in a wall, where no route could end.
        let is_goal = |&cell: &Cell| !canvas.is_entrance(cell) || canvas.are_entrances_guessed && !canvas.is_wall(cell);
        let mut goals = obvious::goals(map);
        for goal in &mut goals {
            goal.selection.cells = Bits::of(map.shape, goal.selection.cells.cells().filter(is_goal));
        }
        goals.retain(|goal| !goal.selection.is_empty());
        canvas.paint_guesses(goals)?;
    }
    Ok(message!("level-fix-editor-ends", doubt = doubt))
}
