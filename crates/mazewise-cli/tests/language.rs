//! Chinese for what a learner reads, and no change to what a judge or a program reads.

mod common;
mod planted;

use common::{Run, folder_of, mazewise, mazewise_in};

fn in_both(words: &[&str], input: &str) -> [Run; 2] {
    ["en", "zh"].map(|language| mazewise(&[&["--lang", language], words].concat(), input))
}

fn has_chinese(text: &str) -> bool {
    text.chars().any(|symbol| ('一'..='龥').contains(&symbol))
}

/// Two English words in a row, outside backticks, quotes and command lines.
fn english_in(text: &str) -> Option<String> {
    let code = regex_lite::Regex::new(r#"`[^`]*`|"[^"]*"|(source <\()?mazewise .*|GitHub Actions"#).unwrap();
    let words = regex_lite::Regex::new("[A-Za-z][a-z]+ [a-z]{2,}|(?m)^[A-Z][a-z]+:").unwrap();
    words.find(&code.replace_all(text, "")).map(|found| found.as_str().into())
}

fn sorted_numbers(text: &str) -> Vec<&str> {
    let mut numbers: Vec<_> = text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    numbers.sort_unstable();
    numbers
}

#[test]
fn both_languages_carry_the_same_numbers() {
    for (words, input) in [
        (&["solve", "--explain", "examples/traps.txt"][..], ""),
        (&["solve", "--explain", "examples/dungeon.toml"], ""),
        (&["solve", "--explain", "examples/slime.toml", "--size", "4"], ""),
        (&["verify", "examples/shrink.txt", "--route", "down"], ""),
        (&["show", "examples/rest.txt"], ""),
        (&["solve", "--format", "traps"], "3 1\n...\n..\n...\n"),
        (&["solve", "--format", "shrink"], "5 0\n"),
        (&["solve", "--problem", "naruto"], "2 2 1\n@+\n*?\n"),
    ] {
        let [english, chinese] = in_both(words, input);
        assert_eq!(english.status, chinese.status);
        let [english, chinese] = [english, chinese].map(|run| run.stdout + &run.stderr);
        assert!(!has_chinese(&english) && has_chinese(&chinese), "{english}{chinese}");
        assert_eq!(sorted_numbers(&english), sorted_numbers(&chinese), "{english}{chinese}");
    }
}

#[test]
fn answers_and_json_are_the_same_in_each() {
    for words in [
        &["solve", "examples/traps.txt"][..],
        &["verify", "examples/shrink.txt", "--route", "down", "--json"],
        &["gen", "fire", "--seed", "1"],
    ] {
        let [english, chinese] = in_both(words, "");
        assert!(!english.stdout.is_empty());
        assert_eq!(english.stdout, chinese.stdout);
    }
    let [english, chinese] = in_both(&["solve", "--json", "examples/slime.toml", "--size", "4"], "");
    assert!(english.json()["reason"]["message"].is_string());
    assert_eq!(english.json()["reason"], chinese.json()["reason"]);
}

#[test]
fn the_stress_report_is_in_chinese() {
    let words =
        ["stress", "迷宫与陷阱", "--lang", "zh", "--time-limit", "60", "--", &planted::planted("traps"), "short"];
    let told = mazewise_in(folder_of(&[]).path(), &words, "").stdout;
    for english in ["right on", "expected", "yours", "shield", "saved", "repeat"] {
        assert!(has_chinese(&told) && !told.contains(english), "{english}: {told}");
    }
}

#[test]
fn all_help_is_in_chinese() {
    let overview = mazewise(&["--help"], "").stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert!(commands.len() > 10);
    for words in commands.iter().map(|command| vec!["help", command]).chain([vec!["--help"], vec!["-h"]]) {
        let [english, chinese] = in_both(&words, "");
        assert_eq!((chinese.status, english_in(&chinese.stdout)), (0, None), "{}", chinese.stdout);
        assert!(chinese.stdout.contains("用法：mazewise") && !has_chinese(&english.stdout));
    }
}

#[test]
fn the_language_may_stand_anywhere() {
    let wanted = mazewise(&["--lang", "zh", "solve", "--help"], "").stdout;
    for line in ["solve --lang zh -h", "solve --help --lang=zh", "help solve --lang zh", "help --lang zh solve"] {
        assert_eq!(mazewise(&Vec::from_iter(line.split(' ')), "").stdout, wanted, "{line}");
    }
    assert!(!has_chinese(&mazewise(&["stress", "--jsno", "--", "--lang", "zh"], "").stderr));
}

#[test]
fn a_bad_command_line_is_told_in_chinese() {
    for (line, words) in [
        ("", "缺少命令"),
        ("solv", "`solve`"),
        ("solve --explian", "是想写 `--explain` 吗"),
        ("solve -z", "`-- -z`"),
        ("--json solve", "`solve --json`"),
        ("solve --rules", "需要一个值"),
        ("solve --json=1", "多了一个值"),
        ("solve --json --json", "只能使用一次"),
        ("solve --steps", "缺少必需的参数 `--json`"),
        ("solve --time-limit soon", "请给出秒数"),
        ("solve --start 1", "请给出行和列"),
        ("solve --start-xy 1", "请给出 x 和 y"),
        ("solve --every x", "非负整数"),
        ("solve --radius x", "请给出一个数"),
        ("solve --case 0", "大于 0"),
        ("solve --threshold 300", "0 到 255"),
        ("solve --start-symbol ab", "一个字符"),
        ("solve --lang fr", "en 或 zh"),
        ("stress traps --time-limit 0 -- a", "大于 0"),
        ("completions dos", "`bash`"),
        ("show --play --full", "不能与"),
        ("show examples/traps.txt -o a.bmp", "不能保存为"),
        ("convert examples/traps.txt -o nowhere/a.toml", "文件夹不存在"),
    ] {
        let [english, chinese] = in_both(&Vec::from_iter(line.split_whitespace()), "");
        assert_eq!([english.status, chinese.status], [2, 2], "{line}");
        assert!(chinese.stderr.contains(words) && english_in(&chinese.stderr).is_none(), "{line}: {}", chinese.stderr);
        assert!(!has_chinese(&english.stderr));
    }
}

#[test]
fn a_drawing_is_in_chinese_where_its_font_allows() {
    let folder = folder_of(&[]);
    let drawn = |name: &str| {
        let path = folder.path().join(name);
        ["en", "zh"].map(|language| {
            mazewise(&["show", "examples/shrink.txt", "--lang", language, "-o", path.to_str().unwrap()], "");
            std::fs::read(&path).unwrap()
        })
    };
    let [english, chinese] = drawn("a.svg").map(|bytes| String::from_utf8(bytes).unwrap());
    for (word, other) in [("最短用时", "ticks"), (">起点<", ">start<"), ("等待", "wait")] {
        assert!(chinese.contains(word) && !chinese.contains(other) && english.contains(other), "{word}");
    }
    let [english, chinese] = drawn("a.png");
    assert!(english == chinese);
}

#[cfg(target_os = "linux")]
#[test]
fn the_systems_language_is_followed() {
    let mut command = std::process::Command::new(common::PROGRAM);
    command.args(["solve", "--explain", "examples/traps.txt"]).current_dir(common::repository());
    let output = command.env_clear().env("LANG", "zh_CN.UTF-8").output().unwrap();
    assert!(has_chinese(&String::from_utf8(output.stdout).unwrap()));
}
