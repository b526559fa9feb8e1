//! Six puzzles. Each gives its moves as an iterator, which is the form that suits `pathfinding` best.

use std::hash::Hash;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub trait Game {
    type State: Copy + Eq + Hash;
    /// Whether each move costs 1, so that the rival may use breadth-first search.
    const IS_EVEN: bool;

    fn start(&self) -> Self::State;
    fn successors(&self, state: Self::State) -> impl Iterator<Item = (Self::State, u32)>;
    fn is_goal(&self, state: Self::State) -> bool;
    fn count(&self) -> usize;
    fn number(&self, state: Self::State) -> usize;
}

/// A square map with a margin of walls. A cell is its index, and holds its cost or 0 for a wall.
pub struct Map {
    side: i32,
    costs: Vec<u8>,
}

impl Map {
    pub fn new(side: i32, walls: f64, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut cost = |index: i32| {
            let [row, column] = [index / side, index % side];
            let is_inside = row.min(column) >= 2 && row.max(column) < side - 2;
            let is_near_an_end = row.max(column) < 7 || row.min(column) >= side - 7;
            u8::from(is_inside && (is_near_an_end || !rng.random_bool(walls))) * rng.random_range(1..10)
        };
        Self { side, costs: (0..side * side).map(&mut cost).collect() }
    }

    fn cost(&self, cell: i32) -> u32 {
        self.costs[cell as usize].into()
    }

    fn ends(&self) -> [i32; 2] {
        [2 * (self.side + 1), (self.side - 3) * (self.side + 1)]
    }

    /// Clockwise.
    fn sides(&self) -> [i32; 4] {
        [1, self.side, -1, -self.side]
    }
}

/// A knight crosses the map.
pub struct Knight(pub Map);

impl Game for Knight {
    type State = i32;
    const IS_EVEN: bool = true;

    fn start(&self) -> i32 {
        self.0.ends()[0]
    }

    fn successors(&self, cell: i32) -> impl Iterator<Item = (i32, u32)> {
        let leaps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        let cells = leaps.into_iter().map(move |(down, right)| cell + down * self.0.side + right);
        cells.filter(|&next| self.0.cost(next) > 0).map(|next| (next, 1))
    }

    fn is_goal(&self, cell: i32) -> bool {
        cell == self.0.ends()[1]
    }

    fn count(&self) -> usize {
        self.0.costs.len()
    }

    fn number(&self, cell: i32) -> usize {
        cell as usize
    }
}

/// Two robots swap corners, moving one at a time.
pub struct Robots(pub Map);

impl Game for Robots {
    type State = [i32; 2];
    const IS_EVEN: bool = true;

    fn start(&self) -> [i32; 2] {
        self.0.ends()
    }

    fn successors(&self, [one, other]: [i32; 2]) -> impl Iterator<Item = ([i32; 2], u32)> {
        let moved = self.0.sides().into_iter().flat_map(move |step| [[one + step, other], [one, other + step]]);
        moved.filter(|&[one, other]| one != other && self.0.cost(one) > 0 && self.0.cost(other) > 0).map(|it| (it, 1))
    }

    fn is_goal(&self, [one, other]: [i32; 2]) -> bool {
        [other, one] == self.0.ends()
    }

    fn count(&self) -> usize {
        self.0.costs.len().pow(2)
    }

    fn number(&self, [one, other]: [i32; 2]) -> usize {
        one as usize * self.0.costs.len() + other as usize
    }
}

/// The Tower of Hanoi with four pegs and this many discs. A state has two bits for each disc's peg, the smallest first.
pub struct Hanoi(pub u32);

impl Game for Hanoi {
    type State = u32;
    const IS_EVEN: bool = true;

    fn start(&self) -> u32 {
        0
    }

    fn successors(&self, pegs: u32) -> impl Iterator<Item = (u32, u32)> {
        let low_bits = 0x5555_5555 >> (32 - 2 * self.0);
        let tops = [0, 1, 2, 3].map(|peg| {
            let unlike = pegs ^ (low_bits * peg);
            (!(unlike | unlike >> 1) & low_bits).trailing_zeros()
        });
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().filter_map(move |(one, other): (u32, u32)| {
            let smaller = tops[one as usize].min(tops[other as usize]);
            (smaller < 32).then(|| (pegs ^ (one ^ other) << smaller, 1))
        })
    }

    fn is_goal(&self, pegs: u32) -> bool {
        pegs as usize == self.count() - 1
    }

    fn count(&self) -> usize {
        1 << (2 * self.0)
    }

    fn number(&self, pegs: u32) -> usize {
        pegs as usize
    }
}

/// A walker pays each cell's cost.
pub struct Terrain(pub Map);

impl Game for Terrain {
    type State = i32;
    const IS_EVEN: bool = false;

    fn start(&self) -> i32 {
        self.0.ends()[0]
    }

    fn successors(&self, cell: i32) -> impl Iterator<Item = (i32, u32)> {
        self.0.sides().into_iter().map(move |step| (cell + step, self.0.cost(cell + step))).filter(|it| it.1 > 0)
    }

    fn is_goal(&self, cell: i32) -> bool {
        cell == self.0.ends()[1]
    }

    fn count(&self) -> usize {
        self.0.costs.len()
    }

    fn number(&self, cell: i32) -> usize {
        cell as usize
    }
}

/// A cart pays each cell's cost, and must turn after at most three steps. A state is its cell, heading and steps.
pub struct Cart(pub Map);

impl Game for Cart {
    type State = (i32, u8, u8);
    const IS_EVEN: bool = false;

    fn start(&self) -> Self::State {
        (self.0.ends()[0], 0, 1)
    }

    fn successors(&self, (cell, heading, steps): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        [(heading, steps + 1), ((heading + 1) % 4, 1), ((heading + 3) % 4, 1)].into_iter().filter_map(
            move |(way, steps)| {
                let next = cell + self.0.sides()[usize::from(way)];
                (steps <= 3 && self.0.cost(next) > 0).then(|| ((next, way, steps), self.0.cost(next)))
            },
        )
    }

    fn is_goal(&self, (cell, ..): Self::State) -> bool {
        cell == self.0.ends()[1]
    }

    fn count(&self) -> usize {
        12 * self.0.costs.len()
    }

    fn number(&self, (cell, heading, steps): Self::State) -> usize {
        12 * cell as usize + usize::from(3 * heading + steps - 1)
    }
}

/// A step costs 1, and a quarter turn 1000. A state is a cell and a heading.
pub struct Turns(pub Map);

impl Game for Turns {
    type State = (i32, u8);
    const IS_EVEN: bool = false;

    fn start(&self) -> Self::State {
        (self.0.ends()[0], 0)
    }

    fn successors(&self, (cell, heading): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        let ahead = cell + self.0.sides()[usize::from(heading)];
        let turns = [1, 3].map(|turn| ((cell, (heading + turn) % 4), 1000));
        (self.0.cost(ahead) > 0).then_some(((ahead, heading), 1)).into_iter().chain(turns)
    }

    fn is_goal(&self, (cell, _): Self::State) -> bool {
        cell == self.0.ends()[1]
    }

    fn count(&self) -> usize {
        4 * self.0.costs.len()
    }

    fn number(&self, (cell, heading): Self::State) -> usize {
        4 * cell as usize + usize::from(heading)
    }
}
