//! Whether there is room for a step.

use std::collections::BTreeSet;

use super::{Level, Spot, Walker, after};
use crate::{Action, Corners};

impl Level {
    fn door(&self, spot: Spot) -> BTreeSet<Spot> {
        let (mut door, mut todo) = (BTreeSet::new(), vec![spot]);
        while let Some((row, column)) = todo.pop() {
            if self.symbol((row, column)) == self.symbol(spot) && door.insert((row, column)) {
                todo.extend([(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]);
            }
        }
        door
    }

    fn is_consumed(&self, spot: Spot) -> bool {
        self.consume_keys
            && matches!(self.symbol(spot), Some('A'..='F'))
            && !(self.keeps_b && self.symbol(spot) == Some('B'))
    }

    fn is_locked(&self, walker: &Walker, spot: Spot) -> bool {
        match self.symbol(spot) {
            _ if self.is_consumed(spot) => !walker.used.contains(&spot),
            Some(door @ 'A'..='F') => self.keys_taken(walker, door.to_ascii_lowercase()) == 0,
            _ => false,
        }
    }

    pub(super) fn fits(&self, walker: &Walker, at: Spot) -> bool {
        let is_closed = |spot| {
            self.is_locked(walker, spot)
                || walker.crumbled.contains(&spot)
                || walker.blocks.contains(&spot)
                || !walker.spent.contains(&spot)
                    && self.traits(spot).needs.is_some_and(|need| !self.meets(walker, need))
        };
        let is_free = |spot| !matches!(self.symbol(spot), None | Some('#')) && !is_closed(spot);
        Self::body(at, self.size(walker)).into_iter().all(is_free)
    }

    pub(super) fn is_fenced(&self, one: Spot, other: Spot) -> bool {
        let has_fence = |from, to| self.traits(from).fence.iter().any(|&edge| after(from, edge) == to);
        has_fence(one, other) || has_fence(other, one)
    }

    /// By the edges and corners alone.
    pub(super) fn can_head(&self, walker: &Walker, action: Action) -> bool {
        let from = walker.at;
        let to = after(from, action);
        let allows = |ways: &Option<Vec<Action>>| {
            let has = |axis: usize| {
                let step = action.offset()[axis];
                step == 0 || ways.as_ref().is_none_or(|ways| ways.iter().any(|way| way.offset()[axis] == step))
            };
            has(0) && has(1)
        };
        if !allows(&self.traits(from).leave) || !allows(&self.traits(to).enter) {
            return false;
        }
        if from.0 == to.0 || from.1 == to.1 {
            return !self.is_fenced(from, to);
        }
        let sides = [(from.0, to.1), (to.0, from.1)];
        let needed = [Corners::Squeeze, Corners::Brush, Corners::Avoid].iter().position(|&it| it == self.corners);
        Some(sides.iter().filter(|&&side| self.fits(walker, side)).count()) >= needed
            && !sides.iter().any(|&side| self.is_fenced(from, side) || self.is_fenced(side, to))
    }

    pub fn is_bare(&self, spot: Spot) -> bool {
        let it = self.traits(spot);
        let moves = it.enter.is_some() || it.leave.is_some() || it.ice || it.conveyor.is_some() || it.to.is_some();
        let counts = it.needs.is_some() || it.set.is_some() || it.add.is_some() || it.toggle.is_some() || it.once;
        let changes = it.trap_until > 0 || it.trap_from.is_some() || it.fire || it.crumble;
        matches!(self.symbol(spot), Some('.' | '1'..='9')) && !moves && !counts && !changes
    }

    /// For a first step.
    pub(super) fn make_room(&self, walker: &mut Walker, action: Action) -> Option<()> {
        let to = after(walker.at, action);
        self.can_head(walker, action).then_some(())?;
        if self.symbol(to) == Some('#') {
            walker.climbs = walker.climbs.checked_sub(1)?;
            return Some(());
        }
        if action.offset().contains(&0) && walker.blocks.remove(&to) {
            let beyond = after(to, action);
            (self.is_bare(beyond) && !self.is_fenced(to, beyond) && walker.blocks.insert(beyond)).then_some(())?;
        }
        for spot in Self::body(to, self.size(walker)) {
            if self.is_consumed(spot) && self.is_locked(walker, spot) {
                let door = self.symbol(spot)?;
                let opened = walker.used.iter().filter(|&&used| self.symbol(used) == Some(door));
                let spent = opened.map(|&used| self.door(used)).collect::<BTreeSet<_>>().len();
                (self.keys_taken(walker, door.to_ascii_lowercase()) > spent).then_some(())?;
                walker.used.extend(self.door(spot));
            }
        }
        self.fits(walker, to).then_some(())
    }
}
