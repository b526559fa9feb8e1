//! Takes away what walls keep the walker from ever meeting. That changes no route, and may free a faster engine.

use super::hindrance::are_few;
use crate::budget::{Budget, Limit, Table};
use crate::grid::flood::Flood;
use crate::grid::{Bits, Cell};
use crate::maze::{Counter, Guarantees, Maze, Tile};
use crate::search::state_astar::spread;

/// `None` if there is nothing to take away.
pub(super) fn without_walled_off(maze: &Maze, start: Cell, budget: &Budget) -> Result<Option<Maze>, Limit> {
    let (tiles, settings) = (maze.tiles(), maze.settings());
    // A body that doesn't fit at the start covers cells that the flood may not reach.
    if !maze.guarantees(Guarantees::NO_CLIMBS)
        || !settings.custom.is_empty()
        || !tiles.open.fits(start, settings.body.sizes[0])
    {
        return Ok(None);
    }
    let _lease = budget.lease_planes(maze.shape(), 2 + Flood::PLANES)?;
    let mut flood = Flood::new(maze.shape(), &[start], !maze.guarantees(Guarantees::STRAIGHT_MOVES));
    spread(maze, &mut flood, &tiles.open, budget)?;
    let met = flood.reached;
    let is_idle = |tile: &Tile| {
        let it = tile.properties();
        // These count towards what finishing asks for, wherever they are.
        let is_counted =
            it.once || it.plate.is_some() || settings.collect_keys && matches!(tile.ground(), Tile::Key(_));
        !is_counted
    };
    let mut unmet = Bits::empty(maze.shape());
    for (at, word) in unmet.words.iter_mut().enumerate() {
        let plain = [&tiles.traps, &tiles.shields].into_iter().flatten();
        *word = plain.fold(tiles.coded(at), |cells, plane| cells | plane.words[at]) & !met.words[at];
    }
    let is_met = |path: &Vec<Cell>| path.iter().any(|&cell| met.has(cell));
    if !are_few(maze, unmet.count()) {
        return Ok(None);
    }
    // The choice of engine changes only if some kind of tile goes altogether.
    let mut by_code = Table::<usize>::zeroed(tiles.codes(), budget)?;
    unmet.indices().for_each(|index| by_code[tiles.code(index)] += 1);
    let mut counts = tiles.coded_kinds().zip(tiles.census()).map(|((code, _), (_, cells))| (by_code[code], cells));
    let is_all_unmet = |plane: &Bits| plane.words.iter().zip(&met.words).all(|(cells, met)| cells & met == 0);
    let loses_a_kind = counts.any(|(unmet, all)| unmet == all)
        || [&tiles.traps, &tiles.shields].into_iter().flatten().any(is_all_unmet);
    if !loses_a_kind && settings.patrols.iter().all(is_met) {
        return Ok(None);
    }
    let idle = unmet.cells().filter(|&cell| maze.tile(cell).is_some_and(is_idle));
    let mut builder = maze.to_builder().tiles(idle.map(|cell| (cell, Tile::Floor)));
    builder.settings.patrols.retain(is_met);
    let named = |name: &str| builder.tiles.kinds().any(|tile| tile.properties().names_counter(name));
    let is_used = |(name, counter): &(String, Counter)| {
        counter.pace.is_some() && counter.start > counter.min
            || named(name)
            || settings.needs.iter().any(|it| it.0 == *name)
    };
    builder.settings.counters = settings.counters.iter().filter(|it| is_used(it)).cloned().collect();
    // Times are handed back as they are, so they must be in the same units.
    Ok(builder.build().ok().filter(|pruned| pruned.units() == maze.units()))
}
