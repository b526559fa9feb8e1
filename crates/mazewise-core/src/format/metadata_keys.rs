//! A level's `[expect]` and `[accept]` tables, which are for the checker.

use super::draft::Draft;
use super::level_keys::{ACCEPT, EDITOR, EXPECT};
use super::toml_value::Value;
use crate::error::{Error, suggest};
use crate::grid::{Area, Bits, Cell};
use crate::maze::{Landmark, Maze, Metadata};

/// What `wasting` calls them. Its other words are `blocks` and the names of counters.
pub(super) const SHIELDS: &str = "shields";

pub(super) fn read(root: Value, draft: &mut Draft) -> Result<(), Error> {
    if let Some(table) = root.get("expect") {
        read_expect(table.table(&EXPECT)?, draft)?;
    }
    if let Some(table) = root.get("accept") {
        read_accept(table.table(&ACCEPT)?, draft)?;
    }
    if let Some(table) = root.get("editor") {
        read_editor(table.table(&EDITOR)?, draft)?;
    }
    Ok(())
}

/// What `convert` keeps of a map from an editor, so that the level is checked as the map was.
fn read_editor(table: Value, draft: &mut Draft) -> Result<(), Error> {
    let items = |key| table.get(key).into_iter().flat_map(Value::one_or_more);
    let named = |item: Value| {
        let name = item.table(&["name", "at"])?.needed("name", "\"chest\"")?.text()?.into();
        Ok(Landmark { name, ..read_landmark(item.needed("at", "[[3, 4]]")?, draft)? })
    };
    let [targets, objects] = ["targets", "objects"].map(|key| items(key).map(named).collect::<Result<Vec<_>, Error>>());
    let mut drawn = Bits::full(draft.builder.tiles.shape());
    for corners in items("undrawn") {
        let area = Area::around(&read_landmark(corners, draft)?.cells);
        area.into_iter().flat_map(Area::cells).for_each(|cell| drawn.set(drawn.shape.index(cell), false));
    }
    let entrances = table.optional("entrances", |list| read_entrances(list, draft))?;
    let metadata = draft.builder.metadata();
    metadata.entrances.extend(entrances.into_iter().flatten());
    metadata.entrances.sort_unstable();
    metadata.targets.extend(targets?);
    metadata.objects.extend(objects?);
    metadata.drawn = Some(drawn);
    metadata.lacks_walls |= table.optional("lacks_walls", Value::flag)?.unwrap_or(false);
    Ok(())
}

fn read_expect(table: Value, draft: &mut Draft) -> Result<(), Error> {
    for item in table.get("must_visit").into_iter().flat_map(places) {
        let mut landmark = read_landmark(item, draft)?;
        let is_on_map = !landmark.cells.is_empty();
        landmark.cells.retain(|&cell| draft.builder.tiles.open.has(cell));
        if is_on_map && landmark.cells.is_empty() {
            return Err(
                item.error(message!("level-visit-wall", item = item.written()), message!("level-fix-visit-wall"))
            );
        }
        draft.builder.metadata().must_visit.push(landmark);
    }
    let metadata = draft.builder.metadata();
    metadata.time = table.optional("time", read_range)?.or(metadata.time);
    metadata.reach_all = table.optional("reach_all", Value::flag)?.unwrap_or(metadata.reach_all);
    Ok(())
}

fn read_range(value: Value) -> Result<[f64; 2], Error> {
    let ends: Option<Vec<f64>> = value.one_or_more().take(3).map(Value::number).collect();
    match ends.as_deref() {
        Some(&[exactly]) if exactly >= 0.0 && !value.is_list() => Ok([exactly; 2]),
        Some(&[least, most]) if 0.0 <= least && least <= most => Ok([least, most]),
        _ => Err(value.expected(message!("level-want-time"))),
    }
}

fn read_accept(table: Value, draft: &mut Draft) -> Result<(), Error> {
    for item in table.get("at").into_iter().flat_map(places) {
        let cells = read_landmark(item, draft)?.cells;
        draft.builder.metadata().accepted_cells.extend(cells);
    }
    let metadata = draft.builder.metadata();
    metadata.accepted_cells.sort_unstable();
    metadata.accepts_softlocks = table.optional("softlocks", Value::flag)?.unwrap_or(metadata.accepts_softlocks);
    metadata.min_room = table.optional("min_room", Value::small)?.map_or(metadata.min_room, u64::from);
    for item in table.get("wasting").into_iter().flat_map(Value::one_or_more) {
        match item.text()? {
            SHIELDS | "shield" => metadata.wastes_shields = true,
            other => metadata.wasted.push(other.into()),
        }
    }
    Ok(())
}

/// The cells of the places at `starts`. An area may lap over a wall.
pub(super) fn read_entrances(list: Value, draft: &Draft) -> Result<Vec<Cell>, Error> {
    let mut cells = Vec::new();
    for item in places(list) {
        let landmark = read_landmark(item, draft)?;
        if landmark.cells.is_empty() {
            return Err(
                item.error(message!("level-item-absent", item = item.written()), message!("level-fix-item-absent"))
            );
        }
        cells.extend(if item.as_str().is_some() { draft.floor_of(&landmark.cells) } else { landmark.cells });
    }
    if cells.is_empty() { Err(list.expected(message!("level-want-cells"))) } else { Ok(cells) }
}

/// The items of a list of places, which may also be just one.
fn places(value: Value) -> Vec<Value> {
    let is_one_cell = value.one_or_more().next().is_some_and(|first| first.integer().is_some());
    if is_one_cell { vec![value] } else { value.one_or_more().collect() }
}

/// A name, a cell, or a list of cells.
fn read_landmark(item: Value, draft: &Draft) -> Result<Landmark, Error> {
    if let Some(name) = item.as_str() {
        let cells = draft.named(name).map_err(|error| item.locate(error))?.cells.clone();
        return Ok(Landmark { name: name.into(), cells });
    }
    let shape = draft.builder.tiles.shape();
    let mut cells = Vec::new();
    for written in places(item) {
        let cell = written.cell()?;
        if !shape.contains(cell) {
            let help = message!("level-fix-cell-off-map", rows = shape.rows, columns = shape.columns);
            return Err(written.error(message!("level-cell-off-map", cell = cell), help));
        }
        cells.push(cell);
    }
    Ok(Landmark { name: cells.first().map_or("[]".into(), ToString::to_string), cells })
}

/// The counters are known only once the maze is built.
pub(super) fn check_wasting(list: Value, maze: &Maze) -> Result<(), Error> {
    let counters = maze.settings().counters.iter().map(|(name, _)| name.as_str());
    let known: Vec<&str> = counters.chain([SHIELDS, Metadata::BLOCKS]).collect();
    for item in list.one_or_more() {
        let name = item.text()?;
        if !known.contains(&name) && name != "shield" {
            return Err(item.error(message!("level-not-in-counters", name = name), suggest(name, &known)));
        }
    }
    Ok(())
}
