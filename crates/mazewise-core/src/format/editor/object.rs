//! Objects: where they are, and their shapes.

use super::labels::Tags;
use super::outline::{Contour, Vertex};
use super::tile::TileRef;

#[derive(Clone, Default)]
pub(super) struct Object {
    pub id: u32,
    pub labels: Tags,
    pub tile: Option<TileRef>,
    pub position: Vertex,
    pub size: Vertex,
    pub degrees: f64,
    pub figure: Geometry,
    /// The point that it stands on, if that isn't its centre.
    pub anchor: Option<Vertex>,
    /// Its size is only that of its picture, which may tower over other cells.
    pub is_sprite: bool,
    /// The way that it walks, in its layer's pixels, if that isn't its own outline.
    pub beat: Option<Contour>,
    #[cfg_attr(not(feature = "images"), expect(dead_code))]
    pub is_hidden: bool,
}

#[derive(Clone, Default)]
pub(super) enum Geometry {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Points(Contour),
}

impl Object {
    pub fn is_drawn_by_points(&self) -> bool {
        matches!(self.figure, Geometry::Points(_))
    }

    /// In its layer's pixels.
    pub fn outline(&self) -> Contour {
        let outline = match (&self.tile, &self.figure) {
            (Some(tile), _) => return Contour::rectangle(tile.size()).mapped(self.tile_placement(tile)),
            (_, Geometry::Rectangle) => Contour::rectangle(self.size),
            (_, Geometry::Ellipse) => Contour::rounded(self.size, self.size),
            (_, Geometry::Capsule) => Contour::rounded(self.size, [self.size[0].min(self.size[1]); 2]),
            (_, Geometry::Points(outline)) => outline.clone(),
        };
        outline.mapped(|point| self.place(point))
    }

    /// The collision shapes of its tile, in its layer's pixels.
    pub fn shapes(&self) -> Vec<Contour> {
        self.tile.iter().flat_map(|tile| tile.shapes().map(|shape| shape.mapped(self.tile_placement(tile)))).collect()
    }

    /// From its tile's pixels to its layer's. The tile is stretched to the object's size, around the point that the
    /// tileset aligns it by.
    pub fn tile_placement(&self, tile: &TileRef) -> impl Fn(Vertex) -> Vertex {
        let natural = tile.size();
        let space = [0, 1].map(|axis| if self.size[axis] > 0.0 { self.size[axis] } else { natural[axis] });
        let [scale, shift] = tile.tileset.fit(natural, space);
        let alignment = tile.tileset.alignment;
        move |point| {
            self.place([0, 1].map(|axis| point[axis] * scale[axis] + shift[axis] - alignment[axis] * space[axis]))
        }
    }

    fn place(&self, [x, y]: Vertex) -> Vertex {
        // Rounded, so that a quarter turn keeps an edge on its grid line.
        let (sine, cosine) = self.degrees.to_radians().sin_cos();
        let [sine, cosine] = [sine, cosine].map(|part| (part * 1e12).round() / 1e12);
        [self.position[0] + x * cosine - y * sine, self.position[1] + x * sine + y * cosine]
    }
}
