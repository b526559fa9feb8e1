//! Finds a picture's start and goal: its green and red marks, or else the two gaps in its border.

use super::cells::Picture;
use crate::action::Action;
use crate::grid::{Area, Bits, Cell};

#[derive(Default)]
pub(super) struct Ends {
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// Why one of them is missing.
    pub doubt: Option<String>,
}

/// Looks only for the ends that aren't `given`. `size` is the side of the body.
pub(super) fn find(picture: &mut Picture, given: [Option<Cell>; 2], size: u32, notes: &mut Vec<String>) -> Ends {
    let (border, has_marks) = (Border::find(&picture.open), picture.marks.iter().any(Bits::any));
    let is_told = given.iter().all(Option::is_some);
    let ends = match has_marks {
        true if is_told => {
            notes.push("green and red are taken for marks, so floor; --threshold 128 goes by their brightness".into());
            Ends::default()
        }
        false if is_told => Ends::default(),
        true => at_marks(picture, given, notes),
        false => at_gaps(border.as_ref(), given, size, notes),
    };
    // Round the outside is no way through a maze puzzle. A caller who gives both ends may not have one, though.
    let Some(Border { frame, .. }) = border.filter(|border| border.gaps.len() == 2) else { return ends };
    let shape = picture.open.shape;
    let has_margin = !(frame.contains(Cell::new(0, 0)) && frame.contains(Cell::new(shape.rows - 1, shape.columns - 1)));
    let is_within = given.iter().chain([&ends.start, &ends.goal]).flatten().all(|&end| frame.contains(end));
    if has_margin && is_within && !is_told {
        shape.cells().filter(|&cell| !frame.contains(cell)).for_each(|cell| picture.open.set(shape.index(cell), false));
        notes.push("the margin outside the border is wall".into());
    } else if has_margin {
        notes.push("a route may go round the outside of the border; crop the margin off to prevent that".into());
    }
    ends
}

/// The smallest rectangle around the walls, and its gaps in reading order.
struct Border {
    frame: Area,
    gaps: Vec<Cell>,
}

impl Border {
    fn find(open: &Bits) -> Option<Self> {
        let frame = frame(open)?;
        let mut gaps = gaps(open, frame);
        gaps.sort_unstable();
        Some(Self { frame, gaps })
    }
}

fn at_marks(picture: &Picture, given: [Option<Cell>; 2], notes: &mut Vec<String>) -> Ends {
    let mut ends = Ends::default();
    let wanted = [("start", "green", &mut ends.start), ("goal", "red", &mut ends.goal)];
    for (((end, colour, found), cells), given) in wanted.into_iter().zip(&picture.marks).zip(given) {
        let middles: Vec<Cell> = patches(cells).iter().map(|patch| middle(patch, &picture.open)).collect();
        match middles[..] {
            _ if given.is_some() => {}
            [cell] => {
                notes.push(format!("the {end} is the {colour} mark at {cell}"));
                *found = Some(cell);
            }
            _ => {
                _ = ends.doubt.get_or_insert(format!("the picture has {}", listed(&middles, &format!("{colour} mark"))))
            }
        }
    }
    ends
}

/// The groups of cells that touch by an edge or a corner.
fn patches(cells: &Bits) -> Vec<Vec<Cell>> {
    let (shape, mut unseen) = (cells.shape, cells.clone());
    let mut claim = |cell: &Cell| {
        let is_new = shape.contains(*cell) && unseen.has(*cell);
        is_new.then(|| unseen.set(shape.index(*cell), false)).is_some()
    };
    let mut patches = Vec::new();
    for first in cells.cells() {
        let (mut patch, mut done) = (Vec::from_iter(Some(first).filter(&mut claim)), 0);
        while let Some(&cell) = patch.get(done) {
            done += 1;
            patch.extend(Action::ALL[..8].iter().map(|&action| cell.after(action)).filter(&mut claim));
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}

/// The open cell nearest to the centre. A tie goes up and left, as the cell of an even-sided body does.
fn middle(patch: &[Cell], open: &Bits) -> Cell {
    let mean =
        |part: fn(&Cell) -> u32| patch.iter().map(|cell| f64::from(part(cell))).sum::<f64>() / patch.len() as f64;
    let centre = Cell::new(mean(|cell| cell.row) as u32, mean(|cell| cell.column) as u32);
    patch.iter().copied().min_by_key(|&cell| (!open.has(cell), cell.manhattan(centre), cell)).unwrap_or(centre)
}

fn listed(cells: &[Cell], what: &str) -> String {
    let first: Vec<String> = cells.iter().take(4).map(Cell::to_string).collect();
    match cells.len() {
        0 => format!("no {what}"),
        1 => format!("one {what}, at {}", first[0]),
        count => format!("{count} {what}s, at {}{}", first.join(", "), if count > 4 { ", …" } else { "" }),
    }
}

fn at_gaps(border: Option<&Border>, given: [Option<Cell>; 2], size: u32, notes: &mut Vec<String>) -> Ends {
    let gaps = border.map_or(&[][..], |border| &border.gaps);
    let (Some(&Border { frame, .. }), &[first, second]) = (border, gaps) else {
        let doubt = format!("the picture has no green or red mark, and its border has {}", listed(gaps, "gap"));
        return Ends { doubt: Some(doubt), ..Ends::default() };
    };
    let near =
        |end: Cell| if end.manhattan(first) <= end.manhattan(second) { [first, second] } else { [second, first] };
    let [start, goal] = match given {
        [Some(start), _] => [None, Some(near(start)[1])],
        [_, Some(goal)] => [Some(near(goal)[1]), None],
        _ => [Some(first), Some(second)],
    }
    .map(|gap| gap.map(|gap| inside(frame, gap, size)));
    for (end, cell) in [("start", start), ("goal", goal)] {
        notes.extend(cell.map(|cell| format!("the {end} is the gap in the border at {cell}")));
    }
    Ends { start, goal, doubt: None }
}

fn frame(open: &Bits) -> Option<Area> {
    let grown = |Area { first, last }, cell: Cell| Area {
        first: Cell::new(first.row.min(cell.row), first.column.min(cell.column)),
        last: Cell::new(last.row.max(cell.row), last.column.max(cell.column)),
    };
    let walls = Bits::full(open.shape).without(open);
    let first = walls.cells().next()?;
    Some(walls.cells().fold(Area { first, last: first }, grown))
}

/// The middle of each run of floor along the frame, if most of the frame is wall.
fn gaps(open: &Bits, Area { first, last }: Area) -> Vec<Cell> {
    let (rows, columns) = (first.row..last.row, first.column..last.column);
    let mut ring: Vec<Cell> = (columns.clone().map(|column| Cell::new(first.row, column)))
        .chain(rows.clone().map(|row| Cell::new(row, last.column)))
        .chain(columns.rev().map(|column| Cell::new(last.row, column + 1)))
        .chain(rows.rev().map(|row| Cell::new(row + 1, first.column)))
        .collect();
    if first.row == last.row
        || first.column == last.column
        || 2 * ring.iter().filter(|&&cell| open.has(cell)).count() > ring.len()
    {
        return Vec::new();
    }
    let wall = ring.iter().position(|&cell| !open.has(cell)).unwrap_or(0);
    ring.rotate_left(wall);
    ring.split(|&cell| !open.has(cell)).filter(|run| !run.is_empty()).map(|run| middle(run, open)).collect()
}

/// The cell nearest to `gap` at which the whole body is within the frame.
fn inside(Area { first, last }: Area, gap: Cell, size: u32) -> Cell {
    let (before, after) = Area::reach(size);
    let within = |at: u32, first: u32, last: u32| {
        if last - first < size - 1 { at } else { at.clamp(first + before, last - after) }
    };
    Cell::new(within(gap.row, first.row, last.row), within(gap.column, first.column, last.column))
}
