//! Which mazes a program is tested on. A test set for a judge is made of the same ones.
//!
//! The core holds, most telling first: the worst case; for each known mistake, small mazes on which it is sure to
//! show; the extremes; and every family at several sizes. Extra small mazes look for mistakes that nobody listed.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use clap::Args;
use mazewise::generate::Family;
use mazewise::{Format, Limits};
use mazewise_judge::Instance;

use super::case::{Case, Recipe, tidied};
use super::mistakes;
use super::program::{Allowed, Ending, Program};
use crate::failure::Failure;
use mazewise_judge::Problem;

const WITNESSES_EACH: usize = 3;
/// Ends the hunt for witnesses when `--max-size` leaves no room for one.
const MOST_WITNESS_TRIES: usize = 4000;
/// Every family fits a larger size than this, so such a maze needn't be made just to find out.
const SURELY_FITS: u32 = 40;
/// The usual solution to `shrink` queues every cell again for each tick of waiting. It should pass, in Python too
/// while mazes are small, so these bound the ticks times the cells of a small maze and the ticks of a large one.
const MOST_WAITING: u64 = 30_000;
const MOST_TICKS_WHEN_LARGE: u32 = 100;

const FOR_A_REFERENCE: Allowed =
    Allowed { time: Duration::from_secs(60), memory: u64::MAX, stack: 1 << 30, output: 1 << 28 };

fn waits_too_long(Instance { size: [size, _], numbers, .. }: &Instance) -> bool {
    numbers[0] > *size as u64 && numbers[0] * (size - 4).pow(2) as u64 > MOST_WAITING
}

#[derive(Args)]
pub struct SuiteFlags {
    /// shrink, traps, rest, a bundled problem's name or number, or a problem file
    #[arg(value_name = "PROBLEM")]
    pub problem: String,
    /// Take the right answers from this program, such as ./std or "python3 std.py"
    #[arg(long, value_name = "PROGRAM")]
    pub reference: Option<String>,
    /// The same seed gives the same mazes [default: a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many mazes [default: 20 to 50 in a test set; `stress` adds small ones for 3 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub count: Option<u32>,
    /// The size of the largest maze [default: the statement's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000))]
    pub max_size: Option<u32>,
    /// Also use shrink mazes that have no route, and expect -1; the statement doesn't say what to print
    #[arg(long)]
    pub no_route: bool,
}

impl SuiteFlags {
    pub fn seed(&mut self) -> u64 {
        *self.seed.get_or_insert_with(|| RandomState::new().hash_one(()) % 1_000_000)
    }

    /// The core and `extras` more mazes, unless the count is given.
    pub fn suite(&mut self, problem: Problem, extras: usize) -> Result<Suite, Failure> {
        let mut families = problem.families();
        families.retain(|&family| family != Family::NoRoute || !problem.has_route() || self.no_route);
        let (least, most) = problem.sizes().into_inner();
        let largest = self.max_size.unwrap_or(most);
        if largest < least {
            return Err(wrong_size(&problem, largest));
        }
        let small = match problem.format() {
            Some(Format::Traps) => 6,
            Some(_) => 11,
            None => least.max(8),
        };
        let reference = self.reference.as_deref().map(reference_program).transpose()?;
        if reference.is_none() {
            problem.check_complete()?;
        }
        let (seed, small, most_ticks) = (self.seed(), largest.min(small), *problem.ticks().end());
        let mut suite = Suite {
            problem,
            reference,
            seed,
            most_ticks,
            families,
            least,
            small,
            largest,
            drawn: 0,
            entries: Vec::new(),
        };
        suite.add_core()?;
        let count = self.count.map_or(suite.entries.len() + extras, |count| count as usize);
        suite.add_extras(count)?;
        suite.entries.truncate(count);
        suite
            .entries
            .sort_by_key(|entry| if entry.role == Purpose::Extra { (small, 1) } else { (entry.recipe.size, 0) });
        Ok(suite)
    }
}

pub fn wrong_size(problem: &Problem, size: u32) -> Failure {
    let (least, most) = problem.sizes().into_inner();
    Failure::usage(say!("gen-size", size = size), say!("gen-fix-size", least = least, most = most))
}

/// No shell is used, so a command is split at its spaces unless it is the name of a file.
fn reference_program(command: &str) -> Result<Program, Failure> {
    let is_one_word = Path::new(command).is_file() || command.trim().is_empty();
    let words: Vec<OsString> =
        if is_one_word { vec![command.into()] } else { command.split_whitespace().map(Into::into).collect() };
    Program::new(&words)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Shows a known mistake.
    Witness,
    Core,
    Extra,
}

/// A maze that is made only when its turn comes, since a wrong program never reaches the large ones.
#[derive(Clone)]
pub struct Test {
    pub role: Purpose,
    pub recipe: Recipe,
}

pub struct Suite {
    pub problem: Problem,
    reference: Option<Program>,
    pub seed: u64,
    /// Small mazes first.
    pub entries: Vec<Test>,
    most_ticks: u64,
    pub families: Vec<Family>,
    least: u32,
    /// The size within which every known mistake shows.
    small: u32,
    largest: u32,
    drawn: u64,
}

impl Suite {
    pub fn case(&self, recipe: &Recipe) -> Result<Case, Failure> {
        // Only the reference program can say whether a maze has the route that the statement promises.
        let needs_route = self.problem.has_route() && recipe.family != Family::NoRoute;
        for redraws in 0..100 {
            let family = if redraws < 20 { recipe.family } else { Family::Open };
            let recipe = Recipe { seed: recipe.seed ^ (redraws << 48), family, ..*recipe };
            let case = self.answered(recipe.instances(&self.problem)?)?;
            if !needs_route || !case.lacks_route.contains(&true) {
                return Ok(case);
            }
        }
        Err(Failure::usage(say!("error-no-maze", size = recipe.size), say!("fix-no-maze")))
    }

    pub fn answered(&self, instances: Vec<Instance>) -> Result<Case, Failure> {
        let Some(reference) = &self.reference else { return self.by_own_rules(instances) };
        let run = reference.run(&self.problem.write(&instances), FOR_A_REFERENCE)?;
        let case = Case::new(&self.problem, instances, &run.output);
        if !matches!(run.ending, Ending::Exited(status) if status.success()) {
            let opening =
                Vec::from_iter(case.input.lines().take(10).map(|line| &line[..line.len().min(40)])).join(" / ");
            return Err(Failure::usage(say!("reference-failed", input = opening), say!("reference-fix")));
        }
        let follows_rules = self.own_answer(&case.instances).is_ok_and(|own| tidied(&own) == case.expected);
        Ok(Case { follows_rules, ..case })
    }

    fn own_answer(&self, instances: &[Instance]) -> Result<String, Failure> {
        let answer = self.problem.check_complete().and_then(|()| self.problem.answer(instances, &Limits::new()))?;
        answer.map_err(|_| Failure::usage(say!("stress-no-memory"), say!("stress-fix-no-memory")))
    }

    fn by_own_rules(&self, instances: Vec<Instance>) -> Result<Case, Failure> {
        let answer = self.own_answer(&instances)?;
        Ok(Case::new(&self.problem, instances, &answer))
    }

    /// The mazes that best tell the known mistakes apart, then some others to guard against a chance likeness.
    pub fn probes(&self) -> impl Iterator<Item = &Test> {
        let with = |role| self.entries.iter().filter(move |entry| entry.role == role);
        with(Purpose::Witness).chain(with(Purpose::Extra).take(100))
    }

    /// The extra mazes that are larger than any witness.
    pub fn spares(&self) -> impl Iterator<Item = &Test> {
        self.entries.iter().filter(|entry| entry.role == Purpose::Extra && entry.recipe.size > self.small)
    }

    /// `None` if the family has no such maze, or it has too much waiting.
    fn entry(&mut self, role: Purpose, family: Family, size: u32, ticks: Option<u64>) -> Option<Test> {
        self.drawn += 1;
        let size = size.clamp(self.least, self.largest);
        let seed = self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(self.drawn);
        let has_cases = self.problem.has_cases() && role != Purpose::Witness;
        let recipe = Recipe { seed, size, family, ticks, cases: if has_cases { 1 + self.drawn % 3 } else { 1 } };
        let is_fair =
            |instances: Vec<Instance>| self.problem.format() != Some(Format::Shrink) || !waits_too_long(&instances[0]);
        // A problem file has a maze of almost any size, and its extras are too many to make in advance.
        let is_sure =
            size > SURELY_FITS || self.problem.format().is_none() && role == Purpose::Extra && size > self.least + 2;
        (is_sure || recipe.instances(&self.problem).is_ok_and(is_fair)).then_some(Test { role, recipe })
    }

    /// The `nth` of an endless series of mazes no larger than `most`, which favours the larger and the random.
    fn varied(&mut self, role: Purpose, nth: usize, most: u32) -> Option<Test> {
        let dull = [Family::Open, Family::Long, Family::Worst];
        let mut families: Vec<_> = self.families.iter().copied().filter(|family| !dull.contains(family)).collect();
        families.extend([Family::Random; 3]);
        let step = [2, 0, 1, 3, 0, 4, 1, 0, 2, 5, 6][nth / families.len() % 11];
        self.entry(role, families[nth % families.len()], most.saturating_sub(step), None)
    }

    /// For each known mistake, the first few small mazes on which it gives a wrong answer.
    fn witnesses(&mut self) -> Result<Vec<Vec<Test>>, Failure> {
        let mut mistakes = mistakes::known(&self.problem);
        mistakes
            .retain(|mistake| mistake.is_rare && (!mistake.needs_no_route || self.families.contains(&Family::NoRoute)));
        let mut found = vec![Vec::new(); mistakes.len()];
        let tries = if self.problem.format().is_none() { MOST_WITNESS_TRIES / 4 } else { MOST_WITNESS_TRIES };
        for nth in 0..tries {
            let Some(entry) = self.varied(Purpose::Witness, nth, self.small) else { continue };
            // With a reference program, the rules may not all be known.
            let Ok(case) = self.by_own_rules(entry.recipe.instances(&self.problem)?) else { break };
            // The neediest mistake gets it, and no other, so that the witnesses are varied.
            let wanting = mistakes.iter().zip(&mut found).filter(|(_, found)| found.len() < WITNESSES_EACH);
            if let Some((_, found)) =
                wanting.filter(|(mistake, _)| mistake.shows_on(&case)).min_by_key(|(_, found)| found.len())
            {
                found.push(entry);
            }
            if found.iter().all(|found| found.len() == WITNESSES_EACH) {
                break;
            }
        }
        Ok(found)
    }

    fn add(&mut self, family: Family, size: u32, ticks: Option<u64>) {
        let entry = self.entry(Purpose::Core, family, size, ticks);
        self.entries.extend(entry);
    }

    /// Adds a maze that tests speed and the sizes of arrays.
    fn add_large(&mut self, family: Family, size: u32) {
        let most = self.most_ticks;
        match (self.problem.format() == Some(Format::Shrink), family) {
            (true, Family::Edge) => self.add(family, size.min(MOST_TICKS_WHEN_LARGE), None),
            // Its passage is too narrow for a large body, so few cells wait.
            (true, Family::Long) if size > MOST_TICKS_WHEN_LARGE => self.add(family, size, Some(most)),
            (true, _) => self.add(family, size, Some(size.min(MOST_TICKS_WHEN_LARGE).into())),
            (_, Family::Long | Family::NoRoute) => self.add(family, size, Some(most)),
            _ => self.add(family, size, None),
        }
    }

    fn add_core(&mut self) -> Result<(), Failure> {
        let (witnesses, families) = (self.witnesses()?, self.families.clone());
        let nth_witnesses = |nth: usize| witnesses.iter().filter_map(move |found| found.get(nth).cloned());
        let (least, small, largest) = (self.least, self.small, self.largest);
        self.add_large(Family::Worst, largest);
        self.entries.extend(nth_witnesses(0));
        self.add(Family::Open, least, Some(1));
        families.iter().filter(|&&family| family != Family::Worst).for_each(|&family| self.add_large(family, largest));
        self.entries.extend(nth_witnesses(1));
        self.add(Family::Open, least + 1, None);
        self.add(Family::Random, small, Some(1));
        for &family in &families {
            self.add(family, if self.problem.format() == Some(Format::Shrink) { 9 } else { 13 }, Some(self.most_ticks));
        }
        for size in [largest / 15, largest / 6, largest / 3].into_iter().filter(|&size| size > small) {
            [Family::Random, Family::Winding, Family::Long].into_iter().for_each(|family| self.add_large(family, size));
        }
        self.entries.extend((2..WITNESSES_EACH).flat_map(nth_witnesses));
        Ok(())
    }

    fn add_extras(&mut self, count: usize) -> Result<(), Failure> {
        // If a problem file has no maze at all, this says why.
        Recipe { seed: self.seed, size: self.small, family: Family::Open, ticks: None, cases: 1 }
            .instances(&self.problem)?;
        let mut nth = 0;
        while self.entries.len() < count {
            // The first are the smallest, so that a common mistake is found on a maze that needs little reducing.
            let growth = if nth < 150 { 0 } else { [0, 3, 0, 7, 14][nth / 13 % 5] };
            let entry = self.varied(Purpose::Extra, nth, self.small + growth);
            self.entries.extend(entry);
            nth += 1;
        }
        Ok(())
    }
}
