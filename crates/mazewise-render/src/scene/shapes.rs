//! What icons are made of. Each is drawn around the origin, in a square of side 100.

use crate::ink::{Ink, Paint};
use crate::mark::{Anchor, Mark, Outline, Words};

pub(super) fn disc(radius: f32) -> Outline {
    Outline::new().circle([0.0, 0.0], radius)
}

pub(super) fn square(side: f32, radius: f32) -> Outline {
    Outline::new().rectangle([-side / 2.0; 2], [side; 2], radius)
}

pub(super) fn diamond(radius: f32) -> Outline {
    Outline::new().polygon(&[[0.0, -radius], [radius, 0.0], [0.0, radius], [-radius, 0.0]])
}

pub(super) fn lines(points: &[[f32; 2]]) -> Outline {
    Outline::new().lines(points)
}

pub(super) fn letter(text: &str, at: [f32; 2], size: f32, ink: Ink) -> Mark {
    Words::new(text, at, size / (0.4 + 0.6 * text.len() as f32), ink).bold().anchored(Anchor::Middle)
}

/// A shape with a rim of floor, which lifts it off the route.
pub(super) fn token(outline: Outline, paint: impl Into<Paint>, details: impl IntoIterator<Item = Mark>) -> Vec<Mark> {
    [outline.clone().stroke(Ink::Floor, 9.0), outline.fill(paint)].into_iter().chain(details).collect()
}

pub(super) fn spikes() -> Outline {
    let spike =
        |outline: Outline, (x, top): (f32, f32)| outline.polygon(&[[x - 13.0, 28.0], [x, top], [x + 13.0, 28.0]]);
    [(-23.0, -16.0), (0.0, -32.0), (23.0, -16.0)].into_iter().fold(Outline::new(), spike)
}
