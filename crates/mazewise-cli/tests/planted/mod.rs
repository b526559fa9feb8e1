//! Compiles the programs with planted mistakes, and the tutorial's.
#![allow(dead_code, reason = "each test file uses some of these")]

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use crate::common::repository;

/// The mistakes seen in published solutions that give wrong answers: format, argument, and part of its name.
pub const PUBLISHED: [(&str, &str, &str); 16] = [
    ("shrink", "no-wait", "never waits"),
    ("shrink", "arrival", "taken at arrival"),
    ("shrink", "old-cell", "at the old cell"),
    ("shrink", "covers", "covers it"),
    ("shrink", "smallest", "must be 1×1"),
    ("shrink", "whole-k", "a whole k"),
    ("shrink", "five", "n = 5"),
    ("shrink", "silent", "no answer when there is no route"),
    ("rest", "any-size", "any size"),
    ("rest", "needs-room", "lack of room"),
    ("traps", "one-flag", "one visited flag"),
    ("traps", "two-flags", "two visited flags"),
    ("traps", "short", "one step short"),
    ("traps", "add-up", "add up"),
    ("traps", "trap-pickup", "taken for a pickup"),
    ("traps", "zero", "printing 0"),
];

/// The flags without which a mistake can't show.
pub fn flags_for(mistake: &str) -> &'static [&'static str] {
    if matches!(mistake, "silent" | "hang") { &["--no-route"] } else { &[] }
}

pub fn planted(format: &str) -> String {
    compiled(&format!("crates/mazewise-cli/tests/planted/{format}.cpp"))
}

/// The program built from a C++ file of the repository. Under Wine, where no compiler runs, it is taken from the
/// folder that `MAZEWISE_COMPILED` names.
pub fn compiled(source: &str) -> String {
    if let Ok(folder) = std::env::var("MAZEWISE_COMPILED") {
        return format!("{folder}/{}.exe", source.replace('/', "-"));
    }
    static BUILT: LazyLock<Mutex<HashSet<String>>> = LazyLock::new(Mutex::default);
    let name =
        format!("{}-{}{}", env!("CARGO_CRATE_NAME"), source.replace(['/', '.'], "-"), std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut built = BUILT.lock().unwrap();
    if built.insert(source.into()) {
        let mut compiler = Command::new("c++");
        compiler.args(["-O2", "-std=c++17", "-o"]).arg(&program).arg(repository().join(source));
        assert!(compiler.status().expect("these tests need a C++ compiler, as `c++`").success());
    }
    program.into_os_string().into_string().unwrap()
}
