//! Solves an easier maze first, so that a level pays only for the rules that its route meets.
//!
//! A few crates or one door can move a level from a fast engine to a slow one, though the best route never goes near
//! them. So this first solves a *relaxation*: the same maze without those hindrances. Its time is a lower bound, and if
//! it has no route then neither has the maze. If its route is valid under the true rules, that is a best route.
//!
//! ```text
//!   S . K . T      Without the crate K, the way along the top takes 4. Under the true rules it pushes K onto T, and fails.
//!   . . . . .      With K as a wall, the way round takes 6. That misses the bound, so crates are brought back.
//! ```
//!
//! If the route fails, a second search takes the hindrances for walls. A valid route that meets the bound is a best one
//! too. Otherwise the kind of hindrance that stopped the first route is brought back, and the rest are tried again.

use super::outcome::{Found, Outcome};
use crate::action::Action;
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, MazeBuilder, Tile};
use crate::route::Route;
use crate::rules::{self, Hazard, Refusal, ReplayStore};

/// A kind of rule that can forbid a move, but never allows one or makes it quicker.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hindrance {
    Blocks,
    Doors,
    Counters,
    Crumbling,
    /// Patrols, pulses and timed traps.
    Hazards,
}

impl Hindrance {
    const ALL: [Self; 5] = [Self::Blocks, Self::Doors, Self::Counters, Self::Crumbling, Self::Hazards];

    fn name(self) -> &'static str {
        ["blocks", "doors", "counters", "crumbling floors", "moving hazards"][self as usize]
    }

    fn is_on(self, tile: &Tile) -> bool {
        let it = tile.properties();
        match self {
            Self::Blocks => it.block,
            Self::Doors => matches!(tile.ground(), Tile::Door(_)),
            Self::Counters => it.changes_counters() || !it.needs.is_empty() || it.plate.is_some() || it.once,
            Self::Crumbling => it.crumble,
            Self::Hazards => matches!(tile.ground(), Tile::Pulse(_)) || it.is_timed(),
        }
    }

    /// Whether `maze` has some, and can do without them.
    fn can_leave(self, maze: &Maze) -> bool {
        /// Each cell is edited by itself, so many would take longer than a search.
        const CELLS_FOR_EACH: usize = 200;
        let settings = maze.settings();
        let cells: usize = maze.tiles().census().filter(|(tile, _)| self.is_on(tile)).map(|(_, cells)| cells).sum();
        let is_present = cells > 0 || self == Self::Hazards && !settings.patrols.is_empty();
        // Counters may be needed to finish or may set the pace, and blocks may be needed for plates.
        let counters_help = !settings.needs.is_empty() || settings.counters.iter().any(|(_, it)| it.pace.is_some());
        let may_help = match self {
            Self::Counters => counters_help,
            Self::Blocks => maze.tiles().kinds().any(|tile| tile.properties().plate.is_some()),
            _ => false,
        };
        is_present && !may_help && cells <= 64 + maze.shape().len() / CELLS_FOR_EACH
    }

    fn cells(self, maze: &Maze) -> impl Iterator<Item = Cell> {
        maze.tiles().specials_that(move |tile| self.is_on(tile)).map(|(cell, _)| cell)
    }

    fn remove(self, maze: &Maze, builder: &mut MazeBuilder) {
        let none = Tile::Floor.properties();
        builder.edit(self.cells(maze), |tile| match self {
            Self::Blocks => tile.block = false,
            Self::Doors => tile.ground = Tile::Floor,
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
            Self::Counters => builder.settings.counters.clear(),
            Self::Hazards => builder.settings.patrols.clear(),
            _ => {}
        }
    }

    /// The cells where it may get in the way.
    fn risks(self, maze: &Maze) -> impl Iterator<Item = Cell> {
        let patrols = maze.settings().patrols.iter().flatten().copied().filter(move |_| self == Self::Hazards);
        self.cells(maze).chain(patrols)
    }

    fn behind(refusal: Refusal) -> Option<Self> {
        match refusal {
            Refusal::Block(_) => Some(Self::Blocks),
            Refusal::Door(_) => Some(Self::Doors),
            Refusal::Need { .. } | Refusal::Short { .. } => Some(Self::Counters),
            Refusal::Crumbled(_) => Some(Self::Crumbling),
            Refusal::Hazard { hazard: Hazard::Trap(_) | Hazard::Fire(_), .. } => None,
            Refusal::Hazard { .. } => Some(Self::Hazards),
            _ => None,
        }
    }
}

/// `None` if no relaxation settles it. `solve` is given an easier maze and its description, and `is_fast` says whether
/// one would go to a fast engine.
pub(super) fn best(
    maze: &Maze,
    start: Cell,
    budget: &Budget,
    is_fast: impl Fn(&Maze) -> bool,
    solve: impl Fn(&Maze, &str) -> Outcome,
) -> Result<Option<Option<Found>>, Limit> {
    // On ice a closed cell also helps, by stopping a slide, and a door may hold a fire back. A rule written in Rust may
    // look at any tile.
    let has_fire = maze.tiles().kinds().any(|tile| tile.properties().fire);
    if !maze.guarantees(Guarantees::GATES_ONLY_FORBID | Guarantees::LOCAL_MOVES)
        || has_fire
        || !maze.settings().custom.is_empty()
    {
        return Ok(None);
    }
    let mut left_out = Vec::from_iter(Hindrance::ALL.into_iter().filter(|kind| kind.can_leave(maze)));
    while !left_out.is_empty() {
        let Ok(_lease) = budget.lease(2 * maze.bytes()) else { break };
        budget.spend_on_bytes(maze.bytes())?;
        let mut builder = maze.to_builder();
        left_out.iter().for_each(|kind| kind.remove(maze, &mut builder));
        // Blocks multiply the states by so much that it pays to be rid of them on any engine.
        let relaxed = builder.build().ok().filter(|it| is_fast(it) || left_out.contains(&Hindrance::Blocks));
        let Some(relaxed) = relaxed else { break };
        let names = Vec::from_iter(left_out.iter().map(|kind| kind.name())).join(", ");
        let Some(bound) = solve(&relaxed, &format!("the maze without {names}"))? else { return Ok(Some(None)) };
        let least = relaxed.units().time(bound.time);
        let checked = |route: Option<Route>| -> Result<Result<Found, Option<Refusal>>, Limit> {
            let Some(route) = route else { return Ok(Err(None)) };
            let time = finishing_time(maze, start, &route, budget)?;
            Ok(time.and_then(|time| {
                if maze.units().time(time) == least { Ok(Found { time, route: Some(route) }) } else { Err(None) }
            }))
        };
        let refusal = match checked(bound.route)? {
            Ok(found) => return Ok(Some(Some(found))),
            Err(refusal) => refusal,
        };

        let is_end = |cell: &Cell| *cell == start || maze.goals().contains(cell);
        let walls = left_out.iter().flat_map(|kind| kind.risks(maze)).filter(|cell| !is_end(cell));
        if let Ok(walled) = relaxed.to_builder().tiles(walls.map(|cell| (cell, Tile::Wall))).build()
            && let Some(detour) = solve(&walled, &format!("the maze with walls for {names}"))?
            && let Ok(found) = checked(detour.route)?
        {
            return Ok(Some(Some(found)));
        }
        let Some(place) = left_out.iter().position(|&kind| Some(kind) == refusal.and_then(Hindrance::behind)) else {
            break;
        };
        left_out.remove(place);
    }
    Ok(None)
}

/// When `route` finishes under the true rules. Otherwise what stops it, unless it only ends unfinished.
fn finishing_time(
    maze: &Maze,
    start: Cell,
    route: &Route,
    budget: &Budget,
) -> Result<Result<u64, Option<Refusal>>, Limit> {
    let store = &mut ReplayStore::new(maze);
    let mut state = rules::begin(maze, store, start, &mut ());
    for (action, count) in route.runs() {
        budget.spend_overhead(8 * if action == Action::Wait { 1 } else { count as usize })?;
        let outcome = match action {
            Action::Wait => rules::wait(maze, store, &mut state, count, &mut ()),
            _ => {
                (0..count).try_for_each(|_| rules::step(maze, store, &state, action, &mut ()).map(|next| state = next))
            }
        };
        if let Err(refusal) = outcome {
            return Ok(Err(Some(refusal)));
        }
    }
    Ok(rules::unfinished(maze, store, &state).map_or(Ok(state.time), |_| Err(None)))
}
