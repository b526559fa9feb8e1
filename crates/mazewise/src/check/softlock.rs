//! Whether a player can get stuck, asked of the easiest maze that can say.

use std::sync::Arc;

use super::allowance::Allowance;
use super::facts::Blunder;
use super::prospects::Aim;
use super::shortcuts::can_undo_everything;
use super::stuck::{Stuck, Test};
use crate::budget::{Budget, Limit};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::route::facts::NamedCell;
use crate::route::{EventKind, Route};
use crate::time::Time;

/// Which soft-locks count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strictness {
    /// Those where the game doesn't end either. With its climbs refilled once, the walker can go on acting for ever
    /// and can't finish even with unlimited energy, or it can keep moving on limited energy and can't finish.
    #[default]
    Hard,
    /// All of them, running out of energy and being cornered too.
    Strict,
}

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
        let telling = events.filter(|event| !matches!(event.kind, EventKind::Wait | EventKind::Turn));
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

#[derive(Clone, Debug, Default)]
pub(super) struct Verdict {
    pub softlock: Option<SoftLock>,
    /// Energy, and the hazards that come and go, were left out of the judging.
    pub is_eased: bool,
}

/// `maze` can be finished, and has no deadline.
pub(super) fn find(maze: &Maze, start: Cell, kind: Strictness, budget: &Budget) -> Result<Verdict, Limit> {
    let mut is_eased = false;
    let found = if kind == Strictness::Strict {
        quickest(maze, maze, start, Test { refills_climbs: false, drops_shield: false, lingers: None }, budget)?
    } else if maze.guarantees(Guarantees::STILL_MAP) && !can_recharge(maze) {
        hard(maze, start, budget)?
    } else {
        // Telling apart every phase of the hazards and every level of energy may take far too long.
        match budget.within(Allowance::AMPLE, || hard(maze, start, budget)) {
            Ok(Some(found)) => found,
            Ok(None) | Err(Limit::Memory) => {
                is_eased = true;
                let _lease = budget.lease(maze.bytes())?;
                quickest(maze, &tireless(&maze.stilled()), start, lingering(Aim::ActForEver), budget)?
            }
            Err(limit) => return Err(limit),
        }
    };
    Ok(Verdict { softlock: found.map(|(_, route)| SoftLock::new(maze, start, route)), is_eased })
}

fn hard(maze: &Maze, start: Cell, budget: &Budget) -> Result<Option<(u64, Route)>, Limit> {
    let _lease = budget.lease(if maze.guarantees(Guarantees::NO_ENERGY) { 0 } else { maze.bytes() })?;
    let shut_in = quickest(maze, &tireless(maze), start, lingering(Aim::ActForEver), budget)?;
    let mut stranded = None;
    if can_recharge(maze) {
        stranded = quickest(maze, maze, start, lingering(Aim::MoveForEver), budget)?;
    }
    Ok(shut_in.into_iter().chain(stranded).min_by_key(|(time, _)| *time))
}

fn lingering(aim: Aim) -> Test {
    Test { refills_climbs: true, drops_shield: false, lingers: Some(aim) }
}

fn can_recharge(maze: &Maze) -> bool {
    !maze.guarantees(Guarantees::NO_ENERGY) && maze.tiles().chargers().next().is_some()
}

fn tireless(maze: &Maze) -> Maze {
    match maze.guarantees(Guarantees::NO_ENERGY) {
        true => maze.clone(),
        false => maze.edited(|builder| builder.settings.energy_capacity = None),
    }
}

/// `judged` is `maze`, or an easier one.
fn quickest(
    maze: &Maze,
    judged: &Maze,
    start: Cell,
    test: Test,
    budget: &Budget,
) -> Result<Option<(u64, Route)>, Limit> {
    if can_undo_everything(judged, start) || needs_no_more_shields(judged, start, test, budget)? {
        return Ok(None);
    }
    // The easier maze has far fewer states, and they include all that the real walker can be in.
    let is_easier = !Arc::ptr_eq(&maze.world, &judged.world);
    if is_easier && Stuck::new(judged, judged, start, test).quickest(budget)?.is_none() {
        return Ok(None);
    }
    Stuck::new(maze, judged, start, test).quickest(budget)
}

/// Whether there is proved to be no soft-lock without telling apart the sets of shields that are gone.
///
/// A walker whose shields respawn can be wherever the real one can, with no less shield, so it is enough that none of
/// its states is stuck on a map with no shields. Each real state is judged with its own shield or with none:
///
/// - Where time doesn't matter, the other walker can wait off whatever it picked up that the real one didn't.
/// - A walker that lingers outlives its last shield, and is still stuck then, unless it lingered by refilled climbs.
fn needs_no_more_shields(maze: &Maze, start: Cell, test: Test, budget: &Budget) -> Result<bool, Limit> {
    let uses_shields_up = !maze.guarantees(Guarantees::NO_SHIELD) && !maze.settings().shield_respawn;
    let test = if test.lingers.is_some() && maze.guarantees(Guarantees::NO_CLIMBS | Guarantees::MORE_IS_BETTER) {
        Test { drops_shield: true, ..test }
    } else {
        Test { lingers: None, ..test }
    };
    if !uses_shields_up || !test.drops_shield && !maze.guarantees(Guarantees::TIMELESS | Guarantees::PLAIN_WALKING) {
        return Ok(false);
    }
    let _lease = budget.lease(maze.bytes())?;
    let respawning = maze.edited(|builder| builder.settings.shield_respawn = true);
    let shieldless = maze.edited(|builder| Arc::make_mut(&mut builder.tiles).shields = None);
    Ok(Stuck::new(&respawning, &shieldless, start, test).quickest(budget)?.is_none())
}
