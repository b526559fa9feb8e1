//! LDtk worlds and levels. Cells are 8 pixels a side.
#![cfg(feature = "tiled")]

mod reading;

use mazewise::{Format, Loader, Maze, Position};
use reading::{assert_points, drawn, read, saved, time};
use serde_json::{Value, json};

fn entity(class: &str, column: u32, fields: Value) -> Value {
    let field = |(name, value)| json!({"__identifier": name, "__type": "String", "__value": value});
    let fields: Vec<Value> = fields.as_object().unwrap().iter().map(field).collect();
    json!({"__identifier": class, "iid": class, "px": [8 * column + 4, 8], "__pivot": [0.5, 1], "width": 8, "height": 8,
        "fieldInstances": fields})
}

/// One row of values, of which 1 is a wall and 2 is mud.
fn level(name: &str, [x, y]: [i32; 2], values: &[u32], entities: &[Value]) -> Value {
    let things = json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": entities});
    let grid = json!({"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 8, "__cWid": values.len(), "__cHei": 1,
        "layerDefUid": 7, "intGridCsv": values});
    json!({"identifier": name, "worldX": x, "worldY": y, "pxWid": 8 * values.len(), "pxHei": 8, "layerInstances": [things, grid]})
}

fn world(layout: &str, levels: &[Value]) -> String {
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "mud"}]);
    let definitions = json!({"layers": [{"uid": 7, "intGridValues": values}]});
    json!({"jsonVersion": "1.5.3", "worldLayout": layout, "defaultGridSize": 8, "defs": definitions, "levels": levels})
        .to_string()
}

fn levels() -> [Value; 2] {
    [
        level("Hall", [-16, 0], &[0, 2, 0], &[entity("Player", 0, json!({}))]),
        level("Vault", [0, 8], &[0, 0, 1], &[entity("Exit", 1, json!({"name": "Back door", "note": null}))]),
    ]
}

#[test]
fn a_world_is_one_map_with_walls_between_its_levels() {
    let loaded = read(world("Free", &levels())).unwrap();
    assert_eq!((loaded.format, &*drawn(&loaded.maze)), (Format::Ldtk, "S..##/##.T#"));
    assert_eq!(loaded.frame.centre([0, 0]), [-12.0, 4.0]);
    assert_eq!(drawn(&read(world("LinearHorizontal", &levels())).unwrap().maze), "S../###/###/.T#");
    let mut upstairs = levels();
    upstairs[1]["worldDepth"] = 1.into();
    assert_eq!(read(world("Free", &upstairs)).unwrap().maze.rows(), 4);
}

#[test]
fn a_level_off_the_grid_keeps_its_cells() {
    let hall = level("Hall", [4, 4], &[0, 0, 1], &[entity("Player", 0, json!({})), entity("Exit", 1, json!({}))]);
    assert_eq!(drawn(&read(world("Free", &[hall])).unwrap().maze), "ST#");
}

#[test]
fn a_grid_of_collisions_is_solid_but_for_values_that_plainly_are_not() {
    let with = |value| drawn(&read(world("Free", &levels()).replace("mud", value)).unwrap().maze);
    assert_eq!([with("stone"), with("ladder")], ["S#.##/##.T#", "S..##/##.T#"]);
}

#[test]
fn one_level_is_chosen_by_name() {
    let text = world("Free", &levels());
    let vault = Loader::new().level("vault").start(Position::Named("Back door".into())).goal([0, 0]);
    assert_eq!(drawn(&vault.read(text.as_bytes()).unwrap().maze), "TS#");
    assert!(Loader::new().level("Valut").read(text.as_bytes()).unwrap_err().help().contains("`Vault`"));
}

#[test]
fn levels_may_have_files_of_their_own() {
    let whole = levels();
    let stubs = whole.clone().map(|mut level| {
        level["externalRelPath"] = format!("game/{}.ldtkl", level["identifier"].as_str().unwrap()).into();
        level["layerInstances"] = Value::Null;
        level
    });
    let [hall, vault] = whole.map(|level| level.to_string());
    let rules = "map = 'game.ldtk'\n[[tiled]]\nclass = 'mud'\nis = { cost = 4 }";
    let files = [
        ("a.toml", rules),
        ("game.ldtk", &world("Free", &stubs)),
        ("game/Hall.ldtkl", &hall),
        ("game/Vault.ldtkl", &vault),
    ];
    let path = saved("ldtk", &files.map(|(name, text)| (name, text.as_bytes())));
    assert_eq!(time(&Maze::load(&path).unwrap()), "7");
    assert_eq!(drawn(&Maze::load(path.with_file_name("game/Hall.ldtkl")).unwrap()), "S..");
    assert_eq!(Loader::levels_in(path.parent().unwrap()).unwrap().len(), 1);
}

#[test]
fn a_button_opens_the_doors_that_it_points_at() {
    let entities = [
        entity("Button", 0, json!({"targets": [{"entityIid": "Gate"}]})),
        entity("Player", 1, json!({})),
        entity("Gate", 2, json!({})),
        entity("Arch", 3, json!({})),
        entity("Goal", 4, json!({})),
    ];
    let rules = "map = 'a.ldtk'\ntiled = [{ class = 'Button', is = 'key', named_by = 'targets' },
        { class = ['Gate', 'Arch'], is = 'door', named_by = 'targets' }]";
    let text = world("Free", &[level("A", [0, 0], &[0; 5], &entities)]);
    let maze = Maze::load(saved("buttons", &[("a.toml", rules.as_bytes()), ("a.ldtk", text.as_bytes())])).unwrap();
    assert_eq!((&*drawn(&maze), &*time(&maze)), ("gSh.T", "5"));
}

#[test]
fn a_damaged_world_is_pointed_at() {
    let text = world("Free", &levels());
    let short = text.replace("[0,2,0]", "[0,2]");
    assert_points(&read(&short).unwrap_err(), "2 are stored", 1, short.find("0,2]").unwrap() + 1);
    assert!(read(text.replace(r#""worldX":0"#, r#""worldX":900000000"#)).unwrap_err().message().contains("too large"));
    let deep = format!(r#"{{"jsonVersion": {}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    assert!(read(deep).unwrap_err().message().contains("nested too deeply"));
}
