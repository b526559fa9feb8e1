//! A trace as the frames of an animation: one for each tick, but only a few for a long wait.

use crate::picture::Picture;
use mazewise_core::action::Action;
use mazewise_core::route::facts::Fact;
use mazewise_core::route::{Event, EventKind, Step};
use mazewise_core::time::Time;

/// The walker at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    /// The step that is under way, or has just ended.
    pub step: usize,
    /// The latest visit of the path.
    pub visit: usize,
    pub time: Time,
    /// The place of its size among the maze's.
    pub stage: usize,
    pub shield: u64,
    /// The shield protects the tick that brought the walker here, even if none is left after it.
    pub is_protected: bool,
    pub facing: Option<Action>,
    /// How many of the trace's events have happened.
    pub events: usize,
}

impl Moment {
    /// The value of the counter with this number.
    pub fn counter(self, picture: &Picture, number: usize) -> u64 {
        picture.counters()[number].at(self.step, self.time)
    }

    /// The entry that a pulse or a patrol's path is at. An octile maze has neither.
    pub fn entry<T>(self, cycle: &[T]) -> &T {
        &cycle[(self.time.ticks().unwrap_or(0) % cycle.len() as u64) as usize]
    }
}

/// Every tick of a step up to this long is a moment.
const LONGEST_TOLD: u64 = 24;
/// A longer step keeps this many ticks at each end.
const KEPT_TICKS: u64 = 3;
/// A trace with more steps has about one moment for each.
const MOST_STEPS_TOLD: usize = 100_000;

/// The moments of the picture's trace. Without one there are none.
pub(crate) fn all(picture: &Picture) -> Vec<Moment> {
    let steps = picture.steps();
    let path = picture.path();
    let events = picture.events();
    let sizes = &picture.maze.settings().body.sizes;
    let mut stage = steps.first().map_or(0, |first| sizes.partition_point(|&size| size > first.size));
    let mut moments = Vec::with_capacity(steps.len());
    let mut happened = 0;
    let mut visit = 0;
    for (number, step) in steps.iter().enumerate() {
        let before = &steps[number.saturating_sub(1)];
        let own_events = events[happened..].iter().take_while(|event| event.step <= number).map(|event| event.time);
        let own_visits = path[visit..].iter().take_while(|visit| visit.step <= number).map(|visit| visit.time);
        let inner = inner_ticks(before, step, own_events.chain(own_visits), steps.len() <= MOST_STEPS_TOLD);
        let drained = |tick: u64| before.shield.saturating_sub(tick - before.time.ticks().unwrap_or(0));
        let inner = inner.into_iter().map(|tick| (Time::from(tick), drained(tick).max(step.shield)));
        let mut facing = before.facing;
        for (time, shield) in inner.chain([(step.time, step.shield)]) {
            // A wait is told as it begins, which is when the step before it ends.
            let has_begun = |event: &&Event| {
                let stays = matches!(event.kind, EventKind::Wait | EventKind::Rest);
                event.time <= time && event.step <= number + usize::from(stays)
            };
            while let Some(event) = events.get(happened).filter(has_begun) {
                stage += usize::from(event.kind == EventKind::Shrink);
                if let Fact::Turns(action) = event.fact() {
                    facing = Some(*action);
                }
                happened += 1;
            }
            while path.get(visit + 1).is_some_and(|next| next.step <= number && next.time <= time) {
                visit += 1;
            }
            if time == step.time {
                facing = step.facing;
            }
            let shield_before = time.ticks().filter(|_| time > before.time).map_or(0, |tick| drained(tick - 1));
            let is_protected = shield > 0 || shield_before > 0;
            moments.push(Moment { step: number, visit, time, stage, shield, is_protected, facing, events: happened });
        }
        debug_assert_eq!(path[visit].cell, step.cell, "a step ends on its last visit");
        debug_assert_eq!(sizes[stage], step.size, "each change of size is an event");
    }
    moments
}

/// The ticks to show between the ends of `before` and `step`, which include any of `needed`.
fn inner_ticks(before: &Step, step: &Step, needed: impl Iterator<Item = Time>, told: bool) -> Vec<u64> {
    let Some((begin, end)) = before.time.ticks().zip(step.time.ticks()) else { return Vec::new() };
    let mut ticks: Vec<u64> = needed.filter_map(Time::ticks).filter(|&tick| begin < tick && tick < end).collect();
    match end - begin {
        _ if !told => {}
        ..=LONGEST_TOLD => ticks.extend(begin + 1..end),
        _ => ticks.extend((begin + 1..=begin + KEPT_TICKS).chain(end - KEPT_TICKS..end)),
    }
    ticks.sort_unstable();
    ticks.dedup();
    ticks
}

/// At most `most` of `moments`, evenly spread, with the first and the last.
pub(crate) fn sampled(moments: Vec<Moment>, most: usize) -> Vec<Moment> {
    if moments.len() <= most {
        return moments;
    }
    (0..most).map(|nth| moments[nth * (moments.len() - 1) / (most - 1)]).collect()
}
