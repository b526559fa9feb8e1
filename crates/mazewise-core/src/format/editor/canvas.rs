//! The maze so far. Later paint covers earlier.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::entries::{Role, is_a_thing};
use super::labels::same;
use super::map::{Map, Purpose};
use super::obvious::ObviousEntry;
use super::outline::{Contour, cover_point};
use super::patrol;
use super::selector::{Coverage, Selection, Selector};
use super::tile::unflipped;
use crate::action::{Action, Directions};
use crate::error::Error;
use crate::format::Format;
use crate::format::draft::{Draft, Named};
use crate::format::position::Frame;
use crate::format::source::Source;
use crate::format::tile_table::{End, Meaning};
use crate::grid::{Bits, Cell};
use crate::language::Message;
use crate::maze::{Counter, Landmark, MazeBuilder, Metadata, Numbering, Tile, Tiles};

pub(super) struct Canvas<'a> {
    map: &'a Map,
    numbering: Numbering,
    tiles: Tiles,
    fences: Vec<(Cell, Action)>,
    pub start: Option<Cell>,
    /// The cells of each object or tile by which a player may come in.
    pub entrances: Vec<Vec<Cell>>,
    /// They only stand in for a start that the map lacks.
    pub are_entrances_guessed: bool,
    pub goals: Vec<Cell>,
    patrols: Vec<Vec<Cell>>,
    metadata: Metadata,
    /// The counters that stand in for some keys.
    pub switches: BTreeSet<String>,
    pub notes: Vec<Message>,
}

impl<'a> Canvas<'a> {
    pub fn new(map: &'a Map, numbering: Numbering) -> Self {
        Self {
            map,
            numbering,
            tiles: Tiles::new(Bits::full(map.shape)),
            fences: Vec::new(),
            start: None,
            entrances: Vec::new(),
            are_entrances_guessed: false,
            goals: Vec::new(),
            patrols: Vec::new(),
            metadata: Metadata::default(),
            switches: BTreeSet::new(),
            notes: Vec::new(),
        }
    }

    pub fn paint_guesses(&mut self, guesses: Vec<ObviousEntry>) -> Result<(), Error> {
        for guess in guesses {
            self.paint(&guess.role, &guess.selector, &guess.selection)?;
            let what = match guess.role {
                Role::Patrol => message!("level-guess-patrols"),
                Role::Entrance => message!("level-guess-entrances"),
                Role::Cells(Meaning { end: Some(End::Start), .. }) => message!("level-start"),
                Role::Cells(Meaning { end: Some(End::Goal), .. }) => message!("level-goal"),
                Role::Cells(Meaning { tile: Tile::Key(_), .. }) => message!("level-guess-keys"),
                Role::Cells(Meaning { tile: Tile::Door(_), .. }) => message!("level-guess-doors"),
                Role::Cells(Meaning { tile: Tile::Trap, .. }) => message!("level-guess-traps"),
                _ => message!("level-guess-walls"),
            };
            self.note(what, &guess);
        }
        Ok(())
    }

    fn note(&mut self, what: Message, ObviousEntry { written, selection, .. }: &ObviousEntry) {
        let place = match (selection.cells.count(), selection.cells.cells().next(), selection.fences.len()) {
            (1, Some(cell), 0) => message!("level-guess-at", cell = self.numbering.told_name(cell)),
            (cells, _, 0) => message!("level-guess-cells", cells = cells),
            (cells, _, edges) => message!("level-guess-fences", cells = cells, edges = edges),
        };
        self.notes.push(message!("level-note-guess", what = what, written = written, place = place));
    }

    /// No step in each direction may end on its cells.
    pub fn close_sides(&mut self, closed: Vec<(Action, ObviousEntry)>) {
        for (step, guess) in closed {
            for cell in self.off_walls(&guess.selection.cells).cells() {
                let tile = self.tiles.get(self.map.shape.index(cell)).clone();
                let tile = tile.edited(|tile| tile.enter = Directions::of(tile.enter.iter().filter(|&it| it != step)));
                self.tiles.set(cell, &tile);
            }
            self.note(message!("level-guess-one-way"), &guess);
        }
    }

    pub fn paint(&mut self, role: &Role, selector: &Selector, selection: &Selection) -> Result<(), Error> {
        let cells = &selection.cells;
        self.fences.extend(&selection.fences);
        match role {
            Role::Patrol => return self.add_patrols(selector),
            Role::Target => {
                self.add_targets(selector, Some(cells));
                return Ok(());
            }
            Role::Entrance => {
                let objects = Vec::from_iter(landmarks(self.map, selector).map(|object| object.cells));
                let tiles = cells.clone().without(&Bits::of(cells.shape, objects.iter().flatten().copied()));
                self.entrances.extend(objects.into_iter().chain(tiles.cells().map(|cell| vec![cell])));
            }
            Role::Cells(Meaning { tile, end: None }) => self.lay(tile, &self.paintable(tile, selector, cells)),
            Role::Cells(Meaning { tile, end: Some(End::Goal) }) => {
                self.add_properties(tile, cells);
                self.goals.extend(cells.cells());
            }
            Role::Cells(Meaning { tile, end: Some(End::Start) }) => {
                self.add_properties(tile, cells);
                for cell in cells.cells() {
                    if let Some(other) = self.start.replace(cell).filter(|&other| other != cell) {
                        let [one, other] = [other, cell].map(|cell| self.numbering.told_name(cell));
                        let message = message!("level-two-starts-at", one = one, other = other);
                        return Err(Error::new(message, message!("level-fix-two-starts-at")));
                    }
                }
            }
        }
        if *role != Role::WALL && !selector.outside {
            self.metadata.objects.extend(landmarks(self.map, selector).filter(|object| !object.name.is_empty()));
        }
        Ok(())
    }

    fn add_patrols(&mut self, selector: &Selector) -> Result<(), Error> {
        for (layer, object) in selector.objects(self.map) {
            let mut outline = self.map.in_cells(layer, &object.beat.clone().unwrap_or_else(|| object.outline()));
            if !object.is_drawn_by_points() && object.beat.is_none() {
                outline = Contour {
                    points: vec![object.anchor.map_or(outline.centre(), |it| self.map.point_in_cells(layer, it))],
                    closed: false,
                };
            }
            let message = message!("level-patrol-leaves", id = object.id);
            let path = patrol::path(&outline, self.map.shape);
            self.patrols.push(path.ok_or_else(|| Error::new(message, message!("level-fix-patrol-leaves")))?);
        }
        Ok(())
    }

    /// Each object is one. So is each of `cells` that no object has, which must then be a tile.
    pub fn add_targets(&mut self, selector: &Selector, cells: Option<&Bits>) {
        let objects: Vec<Landmark> = landmarks(self.map, selector).collect();
        if let Some(cells) = cells {
            let tiles = cells.clone().without(&Bits::of(cells.shape, objects.iter().flat_map(|it| it.cells.clone())));
            let name = selector.labels(self.map).last().map_or("tile", |labels| labels.title());
            self.metadata.targets.extend(tiles.cells().map(|cell| Landmark { name: name.into(), cells: vec![cell] }));
        }
        self.metadata.targets.extend(objects);
    }

    /// Those of `cells` that hold a key, a door or a pickup.
    pub fn furnished(&self, cells: &Bits) -> Bits {
        let ground = |cell| self.tiles.get(cells.shape.index(cell)).ground();
        let holds = |&cell: &Cell| matches!(ground(cell), Tile::Key(_) | Tile::Door(_) | Tile::Shield | Tile::Charger);
        Bits::of(cells.shape, cells.cells().filter(holds))
    }

    fn off_walls(&self, cells: &Bits) -> Bits {
        cells.clone().combined(&self.tiles.open, |chosen, open| chosen & open)
    }

    /// Terrain runs on under walls, and a door's frame laps over them. Neither may make a hole.
    fn paintable(&self, tile: &Tile, selector: &Selector, cells: &Bits) -> Bits {
        let reached = |reach| Selector { reach, ..selector.clone() }.cells(self.map);
        match tile {
            _ if matches!(tile, Tile::Floor | Tile::Wall) || is_a_thing(tile) => cells.clone(),
            _ if matches!(tile.ground(), Tile::Door(_)) || !tile.properties().needs.is_empty() => {
                self.off_walls(cells).with(&reached(Coverage::CentresInside)).with(&reached(Coverage::OneCell))
            }
            _ => self.off_walls(cells),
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
    pub fn add_properties(&mut self, tile: &Tile, cells: &Bits) {
        if !tile.is_floor() {
            self.lay(tile, &self.off_walls(cells));
        }
    }

    /// What is called `name`: by its own name, or else by its class, a property's value or its layer.
    fn find(&self, name: &str) -> Named {
        let (list, none) = (|| vec![name.to_owned()], Selector::default);
        let selectors = [
            Selector { names: list(), ..none() },
            Selector { classes: list(), ..none() },
            Selector { values: list(), ..none() },
            Selector { layers: list(), ..none() },
        ];
        let mut found = selectors.into_iter().map(|selector| (selector.cells(self.map), selector));
        let Some((cells, selector)) = found.find(|(cells, _)| cells.any()) else {
            return Named::default();
        };
        // A key is only on the cell under its centre, however large it is drawn.
        let painted = self.metadata.objects.iter().filter(|object| same(&object.name, name));
        let painted: Vec<Cell> = painted.flat_map(|object| object.cells.clone()).collect();
        Named {
            cells: if painted.is_empty() { cells.cells().collect() } else { painted },
            centres: Selector { reach: Coverage::OneCell, ..selector }.cells(self.map).cells().collect(),
        }
    }

    /// Where a player stands who has just come in. A doorway is often drawn in a wall, and then that is beside it.
    fn doorsteps(&self, entrances: &[Vec<Cell>]) -> Vec<Cell> {
        let shape = self.map.shape;
        let is_free = |cell: &Cell| {
            let tile = || self.tiles.get(shape.index(*cell));
            self.tiles.open.holds(*cell) && !matches!(tile().ground(), Tile::Door(_)) && !tile().properties().block
        };
        let drawn = self.drawn();
        let mut doorsteps = BTreeSet::new();
        for cells in entrances {
            let is_walled = cells.iter().all(|&cell| !self.tiles.open.has(cell));
            let beside =
                cells.iter().filter(|_| is_walled).flat_map(|cell| Action::ALL[..4].iter().map(|&it| cell.after(it)));
            doorsteps.extend(cells.iter().copied().chain(beside.filter(|&cell| drawn.holds(cell))).filter(is_free));
        }
        doorsteps.into_iter().collect()
    }

    /// Whether a player could come in at `cell`.
    pub fn is_entrance(&self, cell: Cell) -> bool {
        self.entrances.iter().any(|cells| cells.contains(&cell))
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.tiles.open.has(cell)
    }

    /// The cells with a tile on them.
    fn drawn(&self) -> Bits {
        let mut drawn = Bits::empty(self.map.shape);
        for layer in self.map.layers.iter().filter(|layer| layer.purpose != Purpose::Values) {
            layer.placed(Some).for_each(|(at, tile)| cover_point(self.map.tile_centre(layer, tile, at), &mut drawn));
        }
        // A map of nothing but walls has no floor drawn anywhere.
        if self.off_walls(&drawn).any() { drawn } else { Bits::full(self.map.shape) }
    }

    pub fn finish(mut self, format: Format, source: &Source) -> Result<Draft, Error> {
        let map = self.map;
        let named: FxHashMap<_, _> =
            source.wanted_names()?.into_iter().map(|name| (name.clone(), self.find(&name))).collect();
        self.metadata.lacks_walls = self.fences.is_empty() && self.tiles.open == Bits::full(map.shape);
        if let Some(void) = &map.void {
            self.tiles.close_all_but(self.tiles.open.clone().without(void));
        }
        self.metadata.drawn = Some(self.drawn());
        let mut starts = self.doorsteps(&self.entrances);
        // One that is buried in walls lets no one in, and is then something out of reach.
        let is_buried =
            |cells: &&Vec<Cell>| !cells.is_empty() && self.doorsteps(std::slice::from_ref(cells)).is_empty();
        for cells in Vec::from_iter(self.entrances.iter().filter(is_buried).cloned()) {
            let object = self.metadata.objects.iter().find(|object| object.cells == cells);
            self.metadata
                .targets
                .push(Landmark { name: object.map_or("entrance".into(), |it| it.name.clone()), cells });
        }
        if self.are_entrances_guessed {
            self.metadata.entrances = std::mem::take(&mut starts);
        }
        let mut seen = BTreeSet::new();
        self.metadata.targets.retain(|target| seen.insert(target.cells.clone()));

        self.notes.extend_from_slice(&map.notes);
        let missing = map.layers.iter().flat_map(|layer| &layer.palette).filter(|tile| tile.is_missing());
        if let Some(gid) = missing.map(|tile| unflipped(tile.gid)).min() {
            self.notes.push(message!("level-note-no-tileset", gid = gid));
        }
        #[cfg(feature = "images")]
        if source.overrides.with_art {
            self.metadata.backdrop = super::art::backdrop(map, &mut self.notes).map(Into::into);
        }

        let declare = |builder: MazeBuilder, name| builder.counter(name, Counter::new(0).max(1));
        let mut builder = self.switches.into_iter().fold(MazeBuilder::from_tiles(self.tiles), declare);
        for (cell, side) in self.fences {
            builder.edit([cell], |tile| tile.fence = Directions::of(tile.fence.iter().chain([side])));
        }
        builder.starts.extend(starts.into_iter().chain(self.start));
        builder.numbering = self.numbering;
        builder.settings.patrols = self.patrols;
        *builder.metadata() = self.metadata;
        let [width, height] = map.cell_size;
        let corner = [map.origin[0] as f64 * width, map.origin[1] as f64 * height];
        let frame = Frame { corner, right: [width, 0.0], down: [0.0, height] };
        let absent_help = named.values().any(|it| it.centres.is_empty()).then(|| map.contents());
        let mut draft = Draft { frame, named, absent_help, notes: self.notes, ..Draft::new(builder, format) };
        draft.builder.goals = draft.floor_of(&self.goals);
        Ok(draft)
    }
}

/// The selected objects that are on the map. One with no name goes by its class, or else by its layer.
fn landmarks(map: &Map, selector: &Selector) -> impl Iterator<Item = Landmark> {
    let all = selector.objects(map).map(move |(layer, object)| {
        let titles = [object.labels.title(), layer.names.last().map_or("", String::as_str)];
        let name = titles.into_iter().find(|title| !title.is_empty()).unwrap_or("");
        Landmark { name: name.into(), cells: selector.cells_of(map, layer, object) }
    });
    all.filter(|landmark| !landmark.cells.is_empty())
}
