//! Decodes an image file.

use std::io::{Cursor, Read};

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{
    AnimationDecoder, DynamicImage, Frame, Frames, GenericImageView, ImageDecoder, ImageError, ImageReader, Limits,
};

use crate::error::Error;
use crate::format::lines::read_to_end;

const MOST_HEADER_BYTES: u64 = 8 << 20;
const MOST_PIXELS: u64 = 20_000 * 20_000;
/// A pixel takes at least a bit, and deflate packs no more than 1032 bytes into one. The other formats pack less.
const MOST_PIXELS_A_BYTE: u64 = 8 * 1032;

pub(in crate::format) fn decode(input: &mut dyn Read) -> Result<DynamicImage, Error> {
    let mut bytes = Vec::new();
    read_to_end(input, &mut bytes)?;
    blank_netpbm_comments(&mut bytes);
    let unreadable =
        |cause: ImageError| told!("level-image-damaged", "level-fix-image-damaged", cause = cause.to_string().trim());
    let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format().map_err(Error::unreadable)?;
    // A PNG's colour profile and notes are unpacked with its header, and only this limit keeps them small.
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_HEADER_BYTES + 2 * bytes.len() as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    decoder.set_limits(Limits::default()).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 {
        return Err(told!("level-image-empty", "level-fix-image-empty"));
    }
    if pixels > MOST_PIXELS {
        let help = message!("level-fix-image-large", most = MOST_PIXELS);
        return Err(Error::new(message!("level-image-large", width = width, height = height), help));
    }
    if pixels > bytes.len() as u64 * MOST_PIXELS_A_BYTE {
        let message = message!("level-image-short", width = width, height = height, bytes = bytes.len());
        return Err(Error::new(message, message!("level-fix-image-short")));
    }
    if is_animation(&bytes) {
        return Err(told!("level-animation", "level-fix-animation"));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn is_animation(bytes: &[u8]) -> bool {
    let has_changes = |frames: Frames| {
        let mut pictures = frames.map_while(Result::ok).map(Frame::into_buffer);
        pictures.next().is_some_and(|first| pictures.take(100).any(|next| next != first))
    };
    GifDecoder::new(Cursor::new(bytes)).is_ok_and(|gif| has_changes(gif.into_frames()))
        || WebPDecoder::new(Cursor::new(bytes))
            .is_ok_and(|webp| webp.has_animation() && has_changes(webp.into_frames()))
}

/// Netpbm's own tools allow a comment anywhere in a header, and among the pixels of the plain formats.
fn blank_netpbm_comments(bytes: &mut Vec<u8>) {
    let mut numbers_left = match bytes[..] {
        [b'P', b'1'..=b'3', ..] => usize::MAX,
        [b'P', b'4', ..] => 2,
        [b'P', b'5' | b'6', ..] => 3,
        _ => return,
    };
    let mut at = 2;
    while at < bytes.len() && numbers_left > 0 {
        let ends_number = at > 2 && bytes[at - 1].is_ascii_digit() && !bytes[at].is_ascii_digit();
        numbers_left -= usize::from(ends_number);
        if bytes[at] == b'#' {
            let end = at + bytes[at..].iter().take_while(|byte| !b"\r\n".contains(byte)).count();
            // Exactly one space parts the header from binary pixels.
            if numbers_left == 0 { drop(bytes.drain(at..end)) } else { bytes[at..end].fill(b' ') }
        }
        at += 1;
    }
}

/// Gives `visit` the y and the red, green, blue and alpha of each row.
pub(super) fn each_row(image: &DynamicImage, mut visit: impl FnMut(u32, &[[u8; 4]])) {
    let width = image.width() as usize;
    let mut row = Vec::with_capacity(width);
    for y in 0..image.height() {
        let bytes = |channels: usize| &image.as_bytes()[y as usize * width * channels..][..width * channels];
        row.clear();
        match image {
            DynamicImage::ImageLuma8(_) => row.extend(bytes(1).iter().map(|&grey| [grey, grey, grey, 255])),
            DynamicImage::ImageRgb8(_) => row.extend(bytes(3).as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255])),
            DynamicImage::ImageRgba8(_) => row.extend_from_slice(bytes(4).as_chunks().0),
            _ => row.extend((0..image.width()).map(|x| image.get_pixel(x, y).0)),
        }
        visit(y, &row);
    }
}
