//! The walker's states as a graph, made as small as it can be while no one asks how long anything takes.
//!
//! | Factor | Cure | File |
//! |---|---|---|
//! | Cells of bare floor | Those that touch are one *place* | `places` |
//! | The time | Only its phase counts, and only beside a hazard | `zones`, `spots` |
//! | Doors, stairs and levers that lead back | States that can reach each other are one *region* | `regions` |
//! | Sets of keys and coins | A region takes all the *boons* that lie in it | `boons` |

mod boons;
mod components;
mod places;
mod regions;
mod spots;
mod zones;

pub(super) use boons::{Boon, Boons};
pub(super) use regions::Regions;
pub(super) use spots::{Move, Spots};
pub(super) use zones::Zones;
