//! Keeps a round robot off the walls, by closing each cell whose centre is within its radius of a wall's centre.
//!
//! ```text
//! . . # . . . .      Going down, each column knows how far above its last wall is. That wall closes a span of
//! . . . . . . .      this row, and one sweep each way finds the cells in any span. Then the same going up.
//! . x x x . . .
//! ```

use crate::grid::{Bits, Cell};

/// The cells of `open` that stay so. `radius` is in the same units as the cells' `size`.
pub(super) fn clear_of_walls(open: &Bits, radius: f64, size: [f64; 2]) -> Bits {
    let shape = open.shape;
    // A radius that is written as a whole number of cells reaches that far, however it rounds.
    let radius = radius * (1.0 + 1e-9);
    // For each number of rows to a wall, the cells that it closes on either side, its own column included.
    let heights = (0..shape.rows).map(|rows| f64::from(rows) * size[1]).take_while(|&height| height <= radius);
    let span = |height: f64| ((radius * radius - height * height).sqrt() / size[0] + 1.0) as u32;
    let spans: Vec<u32> = heights.map(span).collect();

    let mut clear = open.clone();
    for is_downwards in [true, false] {
        let mut rows_to_wall = vec![usize::MAX; shape.columns as usize];
        for row in along(shape.rows, is_downwards) {
            for (column, rows) in (0..).zip(&mut rows_to_wall) {
                *rows = if open.has(Cell { row, column }) { rows.saturating_add(1) } else { 0 };
            }
            for is_rightwards in [true, false] {
                let mut left = 0u32;
                for column in along(shape.columns, is_rightwards) {
                    left = left.saturating_sub(1).max(*spans.get(rows_to_wall[column as usize]).unwrap_or(&0));
                    if left > 0 {
                        clear.set(shape.index(Cell { row, column }), false);
                    }
                }
            }
        }
    }
    clear
}

fn along(count: u32, is_forwards: bool) -> impl Iterator<Item = u32> {
    (0..count).map(move |nth| if is_forwards { nth } else { count - 1 - nth })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::grid::Shape;

    #[test]
    fn it_agrees_with_measuring_to_every_wall() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..300 {
            let shape = Shape::new(rng.random_range(1..14), rng.random_range(1..14)).unwrap();
            let walls: Vec<Cell> = shape.cells().filter(|_| rng.random_bool(0.04)).collect();
            let [width, height, radius] = [1..4, 1..4, 0..16].map(|range| rng.random_range::<u32, _>(range));
            let open = Bits::full(shape).without(&Bits::of(shape, walls.iter().copied()));
            let clear = clear_of_walls(&open, f64::from(radius) * 0.05, [width, height].map(|it| f64::from(it) * 0.05));
            for cell in shape.cells() {
                let is_near = |wall: &Cell| {
                    (wall.row.abs_diff(cell.row) * height).pow(2) + (wall.column.abs_diff(cell.column) * width).pow(2)
                        <= radius * radius
                };
                assert_eq!(clear.has(cell), !walls.iter().any(is_near));
            }
        }
    }
}
