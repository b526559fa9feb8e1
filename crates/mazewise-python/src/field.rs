//! Earliest times and times to go, whose arrays are made only when asked for.

use mazewise::{Action, Earliest, ToGo};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::answer::{Answer, Number};
use crate::bad_input;
use crate::rules::Keyword;

#[pyclass(frozen, module = "mazewise._native")]
pub struct Field {
    pub to_go: ToGo,
    pub shape: [u32; 2],
}

#[pyclass(frozen, module = "mazewise._native")]
pub struct Arrivals {
    pub earliest: Earliest,
    pub shape: [u32; 2],
}

#[pymethods]
impl Arrivals {
    fn limit(&self) -> Option<String> {
        self.earliest.limit().map(|limit| limit.to_string())
    }

    fn times<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        table(py, self.earliest.to_vec(), self.shape)
    }

    /// Those that have a time, and each one's.
    fn cells(&self) -> Vec<((u32, u32), Number)> {
        self.earliest.cells().map(|(cell, time)| ((cell.row, cell.column), time.into())).collect()
    }
}

/// `values` go row by row.
fn table<T: Element>(py: Python<'_>, values: Vec<T>, shape: [u32; 2]) -> PyResult<Bound<'_, PyArray2<T>>> {
    PyArray1::from_vec(py, values).reshape(shape.map(|side| side as usize))
}

#[pymethods]
impl Field {
    fn limit(&self) -> Option<String> {
        self.to_go.limit().map(|limit| limit.to_string())
    }

    fn can_be_followed(&self) -> bool {
        self.to_go.can_be_followed()
    }

    fn times<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        table(py, self.to_go.to_vec(), self.shape)
    }

    /// The place of each in `Action::ALL`, or -1.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let [rows, columns] = self.shape;
        let mut actions = Vec::with_capacity(rows as usize * columns as usize);
        for row in 0..rows {
            actions
                .extend((0..columns).map(|column| self.to_go.action([row, column]).map_or(-1, |action| action as i8)));
        }
        table(py, actions, self.shape)
    }

    fn solve(&self, py: Python, start: &Bound<PyAny>) -> PyResult<Answer> {
        let start = Keyword("start", start).cell()?;
        py.detach(|| self.to_go.solve(start)).map(Answer).map_err(bad_input)
    }
}

/// The word and the offset of each action.
#[pyfunction]
pub fn actions() -> Vec<(String, (i32, i32))> {
    Action::ALL.iter().map(|action| (action.to_string(), action.offset().into())).collect()
}
