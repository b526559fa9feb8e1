//! A lower bound on the time to get enough blocks onto plates.
//!
//! Each plate knows how many pushes would bring a lone block to it from each cell. No two plates can share a block,
//! so the cheapest matching of plates to blocks is a bound, and where there is none the puzzle is lost.
//!
//! ```text
//!   # # # # # #
//!   # . 2 1 p #     pushes to the plate p. A block in the corner can never leave it.
//!   # . 3 2 1 .
//! ```

use super::sets::Sets;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::rules::{self, State, StatePart, StateStore};
use crate::time::NEVER;

pub(crate) struct Pushes {
    /// For each plate, and each index.
    to_plates: Vec<Table<u32>>,
    /// How many of them may stay empty.
    spare: usize,
    /// For each handle of the blocks, once it is known.
    known: Table<Option<u64>>,
}

/// More pushes than any sum of real ones.
const LOST: u32 = u32::MAX;

impl Pushes {
    /// For the plates of which finishing needs most. `None` if it needs none, or if there are too many to match.
    pub fn new(maze: &Maze, budget: &Budget) -> Result<Option<Self>, Limit> {
        const MOST_MATCHING_WORK: usize = 50_000;
        let counters = maze.counters();
        let demands = counters.to_finish.iter().filter(|demand| counters.all[demand.counter].is_plates);
        let Some(demand) = demands.max_by_key(|demand| demand.low) else { return Ok(None) };
        let tally = &counters.all[demand.counter];
        let count = tally.all as usize;
        let is_too_many = count.saturating_mul(count).saturating_mul(count + maze.world.blocks.len())
            > MOST_MATCHING_WORK
            || count * maze.shape().len() > budget.thresholds().most_field_cells;
        if is_too_many || !is_enabled("pushes") {
            return Ok(None);
        }
        let plates = maze.tiles().specials_that(|tile| tile.properties().plate.as_ref() == Some(&tally.name));
        let to_plates = plates.map(|(plate, _)| pushes_to(maze, plate, budget)).collect::<Result<_, _>>()?;
        Ok(Some(Self { to_plates, spare: count.saturating_sub(demand.low as usize), known: Table::new(budget) }))
    }

    pub fn forget_handles(&mut self) {
        self.known.clear();
    }

    /// At pace 1, or [`NEVER`].
    #[inline]
    pub fn time(&mut self, maze: &Maze, sets: &Sets, state: &State) -> Result<u64, Limit> {
        let handle = state.blocks as usize;
        let blocks = sets.words(StatePart::Blocks, state.blocks);
        if self.known.len() <= handle {
            self.known.resize(handle + 1, None)?;
        }
        let pushes = *self.known[handle].get_or_insert_with(|| {
            let cost =
                |plate: usize, block| blocks.get(block).map_or(0, |&index| self.to_plates[plate][index as usize]);
            cheapest_matching(self.to_plates.len(), blocks.len() + self.spare, cost)
        });
        if pushes == 0 || pushes >= LOST.into() {
            return Ok(if pushes == 0 { 0 } else { NEVER });
        }
        // The walker must first come beside a block.
        let mut walk = 0;
        if maze.guarantees(Guarantees::STEPS_TAKE_TIME | Guarantees::STRAIGHT_MOVES) {
            let distances = blocks.iter().map(|&index| maze.shape().cell(index as usize).manhattan(state.cell));
            walk = distances.min().map_or(0, |distance| distance.saturating_sub(1));
        }
        Ok((pushes + walk).saturating_mul(maze.units().straight))
    }
}

fn pushes_to(maze: &Maze, plate: Cell, budget: &Budget) -> Result<Table<u32>, Limit> {
    let shape = maze.shape();
    let mut pushes = Table::filled(shape.len(), LOST, budget)?;
    pushes[shape.index(plate)] = 0;
    let mut cells = Table::of([plate], budget)?;
    let mut done = 0;
    while let Some(&cell) = cells.get(done) {
        budget.spend(4)?;
        done += 1;
        for &action in &Action::ALL[..4] {
            let from = cell.before(action);
            let walker = from.before(action);
            let can_push = shape.contains(walker) && maze.can_stand_on(walker) && rules::can_slide(maze, from, action);
            if can_push && pushes[shape.index(from)] == LOST {
                pushes[shape.index(from)] = pushes[shape.index(cell)] + 1;
                cells.push(from)?;
            }
        }
    }
    Ok(pushes)
}

/// The least total `cost` of giving each row a column of its own, by the Hungarian method: each row in turn takes a
/// column by the cheapest chain of other rows changing theirs. Prices on rows and columns keep every link positive.
fn cheapest_matching(rows: usize, columns: usize, cost: impl Fn(usize, usize) -> u32) -> u64 {
    #[derive(Clone, Copy, Default)]
    struct Column {
        owner: Option<usize>,
        price: i64,
        /// The cheapest chain to it so far, and the column before it on that chain.
        distance: i64,
        before: Option<usize>,
        is_settled: bool,
    }
    if rows > columns {
        return LOST.into();
    }
    let mut all = Vec::from_iter(std::iter::repeat_n(Column::default(), columns));
    let mut total = 0;
    for new_row in 0..rows {
        for column in &mut all {
            column.distance = i64::MAX;
            column.is_settled = false;
        }
        let mut last: Option<usize> = None;
        let mut row = Some(new_row);
        let mut reached = 0;
        while let Some(mover) = row {
            let held = last.map_or(0, |last| i64::from(cost(mover, last)) + all[last].price);
            let mut nearest = (i64::MAX, 0);
            for (number, column) in all.iter_mut().enumerate().filter(|(_, column)| !column.is_settled) {
                let distance = reached + i64::from(cost(mover, number)) + column.price - held;
                if distance < column.distance {
                    column.distance = distance;
                    column.before = last;
                }
                nearest = nearest.min((column.distance, number));
            }
            reached = nearest.0;
            all[nearest.1].is_settled = true;
            last = Some(nearest.1);
            row = all[nearest.1].owner;
        }
        total += reached;
        for column in all.iter_mut().filter(|column| column.is_settled) {
            column.price += reached - column.distance;
        }
        while let Some(column) = last {
            last = all[column].before;
            all[column].owner = last.map_or(Some(new_row), |before| all[before].owner);
        }
    }
    total as u64
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_matching_is_the_cheapest_of_all() {
        fn by_trying(costs: &[[u32; 5]], taken: u32) -> u64 {
            let Some((row, rest)) = costs.split_first() else { return 0 };
            let free = (0..5).filter(|column| taken >> column & 1 == 0);
            free.map(|column| u64::from(row[column]) + by_trying(rest, taken | 1 << column)).min().unwrap()
        }
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for rows in (0..=5).cycle().take(600) {
            let mut cost = |_| if rng.random_bool(0.2) { LOST } else { rng.random_range(0..20) };
            let costs: Vec<[u32; 5]> = (0..rows).map(|_| std::array::from_fn(&mut cost)).collect();
            assert_eq!(cheapest_matching(rows, 5, |row, column| costs[row][column]), by_trying(&costs, 0));
        }
    }
}
