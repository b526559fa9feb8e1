//! The caller's settings, which win over the file's.

use std::sync::Arc;

use super::position::Position;
use super::tile_table::Meaning;
use crate::maze::{Corners, Diagonals, MazeBuilder};

#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub start: Option<Position>,
    pub goals: Vec<Position>,
    pub radius: Option<f64>,
    pub level: Option<String>,
    pub invert: Option<bool>,
    /// What the caller says that some symbols are.
    pub legend: Vec<(char, Meaning)>,
    /// Those of the walls, and of the floor.
    pub colours: [Vec<String>; 2],
    pub parts_levels: bool,
    pub with_art: bool,
    pub min_room: Option<u64>,
    pub sizes: Option<Vec<u32>>,
    pub every: Option<u64>,
    pub diagonals: Option<Diagonals>,
    pub corners: Option<Corners>,
    pub threshold: Option<u8>,
    pub pixels_per_cell: Option<u32>,
    pub adjustment: Option<Adjustment>,
}

#[derive(Clone)]
pub struct Adjustment(pub Arc<dyn Fn(MazeBuilder) -> MazeBuilder + Send + Sync>);

impl std::fmt::Debug for Adjustment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Adjustment")
    }
}

impl Overrides {
    /// Sets the rules. The rest are for the readers.
    pub fn apply(&self, mut builder: MazeBuilder) -> MazeBuilder {
        let settings = &mut builder.settings;
        if let Some(sizes) = &self.sizes {
            settings.body.sizes.clone_from(sizes);
            settings.body.finish_size = settings.body.finish_size.map(|finish| finish.max(*sizes.last().unwrap_or(&0)));
        }
        settings.body.every = self.every.or(settings.body.every);
        settings.diagonals = self.diagonals.unwrap_or(settings.diagonals);
        settings.corners = self.corners.unwrap_or(settings.corners);
        match &self.adjustment {
            Some(Adjustment(adjust)) => adjust(builder),
            None => builder,
        }
    }

    /// Whether a setting of this dotted name comes from the caller, so that the file isn't to blame for it.
    pub fn has(&self, setting: &str) -> bool {
        match setting {
            "start" => self.start.is_some(),
            "goal" => !self.goals.is_empty(),
            "body.sizes" => self.sizes.is_some(),
            "body.every" => self.every.is_some(),
            "diagonals" => self.diagonals.is_some(),
            _ => false,
        }
    }
}
