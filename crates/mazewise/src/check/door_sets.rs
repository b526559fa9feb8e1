//! Finds every stuck state at once where spending keys is all that can't be undone.
//!
//! There, the walker can go to and fro between all the cells that its opened doors let it reach, and picking up
//! a key never hurts. So whether it is stuck depends only on the doors that it has opened, and those sets are
//! far fewer than its states.

use crate::budget::{Budget, Dictionary, Lease, Limit, Table};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze};
use crate::rules::State;
use crate::search::state_astar::{Tracked, Walk};

type Doors = Box<[u64]>;

pub(super) struct DoorSets {
    /// For each set met, whether the walker can still finish.
    can_finish: Dictionary<Doors, bool>,
    lease: Lease,
}

/// A set of doors whose verdict waits on those of the sets with one more move's doors opened.
struct Pending {
    doors: Doors,
    can_finish: bool,
    exits: Table<State>,
}

impl DoorSets {
    pub const NEEDS: Guarantees = Guarantees::STEADY.union(Guarantees::MORE_IS_BETTER);

    /// The walker must be able to return to `start`.
    pub fn new(maze: &Maze, start: Cell, budget: &Budget) -> Result<Self, Limit> {
        debug_assert!(maze.guarantees(Self::NEEDS));
        let mut walk = Walk::jumping(maze, start, &Tracked::all(maze), budget)?;
        let mut sets = Self { can_finish: Dictionary::new(budget), lease: budget.empty_lease() };
        let first = walk.start;
        // Doors only ever open, so this search meets no cycle.
        let mut pending = Table::of([roam(&mut walk, first)?], budget)?;
        while let Some(mut top) = pending.pop() {
            let Some(&exit) = top.exits.last() else {
                sets.lease.add(size_of_val(&*top.doors) + 16)?;
                sets.can_finish.insert(top.doors, top.can_finish)?;
                continue;
            };
            let known = sets.can_finish.get(&doors(&walk, &exit)).copied();
            if let Some(can_finish) = known {
                top.can_finish |= can_finish;
                top.exits.pop();
            }
            pending.push(top)?;
            if known.is_none() {
                pending.push(roam(&mut walk, exit)?)?;
            }
        }
        Ok(sets)
    }

    pub fn any_stuck(&self) -> bool {
        self.can_finish.values().any(|can_finish| !can_finish)
    }

    pub fn is_stuck(&self, walk: &Walk, state: &State) -> bool {
        self.can_finish.get(&doors(walk, state)) == Some(&false)
    }
}

fn doors(walk: &Walk, state: &State) -> Doors {
    walk.sets.doors_opened(state.items).collect()
}

/// Takes every key within reach, and lists the moves that open more doors.
fn roam(walk: &mut Walk, from: State) -> Result<Pending, Limit> {
    let budget = walk.budget;
    let mut items = from.items;
    let mut successors = Table::new(budget);
    // A key found late may open a door that was passed early, so it goes round again until it finds no more.
    loop {
        let items_before = items;
        let mut pending = Pending { doors: doors(walk, &from), can_finish: false, exits: Table::new(budget) };
        let mut cells = Table::of([from.cell], budget)?;
        let mut seen = Dictionary::new(budget);
        seen.insert(from.cell, ())?;
        while let Some(cell) = cells.pop() {
            let state = State { cell, items, time: 0, ..from };
            pending.can_finish |= walk.has_finished(&state);
            successors.clear();
            walk.successors(&state, &mut successors)?;
            for &(_, next) in successors.iter() {
                if next.items != state.items && doors(walk, &next) != pending.doors {
                    pending.exits.push(next)?;
                    continue;
                }
                if items == state.items {
                    items = next.items;
                }
                if seen.insert(next.cell, ())?.is_none() {
                    cells.push(next.cell)?;
                }
            }
        }
        if items == items_before {
            return Ok(pending);
        }
    }
}
