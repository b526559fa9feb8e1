//! Finds a picture's start and goal: its green and red marks, or else the two openings of its maze.

use super::colour::Colour;
use super::hull::{Gap, Hull};
use super::patches::{Patches, Touch};
use crate::grid::{Area, Bits, Cell};
use crate::language::Message;

const NAMES: [Message; 2] = [message!("level-start"), message!("level-goal")];
const MARKS: [Message; 2] = [message!("level-green-mark"), message!("level-red-mark")];

/// What the caller has said.
pub(super) struct Told {
    pub threshold: Option<u8>,
    pub invert: Option<bool>,
    /// Those of the walls, and of the floor.
    pub colours: [Vec<Colour>; 2],
    /// The pixels along a cell's side, and the cells along the body's.
    pub side: u32,
    pub size: u32,
    /// The start and a goal.
    pub ends: [Option<Cell>; 2],
}

pub(super) struct Ends {
    /// The start and the goal, whether found or given.
    pub cells: [Option<Cell>; 2],
    /// One of them is neither marked nor given.
    pub uses_openings: bool,
    /// Why one of them is missing.
    pub doubt: Option<Message>,
    pub notes: Vec<Message>,
}

/// Looks for the ends that aren't given, and closes what is outside the maze if the route is between its openings.
pub(super) fn find(
    open: &mut Bits,
    marks: &[Bits; 2],
    hull: Option<&Hull>,
    &Told { ends: given, size, .. }: &Told,
) -> Ends {
    let is_told = !given.contains(&None);
    let mut ends = Ends { cells: given, uses_openings: false, doubt: None, notes: Vec::new() };
    if marks.iter().any(Bits::any) && is_told {
        ends.notes.push(message!("level-note-marks"));
    } else if marks.iter().any(Bits::any) {
        ends.add_marks(open, marks, hull, size);
    }
    ends.uses_openings = ends.cells.contains(&None);
    // Among many marks, an opening is a likelier end only if the maze plainly has two.
    let has_many = |mark: &Bits| Patches::new(mark, Touch::ByCornersToo).all.len() > 1;
    if ends.uses_openings && (hull.is_some_and(Hull::is_puzzle) || !marks.iter().any(has_many)) {
        ends.add_openings(hull, size);
    }
    if let (Some(hull), [Some(start), Some(goal)]) = (hull, ends.cells)
        && (ends.uses_openings || hull.is_walled())
        && open.clone().without(&hull.inside).any()
    {
        let is_at_openings =
            leads_in(hull, start).zip(leads_in(hull, goal)).filter(|(one, other)| one.middle != other.middle);
        let is_within = !is_told && hull.has_two_openings() && hull.inside.holds(start) && hull.inside.holds(goal);
        if is_at_openings.is_some() || is_within {
            close_outside(open, hull, [start, goal], size);
            ends.notes.push(message!("level-note-outside"));
        } else if hull.has_two_openings() {
            ends.notes.push(message!("level-note-way-round"));
        }
    }
    ends
}

/// The opening that `end` is in or stands before.
fn leads_in(hull: &Hull, end: Cell) -> Option<Gap> {
    let opening = hull.nearest_opening(end)?;
    let before = if hull.inside.holds(end) { 0 } else { hull.bounds.longer_side() / 8 };
    (opening.middle.manhattan(end) <= u64::from(2 * opening.width + before)).then_some(opening)
}

/// Leaves open only the maze, and the way from each end to its opening.
fn close_outside(open: &mut Bits, hull: &Hull, ends: [Cell; 2], size: u32) {
    let shape = open.shape;
    let mut kept = hull.inside.clone();
    for end in ends.into_iter().filter(|&end| shape.contains(end)) {
        let mut way = shape.body(end, size);
        if let Some(opening) = leads_in(hull, end).filter(|_| !hull.inside.has(end)) {
            way = way.joined(shape.body(opening.middle, size));
        }
        way.cells().for_each(|cell| kept.set(shape.index(cell), true));
    }
    *open = kept.combined(open, |kept, open| kept & open);
}

impl Ends {
    fn add_marks(&mut self, open: &Bits, marks: &[Bits; 2], hull: Option<&Hull>, size: u32) {
        let hull = hull.filter(|hull| hull.is_walled() && hull.openings.len() > 1);
        for which in [0, 1].into_iter().filter(|&which| self.cells[which].is_none()).collect::<Vec<_>>() {
            let name = NAMES[which].clone();
            let middles = Patches::new(&marks[which], Touch::ByCornersToo).middles(open);
            let is_lone = !marks[1 - which].any();
            if let Some(cell) =
                hull.and_then(|hull| pointed_at(hull, &middles, is_lone).map(|cell| within(hull.bounds, cell, size)))
            {
                self.notes.push(message!("level-note-opening", end = name, cell = cell));
                self.cells[which] = Some(cell);
            } else if let [cell] = middles[..] {
                self.notes.push(message!("level-note-mark", end = name, cell = cell));
                self.cells[which] = Some(cell);
            } else {
                self.doubt.get_or_insert(message!("level-doubt-marks", marks = listed(&middles, MARKS[which].clone())));
            }
        }
    }

    fn add_openings(&mut self, hull: Option<&Hull>, size: u32) {
        let gaps: Vec<Cell> = hull.iter().flat_map(|hull| &hull.openings).map(|opening| opening.middle).collect();
        let far_from = |end: Cell| gaps.iter().copied().max_by_key(|gap| gap.manhattan(end));
        let found = match (&gaps[..], self.cells) {
            (&[first, second], [None, None]) => [Some(first), Some(second)],
            ([_] | [_, _], [Some(start), _]) => [None, far_from(start)],
            ([_] | [_, _], [_, Some(goal)]) => [far_from(goal), None],
            _ => {
                let gaps = listed(&gaps, message!("level-gap"));
                self.doubt.get_or_insert(message!("level-doubt-gaps", gaps = gaps));
                return;
            }
        };
        for (which, cell) in found.into_iter().enumerate() {
            if let Some((hull, cell)) = hull.zip(cell) {
                let cell = within(hull.bounds, cell, size);
                self.notes.push(message!("level-note-gap", end = NAMES[which].clone(), cell = cell));
                self.cells[which] = Some(cell);
            }
        }
    }
}

/// The opening nearest to all of an arrow or a word that stands outside the maze. Marks of both colours that are
/// far from any may be the ends of a way round.
fn pointed_at(hull: &Hull, marks: &[Cell], is_lone: bool) -> Option<Cell> {
    let nearest = |mark: &Cell| Some(hull.nearest_opening(*mark).filter(|_| !hull.inside.has(*mark))?.middle);
    let first = nearest(marks.first()?)?;
    let is_near = marks.iter().any(|mark| 3 * mark.manhattan(first) <= u64::from(hull.bounds.longer_side()));
    ((is_near || is_lone && hull.is_puzzle()) && marks.iter().take(1000).all(|mark| nearest(mark) == Some(first)))
        .then_some(first)
}

fn listed(cells: &[Cell], what: Message) -> Message {
    match cells.len() {
        0 => message!("level-found-none", what = what),
        1 => message!("level-found-one", what = what, cell = cells[0]),
        count => {
            let first: Vec<String> = cells.iter().take(4).map(Cell::to_string).collect();
            let shown = first.join(", ") + if count > 4 { ", …" } else { "" };
            message!("level-found-several", count = count, what = what, cells = shown)
        }
    }
}

/// The cell nearest to `gap` at which the whole body is within the bounds.
fn within(Area { first, last }: Area, gap: Cell, size: u32) -> Cell {
    let (before, after) = Area::reach(size);
    let along = |at: u32, first: u32, last: u32| {
        if last - first < size - 1 { at } else { at.clamp(first + before, last - after) }
    };
    Cell::new(along(gap.row, first.row, last.row), along(gap.column, first.column, last.column))
}
