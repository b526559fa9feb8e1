//! Makes inputs and their right answers, by a problem's own rules or by a reference program.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use mazewise::generate::Family;
use mazewise::{Error, Limits};
use mazewise_core::told;
use mazewise_judge::{Instance, Problem, Unanswered};

use super::case::{Case, Recipe, tidied};
use super::program::{Allowed, Ending, Program};
use crate::failure::Failure;

const FOR_A_REFERENCE: Allowed =
    Allowed { time: Duration::from_secs(60), memory: u64::MAX, stack: 1 << 30, output: 1 << 28 };

pub struct Source {
    pub problem: Problem,
    pub reference: Option<Program>,
}

impl Source {
    pub fn new(problem: Problem, reference: Option<&str>) -> Result<Self, Failure> {
        Ok(Self { problem, reference: reference.map(reference_program).transpose()? })
    }

    pub fn instances(&self, recipe: &Recipe) -> Result<Vec<Instance>, Failure> {
        // Drawing passes over a maze that can't be answered, but a coach must hear that the reference program failed.
        let crash = OnceCell::new();
        let ask = |input: &str| match crash.get() {
            Some(error) => Err(Error::clone(error)),
            None => self.reference_output(input).map_err(|error| crash.get_or_init(|| error).clone()),
        };
        let draw = |seed, size, family, ticks| {
            self.problem.draw_with(seed, size, family, ticks, self.reference.as_ref().map(|_| &ask as _))
        };
        let earlier =
            (1..recipe.cases).map(|nth| draw(!recipe.seed ^ (nth << 40), recipe.size.min(8), Family::Random, None));
        let drawn: Result<_, Error> =
            earlier.chain([draw(recipe.seed, recipe.size, recipe.family, recipe.ticks)]).collect();
        crash.get().map_or(Ok(()), |error| Err(of_reference(error)))?;
        Ok(drawn?)
    }

    /// Fails with [`Failure::Input`] if the family has no such maze.
    pub fn case(&self, recipe: &Recipe) -> Result<Case, Failure> {
        // A reference program may know of rules that the problem file hasn't got, and so find no route.
        let needs_route = self.problem.has_route() && recipe.family != Family::NoRoute;
        for redraws in 0..20 {
            let case = self.answered(self.instances(&Recipe { seed: recipe.seed ^ (redraws << 48), ..*recipe })?)?;
            if !needs_route || !case.lacks_route.contains(&true) {
                return Ok(case);
            }
        }
        Err(told!("error-no-maze", "fix-no-maze", size = recipe.size).into())
    }

    fn reference_output(&self, input: &str) -> Result<String, Error> {
        let Some(reference) = &self.reference else { return Ok(String::new()) };
        let run = reference.run(input, FOR_A_REFERENCE)?;
        if !matches!(run.ending, Ending::Exited(status) if status.success()) {
            let opening = Vec::from_iter(input.lines().take(10).map(|line| &line[..line.len().min(40)])).join(" / ");
            return Err(told!("reference-failed", "reference-fix", input = opening));
        }
        Ok(run.output)
    }

    pub fn answered(&self, instances: Vec<Instance>) -> Result<Case, Failure> {
        if self.reference.is_none() {
            return self.by_own_rules(instances);
        }
        let output = self.reference_output(&self.problem.write(&instances)).map_err(|error| of_reference(&error))?;
        let case = Case::new(&self.problem, instances, &output);
        let follows_rules = match self.problem.takes_any_route() {
            _ if !self.problem.knows_rules() => false,
            true => self.problem.accepts(&case.instances, &output),
            false => {
                self.problem.answer(&case.instances, &Limits::new()).is_ok_and(|own| tidied(&own) == case.expected)
            }
        };
        Ok(Case { follows_rules, ..case })
    }

    pub fn by_own_rules(&self, instances: Vec<Instance>) -> Result<Case, Failure> {
        self.problem.check_complete()?;
        match self.problem.answer(&instances, &Limits::new()) {
            Ok(answer) => Ok(Case::new(&self.problem, instances, &answer)),
            Err(Unanswered::Limit(_)) => Err(Failure::usage(say!("stress-no-memory"), say!("stress-fix-no-memory"))),
            Err(Unanswered::Error(error)) => Err(error.into()),
        }
    }
}

fn of_reference(error: &Error) -> Failure {
    let [cause, fix] = error.in_language(crate::words::language());
    Failure::usage(cause, fix)
}

/// No shell is used, so a command is split at its spaces unless it is the name of a file.
fn reference_program(command: &str) -> Result<Program, Error> {
    let is_one_word = Path::new(command).is_file() || command.trim().is_empty();
    let words: Vec<OsString> =
        if is_one_word { vec![command.into()] } else { command.split_whitespace().map(Into::into).collect() };
    Program::new(&words)
}
