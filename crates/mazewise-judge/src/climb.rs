//! Searches for a maze with a large answer or many states, knowing nothing of the rules but what the solver says.
//!
//! Changing one cell of a large maze costs a large search and gains little. So hill climbing improves a small maze, and
//! that is then stretched: a band of its rows and a band of its columns are each repeated until it has the size wanted.
//! A second climb picks the bands. In a passage that winds, it finds those that add turns and lengthen each lane:
//!
//! ```text
//! S...        S.......
//! ###.  row   #######.
//! ....  band  ........
//! .###  ->    .#######
//! ....        ........   the band again, and so on
//! ```

use std::ops::Range;

use crate::Family;
use crate::dice::Dice;
use crate::oracle::Oracle;
use crate::problem::Instance;

/// A maze is stretched by a multiple of this, which each of the widths of a band divides.
const STRIDE: usize = 12;
const WIDTHS: [usize; 6] = [1, 2, 3, 4, 6, 12];
const LEAST_SIDE: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Time,
    /// Those that a plain search visits.
    States,
    /// Any route at all, under rules by which few mazes have one.
    Route,
}

type Bands = [Range<usize>; 2];

struct Climber<'a> {
    oracle: &'a Oracle<'a>,
    aim: Aim,
    ticks: Option<u64>,
    dice: &'a mut Dice,
    /// What is left to spend on this stage, counted in cells and states so that a seed always gives the same maze.
    work: i64,
}

/// A maze that has a route. It is smaller than `size` only if no stretch keeps one.
pub(crate) fn search(
    oracle: &Oracle,
    aim: Aim,
    size: [usize; 2],
    ticks: Option<u64>,
    dice: &mut Dice,
) -> Option<Instance> {
    let mut climber = Climber { oracle, aim, ticks, dice, work: 0 };
    let least = oracle.problem.sides().map(|side| *side.start());
    let shrunk =
        |to: usize| [0, 1].map(|axis| size[axis] - size[axis].saturating_sub(least[axis].max(to)) / STRIDE * STRIDE);
    let tiny = [0, 1].map(|axis| size[axis].min(4).max(least[axis]));
    let first = [shrunk(LEAST_SIDE), shrunk(2), tiny].into_iter().find_map(|small| climber.first(small))?;
    // Climbing may spoil a regular pattern that would stretch well, so both are tried.
    let climbed = (aim != Aim::Route).then(|| climber.climb(first.clone()));
    let mut plans = Vec::from_iter(
        [Some(first), climbed].into_iter().flatten().map(|(_, small)| (climber.bands(&small, size), small)),
    );
    plans.sort_by(|one, other| other.0.0.total_cmp(&one.0.0));
    // A deadline may allow only a part of the stretch.
    let strides = std::iter::successors(Some(size[0].max(size[1]) / STRIDE), |&most| (most > 0).then_some(most / 2));
    let mut stretches = strides.flat_map(|most| plans.iter().map(move |((_, bands), small)| (small, bands, most)));
    stretches.find_map(|(small, bands, most)| {
        climber.stretched(small, bands, size, most).filter(|it| matches!(oracle.time(it), Ok(Some(_))))
    })
}

impl Climber<'_> {
    /// A reference program takes far longer to start than a small search takes.
    fn allow(&mut self, work: i64) {
        self.work = if self.oracle.reference.is_some() { work / 8 } else { work };
    }

    /// `None` if it has no route.
    fn score(&mut self, instance: Option<Instance>) -> Option<(f64, Instance)> {
        let has_map = self.oracle.problem.layout.has_map;
        let size = |it: &Instance| {
            it.cells.len() / if has_map { 1 } else { 50 } + 10 * it.lists.iter().map(Vec::len).sum::<usize>()
        };
        self.work -= 100 + instance.as_ref().map_or(0, size) as i64;
        let instance = instance?;
        let time = self.oracle.time(&instance).ok()??;
        let states = if self.aim == Aim::States { self.oracle.states(&instance)? } else { 0 };
        self.work -= states as i64 / 4;
        Some((if self.aim == Aim::States { states as f64 } else { time }, instance))
    }

    /// The best of some mazes that are drawn by chance.
    fn first(&mut self, size: [usize; 2]) -> Option<(f64, Instance)> {
        use Family::{Long, Open, Random, Winding, Worst};
        let mut best: Option<(f64, Instance)> = None;
        self.allow(30_000);
        for (nth, family) in [Long, Worst, Winding, Random, Open].into_iter().cycle().enumerate() {
            let family = if self.aim == Aim::Route && nth < 2 { Random } else { family };
            let drawn = self.oracle.problem.scattered(size, family, self.ticks, self.dice);
            let scored = self.score(drawn);
            best = best.into_iter().chain(scored).max_by(|one, other| one.0.total_cmp(&other.0));
            if self.work < 0 && nth >= 4 || self.aim == Aim::Route && best.is_some() {
                break;
            }
        }
        best
    }

    /// Keeps each small change that is no worse, so that it can cross a plateau.
    fn climb(&mut self, mut best: (f64, Instance)) -> (f64, Instance) {
        self.allow(400_000);
        while self.work > 0 {
            let mut changed = best.1.clone();
            (0..self.dice.within(1..=3)).for_each(|_| self.change(&mut changed));
            best = self.score(self.oracle.problem.mended(changed)).filter(|it| it.0 >= best.0).unwrap_or(best);
        }
        best
    }

    /// Terrain may change, but a piece or an end only moves.
    fn change(&mut self, instance: &mut Instance) {
        let (problem, dice) = (self.oracle.problem, &mut *self.dice);
        let (terrain, count) = (problem.terrain(), instance.cells.len() as u32);
        let [here, there] = [(); 2].map(|()| dice.below(count) as usize);
        let pieces =
            Vec::from_iter((0..instance.cells.len()).filter(|&index| !terrain.contains(&instance.cells[index])));
        match dice.below(if problem.layout.has_map { 12 } else { 2 }) {
            0 => {
                let (mut countdown, cell) = (dice.below(4) + 1, instance.place(there));
                problem.move_given_cells(instance, |given| {
                    countdown = countdown.wrapping_sub(1);
                    if countdown == 0 { cell } else { given }
                });
            }
            1 if let Some(list) = instance.lists.iter().position(|items| !items.is_empty()) => {
                let nth = dice.below(instance.lists[list].len() as u32) as usize;
                instance.lists[list][nth] = problem.item(instance, list, |bounds| dice.between(bounds));
            }
            2 if !pieces.is_empty() => instance.cells.swap(dice.pick(&pieces), there),
            _ if pieces.contains(&here) => instance.cells.swap(here, there),
            _ => {
                instance.cells[here] = dice.pick(&terrain);
                let bounds = problem.cell_bounds(instance);
                let values = [*bounds.start(), *bounds.end(), dice.between(bounds)];
                instance.values.get_mut(here).into_iter().for_each(|value| *value = dice.pick(&values));
            }
        }
    }

    /// The bands that score best when the maze is stretched by one stride, and that score.
    fn bands(&mut self, small: &Instance, size: [usize; 2]) -> (f64, Bands) {
        let mut best = (f64::NEG_INFINITY, [0, 1].map(|axis| self.band(small.size[axis])));
        self.allow(200_000);
        loop {
            let mut bands = best.1.clone();
            let kept = self.dice.below(2) as usize;
            for axis in (0..2).filter(|&axis| axis != kept || best.0.is_infinite()) {
                bands[axis] = self.band(small.size[axis]);
            }
            let score = self.score(self.stretched(small, &bands, size, 1)).map(|it| it.0);
            best = score.filter(|&score| score >= best.0).map_or(best, |score| (score, bands));
            if self.work < 0 || small.size == size || self.aim == Aim::Route && score.is_some() {
                return best;
            }
        }
    }

    fn band(&mut self, side: usize) -> Range<usize> {
        let inset = usize::from(!self.oracle.problem.layout.border.is_empty());
        let width = self.dice.pick(&Vec::from_iter(WIDTHS.into_iter().filter(|width| width + 2 * inset <= side)));
        let first = inset + self.dice.below((side - 2 * inset - width + 1) as u32) as usize;
        first..first + width
    }

    /// By at most so many strides, and no further than `size`. The copies of a band have only its terrain.
    fn stretched(&self, small: &Instance, bands: &Bands, size: [usize; 2], strides: usize) -> Option<Instance> {
        let problem = self.oracle.problem;
        let added = [0, 1].map(|axis| ((size[axis] - small.size[axis]) / STRIDE).min(strides) * STRIDE);
        let lines = [0, 1].map(|axis| {
            let band = bands[axis].clone();
            Vec::from_iter(
                (0..band.end).chain(band.clone().cycle().take(added[axis])).chain(band.end..small.size[axis]),
            )
        });
        let mut large = small.of_lines(&lines);
        problem.move_given_cells(&mut large, |cell| {
            [0, 1].map(|axis| cell[axis] + if cell[axis] < bands[axis].end { 0 } else { added[axis] })
        });
        let (terrain, floor) = (problem.terrain(), problem.floor());
        let is_copy = |place: [usize; 2]| {
            (0..2).any(|axis| (bands[axis].end..bands[axis].end + added[axis]).contains(&place[axis]))
        };
        for index in 0..large.cells.len() {
            if !terrain.contains(&large.cells[index]) && is_copy(large.place(index)) {
                large.cells[index] = floor;
            }
        }
        problem.mended(large)
    }
}
