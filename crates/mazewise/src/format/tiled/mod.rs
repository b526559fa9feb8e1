//! Tiled's `.tmx` maps. A level's `[[tiled]]` entries say what is what, and obvious names fill in the rest.

mod data;
mod entries;
mod labels;
mod map;
mod object;
mod obvious;
mod outline;
mod patrol;
mod selector;
mod tile;
mod tileset;
mod xml;

use std::path::Path;

use self::entries::{Entry, Role, is_a_thing};
use self::map::Map;
use self::obvious::Guess;
use self::outline::Outline;
use self::selector::{Reach, Selector};
use super::draft::Draft;
use super::source::Source;
use super::tile_table::{End, Meaning};
use crate::error::{Error, printable};
use crate::grid::{Bits, Cell};
use crate::maze::{MazeBuilder, Numbering, Tile, Tiles};

pub(super) fn read(text: &str, folder: &Path, source: &Source) -> Result<Draft, Error> {
    let entries = source.setting("tiled").map(entries::read).transpose()?.unwrap_or_default();
    let map = xml::with_root(text, "map", |root| Map::read(root, folder)).map_err(|error| source.blame(error))?;
    let [start_given, goal_given] = source.given_ends()?.map(|end| end.is_some());
    let is_said = |end| entries.iter().any(|entry| entry.role.end() == Some(end));
    let mut canvas = Canvas::new(&map);

    if !entries.iter().any(|entry| entry.role == Role::WALL) {
        let walls = obvious::walls(&map);
        if walls.is_empty() {
            canvas.notes.push(format!("nothing is obviously a wall; {}", map.contents()));
        }
        canvas.paint_guesses(walls)?;
    }
    if entries.is_empty() {
        canvas.paint_guesses(obvious::furniture(&map))?;
    } else {
        let mut said = Bits::empty(map.shape);
        for entry in &entries {
            let cells = entry.selector.cells(&map);
            match &entry.role {
                Role::Cells(Meaning { tile, end: Some(End::Start) }) if start_given => {
                    canvas.add_properties(tile, &cells)
                }
                _ => canvas.paint_entry(entry, &cells).map_err(|error| entry.written.locate(error))?,
            }
            said = said.with(&cells);
        }
        let unsaid =
            obvious::furniture(&map).into_iter().filter(|guess| guess.cells.clone().without(&said) == guess.cells);
        canvas.notes.extend(unsaid.map(|guess| format!("`{}` is in no entry, so it is floor", guess.written)));
    }
    let mut doubt = map.contents();
    if let Some(start) = obvious::start(&map).filter(|_| !start_given && !is_said(End::Start)) {
        match start.cells.count() {
            1 => canvas.paint_guesses(vec![start])?,
            count => doubt = format!("`{}` fits {count} cells, and {doubt}", start.written),
        }
    }
    if !goal_given && !is_said(End::Goal) {
        canvas.paint_guesses(obvious::goals(&map))?;
    }
    Ok(canvas.finish(format!("give --start R,C and --goal R,C, or `[[tiled]]` entries in a level; {doubt}")))
}

/// The maze so far. Later paint covers earlier.
struct Canvas<'a> {
    map: &'a Map,
    tiles: Tiles,
    start: Option<Cell>,
    goals: Vec<Cell>,
    patrols: Vec<Vec<Cell>>,
    notes: Vec<String>,
}

impl<'a> Canvas<'a> {
    fn new(map: &'a Map) -> Self {
        let tiles = Tiles::new(Bits::full(map.shape));
        Self { map, tiles, start: None, goals: Vec::new(), patrols: Vec::new(), notes: Vec::new() }
    }

    fn numbering(&self) -> Numbering {
        Numbering::Tiled { x: self.map.origin[0], y: self.map.origin[1] }
    }

    fn paint_guesses(&mut self, guesses: Vec<Guess>) -> Result<(), Error> {
        for Guess { role, selector, written, cells } in guesses {
            self.paint(&role, &selector, &cells)?;
            let what = match role {
                Role::Patrol => "patrols",
                Role::Cells(Meaning { end: Some(End::Start), .. }) => "start",
                Role::Cells(Meaning { end: Some(End::Goal), .. }) => "goal",
                Role::Cells(Meaning { tile: Tile::Key(_), .. }) => "keys",
                Role::Cells(Meaning { tile: Tile::Door(_), .. }) => "doors",
                Role::Cells(Meaning { tile: Tile::Trap, .. }) => "traps",
                Role::Cells(_) => "walls",
            };
            let place = match (cells.count(), cells.cells().next()) {
                (1, Some(cell)) => format!("at {}", self.numbering().name(cell)),
                (count, _) => format!("on {count} cells"),
            };
            self.notes.push(format!("{what} from `{written}`, {place}"));
        }
        Ok(())
    }

    fn paint_entry(&mut self, Entry { role, selector, .. }: &Entry, cells: &Bits) -> Result<(), Error> {
        let is_empty = if *role == Role::Patrol { selector.objects(self.map).next().is_none() } else { !cells.any() };
        if is_empty && !selector.outside {
            return Err(Error::new("nothing on the Tiled map fits this entry", self.map.contents()));
        }
        self.paint(role, selector, cells)
    }

    fn paint(&mut self, role: &Role, selector: &Selector, cells: &Bits) -> Result<(), Error> {
        match role {
            Role::Cells(Meaning { tile, end: None }) => self.lay(tile, &self.paintable(tile, selector, cells)),
            Role::Cells(Meaning { tile, end: Some(End::Goal) }) => {
                self.add_properties(tile, cells);
                self.goals.extend(cells.cells());
            }
            Role::Cells(Meaning { tile, end: Some(End::Start) }) => {
                self.add_properties(tile, cells);
                for cell in cells.cells() {
                    if let Some(other) = self.start.replace(cell).filter(|&other| other != cell) {
                        let [one, other] = [other, cell].map(|cell| self.numbering().name(cell));
                        let message = format!("the map has two starts, at {one} and {other}");
                        return Err(Error::new(message, "select only one, by its `id` or `name`"));
                    }
                }
            }
            Role::Patrol => {
                for (layer, object) in selector.objects(self.map) {
                    let mut outline = self.map.in_cells(layer, &object.outline());
                    if !object.is_drawn_by_points() {
                        outline = Outline { points: vec![outline.centre()], closed: false };
                    }
                    let message = format!("the patrol drawn by object {} leaves the map", object.id);
                    let path = patrol::path(&outline, self.map.shape);
                    self.patrols.push(path.ok_or_else(|| Error::new(message, "move its points onto the map"))?);
                }
            }
        }
        Ok(())
    }

    /// Terrain runs on under walls, and a door's frame laps over them. Neither may make a hole.
    fn paintable(&self, tile: &Tile, selector: &Selector, cells: &Bits) -> Bits {
        let off_walls = || cells.clone().combined(&self.tiles.open, |chosen, open| chosen & open);
        let reached = |reach| Selector { reach, ..selector.clone() }.cells(self.map);
        match tile {
            _ if matches!(tile, Tile::Floor | Tile::Wall) || is_a_thing(tile) => cells.clone(),
            _ if matches!(tile.ground(), Tile::Door(_)) || !tile.properties().needs.is_empty() => {
                off_walls().with(&reached(Reach::CentresInside)).with(&reached(Reach::OneCell))
            }
            _ => off_walls(),
        }
    }

    /// A key on ice is both.
    fn lay(&mut self, tile: &Tile, cells: &Bits) {
        for cell in cells.cells() {
            let laid = tile.clone().over(self.tiles.get(cells.shape.index(cell)));
            self.tiles.set(cell, &laid);
        }
    }

    /// Those of a start or a goal.
    fn add_properties(&mut self, tile: &Tile, cells: &Bits) {
        if !tile.is_floor() {
            self.lay(tile, &cells.clone().combined(&self.tiles.open, |chosen, open| chosen & open));
        }
    }

    fn finish(mut self, ends_help: String) -> Draft {
        // A goal drawn as an area may lap over a wall.
        if self.goals.iter().any(|&goal| self.tiles.open.has(goal)) {
            self.goals.retain(|&goal| self.tiles.open.has(goal));
        }
        let numbering = self.numbering();
        if self.map.origin != [0, 0] {
            self.notes
                .push(format!("the map is infinite, and its top left cell is {}", numbering.name(Cell::new(0, 0))));
        }
        let missing = self.map.layers.iter().flat_map(|layer| &layer.palette).filter(|tile| tile.is_missing());
        if let Some(gid) = missing.map(|tile| tile::unflipped(tile.gid)).min() {
            self.notes.push(format!("some tile ids, such as {gid}, are in no tileset, so they have no properties"));
        }
        let mut builder = MazeBuilder::from_tiles(self.tiles).goals(self.goals);
        (builder.start, builder.numbering, builder.settings.patrols) = (self.start, numbering, self.patrols);
        Draft { builder, notes: self.notes.iter().map(|note| printable(note)).collect(), ends_help: Some(ends_help) }
    }
}
