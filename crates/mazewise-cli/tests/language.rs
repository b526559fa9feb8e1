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

#[cfg(target_os = "linux")]
#[test]
fn the_systems_language_is_followed() {
    let mut command = std::process::Command::new(common::PROGRAM);
    command.args(["solve", "--explain", "examples/traps.txt"]).current_dir(common::repository());
    let output = command.env_clear().env("LANG", "zh_CN.UTF-8").output().unwrap();
    assert!(has_chinese(&String::from_utf8(output.stdout).unwrap()));
}
