//! Mazes from files, from arrays and from seeds.

use std::path::PathBuf;

use mazewise::generate::Generator;
use mazewise::{Error, MazeBuilder, Tile};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::Engine;
use crate::rules::{Argument, Rules};
use crate::{MazeError, bad_input};

/// Reads `path`, or else `content`. Returns the engine, whether the format is a contest's, and the reader's notes.
#[pyfunction]
pub fn load(
    py: Python,
    path: Option<PathBuf>,
    content: &[u8],
    rules: &Bound<PyDict>,
) -> PyResult<(Engine, bool, Vec<String>)> {
    let loader = Rules::new(rules)?.into_loader();
    let loaded =
        py.detach(|| path.map_or_else(|| loader.read(content), |path| loader.load(path))).map_err(bad_input)?;
    Ok((Engine::new(loaded.maze), loaded.format.is_contest(), loaded.notes))
}

/// A legend's code, its tile as a level writes it, and the places of its cells in the flattened map.
type Placed<'py> = (String, String, PyReadonlyArray1<'py, usize>);
/// The places of some cells, and a time for each.
type Timed<'py> = (PyReadonlyArray1<'py, usize>, PyReadonlyArray1<'py, u64>);

/// All arrays are contiguous, in C order.
#[pyfunction]
pub fn from_arrays(
    walls: PyReadonlyArray2<u8>,
    costs: Option<PyReadonlyArray2<u32>>,
    placed: Vec<Placed>,
    trap_until: Timed,
    trap_from: Timed,
    rules: &Bound<PyDict>,
) -> PyResult<Engine> {
    let (rows, columns) = (walls.shape()[0], walls.shape()[1]);
    let cell = |place: usize| [(place / columns) as u32, (place % columns) as u32];
    let mut builder = MazeBuilder::from_walls(rows, columns, walls.as_slice()?).map_err(bad_input)?;
    let costs = costs.as_ref().map(|costs| costs.as_slice()).transpose()?.unwrap_or_default();
    let dear = costs.iter().enumerate().filter(|&(_, &cost)| cost != 1);
    builder = builder.tiles(dear.map(|(place, &cost)| (cell(place), Tile::Cost(cost))));

    for (code, text, places) in placed {
        let refuse = |error: Error| {
            MazeError::new_err(format!("in the legend at {code}: {}; {}", error.message(), error.help()))
        };
        let tile: Tile = text.parse().map_err(refuse)?;
        let with_cost = |place: usize| match costs.get(place) {
            Some(&cost @ 2..) => tile.clone().cost(cost),
            _ => tile.clone(),
        };
        builder = builder.tiles(places.as_slice()?.iter().map(|&place| (cell(place), with_cost(place))));
    }
    let timings = [(trap_until, Tile::trap_until as fn(Tile, u64) -> Tile), (trap_from, Tile::trap_from)];
    for ((places, times), set) in timings {
        let changes = places.as_slice()?.iter().zip(times.as_slice()?);
        builder = builder.change_tiles(changes.map(|(&place, &time)| (cell(place), move |tile| set(tile, time))));
    }
    Rules::new(rules)?.apply(builder).build().map(Engine::new).map_err(bad_input)
}

#[pyfunction]
pub fn generate(format: &Bound<PyAny>, settings: &Bound<PyDict>) -> PyResult<String> {
    let mut generator = Generator::new(Argument("format", format).word()?).map_err(bad_input)?;
    for (name, value) in settings.iter().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        let value = Argument(&name, &value);
        generator = match value.0 {
            "seed" => generator.seed(value.whole()?),
            "size" => generator.size(value.whole()?),
            "ticks" => generator.ticks(value.whole()?),
            _ => generator.family(value.word()?),
        };
    }
    format.py().detach(|| generator.text()).map_err(bad_input)
}
