//! The kinds of rule that a relaxation may leave out.

use std::sync::Arc;

use crate::budget::is_enabled;
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, MazeBuilder, Properties, Slides, Tile};
use crate::rules::{Hazard, Refusal};

/// A kind of rule without which a walker can still copy each true route, in the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hindrance {
    Blocks,
    /// A block may help by stopping a slide, but a walker on plain floor can stop wherever it likes.
    BlocksAndSlides,
    Doors,
    /// That each of several doors between two regions uses up its own key. Which of them a walker has opened sets it
    /// apart from the others for good, though few routes come back.
    ParallelDoors,
    Counters,
    Crumbling,
    /// Pulses and timed traps.
    Hazards,
    Patrols,
}

impl Hindrance {
    pub const ALL: [Self; 8] = [
        Self::Blocks,
        Self::BlocksAndSlides,
        Self::Doors,
        Self::ParallelDoors,
        Self::Counters,
        Self::Crumbling,
        Self::Hazards,
        Self::Patrols,
    ];

    pub fn name(self) -> &'static str {
        [
            "blocks",
            "blocks and slides",
            "doors",
            "a key for each parallel door",
            "counters",
            "crumbling floors",
            "passing traps",
            "patrols",
        ][self as usize]
    }

    pub fn is_on(self, tile: &Tile) -> bool {
        let it = tile.properties();
        match self {
            Self::Blocks | Self::BlocksAndSlides => it.block,
            Self::Doors => matches!(tile.ground(), Tile::Door(_)),
            Self::ParallelDoors | Self::Patrols => false,
            Self::Counters => it.changes_counters() || !it.needs.is_empty() || it.plate.is_some() || it.once,
            Self::Crumbling => it.crumble,
            Self::Hazards => matches!(tile.ground(), Tile::Pulse(_)) || it.is_timed(),
        }
    }

    /// Whether `maze` has some, and can do without them.
    pub fn can_leave(self, maze: &Maze) -> bool {
        let settings = maze.settings();
        // A closed cell may also help, by stopping a slide. A rule written in Rust may look at any tile.
        let only_forbids = match self {
            Self::Hazards | Self::Patrols => true,
            // Where no block can stop a slide, `Blocks` gives the sharper bound.
            Self::BlocksAndSlides => {
                !maze.guarantees(Guarantees::GATES_ONLY_FORBID)
                    && can_walk_every_slide(maze)
                    && is_enabled("walked_slides")
            }
            _ => maze.guarantees(Guarantees::GATES_ONLY_FORBID),
        };
        if !only_forbids || !settings.custom.is_empty() {
            return false;
        } else if self == Self::ParallelDoors {
            return maze.locks().with_parallel_doors_joined(maze.tiles()).is_some();
        }
        let cells: usize = maze.tiles().census().filter(|(tile, _)| self.is_on(tile)).map(|(_, cells)| cells).sum();
        let has_idle_keys = self == Self::Doors && !settings.collect_keys && !maze.locks().all.is_empty();
        let is_present = cells > 0 || has_idle_keys || self == Self::Patrols && !settings.patrols.is_empty();
        // Counters may be needed to finish or may set the pace, and blocks may be needed for plates.
        let counters_help = !settings.needs.is_empty() || settings.counters.iter().any(|(_, it)| it.pace.is_some());
        let may_help = match self {
            Self::Counters => counters_help,
            Self::Blocks | Self::BlocksAndSlides => maze.tiles().kinds().any(|tile| tile.properties().plate.is_some()),
            _ => false,
        };
        is_present && !may_help && are_few(maze, cells)
    }

    /// Whether it multiplies the states by so much that it pays to be rid of it on any engine.
    pub fn multiplies_states(self) -> bool {
        matches!(self, Self::Blocks | Self::BlocksAndSlides | Self::ParallelDoors)
    }

    pub fn cells(self, maze: &Maze) -> impl Iterator<Item = Cell> {
        maze.tiles().specials_that(move |tile| self.is_on(tile)).map(|(cell, _)| cell)
    }

    pub fn remove(self, maze: &Maze, builder: &mut MazeBuilder) {
        let none = Tile::Floor.properties();
        let is_edited = |tile: &Tile| self.is_on(tile) || self == Self::BlocksAndSlides && tile.properties().slides();
        Arc::make_mut(&mut builder.tiles).edit_kinds(is_edited, |tile: &mut Properties| match self {
            Self::Blocks => tile.block = false,
            Self::BlocksAndSlides if tile.slides() => (tile.block, tile.motion) = (false, None),
            Self::BlocksAndSlides => tile.block = false,
            Self::Doors => tile.ground = Tile::Floor,
            Self::ParallelDoors | Self::Patrols => {}
            Self::Counters => {
                (tile.needs, tile.set, tile.add) = Default::default();
                (tile.toggle, tile.plate, tile.once) = (None, None, false);
            }
            Self::Crumbling => tile.crumble = false,
            Self::Hazards => {
                (tile.trap_until, tile.trap_from) = (none.trap_until, none.trap_from);
                if matches!(tile.ground, Tile::Pulse(_)) {
                    tile.ground = Tile::Floor;
                }
            }
        });
        match self {
            Self::Doors if !maze.settings().collect_keys => {
                builder.clear(maze.locks().all.iter().flat_map(|lock| &lock.key_cells).copied())
            }
            Self::Counters => builder.settings.counters.clear(),
            Self::Patrols => builder.settings.patrols.clear(),
            _ => {}
        }
    }

    /// The cells where it may get in the way.
    pub fn risks(self, maze: &Maze) -> impl Iterator<Item = Cell> {
        let patrols = maze.settings().patrols.iter().flatten().copied().filter(move |_| self == Self::Patrols);
        self.cells(maze).chain(patrols)
    }

    pub fn can_cause(self, refusal: Refusal) -> bool {
        match refusal {
            Refusal::Block(_) => matches!(self, Self::Blocks | Self::BlocksAndSlides),
            Refusal::Door(_) => matches!(self, Self::Doors | Self::ParallelDoors),
            Refusal::Need { .. } | Refusal::Short { .. } => self == Self::Counters,
            Refusal::Crumbled(_) => self == Self::Crumbling,
            Refusal::Hazard { hazard: Hazard::Trap(_) | Hazard::Fire(_), .. } => false,
            Refusal::Hazard { hazard: Hazard::Patrol(_) | Hazard::Swap(_), .. } => self == Self::Patrols,
            Refusal::Hazard { .. } => self == Self::Hazards,
            _ => false,
        }
    }
}

/// Whether steps could stand in for each forced move at no extra cost. That fails if a block could be pushed to where a
/// `to` tile leads, since only the true walker could then stay on that tile.
fn can_walk_every_slide(maze: &Maze) -> bool {
    let settings = maze.settings();
    let is_free = settings.turning.unwrap_or(0) == 0 && maze.guarantees(Guarantees::NO_ENERGY);
    let can_hold_block = |&end: &Cell| maze.tile(end).is_some_and(|tile| tile.properties().is_bare());
    settings.slides == Slides::Tick && is_free && !maze.world.far_ends.values().any(can_hold_block)
}

/// Whether to edit this many cells, each by itself, takes less than a search.
pub(super) fn are_few(maze: &Maze, cells: usize) -> bool {
    const CELLS_FOR_EACH: usize = 200;
    cells <= 64 + maze.shape().len() / CELLS_FOR_EACH
}
