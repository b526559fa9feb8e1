//! The names that games commonly use, for what a level doesn't say.

use std::collections::BTreeSet;

use super::entries::Role;
use super::labels::same;
use super::map::{Map, Purpose};
use super::selector::{SOLID_PROPERTIES, Selection, Selector};
use crate::action::Action;
use crate::grid::Bits;
use crate::maze::Tile;

/// A layer of one of these names may be only the art, with the collisions marked more exactly elsewhere.
const DRAWN_WALLS: [&str; 2] = ["wall", "obstacle"];
const OTHER_WALLS: [&str; 7] = ["collision", "collider", "collidable", "solid", "blocked", "blocker", "impassable"];
const FLOORS: [&str; 8] = ["floor", "walkable", "path", "road", "bridge", "grass", "mud", "ladder"];
const STARTS: [&str; 7] = ["start", "playerstart", "playerspawn", "player", "hero", "spawn", "spawnpoint"];
const GOALS: [&str; 4] = ["goal", "finish", "exit", "end"];
const TRAPS: [&str; 4] = ["trap", "hazard", "spike", "lava"];
pub(super) const COLOURS: [&str; 10] =
    ["red", "green", "blue", "yellow", "orange", "purple", "gold", "silver", "bronze", "boss"];
const KEYS: [&str; 1] = ["key"];
pub(super) const DOORS: [&str; 2] = ["door", "lockeddoor"];
const ENTRANCES: [&str; 9] =
    ["exit", "door", "doorway", "entrance", "portal", "teleport", "teleporter", "warp", "stair"];
/// With one of these in its name, a thing only has to do with a door.
const FITTINGS: [&str; 7] = ["key", "sign", "switch", "lever", "button", "locked", "lock"];
const TARGETS: [&str; 17] = [
    "exit", "door", "entrance", "portal", "teleport", "warp", "stair", "chest", "treasure", "item", "pickup", "coin",
    "sign", "npc", "person", "people", "villager",
];

/// A selector that finds something, with the words that a level would write for it.
pub(super) struct ObviousEntry {
    pub role: Role,
    pub selector: Selector,
    pub written: String,
    pub selection: Selection,
}

impl ObviousEntry {
    pub fn new(map: &Map, role: &Role, selector: Selector, written: String) -> Option<Self> {
        let selector = role.adapt(selector);
        let selection = selector.select(map);
        (!selection.is_empty()).then(|| Self { role: role.clone(), selector, written, selection })
    }

    /// Without the tiles and objects that any of `others` selects.
    pub fn except(self, map: &Map, others: &[Selector]) -> Option<Self> {
        Self::new(map, &self.role, Selector { except: others.to_vec(), ..self.selector }, self.written)
    }
}

/// Whether `name` is one of the `words` or its plural, with or without "layer", in any case or spacing.
pub(super) fn is_one_of(name: &str, words: &[&str]) -> bool {
    let plain = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    let name = plain(name);
    words
        .iter()
        .filter_map(|word| name.strip_prefix(&plain(word)))
        .any(|rest| ["", "s", "layer", "slayer"].contains(&rest))
}

/// The distinct `names` that are among the `words`.
fn spellings<'a>(names: impl Iterator<Item = &'a str>, words: &[&str]) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    for name in names.filter(|name| is_one_of(name, words)) {
        if !found.iter().any(|known| same(known, name)) {
            found.push(name.into());
        }
    }
    found
}

/// The objects and tiles that have one of the `words` as their name or class.
fn by_label(map: &Map, role: &Role, words: &[&str]) -> Vec<ObviousEntry> {
    let names = spellings(map.labels().map(|labels| &*labels.name), words).into_iter();
    let classes =
        map.labels().filter(|it| it.class != it.name || !it.group.is_empty()).flat_map(|it| [&*it.class, &it.group]);
    let classes = spellings(classes, words).into_iter();
    let names = names.map(|name| (format!("name = {name:?}"), Selector { names: vec![name], ..Selector::default() }));
    let classes = classes.map(|it| (format!("class = {it:?}"), Selector { classes: vec![it], ..Selector::default() }));
    names.chain(classes).filter_map(|(written, selector)| ObviousEntry::new(map, role, selector, written)).collect()
}

fn by_layer(map: &Map, role: &Role, words: &[&str]) -> Vec<ObviousEntry> {
    let guess = |name: String| {
        let mut written = format!("layer = {name:?}");
        let mut selector = Selector { layers: vec![name], ..Selector::default() };
        // A layer of obstacles that also holds the player may hold anything.
        let known = [&DRAWN_WALLS[..], &STARTS, &GOALS].concat();
        let is_known = |label: &String| is_one_of(label, &known);
        // And a grid of values may have some that are plainly no walls.
        let grids = map.layers.iter().filter(|it| it.purpose == Purpose::Values && it.names == selector.layers);
        let values = grids.flat_map(|grid| grid.palette.first()).flat_map(|value| value.tileset.tiles.values());
        let open = [&FLOORS[..], &STARTS, &GOALS, &TRAPS, &KEYS, &TARGETS].concat();
        let (open, solid): (BTreeSet<_>, BTreeSet<_>) = values
            .map(|value| &value.labels)
            .map(|it| if is_one_of(&it.group, &open) { &it.group } else { &it.class })
            .cloned()
            .partition(|class| is_one_of(class, &open));
        if *role == Role::WALL && !open.is_empty() {
            selector.classes = solid.into_iter().chain([String::new()]).collect();
            written += &format!(", class = {:?}", selector.classes);
        } else if *role == Role::WALL
            && selector.objects(map).any(|(_, it)| is_known(&it.labels.name) || is_known(&it.labels.class))
        {
            (selector.names, selector.classes) = (vec![String::new()], vec![String::new()]);
            written += ", name = \"\", class = \"\"";
        }
        ObviousEntry::new(map, role, selector, written)
    };
    spellings(map.meaningful_layers().flat_map(|layer| &layer.names).map(String::as_str), words)
        .into_iter()
        .filter_map(guess)
        .collect()
}

fn by_label_or_layer(map: &Map, role: &Role, words: &[&str]) -> Vec<ObviousEntry> {
    let labelled = by_label(map, role, words);
    if labelled.is_empty() { by_layer(map, role, words) } else { labelled }
}

pub(super) fn walls(map: &Map) -> Vec<ObviousEntry> {
    let mut guesses = by_label(map, &Role::WALL, &[&DRAWN_WALLS[..], &OTHER_WALLS].concat());
    let mut add = |selector, written| guesses.extend(ObviousEntry::new(map, &Role::WALL, selector, written));
    let properties = property_names(map);
    for name in spellings(properties.iter().copied(), &SOLID_PROPERTIES) {
        let written = format!("property = {name:?}");
        add(Selector { properties: vec![(name, Vec::new())], ..Selector::default() }, written);
    }
    for name in spellings(properties.iter().copied(), &["walkable", "passable"]) {
        for (value, spelling) in [("false", "false"), ("0", "0"), ("no", "\"no\"")] {
            let written = format!("property = {{ {name:?} = {spelling} }}");
            add(Selector { properties: vec![(name.clone(), vec![value.into()])], ..Selector::default() }, written);
        }
    }
    // A game moves and opens its objects, so their shapes aren't walls.
    let object_layers = map.layers.iter().filter(|layer| layer.objects.iter().any(|it| !it.shapes().is_empty()));
    let except_layers: Vec<String> = object_layers.filter_map(|layer| layer.names.last().cloned()).collect();
    let except = if except_layers.is_empty() { String::new() } else { format!(", except_layer = {except_layers:?}") };
    add(Selector { shapes: true, except_layers, ..Selector::default() }, format!("shapes = true{except}"));
    guesses.extend(by_layer(map, &Role::WALL, &OTHER_WALLS));

    let marked = guesses.iter().fold(Bits::empty(map.shape), |marked, guess| marked.with(&guess.selection.cells));
    let is_only_art = |guess: &ObviousEntry| {
        let has_objects = guess.selector.objects(map).next().is_some();
        let cells = &guess.selection.cells;
        !has_objects && 2 * cells.clone().without(&marked).count() < cells.count()
    };
    guesses.extend(by_layer(map, &Role::WALL, &DRAWN_WALLS).into_iter().filter(|guess| !is_only_art(guess)));
    if guesses.is_empty() {
        let terrains = map.labels().flat_map(|labels| &labels.terrains).map(String::as_str);
        for name in spellings(terrains, &[&DRAWN_WALLS[..], &OTHER_WALLS].concat()) {
            let written = format!("terrain = {name:?}");
            guesses.extend(ObviousEntry::new(
                map,
                &Role::WALL,
                Selector { terrains: vec![name], ..Selector::default() },
                written,
            ));
        }
    }
    guesses
}

fn property_names(map: &Map) -> Vec<&str> {
    let all_labels = map.labels().chain(map.layers.iter().map(|layer| &layer.labels));
    Vec::from_iter(BTreeSet::from_iter(all_labels.flat_map(|labels| &labels.properties).map(|it| it.bare_name())))
}

/// The grid-engine library's `ge_collide_left` and the like: each step that can't end on some cells.
pub(super) fn closed_sides(map: &Map) -> Vec<(Action, ObviousEntry)> {
    let names = property_names(map);
    let mut closed = Vec::new();
    for &side in &Action::ALL[..4] {
        for name in spellings(names.iter().copied(), &[&format!("ge_collide_{side}")]) {
            let written = format!("property = {name:?}");
            let selector = Selector { properties: vec![(name, Vec::new())], ..Selector::default() };
            closed
                .extend(ObviousEntry::new(map, &Role::Target, selector, written).map(|guess| (side.opposite(), guess)));
        }
    }
    closed
}

pub(super) fn targets(map: &Map) -> Vec<ObviousEntry> {
    let mut guesses = by_label(map, &Role::Target, &TARGETS);
    guesses.extend(by_layer(map, &Role::Target, &TARGETS));
    guesses
}

/// The objects and tiles whose name or class begins or ends with a word for a way in, as `Teleport to town` and `backDoor` do.
pub(super) fn entrances(map: &Map) -> Vec<ObviousEntry> {
    let is_entrance = |label: &&str| {
        let mut words = vec![String::new()];
        for (before, symbol) in [' '].into_iter().chain(label.chars()).zip(label.chars()) {
            if !symbol.is_alphabetic() || symbol.is_uppercase() && before.is_lowercase() {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(symbol.is_alphabetic().then_some(symbol)));
        }
        words.retain(|word| !word.is_empty());
        words.first().into_iter().chain(words.last()).any(|word| is_one_of(word, &ENTRANCES))
            && !words.iter().any(|word| is_one_of(word, &FITTINGS))
    };
    let labels = BTreeSet::from_iter(map.labels().flat_map(|it| [&*it.name, &it.class]));
    let mut guesses = by_label(map, &Role::Entrance, &Vec::from_iter(labels.into_iter().filter(is_entrance)));
    guesses.extend(by_layer(map, &Role::Entrance, &ENTRANCES));
    guesses
}

/// The likeliest name that the map has. A `spawn` may well be an enemy's.
pub(super) fn start(map: &Map) -> Option<ObviousEntry> {
    let first = |find: fn(&Map, &Role, &[&str]) -> Vec<ObviousEntry>| {
        STARTS.iter().find_map(|word| find(map, &Role::START, &[word]).into_iter().next())
    };
    first(by_label).or_else(|| first(by_layer))
}

pub(super) fn goals(map: &Map) -> Vec<ObviousEntry> {
    by_label_or_layer(map, &Role::GOAL, &GOALS)
}

/// The `words`, and the map's labels that qualify one of them, as `red_key`, `SpikeTrap` and `Door 2` do.
fn with_compounds<'a>(map: &'a Map, words: &[&'a str]) -> Vec<&'a str> {
    let qualifies = |label: &&str| {
        let bare = label.trim_end_matches(|it: char| !it.is_alphabetic());
        let starts_word = |at: usize| {
            at == 0
                || !bare[..at].ends_with(char::is_alphabetic)
                || bare[at..].starts_with(char::is_uppercase) && bare[..at].ends_with(char::is_lowercase)
        };
        bare.char_indices().filter(|&(at, _)| starts_word(at)).any(|(at, _)| {
            is_one_of(&bare[at..], words)
                || is_one_of(&bare[..at], words) && (is_one_of(&bare[at..], &COLOURS) || bare.len() == at + 1)
        })
    };
    let labels = BTreeSet::from_iter(map.labels().flat_map(|it| [&*it.name, &it.class]));
    labels.into_iter().filter(qualifies).chain(words.iter().copied()).collect()
}

pub(super) fn traps(map: &Map) -> Vec<ObviousEntry> {
    let trap = Role::Cells(Tile::Trap.into());
    by_label(map, &trap, &with_compounds(map, &TRAPS)).into_iter().chain(by_layer(map, &trap, &TRAPS)).collect()
}

pub(super) fn patrols(map: &Map) -> Vec<ObviousEntry> {
    let is_path =
        |guess: &ObviousEntry| guess.selector.objects(map).any(|(_, it)| it.is_drawn_by_points() || it.beat.is_some());
    by_label_or_layer(map, &Role::Patrol, &["patrol"]).into_iter().filter(is_path).collect()
}

/// The keys and the doors, with no names yet.
pub(super) fn keys_and_doors(map: &Map) -> [Vec<ObviousEntry>; 2] {
    let tiles =
        |tile: Tile, words: &[&str]| by_label_or_layer(map, &Role::Cells(tile.into()), &with_compounds(map, words));
    [tiles(Tile::Key(String::new()), &KEYS), tiles(Tile::Door(String::new()), &[DOORS[0], DOORS[1], "gate"])]
}
