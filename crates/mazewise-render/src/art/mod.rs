//! Paints a scene as one list of marks, which SVG, PNG and GIF each draw in their own way.
//!
//! Lengths are in pixels of the SVG.

mod figures;
mod ground;
mod layout;
mod notes;
mod route;
mod sheet;

use self::layout::ArtLayout;
pub(super) use self::sheet::Lettering;
use self::sheet::Sheet;
use super::mark::Mark;
use super::scene::Scene;
use super::scene::moments::Moment;
use mazewise_core::grid::Cell;

/// A scene, laid out.
pub(super) struct Art<'a> {
    scene: &'a Scene<'a>,
    sheet: Sheet,
    layout: ArtLayout,
    /// The cells whose icons are drawn: all that have any or, where cells are tiny, the landmarks.
    iconic: Vec<Cell>,
}

/// A time on the way from one moment to the next.
#[derive(Clone, Copy)]
pub(super) struct Between {
    pub from: Moment,
    pub to: Moment,
    /// From 0 to 1.
    pub part: f32,
}

impl Between {
    /// The moment whose state is shown.
    fn nearest(self) -> Moment {
        if self.part < 0.5 { self.from } else { self.to }
    }
}

impl<'a> Art<'a> {
    /// An animated picture has room under its map for the walker's state.
    pub fn new(scene: &'a Scene<'a>, lettering: Lettering, animated: bool) -> Self {
        let mut layout = ArtLayout::new(scene.view);
        let sheet = Sheet::new(scene, &mut layout, lettering, animated);
        let iconic = if layout.is_detailed() {
            scene.view.cells().filter(|&cell| !scene.cells.kind(cell).looks.is_empty()).collect()
        } else {
            scene.cells.landmarks()
        };
        Self { scene, sheet, layout, iconic }
    }

    /// The width and the height.
    pub fn size(&self) -> [f32; 2] {
        self.sheet.size
    }

    /// What never changes: the paper, the words and the ground.
    pub fn background(&self) -> Vec<Mark> {
        let mut marks = self.sheet.marks.clone();
        marks.extend(self.layout.rulers(self.scene.first_number));
        marks.extend(self.ground());
        marks
    }

    /// The whole story at once, over the background.
    pub fn still(&self) -> Vec<Mark> {
        let mut marks = self.layers(None);
        marks.extend(self.notes());
        marks
    }

    /// The still picture as a frame of an animation that ends at `last`.
    pub fn summary(&self, last: Option<Moment>) -> Vec<Mark> {
        let mut marks = self.still();
        if let Some(last) = last {
            marks.extend(self.sheet.commentary(&self.scene.panel.commentary(last, self.sheet.language)));
        }
        marks
    }

    /// One frame of an animation, over the background.
    pub fn frame(&self, time: Between) -> Vec<Mark> {
        let mut marks = self.layers(Some(time));
        marks.extend(self.sheet.commentary(&self.scene.panel.commentary(time.nearest(), self.sheet.language)));
        marks
    }
}
