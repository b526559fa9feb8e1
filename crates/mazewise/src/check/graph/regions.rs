//! A *region* is a set of spots that can all reach each other and use nothing up, with every boon in it taken.
//!
//! The spots are found with boons left lying, and split into strongly connected components. A component in which
//! some move would gain a boon stands for the region of the walker that has gone round and taken them all.
//!
//! ```text
//!   S . a . A . b . > .      From S with nothing: the region of a walker with a, which is in turn that of one with
//!                            a and b. What lies past the ledge > is another.
//! ```

use std::ops::Range;

use super::boons::{Boon, Boons};
use super::components::components;
use super::spots::{Move, Spots};
use crate::budget::{Dictionary, Limit, Table};
use crate::maze::Guarantees;
use crate::rules::State;

struct Component {
    /// Its part of `members`.
    members: Range<u32>,
    /// Its first spot with the boons that lie in it, if there are any.
    richer: Option<State>,
}

pub(in crate::check) struct Regions<'a> {
    pub spots: Spots<'a>,
    pub boons: Boons<'a>,
    numbers: Dictionary<State, u32>,
    components: Table<Component>,
    members: Table<State>,
}

impl<'a> Regions<'a> {
    pub fn new(spots: Spots<'a>, boons: Boons<'a>) -> Self {
        let budget = spots.walk.budget;
        let numbers = Dictionary::new(budget);
        Self { spots, boons, numbers, components: Table::new(budget), members: Table::new(budget) }
    }

    /// Begins again, with these as the boons.
    pub fn forget(&mut self, boons: Boons<'a>) {
        self.boons = boons;
        self.numbers = Dictionary::new(self.spots.walk.budget);
        self.components.clear();
        self.members.clear();
    }

    /// The spot that stands for the region of `state`. After an error, nothing more may be asked.
    pub fn of(&mut self, state: State) -> Result<State, Limit> {
        let mut spot = self.spots.plainest(state)?;
        while self.can_circle(&spot) {
            let Some(&number) = self.numbers.get(&spot) else {
                self.roam(spot)?;
                continue;
            };
            let component = &self.components[number as usize];
            match component.richer {
                Some(richer) => spot = richer,
                None => return Ok(self.members[component.members.start as usize]),
            }
        }
        Ok(spot)
    }

    /// Appends the spots of a region.
    pub fn members(&self, region: &State, members: &mut Table<State>) -> Result<(), Limit> {
        let number = self.can_circle(region).then(|| self.numbers[region]);
        match number.map(|number| &self.components[number as usize].members) {
            Some(range) => members.extend(self.members[range.start as usize..range.end as usize].iter().copied()),
            None => members.push(*region),
        }
    }

    /// Appends the moves from `spot`. A finished walker has none, unless it might have come here with fewer boons.
    pub fn moves(&mut self, spot: &State, moves: &mut Table<Move>) -> Result<(), Limit> {
        if self.spots.walk.has_finished(spot) {
            let poorest = self.boons.stripped(&mut self.spots.walk.sets, spot)?;
            if self.spots.walk.has_finished(&poorest) {
                return Ok(());
            }
        }
        self.spots.moves(spot, moves)
    }

    /// `after` without the boons that it has gained since `before`, and those boons.
    pub fn less_gains(&mut self, before: &State, after: &State) -> Result<(State, Table<Boon>), Limit> {
        let sets = &mut self.spots.walk.sets;
        if (before.items, before.gone) == (after.items, after.gone) {
            return Ok((*after, Table::new(self.spots.walk.budget)));
        }
        let gains = self.boons.gained(sets, before, after)?;
        Ok((self.boons.changed(sets, after, &gains, false)?, gains))
    }

    /// A walker whose shield or energy drains is left as a region of its own, which is always right.
    #[inline]
    fn can_circle(&self, spot: &State) -> bool {
        self.spots.maze().guarantees(Guarantees::NO_ENERGY) && self.spots.is_settled(spot)
    }

    /// Finds the components of all the new spots that `origin` can get to with nothing used up.
    fn roam(&mut self, origin: State) -> Result<(), Limit> {
        let budget = self.spots.walk.budget;
        // Until their components are known, the new spots have the numbers from here on.
        let base = u32::try_from(self.components.len()).map_err(|_| Limit::Memory)?;
        let mut spots = Table::of([origin], budget)?;
        self.numbers.insert(origin, base)?;
        let mut starts = Table::of([0], budget)?;
        let mut targets = Table::new(budget);
        let mut gains = Table::new(budget);
        let mut moves = Table::new(budget);
        while let Some(&spot) = spots.get(starts.len() - 1) {
            moves.clear();
            self.moves(&spot, &mut moves)?;
            for Move { to, .. } in
                moves.iter().filter(|it| (it.to.climbed, it.to.blocks) == (spot.climbed, spot.blocks))
            {
                let (to, gained) = self.less_gains(&spot, to)?;
                if (to.items, to.gone, to.stage) != (spot.items, spot.gone, spot.stage) {
                    continue;
                }
                let next = self.spots.plainest(to)?;
                let number = match self.numbers.get(&next) {
                    Some(&number) => number,
                    None if self.can_circle(&next) => {
                        let number = base.checked_add(spots.len() as u32).ok_or(Limit::Memory)?;
                        spots.push(next)?;
                        self.numbers.insert(next, number)?;
                        number
                    }
                    None => continue,
                };
                if let Some(target) = number.checked_sub(base) {
                    targets.push(target)?;
                    gains.extend(gained.iter().map(|&boon| (starts.len() - 1, target as usize, boon)))?;
                }
            }
            starts.push(u32::try_from(targets.len()).map_err(|_| Limit::Memory)?)?;
        }
        self.record(&spots, &components(&starts, &targets, budget)?, &gains)
    }

    /// `firsts` has the first spot of the component of each, and `gains` has each move that would gain a boon.
    fn record(&mut self, spots: &[State], firsts: &[u32], gains: &[(usize, usize, Boon)]) -> Result<(), Limit> {
        let budget = self.spots.walk.budget;
        let inner = gains.iter().filter(|&&(from, to, _)| firsts[from] == firsts[to]);
        let mut gains = Table::of(inner.map(|&(from, _, boon)| (firsts[from], boon)), budget)?;
        gains.sort_unstable();
        let mut order = Table::of(0..spots.len(), budget)?;
        order.sort_unstable_by_key(|&spot| (firsts[spot], spot));

        let mut gains = &gains[..];
        for group in order.chunk_by(|&one, &other| firsts[one] == firsts[other]) {
            let own = gains.split_off(..gains.partition_point(|gain| gain.0 == firsts[group[0]])).unwrap_or_default();
            let boons = Table::of(own.chunk_by(PartialEq::eq).map(|same| same[0].1), budget)?;
            let first = spots[group[0]];
            let richer = self.boons.changed(&mut self.spots.walk.sets, &first, &boons, true)?;
            let start = self.members.len() as u32;
            for &spot in group {
                self.numbers.insert(spots[spot], self.components.len() as u32)?;
                if boons.is_empty() {
                    self.members.push(spots[spot])?;
                }
            }
            let members = start..u32::try_from(self.members.len()).map_err(|_| Limit::Memory)?;
            self.components.push(Component { members, richer: (richer != first).then_some(richer) })?;
        }
        Ok(())
    }
}
