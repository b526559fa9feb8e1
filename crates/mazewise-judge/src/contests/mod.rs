//! The families of the three contests, which are drawn with their rules in mind.

mod bodies;
mod shields;

use std::ops::RangeInclusive;

use crate::dice::Dice;
use crate::sketch::Sketch;
use crate::{Family, Instance, Problem, walls};
use mazewise_core::error::Error;
use mazewise_core::format::Format;
use mazewise_core::maze::MOST_NUMBER;

const MOST_SIZE: u32 = 30_000;

/// Makes the text of a `shrink`, `traps` or `rest` maze. The same settings give the same text on every platform.
///
/// In `traps` the two corners are floor. In the others the 5×5 body has room at both ends, except in a `rest` maze
/// that is [`Family::Cramped`] or smaller than 6×6. Only [`Family::NoRoute`] has no route.
///
/// ```
/// # mod mazewise { pub use {mazewise_core::*, mazewise_judge as generate}; }
/// use mazewise::generate::{Family, Generator};
/// use mazewise::{Format, Maze};
///
/// let text = Generator::new(Format::Traps)?.seed(7).size(6).ticks(3).family(Family::Edge).text()?;
/// assert!(text.starts_with("6 3\n"));
/// assert!(text.parse::<Maze>()?.solve()?.time().is_some());
/// # Ok::<(), mazewise::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(crate) problem: Problem,
    pub(crate) format: Format,
    pub(crate) seed: u64,
    pub(crate) size: u32,
    pub(crate) ticks: Option<u64>,
    pub(crate) family: Family,
}

impl Generator {
    /// A generator of [`Family::Random`] mazes of size 15, with seed 0. Fails unless the format is a contest's.
    pub fn new(format: Format) -> Result<Self, Error> {
        let Some(problem) = Problem::bundled().find(|problem| problem.format() == Some(format)) else {
            return Err(Error::new(format!("`{format}` is not a contest format"), "use `shrink`, `traps` or `rest`"));
        };
        Ok(Self { problem, format, seed: 0, size: 15, ticks: None, family: Family::Random })
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of rows and columns, which may go past the contest's bound, up to 30,000.
    pub fn size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// Sets the header's second number. Otherwise it is picked to suit the family, within the contest's bounds.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks: Some(ticks), ..self }
    }

    /// Sets the kind of maze.
    pub fn family(self, family: Family) -> Self {
        Self { family, ..self }
    }

    /// The sizes that the contest allows, from the least that holds both ends.
    pub fn contest_sizes(&self) -> RangeInclusive<u32> {
        self.problem.sizes()
    }

    /// The values that the contest allows for the header's second number.
    pub fn contest_ticks(&self) -> RangeInclusive<u64> {
        self.problem.ticks()
    }

    /// The maze, as a judge would give it to a program. Fails if the family has no maze with these settings.
    pub fn text(&self) -> Result<String, Error> {
        Ok(self.problem.write(&[self.instance()?]))
    }

    pub(crate) fn instance(&self) -> Result<Instance, Error> {
        self.validate()?;
        let mut dice = Dice::new(self.seed);
        let wants_route = self.family != Family::NoRoute;
        let mut last = None;
        for _ in 0..if self.size <= 1000 { 60 } else { 3 } {
            let drawn = match self.format {
                Format::Traps => shields::draw(self, &mut dice),
                _ => bodies::draw(self, &mut dice),
            };
            match drawn {
                Some(sketch) if sketch.time(&self.problem)?.is_some() == wants_route => {
                    return self.finish(sketch, &mut dice);
                }
                drawn => last = drawn.or(last),
            }
        }
        let mut sketch = last.filter(|_| wants_route).ok_or_else(|| self.too_small())?;
        walls::dig(&mut sketch, &mut dice);
        self.finish(sketch, &mut dice)
    }

    fn finish(&self, mut sketch: Sketch, dice: &mut Dice) -> Result<Instance, Error> {
        if self.picks_edge_ticks() {
            bodies::move_to_edge(self, &mut sketch, dice)?;
        }
        Ok(sketch.instance())
    }

    fn picks_edge_ticks(&self) -> bool {
        (self.format, self.family) == (Format::Shrink, Family::Edge)
    }

    fn validate(&self) -> Result<(), Error> {
        let (format, family, least) = (self.format, self.family, *self.contest_sizes().start());
        let (message, help) = if !(least..=MOST_SIZE).contains(&self.size) {
            let message = format!("can't make a `{format}` maze of size {}", self.size);
            (message, format!("give a size from {least} to {MOST_SIZE}"))
        } else if self.ticks > Some(MOST_NUMBER) {
            ("the ticks are too many".into(), "the limit is 10^18".into())
        } else if !Family::of(format).contains(&family) {
            let names: Vec<_> = Family::of(format).iter().map(Family::to_string).collect();
            (format!("`{format}` has no `{family}` family"), format!("use one of `{}`", names.join("`, `")))
        } else if self.picks_edge_ticks() && self.ticks.is_some() {
            ("an `edge` maze of `shrink` works out its own ticks".into(), "leave the ticks out".into())
        } else {
            return Ok(());
        };
        Err(Error::new(message, help))
    }

    fn too_small(&self) -> Error {
        let (ticks, other) = match self.ticks {
            Some(ticks) => (format!(" with {ticks} for its ticks"), ", or leave the ticks out"),
            None => (String::new(), ""),
        };
        Error::new(
            format!("`{}` has no `{}` maze of size {}{ticks}", self.format, self.family, self.size),
            format!("give a larger size{other}"),
        )
    }

    fn most_ticks(&self) -> u32 {
        *self.contest_ticks().end() as u32
    }

    /// The caller's ticks, or else a draw from `range`, kept within the contest's bounds.
    fn ticks_in(&self, range: RangeInclusive<u32>, dice: &mut Dice) -> u64 {
        let [least, most] = [*range.start(), *range.end()].map(|ticks| ticks.clamp(1, self.most_ticks()));
        self.ticks.unwrap_or_else(|| dice.within(least..=most).into())
    }

    /// Mostly few enough to run out on the way, and sometimes an extreme.
    fn any_ticks(&self, dice: &mut Dice) -> u64 {
        let (most, size) = (self.most_ticks(), self.size);
        let ranges = [1..=1, most..=most, 1..=most, 1..=size, 1..=size, 2..=size.max(2), 1..=size / 2, 2..=4];
        self.ticks_in(dice.pick(&ranges), dice)
    }
}
