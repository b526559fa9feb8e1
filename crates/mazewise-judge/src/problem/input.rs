//! Reads and writes a judge's input.

use std::fs::File;
use std::io::Read;
use std::iter::Peekable;
use std::path::Path;

use super::layout::{Cases, Count, Layout, Symbol};
use super::{Instance, Problem};
use mazewise_core::format::contest::{shortened, whole_number};
use mazewise_core::format::lines::{
    UNDECODED, check_size, filled_lines, is_space, not_text, offset_in, read_lossy, symbols,
};
use mazewise_core::format::opening::empty_input;
use mazewise_core::grid::Shape;
use mazewise_core::{Error, told};

impl Problem {
    /// Its cases, whether or not they keep to the statement's bounds.
    pub fn read(&self, input: impl Read) -> Result<Vec<Instance>, Error> {
        let text = read_lossy(input)?;
        let lines: Box<dyn Iterator<Item = &str>> = Box::new(filled_lines(&text).map(|(_, line)| line));
        let mut reader = Reader { problem: self, text: &text, lines: lines.peekable(), rest: "" };
        reader.lines.peek().ok_or_else(empty_input)?;
        reader.skip_title();
        let count = match self.layout.cases {
            Cases::One => Some(1),
            Cases::Count => Some(reader.number("cases")?),
            Cases::UntilEnd | Cases::UntilZeros => None,
        };
        let mut instances = Vec::new();
        while count.map_or_else(|| reader.remainder().is_some(), |count| (instances.len() as u64) < count) {
            let Some(instance) = reader.instance()? else { break };
            instances.push(instance);
        }
        match reader.remainder() {
            Some(more) => Err(reader.at(more, told!("error-input-extra", "fix-input-extra"))),
            None => Ok(instances),
        }
    }

    /// The same from a file.
    pub fn read_file(&self, path: &Path) -> Result<Vec<Instance>, Error> {
        mazewise_core::format::stamp::note(path);
        check_size(path.metadata().map_or(0, |found| found.len()))
            .and_then(|()| File::open(path).map_err(Error::unreadable))
            .and_then(|file| self.read(file))
            .map_err(|error| error.in_file(path))
    }

    /// The text that a judge would give a program.
    pub fn write(&self, instances: &[Instance]) -> String {
        let layout = &self.layout;
        let mut text = if layout.cases == Cases::Count { format!("{}\n", instances.len()) } else { String::new() };
        for instance in instances {
            let numbers = self.numbers(instance);
            let line = |names: &[String]| {
                let values: Vec<String> =
                    names.iter().filter_map(|name| Some(numbers.value_of(name)?.to_string())).collect();
                if values.is_empty() { String::new() } else { values.join(" ") + "\n" }
            };
            text += &line(&layout.header);
            for row in instance.cells.chunks(instance.size[1]) {
                let row = String::from_utf8_lossy(row);
                match layout.is_spaced {
                    true => text.extend(row.chars().flat_map(|symbol| [' ', symbol]).skip(1)),
                    false => text += &row,
                }
                text.push('\n');
            }
            text += &line(&layout.footer);
        }
        if layout.cases == Cases::UntilZeros {
            text += &(vec!["0"; layout.header.len()].join(" ") + "\n");
        }
        text
    }
}

struct Reader<'a> {
    problem: &'a Problem,
    text: &'a str,
    lines: Peekable<Box<dyn Iterator<Item = &'a str> + 'a>>,
    /// Of the line whose numbers are being read.
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn at(&self, part: &str, error: Error) -> Error {
        error.at(self.text, offset_in(self.text, part))
    }

    fn skip_title(&mut self) {
        let layout = &self.problem.layout;
        let is_cell = |symbol: char| layout.symbols.iter().any(|it| char::from(it.byte) == symbol);
        let has_header = !layout.header.is_empty();
        self.lines.next_if(|line| match has_header {
            true => {
                symbols(line).next().is_some_and(|(_, first)| !first.is_numeric())
                    && !symbols(line).all(|it| is_cell(it.1))
            }
            false => symbols(line).filter(|&(_, symbol)| !is_cell(symbol)).count() > 2,
        });
    }

    fn remainder(&mut self) -> Option<&'a str> {
        let trimmed = |line: &'a str| line.trim_start_matches(is_space);
        Some(trimmed(self.rest)).filter(|rest| !rest.is_empty()).or_else(|| self.lines.peek().copied().map(trimmed))
    }

    fn number(&mut self, name: &str) -> Result<u64, Error> {
        let is_gap = |symbol| is_space(symbol) || symbol == ',';
        if self.rest.trim_start_matches(is_gap).is_empty() {
            let missing =
                || told!("error-number-missing", "fix-number", name = name).at(self.text, self.text.trim_end().len());
            self.rest = self.lines.next().ok_or_else(missing)?;
        }
        let rest = self.rest.trim_start_matches(is_gap);
        let (word, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
        self.rest = after;
        let no_number = || told!("error-not-whole", "fix-number", word = shortened(word), name = name);
        whole_number(word, no_number).map_err(|error| self.at(word, error))
    }

    /// `None` at the line of zeros that ends some inputs.
    fn instance(&mut self) -> Result<Option<Instance>, Error> {
        let layout = &*self.problem.layout;
        let begin = self.remainder().unwrap_or(&self.text[self.text.len()..]);
        let mut instance = Instance { size: [0; 2], numbers: Vec::new(), cells: Vec::new() };
        let mut size = [0; 2];
        for name in &layout.header {
            match (&**name, self.number(name)?) {
                ("n", side) => size = [side; 2],
                ("rows", rows) => size[0] = rows,
                ("columns", columns) => size[1] = columns,
                (_, number) => instance.numbers.push(number),
            }
        }
        if layout.cases == Cases::UntilZeros && size == [0; 2] {
            return Ok(None);
        }
        if layout.header.is_empty() {
            let rows = filled_lines(&self.text[offset_in(self.text, begin)..]).count();
            size = [rows, symbols(begin).count()].map(|it| it as u64);
        }
        Shape::new(size[0], size[1]).map_err(|error| self.at(begin, error))?;
        instance.size = size.map(|count| count as usize);
        self.read_rows(begin, &mut instance)?;
        check_symbols(layout, &instance).map_err(|error| self.at(begin, error))?;
        for name in &layout.footer {
            instance.numbers.push(self.number(name)?);
        }
        Ok(Some(instance))
    }

    fn read_rows(&mut self, begin: &str, instance: &mut Instance) -> Result<(), Error> {
        let layout = &self.problem.layout;
        if let Some((offset, _)) = symbols(self.rest).next() {
            return Err(self.at(
                &self.rest[offset..],
                told!("error-header-extra", "fix-header-extra", names = layout.header.join(" ")),
            ));
        }
        let mut known = [0; 128];
        for byte in layout.symbols.iter().map(|symbol| symbol.byte) {
            known[usize::from(byte)] = byte;
        }
        // Letter case counts only where the problem has a use for both.
        for byte in layout.symbols.iter().map(|symbol| symbol.byte).filter(u8::is_ascii_alphabetic) {
            let other = &mut known[usize::from(byte ^ 0x20)];
            *other = if *other == 0 { byte } else { *other };
        }
        let [rows, columns] = instance.size.map(|count| count as u64);
        let mut starts = 0;
        let start = layout.symbols.iter().find(|symbol| symbol.is_start).map(|symbol| symbol.byte);
        for row in 0..rows {
            let missing = || told!("error-rows-missing", "fix-rows-missing", size = rows, rows = row);
            let line = self.lines.next().ok_or_else(|| missing().at(self.text, offset_in(self.text, begin)))?;
            for (offset, symbol) in symbols(line) {
                let byte = known.get(symbol as usize).copied().unwrap_or(0);
                starts += usize::from(Some(byte) == start);
                let error = match byte {
                    0 if symbol == UNDECODED => not_text(),
                    0 => {
                        let all: String = layout.symbols.iter().flat_map(|it| [' ', it.byte.into()]).collect();
                        told!("error-symbol", "fix-problem-symbol", symbol = symbol.to_string(), symbols = all.trim())
                    }
                    _ if starts > 1 => told!("error-second-end", "fix-second-start", symbol = symbol.to_string()),
                    _ => {
                        instance.cells.push(byte);
                        continue;
                    }
                };
                return Err(self.at(&line[offset..], error));
            }
            let length = instance.cells.len() as u64 - row * columns;
            if length != columns {
                let error = told!("error-row-length", "fix-row-length", row = row + 1, length = length, size = columns);
                return Err(self.at(&line[line.trim_end().len()..], error));
            }
        }
        Ok(())
    }
}

/// Refuses a map that lacks an end, or one end of a link.
fn check_symbols(layout: &Layout, instance: &Instance) -> Result<(), Error> {
    let mut counts = [0u64; 128];
    instance.cells.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    let total = |is_like: &dyn Fn(&Symbol) -> bool| -> u64 {
        layout.symbols.iter().filter(|other| is_like(other)).map(|other| counts[usize::from(other.byte)]).sum()
    };
    for it in &layout.symbols {
        let symbol = char::from(it.byte).to_string();
        let ends = total(&|other| it.is_start && other.is_start || it.is_goal && other.is_goal);
        if (it.is_start || it.is_goal) && ends == 0 && !it.count.allows(0) {
            return Err(told!("error-no-symbol", "fix-no-symbol", symbol = symbol.as_str()));
        }
        let count = total(&|other| other.meaning == it.meaning);
        if it.count == Count::NoneOrTwo && !it.count.allows(count as usize) {
            return Err(told!("error-unpaired", "fix-unpaired", symbol = symbol.as_str(), count = count));
        }
    }
    Ok(())
}
