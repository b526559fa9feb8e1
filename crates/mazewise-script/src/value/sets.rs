//! Sets, in the order in which CPython goes through them.
//!
//! A script may loop over a set, and then the order decides which of two tied routes comes first. CPython's order is that
//! of the slots of its hash table, which is open-addressed: ten slots in a row are tried, and then the hash's higher bits
//! choose where to go on. This file places each item as that table would. A string's hash differs in each run of
//! CPython, so any order is right for those.

use std::hash::BuildHasher;

use mazewise_search::budget::Budget;
use rustc_hash::FxBuildHasher;

use super::compare::exactly_whole;
use super::{Container, Entries, Mapping, Value};
use crate::halt::Run;

/// For each slot, the hash of its item and that item's place among the entries.
#[derive(Clone, Debug)]
pub(crate) struct Slots(Vec<Option<(u64, u32)>>);

impl Slots {
    fn above(count: usize) -> Self {
        Self(vec![None; (count + 1).next_power_of_two().max(8)])
    }

    fn is_crowded_by(&self, count: usize) -> bool {
        count * 5 >= (self.0.len() - 1) * 3
    }

    fn place(&mut self, (hash, item): (u64, u32), budget: &Budget) -> Run<()> {
        let mask = self.0.len() - 1;
        let (mut first, mut higher) = (hash as usize & mask, hash);
        loop {
            budget.spend_overhead(1)?;
            let last = if first + 9 <= mask { first + 9 } else { first };
            if let Some(slot) = self.0[first..=last].iter_mut().find(|slot| slot.is_none()) {
                *slot = Some((hash, item));
                return Ok(());
            }
            higher >>= 5;
            first = (first as u64 * 5 + 1).wrapping_add(higher) as usize & mask;
        }
    }

    fn moved_to(&self, mut other: Self, budget: &Budget) -> Run<Self> {
        self.0.iter().flatten().try_for_each(|&item| other.place(item, budget))?;
        Ok(other)
    }
}

fn python_hash(value: &Value) -> u64 {
    const MODULUS: u128 = (1 << 61) - 1;
    let signed = |size: u128, is_negative: bool| match (size % MODULUS) as u64 {
        1 if is_negative => 2u64.wrapping_neg(),
        size if is_negative => size.wrapping_neg(),
        size => size,
    };
    match (value, value.as_int()) {
        (_, Some(number)) => signed(number.unsigned_abs().into(), number < 0),
        (&Value::Float(number), _) if exactly_whole(number) == Some(0) => 0,
        (&Value::Float(number), _) if number.is_infinite() => signed(314_159, number < 0.0),
        (&Value::Float(number), _) => {
            let exponent = (number.to_bits() >> 52 & 0x7ff) as i32;
            let digits = number.to_bits() & ((1 << 52) - 1) | u64::from(exponent > 0) << 52;
            signed(u128::from(digits) << (exponent.max(1) - 1075).rem_euclid(61), number < 0.0)
        }
        // A round of xxHash for each item.
        (Value::Sequence(tuple), _) => {
            const PRIMES: [u64; 3] =
                [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];
            let round = |sum: u64, item| {
                sum.wrapping_add(python_hash(item).wrapping_mul(PRIMES[1])).rotate_left(31).wrapping_mul(PRIMES[0])
            };
            tuple.items.iter().fold(PRIMES[2], round).wrapping_add(tuple.items.len() as u64 ^ PRIMES[2] ^ 3_527_539)
        }
        _ => FxBuildHasher.hash_one(value),
    }
}

struct SetBuilder<'a> {
    entries: Entries,
    slots: Slots,
    budget: &'a Budget<'a>,
}

impl<'a> SetBuilder<'a> {
    fn new(budget: &'a Budget) -> Self {
        Self { entries: Entries::default(), slots: Slots::above(0), budget }
    }

    fn add(mut self, items: impl IntoIterator<Item = Value>) -> Run<Self> {
        let mut lease = self.budget.empty_lease();
        for item in items {
            let slot = (python_hash(item.as_key(self.budget)?), self.entries.len() as u32);
            if self.entries.insert(item, Value::None).is_none() {
                self.slots.place(slot, self.budget)?;
                let count = self.entries.len();
                if self.slots.is_crowded_by(count) {
                    lease.cover(count * 256)?;
                    let larger = Slots::above(count * if count > 50_000 { 2 } else { 4 });
                    self.slots = self.slots.moved_to(larger, self.budget)?;
                }
            }
        }
        Ok(self)
    }

    /// Where the number of items is known, room is made for them all at once.
    fn merge(mut self, other: &Mapping) -> Run<Self> {
        let count = self.entries.len() + other.entries.len();
        if self.slots.is_crowded_by(count) {
            self.slots = self.slots.moved_to(Slots::above(2 * count), self.budget)?;
        }
        match &other.slots {
            Some(slots) if self.entries.is_empty() && slots.0.len() == self.slots.0.len() => {
                Ok(Self { entries: other.entries.clone(), slots: slots.clone(), ..self })
            }
            _ => self.add(other.entries.keys().cloned()),
        }
    }

    fn finish(self) -> Run<Value> {
        let Self { entries, mut slots, budget } = self;
        let mut ordered = Entries::default();
        for (_, place) in slots.0.iter_mut().flatten() {
            let item = entries.get_index(*place as usize).map(|(item, _)| (item.clone(), Value::None));
            *place = ordered.len() as u32;
            ordered.extend(item);
        }
        Value::mapping(ordered, Some(slots), budget)
    }
}

pub(crate) fn of(items: impl IntoIterator<Item = Value>, budget: &Budget) -> Run<Value> {
    SetBuilder::new(budget).add(items)?.finish()
}

/// A set that CPython has already put in order.
pub(crate) fn in_order(items: Vec<Value>, budget: &Budget) -> Run<Value> {
    let mut slots = Slots::above(2 * items.len());
    for (place, item) in items.iter().enumerate() {
        slots.place((python_hash(item.as_key(budget)?), place as u32), budget)?;
    }
    Value::mapping(items.into_iter().map(|item| (item, Value::None)).collect(), Some(slots), budget)
}

/// Of a set, or of a dict's keys.
pub(crate) fn copy(mapping: &Mapping, budget: &Budget) -> Run<Value> {
    SetBuilder::new(budget).merge(mapping)?.finish()
}

/// For constants between braces. CPython's compiler makes a set of them twice. A loop goes through that, and anything else
/// copies it.
pub(crate) fn of_constants(items: Vec<Value>, is_looped_over: bool, budget: &Budget) -> Run<Value> {
    let once = of(items, budget)?;
    match of((0..once.len().unwrap_or(0)).map(|nth| once.nth(nth)), budget)? {
        Value::Mapping(twice) if !is_looped_over => copy(&twice, budget),
        other => Ok(other),
    }
}

pub(super) fn union(one: &Mapping, other: &Mapping, budget: &Budget) -> Run<Value> {
    SetBuilder::new(budget).merge(one)?.merge(other)?.finish()
}

pub(super) fn intersection(one: &Mapping, other: &Mapping, budget: &Budget) -> Run<Value> {
    budget.spend_overhead(one.size.weight.min(other.size.weight) as usize)?;
    let (smaller, larger) = if other.entries.len() > one.entries.len() { (one, other) } else { (other, one) };
    of(smaller.entries.keys().filter(|&item| larger.entries.contains_key(item)).cloned(), budget)
}

pub(super) fn difference(one: &Mapping, other: &Mapping, budget: &Budget) -> Run<Value> {
    budget.spend_overhead(one.size.weight as usize)?;
    let is_kept = |item: &Value| !other.entries.contains_key(item);
    if one.entries.len() / 4 <= other.entries.len() {
        return of(one.entries.keys().filter(|item| is_kept(item)).cloned(), budget);
    }
    // A few items are struck out of a copy.
    let whole = copy(one, budget)?;
    debug_assert_eq!(whole.container(), Some(Container::Set));
    in_order((0..one.entries.len()).map(|nth| whole.nth(nth)).filter(is_kept).collect(), budget)
}
