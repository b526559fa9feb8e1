//! Inks, pens and icons, as the page's style sheet and script take them.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::ink::{Ink, Paint};
use crate::mark::{Mark, brief};
use crate::scene::figure::{BodyFrame, FigurePen, Length, ZoomPaint};

pub(super) fn ink_name(ink: Ink) -> String {
    format!("{ink:?}").to_lowercase()
}

/// A CSS variable for each ink, in both themes.
pub(super) fn ink_variables() -> String {
    let mut lights = String::new();
    let mut darks = String::new();
    for (ink, light, dark) in Ink::ALL {
        let _ = write!(lights, "--{}:#{light:06x};", ink_name(ink));
        let _ = write!(darks, "--{}:#{dark:06x};", ink_name(ink));
    }
    format!(":root{{{lights}}}\n@media (prefers-color-scheme:dark){{:root{{{darks}}}}}")
}

pub(super) fn paint(paint: Paint) -> Value {
    json!([ink_name(paint.ink), paint.percent])
}

pub(super) fn shade(shade: ZoomPaint) -> Value {
    json!({"near": paint(shade.near), "far": paint(shade.far)})
}

/// JSON would print an `f32` with the many digits of an `f64`.
pub(super) fn number(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}

pub(super) fn length(length: Length) -> Value {
    json!({"cells": number(length.cells), "pixels": number(length.pixels)})
}

pub(super) fn pen(pen: FigurePen) -> Value {
    json!({"paint": shade(pen.paint), "width": length(pen.width), "dash": length(pen.dash)})
}

pub(super) fn frame(frame: BodyFrame) -> Value {
    json!({"reach": frame.reach.map(number), "fill": frame.fill.map(paint), "pen": pen(frame.pen)})
}

/// Part of an icon.
pub(super) fn mark(mark: &Mark) -> Value {
    match mark {
        Mark::Fill(outline, colour) => json!({"paint": paint(*colour), "path": outline.to_string()}),
        Mark::Stroke { outline, paint: colour, width, dash } => {
            let path = outline.to_string();
            json!({"paint": paint(*colour), "path": path, "width": number(*width), "dash": number(*dash)})
        }
        Mark::Words(words) => {
            let at = [words.at[0], words.baseline()].map(brief).map(number);
            json!({"paint": paint(words.paint), "words": {"text": words.text, "at": at, "size": number(words.size)}})
        }
        Mark::Stamps { .. } | Mark::Image { .. } | Mark::Mosaic { .. } => {
            unreachable!("an icon is made of fills, strokes and words")
        }
    }
}
