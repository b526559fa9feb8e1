//! A game's own rule, and how its type is hidden from the rest of the library.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::action::Action;
use crate::grid::Cell;

/// A rule of your own, which applies on top of the built-in ones.
///
/// Keep the state small and finite: a search tells apart every value that it can reach.
///
/// ```
/// # use mazewise_core as mazewise;
/// use mazewise::{Action, Attempt, MazeBuilder, Rule};
///
/// /// The walker may move up only once.
/// struct OneJump;
///
/// impl Rule for OneJump {
///     type State = bool;
///
///     fn start(&self) -> bool {
///         false
///     }
///
///     fn apply(&self, &jumped: &bool, attempt: Attempt) -> Option<(bool, u32)> {
///         let jumps = attempt.action == Action::Up;
///         (!(jumped && jumps)).then_some((jumped || jumps, 0))
///     }
/// }
///
/// let maze = MazeBuilder::from_map("T\n.\nS", &[])?.rule(OneJump).build()?;
/// assert_eq!(maze.solve()?.time(), None);
/// # Ok::<(), mazewise::Error>(())
/// ```
pub trait Rule: Send + Sync + 'static {
    /// What the rule remembers.
    type State: Clone + Eq + Hash;

    /// The state at time 0.
    fn start(&self) -> Self::State;

    /// The state after `attempt` and the ticks to add to it, or `None` to forbid it.
    ///
    /// Added ticks are forced waits after the action. The answer must depend on the arguments alone.
    fn apply(&self, state: &Self::State, attempt: Attempt) -> Option<(Self::State, u32)>;
}

/// An action that a [`Rule`] is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// What the walker does.
    pub action: Action,
    /// Its cell before.
    pub from: Cell,
    /// Its cell after.
    pub to: Cell,
    /// The ticks that the action takes without custom rules: a tile's cost, 1 for a wait, `every` for a rest.
    pub ticks: u64,
}

pub trait AnyRule: Send + Sync {
    fn numbered(&self) -> Box<dyn NumberedRule + '_>;
}

/// A rule whose states go by number, with 0 for the start.
pub trait NumberedRule {
    fn apply(&mut self, state: u32, attempt: Attempt) -> Option<(u32, u32)>;
}

impl fmt::Debug for dyn AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rule")
    }
}

struct RuleNumbers<'a, R: Rule> {
    rule: &'a R,
    states: Vec<R::State>,
    numbers: FxHashMap<R::State, u32>,
}

impl<R: Rule> AnyRule for R {
    fn numbered(&self) -> Box<dyn NumberedRule + '_> {
        Box::new(RuleNumbers {
            rule: self,
            states: vec![self.start()],
            numbers: [(self.start(), 0)].into_iter().collect(),
        })
    }
}

impl<R: Rule> NumberedRule for RuleNumbers<'_, R> {
    fn apply(&mut self, state: u32, attempt: Attempt) -> Option<(u32, u32)> {
        let (next, added) = self.rule.apply(&self.states[state as usize], attempt)?;
        let number = self.numbers.entry(next).or_insert_with_key(|next| {
            self.states.push(next.clone());
            self.states.len() as u32 - 1
        });
        Some((*number, added))
    }
}
