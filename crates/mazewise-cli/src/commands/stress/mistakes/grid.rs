//! A contest maze as the models of its mistakes see it.

use mazewise::Format;
use mazewise_judge::Instance;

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
