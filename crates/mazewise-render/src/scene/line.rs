//! The line that a route is drawn along. Where the route goes over its own track, each pass keeps to the right in
//! a lane of its own, like traffic.

use rustc_hash::FxHashMap;

use crate::mark::{Point, distance, mix};
use mazewise_core::grid::Cell;
use mazewise_core::route::Visit;

/// In cells, from the map's top left corner.
pub(crate) struct RouteLine {
    pub points: Vec<Point>,
    /// For each visit of the path, the place in `points` where the walker stands.
    pub at: Vec<u32>,
    /// A width that leaves a gap between lanes.
    pub width: f32,
}

/// Later passes share these lanes.
const MOST_LANES: u32 = 4;
/// A longer route is drawn too small for lanes to be seen.
const MOST_MOVES_IN_LANES: usize = 200_000;

pub(crate) fn centre(cell: Cell) -> Point {
    [cell.column as f32 + 0.5, cell.row as f32 + 0.5]
}

impl RouteLine {
    pub fn new(path: &[Visit]) -> Self {
        let moves: Vec<[Cell; 2]> = path.array_windows().map(|[from, to]| [from.cell, to.cell]).collect();
        debug_assert!(moves.iter().all(|[from, to]| from != to), "a move without a length has no direction");
        let runs: Vec<_> = moves.chunk_by(|&one, &next| rightwards(one) == rightwards(next)).collect();
        let lanes = if moves.len() <= MOST_MOVES_IN_LANES { lanes(&runs) } else { vec![None; runs.len()] };
        let count = lanes.iter().flatten().max().map_or(0, |last| last + 1);
        let gap = (0.46 / count as f32).min(0.3);
        let sides: Vec<_> = (runs.iter().zip(lanes))
            .flat_map(|(run, lane)| {
                let side = (rightwards(run[0]), lane.map_or(0.0, |lane| (lane as f32 + 0.5) * gap));
                std::iter::repeat_n(side, run.len())
            })
            .collect();
        let mut line = Self { points: Vec::new(), at: Vec::new(), width: (0.55 * gap).min(0.15) };
        for (nth, visit) in path.iter().enumerate() {
            line.turn(visit.cell, sides.get(nth.saturating_sub(1)).copied(), sides.get(nth).copied());
            line.at.push(line.points.len() as u32 - 1);
        }
        line
    }

    /// Adds where the lane into `cell` meets the lane out of it. Each is a direction and a distance from the centre.
    fn turn(&mut self, cell: Cell, before: Option<(Point, f32)>, after: Option<(Point, f32)>) {
        let [x, y] = centre(cell);
        let (one, near) = before.unwrap_or_default();
        let (other, far) = after.unwrap_or((one, near));
        let cross = one[0] * other[1] - one[1] * other[0];
        if cross.abs() > 0.1 {
            self.points
                .push([x + (near * other[1] - far * one[1]) / cross, y + (far * one[0] - near * other[0]) / cross]);
            return;
        }
        self.points.push([x + near * one[0], y + near * one[1]]);
        if other != one {
            self.points.push([x + far * other[0], y + far * other[1]]);
        }
    }

    /// The point at a place that may lie between two of `points`.
    pub fn point(&self, along: f32) -> Point {
        let place = along as usize;
        mix(self.points[place], *self.points.get(place + 1).unwrap_or(&self.points[place]), along.fract())
    }
}

/// The unit vector to the right of a move.
fn rightwards([from, to]: [Cell; 2]) -> Point {
    let from = centre(from);
    let to = centre(to);
    [(from[1] - to[1]) / distance(from, to), (to[0] - from[0]) / distance(from, to)]
}

/// For each straight run, its lane, or none if it has the track to itself.
fn lanes(runs: &[&[[Cell; 2]]]) -> Vec<Option<u32>> {
    let mut taken = FxHashMap::<[Cell; 2], u32>::default();
    let mut first_free = |run: &&[[Cell; 2]]| {
        let lane = run.iter().filter_map(|track| taken.get(track).copied()).max().unwrap_or(0);
        taken.extend(run.iter().map(|&track| (track, lane + 1)));
        lane
    };
    let lanes: Vec<u32> = runs.iter().map(&mut first_free).collect();
    let lane = |(run, lane): (&&[[Cell; 2]], u32)| {
        let is_shared = run.iter().any(|&[from, to]| taken[&[from, to]] > 1 || taken.contains_key(&[to, from]));
        is_shared.then_some(lane % MOST_LANES)
    };
    runs.iter().zip(lanes).map(lane).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use mazewise_core::maze::Maze;

    fn heights(route: &str) -> Vec<f32> {
        let maze: Maze = "S..T".parse().unwrap();
        let line = RouteLine::new(maze.replay(&route.parse().unwrap()).unwrap().path());
        let mut heights: Vec<_> = line.points.iter().map(|point| (point[1] * 1000.0).round() / 1000.0).collect();
        heights.dedup();
        heights
    }

    #[test]
    fn a_lone_pass_keeps_to_the_middle() {
        assert_eq!(heights("right wait right*2"), [0.5]);
    }

    #[test]
    fn each_pass_over_a_track_has_its_own_lane() {
        assert_eq!(heights("right*2 left*2"), [0.65, 0.35]);
        assert_eq!(heights("right*2 left*2 right*3"), [0.615, 0.385, 0.845]);
    }
}
