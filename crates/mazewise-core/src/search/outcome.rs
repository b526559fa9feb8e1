//! What an engine returns.

use crate::budget::Limit;
use crate::route::Route;

/// A least time, in the maze's units, and a route if one was asked for.
#[derive(Debug)]
pub(crate) struct Found {
    pub time: u64,
    pub route: Option<Route>,
}

/// `Ok(None)` is a proof that there is no route.
pub(crate) type Outcome = Result<Option<Found>, Limit>;
