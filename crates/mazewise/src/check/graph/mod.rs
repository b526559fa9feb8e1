//! The walker's states as a graph, made as small as it can be while no one asks how long anything takes.
//!
//! | Factor | Cure | File |
//! |---|---|---|
//! | Cells of bare floor | Those that touch are one *area* | `areas` |
//! | The time | Only its phase counts, and only beside a hazard | `periods`, `graph` |
//! | Doors, stairs and levers that lead back | States that can reach each other are one *region* | `regions` |
//! | Sets of keys and coins | A region takes all the *collectibles* that lie in it | `collectibles` |

mod areas;
mod canonical;
mod collectibles;
mod components;
mod periods;
mod regions;

pub(super) use canonical::{Move, StateGraph};
pub(super) use collectibles::{Collectible, Collectibles};
pub(super) use periods::Periods;
pub(super) use regions::Regions;
