//! Writes a trace. The path and the events are made from the effects that the rules report:
//!
//! ```text
//! action    right                              wait*3    right
//! effects   Stepped([0, 1])  TookKey([0, 1])             Stepped([0, 2])  PassedDoor([0, 2])
//! path      [0, 1]                                       [0, 2]
//! events                     TakesKey          Waits                      OpensDoor
//! ```

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Change, Danger, Fact, NamedCell, Requirement};
use super::history::History;
use super::trace::{Event, EventKind, SharedFact, Step, Trace, Violation, Visit};
use crate::action::Action;
use crate::grid::Cell;
use crate::maze::{Counter, Maze, Motion};
use crate::rules::{self, Effect, Gait, Hazard, State};

pub(super) struct Chronicle<'a> {
    maze: &'a Maze,
    trace: Trace,
    /// The cells of the doors that a kept key has opened so far.
    passed: FxHashSet<Cell>,
    facts: FxHashMap<Fact, Arc<SharedFact>>,
}

impl<'a> Chronicle<'a> {
    pub fn new(maze: &'a Maze, start: Cell) -> Self {
        let trace = Trace {
            steps: Vec::new(),
            path: Vec::new(),
            events: Vec::new(),
            violation: None,
            counters: maze.counters().all.iter().map(|tally| History::new(&tally.name, tally.counter)).collect(),
            keys: maze.locks().all.iter().map(|lock| History::new(&lock.name, Counter::new(0))).collect(),
            used_once: Vec::new(),
        };
        let mut chronicle = Self { maze, trace, passed: FxHashSet::default(), facts: FxHashMap::default() };
        chronicle.visit(0, start, Gait::Walked);
        chronicle
    }

    pub fn into_trace(self, violation: Option<Violation>) -> Trace {
        Trace { violation, ..self.trace }
    }

    pub fn note_here(&mut self, time: u64, fact: Fact) {
        self.note(time, self.here(), fact);
    }

    /// It belongs to the step that has just closed.
    pub fn note_finish(&mut self, time: u64) {
        let finish = self.event(time, self.here(), Fact::Finishes);
        self.trace.events.push(Event { step: finish.step - 1, ..finish });
    }

    /// Ends the step that had these effects, and left the walker in `state`.
    pub fn close_step(&mut self, action: Option<Action>, effects: Vec<(u64, Effect)>, state: &State) {
        for (nth, &(time, effect)) in effects.iter().enumerate() {
            if matches!(effect, Effect::Stepped(_, Gait::Slid)) && self.last_visit().gait != Gait::Slid {
                let began = effects[..nth]
                    .iter()
                    .rev()
                    .find(|earlier| !matches!(earlier.1, Effect::Risked(_) | Effect::Outran(_)));
                let end = NamedCell::new(self.maze, end_of_slide(&effects[nth..]));
                self.note_here(began.map_or(time, |earlier| earlier.0), Fact::Slides(end));
            }
            self.note_effect(time, effect);
        }
        debug_assert_eq!(self.here(), state.cell, "the rules report every step that they take");
        let settings = self.maze.settings();
        self.trace.steps.push(Step {
            action,
            time: self.maze.units().time(state.time),
            cell: state.cell,
            size: rules::size(self.maze, state),
            shield: state.shield,
            energy: settings.energy_capacity.map(|capacity| capacity - u64::from(state.spent)),
            climbs: settings.climbs - u64::from(state.climbed),
            facing: state.facing,
        });
    }

    fn last_visit(&self) -> &Visit {
        &self.trace.path[self.trace.path.len() - 1]
    }

    /// Where the effects so far have left the walker.
    fn here(&self) -> Cell {
        self.last_visit().cell
    }

    fn note_effect(&mut self, time: u64, effect: Effect) {
        let maze = self.maze;
        let here = self.here();
        let lock_at = |cell| maze.locks().at(cell).0;
        let named = |cell| NamedCell::new(maze, cell);
        match effect {
            Effect::Turned(action) => self.note_here(time, Fact::Turns(action)),
            Effect::Stepped(cell, gait) => {
                if gait == Gait::Carried {
                    let motion = &maze.tiles().get(maze.shape().index(here)).properties().motion;
                    let link = if let Some(Motion::Link(name)) = motion { Some(name.clone()) } else { None };
                    self.note_here(time, Fact::IsCarried { link, to: named(cell) });
                }
                self.visit(time, cell, gait);
            }
            Effect::Risked(_) | Effect::Outran(_) => {}
            Effect::PassedDoor(cell) if self.passed.contains(&cell) => {}
            Effect::PassedDoor(cell) => {
                let lock = lock_at(cell);
                self.passed.extend(lock.doors.iter().filter(|door| door.contains(&cell)).flatten());
                self.note(time, cell, Fact::OpensDoor { lock: lock.name.clone(), uses_key: false });
            }
            Effect::UnlockedDoor(cell) => {
                self.count_key(time, cell, -1);
                self.note(time, cell, Fact::OpensDoor { lock: lock_at(cell).name.clone(), uses_key: true });
            }
            Effect::PassedGate(cell) => {
                self.note(time, cell, Fact::PassesGate(Requirement::of(maze, maze.needs_at(cell)[0])));
            }
            Effect::Pushed { from, to } => self.note(time, from, Fact::Pushes(named(to))),
            Effect::Crumbled(cell) => self.note_here(time, Fact::Crumbles(named(cell))),
            Effect::UsedOnce(_) => self.trace.used_once.push(self.trace.path.len() - 1),
            Effect::Counted { counter, value } => self.count(time, counter, value),
            Effect::Climbed => self.note_here(time, Fact::Climbs),
            Effect::Withstood(Hazard::Trap(cell)) if cell == here => self.note_here(time, Fact::CrossesTrap),
            Effect::Withstood(hazard) => self.note_here(time, Fact::Crosses(Danger::of(maze, hazard))),
            Effect::TookKey(cell) => {
                self.count_key(time, cell, 1);
                self.note(time, cell, Fact::TakesKey { lock: lock_at(cell).name.clone() });
            }
            Effect::TookShield(cell) => {
                self.note(time, cell, Fact::TakesShield { ticks: maze.settings().shield_ticks.unwrap_or(0) });
            }
            Effect::Charged => self.note_here(time, Fact::Charges),
            Effect::Shrank(size) => self.note_here(time, Fact::Shrinks { size }),
        }
    }

    fn count_key(&mut self, time: u64, cell: Cell, change: i64) {
        let step = self.trace.steps.len();
        let time = self.maze.units().time(time);
        let history = &mut self.trace.keys[self.maze.locks().number_at(cell).expect("it is a key or a door")];
        history.record(step, time, history.at(step, time).wrapping_add_signed(change));
    }

    fn count(&mut self, units: u64, counter: usize, value: u64) {
        let maze = self.maze;
        let step = self.trace.steps.len();
        let time = maze.units().time(units);
        let before = self.trace.counters[counter].at(step, time);
        if value == before {
            return;
        }
        self.trace.counters[counter].record(step, time, value);
        let tally = &maze.counters().all[counter];
        let toggled = &maze.tiles().get(maze.shape().index(self.here())).properties().toggle;
        let change = match value.checked_sub(before) {
            _ if tally.is_plates => Change::Weighs,
            _ if toggled.as_ref() == Some(&tally.name) => Change::Toggles,
            Some(gain) => Change::Gains(gain),
            None => Change::Loses(before - value),
        };
        self.note_here(units, Fact::Counts { counter: tally.name.clone(), value, change });
    }

    fn visit(&mut self, time: u64, cell: Cell, gait: Gait) {
        self.trace.path.push(Visit { cell, time: self.maze.units().time(time), step: self.trace.steps.len(), gait });
    }

    fn note(&mut self, time: u64, cell: Cell, fact: Fact) {
        let event = self.event(time, cell, fact);
        self.trace.events.push(event);
    }

    /// An event of the step that is under way.
    fn event(&mut self, time: u64, cell: Cell, fact: Fact) -> Event {
        let kind = EventKind::of(&fact);
        let share = |fact: &Fact| Arc::new(SharedFact { fact: fact.clone(), printed: OnceLock::new() });
        let shared = self.facts.entry(fact).or_insert_with_key(share).clone();
        Event { kind, time: self.maze.units().time(time), cell, step: self.trace.steps.len(), shared }
    }
}

/// Where the forced steps end with which `effects` begin.
fn end_of_slide(effects: &[(u64, Effect)]) -> Cell {
    let steps = effects.iter().filter_map(|effect| match effect.1 {
        Effect::Stepped(cell, gait) => Some((cell, gait)),
        _ => None,
    });
    steps.take_while(|&(_, gait)| gait == Gait::Slid).last().expect("they begin with one").0
}
