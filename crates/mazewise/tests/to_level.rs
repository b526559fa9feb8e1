//! A maze written as a level reads back as the same maze.

mod reading;

use mazewise::{Attempt, Corners, Diagonals, Maze, MazeBuilder, Rule, Shrinks, Tile};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use reading::time;

#[track_caller]
fn round_trip(maze: &Maze) -> Maze {
    let level = maze.to_level().unwrap();
    let again: Maze = level.parse().unwrap_or_else(|error| panic!("{level}\n{error}"));
    assert_eq!((again.rows(), again.columns()), (maze.rows(), maze.columns()));
    assert_eq!((again.start(), again.goals()), (maze.start(), maze.goals()), "{level}");
    for cell in (0..maze.rows()).flat_map(|row| (0..maze.columns()).map(move |column| [row, column])) {
        assert_eq!(again.tile(cell), maze.tile(cell), "{level}");
    }
    assert_eq!(again.to_level().unwrap(), level);
    again
}

#[test]
fn every_setting_is_written_back() {
    let ticking = r#"map = '''
S%$gT
aA9hT
'''
diagonals = "tick"
corners = "brush"
deadline = 40
collect_keys = true
consume_keys = true

[body]
sizes = [3, 1]
every = 4
shrinks = "rest"
finish_size = 1

[shield]
ticks = 0
respawn = true

[energy]
capacity = 20

[legend]
"g" = { pulse = [1, 0] }
"h" = { cost = 10 }

[[patrol]]
path = [[0, 1], [1, 1]]
"#;
    let octile =
        "map = '''\na32\n'''\nstart = [0, 0]\ngoal = [0, 2]\ndiagonals = \"octile\"\ndeadline = 2.5\nclimbs = 3\n";
    for level in [ticking, octile] {
        assert_eq!(level.parse::<Maze>().unwrap().to_level().unwrap(), level);
    }
}

fn random_maze(rng: &mut ChaCha8Rng) -> Option<Maze> {
    let (rows, columns) = (rng.random_range(1..5), rng.random_range(1..6));
    let cell = |rng: &mut ChaCha8Rng| [rng.random_range(0..rows), rng.random_range(0..columns)];
    let mut builder = MazeBuilder::new(rows as usize, columns as usize).unwrap().start(cell(rng));
    for _ in 0..rng.random_range(0..8) {
        let name = ["a", "A", "红 \"key\"", "'''\\\n\u{7f}\u{a0}"].choose(rng).unwrap().to_string();
        let pulse = Tile::Pulse(vec![rng.random(), rng.random()]);
        let plain = [Tile::Wall, Tile::Trap, Tile::Shield, Tile::Charger, Tile::Cost(rng.random_range(1..20))];
        let tiles = [&plain[..], &[pulse, Tile::Key(name.clone()), Tile::Door(name)]].concat();
        builder = builder.tile(cell(rng), tiles.choose(rng).unwrap().clone());
    }
    builder = builder.goals(Vec::from_iter((0..rng.random_range(1..4)).map(|_| cell(rng))));
    builder = builder.shield_ticks(rng.random_range(0..3)).shield_respawn(rng.random());
    builder = builder.collect_keys(rng.random()).consume_keys(rng.random::<bool>());
    builder = builder.diagonals(*[Diagonals::None, Diagonals::Tick, Diagonals::Octile].choose(rng).unwrap());
    builder = builder.corners(*[Corners::Avoid, Corners::Brush, Corners::Squeeze].choose(rng).unwrap());
    let builder = match rng.random_range(0..5) {
        0 => builder.sizes([2, 1]).every(2).shrinks(Shrinks::Rest).finish_size(1),
        1 => builder.climbs(1),
        2 => builder.energy_capacity(2),
        3 => builder.deadline(3),
        _ => builder.patrol([cell(rng), cell(rng)]),
    };
    builder.build().ok()
}

#[test]
fn random_mazes_keep_their_tiles_ends_and_times() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for maze in std::iter::repeat_with(|| random_maze(&mut rng)).flatten().take(1000) {
        assert_eq!(time(&round_trip(&maze)), time(&maze));
    }
}

#[test]
fn there_are_symbols_for_very_many_kinds_of_tile() {
    let tile = |nth: u32| if nth < 900 { Tile::Key(format!("key {nth}")) } else { Tile::Cost(nth) };
    let tiles = (0..200 * 200).map(|nth| ([nth / 200, nth % 200], tile(nth)));
    round_trip(&MazeBuilder::new(200, 200).unwrap().tiles(tiles).build().unwrap());
}

#[test]
fn contest_mazes_keep_their_answers() {
    let shrink = format!("9 5\n{}***+*****\n{}", "+++++++++\n".repeat(5), "+++++++++\n".repeat(3));
    let cases =
        [(&*shrink, "16"), ("5 3\n...XX\n##%#.\n...#.\n.###.\n.....", "10"), ("2 7\nS.\n.T", "16"), ("1 0\nX", "0")];
    for (text, answer) in cases {
        assert_eq!(time(&round_trip(&text.parse().unwrap())), answer);
    }
    let one_cell: Maze = "1 5\nS".parse().unwrap();
    assert_eq!(time(&round_trip(&one_cell)), "0");
}

#[test]
fn what_a_level_cannot_say_is_refused() {
    struct Anything;
    impl Rule for Anything {
        type State = ();
        fn start(&self) {}
        fn apply(&self, (): &(), _: Attempt) -> Option<((), u32)> {
            Some(((), 0))
        }
    }
    let refusal = |maze: Maze| maze.to_level().unwrap_err().to_string();
    assert!(refusal(MazeBuilder::new(1, 1).unwrap().rule(Anything).build().unwrap()).contains("rule written in Rust"));
    assert!(refusal("2 0\n#.\n..".parse().unwrap()).contains("start on a wall"));
    assert!(refusal("2 0\n..\n.#".parse().unwrap()).contains("goal on a wall"));
}
