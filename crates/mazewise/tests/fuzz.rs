//! Mutates good files at random. A reader may refuse the result, but must not panic or misplace its error,
//! and what it accepts must survive being written as a level. `MAZEWISE_FUZZ_ROUNDS` makes the run longer.

use mazewise::{Error, Format, Loader, Maze, Route, ScenarioRow};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SEEDS: [&[u8]; 13] = [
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
    let formats =
        [Format::Shrink, Format::Rest, Format::Level, Format::Map, Format::MovingAi, Format::Image, Format::Tiled];
    let (mut rng, mut accepted) = (ChaCha8Rng::seed_from_u64(rounds), 0);
    for _ in 0..rounds {
        let (bytes, format) = (mutated(&mut rng), formats.choose(&mut rng).copied().filter(|_| rng.random_bool(0.1)));
        let outcome = std::panic::catch_unwind(|| check(&bytes, format));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("as {format:?}: {}", bytes.escape_ascii())));
    }
    assert!(accepted > rounds / 20, "only {accepted} files were accepted, so the readers' later steps went untested");
}
