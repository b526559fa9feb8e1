//! Tells a file that is no maze what it looks like.

use super::Format;
use super::lines::{filled_lines, offset_in, opens_with};
use crate::error::Error;

const AS_PNG: &str = "save it as PNG, JPEG, GIF or BMP";

/// Refuses a kind of binary file that its first bytes give away.
pub(super) fn check_bytes(opening: &[u8]) -> Result<(), Error> {
    let (what, help) = match opening {
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => ("a TIFF picture", AS_PNG),
        [0, _, _, _, b'f', b't', b'y', b'p', ..] => ("a HEIC or AVIF picture, or a video", AS_PNG),
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF", "save the page as a PNG"),
        [b'P', b'K', 3, 4, ..] => ("a ZIP archive or an Office file", "unpack it, or save the sheet as CSV"),
        [0x1f, 0x8b, ..] => ("a gzip archive", "unpack it"),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => ("a NumPy array", "in Python, give it to `Maze.from_array`"),
        _ => return Ok(()),
    };
    Err(Error::new(format!("the input looks like {what}, which can't be read"), help))
}

pub(super) fn is_markup(text: &str) -> bool {
    let tag = text.trim_start().strip_prefix('<');
    tag.is_some_and(|tag| tag.starts_with(['?', '!']) || tag.bytes().take(3).all(|byte| byte.is_ascii_alphabetic()))
}

/// `reasons` says why each format's test failed. Those of the formats that it most resembles are given.
pub(super) fn refuse_text(text: &str, reasons: &[(Format, &str)]) -> Error {
    const FORMATS: &str = "give a contest maze, a level, a text map, a picture, or a Tiled, LDtk, ROS or Moving AI map";
    let first = filled_lines(text).next().map_or(text, |(_, line)| line.trim_start());
    let count = |test: &dyn Fn(&str) -> bool| filled_lines(text).take(20).filter(|(_, line)| test(line.trim())).count();
    let is_mostly = |test: &dyn Fn(&str) -> bool| 2 * count(test) >= count(&|line| !line.starts_with('#')).max(1);
    let is_code = |line: &str| ["#include", "import ", "def ", "fn ", "public "].iter().any(|it| line.starts_with(it));
    let (what, nearest, help): (_, &[Format], _) = match () {
        () if is_markup(text) && text.contains("<svg") => ("an SVG picture", &[], AS_PNG),
        () if is_markup(text) => ("XML or HTML", &[Format::Tiled], FORMATS),
        () if first.starts_with('{') && ["\"fileName\"", "\"regexp\""].iter().any(|key| text.contains(key)) => {
            ("a Tiled world, which only lists maps", &[], "give its maps one by one, or their folder to `check`")
        }
        () if first.starts_with('{') && text.contains("\"uniqueIdentifer\"") => {
            ("LDtk's simplified export, which has no names for its values", &[], "give the `.ldtk` file")
        }
        () if first.starts_with(['{', '[']) && text.contains("\":") => {
            ("JSON", &[Format::Tiled, Format::Ldtk], FORMATS)
        }
        () if opens_with(first, "version") && count(&|line| line.contains(".map")) > 0 => {
            ("a Moving AI scenario", &[], "give it to `batch`, after its map")
        }
        () if text.starts_with("version https://git-lfs") => ("a Git LFS pointer", &[], "run `git lfs pull`"),
        () if count(&is_code) > 0 => ("a program", &[], "give a maze; to test a program, use `stress`"),
        () if count(&|_| true) == 1 && first.contains(['/', '\\']) => ("a path", &[], "give the file itself"),
        () if is_mostly(&|line| line.contains(": ") || line.ends_with(':')) => ("YAML", &[Format::Ros], FORMATS),
        () if is_mostly(&|line| line.contains('=') || line.starts_with('[')) => {
            ("TOML or INI", &[Format::Level], FORMATS)
        }
        () => ("ordinary text", &[Format::Map], FORMATS),
    };
    let mut message = format!("the input is no maze: it looks like {what}");
    for (format, reason) in reasons.iter().filter(|(format, _)| nearest.contains(format)) {
        message += &format!("; for the format `{format}`, {reason}");
    }
    Error::new(message, help).at(text, offset_in(text, first))
}
