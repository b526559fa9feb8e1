//! Puzzles whose rules are Python functions or a script. Each question runs without the GIL, on a game of its own.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use mazewise::script::{Data, Definition, Game, Number, Script, Stop};
use mazewise::{Error, Limits};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::{Bounds, interruptibly, locked};
use crate::values::{Converter, Raised, exported};
use crate::{MazeError, answer};

type Names = Vec<(String, Data)>;

enum Rules {
    Functions(Vec<Definition>, Names),
    Script(Script, String, Names),
}

#[pyclass(frozen, module = "mazewise._native")]
pub struct Rulebook {
    rules: Rules,
    raised: Raised,
}

/// What stopped a search, and any field that kept growing with its furthest value.
type Stopped = Option<(String, Option<(String, i64)>)>;
/// A time, a route and the states on it.
type Found<'py> = (Bound<'py, PyAny>, String, Vec<Bound<'py, PyAny>>);

/// With the line and a caret, as Python shows a syntax error.
fn wrong(error: Error) -> PyErr {
    let line = error.place().map(|place| format!("\n    {}\n    {:>2$}", place.text, "^", place.column));
    MazeError::new_err(format!("{error}{}", line.unwrap_or_default()))
}

fn names(converter: &Converter, names: &Bound<PyDict>) -> PyResult<Names> {
    names.iter().map(|(name, value)| Ok((name.extract()?, converter.data(&value)?))).collect()
}

fn exported_names<'py>(py: Python<'py>, names: &Names) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    names.iter().try_for_each(|(name, value)| dict.set_item(name, exported(py, value)?))?;
    Ok(dict)
}

impl Rulebook {
    fn ask<T: Send>(
        &self,
        py: Python,
        bounds: Bounds,
        question: impl FnOnce(&Game) -> Result<T, Stop> + Send,
    ) -> PyResult<(Option<T>, Stopped)> {
        let game = |limits: Limits| match &self.rules {
            Rules::Functions(definitions, parts) => Game::of_functions(definitions, parts, limits),
            Rules::Script(script, map, header) => Game::new(script, map, header, limits),
        };
        match interruptibly(py, bounds, |limits| question(&game(limits)?))? {
            Ok(answer) => Ok((Some(answer), None)),
            Err(Stop::Limit(limit, growing)) => Ok((None, Some((limit.to_string(), growing)))),
            Err(Stop::Error(error)) => Err(locked(&self.raised).take().unwrap_or_else(|| wrong(error))),
        }
    }
}

#[pymethods]
impl Rulebook {
    /// `reduce` turns any value but a plain one into a plain or a marked one. For a function, it first adds to `definitions`
    /// its source, its file and its names.
    #[staticmethod]
    fn of_functions(parts: &Bound<PyDict>, definitions: &Bound<PyAny>, reduce: &Bound<PyAny>) -> PyResult<Self> {
        let raised = Arc::new(Mutex::new(None));
        let converter = Converter { reduce, raised: &raised };
        let parts = names(&converter, parts)?;
        let definition = |item: PyResult<Bound<PyAny>>| {
            let (source, file, own): (String, PathBuf, Bound<PyDict>) = item?.extract()?;
            Ok(Definition { script: Script::new(&source).named(file), names: names(&converter, &own)? })
        };
        let definitions = definitions.try_iter()?.map(definition).collect::<PyResult<_>>()?;
        Ok(Self { rules: Rules::Functions(definitions, parts), raised })
    }

    #[staticmethod]
    fn of_script(
        source: &str,
        file: PathBuf,
        map: String,
        header: &Bound<PyDict>,
        reduce: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let raised = Arc::new(Mutex::new(None));
        let header = names(&Converter { reduce, raised: &raised }, header)?;
        Ok(Self { rules: Rules::Script(Script::new(source).named(file), map, header), raised })
    }

    /// The script, its file and the map of a level, or of a map under a script.
    #[staticmethod]
    fn read(path: PathBuf, rules: Option<PathBuf>) -> PyResult<(String, PathBuf, String)> {
        let error = rules.into_iter().fold(mazewise::Loader::new(), mazewise::Loader::rules).load(path).err();
        let error =
            error.ok_or_else(|| MazeError::new_err("this level has no script; read it with `mazewise.load`"))?;
        error.scripted().map(|it| (it.script.clone(), it.path.clone(), it.map.clone())).ok_or_else(|| wrong(error))
    }

    /// The values as they were read: the parts or the header, and the names of each function.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyDict>, Vec<Bound<'py, PyDict>>)> {
        let (definitions, parts) = match &self.rules {
            Rules::Functions(definitions, parts) => (&definitions[..], parts),
            Rules::Script(_, _, header) => (&[][..], header),
        };
        Ok((
            exported_names(py, parts)?,
            definitions.iter().map(|it| exported_names(py, &it.names)).collect::<PyResult<_>>()?,
        ))
    }

    /// The names of a state's fields, and the map's size. It fails if the rules are wrong.
    fn outline(&self, py: Python) -> PyResult<Option<(Vec<String>, [usize; 2])>> {
        Ok(self.ask(py, (Some(1.0), None), |game| Ok((game.field_names().into(), game.size())))?.0)
    }

    fn solve<'py>(&self, py: Python<'py>, bounds: Bounds) -> PyResult<(Option<Found<'py>>, Stopped)> {
        let (walk, stopped) = self.ask(py, bounds, Game::solve)?;
        let Some(walk) = walk.flatten() else { return Ok((None, stopped)) };
        let time = match walk.end().time.whole() {
            Some(whole) => whole.into_pyobject(py)?.into_any(),
            None => answer::Number::Real(walk.end().time.as_f64()).into_pyobject(py)?,
        };
        let route = walk.to_string();
        let states =
            walk.steps.into_iter().map(|turn| exported(py, &Data::Tuple(turn.fields))).collect::<PyResult<_>>()?;
        Ok((Some((time, route, states)), None))
    }

    fn earliest<'py>(
        &self,
        py: Python<'py>,
        shape: Vec<usize>,
        bounds: Bounds,
    ) -> PyResult<(Bound<'py, PyArray1<f64>>, Stopped)> {
        let real = |time: Option<Number>| time.map_or(f64::INFINITY, Number::as_f64);
        let (times, stopped) =
            self.ask(py, bounds, |game| Ok(Vec::from_iter(game.earliest(&shape)?.into_iter().map(real))))?;
        Ok((PyArray1::from_vec(py, times.unwrap_or_default()), stopped))
    }
}
