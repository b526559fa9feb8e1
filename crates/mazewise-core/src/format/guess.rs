//! Tells the formats apart. Each has one test, which it passes or fails with a reason.

use super::level_keys::KEYS;
use super::lines::{Lines, check_decoded, filled_lines, offset_in, opens_with, words};
pub(super) use super::opening::empty_input;
use super::opening::{Head, Opening, is_contest_row};
use super::{Format, lookalike, pasted, xsb};
use crate::error::Error;
use crate::language::Message;

pub(super) enum Guess {
    /// Its rows are still to be read.
    Contest(Head),
    /// The whole text, and its format. `Traps` stands for any contest's.
    Whole(String, Format),
}

/// Why a text isn't of some format.
type Rejection = Result<(), Message>;

type Test = fn(&str) -> Rejection;

/// The first that passes decides.
const TESTS: [(Format, Test); 8] = [
    (Format::Tiled, tiled),
    (Format::Ldtk, ldtk),
    (Format::Sokoban, sokoban),
    (Format::Ros, ros),
    (Format::Traps, contest),
    (Format::Level, level),
    (Format::MovingAi, moving_ai),
    (Format::Map, pasted::test),
];

pub(super) fn guess(lines: &mut Lines, given: Option<Format>, is_typed: bool) -> Result<Guess, Error> {
    let mut opening = Opening::new(lines);
    let first = opening.first_line()?;
    if given.is_some_and(Format::is_contest) {
        return opening.forced_contest().map(Guess::Contest);
    }
    if given.is_none()
        && !is_fence(&first.text)
        && !has_map_key(&first.text)
        && let Some(head) = opening.contest()?.filter(|head| must_stream(head, is_typed))
    {
        return Ok(Guess::Contest(head));
    }
    let text = unfenced(opening.into_text()?);
    let format = given.map_or_else(|| format_of(&text), Ok)?;
    // These pass over a title or a comment, and check the rest.
    if !matches!(format, Format::Traps | Format::Level | Format::Sokoban) {
        check_decoded(&text)?;
    }
    Ok(Guess::Whole(text, format))
}

/// Whether it begins as a large contest maze does.
pub(super) fn is_streamed(lines: &mut Lines, given: Option<Format>) -> bool {
    let is_large = |head: Head| given.map_or_else(|| must_stream(&head, false), Format::is_contest);
    Opening::new(lines).contest().is_ok_and(|head| head.is_some_and(is_large))
}

/// A typed maze has no end to wait for, and a large one shouldn't be in memory as text. Any other is read whole, since
/// its two numbers may be its rows and columns.
fn must_stream(head: &Head, is_typed: bool) -> bool {
    const LARGE: usize = 256;
    let (Some([size, ticks]), Some(width)) = (head.numbers(), head.width()) else { return false };
    let is_shrink = head.first_row.as_ref().is_some_and(|row| row.text.contains('+'));
    match is_typed {
        true => width == size || width != ticks && head.header.len() == 1,
        false => width == size && size > LARGE && (size != ticks || is_shrink),
    }
}

pub(super) fn format_of(text: &str) -> Result<Format, Error> {
    let mut reasons = Vec::new();
    for (format, test) in TESTS {
        match test(text) {
            Ok(()) => return Ok(format),
            Err(reason) => reasons.push((format, reason)),
        }
    }
    check_decoded(text)?;
    Err(lookalike::refuse_text(text, &reasons))
}

/// Whether these first bytes are a picture's. `P2` above a contest maze is only a title.
pub(super) fn is_image(opening: &[u8]) -> bool {
    match opening {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => true,
        [b'P', b'7', ..] => opening.windows(5).any(|word| word == b"WIDTH"),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => true,
        [b'P', b'1'..=b'6', b'#', ..] => true,
        [b'P', b'1'..=b'6', space, rest @ ..] if space.is_ascii_whitespace() => {
            let rest = String::from_utf8_lossy(rest);
            let lines = || filled_lines(&rest).map(|(_, line)| line.trim());
            let header = lines().take_while(|line| line.starts_with(|symbol: char| symbol.is_ascii_digit()));
            let (length, numbers) = header.fold((0, 0), |sums, line| (sums.0 + 1, sums.1 + words(line).count()));
            // A comment such as `####` has pixels or a number under it.
            !(numbers == 2 && lines().nth(length).is_some() && lines().skip(length).all(is_contest_row))
        }
        _ => false,
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// What is inside a Markdown fence, on its own lines. Any other text stays as it is.
fn unfenced(text: String) -> String {
    const MOST_LINES_ABOVE: usize = 50;
    let mut above = text.lines().take(MOST_LINES_ABOVE).take_while(|line| !has_map_key(line));
    let Some(fence) = above.find(|line| is_fence(line)) else { return text };
    let (before, after) = text.split_at(offset_in(&text, fence) + fence.len());
    let end = after.lines().find(|line| is_fence(line)).map_or(after.len(), |line| offset_in(after, line));
    "\n".repeat(before.matches('\n').count()) + &after[..end]
}

fn require(holds: bool, reason: Message) -> Rejection {
    if holds { Ok(()) } else { Err(reason) }
}

fn is_json_with(text: &str, key: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains(&format!("\"{key}\""))
}

fn tiled(text: &str) -> Rejection {
    if lookalike::is_markup(text) {
        return require(
            ["<map", "<tileset", "<template"].iter().any(|tag| text.contains(tag)),
            message!("level-lacks-map-tag"),
        );
    }
    require(
        is_json_with(text, "tilewidth") && !is_json_with(text, "layerInstances"),
        message!("level-lacks-key", key = "tilewidth"),
    )
}

/// Whether JSON that passes as Tiled's is only a tileset.
pub(super) fn is_part_of_a_map(text: &str) -> bool {
    is_json_with(text, "tilecount") && !is_json_with(text, "layers") && !is_json_with(text, "tilesets")
}

fn ldtk(text: &str) -> Rejection {
    require(
        is_json_with(text, "layerInstances") || is_json_with(text, "jsonVersion"),
        message!("level-lacks-key", key = "layerInstances"),
    )
}

fn sokoban(text: &str) -> Rejection {
    require(xsb::is_likely(text) && !has_map_key(text), message!("level-lacks-board"))
}

fn ros(text: &str) -> Rejection {
    const MOST_LINES: usize = 100;
    let has = |key: &str| {
        let mut keys = text.lines().take(MOST_LINES).flat_map(|line| line.splitn(20, [',', '{']));
        keys.any(|entry| entry.split_once(':').is_some_and(|(name, _)| name.trim().trim_matches(['"', '\'']) == key))
    };
    require(has("image"), message!("level-lacks-key", key = "image"))?;
    require(
        ["resolution", "origin", "free_thresh"].into_iter().any(has),
        message!("level-lacks-key", key = "resolution"),
    )
}

fn contest(text: &str) -> Rejection {
    require(!text.lines().take(3).any(has_map_key), message!("level-has-map"))?;
    let mut bytes = text.as_bytes();
    let mut lines = Lines::new(&mut bytes);
    let mut opening = Opening::new(&mut lines);
    let has_header = matches!(opening.contest(), Ok(Some(_))) || opening.is_nearly_contest() == Ok(true);
    require(has_header, message!("level-lacks-numbers"))
}

fn level(text: &str) -> Rejection {
    // A first line with `=` in it may be only a title, and `maze = [[0, 1]]` is a matrix.
    let is_known = |key: &str| KEYS.iter().any(|known| strsim::damerau_levenshtein(&key.to_lowercase(), known) <= 1);
    let keys = || filled_lines(text).filter_map(|(_, line)| key_of(line));
    require(
        keys().any(is_known) && !(pasted::is_assigned_matrix(text) && keys().nth(1).is_none()),
        message!("level-lacks-key", key = "map"),
    )
}

fn moving_ai(text: &str) -> Rejection {
    require(filled_lines(text).take(2).any(|(_, line)| opens_with(line, "type")), message!("level-lacks-type"))
}

pub(super) fn has_map_key(text: &str) -> bool {
    text.lines().any(|line| key_of(line) == Some("map"))
}

pub(super) fn key_of(line: &str) -> Option<&str> {
    let key = line.split_once('=')?.0.trim().trim_matches(['"', '\'']);
    let is_word =
        key.starts_with(char::is_alphabetic) && key.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
    (is_word && key.len() > 2 && key.len() < 64).then_some(key)
}
