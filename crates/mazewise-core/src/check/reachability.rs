//! Says whether a walker in a given state can still finish, or else whether it can go on for ever.
//!
//! The checker asks this of very many states, so the answers are remembered, and no state is expanded twice. The method
//! is Tarjan's depth-first search for strongly connected components, without recursion. It tries first the moves that
//! head for the goal, and stops as soon as it has an answer.
//!
//! - If a component is complete and no finish was met, then none of its states can finish.
//! - If a finish is met, then every state on Tarjan's stack can reach it, since each can reach the current path.
//!
//! ```text
//!   a ⇄ b → c ⇄ d        {c, d} is complete first, with no finish, so c and d are stuck.
//!       ↓                Then e finishes. So can a and b, which are still on the stack.
//!       e
//! ```
//!
//! There are finitely many canonical states, so a walker can go on for ever exactly if it can reach a cycle. For that
//! question, an edge within a component takes the place of the finish.

use std::cmp::Reverse;

use super::graph::{Collectibles, Move, Regions, StateGraph};
use super::shortcuts::smaller_is_better;
use crate::action::Action;
use crate::budget::{Dictionary, Limit, Table};
use crate::maze::{Guarantees, Maze};
use crate::rules::{self, Refusal, State};
use crate::search::state_astar::{Estimate, Pushes, Sets, Walk};
use crate::time::NEVER;

/// What the walker must be able to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Finish,
    /// Stay in the game for ever, by any actions, waiting included.
    ActForEver,
    /// Keep moving for ever, which on limited energy needs a charger.
    MoveForEver,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CanFinish {
    Can,
    Cannot,
    /// It is on Tarjan's stack, at this position in `open`.
    Open(u32),
}

/// One state on the path of the depth-first search.
struct CallFrame {
    position: u32,
    /// Tarjan's low-link: the least position in `open` that this state is known to reach.
    lowest: u32,
    /// Where its successors begin in `waiting`.
    first_waiting: usize,
    /// What led to it.
    action: Action,
}

/// Answers one [`Aim`] for many states of one maze.
pub(super) struct Reachability<'a> {
    /// For finishing, the states are regions. For going on for ever, they are nodes of one cell.
    regions: Regions<'a>,
    aim: Aim,
    /// It only orders the successors, so it needn't be a true bound.
    guide: Option<Estimate>,
    pushes: Option<Pushes>,
    /// A shield of at least this many ticks outlasts some route to the finish, if there is one. All longer ones are
    /// then alike.
    ample_shield: u64,
    verdicts: Dictionary<State, CanFinish>,
    /// Tarjan's stack: the states that have been expanded but have no answer yet.
    open: Table<State>,
    frames: Table<CallFrame>,
    /// The successors that are still to be tried, for all the frames. The last is tried first.
    waiting: Table<(Action, State)>,
    members: Table<State>,
    moves: Table<Move>,
}

impl<'a> Reachability<'a> {
    pub fn new(walk: Walk<'a>, aim: Aim) -> Result<Self, Limit> {
        let Walk { maze, budget, start, .. } = walk;
        let is_to_finish = aim == Aim::Finish;
        let graph = if is_to_finish { StateGraph::by_areas(walk) } else { StateGraph::by_cells(walk) }?;
        Ok(Self {
            regions: Regions::new(graph, Collectibles::new(maze, &[], budget)?),
            aim,
            guide: if is_to_finish { Estimate::straight_to_goals(maze, start.cell, budget)? } else { None },
            pushes: if is_to_finish { Pushes::new(maze, budget)? } else { None },
            ample_shield: if is_to_finish { ample_shield(maze) } else { u64::MAX },
            verdicts: Dictionary::new(budget),
            open: Table::new(budget),
            frames: Table::new(budget),
            waiting: Table::new(budget),
            members: Table::new(budget),
            moves: Table::new(budget),
        })
    }

    /// It borrows the caller's `sets` for a question, so that a state's handles mean the same to both.
    pub fn with<T>(&mut self, sets: &mut Sets<'a>, ask: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(sets, &mut self.regions.graph.walk.sets);
        let answer = ask(self);
        std::mem::swap(sets, &mut self.regions.graph.walk.sets);
        answer
    }

    fn walk(&self) -> &Walk<'a> {
        &self.regions.graph.walk
    }

    /// The fewest waits, up to `most`, after which the walker has too little shield left to meet the aim. It is 0 if
    /// the walker can't even now. The caller ensures that waiting changes nothing but the shield.
    pub fn waits_until_stuck(&mut self, state: State, most: u64) -> Result<Option<u64>, Limit> {
        if !self.can(state)? {
            return Ok(Some(0));
        }
        // From the least shield up, since the walker needs only a little of a long one.
        let mut fewest = None;
        for waits in (1..=most).rev() {
            if self.can(State { shield: state.shield - waits, ..state })? {
                break;
            }
            fewest = Some(waits);
        }
        Ok(fewest)
    }

    /// Whether a walker in `state` can meet the aim.
    pub fn can(&mut self, state: State) -> Result<bool, Limit> {
        self.waiting.push((Action::Wait, state))?;
        let can = self.search()?;
        self.settle(0, CanFinish::Can)?;
        self.frames.clear();
        self.waiting.clear();
        if !can && self.walk().overflowed { Err(Limit::Range) } else { Ok(can) }
    }

    fn search(&mut self) -> Result<bool, Limit> {
        loop {
            let is_met = if self.frames.last().is_some_and(|frame| frame.first_waiting == self.waiting.len()) {
                self.close()?
            } else {
                let Some((action, state)) = self.waiting.pop() else { return Ok(false) };
                let Some(state) = self.canonical(state)? else { continue };
                match self.verdicts.get(&state).copied() {
                    Some(CanFinish::Can) => true,
                    Some(CanFinish::Cannot) => false,
                    Some(CanFinish::Open(position)) => self.circles_to(position, action),
                    None => self.enter(action, state)?,
                }
            };
            if is_met {
                return Ok(true);
            }
        }
    }

    /// Opens `state`, and says whether it is seen at once to meet the aim.
    fn enter(&mut self, action: Action, state: State) -> Result<bool, Limit> {
        let position = u32::try_from(self.open.len()).map_err(|_| Limit::Memory)?;
        self.open.push(state)?;
        if self.aim == Aim::ActForEver && self.can_stay_for_ever(&state)? {
            return Ok(true);
        }
        self.moves.clear();
        if self.aim == Aim::Finish {
            self.members.clear();
            self.regions.members(&state, &mut self.members)?;
            if self.members.iter().any(|node| self.walk().has_finished(node)) {
                return Ok(true);
            }
            for node in self.members.iter() {
                self.regions.graph.moves(node, &mut self.moves)?;
            }
        } else {
            self.regions.graph.moves(&state, &mut self.moves)?;
        }
        self.verdicts.insert(state, CanFinish::Open(position))?;
        self.frames.push(CallFrame { position, lowest: position, first_waiting: self.waiting.len(), action })?;

        let walk = &self.regions.graph.walk;
        let mut ranked = Table::new(walk.budget);
        for &Move { action, to, .. } in self.moves.iter() {
            let pushes = self.pushes.as_mut().map_or(Ok(0), |pushes| pushes.time(walk.maze, &walk.sets, &to))?;
            ranked.push(((pushes, self.guide.as_ref().map_or(0, |guide| guide.to_end(to.cell))), action, to))?;
        }
        ranked.sort_by_key(|&(distance, ..)| Reverse(distance));
        self.waiting.extend(ranked.iter().map(|&(_, action, to)| (action, to)))?;
        Ok(false)
    }

    /// Whether the walker can stay where it is for ever. Its shield is ignored, since that can run out harmlessly on a
    /// safe cell.
    fn can_stay_for_ever(&mut self, state: &State) -> Result<bool, Limit> {
        let walk = &mut self.regions.graph.walk;
        Ok(walk.is_calm_for_ever(&State { shield: 0, ..*state }) || is_shut_in(walk, state)?)
    }

    /// Notes an edge from the latest frame to the state at `position` on the stack. Such an edge lies on a cycle, so it
    /// returns whether a cycle with `action` in it meets the aim.
    fn circles_to(&mut self, position: u32, action: Action) -> bool {
        if let Some(frame) = self.frames.last_mut() {
            frame.lowest = frame.lowest.min(position);
        }
        self.aim == Aim::ActForEver || self.aim == Aim::MoveForEver && action.is_move()
    }

    /// Leaves a state whose successors have all been tried, and returns whether the edge that led to it meets the aim.
    fn close(&mut self) -> Result<bool, Limit> {
        let Some(CallFrame { position, lowest, action, .. }) = self.frames.pop() else { return Ok(false) };
        debug_assert!(lowest <= position);
        if lowest == position {
            self.settle(position as usize, CanFinish::Cannot)?;
        }
        Ok(lowest < position && self.circles_to(lowest, action))
    }

    /// Gives `verdict` to the open states from position `first` on.
    fn settle(&mut self, first: usize, verdict: CanFinish) -> Result<(), Limit> {
        for &state in &self.open[first..] {
            self.verdicts.insert(state, verdict)?;
        }
        self.open.truncate(first);
        Ok(())
    }

    /// A state that can meet the aim exactly when `state` can, chosen so that many share it. `None` if it plainly can't.
    fn canonical(&mut self, mut state: State) -> Result<Option<State>, Limit> {
        let walk = &self.regions.graph.walk;
        let maze = walk.maze;
        if let Some(pushes) = &mut self.pushes
            && pushes.time(maze, &walk.sets, &state)? == NEVER
        {
            return Ok(None);
        }
        if !walk.heeds_shield {
            state.shield = 0;
        } else if state.shield >= self.ample_shield {
            state.shield = maze.settings().shield_ticks.unwrap_or(0);
        }
        // It can wait until it is as small as it gets, and loses nothing by that.
        if rules::next_shrink(maze, &state).is_some() && smaller_is_better(maze) && walk.is_calm_for_ever(&state) {
            state.stage = maze.settings().body.last_stage() as u8;
        }
        if self.aim == Aim::Finish { self.regions.of(state) } else { self.regions.graph.canonical(state) }.map(Some)
    }
}

/// Whether a walker that may not wait has no room for any move, where no hazard will ever come. The game doesn't end
/// for it, so it counts as acting for ever.
pub(super) fn is_shut_in(walk: &mut Walk, state: &State) -> Result<bool, Limit> {
    if walk.maze.settings().waiting || !rules::is_safe_for_ever(walk.maze, state) {
        return Ok(false);
    }
    for &action in walk.maze.settings().diagonals.moves() {
        if !walk.step(state, action)?.outcome.is_err_and(Refusal::is_for_room) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The most ticks that a best route can take, or `u64::MAX` if that isn't known. Where waiting is never needed, such a
/// route repeats no cell between one item or charger and the next.
fn ample_shield(maze: &Maze) -> u64 {
    if !maze.guarantees(Guarantees::TIMELESS | Guarantees::PLAIN_WALKING | Guarantees::MORE_IS_BETTER) {
        return u64::MAX;
    }
    let chargers = maze.tiles().chargers().count() as u64;
    let stretches = (u64::from(maze.locks().items) + 1) * (chargers + 1);
    let moves = stretches.saturating_mul(u64::from(maze.rows()) * u64::from(maze.columns()));
    moves.saturating_mul(maze.most_ticks())
}
