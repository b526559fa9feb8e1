//! `mazewise show`, in the terminal and in each kind of file. The page's behaviour is tested in `tests/page`.

mod common;

use std::process::Command;

use common::{PROGRAM, Run, mazewise, repository};

const KINDS: [&str; 4] = ["svg", "png", "gif", "html"];
const ROUTE_BLUE: [u8; 3] = [0x00, 0x66, 0xb2];

fn text(maze: &str, flags: &[&str]) -> String {
    let run = mazewise(&[&["show"], flags].concat(), maze);
    assert_eq!(run.status, 0, "{run:?}");
    run.stdout
}

/// Saves over a file that holds `old`, and returns what it then holds.
fn try_save(maze: &str, flags: &[&str], kind: &str) -> (Run, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("picture.{kind}"));
    std::fs::write(&path, "old").unwrap();
    let run = mazewise(&[&["show", "-o", path.to_str().unwrap()], flags].concat(), maze);
    (run, std::fs::read(path).unwrap())
}

fn save(maze: &str, flags: &[&str], kind: &str) -> Vec<u8> {
    let (run, bytes) = try_save(maze, flags, kind);
    assert_eq!((run.status, run.stdout.as_str()), (0, ""), "{kind}: {run:?}");
    bytes
}

fn svg_words(svg: &[u8]) -> Vec<String> {
    let document = roxmltree::Document::parse(str::from_utf8(svg).unwrap()).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

fn png_pixels(file: &[u8]) -> Vec<[u8; 3]> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.as_chunks().0.to_vec()
}

fn gif_frames(file: &[u8]) -> usize {
    gif::DecodeOptions::new().read_info(file).unwrap().into_iter().map(Result::unwrap).count()
}

fn open_maze(rows: usize, columns: usize) -> String {
    let mut map = format!("{}\n", ".".repeat(columns)).repeat(rows);
    map.replace_range(map.len() - 2..map.len() - 1, "T");
    map.replacen('.', "S", 1)
}

#[test]
fn a_pipe_gets_the_map_the_legend_and_the_timeline_as_plain_text() {
    let expected = "\
The best route takes 6 ticks.

  0 1 2 3 4 5 6
0 S>%>*>X>a>A>T

S start   T goal   >v<^ route   *> shielded   X trap   % shield   a key a   A door A

time  cell    the walker
   0  [0, 0]  starts
   1  [0, 1]  picks up a shield for 2 ticks
   3  [0, 3]  crosses a trap under its shield
   4  [0, 4]  picks up key a
   5  [0, 5]  opens door A
   6  [0, 6]  finishes
";
    assert_eq!(text("map = 'S%.XaAT'\n[shield]\nticks = 2", &[]), expected);
    assert_eq!(text("map = 'S%.XaAT'\n[shield]\nticks = 2", &["--play"]), expected);
}

#[test]
fn colour_changes_no_character_and_no_color_turns_it_off() {
    let show = |variables: &[&str]| {
        let mut command = Command::new(PROGRAM);
        command.args(["show", "examples/gauntlet.toml"]).current_dir(repository()).env_remove("NO_COLOR");
        String::from_utf8(command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout).unwrap()
    };
    let lines = |text: &str| text.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
    let (coloured, plain) = (show(&["CLICOLOR_FORCE"]), show(&["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(lines(&anstream::adapter::strip_str(&coloured).to_string()), lines(&plain));
}

#[test]
fn a_given_route_is_drawn_up_to_its_broken_rule() {
    let drawing = text("S.#T\n....", &["--route", "RRR"]);
    assert!(drawing.starts_with("This route is invalid: at time 1, `right`"), "{drawing}");
    assert!(drawing.contains("0 S>. !!T\n"), "{drawing}");
}

#[test]
fn a_soft_lock_is_drawn_or_said_to_be_absent() {
    let drawing = text("map = '.AaSAT'\nconsume_keys = true", &["--softlock"]);
    assert!(drawing.starts_with("A soft-lock: stuck at time 2 on [0, 1]"), "{drawing}");
    assert!(drawing.contains("0 : !!a<S<AxT\n") && drawing.contains("x "), "{drawing}");

    let tiring = "map = '.S.T'\n[energy]\ncapacity = 2";
    assert!(text(tiring, &["--softlock"]).starts_with("There is no soft-lock, unless"));
    assert!(text(tiring, &["--softlock", "--strict"]).starts_with("A soft-lock: stuck at time 1"));
}

#[test]
fn with_no_route_it_draws_the_reason_and_what_can_be_reached() {
    let drawing = text("S.A.aT", &[]);
    assert!(drawing.starts_with("There is no route: key a lies behind door A"), "{drawing}");
    assert!(drawing.contains("0 S = A . a T\n"), "{drawing}");
}

#[test]
fn a_map_without_ends_is_drawn_alone() {
    let run = mazewise(&["show"], "..#");
    assert!(run.status == 0 && run.stdout.contains("0 . . ##\n") && run.stderr.contains("no start"), "{run:?}");
}

#[test]
fn a_large_map_is_scaled_with_a_word_unless_all_is_asked_for() {
    let maze = open_maze(3, 500);
    let scaled = text(&maze, &[]);
    assert!(scaled.contains("each cell here is 1×3 of the maze's") && scaled.lines().all(|line| line.len() < 408));
    assert!(text(&maze, &["--full"]).lines().any(|line| line.starts_with("2 ") && line.len() == 1001));
}

#[test]
fn pictures_tell_the_waits_and_sizes_even_of_a_billion_ticks() {
    let maze = std::fs::read_to_string(repository().join("examples/rest.txt")).unwrap();
    let maze = maze.replacen("9 5", "9 1000000000", 1);
    let words = svg_words(&save(&maze, &[], "svg"));
    for expected in ["The best route takes 2000000008 ticks.", "rest 1000000000", "1×1 at time 2000000000", "body"] {
        assert!(words.iter().any(|word| word == expected), "{expected} is not in {words:?}");
    }
    assert!((20..200).contains(&gif_frames(&save(&maze, &[], "gif"))));
}

#[test]
fn a_png_has_route_where_there_is_one() {
    let blue = |flags: &[&str]| {
        png_pixels(&save("S.......T", flags, "png")).iter().filter(|&&pixel| pixel == ROUTE_BLUE).count()
    };
    assert!(blue(&[]) > blue(&["--route", "right*4"]) + 3000);
}

#[test]
fn odd_shapes_are_drawn_in_every_format() {
    let squares = [open_maze(2, 2), open_maze(1, 3000), open_maze(3000, 1)];
    let others = ["1 0\nS", "#", "S#T", "2 0\n..\n.#", "map = 'ST'\n[body]\nsizes = [99]"];
    for maze in squares.iter().map(String::as_str).chain(others) {
        let [svg, png, gif, html] = KINDS.map(|kind| save(maze, &[], kind));
        assert!(!svg_words(&svg).is_empty() && !png_pixels(&png).is_empty() && gif_frames(&gif) > 0);
        assert!(html.starts_with(b"<!doctype html>"));
    }
}

#[test]
fn names_stay_text() {
    let level = r#"map = "SkT"
        legend.k = { key = "<b>&\u001b[2J\uffff红" }"#;
    let flags = ["--title", "</svg>\x07"];
    let words = svg_words(&save(level, &flags, "svg"));
    assert!(words.contains(&"</svg>\u{fffd}".into()) && words.contains(&"key <b>&\u{fffd}[2J\u{fffd}红".into()));
    assert!(!text(level, &flags).contains(['\x1b', '\x07']));
    let page = String::from_utf8(save(level, &flags, "html")).unwrap();
    assert!(!page.contains("<b>") && page.contains("<h1>&lt;/svg&gt;"));
}

#[test]
fn a_refusal_points_to_other_formats_and_leaves_the_file_whole() {
    let cases = [
        (open_maze(501, 500), "svg", "save it as .png or .html"),
        (open_maze(301, 300), "gif", "save it as .html or .png"),
        ("S.T".into(), "jpg", "end the name with .svg, .png, .gif or .html"),
        ("S.?T".into(), "PNG", "`?`"),
    ];
    for (maze, kind, help) in cases {
        let (run, bytes) = try_save(&maze, &[], kind);
        assert!(run.status == 2 && run.stderr.contains(help) && bytes == b"old", "{run:?}");
    }
    let run = mazewise(&["show", "-o", "no/such/folder.svg"], "S.T");
    assert!(run.status == 2 && run.stderr.contains("can't write no/such/folder.svg"), "{run:?}");
}

#[test]
fn every_format_draws_the_tiles_that_move_count_and_change() {
    let example = |name: &str| std::fs::read_to_string(repository().join(format!("examples/{name}.toml"))).unwrap();
    for (name, labels) in [
        ("dungeon", &["link cellar", "lever red", "needs red", "one way"][..]),
        ("ice-cave", &["ice", "gives gems"]),
        ("block-puzzle", &["block", "plate weight"]),
        ("fire-escape", &["fire", "reached by the fire", "fence", "gives cat"]),
        ("speed-pickup", &["conveyor", "gives boost"]),
    ] {
        let level = example(name);
        let words = svg_words(&save(&level, &[], "svg"));
        let text = text(&level, &[]);
        assert!(
            labels.iter().all(|&label| words.iter().any(|word| word == label) && text.contains(label)),
            "{words:?}"
        );
        assert!(gif_frames(&save(&level, &[], "gif")) > 10);
    }
}
