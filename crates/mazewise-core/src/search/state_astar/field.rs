//! A lower bound on the time from each cell to the nearest of some ends.

use super::optimistic_graph::OptimisticGraph;
use crate::action::Action;
use crate::budget::{Budget, Limit, Table, is_enabled};
use crate::grid::rings::{NO_RING, count_rings};
use crate::grid::{Bits, Cell, Shape};
use crate::maze::{Guarantees, Maze};
use crate::search::bit_bfs::Steps;
use crate::search::dijkstra::{Dijkstra, EVERY_MOVE, Stored};
use crate::search::graph::OpenFloor;
use crate::time::NEVER;

/// A cell to get to, and a handicap that is added to the time of getting there.
pub(super) type Target = (Cell, u64);

/// How fields are measured.
#[derive(Clone, Copy)]
pub(super) enum Ruler<'a> {
    /// Across open floor, which needs no table, and is sharpest near this cell.
    Open(Cell),
    /// Along the graph, with a toll on each climb.
    Graph { graph: &'a OptimisticGraph, toll: u64 },
    /// Along the graph, counting only the climbs.
    Climbs(&'a OptimisticGraph),
}

pub(super) enum DistanceField {
    /// There are no ends, so any cell will do.
    Zero,
    Open(OpenField),
    Counted(Steps),
    Narrow(Shape, Table<u32>),
    Wide(Shape, Table<u64>),
}

impl DistanceField {
    pub fn new(
        maze: &Maze,
        ruler: Ruler,
        ends: impl Iterator<Item = Target> + Clone,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let Some(greatest_handicap) = ends.clone().map(|(_, handicap)| handicap).max() else { return Ok(Self::Zero) };
        let (optimistic, rate, toll) = match ruler {
            Ruler::Open(centre) => return Ok(Self::Open(OpenField::new(maze, centre, ends.map(|(cell, _)| cell)))),
            Ruler::Graph { graph, toll } => (graph, graph.rate(), toll),
            Ruler::Climbs(graph) => (graph, 0, 1),
        };
        let graph = &optimistic.backwards;
        let ends = ends.filter(|&(cell, _)| graph.enterable.has(cell));
        let is_even = Guarantees::STRAIGHT_MOVES
            | Guarantees::EVEN_COSTS
            | Guarantees::TWO_WAY_MOVES
            | Guarantees::STEPS_TAKE_TIME;
        if (rate, toll) == (1, 0) && greatest_handicap == 0 && is_enabled("counted_fields") && maze.guarantees(is_even)
        {
            let cells = Table::of(ends.map(|(cell, _)| cell), budget)?;
            return Self::counted(&graph.enterable, &cells, budget);
        }

        let shape = maze.shape();
        let units = maze.units();
        // The search runs against the walker, which enters the cell that the search leaves.
        let length = |entered: usize, number: usize, left: usize| {
            let toll = if toll > 0 && !maze.tiles().open.get(entered) { toll } else { 0 };
            rate.saturating_mul(optimistic.length(maze, left, number, entered)).saturating_add(toll)
        };
        let shortest = if optimistic.slides_are_free { 0 } else { rate.saturating_mul(maze.shortest_length()) };
        let shortcuts = if rate == 0 { &optimistic.links } else { optimistic.shortcuts() };
        let dijkstra = Dijkstra { graph, length, shortest, shortcuts: shortcuts.as_ref() };
        let sources = ends.map(|(cell, time)| (shape.index(cell), time));

        let dearest =
            units.length(maze.world.costs.highest, Action::UpLeft as usize).saturating_mul(rate).saturating_add(toll);
        if dearest.saturating_mul(shape.len() as u64).saturating_add(greatest_handicap) < u32::MAX.into() {
            Ok(Self::Narrow(shape, measure(maze, &dijkstra, sources, budget)?))
        } else {
            Ok(Self::Wide(shape, measure(maze, &dijkstra, sources, budget)?))
        }
    }

    /// Blocks of bits pay only where a front is wide, and a map is too large for the cache.
    fn counted(passable: &Bits, ends: &[Cell], budget: &Budget) -> Result<Self, Limit> {
        let shape = passable.shape;
        if shape.len() > budget.thresholds().most_cells_counted_singly && is_enabled("bit_fields") {
            return Steps::new(passable, ends, budget).map(Self::Counted);
        }
        let _lease = budget.lease(shape.len() + 40 * (ends.len() + (shape.rows + shape.columns) as usize))?;
        let mut rings = Table::filled(shape.len(), NO_RING, budget)?;
        budget.spend(shape.len() / 4)?;
        count_rings(passable, ends.iter().map(|&end| shape.index(end)), |_, _| false, &mut rings);
        Ok(Self::Narrow(shape, rings))
    }

    /// [`NEVER`] if no end can be reached.
    #[inline]
    pub fn at(&self, cell: Cell) -> u64 {
        match self {
            Self::Zero => 0,
            Self::Open(field) => field.at(cell),
            Self::Counted(steps) => match steps.at(cell) {
                Steps::NEVER => NEVER,
                count => count.into(),
            },
            Self::Narrow(shape, times) => match times[shape.index(cell)] {
                u32::MAX => NEVER,
                time => time.into(),
            },
            Self::Wide(shape, times) => times[shape.index(cell)],
        }
    }
}

#[inline(always)]
fn measure<T: Stored>(
    maze: &Maze,
    dijkstra: &Dijkstra<impl Fn(usize, usize, usize) -> u64>,
    sources: impl Iterator<Item = (usize, u64)>,
    budget: &Budget,
) -> Result<Table<T>, Limit> {
    let mut times = Table::filled(maze.shape().len(), T::NEVER, budget)?;
    dijkstra.run(&mut times, sources, budget, |_| Ok(EVERY_MOVE))?;
    Ok(times)
}

/// Knows the few ends nearest to a centre, and of the others only how far from it they all are.
pub(super) struct OpenField {
    floor: OpenFloor,
    centre: Cell,
    near: Vec<Cell>,
    others: u64,
}

impl OpenField {
    const MOST_NEAR: usize = 8;

    fn new(maze: &Maze, centre: Cell, ends: impl Iterator<Item = Cell>) -> Self {
        let floor = OpenFloor::at_cost(maze, maze.world.costs.least);
        let mut field = Self { floor, centre, near: Vec::new(), others: NEVER };
        for end in ends {
            let time = floor.time(centre, end);
            let place = field.near.partition_point(|&near| floor.time(centre, near) <= time);
            field.near.insert(place, end);
            if field.near.len() > Self::MOST_NEAR
                && let Some(furthest) = field.near.pop()
            {
                field.others = field.others.min(floor.time(centre, furthest));
            }
        }
        field
    }

    #[inline]
    fn at(&self, cell: Cell) -> u64 {
        let to_others = self.others.saturating_sub(self.floor.time(self.centre, cell));
        self.near.iter().map(|&end| self.floor.time(cell, end)).fold(to_others, u64::min)
    }
}
