//! Times: whole ticks, exact sums with √2, and real numbers.

use std::cmp::Ordering;

use crate::language::Argument;
use std::f64::consts::SQRT_2;
use std::fmt;

/// A time: whole ticks, plus a multiple of √2 where diagonals are octile. Both are exact. Where some cost isn't a
/// whole number, it is a sum of `f64`s.
///
/// It prints as the program does, with up to 9 decimals or, if it is small, 10 significant digits. It compares with
/// a `u64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Time {
    whole: u64,
    /// Or [`REAL`](Self::REAL), and then `whole` has the bits of an `f64`.
    roots: u64,
}

impl Time {
    const REAL: u64 = u64::MAX;

    #[doc(hidden)]
    pub fn real(time: f64) -> Self {
        let whole = time as u64;
        if whole < 1 << 53 && whole as f64 == time {
            whole.into()
        } else {
            Self { whole: time.to_bits(), roots: Self::REAL }
        }
    }

    /// The number of ticks, or `None` if the time isn't a whole number.
    pub fn ticks(self) -> Option<u64> {
        (self.roots == 0).then_some(self.whole)
    }

    /// The nearest floating-point number.
    #[inline]
    pub fn as_f64(self) -> f64 {
        self.with_root(SQRT_2)
    }

    /// The time as a program that takes √2 for `root` would count it.
    #[inline]
    pub(crate) fn with_root(self, root: f64) -> f64 {
        if self.roots == Self::REAL { f64::from_bits(self.whole) } else { self.whole as f64 + self.roots as f64 * root }
    }
}

impl From<u64> for Time {
    fn from(whole: u64) -> Self {
        Self { whole, roots: 0 }
    }
}

impl PartialEq<u64> for Time {
    fn eq(&self, ticks: &u64) -> bool {
        self.ticks() == Some(*ticks)
    }
}

impl Ord for Time {
    fn cmp(&self, other: &Self) -> Ordering {
        let wholes = self.whole.cmp(&other.whole);
        let roots = self.roots.cmp(&other.roots);
        if self.roots == Self::REAL || other.roots == Self::REAL {
            return self.as_f64().total_cmp(&other.as_f64()).then(roots);
        }
        if wholes != roots.reverse() {
            return wholes.then(roots);
        }
        let squared = |a: u64, b: u64| u128::from(a.abs_diff(b)).pow(2);
        if squared(self.whole, other.whole) > 2 * squared(self.roots, other.roots) { wholes } else { roots }
    }
}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Time> for Argument {
    fn from(time: Time) -> Self {
        Self::Text(time.to_string())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.roots == 0 {
            return f.pad(&self.whole.to_string());
        } else if self.roots == Self::REAL {
            // The last digits of a sum are only its rounding.
            let later_digits = (self.as_f64().log10() + 9.0).clamp(9.0, 14.0) as usize;
            let rounded: f64 = format!("{:.later_digits$e}", self.as_f64()).parse().map_err(|_| fmt::Error)?;
            let is_short = (1e-9..1e21).contains(&rounded);
            return f.pad(&if is_short { rounded.to_string() } else { format!("{:e}", rounded.min(f64::MAX)) });
        }
        // In billionths, since an `f64` has no 9 decimals left once the time is large.
        const ROOT_TWO_E24: u128 = 1_414_213_562_373_095_048_801_689;
        let billionths = (u128::from(self.roots) * ROOT_TWO_E24 + 5 * 10u128.pow(14)) / 10u128.pow(15);
        let whole = u128::from(self.whole) + billionths / 1_000_000_000;
        let text = format!("{whole}.{:09}", billionths % 1_000_000_000);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A time that never comes, or a period too long to count.
pub const NEVER: u64 = u64::MAX;

/// After how long two things with these periods both repeat.
#[inline]
pub(crate) fn joint_period(one: u64, other: u64) -> u64 {
    if one == 1 || other == 1 || one == NEVER || other == NEVER {
        return one.max(other);
    }
    let mut divisor = one;
    let mut rest = other;
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (one / divisor).saturating_mul(other)
}

/// How searches count time in one integer, whose order is that of the times.
///
/// A *length* is a lower bound on some part of a route, in the units of `straight` and `diagonal`. An exact time is
/// itself a length. A real time is the bits of an `f64`, so only the methods here may add to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    pub straight: u64,
    pub diagonal: u64,
    /// The greatest count that is still a time.
    pub most: u64,
    /// Where times are real: the cost of a cell whose length is `straight`.
    real_scale: Option<f64>,
}

impl Units {
    pub const TICKS: Self = Self::exact(1, 1, i64::MAX as u64);

    /// `diagonal / straight` is a convergent of √2, so no fraction with a smaller denominator lies between
    /// the two. Counts of fewer than `straight` diagonals therefore order exactly as the true times do.
    pub const OCTILE: Self = Self::exact(1_311_738_121, 1_855_077_841, 1_311_738_121u64.pow(2));

    pub const fn exact(straight: u64, diagonal: u64, most: u64) -> Self {
        Self { straight, diagonal, most, real_scale: None }
    }

    pub fn real(scale: f64, is_octile: bool) -> Self {
        let Self { straight, diagonal, .. } = Self::OCTILE;
        let diagonal = if is_octile { diagonal } else { straight };
        Self { straight, diagonal, most: f64::MAX.to_bits(), real_scale: Some(scale) }
    }

    #[inline]
    pub fn is_real(self) -> bool {
        self.real_scale.is_some()
    }

    /// Whether a step is a tick and some forced waits, and so whether rules may count ticks.
    #[inline]
    pub fn are_ticks(self) -> bool {
        self.straight == 1
    }

    /// The length of the move with this number onto plain floor.
    #[inline]
    pub fn of_move(self, number: usize) -> u64 {
        if number < 4 { self.straight } else { self.diagonal }
    }

    /// The length of the move with this number onto a cell of this cost.
    #[inline]
    pub fn length(self, cost: f64, number: usize) -> u64 {
        const LONGEST_REAL: f64 = (1u64 << 52) as f64;
        match self.real_scale {
            None => u64::from(cost as u32) * self.of_move(number),
            Some(scale) => (cost / scale * self.of_move(number) as f64).min(LONGEST_REAL) as u64,
        }
    }

    /// What a real cost is multiplied by for the move with this number.
    #[inline]
    pub fn stretch(self, number: usize) -> f64 {
        if self.of_move(number) == self.straight { 1.0 } else { SQRT_2 }
    }

    /// `time`, and then the move with this number onto a cell of this cost.
    #[inline]
    pub fn after_step(self, time: u64, cost: f64, pace: u64, number: usize) -> u64 {
        match self.real_scale {
            None => time.saturating_add(self.length(cost, number).saturating_mul(pace)),
            Some(_) => self.sum(time, (cost * pace as f64 * self.stretch(number)).to_bits()),
        }
    }

    #[inline]
    pub fn after_ticks(self, time: u64, ticks: u64) -> u64 {
        self.after_step(time, 1.0, ticks, 0)
    }

    #[inline]
    pub fn after_length(self, time: u64, length: u64) -> u64 {
        match self.real_scale {
            None => time.saturating_add(length),
            Some(scale) => self.sum(time, (length as f64 / self.straight as f64 * scale).min(f64::MAX).to_bits()),
        }
    }

    #[inline]
    pub fn sum(self, one: u64, other: u64) -> u64 {
        match self.real_scale {
            None => one.saturating_add(other),
            Some(_) => (f64::from_bits(one) + f64::from_bits(other)).to_bits(),
        }
    }

    /// The count for `time`, which is whole unless times are real.
    pub fn count_of(self, time: f64) -> u64 {
        if self.is_real() { time.to_bits() } else { (time as u64).saturating_mul(self.straight) }
    }

    /// The length that is as long as `time`.
    #[inline]
    pub fn as_length(self, time: u64) -> u64 {
        self.real_scale.map_or(time, |scale| (f64::from_bits(time) / scale * self.straight as f64) as u64)
    }

    /// Of two times that lie a whole number of ticks apart.
    pub fn ticks_between(self, earlier: u64, later: u64) -> u64 {
        match self.real_scale {
            None => (later - earlier) / self.straight,
            Some(_) => (f64::from_bits(later) - f64::from_bits(earlier)).round() as u64,
        }
    }

    #[inline]
    pub fn as_f64(self, count: u64) -> f64 {
        match self.real_scale {
            Some(_) => f64::from_bits(count),
            None if self.are_ticks() => count as i64 as f64,
            None => self.time(count).as_f64(),
        }
    }

    #[inline]
    pub fn time(self, count: u64) -> Time {
        if self.are_ticks() {
            return count.into();
        } else if self.is_real() {
            return Time::real(f64::from_bits(count));
        }
        // diagonal² = -1 modulo straight, so multiplying by -diagonal isolates the number of diagonals.
        let Self { straight, diagonal, .. } = Self::OCTILE;
        let roots = count % straight * (2 * straight - diagonal) % straight;
        Time { whole: (count - roots * diagonal) / straight, roots }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn octile(whole: u64, roots: u64) -> Time {
        Units::OCTILE.time(whole * Units::OCTILE.straight + roots * Units::OCTILE.diagonal)
    }

    #[test]
    fn counts_split_back_into_their_parts() {
        for (whole, roots) in [(0, 0), (0, 1), (7, 0), (123_456, 654_321), (600_000_000, 500_000_000)] {
            assert_eq!(octile(whole, roots), Time { whole, roots });
        }
    }

    #[test]
    fn near_ties_order_exactly() {
        assert!(octile(768_398_401, 0) > octile(0, 543_339_720));
        assert!(octile(318_281_039, 0) < octile(0, 225_058_681));
        assert!(octile(1, 1) > octile(1, 0));
    }

    #[test]
    fn prints_up_to_nine_decimals() {
        let printed = [octile(0, 0), octile(10, 0), octile(2, 3), octile(0, 100_000_000)].map(|time| time.to_string());
        assert_eq!(printed, ["0", "10", "6.242640687", "141421356.237309505"]);
    }

    #[test]
    fn a_real_time_prints_without_its_rounding() {
        let printed = [0.1 + 0.2, 3.0, 1.25e-7, 1e-30 / 3.0, 123_456_789.123_456_79, 1e300].map(Time::real);
        let expected = ["0.3", "3", "0.000000125", "3.333333333e-31", "123456789.123457", "1e300"];
        assert_eq!(printed.map(|time| time.to_string()), expected);
        assert!(Time::real(2.5) > octile(1, 1) && Time::real(2.5) < 3.into() && Time::real(3.0) == 3);
    }
}
