//! Turns a chain of regions into a route that a true walker can take.
//!
//! In each region the walker heads for the move that leads to the next. Where it can't get there yet, it fetches the
//! nearest collectible and tries again.

use super::graph::{Move, Regions};
use crate::budget::{Dictionary, Limit, Table};
use crate::route::Route;
use crate::rules::State;
use crate::search::queue::Queue;

pub(super) struct RouteBuilder<'r, 'a> {
    regions: &'r mut Regions<'a>,
    walker: State,
    route: Route,
}

/// A move, and the number of the one before it.
type Leg = (Move, Option<u32>);

impl<'r, 'a> RouteBuilder<'r, 'a> {
    /// Through each region of `chain`, and then by the move `last`. `None` if the walker would finish on the way.
    pub fn route(
        regions: &'r mut Regions<'a>,
        chain: impl Iterator<Item = State>,
        last: &Move,
    ) -> Result<Option<Route>, Limit> {
        let end = regions.of(last.to)?;
        let mut route_builder = Self { walker: regions.graph.walk.start, regions, route: Route::default() };
        for region in chain {
            if route_builder.regions.of(route_builder.walker)? != region && !route_builder.enter(region, None)? {
                return Ok(None);
            }
        }
        Ok(route_builder.enter(end, Some(last))?.then_some(route_builder.route))
    }

    /// Takes the walker into `region`, by the same step as `last` if that is given.
    fn enter(&mut self, region: State, last: Option<&Move>) -> Result<bool, Limit> {
        loop {
            let mut legs = Table::new(self.regions.graph.walk.budget);
            let Some((end, has_arrived)) = self.search(region, last, &mut legs)? else { return Ok(false) };
            let numbers = std::iter::successors(Some(end), |&leg| legs[leg as usize].1);
            for &leg in Table::of(numbers, self.regions.graph.walk.budget)?.iter().rev() {
                let next = self.regions.graph.perform(self.walker, &legs[leg as usize].0, &mut self.route)?;
                let Some(next) = next else { return Ok(false) };
                self.walker = next;
            }
            if has_arrived {
                return Ok(true);
            }
        }
    }

    /// Dijkstra's search by rough lengths within the walker's region. Returns the leg that enters `region` and true,
    /// or else the first that gains a collectible and false.
    fn search(
        &mut self,
        region: State,
        last: Option<&Move>,
        legs: &mut Table<Leg>,
    ) -> Result<Option<(u32, bool)>, Limit> {
        let budget = self.regions.graph.walk.budget;
        let home = self.regions.of(self.walker)?;
        let mut seen = Dictionary::new(budget);
        let mut queue: Queue<_> = Queue::new(0, budget);
        queue.push(0, None)?;
        let mut first_gain = None;
        let mut moves = Table::new(budget);
        while let Some((length, number)) = queue.pop()? {
            let step = number.map(|number: u32| legs[number as usize].0);
            let state = step.map_or(self.walker, |step| step.to);
            let is_wanted = |step: Move| last.is_none_or(|last| (last.from, last.action) == (step.from, step.action));
            if step.is_some_and(is_wanted) && self.regions.of(state)? == region {
                return Ok(number.map(|number| (number, true)));
            }
            if self.regions.graph.walk.has_finished(&state) || self.regions.of(state)? != home {
                continue;
            }
            let (unladen, gains) = self.regions.less_gains(&self.walker, &state)?;
            if !gains.is_empty() {
                first_gain = first_gain.or(number);
            }
            if seen.insert(self.regions.graph.canonical(unladen)?, ())?.is_some() {
                continue;
            }
            let node = self.regions.graph.canonical(state)?;
            moves.clear();
            self.regions.graph.moves(&node, &mut moves)?;
            for &next in moves.iter() {
                queue.push(length + state.cell.manhattan(next.from) + 1, Some(legs.len() as u32))?;
                legs.push((next, number))?;
            }
        }
        Ok(first_gain.map(|number| (number, false)))
    }
}
