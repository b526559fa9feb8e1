//! Routes, their text form, and their replay through the rules.

mod account;
mod chronicle;
pub mod facts;
mod history;
mod replay;
mod text;
mod trace;

pub use history::History;
pub use replay::Played;
pub use trace::{Event, EventKind, Step, Trace, Violation, Visit};

use crate::action::Action;
use crate::grid::Cell;

/// A sequence of actions, run-length encoded.
///
/// It prints as `right*2 down wait*8`, and parses from that or from the letters `UDLRW`.
///
/// ```
/// # use mazewise_core as mazewise;
/// use mazewise::Route;
///
/// let route: Route = "RRDWW".parse()?;
/// assert_eq!(route.to_string(), "right*2 down wait*2");
/// # Ok::<(), mazewise::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route {
    runs: Vec<(Action, u64)>,
}

impl Route {
    pub(crate) const EMPTY: Self = Self { runs: Vec::new() };

    /// Each action, and how many times in a row it is taken.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (Action, u64)> + ExactSizeIterator + '_ {
        self.runs.iter().copied()
    }

    /// Appends `action`, `count` times.
    #[inline]
    pub fn push(&mut self, action: Action, count: u64) {
        match self.runs.last_mut() {
            _ if count == 0 => {}
            Some((last, run)) if *last == action => *run = run.saturating_add(count),
            _ => self.runs.push((action, count)),
        }
    }

    /// Appends moves by their numbers. A winding route turns at random, so runs are found without branches.
    pub(crate) fn extend_moves(&mut self, numbers: &[u8]) {
        let (mut starts, mut count) = (vec![0; numbers.len() + 1], 0);
        for at in 1..numbers.len() {
            starts[count + 1] = at;
            count += usize::from(numbers[at] != numbers[at - 1]);
        }
        let Some(end) = starts.get_mut(count + 1) else { return };
        *end = numbers.len();
        let mut runs = starts[..count + 2]
            .windows(2)
            .map(|run| (Action::ALL[usize::from(numbers[run[0]]) % 8], (run[1] - run[0]) as u64));
        runs.next().into_iter().for_each(|(action, length)| self.push(action, length));
        self.runs.extend(runs);
    }

    pub(crate) fn into_runs(self) -> Vec<(Action, u64)> {
        self.runs
    }

    /// Drops the runs that are empty, and joins those that repeat an action.
    pub(crate) fn of_runs(mut runs: Vec<(Action, u64)>) -> Self {
        runs.retain(|&(_, count)| count > 0);
        runs.dedup_by(|next, last| (next.0 == last.0).then(|| last.1 += next.1).is_some());
        Self { runs }
    }

    /// Searches find a route from its end.
    pub(crate) fn reversed(mut self) -> Self {
        self.runs.reverse();
        self
    }

    /// `start`, then one cell for each move. Only for a route that stays on the map.
    pub(crate) fn path(&self, start: Cell) -> Vec<Cell> {
        let moves = || self.runs().filter(|(action, _)| action.is_move());
        let mut path = Vec::with_capacity(1 + moves().map(|(_, count)| count as usize).sum::<usize>());
        let mut cell = start;
        path.push(cell);
        for (action, count) in moves() {
            path.extend((0..count as usize).map(|_| {
                cell = cell.after(action);
                cell
            }));
        }
        path
    }
}

impl FromIterator<Action> for Route {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        let mut route = Self::default();
        actions.into_iter().for_each(|action| route.push(action, 1));
        route
    }
}
