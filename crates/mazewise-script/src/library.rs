//! The names that a script has before it runs.

use mazewise_search::budget::Budget;

use crate::builtin::Builtin;
use crate::halt::Run;
use crate::map::Map;
use crate::value::{Record, Value};

pub(crate) fn math_names() -> impl Iterator<Item = (&'static str, Value)> {
    let constants = [("inf", f64::INFINITY), ("pi", std::f64::consts::PI)].map(|(name, it)| (name, Value::Float(it)));
    Builtin::MATH.iter().map(|&(name, builtin)| (name, builtin.into())).chain(constants)
}

pub(crate) fn math() -> Value {
    Value::object("py-value-module", Record(math_names().map(|(name, value)| (name.into(), value)).collect()))
}

pub(crate) fn given(map: &Map, budget: &Budget) -> Run<Vec<(&'static str, Value)>> {
    let side = |(row, column)| Value::tuple([Value::Int(row), Value::Int(column)], budget);
    let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().map(side).collect::<Run<Vec<_>>>()?;
    let [rows, columns] = map.size.map(Value::Int);
    let values =
        [("grid", map.grid.clone()), ("rows", rows), ("columns", columns), ("SIDES", Value::tuple(sides, budget)?)];
    Ok(Builtin::PYTHON
        .iter()
        .chain(Builtin::MAP)
        .map(|&(name, builtin)| (name, builtin.into()))
        .chain(values)
        .collect())
}
