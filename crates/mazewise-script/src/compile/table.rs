//! Constant arrays for the kernel to load from, each in the narrowest type that holds it.

use std::rc::Rc;

use mazewise_search::budget::{Budget, Lease};

use super::interval::Interval;
use crate::halt::Run;

pub(super) enum Cells {
    Bytes(Vec<u8>),
    Ints(Vec<i32>),
    Words(Vec<i64>),
}

pub(super) struct Table {
    pub cells: Cells,
    pub length: usize,
    /// How many cells there are before the first and after the last. The kernel loads before it knows whether an index is
    /// wanted, and needn't clamp one that can only be a little out.
    pub margin: usize,
    /// `None` if the cells are the bits of real numbers.
    pub interval: Option<Interval>,
    _lease: Lease,
}

fn padded<T: Copy>(mut items: impl Iterator<Item = T>, length: usize, margin: usize, zero: T) -> Vec<T> {
    let first = items.next().unwrap_or(zero);
    let mut cells = Vec::with_capacity(length + 2 * margin);
    cells.resize(margin + 1, first);
    items.for_each(|item| cells.push(item));
    cells.resize(length + 2 * margin, first);
    cells
}

impl Table {
    /// There must be `length` of the `numbers`, and each must be in `interval`.
    pub fn new(
        numbers: impl Iterator<Item = i64>,
        length: usize,
        interval: Option<Interval>,
        budget: &Budget,
    ) -> Run<Rc<Self>> {
        let (length, margin) = (length.max(1), 16 + 8 * length.isqrt());
        let fits = |range: Interval| interval.is_some_and(|it| range.covers(it));
        let (is_byte, is_int) = (fits(Interval::new(0, 255)), fits(Interval::within(i32::MAX.into())));
        let bytes = (length + 2 * margin)
            * if is_byte {
                1
            } else if is_int {
                4
            } else {
                8
            };
        let _lease = budget.lease(bytes)?;
        budget.spend_on_bytes(bytes)?;
        let zero = interval.map_or(0, |it| it.least);
        let cells = match () {
            () if is_byte => Cells::Bytes(padded(numbers.map(|it| it as u8), length, margin, zero as u8)),
            () if is_int => Cells::Ints(padded(numbers.map(|it| it as i32), length, margin, zero as i32)),
            () => Cells::Words(padded(numbers, length, margin, zero)),
        };
        Ok(Self { cells, length, margin, interval, _lease }.into())
    }

    pub fn of_ints(numbers: impl Iterator<Item = i64> + Clone, budget: &Budget) -> Run<Rc<Self>> {
        let interval = numbers.clone().map(Interval::point).reduce(Interval::hull).unwrap_or(Interval::point(0));
        Self::new(numbers.clone(), numbers.count(), Some(interval), budget)
    }

    pub fn of_reals(numbers: impl Iterator<Item = f64> + Clone, budget: &Budget) -> Run<Rc<Self>> {
        Self::new(numbers.clone().map(|it| it.to_bits().cast_signed()), numbers.count(), None, budget)
    }

    /// A table of bytes that the caller fills, which is many times quicker for a large map.
    pub fn of_bytes(length: usize, budget: &Budget, fill: impl FnOnce(&mut [u8])) -> Run<Rc<Self>> {
        let margin = 16 + 8 * length.isqrt();
        let _lease = budget.lease(length + 2 * margin)?;
        let mut bytes = vec![0; length + 2 * margin];
        fill(&mut bytes[margin..][..length]);
        let first = bytes[margin];
        bytes[..margin].fill(first);
        bytes[margin + length..].fill(first);
        let (least, most) = bytes.iter().fold((first, first), |(least, most), &byte| (least.min(byte), most.max(byte)));
        let interval = Some(Interval::new(least.into(), most.into()));
        Ok(Self { cells: Cells::Bytes(bytes), length, margin, interval, _lease }.into())
    }
}
