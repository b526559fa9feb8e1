//! The validated, immutable description of a maze: its tiles, and its rules as data.

mod builder;
mod codes;
mod cost_reading;
mod cost_table;
mod costs;
mod counter;
mod counters;
pub(crate) mod custom;
mod edit;
mod guarantees;
mod links;
mod locks;
mod metadata;
mod movers;
mod schedule;
mod setters;
mod settings;
mod shared;
mod tile;
mod tiles;
mod validate;
mod validate_tiles;
mod window;

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

pub use builder::MazeBuilder;
pub use cost_reading::CostSlice;
pub(crate) use cost_table::{CostRange, CostStore};
pub(crate) use counter::set_by_name;
pub use counter::{Counter, Need};
pub use counters::{Counters, Demand, Tally};
pub use edit::Edit;
pub use guarantees::Guarantees;
pub use links::named_links;
pub use locks::{Lock, Locks};
pub use metadata::Backdrop;
pub(crate) use metadata::{Landmark, Metadata};
pub(crate) use movers::Movers;
pub use schedule::{Fire, Schedule};
pub use settings::{Body, Consumed, Deadline, Settings};
pub use settings::{Corners, Diagonals, IntoDeadline, Shrinks, Slides};
pub use shared::SharedWorld;
pub use tile::{MOST_NUMBER, Motion};
pub use tile::{Properties, Tile};
pub(crate) use tiles::{Brush, Tiles};
pub(crate) use window::Window;

use crate::error::{Error, Subject};
use crate::grid::{Bits, Cell, Shape};
use crate::language::Message;
use crate::time::Units;

/// A map, its rules, and where the walker starts and finishes.
///
/// A maze never changes. It is cheap to clone, and can be shared between threads. Get one from
/// [`parse`](str::parse), [`Maze::load`], a [`Loader`](crate::Loader) or a [`MazeBuilder`].
#[derive(Clone)]
pub struct Maze {
    #[doc(hidden)]
    pub world: SharedWorld,
    /// These and the goals are sorted, without repeats.
    #[doc(hidden)]
    pub starts: Arc<[Cell]>,
    #[doc(hidden)]
    pub goals: Arc<[Cell]>,
}

/// All of a maze that a query can't replace.
#[derive(Debug)]
pub struct World {
    pub tiles: Arc<Tiles>,
    pub settings: Settings,
    pub guarantees: Guarantees,
    pub locks: Locks,
    pub movers: Option<Movers>,
    pub schedule: Option<Schedule>,
    pub counters: Counters,
    /// The cells with needs.
    pub gates: Option<Bits>,
    /// Where each link leads.
    pub far_ends: FxHashMap<Cell, Cell>,
    /// The indices of the blocks at time 0, in order.
    pub blocks: Vec<u64>,
    /// Whether any tile has properties besides a cost.
    pub has_properties: bool,
    /// Whether a move could go round in a circle.
    pub can_circle: bool,
    pub costs: CostRange,
    pub units: Units,
    pub numbering: Numbering,
    pub metadata: Option<Arc<Metadata>>,
    /// See `MazeBuilder::other_region`.
    pub other_region: Option<Arc<Bits>>,
    /// That the start is missing, and that the goal is, as the file's reader would say it.
    pub missing_ends: [Option<Error>; 2],
}

impl World {
    /// Of tiles and settings that have been validated.
    fn new(tiles: Arc<Tiles>, settings: Settings, costs: CostRange, numbering: Numbering) -> Result<Self, Error> {
        let units = costs.units(&tiles, &settings);
        let far_ends = links::far_ends(&tiles);
        let guarantees = Guarantees::of(&tiles, &settings, units, far_ends.values().copied());
        let has = |wanted: fn(&Motion) -> bool| tiles.kinds().flat_map(|tile| &tile.properties().motion).any(wanted);
        let can_circle = has(|motion| matches!(motion, Motion::Conveyor(_)))
            || has(|motion| *motion == Motion::Ice) && !far_ends.is_empty();
        let has_properties = tiles.kinds().any(|tile| matches!(tile, Tile::With(_)));
        let blocks = tiles
            .specials_that(|tile| tile.properties().block)
            .map(|(cell, _)| tiles.shape().index(cell) as u64)
            .collect();
        Ok(Self {
            movers: Movers::new(&tiles, &settings.patrols),
            schedule: Schedule::new(&tiles, settings.fire_every),
            locks: Locks::new(&tiles, &settings.consume_keys).map_err(|error| error.about(Subject::Setting("map")))?,
            counters: Counters::new(&tiles, &settings, guarantees),
            gates: tiles.plane_of(|tile| !tile.properties().needs.is_empty()),
            blocks,
            has_properties,
            can_circle,
            far_ends,
            costs,
            units,
            guarantees,
            tiles,
            settings,
            numbering,
            metadata: None,
            other_region: None,
            missing_ends: [None, None],
        })
    }
}

/// How messages name a cell, which follows where the maze came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    #[default]
    FromZero,
    /// As the contests' statements count.
    FromOne,
    /// Adds the x and y that Tiled shows, given those of cell `[0, 0]`.
    Tiled { x: i64, y: i64 },
}

impl Numbering {
    pub fn name(self, cell: Cell) -> String {
        let (row, column) = (i64::from(cell.row), i64::from(cell.column));
        match self {
            Self::FromZero => cell.to_string(),
            Self::FromOne => format!("({}, {})", row + 1, column + 1),
            Self::Tiled { x, y } => format!("{cell} (x {}, y {} in Tiled)", x + column, y + row),
        }
    }

    /// The same name, in whatever language it is then told.
    pub fn told_name(self, cell: Cell) -> Message {
        let Self::Tiled { x, y } = self else { return message!("verbatim", text = self.name(cell)) };
        message!("cell-in-tiled", cell = cell, x = x + i64::from(cell.column), y = y + i64::from(cell.row))
    }
}

impl Maze {
    /// The height of the map.
    pub fn rows(&self) -> u32 {
        self.world.base().tiles.shape().rows
    }

    /// The width of the map.
    pub fn columns(&self) -> u32 {
        self.world.base().tiles.shape().columns
    }

    /// The tile at `cell`, or `None` off the map. A table of [`costs`](MazeBuilder::costs) is no part of it.
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<&Tile> {
        let cell = cell.into();
        self.shape().contains(cell).then(|| self.tiles().get(self.shape().index(cell)))
    }

    /// Where the walker starts, if there is just one such cell. A map made for many queries may have none.
    pub fn start(&self) -> Option<Cell> {
        if let [start] = *self.starts { Some(start) } else { None }
    }

    /// All the cells where it may start, in reading order.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The goals, in reading order. Any one will do.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// A builder that holds this maze, to make another that differs from it.
    pub fn to_builder(&self) -> MazeBuilder {
        MazeBuilder::from_maze(self)
    }

    /// How this library's messages name `cell`: `[row, column]` from 0, but `(row, column)` from 1 in a
    /// contest maze, and with x and y added in a Tiled map.
    pub fn cell_name(&self, cell: impl Into<Cell>) -> String {
        self.world.numbering.name(cell.into())
    }

    /// The same name, in whatever language it is then told.
    #[doc(hidden)]
    pub fn told_cell_name(&self, cell: impl Into<Cell>) -> Message {
        self.world.numbering.told_name(cell.into())
    }

    #[doc(hidden)]
    pub fn shape(&self) -> Shape {
        self.tiles().shape()
    }

    #[doc(hidden)]
    pub fn tiles(&self) -> &Tiles {
        &self.world.tiles
    }

    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.world.settings
    }

    #[doc(hidden)]
    pub fn metadata(&self) -> &Metadata {
        static NONE: LazyLock<Metadata> = LazyLock::new(Metadata::default);
        self.world.metadata.as_deref().unwrap_or(&NONE)
    }

    /// Whether all of `needed` hold.
    #[inline]
    #[doc(hidden)]
    pub fn guarantees(&self, needed: Guarantees) -> bool {
        self.world.guarantees.contains(needed)
    }

    /// The numbers of the locks whose keys the walker must pick up to finish.
    pub(crate) fn keys_to_collect(&self) -> impl Iterator<Item = usize> {
        let locks = if self.settings().collect_keys { &self.locks().all[..] } else { &[] };
        (0..locks.len()).filter(|&lock| !locks[lock].key_cells.is_empty())
    }

    #[doc(hidden)]
    pub fn locks(&self) -> &Locks {
        &self.world.locks
    }

    #[doc(hidden)]
    pub fn counters(&self) -> &Counters {
        &self.world.counters
    }

    pub(crate) fn needs_at(&self, cell: Cell) -> &[Demand] {
        let dealings = self.counters().dealings(self.tiles().code(self.shape().index(cell)));
        dealings.map_or(&[], |dealings| &dealings.needs)
    }

    /// The `once` tiles that a first step changes.
    pub(crate) fn once_cells(&self) -> impl Iterator<Item = Cell> {
        self.tiles().specials_that(|tile| tile.properties().is_used_once()).map(|(cell, _)| cell)
    }

    /// No step has a lower pace.
    pub(crate) fn quickest_pace(&self) -> u64 {
        self.settings().quickest_pace()
    }

    #[inline]
    #[doc(hidden)]
    pub fn units(&self) -> Units {
        self.world.units
    }

    /// The [length](Units) of the move with this number onto `index`.
    #[inline]
    pub(crate) fn length(&self, index: usize, number: usize) -> u64 {
        self.units().length(self.tiles().cost(index), number)
    }

    /// No step has a lesser [length](Units).
    pub(crate) fn shortest_length(&self) -> u64 {
        self.units().length(self.world.costs.least, 0).min(self.units().straight)
    }

    /// No step has more ticks at a pace of 1.
    pub(crate) fn most_ticks(&self) -> u64 {
        self.world.costs.highest.ceil() as u64
    }

    /// The same map with other ends. It has the same world too, unless an end is in its other region.
    pub(crate) fn between(&self, start: Cell, goal: Cell) -> Result<Self, Error> {
        if self.world.other_region.as_ref().is_some_and(|region| region.holds(start) || region.holds(goal)) {
            return self.to_builder().start(start).goal(goal).build();
        }
        self.check_start(start)?;
        validate::end(self.tiles(), self.settings(), self.world.numbering, "goal", goal)?;
        Ok(Self { world: self.world.clone(), starts: [start].into(), goals: [goal].into() })
    }

    pub(crate) fn check_start(&self, start: Cell) -> Result<(), Error> {
        if self.world.is_plainly_open(start)
            || self.world.base().settings.blocked_start
                && self.world.base().blocks.is_empty()
                && self.world.base().tiles.shape().contains(start)
        {
            return Ok(());
        }
        validate::end(self.tiles(), self.settings(), self.world.numbering, "start", start)?;
        if self.has_block_on(start) {
            let message = message!("level-block-on-start-at", cell = self.told_cell_name(start));
            return Err(Error::new(message, message!("level-fix-block-on-start-at")));
        }
        Ok(())
    }

    pub(crate) fn check_on_map(&self, what: Message, cell: Cell) -> Result<(), Error> {
        if self.shape().contains(cell) { Ok(()) } else { Err(validate::off_map(self.shape(), what, cell)) }
    }

    /// At time 0.
    pub(crate) fn has_block_on(&self, cell: Cell) -> bool {
        self.world.blocks.binary_search(&(self.shape().index(cell) as u64)).is_ok()
    }

    /// This maze after `edit`, which must keep it valid.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut MazeBuilder)) -> Self {
        let mut builder = self.to_builder();
        edit(&mut builder);
        builder.build().expect("the edit keeps the maze valid")
    }

    /// This maze with nothing to do but get to one of `cells`.
    pub(crate) fn with_ends(&self, cells: &[Cell]) -> Self {
        self.edited(|builder| {
            builder.goals = cells.to_vec();
            builder.unchecked_goals = true;
            builder.settings.collect_keys = false;
            builder.settings.needs.clear();
            builder.settings.body.finish_size = None;
        })
    }

    /// This maze, with each move that would step on one of `cells` forbidden. A wall there would also stop slides,
    /// bodies and fire, so each takes a toll that the walker can't pay.
    pub(crate) fn forbidding(&self, cells: &[Cell]) -> Self {
        self.edited(|builder| {
            set_by_name(&mut builder.settings.counters, Counter::UNPAYABLE.into(), Counter::new(0));
            builder.edit(cells.iter().copied(), |tile| set_by_name(&mut tile.add, Counter::UNPAYABLE.into(), -1));
        })
    }

    /// This maze, where one key opens all the doors of a name that join the same regions. `None` if no two do.
    pub(crate) fn with_parallel_doors_joined(&self) -> Option<Self> {
        let locks = self.locks().with_parallel_doors_joined(self.tiles())?;
        let mut maze = self.edited(|_| {});
        maze.world.get_mut().expect("it is new").locks = locks;
        Some(maze)
    }

    /// The same rules, of which a search may assume less.
    #[cfg(test)]
    pub(crate) fn without_guarantees(&self, lost: Guarantees) -> Self {
        let mut maze = self.edited(|_| {});
        maze.world.get_mut().expect("it is new").guarantees.remove(lost);
        maze
    }

    /// About what an edited copy takes.
    pub(crate) fn bytes(&self) -> usize {
        const BYTES_PER_PATROL_CELL: usize = 32;
        let fire = self.world.schedule.iter().flat_map(|schedule| &schedule.fire).map(|fire| fire.bytes());
        self.tiles().bytes()
            + fire.sum::<usize>()
            + BYTES_PER_PATROL_CELL * self.settings().patrols.iter().map(Vec::len).sum::<usize>()
    }

    #[doc(hidden)]
    pub fn without_deadline(&self) -> Self {
        if self.settings().deadline.is_none() {
            self.clone()
        } else {
            self.edited(|builder| builder.settings.deadline = None)
        }
    }

    #[doc(hidden)]
    pub fn until(&self, deadline: impl IntoDeadline) -> Result<Self, Error> {
        Ok(self.with_deadline(Deadline::checked(deadline)?))
    }

    /// The same with a deadline that has been checked. A fraction is allowed whatever the costs.
    pub(crate) fn with_deadline(&self, deadline: Option<Deadline>) -> Self {
        self.with_world(Settings { deadline, ..self.settings().clone() }, self.world.costs)
    }

    /// The same, with times counted as real numbers. No rule may count ticks.
    pub(crate) fn with_real_times(&self) -> Self {
        self.with_world(self.settings().clone(), CostRange { is_whole: false, ..self.world.costs })
    }

    fn with_world(&self, settings: Settings, costs: CostRange) -> Self {
        let world = World::new(self.world.tiles.clone(), settings, costs, self.world.numbering);
        Self { world: world.expect("it has the same keys and doors").into(), ..self.clone() }
    }

    /// This maze without the hazards that come and go.
    pub(crate) fn stilled(&self) -> Self {
        self.edited(|builder| {
            builder.settings.patrols.clear();
            builder.clear(self.tiles().pulses().iter().flat_map(Bits::cells));
            let timed = self.tiles().specials_that(|tile| tile.properties().is_timed() || tile.properties().fire);
            builder.edit(timed.map(|(cell, _)| cell), |tile| {
                tile.trap_until = 0;
                tile.trap_from = None;
                tile.fire = false;
            });
        })
    }

    /// At least one.
    #[doc(hidden)]
    pub fn needed_starts(&self) -> Result<&[Cell], Error> {
        let plain = || told!("level-no-start", "level-fix-no-start");
        if self.starts.is_empty() {
            Err(self.world.missing_ends[0].clone().unwrap_or_else(plain))
        } else {
            Ok(&self.starts)
        }
    }

    /// A map with no start, as a player meets it who comes in by any of its doors. An exit is then a way in, and no goal.
    #[doc(hidden)]
    pub fn entered(&self) -> Self {
        let entrances = &self.metadata().entrances;
        if !self.starts.is_empty() || entrances.is_empty() {
            return self.clone();
        }
        let starts = entrances.iter().copied().filter(|&cell| self.check_start(cell).is_ok()).collect();
        let goals = self.goals.iter().copied().filter(|goal| entrances.binary_search(goal).is_err()).collect();
        Self { starts, goals, ..self.clone() }
    }

    /// The same with just one of its starts.
    #[doc(hidden)]
    pub fn starting_at(&self, start: Cell) -> Self {
        Self { starts: [start].into(), ..self.entered() }
    }

    /// The maze whose goal a player must be able to reach. On a map with nothing to finish with, that is any entrance.
    #[doc(hidden)]
    pub fn with_a_finish(&self) -> Self {
        if self.check_finish().is_ok() { self.clone() } else { self.with_ends(&self.starts) }
    }

    /// The starts, if the maze has some and also something to finish with.
    #[doc(hidden)]
    pub fn playable(&self) -> Result<&[Cell], Error> {
        let starts = self.needed_starts()?;
        self.check_finish().map(|()| starts)
    }

    #[doc(hidden)]
    pub fn check_finish(&self) -> Result<(), Error> {
        if self.goals.is_empty() && self.keys_to_collect().next().is_none() && self.settings().needs.is_empty() {
            let help = message!("level-fix-no-goal");
            return Err(self.world.missing_ends[1]
                .clone()
                .unwrap_or_else(|| Error::new(message!("level-no-goal"), help)));
        }
        Ok(())
    }

    /// The goals that the walker could be on. Only a contest maze can have others.
    pub(crate) fn open_goals(&self) -> impl Iterator<Item = Cell> + Clone {
        self.goals.iter().copied().filter(|&goal| self.can_stand_on(goal))
    }

    #[doc(hidden)]
    pub fn can_stand_on(&self, cell: Cell) -> bool {
        self.settings().climbs > 0 || self.tiles().open.has(cell)
    }
}

impl std::fmt::Debug for Maze {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut maze = f.debug_struct("Maze");
        maze.field("rows", &self.rows()).field("columns", &self.columns());
        maze.field("starts", &self.starts).field("goals", &self.goals).finish_non_exhaustive()
    }
}
