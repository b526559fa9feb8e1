//! What a replay found: the walker after each step, what happened on the way, and the first broken rule.

use std::sync::{Arc, OnceLock};

use super::facts::{Breach, Fact};
use super::history::History;
use crate::action::Action;
use crate::grid::Cell;
use crate::language::Message;
use crate::rules::Gait;
use crate::time::Time;

/// A route, replayed. Get one from [`Maze::replay`](crate::Maze::replay).
#[derive(Clone, Debug)]
pub struct Trace {
    pub(super) steps: Vec<Step>,
    pub(super) path: Vec<Visit>,
    pub(super) events: Vec<Event>,
    pub(super) violation: Option<Violation>,
    #[doc(hidden)]
    pub counters: Vec<History>,
    pub(super) keys: Vec<History>,
    /// The place in `path` of each visit that used up a `once` cell.
    #[doc(hidden)]
    pub used_once: Vec<usize>,
}

impl Trace {
    /// A route by rules that aren't a maze's: for each step, where and when it ends, and what is said of it.
    #[doc(hidden)]
    pub fn told(turns: impl Iterator<Item = (Cell, Time, Message)>, finishes: bool) -> Self {
        let (mut steps, mut path, mut events) = (Vec::new(), Vec::<Visit>::new(), Vec::new());
        let event = |fact, cell, time, step| Event {
            kind: EventKind::of(&fact),
            time,
            cell,
            step,
            shared: SharedFact { fact, printed: OnceLock::new() }.into(),
        };
        for (step, (cell, time, words)) in turns.enumerate() {
            steps.push(Step { action: None, time, cell, size: 1, shield: 0, energy: None, climbs: 0, facing: None });
            let before = path.last().map(|visit| visit.cell);
            let is_jump = before.is_some_and(|it| it.row.abs_diff(cell.row).max(it.column.abs_diff(cell.column)) > 1);
            path.extend((before != Some(cell)).then_some(Visit {
                cell,
                time,
                step,
                gait: if is_jump { Gait::Carried } else { Gait::Walked },
            }));
            events.push(event(Fact::Moves(words), cell, time, step));
        }
        events.extend(
            steps.last().filter(|_| finishes).map(|last| event(Fact::Finishes, last.cell, last.time, steps.len() - 1)),
        );
        Self { steps, path, events, violation: None, counters: Vec::new(), keys: Vec::new(), used_once: Vec::new() }
    }

    /// The route's time if it is valid, or else the first rule that it breaks.
    pub fn result(&self) -> Result<Time, &Violation> {
        self.violation.as_ref().map_or(Ok(self.last().time), Err)
    }

    /// The rule that stopped an action, as opposed to a route that only ends too soon.
    #[doc(hidden)]
    pub fn refusal(&self) -> Option<&Violation> {
        self.violation.as_ref().filter(|violation| violation.action.is_some())
    }

    /// The start, then one step for each move, rest and run of waits that was allowed.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What happened, in order of time.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The route as Sokoban programs write one: `l`, `u`, `r` and `d`, in capitals where a block is pushed. `None` if
    /// it has a wait or a diagonal.
    pub fn lurd(&self) -> Option<String> {
        let letter = |step: &Step| b"udlr".get(step.action? as usize).copied();
        let mut letters: Vec<u8> = self.steps()[1..].iter().map(letter).collect::<Option<_>>()?;
        for push in self.events().iter().filter(|event| event.kind == EventKind::Push) {
            letters[push.step - 1].make_ascii_uppercase();
        }
        String::from_utf8(letters).ok()
    }

    pub(crate) fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// The start, then each cell that the walker stepped onto. A slide or a link makes several visits in one action.
    pub fn path(&self) -> &[Visit] {
        &self.path
    }

    /// Each counter's name, and its value at the end of the step with this place in [`steps`](Self::steps).
    pub fn counters(&self, step: usize) -> impl Iterator<Item = (&str, u64)> {
        let time = self.steps[step].time;
        self.counters.iter().map(move |history| (history.name.as_str(), history.at(step, time)))
    }

    /// The name of each key that the walker holds at the end of that step, and how many of it.
    pub fn keys(&self, step: usize) -> impl Iterator<Item = (&str, u64)> {
        let time = self.steps[step].time;
        let held = self.keys.iter().map(move |history| (history.name.as_str(), history.at(step, time)));
        held.filter(|&(_, count)| count > 0)
    }
}

/// The walker's arrival on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit {
    /// Where it arrives.
    pub cell: Cell,
    /// When, before any forced waits.
    pub time: Time,
    /// The place in [`Trace::steps`] of the step that it belongs to.
    pub step: usize,
    #[doc(hidden)]
    pub gait: Gait,
}

/// The walker at the end of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it did; `None` at the start.
    pub action: Option<Action>,
    /// The time, forced waits included.
    pub time: Time,
    /// Where it is.
    pub cell: Cell,
    /// The side of its body.
    pub size: u32,
    /// The ticks of shield left.
    pub shield: u64,
    /// The energy left, if it is limited.
    pub energy: Option<u64>,
    /// The climbs left.
    pub climbs: u64,
    /// The move that it faces, where turning takes time.
    pub facing: Option<Action>,
}

/// Something worth telling about a route. It prints as a phrase, such as "picks up key a".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What kind of thing happened.
    pub kind: EventKind,
    /// When it happened, or when a wait or rest began.
    pub time: Time,
    /// Where the walker was; for a door, where the door is.
    pub cell: Cell,
    /// The place in [`Trace::steps`] of the step that it belongs to.
    pub step: usize,
    #[doc(hidden)]
    pub shared: Arc<SharedFact>,
}

impl Event {
    #[doc(hidden)]
    pub fn fact(&self) -> &Fact {
        &self.shared.fact
    }
}

/// A long route repeats a few facts millions of times, so its events share each one, and the wording of it.
#[derive(Debug)]
pub struct SharedFact {
    pub fact: Fact,
    /// Filled when an event first prints.
    pub printed: OnceLock<String>,
}

impl PartialEq for SharedFact {
    fn eq(&self, other: &Self) -> bool {
        self.fact == other.fact
    }
}

impl Eq for SharedFact {}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The walker starts.
    Start,
    /// It waits, for any number of ticks.
    Wait,
    /// It rests.
    Rest,
    /// Its body takes the next size.
    Shrink,
    /// It picks up a shield.
    Shield,
    /// Its shield takes it over a trap, a pulse or a patrol.
    Cross,
    /// It picks up a key.
    Key,
    /// It opens a door.
    Door,
    /// It fills its energy.
    Charge,
    /// It climbs a wall.
    Climb,
    /// It finishes.
    Finish,
    /// It turns.
    Turn,
    /// Ice or a conveyor moves it on.
    Slide,
    /// A link carries it.
    Link,
    /// A counter changes, other than by fading.
    Counter,
    /// It passes a cell whose needs it meets.
    Gate,
    /// It pushes a block.
    Push,
    /// The floor crumbles behind it.
    Crumble,
    /// It makes one of a script's moves.
    Move,
}

named!(
    EventKind,
    message!("level-kind-event"),
    Start = "start",
    Wait = "wait",
    Rest = "rest",
    Shrink = "shrink",
    Shield = "shield",
    Cross = "cross",
    Key = "key",
    Door = "door",
    Charge = "charge",
    Climb = "climb",
    Turn = "turn",
    Slide = "slide",
    Link = "link",
    Counter = "counter",
    Gate = "gate",
    Push = "push",
    Crumble = "crumble",
    Move = "move",
    Finish = "finish"
);

impl EventKind {
    pub(super) fn of(fact: &Fact) -> Self {
        match fact {
            Fact::Starts { .. } => Self::Start,
            Fact::Waits { .. } => Self::Wait,
            Fact::Rests { .. } => Self::Rest,
            Fact::Shrinks { .. } => Self::Shrink,
            Fact::TakesShield { .. } => Self::Shield,
            Fact::CrossesTrap | Fact::Crosses(_) => Self::Cross,
            Fact::TakesKey { .. } => Self::Key,
            Fact::OpensDoor { .. } => Self::Door,
            Fact::Charges => Self::Charge,
            Fact::Climbs => Self::Climb,
            Fact::Turns(_) => Self::Turn,
            Fact::Slides(_) => Self::Slide,
            Fact::IsCarried { .. } => Self::Link,
            Fact::Counts { .. } => Self::Counter,
            Fact::PassesGate(_) => Self::Gate,
            Fact::Pushes(_) => Self::Push,
            Fact::Crumbles(_) => Self::Crumble,
            Fact::Moves(_) => Self::Move,
            Fact::Finishes => Self::Finish,
        }
    }
}

/// The first rule that a route breaks. It prints as a sentence that gives the time and the cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// One of `action`, `edge`, `wall`, `door`, `corner`, `one-way`, `fence`, `needs`, `counter`, `crumble`, `block`,
    /// `loop`, `energy`, `trap`, `fire`, `pulse`, `patrol`, `custom` and `overflow`; or, for a route that ends without
    /// finishing, `goal`, `keys`, `needs`, `size` or `deadline`.
    pub rule: &'static str,
    /// When the refused tick would have begun, or when the route ended.
    pub time: Time,
    /// The cell that the walker was entering or staying on; at the map's edge, the one it was leaving.
    pub cell: Cell,
    /// The refused action; `None` if every action was allowed.
    pub action: Option<Action>,
    #[doc(hidden)]
    pub breach: Box<Breach>,
}
