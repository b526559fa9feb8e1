//! LDtk's worlds and levels.

mod layers;

use std::collections::BTreeMap;
use std::path::Path;

use self::layers::Reader;
use super::json;
use super::labels::same;
use super::map::{Map, checked_shape};
use super::outline::{Outline, Point};
use super::tree::Element;
use crate::error::{Error, suggest};
use crate::format::lines::read_text;
use crate::format::source::open_named;
use crate::grid::Bits;

/// A level, and where it lies in the map, in pixels.
struct Placed<'a> {
    level: Element<'a>,
    corner: Point,
    size: Point,
}

/// Reads the level called `wanted`, or else all of them.
pub(super) fn read(text: &str, folder: &Path, wanted: Option<&str>) -> Result<Map, Error> {
    let root = Element { node: &json::parse(text)?, document: text };
    if root.get("pxWid").is_none() {
        return read_levels(root, folder, placed(root, wanted)?);
    }
    // A level's own file lies in a folder named after its project, which has the names of the values.
    let level = vec![Placed { level: root, corner: [0.0; 2], size: root.pair("pxWid", "pxHei")? }];
    let project = std::path::absolute(folder.join(".")).unwrap_or_default().with_added_extension("ldtk");
    match project.parent().filter(|_| project.is_file()) {
        Some(folder) => with_file(&project, |project| Reader::new(project, folder))
            .and_then(|reader| assemble(reader, root, folder, level)),
        None => read_levels(root, folder, level),
    }
}

fn with_file<T>(path: &Path, read: impl FnOnce(Element) -> Result<T, Error>) -> Result<T, Error> {
    let with_text = |text: String| read(Element { node: &json::parse(&text)?, document: &text });
    read_text(open_named(path)?).and_then(with_text).map_err(|error| error.in_file(path))
}

fn read_levels(project: Element, folder: &Path, levels: Vec<Placed>) -> Result<Map, Error> {
    assemble(Reader::new(project, folder)?, project, folder, levels)
}

/// Each world, and each depth of one, goes beneath the last.
fn placed<'a>(project: Element<'a>, wanted: Option<&str>) -> Result<Vec<Placed<'a>>, Error> {
    let name = |level: Element<'a>| level.get("identifier").unwrap_or("");
    let worlds = || [project].into_iter().chain(project.all("worlds"));
    let grid = project.number("defaultGridSize")?.unwrap_or(16.0);
    // A level that is off the grid moves onto it, or its cells would each straddle two.
    let layers = project.all("defs").flat_map(|definitions| definitions.all("layers"));
    let finest = layers.filter_map(|layer| layer.number("gridSize").ok()?).fold(grid, f64::min).max(1.0);
    let mut sheets: BTreeMap<(usize, i32), Vec<Placed>> = BTreeMap::new();
    for (number, world) in worlds().enumerate() {
        let mut passed = [0.0; 2];
        for level in world.all("levels") {
            let size = level.pair("pxWid", "pxHei")?;
            let corner = match world.get("worldLayout") {
                Some("LinearHorizontal") => [passed[0], 0.0],
                Some("LinearVertical") => [0.0, passed[1]],
                _ => level.pair("worldX", "worldY")?.map(|at| (at / finest + 0.5).floor() * finest),
            };
            passed = [passed[0] + size[0], passed[1] + size[1]];
            match wanted {
                None => {
                    let depth = level.number("worldDepth")?.unwrap_or(0);
                    sheets.entry((number, depth)).or_default().push(Placed { level, corner, size });
                }
                Some(wanted) if same(wanted, name(level)) => return Ok(vec![Placed { level, corner: [0.0; 2], size }]),
                Some(_) => {}
            }
        }
    }
    if let Some(wanted) = wanted {
        let names: Vec<&str> = worlds().flat_map(|world| world.all("levels")).map(name).collect();
        return Err(Error::new(format!("the world has no level `{wanted}`"), suggest(wanted, &names)));
    }

    let mut all: Vec<Placed> = Vec::new();
    let mut bottom = None;
    for mut levels in sheets.into_values() {
        let top = levels.iter().map(|it| it.corner[1]).fold(f64::INFINITY, f64::min);
        let shift = bottom.map_or(0.0, |bottom| bottom + 2.0 * grid - top);
        levels.iter_mut().for_each(|level| level.corner[1] += shift);
        bottom = levels.iter().map(|it| it.corner[1] + it.size[1]).reduce(f64::max);
        all.extend(levels);
    }
    Ok(all)
}

fn assemble(mut reader: Reader, root: Element, folder: &Path, levels: Vec<Placed>) -> Result<Map, Error> {
    for &Placed { level, corner, .. } in &levels {
        match level.get("externalRelPath").filter(|_| level.child("layerInstances").is_none()) {
            Some(name) => with_file(&folder.join(name), |level| reader.read_level(level, corner))?,
            None => reader.read_level(level, corner)?,
        }
    }
    let (layers, grid) =
        reader.finish().ok_or_else(|| root.error("the world is empty", "give it a level with a layer"))?;

    let area = |level: &Placed| {
        Outline::rectangle(level.size).mapped(|at| [0, 1].map(|axis| (at[axis] + level.corner[axis]) / grid))
    };
    let [least, most] =
        Outline { points: levels.iter().flat_map(|level| area(level).points).collect(), closed: false }.bounds();
    let origin = least.map(|at| at.round() as i64);
    let [width, height] = [0, 1].map(|axis| (most[axis] - origin[axis] as f64).round() as u64);
    let mut map = Map::new(layers, checked_shape(width, height).map_err(|error| root.locate(error))?, [grid; 2]);
    map.origin = origin;

    let mut within = Bits::empty(map.shape);
    for level in &levels {
        area(level).mapped(|at| [0, 1].map(|axis| at[axis] - origin[axis] as f64)).cover_centres(&mut within);
    }
    map.void = Some(Bits::full(map.shape).without(&within));
    if levels.len() > 1 {
        map.notes.push(format!("{} levels are laid out as one map; --level NAME reads one", levels.len()));
    }
    Ok(map)
}
