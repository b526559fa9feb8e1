//! A problem file's `[input]` table.

use std::path::{Path, PathBuf};

use mazewise_core::format::numbers::Numbers;
use mazewise_core::format::scripted::script_of;
use mazewise_core::format::toml_value::Value;
use mazewise_core::grid::Shape;
use mazewise_core::maze::Tile;
use mazewise_core::{Error, named, told};

use super::condition::Condition;
use super::instance::NUMBER;
use super::symbols::{Count, Symbol, not_a_symbol, read_symbols};
use super::wording::{self, Wording};

/// The sides, by their axis.
pub(crate) const SIDES: [&str; 2] = ["rows", "columns"];
/// The rest are those of [`Wording`].
const KEYS: [&str; 16] = [
    "names",
    "cases",
    "header",
    "symbols",
    "cells",
    "spaced",
    "json",
    "layer_count",
    "footer",
    "counts",
    "border",
    "has_route",
    "holds",
    "ends_on_walls",
    "time_limit",
    "memory_limit",
];

#[derive(Debug)]
pub(crate) struct Layout {
    pub names: Vec<String>,
    pub cases: Cases,
    /// The names of the numbers before the map, and of the numbers and lists after it.
    pub header: Vec<String>,
    pub footer: Vec<String>,
    /// Those of them that are neither a side, nor a list, nor the count of something.
    pub number_names: Vec<String>,
    pub lists: Vec<List>,
    /// A name or a number.
    pub layer_count: Option<String>,
    pub symbols: Vec<Symbol>,
    /// Whether the input draws the map. If it doesn't, the map is all floor.
    pub has_map: bool,
    /// The least and the most of a cell that is a number, as sums.
    pub cell_bounds: Option<[String; 2]>,
    pub is_spaced: bool,
    pub is_json: bool,
    pub wording: Wording,
    /// The least and the most of each number that has bounds, as sums.
    pub bounds: Vec<(String, [String; 2])>,
    /// The numbers that are written as words, such as a direction. Each is kept as its word's place in the list.
    pub words: Vec<(String, Vec<String>)>,
    pub conditions: Vec<Condition>,
    /// The numbers that the rules take for a row or a column.
    pub coordinates: Vec<Coordinate>,
    /// What the outermost cells are, and then any symbols that stand only among them.
    pub border: Vec<u8>,
    pub has_route: bool,
    pub ends_on_walls: bool,
    pub seconds: f64,
    pub megabytes: u64,
    /// Its text, and the file that its errors are in.
    pub script: Option<(String, PathBuf)>,
    /// That a symbol has no meaning.
    pub incomplete: Option<Error>,
}

/// How an input says how many cases it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cases {
    One,
    Count,
    UntilEnd,
    UntilZeros,
}

named!(Cases, "way to count cases", One = "one", Count = "count", UntilEnd = "until-end", UntilZeros = "until-zeros");

/// Lines of numbers after the map.
#[derive(Debug)]
pub(crate) struct List {
    pub name: String,
    /// How many items it has, as a sum.
    pub count: String,
    pub fields: Vec<String>,
    /// Whether each item is a question, with an answer of its own.
    pub are_queries: bool,
}

#[derive(Debug)]
pub(crate) struct Coordinate {
    pub name: String,
    pub axis: usize,
    /// What the input calls the first row or column.
    pub first: i64,
}

impl Layout {
    pub(super) fn read(root: Value, path: Option<&Path>) -> Result<Self, Error> {
        if let Some(map) = root.get("map") {
            return Err(map.locate(told!("problem-is-level", "problem-fix-is-level")));
        }
        let input = root.needed("input", "{ header = 'rows columns', symbols = '.#ST' }")?;
        let (header, footer) = (words(input.get("header"))?, words(input.get("footer"))?);
        let tables = footer.iter().filter_map(|name| input.get(name).filter(|it| it.as_table().is_some()));
        let lists: Vec<List> = tables.clone().map(List::read).collect::<Result<_, _>>()?;
        let own = Vec::from_iter(
            header.iter().chain(&footer).chain(lists.iter().flat_map(|list| &list.fields)).map(String::as_str),
        );
        let is_list = |name: &str| lists.iter().any(|list| list.name == name);
        let names =
            Vec::from_iter(SIDES.into_iter().chain(["n"]).chain(own.iter().copied().filter(|name| !is_list(name))));
        input.table(&[&KEYS[..], &wording::KEYS, &names, &own].concat())?;
        // A number may have a key's name, and its bounds then stand there.
        let get = |key| input.get(key).filter(|_| !own.contains(&key));
        let flag = |key| get(key).map_or(Ok(false), Value::flag);
        let ones = Numbers(names.iter().map(|&name| (name.into(), 1)).collect());

        let script = script_of(root, path, &["input", "legend"])?;
        let mut symbols = read_symbols(root.with_numbers(&ones), input, script.as_ref().map(|it| &*it.0))?;
        let cell_bounds = get("cells").map(|it| read_bounds(it, &ones)).transpose()?;
        let has_map = cell_bounds.is_some() || !symbols.is_empty();
        if cell_bounds.is_some() || !has_map {
            symbols.insert(0, Symbol::floor(if has_map { NUMBER } else { b'.' }));
        }
        let border = get("border").map_or(Ok(""), Value::text)?;
        if let Some(stray) = border.chars().find(|&it| symbols.iter().all(|symbol| char::from(symbol.byte) != it)) {
            return Err(input.needed("border", "")?.locate(not_a_symbol(&stray.to_string())));
        }
        let incomplete = symbols.iter().find(|symbol| symbol.meaning.is_none() && script.is_none()).map(|symbol| {
            let error =
                told!("problem-meaningless", "problem-fix-meaningless", symbol = char::from(symbol.byte).to_string());
            input.get("symbols").unwrap_or(input).locate(error)
        });
        let bounded = input.entries()?.map(|(_, value)| value).filter(|value| names.contains(&value.name));
        let (worded, bounded): (Vec<Value>, Vec<Value>) =
            bounded.partition(|value| value.as_str().is_some_and(|text| !text.trim().is_empty()));
        let choices = |value: &Value| match words(Some(*value))? {
            one if one.len() == 1 => Ok((value.name.into(), one[0].chars().map(String::from).collect())),
            several => Ok((value.name.into(), several)),
        };
        let conditions = get("holds").into_iter().flat_map(Value::one_or_more).map(|it| Condition::read(it, &ones));
        let seconds = |it: Value| {
            it.number()
                .filter(|it| (0.001..1e6).contains(it))
                .ok_or_else(|| it.locate(told!("problem-seconds", "problem-fix-seconds")))
        };
        let titles = get("names").into_iter().flat_map(Value::one_or_more).map(|name| name.text().map(String::from));
        let mut layout = Self {
            names: titles.collect::<Result<_, _>>()?,
            cases: get("cases").map_or(Ok(Cases::One), Value::word)?,
            layer_count: get("layer_count").map(|it| read_sum(it, &ones)).transpose()?,
            is_spaced: flag("spaced")? || cell_bounds.is_some(),
            is_json: flag("json")?,
            wording: Wording::read(&get, script.is_some())?,
            words: worded.iter().map(choices).collect::<Result<_, Error>>()?,
            conditions: conditions.collect::<Result<_, _>>()?,
            bounds: bounded
                .into_iter()
                .map(|it| Ok((it.name.into(), read_bounds(it, &ones)?)))
                .collect::<Result<_, Error>>()?,
            coordinates: coordinates(root, tables.clone(), &own),
            border: border.into(),
            has_route: flag("has_route")?,
            ends_on_walls: flag("ends_on_walls")?,
            seconds: get("time_limit").map_or(Ok(1.0), seconds)?,
            megabytes: get("memory_limit").map_or(Ok(256), Value::whole)?,
            header: header.clone(),
            footer: footer.clone(),
            number_names: Vec::new(),
            lists: tables.map(List::read).collect::<Result<_, _>>()?,
            symbols,
            has_map,
            cell_bounds,
            script,
            incomplete,
        };
        let is_plain = |name: &&String| !layout.is_side(name) && !is_list(name) && !layout.is_count(name);
        layout.number_names = header.iter().chain(&footer).filter(is_plain).cloned().collect();
        layout.check_names(input, &own)?;
        layout.check_lists(input)?;
        layout.bound_coordinates();
        layout.bounds.extend(
            layout.words.iter().map(|(name, words)| (name.clone(), [0, words.len() - 1].map(|end| end.to_string()))),
        );
        Ok(layout)
    }

    /// Whether `n` is both sides. Beside `rows` and `columns`, it is a name like any other.
    pub fn is_square(&self) -> bool {
        let has = |name: &str| self.header.iter().any(|it| it == name);
        has("n") && !SIDES.into_iter().any(has)
    }

    pub fn is_side(&self, name: &str) -> bool {
        SIDES.contains(&name) || name == "n" && self.is_square()
    }

    /// Whether it only says how many layers or items there are.
    pub fn is_count(&self, name: &str) -> bool {
        self.layer_count.as_deref() == Some(name) || self.lists.iter().any(|list| list.count == name)
    }

    pub fn gives_size(&self) -> bool {
        self.header.iter().any(|name| self.is_side(name))
    }

    pub fn bounds_of(&self, name: &str) -> Option<&[String; 2]> {
        self.bounds.iter().find(|(bounded, _)| bounded == name).map(|(_, sums)| sums)
    }

    pub fn words_of(&self, name: &str) -> Option<&[String]> {
        self.words.iter().find(|(worded, _)| worded == name).map(|(_, words)| &words[..])
    }

    /// The word for this value, if the number of this name is written as one.
    pub fn word_for(&self, name: &str, value: i64) -> Option<&String> {
        self.words_of(name)?.get(usize::try_from(value).ok()?)
    }

    /// Whether no condition on these numbers alone is broken.
    pub fn allows(&self, numbers: &Numbers) -> bool {
        self.conditions.iter().all(|condition| condition.holds(numbers) != Some(false))
    }

    /// The first symbol for this tile that is no end.
    pub fn symbol_for(&self, tile: &Tile) -> Option<u8> {
        let is_it = |symbol: &&Symbol| symbol.meaning.as_ref() == Some(tile) && symbol.count == Count::Any;
        self.symbols.iter().find(is_it).map(|symbol| symbol.byte)
    }

    fn check_names(&self, input: Value, own: &[&str]) -> Result<(), Error> {
        let at = input.get("header").unwrap_or(input);
        let has = |name: &str| self.header.iter().any(|it| it == name);
        // Only a map that is all the input, or is in brackets, shows its own size.
        let is_alone = own.is_empty() && self.cases == Cases::One && self.layer_count.is_none();
        let needs_size = match self.has_map {
            true => !is_alone && !self.is_json,
            false => SIDES.iter().any(|side| self.bounds_of(side).is_none()),
        };
        if has("rows") != has("columns") || needs_size && !self.gives_size() {
            return Err(at.locate(told!("problem-no-size", "problem-fix-no-size")));
        }
        if !self.has_map && self.lists.is_empty() && self.script.is_none() && self.number_names.is_empty() {
            input.needed("symbols", "\".#ST\"")?;
        }
        for (nth, name) in own.iter().enumerate() {
            let is_word =
                name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
            let is_key = ["header", "footer", "symbols", "counts"].contains(name);
            if !is_word || is_key || own[..nth].contains(name) || nth >= self.header.len() && self.is_side(name) {
                return Err(at.locate(told!("problem-name", "problem-fix-name", name = *name)));
            }
        }
        let is_too_long = |least: &String| least.parse().is_ok_and(|side: u64| side > Shape::MOST_SIDE);
        match self.bounds.iter().find(|(name, [least, _])| self.is_side(name) && is_too_long(least)) {
            Some((name, _)) => {
                Err(input.needed(name, "")?.locate(told!("problem-side", "problem-fix-side", most = Shape::MOST_SIDE)))
            }
            None => Ok(()),
        }
    }

    /// A count must come before what it counts, and only one list can be of queries.
    fn check_lists(&self, input: Value) -> Result<(), Error> {
        let known_by = |place: usize| {
            let names = self.header.iter().chain(&self.footer[..place]).map(String::as_str);
            Numbers(SIDES.into_iter().chain(names).map(|name| (name.into(), 1)).collect())
        };
        if self.layer_count.as_ref().is_some_and(|count| known_by(0).value_of(count).is_none()) {
            return Err(input.needed("layer_count", "")?.locate(told!("problem-count", "problem-fix-count")));
        }
        for (nth, list) in self.lists.iter().enumerate() {
            let table = input.needed(&list.name, "")?;
            let place = self.footer.iter().position(|name| *name == list.name).unwrap_or(0);
            if known_by(place).value_of(&list.count).is_none() {
                return Err(table.needed("count", "")?.locate(told!("problem-count", "problem-fix-count")));
            } else if list.are_queries && self.lists[..nth].iter().any(|earlier| earlier.are_queries) {
                return Err(table.locate(told!("problem-queries", "problem-fix-queries")));
            } else if let Some(idle) = table.get("is").filter(|_| self.script.is_some()) {
                return Err(idle.locate(told!("problem-idle", "problem-fix-idle", key = "is")));
            }
        }
        Ok(())
    }

    /// A row or a column that has no bounds of its own lies on the map.
    fn bound_coordinates(&mut self) {
        for Coordinate { name, axis, first } in &self.coordinates {
            if self.bounds_of(name).is_none() {
                self.bounds
                    .push((name.clone(), [sum_of(*first), format!("{} - 1 + {}", SIDES[*axis], sum_of(*first))]));
            }
        }
    }
}

impl List {
    fn read(table: Value) -> Result<Self, Error> {
        table.table(&["count", "each", "queries", "at", "is"])?;
        if table.get("at").or(table.get("is")).is_some() {
            table.needed("at", "[\"r - 1\", \"c - 1\"]").and(table.needed("is", "\"wall\""))?;
        }
        let (count, each) = (table.needed("count", "\"k\"")?, table.needed("each", "\"r c\"")?);
        let fields = Some(words(Some(each))?).filter(|fields| !fields.is_empty());
        Ok(Self {
            name: table.name.into(),
            count: count
                .as_str()
                .map_or_else(|| count.whole().map(|it| it.to_string()), |sum| Ok(sum.trim().into()))?,
            fields: fields.ok_or_else(|| each.locate(told!("problem-name", "problem-fix-name", name = "")))?,
            are_queries: table.optional("queries", Value::flag)?.unwrap_or(false),
        })
    }
}

fn words(value: Option<Value>) -> Result<Vec<String>, Error> {
    let text = value.map_or(Ok(""), Value::text)?;
    Ok(text
        .split(|it: char| it.is_whitespace() || it == ',')
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect())
}

/// A sum has no sign before it.
fn sum_of(number: impl Into<i128>) -> String {
    let number = number.into();
    if number < 0 { format!("0{number}") } else { number.to_string() }
}

fn read_sum(value: Value, ones: &Numbers) -> Result<String, Error> {
    let sum = value.as_str().map(|sum| sum.trim().to_owned()).or_else(|| value.integer().map(sum_of));
    sum.filter(|sum| ones.value_of(sum).is_some()).ok_or_else(|| value.locate(told!("problem-sum", "problem-fix-sum")))
}

fn read_bounds(value: Value, ones: &Numbers) -> Result<[String; 2], Error> {
    let ends: Option<Vec<String>> = value.one_or_more().take(3).map(|end| read_sum(end, ones).ok()).collect();
    let is_in_order = |ends: &[String; 2]| !matches!(ends.each_ref().map(|end| Numbers::default().value_of(end)), [Some(least), Some(most)] if least > most);
    let ends = ends.and_then(|ends| ends.try_into().ok()).filter(is_in_order);
    ends.ok_or_else(|| value.locate(told!("problem-bounds", "problem-fix-bounds")))
}

/// Those in the ends and in the lists' tiles that are a name, perhaps less a number, as in `start = ["a - 1", "b - 1"]`.
fn coordinates<'a>(root: Value<'a>, lists: impl Iterator<Item = Value<'a>>, names: &[&str]) -> Vec<Coordinate> {
    let in_lists = lists.flat_map(|list| [list.get("at"), list.get("is").and_then(|tile| tile.get("to"))]);
    let given = ["start", "goal", "starts"].map(|key| root.get(key)).into_iter().chain(in_lists).flatten();
    let cells = given.flat_map(|value| std::iter::once(value).chain(value.one_or_more())).filter(|it| it.is_list());
    let coordinate = |(axis, sum): (usize, Value)| {
        let (name, less) = sum.as_str()?.split_once('-').unwrap_or((sum.as_str()?, "0"));
        let is_own = names.contains(&name.trim()) && ![SIDES[0], SIDES[1], "n"].contains(&name.trim());
        Some(Coordinate { name: name.trim().into(), axis, first: less.trim().parse().ok().filter(|_| is_own)? })
    };
    cells.flat_map(|cell| cell.one_or_more().take(2).enumerate().filter_map(coordinate)).collect()
}
