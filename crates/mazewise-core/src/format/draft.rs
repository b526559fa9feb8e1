//! What every reader gives.

use rustc_hash::FxHashMap;

use super::Format;
use super::position::{Frame, Position};
use super::tile_table::End;
use crate::error::{Error, Place};
use crate::grid::Cell;
use crate::language::Message;
use crate::maze::MazeBuilder;

/// What a reader found, before a level's rules, the caller's overrides and validation.
pub struct Draft {
    pub builder: MazeBuilder,
    pub format: Format,
    pub frame: Frame,
    pub notes: Vec<Message>,
    /// Each of the [wanted names](super::source::Source::wanted_names) that means something on this map.
    pub named: FxHashMap<String, Named>,
    /// What to say of a name that nothing has.
    pub absent_help: Option<Message>,
    /// How to supply a missing start or goal, where the advice for text maps doesn't fit.
    pub ends_help: Option<Message>,
    /// Where a map that is a text of its own begins, and where its first shield is.
    pub first_row: Option<Place>,
    pub first_shield: Option<Place>,
    pub idle_entries: Option<Vec<Error>>,
}

/// The symbols or objects of one name.
#[derive(Default)]
pub struct Named {
    pub cells: Vec<Cell>,
    /// One cell for each of them.
    pub centres: Vec<Cell>,
}

impl Draft {
    pub fn new(builder: MazeBuilder, format: Format) -> Self {
        Self {
            builder,
            format,
            frame: Frame::CELLS,
            notes: Vec::new(),
            named: FxHashMap::default(),
            absent_help: None,
            ends_help: None,
            first_row: None,
            first_shield: None,
            idle_entries: None,
        }
    }

    pub fn named(&self, name: &str) -> Result<&Named, Error> {
        let help = message!("level-fix-name-meaningless");
        self.named.get(name).ok_or_else(|| Error::new(message!("level-name-meaningless", name = name), help))
    }

    /// The cells at which `position` puts an end. A start has one.
    pub fn cells_of(&self, end: End, position: &Position) -> Result<Vec<Cell>, Error> {
        match position {
            Position::Cell(cell) => Ok(vec![*cell]),
            Position::Xy(point) => Ok(vec![self.cell_at(*point)?]),
            Position::Named(name) => {
                let named = self.named(name)?;
                match (end, &named.centres[..]) {
                    (_, []) => Err(Error::new(
                        message!("level-name-absent", name = name),
                        self.absent_help.clone().unwrap_or(message!("level-fix-name-meaningless")),
                    )),
                    (End::Start, [centre]) => Ok(vec![*centre]),
                    (End::Start, [one, other, ..]) => {
                        let message = message!("level-name-ambiguous", name = name, one = *one, other = *other);
                        Err(Error::new(message, message!("level-fix-name-ambiguous")))
                    }
                    (End::Goal, _) => Ok(self.floor_of(&named.cells)),
                }
            }
        }
    }

    /// An area may lap over a wall. If it is all wall, it stays so, for validation to say.
    pub fn floor_of(&self, cells: &[Cell]) -> Vec<Cell> {
        let floor: Vec<Cell> = cells.iter().copied().filter(|&cell| self.builder.tiles.open.has(cell)).collect();
        if floor.is_empty() { cells.to_vec() } else { floor }
    }

    fn cell_at(&self, point: [f64; 2]) -> Result<Cell, Error> {
        let shape = self.builder.tiles.shape();
        self.frame.cell_at(point).filter(|&cell| shape.contains(cell)).ok_or_else(|| {
            let [first, last] = [[0, 0], [shape.rows - 1, shape.columns - 1]].map(|cell| self.frame.centre(cell));
            let spelled =
                |point: [f64; 2]| format!("({})", point.map(|at| ((at * 1e6).round() / 1e6).to_string()).join(", "));
            let help = message!("level-fix-point-off-map", first = spelled(first), last = spelled(last));
            Error::new(message!("level-point-off-map", point = spelled(point)), help)
        })
    }
}
