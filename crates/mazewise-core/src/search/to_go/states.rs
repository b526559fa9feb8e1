//! Times to go for any rules. It lists every state that a walker can come to from any start, with the actions between
//! them, and then searches back from those that have finished.
//!
//! A state is a cell and a *mode*, which is all the rest. Its time counts only as far as the map changes with it.

use super::{FlowField, NO_ACTION, starts};
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Maze, Shrinks};
use crate::route::Route;
use crate::rules::State;
use crate::search::queue::Queue;
use crate::search::state_astar::{Tracked, Walk};
use crate::time::NEVER;

/// About what one state takes, in all.
pub(super) const WORK_PER_STATE: u64 = 2 * Budget::WHOLE_STATE;
const NONE: u32 = u32::MAX;
/// The cells of one mode are numbered in pages of so many indices.
const PAGE: usize = 16;

/// An action, and the state at its other end.
#[derive(Clone, Copy, Debug)]
struct Link(u32);

impl Link {
    const MOST_STATES: usize = (1 << 28) - 1;
    const NONE: Self = Self(NONE);

    fn new(action: Action, state: u32) -> Self {
        Self(state << 4 | action as u32)
    }

    fn parts(self) -> Option<(Action, usize)> {
        Some((*Action::ALL.get(self.0 as usize % 16)?, self.0 as usize >> 4))
    }
}

/// One of the actions that lead to a state.
struct Incoming {
    takes: u64,
    from: Link,
    /// The next that leads to the same state.
    next: u32,
}

/// The best action from each state.
#[derive(Clone, Debug)]
pub(super) struct Routes {
    /// The state of a walker that starts on each index.
    starts: Vec<u32>,
    onward: Vec<Link>,
}

impl Routes {
    /// There must be one.
    pub fn from(&self, index: usize) -> Route {
        let mut route = Route::default();
        let mut state = self.starts[index] as usize;
        while let Some((action, next)) = self.onward[state].parts() {
            route.push(action, 1);
            state = next;
        }
        route
    }
}

struct States<'a> {
    maze: &'a Maze,
    /// From this time on, the map and the body repeat with `period`.
    settles: u64,
    period: u64,
    modes: Table<State>,
    mode_numbers: Dictionary<State, u32>,
    latest_mode: usize,
    /// By a mode and a page of the map, where that begins in `numbers`.
    pages: Dictionary<(u32, u32), usize>,
    numbers: Table<u32>,
    /// The mode and the cell of each state.
    all: Table<(u32, Cell)>,
    /// For each state, the first of its [`Incoming`]s.
    first_arrivals: Table<u32>,
}

impl<'a> States<'a> {
    fn new(maze: &'a Maze, budget: &Budget) -> Self {
        let body = &maze.settings().body;
        let shrinking = if body.shrinks == Shrinks::Clock { body.every() * body.last_stage() as u64 } else { 0 };
        Self {
            maze,
            settles: maze.world.schedule.as_ref().map_or(0, |schedule| schedule.last_change).max(shrinking),
            period: maze.world.movers.as_ref().map_or(1, |movers| movers.period),
            modes: Table::new(budget),
            mode_numbers: Dictionary::new(budget),
            latest_mode: 0,
            pages: Dictionary::new(budget),
            numbers: Table::new(budget),
            all: Table::new(budget),
            first_arrivals: Table::new(budget),
        }
    }

    fn get(&self, number: usize) -> State {
        let (mode, cell) = self.all[number];
        State { cell, ..self.modes[mode as usize] }
    }

    #[inline]
    fn number(&mut self, state: &State) -> Result<u32, Limit> {
        let time = match state.time.checked_sub(self.settles) {
            Some(_) if self.period == 1 => self.settles,
            Some(since) => self.settles + since % self.period,
            None => state.time,
        };
        let mode = self.mode_number(State { cell: Cell::default(), time, ..*state })?;
        let index = self.maze.shape().index(state.cell);
        let key = (mode, (index / PAGE) as u32);
        let page = self.pages.get(&key).copied().unwrap_or(self.numbers.len());
        if page == self.numbers.len() {
            self.pages.insert(key, page)?;
            self.numbers.resize(page + PAGE, NONE)?;
        }
        let number = &mut self.numbers[page + index % PAGE];
        if *number == NONE {
            if self.all.len() == Link::MOST_STATES {
                return Err(Limit::Memory);
            }
            *number = self.all.len() as u32;
            self.all.push((mode, state.cell))?;
            self.first_arrivals.push(NONE)?;
        }
        Ok(*number)
    }

    #[inline]
    fn mode_number(&mut self, mode: State) -> Result<u32, Limit> {
        if self.modes.get(self.latest_mode) != Some(&mode) {
            self.latest_mode = self.mode_numbers.get(&mode).map_or(self.modes.len(), |&number| number as usize);
        }
        if self.latest_mode == self.modes.len() {
            self.mode_numbers.insert(mode, self.latest_mode as u32)?;
            self.modes.push(mode)?;
        }
        Ok(self.latest_mode as u32)
    }
}

pub(super) fn fill(maze: &Maze, field: &mut FlowField, budget: &Budget) -> Result<Routes, Limit> {
    let shape = maze.shape();
    let units = maze.units();
    // The deadline is for the times of the starts, which have no time behind them.
    let _lease = budget.lease(maze.bytes())?;
    let timeless = maze.without_deadline();
    let mut walk = Walk::new(&timeless, Cell::default(), &Tracked::all(maze), budget)?;
    let mut states = States::new(maze, budget);
    let mut first_states = Table::filled(shape.len(), NONE, budget)?;
    for start in starts(maze) {
        budget.spend(1)?;
        first_states[shape.index(start)] = states.number(&walk.begin_on(start)?)?;
    }

    let mut queue: Queue<_> = Queue::new(0, budget);
    let mut finished = Table::new(budget);
    let mut arrivals = Table::new(budget);
    let mut successors = Table::new(budget);
    let mut number = 0;
    while number < states.all.len() {
        let state = states.get(number);
        successors.clear();
        if walk.has_finished(&state) {
            finished.push(number as u32)?;
        } else {
            walk.successors(&state, &mut successors)?;
        }
        for (action, next) in successors.iter() {
            let place = u32::try_from(arrivals.len()).ok().filter(|&place| place != NONE).ok_or(Limit::Memory)?;
            let to = states.number(next)? as usize;
            let earlier = std::mem::replace(&mut states.first_arrivals[to], place);
            // Real times belong to maps that don't change, where every state's time is 0.
            arrivals.push(Incoming {
                takes: next.time - state.time,
                from: Link::new(*action, number as u32),
                next: earlier,
            })?;
        }
        budget.spend_overhead((WORK_PER_STATE - Budget::WHOLE_STATE) as usize)?;
        number += 1;
    }
    if walk.overflowed {
        return Err(Limit::Range);
    }

    let first_arrivals = states.first_arrivals;
    drop((states.all, states.numbers, states.pages, states.modes, states.mode_numbers));
    let mut times = Table::filled(first_arrivals.len(), NEVER, budget)?;
    let mut onward = Table::filled(first_arrivals.len(), Link::NONE, budget)?;
    for &state in finished.iter() {
        times[state as usize] = 0;
        queue.push(0, state)?;
    }
    while let Some((time, state)) = queue.pop()? {
        if time != times[state as usize] {
            continue;
        } else if time > units.most {
            return Err(Limit::Range);
        }
        budget.spend(1)?;
        let mut place = first_arrivals[state as usize];
        while let Some(&Incoming { takes, from, next }) = arrivals.get(place as usize) {
            let in_all = units.sum(time, takes).min(NEVER - 1);
            if let Some((action, from)) = from.parts().filter(|&(_, from)| in_all < times[from]) {
                times[from] = in_all;
                onward[from] = Link::new(action, state);
                queue.push(in_all, from as u32)?;
            }
            place = next;
        }
    }

    for index in starts(maze).map(|start| shape.index(start)) {
        let state = first_states[index] as usize;
        field.times[index] = times[state];
        field.actions[index] = onward[state].parts().map_or(NO_ACTION, |(action, _)| action as u8);
    }
    Ok(Routes { starts: first_states.into_vec(), onward: onward.into_vec() })
}
