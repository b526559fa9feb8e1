//! A knight crosses a chessboard from corner to corner.

use mazewise_search::{Limit, Puzzle, Search};

struct Knight {
    side: i32,
}

impl Puzzle for Knight {
    type State = (i32, i32);
    type Move = (i32, i32);

    fn starts(&self) -> impl IntoIterator<Item = (i32, i32)> {
        [(0, 0)]
    }

    fn moves(&self, &(row, column): &(i32, i32), mut go: impl FnMut((i32, i32), (i32, i32), u64)) {
        for (down, right) in [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)] {
            let next = (row + down, column + right);
            if (0..self.side).contains(&next.0) && (0..self.side).contains(&next.1) {
                go((down, right), next, 1);
            }
        }
    }

    fn is_goal(&self, &cell: &(i32, i32)) -> bool {
        cell == (self.side - 1, self.side - 1)
    }
}

fn main() -> Result<(), Limit> {
    if let Ok(Some(best)) = Search::new(&Knight { side: 8 }).best_routes()? {
        println!("{} routes take {} moves, such as {:?}", best.count, best.first.time, best.first.states);
    }
    Ok(())
}

#[test]
fn there_are_108_routes_of_six_moves() {
    let best = Search::new(&Knight { side: 8 }).best_routes().unwrap().unwrap().unwrap();
    assert_eq!((best.first.time, best.count), (6, 108u8.into()));
}
