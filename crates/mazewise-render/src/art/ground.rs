//! Paints the scene's cells: as icons where they are large enough, and else as a mosaic of plain squares.

use std::collections::{BTreeMap, BTreeSet};

use super::Art;
use super::layout::ArtLayout;
use crate::ink::{Ink, Paint};
use crate::mark::{Anchor, Mark, Outline, Words};
use crate::scene::icons::REACHED;
use crate::scene::look::{Level, Look, Solid};
use crate::scene::moments::Moment;
use crate::scene::shading::brief;
use mazewise_core::grid::{Area, Cell};
use mazewise_core::time::Time;

impl Art<'_> {
    pub(super) fn ground(&self) -> Vec<Mark> {
        let ArtLayout { corner, size, .. } = self.layout;
        let board = Outline::new().rectangle(corner.map(|at| at - 3.0), size.map(|side| side + 6.0), 9.0);
        let mut marks = vec![board.clone().fill(Ink::Floor), board.stroke(Ink::Wall.thinned(30), 1.0)];
        marks.extend(self.scene.backdrop.map(|image| Mark::Image { corner, size, image: image.clone() }));
        if self.layout.is_detailed() {
            marks.extend(self.tints());
            marks.push(self.grid());
            let solids: BTreeSet<_> = self.scene.cells.kinds.iter().filter_map(|kind| kind.solid).collect();
            marks.extend(solids.into_iter().map(|solid| self.solids(solid)));
            marks.extend(self.icons(None, |look| look.is_fixed()));
            marks.extend(self.scene.view.cells().flat_map(|cell| self.labels(cell)).flatten());
        }
        marks
    }

    /// What the background lacks of the cells' looks at `level`.
    pub(super) fn tiles(&self, level: Level, moment: Option<Moment>) -> Vec<Mark> {
        if level == Level::Under && !self.layout.is_detailed() {
            return vec![self.mosaic(moment)];
        }
        self.icons(moment, |look| look.level == level && !look.is_fixed())
    }

    fn icons(&self, moment: Option<Moment>, is_wanted: impl Fn(&Look) -> bool) -> Vec<Mark> {
        // By their place in a cell's pile first, so that a later look lies over an earlier one.
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &cell in &self.iconic {
            for (height, look) in self.scene.cells.looks(cell, moment).filter(|look| is_wanted(look)).enumerate() {
                groups.entry((height, look.icon)).or_default().push(self.layout.centre(cell));
            }
        }
        let side = if self.layout.is_detailed() { self.layout.unit() } else { self.layout.landmark() };
        let stamps = |((_, icon), centres)| Mark::Stamps { icon: self.scene.marks(icon), centres, side };
        groups.into_iter().map(stamps).collect()
    }

    fn reached_at(&self, cell: Cell) -> Option<Time> {
        self.scene.reach?.get(cell)
    }

    fn tint(&self, cell: Cell) -> Paint {
        if self.reached_at(cell).is_some() {
            return REACHED;
        }
        self.scene.cells.kind(cell).tint.unwrap_or(Ink::Floor.thinned(if self.scene.backdrop.is_some() {
            0
        } else {
            100
        }))
    }

    fn tints(&self) -> Option<Mark> {
        let scene = self.scene;
        if scene.reach.is_none() && scene.cells.kinds.iter().all(|kind| kind.tint.is_none()) {
            return None;
        }
        let ArtLayout { corner, size, .. } = self.layout;
        let paints = scene.view.cells().map(|cell| self.tint(cell)).collect();
        Some(Mark::Mosaic { corner, size, columns: scene.view.sides()[1] as usize, paints })
    }

    fn grid(&self) -> Mark {
        let Area { first, last } = self.scene.view;
        let across = (first.row + 1..=last.row).map(|row| [first.column, last.column + 1].map(|at| Cell::new(row, at)));
        let down = (first.column + 1..=last.column).map(|at| [first.row, last.row + 1].map(|row| Cell::new(row, at)));
        let mut grid = Outline::new();
        for ends in across.chain(down) {
            grid = grid.lines(&ends.map(|end| self.layout.top_left(end)));
        }
        grid.stroke(
            Ink::Grid.thinned(if self.scene.backdrop.is_some() { 25 } else { 100 }),
            (self.layout.unit() / 32.0).min(1.0),
        )
    }

    /// Each run of cells, across and down, is a rounded bar; together they leave only the outer corners round.
    fn solids(&self, solid: Solid) -> Mark {
        let Area { first, last } = self.scene.view;
        let (rows, columns) = (first.row..=last.row, first.column..=last.column);
        let unit = self.layout.unit();
        let radius = if self.layout.is_small() { 0.0 } else { 0.24 * unit };
        let add_runs = |mut bars: Outline, cells: Vec<Cell>, shortest: usize| {
            let runs = cells.split(|&cell| self.scene.cells.kind(cell).solid != Some(solid));
            for run in runs.filter(|run| run.len() >= shortest) {
                let first = run[0];
                let last = run[run.len() - 1];
                let size = [last.column - first.column, last.row - first.row].map(|cells| (cells + 1) as f32 * unit);
                bars = bars.rectangle(self.layout.top_left(first), size, radius);
            }
            bars
        };
        let mut bars = Outline::new();
        for row in rows.clone() {
            bars = add_runs(bars, columns.clone().map(|column| Cell::new(row, column)).collect(), 1);
        }
        for column in columns {
            bars = add_runs(bars, rows.clone().map(|row| Cell::new(row, column)).collect(), 2);
        }
        bars.fill(if self.layout.is_small() { solid.pale } else { solid.paint })
    }

    /// The cell's own label and, on an empty cell within reach, its earliest time. None if too small to read.
    fn labels(&self, cell: Cell) -> [Option<Mark>; 2] {
        let unit = self.layout.unit();
        let fitted = |text: String, at, largest: f32, ink: Ink, anchor| {
            let size = unit * (1.35 / text.chars().count() as f32).min(largest);
            (size >= 4.5).then(|| Words::new(text, at, size, ink.thinned(80)).anchored(anchor))
        };
        let kind = self.scene.cells.kind(cell);
        let [left, top] = self.layout.top_left(cell);
        let corner = [left + 0.06 * unit, top + 0.2 * unit];
        let time = self.reached_at(cell).filter(|_| kind.looks.is_empty() && kind.solid.is_none());
        let text = |time: Time| time.ticks().map_or_else(|| brief(time.as_f64()), |ticks| ticks.to_string());
        [
            kind.label.clone().and_then(|label| fitted(label, corner, 0.23, Ink::Text, Anchor::Start)),
            time.and_then(|time| fitted(text(time), self.layout.centre(cell), 0.32, Ink::Route, Anchor::Middle)),
        ]
    }

    /// A square for each cell or, past what a PNG can hold, for an even sample of them.
    fn mosaic(&self, moment: Option<Moment>) -> Mark {
        let scene = self.scene;
        let ArtLayout { corner, size, .. } = self.layout;
        let first = scene.view.first;
        let counts = [1, 0].map(|axis| u64::from(scene.view.sides()[axis]));
        let [columns, rows] = [0, 1].map(|axis| counts[axis].min((2.0 * size[axis]).round() as u64));
        let mut paints = Vec::with_capacity((rows * columns) as usize);
        for row in 0..rows {
            for column in 0..columns {
                let cell = Cell::new(
                    first.row + (row * counts[1] / rows) as u32,
                    first.column + (column * counts[0] / columns) as u32,
                );
                paints.push(scene.cells.speck(cell, moment).unwrap_or_else(|| self.tint(cell)));
            }
        }
        if let Some(ink) = self.dense_route_ink() {
            for visit in &scene.path[..moment.map_or(scene.path.len(), |moment| moment.visit + 1)] {
                let [row, column] = [visit.cell.row - first.row, visit.cell.column - first.column].map(u64::from);
                paints[(row * rows / counts[1] * columns + column * columns / counts[0]) as usize] = ink.into();
            }
        }
        Mark::Mosaic { corner, size, columns: columns as usize, paints }
    }
}
