//! Finds what a slow program's time grows with, by timing it on the failing maze with a lower number or a smaller size.

use std::time::Duration;

use super::case::{Case, Recipe};
use super::judge::Judge;
use super::suite::Suite;
use crate::failure::Failure;
use crate::words::Message;

/// Two runs that differ in one thing.
pub struct Growth {
    /// The name of a number, or `None` for the size.
    pub with: Option<String>,
    /// That thing's value, and the seconds that it took besides starting up.
    runs: [(u64, f64); 2],
}

impl Growth {
    fn power(&self) -> f64 {
        let [(low, quick), (high, slow)] = self.runs;
        (slow / quick).ln() / (high as f64 / low as f64).ln()
    }

    /// A search that marks what it has visited is at most linear in a number, and about quartic in the size.
    pub fn is_exponential(&self) -> bool {
        self.power() > if self.with.is_some() { 2.2 } else { 5.0 }
    }

    pub fn message(&self) -> Message {
        let [(low, quick), (high, slow)] = self.runs;
        let law = match self.is_exponential() {
            true => message!("growth-exponential"),
            false => message!("growth-power", power = format!("{:.1}", self.power())),
        };
        let what = self.with.as_ref().map_or(message!("growth-size"), |name| message!("growth-number", name = &**name));
        let [quick, slow] = [quick, slow].map(|seconds| format!("{seconds:.2}"));
        message!("growth", what = what, law = law, low = low, quick = quick, high = high, slow = slow)
    }
}

pub fn with_numbers(failing: &Case, suite: &Suite, judge: &mut Judge) -> Result<Vec<Growth>, Failure> {
    let mut found = Vec::new();
    let Some(last) = failing.instances.last() else { return Ok(found) };
    for (nth, name) in suite.problem().number_names().enumerate() {
        let least = suite.problem().least_numbers(last)[nth].max(1);
        let values = std::iter::successors(Some(least), |&value| Some(if value < 12 { value + 1 } else { 2 * value }));
        let with_value = |value| {
            let mut instances = failing.instances.clone();
            instances.iter_mut().for_each(|instance| instance.numbers[nth] = instance.numbers[nth].min(value));
            suite.source.answered(instances)
        };
        let runs = timed(values.take_while(|&value| value < last.numbers[nth]), with_value, judge)?;
        found.extend(runs.map(|runs| Growth { with: Some(name.into()), runs }));
    }
    Ok(found)
}

pub fn with_size(recipe: &Recipe, suite: &Suite, judge: &mut Judge) -> Result<Option<Growth>, Failure> {
    let sizes = std::iter::successors(Some(u64::from(recipe.size)), |size| Some(size * 3 / 4));
    let sizes: Vec<u64> = sizes.skip(1).take_while(|&size| size > 11).collect();
    let runs = timed(sizes.into_iter().rev(), |size| suite.case(&Recipe { size: size as u32, ..*recipe }), judge)?;
    Ok(runs.map(|runs| Growth { with: None, runs }))
}

/// Tries rising values until the program is stopped. Returns the longest run, after an earlier one that is long enough to
/// measure, if the time clearly grew between them.
fn timed(
    values: impl Iterator<Item = u64>,
    case_at: impl Fn(u64) -> Result<Case, Failure>,
    judge: &mut Judge,
) -> Result<Option<[(u64, f64); 2]>, Failure> {
    const MEASURABLE: Duration = Duration::from_millis(10);
    let start_up = judge.quickest.unwrap_or_default();
    let mut runs = Vec::new();
    for value in values {
        let trial = judge.try_case("doing-timing", case_at(value)?, judge.allowed)?;
        let time = trial.run.elapsed.saturating_sub(start_up);
        // A run that was stopped would have taken longer, so it counts only for want of another.
        if time > MEASURABLE.max(start_up / 4) && (!trial.verdict.is_overrun() || runs.len() == 1) {
            runs.push((value, time.as_secs_f64()));
        }
        if trial.verdict.is_overrun() {
            break;
        }
    }
    let Some((&last, earlier)) = runs.split_last() else { return Ok(None) };
    Ok(earlier
        .get(earlier.len().saturating_sub(3))
        .map(|&first| [first, last])
        .filter(|[first, _]| last.1 > 2.0 * first.1))
}
