//! The tilesets and templates that a map holds or refers to.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::project::Project;
use super::{from_json, object, tileset};
use crate::error::Error;
use crate::format::editor::object::Object;
use crate::format::editor::tile::{TileRef, Tileset, unflipped};
use crate::format::editor::tree::Element;
use crate::format::editor::{json, xml};
use crate::format::lines::read_text;
use crate::format::source::open_named;

/// Gives `read` the root of a document, which must be a `tag`.
pub(super) fn with_root<T>(text: &str, tag: &str, read: impl FnOnce(Element) -> Result<T, Error>) -> Result<T, Error> {
    let checked = |root: Element| match root.tag() {
        found if found == tag => read(root),
        other => Err(root
            .error(message!("level-wrong-tag", found = other, tag = tag), message!("level-fix-wrong-tag", tag = tag))),
    };
    if !text.trim_start().starts_with('{') {
        return xml::with_root(text, checked);
    }
    checked(Element { node: &from_json::as_xml(json::parse(text)?), document: text })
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
pub(super) struct Files<'a> {
    pub project: Project<'a>,
    tilesets: FxHashMap<PathBuf, Rc<Tileset>>,
    templates: FxHashMap<PathBuf, Object>,
}

impl<'a> Files<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { project: Project::above(folder), tilesets: FxHashMap::default(), templates: FxHashMap::default() }
    }

    pub fn tilesets(&mut self, parent: Element, folder: &Path) -> Result<Tilesets, Error> {
        let read = |element: Element| {
            let tileset = match element.get("source") {
                None => Rc::new(tileset::read(element, folder, &self.project)?),
                // Built into Tiled, such as the tiles for automapping.
                Some(source) if source.starts_with(":/") || source.starts_with("qrc:") => Rc::default(),
                Some(source) => match self.tilesets.entry(folder.join(source)) {
                    Entry::Occupied(known) => known.get().clone(),
                    Entry::Vacant(new) => {
                        let read =
                            |root: Element| tileset::read(root, new.key().parent().unwrap_or(folder), &self.project);
                        let tileset = read_file(element, "source", new.key(), "tileset", read)?;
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
        let own = self.project.labels(element)?;
        let mut object = object::read(element, template.unwrap_or_default(), own, tilesets.tile_of(element)?)?;
        // Only now is it known which tile it has, and so which class.
        if let Some(tile) = object.tile.as_ref().and_then(TileRef::details) {
            object.labels = object.labels.inheriting(&tile.labels);
        }
        Ok(Object { labels: self.project.with_defaults(object.labels)?, ..object })
    }

    fn template(&mut self, user: Element, path: PathBuf) -> Result<Object, Error> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let template = read_file(user, "template", &path, "template", |root| {
            let tilesets = self.tilesets(root, path.parent().unwrap_or(&path))?;
            let object =
                root.child("object").ok_or_else(|| root.damaged("object", message!("level-empty-template")))?;
            object::read(object, Object::default(), self.project.labels(object)?, tilesets.tile_of(object)?)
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
