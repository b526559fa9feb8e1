//! The tables agree with each other, and with the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::names::{duration, key};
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
