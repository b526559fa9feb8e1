//! Which mazes a program is tested on. A test set for a judge is made of the same ones.
//!
//! The core holds, most telling first: the worst case; for each known mistake, small mazes on which it is sure to
//! show; the extremes; and every family at several sizes. Extra small mazes look for mistakes that nobody listed.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use clap::Args;
use mazewise::Format;
use mazewise::generate::Family;
use mazewise_judge::{Instance, Problem};

use super::case::{Case, Recipe};
use super::mistakes;
use super::source::Source;
use crate::failure::Failure;
use crate::output::note;

const WITNESSES_EACH: usize = 3;
/// Ends the hunt for witnesses when `--max-size` leaves no room for one.
const MOST_WITNESS_TRIES: usize = 4000;
/// Each of the contests' families fits a larger size than this, so such a maze needn't be made just to find out.
const SURELY_FITS: u32 = 40;
/// The usual solution to `shrink` queues every cell again for each tick of waiting. It should pass, in Python too
/// while mazes are small, so these bound the ticks times the cells of a small maze and the ticks of a large one.
const MOST_WAITING: u64 = 30_000;
const MOST_TICKS_WHEN_LARGE: u32 = 100;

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
        if self.reference.is_none() {
            problem.check_complete()?;
        }
        let (seed, small, most_ticks) = (self.seed(), largest.min(small), *problem.ticks().end());
        let source = Source::new(problem, self.reference.as_deref())?;
        let mut suite =
            Suite { source, seed, most_ticks, families, least, small, largest, drawn: 0, entries: Vec::new() };
        suite.leave_out_impossible_families()?;
        suite.add_core();
        let usual = if extras == 0 { suite.entries.len().clamp(20, 50) } else { suite.entries.len() + extras };
        let count = self.count.map_or(usual, |count| count as usize);
        suite.add_extras(count);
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
    pub source: Source,
    pub seed: u64,
    /// Small mazes first.
    pub entries: Vec<Test>,
    most_ticks: u64,
    pub families: Vec<Family>,
    least: u32,
    /// The size within which every known mistake shows.
    small: u32,
    pub largest: u32,
    drawn: u64,
}

impl Suite {
    pub fn problem(&self) -> &Problem {
        &self.source.problem
    }

    /// A family may have no maze of one size. A plainer one then stands in, or else one that has more room.
    pub fn case(&self, recipe: &Recipe) -> Result<Case, Failure> {
        let instead = |case, (family, more): (Family, u32)| match case {
            Err(Failure::Input(..)) => {
                self.source.case(&Recipe { family, size: self.largest.min(recipe.size + more), ticks: None, ..*recipe })
            }
            case => case,
        };
        let others =
            [(Family::Random, 0), (Family::Open, 0), (Family::Random, 1), (Family::Random, 4), (Family::Random, 12)];
        others.into_iter().fold(self.source.case(recipe), instead)
    }

    /// A judge would run the same input twice, so another maze stands in for a repeated one.
    pub fn distinct_cases(&self) -> Result<Vec<Case>, Failure> {
        let (mut cases, mut inputs, hasher) = (Vec::new(), HashSet::new(), RandomState::new());
        for Test { recipe, .. } in &self.entries {
            let mut case = self.case(recipe)?;
            for redraws in 1..=5 {
                if inputs.insert(hasher.hash_one(&case.input)) {
                    break;
                }
                case = self.case(&Recipe { seed: recipe.seed ^ (redraws << 56), family: Family::Random, ..*recipe })?;
            }
            cases.push(case);
        }
        self.note_if_short_of_the_bound(cases.iter().map(Case::size).max().unwrap_or(0));
        Ok(cases)
    }

    pub fn note_if_short_of_the_bound(&self, largest: usize) {
        let size = self.largest.min(*self.problem().sizes().end());
        if largest < size as usize {
            note(say!("stress-smaller", size = size, largest = largest));
        }
    }

    /// If it has no family at all, this says why.
    fn leave_out_impossible_families(&mut self) -> Result<(), Failure> {
        if self.problem().format().is_some() {
            return Ok(());
        }
        let size = 13.clamp(self.least, self.largest);
        let failure = |family: Family| {
            let tried = |nth| {
                self.source
                    .case(&Recipe { seed: self.seed.wrapping_add(nth), size, family, ticks: None, cases: 1 })
                    .err()
            };
            tried(0).and_then(|_| tried(1)).map(|failure| (family, failure))
        };
        // The families that are searched for begin from the others.
        let mut failures = Vec::from_iter(
            self.families.iter().filter(|it| ![Family::Long, Family::Worst].contains(it)).copied().filter_map(failure),
        );
        let is_fatal =
            |(family, failure): &(Family, Failure)| *family == Family::Random || !matches!(failure, Failure::Input(..));
        if let Some(fatal) = failures.iter().position(is_fatal) {
            return Err(failures.swap_remove(fatal).1);
        }
        for (family, _) in failures {
            self.families.retain(|&it| it != family);
            note(say!("gen-left-out", family = family.to_string()));
        }
        Ok(())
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
        let has_cases = self.problem().has_cases() && role != Purpose::Witness;
        let recipe = Recipe { seed, size, family, ticks, cases: if has_cases { 1 + self.drawn % 3 } else { 1 } };
        let is_fair = |instances: Vec<Instance>| {
            self.problem().format() != Some(Format::Shrink) || !waits_too_long(&instances[0])
        };
        let is_sure = size > SURELY_FITS || self.problem().format().is_none();
        (is_sure || self.source.instances(&recipe).is_ok_and(is_fair)).then_some(Test { role, recipe })
    }

    /// The `nth` of an endless series of mazes no larger than `most`, which favours the larger and the random.
    fn varied(&mut self, role: Purpose, nth: usize, most: u32) -> Option<Test> {
        let dull = [Family::Open, Family::Long, Family::Worst];
        let mut families: Vec<_> = self.families.iter().copied().filter(|family| !dull.contains(family)).collect();
        families.extend([Family::Random; 3]);
        // A program that always said yes would otherwise pass most tests.
        let is_balanced = self.problem().asks_yes_or_no() && families.contains(&Family::NoRoute);
        families.extend([Family::NoRoute; 4].into_iter().filter(|_| is_balanced));
        let step = [2, 0, 1, 3, 0, 4, 1, 0, 2, 5, 6][nth / families.len() % 11];
        self.entry(role, families[nth % families.len()], most.saturating_sub(step), None)
    }

    /// For each known mistake, the first few small mazes on which it gives a wrong answer.
    fn witnesses(&mut self) -> Vec<Vec<Test>> {
        let mut mistakes = mistakes::known(self.problem());
        mistakes
            .retain(|mistake| mistake.is_rare && (!mistake.needs_no_route || self.families.contains(&Family::NoRoute)));
        let mut found = vec![Vec::new(); mistakes.len()];
        let tries = if self.problem().format().is_none() {
            MOST_WITNESS_TRIES / 4 / (self.small as usize / 8).max(1).pow(2)
        } else {
            MOST_WITNESS_TRIES
        };
        let mut last_find = 0;
        for nth in 0..if self.problem().knows_rules() { tries } else { 0 } {
            // Some slips make no difference under a problem's rules, and each try of a script is slow.
            if self.problem().has_script() && nth > last_find + tries / 2 {
                break;
            }
            // A slip that hasn't shown by then may need more room, as forgetting the facing does inside a border.
            let room = if self.problem().format().is_none() && nth > tries / 3 { 6 } else { 0 };
            let Some(entry) = self.varied(Purpose::Witness, nth, self.small + room) else { continue };
            let Ok(instances) = self.source.instances(&entry.recipe) else { continue };
            let Ok(case) = self.source.by_own_rules(instances) else { continue };
            // The neediest mistake gets it, and no other, so that the witnesses are varied.
            let wanting = mistakes.iter().zip(&mut found).filter(|(_, found)| found.len() < WITNESSES_EACH);
            if let Some((_, found)) =
                wanting.filter(|(mistake, _)| mistake.shows_on(&case)).min_by_key(|(_, found)| found.len())
            {
                found.push(entry);
                last_find = nth;
            }
            if found.iter().all(|found| found.len() == WITNESSES_EACH) {
                break;
            }
        }
        found
    }

    fn add(&mut self, family: Family, size: u32, ticks: Option<u64>) {
        let entry = self.entry(Purpose::Core, family, size, ticks);
        self.entries.extend(entry);
    }

    /// Adds a maze that tests speed and the sizes of arrays.
    fn add_large(&mut self, family: Family, size: u32) {
        let most = self.most_ticks;
        match (self.problem().format() == Some(Format::Shrink), family) {
            (true, Family::Edge) => self.add(family, size.min(MOST_TICKS_WHEN_LARGE), None),
            // Its passage is too narrow for a large body, so few cells wait.
            (true, Family::Long) if size > MOST_TICKS_WHEN_LARGE => self.add(family, size, Some(most)),
            (true, _) => self.add(family, size, Some(size.min(MOST_TICKS_WHEN_LARGE).into())),
            (_, Family::Long | Family::NoRoute) if self.problem().format().is_some() => {
                self.add(family, size, Some(most))
            }
            _ => self.add(family, size, None),
        }
    }

    fn add_core(&mut self) {
        let (witnesses, families) = (self.witnesses(), self.families.clone());
        let nth_witnesses = |nth: usize| witnesses.iter().filter_map(move |found| found.get(nth).cloned());
        let (least, small, largest) = (self.least, self.small, self.largest);
        self.add_large(Family::Worst, largest);
        // A problem file's largest answer is searched for, and nothing else shows a type that is too small.
        let (is_searched, mut large) = (self.problem().format().is_none(), families.clone());
        large.retain(|&family| family != Family::Worst && !(is_searched && family == Family::Long));
        is_searched.then(|| self.add_large(Family::Long, largest));
        self.entries.extend(nth_witnesses(0));
        self.add(Family::Open, least, Some(1));
        large.into_iter().for_each(|family| self.add_large(family, largest));
        self.entries.extend(nth_witnesses(1));
        self.add(Family::Open, least + 1, None);
        self.add(Family::Random, small, Some(1));
        for &family in &families {
            self.add(
                family,
                if self.problem().format() == Some(Format::Shrink) { 9 } else { 13 },
                Some(self.most_ticks),
            );
        }
        for size in [largest / 15, largest / 6, largest / 3].into_iter().filter(|&size| size > small) {
            [Family::Random, Family::Winding, Family::Long].into_iter().for_each(|family| self.add_large(family, size));
        }
        self.entries.extend((2..WITNESSES_EACH).flat_map(nth_witnesses));
    }

    fn add_extras(&mut self, count: usize) {
        let mut nth = 0;
        while self.entries.len() < count {
            // The first are the smallest, so that a common mistake is found on a maze that needs little reducing.
            let growth = if nth < 150 { 0 } else { [0, 3, 0, 7, 14][nth / 13 % 5] };
            let entry = self.varied(Purpose::Extra, nth, self.small + growth);
            self.entries.extend(entry);
            nth += 1;
        }
    }
}
