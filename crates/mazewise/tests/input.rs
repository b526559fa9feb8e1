//! The text formats as people save them, and the errors for those that are wrong.

mod reading;

use std::io::Read;

use mazewise::{Diagonals, Format, Loader, Maze, MazeBuilder, ScenarioRow, Time};
use reading::{assert_points, drawn, read, saved, time};

const TRAPS: &str = "5 3\n...XX\n##%#.\n...#.\n.###.\n.....\n";
const SHRINK: &str = "6 2\n++++++\n++++++\n++++++\n++++++\n++++++\n+++++*\n";
const REST: &str = "3 4\nS.#\n...\n#.T\n";
const BARE: &str = "S.a#\n.X.A\n19.T\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const LEVEL: &str = "map = '''\nS.~\n.XT\n'''\ndeadline = 9\n[legend]\n'~' = { cost = 12 }\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn assert_same(clean: &str, untidy: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(untidy.as_ref());
    let (clean, untidy) = (read(clean).unwrap(), read(&untidy).unwrap_or_else(|error| panic!("{shown:?}: {error}")));
    assert_eq!((clean.format, clean.maze.to_level()), (untidy.format, untidy.maze.to_level()), "{shown:?}");
}

#[test]
fn every_format_reads_as_it_is_saved() {
    for clean in [TRAPS, SHRINK, REST, BARE, MOVING_AI, LEVEL] {
        for ending in ["\r\n", "\n\n", " \t\n", "\n   ", "\r\n\r\n", "\u{a0}\n", "\n\u{3000}"] {
            assert_same(clean, clean.replace('\n', ending));
        }
        assert_same(clean, clean.trim_end());
        assert_same(clean, clean.replace(' ', "\u{a0}"));
        assert_same(clean, format!("\u{feff}{clean}"));
        assert_same(clean, format!("\n \n{clean}\n\n"));
        assert_same(clean, format!("# My first maze\n{clean}"));
        assert_same(clean, utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes));
        assert_same(clean, utf16(clean, u16::to_be_bytes));
    }
}

#[test]
fn contest_mazes_read_as_they_are_typed() {
    for clean in [TRAPS, SHRINK, REST] {
        let (header, rows) = clean.split_once('\n').unwrap();
        for space in [" ", "\t", "\u{3000}"] {
            assert_same(clean, format!("{header}\n{}", rows.replace("", space)));
        }
        assert_same(clean, clean.replacen(' ', "\n", 1));
        assert_same(clean, clean.to_lowercase());
        for title in ["Sample Input 1", "样例输入", "P8673", "P2", "n = 5, k = 3", "type A", "# 1", "Input:"] {
            assert_same(clean, format!("{title}\n{clean}"));
            assert_same(clean, format!("{title}\n{}", clean.replacen(' ', "\n", 1)));
        }
    }
}

/// Gives one byte at a time, and panics past the end, where a terminal would wait.
struct Typed<'a>(&'a [u8]);

impl Read for Typed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        assert!(!self.0.is_empty(), "read past the last row");
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn a_typed_maze_needs_no_end_of_file() {
    for text in [TRAPS, SHRINK, REST, "1 0\n.\n", "1\n1\nS\n", "Title\n2\n1\n..\n..\n"] {
        let typed = Loader::new().interactive(true).read(Typed(text.as_bytes())).unwrap();
        assert_eq!(time(&typed.maze), time(&text.parse().unwrap()));
    }
}

#[test]
fn formats_are_told_apart() {
    let cases = [
        (TRAPS, Format::Traps),
        (SHRINK, Format::Shrink),
        (REST, Format::Rest),
        ("2 0\n..\n..", Format::Traps),
        ("1\n5\n.", Format::Traps),
        ("111\n191\nS.T", Format::Map),
        ("1 1\n1 9\nS T", Format::Map),
        ("12\n34", Format::Map),
        ("S.T", Format::Map),
        ("# note\nclimbs = 1\n\"map\" = 'S#T'", Format::Level),
        (MOVING_AI, Format::MovingAi),
    ];
    for (text, format) in cases {
        assert_eq!(read(text).unwrap().format, format, "{text}");
    }
    let forced = |format| Loader::new().format(format).read("2 3\nS.\n.T".as_bytes());
    assert_eq!(drawn(&forced(Format::Map).unwrap().maze), "23/S./.T");
    assert_points(&forced(Format::Traps).unwrap_err(), "doesn't belong", 2, 1);
}

#[test]
fn wrong_contest_mazes_are_pointed_at() {
    let cases = [
        ("", "empty", 1, 1),
        (" \n\n", "empty", 1, 1),
        ("3 1\n...\n..\n...", "row 2 has 2 cells", 3, 3),
        ("3 1\n...\n....\n...", "row 2 has 4 cells", 3, 4),
        ("2 1\n..\n..\n\n..", "more after", 5, 1),
        ("3 1\n...\n...", "promises 3 rows", 1, 1),
        ("50000 1\n", "promises 50000 rows", 1, 1),
        ("2 1\n..\n.?", "unknown symbol `?`", 3, 2),
        ("2 1\n..\n.+", "mixed", 3, 2),
        ("3 1\n+++\n+#+\n+++", "doesn't belong", 3, 2),
        ("2 1\nSX\n.T", "doesn't belong", 2, 2),
        ("2 1\nSS\n.T", "a second `S`", 2, 2),
        ("2 1\nS.\n..", "no `T`", 1, 1),
        ("2 1\n++\n++", "at least 3", 1, 1),
        ("2 -1\n..\n..", "negative", 1, 3),
        ("-2 1\n..\n..", "negative", 1, 1),
        ("0 1\n", "empty", 1, 1),
        ("2 99999999999999999999\n..\n..", "too large", 1, 3),
        ("4000000000 1\n..", "too large", 1, 1),
        ("2 1.5\n..\n..", "not a whole number", 1, 3),
        ("2 k\n..\n..", "not a whole number", 1, 3),
        ("2\n..\n..", "lacks a number", 1, 2),
        ("2 2 1\n..\n..", "more than two", 1, 5),
        ("3 3 1\n...\n...\n...", "more than two", 1, 5),
        ("ab\0cd", "binary", 1, 3),
        ("2 1\n..\n.\0", "binary", 3, 2),
    ];
    for (text, words, line, column) in cases {
        assert_points(&read(text).expect_err(text), words, line, column);
    }
}

#[test]
fn wrong_levels_are_pointed_at() {
    let cases = [
        ("map = 'S.T'\ndeadlin = 3", "did you mean `deadline`?", 2, 1),
        ("mpa = 'S.T'", "did you mean `map`?", 1, 1),
        ("type = 1\nmap = 'S.T'", "unknown key `type`", 1, 1),
        ("map = 'S.T'\n[body]\nsize = [1]", "did you mean `sizes`?", 3, 1),
        ("map = 'S.T'\n[body]\nclimbs = 1", "move it up", 3, 1),
        ("map = 'S.T'\ndiagonals = 'octil'", "did you mean `octile`?", 2, 13),
        ("map = '''\nS..\n.?T\n'''", "unknown symbol `?`", 3, 2),
        ("map = '''\r\nS..\r\n...\r\n.?T\r\n'''", "unknown symbol `?`", 4, 2),
        ("map = \"S..\\n\\u002e?T\"", "unknown symbol `?`", 1, 19),
        ("map = '''\nS..\n..\n..T\n'''", "ragged", 3, 3),
        ("map = ''", "empty", 1, 8),
        ("map = 'SST'", "two starts", 1, 9),
        ("map = '#.T'\nstart = [0, 0]", "on a wall", 2, 9),
        ("map = 'S.#'\ngoal = [0, 2]", "on a wall", 2, 8),
        ("map = 'S..'\ngoal = [2, 0]", "1 row and 3 columns", 2, 8),
        ("map = 'S.T'\n[[patrol]]\npath = [[0, 1], [0, 3]]", "off the map", 3, 17),
        ("map = 'S.T'\n[[patrol]]\npath = []", "empty path", 3, 8),
        ("map = 'S.T'\n[body]\nsizes = []", "0 entries", 3, 9),
        ("map = 'S.T'\n[body]\nsizes = [1, 3]\nevery = 1", "don't decrease", 3, 9),
        ("map = 'S.T'\n[body]\nsizes = [2]\nfinish_size = 1", "never gets below", 4, 15),
        ("map = 'S.T'\nclimbs = -1", "can't be -1", 2, 10),
        ("map = 'S.T'\nclimbs = 1\n[body]\nsizes = [2]", "size 1", 2, 10),
        ("map = 'S.T'\ndeadline = 2.5", "whole number", 2, 12),
        ("map = 'S.T'\ndeadline = nan", "NaN", 2, 12),
        ("map = 'S%T'", "[shield]", 1, 9),
        ("map = 'S%T'\ndiagonals = 'octile'\n[shield]\nticks = 1", "clash", 2, 13),
        ("map = 'S~T'\n[legend]\n'~' = { cost = -1 }", "a cost is -1", 3, 16),
        ("map = 'S~T'\n[legend]\n'~' = { cost = -1.5 }", "a cost is -1.5", 3, 16),
        ("map = 'S~T'\n[legend]\n'~' = { pulse = [] }", "0 entries", 3, 17),
        ("map = 'S~T'\n[legend]\n'~' = { key = 'a', door = 'a' }", "only one of", 3, 27),
        ("map = 'S.T'\n[legend]\n'~~' = 'wall'", "not one symbol", 3, 1),
        ("map = 'S.T'\n[image]\nthreshold = 1", "no use", 2, 1),
        ("map = 'absent.map'", "can't read absent.map", 1, 7),
        ("map = S.T", "quote", 1, 7),
        ("S.T\n.?.", "unknown symbol `?`", 2, 2),
        ("S.T\n..\n...", "ragged", 2, 3),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.x", "unknown symbol `x`", 6, 2),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.", "1 cells", 6, 2),
        ("type octile\nheight 50000\nwidth 50000\nmap\n..", "1 rows follow", 4, 1),
        ("type octile\nheight 999999\nwidth 2\nmap\n..", "too large", 4, 1),
        ("type hex\nheight 1\nwidth 1\nmap\n.", "`hex`", 1, 6),
    ];
    for (text, words, line, column) in cases {
        assert_points(&read(text).expect_err(text), words, line, column);
    }
}

#[test]
fn a_missing_end_is_an_error_only_when_solving() {
    let path = saved("missing_end", &[("level.toml", b"climbs = 1\nmap = '..T'")]);
    let error = Maze::load(&path).unwrap().solve().unwrap_err();
    assert_points(&error, "no start", 2, 7);
    assert_eq!(error.path(), Some(&*path));
    assert_points(&read("S..").unwrap().maze.solve().unwrap_err(), "no goal", 1, 1);
    assert!(read(MOVING_AI).unwrap().maze.solve().unwrap_err().help().contains("S is swamp"));
}

#[test]
fn zeros_and_a_door_without_a_key_are_allowed() {
    let level = "map = 'S%AT'\ndeadline = 0\n[body]\nevery = 0\n[shield]\nticks = 0\n[energy]\ncapacity = 0";
    assert_eq!(time(&level.parse().unwrap()), "-1");
}

#[test]
fn flags_override_keys_which_override_symbols() {
    let level = "map = 'SS..T.T'\nstart = [0, 2]\ngoal = [0, 5]";
    assert_eq!(drawn(&level.parse().unwrap()), "..S..T.");
    assert_eq!(drawn(&Loader::new().start([0, 3]).goal([0, 0]).read(level.as_bytes()).unwrap().maze), "T..S...");
}

#[test]
fn a_level_can_name_a_moving_ai_map() {
    let level = b"map = 'maps/a.map'\nstart = [0, 0]\ngoal = [1, 3]\ncorners = 'squeeze'";
    let maze = Maze::load(saved("named_map", &[("a.toml", level), ("maps/a.map", MOVING_AI.as_bytes())])).unwrap();
    assert_eq!((&*drawn(&maze), &*time(&maze)), ("S..#/###T", "3.414213562"));
}

#[test]
fn scenario_rows_are_x_then_y() {
    let text = "\u{feff}version 1.0\r\n\r\n0\tmy maps/a.map\t8\t5\t1\t2\t3\t4\t2.83\r\n1 a.map 8 5 7 0 7 0 0";
    let rows = ScenarioRow::read_all(text.as_bytes()).unwrap();
    let first = &rows[0];
    assert_eq!((rows.len(), first.line, first.rows, first.columns), (2, 3, 5, 8));
    assert_eq!((first.start, first.goal, first.length), ([2, 1].into(), [4, 3].into(), 2.83));
    for (row, words, column) in
        [("0 a 8 5 1 2 3", "fewer", 1), ("0 a 8 5 -1 2 3 4 5", "`-1`", 9), ("0 a 8 5 1 2 3 4 x", "`x`", 17)]
    {
        assert_points(&ScenarioRow::read_all(format!("version 1\n{row}").as_bytes()).unwrap_err(), words, 2, column);
    }
}

#[test]
fn lengths_match_to_the_last_digit_written() {
    let matches = |length: &str, time: Time| {
        ScenarioRow::read_all(format!("0 a 1 1 0 0 0 0 {length}").as_bytes()).unwrap()[0].matches(time)
    };
    let octile = |straight: u32, diagonal: u32| {
        let open = MazeBuilder::new(500, 500).unwrap().diagonals(Diagonals::Octile).start([0, 0]);
        open.goal([diagonal, diagonal + straight]).build().unwrap().solve().unwrap().time().unwrap()
    };
    // 378.764502, or 378.764498 in single precision.
    assert!(["378.764", "378.765"].iter().all(|length| matches(length, octile(243, 96))));
    assert!(!matches("378.763", octile(243, 96)) && !matches("1.41421354", octile(0, 1)));
    // 100 + 300√2 = 524.264068712, or 524.2640686 with √2 cut to 9 decimals.
    let time = octile(100, 300);
    for right in ["524.26406871", "524.26406860", "524.264", "524.26", "5.24264e2"] {
        assert!(matches(right, time), "{right}");
    }
    for wrong in ["524.26406872", "524.26406861", "524.26406890", "524.265", "524.27", "524.25", "524"] {
        assert!(!matches(wrong, time), "{wrong}");
    }
    assert!(matches("7", 7.into()) && !matches("8", 7.into()) && !matches("7.00000001", 7.into()));
}

#[test]
fn a_row_is_never_taken_for_a_title() {
    for (map, expected) in [("xxaxx\nS..AT", "6"), ("xxTxx\nS....\n....T", "3"), ("xxSxx\n....T", "3")] {
        assert_eq!(time(&read(map).unwrap().maze), expected, "{map}");
    }
    for typo in [".www.\nS###T", "#wwT#\n#S..#"] {
        assert_points(&read(typo).unwrap_err(), "unknown symbol `w`", 1, 2);
    }
    for title in ["Hills", "# Maze", "Test", "Level 1"] {
        let titled = read(format!("{title}\nS...T")).unwrap();
        assert_eq!((drawn(&titled.maze), titled.notes.len()), ("S...T".into(), 1), "{title}");
    }
}

#[test]
fn a_badly_pasted_contest_maze_is_told_its_own_fault() {
    assert_points(&read("３ ２\n.X.\n%#.\n##.").unwrap_err(), "half-width digits", 1, 1);
    assert_points(&read("输入 #1\n复制\n3 2\n.X.\n%#.\n##.").unwrap_err(), "more than one line above", 2, 1);
    assert_points(&read("3 2 .X. %#. ##.").unwrap_err(), "a line of its own", 1, 5);
}

#[test]
fn other_sizes_must_still_shrink_to_finish() {
    let level = "map = '''\n.....\n.S.T.\n.....\n'''\n[body]\nsizes = [3, 1]\nevery = 5\nfinish_size = 1";
    assert_eq!(time(&Loader::new().sizes([3, 2]).read(level.as_bytes()).unwrap().maze), "5");
}

#[test]
fn a_value_that_is_no_word_is_told_the_words() {
    assert_points(&read("map = 'ST'\ndiagonals = true").unwrap_err(), "`none`, `tick`, `octile`", 2, 13);
}

/// A level whose one patrol has `odd` amid a hundred cells, on line 54.
fn long_patrol(odd: &str) -> String {
    let cells = "[1, 0], # west\n".repeat(50);
    format!("map = \"S.T\\n...\"\n[[patrol]]\npath = [\n{cells}{odd},\n{cells}]\n")
}

#[test]
fn a_long_list_reads_the_same_however_it_is_spelled() {
    for odd in ["[0x1, +2]", "[ 1 ,\r\n2, ]", "[1,\u{a0}2]"] {
        assert_same(&long_patrol("[1, 2]"), long_patrol(odd));
    }
    let level = "map = 'S^...'\ngoal = [[0, 4], [0, 3], [0, 2], [0, 4]]\nlegend.'^'.pulse = [1, true, 1, false, 0]";
    assert_same(level, level.replace("[0,", "[+0,").replace("[1, true, 1,", "[+1, true, +1,"));
    assert_eq!(time(&read(level).unwrap().maze), "4");
}

#[test]
fn an_error_in_or_after_a_long_list_is_pointed_at() {
    for (odd, words, column) in [
        ("[7, 0]", "is off the map", 1),
        ("[1, 4294967296]", "`path` can't be 4294967296", 5),
        ("[1, true]", "`path` can't be true", 5),
        ("[1, -1]", "`path` can't be -1", 5),
        ("[1, 0, 0, 0, 0]", "`path` can't be [1, 0, 0, 0, 0]", 1),
        ("5", "`path` can't be 5", 1),
        ("[1, 0] [1, 0]", "missing comma", 8),
    ] {
        assert_points(&read(long_patrol(odd)).unwrap_err(), words, 54, column);
    }
    assert_points(&read(long_patrol("[1, 0]") + "pth = 1").unwrap_err(), "unknown key `pth`", 106, 1);
    assert_points(&read("map = 'S'\nlegend.x.pulse = [1, 0, 1, 2, 0]").unwrap_err(), "1 for on", 2, 28);
    assert_points(&read("goal = [[0, 0], [0, 0], [0, 0], [0, 0]]\nmap = 'S?'").unwrap_err(), "symbol `?`", 2, 9);
}

#[test]
fn a_level_has_the_same_limits_on_patrols_as_the_builder() {
    for (patrols, cells, is_allowed) in [(100_000, 100, true), (100_001, 1, false), (1, 10_000_001, false)] {
        let built = MazeBuilder::new(1, 2).unwrap().patrols(vec![vec![[0, 1]; cells]; patrols]).build();
        let patrol = format!("[[patrol]]\npath = [{}]\n", "[0,1],".repeat(cells));
        let loaded = read(format!("map = '..'\n{}", patrol.repeat(patrols)));
        assert_eq!([built.is_ok(), loaded.is_ok()], [is_allowed; 2], "{patrols} of {cells}");
        if let (Err(built), Err(loaded)) = (built, loaded) {
            assert_points(&loaded, &built.to_string(), 2, 1);
        }
    }
}

#[test]
fn the_most_patrol_cells_load_in_little_memory() {
    let level = format!("map = '..'\n[[patrol]]\npath = [{}]\n", "[0, 1], ".repeat(10_000_000));
    let memory = allocation_counter::measure(|| assert!(read(&level).is_ok()));
    // The whole TOML tree would take 3.6 GB.
    assert!(memory.bytes_max < 600_000_000, "{} bytes", memory.bytes_max);
}
