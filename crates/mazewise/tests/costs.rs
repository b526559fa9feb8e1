//! Real costs and tables of costs in levels, and goals near a cell.

use mazewise::{Cell, Diagonals, Maze, MazeBuilder, Solver, Tile};

fn time(level: &str) -> String {
    let maze: Maze = level.parse().unwrap();
    let solution = maze.solve().unwrap();
    assert_eq!(solution.route().map(|route| maze.replay(route).unwrap().result().unwrap()), solution.time());
    assert_eq!(maze.to_level().unwrap().parse::<Maze>().unwrap().solve().unwrap().time(), solution.time());
    solution.time().map_or(solution.status().to_string(), |time| time.to_string())
}

#[test]
fn costs_from_a_legend_and_from_a_table() {
    for (level, expected) in [
        ("map = 'S~~T'\nlegend.'~'.cost = 0.1", "1.2"),
        ("map = 'S~T'\nlegend.'~'.cost = inf", "unreachable"),
        ("map = 'S~T'\nlegend.'~'.cost = 5e12", "5000000000001"),
        ("map = 'kSAT'\nlegend.k = { key = 'a', cost = 1e-3 }", "3.001"),
        ("map = 'S~~T'\nlegend.'~'.cost = 0", "1"),
        ("map = 'S..T'\ncosts = '0 0 0 0'", "0"),
        ("map = 'S.3T'\ncosts = '7 0.5 1 2'", "5.5"),
        ("map = '''\nS#T\n...\n'''\ncosts = '''\r\n 1, -1, 1\r\n\r\n2\t1e-1 2 \r\n'''", "5.1"),
        ("map = 'S..T'\ncosts = '1 0.1 0.1 0.1'\ndeadline = 0.3", "0.3"),
        ("map = 'S..T'\ncosts = '1 0.1 0.1 0.1'\ndeadline = 0.299", "unreachable"),
        ("map = 'S..T'\npace = 1000000000\ndiagonals = 'octile'", "3000000000"),
        ("map = 'S%XT'\ncosts = '1 1 1 4'\nshield.ticks = 2", "6"),
        ("map = 'S.T'\ncosts = '1 inf 9'\nclimbs = 1", "10"),
    ] {
        assert_eq!(time(level), expected, "{level}");
    }
}

#[test]
fn a_wrong_cost_is_pointed_at() {
    for (level, words, culprit) in [
        ("map = 'S.T'\ncosts = '1 two 3'", "`two` is not a cost", "two"),
        ("map = 'S.T'\ncosts = '1 -2 3'", "a cost is -2", "-2"),
        ("map = 'S.T'\ncosts = '1 2'", "has 2 numbers", "1 2"),
        ("map = 'S.T'\ncosts = '''\n1 2 3\n4 5 6'''", "more rows", "4 5"),
        ("map = 'S~T'\nlegend.'~'.cost = nan", "a cost is NaN", "nan"),
        ("map = 'S~T'\nlegend.'~' = { key = 'a', cost = inf }", "a cost is inf", "inf"),
        (
            "map = 'S~%T'\nshield.ticks = 1\nlegend.'~'.cost = 1.5",
            "(such as 1.5, at [0, 1]) clash with a shield",
            "1.5",
        ),
    ] {
        let error = level.parse::<Maze>().unwrap_err();
        assert!(error.message().contains(words), "{level}: {error}");
        let place = error.place().unwrap();
        let line = level.lines().nth(place.line - 1).unwrap();
        assert!(line[place.column - 1..].starts_with(culprit), "{level}: {error}");
    }
}

#[test]
fn octile_times_past_their_exact_range_are_real() {
    let row = (1..=1500).map(|column| ([0, column], Tile::Cost(1_000_000)));
    let builder = MazeBuilder::new(1, 1501).unwrap().tiles(row).diagonals(Diagonals::Octile);
    let maze = builder.start([0, 0]).goal([0, 1500]).build().unwrap();
    assert_eq!(maze.solve().unwrap().time().unwrap(), 1_500_000_000);
}

#[test]
fn a_wall_that_is_opened_costs_one() {
    let costs = [[9.0, 9.0, 9.0, 9.0], [9.0, f64::INFINITY, f64::INFINITY, 9.0]];
    let builder = MazeBuilder::new(2, 4).unwrap().costs(costs).unwrap().start([0, 0]).goal([1, 3]);
    let maze = builder.tiles([[1, 1], [1, 2]].map(|cell| (cell, Tile::Floor))).build().unwrap();
    assert_eq!(maze.solve().unwrap().time().unwrap(), 20);
}

#[test]
fn beside_keeps_to_fences_corners_and_the_body() {
    let goals = |map: &str, rules: &str, target: [u32; 2]| {
        let maze: Maze = format!("map = '''\n{}\n'''\n{rules}", map.replace('/', "\n")).parse().unwrap();
        maze.beside(target).map(|maze| Vec::from_iter(maze.goals().iter().map(Cell::to_string)).join(" "))
    };
    assert_eq!(goals("|#./...", "legend.'|'.fence = ['right']", [0, 1]).unwrap(), "[0, 2] [1, 1]");
    assert_eq!(goals("##./...", "diagonals = 'tick'", [0, 1]).unwrap(), "[0, 2] [1, 1] [1, 2]");
    assert_eq!(goals("...#/....", "body.sizes = [2]", [0, 3]).unwrap(), "[0, 1]");
    assert!(goals("##.", "", [0, 0]).unwrap_err().message().contains("any cell beside [0, 0]"));
}

#[test]
fn toward_heeds_the_deadline_and_prefers_the_earlier_cell() {
    let nearest = |level: &str, target: [u32; 2]| {
        let maze = Solver::new(&level.parse().unwrap()).toward(target).unwrap().unwrap();
        (maze.goals()[0], maze.solve().unwrap().time().unwrap())
    };
    assert_eq!(nearest("map = 'S.....'\ndeadline = 2", [0, 5]), (Cell::new(0, 2), 2.into()));
    assert_eq!(nearest(".#.S\n.9..", [0, 1]), (Cell::new(0, 2), 1.into()));
}
