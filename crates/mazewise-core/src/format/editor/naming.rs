//! Splits an entry that has `named_by` into one for each name that its things have.
//!
//! A plain property gives its value. A reference gives one name to the object that has it and to all that it points at,
//! so a button and its doors, or two stairs, belong together.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::entries::Role;
use super::labels::{Tags, same};
use super::map::Map;
use super::outline::cell_at;
use super::selector::Selector;
use crate::format::tile_table::Meaning;
use crate::maze::{Motion, Need, Tile};

#[derive(Default)]
pub(super) struct Namer {
    /// The first spelling of each name, since letter case doesn't count and `2.0` is `2`.
    spellings: FxHashMap<String, String>,
    /// The counters that stand in for keys that share only some of their doors.
    pub switches: BTreeSet<String>,
}

impl Namer {
    pub fn split(
        &mut self,
        map: &Map,
        meaning: &Meaning,
        selector: &Selector,
        property: &str,
    ) -> Vec<(Role, Selector)> {
        let references = references(map, property);
        let with = |tile, selector| (Role::Cells(Meaning { tile, end: meaning.end }), selector);
        let only = |ids| Selector { ids, ..selector.clone() };
        let chosen = selector.objects(map).map(|(_, object)| object.id);
        if matches!(meaning.tile.properties().motion, Some(Motion::To(_))) {
            let centres = map.objects().map(|(layer, it)| (it.id, map.in_cells(layer, &it.outline()).centre()));
            let centres: FxHashMap<u32, _> = centres.collect();
            let far_end = |id| cell_at(*centres.get(references.get(&id)?.first()?)?, map.shape);
            return chosen.filter_map(|id| Some(with(meaning.tile.clone().to(far_end(id)?), only(vec![id])))).collect();
        }

        let mut parts = Vec::new();
        let groups = Groups::new(map, &references);
        let mut by_name: BTreeMap<String, Vec<u32>> = BTreeMap::new();
        for (id, &(first, is_tangled)) in chosen.filter_map(|id| Some((id, groups.of.get(&id)?))) {
            match meaning.tile.ground() {
                Tile::Key(_) | Tile::Door(_) if is_tangled => {
                    parts.push(with(self.switched(&meaning.tile, id, &groups), only(vec![id])));
                }
                _ => by_name.entry(groups.title(first)).or_default().push(id),
            }
        }
        parts.extend(by_name.into_iter().map(|(name, ids)| with(renamed(&meaning.tile, &name), only(ids))));

        let has_property = map.labels().any(|labels| labels.property(property).is_some());
        let value = |labels: &Tags| match labels.property(property) {
            Some(own) => own.values.first().filter(|_| own.is_set() && !own.is_reference).cloned(),
            None if has_property => None,
            None if same(property, "name") => Some(labels.name.clone()),
            None => same(property, "class").then(|| labels.class.clone()),
        };
        for value in BTreeSet::from_iter(selector.labels(map).filter_map(value).filter(|value| !value.is_empty())) {
            let key = value.trim().parse::<f64>().map_or_else(|_| value.trim().to_lowercase(), |it| it.to_string());
            let name = self.spellings.entry(key).or_insert_with(|| value.trim().into());
            let mut narrowed = selector.clone();
            match has_property {
                true => narrowed.properties.push((property.into(), vec![value])),
                false if same(property, "name") => narrowed.names = vec![value],
                false => narrowed.classes = vec![value],
            }
            parts.push(with(renamed(&meaning.tile, name), narrowed));
        }
        parts
    }

    /// One name can't say that two buttons share only some of their doors. So each such door needs a counter of its
    /// own, which its buttons set.
    fn switched(&mut self, tile: &Tile, id: u32, groups: &Groups) -> Tile {
        let is_door = matches!(tile.ground(), Tile::Door(_));
        let doors = if is_door { &[id][..] } else { &groups.neighbours[&id] };
        doors.iter().fold(tile.clone().edited(|tile| tile.ground = Tile::Floor), |tile, &door| {
            let name = groups.title(door);
            self.switches.insert(name.clone());
            if is_door { tile.needs(name, Need::AtLeast(1)) } else { tile.set(name, 1) }
        })
    }
}

/// The objects that references join, directly or through others.
struct Groups<'a> {
    titles: FxHashMap<u32, &'a str>,
    neighbours: FxHashMap<u32, Vec<u32>>,
    /// For each object, the first of its group, and whether the group's references differ in what they point at.
    of: FxHashMap<u32, (u32, bool)>,
}

impl<'a> Groups<'a> {
    fn new(map: &'a Map, references: &References) -> Self {
        let mut neighbours: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        for (&from, &to) in references.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to))) {
            neighbours.entry(from).or_default().push(to);
            neighbours.entry(to).or_default().push(from);
        }
        let mut unvisited = neighbours.clone();
        let mut of = FxHashMap::default();
        for (&first, targets) in references {
            let mut pending = vec![first];
            let mut joined = Vec::new();
            while let Some(id) = pending.pop() {
                pending.extend(unvisited.remove(&id).into_iter().inspect(|_| joined.push(id)).flatten());
            }
            // A key and a door that point at each other differ, yet are a plain pair.
            let is_tangled =
                joined.len() > 2 && joined.iter().any(|id| references.get(id).is_some_and(|own| own != targets));
            of.extend(joined.into_iter().map(|id| (id, (first, is_tangled))));
        }
        Self { titles: map.objects().map(|(_, it)| (it.id, it.labels.title())).collect(), neighbours, of }
    }

    fn title(&self, id: u32) -> String {
        format!("{} {id}", self.titles.get(&id).unwrap_or(&"")).trim().to_owned()
    }
}

/// From an object's id to those that it points at.
type References = BTreeMap<u32, BTreeSet<u32>>;

fn references(map: &Map, property: &str) -> References {
    let of_object = |labels: &Tags| {
        let ids = labels.property(property).filter(|it| it.is_reference && it.is_set())?.values.iter();
        Some(ids.filter_map(|id| id.parse().ok()).collect())
    };
    map.objects().filter_map(|(_, object)| Some((object.id, of_object(&object.labels)?))).collect()
}

fn renamed(tile: &Tile, name: &str) -> Tile {
    tile.clone().edited(|tile| match (&mut tile.ground, &mut tile.motion) {
        (Tile::Key(old) | Tile::Door(old), _) | (_, Some(Motion::Link(old))) => *old = name.into(),
        _ => {}
    })
}
