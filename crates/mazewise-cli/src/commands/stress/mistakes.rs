//! Mistakes that learners are known to make, each as a model that can say whether it would give some reply.
//!
//! They pick the mazes on which a mistake is sure to show, and they name it when a program's answers match.

mod grid;
mod output;
mod rest;
mod search;
mod shrink;
mod traps;

use std::rc::Rc;

use mazewise::Format;
use mazewise_judge::{Problem, Slip};

use self::grid::{Grid, NO_ROUTE};
use super::case::{Case, tidied};
use crate::words::Message;

const MOST_SIZE_MODELLED: usize = 30;

/// Whether a program that makes a mistake could print this. `None` is for one that didn't end well.
type Model = Box<dyn Fn(&Case, Option<&str>) -> bool>;

pub struct Mistake {
    /// Follows "your answers match".
    name: Message,
    /// The ways to make it, whose answers may differ.
    models: Vec<Model>,
    /// Whether it takes a hunt to find a maze on which it shows.
    pub is_rare: bool,
    pub needs_no_route: bool,
}

impl Mistake {
    /// A mistake in the search for a contest maze, made by `solve` with any one of the `ways`.
    fn in_search<Way: 'static>(
        format: Format,
        name: &'static str,
        ways: impl IntoIterator<Item = Way>,
        solve: fn(&Grid, &Way) -> Option<u64>,
    ) -> Self {
        let model = |way: Way| -> Model {
            Box::new(move |case, reply| match solve(&Grid::new(format, &case.instances[0]), &way) {
                Some(time) => number(reply) == Some(time as i64),
                // The statement of `shrink` promises a route, so a program that finds none may do anything.
                None if format == Format::Shrink => number(reply).is_none_or(|answer| answer <= 0),
                None => number(reply) == Some(NO_ROUTE),
            })
        };
        Self {
            name: Message::new(name),
            models: ways.into_iter().map(model).collect(),
            is_rare: true,
            needs_no_route: false,
        }
    }

    fn of_slip(problem: &Problem, slip: Slip) -> Self {
        let shared = Rc::new((problem.clone(), slip));
        let model = |way| -> Model {
            let shared = shared.clone();
            Box::new(move |case, reply| {
                let output = shared.1.output(&shared.0, &case.instances, way).map(|output| tidied(&output));
                case.follows_rules && reply.is_some() && output.as_deref().is_none_or(|output| Some(output) == reply)
            })
        };
        let slip = &shared.1;
        Self {
            name: slip.name.clone(),
            models: (0..slip.ways()).map(model).collect(),
            is_rare: true,
            needs_no_route: false,
        }
    }

    /// Whether it gives a wrong answer, whichever way it is made.
    pub fn shows_on(&self, case: &Case) -> bool {
        self.models.iter().all(|model| !model(case, Some(&case.expected)))
    }
}

/// A judge compares text, so `+2` and `02` aren't 2.
fn number(reply: Option<&str>) -> Option<i64> {
    reply?.parse().ok().filter(|number: &i64| Some(&*number.to_string()) == reply)
}

pub fn known(problem: &Problem) -> Vec<Mistake> {
    let mut mistakes = match problem.format() {
        Some(Format::Shrink) => shrink::mistakes(),
        Some(Format::Traps) => traps::mistakes(),
        Some(_) => rest::mistakes(),
        None => problem.slips().into_iter().map(|slip| Mistake::of_slip(problem, slip)).collect(),
    };
    mistakes.extend(output::mistakes());
    mistakes
}

/// The mistakes that explain every reply so far.
pub struct Suspects {
    mistakes: Vec<Mistake>,
    right: usize,
    wrong: usize,
}

impl Suspects {
    pub fn new(problem: &Problem) -> Self {
        Self { mistakes: known(problem), right: 0, wrong: 0 }
    }

    pub fn hear(&mut self, case: &Case, reply: Option<&str>) {
        // The models are too slow for a large maze, and a known mistake would have shown on a small one first.
        if case.size() > MOST_SIZE_MODELLED {
            self.mistakes.clear();
        }
        *(if reply == Some(&case.expected) { &mut self.right } else { &mut self.wrong }) += 1;
        self.mistakes.retain_mut(|mistake| {
            mistake.models.retain(|model| model(case, reply));
            !mistake.models.is_empty()
        });
    }

    pub fn would_fail(&self, case: &Case) -> bool {
        self.mistakes.iter().any(|mistake| mistake.shows_on(case))
    }

    pub fn is_empty(&self) -> bool {
        self.mistakes.is_empty()
    }

    /// The only suspect, if there is enough evidence to rule out chance.
    pub fn verdict(&self) -> Option<Message> {
        match self.mistakes.as_slice() {
            [only] if self.wrong >= 2 && self.right + self.wrong >= 10 => Some(only.name.clone()),
            _ => None,
        }
    }
}
