//! Whether a player can get stuck, asked of the easiest maze that can say.

use std::sync::Arc;

use super::facts::Blunder;
use super::shortcuts::can_undo_everything;
use super::stuck::{Strictness, Stuck};
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::facts::NamedCell;
use crate::route::{EventKind, Route};
use crate::time::Time;

/// A way to get stuck. It prints as a sentence about the action that does it.
#[derive(Clone, Debug)]
pub struct SoftLock {
    route: Route,
    time: Time,
    pub(crate) blunder: Blunder,
}

impl SoftLock {
    /// A quickest route into a soft-lock. Its last action is the one that can't be undone.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// When the route ends.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Where it ends.
    pub fn cell(&self) -> Cell {
        self.blunder.on.cell
    }

    fn new(maze: &Maze, start: Cell, route: Route) -> Self {
        let trace = maze.replay_from(start, &route);
        let last = trace.last();
        let events = trace.events().iter().filter(|event| event.step == trace.steps().len() - 1);
        let telling = events.filter(|event| event.kind != EventKind::Wait);
        let blunder = Blunder {
            on: NamedCell::new(maze, last.cell),
            action: last.action,
            facts: telling.map(|event| event.fact().clone()).collect(),
            shield: Some(last.shield).filter(|_| !maze.guarantees(Guarantees::NO_SHIELD)),
            energy: last.energy,
            climbs: Some(last.climbs).filter(|_| !maze.guarantees(Guarantees::NO_CLIMBS)),
        };
        Self { route, time: last.time, blunder }
    }
}

/// `maze` can be finished, and has no deadline.
pub(super) fn find(maze: &Maze, start: Cell, kind: Strictness, budget: &Budget) -> Result<Option<SoftLock>, Limit> {
    if can_undo_everything(maze, start) {
        return Ok(None);
    }
    let is_eased = kind == Strictness::Hard && !maze.guarantees(Guarantees::STILL_MAP | Guarantees::NO_ENERGY);
    let _lease = budget.lease(if is_eased { maze.bytes() } else { 0 })?;
    let eased = match is_eased {
        true => maze.without_movers().edited(|builder| builder.settings.energy_capacity = None),
        false => maze.clone(),
    };
    // The eased maze has far fewer states, and they include all that the real walker can be in.
    if can_undo_everything(&eased, start)
        || needs_no_more_shields(&eased, start, kind, budget)?
        || is_eased && Stuck::new(&eased, &eased, start, kind).quickest(budget)?.is_none()
    {
        return Ok(None);
    }
    let route = Stuck::new(maze, &eased, start, kind).quickest(budget)?;
    Ok(route.map(|route| SoftLock::new(maze, start, route)))
}

/// Whether every state can finish without picking up another shield, which saves telling apart the sets of them.
///
/// Where time doesn't matter, a walker whose shields respawn can be in every state that the real one can: it waits
/// off whatever it picked up that the real one didn't.
fn needs_no_more_shields(maze: &Maze, start: Cell, kind: Strictness, budget: &Budget) -> Result<bool, Limit> {
    let uses_shields_up = !maze.guarantees(Guarantees::NO_SHIELD) && !maze.settings().shield_respawn;
    if !uses_shields_up || !maze.guarantees(Guarantees::TIMELESS | Guarantees::PLAIN_WALKING) {
        return Ok(false);
    }
    let _lease = budget.lease(maze.bytes())?;
    let respawning = maze.edited(|builder| builder.settings.shield_respawn = true);
    let shieldless = maze.edited(|builder| Arc::make_mut(&mut builder.tiles).shields = None);
    Ok(Stuck::new(&respawning, &shieldless, start, kind).quickest(budget)?.is_none())
}
