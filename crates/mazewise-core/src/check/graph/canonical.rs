//! Reduces a state to a canonical form, so that the checker visits fewer states. The canonical states are the *nodes*
//! of its graph.
//!
//! The checker asks only whether the goal can be reached, and never how soon. So two states are equivalent if a walker
//! in either can do all that one in the other can, perhaps later. These differences are dropped:
//!
//! - The facing, since a turn is only extra ticks at the start of a move. That doesn't hold on a trap. A walker whose
//!   shield has just run out there may step off the way that it faces, but can't spend a tick on turning.
//! - The time, if the walker can wait safely for any phase of the hazards. Otherwise the time is kept modulo their
//!   period, or kept whole while the body has yet to shrink.
//! - The cell, within one connected area of floor that has no key, door, hazard or other tile on it.
//! - A shield, if the level has nothing that it protects from.
//!
//! ```text
//!   S . . ~ T      ~ is a pulse. A walker on any of the first three cells, at any time and facing any way, is one node.
//!                  Its moves include the step onto ~ after each wait that gives another phase of the pulse.
//! ```
//!
//! Since a node leaves out walking and waiting, [`StateGraph::perform`] puts them back when a real route is wanted.

use super::areas::FloorAreas;
use super::periods::Periods;
use crate::action::Action;
use crate::budget::{Limit, Table, is_enabled};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::{self, State, StatePart, StateStore};
use crate::search::state_astar::Walk;
use crate::time::joint_period;

/// An action from a node. A walker at rest may first cross its area to `from`, and wait there.
#[derive(Clone, Copy)]
pub(in crate::check) struct Move {
    pub from: Cell,
    pub waits: u64,
    pub action: Action,
    pub to: State,
}

pub(in crate::check) struct StateGraph<'a> {
    pub walk: Walk<'a>,
    periods: Periods,
    areas: Option<FloorAreas>,
    /// Scratch space for [`Self::moves`]: each action to try, with the cell that it begins on.
    steps: Table<(Cell, Action)>,
}

impl<'a> StateGraph<'a> {
    /// A graph in which cells are never merged. The question of whether a walker can keep moving needs this, since it
    /// must see the moves within an area.
    pub fn by_cells(walk: Walk<'a>) -> Result<Self, Limit> {
        let periods = Periods::new(walk.maze, walk.heeds_shield, walk.budget)?;
        Ok(Self { steps: Table::new(walk.budget), walk, periods, areas: None })
    }

    /// A graph in which each area of bare floor is one cell, if the rules allow that.
    pub fn by_areas(walk: Walk<'a>) -> Result<Self, Limit> {
        let areas = (walk.maze.guarantees(FloorAreas::NEEDS) && is_enabled("areas"))
            .then(|| FloorAreas::new(walk.maze, walk.budget));
        Ok(Self { areas: areas.transpose()?, ..Self::by_cells(walk)? })
    }

    /// Whether no countdown is running: no shield, no shrinking to come, no fading counter, and no trap that has yet to
    /// begin or end. Only hazards that repeat then depend on the time.
    #[inline]
    pub fn is_settled(&self, state: &State) -> bool {
        state.shield == 0
            && rules::next_shrink(self.walk.maze, state).is_none()
            && self.periods.has_settled(state)
            && !self.walk.is_fading(state)
    }

    /// Whether the walker is settled and the time makes no difference to it. Either the map never changes, or the
    /// walker can wait here for ever, and so can choose the phase at which it moves on.
    #[inline]
    fn is_at_rest(&self, state: &State) -> bool {
        let maze = self.walk.maze;
        self.is_settled(state)
            && maze.guarantees(Guarantees::BARE_FLOOR_IS_FREE)
            && (maze.guarantees(Guarantees::STILL_MAP)
                || maze.guarantees(Guarantees::PERIODIC_MAP) && self.walk.is_calm_for_ever(state))
    }

    #[inline]
    pub fn is_bare(&self, cell: Cell) -> bool {
        self.areas.as_ref().is_some_and(|areas| areas.is_bare(cell))
    }

    /// Whether the walker can go to and fro over the bare floor round it at no cost. Areas are worked out for the
    /// smallest body, so it must have finished shrinking.
    #[inline]
    fn is_in_area(&self, state: &State) -> bool {
        self.is_bare(state.cell)
            && usize::from(state.stage) == self.walk.maze.settings().body.last_stage()
            && self.is_at_rest(state)
            // Where a level lets blocks be wasted, the judge puts them back, and one may land on the walker.
            && !blocks(&self.walk, state).contains(&(self.walk.maze.shape().index(state.cell) as u64))
    }

    /// The node that stands for `state`.
    #[inline]
    pub fn canonical(&mut self, mut state: State) -> Result<State, Limit> {
        if !self.walk.heeds_shield {
            state.shield = 0;
            if self.walk.maze.guarantees(Guarantees::NO_OTHER_STATE) {
                // Shields are then the only things that can be used up.
                state.gone = 0;
            }
        }
        if self.is_at_rest(&state) {
            // Turning takes only time, except on a trap, where the walker may step off only the way that it faces.
            state.facing = state.facing.filter(|_| rules::covers_trap(self.walk.maze, &state).is_some());
            state.time = 0;
        } else if rules::next_shrink(self.walk.maze, &state).is_none() {
            state.time = self.periods.first_alike(&state);
        }
        if self.is_in_area(&state)
            && let Some(areas) = &mut self.areas
        {
            state.cell = areas.first(state.cell, blocks(&self.walk, &state), self.walk.budget)?;
        }
        Ok(state)
    }

    /// Appends the moves from `node`. Those that stay within its area are left out, since they lead to the same node.
    pub fn moves(&mut self, node: &State, moves: &mut Table<Move>) -> Result<(), Limit> {
        let maze = self.walk.maze;
        let is_at_rest = self.is_at_rest(node);
        self.steps.clear();
        if self.is_in_area(node)
            && let Some(areas) = &mut self.areas
        {
            self.steps.extend(areas.exits(node.cell, blocks(&self.walk, node), self.walk.budget)?.iter().copied())?;
        } else {
            let waits = Some(Action::Wait).filter(|_| maze.settings().waiting);
            let rests = Some(Action::Rest).filter(|_| rules::can_rest(maze, node));
            for action in maze.settings().diagonals.moves().iter().copied().chain(waits).chain(rests) {
                self.steps.push((node.cell, action))?;
            }
        }
        self.walk.budget.spend(1)?;
        for nth in 0..self.steps.len() {
            let (from, action) = self.steps[nth];
            // A walker at rest may wait first. The period grows as hazards are met, until every phase is tried.
            let mut period = 1;
            let mut waits = 0;
            while waits < period {
                self.walk.budget.spend_overhead(WORK_PER_STEP)?;
                let tried = self.walk.step(&State { cell: from, time: node.time + waits, ..*node }, action)?;
                if let Ok(to) = tried.outcome {
                    moves.push(Move { from, waits, action, to })?;
                }
                if is_at_rest && !maze.guarantees(Guarantees::STILL_MAP) {
                    // If it can't rest after the step, the phase of the hazards beyond matters too.
                    let ahead = tried.outcome.ok().filter(|to| !self.is_at_rest(to));
                    period = joint_period(period, ahead.map_or(1, |to| self.periods.period(&to)));
                    period = joint_period(period, tried.safe_delays.period);
                }
                waits += 1;
            }
        }
        Ok(())
    }

    /// Makes the move `wanted` with a real `walker`, whose canonical form is the node that the move leaves. It appends
    /// the walk across the area, the waits and the action to `route`, and returns the state after them. It returns
    /// `None` if the walk is refused, or if no wait leads to the same node as `wanted` does. The caller must then find
    /// a route some other way.
    pub fn perform(&mut self, mut walker: State, wanted: &Move, route: &mut Route) -> Result<Option<State>, Limit> {
        if walker.cell != wanted.from
            && let Some(areas) = &self.areas
        {
            let walk = areas.walk([walker.cell, wanted.from], blocks(&self.walk, &walker), self.walk.budget)?;
            for (action, count) in walk.runs() {
                route.push(action, count);
                for _ in 0..count {
                    let Ok(next) = self.walk.step(&walker, action)?.outcome else { return Ok(None) };
                    walker = next;
                }
            }
        }
        let node = self.canonical(wanted.to)?;
        let phases = if self.is_at_rest(&walker) { self.walk.map_period(&walker) } else { 1 };
        for waits in 0..phases {
            self.walk.budget.spend_overhead(WORK_PER_STEP)?;
            if let Ok(next) = self.walk.step(&State { time: walker.time + waits, ..walker }, wanted.action)?.outcome
                && self.canonical(next)? == node
            {
                route.push(Action::Wait, waits);
                route.push(wanted.action, 1);
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    /// Adds the cells that a walker in `node` may be on.
    pub fn add_cells(&mut self, node: &State, cells: &mut Bits) -> Result<(), Limit> {
        if self.is_in_area(node)
            && let Some(areas) = &mut self.areas
        {
            return areas.add_cells(node.cell, blocks(&self.walk, node), cells, self.walk.budget);
        }
        cells.set(cells.shape.index(node.cell), true);
        Ok(())
    }

    pub fn maze(&self) -> &'a Maze {
        self.walk.maze
    }
}

/// The work charged for trying one action, which includes looking up the state that it leads to.
const WORK_PER_STEP: usize = 12;

fn blocks<'s>(walk: &'s Walk, state: &State) -> &'s [u64] {
    walk.sets.words(StatePart::Blocks, state.blocks)
}
