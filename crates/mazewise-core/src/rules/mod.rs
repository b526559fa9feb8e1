//! What one action does to a walker. Replays and the search over whole states both go through `step`.

mod blocks;
mod body;
mod counters;
mod custom_states;
mod effect;
mod energy;
mod finish;
mod hazards;
mod items;
mod pickups;
mod replay_store;
mod room;
mod state;
mod step;
mod store;

pub(crate) use blocks::can_slide;
pub(crate) use body::{can_rest, next_shrink, size};
pub(crate) use counters::is_fading;
pub(crate) use custom_states::{CustomRules, CustomStates};
pub use effect::{Effect, Gait, Witness};
pub use finish::{Unfinished, in_time, latest, unfinished};
pub(crate) use hazards::{closing_time, covers_trap, is_safe_for_ever, later_opening, periods_at};
pub(crate) use items::{has_item, has_key};
pub(crate) use replay_store::ReplayStore;
pub(crate) use room::{check_edges, is_fenced};
pub use state::{Hazard, Refusal, State};
pub use step::{begin, step, time_of, wait};
pub(crate) use step::{follow, put_off};
pub(crate) use store::{StatePart, StateStore, Usable};
