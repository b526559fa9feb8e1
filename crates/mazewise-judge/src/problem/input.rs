//! Reads a judge's input. An error points into it, and speaks of its numbers by the problem's names for them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use mazewise_core::format::contest::{shortened, whole_number};
use mazewise_core::format::lines::{UNDECODED, check_size, is_space, not_text, offset_in, read_lossy, symbols};
use mazewise_core::format::numbers::Numbers;
use mazewise_core::format::opening::empty_input;
use mazewise_core::grid::Shape;
use mazewise_core::{Error, told};
use serde_json::value::RawValue;

use super::instance::NUMBER;
use super::layout::{Cases, Layout, List};
use super::symbols::{Count, Symbol};
use super::{Instance, Problem};

impl Problem {
    /// Its cases, whether or not they keep to the statement's bounds.
    pub fn read(&self, input: impl Read) -> Result<Vec<Instance>, Error> {
        let text = read_lossy(input)?.replace("\r\n", "\n").replace('\r', "\n");
        let mut reader = Reader {
            problem: self,
            layout: &self.layout,
            text: &text,
            rest: &text,
            known: known_symbols(&self.layout),
            read: Vec::new(),
        };
        reader.remainder().ok_or_else(empty_input)?;
        reader.skip_title();
        let count = match self.layout.cases {
            Cases::One => Some(1),
            Cases::Count => Some(reader.whole("cases")?),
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
}

/// The symbol that each byte is read as, or 0. Letter case counts only where the problem has a use for both.
fn known_symbols(layout: &Layout) -> [u8; 128] {
    let mut known = [0; 128];
    let bytes = layout.symbols.iter().map(|symbol| symbol.byte).filter(|&byte| byte != NUMBER);
    bytes.clone().filter(u8::is_ascii_alphabetic).for_each(|byte| known[usize::from(byte ^ 0x20)] = byte);
    bytes.for_each(|byte| known[usize::from(byte)] = byte);
    known
}

struct Reader<'a> {
    problem: &'a Problem,
    layout: &'a Layout,
    text: &'a str,
    rest: &'a str,
    known: [u8; 128],
    /// The name, the value and the word of each number of this case, but for those in lists.
    read: Vec<(&'a str, u64, &'a str)>,
}

impl<'a> Reader<'a> {
    fn at(&self, part: &str, error: Error) -> Error {
        error.at(self.text, offset_in(self.text, part))
    }

    fn symbol(&self, symbol: char) -> Option<u8> {
        self.known.get(symbol as usize).copied().filter(|&byte| byte != 0)
    }

    fn is_gap(&self, symbol: char) -> bool {
        is_space(symbol) || symbol == ',' && self.symbol(',').is_none()
    }

    fn remainder(&self) -> Option<&'a str> {
        Some(self.rest.trim_start_matches(|it| self.is_gap(it))).filter(|rest| !rest.is_empty())
    }

    /// The next line that isn't blank, and what follows it.
    fn line(&self) -> Option<(&'a str, &'a str)> {
        let rest = self.remainder()?;
        Some(rest.split_at(rest.find('\n').unwrap_or(rest.len())))
    }

    /// A row with a slip in it must not pass for a title, so that needs several letters that are no symbols.
    fn skip_title(&mut self) {
        let Some((line, after)) = self.line().filter(|(line, _)| !line.contains(['[', '='])) else { return };
        let mut strangers = Vec::from_iter(line.chars().filter(|&it| it.is_alphabetic() && self.symbol(it).is_none()));
        strangers.sort_unstable();
        strangers.dedup();
        let next = after.lines().find(|line| symbols(line).next().is_some());
        let is_like_a_row = line.is_ascii() && next.is_some_and(|next| symbols(next).count() == symbols(line).count());
        let is_title = match self.layout.header.is_empty() && self.layout.cases != Cases::Count {
            true => !is_like_a_row && strangers.len() >= if line.is_ascii() { 3 } else { 2 },
            false => !line.starts_with(char::is_numeric) && !strangers.is_empty(),
        };
        self.rest = if is_title { after } else { self.rest };
    }

    /// Passes over such as `grid =`, with which LeetCode writes its examples.
    fn skip_label(&mut self) {
        let rest = self.remainder().unwrap_or(self.rest);
        let after_word =
            rest.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_').trim_start_matches(' ');
        let after = after_word
            .strip_prefix('=')
            .filter(|_| rest.starts_with(char::is_alphabetic) && self.symbol('=').is_none());
        self.rest = after.unwrap_or(self.rest);
    }

    fn word(&mut self, name: &str) -> Result<&'a str, Error> {
        self.skip_label();
        let is_gap = |symbol| is_space(symbol) || symbol == ',';
        let rest = self.rest.trim_start_matches(is_gap);
        let (word, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
        self.rest = after;
        let missing =
            || told!("error-number-missing", "fix-number", name = name).at(self.text, self.text.trim_end().len());
        Some(word).filter(|word| !word.is_empty()).ok_or_else(missing)
    }

    fn unsigned(&self, word: &str, name: &str) -> Result<u64, Error> {
        if let Some(words) = self.layout.words_of(name) {
            let place = words
                .iter()
                .position(|it| it == word)
                .or_else(|| words.iter().position(|it| it.eq_ignore_ascii_case(word)));
            let unknown =
                || told!("input-word", "input-fix-word", name = name, word = shortened(word), words = words.join(" "));
            return place.map(|place| place as u64).ok_or_else(|| self.at(word, unknown()));
        }
        let no_number = || told!("error-not-whole", "fix-number", word = shortened(word), name = name);
        whole_number(word, no_number).map_err(|error| self.at(word, error))
    }

    fn signed(&self, word: &str, name: &str) -> Result<i64, Error> {
        let digits = word.strip_prefix('-').filter(|digits| digits.starts_with(|it: char| it.is_ascii_digit()));
        self.unsigned(digits.unwrap_or(word), name)
            .map(|size| if digits.is_some() { -(size as i64) } else { size as i64 })
    }

    fn whole(&mut self, name: &'a str) -> Result<u64, Error> {
        let word = self.word(name)?;
        let value = self.unsigned(word, name)?;
        self.read.push((name, value, word));
        Ok(value)
    }

    /// By the numbers that have been read. `None` if it names another.
    fn value_of(&self, sum: &str) -> Option<u64> {
        let numbers = Numbers(self.read.iter().map(|&(name, value, _)| (name.into(), value)).collect());
        numbers.value_of(sum).map(|value| value.clamp(0, u64::MAX.into()) as u64)
    }

    /// `None` at the line of zeros that ends some inputs.
    fn instance(&mut self) -> Result<Option<Instance>, Error> {
        let layout = self.layout;
        let begin = self.remainder().unwrap_or(&self.text[self.text.len()..]);
        self.read.clear();
        layout.header.iter().try_for_each(|name| self.whole(name).map(drop))?;
        let side = |name| self.value_of(if layout.is_square() { "n" } else { name });
        let given = side("rows").zip(side("columns")).map(<[u64; 2]>::from);
        if layout.cases == Cases::UntilZeros
            && given.map_or(self.read.iter().all(|it| it.1 == 0), |size| size == [0; 2])
        {
            return Ok(None);
        }
        let layers = layout.layer_count.as_ref().and_then(|count| self.value_of(count)).unwrap_or(1);
        let fixed = given.or((!layout.has_map).then(|| self.problem.sides().map(|side| *side.end() as u64)));
        let mut instance = Instance::default();
        if let Some([rows, columns]) = fixed {
            Shape::new(rows.saturating_mul(layers), columns).map_err(|error| self.at(begin, error))?;
            instance.size = [rows, columns].map(|count| count as usize);
        }
        match layout.has_map {
            true => (0..layers).try_for_each(|_| self.read_layer(begin, &mut instance))?,
            false => instance.cells = vec![self.problem.floor(); instance.area() * layers as usize],
        }
        check_symbols(layout, &instance).map_err(|error| self.at(begin, error))?;
        self.read.extend([("rows", instance.size[0] as u64, begin), ("columns", instance.size[1] as u64, begin)]);
        for name in &layout.footer {
            match layout.lists.iter().find(|list| list.name == *name) {
                Some(list) => instance.lists.push(self.read_list(list, instance.size)?),
                None => drop(self.whole(name)?),
            }
        }
        self.read
            .iter()
            .try_for_each(|&(name, value, word)| self.check_coordinate(name, value as i64, word, instance.size))?;
        instance.numbers = layout.number_names.iter().filter_map(|name| self.value_of(name)).collect();
        self.check_numbers(&instance)?;
        Ok(Some(instance))
    }

    fn read_list(&mut self, list: &List, size: [usize; 2]) -> Result<Vec<Vec<i64>>, Error> {
        let count = self.value_of(&list.count).unwrap_or(0);
        let mut field = |name: &String| {
            let word = self.word(name)?;
            let value = self.signed(word, name)?;
            self.check_coordinate(name, value, word, size).map(|()| value)
        };
        // The count may be false, so no room is made in advance.
        let mut items = Vec::new();
        for _ in 0..count {
            items.push(list.fields.iter().map(&mut field).collect::<Result<_, _>>()?);
        }
        Ok(items)
    }

    fn check_coordinate(&self, name: &str, value: i64, word: &str, size: [usize; 2]) -> Result<(), Error> {
        let Some(it) = self.layout.coordinates.iter().find(|it| it.name == name) else { return Ok(()) };
        let [least, most] = [it.first, it.first + size[it.axis] as i64 - 1];
        let off_the_map = || {
            let line = mazewise_core::language::Message::new(if it.axis == 0 { "input-rows" } else { "input-columns" });
            told!(
                "input-off-map",
                "input-fix-off-map",
                name = name,
                value = word,
                lines = line.clone(),
                least = least.to_string(),
                most = most.to_string()
            )
        };
        if (least..=most).contains(&value) { Ok(()) } else { Err(self.at(word, off_the_map())) }
    }

    /// Where the rules fail at a sum, it is the input's number that is wrong, and not the problem file.
    fn check_numbers(&self, instance: &Instance) -> Result<(), Error> {
        let uses_numbers = self.layout.script.is_none() && !instance.numbers.is_empty();
        let Some(error) = uses_numbers.then(|| self.problem.loaded(instance).err()).flatten() else { return Ok(()) };
        let line = error.place().map_or(String::new(), |place| place.text.chars().skip(place.column - 1).collect());
        let sum = line.split(['"', '\'']).nth(1).filter(|sum| self.value_of(sum).is_some()).unwrap_or("");
        let words = Vec::from_iter(sum.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let Some(&(name, _, word)) = self.read.iter().find(|it| words.contains(&it.0)) else { return Ok(()) };
        Err(self.at(
            word,
            told!("input-number", "input-fix-number", name = name, value = word, sum = sum, cause = error.cause()),
        ))
    }

    /// Sets the size, unless that is known.
    fn read_layer(&mut self, begin: &str, instance: &mut Instance) -> Result<(), Error> {
        self.skip_label();
        let is_json = self.remainder().is_some_and(|rest| rest.starts_with('[')) && self.symbol('[').is_none();
        let is_sized = instance.area() > 0;
        let rows = if is_json { self.json_rows()? } else { self.plain_rows(is_sized.then_some(instance.size[0]))? };
        if is_sized && rows.len() != instance.size[0] {
            let (size, rows) = (instance.size[0] as u64, rows.len() as u64);
            return Err(self.at(begin, told!("error-rows-missing", "fix-rows-missing", size = size, rows = rows)));
        }
        for (row, line) in (1u64..).zip(&rows) {
            let before = instance.cells.len();
            self.read_row(line, is_json, is_sized.then_some(instance.size[1]), instance)?;
            let length = instance.cells.len() - before;
            if instance.area() == 0 {
                Shape::new(rows.len() as u64, length as u64).map_err(|error| self.at(line, error))?;
                instance.size = [rows.len(), length];
            } else if length != instance.size[1] {
                let (length, size) = (length as u64, instance.size[1] as u64);
                let error = match is_sized {
                    true => told!("error-row-length", "fix-row-length", row = row, length = length, size = size),
                    false => told!("input-ragged", "fix-row-length", row = row, length = length, size = size),
                };
                return Err(self.at(&line[line.trim_end().len()..], error));
            }
        }
        Shape::new(instance.size[0] as u64, instance.size[1] as u64).map(drop).map_err(|error| self.at(begin, error))
    }

    fn plain_rows(&mut self, count: Option<usize>) -> Result<Vec<&'a str>, Error> {
        let this_line = self.rest.lines().next().filter(|_| !self.read.is_empty()).unwrap_or("");
        if let Some((offset, _)) = symbols(this_line).next() {
            let error = told!("error-header-extra", "fix-header-extra", names = self.layout.header.join(" "));
            return Err(self.at(&self.rest[offset..], error));
        }
        let mut rows = Vec::new();
        while let Some((line, after)) = self.line().filter(|_| count != Some(rows.len())) {
            rows.push(line);
            self.rest = after;
        }
        Ok(rows)
    }

    fn json_rows(&mut self) -> Result<Vec<&'a str>, Error> {
        let rest = self.remainder().unwrap_or_default();
        let mut grids = serde_json::Deserializer::from_str(rest).into_iter::<Vec<&RawValue>>();
        let rows = grids.next().transpose().map_err(|cause| {
            let line = rest.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum::<usize>();
            told!("input-json", "input-fix-json")
                .at(self.text, offset_in(self.text, rest) + line + cause.column().saturating_sub(1))
        })?;
        self.rest = &rest[grids.byte_offset()..];
        Ok(rows.into_iter().flatten().map(RawValue::get).collect())
    }

    fn read_row(
        &self,
        line: &'a str,
        is_json: bool,
        columns: Option<usize>,
        instance: &mut Instance,
    ) -> Result<(), Error> {
        let is_gap = |it| self.is_gap(it) || is_json && "[]\"".contains(it);
        let words = || line.split(is_gap).filter(|word| !word.is_empty());
        if self.layout.cell_bounds.is_some() {
            for word in words() {
                let symbol = word.parse().ok().and_then(|symbol| self.symbol(symbol));
                let no_cell = |_| self.at(word, told!("input-cell", "input-fix-cell", word = shortened(word)));
                let value = symbol.map_or_else(|| self.signed(word, "").map_err(no_cell), |_| Ok(0))?;
                if value < 0 && self.layout.script.is_none() && self.layout.incomplete.is_none() {
                    return Err(self.at(word, told!("input-negative", "input-fix-negative", word = word)));
                }
                instance.cells.push(symbol.unwrap_or(NUMBER));
                instance.values.push(value);
            }
            return Ok(());
        }
        let before = instance.cells.len();
        for word in words() {
            let mut symbols = word.char_indices();
            while let Some((offset, symbol)) = symbols.next() {
                let symbol = if is_json && symbol == '\\' { symbols.next().map_or(symbol, |it| it.1) } else { symbol };
                instance.cells.push(self.symbol(symbol).ok_or_else(|| self.at(&word[offset..], self.unknown(symbol)))?);
            }
        }
        // Digits that stand together among others that stand apart are one number, unless the header shows otherwise.
        let is_listed = is_json && line.starts_with('[') || words().nth(1).is_some();
        let is_number = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
        match words().find(is_number).filter(|_| is_listed && columns != Some(instance.cells.len() - before)) {
            Some(word) => Err(self.at(word, told!("input-digits", "input-fix-digits", word = shortened(word)))),
            None => self.check_one_start(line, &instance.cells, before),
        }
    }

    /// The cells of `line` are those from `before` on.
    fn check_one_start(&self, line: &str, cells: &[u8], before: usize) -> Result<(), Error> {
        let starts = self.layout.symbols.iter().filter(|it| it.is_start && !it.count.allows(2));
        for start in starts.map(|it| it.byte).filter(|start| cells[before..].contains(start)) {
            let mut own = line.char_indices().filter(|&(_, symbol)| self.symbol(symbol) == Some(start));
            if let Some((offset, symbol)) = own.nth(usize::from(!cells[..before].contains(&start))) {
                return Err(self
                    .at(&line[offset..], told!("error-second-end", "fix-second-start", symbol = symbol.to_string())));
            }
        }
        Ok(())
    }

    fn unknown(&self, symbol: char) -> Error {
        let all: String = self.layout.symbols.iter().flat_map(|it| [' ', it.byte.into()]).collect();
        match symbol {
            UNDECODED => not_text(),
            _ => told!("error-symbol", "fix-problem-symbol", symbol = symbol.to_string(), symbols = all.trim()),
        }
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
