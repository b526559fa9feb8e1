//! The keys of a level that are rules.

use super::cost_text;
use super::counter_table::{read_counter, read_needs};
use super::level_keys::{BODY, ENERGY, PATROL, SHIELD, TURNING};
use super::tile_table::read_meaning;
use super::toml_value::Value;
use crate::error::{Error, Subject};
use crate::maze::MazeBuilder;

/// Validation's limits, applied here before the patrols take any memory.
pub(super) const MOST_PATROLS: usize = 100_000;
const MOST_PATROL_CELLS: usize = 10_000_000;

pub(super) fn read(root: Value, mut builder: MazeBuilder) -> Result<MazeBuilder, Error> {
    for (_, value) in root.entries()? {
        builder = match value.name {
            "costs" => cost_text::read(value, builder)?,
            "diagonals" => builder.diagonals(value.word()?),
            "corners" => builder.corners(value.word()?),
            "deadline" => match value.float() {
                Some(time) => builder.deadline(time),
                None => builder.deadline(value.whole()?),
            },
            "collect_keys" => builder.collect_keys(value.flag()?),
            "consume_keys" if value.is_list() => {
                builder.consume_keys(value.items("")?.map(Value::text).collect::<Result<Vec<_>, _>>()?)
            }
            "consume_keys" => {
                builder.consume_keys(value.flag().map_err(|_| value.expected(message!("level-want-consumed")))?)
            }
            "blocked_start" => builder.blocked_start(value.flag()?),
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
    let patrols = || tables.items(message!("level-want-patrols"));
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

pub(super) fn too_many_patrols() -> Error {
    let help = message!("level-fix-patrols-many", patrols = MOST_PATROLS, cells = MOST_PATROL_CELLS);
    Error::new(message!("level-patrols-many"), help)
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
pub(super) fn culprit(root: Value, error: &Error) -> Option<usize> {
    let value = match *error.subject()? {
        Subject::Levels(_) | Subject::Script(_) => return None,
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
