//! Writes a test set whole, or not at all.

use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::layout::Files;
use crate::failure::Failure;
use crate::output::{shown, write_file};
use crate::signals;

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

fn taken(set: &Path, file: &Path) -> Failure {
    Failure::usage(say!("gen-tests", folder = shown(set), file = shown(file)), say!("gen-fix-folder"))
}

/// Mixing two sets would lose a coach's own tests, or upload stale ones.
pub fn check_free(set: &Path) -> Result<(), Failure> {
    if is_zip(set) && set.exists() {
        return Err(Failure::usage(say!("gen-exists", file = shown(set)), say!("gen-fix-exists")));
    }
    let is_test = |file: &Path| {
        file.extension()
            .is_some_and(|ending| ["in", "ans", "out"].iter().any(|it| ending == *it) && !file.ends_with("a.out"))
    };
    let folders = [set.into(), set.join("data/secret")].map(std::fs::read_dir);
    let mut files = folders.into_iter().flatten().flatten().flatten().map(|entry| entry.path());
    files.find(|file| is_test(file)).map_or(Ok(()), |old| Err(taken(set, &old)))
}

pub fn write(set: &Path, files: &Files) -> Result<(), Failure> {
    let unwritable = |cause: io::Error| {
        Failure::usage(
            say!("gen-folder", folder = shown(set), cause = cause.kind().to_string()),
            say!("gen-fix-folder"),
        )
    };
    if is_zip(set) {
        return write_file(set, &zipped(files).map_err(unwritable)?);
    }
    if let Some(old) = files.iter().map(|(name, _)| set.join(name)).find(|path| path.exists()) {
        return Err(taken(set, &old));
    }
    signals::deferred(|| {
        let mut made = Vec::new();
        let written = files.iter().try_for_each(|(name, bytes)| {
            let path = set.join(name);
            let missing =
                Vec::from_iter(path.ancestors().take_while(|it| *it != "" && !it.exists()).map(Path::to_owned));
            made.extend(missing.into_iter().rev());
            path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, bytes))
        });
        if written.is_err() {
            made.iter().rev().for_each(|path| drop(std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path))));
        }
        written.map_err(unwritable)
    })
}

fn zipped(files: &Files) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
