//! Tells a file that is no maze what it looks like.

use super::Format;
use super::lines::{filled_lines, offset_in, opens_with};
use crate::error::Error;
use crate::language::Message;

const AS_PNG: Message = message!("level-fix-as-png");

/// Refuses a kind of binary file that its first bytes give away.
pub(super) fn check_bytes(opening: &[u8]) -> Result<(), Error> {
    let (what, help) = match opening {
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => (message!("level-like-tiff"), AS_PNG),
        [0, _, _, _, b'f', b't', b'y', b'p', ..] => (message!("level-like-heic"), AS_PNG),
        [b'%', b'P', b'D', b'F', b'-', ..] => (message!("level-like-pdf"), message!("level-fix-pdf")),
        [b'P', b'K', 3, 4, ..] => (message!("level-like-zip"), message!("level-fix-zip")),
        [0x1f, 0x8b, ..] => (message!("level-like-gzip"), message!("level-fix-gzip")),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => (message!("level-like-numpy"), message!("level-fix-numpy")),
        _ => return Ok(()),
    };
    Err(Error::new(message!("level-unreadable-kind", what = what), help))
}

pub(super) fn is_markup(text: &str) -> bool {
    let tag = text.trim_start().strip_prefix('<');
    tag.is_some_and(|tag| tag.starts_with(['?', '!']) || tag.bytes().take(3).all(|byte| byte.is_ascii_alphabetic()))
}

/// `reasons` says why each format's test failed. Those of the formats that it most resembles are given.
pub(super) fn refuse_text(text: &str, reasons: &[(Format, Message)]) -> Error {
    const FORMATS: Message = message!("level-fix-formats");
    let first = filled_lines(text).next().map_or(text, |(_, line)| line.trim_start());
    let count = |test: &dyn Fn(&str) -> bool| filled_lines(text).take(20).filter(|(_, line)| test(line.trim())).count();
    let is_mostly = |test: &dyn Fn(&str) -> bool| 2 * count(test) >= count(&|line| !line.starts_with('#')).max(1);
    let is_code = |line: &str| ["#include", "import ", "def ", "fn ", "public "].iter().any(|it| line.starts_with(it));
    let (what, nearest, help): (_, &[Format], _) = match () {
        () if is_markup(text) && text.contains("<svg") => (message!("level-like-svg"), &[], AS_PNG),
        () if is_markup(text) => (message!("level-like-markup"), &[Format::Tiled], FORMATS),
        () if first.starts_with('{') && ["\"fileName\"", "\"regexp\""].iter().any(|key| text.contains(key)) => {
            (message!("level-like-world"), &[], message!("level-fix-world"))
        }
        () if first.starts_with('{') && text.contains("\"uniqueIdentifer\"") => {
            (message!("level-like-export"), &[], message!("level-fix-export"))
        }
        () if first.starts_with(['{', '[']) && text.contains("\":") => {
            (message!("level-like-json"), &[Format::Tiled, Format::Ldtk], FORMATS)
        }
        () if opens_with(first, "version") && count(&|line| line.contains(".map")) > 0 => {
            (message!("level-like-scenario"), &[], message!("level-fix-scenario"))
        }
        () if text.starts_with("version https://git-lfs") => {
            (message!("level-like-pointer"), &[], message!("level-fix-pointer"))
        }
        () if count(&is_code) > 0 => (message!("level-like-program"), &[], message!("level-fix-program")),
        () if count(&|_| true) == 1 && first.contains(['/', '\\']) => {
            (message!("level-like-path"), &[], message!("level-fix-like-path"))
        }
        () if is_mostly(&|line| line.contains(": ") || line.ends_with(':')) => {
            (message!("level-like-yaml"), &[Format::Ros], FORMATS)
        }
        () if is_mostly(&|line| line.contains('=') || line.starts_with('[')) => {
            (message!("level-like-toml"), &[Format::Level], FORMATS)
        }
        () => (message!("level-like-text"), &[Format::Map], FORMATS),
    };
    let mut message = message!("level-no-maze", what = what);
    for (format, reason) in reasons.iter().filter(|(format, _)| nearest.contains(format)) {
        message = message!("level-not-format", cause = message, format = format.to_string(), reason = reason.clone());
    }
    Error::new(message, help).at(text, offset_in(text, first))
}
