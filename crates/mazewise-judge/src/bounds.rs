//! Keeps an instance to its statement while it is drawn or made smaller.

use std::ops::{Range, RangeInclusive};

use crate::problem::layout::{Cases, Count};
use crate::problem::{Instance, Problem};
use mazewise_core::maze::Tile;

/// For a statement that gives none.
const SIDES: [u64; 2] = [2, 100];
const MOST_DRAWN_SIDE: u64 = 30_000;
const NUMBERS: [u64; 2] = [0, 10];

impl Problem {
    fn bounds(&self, name: &str, instance: &Instance, unless_given: [u64; 2]) -> RangeInclusive<u64> {
        let given = self.layout.bounds.iter().find(|(bounded, _)| bounded == name);
        let value = |sum: &String| self.numbers(instance).value_of(sum).unwrap_or(0).clamp(0, i64::MAX.into()) as u64;
        let [least, most] = given.map_or(unless_given, |(_, sums)| sums.each_ref().map(value));
        least..=most.max(least)
    }

    /// The rows and the columns that the statement allows.
    pub(crate) fn sides(&self) -> [RangeInclusive<usize>; 2] {
        let empty = Instance { size: [1; 2], numbers: Vec::new(), cells: Vec::new() };
        let square = self.bounds("n", &empty, SIDES).into_inner().into();
        let least_room = if self.layout.border.is_empty() { 1 } else { 3 };
        ["rows", "columns"].map(|name| {
            let (least, most) = self.bounds(name, &empty, square).into_inner();
            let [least, most] = [least, most].map(|side| side.clamp(least_room, MOST_DRAWN_SIDE) as usize);
            least..=most
        })
    }

    /// The longer sides that the statement allows.
    pub fn sizes(&self) -> RangeInclusive<u32> {
        let [rows, columns] = self.sides();
        *rows.start().max(columns.start()) as u32..=*rows.end().max(columns.end()) as u32
    }

    /// From the least to the most that any of the numbers may be.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        let largest = Instance { size: self.sides().map(|side| *side.end()), numbers: Vec::new(), cells: Vec::new() };
        let both = |one: RangeInclusive<u64>, other: RangeInclusive<u64>| {
            *one.start().min(other.start())..=*one.end().max(other.end())
        };
        self.number_bounds(&largest).into_iter().reduce(both).unwrap_or(0..=0)
    }

    /// Whether an input can have several cases.
    pub fn has_cases(&self) -> bool {
        self.layout.cases != Cases::One
    }

    /// Whether the rows are as many as the columns.
    pub fn is_square(&self) -> bool {
        self.layout.is_square()
    }

    /// Whether the statement promises a route.
    pub fn has_route(&self) -> bool {
        self.layout.has_route
    }

    /// The values that the statement allows for each of the numbers, which may depend on the size and on each other.
    pub fn number_bounds(&self, instance: &Instance) -> Vec<RangeInclusive<u64>> {
        self.number_names().map(|name| self.bounds(name, instance, NUMBERS)).collect()
    }

    /// The lowest that the statement allows for each number.
    pub fn least_numbers(&self, instance: &Instance) -> Vec<u64> {
        self.number_bounds(instance).iter().map(|bounds| *bounds.start()).collect()
    }

    /// The symbol that fills an empty map.
    pub fn floor(&self) -> u8 {
        self.layout.symbol_for(&Tile::Floor).unwrap_or(self.layout.symbols[0].byte)
    }

    /// Those that every map has, such as the start.
    pub fn needed_symbols(&self) -> Vec<u8> {
        self.layout.symbols.iter().filter(|it| matches!(it.count, Count::Between(1.., _))).map(|it| it.byte).collect()
    }

    pub(crate) fn is_border(&self, instance: &Instance, index: usize) -> bool {
        let [rows, columns] = instance.size;
        let is_outermost = [0, rows - 1].contains(&(index / columns)) || [0, columns - 1].contains(&(index % columns));
        is_outermost && !self.layout.border.is_empty()
    }

    /// Whether the statement lets this symbol stand there. A corner of the border has no way in.
    pub(crate) fn may_hold(&self, instance: &Instance, index: usize, symbol: u8) -> bool {
        let [rows, columns] = instance.size;
        let is_corner = [0, columns - 1, (rows - 1) * columns, rows * columns - 1].contains(&index);
        match self.layout.border.iter().position(|&it| it == symbol) {
            Some(0) => true,
            Some(_) => self.is_border(instance, index) && !is_corner,
            None => !self.is_border(instance, index),
        }
    }

    /// `instance` without these rows and columns. A symbol that the map must have moves to the nearest place for it.
    pub fn cut(&self, instance: &Instance, lines: [Range<usize>; 2]) -> Option<Instance> {
        let size = [0, 1].map(|axis| instance.size[axis] - lines[axis].len());
        if size.contains(&0) {
            return None;
        }
        let place = |index: usize| [index / instance.size[1], index % instance.size[1]];
        let is_kept = |index: usize| (0..2).all(|axis| !lines[axis].contains(&place(index)[axis]));
        let cells =
            (0..instance.cells.len()).filter(|&index| is_kept(index)).map(|index| instance.cells[index]).collect();
        let mut cut = Instance { size, numbers: instance.numbers.clone(), cells };

        let is_needed = |byte: u8| self.layout.symbols.iter().any(|it| it.byte == byte && it.count != Count::Any);
        for lost in (0..instance.cells.len()).filter(|&index| !is_kept(index) && is_needed(instance.cells[index])) {
            let symbol = instance.cells[lost];
            let moved = [0, 1].map(|axis| {
                place(lost)[axis] - place(lost)[axis].saturating_sub(lines[axis].start).min(lines[axis].len())
            });
            let places = (0..cut.cells.len())
                .filter(|&index| !is_needed(cut.cells[index]) && self.may_hold(&cut, index, symbol));
            let nearest = places
                .min_by_key(|index| (index / size[1]).abs_diff(moved[0]) + (index % size[1]).abs_diff(moved[1]))?;
            cut.cells[nearest] = symbol;
        }
        self.mended(cut)
    }

    /// `instance`, changed as little as it takes to keep to the statement. It may have no route. `None` if it can't be.
    pub fn mended(&self, mut instance: Instance) -> Option<Instance> {
        let layout = &self.layout;
        if self.sides().iter().zip(instance.size).any(|(allowed, side)| side < *allowed.start()) {
            return None;
        }
        for nth in 0..instance.numbers.len() {
            let (least, most) = self.number_bounds(&instance).swap_remove(nth).into_inner();
            instance.numbers[nth] = instance.numbers[nth].clamp(least, most);
        }
        for index in (0..instance.cells.len()).filter(|_| !layout.border.is_empty()) {
            if !self.may_hold(&instance, index, instance.cells[index]) {
                instance.cells[index] = if self.is_border(&instance, index) { layout.border[0] } else { self.floor() };
            }
        }
        self.clear_ends(&mut instance);
        let mut counts = [0; 128];
        instance.cells.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        for symbol in layout.symbols.iter().filter(|symbol| !symbol.count.allows(counts[usize::from(symbol.byte)])) {
            if symbol.count != Count::NoneOrTwo {
                return None;
            }
            instance.cells.iter_mut().filter(|cell| **cell == symbol.byte).for_each(|cell| *cell = self.floor());
        }
        Some(instance)
    }

    /// Ends that the rules or the numbers give are floor, with room for the body.
    fn clear_ends(&self, instance: &mut Instance) {
        let is_marked = self.layout.symbols.iter().any(|symbol| symbol.is_start);
        let blank = Instance { cells: vec![self.floor(); instance.cells.len()], ..instance.clone() };
        let Some(maze) = (!self.layout.ends_on_walls).then(|| self.loaded(&blank).ok()).flatten().map(|it| it.maze)
        else {
            return;
        };
        let goal = maze
            .goals()
            .first()
            .copied()
            .filter(|_| maze.goals().len() == 1 && (!is_marked || instance.cells.len() > 1));
        for end in maze.start().into_iter().chain(goal) {
            for cell in maze.shape().body(end, maze.settings().body.sizes[0]).cells() {
                instance.cells[cell.row as usize * instance.size[1] + cell.column as usize] = self.floor();
            }
        }
    }
}
