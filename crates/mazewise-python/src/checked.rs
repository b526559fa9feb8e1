//! What `check` found, as plain values.

use mazewise::{Finding, Report};
use pyo3::prelude::*;

use crate::answer::{Answer, Number};
use crate::engine::{Pair, pair};

/// A kind, a cell, a route, a sentence and a start.
type PlainFinding = (&'static str, Option<Pair>, Option<String>, String, Option<Pair>);
/// A route, a time, a cell, a sentence and a start.
type PlainSoftLock = (String, Number, Pair, String, Pair);
/// A kind, a cell, a sentence and a name.
type PlainUnreached = (&'static str, Pair, String, Option<String>);

#[pyclass(frozen, module = "mazewise._native")]
pub struct Checked(pub Report);

#[pymethods]
impl Checked {
    /// The solution, the best time, and the limit that stopped a search.
    fn summary(&self) -> (Answer, Option<Number>, Option<String>) {
        (Answer(self.0.solution().clone()), self.0.time().map(Number::from), self.0.limit().map(|it| it.to_string()))
    }

    /// Whether it failed, was eased, has the quickest soft-lock, and has every one.
    fn flags(&self) -> (bool, bool, bool, bool) {
        (self.0.failed(), self.0.eased(), self.0.has_quickest_softlock(), self.0.has_every_softlock())
    }

    fn softlocks(&self) -> Vec<PlainSoftLock> {
        let ways = self.0.softlocks().iter();
        ways.map(|it| (it.route().to_string(), it.time().into(), pair(it.cell()), it.to_string(), pair(it.start())))
            .collect()
    }

    /// What is unmet, and the warnings.
    fn findings(&self) -> [Vec<PlainFinding>; 2] {
        let plain = |it: &Finding| {
            (it.kind, it.cell.map(pair), it.route.as_ref().map(ToString::to_string), it.to_string(), it.start.map(pair))
        };
        [self.0.unmet(), self.0.warnings()].map(|findings| findings.iter().map(plain).collect())
    }

    fn unreached(&self) -> Option<Vec<PlainUnreached>> {
        let things = self.0.unreached()?.iter();
        Some(things.map(|it| (it.kind, pair(it.cell), it.to_string(), it.name.clone())).collect())
    }
}
