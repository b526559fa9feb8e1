//! `mazewise._native`: plain values in and out. The package's Python half gives them their classes.

mod answer;
mod checked;
mod engine;
mod field;
mod making;
mod puzzle;
mod rules;
mod values;

use pyo3::prelude::*;

pyo3::import_exception!(mazewise._errors, MazeError);

/// The program's own message.
fn bad_input(error: mazewise::Error) -> PyErr {
    MazeError::new_err(error.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        answer::Answer,
        checked::Checked,
        engine::Engine,
        field::{Arrivals, Field, actions},
        making::{cell_at, from_arrays, generate, load},
        puzzle::Rulebook,
        values::builtin_names,
    };
}
