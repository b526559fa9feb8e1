//! Tiled maps, alone and named by a level. Tiles are 16 pixels a side.
#![cfg(feature = "tiled")]

mod reading;

use std::io::Read;

use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use mazewise::{Error, Format, Loader, Maze};
use reading::{assert_points, drawn, read, saved, time};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// Tile 2 is solid, tile 3 has a shape on its top left quarter, and tile 4 is a chest that holds a key.
const TILES: &str = r#"<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>
<tile id="3" type="chest"><properties><property name="item" value="Key"/></properties></tile>"#;

fn tileset(attributes: &str) -> String {
    format!(r#"<tileset {attributes} tilewidth="16" tileheight="16"><image source="absent.png"/>{TILES}</tileset>"#)
}

fn map(width: u32, height: u32, body: &str) -> String {
    let size = format!(r#"width="{width}" height="{height}" tilewidth="16" tileheight="16""#);
    format!("<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" {size}>\n{body}\n</map>")
}

fn layer(name: &str, rows: &str) -> String {
    let (width, height) = (rows.split('/').next().unwrap().split(',').count(), rows.split('/').count());
    let csv = rows.replace('/', ",\n");
    format!(r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{csv}</data></layer>"#)
}

fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

#[track_caller]
fn bare(width: u32, height: u32, body: &str) -> String {
    drawn(&read(map(width, height, &(tileset(r#"firstgid="1""#) + body))).unwrap().maze)
}

fn with_entries(folder: &str, tmx: &str, entries: &str) -> Result<Maze, Error> {
    let level = format!("map = 'a.tmx'\ntiled = [\n{entries}\n]");
    Maze::load(saved(folder, &[("a.toml", level.as_bytes()), ("a.tmx", tmx.as_bytes())]))
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => _ = ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap(),
        "gzip" => _ = GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap(),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {text}\n</data>")
}

#[test]
fn every_encoding_reads_alike_and_flip_bits_are_dropped() {
    let gids = [1, 2_147_483_650, 0, 268_435_458u32];
    let mut all =
        Vec::from(["", "zlib", "gzip", "zstd"].map(|how| packed(how, gids.map(u32::to_le_bytes).as_flattened())));
    all.push("<data encoding=\"csv\">\r\n1,2147483650,\r\n0,268435458\r\n</data>".into());
    all.push(r#"<data><tile gid="1"/><tile gid="2147483650"/><tile/><tile gid="268435458"/></data>"#.into());
    for data in all {
        assert_eq!(bare(2, 2, &format!(r#"<layer name="ground" width="2" height="2">{data}</layer>"#)), ".#/.#");
    }
}

#[test]
fn walls_come_in_four_ways() {
    assert_eq!(bare(3, 1, &layer("Collision Layer", "0,1,0")), ".#.");
    assert_eq!(bare(3, 1, &layer("ground", "1,2,1")), ".#.");
    assert_eq!(bare(3, 1, &layer("ground", "1,3,1")), ".#.");
    let rectangle = r#"x="16" y="0" width="16" height="16"/>"#;
    assert_eq!(bare(3, 1, &objects("things", &format!(r#"<object name="Wall" {rectangle}"#))), ".#.");
    assert_eq!(bare(3, 1, &objects("things", &format!(r#"<object class="solid" {rectangle}"#))), ".#.");
    assert_eq!(bare(3, 1, &objects("collisions", &format!(r#"<object name="tree" {rectangle}"#))), ".#.");
}

#[test]
fn what_only_looks_like_a_wall_is_not() {
    assert_eq!(bare(3, 1, &layer("walls", "3,1,3")), "#.#", "the archway has no shape");
    let opted_out = r#"<properties><property name="collision" type="bool" value="false"/></properties><data"#;
    assert_eq!(bare(2, 1, &layer("roof", "2,3").replace("<data", opted_out)), "..");
    let mixed = r#"<object name="player" x="1" y="1"/><object name="coin" x="17" y="1"/><object x="33" y="1"/>"#;
    assert_eq!(bare(3, 1, &objects("Obstacles", mixed)), "S.#");
}

#[test]
fn a_shape_takes_the_cells_that_it_reaches_into() {
    let cases = [
        (r#"x="12" y="20" width="24" height="4">"#, "..../###./...."),
        (r#"x="15" y="15" width="18" height="18">"#, "..../.#../...."),
        (r#"x="16" y="0" width="1" height="32">"#, ".#../.#../...."),
        (r#"x="-40" y="-40" width="56" height="56">"#, "#.../..../...."),
        (r#"x="-48" y="0" width="48" height="16">"#, "..../..../...."),
        (r#"x="32" y="0" width="48" height="16" rotation="90">"#, ".#../.#../.#.."),
        (r#"x="-48" y="-48" width="96" height="96"><ellipse/>"#, "###./###./##.."),
        (r#"x="0" y="0"><polygon points="0,0 48,0 0,48"/>"#, "###./##../#..."),
        (r#"x="8" y="8"><polyline points="0,0 48,0 48,32"/>"#, "####/...#/...#"),
        (r#"x="0" y="48"><polyline points="0,0 20,0"/>"#, "..../..../...."),
        (r#"x="40" y="24"><point/>"#, "..../..#./...."),
        (r#"x="64" y="8"><point/>"#, "...#/..../...."),
        (r#"x="16" y="0"><polygon points="0,0 2,0 2,32 16,32 16,48 0,48"/>"#, ".#../.#../.#.."),
        (r#"x="32" y="0"><polygon points="0,0 -1,0 -1,32 -16,32 -16,48 0,48"/>"#, ".#../.#../.#.."),
        (r#"gid="1" x="16" y="32" width="32" height="16">"#, "..../.##./...."),
    ];
    for (object, expected) in cases {
        assert_eq!(bare(4, 3, &objects("walls", &format!("<object {object}</object>"))), expected, "{object}");
    }
    let tmx = map(3, 1, &objects("a", r#"<object x="12" y="0" width="24" height="16"/>"#));
    assert_eq!(drawn(&with_entries("centres", &tmx, "{ layer = 'a', centres = true, is = 'wall' }").unwrap()), ".#.");
}

#[test]
fn tile_shapes_follow_flips_and_large_tiles() {
    let big = r#"<tileset firstgid="1" tilewidth="32" tileheight="32">
        <tile id="0"><objectgroup><object x="16" y="0" width="16" height="16"/></objectgroup></tile></tileset>"#;
    for (bits, expected) in [(0, ".#/.."), (4, "#./.."), (2, "../.#"), (1, "../#."), (5, "../.#")] {
        let tmx = map(2, 2, &format!("{big}{}", layer("trees", &format!("0,0/{},0", 1u32 | bits << 29))));
        assert_eq!(drawn(&read(tmx).unwrap().maze), expected, "{bits}");
    }
}

#[test]
fn an_infinite_map_is_as_large_as_what_is_on_it() {
    let chunk = |x, y, csv| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{csv}</chunk>"#);
    let chunks = chunk(-2, -2, "0,0,0,1") + &chunk(0, 0, "0,1,0,0");
    let walls = format!(r#"<layer name="walls" width="30" height="20"><data encoding="csv">{chunks}</data></layer>"#);
    let body = walls + &objects("", r#"<object name="start" x="-8" y="8"/>"#);
    let loaded = read(map(30, 20, &body).replace("<map", r#"<map infinite="1""#)).unwrap();
    assert_eq!((loaded.format, &*drawn(&loaded.maze)), (Format::Tiled, "#../S.#"));
    assert_eq!(loaded.maze.cell_name([1, 2]), "[1, 2] (x 1, y 0 in Tiled)");
    assert_eq!(loaded.notes[0], "walls from `layer = \"walls\"`, on 2 cells");
}

#[test]
fn groups_pass_on_their_names_and_offsets() {
    let inner = format!(r#"<group offsetx="16">{}</group>"#, layer("rocks", "1,0,0/0,0,0"));
    assert_eq!(bare(3, 2, &format!(r#"<group name="Walls" offsety="16" visible="0">{inner}</group>"#)), ".../.#.");
}

#[test]
fn tilesets_and_templates_are_found_beside_their_users() {
    let body = r#"<tileset firstgid="11" source="../sets/a.tsx"/>"#.to_owned()
        + &layer("ground", "11,12,11")
        + &objects("", r#"<object template="../sets/hero.tx" x="40" y="8"/>"#);
    let template = br#"<template><tileset firstgid="1" source="a.tsx"/><object name="hero" gid="1"/></template>"#;
    let (tmx, tsx) = (map(3, 1, &body), tileset(r#"objectalignment="center""#));
    let load = |tsx: &[u8]| {
        Maze::load(saved(
            "external",
            &[("maps/a.tmx", tmx.as_bytes()), ("sets/a.tsx", tsx), ("sets/hero.tx", template)],
        ))
    };
    assert_eq!(drawn(&load(tsx.as_bytes()).unwrap()), ".#S");
    assert_points(&load(b"<tileset>\n<tile id=\"x\"/></tileset>").unwrap_err(), "a.tsx", 2, 11);
}

#[test]
fn entries_say_what_is_what() {
    let things = r#"<object id="1" name="me" x="0" y="0" width="20" height="20"/>
        <object id="2" gid="4" x="16" y="16" width="16" height="16"/>
        <object id="3" name="gate" x="32" y="0" width="16" height="32"/>
        <object id="4" name="stairs" x="64" y="0" width="32" height="16"/>
        <object id="5" type="guard" x="56" y="8"><polyline points="0,0 0,16 16,16"/></object>"#;
    let body = tileset(r#"firstgid="1""#) + &layer("floor", "1,1,1,1,1,0/2,5,1,1,1,1") + &objects("things", things);
    let entries = "{ layer = 'floor', outside = true, is = 'wall' }, { name = 'ME', is = 'start' },
        { class = 'chest', property = { item = ['key', 'big key'] }, is = { key = 'a' } },
        { id = 3, is = { door = 'a' } }, { name = ['stairs', 'lift'], is = 'goal' }, { class = 'guard', is = 'patrol' },
        { property = 'solid', except_layer = 'things', is = 'trap' }, { tile = 5, is = { cost = 4 } }";
    let maze = with_entries("entries", &map(6, 2, &body), entries).unwrap();
    assert_eq!(drawn(&maze), "SaA.T#/X4A...");
    assert!(maze.to_level().unwrap().contains("path = [[0, 3], [1, 3], [1, 4], [1, 3]]"));
    assert_eq!(time(&maze), "4");
}

#[test]
fn terrain_and_door_frames_make_no_holes_in_walls() {
    let gate = r#"<object name="gate" x="12" y="0" width="24" height="16"/>"#;
    let tmx = map(4, 1, &(layer("mud", "1,1,1,1") + &layer("walls", "1,1,1,0") + &objects("", gate)));
    let entries = "{ layer = 'mud', is = { cost = 2 } }, { name = 'gate', is = { door = 'a' } }";
    assert_eq!(drawn(&with_entries("holes", &tmx, entries).unwrap()), "#A#2");
}

#[test]
fn obvious_names_make_a_whole_level() {
    let named = ["Key", "Player Start", "spikes", "door", "EXIT", "spawn"].iter().zip(0..);
    let things: String =
        named.map(|(name, nth)| format!(r#"<object name="{name}" x="{}" y="8"/>"#, nth * 16)).collect();
    assert_eq!(bare(6, 1, &objects("", &things)), "aSXAT.");
    let hazards = layer("Lava", "0,1,0") + &objects("", r#"<object name="spike" x="40" y="8"/>"#);
    assert_eq!(bare(3, 1, &hazards), ".XX");
    let level = b"map = 'a.tmx'\ntiled = [{ name = 'spike', is = 'trap' }]";
    let path = saved("unsaid", &[("a.toml", level), ("a.tmx", map(3, 1, &hazards).as_bytes())]);
    assert!(Loader::new().load(path).unwrap().maze.to_level().unwrap().contains(".XX"));
    let round = r#"<object name="patrol" x="8" y="8"><polygon points="0,0 16,0 16,16 0,16"/></object>"#;
    let level = read(map(2, 2, &objects("", round))).unwrap().maze.to_level().unwrap();
    assert!(level.contains("path = [[0, 0], [0, 1], [1, 1], [1, 0]]"), "{level}");
}

#[test]
fn without_obvious_names_the_contents_are_listed() {
    let tmx = map(2, 1, &(layer("Boden", "1,1") + &objects("Dinge", r#"<object name="Held" type="Figur"/>"#)));
    let listed = "the layers `Boden`, `Dinge`; the object names `Held`; the classes `Figur`";
    let loaded = read(&tmx).unwrap();
    assert!(loaded.notes[0].contains(listed));
    assert!(loaded.maze.solve().unwrap_err().help().contains(listed));
    assert_points(&with_entries("listed", &tmx, "{ name = 'hero', is = 'start' }").unwrap_err(), listed, 3, 1);
    assert_points(&with_entries("listed", &tmx, "{ layer = 'Boden', is = 'start' }").unwrap_err(), "two starts", 3, 1);
    assert_points(&with_entries("listed", &tmx, "{ layers = 'a', is = 'wall' }").unwrap_err(), "`layer`?", 3, 3);
    let on_wall = Loader::new().start([0, 1]).read(map(2, 1, &layer("walls", "0,1")).as_bytes()).unwrap_err();
    assert!(on_wall.message().contains("[0, 1] (x 1, y 0 in Tiled) is on a wall"));
}

#[test]
fn wrong_maps_are_pointed_at() {
    let sized = |data: &str| map(2, 1, &format!(r#"<layer width="2" height="1">{data}</layer>"#));
    let far = r#"<object x="0" y="0"/><object x="9000000" y="9000000"/>"#;
    let cases = [
        (map(2, 1, "").replace("orthogonal", "isometric"), "the map is isometric", 2, 19),
        (map(90_000, 90_000, ""), "too large", 2, 38),
        (map(1, 1, &objects("", far)).replace("<map", "<map infinite='1'"), "too large", 2, 51),
        (map(2, 1, r#"<layer width="90000" height="90000"><data>1</data></layer>"#), "too large", 3, 1),
        (sized(&packed("zlib", &[0; 1 << 20])), "more are stored", 3, 15),
        (sized(r#"<data encoding="csv">1</data>"#), "1 are stored", 3, 15),
        (sized("<data encoding=\"csv\">\r\n1,\r\n x</data>"), "`x` is not a tile id", 5, 2),
        (sized(r#"<data encoding="base64" compression="gzip">AAAA</data>"#), "damaged", 3, 29),
        (sized(r#"<data encoding="base64" compression="lzma">AAAA</data>"#), "`lzma`", 3, 66),
        (map(2, 1, r#"<tileset firstgid="1" source="absent.tsx"/>"#), "can't read absent.tsx", 3, 31),
        (map(2, 1, &objects("", r#"<object x="NaN"/>"#)), "`x` can't be", 3, 33),
        (map(2, 1, "<layer>"), "the XML is damaged", 4, 1),
        (map(2, 1, &"<group>".repeat(100_000)), "nested too deeply", 3, 694),
        (map(2, 1, &"<group>/>".repeat(100_000)), "nested too deeply", 3, 892),
        (tileset(""), "not a <map>", 1, 1),
        (r#"{ "tilewidth": 16 }"#.into(), "not a <map>", 1, 1),
        (r#"{ "tilewidth": 16, "layers": [,] }"#.into(), "the JSON is damaged", 1, 31),
        (r#"{ "tilewidth": "x", "layers": [] }"#.into(), "`tilewidth` can't be", 1, 17),
    ];
    for (tmx, words, line, column) in cases {
        assert_points(&read(tmx).expect_err(words), words, line, column);
    }
}

#[test]
fn entries_give_properties_which_combine() {
    let things = r#"<object name="stairs" x="46" y="0" width="18" height="16"/><object name="stairs" x="88" y="8"/>
        <object name="key" x="24" y="8"/><object name="door" x="104" y="8"/>"#;
    let layers = layer("walls", "0,0,0,0,1,0,0,0") + &layer("ice", "0,1,1,0,1,0,0,0") + &objects("things", things);
    let tmx = map(8, 1, &(tileset(r#"firstgid="1""#) + &layers));
    let entries = "{ layer = 'ice', is = { ice = true } }, { name = 'key', is = { key = 'a' } },
        { name = 'door', is = { door = 'a' } },";
    let with_stairs =
        |link: &str| with_entries("properties", &tmx, &format!("{entries} {{ name = 'stairs', is = {link} }}"));
    let maze = with_stairs("{ link = 'up' }").unwrap().to_builder().start([0, 0]).goal([0, 7]).build().unwrap();
    assert_eq!(maze.tile([0, 1]), Some(&mazewise::Tile::Key("a".into()).ice()));
    assert_eq!(maze.solve().unwrap().route().unwrap().to_string(), "right*3");
    let error = with_stairs("{ to = [0, 4] }").unwrap_err();
    assert!(error.place().is_some_and(|place| place.line == 4) && error.message().contains("is a wall"), "{error}");
}

#[test]
fn every_name_that_the_manual_lists_is_known() {
    let manual = include_str!("../../../docs/maps.md");
    let row = |title: &str| {
        let line = manual.lines().find(|line| line.starts_with(&format!("| {title}"))).unwrap();
        line.split('|').nth(2).unwrap().trim_start_matches(" the first of:").split([',', ';']).map(str::trim)
    };
    let named = |name: &str| bare(1, 1, &objects("", &format!(r#"<object name="{name}" x="8" y="8"/>"#)));
    for (title, symbol) in [("Walls |", "#"), ("The start", "S"), ("Goals", "T"), ("Traps", "X")] {
        row(title).for_each(|name| assert_eq!(named(name), symbol, "{name}"));
    }
    for (title, value) in [("Walls, by a true", "true"), ("Walls, by a false", "false"), ("Walls, by a false", "0")] {
        for name in row(title).map(|name| name.trim_matches('`')) {
            let property = format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#);
            assert_eq!(bare(1, 1, &objects("", &format!(r#"<object x="8" y="8">{property}</object>"#))), "#", "{name}");
        }
    }
}

#[test]
fn a_line_along_an_edge_is_a_fence_for_a_walker_of_one_cell() {
    let tmx = map(3, 3, &objects("walls", r#"<object x="16" y="0"><polyline points="0,0 1,32"/></object>"#));
    let loader = Loader::new().start([0, 0]).goal([0, 1]);
    assert_eq!(time(&loader.read(tmx.as_bytes()).unwrap().maze), "5");
    assert_eq!(drawn(&Loader::new().sizes([2]).read(tmx.as_bytes()).unwrap().maze), ".#./.#./.#.");
}

#[test]
fn one_closed_side_makes_a_one_way_tile() {
    let property = r#"<properties><property name="ge_collide_left" value="true"/></properties>"#;
    let tmx = map(3, 1, &objects("", &format!(r#"<object x="24" y="8">{property}</object>"#)));
    let across =
        |from: u32| time(&Loader::new().start([0, from]).goal([0, 2 - from]).read(tmx.as_bytes()).unwrap().maze);
    assert_eq!([across(0), across(2)], ["-1", "2"]);
}

#[test]
fn terrains_classes_and_enums_are_selected() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="2" type="Rock"/>
        <tile id="3"><properties><property name="ground" type="int" propertytype="Ground" value="1"/></properties></tile>
        <wangsets><wangset name="Land" type="corner"><wangcolor name="Grass"/><wangcolor name="Water"/>
        <wangtile tileid="0" wangid="0,1,0,1,0,1,0,2"/><wangtile tileid="1" wangid="0,1,0,2,0,2,0,2"/>
        </wangset></wangsets></tileset>"#;
    let project = r#"{"propertyTypes": [
        {"name": "Ground", "type": "enum", "storageType": "int", "values": ["Dry", "Mud"]},
        {"name": "Body", "type": "class", "members": [{"name": "hard", "type": "bool", "value": true}]},
        {"name": "Rock", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]}]}"#;
    let level = "map = 'maps/a.tmx'\ntiled = [{ terrain = 'water', is = 'trap' },
        { property = { body.hard = true }, is = 'wall' }, { property = { ground = 'mud' }, is = { cost = 3 } }]";
    let tmx = map(4, 1, &(tileset.to_owned() + &layer("a", "1,2,3,4")));
    let files = [("a.toml", level), ("maps/a.tmx", &tmx), ("game.tiled-project", project)];
    assert_eq!(
        drawn(&Maze::load(saved("project", &files.map(|(name, text)| (name, text.as_bytes())))).unwrap()),
        ".X#3"
    );
}

#[test]
fn properties_and_references_name_keys_doors_and_links() {
    let object = |id: u32, class: &str, property: &str| {
        let properties = if property.is_empty() {
            String::new()
        } else {
            format!("<properties><property {property}/></properties>")
        };
        format!(r#"<object id="{id}" type="{class}" x="{}" y="8">{properties}</object>"#, 16 * id - 8)
    };
    let things = [
        object(1, "key", r#"name="colour" value="Red""#),
        object(2, "start", ""),
        object(3, "door", r#"name="needs" value="red""#),
        object(4, "stairs", r#"name="leads" type="object" value="6""#),
        object(5, "door", r#"name="needs" value="blue""#),
        object(6, "stairs", ""),
        object(7, "pit", r#"name="leads" type="object" value="9""#),
        object(8, "wall", ""),
        object(9, "goal", ""),
    ];
    let entries =
        "{ class = 'key', is = 'key', named_by = 'colour' }, { class = 'door', is = 'door', named_by = 'needs' },
        { class = 'stairs', is = 'link', named_by = 'leads' }, { class = 'pit', is = 'to', named_by = 'leads' }";
    let maze = with_entries("named_by", &map(9, 1, &objects("", &things.concat())), entries).unwrap();
    assert_eq!(maze.solve().unwrap().route().unwrap().to_string(), "left right*4");
    let numbered = things.concat().replace("\"Red\"", "\"2\"").replace("\"red\"", "\"2.0\"");
    assert_eq!(time(&with_entries("named_by", &map(9, 1, &objects("", &numbered)), entries).unwrap()), "5");
}

#[test]
fn json_reads_as_xml_does() {
    let tileset = r#"{"type": "tileset", "tilewidth": 16, "tileheight": 16, "image": "absent.png", "tiles": [
        {"id": 1, "properties": [{"name": "physics", "type": "class", "value": {"deep": {"solid": true}}}]},
        {"id": 2, "objectgroup": {"type": "objectgroup", "objects": [{"x": 0, "y": 0, "width": 8, "height": 8}]}}]}"#;
    let json = r#"{"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": false,
        "tilesets": [{"firstgid": 1, "source": "a.tsj"},
            {"firstgid": 9, "tilewidth": 16, "tileheight": 16, "tileproperties": {"0": {"collides": true}}}],
        "layers": [{"type": "group", "name": "all", "layers": [
            {"type": "tilelayer", "width": 4, "height": 2, "data": [1, 2, 3, 9, 0, 0, 0, 0]},
            {"type": "tilelayer", "name": "lava", "width": 1, "height": 2, "encoding": "base64", "data": "AAAAAAEAAAA="}]},
            {"type": "objectgroup", "objects": [
                {"name": "st\u0061rt", "x": 8, "y": 8, "point": true}, {"template": "a.tj", "x": 56, "y": 24},
                {"name": "patrol", "x": 24, "y": 24, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 0}]}]}]}"#;
    let template = r#"{"type": "template", "object": {"type": "exit", "ellipse": true}}"#;
    let files = [("a.tmj", json), ("a.tsj", tileset), ("a.tj", template)];
    let maze = Maze::load(saved("json", &files.map(|(name, text)| (name, text.as_bytes())))).unwrap();
    assert_eq!(drawn(&maze), "S###/X..T");
    assert!(maze.to_level().unwrap().contains("path = [[1, 1], [1, 2]]"));
}

#[test]
#[cfg(all(feature = "images", feature = "render"))]
fn a_picture_can_lie_over_the_tile_images() {
    let sheet = b"P3 2 2 255  10 200 30  90 20 160  10 200 30  90 20 160";
    let tileset =
        r#"<tileset firstgid="1" tilewidth="2" tileheight="2" tilerendersize="grid"><image source="a.ppm"/></tileset>"#;
    let tmx = map(1, 1, &(tileset.to_owned() + &layer("ground", "2147483649")));
    let path = saved("art", &[("a.tmx", tmx.as_bytes()), ("a.ppm", sheet)]);
    let picture = mazewise::render::Picture::map(&Loader::new().art(true).load(path).unwrap().maze);
    let png = image::load_from_memory(&picture.png()).unwrap().into_rgb8();
    let first = |colour| png.pixels().position(|pixel| pixel.0 == colour).unwrap();
    assert!(first([90, 20, 160]) < first([10, 200, 30]), "the tile is flipped");
    assert!(picture.html().unwrap().contains("data:image/png") && picture.svg().unwrap().contains("<image"));
}

/// The least time along a row of objects, each of which is given by its attributes and its contents.
fn time_along(things: &[&str], entries: &str) -> Option<u64> {
    let object = |(nth, thing): (usize, &&str)| {
        format!(r#"<object id="{}" x="{}" y="8" {thing}</object>"#, nth + 1, nth * 16 + 8)
    };
    let row = map(things.len() as _, 1, &objects("", &String::from_iter(things.iter().enumerate().map(object))));
    let level = format!("map = 'a.tmx'\n{entries}");
    let path = saved("row", &[("a.toml", level.as_bytes()), ("a.tmx", row.as_bytes())]);
    Loader::new().load(path).unwrap().maze.solve().unwrap().time().and_then(|time| time.ticks())
}

#[test]
fn a_door_opens_only_to_its_own_key() {
    let [start, exit, key, door] = [r#"name="start">"#, r#"name="exit">"#, r#"name="key">"#, r#"name="door">"#];
    let [red_key, blue_key] = [r#"type="key" name="red key">"#, r#"type="key" name="Blue">"#];
    let blue_door = r#"type="door"><properties><property name="color" value="blue"/></properties>"#;
    assert_eq!(time_along(&[start, red_key, blue_door, exit], ""), None);
    assert_eq!(time_along(&[blue_key, start, red_key, blue_door, exit], ""), Some(5));
    assert_eq!(time_along(&[key, start, blue_door, exit], ""), Some(4));
    assert_eq!(time_along(&[start, blue_door, exit], ""), None);
    assert_eq!(time_along(&[start, door, exit], ""), Some(2));
    assert_eq!(time_along(&[start, r#"name="RedDoor">"#, r#"name="key_red">"#, exit], ""), None);
    assert_eq!(time_along(&[key, start, r#"name="house door">"#, exit], ""), Some(2));
    let lever = "tiled = [{ name = 'lever', is = { key = 'grate' } }]";
    assert_eq!(time_along(&[r#"name="lever">"#, start, door, exit], lever), Some(4));

    // The first button opens the second gate, and the other opens both from behind.
    let gate = |button| {
        format!(r#"name="gate"><properties><property name="by" type="object" value="{button}"/></properties>"#)
    };
    let entries =
        "tiled = [{ name = 'button', is = 'key', named_by = 'by' }, { name = 'gate', is = 'door', named_by = 'by' }]";
    let chained = r#"name="button"><properties><property name="by" type="object" value="4"/></properties>"#;
    assert_eq!(time_along(&[start, chained, &gate(2), &gate(5), r#"name="button">"#, exit], entries), Some(5));
    assert_eq!(time_along(&[start, chained, &gate(5), &gate(5), r#"name="button">"#, exit], entries), None);
}
