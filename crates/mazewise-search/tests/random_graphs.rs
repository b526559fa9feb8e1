//! Each question is asked of small random graphs, and compared with a naive answer.

use std::time::Duration;

use mazewise_search::{Limit, Limits, Puzzle, Search, ZeroCycle};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const NEVER: u64 = u64::MAX / 2;

#[derive(Debug)]
struct Graph {
    starts: Vec<usize>,
    /// For each node, where each move leads and its cost.
    edges: Vec<Vec<(usize, u64)>>,
    is_goal: Vec<bool>,
    heuristic: Vec<u64>,
    is_numbered: bool,
}

impl Puzzle for Graph {
    type State = usize;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn moves(&self, &node: &usize, mut go: impl FnMut(usize, usize, u64)) {
        self.edges[node].iter().enumerate().for_each(|(nth, &(next, cost))| go(nth, next, cost));
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.is_goal[node]
    }

    fn heuristic(&self, &node: &usize) -> u64 {
        self.heuristic[node]
    }

    fn state_count(&self) -> Option<usize> {
        self.is_numbered.then_some(self.edges.len())
    }

    fn number(&self, &node: &usize) -> usize {
        node
    }
}

impl Graph {
    fn random(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let nodes = rng.random_range(1..if seed.is_multiple_of(20) { 200 } else { 12 });
        let costs: &[u64] = [&[1][..], &[3], &[1, 1, 1, 1, 1, 2], &[0, 1, 2], &[1, 700, 5000]][seed as usize % 5];
        let mut edges = Vec::new();
        for _ in 0..nodes {
            let count = rng.random_range(0..5);
            edges.push(
                (0..count).map(|_| (rng.random_range(0..nodes), costs[rng.random_range(0..costs.len())])).collect(),
            );
        }
        let mut graph = Self {
            starts: (0..rng.random_range(1..3)).map(|_| rng.random_range(0..nodes)).collect(),
            edges,
            is_goal: (0..nodes).map(|_| rng.random_range(0..nodes.max(4)) < 2).collect(),
            heuristic: vec![0; nodes],
            is_numbered: rng.random(),
        };
        if seed.is_multiple_of(3) {
            // It is admissible, and seldom consistent.
            graph.heuristic = graph.to_go().iter().map(|&time| rng.random_range(0..=time.min(9000))).collect();
        }
        graph
    }

    /// By Bellman and Ford's algorithm.
    fn times(&self, passes_goals: bool) -> Vec<u64> {
        let mut times =
            Vec::from_iter((0..self.edges.len()).map(|it| if self.starts.contains(&it) { 0 } else { NEVER }));
        for node in (0..self.edges.len().pow(2)).map(|it| it % self.edges.len()) {
            for &(next, cost) in self.edges[node].iter().filter(|_| passes_goals || !self.is_goal[node]) {
                times[next] = times[next].min(times[node] + cost);
            }
        }
        times
    }

    fn to_go(&self) -> Vec<u64> {
        let mut times = Vec::from_iter(self.is_goal.iter().map(|&is_goal| if is_goal { 0 } else { NEVER }));
        for node in (0..self.edges.len().pow(2)).map(|it| it % self.edges.len()) {
            times[node] = self.edges[node].iter().map(|&(next, cost)| times[next] + cost).fold(times[node], u64::min);
        }
        times
    }

    /// Adds each best way on from `route`, in the order of the moves. Fails if one goes in a circle.
    fn list(&self, route: &mut Vec<usize>, to_go: &[u64], all: &mut Vec<Vec<usize>>) -> Result<(), ZeroCycle> {
        let node = route[route.len() - 1];
        if self.is_goal[node] {
            all.extend((!all.contains(route)).then(|| route.clone()));
            return Ok(());
        }
        for &(next, _) in self.edges[node].iter().filter(|&&(next, cost)| to_go[next] + cost == to_go[node]) {
            if route.contains(&next) {
                return Err(ZeroCycle);
            }
            route.push(next);
            self.list(route, to_go, all)?;
            route.pop();
        }
        Ok(())
    }
}

#[test]
fn routes_are_best_and_replay() {
    for graph in (0..3000).map(Graph::random) {
        let (search, to_go) = (Search::new(&graph), graph.to_go());
        let best = graph.starts.iter().map(|&start| to_go[start]).min().filter(|&time| time < NEVER);
        let found = search.solve().unwrap();
        assert_eq!(found.as_ref().map(|path| path.time), best, "{graph:?}");
        if let Some(path) = found {
            assert!(graph.starts.contains(&path.states[0]) && graph.is_goal[path.states[path.moves.len()]]);
            assert_eq!(search.replay(path.states[0], path.moves.clone()), Ok(path));
        }
        assert_eq!(search.replay(0, [9]), Err(0));
        let mut earliest = search.earliest().unwrap();
        earliest.sort_unstable();
        assert_eq!(earliest, Vec::from_iter(graph.times(true).into_iter().enumerate().filter(|it| it.1 < NEVER)));
    }
}

#[test]
fn the_best_routes_are_counted_and_the_first_is_found() {
    for graph in (0..3000).map(Graph::random) {
        let to_go = graph.to_go();
        let best = graph.starts.iter().map(|&start| to_go[start]).min().filter(|&time| time < NEVER);
        let mut all = Vec::new();
        let mut starts = graph.starts.iter().filter(|&&start| Some(to_go[start]) == best);
        let listed = starts.try_for_each(|&start| graph.list(&mut vec![start], &to_go, &mut all));
        let found = Search::new(&graph).best_routes().unwrap();
        let expected = listed.map(|()| all.first().map(|first| (all.len().into(), first.clone())));
        assert_eq!(found.map(|best| best.map(|best| (best.count, best.first.states))), expected, "{graph:?}");
    }
}

#[test]
fn soft_locks_are_the_quickest() {
    for graph in (0..3000).map(Graph::random) {
        let (times, to_go) = (graph.times(false), graph.to_go());
        let mut goes_on = vec![true; times.len()];
        for node in (0..times.len().pow(2)).map(|it| it % times.len()) {
            goes_on[node] = graph.edges[node].iter().any(|&(next, _)| goes_on[next]);
        }
        for (only_hard, found) in [(true, Search::new(&graph).softlock()), (false, Search::new(&graph).dead_end())] {
            let is_stuck = |node: usize| to_go[node] >= NEVER && (goes_on[node] || !only_hard);
            let quickest = (0..times.len()).filter(|&node| is_stuck(node)).map(|node| times[node]).min();
            let found = found.unwrap();
            assert_eq!(found.as_ref().map(|path| path.time), quickest.filter(|&time| time < NEVER), "{graph:?}");
            assert!(found.is_none_or(|path| path.states.iter().position(|&it| is_stuck(it)) == Some(path.moves.len())));
        }
    }
}

/// The whole numbers, with steps of this cost and no goal.
struct Endless(f64);

impl Puzzle<f64> for Endless {
    type State = u64;
    type Move = ();

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }

    fn moves(&self, &number: &u64, mut go: impl FnMut((), u64, f64)) {
        go((), number + 1, self.0);
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }
}

#[test]
fn a_search_without_end_stops_at_a_limit() {
    let stops = |cost, limits| Search::new(&Endless(cost)).limits(limits).solve().unwrap_err();
    assert_eq!(stops(0.5, Limits::new().memory(1_000_000)), Limit::Memory);
    assert_eq!(stops(0.5, Limits::new().time(Duration::ZERO)), Limit::Time);
    assert_eq!(stops(0.5, Limits::new().watch(|_| false)), Limit::Cancelled);
    assert_eq!([-1.0, f64::NAN].map(|cost| stops(cost, Limits::new())), [Limit::Range; 2]);
}
