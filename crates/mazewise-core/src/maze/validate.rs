//! Decides whether tiles and rules make a maze.

use super::tile::MOST_NUMBER;
use super::validate_tiles::{Fractions, Validation};
use super::{Body, CostRange, Deadline, Numbering, Settings, Tiles};
use crate::error::{Error, Subject};
use crate::grid::{Cell, Shape};

const MOST_SIZES: usize = 64;
const MOST_PATROLS: usize = 100_000;
const MOST_PATROL_CELLS: usize = 10_000_000;

fn refuse<T>(setting: &'static str, message: impl Into<String>, help: impl Into<String>) -> Result<T, Error> {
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
        return Err(Error::new(format!("{message}, at {}", numbering.name(cell)), help));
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
    if !tiles.shape().contains(cell) {
        return Err(off_map(tiles.shape(), &format!("the {which}"), cell).about(Subject::Setting(which)));
    }
    let may_be_wall = if which == "goal" { settings.climbs > 0 } else { settings.blocked_start };
    if !tiles.open.has(cell) && !may_be_wall {
        let name = if numbering == Numbering::FromOne { cell.to_string() } else { numbering.name(cell) };
        return refuse(
            which,
            format!("the {which} {name} is on a wall"),
            "choose a floor cell; cells are [row, column], from 0",
        );
    }
    Ok(())
}

pub(super) fn off_map(shape: Shape, what: &str, cell: Cell) -> Error {
    let Shape { rows, columns, .. } = shape;
    let swapped = shape.contains(Cell::new(cell.column, cell.row));
    let help = if swapped {
        "cells are [row, column], from 0: are the two swapped?"
    } else {
        "cells are [row, column], from 0"
    };
    let plural = |count: u32| if count == 1 { "" } else { "s" };
    let size = format!("{rows} row{} and {columns} column{}", plural(rows), plural(columns));
    Error::new(format!("{what} {cell} is off the map, which has {size}"), help)
}

fn numbers(settings: &Settings, allows_fractions: bool) -> Result<(), Error> {
    let deadline = match settings.deadline {
        Some(Deadline::Fraction(time)) if !(0.0..=MOST_NUMBER as f64).contains(&time) => {
            return refuse("deadline", format!("`deadline` is {time}"), "use a number from 0 to 10^18");
        }
        Some(Deadline::Fraction(time)) if !allows_fractions => {
            let help = "use a whole number; only `diagonals = \"octile\"` and real costs allow a fraction";
            return refuse("deadline", format!("`deadline` is {time}"), help);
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
        return refuse(name, format!("`{name}` is 0"), "use a whole number from 1");
    }
    match named.into_iter().find(|&(_, value)| value > Some(MOST_NUMBER)) {
        Some((name, _)) => refuse(name, format!("`{name}` is too large"), "the limit is 10^18"),
        None => Ok(()),
    }
}

fn body(body: &Body) -> Result<(), Error> {
    let Body { sizes, every, finish_size, .. } = body;
    if !(1..=MOST_SIZES).contains(&sizes.len()) {
        let help = format!("give 1 to {MOST_SIZES}, such as [3, 1]");
        return refuse("body.sizes", format!("`sizes` has {} entries", sizes.len()), help);
    }
    if let Some(size) = sizes.iter().find(|&&size| !(1..=Shape::MOST_SIDE).contains(&size.into())) {
        return refuse("body.sizes", format!("a body size is {size}"), format!("use 1 to {}", Shape::MOST_SIDE));
    }
    if !sizes.is_sorted_by(|a, b| a > b) {
        return refuse("body.sizes", format!("the sizes {sizes:?} don't decrease"), "list each once, largest first");
    }
    if sizes.len() > 1 && every.is_none() {
        return refuse(
            "body.sizes",
            "the body has several sizes but no `every`",
            "set `every`, the ticks for each size",
        );
    }
    if body.every().saturating_mul(body.last_stage() as u64) > 4 * MOST_NUMBER {
        return refuse(
            "body.every",
            "the body takes too long to shrink",
            "the limit for all stages together is 4×10^18",
        );
    }
    if let Some(size) = finish_size.filter(|&size| size < body.smallest()) {
        let message = format!("`finish_size` is {size}, but the body never gets below {}", body.smallest());
        return refuse("body.finish_size", message, "raise it, or add a smaller size");
    }
    Ok(())
}

fn turning(settings: &Settings) -> Result<(), Error> {
    match settings.facing {
        Some(facing) if !facing.is_straight() => {
            refuse("turning.facing", format!("`{facing}` is not a direction"), "use `up`, `down`, `left` or `right`")
        }
        Some(_) if settings.turning.is_none() => {
            refuse("turning", "the walker has a facing, but nothing says how long a turn takes", "set `turning_ticks`")
        }
        _ => Ok(()),
    }
}

fn patrols(shape: Shape, paths: &[Vec<Cell>]) -> Result<(), Error> {
    if paths.len() > MOST_PATROLS || paths.iter().map(Vec::len).sum::<usize>() > MOST_PATROL_CELLS {
        let help = format!("the limit is {MOST_PATROLS} patrols, with {MOST_PATROL_CELLS} cells in all");
        return refuse("patrol", "the patrols are too many or too long", help);
    }
    for (patrol, path) in paths.iter().enumerate() {
        if path.is_empty() {
            let error = Error::new(format!("patrol {} has an empty path", patrol + 1), "give it at least one cell");
            return Err(error.about(Subject::PatrolCell { patrol, entry: 0 }));
        }
        if let Some(entry) = path.iter().position(|&cell| !shape.contains(cell)) {
            let error = off_map(shape, &format!("patrol {}'s cell", patrol + 1), path[entry]);
            return Err(error.about(Subject::PatrolCell { patrol, entry }));
        }
    }
    Ok(())
}

fn clashes(tiles: &Tiles, settings: &Settings, fractions: Option<&Fractions>) -> Result<(), Error> {
    let has_shields = tiles.shields.is_some();
    if settings.climbs > 0 && settings.body.sizes != [1] {
        return refuse("climbs", "`climbs` needs a body of size 1", "remove `climbs`, or the larger sizes");
    }
    if let Some(fractions) = fractions {
        let clocked = [
            (settings.body.sizes.len() > 1, "a second body size"),
            (has_shields, "a shield"),
            (!settings.patrols.is_empty(), "a patrol"),
            (tiles.has_pulses(), "a pulse"),
        ];
        if let Some((_, what)) = clocked.into_iter().find(|&(present, _)| present) {
            let message = format!("{} clash with {what}, which counts whole ticks", fractions.cause());
            return Err(Error::new(message, fractions.help()).about(fractions.subject()));
        }
    }
    if has_shields && settings.shield_ticks.is_none() {
        let help = "in a level file, add a `[shield]` table with `ticks = 3`, say; in code, set `shield_ticks`";
        return refuse("shield", "the map has a shield, but nothing says how long it lasts", help);
    }
    Ok(())
}
