//! What is drawn where and when, said once. SVG, PNG, GIF and the page paint it, and know no tile or rule.
//!
//! ```text
//!   maze, trace                     scene, in cells                          painters, in pixels
//!
//!   tiles.rs    each tile's looks   Cells    a kind for each cell            art/    SVG, PNG, GIF
//!   layers.rs   what lies on top    Layer    figures, from the bottom up     page/   JSON, and its script
//!   panel.rs    the walker's state  Field    a reading at each moment        text/   the terminal
//! ```
//!
//! A painter draws either the still picture, which tells the whole story at once, or one [`Moment`] of it.

pub(super) mod cells;
pub(super) mod figure;
pub(super) mod icons;
mod layers;
pub(super) mod legend;
pub(super) mod line;
pub(super) mod look;
pub(super) mod moments;
pub(super) mod panel;
pub(super) mod shading;
mod shapes;
pub(super) mod sign;
pub(super) mod story;
mod tile_icons;
mod tiles;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::cells::Cells;
use self::figure::FigureLayer;
use self::icons::Icon;
use self::line::RouteLine;
use self::moments::Moment;
use self::panel::Panel;
use super::mark::Mark;
use super::picture::Picture;
use mazewise_core::grid::{Area, Cell, Shape};
use mazewise_core::language::{Language, Message};
use mazewise_core::maze::Backdrop;
use mazewise_core::route::facts::Fact;
use mazewise_core::route::{Event, Visit};
use mazewise_core::search::Earliest;

pub(super) struct Scene<'a> {
    pub title: &'a str,
    pub caption: Message,
    /// The one that was asked for, or else English.
    pub language: Language,
    pub shape: Shape,
    /// The cells to draw.
    pub view: Area,
    /// It lies under the whole map.
    pub backdrop: Option<&'a Arc<Backdrop>>,
    /// The number that the rulers give the first row and column.
    pub first_number: u32,
    pub cells: Cells<'a>,
    /// The cells to shade as within reach, and their times.
    pub reach: Option<&'a Earliest>,
    pub path: &'a [Visit],
    pub line: RouteLine,
    /// From the bottom up.
    pub layers: Vec<FigureLayer<'a>>,
    pub legend: Vec<legend::LegendItem>,
    pub panel: Panel<'a>,
    pub events: &'a [Event],
    picture: &'a Picture,
    tags: Vec<[String; 2]>,
}

impl<'a> Scene<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let cells = Cells::new(picture);
        let line = RouteLine::new(picture.path());
        Self {
            title: &picture.title,
            caption: picture.caption(),
            language: picture.language.unwrap_or_default(),
            shape: picture.maze.shape(),
            view: picture.view(),
            backdrop: picture.maze.metadata().backdrop.as_ref(),
            first_number: picture.first_number(),
            reach: picture.reach(),
            path: picture.path(),
            layers: layers::all(picture, &line),
            legend: legend::entries(picture, &cells),
            panel: Panel::new(picture),
            events: picture.events(),
            tags: sign::tags(&picture.maze),
            cells,
            line,
            picture,
        }
    }

    /// Made on request, since a still picture of a long route has no use for them.
    pub fn moments(&self) -> Vec<Moment> {
        moments::all(self.picture)
    }

    pub fn marks(&self, icon: Icon) -> Vec<Mark> {
        icon.marks(&self.picture.maze, &self.tags)
    }

    /// How a list of events shows `event`.
    pub fn telling(&self, event: &Event) -> (Icon, Message) {
        let message = if self.ends_shield(event) {
            Message::new("event-last-shielded").with("event", event.fact())
        } else {
            event.fact().into()
        };
        (story::sign(&self.picture.maze, event.fact()).into(), message)
    }

    /// Whether the walker passes a danger in `event` with the last of its shield.
    pub fn ends_shield(&self, event: &Event) -> bool {
        let step = &self.picture.steps()[event.step];
        matches!(event.fact(), Fact::CrossesTrap | Fact::Crosses(_)) && step.time == event.time && step.shield == 0
    }

    /// The labels of the still picture, by the cell that they point to.
    pub fn notes(&self) -> BTreeMap<Cell, Vec<Message>> {
        story::notes(self.events)
    }

    /// Whether an icon stands over the route on `cell`.
    pub fn hides_route(&self, cell: Cell) -> bool {
        let maze = &self.picture.maze;
        let is_end = maze.starts().binary_search(&cell).is_ok() || maze.goals().binary_search(&cell).is_ok();
        is_end || (self.shape.contains(cell) && self.cells.kind(cell).stands_over_route())
    }

    /// The cells that the layers draw on, which a note had better not cover.
    pub fn busy_cells(&self) -> FxHashSet<Cell> {
        let maze = &self.picture.maze;
        let mut cells: FxHashSet<_> = self.path.iter().map(|visit| visit.cell).collect();
        cells.extend(maze.goals());
        cells.extend(
            story::pieces(self.picture)
                .iter()
                .flat_map(|kind| &kind.1)
                .flat_map(|piece| &piece.0)
                .filter_map(|stop| stop.1),
        );
        cells.extend(maze.settings().patrols.iter().flatten());
        cells
    }
}
