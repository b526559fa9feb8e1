//! Finds the keys, doors and goals that the walker can never get to.

use super::facts::Thing;
use super::shortcuts::can_undo_everything;
use crate::budget::{Budget, Dictionary, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Numbering};
use crate::rules::{self, Effect};
use crate::search::state_astar::{Audit, Explorer, Prefer, Tracked, Walk};

/// A key or goal that the walker can never stand on, or a door that it can never go through.
/// It prints as, say, "door B at [2, 7]".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unreached {
    /// `key`, `door` or `goal`.
    pub kind: &'static str,
    /// Where it is; for a door, its first cell.
    pub cell: Cell,
    pub(crate) thing: Thing,
    pub(crate) numbering: Numbering,
}

/// Every goal, key and door, and which of them have been seen.
struct Checklist<'a> {
    maze: &'a Maze,
    things: Table<Unreached>,
    is_seen: Table<bool>,
    unseen: usize,
    /// For each cell of a thing, its place in `things`. The goals come first, in their own order.
    keys: Dictionary<Cell, usize>,
    doors: Dictionary<Cell, usize>,
}

impl<'a> Checklist<'a> {
    fn new(maze: &'a Maze, budget: &Budget) -> Result<Self, Limit> {
        let unreached = |kind, thing, cell| Unreached { kind, cell, thing, numbering: maze.world.numbering };
        let mut things = Table::of(maze.goals().iter().map(|&goal| unreached("goal", Thing::Goal, goal)), budget)?;
        let mut keys = Dictionary::new(budget);
        let mut doors = Dictionary::new(budget);
        for lock in &maze.locks().all {
            for &key in &lock.key_cells {
                keys.insert(key, things.len())?;
                things.push(unreached("key", Thing::Key(lock.name.clone()), key))?;
            }
            for door in &lock.doors {
                for &cell in door {
                    doors.insert(cell, things.len())?;
                }
                things.push(unreached("door", Thing::Door(lock.name.clone()), door[0]))?;
            }
        }
        Ok(Self { maze, is_seen: Table::zeroed(things.len(), budget)?, unseen: things.len(), things, keys, doors })
    }

    /// Crosses off what a walker on `cell` reaches, and says whether that was anything. At the start, its body
    /// has gone through no door, and so has no `size`. A goal counts only if it `stays`.
    fn visit(&mut self, cell: Cell, size: Option<u32>, stays: bool) -> bool {
        let goal = self.maze.goals().binary_search(&cell).ok().filter(|_| stays);
        let key = self.keys.get(&cell).copied();
        let size = size.filter(|_| !self.doors.is_empty());
        let covered = size.into_iter().flat_map(|size| self.maze.shape().body(cell, size).cells());
        let doors = covered.filter_map(|cell| self.doors.get(&cell).copied());

        let unseen_before = self.unseen;
        for place in goal.into_iter().chain(key).chain(doors) {
            if !std::mem::replace(&mut self.is_seen[place], true) {
                self.unseen -= 1;
            }
        }
        self.unseen < unseen_before
    }

    fn into_unseen(self) -> Vec<Unreached> {
        let things = self.things.into_vec().into_iter().zip(self.is_seen.iter());
        let mut unseen: Vec<_> = things.filter(|(_, is_seen)| !**is_seen).map(|(thing, _)| thing).collect();
        unseen.sort_by_key(|thing| (thing.cell, thing.kind));
        unseen
    }
}

/// `path` is that of a valid route, or empty.
pub(super) fn find(maze: &Maze, start: Cell, path: &[Cell], budget: &Budget) -> Result<Vec<Unreached>, Limit> {
    // An audit follows only the ways to where the walker stays.
    let is_local = maze.guarantees(Guarantees::LOCAL_MOVES);
    let mut tracked = if is_local { Tracked::only(maze, 0..maze.locks().all.len()) } else { Tracked::all(maze) };
    loop {
        let mut checklist = Checklist::new(maze, budget)?;
        checklist.visit(start, None, true);
        for (nth, &cell) in path.iter().enumerate().skip(1) {
            checklist.visit(cell, Some(maze.settings().body.smallest()), is_local || nth + 1 == path.len());
        }
        if checklist.unseen == 0 {
            return Ok(Vec::new());
        }
        let audit = cross_off(Walk::jumping(maze, start, &tracked, budget)?, &tracked, &mut checklist)?;
        if audit.reused.is_empty() {
            return Ok(checklist.into_unseen());
        }
        tracked.add(maze, audit.reused);
    }
}

/// Explores until all is seen, and audits the ways to what it saw.
fn cross_off(walk: Walk, tracked: &Tracked, checklist: &mut Checklist) -> Result<Audit, Limit> {
    let maze = walk.maze;
    // A walker that can go back loses nothing by taking a key, so the orders in which it might don't matter.
    let starts_afresh = can_undo_everything(maze, walk.start.cell) && maze.guarantees(Guarantees::ONE_SIZE);
    let mut finders = Table::new(walk.budget);
    let mut explorer = Explorer::new(walk, None, Prefer::richer(maze))?;
    explorer.allowed = (!maze.guarantees(Guarantees::LOCAL_MOVES)).then(|| Table::new(explorer.walk.budget));
    while checklist.unseen > 0
        && let Some((label, state)) = explorer.pop()?
    {
        let size = Some(rules::size(maze, &state)).filter(|_| state.time > 0);
        if checklist.visit(state.cell, size, true) {
            finders.push(label)?;
        }
        if starts_afresh && state.items != explorer.walk.start.items {
            explorer.walk.start = state;
            explorer = Explorer::new(explorer.walk, None, Prefer::richer(maze))?;
            finders.clear();
        } else {
            explorer.expand(label)?;
        }
        cross_off_in_passing(&mut explorer, checklist);
    }
    cross_off_in_passing(&mut explorer, checklist);
    Audit::new(&mut explorer, tracked, &finders)
}

/// Crosses off what the moves tried so far have slid or been carried over.
fn cross_off_in_passing(explorer: &mut Explorer, checklist: &mut Checklist) {
    let maze = explorer.walk.maze;
    while let Some((state, action)) = explorer.allowed.as_mut().and_then(Table::pop) {
        let mut effects = Vec::new();
        let is_allowed = rules::step(maze, &mut explorer.walk.sets, &state, action, &mut effects).is_ok();
        debug_assert!(is_allowed);
        let mut size = rules::size(maze, &state);
        for (_, effect) in effects {
            match effect {
                Effect::Shrank(smaller) => size = smaller,
                Effect::Stepped(cell, _) => drop(checklist.visit(cell, Some(size), false)),
                _ => {}
            }
        }
    }
}
