//! Reads text a line at a time, so that a contest maze is never in memory as text.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::Error;

/// Room for the widest map, with a full-width space after each cell.
const LONGEST_LINE: u64 = 1 << 20;
pub(super) const LONGEST_TEXT: u64 = 1 << 30;

pub(super) struct Lines<'a> {
    input: BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>,
    /// The latest line, with its ending.
    pub bytes: Vec<u8>,
    /// Its number, from 1.
    pub number: usize,
    /// A terminal gives more after an end of file, so the person would have to type a second one.
    ended: bool,
}

/// Whether a character only separates others. Pasted text brings many kinds.
pub fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || ['\u{200b}', '\u{feff}', '\u{1a}'].contains(&symbol)
}

/// The characters that aren't spaces, with their byte offsets.
pub fn symbols(line: &str) -> impl Iterator<Item = (usize, char)> {
    line.char_indices().filter(|&(_, symbol)| !is_space(symbol))
}

/// The words between spaces and commas, with their byte offsets.
pub(super) fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = line.split(|symbol| is_space(symbol) || symbol == ',').filter(|word| !word.is_empty());
    words.map(move |word| (offset_in(line, word), word))
}

pub(super) fn opens_with(line: &str, keyword: &str) -> bool {
    words(line).next().is_some_and(|(_, word)| word.eq_ignore_ascii_case(keyword))
}

/// What stands for bytes that aren't text, until a reader refuses it or passes over it in a title or a comment.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

pub fn not_text() -> Error {
    told!("error-not-utf8", "fix-not-utf8")
}

pub(super) fn check_decoded(text: &str) -> Result<(), Error> {
    text.find(UNDECODED).map_or(Ok(()), |offset| Err(not_text().at(text, offset)))
}

pub(super) fn check_text(number: usize, line: &str) -> Result<(), Error> {
    let Some(offset) = line.find('\0') else { return Ok(()) };
    Err(told!("error-binary", "fix-binary").on_line(number, line, offset))
}

/// The lines that aren't blank, with their numbers.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| symbols(line).next().is_some())
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: BufReader::with_capacity(32 << 10, decoded), bytes: Vec::new(), number: 0, ended: false }
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.bytes.clear();
        if !self.ended {
            let read = self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.bytes);
            self.ended = (read.map_err(Error::unreadable)? as u64) < LONGEST_LINE && !self.bytes.ends_with(b"\n");
        }
        self.number += 1;
        Ok(!self.bytes.is_empty())
    }

    /// Passes over the next line without copying it, if it is already read, `width` bytes long, and `accepts` it.
    /// `accepts` must refuse line endings.
    pub fn skip_if(&mut self, width: usize, mut accepts: impl FnMut(&[u8]) -> bool) -> bool {
        let length = match self.input.buffer().split_at_checked(width) {
            Some((line, ending @ ([b'\n', ..] | [b'\r', b'\n', ..]))) if accepts(line) => {
                width + 1 + usize::from(ending[0] == b'\r')
            }
            _ => return false,
        };
        self.input.consume(length);
        self.number += 1;
        true
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// `head`, followed by all that is still unread.
    pub fn rest(&mut self, mut head: Vec<u8>) -> Result<String, Error> {
        read_to_end(&mut self.input.by_ref().take(if self.ended { 0 } else { u64::MAX }), &mut head)?;
        Ok(String::from_utf8(head).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned()))
    }
}

/// Its result may hold [`UNDECODED`].
pub fn read_lossy(mut input: impl Read) -> Result<String, Error> {
    Lines::new(&mut input).rest(Vec::new())
}

pub fn read_text(input: impl Read) -> Result<String, Error> {
    let text = read_lossy(input)?;
    check_decoded(&text).map(|()| text)
}

/// Where `part`, which is a slice of `whole`, begins in it.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Appends all of `input`, within the limit on a file's size.
pub(super) fn read_to_end(input: &mut dyn Read, bytes: &mut Vec<u8>) -> Result<(), Error> {
    input.take(LONGEST_TEXT + 1).read_to_end(bytes).map_err(Error::unreadable)?;
    check_size(bytes.len() as u64)
}

pub fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes > LONGEST_TEXT {
        return Err(told!("level-input-large", "level-fix-input-large"));
    }
    Ok(())
}
