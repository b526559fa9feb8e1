//! Measures a maze that has been drawn.

use mazewise_core::{Error, Limits, told};

use crate::problem::{Instance, Problem, Unanswered};

/// Runs a program that has the right answers on an input, for a problem whose rules aren't known.
pub type Reference<'a> = &'a dyn Fn(&str) -> Result<String, Error>;

/// Tells how long a maze's best route is, by the problem's rules or else by a reference program.
pub(crate) struct Oracle<'a> {
    pub problem: &'a Problem,
    pub reference: Option<Reference<'a>>,
    pub knows_rules: bool,
}

impl Oracle<'_> {
    /// A maze that takes much more than the judge allows is of no use to it.
    fn limits(&self) -> Limits {
        Limits::new().memory((2 * self.problem.judge_limits().1).clamp(256, 4096) << 20)
    }

    /// `None` if there is no route. Of a table it is the longest time, and of queries the sum of the first few.
    pub fn time(&self, instance: &Instance) -> Result<Option<f64>, Error> {
        let problem = self.problem;
        if let Some(reference) = self.reference {
            let output = reference(&problem.write(std::slice::from_ref(instance)))?;
            let numbers = output.split_whitespace().filter_map(|word| word.parse().ok());
            return Ok((output.trim() != problem.spelled(1, None).trim()).then(|| numbers.fold(0.0, f64::max)));
        } else if !self.knows_rules {
            return Ok(Some(0.0));
        }
        let time = |(_, question): (u64, Instance)| {
            let searches = problem.searches(&question, &self.limits())?;
            let found = match problem.layout.wording.table {
                Some(table) => searches
                    .times(table)?
                    .into_iter()
                    .flatten()
                    .flatten()
                    .max_by(|a, b| a.time.as_f64().total_cmp(&b.time.as_f64())),
                None => searches.time()?,
            };
            Ok(found.map(|found| found.time.as_f64()))
        };
        let times: Result<Vec<_>, Unanswered> =
            problem.questions(std::slice::from_ref(instance)).take(3).map(time).collect();
        match times {
            Ok(times) => Ok(times.into_iter().flatten().reduce(|sum, time| sum + time)),
            Err(Unanswered::Error(error)) => Err(error),
            Err(Unanswered::Limit(_)) => Err(told!("problem-too-hard", "problem-fix-too-hard")),
        }
    }

    pub fn states(&self, instance: &Instance) -> Option<u64> {
        self.problem.searches(instance, &self.limits()).ok()?.states()
    }
}
