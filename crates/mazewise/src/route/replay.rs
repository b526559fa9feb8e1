//! Replays a route through the rules. The path and the events are made from the effects that the rules report:
//!
//! ```text
//! action    right                              wait*3    right
//! effects   Stepped([0, 1])  TookKey([0, 1])             Stepped([0, 2])  PassedDoor([0, 2])
//! path      [0, 1]                                       [0, 2]
//! events                     TakesKey          Waits                      OpensDoor
//! ```

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Danger, Fact, Motive};
use super::trace::{Event, EventKind, SharedFact, Step, Trace, Violation, Visit};
use super::{Route, account};
use crate::action::Action;
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::Maze;
use crate::rules::{self, CustomRules, Customs, Effect, Hazard, Ledger, Refusal, State};

impl Maze {
    /// Follows `route` until it ends or breaks a rule. Fails only if the maze has no start or no way to finish.
    ///
    /// ```
    /// let maze: mazewise::Maze = "S.#\n..T".parse()?;
    /// assert_eq!(maze.replay(&"right down right".parse()?)?.result().unwrap(), 3);
    ///
    /// let trace = maze.replay(&"RRD".parse()?)?;
    /// assert_eq!(trace.result().unwrap_err().rule, "wall");
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn replay(&self, route: &Route) -> Result<Trace, Error> {
        Ok(self.replay_from(self.playable()?, route))
    }

    pub(crate) fn replay_from(&self, start: Cell, route: &Route) -> Trace {
        let mut replay = Replay::new(self, start);
        let violation = replay.follow(route).err();
        Trace { steps: replay.steps, path: replay.path, events: replay.events, violation }
    }
}

/// The ledger of one walker, whose handles count what it has added.
struct Diary<'a> {
    items: Vec<u64>,
    gone: FxHashSet<Cell>,
    customs: Customs<'a>,
}

/// A view of a [`Diary`] for trying an action without taking it.
struct Trial<'a, 'b> {
    items: Vec<u64>,
    diary: &'b mut Diary<'a>,
}

fn insert(items: &mut [u64], item: u32) {
    items[item as usize / 64] |= 1 << (item % 64);
}

impl Ledger for Diary<'_> {
    fn items(&self, _: u32) -> &[u64] {
        &self.items
    }

    fn add_item(&mut self, handle: u32, item: u32) -> u32 {
        insert(&mut self.items, item);
        handle + 1
    }

    fn take_shield(&mut self, gone: u32, cell: Cell) -> Option<u32> {
        self.gone.insert(cell).then_some(gone + 1)
    }

    fn customs(&mut self) -> &mut dyn CustomRules {
        &mut self.customs
    }
}

impl Ledger for Trial<'_, '_> {
    fn items(&self, _: u32) -> &[u64] {
        &self.items
    }

    fn add_item(&mut self, handle: u32, item: u32) -> u32 {
        insert(&mut self.items, item);
        handle
    }

    fn take_shield(&mut self, gone: u32, cell: Cell) -> Option<u32> {
        (!self.diary.gone.contains(&cell)).then_some(gone)
    }

    fn customs(&mut self) -> &mut dyn CustomRules {
        &mut self.diary.customs
    }
}

struct Replay<'a> {
    maze: &'a Maze,
    diary: Diary<'a>,
    state: State,
    /// One cell of each door that a kept key has opened so far.
    passed: FxHashSet<Cell>,
    facts: FxHashMap<Fact, Arc<SharedFact>>,
    steps: Vec<Step>,
    path: Vec<Visit>,
    events: Vec<Event>,
}

impl<'a> Replay<'a> {
    fn new(maze: &'a Maze, start: Cell) -> Self {
        let items = vec![0; maze.locks().items.div_ceil(64) as usize];
        let mut diary = Diary { items, gone: FxHashSet::default(), customs: Customs::new(maze) };
        let mut effects = Vec::new();
        let state = rules::begin(maze, &mut diary, start, &mut effects);
        let mut replay = Self {
            maze,
            diary,
            state,
            passed: FxHashSet::default(),
            facts: FxHashMap::default(),
            steps: Vec::new(),
            path: Vec::new(),
            events: Vec::new(),
        };
        replay.visit(0, start);
        replay.note(0, start, Fact::Starts { size: rules::size(maze, &state) });
        replay.note_effects(effects);
        replay.close_step(None);
        replay
    }

    fn follow(&mut self, route: &Route) -> Result<(), Violation> {
        let mut runs = route.runs().peekable();
        while let Some((action, count)) = runs.next() {
            if action == Action::Wait {
                self.wait(count, runs.peek().map(|run| run.0))?;
            } else {
                for _ in 0..count {
                    self.act(action)?;
                }
            }
        }
        if let Some(lack) = rules::unfinished(self.maze, &self.diary, &self.state) {
            return Err(account::ended(self.maze, &self.state, lack));
        }
        let finish = self.event(self.state.time, self.here(), Fact::Finishes);
        // It belongs to the step that has just closed.
        self.events.push(Event { step: finish.step - 1, ..finish });
        Ok(())
    }

    /// Takes a move or a rest.
    fn act(&mut self, action: Action) -> Result<(), Violation> {
        let maze = self.maze;
        let before = self.state;
        let mut effects = Vec::new();
        self.state = rules::step(maze, &mut self.diary, &before, action, &mut effects)
            .map_err(|refusal| account::refused(maze, &before, action, refusal))?;
        if action == Action::Rest {
            self.note(before.time, self.here(), Fact::Rests { ticks: self.ticks_since(before.time) });
        }
        self.note_effects(effects);
        self.close_step(Some(action));
        Ok(())
    }

    /// Takes a run of waits as one step, as far as it is allowed.
    fn wait(&mut self, count: u64, next: Option<Action>) -> Result<(), Violation> {
        let maze = self.maze;
        let before = self.state;
        let motive = self.why_wait(next);
        let mut effects = Vec::new();
        let refusal = self.pass_time(count, &mut effects).err();
        if self.state.time > before.time {
            self.note(before.time, self.here(), Fact::Waits { ticks: self.ticks_since(before.time), motive });
            effects.retain(|&(time, _)| time <= self.state.time);
            self.note_effects(effects);
            self.close_step(Some(Action::Wait));
        }
        refusal.map_or(Ok(()), |refusal| Err(account::refused(maze, &self.state, Action::Wait, refusal)))
    }

    fn pass_time(&mut self, mut count: u64, effects: &mut Vec<(u64, Effect)>) -> Result<(), Refusal> {
        // Custom rules see each wait, until one leaves them as they were; so will all the rest.
        while count > 0 && !self.maze.settings().custom.is_empty() {
            let before = self.state;
            self.state = rules::step(self.maze, &mut self.diary, &before, Action::Wait, effects)?;
            count -= 1;
            if self.state.custom == before.custom {
                count = count.saturating_mul(self.ticks_since(before.time));
                break;
            }
        }
        let mut waited = self.state;
        let outcome = rules::wait(self.maze, &mut waited, count, effects);
        match outcome {
            Ok(()) => self.state = waited,
            Err(Refusal::Hazard { time, .. }) => {
                let safe = (time - self.state.time) / self.maze.units().straight - 1;
                rules::wait(self.maze, &mut self.state, safe, &mut ())?;
            }
            Err(_) => {}
        }
        outcome
    }

    /// What would go wrong if the walker went on at once.
    fn why_wait(&mut self, next: Option<Action>) -> Option<Motive> {
        let maze = self.maze;
        let size = rules::size(maze, &self.state);
        let will_shrink = rules::next_shrink(maze, &self.state).is_some();
        match next.map(|action| self.try_from(self.state, action)) {
            None if will_shrink && maze.settings().body.finish_size.is_some_and(|most| size > most) => {
                Some(Motive::ShrinkToFinish)
            }
            Some(Err(Refusal::Hazard { hazard, .. })) if !matches!(hazard, Hazard::Trap(_)) => {
                Some(Motive::LetPass(Danger::of(maze, hazard)))
            }
            Some(Err(_)) if will_shrink => Some(Motive::ShrinkToFit { size }),
            Some(Ok(_)) if will_shrink || maze.world.movers.is_some() => Some(Motive::Timing),
            _ => None,
        }
    }

    fn try_from(&mut self, state: State, action: Action) -> Result<State, Refusal> {
        rules::step(
            self.maze,
            &mut Trial { items: self.diary.items.clone(), diary: &mut self.diary },
            &state,
            action,
            &mut (),
        )
    }

    fn ticks_since(&self, time: u64) -> u64 {
        (self.state.time - time) / self.maze.units().straight
    }

    /// Where the effects so far have left the walker.
    fn here(&self) -> Cell {
        self.path[self.path.len() - 1].cell
    }

    fn note_effects(&mut self, effects: Vec<(u64, Effect)>) {
        for (time, effect) in effects {
            self.note_effect(time, effect);
        }
    }

    fn note_effect(&mut self, time: u64, effect: Effect) {
        let maze = self.maze;
        let here = self.here();
        let lock_at = |cell| maze.locks().at(cell).0;
        match effect {
            Effect::Stepped(cell) => self.visit(time, cell),
            Effect::Risked(_) => {}
            Effect::PassedDoor(cell) if self.passed.contains(&cell) => {}
            Effect::PassedDoor(cell) => {
                let lock = lock_at(cell);
                self.passed.extend(lock.doors.iter().filter(|door| door.contains(&cell)).flatten());
                self.note(time, cell, Fact::OpensDoor { lock: lock.name.clone(), uses_key: false });
            }
            Effect::UnlockedDoor(cell) => {
                self.note(time, cell, Fact::OpensDoor { lock: lock_at(cell).name.clone(), uses_key: true });
            }
            Effect::Climbed => self.note(time, here, Fact::Climbs),
            Effect::Withstood(Hazard::Trap(cell)) if cell == here => self.note(time, here, Fact::CrossesTrap),
            Effect::Withstood(hazard) => self.note(time, here, Fact::Crosses(Danger::of(maze, hazard))),
            Effect::TookKey(cell) => self.note(time, cell, Fact::TakesKey { lock: lock_at(cell).name.clone() }),
            Effect::TookShield(cell) => {
                self.note(time, cell, Fact::TakesShield { ticks: maze.settings().shield_ticks.unwrap_or(0) });
            }
            Effect::Charged => self.note(time, here, Fact::Charges),
            Effect::Shrank(size) => self.note(time, here, Fact::Shrinks { size }),
        }
    }

    fn visit(&mut self, time: u64, cell: Cell) {
        self.path.push(Visit { cell, time: self.maze.units().time(time), step: self.steps.len() });
    }

    fn note(&mut self, time: u64, cell: Cell, fact: Fact) {
        let event = self.event(time, cell, fact);
        self.events.push(event);
    }

    /// An event of the step that is under way.
    fn event(&mut self, time: u64, cell: Cell, fact: Fact) -> Event {
        let kind = EventKind::of(&fact);
        let share = |fact: &Fact| Arc::new(SharedFact { fact: fact.clone(), printed: OnceLock::new() });
        let shared = self.facts.entry(fact).or_insert_with_key(share).clone();
        Event { kind, time: self.maze.units().time(time), cell, step: self.steps.len(), shared }
    }

    fn close_step(&mut self, action: Option<Action>) {
        debug_assert_eq!(self.here(), self.state.cell, "the rules report every step that they take");
        let settings = self.maze.settings();
        let state = &self.state;
        self.steps.push(Step {
            action,
            time: self.maze.units().time(state.time),
            cell: state.cell,
            size: rules::size(self.maze, state),
            shield: state.shield,
            energy: settings.energy_capacity.map(|capacity| capacity - u64::from(state.spent)),
            climbs: settings.climbs - u64::from(state.climbed),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replay(maze: &str, route: &str) -> Trace {
        maze.parse::<Maze>().unwrap().replay(&route.parse().unwrap()).unwrap()
    }

    #[test]
    fn the_path_has_each_arrival_and_no_refused_step() {
        let trace = replay("S3.#T", "right wait*2 right*2");
        let visits: Vec<_> =
            trace.path().iter().map(|it| (it.cell.column, it.time.ticks().unwrap(), it.step)).collect();
        assert_eq!(visits, [(0, 0, 0), (1, 1, 1), (2, 6, 3)]);
    }

    #[test]
    fn events_share_a_fact_that_is_worded_only_when_printed() {
        let trace = replay("S.T", "wait right wait right");
        let [_, first, second, _] = trace.events() else { panic!("{trace:?}") };
        assert!(second.shared.printed.get().is_none());
        assert_eq!(first.to_string(), "waits 1 tick");
        assert!(second.shared.printed.get().is_some());
    }
}
