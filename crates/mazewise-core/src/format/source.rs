//! All that a reader may know besides its own file: the levels that speak of the map, and the caller's overrides.

use std::fs::File;
use std::path::Path;

use super::legend::{Legend, read_legend};
use super::lines::check_size;
use super::overrides::Overrides;
use super::position::{Frame, Position};
use super::stamp;
use super::tile_table::End;
use super::toml_value::Value;
use crate::error::{Error, system_cause};
use crate::grid::Cell;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// A file of rules for many maps.
    pub rules: Option<Value<'a>>,
    /// The level that holds or names this map. It wins over the rules.
    pub level: Option<Value<'a>>,
    pub overrides: &'a Overrides,
    /// Where the files that the map names are.
    pub folder: &'a Path,
}

/// An end that the map itself doesn't give.
pub struct Given<'a> {
    pub position: Position,
    /// `None` if it comes from the caller.
    pub written: Option<Value<'a>>,
}

impl<'a> Source<'a> {
    /// The rules, and then the level.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = Value<'a>> + use<'a> {
        self.rules.into_iter().chain(self.level)
    }

    /// What each of them has at this dotted name.
    pub fn settings(&self, name: &'a str) -> impl DoubleEndedIterator<Item = Value<'a>> + use<'a> {
        self.levels().filter_map(move |root| name.split('.').try_fold(root, Value::get))
    }

    pub fn setting(&self, name: &'a str) -> Option<Value<'a>> {
        self.settings(name).next_back()
    }

    pub fn given(&self, end: End) -> Result<Vec<Given<'a>>, Error> {
        let (overridden, key) = match end {
            End::Start => (self.overrides.start.as_slice(), "start"),
            End::Goal => (&self.overrides.goals[..], "goal"),
        };
        let written = self.setting(key);
        let Some(value) = written.filter(|_| overridden.is_empty()) else {
            return Ok(overridden.iter().map(|position| Given { position: position.clone(), written: None }).collect());
        };
        let is_position = |item: Value| item.is_list() || item.as_str().is_some() && item.integer().is_none();
        let positions = match value.one_or_more().next() {
            Some(first) if end == End::Goal && is_position(first) => value.one_or_more().map(position).collect(),
            _ => vec![position(value)],
        };
        positions.into_iter().map(|position| Ok(Given { position: position?, written })).collect()
    }

    /// The list at `starts`, unless a start overrides it.
    pub fn entrances(&self) -> Result<Option<Value<'a>>, Error> {
        let last = self.levels().rev().find(|root| root.get("start").or(root.get("starts")).is_some());
        match last.filter(|_| self.overrides.start.is_none()).map(|root| (root.get("start"), root.get("starts"))) {
            Some((Some(_), Some(list))) => {
                Err(list.error(message!("level-both-starts"), message!("level-fix-both-starts")))
            }
            given => Ok(given.and_then(|(_, list)| list)),
        }
    }

    /// The first that is given for this end, on a map with no units of its own.
    pub fn given_cell(&self, end: End) -> Result<Option<Cell>, Error> {
        Ok(self.given(end)?.first().and_then(|given| match given.position {
            Position::Cell(cell) => Some(cell),
            Position::Xy(point) => Frame::CELLS.cell_at(point),
            Position::Named(_) => None,
        }))
    }

    pub fn gives(&self, end: End) -> bool {
        let key = if end == End::Start { "start" } else { "goal" };
        self.overrides.has(key) || self.setting(key).is_some() || end == End::Start && self.setting("starts").is_some()
    }

    /// The symbols or objects that a reader must find.
    pub fn wanted_names(&self) -> Result<Vec<String>, Error> {
        let mut names = Vec::new();
        for given in self.given(End::Start)?.into_iter().chain(self.given(End::Goal)?) {
            if let Position::Named(name) = given.position {
                names.push(name);
            }
        }
        let lists = self.settings("expect.must_visit").chain(self.settings("accept.at")).chain(self.settings("starts"));
        names.extend(lists.flat_map(Value::one_or_more).filter_map(Value::as_str).map(String::from));
        Ok(names)
    }

    pub fn legend(&self) -> Result<Legend, Error> {
        let mut legend = Legend::default();
        for table in self.settings("legend") {
            legend.extend(read_legend(table)?);
        }
        legend.extend(self.overrides.legend.iter().cloned());
        Ok(legend)
    }

    /// Which of a file's levels is wanted.
    pub fn level_name(&self) -> Result<Option<&'a str>, Error> {
        Ok(self.overrides.level.as_deref().or(self.setting("level").map(Value::text).transpose()?))
    }

    pub fn radius(&self) -> Result<f64, Error> {
        let help = message!("level-want-radius");
        let is_length = |radius: &f64| (0.0..f64::INFINITY).contains(radius);
        match (self.overrides.radius, self.setting("radius")) {
            (Some(radius), _) if is_length(&radius) => Ok(radius),
            (Some(radius), _) => Err(told!("level-radius", "level-use", radius = radius, what = help)),
            (None, Some(value)) => value.number().filter(is_length).ok_or_else(|| value.expected(help)),
            (None, None) => Ok(0.0),
        }
    }

    /// Whether walls and floor are to be swapped, if anyone has said.
    pub fn invert(&self) -> Result<Option<bool>, Error> {
        Ok(self.overrides.invert.or(self.setting("image.invert").map(Value::flag).transpose()?))
    }

    /// The side of the body at the start.
    #[cfg(any(feature = "images", feature = "tiled"))]
    pub fn body_size(&self) -> Result<u32, Error> {
        let written = self.setting("body.sizes").map(Value::sizes).transpose()?;
        let sizes = self.overrides.sizes.as_ref().or(written.as_ref());
        Ok(sizes.and_then(|sizes| sizes.first()).map_or(1, |&size| size.max(1)))
    }
}

fn position(value: Value) -> Result<Position, Error> {
    match value.as_str() {
        Some(name) => Ok(Position::Named(name.into())),
        None => value.cell().map(Position::Cell),
    }
}

/// Opens a file that another names. A device or a pipe could keep the reader waiting for ever.
pub fn open_named(path: &Path) -> Result<File, Error> {
    stamp::note(path);
    let opened = match path.metadata() {
        Ok(found) if !found.is_file() => Err(message!("level-not-a-file")),
        Ok(found) => check_size(found.len())
            .map(|()| File::open(path).map_err(|cause| system_cause(&cause)))
            .map_err(|error| error.in_file(path))?,
        Err(cause) => Err(system_cause(&cause)),
    };
    opened
        .map_err(|cause| told!("level-unreadable", "level-fix-path", path = path.display().to_string(), cause = cause))
}
