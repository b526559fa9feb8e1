//! Problem files: a level's rules, and the shape of a judge's input.

mod answer;
mod condition;
mod input;
pub(crate) mod instance;
pub(crate) mod layout;
#[cfg_attr(not(feature = "scripts"), path = "no_script.rs")]
mod script;
pub(crate) mod symbols;
pub(crate) mod wording;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::answer::Unanswered;
pub use self::instance::Instance;
use self::instance::NUMBER;
use self::layout::{Layout, SIDES};
use mazewise_core::format::draft::Named;
use mazewise_core::format::finish::finish;
use mazewise_core::format::lines::read_lossy;
use mazewise_core::format::map_text::MapText;
use mazewise_core::format::numbers::Numbers;
use mazewise_core::format::overrides::{Adjustment, Overrides};
use mazewise_core::format::source::{Source, open_named};
use mazewise_core::format::tile_table::{End, read_meaning};
use mazewise_core::format::toml_value::Value;
use mazewise_core::format::{Format, Loaded, level};
use mazewise_core::grid::Cell;
use mazewise_core::language::Message;
use mazewise_core::maze::{Maze, MazeBuilder, Numbering, Tile};
use mazewise_core::{Error, told};

const BUNDLED: [&str; 17] = [
    include_str!("../../problems/shrink.toml"),
    include_str!("../../problems/traps.toml"),
    include_str!("../../problems/rest.toml"),
    include_str!("../../problems/dungeon.toml"),
    include_str!("../../problems/nightmare.toml"),
    include_str!("../../problems/naruto.toml"),
    include_str!("../../problems/eldberget.toml"),
    include_str!("../../problems/corn-maze.toml"),
    include_str!("../../problems/fire.toml"),
    include_str!("../../problems/reindeer.toml"),
    include_str!("../../problems/ice-maze.toml"),
    include_str!("../../problems/forest.toml"),
    include_str!("../../problems/bloxorz.toml"),
    include_str!("../../problems/laser-phones.toml"),
    include_str!("../../problems/snaky-walk.toml"),
    include_str!("../../problems/crucible.toml"),
    include_str!("../../problems/marbles.toml"),
];

/// A problem of an online judge.
#[derive(Clone, Debug)]
pub struct Problem {
    text: Arc<str>,
    path: Option<PathBuf>,
    pub(crate) layout: Arc<Layout>,
    format: Option<Format>,
}

impl Problem {
    /// Those that come with mazewise.
    pub fn bundled() -> impl Iterator<Item = Self> {
        let problems = BUNDLED.into_iter().map(|text| Self::new(text, None).expect("a bundled problem is valid"));
        problems.map(|problem| {
            let name = &problem.names()[0];
            Self { path: Some(format!("{name}.toml").into()), format: name.parse().ok(), ..problem }
        })
    }

    /// A bundled problem, by any of its names, or else the problem file at this path.
    pub fn named(name: &str) -> Result<Self, Error> {
        let plain = |name: &str| String::from_iter(name.to_lowercase().chars().filter(|it| it.is_alphanumeric()));
        let wanted = plain(name);
        let is_it = |known: &String| {
            ["", "luogu", "洛谷"].iter().any(|judge| wanted.strip_prefix(judge) == Some(&plain(known)))
        };
        let is_path = name.contains(['/', '\\']) || name.to_lowercase().ends_with(".toml");
        match Self::bundled().find(|problem| !is_path && problem.names().iter().any(is_it)) {
            Some(problem) => Ok(problem),
            None if is_path || Path::new(name).is_file() => Self::load(Path::new(name)),
            None => {
                let names = Vec::from_iter(Self::bundled().map(|problem| problem.names()[0].clone()));
                Err(told!("error-problem", "fix-problem", name = name, names = names.join("`, `")))
            }
        }
    }

    /// For the three contests whose input is also a format of maze. Each has families and mistakes of its own.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whether its rules are a script.
    pub fn has_script(&self) -> bool {
        self.layout.script.is_some()
    }

    /// A word for it in the names of files.
    pub fn stem(&self) -> String {
        self.path.as_deref().and_then(Path::file_stem).unwrap_or_default().to_string_lossy().into()
    }

    /// Reads a problem file.
    fn load(path: &Path) -> Result<Self, Error> {
        Self::new(&open_named(path).and_then(read_lossy)?, Some(path))
    }

    fn new(text: &str, path: Option<&Path>) -> Result<Self, Error> {
        let layout = level::with_root(text, path, |root| Layout::read(root, path))?.into();
        Ok(Self { text: text.into(), path: path.map(Path::to_owned), layout, format: None })
    }

    /// Its short name, then its numbers at judges and its titles.
    pub fn names(&self) -> &[String] {
        &self.layout.names
    }

    /// The judge's seconds and megabytes.
    pub fn judge_limits(&self) -> (f64, u64) {
        (self.layout.seconds, self.layout.megabytes)
    }

    /// What each of an instance's numbers is called.
    pub fn number_names(&self) -> impl Iterator<Item = &str> {
        self.layout.number_names.iter().map(String::as_str)
    }

    /// All that a sum may name. Of any queries, it has the fields of the first.
    pub(crate) fn numbers(&self, instance: &Instance) -> Numbers {
        let layout = &self.layout;
        let named = |name: &str, value: usize| (name.to_owned(), value as u64);
        let mut all = Vec::from([0, 1].map(|axis| named(SIDES[axis], instance.size[axis])));
        all.extend(layout.number_names.iter().cloned().zip(instance.numbers.iter().copied()));
        let is_name = |count: &&String| layout.header.contains(count) || layout.footer.contains(count);
        all.extend(layout.layer_count.iter().filter(is_name).map(|name| named(name, instance.layers())));
        for (list, items) in layout.lists.iter().zip(&instance.lists) {
            all.extend(Some(&list.count).filter(is_name).map(|name| named(name, items.len())));
            all.extend(items.first().filter(|_| list.are_queries).into_iter().flat_map(|item| fields_of(list, item)));
        }
        all.push(named("n", instance.size[0]));
        // Of two with one name, the first counts.
        let mut seen = rustc_hash::FxHashSet::default();
        all.retain(|(name, _)| seen.insert(name.clone()));
        Numbers(all)
    }

    /// The same for one item of a list.
    pub(crate) fn numbers_of_item(&self, instance: &Instance, list: usize, item: &[i64]) -> Numbers {
        Numbers(fields_of(&self.layout.lists[list], item).chain(self.numbers(instance).0).collect())
    }

    /// The layers lie one beneath another, with a row of `wall` between.
    pub(crate) fn map_text(&self, instance: &Instance, wall: u8) -> String {
        let mut text = Vec::with_capacity(instance.cells.len() + 2 * instance.size[0]);
        for (nth, row) in instance.cells.chunks(instance.size[1]).enumerate() {
            if nth > 0 && nth % instance.size[0] == 0 {
                text.extend(std::iter::repeat_n(wall, row.len()).chain([b'\n']));
            }
            text.extend(row.iter().copied().chain([b'\n']));
        }
        String::from_utf8(text).expect("symbols are ASCII")
    }

    /// Fails if a symbol has no meaning, which only a reference program can make up for.
    pub fn check_complete(&self) -> Result<(), Error> {
        self.layout.incomplete.clone().map_or(Ok(()), Err)
    }

    /// A symbol with no meaning is floor. Of any queries, it has the first.
    pub fn loaded(&self, instance: &Instance) -> Result<Loaded, Error> {
        const BETWEEN_LAYERS: u8 = 2;
        let mut numbers = self.numbers(instance);
        // A cell that is counted from the end is in the last layer.
        numbers.0[0].1 = stacked(instance).count() as u64;
        let is_from_one = self.format.is_some() || self.layout.coordinates.iter().any(|it| it.first == 1);
        let numbering = if is_from_one { Numbering::FromOne } else { Numbering::FromZero };
        // As in a contest maze, an end on a wall is no error.
        let unchecked = Adjustment(Arc::new(move |mut builder| {
            builder.numbering = numbering;
            builder.unchecked_start =
                builder.starts.first().is_some_and(|&start| builder.tiles.shape().contains(start));
            builder.unchecked_goals = builder.goals.iter().all(|&goal| builder.tiles.shape().contains(goal));
            builder
        }));
        let overrides = Overrides { adjustment: Some(unchecked), ..Overrides::default() };
        level::with_root(&self.text, self.path.as_deref(), |root| {
            let level = Some(root.with_numbers(&numbers));
            let source = Source { rules: None, level, overrides: &overrides, folder: Path::new("") };
            let mut legend = source.legend()?;
            for symbol in self.layout.symbols.iter().filter(|symbol| symbol.meaning.is_none()) {
                legend.insert(symbol.byte.into(), Tile::Floor.into());
            }
            legend.extend([(NUMBER.into(), Tile::Floor.into()), (BETWEEN_LAYERS.into(), Tile::Wall.into())]);
            let text = &self.map_text(instance, BETWEEN_LAYERS);
            let map = MapText { text, legend, start_given: source.gives(End::Start), locate: &|it, _| it };
            let mut draft = map.read(&source.wanted_names()?)?;
            let shape = draft.builder.tiles.shape();
            let is_at_edge =
                |cell: &Cell| [0, shape.rows - 1].contains(&cell.row) || [0, shape.columns - 1].contains(&cell.column);
            if source.wanted_names()?.iter().any(|name| name == "edge") {
                let cells: Vec<Cell> = shape.cells().filter(is_at_edge).collect();
                draft.named.insert("edge".into(), Named { centres: cells.clone(), cells });
            }
            draft.builder = self.furnished(draft.builder, root, instance)?;
            draft.format = Format::Level;
            finish(draft, &source)
        })
    }

    /// Adds the tiles that the lists place, and the costs of the cells that are numbers.
    fn furnished(&self, mut builder: MazeBuilder, root: Value, instance: &Instance) -> Result<MazeBuilder, Error> {
        for (nth, (list, items)) in self.layout.lists.iter().zip(&instance.lists).enumerate() {
            let table = root.needed("input", "")?.needed(&list.name, "")?;
            let Some((at, is)) = table.get("at").zip(table.get("is")) else { continue };
            let placed = items.iter().map(|item| {
                let numbers = self.numbers_of_item(instance, nth, item);
                Ok((at.with_numbers(&numbers).cell()?, read_meaning(is.with_numbers(&numbers))?))
            });
            let (ends, tiles): (Vec<_>, Vec<_>) =
                placed.collect::<Result<Vec<_>, Error>>()?.into_iter().partition(|it| it.1.end.is_some());
            for (cell, meaning) in ends {
                if meaning.end == Some(End::Start) { builder.starts.push(cell) } else { builder.goals.push(cell) }
            }
            builder = builder.tiles(tiles.into_iter().map(|(cell, meaning)| (cell, meaning.tile)));
        }
        if self.layout.cell_bounds.is_none() {
            return Ok(builder);
        }
        let cost = |index: Option<usize>| {
            index.filter(|&it| instance.cells[it] == NUMBER).map_or(1.0, |it| instance.values[it] as f64)
        };
        builder.costs(stacked(instance).map(|row| row.map(cost)))
    }

    /// That an end is a wall, if one is. Then there is no route, though a search would walk off such a start.
    pub fn walled_end(&self, maze: &Maze) -> Option<Message> {
        let goal = Some(maze.goals()).filter(|goals| goals.len() == 1).map(|goals| goals[0]);
        let cell = maze.start().into_iter().chain(goal).find(|&end| !maze.can_stand_on(end))?;
        Some(Message::new("reason-walled-end").with("cell", maze.told_cell_name(cell)))
    }
}

fn fields_of<'a>(list: &'a layout::List, item: &'a [i64]) -> impl Iterator<Item = (String, u64)> + 'a {
    list.fields.iter().cloned().zip(item.iter().map(|&value| value.max(0) as u64))
}

/// The rows of [`Problem::map_text`], with each cell's index in the instance, or `None` between two layers.
fn stacked(instance: &Instance) -> impl Iterator<Item = impl Iterator<Item = Option<usize>> + use<>> + use<> {
    let [rows, columns] = instance.size;
    (0..instance.layers() * (rows + 1) - 1).map(move |row| {
        let own = (row % (rows + 1) < rows).then(|| row - row / (rows + 1));
        (0..columns).map(move |column| own.map(|own| own * columns + column))
    })
}
