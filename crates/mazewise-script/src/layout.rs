//! How a search packs a state's leaves into words, and how it counts time.

use crate::interval::Interval;

/// Up to this many states, a state is one number in mixed radix, and so can be an index.
const MOST_NUMBERED: u128 = 1 << 31;

/// A leaf is a digit of a word.
#[derive(Clone)]
pub(crate) struct Place {
    pub range: Interval,
    pub word: usize,
    pub stride: u64,
    /// The radix. `None` if the leaf is the whole word, just as it is.
    pub size: Option<u64>,
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub places: Vec<Place>,
    /// Each word is below its size, or is a whole leaf if that is 0.
    pub sizes: Vec<u64>,
}

impl Layout {
    pub fn new(ranges: &[Interval]) -> Self {
        let is_numbered =
            ranges.iter().fold(1, |count: u128, range| count.saturating_mul(range.size())) <= MOST_NUMBERED;
        let (mut places, mut sizes) = (Vec::new(), vec![1u64]);
        // The last leaf is the lowest digit, so that the states on one cell lie together.
        for &range in ranges.iter().rev() {
            let radix = if is_numbered { range.size() } else { range.size().next_power_of_two() };
            let size = (radix <= 1 << 62).then_some(radix as u64);
            let used = sizes[sizes.len() - 1];
            if used == 0 || used > 1 && radix * u128::from(used) > 1 << 62 {
                sizes.push(1);
            }
            let word = sizes.len() - 1;
            places.push(Place { range: size.map_or(Interval::ALL, |_| range), word, stride: sizes[word], size });
            sizes[word] *= size.unwrap_or(0);
        }
        places.reverse();
        Self { places, sizes }
    }

    /// How many packed states there are, if they can be indices.
    pub fn count(&self) -> Option<usize> {
        if let [size @ (1..)] = self.sizes[..] {
            (u128::from(size) <= MOST_NUMBERED).then_some(size as usize)
        } else {
            None
        }
    }

    /// `None` if a leaf is out of its range.
    pub fn pack(&self, leaves: &[i64], words: &mut [u64]) -> Option<()> {
        words.fill(0);
        for (&leaf, place) in leaves.iter().zip(&self.places) {
            place.range.contains(leaf).then_some(())?;
            words[place.word] +=
                place.size.map_or(leaf.cast_unsigned(), |_| leaf.abs_diff(place.range.least) * place.stride);
        }
        Some(())
    }

    #[inline]
    pub fn leaf(&self, words: &[u64], nth: usize) -> i64 {
        let Place { range, word, stride, size } = self.places[nth];
        size.map_or(words[word].cast_signed(), |size| range.least + (words[word] / stride % size) as i64)
    }
}

/// A time is the bits of an `i64`, or of an `f64` if the clock is `Real`. Each clock can count all that those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clock {
    /// Every move has this cost, and every start has one time.
    Even(i64),
    /// Times are within 31 bits of the first start's.
    Short,
    Long,
    Real,
}

impl Clock {
    pub fn joined(self, other: Self) -> Self {
        if self == other { self } else { self.max(other).max(Self::Short) }
    }
}

/// What a search does with a move's `earliest` and `latest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Windows {
    Heed,
    RefuseEarliest,
    Ignore,
}

/// What a kernel is compiled for, besides its script.
#[cfg(jit)]
pub(crate) struct Setting<'a> {
    pub layout: &'a Layout,
    pub clock: Clock,
    pub windows: Windows,
    /// The bits of the first start's time.
    pub origin: u64,
    /// Whether it is given the search's array of labels, and may leave out each move that would improve nothing.
    pub filters: bool,
}

#[cfg(jit)]
impl Setting<'_> {
    /// The bytes of a state's label, if the kernel looks at them.
    pub fn label_bytes(&self) -> Option<usize> {
        match self.clock {
            _ if !self.filters => None,
            Clock::Even(_) => Some(1),
            Clock::Short => Some(4),
            // The bits of a real number sort as it does, unless it is negative.
            Clock::Real => (self.origin.cast_signed() >= 0).then_some(8),
            Clock::Long => None,
        }
    }

    /// The times of the states that a kernel can take, which leave room to add an ordinary cost.
    pub fn times(&self) -> Interval {
        let (usual, origin) = (Interval::within(1 << 61), self.origin.cast_signed());
        match self.clock {
            Clock::Real => Interval::ALL,
            Clock::Short if usual.contains(origin) => Interval::new(origin, origin + i64::from(i32::MAX)),
            _ => usual,
        }
    }
}
