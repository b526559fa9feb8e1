//! Finds the script and the map of a level whose rules are a script. Running them is another crate's job.

use std::path::{Path, PathBuf};

use super::import::is_file_name;
use super::lines::read_lossy;
use super::source::open_named;
use super::toml_value::Value;
use crate::error::{Error, ScriptedLevel, Subject};

pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("py"))
}

/// The text of the `script` in a level or a problem file at `path`, and the file that its errors are in.
pub fn script_of(root: Value, path: Option<&Path>, other_keys: &[&str]) -> Result<Option<(String, PathBuf)>, Error> {
    let Some(script) = root.get("script") else { return Ok(None) };
    if let Some((_, idle)) = root.entries()?.find(|(_, it)| it.name != "script" && !other_keys.contains(&it.name)) {
        return Err(idle.error(message!("level-beside-script", name = idle.name), message!("level-fix-beside-script")));
    }
    let text = script.text()?;
    if !text.contains('\n') && is_script(Path::new(text.trim())) {
        let named = beside(path, text);
        let text = open_named(&named).and_then(read_lossy).map_err(|error| script.locate(error))?;
        return Ok(Some((text, named)));
    }
    // Blank lines keep the script's line numbers those of its file.
    let line = script.locate_at(Error::new("", ""), script.offset_within(0)).place().map_or(1, |place| place.line);
    Ok(Some(("\n".repeat(line - 1) + text, path.unwrap_or(Path::new("<stdin>")).into())))
}

fn beside(path: Option<&Path>, name: &str) -> PathBuf {
    path.and_then(Path::parent).unwrap_or(Path::new("")).join(name.trim().replace('\\', "/"))
}

/// The map that a level holds or names, as it stands, and the bits of the least and the most time that it expects.
pub(super) fn map_of(level: Value, path: Option<&Path>) -> Result<(String, Option<[u64; 2]>), Error> {
    let map = level.needed("map", "'S.T'")?;
    let text = match map.text()? {
        name if is_file_name(name) => {
            open_named(&beside(path, name)).and_then(read_lossy).map_err(|error| map.locate(error))?
        }
        drawing => drawing.into(),
    };
    let Some(time) = level.optional("expect", |it| it.table(&["time"]))?.and_then(|it| it.get("time")) else {
        return Ok((text, None));
    };
    match time.one_or_more().map(Value::number).collect::<Option<Vec<f64>>>().as_deref() {
        Some(ends @ ([_] | [_, _])) if ends.is_sorted() => {
            Ok((text, Some([ends[0], ends[ends.len() - 1]].map(f64::to_bits))))
        }
        _ => Err(time.expected(message!("level-want-time"))),
    }
}

/// What a reader of mazes gives for such a level. It carries the level, for a caller that can run it.
pub(super) fn refusal((script, path): (String, PathBuf), (map, expected): (String, Option<[u64; 2]>)) -> Error {
    let help = message!("level-fix-is-script");
    Error::new(message!("level-is-script"), help)
        .about(Subject::Script(ScriptedLevel { script, path, map, expected }.into()))
}
