//! Tilesets and templates, in the map or in files of their own. Their images are never opened.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::labels::Labels;
use super::object::Object;
use super::tile::{TileDetails, TileRef, Tileset, unflipped};
use super::xml::{Element, with_root};
use crate::error::Error;
use crate::format::lines::read_text;
use crate::format::source::open_named;

impl Tileset {
    fn read(element: Element) -> Result<Self, Error> {
        let mut tiles = FxHashMap::default();
        for tile in element.all("tile") {
            let objects = tile.all("objectgroup").flat_map(|group| group.all("object"));
            let shapes = objects.map(|object| Ok(Object::read(object, Object::default(), None)?.outline()));
            let size = tile.child("image").map(|image| image.pair("width", "height")).transpose()?;
            let size =
                [Some(tile.pair("width", "height")?), size].into_iter().flatten().find(|size| !size.contains(&0.0));
            let details =
                TileDetails { labels: Labels::read(tile), shapes: shapes.collect::<Result<_, Error>>()?, size };
            tiles.insert(tile.needed("id")?, details);
        }
        let alignment = element.get("objectalignment").filter(|&word| word != "unspecified").unwrap_or("bottomleft");
        let along =
            |sides: [&str; 2]| sides.iter().position(|side| alignment.contains(side)).map_or(0.5, |at| at as f64);
        Ok(Self {
            tiles,
            count: element.number("tilecount")?,
            size: element.pair("tilewidth", "tileheight")?,
            offset: element.child("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pair("x", "y"))?,
            alignment: [along(["left", "right"]), along(["top", "bottom"])],
            fits_grid: element.get("tilerendersize") == Some("grid"),
        })
    }
}

/// The tilesets of a map or a template, by their first global ids.
#[derive(Default)]
pub(super) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// A tile of no tileset is still a tile, with nothing known about it.
    pub fn tile(&self, gid: u32) -> TileRef {
        let holders = self.0.iter().filter(|(first, _)| *first <= unflipped(gid));
        let (first, tileset) = holders.max_by_key(|(first, _)| first).cloned().unwrap_or_default();
        TileRef { tileset, gid, id: unflipped(gid) - first }
    }

    fn tile_of(&self, object: Element) -> Result<Option<TileRef>, Error> {
        Ok(object.number("gid")?.map(|gid| self.tile(gid)))
    }
}

/// The files that a map refers to, each read once.
#[derive(Default)]
pub(super) struct Files {
    tilesets: FxHashMap<PathBuf, Rc<Tileset>>,
    templates: FxHashMap<PathBuf, Object>,
}

impl Files {
    pub fn tilesets(&mut self, parent: Element, folder: &Path) -> Result<Tilesets, Error> {
        let read = |element: Element| {
            let tileset = match element.get("source") {
                None => Rc::new(Tileset::read(element)?),
                // Built into Tiled, such as the tiles for automapping.
                Some(source) if source.starts_with(":/") || source.starts_with("qrc:") => Rc::default(),
                Some(source) => match self.tilesets.entry(folder.join(source)) {
                    Entry::Occupied(known) => known.get().clone(),
                    Entry::Vacant(new) => {
                        let tileset = read_file(element, "source", new.key(), "tileset", Tileset::read)?;
                        new.insert(Rc::new(tileset)).clone()
                    }
                },
            };
            Ok((element.needed("firstgid")?, tileset))
        };
        parent.all("tileset").map(read).collect::<Result<_, _>>().map(Tilesets)
    }

    pub fn object(&mut self, element: Element, tilesets: &Tilesets, folder: &Path) -> Result<Object, Error> {
        let template = element.get("template").map(|name| self.template(element, folder.join(name))).transpose()?;
        Object::read(element, template.unwrap_or_default(), tilesets.tile_of(element)?)
    }

    fn template(&mut self, user: Element, path: PathBuf) -> Result<Object, Error> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let template = read_file(user, "template", &path, "template", |root| {
            let tilesets = self.tilesets(root, path.parent().unwrap_or(&path))?;
            let object = root.child("object").ok_or_else(|| root.damaged("", "the template has no object".into()))?;
            Object::read(object, Object::default(), tilesets.tile_of(object)?)
        })?;
        self.templates.insert(path, template.clone());
        Ok(template)
    }
}

/// Reads the file that `user` names in `attribute`.
fn read_file<T>(
    user: Element,
    attribute: &str,
    path: &Path,
    tag: &str,
    read: impl FnOnce(Element) -> Result<T, Error>,
) -> Result<T, Error> {
    let file = open_named(path).map_err(|error| user.locate_at(attribute, error))?;
    read_text(file).and_then(|text| with_root(&text, tag, read)).map_err(|error| error.in_file(path))
}
