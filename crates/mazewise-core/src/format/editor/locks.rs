//! Works out which key opens which door, for those that no entry names.

use std::collections::BTreeSet;

use super::entries::Role;
use super::labels::Tags;
use super::map::Map;
use super::obvious::{self, COLOURS, DOORS, ObviousEntry, is_one_of};
use super::selector::Selector;
use crate::maze::Tile;

/// The properties whose value says which lock a key or a door belongs to.
const TELLING: [&str; 11] = [
    "color",
    "colour",
    "keycolor",
    "keycolour",
    "key",
    "keyid",
    "keyname",
    "keytype",
    "lock",
    "lockedwith",
    "requires",
];

/// What a key's or a door's own labels say.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Marking {
    /// Empty if it has none.
    name: String,
    is_locked: Option<bool>,
    /// It is called just a door, and not a gate or a house door.
    is_plain_door: bool,
}

impl Marking {
    fn of(labels: &Tags) -> Self {
        let property = |names: &[&str]| labels.properties.iter().find(|it| is_one_of(it.bare_name(), names));
        let telling = labels.properties.iter().find(|it| is_one_of(it.bare_name(), &TELLING) && it.is_set());
        let name = telling.map_or(labels.title(), |property| &property.values[0]).to_lowercase();
        // A `red key` and a `red door` agree.
        let name =
            ["locked", "keys", "key", "doors", "door", "gate"].iter().fold(name, |name, word| name.replace(word, ""));
        let name = name.trim_matches([' ', '_', '-']).replace("true", "");
        let seems_locked =
            telling.is_some() || COLOURS.contains(&&*name) || says_locked(&labels.name) || says_locked(&labels.class);
        let is_locked = property(&["locked", "islocked"]).map(|it| it.is_set()).or(seems_locked.then_some(true));
        Self { name, is_locked, is_plain_door: is_one_of(&labels.name, &DOORS) || is_one_of(&labels.class, &DOORS) }
    }
}

fn says_locked(words: &str) -> bool {
    words.to_lowercase().replace("unlocked", "").contains("locked")
}

/// `named` has the names that entries gave to keys and to doors, and `taken` selects what they speak of.
///
/// A key opens the doors of its own name. One with no name opens those with none, or else those that lack a key. A door
/// that is left without a key stays shut, unless nothing suggests that it was ever locked.
pub(super) fn obvious(
    map: &Map,
    taken: &[Selector],
    named: &[BTreeSet<String>; 2],
    needs_keys: bool,
) -> Vec<ObviousEntry> {
    let split = |guess: ObviousEntry| {
        let parts = guess.selector.split_by(map, Marking::of).into_iter();
        Vec::from_iter(parts.map(|(marking, selector)| (marking, selector, guess.written.clone())))
    };
    let [keys, mut doors] = obvious::keys_and_doors(map)
        .map(|guesses| Vec::from_iter(guesses.into_iter().filter_map(|it| it.except(map, taken)).flat_map(split)));
    let is_paired = |door: &Marking| keys.iter().any(|(key, ..)| key.name == door.name);
    let by_layer = |written: &str| written.starts_with("layer");
    doors.retain(|(it, _, written)| it.is_locked.unwrap_or(it.is_plain_door || by_layer(written) || is_paired(it)));

    let [key_names, door_names] = [(&keys, &named[0]), (&doors, &named[1])].map(|(own, named)| {
        BTreeSet::from_iter(own.iter().map(|it| it.0.name.clone()).chain(named.iter().map(|name| name.to_lowercase())))
    });
    // The names on one side that go with the nameless ones on the other.
    let spare: BTreeSet<&String> = match (key_names.contains(""), door_names.contains("")) {
        (false, true) => key_names.difference(&door_names).collect(),
        (true, false) => door_names.difference(&key_names).collect(),
        _ => BTreeSet::new(),
    };
    let by_entries = || named.iter().flatten();
    let is_free = |name: &String| !key_names.contains(name) && !door_names.contains(name);
    let common = by_entries().find(|name| spare.contains(&name.to_lowercase())).cloned();
    let common = common.or_else(|| ('a'..='z').map(String::from).find(is_free)).unwrap_or_else(|| "key".into());
    let lock = |name: &String| match name.is_empty() || spare.contains(name) {
        true => common.clone(),
        false => by_entries().find(|it| it.to_lowercase() == *name).unwrap_or(name).clone(),
    };

    let has_key = |name: &String| key_names.iter().any(|key| lock(key) == lock(name));
    doors.retain(|(Marking { name, is_locked, .. }, _, written)| {
        has_key(name) || is_locked.is_some() || says_locked(written) || !name.is_empty() && !key_names.is_empty()
    });
    let has_use = needs_keys || !doors.is_empty() || !named[1].is_empty();
    let keys = keys
        .into_iter()
        .filter(|_| has_use)
        .map(|(it, selector, written)| (Tile::Key(lock(&it.name)), selector, written));
    let doors = doors.into_iter().map(|(it, selector, written)| (Tile::Door(lock(&it.name)), selector, written));
    let guess =
        |(tile, selector, written): (Tile, _, _)| ObviousEntry::new(map, &Role::Cells(tile.into()), selector, written);
    keys.chain(doors).filter_map(guess).collect()
}
