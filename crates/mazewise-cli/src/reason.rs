//! Why there is no route, for people and for scripts.

use mazewise::{Maze, Reason};
use serde_json::{Value, json};

use crate::output::{abridged, json_cell, json_time};
use crate::words::Message;

pub fn in_words(maze: &Maze, reason: &Reason) -> impl Iterator<Item = Message> {
    let approach = reason.approach().map(|(nearest, route)| match route.runs().len() {
        0 => message!("nearest-is-start", cell = maze.told_cell_name(nearest)),
        _ => message!("nearest-by", cell = maze.told_cell_name(nearest), route = abridged(route)),
    });
    std::iter::once(reason.into()).chain(approach)
}

pub fn as_json(reason: &Reason) -> Value {
    json!({
        "message": reason.to_string(),
        "nearest": reason.approach().map(|(nearest, _)| json_cell(nearest)),
        "route": reason.approach().map(|(_, route)| route.to_string()),
        "mended_time": json_time(reason.mended().map(|(_, time)| time)),
    })
}
