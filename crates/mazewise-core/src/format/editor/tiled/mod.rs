//! Tiled's maps, as XML or JSON.

mod data;
mod files;
mod from_json;
mod object;
mod project;
mod tileset;

use std::path::Path;

use self::files::{Files, Tilesets, with_root};
use super::map::{Layer, Map, Purpose, checked_shape};
use super::outline::Vertex;
use super::tree::Element;
use crate::error::Error;

pub(super) fn read(text: &str, folder: &Path) -> Result<Map, Error> {
    with_root(text, "map", |root| read_map(root, folder))
}

fn read_map(root: Element, folder: &Path) -> Result<Map, Error> {
    if let Some(other) = root.get("orientation").filter(|&orientation| orientation != "orthogonal") {
        let help = message!("level-fix-orientation");
        return Err(root.locate_at("orientation", Error::new(message!("level-orientation", name = other), help)));
    }
    let side = |name| match root.needed::<u32>(name)? {
        0 => Err(root.damaged(name, message!("level-is-zero", name = name))),
        length => Ok(length),
    };
    let cell_size = [side("tilewidth")?, side("tileheight")?].map(f64::from);
    let shape =
        |[width, height]: [u64; 2]| checked_shape(width, height).map_err(|error| root.locate_at("width", error));
    let is_infinite = root.flag("infinite") == Some(true);
    let declared = shape(if is_infinite { [1, 1] } else { [side("width")?, side("height")?].map(u64::from) })?;

    let mut files = Files::new(folder);
    let tilesets = files.tilesets(root, folder)?;
    let mut reader = TiledReader { folder, files, tilesets, cell_size, tiles: 0, layers: Vec::new() };
    reader.read_group(root, &Layer { opacity: 1.0, ..Layer::default() })?;
    undo_ldtk_export(&mut reader.layers);
    let mut map = Map::new(reader.layers, declared, cell_size);
    if is_infinite {
        let [first, last] =
            map.extent().ok_or_else(|| root.error(message!("error-map-empty"), message!("level-fix-map-empty")))?;
        map.origin = first;
        map.shape = shape([0, 1].map(|axis| last[axis].abs_diff(first[axis]) + 1))?;
    }
    if let [x, y] = map.origin
        && map.origin != [0, 0]
    {
        map.notes.push(message!("level-note-infinite", x = x, y = y));
    }
    map.notes.extend(reader.files.project.note());
    Ok(map)
}

/// LDtk exports a grid's values as the layer `NAME_values`, and the art that is drawn over them as `NAME`.
fn undo_ldtk_export(layers: &mut [Layer]) {
    for nth in 0..layers.len() {
        let Some(name) = layers[nth].names.last().and_then(|name| name.strip_suffix("_values")).map(String::from)
        else {
            continue;
        };
        let art = layers.iter_mut().filter(|layer| layer.names.last() == Some(&name) && layer.objects.is_empty());
        art.for_each(|layer| layer.purpose = Purpose::Decoration);
        layers[nth].names.insert(0, name);
    }
}

struct TiledReader<'a> {
    folder: &'a Path,
    files: Files<'a>,
    tilesets: Tilesets,
    cell_size: Vertex,
    /// How many the layers so far have.
    tiles: u64,
    layers: Vec<Layer>,
}

impl TiledReader<'_> {
    fn read_group(&mut self, parent: Element, group: &Layer) -> Result<(), Error> {
        for element in parent.children() {
            match element.tag() {
                "group" => self.read_group(element, &self.empty_layer(element, group)?)?,
                "layer" | "objectgroup" | "imagelayer" => {
                    let layer = self.read_layer(element, self.empty_layer(element, group)?)?;
                    self.layers.push(layer);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn empty_layer(&self, element: Element, group: &Layer) -> Result<Layer, Error> {
        let project = &self.files.project;
        let labels = project.with_defaults(project.labels(element)?)?;
        let [x, y] = element.pair("offsetx", "offsety")?;
        let opacity =
            if element.flag("visible") == Some(false) { 0.0 } else { element.number("opacity")?.unwrap_or(1.0) };
        let mut labels_of_group = group.labels.clone();
        labels_of_group.properties.iter_mut().for_each(|property| property.is_default = false);
        Ok(Layer {
            names: group
                .names
                .iter()
                .chain(Some(&labels.class).filter(|it| !it.is_empty()))
                .chain([&labels.name])
                .cloned()
                .collect(),
            labels: labels.inheriting(&labels_of_group),
            offset: [group.offset[0] + x, group.offset[1] + y],
            grid: self.cell_size,
            opacity: group.opacity * opacity,
            ..Layer::default()
        })
    }

    fn read_layer(&mut self, element: Element, mut layer: Layer) -> Result<Layer, Error> {
        if element.tag() == "imagelayer" {
            layer.purpose = Purpose::Art;
            layer.image =
                element.child("image").and_then(|image| image.get("source")).map(|name| self.folder.join(name));
        }
        for object in element.all("object") {
            layer.objects.push(self.files.object(object, &self.tilesets, self.folder)?);
        }
        for data in element.all("data") {
            let is_whole = !data.text().trim().is_empty() || data.child("tile").is_some();
            for chunk in data.all("chunk").map(Some).chain(is_whole.then_some(None)) {
                layer.patches.push(data::read(element, data, chunk, &mut self.tiles)?);
            }
        }
        layer.fill_palette(|gid| self.tilesets.tile(gid));
        Ok(layer)
    }
}
