//! `check` on a game's maps: entrances, wildcards, small rooms, a baseline, and how good a puzzle is.

mod common;

use common::{folder_of, mazewise, mazewise_in};
use serde_json::json;

/// A Tiled map with no start, from rows of `#` and `.`, and objects by name, row and column.
fn town(rows: &[&str], objects: &[(&str, u32, u32)]) -> String {
    let walls = Vec::from_iter(rows.concat().chars().map(|symbol| u32::from(symbol == '#')));
    let object = |(id, &(name, row, column)): (usize, &(&str, u32, u32))| json!({"id": id + 1, "name": name, "x": 16 * column, "y": 16 * row, "width": 16, "height": 16});
    let (width, height) = (rows[0].len(), rows.len());
    let layers = json!([
        {"type": "tilelayer", "name": "Collision", "width": width, "height": height, "data": walls},
        {"type": "objectgroup", "name": "Things", "objects": Vec::from_iter(objects.iter().enumerate().map(object))},
    ]);
    let tilesets = json!([{"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1}]);
    json!({
        "type": "map", "orientation": "orthogonal", "width": width, "height": height, "tilewidth": 16, "tileheight": 16,
        "layers": layers, "tilesets": tilesets,
    })
    .to_string()
}

const TWO_ROOMS: [&str; 4] = ["#########", "#..#..#.#", "#..#..###", "#########"];

fn unreached_cells(report: &serde_json::Value) -> Vec<String> {
    report["unreached"].as_array().unwrap().iter().map(|it| it["cell"].to_string()).collect()
}

#[test]
fn each_start_must_have_a_route() {
    let run = mazewise(&["check", "--json"], "map = '..#.T'\nstarts = [[0, 0], [0, 3]]");
    let report = run.json();
    assert_eq!((run.status, &report["unmet"][0]["kind"]), (1, &json!("entrance")));
    assert_eq!(report["unmet"][0]["start"], json!([0, 0]));
    let run = mazewise(&["check"], "map = '..T..'\nstarts = [[0, 0], [0, 3]]");
    assert!(run.status == 0 && run.stdout.contains("best time 1, and a route from each of 2 entrances"), "{run:?}");
}

#[test]
fn a_map_with_no_start_is_entered_by_its_doors_and_says_so() {
    let map = town(&TWO_ROOMS, &[("Teleport to inn", 1, 1), ("backDoor", 3, 4), ("Door sign", 1, 7)]);
    let run = mazewise(&["check", "--json"], map);
    assert!(run.status == 0 && run.stderr.contains("no start, so entrances"), "{run:?}");
    assert_eq!(unreached_cells(&run.json()), ["[1,7]"]);
}

#[test]
fn a_door_that_is_buried_in_walls_is_out_of_reach() {
    let run = mazewise(
        &["check", "--json", "--deny-warnings"],
        town(&["#####", "#...#", "#####"], &[("north door", 0, 2), ("door_2", 2, 0)]),
    );
    assert_eq!((run.status, unreached_cells(&run.json())), (1, vec!["[2,0]".into()]));
}

#[test]
fn an_entry_names_the_entrances_with_a_wildcard() {
    let map = town(&TWO_ROOMS, &[("Arrive north", 1, 1), ("arrive_2", 1, 4), ("Never arrive", 1, 7)]);
    for (pattern, expected) in [("Arrive*", &["[1,7]"][..]), ("arrive_?", &["[1,1]", "[1,7]"]), ("*arrive*", &[])] {
        let rules = format!("[[tiled]]\nname = '{pattern}'\nis = 'entrance'");
        let folder = folder_of(&[("town.tmj", &map), ("game.toml", &rules)]);
        let run = mazewise_in(folder.path(), &["check", "town.tmj", "--rules", "game.toml", "--json"], "");
        assert_eq!(unreached_cells(&run.json()), expected, "{pattern}");
    }
}

#[test]
fn a_room_below_the_least_size_is_not_reported() {
    let level = format!("map = '''\n{}\n'''\nstart = [1, 1]\ngoal = [2, 2]\n", TWO_ROOMS.join("\n"));
    let rooms =
        |flags: &[&str], level: &str| unreached_cells(&mazewise(&[&["check", "--json"], flags].concat(), level).json());
    assert_eq!(rooms(&[], &level), ["[1,4]", "[1,7]"]);
    assert_eq!(rooms(&["--min-room", "4"], &level), ["[1,4]"]);
    assert!(rooms(&[], &format!("{level}accept.min_room = 5")).is_empty());
}

#[test]
fn a_baseline_excuses_only_what_it_holds() {
    let spent = "map = '''\n.A.a.A.\n##.S.#T\n'''\nconsume_keys = true";
    let folder = folder_of(&[("levels/spent.toml", spent), ("levels/fine.toml", "map = 'S.T'")]);
    let check = |flag: &str| mazewise_in(folder.path(), &["check", "levels", flag, "known.json"], "");
    let save = |name: &str, text: &str| std::fs::write(folder.path().join("levels").join(name), text).unwrap();
    assert_eq!([check("--save-baseline").status, check("--baseline").status], [0, 0]);
    let elsewhere = mazewise_in(&folder.path().join("levels"), &["check", ".", "--baseline", "../known.json"], "");
    assert!(elsewhere.stdout.contains("1 passed, 0 failed, 1 with only known findings"), "{elsewhere:?}");

    // The same soft-lock now comes later, and a new finding is in another file.
    save("spent.toml", &spent.replace("##.S.#T", "##S..#T"));
    assert_eq!(check("--baseline").status, 0);
    save("fine.toml", "map = 'S#T'");
    let run = check("--baseline");
    assert!(run.status == 1 && run.stdout.contains("FAIL  levels/fine.toml"), "{run:?}");
}

#[test]
fn saving_a_baseline_never_overwrites_another_file() {
    let folder = folder_of(&[("level.toml", "map = 'S#T'")]);
    let run = mazewise_in(folder.path(), &["check", "level.toml", "--save-baseline", "level.toml"], "");
    assert_eq!(run.status, 2);
    assert_eq!(std::fs::read_to_string(folder.path().join("level.toml")).unwrap(), "map = 'S#T'");
}

#[test]
fn quality_counts_the_best_routes_and_names_the_spare_pieces() {
    let quality = |arguments: &[&str], level| {
        let mut report = mazewise(&[&["check", "--quality", "--json"], arguments].concat(), level).json();
        let spare = Vec::from_iter(report["quality"]["spare"].as_array().unwrap().iter().map(|it| it["cell"].clone()));
        json!([report["quality"]["best_routes"].take(), spare])
    };
    // The door is in the way of nothing once its key is had, but the key is needed.
    assert_eq!(quality(&[], "map = '''\nS.#b\n.aAT\n'''"), json!(["2", [[0, 3], [1, 2]]]));
    assert_eq!(quality(&["--rules", "examples/scripts/jump.py"], "S.T\n..x\n"), json!(["2", [[1, 2]]]));
}
