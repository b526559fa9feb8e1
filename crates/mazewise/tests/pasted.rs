//! Text mazes as people paste them, and files that are no maze.

mod reading;

use mazewise::{Format, Loader, Maze, Solver};
use reading::{assert_points, drawn, read, saved, time};

const MAZE: &str = "#######/#S#...#/#.#.#.#/#...#T#/#######";

fn redrawn(symbols: [&str; 4]) -> String {
    let symbol = |old| "#.ST".find(old).map_or("\n", |nth| symbols[nth]);
    MAZE.chars().map(symbol).collect()
}

/// As it is, and as editors, chats and web pages leave it.
fn assert_reads(text: &str, holds: impl Fn(&Maze) -> bool) {
    let indented = format!("    {}", text.replace('\n', "\n    "));
    for untidy in [
        text.into(),
        format!("\u{feff}{}\r\n\r\n", text.replace('\n', "  \r\n")),
        format!("My first maze\n{text}"),
        format!("Here it is:\n\n```text\n{text}\n```\nThanks for looking!"),
        text.replace(' ', "\u{a0}"),
        indented,
    ] {
        let maze = read(&untidy).unwrap_or_else(|error| panic!("{untidy}\n{error}")).maze;
        assert!(holds(&maze), "{untidy}\n{}", maze.to_level().unwrap());
    }
}

#[test]
fn the_usual_symbols_are_understood() {
    for symbols in [
        ["#", " ", "S", "E"],
        ["#", ".", "A", "B"],
        ["#", " ", "S", "G"],
        ["#", " ", "s", "e"],
        ["*", " ", "S", "F"],
        ["W", ".", "P", "E"],
        ["X", " ", "S", "E"],
        ["1", " ", "S", "E"],
        ["1,", "0,", "2,", "3,"],
        ["█", " ", "S", "T"],
        ["█", "░", "S", "E"],
        ["⬛\u{fe0f}", "⬜\u{fe0f}", "S", "E"],
        ["██", "  ", "S ", " E"],
        ["# ", "  ", "S ", "E "],
        ["1", "0", "S", "E"],
        ["1, ", "0, ", "S, ", "E, "],
        ["'#', ", "' ', ", "'S', ", "'E', "],
    ] {
        let text = redrawn(symbols);
        assert_reads(&text, |maze| drawn(maze) == MAZE);
        assert!(!read(&text).unwrap().notes.is_empty(), "{text}");
        for header in ["5 7", "7 5", "5,7", "5x7"] {
            assert_reads(&format!("{header}\n{text}"), |maze| drawn(maze) == MAZE);
        }
    }
}

#[test]
fn what_stands_around_a_map_is_told_from_it() {
    let captioned = read("#####\n#S.E#\n#####\n\nS = start point\nE = way out\n").unwrap();
    assert!(drawn(&captioned.maze) == "#####/#S.T#/#####" && captioned.notes[0].contains("caption"));
    assert_eq!(drawn(&read("x1,x2,x3\n0,1,0\n0,0,0").unwrap().maze), ".#./...");
    assert_eq!(time(&read("o-o-o-o\n|S|E  |\no o-o o\n|     |\no-o-o-o").unwrap().maze), "5");
    assert!(read("3 3\nS..\n...\n..T").unwrap().notes[0].contains("--format map"));
    assert!(read("3 2\nS..\n...\n..T").unwrap().notes.is_empty());
}

#[test]
fn keys_doors_and_contests_keep_their_meaning() {
    for (text, format, expected) in [
        ("eS.ET", Format::Map, "5"),
        ("S.ET", Format::Map, "-1"),
        ("S . #\n# . T", Format::Map, "3"),
        ("3 3\nS..\n...\n..T", Format::Rest, "10"),
        ("3 3\nS..\n...\n..E", Format::Map, "4"),
        ("```\n2 0\n..\n..\n```", Format::Traps, "2"),
        ("```toml\nmap = 'S#T'\nclimbs = 1\n```", Format::Level, "2"),
    ] {
        let loaded = read(text).unwrap();
        assert_eq!((loaded.format, &*time(&loaded.maze)), (format, expected), "{text}");
    }
}

#[test]
fn matrices_are_read_however_they_are_written() {
    for text in [
        "0,1,0\n0,1,0\n0,0,0",
        "010\n010\n000",
        "3 3\n0 1 0\n0 1 0\n0 0 0",
        "0;1;0\n0;1;0\n0;0;0",
        "0E+00,1,0\n0E+00,1,0\n0E+00,0,0",
        "[[0, 1, 0], [0, 1, 0], [0, 0, 0]]",
        "[[0. 1. 0.]\n [0. 1.\n  0.]\n [0. 0. 0.]]",
        "0.000e+00 1.000e+00 0.000e+00\n0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 0.000e+00",
        "map = np.array([\n  [False, True, False],  # top\n  [False, True, False],\n  [False, False, False],\n], dtype=bool)",
        "int maze[3][3] = {{0,1,0},\n{0,1,0},\n{0,0,0}};",
        "maze = (\n(0, 1, 0),\n(0, 1, 0),\n(0, 0, 0))",
        "[0 1 0; 0 1 0; 0 0 0]",
        "0,1,2\n0,1,0\n0,1,0\n0,0,0",
        ",0,1,2\n0,0,1,0\n1,0,1,0\n2,0,0,0",
        "0,1,0,\n0,1,0,\n0,0,0",
        "grid = [\n\".#.\",\n\".#.\",\n\"...\"]",
    ] {
        assert_reads(text, |maze| drawn(maze) == ".#./.#./...");
    }
    let from = |loader: Loader| loader.start([0, 0]).read(&b"1,0\n1,1"[..]).map(|loaded| drawn(&loaded.maze));
    assert!(from(Loader::new()).unwrap_err().help().contains("--invert"));
    for told in [Loader::new().invert(true), Loader::new().wall("0"), Loader::new().floor("1")] {
        assert_eq!(from(told).unwrap(), "S#/..");
    }
    assert_points(&read("0,1\n0,12").unwrap_err(), "`12` is not a cell", 2, 3);
    for dirt in ["NaN", "n/a", "#DIV/0!", "about 0"] {
        assert!(read(format!("{dirt},1,0\n0,1,0\n0,0,0")).is_err(), "{dirt}");
    }
    assert_points(&read("[[0,1,0],\n [0,1],\n [0,0,0]]").unwrap_err(), "ragged", 2, 6);
}

#[test]
fn lines_are_fences_between_cells() {
    for text in [
        "+--+--+--+\n   |     |\n+  +  +  +\n|     |\n+--+--+--+",
        "+---+---+---+\n| S |       |\n+   +   +   +\n|       | E |\n+---+---+---+",
        "+ +-+-+\n| |   |\n+ + + +\n|   | |\n+-+-+ +",
        "┌─┬───┐\n│S│   │\n│ │ ╷ │\n│   │T│\n└───┴─┘",
        "╔═══╦═══════╗\n║ A ║       ║\n║   ╵   ║   ║\n║       ║ B ║\n╚═══════╩═══╝",
        "╷ ┌───┐\n│ ╵ ╷ │\n└───┘ ╵",
        "   _ _\n| |   |\n|_ _| |",
    ] {
        assert_reads(text, |maze| (maze.rows(), maze.columns(), &*time(maze)) == (2, 3, "5"));
    }
    let off_the_lattice = read("+-----+\n|S |  |\n| |  E|\n+-----+").unwrap();
    assert_eq!(drawn(&off_the_lattice.maze), "#######/#S.#..#/#.#..T#/#######");
}

#[test]
fn two_gaps_in_the_border_are_the_ends() {
    assert_reads("# ###\n#   #\n### #\n#\n#####", |maze| drawn(maze) == "#S###/#...#/###.#/#...T/#####");
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "there are no files")]
fn a_level_can_name_a_pasted_map() {
    let level = "map = 'a.txt'\n[legend]\n'~' = { cost = 5 }";
    let maze = Maze::load(saved("pasted", &[("a.toml", level.as_bytes()), ("a.txt", b"#####\n#S~E#\n#  ##")])).unwrap();
    assert_eq!(time(&maze), "6");
}

#[test]
fn what_is_no_maze_is_told_what_it_looks_like() {
    let cases: [(&[u8], &str); 11] = [
        (br#"{"name": "game", "version": 1}"#, "like JSON; for the format `tiled`, it has no `tilewidth`"),
        (b"name: build\non:\n  push: {}", "like YAML; for the format `ros`, it has no `image`"),
        (b"[package]\nname = 'game'\nedition = '2024'", "like TOML"),
        (b"<svg xmlns='x'></svg>", "an SVG picture"),
        (b"<html><body></body></html>", "XML or HTML"),
        (b"#include <cstdio>\nint main() {\n  return 0;\n}", "a program"),
        (br"C:\Users\me\maze.txt", "a path"),
        (b"version 1\n0 arena.map 8 5 1 2 4 2 3.00\n0 arena.map 8 5 1 2 4 2 3.00", "a Moving AI scenario"),
        (b"Dear reader,\nthis is a letter.", "ordinary text"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"II*\0", "TIFF"),
    ];
    for (bytes, words) in cases {
        let error = read(bytes).expect_err(words);
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_wherever_they_would_be_read() {
    assert_points(&read(b"map = 'SkT'\nlegend.k.key = '\xba\xec'").unwrap_err(), "not UTF-8", 2, 17);
    assert_points(&read(b"\xc3\xd4\xb9\xac\nS.T").unwrap_err(), "not UTF-8", 1, 1);
    assert_points(&read(b"2 0\n.\xa1\xa1.\n..").unwrap_err(), "not UTF-8", 2, 2);
    assert_eq!(time(&read(b"map = 'S.T' # \xc3\xd4\xb9\xac").unwrap().maze), "2");
    assert_eq!(time(&read(b"\xd1\xf9\xc0\xfd\n2 0\n..\n..").unwrap().maze), "2");
    assert_points(&read(r#"map = "C:\Users\a.tmx""#).unwrap_err(), "backslash", 1, 12);
}

#[test]
fn moving_ai_water_is_a_region_of_its_own() {
    let maze: Maze = "type octile\nheight 2\nwidth 4\nmap\n..WW\n.WWW".parse().unwrap();
    let mut solver = Solver::new(&maze);
    solver.prepare_for(1000);
    let mut between =
        |start: [u32; 2], goal: [u32; 2]| solver.solve_between(start, goal).unwrap().time().map(|it| it.as_f64());
    assert_eq!([between([1, 1], [0, 2]), between([1, 0], [0, 1])], [Some(2.0); 2], "neither cuts the other's corner");
    assert_eq!([between([0, 1], [0, 2]), between([0, 2], [0, 1])], [None; 2]);
}

#[test]
fn the_caller_can_say_what_each_symbol_is() {
    let loader = Loader::new().wall("o").floor("#").start_symbol('x').goal_symbol('a');
    assert_eq!(drawn(&loader.read(&b"x#o\no#a"[..]).unwrap().maze), "S.#/#.T");
    assert_eq!(drawn(&read("#\tS\t\n\t\tT").unwrap().maze), "#S./..T");
    assert_eq!(drawn(&read("0 0 0 0\n1 1 1 0\n0 0 1 0\n0 0 1 0").unwrap().maze), "####/S..#/##.#/##T#");
    assert!(read("#####\nS...x\n#####").unwrap_err().message().contains("trap"));
}

#[test]
fn a_sokoban_collection_has_levels_by_title_and_by_number() {
    let text = "My set\n\n; First\n#####\n#@$.#\n#####\n\n  ####\n###  #\n#. $+#\n# $  #\n######\nTitle: Bend\nAuthor: A\n\n6#|#.$-@#|6#\n";
    assert_eq!(read(text).unwrap_err().levels(), ["First", "Bend", "#3"]);
    let letters = |name: &str| {
        let maze = Loader::new().level(name).read(text.as_bytes()).unwrap().maze;
        maze.solve().unwrap().route().map(|route| maze.replay(route).unwrap().lurd().unwrap())
    };
    assert_eq!([letters("first"), letters("3"), letters("Bend")], [Some("R".into()), Some("lL".into()), None]);
    assert_eq!(read("#######\n#@..$.#\n#...T.#\n#######").unwrap().format, Format::Map);
}

#[test]
fn sokoban_titles_stay_with_their_boards_and_a_slip_is_refused() {
    let [one, two] = ["#####\n#@$.#\n#####\n", "######\n#@ $.#\n######\n"];
    for text in [
        format!("Title: A\n{one}\nTitle: B: b\n{two}"),
        format!("Title: Set\n\n{one}Title: A\n\n{two}Title: B: b\n"),
        format!("{one}; A\n\n{two}; B: b\n"),
        format!("; Set\n\nA\n\n{one}Author: C\n\nB: b\n\n{two}"),
    ] {
        assert_eq!(read(&text).unwrap_err().levels(), ["A", "B: b"], "{text}");
    }
    assert_points(&read("#####\n#@$.#\n#$x.#\n#####").unwrap_err(), "`x`", 3, 3);
}

#[test]
fn floor_is_never_cropped_or_taken_for_wall_in_silence() {
    for (text, expected) in
        [("S,#,T\n,,", "4"), ("S,#,\n#,#,\nT,,", "-1"), ("S□■\n□□■\n□□T", "4"), ("11111\n1S1T1\n1...1\n11111", "4")]
    {
        assert_eq!(time(&read(text).unwrap().maze), expected, "{text}");
    }
    for text in ["S#T \n # #\n    ", "wwwww\nwScEw\nwcccw\nwwwww"] {
        assert!(read(text).and_then(|it| it.maze.solve()).is_err(), "{text}");
    }
}
