//! Imports run one way: among each crate's top-level modules, and among the modules of each folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A path from the crate's root.
type ItemPath = Vec<String>;

/// The source of each module.
type Sources = BTreeMap<ItemPath, String>;

/// For each module, the siblings that it or its children import.
type Imports = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

fn read_sources(folder: &Path, module: &[String], sources: &mut Sources) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name == "tests" {
            continue;
        }
        let mut child = module.to_vec();
        if !["lib", "mod"].contains(&name) {
            child.push(name.into());
        }
        if path.is_dir() {
            read_sources(&path, &child, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(child, std::fs::read_to_string(path).unwrap());
        }
    }
}

/// Leaves out comments and `#[cfg(test)]` items. It relies on rustfmt to end an item at the indent where it began.
fn code_of(source: &str) -> String {
    let mut code = String::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        if let Some(indent) = line.strip_suffix("#[cfg(test)]").filter(|indent| indent.trim().is_empty()) {
            let is_outermost = |line: &str| line.strip_prefix(indent).is_some_and(|rest| !rest.starts_with(' '));
            lines.find(|line| is_outermost(line) && line.ends_with([';', '}', ',']));
        } else {
            code += line.split("//").next().unwrap();
            code += "\n";
        }
    }
    code
}

/// Words, `::` and single marks.
fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while !rest.is_empty() {
        let word = rest.find(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').unwrap_or(rest.len());
        let length = if rest.starts_with("::") { 2 } else { rest.ceil_char_boundary(word.max(1)) };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// A path in a module's code, and the name that it has there.
struct Mention {
    name: String,
    path: ItemPath,
}

/// Reads a path such as `super::{a, b::{C, D as E}}`, and returns the tokens after it.
fn read_tree<'a>(mut tokens: &'a [&'a str], mut path: ItemPath, found: &mut Vec<Mention>) -> &'a [&'a str] {
    if tokens[0] == "{" {
        while tokens[0] != "}" && tokens[1] != "}" {
            tokens = read_tree(&tokens[1..], path.clone(), found);
        }
        return &tokens[if tokens[0] == "}" { 1 } else { 2 }..];
    }
    match tokens[0] {
        "crate" => path.clear(),
        "super" => path.truncate(path.len().saturating_sub(1)),
        "self" => {}
        name => path.push(name.into()),
    }
    let (name, rest) = match tokens {
        [_, "::", rest @ ..] => return read_tree(rest, path, found),
        [_, "as", name, rest @ ..] => (name.to_string(), rest),
        _ => (path.last().cloned().unwrap_or_default(), &tokens[1..]),
    };
    found.push(Mention { name, path });
    rest
}

/// The paths in the module's `use` items, and then those in the rest of its code.
fn mentions(module: &ItemPath, source: &str) -> (Vec<Mention>, Vec<Mention>) {
    let code = code_of(source);
    let mut used = Vec::new();
    let mut inline = Vec::new();
    let mut rest = &tokens(&code)[..];
    while !rest.is_empty() {
        rest = match rest {
            ["use", _, "::", ..] => read_tree(&rest[1..], module.clone(), &mut used),
            ["crate" | "super", "::", ..] => read_tree(rest, module.clone(), &mut inline),
            _ => &rest[1..],
        };
    }
    (used, inline)
}

fn imports(sources: &Sources) -> Imports {
    let mut origins = BTreeMap::new();
    let mut wanted = Vec::new();
    for (module, source) in sources {
        let (used, inline) = mentions(module, source);
        for Mention { name, path } in &used {
            origins.insert([&module[..], std::slice::from_ref(name)].concat(), path.clone());
        }
        wanted.extend(used.into_iter().chain(inline).map(|mention| (module, mention.path)));
    }
    let mut imports = Imports::new();
    for (module, mut path) in wanted {
        // A name that an ancestor only passes on counts as coming from where the ancestor got it.
        let shared = |path: &ItemPath| module.iter().zip(path).take_while(|(one, other)| one == other).count();
        while let Some(name) = path.get(..=shared(&path))
            && !sources.contains_key(name)
            && let Some(origin) = origins.get(name).filter(|origin| !origin.starts_with(name))
        {
            path = origin.clone();
        }
        let depth = shared(&path);
        if let (Some(importer), Some(sibling)) = (module.get(..=depth), path.get(..=depth))
            && sources.contains_key(sibling)
        {
            imports.entry(importer.to_vec()).or_default().insert(sibling.to_vec());
        }
    }
    imports
}

/// The shortest way from `module` back to itself.
fn circle_through<'a>(module: &'a ItemPath, imports: &'a Imports) -> Option<Vec<&'a ItemPath>> {
    let mut ways = std::collections::VecDeque::from([vec![module]]);
    let mut seen = BTreeSet::new();
    while let Some(way) = ways.pop_front() {
        for next in imports.get(way[way.len() - 1]).into_iter().flatten() {
            if next == module {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}

fn circles(sources: &Sources) -> Vec<String> {
    let imports = imports(sources);
    let mut circles = BTreeSet::new();
    for circle in imports.keys().filter_map(|module| circle_through(module, &imports)) {
        let mut names: Vec<String> = circle.iter().map(|module| module.join("::")).collect();
        let first = (0..names.len()).min_by_key(|&nth| &names[nth]).unwrap();
        names.rotate_left(first);
        circles.insert(format!("{} -> {}", names.join(" -> "), names[0]));
    }
    circles.into_iter().collect()
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for name in ["core", "judge", "render", "script", "search"] {
        let mut sources = Sources::new();
        read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../mazewise-{name}/src")), &[], &mut sources);
        let circles = circles(&sources);
        assert!(circles.is_empty(), "imports run in circles in {name}:\n{}", circles.join("\n"));
    }
}

#[test]
fn a_circle_is_seen_however_it_is_written() {
    let circles_with = |second: &str| {
        let parent = "pub use first::First;\npub struct Own;";
        let files = [("a", parent), ("a/first", "use super::second::Second;"), ("a/second", second)];
        circles(&files.map(|(path, code)| (path.split('/').map(String::from).collect(), code.into())).into())
    };
    for code in ["use super::{Own, first::{self, X},};", "use super::First as F;", "fn f() { crate::a::First::new() }"]
    {
        assert_eq!(circles_with(code), ["a::first -> a::second -> a::first"], "{code}");
    }
    for code in ["use super::Own;", "// super::First", "#[cfg(test)]\nmod tests {\n    use crate::a::First;\n}"] {
        assert!(circles_with(code).is_empty(), "{code}");
    }
}
