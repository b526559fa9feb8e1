//! Keeps an instance to its statement while it is drawn or made smaller.

use std::ops::RangeInclusive;

use mazewise_core::format::numbers::Numbers;
use mazewise_core::maze::Tile;

use crate::problem::layout::{Cases, List, SIDES};
use crate::problem::symbols::{Count, Symbol};
use crate::problem::{Instance, Problem};

/// For a statement that gives none.
const USUAL_SIDES: [i64; 2] = [2, 100];
const USUAL_NUMBERS: [i64; 2] = [0, 10];
const MOST_DRAWN_SIDE: i64 = 30_000;

fn range(sums: Option<&[String; 2]>, numbers: &Numbers, unless_given: [i64; 2]) -> RangeInclusive<i64> {
    let value =
        |sum: &String| numbers.value_of(sum).unwrap_or(0).clamp((i64::MIN / 2).into(), (i64::MAX / 2).into()) as i64;
    let [least, most] = sums.map_or(unless_given, |sums| sums.each_ref().map(value));
    least..=most.max(least)
}

fn unsigned(range: RangeInclusive<i64>) -> RangeInclusive<u64> {
    (*range.start()).max(0) as u64..=(*range.end()).max(0) as u64
}

impl Problem {
    /// The rows and the columns that the statement allows.
    pub(crate) fn sides(&self) -> [RangeInclusive<usize>; 2] {
        let (layout, numbers) = (&self.layout, self.numbers(&Instance::of_size([1; 2])));
        let is_own = layout.number_names.iter().any(|name| name == "n") || layout.is_count("n");
        let square = range(layout.bounds_of("n").filter(|_| !is_own), &numbers, USUAL_SIDES).into_inner().into();
        let least_room = if layout.border.is_empty() { 1 } else { 3 };
        SIDES.map(|name| {
            let (least, most) = range(layout.bounds_of(name), &numbers, square).into_inner();
            // An input that has neither a map nor a size is always of the largest.
            let least = if layout.has_map || layout.gives_size() { least } else { most };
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
        let largest = Instance::of_size(self.sides().map(|side| *side.end()));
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
    pub(crate) fn number_bounds(&self, instance: &Instance) -> Vec<RangeInclusive<u64>> {
        let numbers = self.numbers(instance);
        self.number_names().map(|name| unsigned(range(self.layout.bounds_of(name), &numbers, USUAL_NUMBERS))).collect()
    }

    /// The lowest that the statement allows for each number.
    pub fn least_numbers(&self, instance: &Instance) -> Vec<u64> {
        self.number_bounds(instance).iter().map(|bounds| *bounds.start()).collect()
    }

    /// Of a cell that is a number.
    pub(crate) fn cell_bounds(&self, instance: &Instance) -> RangeInclusive<i64> {
        range(self.layout.cell_bounds.as_ref(), &self.numbers(instance), [0; 2])
    }

    /// How many layers or items there may be, where `count` says how many there are.
    pub(crate) fn count_bounds(&self, count: &str, instance: &Instance) -> RangeInclusive<u64> {
        let (layout, fixed) = (&self.layout, [count.to_owned(), count.to_owned()]);
        let is_free = layout.header.iter().chain(&layout.footer).any(|name| name == count) && !layout.is_side(count);
        unsigned(range(if is_free { layout.bounds_of(count) } else { Some(&fixed) }, &self.numbers(instance), [1, 10]))
    }

    /// An item for this list, each of whose fields is picked from what the earlier ones leave it.
    pub(crate) fn item(
        &self,
        instance: &Instance,
        list: usize,
        mut pick: impl FnMut(RangeInclusive<i64>) -> i64,
    ) -> Vec<i64> {
        let mut item = Vec::new();
        for name in &self.layout.lists[list].fields {
            item.push(pick(range(
                self.layout.bounds_of(name),
                &self.numbers_of_item(instance, list, &item),
                USUAL_NUMBERS,
            )));
        }
        item
    }

    /// The symbol that fills an empty map.
    pub fn floor(&self) -> u8 {
        let symbols = &self.layout.symbols;
        let is_open = |it: &&Symbol| it.is_terrain() && it.meaning != Some(Tile::Wall);
        self.layout.symbol_for(&Tile::Floor).unwrap_or(symbols.iter().find(is_open).unwrap_or(&symbols[0]).byte)
    }

    /// All floor, with no numbers or items yet.
    pub(crate) fn blank(&self, size: [usize; 2], layers: usize) -> Instance {
        let (mut instance, count) = (Instance::of_size(size), layers * size[0] * size[1]);
        instance.cells = vec![self.floor(); count];
        instance.values = self
            .layout
            .cell_bounds
            .as_ref()
            .map_or_else(Vec::new, |_| vec![*self.cell_bounds(&instance).start(); count]);
        instance.lists = vec![Vec::new(); self.layout.lists.len()];
        instance
    }

    pub(crate) fn is_border(&self, instance: &Instance, index: usize) -> bool {
        !self.layout.border.is_empty()
            && (0..2).any(|axis| [0, instance.size[axis] - 1].contains(&instance.place(index)[axis]))
    }

    /// Whether the statement lets this symbol stand there. A corner of the border has no way in.
    pub(crate) fn may_hold(&self, instance: &Instance, index: usize, symbol: u8) -> bool {
        let is_corner = || (0..2).all(|axis| [0, instance.size[axis] - 1].contains(&instance.place(index)[axis]));
        match self.layout.border.iter().position(|&it| it == symbol) {
            Some(0) => true,
            Some(_) => self.is_border(instance, index) && !is_corner(),
            None => !self.is_border(instance, index),
        }
    }

    /// Each two of `names` that are a cell, by their bounds: the places of its row and its column, and what each counts from.
    pub(crate) fn cells_among(&self, names: &[String]) -> Vec<[(usize, i64); 2]> {
        let axis_of = |name: &String| {
            let at =
                |size| range(self.layout.bounds_of(name), &self.numbers(&Instance::of_size(size)), [0; 2]).into_inner();
            let (first, last) = at([50, 70]);
            [50, 70].iter().position(|side| last == first + side - 1 && at([5, 7]).1 < last).map(|axis| (axis, first))
        };
        let (mut cells, mut nth) = (Vec::new(), 0);
        while nth + 1 < names.len() {
            let cell = match (axis_of(&names[nth]), axis_of(&names[nth + 1])) {
                (Some((1, column)), Some((0, row))) => Some([(nth + 1, row), (nth, column)]),
                (Some((0, row)), Some((axis, column))) if axis == 1 || self.is_square() => {
                    Some([(nth, row), (nth + 1, column)])
                }
                _ => None,
            };
            cells.extend(cell);
            nth += if cell.is_some() { 2 } else { 1 };
        }
        cells
    }

    /// Moves each cell that the numbers or the lists give. Rows and columns count from 0 here.
    pub(crate) fn move_given_cells(&self, instance: &mut Instance, mut moved: impl FnMut([usize; 2]) -> [usize; 2]) {
        let last = instance.size.map(|side| side as i64 - 1);
        let mut visit = |values: &mut [i64], cells: &[[(usize, i64); 2]]| {
            for cell in cells {
                let to = moved([0, 1].map(|axis| (values[cell[axis].0] - cell[axis].1).clamp(0, last[axis]) as usize));
                (0..2).for_each(|axis| values[cell[axis].0] = to[axis] as i64 + cell[axis].1);
            }
        };
        let mut numbers = Vec::from_iter(instance.numbers.iter().map(|&number| number as i64));
        visit(&mut numbers, &self.cells_among(&self.layout.number_names));
        instance.numbers = numbers.into_iter().map(|number| number as u64).collect();
        for (list, items) in self.layout.lists.iter().zip(&mut instance.lists) {
            let cells = self.cells_among(&list.fields);
            items.iter_mut().for_each(|item| visit(item, &cells));
        }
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
        let (least, most) = self.cell_bounds(&instance).into_inner();
        instance.values.iter_mut().for_each(|value| *value = (*value).clamp(least, most));
        self.mend_lists(&mut instance)?;
        (layout.conditions.is_empty() || layout.allows(&self.numbers(&instance))).then_some(())?;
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

    /// Drops each item that breaks a bound or a condition, or that is no query and has a cell that is already taken.
    fn mend_lists(&self, instance: &mut Instance) -> Option<()> {
        let cell_of = |values: &[i64], cell: &[(usize, i64); 2]| cell.map(|(nth, first)| values[nth] - first);
        let numbers = Vec::from_iter(instance.numbers.iter().map(|&number| number as i64));
        let own = self.cells_among(if self.layout.lists.is_empty() { &[] } else { &self.layout.number_names });
        let mut taken = rustc_hash::FxHashSet::from_iter(own.iter().map(|cell| cell_of(&numbers, cell)));
        for (nth, list) in self.layout.lists.iter().enumerate() {
            let cells = self.cells_among(if list.are_queries { &[] } else { &list.fields });
            let mut items = instance.lists[nth].clone();
            items.retain(|item| {
                let mut values = item.iter();
                let clamped = self.item(instance, nth, |bounds| {
                    values.next().map_or(0, |&it| it.clamp(*bounds.start(), *bounds.end()))
                });
                let is_allowed = || {
                    self.layout.conditions.is_empty() || self.layout.allows(&self.numbers_of_item(instance, nth, item))
                };
                clamped == *item && is_allowed() && cells.iter().all(|cell| taken.insert(cell_of(item, cell)))
            });
            let (least, most) = self.count_bounds(&list.count, instance).into_inner();
            items.truncate(most as usize);
            instance.lists[nth] = Some(items).filter(|items| items.len() as u64 >= least)?;
        }
        // Two lists may share a count.
        let numbers = self.numbers(instance);
        let has_its_count =
            |(list, items): (&List, &Vec<_>)| numbers.value_of(&list.count) == Some(items.len() as i128);
        self.layout.lists.iter().zip(&instance.lists).all(has_its_count).then_some(())
    }

    /// Cells that the rules, the numbers or the lists give are floor, and an end has room for the body.
    fn clear_ends(&self, instance: &mut Instance) {
        let Some(floor) = self.layout.symbol_for(&Tile::Floor).filter(|_| !self.layout.ends_on_walls) else { return };
        let (mut cleared, columns) = (Vec::new(), instance.size[1]);
        self.move_given_cells(instance, |cell @ [row, column]| {
            cleared.push(row * columns + column);
            cell
        });
        // A map that marks both of its ends has no others.
        let is_marked = |end: fn(&Symbol) -> bool| self.layout.symbols.iter().any(end);
        let has_given_ends = !(self.has_script() || is_marked(|it| it.is_start) && is_marked(|it| it.is_goal));
        let blank = || Instance { cells: vec![floor; instance.cells.len()], ..instance.clone() };
        if let Some(maze) = has_given_ends.then(|| self.loaded(&blank()).ok()).flatten().map(|it| it.maze) {
            let goal = maze.goals().first().copied().filter(|_| maze.goals().len() == 1 && instance.cells.len() > 1);
            let bodies = maze
                .start()
                .into_iter()
                .chain(goal)
                .flat_map(|end| maze.shape().body(end, maze.settings().body.sizes[0]).cells());
            let in_layers = |row: usize| row - row / (instance.size[0] + 1);
            cleared.extend(bodies.map(|cell| in_layers(cell.row as usize) * columns + cell.column as usize));
        }
        cleared.into_iter().for_each(|index| instance.cells[index] = floor);
    }
}
