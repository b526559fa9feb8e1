//! The text form of a route.

use std::fmt;
use std::str::FromStr;

use super::Route;
use crate::action::Action;
use crate::error::{Error, nearest};

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (nth, (action, count)) in self.runs().enumerate() {
            if nth > 0 {
                f.write_str(" ")?;
            }
            f.write_str(Action::NAMES[action as usize])?;
            if count > 1 {
                write!(f, "*{count}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Route {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut route = Self::default();
        let mut rest = text;
        loop {
            rest =
                rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || [',', '\u{feff}'].contains(&symbol));
            if rest.is_empty() {
                return Ok(route);
            }
            let here = text.len() - rest.len();
            let (word, after) = split_word(rest);
            let (count, after) = match after.trim_start().strip_prefix('*').map(str::trim_start) {
                None => (1, after),
                Some(digits) => {
                    let (number, after) = split_word(digits);
                    let error = || told!("error-repeat", "fix-repeat", word = number);
                    (number.parse().map_err(|_| error().at(text, text.len() - digits.len()))?, after)
                }
            };
            push_word(&mut route, word, count).map_err(|error| error.at(text, here))?;
            rest = after;
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|symbol: char| symbol.is_whitespace() || [',', '*'].contains(&symbol)).unwrap_or(text.len()),
    )
}

/// In a run of letters, a repeat applies to the last.
fn push_word(route: &mut Route, word: &str, count: u64) -> Result<(), Error> {
    if let Some(named) = Action::NAMES.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        route.push(Action::ALL[named], count);
        return Ok(());
    }
    let letter = |symbol: char| match symbol.to_ascii_uppercase() {
        'U' => Some(Action::Up),
        'D' => Some(Action::Down),
        'L' => Some(Action::Left),
        'R' => Some(Action::Right),
        'W' => Some(Action::Wait),
        _ => None,
    };
    let actions: Option<Vec<Action>> = word.chars().map(letter).collect();
    let Some((&last, others)) = actions.as_deref().and_then(<[_]>::split_last) else {
        let shown: String = if word.is_empty() { "*".into() } else { word.chars().take(40).collect() };
        return Err(match nearest(word, &Action::NAMES) {
            Some(nearest) => told!("error-action", "fix-action-nearest", word = &*shown, nearest = nearest),
            None => told!("error-action", "fix-action", word = &*shown, actions = Action::NAMES.join("`, `")),
        });
    };
    others.iter().for_each(|&action| route.push(action, 1));
    route.push(last, count);
    Ok(())
}
