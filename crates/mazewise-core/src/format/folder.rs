//! Finds the levels among a game's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::import::is_file_name;
use super::level_keys::KEYS;
use super::lines::read_lossy;
use super::source::open_named;
use super::toml_value::Value;
use super::{Format, guess, level};
use crate::error::Error;

/// The files in a folder and those within it, in order. Hidden ones are left out, and so are LDtk's backups.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Folder {
    /// The levels and maps, with the damaged ones, so that none goes unchecked. A map that a level names isn't listed.
    pub levels: Vec<PathBuf>,
    /// The other files, such as pictures and tilesets.
    pub skipped: Vec<PathBuf>,
}

impl Folder {
    /// It is an error for a folder to have no levels.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let root = path.as_ref();
        let mut folder = Self::default();
        let mut named = FxHashSet::default();
        for path in files_in(root)? {
            let is_level = match (&*extension(&path), || open_named(&path).and_then(read_lossy)) {
                ("tmx" | "tmj" | "ldtk" | "ldtkl" | "xsb" | "sok", _) => true,
                (kind @ ("toml" | "json" | "xml" | "yaml" | "yml" | "map" | "txt" | "maze"), read) => {
                    read().map_or(true, |text| {
                        named.extend((kind == "toml").then(|| named_map(&text, &path)).flatten());
                        looks_like_a_level(kind, &text)
                    })
                }
                _ => false,
            };
            if is_level { &mut folder.levels } else { &mut folder.skipped }.push(path);
        }

        // LDtk keeps a world's separate levels in a folder of the world's name.
        let worlds = folder.levels.iter().filter(|path| extension(path) == "ldtk");
        let parts: FxHashSet<PathBuf> = worlds.map(|world| world.with_extension("")).collect();
        let stands_alone = |path: &PathBuf| {
            let is_part = extension(path) == "ldtkl" && path.parent().is_some_and(|folder| parts.contains(folder));
            !is_part && !path.canonicalize().is_ok_and(|path| named.contains(&path))
        };
        folder.levels.retain(stands_alone);
        folder.skipped.retain(stands_alone);
        if folder.levels.is_empty() {
            let help = message!("level-fix-empty-folder");
            return Err(Error::new(message!("level-empty-folder"), help).in_file(root));
        }
        Ok(folder)
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".") && !is_ldtk_backup(entry.path())
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(cause) if cause.loop_ancestor().is_some() => {}
            // A link to a level that is gone must fail as that level.
            Err(cause) if cause.path().is_some_and(|path| path.is_symlink() && !path.exists()) => {
                files.extend(cause.path().map(PathBuf::from));
            }
            Err(cause) => return Err(Error::unreadable(cause.into()).in_file(folder)),
        }
    }
    Ok(files)
}

/// LDtk copies a project into `backups/NAME_2026-01-05_10-00-00`, and its early versions wrote `NAME.backup.ldtk`.
fn is_ldtk_backup(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let shape = String::from_iter(name.chars().map(|symbol| if symbol.is_ascii_digit() { '0' } else { symbol }));
    let is_dated = shape.replace("__", "_").contains("_0000-00-00_00-00-00");
    let is_project = |path: &Path| extension(path) == "ldtk";
    let holds_project = || path.read_dir().is_ok_and(|files| files.flatten().any(|file| is_project(&file.path())));
    name.ends_with(".backup.ldtk") || is_dated && (is_project(path) || holds_project())
}

/// Whether the text is a level, or what is left of one after a typo, a cut or a merge.
fn looks_like_a_level(extension: &str, text: &str) -> bool {
    let is_one_of = |formats: &[Format]| guess::format_of(text).is_ok_and(|format| formats.contains(&format));
    let has_conflict = text.lines().any(|line| line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> "));
    let count_of = |words: &[&str]| words.iter().filter(|&word| text.contains(word)).count();
    match extension {
        "toml" => {
            count_of(&["[package]", "[workspace]", "[project]", "[tool."]) == 0
                && (has_conflict || looks_like_level_keys(text))
        }
        "json" => {
            let is_broken = has_conflict || !text.trim().ends_with(['}', ']']) || !is_balanced(text);
            let map_keys = ["\"compressionlevel\"", "\"layers\"", "\"infinite\"", "\"tilesets\"", "\"height\"", "LDtk"];
            is_one_of(&[Format::Tiled, Format::Ldtk]) && !guess::is_part_of_a_map(text)
                || is_broken && (count_of(&map_keys) > 0 || text.trim().len() < 30)
        }
        "xml" => count_of(&["<map", "tilewidth"]) == 2,
        "yaml" | "yml" => is_one_of(&[Format::Ros]) || count_of(&["free_thresh", "occupied_thresh"]) > 0,
        "maze" => true,
        "map" => has_conflict || is_one_of(&[Format::MovingAi, Format::Map]) || text.starts_with("type "),
        _ => guess::has_map_key(text) || has_rows(text) && (has_conflict || guess::format_of(text).is_ok()),
    }
}

/// Whether some line is a whole map, or two in a row are as long as each other and made of cells. Notes, lists and banners
/// may pass for a map when one is asked for, but they don't have that.
fn has_rows(text: &str) -> bool {
    let rows = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()).take(100));
    let is_row = |line: &str| {
        let has_word = line.split(|it: char| !it.is_lowercase()).any(|run| BTreeSet::from_iter(run.chars()).len() > 2);
        let is_binary = line.contains(['0', '1']) && !line.contains(|it| ('4'..='9').contains(&it));
        !has_word && (is_binary || !line.contains(char::is_numeric) || line.contains(['S', 'T', '#']))
    };
    let is_pair = |pair: &[&str]| {
        pair[0].chars().count().abs_diff(pair[1].chars().count()) < 2
            && pair.iter().all(|it| it.len() > 1 && is_row(it))
    };
    let is_whole = |line: &&str| line.contains('S') && line.contains('T') && is_row(line) && !line.contains(' ');
    rows.windows(2).any(is_pair) || rows.iter().any(is_whole)
}

fn is_balanced(json: &str) -> bool {
    json.matches(['{', '[']).count() == json.matches(['}', ']']).count()
}

/// A file of rules has a level's keys too, so what counts is a map: its key, a key like it, or a drawing.
fn looks_like_level_keys(text: &str) -> bool {
    let is_like_map = |key: &str| strsim::damerau_levenshtein(&key.to_lowercase(), "map") <= 1 && key != "max";
    let opens_map = |line: &str| {
        let key = line.trim_start().split(|symbol: char| !symbol.is_alphabetic()).next().unwrap_or("");
        let value = line.split_once('=').map_or("", |(_, value)| value.trim().trim_matches(['"', '\'']));
        let is_strange = guess::key_of(line).is_some_and(|key| !KEYS.contains(&key));
        is_like_map(key) || is_strange && is_file_name(value) && value.contains(".tm")
    };
    let is_row = |line: &str| line.contains(['S', 'T']) && line.chars().all(|symbol| "ST#.".contains(symbol));
    let mut top = text.lines().take_while(|line| !line.starts_with('['));
    guess::has_map_key(text) || top.any(opens_map) || text.lines().any(|line| line.len() > 2 && is_row(line.trim()))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn named_map(text: &str, path: &Path) -> Option<PathBuf> {
    let name =
        |root: Value| Ok(root.get("map").and_then(Value::as_str).filter(|map| is_file_name(map)).map(String::from));
    let name = level::with_root(text, None, name).ok()??;
    path.parent()?.join(name.trim().replace('\\', "/")).canonicalize().ok()
}
