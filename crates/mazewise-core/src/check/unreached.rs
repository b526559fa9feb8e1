//! Lists what lies out of the walker's reach: goals, pickups, doors, named objects and whole rooms.

use std::cmp::Reverse;

use super::facts::{Flaw, Thing};
use super::findings::Finding;
use super::reach::Reach;
use crate::action::Action;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::{Bits, Cell};
use crate::maze::{Maze, Motion, Numbering, Tile};
use crate::route::facts::NamedCell;

/// Something that the walker can never get to. It prints as, say, "door B at [2, 7]".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unreached {
    /// `goal`, `key`, `door`, `shield`, `charger`, `pickup`, `lever`, `link`, `object` or `room`.
    pub kind: &'static str,
    /// Where it is; if it has several cells, the first.
    pub cell: Cell,
    /// What a map from an editor calls it.
    pub name: Option<String>,
    pub(crate) thing: Thing,
    pub(crate) numbering: Numbering,
}

/// A random maze has any number of sealed shields and pockets, so the list has only this many of each.
const MOST_OF_A_KIND: usize = 1000;

struct Checklist<'a> {
    maze: &'a Maze,
    /// Each thing, and whether it is in reach.
    things: Table<(Unreached, bool)>,
    /// The number of the named object on each cell.
    objects: Dictionary<Cell, usize>,
    /// For each object and kind, its place in `things`.
    places: Dictionary<(usize, &'static str), usize>,
}

impl Checklist<'_> {
    /// The cells of one object are one thing, which is in reach if any of them is.
    fn add(&mut self, thing: Thing, cell: Cell, is_reached: bool) -> Result<(), Limit> {
        let object = self.objects.get(&cell).copied();
        if let Some(&place) = object.and_then(|object| self.places.get(&(object, thing.kind()))) {
            self.things[place].1 |= is_reached;
            return Ok(());
        }
        if let Some(object) = object {
            self.places.insert((object, thing.kind()), self.things.len())?;
        } else if is_reached {
            return Ok(());
        }
        let name = object.map(|object| self.maze.metadata().objects[object].name.clone());
        self.things.push((unreached(self.maze, thing, cell, name), is_reached))
    }
}

pub(super) fn unreached(maze: &Maze, thing: Thing, cell: Cell, name: Option<String>) -> Unreached {
    Unreached { kind: thing.kind(), cell, name, thing, numbering: maze.world.numbering }
}

/// The things in reading order and then the rooms, the largest first; and warnings of what may be rooms.
pub(super) fn all(maze: &Maze, reach: &Reach, budget: &Budget) -> Result<(Vec<Unreached>, Vec<Finding>), Limit> {
    let mut found = things(maze, reach, budget)?;
    let mut held = Bits::of(maze.shape(), found.iter().map(|thing| thing.cell));
    if maze.metadata().drawn.is_none() {
        held = Bits::full(maze.shape());
    }
    let mut warnings = Vec::new();
    for &SealedRoom { size: Reverse(cells), first, may_be_scenery } in
        rooms(maze, reach, &held, budget)?.iter().take(MOST_OF_A_KIND)
    {
        if may_be_scenery {
            let flaw = Flaw::EdgeRoom { cells, at: NamedCell::new(maze, first) };
            warnings.push(Finding { cell: Some(first), ..Finding::new("edge_room", flaw) });
        } else {
            found.push(unreached(maze, Thing::Room(cells), first, None));
        }
    }
    Ok((found, warnings))
}

pub(super) fn things(maze: &Maze, reach: &Reach, budget: &Budget) -> Result<Vec<Unreached>, Limit> {
    let _lease = budget.lease_planes(maze.shape(), 4)?;
    let mut list = Checklist {
        maze,
        things: Table::new(budget),
        objects: Dictionary::new(budget),
        places: Dictionary::new(budget),
    };
    for (number, object) in maze.metadata().objects.iter().enumerate() {
        for &cell in &object.cells {
            list.objects.insert(cell, number)?;
        }
    }

    for &goal in maze.goals() {
        list.add(Thing::Goal, goal, reach.stays.has(goal))?;
    }
    let covered = doors_covered(maze, reach);
    for lock in &maze.locks().all {
        for &key in &lock.key_cells {
            list.add(Thing::Key(lock.name.clone()), key, reach.passes.has(key))?;
        }
        for door in &lock.doors {
            list.add(Thing::Door(lock.name.clone()), door[0], door.iter().any(|&cell| covered.has(cell)))?;
        }
    }
    for shields in maze.tiles().shields.iter() {
        for cell in shields.clone().without(&reach.passes).cells().take(MOST_OF_A_KIND) {
            list.add(Thing::Shield, cell, false)?;
        }
    }
    for (cell, tile) in maze.tiles().specials_that(|tile| thing_of(tile).is_some()) {
        budget.spend_overhead(1)?;
        if let Some(thing) = thing_of(tile) {
            list.add(thing, cell, reach.passes.has(cell))?;
        }
    }

    let mut found: Vec<_> =
        list.things.into_vec().into_iter().filter(|(_, is_reached)| !is_reached).map(|it| it.0).collect();
    for target in &maze.metadata().targets {
        let is_listed = found.iter().any(|thing| target.cells.contains(&thing.cell));
        if !is_listed && !target.cells.iter().any(|&cell| can_touch(maze, reach, cell)) {
            found.extend(
                target.cells.first().map(|&cell| unreached(maze, Thing::Object, cell, Some(target.name.clone()))),
            );
        }
    }
    found.retain(|thing| maze.metadata().accepted_cells.binary_search(&thing.cell).is_err());
    found.sort_by_key(|thing| (thing.cell, thing.kind));
    Ok(found)
}

pub(super) fn thing_of(tile: &Tile) -> Option<Thing> {
    let it = tile.properties();
    let gain = it.add.iter().find(|(_, amount)| *amount > 0).map(|(counter, _)| counter);
    match (tile.ground(), &it.motion) {
        (Tile::Charger, _) => Some(Thing::Charger),
        (_, Some(Motion::Link(name))) => Some(Thing::Link(name.clone())),
        _ if gain.is_some() => gain.cloned().map(Thing::Pickup),
        _ => it.toggle.as_ref().or(it.set.first().map(|(counter, _)| counter)).cloned().map(Thing::Lever),
    }
}

/// The cells under the smallest body, wherever that can cover a door.
fn doors_covered(maze: &Maze, reach: &Reach) -> Bits {
    let size = maze.settings().body.smallest();
    let at_doors = maze.locks().door_cells.clone().unwrap_or_else(|| Bits::empty(maze.shape())).touching(size);
    let anchors = at_doors.combined(&reach.passes, |at_door, passed| at_door & passed);
    let within = anchors.cells().filter(|&cell| maze.shape().holds(cell, size));
    Bits::of(maze.shape(), within.flat_map(|cell| maze.shape().body(cell, size).cells()))
}

/// A chest or a person may be solid, so it is enough to stand beside one.
fn can_touch(maze: &Maze, reach: &Reach, cell: Cell) -> bool {
    let size = maze.settings().body.smallest();
    let distances = 0..=size.div_ceil(2) + u32::from(size.is_multiple_of(2));
    let line = |action: Action| std::iter::successors(Some(cell), move |near| Some(near.after(action)));
    let mut near = Action::ALL[..4].iter().flat_map(|&action| line(action).zip(distances.clone()));
    near.any(|(near, _)| maze.shape().contains(near) && reach.passes.has(near))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SealedRoom {
    size: Reverse<u64>,
    first: Cell,
    /// It is empty and on the edge of a map from an editor, where games often draw what is only to be looked at.
    may_be_scenery: bool,
}

/// Each stretch of floor that the body would fit on, if it only got there. On a map from an editor, what surrounds the
/// walls or is mostly undrawn is no room, unless it has one of the `held` cells.
fn rooms(maze: &Maze, reach: &Reach, held: &Bits, budget: &Budget) -> Result<Table<SealedRoom>, Limit> {
    let shape = maze.shape();
    let metadata = maze.metadata();
    let _lease = budget.lease_planes(shape, 4)?;
    let floor = maze.locks().door_cells.iter().chain(&maze.world.gates).fold(maze.tiles().harmless(), Bits::without);
    let sealed = floor.fitting(maze.settings().body.smallest()).without(&reach.passes);
    let mut unvisited = sealed.clone();
    let mut rooms = Table::new(budget);
    let mut pending = Table::new(budget);
    for first in sealed.cells() {
        if !unvisited.has(first) {
            continue;
        }
        unvisited.set(shape.index(first), false);
        pending.push(first)?;
        let mut size = 0;
        let mut undrawn = 0;
        let mut edges = [false; 4];
        let mut is_held = false;
        let mut is_accepted = false;
        let mut is_all_ice = true;
        let mut is_walled_in = true;
        while let Some(cell) = pending.pop() {
            budget.spend_overhead(1)?;
            size += 1;
            undrawn += u64::from(metadata.drawn.as_ref().is_some_and(|drawn| !drawn.has(cell)));
            is_held |= held.has(cell);
            is_accepted |= metadata.accepted_cells.binary_search(&cell).is_ok();
            is_all_ice &= maze.tile(cell).is_some_and(|tile| tile.properties().slides());
            for (on_edge, &action) in edges.iter_mut().zip(&Action::ALL) {
                let near = cell.after(action);
                if !shape.contains(near) {
                    *on_edge = true;
                } else if unvisited.has(near) {
                    unvisited.set(shape.index(near), false);
                    pending.push(near)?;
                } else {
                    is_walled_in &= !reach.passes.has(near);
                }
            }
        }
        // No slide happens to cross the middle of a rink, yet it is part of a room that the walker is in.
        let is_open_ice = is_all_ice && !is_walled_in;
        let is_outside = !is_held && (2 * undrawn > size || edges == [true; 4]);
        if !is_accepted && !is_open_ice && !is_outside && size >= metadata.min_room {
            rooms.push(SealedRoom { size: Reverse(size), first, may_be_scenery: !is_held && edges.contains(&true) })?;
        }
    }
    rooms.sort_unstable();
    Ok(rooms)
}
