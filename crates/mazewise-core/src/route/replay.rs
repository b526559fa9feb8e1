//! Replays a route through the rules, as far as they allow.

use std::cmp::Reverse;

use super::chronicle::Chronicle;
use super::facts::{Danger, Fact, Motive};
use super::trace::{Trace, Violation};
use super::{Route, account};
use crate::action::Action;
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Shrinks};
use crate::rules::{self, Effect, Hazard, Refusal, ReplayStore, State};

impl Maze {
    /// Follows `route` until it ends or breaks a rule. Fails only if the maze has no start or no way to finish.
    ///
    /// With several starts, it begins at the one from which it finishes soonest, or else gets furthest.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = "S.#\n..T".parse()?;
    /// assert_eq!(maze.replay(&"right down right".parse()?)?.result().unwrap(), 3);
    ///
    /// let trace = maze.replay(&"RRD".parse()?)?;
    /// assert_eq!(trace.result().unwrap_err().rule, "wall");
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn replay(&self, route: &Route) -> Result<Trace, Error> {
        let rank = |trace: &Trace| (trace.result().is_err(), trace.result().ok(), Reverse(trace.steps().len()));
        let traces = self.playable()?.iter().map(|&start| self.replay_from(start, route));
        Ok(traces.min_by_key(rank).expect("there is a start"))
    }

    pub(crate) fn replay_from(&self, start: Cell, route: &Route) -> Trace {
        let mut replay = Replay::new(self, start);
        let violation = replay.follow(route).err();
        replay.chronicle.into_trace(violation)
    }

    /// Plays `moves` as a game would: until the walker finishes, or one of them is refused. Each is an action and how many
    /// times it is taken. On a map with nothing to finish with, the game goes on for ever.
    #[doc(hidden)]
    pub fn play(&self, start: Cell, moves: &[(Action, u64)]) -> Played {
        let has_finish = self.check_finish().is_ok();
        let mut replay = Replay::new(self, start);
        let has_finished =
            |replay: &Replay| has_finish && rules::unfinished(self, &replay.replay_store, &replay.state).is_none();
        let (mut taken, mut refusal) = (0, None);
        while taken < moves.len() && !has_finished(&replay) {
            let (action, count) = moves[taken];
            if let Err(violation) = replay.run(action, count, moves.get(taken + 1).map(|next| next.0)) {
                refusal = Some(violation);
                break;
            }
            taken += 1;
        }
        // A run that is refused halfway has left its first part in the trace.
        if refusal.is_some() {
            return Played { refusal, ..self.play(start, &moves[..taken]) };
        }
        let has_finished = has_finished(&replay);
        let mut choices = Vec::new();
        for action in self.actions().filter(|_| !has_finished) {
            let next = replay.replay_store.trying(|store| rules::step(self, store, &replay.state, action, &mut ()));
            choices.push((action, next.ok().map(|next| next.cell)));
        }
        if has_finished {
            replay.chronicle.note_finish(replay.state.time);
        }
        Played { trace: replay.chronicle.into_trace(None), taken, refusal, has_finished, choices }
    }

    /// Those that its rules have at all.
    fn actions(&self) -> impl Iterator<Item = Action> {
        let settings = self.settings();
        let rests = settings.body.shrinks == Shrinks::Rest && settings.body.sizes.len() > 1;
        let stays = [settings.waiting.then_some(Action::Wait), rests.then_some(Action::Rest)];
        settings.diagonals.moves().iter().copied().chain(stays.into_iter().flatten())
    }
}

/// A game in progress.
pub struct Played {
    /// Of the moves that were taken. It has no violation.
    pub trace: Trace,
    pub taken: usize,
    /// Why the next move wasn't, unless the walker has finished.
    pub refusal: Option<Violation>,
    pub has_finished: bool,
    /// Each action, and where it would end if it is allowed now.
    pub choices: Vec<(Action, Option<Cell>)>,
}

struct Replay<'a> {
    maze: &'a Maze,
    replay_store: ReplayStore<'a>,
    state: State,
    chronicle: Chronicle<'a>,
}

impl<'a> Replay<'a> {
    fn new(maze: &'a Maze, start: Cell) -> Self {
        let mut replay_store = ReplayStore::new(maze);
        let mut effects = Vec::new();
        let state = rules::begin(maze, &mut replay_store, start, &mut effects);
        let mut chronicle = Chronicle::new(maze, start);
        chronicle.note_here(0, Fact::Starts { size: rules::size(maze, &state) });
        chronicle.close_step(None, effects, &state);
        Self { maze, replay_store, state, chronicle }
    }

    fn follow(&mut self, route: &Route) -> Result<(), Violation> {
        let mut runs = route.runs().peekable();
        while let Some((action, count)) = runs.next() {
            self.run(action, count, runs.peek().map(|run| run.0))?;
        }
        if let Some(lack) = rules::unfinished(self.maze, &self.replay_store, &self.state) {
            return Err(account::ended(self.maze, &self.state, lack));
        }
        self.chronicle.note_finish(self.state.time);
        Ok(())
    }

    /// Takes `action` so many times. The `next` one tells what a wait is for.
    fn run(&mut self, action: Action, count: u64, next: Option<Action>) -> Result<(), Violation> {
        if action == Action::Wait && self.maze.settings().waiting {
            return self.wait(count, next);
        }
        (0..count).try_for_each(|_| self.act(action))
    }

    /// Takes a move or a rest.
    fn act(&mut self, action: Action) -> Result<(), Violation> {
        let maze = self.maze;
        let before = self.state;
        let mut effects = Vec::new();
        self.state = rules::step(maze, &mut self.replay_store, &before, action, &mut effects)
            .map_err(|refusal| account::refused(maze, &before, action, refusal))?;
        if action == Action::Rest {
            self.chronicle.note_here(before.time, Fact::Rests { ticks: self.ticks_since(before.time) });
        }
        self.chronicle.close_step(Some(action), effects, &self.state);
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
            self.chronicle.note_here(before.time, Fact::Waits { ticks: self.ticks_since(before.time), motive });
            effects.retain(|&(time, _)| time <= self.state.time);
            self.chronicle.close_step(Some(Action::Wait), effects, &self.state);
        }
        refusal.map_or(Ok(()), |refusal| Err(account::refused(maze, &self.state, Action::Wait, refusal)))
    }

    fn pass_time(&mut self, mut count: u64, effects: &mut Vec<(u64, Effect)>) -> Result<(), Refusal> {
        // Custom rules see each wait, until one leaves them as they were; so will all the rest.
        while count > 0 && !self.maze.settings().custom.is_empty() {
            let before = self.state;
            self.state = rules::step(self.maze, &mut self.replay_store, &before, Action::Wait, effects)?;
            count -= 1;
            if self.state.custom == before.custom {
                count = count.saturating_mul(self.ticks_since(before.time));
                break;
            }
        }
        let mut waited = self.state;
        let outcome = rules::wait(self.maze, &mut self.replay_store, &mut waited, count, effects);
        match outcome {
            Ok(()) => self.state = waited,
            Err(Refusal::Hazard { time, .. }) => {
                let safe = self.maze.units().ticks_between(self.state.time, time).saturating_sub(1);
                rules::wait(self.maze, &mut self.replay_store, &mut self.state, safe, &mut ())?;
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
        let is_fading = rules::is_fading(maze, &self.replay_store, &self.state);
        let tried = next.map(|action| {
            self.replay_store.trying(|replay_store| rules::step(maze, replay_store, &self.state, action, &mut ()))
        });
        match tried {
            None if will_shrink && maze.settings().body.finish_size.is_some_and(|most| size > most) => {
                Some(Motive::ShrinkToFinish)
            }
            Some(Err(Refusal::Hazard { hazard, .. }))
                if !matches!(hazard, Hazard::Trap(_) | Hazard::Late(_) | Hazard::Fire(_)) =>
            {
                Some(Motive::LetPass(Danger::of(maze, hazard)))
            }
            None | Some(Err(Refusal::Need { .. })) if is_fading => Some(Motive::LetFade),
            Some(Err(_)) if will_shrink => Some(Motive::ShrinkToFit { size }),
            Some(Ok(_)) if will_shrink || is_fading || !maze.guarantees(Guarantees::STILL_MAP) => Some(Motive::Timing),
            _ => None,
        }
    }

    fn ticks_since(&self, time: u64) -> u64 {
        self.maze.units().ticks_between(time, self.state.time)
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
