//! Maps made by other people, which aren't part of this repository. Run with `-- --ignored`, and set
//! `MAZEWISE_OUTSIDE` to a folder that holds:
//!
//! - `movingai/`: Moving AI maps, each beside its `.map.scen`
//! - `png/`: `normal.png` of mikepound/mazesolving, and the example map of brean/python-pathfinding
//! - `tiled/`: maps of kidscancode/pygame_tutorials, River-Vora/affirmation_adventures and loudsmilestudios/TetraForce,
//!   and the dungeon of devshareacademy/phaser-zelda-like-tutorial
//! - `ldtk/`: the top-down sample of deepnight/ldtk
//! - `ros/`: the world of ROBOTIS-GIT/turtlebot3

mod common;

use std::fs::File;
use std::path::PathBuf;

use common::{Run, mazewise};
use mazewise::{Maze, ScenarioRow, Solver};

fn outside(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MAZEWISE_OUTSIDE").expect("MAZEWISE_OUTSIDE names the folder")).join(path)
}

fn solve_tiled(map: &str, level: &str) -> Run {
    mazewise(&["solve", "--explain"], format!("map = '{}'\n{level}", outside(map).display()))
}

fn decimals(length: &str) -> usize {
    length.split_once('.').map_or(0, |(_, decimals)| decimals.len())
}

/// The length with `units` added to its last digit.
fn nudged(length: &str, units: f64) -> String {
    let decimals = decimals(length);
    format!("{:.decimals$}", length.parse::<f64>().unwrap() + units / 10f64.powi(decimals as i32))
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn every_published_length_matches_and_no_nearby_one_does() {
    let paths = outside("movingai").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "scen")).collect();
    assert!(!scenarios.is_empty());
    for path in scenarios {
        let (maze, text) = (Maze::load(path.with_extension("")).unwrap(), std::fs::read_to_string(&path).unwrap());
        let (mut solver, lines) = (Solver::new(&maze), Vec::from_iter(text.lines()));
        solver.prepare_for(lines.len());
        for row in ScenarioRow::read_all(File::open(&path).unwrap()).unwrap() {
            assert_eq!((row.rows, row.columns), (maze.rows(), maze.columns()));
            let time = solver.solve_between(row.start, row.goal).unwrap().time().unwrap();
            assert!(row.matches(time), "{path:?}: {row:?} takes {time}");
            let length = lines[row.line - 1].split_whitespace().last().unwrap();
            for wrong in [1.0, -1.0, 37.0].map(|units| nudged(length, units)) {
                let Ok(rows) = ScenarioRow::read_all(format!("0 a 1 1 0 0 0 0 {wrong}").as_bytes()) else { continue };
                let is_exact = wrong.contains('.') && wrong == format!("{:.*}", decimals(length), time.as_f64());
                assert_eq!(rows[0].matches(time), is_exact, "{path:?}: {wrong} for {length}, which is {time}");
            }
        }
    }
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn pictures_need_no_flags() {
    let solve = |name| mazewise(&["solve", "--json", outside(name).to_str().unwrap()], "").json();
    let gaps = solve("png/normal.png");
    assert_eq!((gaps["path"][0].to_string(), gaps["path"][308].to_string()), ("[0,3]".into(), "[40,31]".into()));
    assert_eq!(gaps["time"], 308);
    assert_eq!(solve("png/pypathfinding-map.png")["time"], 998);
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn walls_as_rectangles_among_other_objects() {
    let level = "tiled = [{ name = 'zombie', is = 'trap' }, { name = 'shotgun', is = 'goal' }]";
    let run = solve_tiled("tiled/kidscancode/tilemap/working/maps/level1.tmx", level);
    assert_eq!(run.stdout.lines().next(), Some("15"), "{run:?}");
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn walls_as_a_tile_property_on_negative_chunks() {
    let level = "tiled = [
        { layer = 'Dungeon', property = 'collidable', is = 'wall' },
        { id = 13, is = 'start' },
        { id = 15, is = 'goal' },
    ]";
    let run = solve_tiled("tiled/affirmation/Dungeon.tmx", level);
    assert_eq!(run.stdout.lines().next(), Some("94"), "{run:?}");
    assert!(run.stdout.contains("(x 5, y 35 in Tiled)"), "{run:?}");
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn walls_as_tile_shapes_with_keys_and_locked_doors() {
    let level = "consume_keys = true
    tiled = [
        { name = 'ship_entrance', is = 'start' },
        { property = { item = 'Key' }, is = { key = 'small' } },
        { property = { path = ['res://tiles/key_door.tscn', 'res://tiles/lockblock.tscn'] }, is = { door = 'small' } },
        { property = { item = '10 Arrows' }, is = 'goal' },
    ]";
    let run = solve_tiled("tiled/tetraforce/maps/dungeon1.tmx", level);
    assert_eq!(run.stdout.lines().next(), Some("133"), "{run:?}");
    assert!(run.stdout.contains("opens door small"), "{run:?}");
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn tiled_json_with_keys_in_chests() {
    let level = "start = [44, 7]
    goal = [7, 7]
    tiled = [
        { property = { contents = 'SMALL_KEY' }, is = { key = 'small' } },
        { property = { contents = 'BOSS_KEY' }, is = { key = 'boss' } },
        { property = { doorType = 'LOCK' }, is = { door = 'small' } },
        { property = { doorType = 'BOSS' }, is = { door = 'boss' } },
    ]";
    let run = solve_tiled("tiled/phaser-zelda/dungeon_1.json", level);
    assert_eq!(run.stdout.lines().next(), Some("189"), "{run:?}");
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn an_ldtk_world_with_keys_and_buttons() {
    let level = "goal = 'Rifle'
    tiled = [
        { property = { type = ['KeyA', 'KeyB'] }, is = 'key', named_by = 'type' },
        { class = 'Door', is = 'door', named_by = 'lockedWith' },
        { class = 'Button', is = 'key', named_by = 'targets' },
        { class = ['Door', 'SecretWall'], is = 'door', named_by = 'targets' },
    ]";
    let run = solve_tiled("ldtk/Typical_TopDown_example.ldtk", level);
    assert_eq!(run.stdout.lines().next(), Some("150"), "{run:?}");
}

#[test]
#[ignore = "needs MAZEWISE_OUTSIDE"]
fn a_ros_map_with_ends_in_metres() {
    let map = outside("ros/map.yaml");
    for (radius, time) in [("0", 88.284271), ("0.22", 90.041631)] {
        let flags =
            ["--start-xy", "-1.99,-0.49", "--goal-xy", "2.01,0.51", "--diagonals", "octile", "--radius", radius];
        let answer = mazewise(&[&["solve", "--json", map.to_str().unwrap()], &flags[..]].concat(), "").json();
        assert!((answer["time"].as_f64().unwrap() - time).abs() < 1e-6, "{answer}");
        assert_eq!(
            [&answer["path"][0], &answer["path_xy"][0]].map(ToString::to_string),
            ["[193,160]", "[-1.975,-0.475]"]
        );
    }
}
