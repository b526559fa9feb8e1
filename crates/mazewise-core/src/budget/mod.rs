//! The general search's [budget](mazewise_search::budget), with what only the engines for mazes need.

mod ablation;
mod thresholds;

use std::ops::Deref;
use std::sync::Arc;

pub(crate) use ablation::is_enabled;
use mazewise_search::budget;
pub use mazewise_search::budget::{Dictionary, Lease, Limit, Limits, Meter, Table};
pub(crate) use thresholds::Thresholds;

use crate::grid::Shape;

pub struct Budget<'a>(budget::Budget<'a>);

impl<'a> Deref for Budget<'a> {
    type Target = budget::Budget<'a>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a> Budget<'a> {
    pub const WHOLE_STATE: u64 = budget::Budget::WHOLE_STATE;

    pub fn new(limits: &'a Limits, meter: Arc<Meter>) -> Self {
        Self(budget::Budget::new(limits, meter))
    }

    pub fn thresholds(&self) -> &Thresholds {
        let tuning = self.limits().tuning.as_ref().filter(|_| cfg!(test));
        tuning.and_then(|tuning| tuning.downcast_ref()).unwrap_or(&Thresholds::USUAL)
    }

    /// Counts `planes` bit planes that the caller is about to make.
    pub fn lease_planes(&self, shape: Shape, planes: usize) -> Result<Lease, Limit> {
        let bytes = shape.len() / 8 * planes;
        let lease = self.lease(bytes)?;
        self.spend_on_bytes(bytes)?;
        Ok(lease)
    }
}
