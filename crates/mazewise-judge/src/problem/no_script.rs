//! Stands in for `script.rs` in a build that can't run scripts.

use mazewise_core::{Limits, told};

use super::answer::{Searches, Unanswered};
use super::{Instance, Problem};

impl Problem {
    pub(crate) fn scripted(&self, _: &Instance, _: &Limits) -> Result<Box<dyn Searches>, Unanswered> {
        Err(told!("problem-no-scripts", "problem-fix-no-scripts").into())
    }

    pub(crate) fn answer_forgetting(&self, _: u64, _: &Instance, _: usize, _: &[usize]) -> Option<String> {
        None
    }

    pub(crate) fn field_names(&self) -> Vec<String> {
        Vec::new()
    }
}
