//! Finds the maze in a picture: the hull of its large walls, and the openings in that.
//!
//! ```text
//!      Start            A label, a speck or a frame is a patch of its own, and is left out.
//!   #####o###   ·       The hull has each cell with some wall in all four quarters around it. So it bridges an opening,
//!   #   #   ##          follows a round or slanted outline, and a bump on a wall widens only its own rows.
//!   # #   # #           An opening, o, is floor at the hull's edge that leads well inside.
//!    ##o#####
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::patches::{Patches, PixelRun, Touch};
use crate::grid::{Area, Bits, Cell, Shape};

pub(super) struct Hull {
    pub inside: Bits,
    pub bounds: Area,
    /// In reading order.
    pub openings: Vec<Gap>,
    /// The cells along its edge, and those of them that are floor.
    whole_edge: usize,
    open_edge: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub middle: Cell,
    pub width: u32,
    /// Openings that lead to each other have the same.
    region: Option<usize>,
}

impl Hull {
    /// `None` if there are no walls.
    pub fn find(open: &Bits) -> Option<Self> {
        let walls = Patches::new(&Bits::full(open.shape).without(open), Touch::ByCornersToo);
        let mut first: Option<Self> = None;
        let choices = choices(&walls);
        // Last, the small patches are looked past, since an arrow or a letter may stand in an opening. Then the walls
        // are thickened, since a wavy one keeps leaving the hull's edge.
        let margins =
            [0, 2, 4, 8, 16, 32].into_iter().filter(|margin| 25 * margin <= open.shape.rows.max(open.shape.columns));
        let last = choices.first().into_iter().flat_map(|large| margins.clone().map(move |it| (large, Some(it))));
        for (chosen, margin) in choices.iter().map(|chosen| (chosen, None)).chain(last) {
            if margin > Some(0) && first.as_ref().is_some_and(|it| it.is_walled() && it.openings.len() > 1) {
                break;
            }
            let thickened = |margin| walls.bits(open.shape, |patch| chosen[patch]).touching(2 * margin + 1);
            let unwalled = margin.map(|margin| Bits::full(open.shape).without(&thickened(margin)));
            let hull = Self::around(&walls, chosen, open, unwalled.as_ref().unwrap_or(open))?;
            if hull.is_puzzle() && (margin <= Some(0) || hull.is_walled())
                || hull.has_two_openings() && margin.is_none()
            {
                return Some(hull);
            }
            let mends = hull.is_walled() && hull.openings.len() == 1 && margin > Some(0);
            first = first.filter(|first| first.is_walled() || !mends).or(Some(hull));
        }
        first
    }

    pub fn has_two_openings(&self) -> bool {
        self.openings.len() == 2
    }

    /// Whether a wall goes nearly all round it. Scattered obstacles have a hull too, but no outside to keep a route from.
    pub fn is_walled(&self) -> bool {
        6 * self.open_edge <= self.whole_edge
    }

    /// Whether it has two openings, and one leads to the other.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.openings[..], [one, other] if one.region == other.region)
    }

    pub fn nearest_opening(&self, cell: Cell) -> Option<Gap> {
        self.openings.iter().copied().min_by_key(|opening| opening.middle.manhattan(cell))
    }

    /// The hull would cut off an opening that is at a corner, so a plain rectangle is used where it does as well.
    fn around(walls: &Patches, chosen: &[bool], open: &Bits, unwalled: &Bits) -> Option<Self> {
        let shape = open.shape;
        let bounds = walls.all.iter().zip(chosen).filter(|(_, is)| **is).map(|(patch, _)| patch.bounds);
        let bounds = bounds.reduce(Area::joined)?;
        let whole_rows =
            (bounds.first.row..=bounds.last.row).map(|row| (row, bounds.first.column..bounds.last.column + 1));
        let rectangle = Self::new(filled(shape, whole_rows), bounds, open, unwalled);
        let inside = filled(shape, spans(shape, walls.runs(|patch| chosen[patch])));
        if inside == rectangle.inside {
            return Some(rectangle);
        }
        let hull = Self::new(inside, bounds, open, unwalled);
        let is_as_good = hull.openings.len() < 2 || rectangle.open_edge <= 2 * hull.open_edge + 2;
        Some(if rectangle.has_two_openings() && is_as_good { rectangle } else { hull })
    }

    /// An opening is a stretch of the edge that is `unwalled`, and its middle is on the main floor if it can be.
    fn new(inside: Bits, bounds: Area, open: &Bits, unwalled: &Bits) -> Self {
        let mut edge = Bits::empty(open.shape);
        inside.each_with_neighbours(&inside, &mut edge, |here, [up, down, left, right], _| {
            here & !(up & down & left & right)
        });
        let whole_edge = edge.count();
        let edge = edge.combined(unwalled, |edge, unwalled| edge & unwalled);
        let mut hull = Self { inside, bounds, openings: Vec::new(), whole_edge, open_edge: edge.count() };
        if 2 * hull.open_edge > whole_edge || bounds.sides().contains(&1) {
            return hull;
        }

        let floor = Patches::new(&hull.inside.clone().combined(open, |inside, open| inside & open), Touch::ByEdges);
        // Only a slanted edge goes by corners. At a rectangle's corner, that would join two gaps.
        let is_rectangle = hull.inside.count() as u64 == bounds.size();
        let gaps = Patches::new(&edge, if is_rectangle { Touch::ByEdges } else { Touch::ByCornersToo });
        let largest = (0..floor.all.len()).max_by_key(|&patch| floor.all[patch].cells);
        for (gap, middle) in gaps.all.iter().zip(gaps.middles(&floor.bits(open.shape, |patch| Some(patch) == largest)))
        {
            hull.openings.push(Gap { middle, width: gap.bounds.longer_side(), region: floor.at(middle) });
        }
        hull.openings.sort_unstable_by_key(|opening| opening.middle);

        // A notch in a rough outline leads nowhere.
        let all_floor: u64 = floor.all.iter().map(|patch| patch.cells).sum();
        let is_deep = |opening: &Gap| opening.region.is_some_and(|region| 50 * floor.all[region].cells >= all_floor);
        if !hull.has_two_openings() {
            hull.openings.retain(is_deep);
        }
        hull
    }
}

/// Sets of patches that may be the maze, likeliest first: the large ones; those and all among them; all; and the
/// large ones but for any that stand apart, as a title bar does.
fn choices(walls: &Patches) -> Vec<Vec<bool>> {
    let area = |patch: usize| walls.all[patch].bounds.size();
    let mut by_size: Vec<usize> = (0..walls.all.len()).collect();
    by_size.sort_unstable_by_key(|&patch| Reverse(area(patch)));
    let frames = (0..by_size.len().min(3)).take_while(|&nth| is_frame(walls, &by_size[nth..])).count();
    let Some(&largest) = by_size.get(frames) else { return Vec::new() };

    let is_large = |patch: usize| 16 * area(patch) >= area(largest) && !by_size[..frames].contains(&patch);
    let each = |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..walls.all.len()).map(test));
    let large = (0..walls.all.len()).filter(|&patch| is_large(patch)).map(|patch| walls.all[patch].bounds);
    let bounds = large.fold(walls.all[largest].bounds, Area::joined);
    let mut choices = vec![
        each(&is_large),
        each(&|patch| bounds.overlaps(walls.all[patch].bounds)),
        each(&|_| true),
        each(&|patch| is_large(patch) && walls.all[largest].bounds.overlaps(walls.all[patch].bounds)),
    ];
    for frame in &by_size[..frames] {
        choices[1][*frame] = false;
    }
    choices.truncate(if choices[3] == choices[0] { 3 } else { 4 });
    choices.dedup();
    choices
}

/// Whether the first of these patches goes round the others that are large, and has no part among them.
fn is_frame(walls: &Patches, by_size: &[usize]) -> bool {
    let [frame, next, ..] = *by_size else { return false };
    let bounds = |patch: &usize| walls.all[*patch].bounds;
    let large = by_size[1..].iter().map(bounds).take_while(|other| 16 * other.size() >= bounds(&next).size());
    let rest = large.fold(bounds(&next), Area::joined);
    let is_among = |run: PixelRun| {
        rest.overlaps(Area { first: Cell::new(run.row, run.first), last: Cell::new(run.row, run.last) })
    };
    let outer = bounds(&frame);
    let is_closed = |row| {
        walls
            .runs(|patch| patch == frame)
            .any(|run| run.row == row && 10 * (run.last - run.first + 1) > 8 * outer.sides()[1])
    };
    outer.contains(rest.first)
        && outer.contains(rest.last)
        && 8 * rest.size() >= outer.size()
        && is_closed(outer.first.row)
        && is_closed(outer.last.row)
        && !walls.runs(|patch| patch == frame).any(is_among)
}

/// For each row, the columns that have a wall at or before them and at or after them, both above and below.
fn spans(shape: Shape, walls: impl Iterator<Item = PixelRun>) -> impl Iterator<Item = (u32, Range<u32>)> {
    const NONE: [u32; 2] = [u32::MAX, 0];
    let widened = |one: [u32; 2], other: [u32; 2]| [one[0].min(other[0]), one[1].max(other[1])];
    let mut own = vec![NONE; shape.rows as usize];
    for run in walls {
        own[run.row as usize] = widened(own[run.row as usize], [run.first, run.last + 1]);
    }
    let mut below = own.clone();
    for row in (1..below.len()).rev() {
        below[row - 1] = widened(below[row - 1], below[row]);
    }
    let mut above = NONE;
    (0..).zip(own.into_iter().zip(below)).map(move |(row, (own, below))| {
        above = widened(above, own);
        (row, above[0].max(below[0])..above[1].min(below[1]))
    })
}

fn filled(shape: Shape, spans: impl Iterator<Item = (u32, Range<u32>)>) -> Bits {
    let mut bits = Bits::empty(shape);
    for (row, span) in spans {
        for (first, word) in (0..).step_by(64).zip(bits.row_mut(row)) {
            let below = |column: u32| (!0u64).checked_shl(column.saturating_sub(first)).map_or(!0, |above| !above);
            *word = below(span.end) & !below(span.start);
        }
    }
    bits
}
