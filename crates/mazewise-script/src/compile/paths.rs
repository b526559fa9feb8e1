//! Control flow without branches.
//!
//! The compiler follows both arms of an `if`. It keeps the test under which the present path is *live*, marks each effect
//! with that test, and joins the variables with selects where the paths meet. `break`, `continue` and `return` put their
//! path aside until it meets the others. The back end brings a branch back only where it skips a lot of work.

use super::graph::{Action, Effect, FALSE, Node};
use super::term::Term;
use super::{Dead, Path, Specialiser};
use crate::halt::Run;

/// Past these, compiling would take longer than it is likely to save.
const MOST_WORK: usize = 400_000;
const MOST_NODES: usize = 40_000;
const MOST_DEPTH: u32 = 2000;

/// A path that has jumped ahead.
pub(super) struct Exit {
    live: Node,
    slots: Vec<Term>,
    value: Term,
}

/// A place that paths can jump to.
#[derive(Clone, Copy)]
pub(super) struct Target(usize);

impl Specialiser<'_> {
    pub fn is_too_large(&self) -> bool {
        self.work > MOST_WORK || self.graph.len() > MOST_NODES || self.graph.depth > MOST_DEPTH
    }

    /// Counts a step of the compiler's own.
    pub fn tick(&mut self) -> Path<()> {
        self.work += if self.budget.spend_overhead(4).is_ok() { 1 } else { MOST_WORK };
        if self.is_too_large() { Err(Dead) } else { Ok(()) }
    }

    pub fn bail<T>(&mut self) -> Path<T> {
        self.effects.push(Effect { when: self.live, action: Action::Bail });
        Err(Dead)
    }

    pub fn bail_if(&mut self, test: Node) -> Path<()> {
        match self.graph.both(self.live, test) {
            FALSE => {}
            when if when == self.live => return self.bail(),
            when => self.effects.push(Effect { when, action: Action::Bail }),
        }
        Ok(())
    }

    pub fn bail_unless(&mut self, test: Node) -> Path<()> {
        let fails = self.graph.not(test);
        self.bail_if(fails)
    }

    /// The interpreter will meet the same error, if a state ever gets here.
    pub fn or_bail<T>(&mut self, outcome: Run<T>) -> Path<T> {
        outcome.or_else(|_| self.bail())
    }

    pub fn exit_counts(&self) -> Vec<usize> {
        self.targets.iter().map(Vec::len).collect()
    }

    /// Runs `arm` for each way in which `test` can turn out, and joins the two.
    pub fn fork(&mut self, test: Node, arm: &mut dyn FnMut(&mut Self, bool) -> Path<Term>) -> Path<Term> {
        let opposite = self.graph.not(test);
        let (before, exits) = (self.live, self.exit_counts());
        let [first, second] = [test, opposite].map(|test| self.graph.both(before, test));
        if first == FALSE || second == FALSE {
            return arm(self, second == FALSE);
        }
        self.work += self.slots.len() / 16;
        let slots = self.slots.clone();
        self.live = first;
        let one = arm(self, true).map(|value| Exit { live: self.live, slots: std::mem::take(&mut self.slots), value });
        (self.live, self.slots) = (second, slots);
        let value = match (one, arm(self, false)) {
            (Ok(one), Ok(other)) => self.join(test, one, &other),
            (Ok(one), Err(Dead)) => self.resume(one),
            (Err(Dead), other) => other?,
        };
        // A path that bailed never gets here, so only a jump makes the test narrower.
        let jumps = Vec::from_iter(
            self.targets.iter().zip(exits).flat_map(|(target, known)| &target[known..]).map(|it| it.live),
        );
        if jumps.len() <= 2 {
            self.live = jumps.into_iter().fold(before, |live, jump| {
                let jumps = self.graph.beyond(jump, before);
                let stays = self.graph.not(jumps);
                self.graph.both(live, stays)
            });
        }
        Ok(value)
    }

    /// Runs `then` where `test` is true.
    pub fn when(&mut self, test: Node, then: &mut dyn FnMut(&mut Self) -> Path<()>) -> Path<()> {
        self.fork(test, &mut |this, is_true| if is_true { then(this) } else { Ok(()) }.map(|()| Term::Undefined))
            .map(drop)
    }

    /// `test` and the test that `then` makes, which runs only where `test` is true.
    pub fn and_then(&mut self, test: Node, then: &mut dyn FnMut(&mut Self) -> Path<Node>) -> Path<Node> {
        let mut second = FALSE;
        self.when(test, &mut |this| then(this).map(|node| second = node))?;
        Ok(self.graph.both(test, second))
    }

    fn resume(&mut self, exit: Exit) -> Term {
        (self.live, self.slots) = (exit.live, exit.slots);
        exit.value
    }

    /// Joins `exit` to the present path, whose value is `value`. `test` is true on the former, and false on the latter.
    fn join(&mut self, test: Node, exit: Exit, value: &Term) -> Term {
        self.live = self.graph.either(exit.live, self.live);
        self.slots.truncate(exit.slots.len());
        for (slot, theirs) in exit.slots.iter().enumerate().take(self.slots.len()) {
            if !theirs.is_same(&self.slots[slot]) {
                self.slots[slot] = self.merge(test, theirs, &self.slots[slot].clone());
            }
        }
        self.merge(test, &exit.value, value)
    }

    pub fn jump<T>(&mut self, target: Target, value: Term) -> Path<T> {
        self.targets[target.0].push(Exit { live: self.live, slots: std::mem::take(&mut self.slots), value });
        Err(Dead)
    }

    /// Runs `body`, and joins to its end each path that has jumped to the target that it is given.
    pub fn catch(&mut self, body: impl FnOnce(&mut Self, Target) -> Path<Term>) -> Path<Term> {
        let (before, outer) = (self.live, self.exit_counts());
        self.targets.push(Vec::new());
        let end = body(self, Target(outer.len()));
        let mut exits = self.targets.pop().unwrap_or_default();
        let mut value = end.or_else(|Dead| exits.pop().map(|last| self.resume(last)).ok_or(Dead))?;
        for exit in exits.into_iter().rev() {
            // Both paths are within `before`, so the rest of the test tells them apart.
            let test = self.graph.beyond(exit.live, before);
            value = self.join(test, exit, &value);
        }
        if outer == self.exit_counts() {
            self.live = before;
        }
        Ok(value)
    }

    /// Runs `body` with a variable of the compiler's own, such as the total of a `sum`, and gives its last value.
    pub fn with_variable(&mut self, first: Term, body: impl FnOnce(&mut Self, usize) -> Path<()>) -> Path<Term> {
        let slot = self.slots.len();
        self.slots.push(first);
        body(self, slot)?;
        let last = self.slots.get(slot).cloned().unwrap_or(Term::Undefined);
        self.slots.truncate(slot);
        Ok(last)
    }
}
