//! Makes a failing input smaller, greedily, while it keeps to the statement and fails the same way.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use mazewise_judge::Instance;

use super::judge::{Judge, Trial};
use super::program::Allowed;
use super::suite::Suite;
use crate::failure::Failure;

pub fn reduce(
    trial: Trial,
    time: Duration,
    allowed: Allowed,
    suite: &Suite,
    judge: &mut Judge,
) -> Result<Trial, Failure> {
    let (tried, hasher) = (HashSet::new(), RandomState::new());
    let mut reducer =
        Reducer { best: trial, part: 0, suite, judge, allowed, began: Instant::now(), time, tried, hasher };
    reducer.tried.insert(reducer.hasher.hash_one(&reducer.best.case.instances));
    while reducer.fewer_cases()? {}
    for part in 0..reducer.best.case.instances.len() {
        reducer.part = part;
        // One run settles the common case of a large maze that fails for its size alone.
        let mut blank = reducer.cleared(&reducer.special_cells());
        blank.numbers = suite.problem().least_numbers(&blank);
        reducer.take_first([blank])?;
        // `|` and not `||`: each kind of step gets its turn in every round.
        while reducer.lesser()? | reducer.fewer_lines()? | reducer.lower_numbers()? | reducer.fewer_tiles()? {}
    }
    Ok(reducer.best)
}

struct Reducer<'a> {
    best: Trial,
    /// Which of its cases is being reduced.
    part: usize,
    suite: &'a Suite,
    judge: &'a mut Judge,
    allowed: Allowed,
    began: Instant,
    time: Duration,
    /// Hashes, since the mazes may be large.
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl Reducer<'_> {
    fn instance(&self) -> &Instance {
        &self.best.case.instances[self.part]
    }

    fn is_out_of_time(&self) -> bool {
        self.began.elapsed() >= self.time
    }

    /// Moves to this input if it fails the same way, and says whether it does.
    fn take(&mut self, instances: Vec<Instance>) -> Result<bool, Failure> {
        if self.is_out_of_time() || !self.tried.insert(self.hasher.hash_one(&instances)) {
            return Ok(false);
        }
        // Losing the route would show another mistake, or leave the statement behind.
        let lacks_route = self.best.case.lacks_route.contains(&true);
        let is_fewer = instances.len() < self.best.case.instances.len();
        let case = self.suite.source.answered(instances).ok();
        let Some(case) = case.filter(|case| is_fewer || case.lacks_route.contains(&true) == lacks_route) else {
            return Ok(false);
        };
        let trial = self.judge.try_case("doing-reducing", case, self.allowed)?;
        let is_number = |trial: &Trial| {
            trial
                .reply
                .as_ref()
                .map(|reply| reply.split_whitespace().all(|it| it.parse::<i64>().is_ok()) && !reply.is_empty())
        };
        let is_same = trial.verdict == self.best.verdict && is_number(&trial) == is_number(&self.best)
            || trial.verdict.is_overrun() && self.best.verdict.is_overrun();
        if is_same {
            self.best = trial;
        }
        Ok(is_same)
    }

    /// Puts the first of `candidates` that will do in place of the case in hand, and says whether there was one.
    fn take_first(&mut self, candidates: impl IntoIterator<Item = Instance>) -> Result<bool, Failure> {
        for candidate in candidates {
            if self.is_out_of_time() {
                break;
            }
            let Some(mended) = self.suite.problem().mended(candidate) else { continue };
            let mut instances = self.best.case.instances.clone();
            instances[self.part] = mended;
            if self.take(instances)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes `step`s of half of `whole`, and then ever smaller ones, for as long as they succeed.
    fn halving(
        &mut self,
        whole: usize,
        step: impl Fn(&mut Self, usize) -> Result<bool, Failure>,
    ) -> Result<bool, Failure> {
        let (mut amount, mut reduced) = (whole, false);
        while amount > 0 {
            match step(self, amount)? {
                true => reduced = true,
                false => amount /= 2,
            }
        }
        Ok(reduced)
    }

    fn fewer_cases(&mut self) -> Result<bool, Failure> {
        let all = self.best.case.instances.clone();
        for left_out in (0..all.len()).filter(|_| all.len() > 1) {
            if self.take([&all[..left_out], &all[left_out + 1..]].concat())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fewer_lines(&mut self) -> Result<bool, Failure> {
        let problem = self.suite.problem();
        self.halving(self.instance().size[0].max(self.instance().size[1]) / 2, |reducer, width| {
            let instance = reducer.instance().clone();
            let [rows, columns] = instance.size.map(|side| {
                let last = side.saturating_sub(width);
                // At most about a dozen places each way, or a large maze would use up the time on its first step.
                let stride = width.max(if side > 12 { side / 4 } else { 1 });
                Vec::from_iter(
                    [last].into_iter().chain((0..last).step_by(stride)).filter(|_| last > 0).map(|at| at..at + width),
                )
            });
            let bands: Vec<_> = match problem.is_square() {
                false => rows
                    .into_iter()
                    .map(|rows| [rows, 0..0])
                    .chain(columns.into_iter().map(|columns| [0..0, columns]))
                    .collect(),
                true => {
                    rows.iter().flat_map(|rows| columns.iter().map(|columns| [rows.clone(), columns.clone()])).collect()
                }
            };
            let cuts = || bands.iter().filter_map(|lines| problem.cut(&instance, lines.clone()));
            // A timing edge may survive only if the numbers fall along with the distance.
            let lowered = |mut cut: Instance| {
                let least = problem.least_numbers(&cut);
                cut.numbers
                    .iter_mut()
                    .zip(least)
                    .for_each(|(number, least)| *number = number.saturating_sub(width as u64).max(least));
                cut
            };
            reducer.take_first(cuts().chain(cuts().map(lowered)))
        })
    }

    fn lower_numbers(&mut self) -> Result<bool, Failure> {
        let mut reduced = false;
        for nth in 0..self.instance().numbers.len() {
            reduced |= self.halving(self.instance().numbers[nth] as usize, |reducer, fewer| {
                let instance = reducer.instance().clone();
                let (now, least) = (instance.numbers[nth], reducer.suite.problem().least_numbers(&instance)[nth]);
                // The lowest values are tried in turn, since the mistake may depend on whether the number is even.
                let lower = (least..least + 3)
                    .chain([now.saturating_sub(fewer as u64).max(least)])
                    .filter(|&value| value < now);
                reducer.take_first(lower.map(|value| {
                    let mut lowered = instance.clone();
                    lowered.numbers[nth] = value;
                    lowered
                }))
            })?;
        }
        Ok(reduced)
    }

    fn fewer_tiles(&mut self) -> Result<bool, Failure> {
        self.halving(self.special_cells().len(), |reducer, count| {
            let mut reduced = false;
            for group in reducer.special_cells().chunks(count) {
                if reducer.is_out_of_time() {
                    break;
                }
                reduced |= reducer.take_first([reducer.cleared(group)])?;
            }
            Ok(reduced)
        })
    }

    fn lesser(&mut self) -> Result<bool, Failure> {
        let instance = self.instance().clone();
        self.take_first(self.suite.problem().lesser(&instance))
    }

    fn cleared(&self, indices: &[usize]) -> Instance {
        self.suite.problem().cleared(self.instance(), indices)
    }

    fn special_cells(&self) -> Vec<usize> {
        self.suite.problem().special_cells(self.instance())
    }
}
