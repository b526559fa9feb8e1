//! Decides whether tiles and rules make a maze.

use super::tile::MOST_NUMBER;
use super::validate_tiles::{Fractions, Validation};
use super::{Body, CostRange, Deadline, Numbering, Settings, Tiles};
use crate::error::{Error, Subject};
use crate::grid::{Cell, Shape};
use crate::language::{Argument, Message};

const MOST_SIZES: usize = 64;
const MOST_PATROLS: usize = 100_000;
const MOST_PATROL_CELLS: usize = 10_000_000;

fn refuse<T>(setting: &'static str, message: impl Into<Argument>, help: impl Into<Argument>) -> Result<T, Error> {
    Err(Error::new(message, help).about(Subject::Setting(setting)))
}

/// Checks each tile and each setting, and that they go together.
pub(super) fn rules(
    tiles: &Tiles,
    settings: &Settings,
    costs: CostRange,
    numbering: Numbering,
    starts: &[Cell],
) -> Result<(), Error> {
    if let Some((cell, tile)) = tiles.specials_that(|tile| tile.fault().is_some()).next()
        && let Some((message, help)) = tile.fault()
    {
        return Err(Error::new(message!("level-fault-at", fault = message, cell = numbering.told_name(cell)), help));
    }
    let fractions = Fractions::of(tiles, settings, costs, numbering);
    numbers(settings, fractions.is_some() || tiles.cost_table.is_some())?;
    body(&settings.body)?;
    patrols(tiles.shape(), &settings.patrols)?;
    turning(settings)?;
    clashes(tiles, settings, fractions.as_ref())?;
    Validation { tiles, settings, numbering, starts, fractions }.run()
}

/// Checks a start or a goal.
pub(super) fn end(
    tiles: &Tiles,
    settings: &Settings,
    numbering: Numbering,
    which: &'static str,
    cell: Cell,
) -> Result<(), Error> {
    let end = if which == "goal" { message!("level-goal") } else { message!("level-start") };
    if !tiles.shape().contains(cell) {
        return Err(off_map(tiles.shape(), message!("level-the-end", end = end), cell).about(Subject::Setting(which)));
    }
    let may_be_wall = if which == "goal" { settings.climbs > 0 } else { settings.blocked_start };
    if !tiles.open.has(cell) && !may_be_wall {
        let name = if numbering == Numbering::FromOne { Numbering::FromZero } else { numbering }.told_name(cell);
        return refuse(which, message!("level-end-on-wall", end = end, cell = name), message!("level-fix-end-on-wall"));
    }
    Ok(())
}

pub(super) fn off_map(shape: Shape, what: Message, cell: Cell) -> Error {
    let Shape { rows, columns, .. } = shape;
    let swapped = shape.contains(Cell::new(cell.column, cell.row));
    let help = if swapped { message!("level-fix-off-map-swapped") } else { message!("level-fix-off-map") };
    Error::new(message!("level-off-map", what = what, cell = cell, rows = rows, columns = columns), help)
}

fn numbers(settings: &Settings, allows_fractions: bool) -> Result<(), Error> {
    let deadline = match settings.deadline {
        Some(Deadline::Fraction(time)) if !(0.0..=MOST_NUMBER as f64).contains(&time) => {
            return refuse("deadline", message!("level-deadline", time = time), message!("level-fix-range"));
        }
        Some(Deadline::Fraction(time)) if !allows_fractions => {
            let help = message!("level-fix-deadline-fraction");
            return refuse("deadline", message!("level-deadline", time = time), help);
        }
        Some(Deadline::Whole(ticks)) => Some(ticks),
        _ => None,
    };
    let named = [
        ("deadline", deadline),
        ("climbs", Some(settings.climbs)),
        ("body.every", settings.body.every),
        ("shield.ticks", settings.shield_ticks),
        ("energy.capacity", settings.energy_capacity),
        ("turning.ticks", settings.turning),
        ("pace", Some(settings.pace)),
        ("fire_every", Some(settings.fire_every)),
    ];
    if let Some((name, _)) = [("pace", settings.pace), ("fire_every", settings.fire_every)].iter().find(|it| it.1 == 0)
    {
        return refuse(name, message!("level-is-zero", name = *name), message!("level-fix-zero"));
    }
    match named.into_iter().find(|&(_, value)| value > Some(MOST_NUMBER)) {
        Some((name, _)) => refuse(name, message!("level-too-large", name = name), message!("level-limit-number")),
        None => Ok(()),
    }
}

fn body(body: &Body) -> Result<(), Error> {
    let Body { sizes, every, finish_size, .. } = body;
    if !(1..=MOST_SIZES).contains(&sizes.len()) {
        let help = message!("level-fix-size-count", most = MOST_SIZES);
        return refuse("body.sizes", message!("level-size-count", count = sizes.len()), help);
    }
    if let Some(size) = sizes.iter().find(|&&size| !(1..=Shape::MOST_SIDE).contains(&size.into())) {
        return refuse(
            "body.sizes",
            message!("level-size", size = *size),
            message!("level-fix-size", most = Shape::MOST_SIDE),
        );
    }
    if !sizes.is_sorted_by(|a, b| a > b) {
        return refuse(
            "body.sizes",
            message!("level-size-order", sizes = format!("{sizes:?}")),
            message!("level-fix-size-order"),
        );
    }
    if sizes.len() > 1 && every.is_none() {
        return refuse("body.sizes", message!("level-no-every"), message!("level-fix-no-every"));
    }
    if body.every().saturating_mul(body.last_stage() as u64) > 4 * MOST_NUMBER {
        return refuse("body.every", message!("level-slow-shrinking"), message!("level-fix-slow-shrinking"));
    }
    if let Some(size) = finish_size.filter(|&size| size < body.smallest()) {
        let message = message!("level-finish-size", size = size, smallest = body.smallest());
        return refuse("body.finish_size", message, message!("level-fix-finish-size"));
    }
    Ok(())
}

fn turning(settings: &Settings) -> Result<(), Error> {
    match settings.facing {
        Some(facing) if !facing.is_straight() => refuse(
            "turning.facing",
            message!("level-not-direction", action = facing.to_string()),
            message!("level-fix-not-direction"),
        ),
        Some(_) if settings.turning.is_none() => {
            refuse("turning", message!("level-no-turning"), message!("level-fix-no-turning"))
        }
        _ => Ok(()),
    }
}

fn patrols(shape: Shape, paths: &[Vec<Cell>]) -> Result<(), Error> {
    if paths.len() > MOST_PATROLS || paths.iter().map(Vec::len).sum::<usize>() > MOST_PATROL_CELLS {
        let help = message!("level-fix-patrols-many", patrols = MOST_PATROLS, cells = MOST_PATROL_CELLS);
        return refuse("patrol", message!("level-patrols-many"), help);
    }
    for (patrol, path) in paths.iter().enumerate() {
        if path.is_empty() {
            let error = told!("level-patrol-empty", "level-fix-patrol-empty", number = patrol + 1);
            return Err(error.about(Subject::PatrolCell { patrol, entry: 0 }));
        }
        if let Some(entry) = path.iter().position(|&cell| !shape.contains(cell)) {
            let error = off_map(shape, message!("level-patrol-cell", number = patrol + 1), path[entry]);
            return Err(error.about(Subject::PatrolCell { patrol, entry }));
        }
    }
    Ok(())
}

fn clashes(tiles: &Tiles, settings: &Settings, fractions: Option<&Fractions>) -> Result<(), Error> {
    let has_shields = tiles.shields.is_some();
    if settings.climbs > 0 && settings.body.sizes != [1] {
        return refuse("climbs", message!("level-needs-small-body", key = "climbs"), message!("level-fix-climbs"));
    }
    if let Some(fractions) = fractions {
        let clocked = [
            (settings.body.sizes.len() > 1, message!("level-clash-sizes")),
            (has_shields, message!("level-clash-shield")),
            (!settings.patrols.is_empty(), message!("level-clash-patrol")),
            (tiles.has_pulses(), message!("level-clash-pulse")),
        ];
        if let Some((_, what)) = clocked.into_iter().find(|&(present, _)| present) {
            let message = message!("level-clash", fractions = fractions.cause(), what = what);
            return Err(Error::new(message, fractions.help()).about(fractions.subject()));
        }
    }
    if has_shields && settings.shield_ticks.is_none() {
        let help = message!("level-fix-shield-ticks");
        return refuse("shield", message!("level-shield-ticks"), help);
    }
    Ok(())
}
