//! The names that games commonly use, for what a level doesn't say.

use super::entries::Role;
use super::labels::same;
use super::map::Map;
use super::selector::{SOLID_PROPERTIES, Selector};
use crate::grid::Bits;
use crate::maze::Tile;

/// A layer of one of these names may be only the art, with the collisions marked more exactly elsewhere.
const DRAWN_WALLS: [&str; 2] = ["wall", "obstacle"];
const OTHER_WALLS: [&str; 7] = ["collision", "collider", "collidable", "solid", "blocked", "blocker", "impassable"];
const STARTS: [&str; 7] = ["start", "playerstart", "playerspawn", "player", "hero", "spawn", "spawnpoint"];
const GOALS: [&str; 4] = ["goal", "finish", "exit", "end"];
const TRAPS: [&str; 4] = ["trap", "hazard", "spike", "lava"];

/// A selector that finds something, with the words that a level would write for it.
pub(super) struct Guess {
    pub role: Role,
    pub selector: Selector,
    pub written: String,
    pub cells: Bits,
}

impl Guess {
    fn new(map: &Map, role: &Role, selector: Selector, written: String) -> Option<Self> {
        let selector = role.adapt(selector);
        let cells = selector.cells(map);
        cells.any().then(|| Self { role: role.clone(), selector, written, cells })
    }
}

/// Whether `name` is one of the `words` or its plural, with or without "layer", in any case or spacing.
fn is_one_of(name: &str, words: &[&str]) -> bool {
    let plain = name.replace([' ', '_', '-'], "").to_lowercase();
    words.iter().filter_map(|word| plain.strip_prefix(word)).any(|rest| ["", "s", "layer", "slayer"].contains(&rest))
}

/// The distinct `names` that are among the `words`.
fn spellings<'a>(names: impl Iterator<Item = &'a String>, words: &[&str]) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    for name in names.filter(|name| is_one_of(name, words)) {
        if !found.iter().any(|known| same(known, name)) {
            found.push(name.clone());
        }
    }
    found
}

/// The objects and tiles that have one of the `words` as their name or class.
fn by_label(map: &Map, role: &Role, words: &[&str]) -> Vec<Guess> {
    let names = spellings(map.labels().map(|labels| &labels.name), words).into_iter();
    let classes = spellings(map.labels().map(|labels| &labels.class), words).into_iter();
    let names = names.map(|name| (format!("name = {name:?}"), Selector { names: vec![name], ..Selector::default() }));
    let classes = classes.map(|it| (format!("class = {it:?}"), Selector { classes: vec![it], ..Selector::default() }));
    names.chain(classes).filter_map(|(written, selector)| Guess::new(map, role, selector, written)).collect()
}

fn by_layer(map: &Map, role: &Role, words: &[&str]) -> Vec<Guess> {
    let guess = |name: String| {
        let mut written = format!("layer = {name:?}");
        let mut selector = Selector { layers: vec![name], ..Selector::default() };
        // A layer of obstacles that also holds the player may hold anything.
        let known = [&DRAWN_WALLS[..], &STARTS, &GOALS].concat();
        let is_known = |label: &String| is_one_of(label, &known);
        if *role == Role::WALL
            && selector.objects(map).any(|(_, it)| is_known(&it.labels.name) || is_known(&it.labels.class))
        {
            (selector.names, selector.classes) = (vec![String::new()], vec![String::new()]);
            written += ", name = \"\", class = \"\"";
        }
        Guess::new(map, role, selector, written)
    };
    spellings(map.layers.iter().flat_map(|layer| &layer.names), words).into_iter().filter_map(guess).collect()
}

fn by_label_or_layer(map: &Map, role: &Role, words: &[&str]) -> Vec<Guess> {
    let labelled = by_label(map, role, words);
    if labelled.is_empty() { by_layer(map, role, words) } else { labelled }
}

pub(super) fn walls(map: &Map) -> Vec<Guess> {
    let mut guesses = by_label(map, &Role::WALL, &[&DRAWN_WALLS[..], &OTHER_WALLS].concat());
    let mut add = |selector, written| guesses.extend(Guess::new(map, &Role::WALL, selector, written));
    let all_labels = map.labels().chain(map.layers.iter().map(|layer| &layer.labels));
    let properties: Vec<&String> = all_labels.flat_map(|labels| &labels.properties).map(|(name, _)| name).collect();
    for name in spellings(properties.iter().copied(), &SOLID_PROPERTIES) {
        let written = format!("property = {name:?}");
        add(Selector { properties: vec![(name, Vec::new())], ..Selector::default() }, written);
    }
    for name in spellings(properties.iter().copied(), &["walkable", "passable"]) {
        let written = format!("property = {{ {name:?} = false }}");
        add(Selector { properties: vec![(name, vec!["false".into()])], ..Selector::default() }, written);
    }
    // A game moves and opens its objects, so their shapes aren't walls.
    let object_layers = map.layers.iter().filter(|layer| layer.objects.iter().any(|it| !it.shapes().is_empty()));
    let except_layers: Vec<String> = object_layers.filter_map(|layer| layer.names.last().cloned()).collect();
    let except = if except_layers.is_empty() { String::new() } else { format!(", except_layer = {except_layers:?}") };
    add(Selector { shapes: true, except_layers, ..Selector::default() }, format!("shapes = true{except}"));
    guesses.extend(by_layer(map, &Role::WALL, &OTHER_WALLS));

    let marked = guesses.iter().fold(Bits::empty(map.shape), |marked, guess| marked.with(&guess.cells));
    let is_only_art = |guess: &Guess| {
        let has_objects = guess.selector.objects(map).next().is_some();
        !has_objects && 2 * guess.cells.clone().without(&marked).count() < guess.cells.count()
    };
    guesses.extend(by_layer(map, &Role::WALL, &DRAWN_WALLS).into_iter().filter(|guess| !is_only_art(guess)));
    guesses
}

/// The likeliest name that the map has. A `spawn` may well be an enemy's.
pub(super) fn start(map: &Map) -> Option<Guess> {
    let first = |find: fn(&Map, &Role, &[&str]) -> Vec<Guess>| {
        STARTS.iter().find_map(|word| find(map, &Role::START, &[word]).into_iter().next())
    };
    first(by_label).or_else(|| first(by_layer))
}

pub(super) fn goals(map: &Map) -> Vec<Guess> {
    by_label_or_layer(map, &Role::GOAL, &GOALS)
}

/// Traps, patrols, and keys with their doors. A door without a key is just a way through.
pub(super) fn furniture(map: &Map) -> Vec<Guess> {
    let tiles = |tile: Tile, words: &[&str]| by_label_or_layer(map, &Role::Cells(tile.into()), words);
    let (keys, doors) =
        (tiles(Tile::Key("a".into()), &["key"]), tiles(Tile::Door("a".into()), &["door", "lockeddoor"]));
    let trap = Role::Cells(Tile::Trap.into());
    let mut guesses = by_label(map, &trap, &TRAPS);
    guesses.extend(by_layer(map, &trap, &TRAPS));
    if !keys.is_empty() && !doors.is_empty() {
        guesses.extend(keys.into_iter().chain(doors));
    }
    let is_path = |guess: &Guess| guess.selector.objects(map).any(|(_, object)| object.is_drawn_by_points());
    guesses.extend(by_label_or_layer(map, &Role::Patrol, &["patrol"]).into_iter().filter(is_path));
    guesses
}
