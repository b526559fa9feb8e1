//! A contest maze with what only the three contests know: their ends, and the body's room.

use mazewise::Format;
use mazewise::for_the_program::Instance;

/// A row and a column. Signed, so that a step may leave the map.
pub type Spot = [i32; 2];

/// How far the full body reaches from its cell.
pub const RADIUS: i32 = 2;
pub const NO_ROUTE: i64 = -1;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub format: Format,
    pub size: i32,
    pub ticks: u64,
    /// The symbols of the text, row by row.
    pub tiles: Vec<u8>,
}

impl Grid {
    pub fn new(format: Format, instance: &Instance) -> Self {
        Self { format, size: instance.size[0] as i32, ticks: instance.numbers[0], tiles: instance.cells.clone() }
    }

    pub fn floor(&self) -> u8 {
        if self.format == Format::Shrink { b'+' } else { b'.' }
    }

    pub fn index(&self, spot: Spot) -> Option<usize> {
        spot.iter().all(|at| (0..self.size).contains(at)).then(|| (spot[0] * self.size + spot[1]) as usize)
    }

    /// The symbol at `spot`, unless it is a wall or off the map.
    pub fn open_tile(&self, spot: Spot) -> Option<u8> {
        self.index(spot).map(|index| self.tiles[index]).filter(|tile| !b"#*".contains(tile))
    }

    pub fn fits(&self, spot: Spot, radius: i32) -> bool {
        body(spot, radius).all(|covered| self.open_tile(covered).is_some())
    }

    /// The start and the goal.
    pub fn ends(&self) -> [Spot; 2] {
        match self.format {
            Format::Traps => [[0; 2], [self.size - 1; 2]],
            Format::Shrink => [[RADIUS; 2], [self.size - 1 - RADIUS; 2]],
            _ => [b'S', b'T'].map(|end| {
                let index = self.tiles.iter().position(|&tile| tile == end).expect("both ends") as i32;
                [index / self.size, index % self.size]
            }),
        }
    }
}

/// The cells within `radius` of `spot`.
pub fn body([row, column]: Spot, radius: i32) -> impl Iterator<Item = Spot> {
    (row - radius..=row + radius).flat_map(move |row| (column - radius..=column + radius).map(move |at| [row, at]))
}

/// Removes `width` rows and columns from `corner` on, and mends the ends. `None` if they can't be mended.
pub fn without_lines(grid: &Grid, corner: Spot, width: i32) -> Option<Instance> {
    let size = grid.size - width;
    let old = |at: i32, cut: i32| if at < cut { at } else { at + width };
    let spots = (0..size).flat_map(|row| (0..size).map(move |column| [old(row, corner[0]), old(column, corner[1])]));
    let tiles = spots.map(|spot| grid.index(spot).map(|index| grid.tiles[index])).collect::<Option<_>>()?;
    let mut cut = Grid { size, tiles, ..*grid };
    let ends = match grid.format {
        Format::Rest => {
            let new = |at: i32, cut: i32| (at - (at - cut).clamp(0, width)).min(size - 1);
            Some(grid.ends().map(|end| [new(end[0], corner[0]), new(end[1], corner[1])])).filter(|[a, b]| a != b)?
        }
        _ => cut.ends(),
    };
    // An end that had room for the body keeps it.
    for (end, old_end) in ends.into_iter().zip(grid.ends()) {
        let radius = if grid.format != Format::Traps && grid.fits(old_end, RADIUS) { RADIUS } else { 0 };
        for spot in body(end, radius) {
            let index = cut.index(spot)?;
            cut.tiles[index] = grid.floor();
        }
    }
    for (end, symbol) in ends.into_iter().zip(*b"ST").filter(|_| grid.format == Format::Rest) {
        let index = cut.index(end)?;
        cut.tiles[index] = symbol;
    }
    Some(Instance { size: [size as usize; 2], numbers: vec![cut.ticks], cells: cut.tiles })
}
