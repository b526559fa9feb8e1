//! A problem file's `[input]` table.

use std::path::{Path, PathBuf};

use mazewise_core::error::Error;
use mazewise_core::format::legend::{default_meaning, read_legend};
use mazewise_core::format::numbers::Numbers;
use mazewise_core::format::scripted::script_of;
use mazewise_core::format::tile_table::End;
use mazewise_core::format::toml_value::Value;
use mazewise_core::grid::Shape;
use mazewise_core::maze::{Motion, Tile};
use mazewise_core::named;

/// `n` is both of the others.
pub(crate) const SIZE_NAMES: [&str; 3] = ["rows", "columns", "n"];
const KEYS: [&str; 15] = [
    "names",
    "cases",
    "header",
    "symbols",
    "spaced",
    "footer",
    "answer",
    "no_route",
    "every_cell",
    "counts",
    "border",
    "has_route",
    "ends_on_walls",
    "time_limit",
    "memory_limit",
];

#[derive(Debug)]
pub(crate) struct Layout {
    pub names: Vec<String>,
    pub cases: Cases,
    /// The names of the numbers before the map, and after it.
    pub header: Vec<String>,
    pub footer: Vec<String>,
    pub symbols: Vec<Symbol>,
    pub is_spaced: bool,
    pub answer: String,
    pub no_route: String,
    pub every_cell: bool,
    /// The least and the most of each number that has bounds, as sums.
    pub bounds: Vec<(String, [String; 2])>,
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

#[derive(Debug)]
pub(crate) struct Symbol {
    pub byte: u8,
    pub meaning: Option<Tile>,
    pub is_start: bool,
    pub is_goal: bool,
    /// How many of it a map may have.
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Any,
    NoneOrTwo,
    Between(usize, usize),
}

impl Count {
    pub fn allows(self, count: usize) -> bool {
        match self {
            Self::Any => true,
            Self::NoneOrTwo => count == 0 || count == 2,
            Self::Between(least, most) => (least..=most).contains(&count),
        }
    }
}

impl Layout {
    pub(super) fn read(root: Value, path: Option<&Path>) -> Result<Self, Error> {
        if let Some(map) = root.get("map") {
            return Err(map.error("this is a level, not a problem file", "remove `map`, and add an `[input]` table"));
        }
        let input = root.needed("input", "{ header = 'rows columns', symbols = '.#ST' }")?;
        let words = |key| {
            Ok::<_, Error>(
                input.optional(key, Value::text)?.unwrap_or("").split_whitespace().map(String::from).collect(),
            )
        };
        let (header, footer): (Vec<String>, Vec<String>) = (words("header")?, words("footer")?);
        check_names(input, &header, &footer)?;
        let names: Vec<&str> = SIZE_NAMES.into_iter().chain(header.iter().chain(&footer).map(String::as_str)).collect();
        input.table(&[&KEYS[..], &names].concat())?;
        let ones = Numbers(names.iter().map(|&name| (name.into(), 1)).collect());

        let mut bounds = Vec::new();
        for (_, value) in input.entries()?.filter(|(_, value)| names.contains(&value.name)) {
            let ends = read_bounds(value, &ones)?;
            let is_too_long = |end: &String| ones.value_of(end).is_some_and(|side| side > Shape::MOST_SIDE.into());
            if SIZE_NAMES.contains(&value.name) && is_too_long(&ends[0]) {
                return Err(value.expected(&format!("a side of at most {}, the limit for a map", Shape::MOST_SIDE)));
            }
            bounds.push((value.name.into(), ends));
        }
        let flag = |key| input.optional(key, Value::flag).map(Option::unwrap_or_default);
        let seconds =
            |it: Value| it.number().filter(|it| (0.001..1e6).contains(it)).ok_or_else(|| it.expected("some seconds"));
        let titles =
            input.get("names").into_iter().flat_map(Value::one_or_more).map(|name| name.text().map(String::from));
        let script = script_of(root, path, &["input", "legend"])?;
        if let Some(idle) =
            ["every_cell", "ends_on_walls"].into_iter().find_map(|key| input.get(key)).filter(|_| script.is_some())
        {
            return Err(idle.error(format!("`{}` has no use beside a script", idle.name), "remove it"));
        }
        let symbols = read_symbols(root.with_numbers(&ones), input, script.as_ref().map(|it| &*it.0))?;
        let border = input.optional("border", Value::text)?.unwrap_or("");
        if let Some(stray) = border.chars().find(|&it| symbols.iter().all(|symbol| char::from(symbol.byte) != it)) {
            return Err(input.needed("border", "")?.error(format!("`{stray}` is not in `symbols`"), "add it there"));
        }
        let incomplete = symbols.iter().find(|symbol| symbol.meaning.is_none() && script.is_none()).map(|symbol| {
            let message = format!("the symbol `{}` has no meaning", char::from(symbol.byte));
            input
                .get("symbols")
                .unwrap_or(input)
                .error(message, "add it to `[legend]`, or give a program with --reference")
        });
        Ok(Self {
            names: titles.collect::<Result<_, _>>()?,
            cases: input.optional("cases", Value::word)?.unwrap_or(Cases::One),
            is_spaced: flag("spaced")?,
            answer: input.optional("answer", read_template)?.unwrap_or("{time}".into()),
            no_route: input.optional("no_route", read_template)?.unwrap_or("-1".into()),
            every_cell: flag("every_cell")?,
            border: border.into(),
            has_route: flag("has_route")?,
            ends_on_walls: flag("ends_on_walls")?,
            seconds: input.optional("time_limit", seconds)?.unwrap_or(1.0),
            megabytes: input.optional("memory_limit", Value::whole)?.unwrap_or(256),
            header,
            footer,
            symbols,
            bounds,
            script,
            incomplete,
        })
    }

    pub fn is_square(&self) -> bool {
        self.header.iter().any(|name| name == "n")
    }

    /// The first symbol for this tile that is no end.
    pub fn symbol_for(&self, tile: &Tile) -> Option<u8> {
        let is_it = |symbol: &&Symbol| symbol.meaning.as_ref() == Some(tile) && symbol.count == Count::Any;
        self.symbols.iter().find(is_it).map(|symbol| symbol.byte)
    }
}

fn check_names(input: Value, header: &[String], footer: &[String]) -> Result<(), Error> {
    let at = input.get("header").unwrap_or(input);
    let has = |name: &str| header.iter().any(|it| it == name);
    if !header.is_empty() && ![[true, true, false], [false, false, true]].contains(&SIZE_NAMES.map(has)) {
        return Err(
            at.error("the header doesn't give the size", "name `rows` and `columns` in it, or `n` alone for a square")
        );
    }
    if header.is_empty() && (!footer.is_empty() || input.get("cases").is_some()) {
        return Err(
            at.error("without a header, the whole input is the map", "add `header`, or remove `footer` and `cases`")
        );
    }
    let all: Vec<&String> = header.iter().chain(footer).collect();
    for (nth, name) in all.iter().enumerate() {
        let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let is_taken = all[..nth].contains(name)
            || KEYS.contains(&name.as_str())
            || nth >= header.len() && SIZE_NAMES.contains(&name.as_str());
        if !is_word || is_taken {
            return Err(at.error(
                format!("a number can't be called `{name}`"),
                "give each a word of its own, with spaces between",
            ));
        }
    }
    Ok(())
}

fn read_bounds(value: Value, ones: &Numbers) -> Result<[String; 2], Error> {
    let sum = |end: Value| {
        let sum = end.as_str().map(String::from).or_else(|| Some(end.whole().ok()?.to_string()))?;
        ones.value_of(&sum).map(|_| sum)
    };
    let ends: Option<Vec<String>> = value.one_or_more().take(3).map(sum).collect();
    let is_in_order = |ends: &[String; 2]| !matches!(ends.each_ref().map(|end| end.parse::<u64>()), [Ok(least), Ok(most)] if least > most);
    let ends = ends.and_then(|ends| ends.try_into().ok()).filter(is_in_order);
    ends.ok_or_else(|| value.expected("the least and the most, such as [1, 100] or [0, \"rows - 1\"]"))
}

fn read_template(value: Value) -> Result<String, Error> {
    let template = value.as_str().map(String::from).or_else(|| Some(value.integer()?.to_string()));
    let known = Numbers(vec![("case".into(), 1), ("time".into(), 1)]);
    let is_sound = |template: &String| filled(template, |sum| known.value_of(sum).map(|_| String::new())).is_some();
    template
        .filter(is_sound)
        .ok_or_else(|| value.expected("text, in which {time}, {time + 1} and {case} are filled in"))
}

/// `template`, with each sum in braces replaced.
pub(super) fn filled(template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut pieces = template.split('{');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (sum, after) = piece.split_once('}')?;
        text += &value(sum.trim())?;
        text += after;
    }
    Some(text)
}

/// Under a script, a meaning only tells `gen` how to draw a map.
fn read_symbols(root: Value, input: Value, script: Option<&str>) -> Result<Vec<Symbol>, Error> {
    let legend = root.optional("legend", read_legend)?.unwrap_or_default();
    let written = input.needed("symbols", "\".#ST\"")?;
    let mut symbols: Vec<Symbol> = Vec::new();
    for symbol in written.text()?.chars().filter(|symbol| !symbol.is_whitespace()) {
        if !symbol.is_ascii_graphic() || symbols.iter().any(|earlier| char::from(earlier.byte) == symbol) {
            return Err(written.expected("each of the input's symbols once, in ASCII"));
        }
        let meaning = legend
            .get(&symbol)
            .cloned()
            .or_else(|| default_meaning(symbol).filter(|_| script.is_none() || ".#ST".contains(symbol)));
        let is_sought =
            |script: &str| ['"', '\''].iter().any(|quote| script.contains(&format!("find({quote}{symbol}{quote})")));
        let count = match &meaning {
            _ if script.is_some_and(is_sought) => Count::Between(1, 1),
            Some(it) if it.end.is_some() => Count::Between(1, 1),
            Some(it) if matches!(it.tile.properties().motion, Some(Motion::Link(_))) => Count::NoneOrTwo,
            _ => Count::Any,
        };
        let [is_start, is_goal] =
            [End::Start, End::Goal].map(|end| meaning.as_ref().is_some_and(|it| it.end == Some(end)));
        symbols.push(Symbol { byte: symbol as u8, meaning: meaning.map(|it| it.tile), is_start, is_goal, count });
    }
    if symbols.is_empty() {
        return Err(written.expected("the input's symbols, such as \".#ST\""));
    }
    for (_, counts) in input.get("counts").map(Value::entries).transpose()?.into_iter().flatten() {
        let symbol = symbols.iter_mut().find(|symbol| counts.name.as_bytes() == [symbol.byte]);
        let symbol =
            symbol.ok_or_else(|| counts.error(format!("`{}` is not in `symbols`", counts.name), "add it there"))?;
        symbol.count = match counts.one_or_more().map(Value::small).collect::<Result<Vec<_>, _>>()?[..] {
            [exactly] => Count::Between(exactly as usize, exactly as usize),
            [least, most] if least <= most => Count::Between(least as usize, most as usize),
            _ => return Err(counts.expected("how many there are, or the least and the most")),
        };
    }
    Ok(symbols)
}
