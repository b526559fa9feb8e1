//! The Moving AI Lab's benchmark maps.

use std::sync::Arc;

use fearless_simd::Level;

use super::Format;
use super::draft::Draft;
use super::lines::{filled_lines, opens_with, symbols, words};
use crate::error::Error;
use crate::grid::classify::classify;
use crate::grid::{Bits, Shape};
use crate::maze::{Diagonals, MazeBuilder, Tiles};

pub(super) fn read_map(text: &str) -> Result<Draft, Error> {
    let mut lines = filled_lines(text).peekable();
    lines.next_if(|(_, title)| !["type", "height", "width"].iter().any(|word| opens_with(title, word)));
    let (mut height, mut width) = (None, None);
    let (number, line) = loop {
        let (number, line) =
            lines.next().ok_or_else(|| told!("level-header-short", "level-fix-header").at(text, text.len()))?;
        let (offset, value) = words(line).nth(1).unwrap_or((line.trim_end().len(), ""));
        let side = || {
            let error = || told!("level-not-size", "level-fix-header", value = value).on_line(number, line, offset);
            value.parse::<u64>().map(Some).map_err(|_| error())
        };
        match line {
            _ if opens_with(line, "map") => break (number, line),
            _ if opens_with(line, "height") => height = side()?,
            _ if opens_with(line, "width") => width = side()?,
            _ if opens_with(line, "type") && value.eq_ignore_ascii_case("octile") => {}
            _ if opens_with(line, "type") => {
                return Err(
                    told!("level-unknown-type", "level-fix-header", value = value).on_line(number, line, offset)
                );
            }
            _ => return Err(told!("level-header-line", "level-fix-header").on_line(number, line, 0)),
        }
    };
    let at_header = |error: Error| error.on_line(number, line, 0);
    let (height, width) = height.zip(width).ok_or_else(|| at_header(told!("level-header-size", "level-fix-header")))?;
    let shape = Shape::new(height, width).map_err(at_header)?;
    let rows: Vec<_> = lines.collect();
    if rows.len() as u64 != height {
        let error = told!("level-height", "level-fix-agree", height = height, count = rows.len());
        return Err(rows.get(height as usize).map_or(at_header(error.clone()), |row| error.on_line(row.0, row.1, 0)));
    }
    if let Some(&(number, line)) = rows.iter().find(|(_, line)| (line.len() as u64) < width) {
        return Err(untidy_row(number, line, shape).expect_err("the row is short"));
    }
    let mut land = Bits::empty(shape);
    let mut water = Bits::empty(shape);
    for (row, (number, line)) in (0..).zip(rows) {
        if line.len() as u64 != width || !read_row(line.as_bytes(), land.row_mut(row), water.row_mut(row)) {
            read_row(&untidy_row(number, line, shape)?, land.row_mut(row), water.row_mut(row));
        }
    }
    let mut builder = MazeBuilder::from_tiles(Tiles::new(land)).diagonals(Diagonals::Octile);
    builder.other_region = water.any().then(|| Arc::new(water));
    let help = message!("level-fix-moving-ai-ends");
    Ok(Draft { ends_help: Some(help), ..Draft::new(builder, Format::MovingAi) })
}

/// Says whether every symbol was known.
fn read_row(row: &[u8], land: &mut [u64], water: &mut [u64]) -> bool {
    let mut strays = 0;
    classify(Level::new(), row, *b".GS@OTW", |at, present, [floor, ground, swamp, out, also_out, tree, wet]| {
        land[at] = floor | ground | swamp;
        water[at] = wet;
        strays |= present ^ (land[at] | out | also_out | tree | wet);
    });
    strays == 0
}

fn untidy_row(number: usize, line: &str, shape: Shape) -> Result<Vec<u8>, Error> {
    let tidy = |(offset, symbol): (usize, char)| match symbol.to_ascii_uppercase() {
        capital if ".GS@OTW".contains(capital) => Ok(capital as u8),
        _ => {
            let error = told!("error-symbol", "level-fix-moving-ai-symbol", symbol = symbol);
            Err(error.on_line(number, line, offset))
        }
    };
    let row = symbols(line).map(tidy).collect::<Result<Vec<_>, _>>()?;
    if row.len() == shape.columns as usize {
        return Ok(row);
    }
    let message = message!("level-width", count = row.len(), width = shape.columns);
    Err(Error::new(message, message!("level-fix-agree")).on_line(number, line, line.trim_end().len()))
}
