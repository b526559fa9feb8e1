//! Routes through a script's states, and their text.
//!
//! A move is written as its name, or as `up`, `down`, `left` or `right` if it has none. Where that doesn't tell it from the
//! state's other moves, its cell follows, and then its number among those: `jump@3,4` or `jump@3,4#2`.

use std::fmt;

use indexmap::IndexMap;
use mazewise_core::{Error, told};
use mazewise_search::budget::Budget;

use crate::data::{Data, Number};
use crate::halt::{Run, Stop};
use crate::layout::Windows;
use crate::rules::Rules;
use crate::value::Value;

const MOST_MOVES: usize = 10_000_000;

/// A route through a [`Game`](crate::Game). It prints as its moves, such as `right*2 jump`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walk {
    /// The start, and then one for each move.
    pub steps: Vec<Turn>,
}

/// A state on a [`Walk`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The move that led here, as a route writes it. It is empty at the start.
    pub name: String,
    /// The time of arrival.
    pub time: Number,
    /// The state's fields.
    pub fields: Vec<Data>,
    pub(crate) leaves: Vec<i64>,
}

impl Turn {
    /// Its first two fields, if they are whole numbers.
    pub fn cell(&self) -> Option<[i64; 2]> {
        if let [Data::Int(row), Data::Int(column), ..] = self.fields[..] { Some([row, column]) } else { None }
    }
}

impl Walk {
    /// The last state.
    pub fn end(&self) -> &Turn {
        &self.steps[self.steps.len() - 1]
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (nth, run) in self.steps[1..].chunk_by(|one, next| one.name == next.name).enumerate() {
            write!(f, "{}{}", if nth > 0 { " " } else { "" }, run[0].name)?;
            if run.len() > 1 {
                write!(f, "*{}", run.len())?;
            }
        }
        Ok(())
    }
}

/// The result of [`Game::replay`](crate::Game::replay).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// The route, as far as its moves were allowed.
    pub walk: Walk,
    /// The first move that wasn't, and the moves that would have been.
    pub refused: Option<(String, Vec<String>)>,
    /// Whether every move was allowed, and the last state is a goal.
    pub is_valid: bool,
}

/// A move from some state, with each way to write it, the shortest first.
pub(crate) struct Choice {
    pub names: [String; 3],
    pub next: Vec<i64>,
    pub arrival: Number,
}

fn word(name: &Value) -> String {
    let text = name.as_str().map_or_else(|| name.to_string(), String::from);
    text.chars().map(|it| if it.is_whitespace() || it.is_control() || "*@#".contains(it) { '-' } else { it }).collect()
}

impl Rules {
    pub(crate) fn choices(&self, leaves: &[i64], time: Number, windows: Windows, budget: &Budget) -> Run<Vec<Choice>> {
        let (mut choices, mut counts) = (Vec::<Choice>::new(), IndexMap::<String, usize>::new());
        self.each_move(leaves, budget, |mut made, next| {
            made.latest = made.latest.filter(|_| windows != Windows::Ignore);
            let Some(arrival) = made.arrival(time, budget)? else { return Ok(()) };
            let step = self.states.has_cell().then(|| [0, 1].map(|axis| next[axis].wrapping_sub(leaves[axis])));
            let name = match (word(&made.name), step) {
                (name, _) if made.name != Value::None && !name.is_empty() => name,
                (_, Some([-1, 0])) => "up".into(),
                (_, Some([1, 0])) => "down".into(),
                (_, Some([0, -1])) => "left".into(),
                (_, Some([0, 1])) => "right".into(),
                (_, Some([0, 0])) => "stay".into(),
                _ => "go".into(),
            };
            let placed = step.map_or_else(|| name.clone(), |_| format!("{name}@{},{}", next[0], next[1]));
            let count = counts.entry(placed.clone()).and_modify(|count| *count += 1).or_insert(1);
            choices.push(Choice {
                names: [name, placed.clone(), format!("{placed}#{count}")],
                next: next.into(),
                arrival,
            });
            Ok(())
        })?;
        Ok(choices)
    }

    pub(crate) fn turn(&self, name: String, time: Number, leaves: Vec<i64>, budget: &Budget) -> Run<Turn> {
        let fields = self.states.fields_of(&leaves, budget)?.iter().map(Data::of).collect::<Run<_>>()?;
        Ok(Turn { name, time, fields, leaves })
    }

    /// Takes the quickest move from each state to the next.
    pub fn walk(&self, states: Vec<Vec<i64>>, windows: Windows, budget: &Budget) -> Run<Walk> {
        let starts = self.starts.iter().filter(|start| start.0 == states[0]);
        let mut time = starts.map(|start| start.1).next().unwrap_or(Number::Whole(0));
        let (mut steps, mut name, mut lease) = (Vec::new(), String::new(), budget.empty_lease());
        let mut states = states.into_iter().peekable();
        while let Some(leaves) = states.next() {
            lease.add(192 + 48 * leaves.len())?;
            steps.push(self.turn(std::mem::take(&mut name), time, leaves.clone(), budget)?);
            let Some(next) = states.peek() else { break };
            let choices = self.choices(&leaves, time, windows, budget)?;
            let ways = choices.iter().filter(|choice| choice.next == *next);
            let best = ways
                .reduce(|best, way| if way.arrival < best.arrival { way } else { best })
                .expect("the search made this move");
            (name, time) = (shortest_name(best, &choices), best.arrival);
        }
        Ok(Walk { steps })
    }

    /// A name that fits several moves, or a script with several starts, leaves a choice. All are followed, and the best counts.
    pub fn replay(&self, route: &str, budget: &Budget) -> Result<Replay, Stop> {
        let mut layers = vec![IndexMap::<Vec<i64>, (Number, usize)>::new()];
        layers[0].extend(self.starts.iter().map(|(leaves, time)| (leaves.clone(), (*time, 0))));
        let (mut refused, mut lease) = (None, budget.empty_lease());
        for name in names_in(route)? {
            let (mut next, mut allowed) = (IndexMap::<Vec<i64>, (Number, usize)>::new(), Vec::new());
            for (place, (leaves, &(time, _))) in layers[layers.len() - 1].iter().enumerate() {
                let choices = if self.is_goal(leaves, budget)? {
                    Vec::new()
                } else {
                    self.choices(leaves, time, Windows::Heed, budget)?
                };
                let is_exact = choices.iter().any(|choice| choice.names.contains(&name));
                let fits = |own: &String| *own == name || !is_exact && is_spelling(own, &name);
                for choice in choices.iter().filter(|choice| choice.names.iter().any(fits)) {
                    lease.add(256 + 8 * leaves.len()).map_err(|limit| Stop::Limit(limit, None))?;
                    let best = next.entry(choice.next.clone()).or_insert((choice.arrival, place));
                    *best = if choice.arrival < best.0 { (choice.arrival, place) } else { *best };
                }
                if place == 0 && next.is_empty() {
                    allowed = choices.iter().take(20).map(|choice| shortest_name(choice, &choices)).collect();
                }
            }
            if next.is_empty() {
                refused = Some((name, allowed));
                break;
            }
            layers.push(next);
        }
        let mut finish: Option<(usize, Number)> = None;
        for (place, (leaves, &(time, _))) in layers[layers.len() - 1].iter().enumerate().filter(|_| refused.is_none()) {
            if finish.is_none_or(|best| time < best.1) && self.is_goal(leaves, budget)? {
                finish = Some((place, time));
            }
        }
        let (mut place, mut states) = (finish.map_or(0, |it| it.0), Vec::new());
        for layer in layers.iter().rev() {
            let (leaves, &(time, before)) =
                layer.get_index(place).ok_or_else(|| told!("script-no-start", "script-fix-no-start"))?;
            states.push((leaves.clone(), time));
            place = before;
        }
        let names = [String::new()].into_iter().chain(names_in(route)?);
        let steps =
            names.zip(states.into_iter().rev()).map(|(name, (leaves, time))| self.turn(name, time, leaves, budget));
        Ok(Replay { walk: Walk { steps: steps.collect::<Run<_>>()? }, refused, is_valid: finish.is_some() })
    }
}

pub(crate) fn shortest_name(choice: &Choice, choices: &[Choice]) -> String {
    let is_own = |&nth: &usize| {
        choices
            .iter()
            .all(|it| it.names[nth] != choice.names[nth] || it.next == choice.next && it.arrival >= choice.arrival)
    };
    choice.names[(0..2).find(is_own).unwrap_or(2)].clone()
}

/// Letter case doesn't matter, and the four directions and `wait` may be written as their first letters.
pub(crate) fn is_spelling(name: &str, written: &str) -> bool {
    let is_initial = ["up", "down", "left", "right", "wait"].contains(&name) && name[..1].eq_ignore_ascii_case(written);
    is_initial || name.to_lowercase() == written.to_lowercase()
}

fn names_in(route: &str) -> Result<impl Iterator<Item = String>, Error> {
    let (mut runs, mut total) = (Vec::new(), 0usize);
    for written in route.split_whitespace() {
        let wrong = |error: Error| error.at(route, written.as_ptr().addr() - route.as_ptr().addr());
        let (name, count) =
            written.trim_end_matches(',').rsplit_once('*').unwrap_or((written.trim_end_matches(','), "1"));
        let count: usize =
            count.parse().map_err(|_| wrong(told!("py-route-count", "py-fix-route-count", count = count)))?;
        total = total.saturating_add(count);
        if total > MOST_MOVES {
            return Err(wrong(told!("py-route-long", "py-fix-route-long")));
        }
        let is_letters = count == 1
            && route.split_whitespace().nth(1).is_none()
            && name.len() > 2
            && name.chars().all(|it| "UDLRW".contains(it));
        match is_letters {
            true => runs.extend(name.chars().map(|letter| (letter.to_string(), 1))),
            false => runs.push((name.to_owned(), count)),
        }
    }
    Ok(runs.into_iter().flat_map(|(name, count)| std::iter::repeat_n(name, count)))
}
