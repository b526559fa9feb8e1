//! Times the general search beside `pathfinding`'s `bfs` and `dijkstra`, with the same moves. Its argument is a seed.

mod puzzles;

use std::time::Instant;

use mazewise_search::{Puzzle, Search};
use pathfinding::prelude::{bfs, dijkstra};
use puzzles::{Cart, Game, Hanoi, Knight, Map, Robots, Terrain, Turns};

const RUNS: usize = 5;

struct Ours<'a, G, const IS_NUMBERED: bool>(&'a G);

impl<G: Game, const IS_NUMBERED: bool> Puzzle for Ours<'_, G, IS_NUMBERED> {
    type State = G::State;
    type Move = ();

    fn starts(&self) -> impl IntoIterator<Item = G::State> {
        [self.0.start()]
    }

    fn moves(&self, &state: &G::State, mut go: impl FnMut((), G::State, u64)) {
        self.0.successors(state).for_each(|(next, cost)| go((), next, cost.into()));
    }

    fn is_goal(&self, &state: &G::State) -> bool {
        self.0.is_goal(state)
    }

    fn state_count(&self) -> Option<usize> {
        IS_NUMBERED.then(|| self.0.count())
    }

    fn number(&self, &state: &G::State) -> usize {
        self.0.number(state)
    }
}

fn ours(puzzle: &impl Puzzle) -> Option<u64> {
    Search::new(puzzle).solve().expect("the search has enough memory").map(|path| path.time)
}

fn rival<G: Game>(game: &G) -> Option<u64> {
    let is_goal = |&state: &G::State| game.is_goal(state);
    match G::IS_EVEN {
        true => bfs(&game.start(), |&it| game.successors(it).map(|it| it.0), is_goal).map(|path| path.len() as u64 - 1),
        false => dijkstra(&game.start(), |&it| game.successors(it), is_goal).map(|(_, time)| time.into()),
    }
}

/// Prints a row, and returns how many times as fast ours is without numbers and with them.
fn compare<G: Game>(name: &str, game: &G) -> [f64; 2] {
    let solvers: [&dyn Fn() -> Option<u64>; 3] =
        [&|| rival(game), &|| ours(&Ours::<G, false>(game)), &|| ours(&Ours::<G, true>(game))];
    let expected = rival(game).expect("the puzzle has a route");
    let mut least = [f64::INFINITY; 3];
    for nth in (0..3 * RUNS).map(|run| run % 3) {
        let began = Instant::now();
        assert_eq!(solvers[nth](), Some(expected), "{name}");
        least[nth] = least[nth].min(began.elapsed().as_secs_f64());
    }
    let [plain, numbered] = [least[0] / least[1], least[0] / least[2]];
    let method = if G::IS_EVEN { "bfs" } else { "dijkstra" };
    println!("| {name} | `{method}` | {:.1} | {plain:.1}× | {numbered:.1}× |", least[0] * 1e3);
    [plain, numbered]
}

fn main() {
    let seed = std::env::args().nth(1).map_or(1, |seed| seed.parse().expect("the seed is a whole number"));
    println!("| Puzzle | Rival | Its ms | Required methods | With numbers |\n|---|---|--:|--:|--:|");
    let ratios = [
        compare("A knight, 1000×1000", &Knight(Map::new(1000, 0.2, seed))),
        compare("Two robots, 40×40", &Robots(Map::new(40, 0.2, seed))),
        compare("Hanoi, 4 pegs and 10 discs", &Hanoi(10)),
        compare("Costs from 1 to 9, 1000×1000", &Terrain(Map::new(1000, 0.1, seed))),
        compare("A cart that must turn, 300×300", &Cart(Map::new(300, 0.05, seed))),
        compare("Turns that cost 1000, 500×500", &Turns(Map::new(500, 0.2, seed))),
    ];
    let [plain, numbered] =
        [0, 1].map(|nth| ratios.iter().map(|it| it[nth]).product::<f64>().powf(1.0 / ratios.len() as f64));
    println!("| Geometric mean | | | {plain:.1}× | {numbered:.1}× |");
}
