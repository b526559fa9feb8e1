//! Finds out all it can about a failure: the smallest input that shows it, how the time grows, and the mistake.

use std::time::{Duration, Instant};

use mazewise::Format;
use mazewise::generate::Family;

use super::case::Recipe;
use super::growth::{self, Growth};
use super::judge::{Judge, Trial, Verdict};
use super::mistakes::Suspects;
use super::program::{Allowed, Ending};
use super::reduce::reduce;
use super::suite::Suite;
use super::symptoms;
use crate::failure::Failure;
use crate::words::Message;

/// Larger mazes that a suspect would fail. On small ones, a program with another mistake may fail by chance.
const CONFIRMATIONS: usize = 30;
const TIME_FOR_NAMING: Duration = Duration::from_secs(4);
/// No search that ends is slow on a maze of this size, unless its time is exponential.
const SMALL: usize = 25;

pub struct Study {
    pub trial: Trial,
    pub is_endless: bool,
    pub growths: Vec<Growth>,
    pub mistake: Option<Message>,
}

pub fn study(
    trial: Trial,
    recipe: &Recipe,
    time: Duration,
    suite: &Suite,
    judge: &mut Judge,
) -> Result<Study, Failure> {
    if trial.verdict.is_overrun() {
        return study_overrun(trial, recipe, time, suite, judge);
    }
    let trial = reduce(trial, time, judge.allowed, suite, judge)?;
    let mistake = if lacks_stack(&trial, judge)? {
        Some(message!("mistake-stack"))
    } else {
        name_mistake(suite, judge, judge.allowed)?
    };
    let mistake = if mistake.is_none() { symptoms::overflows(&trial.case, suite, judge)? } else { mistake };
    // Each case alone has passed, or the reduction would have kept only one.
    let is_carried_over = trial.case.instances.len() > 1 && trial.verdict == Verdict::Wrong && !time.is_zero();
    let is_cut_short = trial.reply.as_ref().is_some_and(|it| trial.case.expected.starts_with(&format!("{it}\n")));
    let between_cases = if is_cut_short { message!("mistake-first-case") } else { message!("mistake-carried-over") };
    let mistake = mistake.or(is_carried_over.then_some(between_cases));
    Ok(Study { trial, is_endless: false, growths: Vec::new(), mistake })
}

fn study_overrun(
    trial: Trial,
    recipe: &Recipe,
    time: Duration,
    suite: &Suite,
    judge: &mut Judge,
) -> Result<Study, Failure> {
    let hoarding = (trial.verdict == Verdict::Memory).then(|| message!("mistake-memory"));
    let mut study = Study { trial, is_endless: false, growths: Vec::new(), mistake: hoarding };
    // A program that finishes on neither of two more mazes isn't worth more waiting.
    for entry in suite.probes().filter(|entry| entry.recipe.size > recipe.size).take(2) {
        if judge.passed == 0 {
            judge.try_case("doing-testing", suite.case(&entry.recipe)?, judge.allowed)?;
        }
    }
    if judge.passed == 0 {
        return Ok(study);
    }
    let symptom = match symptoms::marks_late(suite, judge)? {
        None => symptoms::overflows(&study.trial.case, suite, judge)?,
        named => named,
    };
    if symptom.is_some() {
        return Ok(Study { mistake: symptom, ..study });
    }
    let heard = judge.replies.len();
    let is_small = study.trial.case.size() <= SMALL;
    study.growths = growth::with_numbers(&study.trial.case, suite, judge)?;
    if !is_small {
        study.growths.extend(growth::with_size(recipe, suite, judge)?);
    }
    judge.replies.truncate(heard);

    study.is_endless = is_small && study.growths.is_empty();
    if study.is_endless {
        let failing = study.trial.case.clone();
        let mut reduced = reduce(study.trial, time, judge.impatient(), suite, judge)?;
        // It has had only a short time for each, so the last gets the whole.
        let confirmations = if reduced.case == failing { Vec::new() } else { vec![reduced.case.clone(), failing] };
        for case in confirmations {
            reduced = judge.try_case("doing-reducing", case, judge.allowed)?;
            if reduced.verdict.is_overrun() {
                break;
            }
        }
        study.trial = reduced;
        study.mistake = name_mistake(suite, judge, judge.impatient())?.or(study.mistake);
    }
    let is_exponential_in_a_number = study.growths.iter().any(|it| it.with.is_some() && it.is_exponential());
    if suite.problem().format() == Some(Format::Traps) && is_exponential_in_a_number {
        study.mistake = Some(message!("mistake-unmarked-shield"));
    } else if suite.problem().format() == Some(Format::Shrink)
        && study.trial.case.expected != "0"
        && waits_for_ever(suite, judge)?
    {
        study.mistake = Some(message!("mistake-waits-for-ever"));
    }
    Ok(study)
}

/// Only a walker that may always wait keeps a search going on a small maze with no route.
fn waits_for_ever(suite: &Suite, judge: &mut Judge) -> Result<bool, Failure> {
    let case = suite.case(&Recipe { seed: suite.seed, size: 11, family: Family::NoRoute, ticks: Some(1), cases: 1 })?;
    Ok(judge.try_case("doing-naming", case, judge.impatient())?.verdict.is_overrun())
}

fn lacks_stack(trial: &Trial, judge: &mut Judge) -> Result<bool, Failure> {
    const STACK_OVERFLOW_ON_WINDOWS: i32 = 0xc000_00fd_u32 as i32;
    let Ending::Exited(status) = trial.run.ending else { return Ok(false) };
    let is_told =
        ["RecursionError", "StackOverflow", "overflowed its stack"].iter().any(|sign| trial.run.errors.contains(sign));
    if is_told || status.code().is_some() {
        return Ok(is_told || status.code() == Some(STACK_OVERFLOW_ON_WINDOWS));
    }
    let stack = judge.allowed.stack.saturating_mul(4).max(1 << 30);
    let roomy = Allowed { stack, memory: judge.allowed.memory.saturating_add(stack), ..judge.allowed };
    let has_passed = judge.try_case("doing-naming", trial.case.clone(), roomy)?.verdict == Verdict::Passed;
    judge.replies.pop();
    Ok(has_passed)
}

/// Tries the mazes that tell the known mistakes apart, and names the one that explains every reply.
fn name_mistake(suite: &Suite, judge: &mut Judge, allowed: Allowed) -> Result<Option<Message>, Failure> {
    let mut suspects = Suspects::new(suite.problem());
    let (began, mut heard) = (Instant::now(), 0);
    let (mut probes, mut confirmations) = (suite.probes().chain(suite.spares()).enumerate(), 0);
    let first_spare = suite.probes().count();
    loop {
        judge.replies[heard..].iter().for_each(|(case, reply)| suspects.hear(case, reply.as_deref()));
        heard = judge.replies.len();
        let goes_on = !suspects.is_empty() && confirmations < CONFIRMATIONS && began.elapsed() < TIME_FOR_NAMING;
        let Some((nth, entry)) = probes.next().filter(|_| goes_on) else { return Ok(suspects.verdict()) };
        let case = suite.case(&entry.recipe)?;
        let is_telling = nth < first_spare || suspects.would_fail(&case);
        if is_telling && judge.replies.iter().all(|(tried, _)| *tried != case) {
            confirmations += usize::from(nth >= first_spare);
            judge.try_case("doing-naming", case, allowed)?;
        }
    }
}
