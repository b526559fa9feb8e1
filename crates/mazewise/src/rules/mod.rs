//! What one action does to a walker. Replays and the search over whole states both go through [`step`].

mod body;
mod effect;
mod energy;
mod finish;
mod hazards;
mod items;
mod pickups;
mod room;
mod state;
mod step;

pub(crate) use body::{can_rest, next_shrink, size};
pub(crate) use effect::{Effect, Witness};
pub(crate) use finish::{Unfinished, in_time, latest, unfinished};
pub(crate) use hazards::{covers_trap, periods_at};
pub(crate) use items::{CustomRules, Customs, Ledger, has_item, has_key};
pub(crate) use state::{Hazard, Refusal, State};
pub(crate) use step::{begin, step, wait};
