//! Times as the whole numbers that the page is given.

use crate::picture::Picture;
use mazewise_core::time::Time;

pub(super) struct Counting {
    pub has_fractions: bool,
    /// Real times are first divided by this power of ten, so that the short show and the long fit.
    pub exponent: i32,
}

impl Counting {
    pub fn new(picture: &Picture) -> Self {
        let maze = &picture.maze;
        let digits = |time: f64| time.log10().floor() as i32;
        let longest = picture.steps().last().map_or(maze.world.costs.highest * 1e4, |last| last.time.as_f64());
        let exponent = digits(maze.world.costs.scale()).min(0).max(digits(longest).clamp(-300, 300) - 9);
        let reach = picture.reach().filter(|_| picture.story.is_some());
        let reached = reach.iter().flat_map(|reach| maze.shape().cells().filter_map(|cell| reach.get(cell)));
        let is_whole = picture.steps().iter().map(|step| step.time).chain(reached).all(|time| time.ticks().is_some());
        Self {
            has_fractions: !maze.units().are_ticks() || !is_whole,
            exponent: if maze.units().is_real() { exponent } else { 0 },
        }
    }

    /// Ticks, or else the billionths that it prints with.
    pub fn fine(&self, time: Time) -> u64 {
        if !self.has_fractions {
            return time.ticks().unwrap_or_default();
        }
        let printed = time.to_string();
        match printed.split_once('.').unwrap_or((&printed, "")) {
            (whole, fraction) if self.exponent == 0 && fraction.len() <= 9 => {
                format!("{whole}{fraction:0<9}").parse().unwrap_or_default()
            }
            _ => (self.scaled(time) * 1e9).round() as u64,
        }
    }

    /// The same, to the nearest tenth.
    pub fn coarse(&self, time: Time) -> u64 {
        const TENTH: u64 = 100_000_000;
        if !self.has_fractions {
            return self.fine(time);
        }
        TENTH.saturating_mul((10.0 * self.scaled(time)).round() as u64)
    }

    fn scaled(&self, time: Time) -> f64 {
        time.as_f64() / 10f64.powi(self.exponent)
    }
}
