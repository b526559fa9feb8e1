//! Ways to make an instance simpler, for reducing one on which a program fails.

use std::ops::Range;

use crate::problem::symbols::Count;
use crate::problem::{Instance, Problem};

impl Problem {
    /// `instance` without these rows and columns. A symbol that the map must have moves to the nearest place for it.
    pub fn cut(&self, instance: &Instance, lines: [Range<usize>; 2]) -> Option<Instance> {
        let kept = [0, 1].map(|axis| Vec::from_iter((0..instance.size[axis]).filter(|at| !lines[axis].contains(at))));
        if kept.iter().any(Vec::is_empty) {
            return None;
        }
        let moved = |place: [usize; 2]| {
            [0, 1].map(|axis| kept[axis].partition_point(|&at| at < place[axis]).min(kept[axis].len() - 1))
        };
        let mut whole = instance.clone();
        self.move_given_cells(&mut whole, moved);
        let mut cut = whole.of_lines(&kept);

        let is_needed = |byte: u8| self.layout.symbols.iter().any(|it| it.byte == byte && it.count != Count::Any);
        let is_lost = |&index: &usize| (0..2).any(|axis| lines[axis].contains(&instance.place(index)[axis]));
        for lost in (0..instance.cells.len()).filter(is_lost).filter(|&index| is_needed(instance.cells[index])) {
            let (symbol, near, layer) = (instance.cells[lost], moved(instance.place(lost)), lost / instance.area());
            let places = (layer * cut.area()..(layer + 1) * cut.area())
                .filter(|&index| !is_needed(cut.cells[index]) && self.may_hold(&cut, index, symbol));
            let nearest = places
                .min_by_key(|&index| (0..2).map(|axis| cut.place(index)[axis].abs_diff(near[axis])).sum::<usize>())?;
            cut.cells[nearest] = symbol;
        }
        self.mended(cut)
    }

    /// The cells that could become floor, or the least number.
    pub fn special_cells(&self, instance: &Instance) -> Vec<usize> {
        let needed = Vec::from_iter(
            self.layout.symbols.iter().filter(|it| matches!(it.count, Count::Between(1.., _))).map(|it| it.byte),
        );
        let (floor, least) = (self.floor(), *self.cell_bounds(instance).start());
        let is_special = |&index: &usize| match instance.cells[index] {
            symbol if symbol == floor => instance.values.get(index).is_some_and(|&value| value != least),
            symbol => !needed.contains(&symbol),
        };
        (0..instance.cells.len()).filter(is_special).collect()
    }

    /// `instance` with those cells made so.
    pub fn cleared(&self, instance: &Instance, indices: &[usize]) -> Instance {
        let (mut cleared, floor, least) = (instance.clone(), self.floor(), *self.cell_bounds(instance).start());
        for &index in indices {
            cleared.cells[index] = floor;
            cleared.values.get_mut(index).into_iter().for_each(|value| *value = least);
        }
        cleared
    }

    /// `instance` with some items fewer, a layer fewer, or lower numbers in its cells.
    pub fn lesser<'a>(&self, instance: &'a Instance) -> impl Iterator<Item = Instance> + use<'a> {
        let changed = |change: &dyn Fn(&mut Instance)| {
            let mut lesser = instance.clone();
            change(&mut lesser);
            lesser
        };
        let without_items = instance.lists.iter().enumerate().flat_map(move |(list, items)| {
            let lengths =
                std::iter::successors(Some(items.len()), |length| Some(length / 2)).take_while(|&length| length > 0);
            let runs = lengths
                .flat_map(|length| (0..=items.len() - length).step_by(length).map(move |first| first..first + length));
            runs.map(move |run| changed(&|it| drop(it.lists[list].drain(run.clone()))))
        });
        let least_layers =
            self.layout.layer_count.as_ref().map_or(1, |count| *self.count_bounds(count, instance).start()).max(1);
        let without_layers =
            (0..instance.layers()).filter(move |_| instance.layers() as u64 > least_layers).map(move |layer| {
                let cells = layer * instance.area()..(layer + 1) * instance.area();
                changed(&|it| {
                    it.cells.drain(cells.clone());
                    it.values.drain(if it.values.is_empty() { 0..0 } else { cells.clone() });
                })
            });
        let divisors = [1000, 10, 2].into_iter().filter(|_| !instance.values.is_empty());
        let lowered =
            divisors.map(move |divisor| changed(&|it| it.values.iter_mut().for_each(|value| *value /= divisor)));
        without_items.chain(without_layers).chain(lowered)
    }
}
