//! The keys of a level file, table by table.

use crate::language::Message;
pub(super) const KEYS: [&str; 33] = [
    "map",
    "script",
    "level",
    "radius",
    "costs",
    "start",
    "starts",
    "blocked_start",
    "goal",
    "diagonals",
    "corners",
    "deadline",
    "collect_keys",
    "consume_keys",
    "climbs",
    "waiting",
    "slides",
    "pace",
    "fire_every",
    "needs",
    "turning",
    "counters",
    "body",
    "shield",
    "energy",
    "legend",
    "patrol",
    "image",
    "tiled",
    "expect",
    "accept",
    "editor",
    "input",
];
pub(super) const BODY: [&str; 4] = ["sizes", "every", "shrinks", "finish_size"];
pub(super) const SHIELD: [&str; 2] = ["ticks", "respawn"];
pub(super) const ENERGY: [&str; 1] = ["capacity"];
pub(super) const TURNING: [&str; 2] = ["ticks", "facing"];
pub(super) const COUNTER: [&str; 5] = ["start", "min", "max", "fades", "pace"];
pub(super) const PATROL: [&str; 1] = ["path"];
pub(super) const IMAGE: [&str; 5] = ["threshold", "pixels_per_cell", "invert", "wall_colour", "floor_colour"];
pub(super) const EXPECT: [&str; 3] = ["time", "must_visit", "reach_all"];
pub(super) const ACCEPT: [&str; 4] = ["at", "wasting", "softlocks", "min_room"];
pub(super) const EDITOR: [&str; 5] = ["entrances", "targets", "objects", "undrawn", "lacks_walls"];

/// Help for a key that is right, but in the wrong table.
pub(super) fn home_of(key: &str) -> Option<Message> {
    let tables = [
        ("[body]", &BODY[..]),
        ("[shield]", &SHIELD),
        ("[energy]", &ENERGY),
        ("[turning]", &TURNING),
        ("[[patrol]]", &PATROL),
        ("[image]", &IMAGE),
        ("[expect]", &EXPECT),
        ("[accept]", &ACCEPT),
    ];
    let homes = tables.iter().filter(|(_, keys)| keys.contains(&key));
    let homes = homes.map(|(table, _)| message!("verbatim", text = format!("`{table}`")));
    match homes.reduce(|one, other| message!("level-either", one = one, other = other)) {
        Some(tables) => Some(message!("level-move-under", tables = tables)),
        None => KEYS.contains(&key).then_some(message!("level-move-up")),
    }
}
