//! A rectangle of a maze, cut out as a maze of its own, so that a short query needn't look at the rest.

use super::cost_reading::{CostReader, CostSlice};
use super::cost_table::CostRange;
use super::{Deadline, Guarantees, Maze, Settings, Tile, Tiles, World};
use crate::grid::{Area, Bits, Cell, Shape};

pub(crate) struct Window {
    /// It has no start and no goal. Its cell `[0, 0]` is the first of `area`.
    pub maze: Maze,
    pub area: Area,
    whole: Shape,
}

impl Window {
    pub fn accepts(maze: &Maze) -> bool {
        let base = maze.world.base();
        base.guarantees.contains(Guarantees::LOCAL_RULES) && base.other_region.is_none()
    }

    /// `around`, and `margin` cells more on each side where the map has them.
    pub fn area(maze: &Maze, around: Area, margin: u32) -> Area {
        let Area { first, last } = around;
        let further = |at: u32, count: u32| at.saturating_add(margin).min(count - 1);
        Area {
            first: Cell::new(first.row.saturating_sub(margin), first.column.saturating_sub(margin)),
            last: Cell::new(further(last.row, maze.rows()), further(last.column, maze.columns())),
        }
    }

    pub fn new(maze: &Maze, area: Area, deadline: Option<Deadline>) -> Self {
        // Another thread may build the world meanwhile, so the base and its changes are taken together.
        let world = maze.world.for_editing();
        let from = &world.base.tiles;
        let [rows, columns] = area.sides();
        let shape = Shape::new(rows.into(), columns.into()).expect("it is smaller than a map");
        let mut tiles = Tiles::new(Bits::full(shape));
        let mut costs = Vec::with_capacity(area.size() as usize);
        for (row, own_row) in (area.first.row..=area.last.row).zip(0..) {
            let [first, last] = [area.first.column, area.last.column].map(|column| Cell::new(row, column));
            let mut changes = world.changes.range(first..=last).peekable();
            for (index, column) in (from.shape().index(first)..).zip(0..columns) {
                let (tile, cost) = match changes.next_if(|(cell, _)| cell.column == first.column + column) {
                    Some((_, (tile, cost))) => (tile, *cost),
                    None => (from.get(index), from.table_cost(index)),
                };
                if !matches!(tile, Tile::Floor) {
                    tiles.set(Cell::new(own_row, column), tile);
                }
                costs.push(cost);
            }
        }
        let mut reader = CostReader::new(&mut tiles.open);
        tiles.cost_table =
            reader.read(CostSlice::F64(&costs)).and_then(|()| reader.finish()).expect("they were checked");
        let settings = Settings { deadline, ..world.base.settings.clone() };
        let range = CostRange::of(&tiles, &settings);
        let part = World::new(tiles.into(), settings, range, world.base.numbering).expect("it has no more locks");
        Self { maze: Maze { world: part.into(), starts: [].into(), goals: [].into() }, area, whole: from.shape() }
    }

    /// The window's name for a cell of the map.
    pub fn inner(&self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.area.first.row, cell.column - self.area.first.column)
    }

    /// The cells of the window that have a neighbour outside it. Until a walker is on one, it fares as in the whole map.
    pub fn exits(&self) -> impl Iterator<Item = Cell> {
        let Area { first, last } = self.area;
        let Shape { rows, columns, .. } = self.maze.shape();
        let edges = |has: [bool; 2], count: u32| [0, count - 1].into_iter().zip(has).filter(|it| it.1).map(|it| it.0);
        let across = edges([first.row > 0, last.row + 1 < self.whole.rows], rows);
        let down = edges([first.column > 0, last.column + 1 < self.whole.columns], columns);
        let across = across.flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)));
        let cells = across.chain(down.flat_map(move |column| (0..rows).map(move |row| Cell::new(row, column))));
        cells.filter(|&cell| self.maze.can_stand_on(cell))
    }
}
