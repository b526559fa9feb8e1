//! A *node* is the canonical of the states that can all do the same things, given time.

use super::areas::FloorAreas;
use super::periods::Periods;
use crate::action::Action;
use crate::budget::{Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Guarantees, Maze};
use crate::route::Route;
use crate::rules::{self, State, StatePart, StateStore};
use crate::search::state_astar::Walk;
use crate::time::{NEVER, joint_period};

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
    /// The steps in hand.
    steps: Table<(Cell, Action)>,
}

impl<'a> StateGraph<'a> {
    /// Each cell is a node of its own.
    pub fn by_cells(walk: Walk<'a>) -> Result<Self, Limit> {
        let periods = Periods::new(walk.maze, walk.heeds_shield, walk.budget)?;
        Ok(Self { steps: Table::new(walk.budget), walk, periods, areas: None })
    }

    pub fn by_areas(walk: Walk<'a>) -> Result<Self, Limit> {
        let areas = walk.maze.guarantees(FloorAreas::NEEDS).then(|| FloorAreas::new(walk.maze, walk.budget));
        Ok(Self { areas: areas.transpose()?, ..Self::by_cells(walk)? })
    }

    /// Whether nothing about the walker, or about the map, is running out.
    #[inline]
    pub fn is_settled(&self, state: &State) -> bool {
        state.shield == 0
            && rules::next_shrink(self.walk.maze, state).is_none()
            && self.periods.has_settled(state)
            && !self.walk.is_fading(state)
    }

    /// Whether it is settled, and can choose the time of its next move or has no need to.
    #[inline]
    fn is_at_rest(&self, state: &State) -> bool {
        let maze = self.walk.maze;
        self.is_settled(state)
            && maze.guarantees(Guarantees::BARE_FLOOR_IS_FREE)
            && (maze.guarantees(Guarantees::STILL_MAP)
                || maze.guarantees(Guarantees::PERIODIC_MAP) && self.walk.calm(state) == Some(NEVER))
    }

    #[inline]
    pub fn is_bare(&self, cell: Cell) -> bool {
        self.areas.as_ref().is_some_and(|areas| areas.is_bare(cell))
    }

    #[inline]
    fn is_in_area(&self, state: &State) -> bool {
        self.is_bare(state.cell)
            && usize::from(state.stage) == self.walk.maze.settings().body.last_stage()
            && self.is_at_rest(state)
            // A block that is put back where it began may land on the walker.
            && !blocks(&self.walk, state).contains(&(self.walk.maze.shape().index(state.cell) as u64))
    }

    #[inline]
    pub fn canonical(&mut self, mut state: State) -> Result<State, Limit> {
        if !self.walk.heeds_shield {
            state.shield = 0;
            if self.walk.maze.guarantees(Guarantees::NO_OTHER_STATE) {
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

    /// Appends all that can be done from `node`, but for walking about its area.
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
            // Every phase of what it meets, or will have to heed next.
            let mut period = 1;
            let mut waits = 0;
            while waits < period {
                self.walk.budget.spend_besides(WORK_A_STEP)?;
                let tried = self.walk.step(&State { cell: from, time: node.time + waits, ..*node }, action)?;
                if let Ok(to) = tried.outcome {
                    moves.push(Move { from, waits, action, to })?;
                }
                if is_at_rest && !maze.guarantees(Guarantees::STILL_MAP) {
                    let ahead = tried.outcome.ok().filter(|to| !self.is_at_rest(to));
                    period = joint_period(period, ahead.map_or(1, |to| self.periods.period(&to)));
                    period = joint_period(period, tried.safe_delays.period);
                }
                waits += 1;
            }
        }
        Ok(())
    }

    /// Has the true `walker` make a move of its node, and adds that to `route`. `None` if no wait gives its phase.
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
            self.walk.budget.spend_besides(WORK_A_STEP)?;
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

/// With the look-ups of the state that it leads to.
const WORK_A_STEP: usize = 12;

fn blocks<'s>(walk: &'s Walk, state: &State) -> &'s [u64] {
    walk.sets.words(StatePart::Blocks, state.blocks)
}
