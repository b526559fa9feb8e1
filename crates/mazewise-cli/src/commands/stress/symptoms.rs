//! Two mistakes that show only on larger mazes than any model can follow. Each is told by where the program begins to fail.

use mazewise::generate::Family;

use super::case::{Case, Recipe};
use super::judge::{Judge, Verdict};
use super::suite::Suite;
use crate::failure::Failure;
use crate::words::Message;

fn recipe(suite: &Suite, family: Family, size: u32) -> Recipe {
    let sizes = suite.problem().sizes();
    Recipe { seed: suite.seed, size: size.min(suite.largest).max(*sizes.start()), family, ticks: None, cases: 1 }
}

/// A search that marks a state only when it leaves the queue has queued it once for each best route to it. An open map
/// of 7×7 has about a thousand of those and one of 22×22 has 5×10^11, though it is tiny to any other search that ends.
pub fn marks_late(suite: &Suite, judge: &mut Judge) -> Result<Option<Message>, Failure> {
    let heard = judge.replies.len();
    let mut verdict_at = |size| {
        let case = suite
            .case(&Recipe { ticks: Some(*suite.problem().ticks().start()), ..recipe(suite, Family::Open, size) })?;
        Ok::<_, Failure>(judge.try_case("doing-naming", case, judge.allowed)?.verdict)
    };
    let does = verdict_at(7)? == Verdict::Passed && verdict_at(22)?.is_overrun();
    judge.replies.truncate(heard);
    Ok(does.then(|| message!("mistake-late-mark")))
}

/// The least number that a type can't hold, and its bits.
const TYPES: [(i128, u32); 6] = [(1 << 7, 8), (1 << 8, 8), (1 << 15, 16), (1 << 16, 16), (1 << 31, 32), (1 << 32, 32)];

/// Names the type whose range parts all the answers that the program got right from all that it didn't.
pub fn overflows(failing: &Case, suite: &Suite, judge: &mut Judge) -> Result<Option<Message>, Failure> {
    let told =
        |bits: u32| Ok(Some(message!("mistake-overflow", bits = bits, answer = failing.largest_number().to_string())));
    let fitting = |judge: &Judge| {
        let fits = |&(end, _): &(i128, u32)| {
            // A program may keep the time plus one, or the greatest value for "not yet".
            judge.replies.iter().all(|(case, reply)| {
                if reply.as_ref() == Some(&case.expected) {
                    case.largest_number() < end
                } else {
                    case.largest_number() >= end - 2
                }
            })
        };
        TYPES.into_iter().rev().find(fits)
    };
    let Some((_, bits)) = fitting(judge) else { return Ok(None) };
    let has_wrapped = |(case, reply): &(Case, Option<String>)| {
        let numbers =
            reply.as_ref().and_then(|reply| reply.parse::<i128>().ok()).zip(case.expected.parse::<i128>().ok());
        numbers.is_some_and(|(own, right)| own != right && (own - right) % (1 << bits) == 0)
    };
    if judge.replies.iter().any(has_wrapped) {
        return told(bits);
    }
    // The size itself must not be the trouble, and the failures must begin close to the end of the range.
    let size = failing.size() as u32;
    let (mut low, mut high) = (0, size);
    judge.try_case("doing-naming", suite.case(&recipe(suite, Family::Random, size))?, judge.allowed)?;
    while high - low > size / 16 + 1 && fitting(judge).is_some() {
        let middle = low.midpoint(high);
        let trial = judge.try_case("doing-naming", suite.case(&recipe(suite, Family::Long, middle))?, judge.allowed)?;
        *(if trial.verdict == Verdict::Passed { &mut low } else { &mut high }) = middle;
    }
    let most_passed = judge
        .replies
        .iter()
        .filter(|(case, reply)| reply.as_ref() == Some(&case.expected))
        .map(|it| it.0.largest_number())
        .max();
    // One that is near its time limit anyway may only be slow.
    match fitting(judge) {
        Some((end, bits)) if most_passed >= Some(end / 2) && 4 * judge.slowest < judge.allowed.time => told(bits),
        _ => Ok(None),
    }
}
