//! The keys of a level file, table by table.

pub(super) const KEYS: [&str; 16] = [
    "map",
    "start",
    "goal",
    "diagonals",
    "corners",
    "deadline",
    "collect_keys",
    "consume_keys",
    "climbs",
    "body",
    "shield",
    "energy",
    "legend",
    "patrol",
    "image",
    "tiled",
];
pub(super) const BODY: [&str; 4] = ["sizes", "every", "shrinks", "finish_size"];
pub(super) const SHIELD: [&str; 2] = ["ticks", "respawn"];
pub(super) const ENERGY: [&str; 1] = ["capacity"];
pub(super) const PATROL: [&str; 1] = ["path"];
pub(super) const IMAGE: [&str; 2] = ["threshold", "pixels_per_cell"];

/// Help for a key that is right, but in the wrong table.
pub(super) fn home_of(key: &str) -> Option<String> {
    let tables = [
        ("[body]", &BODY[..]),
        ("[shield]", &SHIELD),
        ("[energy]", &ENERGY),
        ("[[patrol]]", &PATROL),
        ("[image]", &IMAGE),
    ];
    match tables.iter().find(|(_, keys)| keys.contains(&key)) {
        Some((table, _)) => Some(format!("move it under `{table}`")),
        None => KEYS.contains(&key).then(|| "move it up, above the first `[table]` line".into()),
    }
}
