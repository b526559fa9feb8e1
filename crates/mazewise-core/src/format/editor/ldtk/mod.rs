//! LDtk's worlds and levels.

mod layers;

use std::collections::BTreeMap;
use std::path::Path;

use self::layers::LayerReader;
use super::json;
use super::labels::same;
use super::map::{Map, checked_shape};
use super::outline::{Contour, Vertex};
use super::tree::Element;
use crate::error::{Error, Subject, suggest};
use crate::format::lines::read_text;
use crate::format::source::{Source, open_named};
use crate::grid::Bits;

/// A level, and where the editor has it, in pixels.
struct Placed<'a> {
    level: Element<'a>,
    /// Only levels on one sheet adjoin. Each world and each depth is a sheet, and so is each level of a linear layout.
    sheet: (usize, i32),
    corner: Vertex,
    size: Vertex,
}

/// Reads the level that is asked for, or else all of them. `cell` is the side of a cell, if that is known.
pub(super) fn read(text: &str, source: &Source, cell: Option<f64>) -> Result<Map, Error> {
    let (root, folder) = (Element { node: &json::parse(text)?, document: text }, source.folder);
    if root.get("pxWid").is_none() {
        return assemble(LayerReader::new(root, folder)?, root, folder, placed(root, source)?, cell);
    }
    // A level's own file lies in a folder named after its project, which has the names of the values.
    let level = vec![Placed { level: root, sheet: (0, 0), corner: [0.0; 2], size: root.pair("pxWid", "pxHei")? }];
    let project = std::path::absolute(folder.join(".")).unwrap_or_default().with_added_extension("ldtk");
    match project.parent().filter(|_| project.is_file()) {
        Some(folder) => {
            assemble(with_file(&project, |project| LayerReader::new(project, folder))?, root, folder, level, cell)
        }
        None => assemble(LayerReader::new(root, folder)?, root, folder, level, cell),
    }
}

fn with_file<T>(path: &Path, read: impl FnOnce(Element) -> Result<T, Error>) -> Result<T, Error> {
    let with_text = |text: String| read(Element { node: &json::parse(&text)?, document: &text });
    read_text(open_named(path)?).and_then(with_text).map_err(|error| error.in_file(path))
}

fn placed<'a>(project: Element<'a>, source: &Source) -> Result<Vec<Placed<'a>>, Error> {
    let name = |it: Element<'a>| it.get("identifier").unwrap_or("");
    let worlds =
        Vec::from_iter([project].into_iter().chain(project.all("worlds")).filter(|it| it.child("levels").is_some()));
    let (mut all, mut names, mut is_linear) = (Vec::new(), Vec::new(), false);
    for (number, &world) in worlds.iter().enumerate() {
        let is_row = world.get("worldLayout").is_some_and(|layout| layout.starts_with("Linear"));
        is_linear |= is_row;
        for (nth, level) in (0..).zip(world.all("levels")) {
            let depth = if is_row { nth } else { level.number("worldDepth")?.unwrap_or(0) };
            let corner = if is_row { [0.0; 2] } else { level.pair("worldX", "worldY")? };
            all.push(Placed { level, sheet: (number, depth), corner, size: level.pair("pxWid", "pxHei")? });
            // Two worlds may each have a level of one name.
            names.push(if worlds.len() > 1 { format!("{}/{}", name(world), name(level)) } else { name(level).into() });
        }
    }
    let Some(wanted) = source.level_name()? else {
        let several = told!("level-several-levels", "level-fix-several-levels", count = all.len());
        let must_part = is_linear && all.len() > 1 && source.overrides.parts_levels;
        return if must_part { Err(several.about(Subject::Levels(names))) } else { Ok(all) };
    };
    let found = all.into_iter().zip(&names).find(|(it, whole)| same(wanted, name(it.level)) || same(wanted, whole));
    let missing = || {
        Error::new(
            message!("level-no-such-level", name = wanted),
            suggest(wanted, &Vec::from_iter(names.iter().map(String::as_str))),
        )
    };
    Ok(vec![Placed { corner: [0.0; 2], ..found.ok_or_else(missing)?.0 }])
}

/// Each level's top left cell and its size in cells, with each sheet beneath the last and two rows from it.
fn in_cells(levels: &[Placed], grid: f64) -> Vec<[Vertex; 2]> {
    // A level that is off the grid moves onto it, or its cells would each straddle two. A last partial row counts.
    let area =
        |it: &Placed| [it.corner.map(|at| (at / grid + 0.5).floor()), it.size.map(|length| (length / grid).ceil())];
    let mut areas = Vec::from_iter(levels.iter().map(area));
    let mut sheets: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    levels.iter().enumerate().for_each(|(nth, level)| sheets.entry(level.sheet).or_default().push(nth));
    let mut bottom = None;
    for sheet in sheets.into_values() {
        let top = sheet.iter().map(|&nth| areas[nth][0][1]).fold(f64::INFINITY, f64::min);
        sheet.iter().for_each(|&nth| areas[nth][0][1] += bottom.map_or(0.0, |bottom| bottom + 2.0 - top));
        bottom = sheet.iter().map(|&nth| areas[nth][0][1] + areas[nth][1][1]).reduce(f64::max);
    }
    areas
}

fn assemble(
    mut reader: LayerReader,
    root: Element,
    folder: &Path,
    levels: Vec<Placed>,
    cell: Option<f64>,
) -> Result<Map, Error> {
    let mut owners = Vec::new();
    for (nth, &Placed { level, .. }) in levels.iter().enumerate() {
        match level.get("externalRelPath").filter(|_| level.child("layerInstances").is_none()) {
            Some(name) => with_file(&folder.join(name), |level| reader.read_level(level))?,
            None => reader.read_level(level)?,
        }
        owners.resize(reader.layers.len(), nth);
    }
    let grid = cell
        .or(reader.finest_grid())
        .ok_or_else(|| root.error(message!("level-world-empty"), message!("level-fix-world-empty")))?;
    let areas = in_cells(&levels, grid);
    for (layer, &owner) in reader.layers.iter_mut().zip(&owners) {
        layer.offset = [0, 1].map(|axis| layer.offset[axis] + areas[owner][0][axis] * grid);
    }

    let outline =
        |[corner, size]: &[Vertex; 2]| Contour::rectangle(*size).mapped(|at| [at[0] + corner[0], at[1] + corner[1]]);
    let [least, most] =
        Contour { points: areas.iter().flat_map(|area| outline(area).points).collect(), closed: false }.bounds();
    let [width, height] = [0, 1].map(|axis| (most[axis] - least[axis]) as u64);
    let mut map = Map::new(reader.layers, checked_shape(width, height).map_err(|error| root.locate(error))?, [grid; 2]);
    map.origin = least.map(|at| at as i64);
    let mut within = Bits::empty(map.shape);
    for area in &areas {
        outline(area).mapped(|at| [at[0] - least[0], at[1] - least[1]]).cover_centres(&mut within);
    }
    map.void = Some(Bits::full(map.shape).without(&within));
    if levels.len() > 1 {
        map.notes.push(message!("level-note-laid-out", count = levels.len()));
    }
    Ok(map)
}
