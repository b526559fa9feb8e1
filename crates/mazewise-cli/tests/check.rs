//! `mazewise check`, as a game's CI uses it.

mod common;

use common::{Run, folder_of, mazewise, mazewise_in};
use serde_json::json;

/// The key and its door are the only way through, unless the top row is open.
fn dungeon(top: &str, tables: &str) -> String {
    format!("map = \"{top}\\nS.G.T\\ng####\"\n[legend]\ng = {{ key = 'gold' }}\nG = {{ door = 'gold' }}\n{tables}")
}

fn check(level: &str) -> Run {
    mazewise(&["check", "--json"], level)
}

#[test]
fn a_level_fails_what_it_expects_in_vain() {
    let expect = "[expect]\ntime = [5, 6]\nmust_visit = ['g', [1, 2]]\nreach_all = true";
    assert_eq!(check(&dungeon("#####", expect)).json()["passed"], true);

    let run = check(&dungeon("#...#", expect));
    let bypasses = run.json()["unmet"].clone();
    assert_eq!((run.status, &bypasses[0]["kind"], &bypasses[1]["cell"]), (1, &json!("must_visit"), &json!([1, 2])));
    assert_eq!(bypasses[0]["route"], "right up right*2 down right");

    let without_door = dungeon("#####", expect).replace("S.G.T", "S...T");
    assert_eq!(check(&without_door).json()["unmet"][0]["kind"], "time");
    assert_eq!(mazewise(&["solve"], &without_door).stdout, "4\n");
    assert!(mazewise(&["show", "--bypass"], &without_door).stdout.contains("`g` can be skipped"));
}

#[test]
fn a_wrong_expectation_is_pointed_at() {
    for (table, words) in [
        ("[expect]\ntime = [6, 5]", "the least and then the most"),
        ("[expect]\nmust_visit = ['?']", "means nothing"),
        ("[expect]\nmust_visit = [[0, 0]]", "is a wall"),
        ("[expect]\nmust_visit = [[9, 0]]", "off the map"),
        ("[expect]\nreach_al = true", "`reach_all`?"),
        ("[accept]\nwasting = ['bombs']", "not in `[counters]`"),
    ] {
        let run = mazewise(&["check"], dungeon("#####", table));
        assert!(run.status == 2 && run.stderr.contains(words) && run.stderr.contains("line 6"), "{run:?}");
    }
}

#[test]
fn every_way_to_get_stuck_is_listed_unless_it_is_accepted() {
    let level = "map = \".AaSAT\\n##A###\\n##.###\"\nconsume_keys = true\n";
    let report = check(level).json();
    assert_eq!((report["softlocks"].as_array().unwrap().len(), &report["softlocks"][0]), (2, &report["softlock"]));
    assert_eq!(check(&format!("{level}[accept]\nat = [[0, 1]]")).json()["softlock"]["route"], "left down");
    assert_eq!(check(&format!("{level}[accept]\nat = ['A']")).status, 0);
    let second = mazewise(&["show", "--softlock", "--way", "2"], level);
    assert!(second.stdout.contains(report["softlocks"][1]["message"].as_str().unwrap().split(':').next().unwrap()));

    let shield = "map = '..%S..XT'\n[shield]\nticks = 4\n";
    assert_eq!([check(shield).status, check(&format!("{shield}[accept]\nwasting = ['shields']")).status], [1, 0]);
}

#[test]
fn what_a_level_expects_and_accepts_is_converted_with_it() {
    let tables =
        "[counters]\nbombs = 1\n[expect]\ntime = 6\nmust_visit = 'g'\n[accept]\nat = [1, 1]\nwasting = 'bombs'";
    let converted = mazewise(&["convert"], dungeon("#...#", tables)).stdout;
    assert!(
        converted.contains("time = [6, 6]\nmust_visit = [[[2, 0]]]\n\n[accept]\nat = [[1, 1]]\nwasting = [\"bombs\"]")
    );
    assert_eq!(mazewise(&["convert"], &converted).stdout, converted);
}

/// One row of objects, each `name:class`, with `.` for nothing.
fn tiled(row: &str) -> String {
    let object = |(column, it): (usize, &str)| {
        let (name, class) = it.split_once(':').unwrap_or((it, ""));
        (it != ".")
            .then(|| format!(r#"<object name="{name}" type="{class}" x="{}" width="8" height="8"/>"#, 8 * column))
    };
    let objects: String = row.split(' ').enumerate().filter_map(object).collect();
    let width = row.split(' ').count();
    format!(
        r#"<map width="{width}" height="1" tilewidth="8" tileheight="8"><objectgroup>{objects}</objectgroup></map>"#
    )
}

#[test]
fn a_town_needs_no_goal() {
    let rules = "[expect]\nreach_all = true";
    let [open, sealed] = ["player . Ada:npc . :chest wall", "player . Ada:npc wall . Loot:chest"].map(tiled);
    let folder = folder_of(&[("open.tmx", &open), ("sealed.tmx", &sealed), ("rules.toml", rules)]);
    let run = mazewise_in(folder.path(), &["check", ".", "--rules", "rules.toml"], "");
    assert!(
        run.stdout.contains("open.tmx: it has no goal, and") && run.stdout.contains("1 passed, 1 failed"),
        "{run:?}"
    );
    assert!(run.stdout.contains("Loot") && !run.stdout.contains("Ada"), "{run:?}");
}

#[test]
fn one_rules_file_serves_a_folder() {
    let rules = "[[tiled]]\nclass = 'rock'\nis = 'wall'\n[[tiled]]\nclass = 'mud'\nis = { cost = 5 }\n";
    let [one, two] = ["start :mud goal :rock", "start . goal :rock"].map(tiled);
    let files = [
        ("maps/one.tmx", &*one),
        ("maps/deep/two.tmx", &two),
        ("maps/deep/two.toml", "map = 'two.tmx'\npace = 2"),
        ("maps/README.txt", "These are the levels of the game.\nPlease keep them tidy."),
        ("maps/package.json", r#"{"name": "game"}"#),
        ("maps/tiles.png", "not read"),
        ("maps/game.toml", rules),
        ("typo.toml", &rules.replace("mud", "mood")),
    ];
    let folder = folder_of(&files);
    let run = mazewise_in(folder.path(), &["check", "maps", "--rules", "maps/game.toml"], "");
    let expected = "ok    maps/deep/two.toml: best time 4\nok    maps/one.tmx: best time 6\nchecked 2: 2 passed, 0 failed; skipped 3 other files\n";
    assert_eq!((run.status, &*run.stdout.replace('\\', "/")), (0, expected));

    let run = mazewise_in(folder.path(), &["check", "maps", "--rules", "typo.toml", "--github"], "");
    assert!(run.status == 2 && run.stdout.contains("::error file=typo.toml,line=4,col=1::nothing on any"), "{run:?}");
}

#[test]
fn findings_are_annotations_and_warnings_can_fail() {
    let folder = folder_of(&[("a,b.toml", "map = '.AaSAT'\nconsume_keys = true"), ("bare.tmx", &tiled("start goal"))]);
    let run = mazewise_in(folder.path(), &["check", ".", "--github"], "");
    let annotations: Vec<_> = run.stdout.lines().filter(|line| line.starts_with("::")).collect();
    assert!(annotations[0].starts_with("::error file=a%2Cb.toml,title=best time 4%2C but"), "{run:?}");
    assert!(annotations[0].ends_with("%0Aroute: left*2") && annotations[1].starts_with("::warning file=bare.tmx::"));
    let status = |flags: &[&str]| mazewise_in(folder.path(), &[&["check", "bare.tmx"], flags].concat(), "").status;
    assert_eq!([status(&[]), status(&["--deny-warnings"])], [0, 1]);
}

#[test]
fn ends_can_be_names_or_points() {
    let map = tiled("Well . . Inn:house . :house");
    let solve = |flags: &str| mazewise(&Vec::from_iter(format!("solve {flags}").split(' ')), &map);
    assert_eq!(solve("--start well --goal Inn").stdout, "3\n");
    assert_eq!(
        solve("--start-xy 47,1 --goal Inn --json").json()["path_xy"],
        json!([[44.0, 4.0], [36.0, 4.0], [28.0, 4.0]])
    );
    assert!(solve("--start house --goal Well").stderr.contains("more than one"));
    assert!(solve("--start Pub --goal Well").stderr.contains("`Inn`, `Well`"));
    assert!(solve("--start-xy 48,1 --goal Well").stderr.contains("off the map"));
}

#[test]
fn annotations_name_files_from_the_workspace() {
    let folder = folder_of(&[("game/levels/shut.txt", "S#T"), ("game/levels/notes.md", "Some words")]);
    let mut command = std::process::Command::new(common::PROGRAM);
    command.args(["check", "levels", "--github"]).current_dir(folder.path().join("game"));
    let output = String::from_utf8(command.env("GITHUB_WORKSPACE", folder.path()).output().unwrap().stdout).unwrap();
    assert!(
        output.contains("::error file=game/levels/shut.txt,") && output.contains("skipped 1 other file"),
        "{output}"
    );
}

#[test]
fn only_a_flag_asks_the_easier_question() {
    let level = "tests/cases/verdicts/late-trap.toml";
    let [exact, eased] =
        [&["check", level, "--json"][..], &["check", level, "--json", "--eased"]].map(|it| mazewise(it, ""));
    assert_eq!(
        (exact.status, &exact.json()["eased"], eased.status, &eased.json()["eased"]),
        (1, &json!(false), 0, &json!(true))
    );
}

#[test]
fn each_level_of_a_collection_is_checked() {
    let folder = folder_of(&[("set.xsb", "; Easy\n#####\n#@$.#\n#####\n\n; Hopeless\n#####\n#@.$#\n#####\n")]);
    let run = mazewise_in(folder.path(), &["check", "."], "");
    assert!(run.stdout.contains("set.xsb (Easy): best time 1") && run.stdout.contains("1 passed, 1 failed"), "{run:?}");
    assert_eq!(mazewise_in(folder.path(), &["solve", "set.xsb", "--level", "1", "--json"], "").json()["lurd"], "R");
}
