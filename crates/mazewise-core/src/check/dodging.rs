//! Adapts a route from a maze without hazards to the true one, by waiting and stepping aside where it must.
//!
//! It is a best-first search that always goes on from the furthest point of the old route that it has got to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::action::Action;
use crate::budget::{Dictionary, Limit, Table};
use crate::maze::Maze;
use crate::route::Route;
use crate::rules::{self, State};
use crate::search::state_astar::Walk;

/// A route of `walk` that ends with the same action as `route` does in `eased`, and from the same state but for the
/// time and the energy. It never finishes on the way.
pub(super) fn dodge(mut walk: Walk, eased: &Maze, route: &Route) -> Result<Option<Route>, Limit> {
    let budget = walk.budget;
    let timeless = |state: State| State { time: 0, spent: 0, ..state };
    let mut places = Dictionary::new(budget);
    let mut last = None;
    let mut state = walk.start;
    for (place, action) in route.runs().flat_map(|(action, count)| (0..count).map(move |_| action)).enumerate() {
        places.insert(timeless(state), place)?;
        last = Some((timeless(state), action));
        let Ok(next) = rules::step(eased, &mut walk.sets, &state, action, &mut ()) else { return Ok(None) };
        state = next;
    }
    let end = timeless(state);

    // Each state, with the number of the one before it and the action between them.
    let mut met = Table::of([(walk.start, 0, Action::Wait)], budget)?;
    let mut seen = Dictionary::new(budget);
    let mut queue = BinaryHeap::from([(0, Reverse(0))]);
    let mut lease = budget.empty_lease();
    while let Some((furthest, Reverse(number))) = queue.pop() {
        lease.cover(2 * size_of::<(usize, usize)>() * (queue.len() + Action::ALL.len()))?;
        let (state, ..) = met[number];
        for action in Action::ALL {
            budget.spend_on_whole_state()?;
            let Some(next) = walk.step(&state, action)?.outcome.ok().filter(|next| !walk.has_finished(next)) else {
                continue;
            };
            let has_arrived = last == Some((timeless(state), action)) && timeless(next) == end;
            if has_arrived || seen.insert(next, ())?.is_none() {
                queue.push((furthest.max(places.get(&timeless(next)).copied().unwrap_or(0)), Reverse(met.len())));
                met.push((next, number, action))?;
            }
            if has_arrived {
                let back = std::iter::successors(Some(met.len() - 1), |&number| Some(met[number].1));
                let back = Table::of(back.take_while(|&number| number > 0), budget)?;
                let mut route = Route::default();
                back.iter().rev().for_each(|&number| route.push(met[number].2, 1));
                return Ok(Some(route));
            }
        }
    }
    Ok(None)
}
