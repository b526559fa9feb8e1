//! Draws a maze by chance: its ground by a pattern, then each other symbol by what it means, then the numbers and lists.

use mazewise_core::format::Format;
use mazewise_core::maze::Tile;

use crate::dice::Dice;
use crate::problem::symbols::{Count, Symbol};
use crate::problem::{Instance, Problem};
use crate::sketch::{Sketch, WALL};
use crate::{Family, walls};

impl Problem {
    /// It keeps to the statement, but may have no route. `ticks` is for each number that isn't a place.
    pub(crate) fn scattered(
        &self,
        size: [usize; 2],
        family: Family,
        ticks: Option<u64>,
        dice: &mut Dice,
    ) -> Option<Instance> {
        let (longest, is_extreme) = (size[0].max(size[1]), matches!(family, Family::Worst | Family::Long));
        let layers = self.layout.layer_count.as_ref().map_or(1, |count| {
            let (least, most) = self.count_bounds(count, &Instance::of_size(size)).into_inner();
            let most = most.min(longest as u64).max(least).max(1);
            if is_extreme || family == Family::Open {
                most
            } else {
                dice.between(least.max(1) as i64..=most as i64) as u64
            }
        });
        let mut instance = self.blank(size, layers as usize);
        for nth in 0..self.number_names().count() {
            let (least, most) = self.number_bounds(&instance).swap_remove(nth).into_inner();
            let mut within =
                |span: u64| dice.between(least as i64..=most.min(least.saturating_add(span)) as i64) as u64;
            let choices =
                [within(2), within(4), within(longest as u64), within(4 * longest as u64), within(most), most];
            instance.numbers.push(match ticks {
                _ if most < longest as u64 + 1 && self.is_place(nth) => choices[4],
                Some(ticks) => ticks,
                None if is_extreme => most,
                None => dice.pick(&choices),
            });
        }
        self.add_ground(&mut instance, family, dice);
        self.add_symbols(&mut instance, family, dice)?;
        self.add_items(&mut instance, family, dice);
        if family == Family::NoRoute {
            self.seal(&mut instance, dice);
        }
        self.mended(instance)
    }

    /// Whether this number's bounds follow the size, as those of a row or a column do.
    pub(crate) fn is_place(&self, nth: usize) -> bool {
        let bounds = |side| self.number_bounds(&Instance::of_size([side; 2])).swap_remove(nth);
        bounds(5) != bounds(6)
    }

    pub(crate) fn pick_size(&self, longest: usize, family: Family, dice: &mut Dice) -> [usize; 2] {
        let sides = self.sides();
        let mut size = [longest; 2];
        let shorter = &mut size[dice.below(2) as usize];
        match family {
            _ if self.is_square() => {}
            Family::Cramped => *shorter = dice.within(0..=1) as usize * 2,
            Family::Random | Family::Edge | Family::Winding => *shorter -= dice.below(longest as u32 / 2 + 1) as usize,
            _ => {}
        }
        // There must be room for the ends.
        let mut size =
            [0, 1].map(|axis| size[axis].clamp(*sides[axis].start(), *sides[axis].end().max(sides[axis].start())));
        let inside = |size: [usize; 2]| {
            size.map(|side| side - if self.layout.border.is_empty() { 0 } else { 2 }).iter().product::<usize>()
        };
        let needed = self.layout.symbols.iter().filter(|it| !self.layout.border.contains(&it.byte));
        let needed: usize = needed.map(|it| if let Count::Between(least, _) = it.count { least } else { 0 }).sum();
        while inside(size) < needed && size[1] < *sides[1].end() {
            size = if self.is_square() { [size[1] + 1; 2] } else { [size[0], size[1] + 1] };
        }
        // A statement may bound the area too.
        let (mut axis, shortest) = (dice.below(2) as usize, sides.map(|side| *side.start()));
        let is_lopsided = dice.chance(30);
        while size != shortest && !self.layout.allows(&self.numbers(&Instance::of_size(size))) {
            axis = if is_lopsided && size[axis] > shortest[axis] { axis } else { 1 - axis };
            for axis in (0..2).filter(|&it| it == axis || self.is_square()) {
                size[axis] = (size[axis] - size[axis].div_ceil(100)).max(shortest[axis]);
            }
        }
        size
    }

    fn has_floor(&self) -> bool {
        self.layout.symbol_for(&Tile::Floor).is_some()
    }

    /// The symbols of which a map may have any number.
    pub(crate) fn terrain(&self) -> Vec<u8> {
        self.layout.symbols.iter().filter(|symbol| symbol.is_terrain()).map(|symbol| symbol.byte).collect()
    }

    /// A problem with no wall gets the same patterns in its highest number, or in one of its symbols.
    fn add_ground(&self, instance: &mut Instance, family: Family, dice: &mut Dice) {
        let own_wall = self.layout.symbol_for(&Tile::Wall);
        let mut open = self.terrain();
        open.retain(|&symbol| Some(symbol) != own_wall);
        if !self.has_floor() && !open.is_empty() {
            lay_symbols(instance, &open, family, dice);
        }
        let (least, most) = self.cell_bounds(instance).into_inner();
        let spans = [(least, most), (least, most), (least, most.min(least + 9)), ((most - 9).max(least), most)];
        let (low, high) = if family == Family::Open { (most, most) } else { dice.pick(&spans) };
        instance.values.iter_mut().for_each(|value| *value = dice.between(low..=high));
        if own_wall.is_none()
            && (open.is_empty() || !matches!(family, Family::Long | Family::Winding | Family::NoRoute))
        {
            return;
        }
        let wall = own_wall.unwrap_or_else(|| {
            if self.has_floor() && self.layout.cell_bounds.is_some() { self.floor() } else { dice.pick(&open) }
        });
        let heavy = if high < most { most } else { least };
        let inset = usize::from(!self.layout.border.is_empty());
        let side = instance.size[0].max(instance.size[1]) - 2 * inset;
        for layer in 0..instance.layers() {
            let pattern = pattern_of_walls(side, family, dice);
            for index in layer * instance.area()..(layer + 1) * instance.area() {
                let [row, column] = instance.place(index);
                if self.is_border(instance, index) || pattern.tiles()[(row - inset) * side + column - inset] == WALL {
                    instance.cells[index] = wall;
                    instance.values.get_mut(index).into_iter().for_each(|value| *value = heavy);
                }
            }
        }
    }

    /// `None` if there is no room for those that it must have.
    fn add_symbols(&self, instance: &mut Instance, family: Family, dice: &mut Dice) -> Option<()> {
        let plain = [Some(self.floor()), self.layout.symbol_for(&Tile::Wall)];
        let is_laid = |symbol: &Symbol| plain.contains(&Some(symbol.byte)) || symbol.is_terrain() && !self.has_floor();
        let others = || self.layout.symbols.iter().filter(|symbol| !is_laid(symbol));
        let cells = instance.cells.len();
        let free = (0..cells).filter(|&index| {
            Some(instance.cells[index]) != plain[1] || self.layout.border.len() > 1 && self.is_border(instance, index)
        });
        let mut free: Vec<usize> = free.collect();

        // The families that test speed have their ends far apart. With no goal marked, the way out may be on any side.
        let middle =
            instance.layers() / 2 * instance.area() + instance.size[0] / 2 * instance.size[1] + instance.size[1] / 2;
        let singles = Vec::from_iter(others().filter(|it| it.count == Count::Between(1, 1)).map(|it| it.byte));
        let start = if singles.len() > 1 || others().any(|symbol| symbol.is_goal) { 0 } else { middle };
        // Where the symbols have no meanings, the first two that come once are likely to be the ends.
        let is_nth = |symbol: &Symbol, nth: usize| symbol.meaning.is_none() && singles.get(nth) == Some(&symbol.byte);
        let home = |symbol: &Symbol| {
            if symbol.is_start || is_nth(symbol, 0) {
                Some(start)
            } else {
                (symbol.is_goal || is_nth(symbol, 1)).then_some(cells)
            }
        };
        let is_stretched = matches!(family, Family::Long | Family::Worst | Family::Open);
        let needed = |symbol: &&Symbol| matches!(symbol.count, Count::Between(1.., _));
        let groups = others().filter(|symbol| !needed(symbol)).count().max(1);
        let lock_seed = dice.below(1 << 30);
        for symbol in others().filter(needed).chain(others().filter(|symbol| !needed(symbol))) {
            let count = how_many(symbol, cells, groups, family, lock_seed, dice);
            for nth in 0..count {
                let fits = |place: &usize| self.may_hold(instance, free[*place], symbol.byte);
                let from = dice.below(free.len().max(1) as u32) as usize;
                let place = match home(symbol).filter(|_| is_stretched && count == 1) {
                    Some(home) => (0..free.len()).filter(fits).min_by_key(|&place| free[place].abs_diff(home)),
                    None => (from..free.len()).chain(0..from).find(fits),
                };
                match place {
                    Some(place) => instance.cells[free.swap_remove(place)] = symbol.byte,
                    None if matches!(symbol.count, Count::Between(least, _) if nth < least) => return None,
                    None => break,
                }
            }
        }
        Some(())
    }

    fn add_items(&self, instance: &mut Instance, family: Family, dice: &mut Dice) {
        /// Each query takes a search, and any other item some time to keep to its bounds.
        const MOST_CELLS_SEARCHED: u64 = 20_000_000;
        const MOST_ITEMS: u64 = 100_000;
        for (nth, list) in self.layout.lists.iter().enumerate() {
            let (least, most) = self.count_bounds(&list.count, instance).into_inner();
            let cells = instance.cells.len() as u64;
            // An item's numbers are often places and times, which meet one another only if they are kept near.
            let side = (instance.size[0] + instance.size[1]) as i64;
            let near = if family == Family::Worst {
                i64::MAX
            } else {
                dice.pick(&[i64::MAX, 2 * side, side / 2, 3 + side / 16, 6])
            };
            let room = match list.are_queries {
                true => (MOST_CELLS_SEARCHED / cells).min(cells),
                false if !self.layout.has_map => cells.min(near.saturating_mul(near) as u64),
                false => cells.min(near.saturating_mul(near) as u64) / list.fields.len() as u64 / 2,
            };
            let most = most.min(room).min(MOST_ITEMS).max(least);
            let earlier = self.layout.lists[..nth].iter().position(|other| other.count == list.count);
            let count = match family {
                _ if let Some(earlier) = earlier => instance.lists[earlier].len() as u64,
                Family::Open => least.max(list.are_queries.into()).min(most),
                Family::Worst => most,
                _ if dice.chance(25) => most,
                _ => dice.between(least as i64..=most as i64) as u64,
            };
            let mut pick = |bounds: std::ops::RangeInclusive<i64>| {
                dice.between(*bounds.start()..=*bounds.end().min(&bounds.start().saturating_add(near)))
            };
            instance.lists[nth] = (0..count).map(|_| self.item(instance, nth, &mut pick)).collect();
            if family != Family::Open && earlier.is_none() && !self.layout.has_map && dice.chance(50) {
                self.add_trail(instance, nth, dice);
            }
        }
    }

    /// Puts items on a walk from corner to corner. Where a list is what can be walked on, chance seldom joins the ends.
    fn add_trail(&self, instance: &mut Instance, list: usize, dice: &mut Dice) {
        let Some(&cell) = self.cells_among(&self.layout.lists[list].fields).first() else { return };
        let (mut at, mut trail) = ([0, 0], Vec::new());
        while (0..2).all(|axis| at[axis] < instance.size[axis]) {
            let mut item = self.item(instance, list, |bounds| dice.between(bounds));
            (0..2).for_each(|axis| item[cell[axis].0] = at[axis] as i64 + cell[axis].1);
            trail.push(item);
            let left = [0, 1].map(|axis| (instance.size[axis] - 1 - at[axis]) as u32);
            at[usize::from(dice.below((left[0] + left[1]).max(1)) >= left[0])] += 1;
        }
        // Any that are too many are dropped from the end.
        instance.lists[list].splice(0..0, trail);
    }

    /// Walls round the goal, or else across the map, so that a search has much of it to go through in vain.
    fn seal(&self, instance: &mut Instance, dice: &mut Dice) {
        let terrain = self.terrain();
        let Some(wall) =
            self.layout.symbol_for(&Tile::Wall).or_else(|| (!terrain.is_empty()).then(|| dice.pick(&terrain)))
        else {
            return;
        };
        let maze = (instance.layers() == 1 && !self.has_script())
            .then(|| self.loaded(instance).ok())
            .flatten()
            .map(|it| it.maze);
        let cells: Vec<usize> = match maze.filter(|maze| !maze.goals().is_empty()) {
            Some(maze) => {
                let thickness = if maze.goals().len() > 1 { 1 } else { 3 + 2 * dice.below(3) };
                let around = maze.goals().iter().flat_map(|&goal| maze.shape().body(goal, thickness).cells());
                around.map(|cell| cell.row as usize * instance.size[1] + cell.column as usize).collect()
            }
            None => {
                let first = dice.below((instance.size[0] + instance.size[1]) as u32) as usize;
                let diagonals = first..first + dice.pick(&[1, 2, 4, 12]);
                (0..instance.cells.len())
                    .filter(|&index| diagonals.contains(&instance.place(index).iter().sum()))
                    .collect()
            }
        };
        for index in cells {
            let is_spare =
                self.layout.symbols.iter().any(|it| it.byte == instance.cells[index] && it.count == Count::Any);
            instance.cells[index] = if is_spare { wall } else { instance.cells[index] };
        }
    }
}

fn pattern_of_walls(side: usize, family: Family, dice: &mut Dice) -> Sketch {
    let mut sketch = Sketch::new(Format::Traps, side as u32, 0, 0);
    match family {
        Family::Open => {}
        Family::Worst => sketch.scatter(WALL, 5, dice),
        Family::Long => walls::snake(&mut sketch, 1..=(side as u32).saturating_sub(2), 1, 1, false),
        Family::Winding => walls::labyrinth(&mut sketch, 1, dice),
        _ if side <= 30 && dice.chance(25) => walls::labyrinth(&mut sketch, 1, dice),
        _ => sketch.scatter(WALL, dice.pick(if side > 30 { &[10, 20, 30] } else { &[15, 25, 35, 50] }), dice),
    }
    sketch
}

/// For a map with no floor. Rules about the order of symbols are seldom met by chance, but often by diagonal stripes.
fn lay_symbols(instance: &mut Instance, symbols: &[u8], family: Family, dice: &mut Dice) {
    let widths = Vec::from_iter(instance.numbers.iter().map(|&number| (number as usize).max(1)).chain([1]));
    let (width, shift) = (dice.pick(&widths), dice.pick(&[0, 0, 1]));
    let percent_by_chance = dice.pick(if family == Family::Open { &[0] } else { &[0, 3, 10, 20, 100, 100] });
    for index in 0..instance.cells.len() {
        let stripe = (instance.place(index).iter().sum::<usize>() / width + shift) % symbols.len();
        instance.cells[index] = if dice.chance(percent_by_chance) { dice.pick(symbols) } else { symbols[stripe] };
    }
}

/// Of one of `groups` optional symbols. A key and its door come together, since `lock_seed` decides for both.
fn how_many(symbol: &Symbol, cells: usize, groups: usize, family: Family, lock_seed: u32, dice: &mut Dice) -> usize {
    let is_full = family == Family::Worst;
    let is_in = |dice: &mut Dice| {
        is_full || family != Family::Open && dice.chance((100 * (3 + cells / 40) / groups).min(85) as u32)
    };
    let few = |dice: &mut Dice, most: usize| dice.within(1..=most.clamp(1, 1 << 20) as u32) as usize;
    let tile = symbol.meaning.as_ref().unwrap_or(&Tile::Floor);
    match (symbol.count, tile.ground()) {
        (Count::Between(least, most), _) => least + few(dice, (most - least).min(cells / 4) + 1) - 1,
        (Count::NoneOrTwo, _) => 2 * usize::from(is_in(dice)),
        (_, Tile::Key(name) | Tile::Door(name)) => {
            let shared = &mut Dice::new(
                name.bytes().fold(lock_seed.into(), |seed: u64, byte| seed.wrapping_mul(131).wrapping_add(byte.into())),
            );
            let is_key = matches!(tile.ground(), Tile::Key(_));
            usize::from(is_in(shared) || dice.chance(3))
                * if is_key { few(dice, 4).div_ceil(3) } else { few(dice, 2 + cells / 100) }
        }
        // Each of these can double the states, or take the whole map.
        _ if !symbol.is_terrain() => usize::from(is_in(dice)) * few(dice, 3),
        _ if family == Family::Long => few(dice, cells / 20),
        _ => {
            usize::from(is_in(dice)) * {
                let most = cells * dice.pick(&[10, 25, 60]) / 100 / groups.min(4);
                few(dice, most).max(usize::from(is_full) * cells / 10)
            }
        }
    }
}
