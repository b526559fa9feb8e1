//! Small levels whose rules would make very many states, if each were searched for what it could do.

use mazewise::{Limits, Maze, Solver};

/// Far too little for those states.
fn solver(level: &str) -> Solver {
    Solver::new(&level.parse::<Maze>().unwrap()).limits(Limits::new().memory(2_000_000))
}

/// A 20×20 hall with three crates, and a line of `barrier` across it.
fn hall(barrier: char) -> String {
    let mut rows = vec![vec!['.'; 20]; 20];
    rows[15].fill(barrier);
    for (row, column, symbol) in [(0, 0, 'S'), (19, 19, 'T'), (0, 5, 'K'), (6, 11, 'K'), (9, 3, 'K')] {
        rows[row][column] = symbol;
    }
    let map: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    format!("map = '''\n{map}'''\nlegend = {{ K.block = true, u.trap_until = 100, _.ice = true }}")
}

#[test]
fn crates_cost_nothing_while_the_walker_waits_for_a_tide() {
    assert_eq!(solver(&hall('u')).solve().unwrap().time().unwrap(), 104);
}

#[test]
fn nor_do_they_where_one_could_stop_a_slide() {
    let icy = hall('u').replacen("....................\nu", ".........__.........\nu", 1);
    assert_eq!(icy.matches('_').count(), 4);
    assert_eq!(solver(&icy).solve().unwrap().time().unwrap(), 104);
}

#[test]
fn earliest_pushes_only_the_crates_that_help() {
    let times = solver(&hall('#')).earliest().unwrap();
    // Along the top row the crate is pushed ahead, until it meets the edge of the map.
    let expected = [([0, 18], Some(18)), ([0, 19], Some(21)), ([14, 19], Some(33)), ([16, 0], None)];
    for (cell, time) in expected {
        assert_eq!(times.get(cell).and_then(|time| time.ticks()), time, "{cell:?}");
    }
}

#[test]
fn a_long_fade_is_waited_out_at_once() {
    let rules = "counters.t.fades = true\nlegend.t.set.t = 1000000000000\nlegend.G.needs.t = [0, 0]";
    let route = |map: &str| solver(&format!("{map}\n{rules}")).solve().unwrap().route().unwrap().to_string();
    assert_eq!(route("map = 'StGT'"), "right wait*1000000000000 right*2");
    assert_eq!(route("map = 'StT'\nneeds.t = [0, 9]"), "right*2 wait*999999999990");
}

#[test]
fn a_route_may_begin_at_any_entrance() {
    let maze: Maze = "map = 'S..T.S'\nstarts = ['S', [0, 1]]".parse().unwrap();
    let best = Solver::new(&maze).all_best(&[]).unwrap();
    assert_eq!((maze.starts().len(), best.count, best.first.time().unwrap()), (3, 2u8.into(), 2.into()));
    assert_eq!(maze.replay(&"left*2".parse().unwrap()).unwrap().result().unwrap(), 2);
}

#[test]
fn one_key_serves_for_the_way_there_and_back() {
    let level = "consume_keys = true\ncollect_keys = true\nmap = '''\n#.Sa..T\nA#A###A\n#...b..\n'''\n";
    assert_eq!(solver(level).solve().unwrap().time().unwrap(), 12);
    // The dear door makes times real, so the deadline has its allowance for rounding, even with that door walled up.
    let costs = "costs = '''\n1 1 1 1 1 1 1\n1000000000 1 1 1 1 1 1\n1 1 1 1 1 1 1\n'''";
    let real = format!("{level}diagonals = 'octile'\ndeadline = 11.9999999999999\n{costs}");
    assert_eq!(solver(&real).solve().unwrap().time().unwrap().as_f64(), 12.0);
}
