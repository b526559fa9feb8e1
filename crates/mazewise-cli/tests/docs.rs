//! Runs the examples in the README and the docs.

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{PROGRAM, repository};

fn pages() -> Vec<PathBuf> {
    let entries = [repository(), repository().join("docs")].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

/// Splits at spaces outside double quotes.
fn words(line: &str) -> Vec<&str> {
    line.split('"')
        .enumerate()
        .flat_map(|(nth, part)| if nth % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// A line `…` stands for any lines.
fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"…", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) => {
            printed.first().is_some_and(|first| first.trim_end() == line.trim_end()) && matches(rest, &printed[1..])
        }
    }
}

#[test]
fn commands_print_what_the_docs_say() {
    let (mut commands, mut faults) = (0, Vec::new());
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        copy(&repository().join("examples"), &folder.path().join("examples"));
        for block in blocks(&page, "console") {
            for example in format!("\n{block}").split("\n$ mazewise ").skip(1) {
                let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
                let (arguments, input) = line.split_once(" < ").map_or((line, None), |(line, file)| (line, Some(file)));
                let stdin = input.map_or(Stdio::null(), |file| File::open(folder.path().join(file)).unwrap().into());
                let output =
                    Command::new(PROGRAM).args(words(arguments)).current_dir(&folder).stdin(stdin).output().unwrap();
                let printed = String::from_utf8(output.stdout).unwrap();
                let [expected, lines] = [expected, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
                if output.status.code() == Some(2) || !matches(&expected, &lines) {
                    faults.push(format!(
                        "{}: mazewise {line}\n{printed}{}",
                        page.display(),
                        String::from_utf8_lossy(&output.stderr)
                    ));
                }
                commands += 1;
            }
        }
    }
    assert!(faults.is_empty() && commands > 10, "{}", faults.join("\n"));
}

#[test]
fn levels_in_the_docs_load() {
    let levels = pages().into_iter().flat_map(|page| blocks(&page, "toml")).filter(|block| block.contains("map = '''"));
    let loaded: Result<Vec<mazewise::Maze>, _> = levels.map(|level| level.parse()).collect();
    assert!(!loaded.unwrap().is_empty());
}

#[test]
fn scripts_in_the_docs_are_the_examples_that_are_run() {
    let examples = ["jump.py", "traps.toml", "shrink.toml"]
        .map(|name| fs::read_to_string(repository().join("examples/scripts").join(name)).unwrap());
    let shown = pages().into_iter().flat_map(|page| [blocks(&page, "python"), blocks(&page, "toml")]).flatten();
    let scripts = Vec::from_iter(shown.filter(|block| block.contains("\ndef moves")));
    assert!(!scripts.is_empty());
    for script in scripts {
        assert!(examples.iter().any(|example| example.contains(&script)), "{script}");
    }
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for link in
            fs::read_to_string(&page).unwrap().split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(link.starts_with("http") || page.with_file_name("").join(link).exists(), "{page:?}: {link}");
        }
    }
}
