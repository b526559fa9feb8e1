//! Keyword arguments, read as rules.

use std::path::PathBuf;
use std::str::FromStr;

use mazewise::{Action, Cell, Counter, Loader, MazeBuilder, Need, Position};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString, PyTuple};

use crate::{MazeError, bad_input};

/// One argument, and its name for messages.
pub struct Keyword<'a, 'py>(pub &'a str, pub &'a Bound<'py, PyAny>);

impl<'py> Keyword<'_, 'py> {
    fn refuse(&self, wanted: &str) -> PyErr {
        let shown: String = format!("{:?}", self.1).chars().take(60).collect();
        MazeError::new_err(format!("`{}` can't be {shown}; use {wanted}", self.0))
    }

    pub fn whole<T: TryFrom<u64>>(&self) -> PyResult<T> {
        let value = self.1.extract::<u64>().ok().filter(|_| !self.1.is_instance_of::<PyBool>());
        let most = (u64::MAX >> (64 - 8 * size_of::<T>())).min(10u64.pow(18));
        let refuse = || self.refuse(&format!("a whole number from 0 to {most}"));
        value.and_then(|value| value.try_into().ok()).ok_or_else(refuse)
    }

    fn is_infinite(&self) -> bool {
        self.1.extract::<f64>().is_ok_and(|value| value == f64::INFINITY)
    }

    fn flag(&self) -> PyResult<bool> {
        self.1.extract().map_err(|_| self.refuse("True or False"))
    }

    pub fn text(&self) -> PyResult<String> {
        self.1.extract().map_err(|_| self.refuse("a string"))
    }

    fn symbol(&self) -> PyResult<char> {
        self.1.extract().map_err(|_| self.refuse("one character"))
    }

    pub fn word<T: FromStr<Err = mazewise::Error>>(&self) -> PyResult<T> {
        self.text()?.parse().map_err(bad_input)
    }

    pub fn list<T>(&self, read: impl Fn(&Keyword<'_, 'py>) -> PyResult<T>) -> PyResult<Vec<T>> {
        // A data frame would give the names of its columns. Asking a tuple would slow each small query.
        let is_frame = !self.1.is_instance_of::<PyTuple>() && self.1.hasattr(intern!(self.1.py(), "to_numpy"))?;
        let items = if is_frame { self.1.call_method0("to_numpy")? } else { self.1.clone() };
        items.try_iter().map_err(|_| self.refuse("a list"))?.map(|item| read(&Keyword(self.0, &item?))).collect()
    }

    fn direction(&self) -> PyResult<Action> {
        let word = self.1.extract::<String>().unwrap_or_default();
        let mut directions = [Action::Up, Action::Down, Action::Left, Action::Right].into_iter();
        let direction = directions.find(|direction| direction.to_string().eq_ignore_ascii_case(&word));
        direction.ok_or_else(|| self.refuse(r#""up", "down", "left" or "right""#))
    }

    /// The entries of a dictionary, each read as an argument of its own name.
    fn by_name<T>(&self, read: impl Fn(&Keyword<'_, 'py>) -> PyResult<T>) -> PyResult<Vec<(String, T)>> {
        let entries = self.1.cast::<PyDict>().map_err(|_| self.refuse(r#"a dictionary such as {"coins": 1}"#))?;
        let entry = |(name, value): (Bound<'py, PyAny>, _)| {
            let name = Keyword(self.0, &name).text()?;
            let value = read(&Keyword(&name, &value))?;
            Ok((name, value))
        };
        entries.iter().map(entry).collect()
    }

    fn need(&self) -> PyResult<Need> {
        let refuse = || self.refuse(r#"a number for at least that, (low, high), or "all""#);
        if let Ok(word) = self.text() {
            return word.eq_ignore_ascii_case("all").then_some(Need::All).ok_or_else(refuse);
        }
        match (self.whole(), self.list(|end| end.whole()).as_deref()) {
            (Ok(low), _) => Ok(Need::AtLeast(low)),
            (_, Ok(&[low, high])) if low <= high => Ok(Need::Between(low, high)),
            _ => Err(refuse()),
        }
    }

    fn counter(&self) -> PyResult<Counter> {
        if !self.1.is_instance_of::<PyDict>() {
            return self.whole().map(Counter::new);
        }
        let parts = self.by_name(|part| Ok(part.1.clone()))?;
        let part = |key| parts.iter().find(|(name, _)| name == key).map(|(_, value)| Keyword(key, value));
        let start = part("start").or(part("min")).map_or(Ok(0), |start| start.whole())?;
        parts.iter().filter(|(_, value)| !value.is_none()).try_fold(Counter::new(start), |counter, (key, value)| {
            let value = Keyword(key, value);
            Ok(match value.0 {
                "start" => counter,
                "min" => counter.min(value.whole()?),
                "max" => counter.max(value.whole()?),
                "fades" => counter.fades(value.flag()?),
                "pace" => counter.pace(value.whole()?),
                _ => return Err(self.refuse("only the keys `start`, `min`, `max`, `fades` and `pace`")),
            })
        })
    }

    pub fn point(&self) -> PyResult<[f64; 2]> {
        match self.list(|number| number.1.extract()).as_deref() {
            Ok(&[x, y]) => Ok([x, y]),
            _ => Err(self.refuse("(x, y)")),
        }
    }

    /// One cell, or a list of them.
    pub fn cells(&self) -> PyResult<Vec<Cell>> {
        self.cell().map(|cell| vec![cell]).or_else(|_| self.list(|cell| cell.cell()))
    }

    /// The entries of a mapping from cells, with what `read` makes of each value.
    pub fn by_cell<T>(&self, read: impl Fn(&Keyword<'_, 'py>) -> PyResult<T>) -> PyResult<Vec<(Cell, T)>> {
        let entry = |pair: PyResult<Bound<'py, PyAny>>| {
            let (cell, value): (Bound<PyAny>, Bound<PyAny>) = pair?.extract()?;
            Ok((Keyword(self.0, &cell).cell()?, read(&Keyword(self.0, &value))?))
        };
        let items = self.1.call_method0("items").map_err(|_| self.refuse("a dictionary whose keys are cells"))?;
        items.try_iter()?.map(entry).collect()
    }

    pub fn number(&self) -> PyResult<f64> {
        self.1.extract().map_err(|_| self.refuse("a number"))
    }

    pub fn cell(&self) -> PyResult<Cell> {
        match self.list(|number| number.whole()).as_deref() {
            Ok(&[row, column]) if self.1.get_item(0).is_ok() => Ok(Cell::new(row, column)),
            _ => Err(self.refuse("(row, column), counting from 0")),
        }
    }
}

type Edit = Box<dyn Fn(MazeBuilder) -> MazeBuilder + Send + Sync>;

/// The rules, both as edits to a builder and, where reading a file depends on them, as a loader's overrides.
pub struct Rules {
    loader: Loader,
    edits: Vec<Edit>,
}

impl Rules {
    pub fn new(arguments: &Bound<PyDict>) -> PyResult<Self> {
        let mut rules = Self { loader: Loader::new(), edits: Vec::new() };
        for (name, value) in arguments.iter().filter(|(_, value)| !value.is_none()) {
            rules.read(&Keyword(&name.extract::<String>()?, &value))?;
        }
        Ok(rules)
    }

    fn read(&mut self, value: &Keyword) -> PyResult<()> {
        match value.0 {
            "format" => self.load(value.word()?, Loader::format),
            "threshold" => self.load(value.whole()?, Loader::threshold),
            "pixels_per_cell" => self.load(value.whole()?, Loader::pixels_per_cell),
            "invert" => self.load(value.flag()?, Loader::invert),
            "radius" => self.load(value.1.extract().map_err(|_| value.refuse("a length"))?, Loader::radius),
            "level" => self.load(value.text()?, Loader::level),
            "rules" => self.load(value.1.extract::<PathBuf>().map_err(|_| value.refuse("a path"))?, Loader::rules),
            "wall" => self.load(value.text()?, |loader, symbols| loader.wall(&symbols)),
            "floor" => self.load(value.text()?, |loader, symbols| loader.floor(&symbols)),
            "start_symbol" => self.load(value.symbol()?, Loader::start_symbol),
            "goal_symbol" => self.load(value.symbol()?, Loader::goal_symbol),
            "wall_colour" => self.load(value.text()?, |loader, all| all.split(',').fold(loader, Loader::wall_colour)),
            "floor_colour" => self.load(value.text()?, |loader, all| all.split(',').fold(loader, Loader::floor_colour)),
            "art" => self.load(value.flag()?, Loader::art),
            "start_xy" => self.load(Position::Xy(value.point()?), Loader::start),
            "goal_xy" => self.load(Position::Xy(value.point()?), Loader::goal),
            "start_name" => self.load(Position::Named(value.text()?), Loader::start),
            "goal_name" => self.load(Position::Named(value.text()?), Loader::goal),
            "start" => value.cell().map(|cell| self.load(cell, Loader::start).edit(cell, MazeBuilder::start))?,
            "goal" => value.cell().map(|cell| self.load(cell, Loader::goal).edit(cell, MazeBuilder::goal))?,
            "starts" => {
                let starts = value.cells()?;
                let Some(&first) = starts.first() else { return Err(value.refuse("at least one cell")) };
                self.load(first, Loader::start).edit(starts, MazeBuilder::starts)
            }
            "blocked_start" => self.edit(value.flag()?, MazeBuilder::blocked_start),
            "goals" => {
                let goals = value.cells()?;
                self.load(goals.clone(), Loader::goals).edit(goals, MazeBuilder::goals)
            }
            "sizes" => {
                let sizes = value.whole().map(|size| vec![size]).or_else(|_| value.list(|size| size.whole()))?;
                self.load(sizes.clone(), Loader::sizes).edit(sizes, MazeBuilder::sizes)
            }
            "diagonals" => self.load(value.word()?, Loader::diagonals).edit(value.word()?, MazeBuilder::diagonals),
            "corners" => self.edit(value.word()?, MazeBuilder::corners),
            "deadline" if value.is_infinite() => self.edit(None::<u64>, MazeBuilder::deadline),
            "energy_capacity" if value.is_infinite() => self.edit(None, MazeBuilder::energy_capacity),
            "deadline" => match (value.whole::<u64>(), value.1.extract::<f64>()) {
                (Err(_), Ok(time)) => self.edit(time, MazeBuilder::deadline),
                (ticks, _) => self.edit(ticks?, MazeBuilder::deadline),
            },
            "collect_keys" => self.edit(value.flag()?, MazeBuilder::collect_keys),
            "consume_keys" if value.1.is_instance_of::<PyString>() => {
                return Err(value.refuse("True, False or a list of names"));
            }
            "consume_keys" => match value.list(|name| name.text()) {
                Ok(names) => self.edit(names, MazeBuilder::consume_keys),
                Err(_) => self.edit(value.flag()?, MazeBuilder::consume_keys),
            },
            "waiting" => self.edit(value.flag()?, MazeBuilder::waiting),
            "slides" => self.edit(value.word()?, MazeBuilder::slides),
            "pace" => self.edit(value.whole()?, MazeBuilder::pace),
            "fire_every" => self.edit(value.whole()?, MazeBuilder::fire_every),
            "turning_ticks" => self.edit(value.whole()?, MazeBuilder::turning_ticks),
            "facing" => self.edit(value.direction()?, MazeBuilder::facing),
            "needs" => self.edit(value.by_name(|need| need.need())?, |builder, needs| {
                needs.into_iter().fold(builder, |builder, (name, need)| builder.needs(name, need))
            }),
            "counters" => self.edit(value.by_name(|counter| counter.counter())?, |builder, counters| {
                counters.into_iter().fold(builder, |builder, (name, counter)| builder.counter(name, counter))
            }),
            "climbs" => self.edit(value.whole()?, MazeBuilder::climbs),
            "every" => self.edit(value.whole()?, MazeBuilder::every),
            "shrinks" => self.edit(value.word()?, MazeBuilder::shrinks),
            "finish_size" => self.edit(value.whole()?, MazeBuilder::finish_size),
            "shield_ticks" => self.edit(value.whole()?, MazeBuilder::shield_ticks),
            "shield_respawn" => self.edit(value.flag()?, MazeBuilder::shield_respawn),
            "energy_capacity" => self.edit(value.whole::<u64>()?, MazeBuilder::energy_capacity),
            "patrols" => self.edit(value.list(|path| path.list(|cell| cell.cell()))?, MazeBuilder::patrols),
            name => return Err(MazeError::new_err(format!("`{name}` is not a rule"))),
        };
        Ok(())
    }

    fn load<T>(&mut self, value: T, set: fn(Loader, T) -> Loader) -> &mut Self {
        self.loader = set(std::mem::take(&mut self.loader), value);
        self
    }

    fn edit<T: Clone + Send + Sync + 'static>(
        &mut self,
        value: T,
        set: fn(MazeBuilder, T) -> MazeBuilder,
    ) -> &mut Self {
        self.edits.push(Box::new(move |builder| set(builder, value.clone())));
        self
    }

    pub fn apply(&self, builder: MazeBuilder) -> MazeBuilder {
        self.edits.iter().fold(builder, |builder, edit| edit(builder))
    }

    pub fn into_loader(self) -> Loader {
        self.loader.clone().adjust(move |builder| self.apply(builder))
    }
}
