//! Every walker that there can be, and which of them are stuck.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::{Level, Walker};
use crate::{Action, Route};

/// Every reachable walker, in order of time.
pub struct Graph {
    pub walkers: Vec<(Walker, f64)>,
    pub numbers: HashMap<Walker, usize>,
}

impl Level {
    pub fn follow(&self, route: &Route) -> Option<(Walker, f64)> {
        let mut actions = route.runs().flat_map(|(action, count)| (0..count).map(move |_| action));
        actions.try_fold((self.begin(), 0.0), |(walker, time), action| {
            self.act(&walker, action).map(|(next, took)| (next, time + took))
        })
    }

    /// Dijkstra's search from `sources`. `None` if there are too many walkers.
    pub fn explore(&self, sources: Vec<Walker>, stops_at_finish: bool) -> Option<Graph> {
        let mut graph = Graph { walkers: Vec::new(), numbers: HashMap::new() };
        let mut offered: Vec<(Walker, f64)> = sources.into_iter().map(|walker| (walker, 0.0)).collect();
        let mut heap: BinaryHeap<_> = (0..offered.len()).map(|number| Reverse((0, number))).collect();
        while let Some(Reverse((_, number))) = heap.pop() {
            let (walker, time) = std::mem::take(&mut offered[number]);
            if graph.numbers.contains_key(&walker) {
                continue;
            }
            (graph.walkers.len() < self.most_walkers).then_some(())?;
            graph.numbers.insert(walker.clone(), graph.walkers.len());
            let goes_on = !(stops_at_finish && self.has_finished(&walker));
            for (next, took) in Action::ALL.iter().filter(|_| goes_on).filter_map(|&action| self.act(&walker, action)) {
                heap.push(Reverse(((time + took).to_bits(), offered.len())));
                offered.push((next, time + took));
            }
            graph.walkers.push((walker, time));
        }
        Some(graph)
    }

    /// For each of `walkers`, whether it is in a soft-lock: any, or a hard one.
    pub fn stuck(&self, walkers: &[Walker], is_hard: bool) -> Option<Vec<bool>> {
        if !is_hard {
            return self.cannot_finish(walkers, None);
        }
        let refilled: Vec<_> = walkers.iter().map(|walker| Walker { climbs: self.climbs, ..walker.clone() }).collect();
        let tireless: Vec<_> = refilled.iter().map(|walker| Walker { energy: 0, ..walker.clone() }).collect();
        let shut_in = Level { capacity: None, ..self.clone() }.cannot_finish(&tireless, Some(|_| true))?;
        let stranded = self.cannot_finish(&refilled, Some(Action::is_move))?;
        Some(shut_in.into_iter().zip(stranded).map(|(shut_in, stranded)| shut_in || stranded).collect())
    }

    /// With `for_ever`, a walker must also be able to take such actions without end.
    fn cannot_finish(&self, walkers: &[Walker], for_ever: Option<fn(Action) -> bool>) -> Option<Vec<bool>> {
        let graph = self.explore(walkers.to_vec(), true)?;
        let numbers = 0..graph.walkers.len();
        let has_finished = |&number: &usize| self.has_finished(&graph.walkers[number].0);
        let mut parents = vec![Vec::new(); numbers.len()];
        for number in numbers.clone().filter(|number| !has_finished(number)) {
            for action in Action::ALL {
                if let Some((child, _)) = self.act(&graph.walkers[number].0, action) {
                    parents[graph.numbers[&child]].push((number, action));
                }
            }
            if self.is_shut_in(&graph.walkers[number].0) {
                parents[number].push((number, Action::Wait));
            }
        }
        let can_reach = |mut todo: Vec<usize>| {
            let mut can = vec![false; parents.len()];
            while let Some(number) = todo.pop() {
                if !std::mem::replace(&mut can[number], true) {
                    todo.extend(parents[number].iter().map(|parent| parent.0));
                }
            }
            can
        };
        let can_finish = can_reach(numbers.clone().filter(has_finished).collect());
        let mut lingers: Vec<bool> = can_finish.iter().map(|can| !can).collect();
        while let Some(counts) = for_ever {
            let ways_in = numbers.clone().filter(|&number| lingers[number]).flat_map(|number| &parents[number]);
            let can_go_on = can_reach(ways_in.filter(|parent| counts(parent.1)).map(|parent| parent.0).collect());
            let fewer: Vec<bool> = lingers.iter().zip(can_go_on).map(|(&lingers, can)| lingers && can).collect();
            if std::mem::replace(&mut lingers, fewer) == lingers {
                break;
            }
        }
        Some(walkers.iter().map(|walker| lingers[graph.numbers[walker]]).collect())
    }
}
