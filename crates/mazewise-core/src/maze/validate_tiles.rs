//! Whether the tiles' properties and the counters make sense together.

use super::Numbering;
use super::cost_table::CostRange;
use super::counter::Counter;
use super::links::named_links;
use super::settings::{Diagonals, Settings};
use super::tile::{MOST_NUMBER, Motion, Properties, Tile};
use super::tiles::Tiles;
use crate::action::Directions;
use crate::error::{Error, Subject, nearest};
use crate::grid::Cell;
use crate::language::Message;

const MOST_COUNTERS: usize = 256;
const MOST_BLOCKS: usize = 1000;

/// The key at fault, the cause and the fix.
type TileFault = (&'static str, Message, Message);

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
    Cost(f64, Message, Option<u64>),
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
        Some(Self::Cost(tiles.cost(index), numbering.told_name(tiles.shape().cell(index)), tile.map(Tile::fingerprint)))
    }

    pub fn cause(&self) -> Message {
        match self {
            Self::Octile => message!("level-octile"),
            Self::Cost(cost, place, _) => message!("level-real-costs", cost = *cost, cell = place.clone()),
        }
    }

    pub fn help(&self) -> Message {
        match self {
            Self::Octile => message!("level-fix-octile"),
            Self::Cost(..) => message!("level-fix-real-costs"),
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
        let message =
            message!("level-fault-at", fault = message, cell = self.numbering.told_name(cell.unwrap_or_default()));
        Error::new(message, help).about(Subject::Property { tile: tile.fingerprint(), key })
    }

    fn listed_counters(&self, plates: &[&str]) -> Result<(), Error> {
        let counters = &self.settings.counters;
        if counters.iter().filter(|(name, _)| name != Counter::UNPAYABLE).count() + plates.len() > MOST_COUNTERS {
            let message = message!("level-counters-many", count = counters.len() + plates.len());
            return Err(
                Error::new(message, message!("level-limit", most = MOST_COUNTERS)).about(Subject::Setting("counters"))
            );
        }
        for (name, counter) in counters {
            if let Some((message, help)) = self.counter_fault(name, counter, plates) {
                return Err(Error::new(message, help).about(Subject::Entry { table: "counters", name: name.clone() }));
            }
        }
        Ok(())
    }

    fn counter_fault(&self, name: &str, counter: &Counter, plates: &[&str]) -> Option<(Message, Message)> {
        let &Counter { start, min, max, fades, pace } = counter;
        let (what, help) = if let Some(fault) = Tile::bad_name(message!("level-counter"), name) {
            return Some(fault);
        } else if [start, min].into_iter().chain(max).chain(pace).any(|value| value > MOST_NUMBER) {
            (message!("level-counter-large"), message!("level-limit-number"))
        } else if plates.contains(&name) {
            (message!("level-counter-plates"), message!("level-fix-counter-plates"))
        } else if let Some(max) = max.filter(|&max| max < min) {
            (message!("level-counter-bounds", max = max, min = min), message!("level-fix-counter-bounds"))
        } else if !holds(counter, start) {
            (
                message!("level-counter-start", start = start, range = range(counter)),
                message!("level-fix-counter-start"),
            )
        } else if pace == Some(0) {
            (message!("level-counter-pace"), message!("level-fix-counter-pace"))
        } else if let Some(fractions) = self.fractions.as_ref().filter(|_| fades) {
            (message!("level-counter-fades", fractions = fractions.cause()), fractions.help())
        } else {
            return None;
        };
        Some((message!("level-counter-fault", name = name, what = what), help))
    }

    /// The counter of this name, or `None` if it is a plate's.
    fn known(&self, name: &str, key: &'static str, plates: &[&str]) -> Result<Option<&Counter>, TileFault> {
        let counters = &self.settings.counters;
        let counter = counters.iter().find(|(own, _)| own == name).map(|(_, counter)| counter);
        if counter.is_some() || plates.contains(&name) {
            return Ok(counter);
        }
        let names: Vec<&str> = counters.iter().map(|(name, _)| name.as_str()).chain(plates.iter().copied()).collect();
        let help = match nearest(name, &names) {
            Some(nearest) => message!("level-fix-counter-nearest", nearest = nearest, name = name),
            None if names.is_empty() => message!("level-fix-no-counter", name = name),
            None => message!("level-fix-counter-known", names = names.join("`, `"), name = name),
        };
        Err((key, message!("level-no-counter", name = name), help))
    }

    fn dealings(&self, tile: &Properties, plates: &[&str]) -> Result<(), TileFault> {
        let changed = |name: &str, key| {
            let message = || message!("level-changes-plates", name = name);
            self.known(name, key, plates)?.ok_or_else(|| (key, message(), message!("level-fix-changes-plates")))
        };
        for (name, _) in &tile.needs {
            self.known(name, "needs", plates)?;
        }
        for (name, value) in &tile.set {
            let counter = changed(name, "set")?;
            if !holds(counter, *value) {
                let message = message!("level-sets-outside", name = name, value = *value, range = range(counter));
                return Err(("set", message, message!("level-fix-sets-outside")));
            }
        }
        for (name, amount) in &tile.add {
            if changed(name, "add")?.max.is_none() && *amount > 0 && !tile.once {
                let help = message!("level-fix-adds-for-ever", name = name);
                return Err(("add", message!("level-adds-for-ever", name = name), help));
            }
        }
        if let Some(name) = &tile.toggle {
            let counter = changed(name, "toggle")?;
            if !(holds(counter, 0) && holds(counter, 1)) {
                let message = message!("level-toggles-outside", name = name, range = range(counter));
                return Err(("toggle", message, message!("level-fix-toggles-outside")));
            }
        }
        Ok(())
    }

    fn clashes(&self, tile: &Properties) -> Result<(), TileFault> {
        let first = |keys: &[(&'static str, bool)]| keys.iter().find(|(_, is_there)| *is_there).map(|&(key, _)| key);
        let small = [("fence", tile.fence != Directions::NONE), ("crumble", tile.crumble), ("block", tile.block)];
        if let Some(key) = first(&small).filter(|_| self.settings.body.sizes != [1]) {
            return Err((key, message!("level-needs-small-body", key = key), message!("level-fix-needs-small-body")));
        }
        let timed = [("trap_until", tile.trap_until > 0), ("trap_from", tile.trap_from.is_some()), ("fire", tile.fire)];
        if let Some((key, fractions)) = first(&timed).zip(self.fractions.as_ref()) {
            let message = message!("level-key-clash", key = key, fractions = fractions.cause());
            return Err((key, message, fractions.help()));
        }
        if let Some(key) = first(&[("block", tile.block), ("plate", tile.plate.is_some())]).filter(|_| !tile.is_bare())
        {
            let what = if key == "block" { message!("level-block") } else { message!("level-plate") };
            let help = message!("level-fix-not-bare");
            return Err((key, message!("level-not-bare", what = what), help));
        }
        Ok(())
    }

    fn links(&self) -> Result<(), Error> {
        let shape = self.tiles.shape();
        let blame = |cell: Cell, fault| self.blame(self.tiles.get(shape.index(cell)), Some(cell), fault);
        if let Some((name, cells)) = named_links(self.tiles).into_iter().find(|(_, cells)| cells.len() != 2) {
            let count = if cells.len() == 1 {
                message!("level-link-one-cell")
            } else {
                message!("level-link-many-cells", count = cells.len())
            };
            let help = message!("level-fix-link-cells");
            return Err(blame(
                cells[cells.len() - 1],
                ("link", message!("level-link-cells", name = name, cells = count), help),
            ));
        }
        for (cell, tile) in self.tiles.specials_that(|tile| matches!(tile.properties().motion, Some(Motion::To(_)))) {
            let Some(Motion::To(end)) = tile.properties().motion else { continue };
            let trouble = match end {
                _ if !shape.contains(end) => message!("level-leads-off-map"),
                _ if !self.tiles.open.has(end) => message!("level-leads-to-wall"),
                _ if end == cell => message!("level-leads-to-itself"),
                _ => continue,
            };
            let help = message!("level-fix-leads-to");
            return Err(blame(cell, ("to", message!("level-leads-to", cell = end, trouble = trouble), help)));
        }
        Ok(())
    }

    fn blocks(&self) -> Result<(), Error> {
        let mut count = 0;
        for (cell, tile) in self.tiles.specials_that(|tile| tile.properties().block) {
            count += 1;
            let fault = match self.starts.binary_search(&cell).is_ok() {
                true => (message!("level-block-on-start"), message!("level-fix-block-on-start")),
                false if count > MOST_BLOCKS => {
                    (message!("level-blocks-many"), message!("level-limit", most = MOST_BLOCKS))
                }
                false => continue,
            };
            return Err(self.blame(tile, Some(cell), ("block", fault.0, fault.1)));
        }
        Ok(())
    }
}

fn holds(counter: &Counter, value: u64) -> bool {
    value >= counter.min && counter.max.is_none_or(|max| value <= max)
}

fn range(counter: &Counter) -> Message {
    match counter.max {
        Some(max) => message!("level-range-between", min = counter.min, max = max),
        None => message!("level-range-from", min = counter.min),
    }
}
