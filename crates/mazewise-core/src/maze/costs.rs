//! The range of all a map's costs, and the units that its times then need.

use super::cost_table::CostRange;
use super::settings::{Diagonals, Settings};
use super::tiles::Tiles;
use crate::time::Units;

impl CostRange {
    pub(super) fn of(tiles: &Tiles, settings: &Settings) -> Self {
        let plain = Self::of_one(1.0);
        let range = tiles.census().map(|(tile, _)| Self::of_one(tile.own_cost())).fold(Self::NONE, Self::with);
        match &tiles.cost_table {
            Some(table) => {
                let dear = tiles.specials_that(|tile| tile.own_cost() != 1.0);
                let products = dear.map(|(cell, _)| Self::of_one(tiles.cost(tiles.shape().index(cell))));
                products.chain((settings.climbs > 0).then_some(plain)).fold(table.range, Self::with)
            }
            None if range.least > 1.0 && range != Self::NONE && settings.climbs == 0 && tiles.plain_cells() == 0 => {
                range
            }
            None => range.with(plain),
        }
    }

    /// A cost above 0 to measure the others by.
    pub fn scale(self) -> f64 {
        [self.least, self.highest].into_iter().find(|&cost| cost > 0.0).unwrap_or(1.0)
    }

    /// Times are exact wherever they can be. Octile ones can't once a route might be too long for their units.
    pub(super) fn units(self, tiles: &Tiles, settings: &Settings) -> Units {
        let most = (Units::OCTILE.most / Units::OCTILE.diagonal) as f64;
        let paces = settings.counters.iter().filter_map(|(_, counter)| counter.pace);
        let pace = paces.fold(settings.pace, u64::max) as f64;
        let could_fit = |total: f64| total * pace < most;
        let fits = || {
            self.highest * pace == 1.0
                || could_fit(self.highest * tiles.shape().len() as f64)
                || could_fit(tiles.open.indices().map(|index| tiles.cost(index)).sum())
        };
        match settings.diagonals {
            Diagonals::None | Diagonals::Tick if self.is_whole => Units::TICKS,
            Diagonals::Octile if self.is_whole && fits() => Units::OCTILE,
            diagonals => Units::real(self.scale(), diagonals == Diagonals::Octile),
        }
    }
}
