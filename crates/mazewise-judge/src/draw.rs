//! Draws a maze for a problem file: walls by a pattern, then each other symbol by what it means, then the numbers.

use crate::dice::Dice;
use crate::problem::layout::{Count, Symbol};
use crate::problem::{Instance, Problem};
use crate::sketch::{Sketch, WALL};
use crate::{Family, Generator, walls};
use mazewise_core::budget::Limits;
use mazewise_core::format::Format;
use mazewise_core::maze::Tile;
use mazewise_core::search::Solver;
use mazewise_core::{Error, told};

/// A larger maze gets few tries, and its numbers aren't tuned, since each costs a search.
const SMALL: usize = 2500;

impl Problem {
    /// The families that it has.
    pub fn families(&self) -> Vec<Family> {
        use Family::*;
        if let Some(format) = self.format() {
            return Family::of(format).into();
        }
        let all = [Random, Open, Winding, Long, Edge, Cramped, NoRoute, Worst].into_iter();
        all.filter(|&family| (family != NoRoute || !self.has_route()) && (family != Cramped || !self.is_square()))
            .collect()
    }

    /// A maze whose longer side is `size`, as far as the bounds allow. `ticks` is for each number that isn't a place.
    pub fn draw(&self, seed: u64, size: u32, family: Family, ticks: Option<u64>) -> Result<Instance, Error> {
        if let Some(format) = self.format() {
            return Generator { problem: self.clone(), format, seed, size, ticks, family }.instance();
        }
        if !self.families().contains(&family) {
            let names: Vec<String> = self.families().iter().map(Family::to_string).collect();
            return Err(told!("error-family", "fix-family", name = family.to_string(), names = names.join("`, `")));
        }
        let mut dice = Dice::new(seed);
        let is_small = (size as usize).pow(2) <= SMALL;
        let tries = if is_small { 40 } else { 3 };
        let mut last = Err(told!("error-no-maze", "fix-no-maze", size = size));
        for attempt in 0..tries + 100 {
            // In the end, fewer walls make a route likelier, and so do nearer ends.
            let is_desperate = attempt >= tries && self.has_route();
            let pattern = if is_desperate { [Family::Open, Family::Random][attempt % 2] } else { family };
            let Some(mut instance) = self.sketch(size as usize, pattern, ticks, &mut dice) else { continue };
            if family == Family::Edge && ticks.is_none() && is_small {
                self.tune(&mut instance, &mut dice);
            }
            match (self.is_solvable(&instance), family) {
                (Err(error), _) => last = last.or(Err(error)),
                (Ok(false), _) if self.has_route() => {}
                (Ok(is_solvable), _) if is_solvable != (family == Family::NoRoute) => return Ok(instance),
                (Ok(_), Family::Edge | Family::Worst) => return Ok(instance),
                _ => last = Ok(instance),
            }
            if attempt >= tries && last.is_ok() {
                break;
            }
        }
        last
    }

    /// A problem that asks about every cell, or leaves its ends to a reference program, has no route to look for.
    fn is_solvable(&self, instance: &Instance) -> Result<bool, Error> {
        if self.has_script() {
            return Ok(self.scripted_answer(1, instance, None, &Limits::new())?.is_ok_and(|(_, has_route)| has_route));
        }
        let maze = self.loaded(instance)?.maze;
        if self.layout.every_cell || maze.playable().is_err() {
            return Ok(true);
        }
        Ok(maze.start().is_none_or(|start| maze.can_stand_on(start))
            && Solver::new(&maze).solve_time()?.time().is_some())
    }

    fn sketch(&self, longest: usize, family: Family, ticks: Option<u64>, dice: &mut Dice) -> Option<Instance> {
        let size = self.pick_size(longest, family, dice);
        let mut instance = Instance { size, numbers: Vec::new(), cells: vec![self.floor(); size[0] * size[1]] };
        self.add_walls(&mut instance, family, dice);
        self.add_symbols(&mut instance, family, dice)?;
        for nth in 0..self.number_names().count() {
            let (least, most) = self.number_bounds(&instance).swap_remove(nth).into_inner();
            let mut within = |span: u64| least + u64::from(dice.within(0..=span.min(most - least).min(1 << 30) as u32));
            let choices =
                [within(2), within(4), within(longest as u64), within(4 * longest as u64), within(most), most];
            instance.numbers.push(match ticks {
                _ if most < longest as u64 + 1 && self.is_place(nth) => choices[4],
                Some(ticks) => ticks,
                None if matches!(family, Family::Worst | Family::Long) => most,
                None => dice.pick(&choices),
            });
        }
        self.mended(instance)
    }

    /// Whether this number's bounds follow the size, as those of a row or a column do.
    fn is_place(&self, nth: usize) -> bool {
        let bounds = |side| {
            self.number_bounds(&Instance { size: [side; 2], numbers: Vec::new(), cells: Vec::new() }).swap_remove(nth)
        };
        bounds(5) != bounds(6)
    }

    fn pick_size(&self, longest: usize, family: Family, dice: &mut Dice) -> [usize; 2] {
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
        size
    }

    fn add_walls(&self, instance: &mut Instance, family: Family, dice: &mut Dice) {
        let Some(wall) = self.layout.symbol_for(&Tile::Wall) else { return };
        let [rows, columns] = instance.size;
        let inset = usize::from(!self.layout.border.is_empty());
        let side = rows.max(columns) - 2 * inset;
        let mut sketch = Sketch::new(Format::Traps, side as u32, 0, 0);
        match family {
            Family::Open => {}
            Family::Worst => sketch.scatter(WALL, 5, dice),
            Family::Long => walls::snake(&mut sketch, 1..=(side as u32).saturating_sub(2), 1, 1, false),
            Family::Winding => walls::labyrinth(&mut sketch, 1, dice),
            _ if side <= 30 && dice.chance(25) => walls::labyrinth(&mut sketch, 1, dice),
            _ => sketch.scatter(WALL, dice.pick(if side > 30 { &[10, 20, 30] } else { &[15, 25, 35, 50] }), dice),
        }
        for index in 0..instance.cells.len() {
            let is_wall = self.is_border(instance, index)
                || sketch.tiles()[(index / columns - inset) * side + index % columns - inset] == WALL;
            instance.cells[index] = if is_wall { wall } else { instance.cells[index] };
        }
    }

    /// `None` if there is no room for those that it must have.
    fn add_symbols(&self, instance: &mut Instance, family: Family, dice: &mut Dice) -> Option<()> {
        let plain = [Some(self.floor()), self.layout.symbol_for(&Tile::Wall)];
        let others = || self.layout.symbols.iter().filter(|symbol| !plain.contains(&Some(symbol.byte)));
        let cells = instance.cells.len();
        let free = (0..cells).filter(|&index| {
            instance.cells[index] == self.floor() || self.layout.border.len() > 1 && self.is_border(instance, index)
        });
        let mut free: Vec<usize> = free.collect();

        // The families that test speed have their ends far apart. With no goal marked, the way out may be on any side.
        let middle = instance.size[0] / 2 * instance.size[1] + instance.size[1] / 2;
        let start = if others().any(|symbol| symbol.is_goal) { 0 } else { middle };
        let home = |symbol: &Symbol| if symbol.is_start { Some(start) } else { symbol.is_goal.then_some(cells) };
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
        if family == Family::NoRoute {
            self.seal(instance, plain[1]?, dice);
        }
        Some(())
    }

    /// Walls round the goal, or else along the edge, so that a search has the whole map to go through in vain.
    fn seal(&self, instance: &mut Instance, wall: u8, dice: &mut Dice) {
        let Ok(maze) = self
            .loaded(&Instance { numbers: vec![1; self.number_names().count()], ..instance.clone() })
            .map(|it| it.maze)
        else {
            return;
        };
        let thickness = if maze.goals().len() > 1 { 1 } else { 3 + 2 * dice.below(3) };
        for cell in maze.goals().iter().flat_map(|&goal| maze.shape().body(goal, thickness).cells()) {
            let symbol = &mut instance.cells[cell.row as usize * instance.size[1] + cell.column as usize];
            let is_spare = self.layout.symbols.iter().any(|it| it.byte == *symbol && it.count == Count::Any);
            *symbol = if is_spare { wall } else { *symbol };
        }
    }

    /// Moves a number to where one more or one less changes the answer, if the answer depends on it.
    fn tune(&self, instance: &mut Instance, dice: &mut Dice) {
        let numbers: Vec<usize> = (0..instance.numbers.len()).filter(|&nth| !self.is_place(nth)).collect();
        if numbers.is_empty() {
            return;
        }
        let nth = dice.pick(&numbers);
        let (mut low, mut high) = self.number_bounds(instance).swap_remove(nth).into_inner();
        let mut answer_at = |value| {
            instance.numbers[nth] = value;
            self.answer(std::slice::from_ref(instance), &Limits::new()).ok()
        };
        // Either where the answer first differs from the lowest's, or where it becomes the highest's.
        let from_below = dice.chance(50);
        let mark = answer_at(if from_below { low } else { high });
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            *(if (answer_at(middle) == mark) == from_below { &mut low } else { &mut high }) = middle;
        }
        instance.numbers[nth] = dice.pick(&[low, high]);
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
    let it = tile.properties();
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
        _ if it.once || it.block || it.crumble || it.fire || it.plate.is_some() => {
            usize::from(is_in(dice)) * few(dice, 3)
        }
        _ if family == Family::Long => few(dice, cells / 20),
        _ => {
            usize::from(is_in(dice)) * {
                let most = cells * dice.pick(&[10, 25, 60]) / 100 / groups.min(4);
                few(dice, most).max(usize::from(is_full) * cells / 10)
            }
        }
    }
}
