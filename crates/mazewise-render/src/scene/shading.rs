//! What colours a cell whatever its tile: its cost, a soft-lock, or its time to go with the arrow of its first move.

use super::icons::{Icon, STUCK};
use super::look::{Kind, Level, Look};
use super::sign::Sign;
use crate::ink::{Ink, Paint};
use crate::picture::Picture;
use mazewise_core::action::{Action, Directions};
use mazewise_core::error::printable;
use mazewise_core::grid::{Bits, Cell};
use mazewise_core::maze::{Guarantees, Maze};
use mazewise_core::search::ToGo;
use mazewise_core::story::Story;

/// On a larger map, numbers that differ from cell to cell would be too small to read, and too many for a page.
const MOST_LABELLED: usize = 100 * 100;

/// From near to far. One hue that only grows stronger has one order, in both themes and without colour vision.
pub(crate) const HEAT: [Paint; 20] = {
    let mut ramp = [Ink::Pulse.thinned(0); 20];
    let mut band = 0;
    while band < 20 {
        ramp[band] = Ink::Trap.thinned(6 + 4 * band as u8);
        band += 1;
    }
    ramp
};

/// Cells with one tile and one shade look alike.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shade {
    sign: Option<Sign>,
    tint: Option<Paint>,
    label: Option<String>,
    arrow: Option<Icon>,
}

pub(super) struct Shading<'a> {
    maze: &'a Maze,
    /// With its longest time.
    field: Option<(&'a ToGo, f64)>,
    stuck: Option<&'a Bits>,
    story: Option<&'a Story>,
    /// A sample of the distinct costs, in order. A tint goes by rank, so that a narrow range or a few huge costs
    /// don't leave the map in one shade.
    costs: Vec<f64>,
    has_labels: bool,
}

impl<'a> Shading<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        const SAMPLES: usize = 4000;
        let maze = &picture.maze;
        let tiles = maze.tiles();
        let mut costs: Vec<f64> = tiles.census().map(|(tile, _)| tile.own_cost()).collect();
        if tiles.cost_table.is_some() {
            let sample = tiles.open.indices().step_by((tiles.open.count() / SAMPLES) | 1);
            costs.extend(sample.map(|index| tiles.cost(index)));
        }
        costs.push(maze.world.costs.least);
        costs.sort_unstable_by(f64::total_cmp);
        costs.dedup();
        let has_labels = maze.rows() as usize * maze.columns() as usize <= MOST_LABELLED;
        let field = picture.field().map(|(field, longest)| (field, longest.as_f64()));
        Self {
            maze,
            field,
            stuck: picture.stuck_area().map(|stuck| &stuck.cells),
            story: picture.story.as_deref(),
            costs,
            has_labels,
        }
    }

    /// Whether cells with the same tile may differ.
    pub fn is_by_cell(&self) -> bool {
        self.field.is_some() || self.story.is_some() || self.stuck.is_some() || self.maze.tiles().cost_table.is_some()
    }

    pub fn of_cell(&self, cell: Cell) -> Shade {
        let tiles = self.maze.tiles();
        if let Some(symbol) = self.story.and_then(|story| story.symbol(cell)) {
            return Shade {
                tint: Some(tint_of(symbol)),
                label: Some(printable(&symbol.to_string())),
                ..Shade::default()
            };
        }
        let Some((field, longest)) = self.field else {
            let cost = tiles.cost(self.maze.shape().index(cell));
            let shade = if tiles.open.has(cell) { self.of_cost(cost, self.has_labels) } else { Shade::default() };
            let is_stuck = tiles.open.has(cell) && self.stuck.is_some_and(|stuck| stuck.has(cell));
            return if is_stuck { Shade { sign: Some(Sign::Stuck), tint: Some(STUCK), ..shade } } else { shade };
        };
        let Some(time) = field.get(cell) else { return Shade::default() };
        let band = ((time.as_f64() / longest * HEAT.len() as f64) as usize).min(HEAT.len() - 1);
        Shade {
            sign: Some(Sign::Heat(band as u8 / 2)),
            tint: Some(HEAT[band]),
            label: (self.has_labels && time != 0).then(|| brief(time.as_f64())),
            arrow: field.action(cell).map(arrow),
        }
    }

    pub fn of_cost(&self, cost: f64, has_label: bool) -> Shade {
        let is_plain = cost == 1.0 && self.maze.world.costs.least == 1.0;
        if is_plain || self.maze.guarantees(Guarantees::EVEN_COSTS) {
            return Shade::default();
        }
        let rank = self.costs.partition_point(|&other| other < cost);
        let part = (rank as f32 / (self.costs.len() - 1).max(3) as f32).min(1.0);
        let tint = Ink::Wood.thinned(3 + 3 * (22.0 * part) as u8);
        Shade {
            sign: Some(Sign::Cost),
            tint: Some(tint),
            label: has_label.then(|| format!("×{}", brief(cost))),
            arrow: None,
        }
    }
}

impl Shade {
    pub fn apply<'a>(self, mut kind: Kind<'a>) -> Kind<'a> {
        kind.sign = self.sign.unwrap_or(kind.sign);
        kind.tint = self.tint;
        kind.label = self.label.into_iter().chain(kind.label).reduce(|own, other| format!("{own} {other}"));
        if let Some(Sign::Heat(_)) = self.sign {
            for look in kind.looks.iter_mut().filter(|look| look.level == Level::Under) {
                look.speck = None;
                look.icon = if look.sign == Some(Sign::Ice) { Icon::Glints } else { look.icon };
            }
        }
        let look = |icon| Look { when: Vec::new(), sign: None, icon, level: Level::Under, speck: None };
        kind.looks.extend(self.arrow.map(look));
        kind
    }
}

/// What a script's symbol means isn't known. Digits and small letters are often costs or heights, so they darken in order.
fn tint_of(symbol: char) -> Paint {
    const INKS: [Ink; 5] = [Ink::Gold, Ink::Violet, Ink::Green, Ink::Red, Ink::Blue];
    match symbol {
        '0'..='9' => Ink::Wood.thinned(6 + 6 * (symbol as u8 - b'0')),
        'a'..='z' => Ink::Green.thinned(10 + 2 * (symbol as u8 - b'a')),
        _ => INKS[symbol as usize % INKS.len()].thinned(25),
    }
}

pub(super) fn arrow(action: Action) -> Icon {
    if action.is_move() { Icon::Way(Directions::of(action.parts())) } else { Sign::Wait.into() }
}

/// Whole, or with about three digits.
pub(crate) fn brief(number: f64) -> String {
    match number {
        0.0 => "0".into(),
        _ if !(1e-3..1e10).contains(&number) => format!("{number:.1e}"),
        100.0.. => format!("{number:.0}"),
        _ => format!("{number:.2e}").parse().unwrap_or(number).to_string(),
    }
}
