//! Closed intervals of whole numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    pub const ALL: Self = Self::new(i64::MIN, i64::MAX);
    pub const FLAG: Self = Self::new(0, 1);

    pub const fn new(least: i64, most: i64) -> Self {
        Self { least, most }
    }

    pub const fn point(number: i64) -> Self {
        Self::new(number, number)
    }

    pub const fn within(size: i64) -> Self {
        Self::new(-size, size)
    }

    /// The smallest that holds them all. `None` if one doesn't fit in 64 bits, or there are none.
    pub fn around(numbers: impl IntoIterator<Item = i128>) -> Option<Self> {
        let mut points = numbers.into_iter().map(|number| number.try_into().ok().map(Self::point));
        let first = points.next()??;
        points.try_fold(first, |hull, point| Some(hull.hull(point?)))
    }

    /// The results of an operation that is monotonic in each operand, from the four corners.
    pub fn combined(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Option<Self> {
        let corners = self.ends().into_iter().flat_map(|one| other.ends().map(|two| (one, two)));
        Self::around(corners.map(|(one, two)| operation(one, two)))
    }

    pub fn ends(self) -> [i128; 2] {
        [self.least.into(), self.most.into()]
    }

    /// How many numbers it holds.
    pub fn size(self) -> u128 {
        u128::from(self.most.abs_diff(self.least)) + 1
    }

    pub fn contains(self, number: i64) -> bool {
        self.least <= number && number <= self.most
    }

    pub fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        Some(Self::new(self.least.max(other.least), self.most.min(other.most))).filter(|it| it.least <= it.most)
    }
}
