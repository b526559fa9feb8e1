//! A script's map: its lines as they stand, with no legend.

use std::cell::RefCell;

use mazewise_search::budget::Budget;
use rustc_hash::FxHashMap;

use crate::halt::Run;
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
            return Err(fault!(
                "script-map-large",
                "script-fix-map-large",
                rows = rows as u64,
                columns = columns as u64
            ));
        }
        let row = |line: &str| Value::text(&(line.to_owned() + &" ".repeat(columns - line.chars().count())), budget);
        let grid = Value::tuple(lines().map(row).collect::<Run<Vec<_>>>()?, budget)?;
        Ok(Self { grid, size: [rows as i64, columns as i64], found: RefCell::default() })
    }

    /// Makes each row a tuple, with these numbers in place of its symbols. They are in reading order.
    pub fn with_numbers(self, numbers: &[Option<i64>], budget: &Budget) -> Run<Self> {
        if numbers.is_empty() {
            return Ok(self);
        }
        let [rows, columns] = self.size;
        let cell =
            |row, column| numbers[(row * columns + column) as usize].map_or_else(|| self.at(row, column), Value::Int);
        let rows = (0..rows).map(|row| Value::tuple((0..columns).map(|column| cell(row, column)), budget));
        Ok(Self { grid: Value::tuple(rows.collect::<Run<Vec<_>>>()?, budget)?, ..self })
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
            budget.spend_on_bytes(self.size[1] as usize * symbols.weight() as usize)?;
            // Most rows have none, and a search for one byte is many times quicker than a test of each cell.
            let texts = symbols.as_str().zip(line.as_str());
            if texts.is_some_and(|(all, line)| all.len() < 16 && !all.chars().any(|symbol| line.contains(symbol))) {
                continue;
            }
            for column in 0..self.size[1] {
                let cell = line.nth(column as usize);
                let is_found = match (&cell, symbols) {
                    (_, Value::Int(_)) => cell == *symbols,
                    (Value::Int(_), _) if is_text => false,
                    _ => symbols.contains(&cell, budget)?,
                };
                if is_found {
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
