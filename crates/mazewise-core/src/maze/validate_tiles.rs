//! Whether the tiles' properties and the counters make sense together.

use super::Numbering;
use super::cost_table::CostRange;
use super::counter::Counter;
use super::links::named_links;
use super::settings::{Diagonals, Settings};
use super::tile::{MOST_NUMBER, Motion, Properties, Tile};
use super::tiles::Tiles;
use crate::action::Directions;
use crate::error::{Error, Subject, suggest};
use crate::grid::Cell;

const MOST_COUNTERS: usize = 256;
const MOST_BLOCKS: usize = 1000;

/// The key at fault, the cause and the fix.
type TileFault = (&'static str, String, String);

pub(super) struct Validation<'a> {
    pub tiles: &'a Tiles,
    pub settings: &'a Settings,
    pub numbering: Numbering,
    pub starts: &'a [Cell],
    pub fractions: Option<Fractions>,
}

/// Why times aren't whole ticks, which clashes with each rule that counts them.
pub(super) enum Fractions {
    Octile,
    /// The first that isn't whole, where it is, and the fingerprint of its tile unless it is in the table.
    Cost(f64, String, Option<u64>),
}

impl Fractions {
    pub fn of(tiles: &Tiles, settings: &Settings, costs: CostRange, numbering: Numbering) -> Option<Self> {
        if settings.diagonals == Diagonals::Octile {
            return Some(Self::Octile);
        } else if costs.is_whole {
            return None;
        }
        let is_real = |&index: &usize| !CostRange::of_one(tiles.cost(index)).is_whole;
        let index = tiles.open.indices().find(is_real).unwrap_or(tiles.shape().index(Cell::default()));
        let tile = Some(tiles.get(index)).filter(|tile| tile.own_cost() == tiles.cost(index));
        Some(Self::Cost(tiles.cost(index), numbering.name(tiles.shape().cell(index)), tile.map(Tile::fingerprint)))
    }

    pub fn cause(&self) -> String {
        match self {
            Self::Octile => "octile diagonals".into(),
            Self::Cost(cost, place, _) => format!("real costs (such as {cost}, at {place})"),
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Octile => "use `diagonals = \"tick\"`",
            Self::Cost(..) => "use whole costs, up to 10^9",
        }
    }

    pub fn subject(&self) -> Subject {
        match *self {
            Self::Octile => Subject::Setting("diagonals"),
            Self::Cost(.., Some(tile)) => Subject::Property { tile, key: "cost" },
            Self::Cost(.., None) => Subject::Setting("costs"),
        }
    }
}

impl Validation<'_> {
    pub fn run(&self) -> Result<(), Error> {
        let plates = self.tiles.kinds().filter_map(|tile| tile.properties().plate.as_deref());
        let mut plates: Vec<&str> = plates.collect();
        plates.sort_unstable();
        plates.dedup();
        self.listed_counters(&plates)?;
        for (name, _) in &self.settings.needs {
            if let Err((_, message, help)) = self.known(name, "needs", &plates) {
                return Err(Error::new(message, help).about(Subject::Entry { table: "needs", name: name.clone() }));
            }
        }
        for (tile, _) in self.tiles.census() {
            let properties = tile.properties();
            let outcome = self.dealings(properties, &plates).and_then(|()| self.clashes(properties));
            outcome.map_err(|fault| self.blame(tile, None, fault))?;
        }
        self.links()?;
        self.blocks()
    }

    /// An error about `tile`, at `cell` or else at the first cell that has it.
    fn blame(&self, tile: &Tile, cell: Option<Cell>, (key, message, help): TileFault) -> Error {
        let cell = cell.or_else(|| self.tiles.specials_that(|other| other == tile).next().map(|(cell, _)| cell));
        let message = format!("{message}, at {}", self.numbering.name(cell.unwrap_or_default()));
        Error::new(message, help).about(Subject::Property { tile: tile.fingerprint(), key })
    }

    fn listed_counters(&self, plates: &[&str]) -> Result<(), Error> {
        let counters = &self.settings.counters;
        if counters.iter().filter(|(name, _)| name != Counter::UNPAYABLE).count() + plates.len() > MOST_COUNTERS {
            let message = format!("the level has {} counters", counters.len() + plates.len());
            return Err(
                Error::new(message, format!("the limit is {MOST_COUNTERS}")).about(Subject::Setting("counters"))
            );
        }
        for (name, counter) in counters {
            if let Some((message, help)) = self.counter_fault(name, counter, plates) {
                return Err(Error::new(message, help).about(Subject::Entry { table: "counters", name: name.clone() }));
            }
        }
        Ok(())
    }

    fn counter_fault(&self, name: &str, counter: &Counter, plates: &[&str]) -> Option<(String, String)> {
        let &Counter { start, min, max, fades, pace } = counter;
        let (what, help) = if let Some(fault) = Tile::bad_name("counter", name) {
            return Some(fault);
        } else if [start, min].into_iter().chain(max).chain(pace).any(|value| value > MOST_NUMBER) {
            ("has a number that is too large".into(), "the limit is 10^18")
        } else if plates.contains(&name) {
            ("counts blocks on plates".into(), "remove it from `[counters]`: plates make their own")
        } else if let Some(max) = max.filter(|&max| max < min) {
            (format!("has a `max` of {max}, below its `min` of {min}"), "raise `max`, or lower `min`")
        } else if !holds(counter, start) {
            (format!("starts at {start}, and {}", range(counter)), "change `start`, or widen `min` and `max`")
        } else if pace == Some(0) {
            ("has a pace of 0".into(), "use a whole number from 1; to move faster, raise the level's `pace`")
        } else if let Some(fractions) = self.fractions.as_ref().filter(|_| fades) {
            (format!("fades by whole ticks, which clashes with {}", fractions.cause()), fractions.help())
        } else {
            return None;
        };
        Some((format!("the counter `{name}` {what}"), help.into()))
    }

    /// The counter of this name, or `None` if it is a plate's.
    fn known(&self, name: &str, key: &'static str, plates: &[&str]) -> Result<Option<&Counter>, TileFault> {
        let counters = &self.settings.counters;
        let counter = counters.iter().find(|(own, _)| own == name).map(|(_, counter)| counter);
        if counter.is_some() || plates.contains(&name) {
            return Ok(counter);
        }
        let names: Vec<&str> = counters.iter().map(|(name, _)| name.as_str()).chain(plates.iter().copied()).collect();
        let add_it = format!("add `{name} = 0` under `[counters]`");
        let help = if names.is_empty() { add_it } else { format!("{} Or {add_it}", sentence(suggest(name, &names))) };
        Err((key, format!("there is no counter `{name}`"), help))
    }

    fn dealings(&self, tile: &Properties, plates: &[&str]) -> Result<(), TileFault> {
        let changed = |name: &str, key| {
            let message = || format!("a tile changes `{name}`, which counts blocks on plates");
            self.known(name, key, plates)?.ok_or_else(|| (key, message(), "give it a counter of its own".to_owned()))
        };
        for (name, _) in &tile.needs {
            self.known(name, "needs", plates)?;
        }
        for (name, value) in &tile.set {
            let counter = changed(name, "set")?;
            if !holds(counter, *value) {
                let message = format!("a tile sets `{name}` to {value}, but it {}", range(counter));
                return Err(("set", message, "change the value, or widen the counter's `min` and `max`".into()));
            }
        }
        for (name, amount) in &tile.add {
            if changed(name, "add")?.max.is_none() && *amount > 0 && !tile.once {
                let help = format!("give the tile `once = true`, or the counter a `max`: `{name} = {{ max = 9 }}`");
                return Err(("add", format!("a tile can add to `{name}` without end"), help));
            }
        }
        if let Some(name) = &tile.toggle {
            let counter = changed(name, "toggle")?;
            if !(holds(counter, 0) && holds(counter, 1)) {
                let message = format!("a tile toggles `{name}` between 0 and 1, but it {}", range(counter));
                return Err(("toggle", message, "widen the counter's `min` and `max`".into()));
            }
        }
        Ok(())
    }

    fn clashes(&self, tile: &Properties) -> Result<(), TileFault> {
        let first = |keys: &[(&'static str, bool)]| keys.iter().find(|(_, is_there)| *is_there).map(|&(key, _)| key);
        let small = [("fence", tile.fence != Directions::NONE), ("crumble", tile.crumble), ("block", tile.block)];
        if let Some(key) = first(&small).filter(|_| self.settings.body.sizes != [1]) {
            return Err((key, format!("`{key}` needs a body of size 1"), "remove it, or the larger sizes".into()));
        }
        let timed = [("trap_until", tile.trap_until > 0), ("trap_from", tile.trap_from.is_some()), ("fire", tile.fire)];
        if let Some((key, fractions)) = first(&timed).zip(self.fractions.as_ref()) {
            let message = format!("`{key}` counts whole ticks, which clashes with {}", fractions.cause());
            return Err((key, message, fractions.help().into()));
        }
        if let Some(key) = first(&[("block", tile.block), ("plate", tile.plate.is_some())]).filter(|_| !tile.is_bare())
        {
            let help = "keep to floor, a start or a goal, with no property but `cost`, `fence`, `plate` and `block`";
            return Err((key, format!("a {key} is on a cell that isn't bare"), help.into()));
        }
        Ok(())
    }

    fn links(&self) -> Result<(), Error> {
        let shape = self.tiles.shape();
        let blame = |cell: Cell, fault| self.blame(self.tiles.get(shape.index(cell)), Some(cell), fault);
        if let Some((name, cells)) = named_links(self.tiles).into_iter().find(|(_, cells)| cells.len() != 2) {
            let count = if cells.len() == 1 { "only one cell".into() } else { format!("{} cells", cells.len()) };
            let help = "put each name on two cells; for a way with no return, use `to = [row, column]`";
            return Err(blame(
                cells[cells.len() - 1],
                ("link", format!("the link `{name}` is on {count}"), help.into()),
            ));
        }
        for (cell, tile) in self.tiles.specials_that(|tile| matches!(tile.properties().motion, Some(Motion::To(_)))) {
            let Some(Motion::To(end)) = tile.properties().motion else { continue };
            let trouble = match end {
                _ if !shape.contains(end) => "is off the map",
                _ if !self.tiles.open.has(end) => "is a wall",
                _ if end == cell => "is its own cell",
                _ => continue,
            };
            let help = "choose another floor cell; cells are [row, column], from 0";
            return Err(blame(cell, ("to", format!("a tile leads to {end}, which {trouble}"), help.into())));
        }
        Ok(())
    }

    fn blocks(&self) -> Result<(), Error> {
        let mut count = 0;
        for (cell, tile) in self.tiles.specials_that(|tile| tile.properties().block) {
            count += 1;
            let fault = match self.starts.binary_search(&cell).is_ok() {
                true => ("a block stands on the start", "move the block, or the start".into()),
                false if count > MOST_BLOCKS => ("there is one block too many", format!("the limit is {MOST_BLOCKS}")),
                false => continue,
            };
            return Err(self.blame(tile, Some(cell), ("block", fault.0.into(), fault.1)));
        }
        Ok(())
    }
}

fn holds(counter: &Counter, value: u64) -> bool {
    value >= counter.min && counter.max.is_none_or(|max| value <= max)
}

fn range(counter: &Counter) -> String {
    match counter.max {
        Some(max) => format!("may be only {} to {max}", counter.min),
        None => format!("may be no less than {}", counter.min),
    }
}

fn sentence(help: String) -> String {
    if help.ends_with('?') { help } else { help + "." }
}
