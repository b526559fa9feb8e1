//! Mazes from files, from arrays and from seeds.

use std::path::PathBuf;

use mazewise::generate::Generator;
use mazewise::{CostSlice, Error, Frame, MazeBuilder, Tile};
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::Engine;
use crate::rules::{Keyword, Rules};
use crate::{MazeError, bad_input};

/// Reads `path`, or else `content`. Returns the engine, whether the format is a contest's, the reader's notes, and
/// the frame.
#[pyfunction]
pub fn load(
    py: Python,
    path: Option<PathBuf>,
    content: &[u8],
    rules: &Bound<PyDict>,
) -> PyResult<(Engine, bool, Vec<String>, Axes)> {
    let loader = Rules::new(rules)?.into_loader();
    let loaded =
        py.detach(|| path.map_or_else(|| loader.read(content), |path| loader.load(path))).map_err(bad_input)?;
    let Frame { corner, right, down } = loaded.frame;
    Ok((Engine::new(loaded.maze), loaded.format.is_contest(), loaded.notes, [corner, right, down]))
}

/// A frame's corner, and its steps right and down.
type Axes = [[f64; 2]; 3];

#[pyfunction]
pub fn cell_at(axes: Axes, point: &Bound<PyAny>) -> PyResult<Option<(u32, u32)>> {
    let [corner, right, down] = axes;
    Ok(Frame { corner, right, down }.cell_at(Keyword("xy", point).point()?).map(|cell| (cell.row, cell.column)))
}

/// A legend's code, its tile as a level writes it, and the places of its cells in the flattened map.
type LegendEntry<'py> = (String, String, PyReadonlyArray1<'py, usize>);
/// The places of some cells, and a time for each.
type Timed<'py> = (PyReadonlyArray1<'py, usize>, PyReadonlyArray1<'py, u64>);

/// Reads `costs` where they lie.
fn with_costs(builder: MazeBuilder, costs: &Bound<PyAny>) -> PyResult<MazeBuilder> {
    macro_rules! try_as {
        ($($kind:ident),*) => {$(
            if let Ok(costs) = costs.cast::<PyArray2<_>>() {
                return builder.cost_slice(CostSlice::$kind(costs.try_readonly()?.as_slice()?)).map_err(bad_input);
            }
        )*};
    }
    try_as!(F32, F64, I64, I32, U8, I8, I16, U16);
    Err(MazeError::new_err("`costs` has a type that can't be read; use floats"))
}

/// All arrays are contiguous, in C order. The two lists of times are for `trap_until` and `trap_from`.
#[pyfunction]
pub fn from_arrays(
    shape: (usize, usize),
    walls: Option<PyReadonlyArray2<u8>>,
    costs: Option<Bound<PyAny>>,
    placed: Vec<LegendEntry>,
    timed: (Option<Timed>, Option<Timed>),
    rules: &Bound<PyDict>,
) -> PyResult<Engine> {
    let (rows, columns) = shape;
    let cell = |place: usize| [(place / columns) as u32, (place % columns) as u32];
    let mut builder = match walls {
        Some(walls) => MazeBuilder::from_walls(rows, columns, walls.as_slice()?),
        None => MazeBuilder::new(rows, columns),
    }
    .map_err(bad_input)?;
    for (code, text, places) in placed {
        let refuse = |error: Error| {
            MazeError::new_err(format!("in the legend at {code}: {}; {}", error.message(), error.help()))
        };
        let tile: Tile = text.parse().map_err(refuse)?;
        builder = builder.tiles(places.as_slice()?.iter().map(|&place| (cell(place), tile.clone())));
    }
    if let Some(costs) = costs {
        builder = with_costs(builder, &costs)?;
    }
    for (timed, set) in [(timed.0, Tile::trap_until as fn(Tile, u64) -> Tile), (timed.1, Tile::trap_from)] {
        let Some((places, times)) = timed else { continue };
        let changes = places.as_slice()?.iter().zip(times.as_slice()?);
        builder = builder.change_tiles(changes.map(|(&place, &time)| (cell(place), move |tile| set(tile, time))));
    }
    Rules::new(rules)?.apply(builder).build().map(Engine::new).map_err(bad_input)
}

#[pyfunction]
pub fn generate(format: &Bound<PyAny>, settings: &Bound<PyDict>) -> PyResult<String> {
    let mut generator = Generator::new(Keyword("format", format).word()?).map_err(bad_input)?;
    for (name, value) in settings.iter().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        let value = Keyword(&name, &value);
        generator = match value.0 {
            "seed" => generator.seed(value.whole()?),
            "size" => generator.size(value.whole()?),
            "ticks" => generator.ticks(value.whole()?),
            _ => generator.family(value.word()?),
        };
    }
    format.py().detach(|| generator.text()).map_err(bad_input)
}
