//! The graph of the walker's states, reduced for questions of reachability.
//!
//! The checker asks whether the goal can be reached, and never how soon. So it may merge any states that can reach each
//! other. Each file here merges one kind.
//!
//! | What multiplies the states | How they are merged | File |
//! |---|---|---|
//! | The facing, and the time | A state is replaced by a canonical one, called a *node* | `canonical` |
//! | The phases of distant hazards | Only the period of the hazards nearby counts | `periods` |
//! | Cells of bare floor | A connected *area* of floor counts as one cell | `areas` |
//! | Doors, stairs and levers that lead back | A strongly connected component of nodes is one *region* | `regions` |
//! | Sets of keys and coins | A region is taken to hold every *collectible* that lies in it | `collectibles` |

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
