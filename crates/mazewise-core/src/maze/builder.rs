//! Collects tiles and rules, in any order, for one validation at the end.

use std::sync::Arc;

use fearless_simd::Level;

use super::cost_reading::{CostReader, CostSlice};
use super::cost_table::CostRange;
use super::counter::{Counter, Need, set_by_name};
use super::custom::Rule;
use super::metadata::Metadata;
use super::tile::Properties;
use super::{
    Consumed, Corners, Diagonals, IntoDeadline, Maze, Numbering, Settings, Shrinks, Slides, Tile, Tiles, World,
    validate,
};
use crate::action::Action;
use crate::error::Error;
use crate::grid::classify::classify;
use crate::grid::{Bits, Cell, Shape};

/// Says every rule that a level file can. Each setter is named after its key in the file.
///
/// ```
/// # use mazewise_core as mazewise;
/// use mazewise::{MazeBuilder, Tile};
///
/// let maze = MazeBuilder::new(1, 5)?
///     .tile([0, 1], Tile::Shield)
///     .tile([0, 3], Tile::Trap)
///     .shield_ticks(2)
///     .start([0, 0])
///     .goal([0, 4])
///     .build()?;
/// assert_eq!(maze.solve()?.time().unwrap(), 4);
/// # Ok::<(), mazewise::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MazeBuilder {
    #[doc(hidden)]
    pub tiles: Arc<Tiles>,
    #[doc(hidden)]
    pub settings: Settings,
    #[doc(hidden)]
    pub numbering: Numbering,
    pub(super) metadata: Option<Arc<Metadata>>,
    /// Walls that are the only floor for a walker that starts on them, as water is on a Moving AI map.
    pub(crate) other_region: Option<Arc<Bits>>,
    #[doc(hidden)]
    pub starts: Vec<Cell>,
    #[doc(hidden)]
    pub goals: Vec<Cell>,
    /// Ends that may be on a wall, as a contest maze's may.
    #[doc(hidden)]
    pub unchecked_start: bool,
    #[doc(hidden)]
    pub unchecked_goals: bool,
    pub(super) misplaced: Option<Cell>,
}

impl MazeBuilder {
    /// A map of floor. Fails if it is empty or past the size limit.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Ok(Self::from_tiles(Tiles::new(Bits::full(Shape::new(rows as u64, columns as u64)?))))
    }

    /// A map from one byte a cell, row by row: 0 is floor, and anything else is a wall.
    pub fn from_walls(rows: usize, columns: usize, walls: &[u8]) -> Result<Self, Error> {
        let shape = Shape::new(rows as u64, columns as u64)?;
        if walls.len() != rows * columns {
            let message = message!("level-cell-count", count = walls.len(), rows = rows, columns = columns);
            return Err(Error::new(message, message!("level-fix-cell-count", count = rows * columns)));
        }
        let mut open = Bits::empty(shape);
        for (row, bytes) in (0..).zip(walls.chunks(columns)) {
            let words = open.row_mut(row);
            classify(Level::new(), bytes, [0], |at, _, [floor]| words[at] = floor);
        }
        Ok(Self::from_tiles(Tiles::new(open)))
    }

    pub(crate) fn from_tiles(tiles: Tiles) -> Self {
        Self::sharing(Arc::new(tiles))
    }

    fn sharing(tiles: Arc<Tiles>) -> Self {
        Self {
            tiles,
            settings: Settings::default(),
            numbering: Numbering::default(),
            metadata: None,
            other_region: None,
            starts: Vec::new(),
            goals: Vec::new(),
            unchecked_start: false,
            unchecked_goals: false,
            misplaced: None,
        }
    }

    pub(super) fn from_maze(maze: &Maze) -> Self {
        let on_wall = |cell: &Cell| !maze.tiles().open.has(*cell);
        Self {
            settings: maze.settings().clone(),
            numbering: maze.world.numbering,
            metadata: maze.world.metadata.clone(),
            other_region: maze.world.other_region.clone(),
            starts: maze.starts.to_vec(),
            goals: maze.goals.to_vec(),
            unchecked_start: maze.starts.iter().any(on_wall) && !maze.settings().blocked_start,
            unchecked_goals: maze.goals.iter().any(on_wall),
            ..Self::sharing(maze.world.tiles.clone())
        }
    }

    pub(crate) fn metadata(&mut self) -> &mut Metadata {
        Arc::make_mut(self.metadata.get_or_insert_default())
    }

    /// Puts `tile` on `cell`, in place of what was there.
    pub fn tile(self, cell: impl Into<Cell>, tile: Tile) -> Self {
        self.tiles([(cell, tile)])
    }

    /// Puts many tiles, faster than one at a time.
    pub fn tiles(mut self, placed: impl IntoIterator<Item = (impl Into<Cell>, Tile)>) -> Self {
        let tiles = Arc::make_mut(&mut self.tiles);
        for (cell, tile) in placed {
            let cell = cell.into();
            if tiles.shape().contains(cell) {
                tiles.set(cell, &tile);
            } else {
                self.misplaced.get_or_insert(cell);
            }
        }
        self
    }

    /// A cost for each cell, row by row, under whatever tile lies there. It multiplies the tile's own, and infinity
    /// makes a wall. Fails on a wrong size, or on a cost that is negative or NaN on a cell that isn't a wall.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let costs = [[1.0, 9.0, 1.0], [0.5, 0.25, 0.5]];
    /// let maze = mazewise::MazeBuilder::new(2, 3)?.costs(costs)?.start([0, 0]).goal([0, 2]).build()?;
    /// assert_eq!(maze.solve()?.time().unwrap().as_f64(), 2.25);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn costs(self, rows: impl IntoIterator<Item = impl IntoIterator<Item = f64>>) -> Result<Self, Error> {
        let columns = self.tiles.shape().columns as usize;
        let mut line = Vec::with_capacity(columns + 1);
        self.read_costs(|reader| {
            rows.into_iter().try_for_each(|costs| {
                line.clear();
                line.extend(costs.into_iter().take(columns + 1));
                if line.len() == columns { reader.read(CostSlice::F64(&line)) } else { Err(reader.wrong_length()) }
            })
        })
    }

    /// The same for all the rows at once, which is quicker.
    #[doc(hidden)]
    pub fn cost_slice(self, costs: CostSlice) -> Result<Self, Error> {
        self.read_costs(|reader| reader.read(costs))
    }

    fn read_costs(mut self, read: impl FnOnce(&mut CostReader) -> Result<(), Error>) -> Result<Self, Error> {
        let tiles = Arc::make_mut(&mut self.tiles);
        let mut open = tiles.open.clone();
        let mut reader = CostReader::new(&mut open);
        read(&mut reader)?;
        let table = reader.finish()?;
        tiles.close_all_but(open);
        tiles.cost_table = table;
        Ok(self)
    }

    /// Gives each cell its own tile with more properties, such as `|tile| tile.trap_from(time)`. Walls stay walls.
    pub fn change_tiles<F: FnOnce(Tile) -> Tile>(
        mut self,
        changes: impl IntoIterator<Item = (impl Into<Cell>, F)>,
    ) -> Self {
        self.change(changes.into_iter().map(|(cell, change)| (cell.into(), change)));
        self
    }

    fn change(&mut self, changes: impl Iterator<Item = (Cell, impl FnOnce(Tile) -> Tile)>) {
        for (cell, change) in changes {
            let shape = self.tiles.shape();
            if !shape.contains(cell) {
                self.misplaced.get_or_insert(cell);
            } else if self.tiles.open.has(cell) {
                let tile = change(self.tiles.get(shape.index(cell)).clone());
                Arc::make_mut(&mut self.tiles).set(cell, &tile);
            }
        }
    }

    /// Edits the properties of `cells`, which are on the map.
    #[doc(hidden)]
    pub fn edit(&mut self, cells: impl IntoIterator<Item = Cell>, edit: impl Fn(&mut Properties)) {
        self.change(cells.into_iter().map(|cell| (cell, |tile: Tile| tile.edited(&edit))));
    }

    /// Makes floor of the ground of `cells`, which are on the map. Their properties stay.
    pub(crate) fn clear(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            let tile = self.tiles.get(self.tiles.shape().index(cell)).clone();
            Arc::make_mut(&mut self.tiles).set(cell, &tile.edited(|tile| tile.ground = Tile::Floor));
        }
    }

    /// Where the walker starts.
    pub fn start(self, cell: impl Into<Cell>) -> Self {
        self.starts([cell])
    }

    /// Several entrances. A route may begin at any of them.
    pub fn starts(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        (self.starts, self.unchecked_start) = (cells.into_iter().map(Into::into).collect(), false);
        self
    }

    /// Whether a start may be on a wall, as it is in a game where each unit blocks its own cell. The walker can step off
    /// it, but not back.
    pub fn blocked_start(mut self, is_allowed: bool) -> Self {
        self.settings.blocked_start = is_allowed;
        self
    }

    /// The only goal.
    pub fn goal(self, cell: impl Into<Cell>) -> Self {
        self.goals([cell])
    }

    /// All the goals. Any one will do.
    pub fn goals(mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        (self.goals, self.unchecked_goals) = (cells.into_iter().map(Into::into).collect(), false);
        self
    }

    /// Whether diagonal moves are allowed, and what they take.
    pub fn diagonals(mut self, diagonals: Diagonals) -> Self {
        self.settings.diagonals = diagonals;
        self
    }

    /// What a diagonal needs of the cells beside it.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.settings.corners = corners;
        self
    }

    /// The walker must finish at or before this time. `None` lifts the deadline.
    ///
    /// It may be a fraction if diagonals are octile, or if costs may be fractions.
    pub fn deadline(mut self, time: impl IntoDeadline) -> Self {
        self.settings.deadline = time.into_deadline();
        self
    }

    /// The walker must pick up a key of each name on the map before it finishes.
    pub fn collect_keys(mut self, collect: bool) -> Self {
        self.settings.collect_keys = collect;
        self
    }

    /// Whether opening a door uses a key up: `true`, `false`, or the names of the keys that are used up.
    pub fn consume_keys(mut self, consumed: impl Into<Consumed>) -> Self {
        self.settings.consume_keys = consumed.into();
        self
    }

    /// Whether there is a `wait` action.
    pub fn waiting(mut self, waiting: bool) -> Self {
        self.settings.waiting = waiting;
        self
    }

    /// How long the steps take that ice and conveyors force.
    pub fn slides(mut self, slides: Slides) -> Self {
        self.settings.slides = slides;
        self
    }

    /// A step takes its tile's cost times this.
    pub fn pace(mut self, pace: u64) -> Self {
        self.settings.pace = pace;
        self
    }

    /// The ticks in which fire spreads by one cell.
    pub fn fire_every(mut self, ticks: u64) -> Self {
        self.settings.fire_every = ticks;
        self
    }

    /// The ticks for each quarter turn or, with diagonals, for each eighth.
    pub fn turning_ticks(mut self, ticks: u64) -> Self {
        self.settings.turning = Some(ticks);
        self
    }

    /// The direction that the walker faces at time 0. Without it, the first move needs no turn.
    pub fn facing(mut self, direction: Action) -> Self {
        self.settings.facing = Some(direction);
        self
    }

    /// Adds a counter, or replaces the one of this name.
    pub fn counter(mut self, name: impl Into<String>, counter: Counter) -> Self {
        set_by_name(&mut self.settings.counters, name.into(), counter);
        self
    }

    /// The walker must meet this to finish. The goal is then optional.
    pub fn needs(mut self, counter: impl Into<String>, need: Need) -> Self {
        set_by_name(&mut self.settings.needs, counter.into(), need);
        self
    }

    /// How many moves may end on a wall.
    pub fn climbs(mut self, climbs: u64) -> Self {
        self.settings.climbs = climbs;
        self
    }

    /// The sides of the square body, decreasing.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = u32>) -> Self {
        self.settings.body.sizes = sizes.into_iter().collect();
        self
    }

    /// The ticks for which each size lasts, or that a rest takes.
    pub fn every(mut self, ticks: u64) -> Self {
        self.settings.body.every = Some(ticks);
        self
    }

    /// What makes the body take its next size.
    pub fn shrinks(mut self, shrinks: Shrinks) -> Self {
        self.settings.body.shrinks = shrinks;
        self
    }

    /// The walker must finish at this size or smaller.
    pub fn finish_size(mut self, size: u32) -> Self {
        self.settings.body.finish_size = Some(size);
        self
    }

    /// The ticks for which a shield protects.
    pub fn shield_ticks(mut self, ticks: u64) -> Self {
        self.settings.shield_ticks = Some(ticks);
        self
    }

    /// A shield is still there after it is picked up.
    pub fn shield_respawn(mut self, respawn: bool) -> Self {
        self.settings.shield_respawn = respawn;
        self
    }

    /// The moves that the walker can make between chargers. `None` makes them unlimited.
    pub fn energy_capacity(mut self, moves: impl Into<Option<u64>>) -> Self {
        self.settings.energy_capacity = moves.into();
        self
    }

    /// Adds a patrol, which is at entry `t % length` of its path at time `t`.
    pub fn patrol(mut self, path: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        self.settings.patrols.push(path.into_iter().map(Into::into).collect());
        self
    }

    /// Replaces all the patrols.
    pub fn patrols(mut self, paths: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Cell>>>) -> Self {
        self.settings.patrols.clear();
        paths.into_iter().fold(self, Self::patrol)
    }

    /// Adds a rule of your own.
    pub fn rule(mut self, rule: impl Rule) -> Self {
        self.settings.custom.push(Arc::new(rule));
        self
    }

    fn enter_region_of_start(&mut self) {
        let (Some(&start), Some(region)) = (self.starts.first(), &mut self.other_region) else { return };
        if region.holds(start) && !self.tiles.open.has(start) {
            let entered = std::mem::replace(region, Arc::new(self.tiles.open.clone()));
            self.tiles = Arc::new(Tiles::new(Arc::unwrap_or_clone(entered)));
        }
    }

    /// Checks that the tiles and rules make sense together.
    pub fn build(mut self) -> Result<Maze, Error> {
        self.enter_region_of_start();
        let Self {
            mut tiles,
            settings,
            numbering,
            metadata,
            other_region,
            mut starts,
            mut goals,
            unchecked_start,
            unchecked_goals,
            misplaced,
        } = self;
        if let Some(unshared) = Arc::get_mut(&mut tiles) {
            unshared.trim();
        }
        if let Some(cell) = misplaced {
            return Err(validate::off_map(tiles.shape(), message!("level-a-tile"), cell));
        }
        for &cell in starts.iter().filter(|_| !unchecked_start) {
            validate::end(&tiles, &settings, numbering, "start", cell)?;
        }
        let is_elsewhere = |cell| other_region.as_ref().is_some_and(|region| region.holds(cell));
        for &cell in goals.iter().filter(|&&cell| !unchecked_goals && !is_elsewhere(cell)) {
            validate::end(&tiles, &settings, numbering, "goal", cell)?;
        }
        for ends in [&mut starts, &mut goals] {
            ends.sort_unstable();
            ends.dedup();
        }
        let costs = CostRange::of(&tiles, &settings);
        validate::rules(&tiles, &settings, costs, numbering, &starts)?;
        let world = World { metadata, other_region, ..World::new(tiles, settings, costs, numbering)? };
        Ok(Maze { world: world.into(), starts: starts.into(), goals: goals.into() })
    }
}
