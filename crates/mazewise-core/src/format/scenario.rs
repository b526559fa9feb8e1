//! The Moving AI Lab's scenario files.

use std::f64::consts::SQRT_2;
use std::io::Read;

use super::lines::{filled_lines, offset_in, opens_with, read_text, words};
use crate::error::Error;
use crate::grid::Cell;
use crate::time::Time;

/// One query of a Moving AI scenario file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioRow {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The height of the map that it was made for.
    pub rows: u32,
    /// The width of the map that it was made for.
    pub columns: u32,
    /// Where it starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published length.
    pub length: f64,
    /// Half a unit in the last place that was written.
    tolerance: f64,
}

impl ScenarioRow {
    /// Reads a `.scen` file. Its map column is ignored, since it seldom names a path that exists.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let rows = mazewise::ScenarioRow::read_all("version 1\n0 a.map 8 5 1 2 4 2 3.00".as_bytes())?;
    /// assert_eq!(rows[0].goal, [2, 4].into());
    /// assert!(rows[0].matches(3.into()));
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn read_all(input: impl Read) -> Result<Vec<Self>, Error> {
        let text = read_text(input)?;
        if let Some(line) = text.lines().find(|line| line.trim().contains('\r')) {
            let offset = offset_in(&text, line) + line.find('\r').unwrap_or(0);
            return Err(told!("error-carriage-return", "fix-carriage-return").at(&text, offset));
        }
        let mut lines = filled_lines(&text).peekable();
        lines.peek().ok_or_else(|| told!("level-scenario-empty", "level-fix-scenario-empty").at(&text, 0))?;
        if filled_lines(&text).nth(1).is_some_and(|(_, second)| opens_with(second, "version")) {
            lines.next();
        }
        lines.next_if(|(_, line)| opens_with(line, "version"));
        lines.peek().ok_or_else(|| told!("level-scenario-no-rows", "level-fix-scenario-no-rows").at(&text, 0))?;
        lines.map(|(number, line)| Self::read(number, line)).collect()
    }

    /// Counts from the end of the row, since the map's name may have spaces.
    fn read(number: usize, line: &str) -> Result<Self, Error> {
        let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = words(line).collect::<Vec<_>>()[..]
        else {
            return Err(told!("level-scenario-fields", "level-fix-scenario-row").on_line(number, line, 0));
        };
        let bad = |(offset, word), what| {
            told!("level-scenario-field", "level-fix-scenario-row", word = word, what = what)
                .on_line(number, line, offset)
        };
        let coordinate = |field: (usize, &str)| {
            field.1.parse().map_err(|_| bad((field.0, field.1.to_owned()), message!("level-scenario-whole")))
        };
        let (digits, exponent) = length.1.split_once(['e', 'E']).unwrap_or((length.1, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
        let value = length.1.parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
        let value = value.ok_or_else(|| bad((length.0, length.1.to_owned()), message!("level-scenario-length")))?;
        // Six significant digits lose their trailing zeros, so few decimals may stand for more.
        let significant = 5 - value.max(1.0).log10() as i32;
        let places = if decimals < 2 { decimals.max(significant.min(2)) } else { decimals };
        let places = if exponent == "0" { places } else { decimals.saturating_sub(exponent.parse().unwrap_or(0)) };
        Ok(Self {
            line: number,
            rows: coordinate(height)?,
            columns: coordinate(width)?,
            start: Cell::new(coordinate(start_y)?, coordinate(start_x)?),
            goal: Cell::new(coordinate(goal_y)?, coordinate(goal_x)?),
            length: value,
            tolerance: 0.5 * 10f64.powi(places.saturating_neg()),
        })
    }

    /// Whether `time` is the published length, to the precision that the file gives.
    pub fn matches(&self, time: Time) -> bool {
        // The published files with 8 decimals cut √2 to 9, and the others took it in single precision.
        let their_root = if self.tolerance < 1e-8 { (SQRT_2 * 1e9).floor() / 1e9 } else { f64::from(SQRT_2 as f32) };
        let slack = self.tolerance + 1e-13 * self.length;
        [SQRT_2, their_root].iter().any(|&root| (time.with_root(root) - self.length).abs() <= slack)
    }
}
