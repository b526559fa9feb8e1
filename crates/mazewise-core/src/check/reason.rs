//! Why there is no route: how near the walker gets, and a change that would open the way.

use super::allowance::{Allowance, GivenUp};
use super::approach::Approach;
use super::change;
use super::facts::Cause;
use super::trials::{Remedy, Trials};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::route::Route;
use crate::time::Time;

/// Why a maze has no route. It prints as a sentence, such as "the shield needs 4 ticks and has 3".
#[derive(Clone, Debug)]
pub struct Reason {
    nearest: Cell,
    route: Route,
    is_nearest_proved: bool,
    change: Result<Option<Remedy>, GivenUp>,
}

impl Reason {
    /// The cell that the walker can reach that is nearest to a goal, or to a key that it must collect and can't,
    /// and a quickest route to it. `None` if the search for it was given up.
    pub fn approach(&self) -> Option<(Cell, &Route)> {
        self.is_nearest_proved.then_some((self.nearest, &self.route))
    }

    /// The cell of the [`approach`](Self::approach), or the start if there is none.
    pub fn nearest(&self) -> Cell {
        self.nearest
    }

    /// A quickest route to [`nearest`](Self::nearest).
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The maze after the one change that the sentence names, and its least time. `None` if none was found.
    pub fn mended(&self) -> Option<(&Maze, Time)> {
        self.change().map(|change| (&change.maze, change.time))
    }

    pub(crate) fn cause(&self) -> Option<(&Cause, Time)> {
        self.change().map(|change| (&change.cause, change.time))
    }

    /// Whether a change that would open the way may have been missed for want of time.
    pub(crate) fn was_given_up(&self) -> bool {
        self.change.is_err()
    }

    fn change(&self) -> Option<&Remedy> {
        self.change.as_ref().ok()?.as_ref()
    }

    pub(super) fn find(maze: &Maze, start: Cell, allowance: &Allowance) -> Self {
        let approach = Approach::find(maze, start, allowance).ok();
        let change = change::find(&Trials { maze, start, approach: approach.as_ref(), allowance });
        let is_nearest_proved = approach.is_some();
        let (nearest, route) =
            approach.map_or((start, Route::default()), |approach| (approach.nearest, approach.route));
        Self { nearest, route, is_nearest_proved, change }
    }
}
