//! Why there is no route, for people and for scripts.

use mazewise::{Maze, Reason};
use serde_json::{Value, json};

use crate::output::{abridged, json_cell, json_time};

pub fn in_words(maze: &Maze, reason: &Reason) -> impl Iterator<Item = String> {
    let approach = reason.approach().map(|(nearest, route)| {
        let way = match route.runs().len() {
            0 => ", where it starts".into(),
            _ => format!(", by: {}", abridged(route)),
        };
        format!("the nearest that the walker gets is {}{way}", maze.cell_name(nearest))
    });
    std::iter::once(reason.to_string()).chain(approach)
}

pub fn as_json(reason: &Reason) -> Value {
    json!({
        "message": reason.to_string(),
        "nearest": reason.approach().map(|(nearest, _)| json_cell(nearest)),
        "route": reason.approach().map(|(_, route)| route.to_string()),
        "mended_time": json_time(reason.mended().map(|(_, time)| time)),
    })
}
