//! Sets the scene's notes on small plates, where they hide least.

use rustc_hash::FxHashSet;

use super::Art;
use crate::font::Font;
use crate::ink::Ink;
use crate::mark::{Anchor, Mark, Outline, Point, Words, distance, mix};
use mazewise_core::grid::Cell;
use mazewise_core::language::{Language, Message};

const MOST_LINES: usize = 5;
const SIZE: f32 = 11.0;
const LINE_HEIGHT: f32 = 15.0;

#[derive(Clone, Copy)]
struct Plate {
    centre: Point,
    size: Point,
}

impl Plate {
    /// The area that the two share.
    fn overlap(self, other: Self) -> f32 {
        let shared = |axis: usize| {
            let reach = (self.size[axis] + other.size[axis]) / 2.0 - (self.centre[axis] - other.centre[axis]).abs();
            reach.clamp(0.0, self.size[axis].min(other.size[axis]))
        };
        shared(0) * shared(1)
    }
}

/// A long note loses its middle.
fn lines(messages: &[Message], language: Language) -> Vec<String> {
    if messages.len() <= MOST_LINES {
        return messages.iter().map(|message| message.text(language)).collect();
    }
    [lines(&messages[..2], language), vec!["…".into()], lines(&messages[messages.len() - 2..], language)].concat()
}

impl Art<'_> {
    pub(super) fn notes(&self) -> Vec<Mark> {
        let notes = self.scene.notes();
        if notes.is_empty() {
            return Vec::new();
        }
        let font = Font::new(false);
        let busy = self.scene.busy_cells();
        let mut plates = Vec::new();
        let mut marks = Vec::new();
        for (cell, messages) in notes {
            let lines = lines(&messages, self.sheet.language);
            let width = lines.iter().map(|line| SIZE * font.width(line)).fold(0.0, f32::max);
            let size = [width + 14.0, LINE_HEIGHT * lines.len() as f32 + 6.0];
            let plate = self.clearest_plate(cell, size, &busy, &plates);
            marks.extend(self.note(cell, plate, lines));
            plates.push(plate);
        }
        marks
    }

    /// Of the places around `cell`, the nearest that hides least.
    fn clearest_plate(&self, cell: Cell, size: Point, busy: &FxHashSet<Cell>, others: &[Plate]) -> Plate {
        const WAYS: [Point; 8] =
            [[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0], [1.0, -1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let layout = &self.layout;
        let nearby = self.scene.shape.body(cell, ((2.0 * size[0] / layout.unit()) as u32).min(40) + 7).cells();
        let hidden: Vec<_> = nearby
            .filter(|cell| busy.contains(cell) || !self.scene.cells.kind(*cell).is_plain())
            .map(|cell| Plate { centre: layout.centre(cell), size: layout.cell })
            .collect();
        let map = Plate { centre: [0, 1].map(|axis| layout.corner[axis] + layout.size[axis] / 2.0), size: layout.size };
        let candidates = [0.6, 1.6].into_iter().flat_map(|cells| WAYS.map(|way| (cells, way))).map(|(cells, way)| {
            let along = |axis: usize| {
                let at = layout.centre(cell)[axis] + way[axis] * (cells * layout.landmark() + size[axis] / 2.0);
                at.min(self.sheet.size[axis] - size[axis] / 2.0 - 2.0).max(size[axis] / 2.0 + 2.0)
            };
            let plate = Plate { centre: [0, 1].map(along), size };
            let covered = |things: &[Plate]| things.iter().map(|&thing| plate.overlap(thing)).sum::<f32>();
            let outside = size[0] * size[1] - plate.overlap(map);
            (plate, covered(&hidden) + 4.0 * covered(others) + 0.5 * outside + 120.0 * cells)
        });
        candidates.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(map, |(plate, _)| plate)
    }

    fn note(&self, cell: Cell, Plate { centre, size }: Plate, lines: Vec<String>) -> Vec<Mark> {
        let target = self.layout.centre(cell);
        let clear_of_icon = 0.36 * self.layout.landmark() / distance(target, centre).max(1.0);
        let leader = Outline::new().lines(&[mix(target, centre, clear_of_icon.min(1.0)), centre]);
        let top = centre[1] - size[1] / 2.0;
        let plate = Outline::new().rectangle([centre[0] - size[0] / 2.0, top], size, 8.0);
        let words = lines.into_iter().enumerate().map(|(nth, line)| {
            let at = [centre[0], top + 3.0 + LINE_HEIGHT * (nth as f32 + 0.5)];
            Words::new(line, at, SIZE, Ink::Text).anchored(Anchor::Middle)
        });
        let frame = [leader.stroke(Ink::Route, 1.0), plate.clone().fill(Ink::Floor), plate.stroke(Ink::Route, 1.0)];
        frame.into_iter().chain(words).collect()
    }
}
