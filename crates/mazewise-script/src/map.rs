//! A script's map: its lines as they stand, with no legend.

use std::cell::RefCell;

use mazewise_search::budget::Budget;
use rustc_hash::FxHashMap;

use crate::halt::{Run, fault};
use crate::value::Value;

const MOST_CELLS: usize = 1 << 30;
pub(crate) const OFF_MAP: char = '#';

pub(crate) struct Map {
    /// A tuple of the rows.
    pub grid: Value,
    /// The rows and the columns.
    pub size: [i64; 2],
    /// Learners call `find` in `goal`, once for each state.
    found: RefCell<FxHashMap<Value, Value>>,
}

impl Map {
    pub fn new(text: &str, budget: &Budget) -> Run<Self> {
        let lines = || text.trim_matches(['\r', '\n']).lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let (rows, columns) =
            lines().fold((0, 0), |(rows, columns), line| (rows + 1, line.chars().count().max(columns)));
        if columns.saturating_mul(rows) > MOST_CELLS {
            return Err(fault(
                format!("a map of {rows}×{columns} is too large"),
                "the limit for a script is 2^30 cells",
            ));
        }
        let row = |line: &str| Value::text(&(line.to_owned() + &" ".repeat(columns - line.chars().count())), budget);
        let grid = Value::tuple(lines().map(row).collect::<Run<Vec<_>>>()?, budget)?;
        Ok(Self { grid, size: [rows as i64, columns as i64], found: RefCell::default() })
    }

    pub fn is_inside(&self, row: i64, column: i64) -> bool {
        (0..self.size[0]).contains(&row) && (0..self.size[1]).contains(&column)
    }

    pub fn at(&self, row: i64, column: i64) -> Value {
        match &self.grid {
            Value::Sequence(rows) if self.is_inside(row, column) => rows.items[row as usize].nth(column as usize),
            _ => Value::Char(OFF_MAP),
        }
    }

    pub fn find_all(&self, symbols: &Value, budget: &Budget) -> Run<Value> {
        const MOST_REMEMBERED: usize = 256;
        let is_text = symbols.as_str().is_some();
        if let Some(cells) = self.found.borrow().get(symbols).filter(|_| is_text) {
            return Ok(cells.clone());
        }
        let (mut cells, mut lease) = (Vec::new(), budget.empty_lease());
        for row in 0..self.size[0] {
            let line = self.grid.nth(row as usize);
            let line = line.str()?;
            budget.spend_on_bytes(line.len() * symbols.weight() as usize)?;
            // Most rows have none, and a search for one byte is many times quicker than a test of each cell.
            if symbols.as_str().is_some_and(|all| all.len() < 16 && !all.chars().any(|symbol| line.contains(symbol))) {
                continue;
            }
            for (column, symbol) in (0..).zip(line.chars()) {
                if symbols.contains(&Value::Char(symbol), budget)? {
                    lease.add(160)?;
                    cells.push(Value::tuple([Value::Int(row), Value::Int(column)], budget)?);
                }
            }
        }
        drop(lease);
        let cells = Value::tuple(cells, budget)?;
        if is_text && self.found.borrow().len() < MOST_REMEMBERED {
            self.found.borrow_mut().insert(symbols.clone(), cells.clone());
        }
        Ok(cells)
    }
}
