//! Reads a tileset.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::object;
use super::project::Project;
use crate::error::Error;
use crate::format::editor::labels::{Property, Tags};
use crate::format::editor::object::Object;
use crate::format::editor::obvious::is_one_of;
use crate::format::editor::selector::SOLID_PROPERTIES;
use crate::format::editor::tile::{TileDetails, TileSheet, Tileset};
use crate::format::editor::tree::Element;

pub(super) fn read(element: Element, folder: &Path, project: &Project) -> Result<Tileset, Error> {
    let mut tiles = FxHashMap::default();
    for tile in element.all("tile") {
        tiles.insert(tile.needed("id")?, read_tile(tile, folder, project)?);
    }
    for (id, terrain) in terrains(element)? {
        tiles.entry(id).or_default().labels.terrains.push(terrain.into());
    }
    let alignment = element.get("objectalignment").filter(|&word| word != "unspecified").unwrap_or("bottomleft");
    let along = |sides: [&str; 2]| sides.iter().position(|side| alignment.contains(side)).map_or(0.5, |at| at as f64);
    let margin = [element.number("margin")?.unwrap_or(0.0); 2];
    let spacing = element.number("spacing")?.unwrap_or(0.0);
    Ok(Tileset {
        tiles,
        count: element.number("tilecount")?,
        size: element.pair("tilewidth", "tileheight")?,
        offset: element.child("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pair("x", "y"))?,
        alignment: [along(["left", "right"]), along(["top", "bottom"])],
        fits_grid: element.get("tilerendersize") == Some("grid"),
        keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
        sheet: sheet(element, folder).map(|sheet| TileSheet { margin, spacing, ..sheet }),
    })
}

fn read_tile(tile: Element, folder: &Path, project: &Project) -> Result<TileDetails, Error> {
    let objects = tile.all("objectgroup").flat_map(|group| group.all("object"));
    let shapes =
        objects.map(|it| object::read(it, Object::default(), project.with_defaults(project.labels(it)?)?, None));
    let shapes = shapes.collect::<Result<Vec<_>, Error>>()?;
    let whole_image = tile.child("image").map(|image| image.pair("width", "height")).transpose()?;
    let margin = tile.pair("x", "y")?;
    Ok(TileDetails {
        labels: project.with_defaults(project.labels(tile)?)?,
        shapes: shapes.iter().filter(|shape| is_solid(shape)).map(Object::outline).collect(),
        size: [Some(tile.pair("width", "height")?), whole_image]
            .into_iter()
            .flatten()
            .find(|size| !size.contains(&0.0)),
        sheet: sheet(tile, folder).map(|sheet| TileSheet { margin, ..sheet }),
    })
}

/// The collision editor also holds hot-spots, triggers, and the areas where Godot lets things walk.
fn is_solid(shape: &Object) -> bool {
    const HARMLESS: [&str; 8] =
        ["trigger", "istrigger", "sensor", "issensor", "navigation", "navmesh", "walkable", "hitbox"];
    let Tags { name, class, properties, .. } = &shape.labels;
    let says_so = |it: &Property| match it.bare_name() {
        "navigation_layer" => true,
        name if is_one_of(name, &SOLID_PROPERTIES) && !name.ends_with("layer") => it.is_false(),
        name => is_one_of(name, &HARMLESS) && it.is_set(),
    };
    let [least, most] = shape.outline().bounds();
    least != most && !is_one_of(name, &HARMLESS) && !is_one_of(class, &HARMLESS) && !properties.iter().any(says_so)
}

fn sheet(owner: Element, folder: &Path) -> Option<TileSheet> {
    let image = owner.child("image")?;
    let colour = image.get("trans").and_then(|hex| u32::from_str_radix(hex.trim_start_matches('#'), 16).ok());
    let transparent = colour.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue]);
    Some(TileSheet { path: folder.join(image.get("source")?), transparent, ..TileSheet::default() })
}

/// Each tile's id with the name of each terrain that has at least half of it, and of the set that holds them.
fn terrains<'a>(tileset: Element<'a>) -> Result<Vec<(u32, &'a str)>, Error> {
    let name = |element: Element<'a>| element.get("name").unwrap_or("");
    let mut found = Vec::new();
    let mut add = |id, names: &[&'a str], parts: &[u32], whole: usize| {
        let has_half = |number: u32| 2 * parts.iter().filter(|&&part| part == number).count() >= whole;
        let mut numbers: Vec<u32> = parts.iter().copied().take(8).filter(|&part| has_half(part)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        found.extend(numbers.iter().filter_map(|&number| Some((id, *names.get((number as usize).checked_sub(1)?)?))));
    };
    for set in tileset.all("wangsets").flat_map(|sets| sets.all("wangset")) {
        let names: Vec<&str> = set.all("wangcolor").map(name).collect();
        for tile in set.all("wangtile") {
            // Before Tiled 1.5 it was one number in hexadecimal, and the terrains below were used.
            let (id, parts) = (tile.needed("tileid")?, tile.ids("wangid").unwrap_or_default());
            add(id, &names, &parts, if set.get("type") == Some("mixed") { 8 } else { 4 });
            add(id, &[name(set)], &[1], 1);
        }
    }
    let names: Vec<&str> = tileset.all("terraintypes").flat_map(|list| list.all("terrain")).map(name).collect();
    for tile in tileset.all("tile") {
        let corners = tile.get("terrain").unwrap_or("").split(',');
        let corners: Vec<u32> =
            corners.filter_map(|corner| corner.trim().parse::<u32>().ok()?.checked_add(1)).collect();
        add(tile.needed("id")?, &names, &corners, 4);
    }
    Ok(found)
}
