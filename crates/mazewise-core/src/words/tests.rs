//! The tables agree with each other, and with the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::names::{duration, key};
use crate::error::Error;
use crate::format::Loader;
use crate::language::Message;
use crate::language::{Language, message_ids};
use crate::maze::Maze;

/// Each message, and the arguments that it prints.
fn blanks(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut messages = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(language.source()).unwrap().body {
        if let Entry::Message(message) = entry {
            messages.insert(message.id.name, arguments(&message.value.unwrap()));
        }
    }
    messages
}

fn arguments(pattern: &Pattern<&'static str>) -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        match expression {
            Expression::Inline(InlineExpression::VariableReference { id }) => names.extend([id.name]),
            Expression::Select { variants, .. } => names.extend(variants.iter().flat_map(|it| arguments(&it.value))),
            Expression::Inline(InlineExpression::StringLiteral { .. }) => {}
            Expression::Inline(other) => panic!("{other:?} could hide an argument: pass it as one"),
        }
    }
    names
}

/// The code of a crate and its page, all in one string.
fn sources(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let is_code = path.extension().is_some_and(|it| it == "rs" || it == "js" || it == "html");
    if is_code { fs::read_to_string(path).unwrap() } else { String::new() }
}

#[test]
fn every_table_has_the_same_messages_with_the_same_arguments() {
    for language in Language::ALL {
        assert_eq!(blanks(language), blanks(Language::English), "{language:?}");
    }
}

#[test]
fn the_code_uses_every_message_and_no_other() {
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let code: String = crates.map(|entry| sources(&entry.unwrap().path().join("src"))).collect();
    let ids: BTreeSet<_> = message_ids().collect();
    for call in
        ["Message::new(\"", "say!(\"", "message!(\"", "told!(\""].iter().flat_map(|call| code.split(call).skip(1))
    {
        let id = call.split('"').next().unwrap();
        assert!(ids.contains(id), "the tables lack {id}");
    }
    for id in ids {
        let name = id.strip_prefix("page-").unwrap_or(id);
        assert!([id, name].iter().any(|word| code.contains(&format!("\"{word}\""))), "nothing uses {id}");
    }
}

#[test]
fn counts_are_exact_and_take_their_plural() {
    let waits = |ticks: u64| Message::new("event-waits").with("duration", duration(ticks)).english();
    assert_eq!([0, 1, 2].map(waits), ["waits 0 ticks", "waits 1 tick", "waits 2 ticks"]);
    assert_eq!(waits(u64::MAX), "waits 18446744073709551615 ticks");
}

#[test]
fn a_name_is_only_text() {
    assert_eq!(key("{ $name }\x1b").english(), "key { $name }\u{fffd}");
}

#[test]
fn a_violation_keeps_its_facts_in_chinese() {
    let maze: Maze = "map = \"....#\\n.S..T\\n.....\"\nbody.sizes = [3]".parse().unwrap();
    let trace = maze.replay(&"RR".parse().unwrap()).unwrap();
    let message = Message::from(trace.result().unwrap_err());
    assert_eq!(
        message.english(),
        "at time 1, `right` from [1, 2] to [1, 3]: the 3×3 body would hit the wall at [0, 4]"
    );
    assert_eq!(
        message.text(Language::Chinese),
        "时间 1，从 [1, 2] 向右走到 [1, 3]：体型为 3×3 的角色会撞到 [0, 4] 处的墙"
    );
}

/// The words in Latin letters that are neither in backticks nor the name of a program or a format.
fn english_words(text: &str) -> Vec<&str> {
    const NAMES: [&str; 12] =
        ["AI", "BMP", "GIF", "JPEG", "LDtk", "Moving", "PNG", "ROS", "SVG", "TOML", "Tiled", "JSON"];
    let words = text.split('`').step_by(2).flat_map(|prose| prose.split(|symbol: char| !symbol.is_ascii_alphabetic()));
    words.filter(|word| word.len() > 1 && !NAMES.contains(word)).collect()
}

#[test]
fn errors_in_levels_and_maps_are_wholly_chinese() {
    let rules = [
        "diagonal = 'tick'",
        "diagonals = 'sideways'",
        "pace = 0",
        "pace = fast",
        "pace = 1\npace = 2",
        "pace = 'a string that is too long to be shown in an error'",
        "ticks = 3",
        "start = [0, 7]",
        "goal = [1, 1]",
        "start = 'K'",
        "start = 'X'",
        "costs = '1 2'",
        "patrol = 3",
        "body.sizes = [1, 3]",
        "diagonals = 'octile'\npatrol = [{ path = [[0, 1]] }]",
        "patrol = [{ path = [[5, 5]] }]",
        "counters.coins = { start = 5, max = 2 }",
        "legend.'.' = 'lava'",
        "legend.'.' = 'ice'",
        "legend.'.' = { key = '' }",
        "legend.'.' = { link = 'stairs' }",
        "legend.'.' = { to = [1, 1] }",
        "counters.coins = 0\nlegend.'.' = { add = { gems = 1 } }",
        "image.threshold = 3",
    ];
    let maps = [
        "map = 'no/such/file.txt'",
        "map = 'S%T'",
        "map = \"S..\\n.T\"",
        "S.S\n..T",
        "S..\n...",
        "#include <cstdio>\nint main() { return 0; }",
        "<svg></svg>",
        "{ \"name\": \"a maze\" }",
        "type octile\nheight 2\nwidth 2\nmap\n..",
        "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####",
        #[cfg(feature = "tiled")]
        "<map orientation=\"isometric\"/>",
        #[cfg(feature = "tiled")]
        "<map width=\"2\"/>",
        #[cfg(feature = "tiled")]
        "{ \"jsonVersion\": \"1.5.3\", \"levels\": [] }",
        #[cfg(feature = "images")]
        "image: map.pgm\nresolution: fine",
    ];
    let levels = rules.map(|rules| format!("map = \"S.T\\n.#.\"\n{rules}"));
    for text in levels.iter().map(String::as_str).chain(maps) {
        let loaded = Loader::new().read(text.as_bytes());
        let error = loaded.and_then(|loaded| loaded.maze.check_finish()).expect_err(text);
        for sentence in error.in_language(Language::Chinese) {
            assert!(english_words(&sentence).is_empty(), "{text}: {sentence}");
        }
    }
}

#[test]
fn notes_are_told_in_either_language() {
    let loaded = Loader::new().read(&b"My first maze\n# ###\n#   #\n### #"[..]).unwrap();
    assert!(loaded.notes.len() > 2);
    assert_eq!(loaded.notes, Vec::from_iter(loaded.told_notes.iter().map(Message::english)));
    for note in loaded.told_notes.iter().map(|note| note.text(Language::Chinese)) {
        assert!(english_words(&note).is_empty(), "{note}");
    }
}

#[test]
fn an_error_equals_its_twin_whether_or_not_it_was_shown() {
    fn shared(error: Error) -> impl PartialEq + Send + Sync {
        error
    }
    let [shown, unshown] = [(); 2].map(|()| Error::new("a { cause }", "a fix"));
    assert_eq!(shown.message(), "a { cause }");
    assert!(shared(shown) == shared(unshown));
}
