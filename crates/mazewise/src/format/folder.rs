//! Finds the levels among a game's files.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::import::is_file_name;
use super::lines::read_lossy;
use super::source::open_named;
use super::toml_value::Value;
use super::{Format, guess, level};
use crate::error::Error;

pub(super) fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut levels = Vec::new();
    let mut named = FxHashSet::default();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = entry.map_err(|cause| Error::unreadable(cause.into()).in_file(folder))?.into_path();
        let text = || open_named(&path).and_then(read_lossy).unwrap_or_default();
        let is_one_of = |formats: &[Format]| guess::format_of(&text()).is_ok_and(|format| formats.contains(&format));
        // A file that can only be a level is listed even if it is damaged, so that it fails.
        let is_level = match &*extension(&path) {
            "tmx" | "tmj" | "ldtk" | "ldtkl" => true,
            "toml" => {
                let text = text();
                named.extend(named_map(&text, &path));
                guess::has_map_key(&text)
            }
            "json" => is_one_of(&[Format::Tiled, Format::Ldtk]) && !guess::is_part_of_a_map(&text()),
            "yaml" | "yml" => is_one_of(&[Format::Ros]),
            "map" => is_one_of(&[Format::MovingAi, Format::Map]),
            "txt" | "maze" => is_one_of(&[Format::Map, Format::Traps, Format::Level]),
            _ => false,
        };
        if is_level && path.is_file() {
            levels.push(path);
        }
    }

    // LDtk keeps a world's separate levels in a folder of the world's name.
    let worlds = levels.iter().filter(|path| extension(path) == "ldtk");
    let parts: FxHashSet<PathBuf> = worlds.map(|world| world.with_extension("")).collect();
    levels.retain(|path| {
        let is_part = extension(path) == "ldtkl" && path.parent().is_some_and(|folder| parts.contains(folder));
        !is_part && !path.canonicalize().is_ok_and(|path| named.contains(&path))
    });
    if levels.is_empty() {
        let help = "give a folder of levels, or of Tiled, LDtk, ROS or text maps; name pictures one by one";
        return Err(Error::new("the folder has no levels", help).in_file(folder));
    }
    Ok(levels)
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
