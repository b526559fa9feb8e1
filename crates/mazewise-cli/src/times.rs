//! Printing a time for each cell.

use std::io::{self, Write};

use mazewise::{Cell, Limit, Maze, Time};

use crate::failure::{Exit, Failure};
use crate::limits::stopped;
use crate::output::{note, stdout};

/// What a search found for every cell.
pub struct CellTimes<'a> {
    pub maze: &'a Maze,
    pub time: &'a dyn Fn(Cell) -> Option<Time>,
    /// A best first action, which only JSON has.
    pub action: Option<&'a dyn Fn(Cell) -> Option<mazewise::Action>>,
    pub limit: Option<Limit>,
}

impl CellTimes<'_> {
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
        (0..self.maze.rows()).flat_map(|row| (0..self.maze.columns()).map(move |column| Cell::new(row, column)))
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let digits = |time: Time| {
            time.ticks().map_or_else(|| time.to_string().len(), |ticks| ticks.max(1).ilog10() as usize + 1)
        };
        let width = self.cells().map(|cell| (self.time)(cell).map_or(2, digits)).max().unwrap_or(0);
        for cell in self.cells() {
            match (self.time)(cell) {
                Some(time) => write!(out, "{time:>width$}")?,
                None => write!(out, "{:>width$}", -1)?,
            }
            out.write_all(if cell.column + 1 == self.maze.columns() { b"\n" } else { b" " })?;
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

    fn write_rows<W: Write, T>(
        &self,
        out: &mut W,
        value: &dyn Fn(Cell) -> Option<T>,
        write: impl Fn(&mut W, T) -> io::Result<()>,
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
