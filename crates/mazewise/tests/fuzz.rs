//! Mutates good files at random. A reader may refuse the result, but must not panic or misplace its error,
//! and what it accepts must survive being written as a level. `MAZEWISE_FUZZ_ROUNDS` makes the run longer.

use mazewise::{Error, Format, Loader, Maze, Route, ScenarioRow};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SEEDS: [&[u8]; 21] = [
    b"5 7\n#######\n#A#   #\n# # # #\n#   #B\n#######\n",
    b"```\nmaze = [[0, 1.0, 0], # top\n ['S', True, \"E\"]]\n```\n",
    b"+--+--+\n   |  |\n+  +  +\n|S    \n+--+--+\n",
    "┌─┬─┐\n│S│ │\n│ ╵ ╵\n└───╴\n _ _\n|_  |\n".as_bytes(),
    b"image: absent.pgm\nresolution: 0.05\norigin: [0.0, 0.0, 0.0]\nnegate: 1\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
    b"map = 'S%aAT'\nradius = 0.5\ngoal = ['T', [0, 1]]\n[shield]\nticks = 1\n[expect]\ntime = [1, 9.5]\n\
      must_visit = ['a', [0, 1], [[0, 2]]]\n[accept]\nat = 'A'\nwasting = ['shields']\n",
    br#"{"width":2,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,
      "tiles":{"1":{"terrain":[0,0,-1,0]}},"terrains":[{"name":"wall"}],"tileproperties":{"0":{"ge_collide_up":true}}}],
      "layers":[{"type":"tilelayer","width":2,"height":1,"data":[1,2]},{"type":"objectgroup","name":"walls","objects":[
      {"x":8,"y":0,"polyline":[{"x":0,"y":0},{"x":0,"y":8}]},{"type":"key","x":1,"y":1,"width":4,"height":2,"capsule":true,
      "properties":[{"name":"a","type":"class","value":{"b":{"c":1}}}]},{"name":"door","x":9,"y":1}]}]}"#,
    br#"{"jsonVersion":"1","defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"}]}]},"levels":[
      {"worldX":-8,"worldY":0,"pxWid":16,"pxHei":8,"layerInstances":[{"__type":"IntGrid","__gridSize":8,"__cWid":2,"__cHei":1,
      "layerDefUid":1,"intGridCsv":[0,1],"autoLayerTiles":[{"px":[0,0],"t":0,"f":3}]},{"__gridSize":16,"entityInstances":[
      {"__identifier":"patrol","px":[4,4],"__pivot":[0.5,0.5],"width":8,"height":8,"__tags":["a"],"fieldInstances":[
      {"__identifier":"name","__type":"Array<Point>","__value":[{"cx":0,"cy":0},null,{"entityIid":"b"}]}]}]}]}]}"#,
    b"5 3\n...XX\n##%#.\n...#.\n.###.\n.....\n",
    b"Title\r\n3\r\n2\r\n+ + +\r\n+ + *\r\n+ + +\r\n",
    b"\xff\xfe2\0 \x001\0\n\0S\0.\0\n\0#\0T\0",
    b"111\n191\nSaT\n",
    b"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
    b"version 1\n0\ta.map\t4\t2\t0\t0\t2\t0\t2.00e0\n",
    b"right*2 down wait*8 up-left UDLRW",
    b"map = '''\nS.%~^\n.aA$T\n'''\nstart = [0, 1]\ngoal = [[1, 4], [0, 0]]\ndiagonals = 'tick'\ndeadline = 40\n\
      consume_keys = true\n[body]\nsizes = [2, 1]\nevery = 4\n[shield]\nticks = 3\n[energy]\ncapacity = 9\n\
      [legend]\n'~' = { cost = 30 }\n'^' = { pulse = [1, 0] }\nr = { key = \"red\" }\n[[patrol]]\npath = [[0, 2]]\n",
    b"map = \"S.\\n\\u002eT\"\nclimbs = 1\ndiagonals = \"octile\"\ndeadline = 2.5\n",
    b"map = 'S^.'\ngoal = [[0, 1], [0, 2], [0, 2], [0, 1]]\nlegend = { '^' = { pulse = [1, 0, true, 0] } }\n\
      [[patrol]]\npath = [[0, 2], [0, 1], # back\n[0, 2], [0, 2], [0, 1],]\n",
    b"P2\n# plan\n4 3\n255\n0 255 0 0\n0 255 205 0\n0 255 0 0\n",
    b"P3 3 1 9 0 9 0 9 9 9 9 0 0\n",
    br#"<?xml version="1.0"?><map orientation="orthogonal" infinite="1" width="3" height="2" tilewidth="8" tileheight="8">
      <tileset firstgid="1" tilewidth="8" tileheight="9"><tileoffset x="1" y="2"/><tile id="0" type="trap">
      <objectgroup><object x="1" y="1" width="4" height="4"><ellipse/></object></objectgroup></tile></tileset>
      <group offsetx="3"><layer name="walls" width="2" height="1"><data encoding="base64">AgAAAAEAAKA=</data></layer>
      </group><layer><data encoding="csv"><chunk x="-2" y="3" width="2" height="2">1,0,0,2</chunk></data></layer>
      <objectgroup name="a"><object name="start" gid="2" x="9" y="20" width="8" height="8" rotation="45"/>
      <object name="patrol" x="4" y="4"><polyline points="0,0 9,9"/></object>
      <object name="wall" x="0" y="24"><polygon points="0,0 9,0 3,5"/></object></objectgroup></map>"#,
];

const PIECES: [&str; 30] = [
    "\n",
    "\r",
    "\r\n",
    " ",
    "\0",
    "\u{feff}",
    "\u{3000}",
    "\u{a0}",
    "é",
    "𝄞",
    "-",
    "0",
    "1",
    "9",
    "4294967296",
    "99999999999999999999",
    "e9",
    "nan",
    "'''",
    "\"",
    "\\",
    "[",
    "]",
    "=",
    "#",
    "S",
    "T",
    "%",
    "*",
    "<",
];

fn mutated(rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = SEEDS.choose(rng).unwrap().to_vec();
    for _ in 0..rng.random_range(1..4) {
        let begin = rng.random_range(0..=bytes.len());
        let reach = *[0, 1, 1, 8, 2000].choose(rng).unwrap();
        let end = (begin + rng.random_range(0..=reach)).min(bytes.len());
        let donor = SEEDS.choose(rng).unwrap();
        let piece = match rng.random_range(0..6) {
            0 => Vec::new(),
            1 => vec![rng.random()],
            2 => bytes[begin..end].repeat(2),
            3 => donor[rng.random_range(0..donor.len())..].iter().take(12).copied().collect(),
            _ => PIECES.choose(rng).unwrap().as_bytes().into(),
        };
        bytes.splice(begin..end, piece);
    }
    bytes
}

fn check_error(error: &Error) {
    assert!(!error.message().is_empty() && !error.help().is_empty());
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    assert!(error.place().is_none_or(|place| place.line > 0 && place.column > 0));
}

fn check(bytes: &[u8], format: Option<Format>) -> bool {
    ScenarioRow::read_all(bytes).err().iter().for_each(check_error);
    String::from_utf8_lossy(bytes).parse::<Route>().err().iter().for_each(check_error);
    let Ok(loaded) = format.into_iter().fold(Loader::new(), Loader::format).read(bytes).inspect_err(check_error) else {
        return false;
    };
    let is_small = u64::from(loaded.maze.rows()) * u64::from(loaded.maze.columns()) < 10_000;
    if let Some(Ok(level)) = is_small.then(|| loaded.maze.to_level()) {
        let again = level.parse::<Maze>().unwrap().to_level().unwrap();
        assert!(level.ends_with(&again), "{level}");
    }
    true
}

#[test]
fn mutated_files_never_panic() {
    let rounds = std::env::var("MAZEWISE_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let formats = [
        Format::Shrink,
        Format::Rest,
        Format::Level,
        Format::Map,
        Format::MovingAi,
        Format::Image,
        Format::Tiled,
        Format::Ldtk,
        Format::Ros,
    ];
    let (mut rng, mut accepted) = (ChaCha8Rng::seed_from_u64(rounds), 0);
    for _ in 0..rounds {
        let (bytes, format) = (mutated(&mut rng), formats.choose(&mut rng).copied().filter(|_| rng.random_bool(0.1)));
        let outcome = std::panic::catch_unwind(|| check(&bytes, format));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("as {format:?}: {}", bytes.escape_ascii())));
    }
    assert!(accepted > rounds / 20, "only {accepted} files were accepted, so the readers' later steps went untested");
}

/// Random pixels, for the search for the maze in a picture.
#[test]
#[cfg(feature = "images")]
fn random_pictures_never_panic() {
    let colours = ["0 0 0 ", "9 9 9 ", "9 9 9 ", "0 9 0 ", "9 0 0 ", "7 7 7 ", "3 6 9 "];
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..1500 {
        let [width, height, kinds] = [1..14, 1..14, 1..8].map(|range| rng.random_range::<usize, _>(range));
        let pixels: String = (0..width * height).map(|_| *colours[..kinds].choose(&mut rng).unwrap()).collect();
        let mut loader = Loader::new().sizes([rng.random_range(1..4)]).pixels_per_cell(rng.random_range(1..3));
        if rng.random_bool(0.3) {
            loader = loader.start([rng.random_range(0..15), rng.random_range(0..15)]);
        }
        if rng.random_bool(0.3) {
            loader = loader.goal([rng.random_range(0..15), rng.random_range(0..15)]);
        }
        loader.read(format!("P3 {width} {height} 9 {pixels}").as_bytes()).err().iter().for_each(check_error);
    }
}
