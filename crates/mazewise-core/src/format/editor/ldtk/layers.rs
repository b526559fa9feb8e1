//! Reads the layers of LDtk's levels: grids of values, tiles and entities.

use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;
use crate::format::editor::labels::{Property, Tags};
use crate::format::editor::map::{Chunk, Layer, Purpose};
use crate::format::editor::object::Object;
use crate::format::editor::outline::{Contour, Vertex};
use crate::format::editor::tile::{FLIPPED_ACROSS, FLIPPED_DOWN, TileRef, TileSheet, Tileset, unflipped};
use crate::format::editor::tree::{Element, number};

#[derive(Default)]
pub(super) struct LayerReader {
    /// By their `uid`s. The values of a grid are a tileset too, under its layer's.
    tilesets: FxHashMap<u32, Rc<Tileset>>,
    /// A number for each entity that has been met or referred to.
    ids: FxHashMap<String, u32>,
    /// How the editor draws each field of points, by its `uid`.
    drawn_as: FxHashMap<u32, String>,
    /// The entities that a designer can stretch.
    resizable: FxHashSet<String>,
    pub layers: Vec<Layer>,
}

impl LayerReader {
    pub fn new(project: Element, folder: &Path) -> Result<Self, Error> {
        let mut reader = Self::default();
        for definitions in project.all("defs") {
            for tileset in definitions.all("tilesets") {
                reader.tilesets.insert(tileset.needed("uid")?, read_tileset(tileset, folder)?.into());
            }
            for layer in definitions.all("layers") {
                reader.tilesets.insert(layer.needed("uid")?, read_values(layer)?.into());
            }
            for entity in definitions.all("entities") {
                let is_resizable = ["resizableX", "resizableY"].iter().any(|key| entity.flag(key) == Some(true));
                reader.resizable.extend(entity.get("identifier").filter(|_| is_resizable).map(String::from));
                for field in entity.all("fieldDefs") {
                    reader.drawn_as.insert(field.needed("uid")?, field.get("editorDisplayMode").unwrap_or("").into());
                }
            }
        }
        Ok(reader)
    }

    /// The finest grid of values, or else of any layer.
    pub fn finest_grid(&self) -> Option<f64> {
        let finest = |is_wanted: fn(&Layer) -> bool| {
            self.layers.iter().filter(|it| is_wanted(it)).map(|it| it.grid[0]).reduce(f64::min)
        };
        finest(|layer| layer.purpose == Purpose::Values && !layer.palette.is_empty())
            .or(finest(|layer| !layer.palette.is_empty()))
            .or(finest(|_| true))
    }

    pub fn read_level(&mut self, level: Element) -> Result<(), Error> {
        // They are listed from the top down.
        for element in level.all("layerInstances").rev() {
            let grid: u32 = element.needed("__gridSize")?;
            if grid == 0 {
                return Err(element.damaged("__gridSize", message!("level-is-zero", name = "__gridSize")));
            }
            let [x, y] = element.pair("__pxTotalOffsetX", "__pxTotalOffsetY")?;
            let opacity =
                if element.flag("visible") == Some(false) { 0.0 } else { element.number("__opacity")?.unwrap_or(1.0) };
            let name = element.get("__identifier").unwrap_or("");
            let empty = |purpose| Layer {
                names: vec![name.into()],
                purpose,
                offset: [x, y],
                grid: [grid.into(); 2],
                opacity,
                ..Layer::default()
            };
            let has_values = element.get("__type") == Some("IntGrid");
            if has_values {
                self.layers.push(self.with_values(element, empty(Purpose::Values))?);
            }
            let mut layer =
                self.with_tiles(element, empty(if has_values { Purpose::Decoration } else { Purpose::Any }))?;
            for entity in element.all("entityInstances") {
                layer.objects.push(self.read_entity(entity, grid.into())?);
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    fn filled(&self, mut layer: Layer, uid: Option<u32>) -> Layer {
        let tileset = uid.and_then(|uid| self.tilesets.get(&uid)).cloned().unwrap_or_default();
        layer.fill_palette(|gid| TileRef { tileset: tileset.clone(), gid, id: unflipped(gid) });
        layer
    }

    fn with_values(&self, element: Element, mut layer: Layer) -> Result<Layer, Error> {
        let (width, height): (u32, u32) = (element.needed("__cWid")?, element.needed("__cHei")?);
        let gids = element.ids("intGridCsv")?;
        if gids.len() as u64 != u64::from(width) * u64::from(height) {
            let message = message!("level-value-count", width = width, height = height, count = gids.len());
            return Err(element.damaged("intGridCsv", message));
        }
        layer.patches.push(Chunk { corner: [0, 0], width: width as usize, gids });
        Ok(self.filled(layer, element.number("layerDefUid")?))
    }

    fn with_tiles(&self, element: Element, mut layer: Layer) -> Result<Layer, Error> {
        for tile in element.all("autoLayerTiles").chain(element.all("gridTiles")) {
            let flips: u32 = tile.number("f")?.unwrap_or(0);
            let gid = unflipped(tile.needed("t")?) | ((flips & 1) * FLIPPED_ACROSS) | ((flips >> 1 & 1) * FLIPPED_DOWN);
            layer.scattered.push((point(tile, "px")?.map(|at| (at / layer.grid[0]).round() as i64), gid));
        }
        Ok(self.filled(layer, element.number("__tilesetDefUid")?))
    }

    fn id(&mut self, iid: &str) -> u32 {
        let next = self.ids.len() as u32 + 1;
        *self.ids.entry(iid.into()).or_insert(next)
    }

    fn read_entity(&mut self, entity: Element, grid: f64) -> Result<Object, Error> {
        let (at, pivot, size) = (point(entity, "px")?, point(entity, "__pivot")?, entity.pair("width", "height")?);
        let position = [0, 1].map(|axis| at[axis] - pivot[axis] * size[axis]);
        let id = self.id(entity.get("iid").unwrap_or(""));
        let class = entity.get("__identifier").unwrap_or("");
        let mut labels = Tags { class: class.into(), ..Tags::default() };
        let centre = |cell: Vertex| cell.map(|at| (at + 0.5) * grid);
        let anchor = entity.get("__grid").map(|_| point(entity, "__grid")).transpose()?.map(centre);
        let home = anchor.unwrap_or([0, 1].map(|axis| position[axis] + size[axis] / 2.0));
        let mut beats = Vec::new();
        for field in entity.all("fieldInstances") {
            let mut property =
                Property { values: Vec::new(), ..Property::new(field.get("__identifier").unwrap_or(""), "") };
            let is_list = field.get("__type").is_some_and(|kind| kind.starts_with("Array"));
            let plain =
                field.get("__value").into_iter().flat_map(|value| value.split(move |symbol| is_list && symbol == ','));
            property
                .values
                .extend(plain.map(|value| value.trim().to_owned()).filter(|value| !is_list || value != "null"));
            let mut points = vec![home];
            for value in field.all("__value") {
                if let Some(iid) = value.get("entityIid") {
                    property.is_reference = true;
                    property.values.push(self.id(iid).to_string());
                } else if value.get("cx").is_some() {
                    points.push(centre(value.pair("cx", "cy")?));
                } else {
                    property.values.push(value.text().into());
                }
            }
            // The editor draws each field from the entity. One that it draws as a path is the likeliest to be walked.
            let drawn_as = field.number("defUid")?.and_then(|uid| self.drawn_as.get(&uid)).map_or("", String::as_str);
            let beat = Contour { points, closed: drawn_as == "PointPathLoop" };
            beats.extend((beat.points.len() > 1).then_some(((!drawn_as.starts_with("PointPath"), !is_list), beat)));
            labels.properties.push(property);
        }
        labels.properties.extend(entity.all("__tags").map(|tag| Property::new(tag.text(), "true")));
        let name = labels.property("name").filter(|name| name.is_set()).map_or(class, |name| &name.values[0]);
        labels.name = name.into();
        let beat = beats.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, beat)| beat);
        let is_sprite = pivot != [0.0; 2] && !self.resizable.contains(class);
        Ok(Object { id, labels, position, size, anchor, is_sprite, beat, ..Object::default() })
    }
}

fn point(owner: Element, name: &str) -> Result<Vertex, Error> {
    let point = owner.get(name).and_then(|text| text.split_once(',')).and_then(|(x, y)| Some([number(x)?, number(y)?]));
    point.ok_or_else(|| owner.damaged(name, message!("level-not-point", name = name)))
}

/// A tile's first tag is its class, and each is a property.
fn read_tileset(element: Element, folder: &Path) -> Result<Tileset, Error> {
    let margin = [element.number("padding")?.unwrap_or(0.0); 2];
    let spacing = element.number("spacing")?.unwrap_or(0.0);
    let mut tileset = Tileset {
        size: element.pair("tileGridSize", "tileGridSize")?,
        fits_grid: true,
        sheet: element.get("relPath").map(|name| TileSheet {
            path: folder.join(name),
            margin,
            spacing,
            transparent: None,
        }),
        ..Tileset::default()
    };
    for tag in element.all("enumTags") {
        let name = tag.get("enumValueId").unwrap_or("");
        for id in tag.ids("tileIds")? {
            let labels = &mut tileset.tiles.entry(id).or_default().labels;
            labels.properties.push(Property::new(name, "true"));
            labels.class = labels.properties[0].name.clone();
        }
    }
    for data in element.all("customData") {
        let labels = &mut tileset.tiles.entry(data.needed("tileId")?).or_default().labels;
        labels.properties.push(Property::new("data", data.get("data").unwrap_or("")));
    }
    Ok(tileset)
}

/// A value's name is its class.
fn read_values(layer: Element) -> Result<Tileset, Error> {
    let name = |it: Element| it.get("identifier").unwrap_or("").to_owned();
    let mut values = Tileset::default();
    for value in layer.all("intGridValues") {
        let group = layer.all("intGridValuesGroups").find(|group| group.get("uid") == value.get("groupUid"));
        values.tiles.entry(value.needed("value")?).or_default().labels =
            Tags { class: name(value), group: group.map(name).unwrap_or_default(), ..Tags::default() };
    }
    Ok(values)
}
