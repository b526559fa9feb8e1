//! How good a puzzle is: how many best routes it has, and which of its pieces make no difference.

use mazewise::script::{Game, Stop};
use mazewise::{BigUint, Cell, Limits, Maze, Solver, Status};
use serde_json::{Value, json};

use super::script::on_map;
use crate::limits::why_stopped;
use crate::output::json_cell;
use crate::words::Message;

#[derive(Clone)]
pub struct Quality {
    /// Or else why they weren't counted.
    routes: Result<BigUint, Message>,
    pub spare: Vec<(Message, Option<Cell>)>,
    has_every_spare: bool,
}

impl Quality {
    /// `None` if it has nothing to finish with, or is proved to have no route.
    pub fn of_maze(maze: &Maze, limits: Limits) -> Option<Self> {
        let maze = maze.entered();
        maze.playable().ok()?;
        let mut solver = Solver::new(&maze).limits(limits);
        let routes = match solver.all_best(&[]).map(|best| (best.first.status(), best.count)) {
            Ok((Status::Solved, count)) => Ok(count),
            Ok((Status::Unreachable, _)) => return None,
            Ok((Status::Limit(limit), _)) => Err(why_stopped(limit)),
            Err(error) => Err(error.cause()),
        };
        let found = solver.spare_pieces().ok()?;
        let spare = found.pieces.iter().map(|piece| (piece.into(), piece.cells.first().copied())).collect();
        Some(Self { routes, spare, has_every_spare: found.is_complete })
    }

    pub fn of_script(game: &Game) -> Option<Self> {
        game.has_goal().then_some(())?;
        let routes = match game.all_best() {
            Ok(best) => Ok(best?.count),
            Err(Stop::Limit(limit, _)) => Err(why_stopped(limit)),
            Err(Stop::Error(error)) => Err(error.cause()),
        };
        let (symbols, has_every_spare) = game.spare_symbols().unwrap_or_default();
        let piece = |(cell @ [row, column], symbol): ([i64; 2], char)| {
            (message!("thing-at", thing = format!("`{symbol}`"), cell = format!("[{row}, {column}]")), on_map(cell))
        };
        Some(Self { routes, spare: symbols.into_iter().map(piece).collect(), has_every_spare })
    }

    /// What is said above the list of spare pieces.
    pub fn summary(&self) -> Vec<Message> {
        let routes = match &self.routes {
            Ok(count) => message!("quality-routes", count = brief(count)),
            Err(why) => message!("quality-uncounted", why = why.clone()),
        };
        let spare = match (self.spare.is_empty(), self.has_every_spare) {
            (true, true) => message!("quality-all-needed"),
            (true, false) => message!("quality-none-yet"),
            (false, true) => message!("quality-spare"),
            (false, false) => message!("quality-some-spare"),
        };
        vec![routes, spare]
    }

    pub fn json(&self) -> Value {
        let piece =
            |(words, cell): &(Message, Option<Cell>)| json!({"cell": cell.map(json_cell), "message": words.english()});
        json!({
            "best_routes": self.routes.as_ref().ok().map(ToString::to_string),
            "spare": Value::from_iter(self.spare.iter().map(piece)),
            "has_every_spare": self.has_every_spare,
        })
    }
}

/// An open map has a count of hundreds of digits, of which only the size tells a designer anything.
fn brief(count: &BigUint) -> String {
    match count.to_string() {
        digits if digits.len() <= 15 => digits,
        digits => format!("{}.{}×10^{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}
