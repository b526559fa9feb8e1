//! How a judge wants an answer written, and how to read a route back out of one.

use mazewise_core::format::numbers::Numbers;
use mazewise_core::format::toml_value::Value;
use mazewise_core::{Action, Error, Time, told};

pub(super) const KEYS: [&str; 9] =
    ["answer", "no_route", "every_cell", "earliest", "modulo", "moves", "first", "cell", "between"];

#[derive(Debug)]
pub(crate) struct Wording {
    /// Templates, whose blanks are in braces.
    answer: String,
    no_route: String,
    cell: String,
    /// What parts the moves of `{route}`, or the cells of `{path}`.
    between: Option<String>,
    pub table: Option<Table>,
    pub modulo: Option<u64>,
    /// The name of each move, and what the judge calls it.
    moves: Vec<(String, String)>,
    /// The order in which the route must be the first. Without one, any best route will do.
    pub first: Option<Vec<Action>>,
}

/// An answer with a time for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    ToGo,
    Earliest,
}

/// A route, with as much of it as the answer tells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found {
    pub time: Time,
    pub is_negative: bool,
    pub moves: Vec<String>,
    pub cells: Vec<[i64; 2]>,
    /// Of the best routes.
    pub count: String,
}

impl Found {
    pub fn of(time: Time) -> Self {
        Self { time, ..Self::default() }
    }
}

impl Wording {
    pub(super) fn read<'a>(get: &dyn Fn(&'a str) -> Option<Value<'a>>, has_script: bool) -> Result<Self, Error> {
        let template = |key, unless_given: &str, numbers: &[&str], texts: &[&str]| {
            let Some(value) = get(key) else { return Ok(unless_given.to_owned()) };
            let known = Numbers(numbers.iter().map(|&name| (name.into(), 1)).collect());
            let blank = |sum: &str| (texts.contains(&sum) || known.value_of(sum).is_some()).then(String::new);
            let text = value.as_str().map(String::from).or_else(|| Some(value.integer()?.to_string()));
            let names = [numbers, texts].concat().join("}, {");
            let wrong =
                || value.locate(told!("problem-template", "problem-fix-template", names = format!("{{{names}}}")));
            text.filter(|text| filled(text, blank).is_some()).ok_or_else(wrong)
        };
        let is_set = |key| get(key).map_or(Ok(false), Value::flag);
        if let Some(idle) = get("every_cell").filter(|_| has_script) {
            return Err(idle.locate(told!("problem-idle", "problem-fix-idle", key = "every_cell")));
        }
        let table = is_set("every_cell")?.then_some(Table::ToGo).or(is_set("earliest")?.then_some(Table::Earliest));
        let (numbers, texts): (&[_], &[_]) = match table {
            Some(_) => (&["time", "case"], &[]),
            None => (&["time", "case", "steps"], &["route", "path", "count"]),
        };
        let modulo = |it: Value| {
            Some(it.whole()?)
                .filter(|&it| it > 0)
                .ok_or_else(|| it.locate(told!("problem-modulo", "problem-fix-modulo")))
        };
        let mut wording = Self {
            answer: template("answer", "{time}", numbers, texts)?,
            no_route: template("no_route", "-1", &["case", "time"], &[])?,
            cell: template("cell", "{row} {column}", &["row", "column"], &[])?,
            between: get("between").map(|it| it.text().map(String::from)).transpose()?,
            modulo: get("modulo").map(modulo).transpose()?,
            moves: get("moves").map_or_else(|| Ok(lettered("UDLR")), read_moves)?,
            first: None,
            table,
        };
        wording.first = get("first").map(|it| wording.read_order(it, has_script)).transpose()?.flatten();
        Ok(wording)
    }

    /// A script's order is that in which it yields its moves.
    fn read_order(&self, value: Value, has_script: bool) -> Result<Option<Vec<Action>>, Error> {
        if value.as_str().is_none() {
            return Ok(value.flag()?.then(Vec::new));
        } else if has_script {
            return Err(value.locate(told!("problem-script-order", "problem-fix-script-order")));
        }
        let action = |name: &String| Action::ALL.into_iter().find(|action| action.to_string() == *name);
        let order = self.moves_in(value.text()?).iter().map(action).collect::<Option<_>>();
        let words = Vec::from_iter(self.moves.iter().map(|it| &*it.1)).join(" ");
        order.map(Some).ok_or_else(|| value.locate(told!("problem-order", "problem-fix-order", moves = words)))
    }

    /// Whether one of the answer's blanks has this name in it.
    pub fn tells(&self, name: &str) -> bool {
        self.answer.split('{').skip(1).any(|piece| piece.split('}').next().is_some_and(|sum| sum.contains(name)))
    }

    pub fn tells_route(&self) -> bool {
        ["route", "path", "steps"].iter().any(|name| self.tells(name))
    }

    /// For case `number`, from 1, with no line ending after it.
    pub fn spelled(&self, number: u64, found: Option<&Found>) -> String {
        self.fill(
            if found.is_some() { &self.answer } else { &self.no_route },
            number,
            found.unwrap_or(&Found::default()),
        )
    }

    fn fill(&self, template: &str, number: u64, found: &Found) -> String {
        let Found { time, moves, .. } = found;
        let values = [("case", number), ("time", time.ticks().unwrap_or(0)), ("steps", moves.len() as u64)];
        let blank = |sum: &str| match sum {
            "route" => {
                let words = Vec::from_iter(moves.iter().map(|name| self.word_for(name)));
                let is_letters = words.iter().all(|word| word.chars().count() == 1);
                Some(words.join(self.between.as_deref().unwrap_or(if is_letters { "" } else { " " })))
            }
            "path" => {
                Some(Vec::from_iter(found.cells.iter().map(|&cell| self.spelled_cell(cell))).join(self.between_cells()))
            }
            "count" => Some(found.count.clone()),
            _ if found.is_negative && sum.contains("time") => Some(format!("-{time}")),
            _ if sum == "time" || time.ticks().is_none() && sum.contains("time") => Some(time.to_string()),
            _ => {
                Numbers(values.map(|(name, value)| (name.into(), value)).into()).value_of(sum).map(|it| it.to_string())
            }
        };
        filled(template, blank).unwrap_or_default()
    }

    fn word_for<'a>(&'a self, name: &'a str) -> &'a str {
        self.moves.iter().find(|it| it.0 == name).map_or(name, |it| &it.1)
    }

    fn between_cells(&self) -> &str {
        self.between.as_deref().unwrap_or("\n")
    }

    fn spelled_cell(&self, [row, column]: [i64; 2]) -> String {
        let numbers = Numbers(vec![("row".into(), row.max(0) as u64), ("column".into(), column.max(0) as u64)]);
        filled(&self.cell, |sum| Some(numbers.value_of(sum)?.to_string())).unwrap_or_default()
    }

    /// The names of the moves in `text`, in which words that are single letters may run together.
    fn moves_in(&self, text: &str) -> Vec<String> {
        let name = |word: &str| self.moves.iter().find(|it| it.1 == word).map(|it| it.0.clone());
        let text =
            self.between.iter().filter(|it| !it.is_empty()).fold(text.to_owned(), |text, it| text.replace(it, " "));
        let names = |word: &str| {
            let letters = || word.chars().map(|letter| name(&letter.to_string())).collect();
            name(word).map(|name| vec![name]).or_else(letters).unwrap_or_else(|| vec![word.into()])
        };
        text.split_whitespace().flat_map(names).collect()
    }

    /// The moves or else the cells that `reply` begins with, if it is shaped like the answer for `best`.
    pub fn route_in(&self, reply: &str, number: u64, best: &Found) -> Option<Found> {
        let blank = if self.tells("route") { "{route}" } else { "{path}" };
        let (before, after) = self.answer.split_once(blank)?;
        let mut rest = numbers_along(reply, &self.fill(before, number, best))?.1;
        let mut found = Found::default();
        if self.tells("route") {
            let lines = if self.between.as_deref() == Some("\n") { best.moves.len() } else { 1 };
            let text = Vec::from_iter(rest.lines().take(lines)).join(" ");
            let ending = self.fill(after.lines().next().unwrap_or(""), number, best);
            found.moves = self.moves_in(text.strip_suffix(ending.trim_end())?);
            return Some(found);
        }
        // The blanks' values at two cells show which number is which, and where each counts from.
        let [origin, below] = [[0, 0], [1, 0]].map(|cell| self.spelled_cell(cell));
        let [at_origin, at_below] = [&origin, &below].map(|text| numbers_along(text, &origin).map(|it| it.0));
        let [first, other]: [i64; 2] = at_origin?.try_into().ok()?;
        let is_row_first = at_below?.first() != Some(&first);
        while let Some((numbers, after)) = numbers_along(rest, &origin) {
            let [one, two] = [numbers[0] - first, numbers[1] - other];
            found.cells.push(if is_row_first { [one, two] } else { [two, one] });
            // The next case's answer may look like a cell too.
            let is_done = found.cells.last() == best.cells.last() && found.cells.len() >= best.cells.len();
            let Some(next) = after.strip_prefix(self.between_cells()).filter(|_| !is_done) else { break };
            rest = next;
        }
        Some(found)
    }
}

/// If `text` begins like `pattern` but for its numbers, those and the rest of it.
fn numbers_along<'a>(mut text: &'a str, mut pattern: &str) -> Option<(Vec<i64>, &'a str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut numbers = Vec::new();
    while let Some(symbol) = pattern.chars().next() {
        if symbol.is_ascii_digit() {
            numbers.push(text[..digits(text)].parse().ok()?);
            (text, pattern) = (&text[digits(text)..], &pattern[digits(pattern)..]);
        } else {
            // A reply has lost the spaces at the ends of its lines.
            let is_lost = symbol == ' ' && text.starts_with('\n');
            (text, pattern) = (if is_lost { text } else { text.strip_prefix(symbol)? }, &pattern[symbol.len_utf8()..]);
        }
    }
    Some((numbers, text))
}

fn lettered(letters: &str) -> Vec<(String, String)> {
    Action::ALL.iter().zip(letters.chars()).map(|(action, letter)| (action.to_string(), letter.into())).collect()
}

fn read_moves(value: Value) -> Result<Vec<(String, String)>, Error> {
    match value.as_str() {
        Some(letters) if letters.chars().count() == 4 => Ok(lettered(letters)),
        None if value.as_table().is_some() => {
            value.entries()?.map(|(_, word)| Ok((word.name.into(), word.text()?.into()))).collect()
        }
        _ => Err(value.locate(told!("problem-moves", "problem-fix-moves"))),
    }
}

/// `template`, with each sum in braces replaced.
fn filled(template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut pieces = template.split('{');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (sum, after) = piece.split_once('}')?;
        text += &value(sum.trim())?;
        text += after;
    }
    Some(text)
}
