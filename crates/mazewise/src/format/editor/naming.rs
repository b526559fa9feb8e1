//! Splits an entry that has `named_by` into one for each name that its things have.
//!
//! A plain property gives its value. A reference gives one name to the object that has it and to all that it points at,
//! so a button and its doors, or two stairs, belong together.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::entries::Role;
use super::labels::{Labels, same};
use super::map::Map;
use super::outline::cell_at;
use super::selector::Selector;
use crate::format::tile_table::Meaning;
use crate::maze::{Doubt, Motion, Tile};

#[derive(Default)]
pub(super) struct Namer {
    /// The first spelling of each name, since letter case doesn't count and `2.0` is `2`.
    spellings: FxHashMap<String, String>,
    pub doubts: Vec<Doubt>,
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
        let names = self.shared_names(map, &references, &meaning.tile);
        let mut by_name: BTreeMap<&String, Vec<u32>> = BTreeMap::new();
        chosen
            .filter_map(|id| Some((names.get(&id)?, id)))
            .for_each(|(name, id)| by_name.entry(name).or_default().push(id));
        parts.extend(by_name.into_iter().map(|(name, ids)| with(renamed(&meaning.tile, name), only(ids))));

        let has_property = map.labels().any(|labels| labels.property(property).is_some());
        let value = |labels: &Labels| match labels.property(property) {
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

    /// A name for each object that has a reference or is pointed at. Those that are joined share one.
    fn shared_names(&mut self, map: &Map, references: &References, tile: &Tile) -> FxHashMap<u32, String> {
        let titles: FxHashMap<u32, &str> = map.objects().map(|(_, it)| (it.id, it.labels.title())).collect();
        let title = |id: &u32| format!("{} {id}", titles.get(id).unwrap_or(&"")).trim().to_owned();
        let mut neighbours: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
        for (&from, &to) in references.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to))) {
            neighbours.entry(from).or_default().push(to);
            neighbours.entry(to).or_default().push(from);
        }
        let mut names = FxHashMap::default();
        for (first, targets) in references {
            let mut pending = vec![*first];
            let mut joined = Vec::new();
            while let Some(id) = pending.pop() {
                pending.extend(neighbours.remove(&id).into_iter().inspect(|_| joined.push(id)).flatten());
            }
            // Two buttons that share only some of their doors would each open all of them.
            let others = joined.iter().filter(|id| references.get(id).is_some_and(|own| own != targets));
            let merged: Vec<String> = [first].into_iter().chain(others).map(title).collect();
            if merged.len() > 1 && matches!(tile.ground(), Tile::Key(_)) {
                self.doubts.push(Doubt::MergedKeys(merged));
            }
            names.extend(joined.into_iter().map(|id| (id, title(first))));
        }
        names
    }
}

/// From an object's id to those that it points at.
type References = BTreeMap<u32, BTreeSet<u32>>;

fn references(map: &Map, property: &str) -> References {
    let of_object = |labels: &Labels| {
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
