//! A lower bound on the time from each cell to the nearest of some ends.

use crate::budget::{Budget, Limit, Table};
use crate::grid::{Cell, Shape};
use crate::maze::{Guarantees, Maze};
use crate::search::bit_bfs::Steps;
use crate::search::dijkstra::{Dijkstra, EVERY_MOVE, Stored};
use crate::search::graph::{Graph, OpenFloor};
use crate::time::NEVER;

/// A cell to get to, and a handicap that is added to the time of getting there.
pub(super) type End = (Cell, u64);

/// How fields are measured.
#[derive(Clone, Copy)]
pub(super) enum Ruler<'a> {
    /// Across open floor, which needs no table, and is sharpest near this cell.
    Open(Cell),
    /// Along the graph, with a toll on each climb.
    Graph { graph: &'a Graph, toll: u64 },
    /// Along the graph, counting only the climbs.
    Climbs(&'a Graph),
}

pub(super) enum Field {
    /// There are no ends, so any cell will do.
    Zero,
    Open(OpenField),
    Counted(Steps),
    Narrow(Shape, Table<u32>),
    Wide(Shape, Table<u64>),
}

impl Field {
    pub fn new(
        maze: &Maze,
        ruler: Ruler,
        ends: impl Iterator<Item = End> + Clone,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let Some(greatest_handicap) = ends.clone().map(|(_, handicap)| handicap).max() else { return Ok(Self::Zero) };
        let (graph, rate, toll) = match ruler {
            Ruler::Open(centre) => return Ok(Self::Open(OpenField::new(maze, centre, ends.map(|(cell, _)| cell)))),
            Ruler::Graph { graph, toll } => (graph, 1, toll),
            Ruler::Climbs(graph) => (graph, 0, 1),
        };
        let ends = ends.filter(|&(cell, _)| graph.enterable.has(cell));
        if toll == 0 && greatest_handicap == 0 && maze.guarantees(Guarantees::STRAIGHT_MOVES | Guarantees::EVEN_COSTS) {
            let cells = Table::of(ends.map(|(cell, _)| cell), budget)?;
            return Steps::new(&graph.enterable, &cells, budget).map(Self::Counted);
        }

        let shape = maze.shape();
        let units = maze.units();
        let has_costs = !maze.guarantees(Guarantees::EVEN_COSTS);
        // The search runs against the walker, which enters the cell that the search leaves.
        let length = |entered: usize, number: usize, _| {
            let cost = if has_costs { maze.tiles().cost(entered) } else { 1 };
            let toll = if toll > 0 && !maze.tiles().open.get(entered) { toll } else { 0 };
            rate * u64::from(cost) * units.of_move(number) + toll
        };
        let dijkstra = Dijkstra { graph, length, shortest: rate * units.straight };
        let sources = ends.map(|(cell, time)| (shape.index(cell), time));

        let dearest = u64::from(maze.world.highest_cost) * units.diagonal + toll;
        if dearest.saturating_mul(shape.len() as u64).saturating_add(greatest_handicap) < u32::MAX.into() {
            let mut times = Table::filled(shape.len(), u32::NEVER, budget)?;
            dijkstra.run(&mut times, sources, budget, |_| Ok(EVERY_MOVE))?;
            Ok(Self::Narrow(shape, times))
        } else {
            let mut times = Table::filled(shape.len(), NEVER, budget)?;
            dijkstra.run(&mut times, sources, budget, |_| Ok(EVERY_MOVE))?;
            Ok(Self::Wide(shape, times))
        }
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

    pub fn least(&self, cells: &[Cell]) -> u64 {
        cells.iter().map(|&cell| self.at(cell)).min().unwrap_or(NEVER)
    }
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
        let floor = OpenFloor::new(maze.settings().diagonals, maze.units());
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
