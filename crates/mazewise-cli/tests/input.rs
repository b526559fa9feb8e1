//! What the program does with its input.

mod common;

use common::mazewise;

#[test]
fn bad_input_exits_2_and_points_at_the_place() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "the input is empty (line 1, column 1)"),
        (b"2 1\n..\n.\x1b", "unknown symbol `\u{fffd}` (line 3, column 2)"),
        (b"\x7fELF\0\xff", "binary data, not text (line 1, column 5)"),
        (b"30000 1\n", "promises 30000 rows"),
        (b"# none\nmap = '..T'", "the maze has no start (line 2, column 7)"),
        (b"P5 99999 99999 255\n", "too large"),
    ];
    for (input, words) in cases {
        let run = mazewise(&["solve"], input);
        assert_eq!((run.status, &*run.stdout), (2, ""));
        assert!(run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let run = mazewise(&["solve", "absent.txt"], "");
    assert!(run.status == 2 && run.stderr.contains("absent.txt"), "{run:?}");
}

#[test]
fn an_image_comes_from_a_file_or_a_pipe() {
    let image = std::fs::read(common::repository().join("examples/office.png")).unwrap();
    let run = mazewise(&["solve", "--pixels-per-cell", "8"], image);
    assert_eq!(run.stdout, "21\n");
    assert!(run.stderr.contains("note: the start is the mark at [3, 2]"), "{run:?}");
    assert_eq!(mazewise(&["solve", "examples/office.png", "--pixels-per-cell", "8", "--size", "4"], "").stdout, "-1\n");
    let grey = |flags: &[&str]| {
        mazewise(&[&["solve", "--start", "0,0", "--goal", "0,2"], flags].concat(), "P2 3 1 255 254 205 254")
    };
    assert_eq!([grey(&[]).stdout, grey(&["--threshold", "128"]).stdout], ["-1\n", "2\n"]);
}

#[test]
fn a_tiled_map_says_what_was_used_and_keeps_rows_and_columns() {
    let run = mazewise(&["solve", "examples/cellar.tmx", "--json"], "");
    assert_eq!((&run.json()["time"], &run.json()["path"][11]), (&11.into(), &serde_json::json!([3, 10])));
    assert!(run.stderr.contains("start from `name = \"player\"`, at [1, 1] (x 1, y 1 in Tiled)"), "{run:?}");
}
