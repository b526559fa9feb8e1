//! A tile layer's data, in each of its encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::error::Error;
use crate::format::editor::map::{Chunk, MOST_TILES};
use crate::format::editor::tree::{Element, TEXT};

/// Reads the tiles of a `layer`, which are its `data` or a chunk of that, and counts them in `total`.
pub(super) fn read(layer: Element, data: Element, chunk: Option<Element>, total: &mut u64) -> Result<Chunk, Error> {
    let (frame, tiles) = (chunk.unwrap_or(layer), chunk.unwrap_or(data));
    let (width, height): (u32, u32) = (frame.needed("width")?, frame.needed("height")?);
    let count = u64::from(width) * u64::from(height);
    *total = total.saturating_add(count);
    if *total > MOST_TILES {
        let help = message!("level-fix-layers-large", most = MOST_TILES);
        return Err(frame.error(message!("level-layers-large", width = width, height = height), help));
    }
    let gids = match data.get("encoding") {
        None => tiles.all("tile").map(|tile| Ok(tile.number("gid")?.unwrap_or(0))).collect::<Result<_, Error>>()?,
        Some("csv") => tiles.ids(TEXT)?,
        Some("base64") => read_base64(data, tiles, count)?,
        Some(other) => return Err(data.damaged("encoding", message!("level-encoding", name = other))),
    };
    if gids.len() as u64 != count {
        let fault = if gids.len() as u64 > count {
            message!("level-tile-excess")
        } else {
            message!("level-tile-count", count = gids.len())
        };
        return Err(frame.damaged("width", fault.with("width", width).with("height", height)));
    }
    let corner = |axis| frame.number::<i32>(axis).map(|at| at.unwrap_or(0).into());
    Ok(Chunk { corner: [corner("x")?, corner("y")?], width: width as usize, gids })
}

/// Unpacks no more than one tile past the `count` that is declared.
fn read_base64(data: Element, tiles: Element, count: u64) -> Result<Vec<u32>, Error> {
    let damaged =
        |cause: &dyn std::fmt::Display| tiles.damaged("data", message!("level-tile-data", cause = cause.to_string()));
    let packed =
        STANDARD.decode(tiles.text().split_whitespace().collect::<String>()).map_err(|cause| damaged(&cause))?;
    let unpacked: Box<dyn Read> = match data.get("compression").unwrap_or("") {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        other => return Err(data.damaged("compression", message!("level-compression", name = other))),
    };
    let mut bytes = Vec::new();
    unpacked.take(4 * count + 4).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
