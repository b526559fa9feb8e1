//! Makes text, which may be a user's, fit where it goes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use mazewise_core::maze::Backdrop;

/// `text` as the content of an XML or HTML element.
pub(super) fn markup_text(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Cuts `text` to `most` characters, with a mark if any are lost.
pub(super) fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.into() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// A picture as a PNG that needs no file.
pub(super) fn data_url(image: &Backdrop) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(png_of(image)))
}

pub(super) fn png_of(image: &Backdrop) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width, image.pixels.len() as u32 / image.width);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(image.pixels.as_flattened()));
    written.expect("a whole image can be written to memory");
    file
}
