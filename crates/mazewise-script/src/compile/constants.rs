//! Lays large constants out as flat tables: the map, lists of lists, and the keys of sets and dicts.
//!
//! The compiler runs several times for one search, so each layout is made once and kept.

use std::rc::Rc;

use indexmap::IndexSet;
use mazewise_search::budget::Budget;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::interval::Interval;
use super::table::{Cells, Table};
use super::term::{Class, MOST_OPTIONS, Options};
use crate::halt::Run;
use crate::map::{Map, OFF_MAP};
use crate::value::compare::exactly_whole;
use crate::value::{Container, Value};

/// The walls round the map. A move that looks no further than this needs no test of its bounds.
pub(super) const BORDER: usize = 8;

/// Many values, by their places.
#[derive(Clone)]
pub(super) enum Column {
    Values(Options),
    Numbers(Rc<Table>),
    /// The table has an index into the options.
    Coded(Rc<Table>, Options),
}

/// The items of some containers, one container after another.
pub(super) struct Flat {
    pub starts: Vec<Option<i64>>,
    pub items: Column,
}

/// What a key that is looked up is made of.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum KeyShape {
    Int,
    Symbol,
    Items(bool, Vec<KeyShape>),
}

impl KeyShape {
    pub fn is_hashable(&self) -> bool {
        if let Self::Items(is_list, shapes) = self { !is_list && shapes.iter().all(Self::is_hashable) } else { true }
    }
}

/// Finds a key's place in a [`Flat`]. A key is a point in a box, whose first axis says which container is meant.
pub(super) struct Directory {
    pub sides: Vec<Interval>,
    /// For a small box, one more than the place of each point, or 0. For a large one, the same for each of `sorted`.
    pub places: Rc<Table>,
    pub sorted: Option<Rc<Table>>,
}

/// Each cache is keyed by an address, and keeps what lives there so that the address can't be used again.
#[derive(Default)]
pub(crate) struct Constants {
    alone: FxHashMap<usize, Options>,
    flats: FxHashMap<(usize, bool), (Options, Rc<Flat>)>,
    directories: FxHashMap<(usize, KeyShape), (Options, Rc<Directory>)>,
    symbols: IndexSet<Value, FxBuildHasher>,
    tables: FxHashMap<Vec<i64>, Rc<Table>>,
    map: Option<Column>,
}

fn of_ascii(length: usize, budget: &Budget, fill: impl FnOnce(&mut [u8])) -> Run<Column> {
    let table = Table::of_bytes(length, budget, fill)?;
    let mut is_there = [false; 256];
    if let Cells::Bytes(bytes) = &table.cells {
        bytes.iter().for_each(|&byte| is_there[usize::from(byte)] = true);
    }
    let most = table.interval.map_or(0, |it| it.most) as u8;
    Ok(Column::Coded(
        table,
        (0..=most).map(|byte| is_there[usize::from(byte)].then_some(Value::Char(byte.into()))).collect(),
    ))
}

fn column(items: impl Iterator<Item = Value> + Clone, length: usize, budget: &Budget) -> Run<Column> {
    budget.spend_overhead(length)?;
    let mut classes = items.clone().map(|it| Class::of(&it));
    let class = classes.next().filter(|&first| length > MOST_OPTIONS && classes.all(|class| class == first));
    Ok(match class {
        Some(Class::Int) => Column::Numbers(Table::of_ints(items.filter_map(|it| it.as_int()), budget)?),
        Some(Class::Real) => Column::Numbers(Table::of_reals(items.filter_map(|it| it.as_float()), budget)?),
        _ if length > MOST_OPTIONS && items.clone().all(|it| matches!(it, Value::Char(_) | Value::None)) => {
            let distinct = IndexSet::<Value, FxBuildHasher>::from_iter(items.clone());
            let codes = items.filter_map(|it| distinct.get_index_of(&it)).map(|code| code as i64);
            Column::Coded(Table::of_ints(codes, budget)?, distinct.iter().cloned().map(Some).collect())
        }
        _ => {
            drop(budget.lease(4 * length * size_of::<Value>())?);
            Column::Values(items.map(Some).collect())
        }
    })
}

impl Constants {
    pub(super) fn alone(&mut self, value: &Value) -> Options {
        let options = || [Some(value.clone())].into();
        value.address().map_or_else(options, |address| self.alone.entry(address).or_insert_with(options).clone())
    }

    /// Equal small tables are one table, so that loads from them can be shared.
    pub(super) fn table(&mut self, numbers: Vec<i64>, budget: &Budget) -> Run<Rc<Table>> {
        if let Some(table) = self.tables.get(&numbers) {
            return Ok(table.clone());
        }
        let table = Table::of_ints(numbers.iter().copied(), budget)?;
        self.tables.extend((numbers.len() <= MOST_OPTIONS).then(|| (numbers, table.clone())));
        Ok(table)
    }

    /// The same number for equal strings.
    pub(super) fn code(&mut self, symbol: &Value) -> Option<i64> {
        matches!(symbol, Value::Char(_) | Value::Text(_) | Value::None)
            .then(|| self.symbols.insert_full(symbol.clone()).0 as i64)
    }

    /// The map within its border, row by row.
    pub(super) fn map(&mut self, map: &Map, budget: &Budget) -> Run<Column> {
        if let Some(column) = &self.map {
            return Ok(column.clone());
        }
        let [height, width] = map.size.map(|side| side as usize + 2 * BORDER);
        let rows = Vec::from_iter((0..map.size[0]).map(|row| map.grid.nth(row as usize)));
        let rows: Option<Vec<_>> = rows.iter().map(|row| row.as_str().filter(|row| row.is_ascii())).collect();
        let column = if let Some(rows) = rows {
            of_ascii(height * width, budget, |bytes| {
                bytes.fill(OFF_MAP as u8);
                for (line, row) in bytes.chunks_mut(width).skip(BORDER).zip(&rows) {
                    line[BORDER..][..row.len()].copy_from_slice(row.as_bytes());
                }
            })?
        } else {
            let at =
                |place: usize| map.at((place / width) as i64 - BORDER as i64, (place % width) as i64 - BORDER as i64);
            column((0..height * width).map(at), height * width, budget)?
        };
        Ok(self.map.insert(column).clone())
    }

    /// With `of_values`, a dict gives its values in place of its keys.
    pub(super) fn flat(&mut self, containers: &Options, of_values: bool, budget: &Budget) -> Run<Rc<Flat>> {
        let key = (Rc::as_ptr(containers).addr(), of_values);
        if let Some((_, flat)) = self.flats.get(&key) {
            return Ok(flat.clone());
        }
        let (mut starts, mut total) = (Vec::new(), 0usize);
        for container in containers.iter() {
            let length =
                container.as_ref().map(|it| it.len().ok_or_else(|| it.is_not("py-a-container"))).transpose()?;
            starts.push(length.map(|_| total as i64));
            total = total.saturating_add(length.unwrap_or(0));
        }
        drop(budget.lease(total)?);
        let all = || containers.iter().flatten();
        let items = if total > 0 && all().all(|it| it.as_str().is_some_and(|text| text.is_ascii())) {
            of_ascii(total, budget, |bytes| {
                for (text, start) in all().filter_map(Value::as_str).zip(starts.iter().flatten()) {
                    bytes[*start as usize..][..text.len()].copy_from_slice(text.as_bytes());
                }
            })?
        } else {
            let item = |container: &Value, nth: usize| match container {
                Value::Mapping(dict) if of_values => dict.entries[nth].clone(),
                _ => container.nth(nth),
            };
            column(all().flat_map(|it| (0..it.len().unwrap_or(0)).map(move |nth| item(it, nth))), total, budget)?
        };
        let flat = Rc::new(Flat { starts, items });
        self.flats.insert(key, (containers.clone(), flat.clone()));
        Ok(flat)
    }

    /// `None` if it can't equal a key of this shape.
    fn add_coordinates(&mut self, item: &Value, shape: &KeyShape, point: &mut Vec<i64>) -> Option<()> {
        match (shape, item) {
            (KeyShape::Int, Value::Float(number)) => point.push(exactly_whole(*number)?),
            (KeyShape::Int, _) => point.push(item.as_int()?),
            (KeyShape::Symbol, _) => point.push(self.code(item)?),
            (KeyShape::Items(is_list, shapes), _) => {
                let items = item
                    .items_of(if *is_list { Container::List } else { Container::Tuple })
                    .filter(|it| it.len() == shapes.len())?;
                items.iter().zip(shapes).try_for_each(|(item, shape)| self.add_coordinates(item, shape, point))?;
            }
        }
        Some(())
    }

    pub(super) fn directory(
        &mut self,
        containers: &Options,
        shape: KeyShape,
        axes: usize,
        budget: &Budget,
    ) -> Run<Rc<Directory>> {
        const SMALL_BOX: u128 = 1 << 22;
        let key = (Rc::as_ptr(containers).addr(), shape);
        if let Some((_, directory)) = self.directories.get(&key) {
            return Ok(directory.clone());
        }
        let (mut points, mut places, mut place, mut lease) = (Vec::new(), Vec::new(), 0, budget.empty_lease());
        for (number, container) in (0..).zip(containers.iter()) {
            for item in container.iter().flat_map(|it| (0..it.len().unwrap_or(0)).map(|nth| it.nth(nth))) {
                budget.spend_overhead(axes)?;
                lease.cover(32 * (points.len() + 1024).next_power_of_two())?;
                place += 1;
                points.push(number);
                places.extend(self.add_coordinates(&item, &key.1, &mut points).map(|()| place));
                points.truncate(places.len() * axes);
            }
        }
        let side = |axis| points.iter().skip(axis).step_by(axes).copied().map(Interval::point).reduce(Interval::hull);
        let sides = Vec::from_iter((0..axes).map(|axis| side(axis).unwrap_or(Interval::point(0))));
        let volume = sides.iter().fold(1, |volume: u128, side| volume.saturating_mul(side.size()));
        if volume > i64::MAX as u128 {
            return Err(fault!("py-sparse-keys", "py-fix-sparse-keys"));
        }
        let number = |point: &[i64]| {
            point.iter().zip(&sides).fold(0, |sum, (along, side)| sum * side.size() as i64 + (along - side.least))
        };
        // Of equal items, `index` finds the first.
        let mut numbered = Vec::from_iter(points.chunks(axes).map(number).zip(places));
        numbered.sort_unstable();
        numbered.dedup_by_key(|it| it.0);
        let interval = Some(Interval::new(0, place));
        let (places, sorted) = if volume <= SMALL_BOX.max(8 * numbered.len() as u128) {
            let mut later = numbered.iter().peekable();
            let places = (0..volume as i64).map(|number| later.next_if(|it| it.0 == number).map_or(0, |it| it.1));
            (Table::new(places, volume as usize, interval, budget)?, None)
        } else {
            let places = Table::new(
                [0].into_iter().chain(numbered.iter().map(|it| it.1)),
                numbered.len() + 1,
                interval,
                budget,
            )?;
            (places, Some(Table::new(numbered.iter().map(|it| it.0), numbered.len(), None, budget)?))
        };
        let directory = Rc::new(Directory { sides, places, sorted });
        self.directories.insert(key, (containers.clone(), directory.clone()));
        Ok(directory)
    }
}
