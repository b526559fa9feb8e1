//! Printing a time for each cell.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use mazewise::{Cell, Limit};

use crate::failure::{Exit, Failure};
use crate::limits::stopped;
use crate::output::{note, stdout};

/// What a search found for every cell.
pub struct CellTimes<'a, T> {
    /// The rows and the columns.
    pub size: [u32; 2],
    pub time: &'a dyn Fn(Cell) -> Option<T>,
    /// A best first action, which only JSON has.
    pub action: Option<&'a dyn Fn(Cell) -> Option<mazewise::Action>>,
    pub limit: Option<Limit>,
}

impl<T: Display> CellTimes<'_, T> {
    pub fn print(&self, is_json: bool) -> Result<Exit, Failure> {
        let mut out = stdout();
        match self.limit {
            _ if is_json => self.write_json(&mut out)?,
            None => self.write_table(&mut out)?,
            Some(_) => {}
        }
        out.flush()?;
        let Some(limit) = self.limit else { return Ok(Exit::Answered) };
        note(stopped(limit));
        Ok(Exit::Limit)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.size[0]).flat_map(|row| (0..self.size[1]).map(move |column| Cell::new(row, column)))
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let mut text = String::new();
        let mut digits = |time: T| {
            text.clear();
            write!(text, "{time}").map_or(0, |()| text.len())
        };
        let width = self.cells().map(|cell| (self.time)(cell).map_or(2, &mut digits)).max().unwrap_or(0);
        for cell in self.cells() {
            match (self.time)(cell) {
                Some(time) => write!(out, "{time:>width$}")?,
                None => write!(out, "{:>width$}", -1)?,
            }
            out.write_all(if cell.column + 1 == self.size[1] { b"\n" } else { b" " })?;
        }
        Ok(())
    }

    /// Written piece by piece, since a map can have millions of cells.
    fn write_json<W: Write>(&self, out: &mut W) -> io::Result<()> {
        write!(out, r#"{{"times":"#)?;
        self.write_rows(out, self.time, |out, time| write!(out, "{time}"))?;
        if let Some(action) = self.action {
            write!(out, r#","actions":"#)?;
            self.write_rows(out, action, |out, action| write!(out, r#""{action}""#))?;
        }
        writeln!(out, r#","limit":{}}}"#, serde_json::Value::from(self.limit.map(|limit| limit.to_string())))
    }

    fn write_rows<W: Write, V>(
        &self,
        out: &mut W,
        value: &dyn Fn(Cell) -> Option<V>,
        write: impl Fn(&mut W, V) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.limit.is_some() {
            return out.write_all(b"null");
        }
        for cell in self.cells() {
            out.write_all(match [cell.row, cell.column] {
                [0, 0] => b"[[",
                [_, 0] => b"],[",
                _ => b",",
            })?;
            match value(cell) {
                Some(value) => write(out, value)?,
                None => out.write_all(b"null")?,
            }
        }
        out.write_all(b"]]")
    }
}
