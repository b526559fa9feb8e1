//! Reads an object.

use crate::error::Error;
use crate::format::editor::labels::Tags;
use crate::format::editor::object::{Geometry, Object};
use crate::format::editor::outline::{Contour, Vertex};
use crate::format::editor::tile::TileRef;
use crate::format::editor::tree::{Element, number};

/// Reads what the element changes in `template`. `labels` and `tile` are the element's own.
pub(super) fn read(element: Element, template: Object, labels: Tags, tile: Option<TileRef>) -> Result<Object, Error> {
    let length = |attribute, inherited| element.number(attribute).map(|own| own.unwrap_or(inherited));
    let mut figure = template.figure;
    for child in element.children() {
        figure = match child.tag() {
            "ellipse" => Geometry::Ellipse,
            "capsule" => Geometry::Capsule,
            "point" => Geometry::Points(Contour { points: vec![[0.0; 2]], closed: false }),
            "polygon" | "polyline" => Geometry::Points(read_points(child)?),
            _ => figure,
        };
    }
    Ok(Object {
        id: element.number("id")?.unwrap_or(0),
        labels: labels.inheriting(&template.labels),
        tile: tile.or(template.tile),
        position: element.pair("x", "y")?,
        size: [length("width", template.size[0])?, length("height", template.size[1])?],
        degrees: length("rotation", template.degrees)?,
        figure,
        is_hidden: element.flag("visible") == Some(false),
        ..Object::default()
    })
}

fn read_points(element: Element) -> Result<Contour, Error> {
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let points: Option<Vec<Vertex>> = element.get("points").unwrap_or("").split_whitespace().map(point).collect();
    let points = points.filter(|points| !points.is_empty());
    let points = points.ok_or_else(|| element.damaged("points", message!("level-not-points")))?;
    Ok(Contour { points, closed: element.tag() == "polygon" })
}
