//! Copies Python's values into a script's, and back.
//!
//! What has no plain form is *marked*: it is a `mazewise._capture.Marked`, whose `kind` says what its `value` is.

use std::sync::{Arc, Mutex};

use mazewise::script::{Data, Embedded, Foreign};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

use crate::MazeError;
use crate::engine::locked;

const MOST_DEPTH: usize = 32;

/// The exception that a function raised when a search called it.
pub type Raised = Arc<Mutex<Option<PyErr>>>;

pub struct Converter<'a, 'py> {
    pub reduce: &'a Bound<'py, PyAny>,
    pub raised: &'a Raised,
}

impl Converter<'_, '_> {
    pub fn data(&self, value: &Bound<PyAny>) -> PyResult<Data> {
        self.within(value, 0)
    }

    fn within(&self, value: &Bound<PyAny>, depth: usize) -> PyResult<Data> {
        if depth > MOST_DEPTH {
            return Err(MazeError::new_err(format!(
                "a value holds itself, or is nested too deeply; the limit is {MOST_DEPTH} levels"
            )));
        }
        let items = |all: &Bound<PyAny>| {
            all.try_iter()?.map(|item| self.within(&item?, depth + 1)).collect::<PyResult<Vec<_>>>()
        };
        let too_large =
            |_| MazeError::new_err("a whole number overflows 64 bits; keep it below 2**63, or use `math.inf`");
        Ok(match () {
            () if value.is_exact_instance_of::<PyInt>() => Data::Int(value.extract().map_err(too_large)?),
            () if value.is_exact_instance_of::<PyFloat>() => Data::Float(value.extract()?),
            () if value.is_exact_instance_of::<PyBool>() => Data::Bool(value.extract()?),
            () if value.is_exact_instance_of::<PyString>() => Data::Text(value.extract()?),
            () if value.is_none() => Data::None,
            () if value.is_exact_instance_of::<PyTuple>() => Data::Tuple(items(value)?),
            () if value.is_exact_instance_of::<PyList>() => Data::List(items(value)?),
            () if value.is_exact_instance_of::<PySet>() || value.is_exact_instance_of::<PyFrozenSet>() => {
                Data::Set(items(value)?)
            }
            () if let Ok(dict) = value.cast_exact::<PyDict>() => {
                let pair = |(key, value)| Ok((self.within(&key, depth + 1)?, self.within(&value, depth + 1)?));
                Data::Dict(dict.iter().map(pair).collect::<PyResult<_>>()?)
            }
            () => {
                let marked = self.reduce.call1((value,))?;
                let (kind, value) = (marked.getattr("kind")?.extract::<String>()?, marked.getattr("value")?);
                Data::Embedded(match &*kind {
                    "plain" => return self.within(&value, depth + 1),
                    "set" => return items(&value).map(Data::Set),
                    "rows" => Embedded::Rows(items(&value)?),
                    "move" => Embedded::Move(items(&value)?),
                    "builtin" => Embedded::Builtin(value.extract()?),
                    "function" => Embedded::Function(value.extract()?),
                    "foreign" => Embedded::Foreign(self.foreign(value.unbind())),
                    "record" => {
                        let attribute =
                            |(name, value): (Bound<PyAny>, _)| Ok((name.extract()?, self.within(&value, depth + 1)?));
                        Embedded::Record(value.cast::<PyDict>()?.iter().map(attribute).collect::<PyResult<_>>()?)
                    }
                    _ if let Ok(array) = value.extract::<PyReadonlyArrayDyn<i64>>() => {
                        Embedded::Ints(array.shape().into(), array.as_slice()?.into())
                    }
                    _ => {
                        let array = value.extract::<PyReadonlyArrayDyn<f64>>()?;
                        Embedded::Floats(array.shape().into(), array.as_slice()?.into())
                    }
                })
            }
        })
    }

    fn foreign(&self, function: Py<PyAny>) -> Foreign {
        let (reduce, raised, owner) = (self.reduce.clone().unbind(), self.raised.clone(), Arc::new(function));
        let function = owner.clone();
        let call = move |arguments: Vec<Data>| {
            let result = Python::attach(|py| {
                let result = function.bind(py).call1(exported(py, &Data::Tuple(arguments))?.cast_into::<PyTuple>()?)?;
                Converter { reduce: reduce.bind(py), raised: &raised }.data(&result)
            });
            result.map_err(|error| locked(&raised).insert(error).to_string())
        };
        Foreign { call: Arc::new(call), owner }
    }
}

pub fn exported<'py>(py: Python<'py>, data: &Data) -> PyResult<Bound<'py, PyAny>> {
    let all = |items: &[Data]| items.iter().map(|item| exported(py, item)).collect::<PyResult<Vec<_>>>();
    let marked = |kind: &str, value: PyResult<Bound<'py, PyAny>>| {
        py.import("mazewise._capture")?.getattr("Marked")?.call1((kind, value?))
    };
    let dict = PyDict::new(py);
    match data {
        Data::Bool(flag) => flag.into_bound_py_any(py),
        Data::Int(number) => number.into_bound_py_any(py),
        Data::Float(number) => number.into_bound_py_any(py),
        Data::Text(text) => text.into_bound_py_any(py),
        Data::Tuple(items) => PyTuple::new(py, all(items)?).map(Bound::into_any),
        Data::List(items) => all(items)?.into_bound_py_any(py),
        Data::Set(items) => marked("set", all(items)?.into_bound_py_any(py)),
        Data::Dict(pairs) => pairs
            .iter()
            .try_for_each(|(key, value)| dict.set_item(exported(py, key)?, exported(py, value)?))
            .map(|()| dict.into_any()),
        Data::Embedded(embedded) => match embedded {
            Embedded::Ints(shape, items) => PyArray1::from_slice(py, items).reshape(&shape[..]).map(Bound::into_any),
            Embedded::Floats(shape, items) => PyArray1::from_slice(py, items).reshape(&shape[..]).map(Bound::into_any),
            Embedded::Rows(rows) => marked("rows", all(rows)?.into_bound_py_any(py)),
            Embedded::Move(parts) => marked("move", all(parts)?.into_bound_py_any(py)),
            Embedded::Record(attributes) => {
                attributes.iter().try_for_each(|(name, value)| dict.set_item(name, exported(py, value)?))?;
                marked("record", Ok(dict.into_any()))
            }
            Embedded::Builtin(name) => marked("builtin", name.into_bound_py_any(py)),
            Embedded::Function(number) => marked("function", number.into_bound_py_any(py)),
            Embedded::Foreign(foreign) => {
                marked("foreign", foreign.owner.downcast_ref::<Py<PyAny>>().into_bound_py_any(py))
            }
        },
        _ => Ok(py.None().into_bound(py)),
    }
}

/// The names of Python's own functions, and of math's, that a script has.
#[pyfunction]
pub fn builtin_names() -> Vec<&'static str> {
    Data::builtin_names().collect()
}
