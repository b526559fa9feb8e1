//! Replays a route through the rules, noting what happens.

use rustc_hash::FxHashSet;

use super::account::{self, ticks};
use super::{Event, EventKind, Route, Step, Trace, Violation};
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
        Trace { steps: replay.steps, events: replay.events, violation }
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
    steps: Vec<Step>,
    events: Vec<Event>,
}

impl<'a> Replay<'a> {
    fn new(maze: &'a Maze, start: Cell) -> Self {
        let items = vec![0; maze.locks().items.div_ceil(64) as usize];
        let mut diary = Diary { items, gone: FxHashSet::default(), customs: Customs::new(maze) };
        let mut effects = Vec::new();
        let state = rules::begin(maze, &mut diary, start, &mut effects);
        let mut replay =
            Self { maze, diary, state, passed: FxHashSet::default(), steps: Vec::new(), events: Vec::new() };
        let size = rules::size(maze, &state);
        let phrase = if size == 1 { "starts".into() } else { format!("starts as {size}×{size}") };
        replay.note(EventKind::Start, 0, start, phrase);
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
                (0..count).try_for_each(|_| self.act(action))?;
            }
        }
        if let Some(lack) = rules::unfinished(self.maze, &self.diary, &self.state) {
            return Err(account::ended(self.maze, &self.state, lack));
        }
        self.note(EventKind::Finish, self.state.time, self.state.cell, "finishes".into());
        self.events.last_mut().into_iter().for_each(|finish| finish.step -= 1);
        Ok(())
    }

    /// Takes a move or a rest.
    fn act(&mut self, action: Action) -> Result<(), Violation> {
        let (maze, before) = (self.maze, self.state);
        let mut effects = Vec::new();
        self.state = rules::step(maze, &mut self.diary, &before, action, &mut effects)
            .map_err(|refusal| account::refused(maze, &before, action, refusal))?;
        if action == Action::Rest {
            let phrase = format!("rests for {}", ticks(self.state.time - before.time));
            self.note(EventKind::Rest, before.time, before.cell, phrase);
        }
        self.note_effects(effects);
        self.close_step(Some(action));
        Ok(())
    }

    /// Takes a run of waits as one step, as far as it is allowed.
    fn wait(&mut self, count: u64, next: Option<Action>) -> Result<(), Violation> {
        let (maze, before) = (self.maze, self.state);
        let why = self.why_wait(next);
        let mut effects = Vec::new();
        let refusal = self.pass_time(count, &mut effects).err();
        if self.state.time > before.time {
            let length = ticks((self.state.time - before.time) / maze.units().straight);
            self.note(EventKind::Wait, before.time, before.cell, format!("waits {length}{why}"));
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
                count = count.saturating_mul((self.state.time - before.time) / self.maze.units().straight);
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
    fn why_wait(&mut self, next: Option<Action>) -> String {
        let maze = self.maze;
        let size = rules::size(maze, &self.state);
        let will_shrink = rules::next_shrink(maze, &self.state).is_some();
        match next.map(|action| self.try_from(self.state, action)) {
            None if will_shrink && maze.settings().body.finish_size.is_some_and(|most| size > most) => {
                " to be small enough to finish".into()
            }
            Some(Err(Refusal::Hazard { hazard, .. })) if !matches!(hazard, Hazard::Trap(_)) => {
                format!(" for {} to clear", account::hazard_name(maze, hazard))
            }
            Some(Err(_)) if will_shrink => format!(" to shrink: at {size}×{size} there is no room to go on"),
            Some(Ok(_)) if will_shrink || maze.world.movers.is_some() => " to time what lies ahead".into(),
            _ => String::new(),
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

    fn note_effects(&mut self, effects: Vec<(u64, Effect)>) {
        let maze = self.maze;
        let here = self.state.cell;
        for (time, effect) in effects {
            let (kind, cell, phrase) = match effect {
                Effect::Stepped(_) | Effect::Risked(_) => continue,
                Effect::PassedDoor(cell) if self.passed.contains(&cell) => continue,
                Effect::PassedDoor(cell) => {
                    let lock = maze.locks().at(cell).0;
                    self.passed.extend(lock.doors.iter().filter(|door| door.contains(&cell)).flatten());
                    (EventKind::Door, cell, format!("opens {}", lock.door_label()))
                }
                Effect::UnlockedDoor(cell) => {
                    (EventKind::Door, cell, format!("opens {}, using up a key", maze.locks().at(cell).0.door_label()))
                }
                Effect::Climbed => (EventKind::Climb, here, "climbs a wall".into()),
                Effect::Withstood(hazard) => {
                    let what =
                        if hazard == Hazard::Trap(here) { "a trap".into() } else { account::hazard_name(maze, hazard) };
                    (EventKind::Cross, here, format!("crosses {what} under its shield"))
                }
                Effect::TookKey(cell) => {
                    (EventKind::Key, cell, format!("picks up {}", maze.locks().at(cell).0.key_label()))
                }
                Effect::TookShield(cell) => {
                    let lasts = ticks(maze.settings().shield_ticks.unwrap_or(0));
                    (EventKind::Shield, cell, format!("picks up a shield for {lasts}"))
                }
                Effect::Charged => (EventKind::Charge, here, "fills its energy".into()),
                Effect::Shrank(size) => (EventKind::Shrink, here, format!("shrinks to {size}×{size}")),
            };
            self.note(kind, time, cell, phrase);
        }
    }

    fn note(&mut self, kind: EventKind, time: u64, cell: Cell, phrase: String) {
        self.events.push(Event { kind, time: self.maze.units().time(time), cell, step: self.steps.len(), phrase });
    }

    fn close_step(&mut self, action: Option<Action>) {
        let (settings, state) = (self.maze.settings(), &self.state);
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
