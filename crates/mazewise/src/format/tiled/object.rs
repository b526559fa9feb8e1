//! Objects: where they are, and their shapes.

use super::labels::Labels;
use super::outline::{Outline, Point};
use super::tile::TileRef;
use super::xml::{Element, number};
use crate::error::Error;

/// An object before it is placed, which is all that a template holds.
#[derive(Clone, Default)]
pub(super) struct Object {
    pub id: u32,
    pub labels: Labels,
    pub tile: Option<TileRef>,
    position: Point,
    size: Point,
    degrees: f64,
    figure: Figure,
}

#[derive(Clone, Default)]
enum Figure {
    #[default]
    Rectangle,
    Ellipse,
    Points(Outline),
}

impl Object {
    /// Reads what the element changes in `template`.
    pub fn read(element: Element, template: Self, tile: Option<TileRef>) -> Result<Self, Error> {
        let tile = tile.or(template.tile);
        let mut labels = Labels::read(element).inheriting(&template.labels);
        if let Some(tile) = tile.as_ref().and_then(TileRef::details) {
            labels = labels.inheriting(&tile.labels);
        }
        let length = |attribute, inherited| element.number(attribute).map(|own| own.unwrap_or(inherited));
        let mut figure = template.figure;
        for child in element.children() {
            figure = match child.tag() {
                "ellipse" => Figure::Ellipse,
                "point" => Figure::Points(Outline { points: vec![[0.0; 2]], closed: false }),
                "polygon" | "polyline" => Figure::Points(read_points(child)?),
                _ => figure,
            };
        }
        Ok(Self {
            id: element.number("id")?.unwrap_or(0),
            labels,
            tile,
            position: element.pair("x", "y")?,
            size: [length("width", template.size[0])?, length("height", template.size[1])?],
            degrees: length("rotation", template.degrees)?,
            figure,
        })
    }

    pub fn is_drawn_by_points(&self) -> bool {
        matches!(self.figure, Figure::Points(_))
    }

    /// In its layer's pixels.
    pub fn outline(&self) -> Outline {
        let outline = match (&self.tile, &self.figure) {
            (Some(tile), _) => Outline::rectangle(tile.size()).mapped(self.fit(tile)),
            (_, Figure::Rectangle) => Outline::rectangle(self.size),
            (_, Figure::Ellipse) => Outline::ellipse(self.size),
            (_, Figure::Points(outline)) => outline.clone(),
        };
        outline.mapped(|point| self.place(point))
    }

    /// The collision shapes of its tile, in its layer's pixels.
    pub fn shapes(&self) -> Vec<Outline> {
        let placed =
            |tile| TileRef::shapes(tile).map(|shape| shape.mapped(self.fit(tile)).mapped(|point| self.place(point)));
        self.tile.iter().flat_map(placed).collect()
    }

    /// Stretches a tile to the object's size, around the point that the tileset aligns it by.
    fn fit(&self, tile: &TileRef) -> impl Fn(Point) -> Point {
        let (natural, tileset) = (tile.size(), &tile.tileset);
        move |point| {
            [0, 1].map(|axis| {
                let length = if self.size[axis] > 0.0 { self.size[axis] } else { natural[axis] };
                (point[axis] + tileset.offset[axis]) * length / natural[axis] - tileset.alignment[axis] * length
            })
        }
    }

    fn place(&self, [x, y]: Point) -> Point {
        // Rounded, so that a quarter turn keeps an edge on its grid line.
        let (sine, cosine) = self.degrees.to_radians().sin_cos();
        let [sine, cosine] = [sine, cosine].map(|part| (part * 1e12).round() / 1e12);
        [self.position[0] + x * cosine - y * sine, self.position[1] + x * sine + y * cosine]
    }
}

fn read_points(element: Element) -> Result<Outline, Error> {
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let points: Option<Vec<Point>> = element.get("points").unwrap_or("").split_whitespace().map(point).collect();
    let points = points.filter(|points| !points.is_empty());
    let points = points.ok_or_else(|| element.damaged("points", "`points` is not a list of x,y".into()))?;
    Ok(Outline { points, closed: element.tag() == "polygon" })
}
