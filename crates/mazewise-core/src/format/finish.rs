//! Makes a maze of what a reader found, what its levels say, and the caller's overrides, in that order.

use std::sync::Arc;

use super::clearance::clear_of_walls;
use super::draft::Draft;
use super::source::Source;
use super::tile_table::End;
use super::{Loaded, metadata_keys, rule_keys};
use crate::error::{Error, Subject};
use crate::grid::Cell;
use crate::language::Message;
use crate::maze::{Consumed, Maze};

/// Overrides come before validation, so that a flag can mend what the file gets wrong.
pub fn finish(mut draft: Draft, source: &Source) -> Result<Loaded, Error> {
    for root in source.levels() {
        draft.builder = rule_keys::read(root, draft.builder)?;
        metadata_keys::read(root, &mut draft)?;
    }
    if let Some(&start) = given_cells(&draft, source, End::Start)?.first() {
        draft.builder = draft.builder.start(start);
    }
    if let Some(list) = source.entrances()? {
        draft.builder.starts = metadata_keys::read_entrances(list, &draft)?;
        draft.builder.unchecked_start = false;
    }
    let goals = given_cells(&draft, source, End::Goal)?;
    if !goals.is_empty() {
        if draft.builder.starts.is_empty() {
            draft.builder.metadata().entrances.retain(|cell| !goals.contains(cell));
        }
        draft.builder = draft.builder.goals(goals);
    }
    if let Some(cells) = source.overrides.min_room {
        draft.builder.metadata().min_room = cells;
    }
    keep_off_walls(&mut draft, source.radius()?)?;

    let Draft { builder, format, frame, mut notes, ends_help, first_row, first_shield, idle_entries, .. } = draft;
    let maze = source.overrides.apply(builder).build().map_err(|error| match (error.subject(), first_shield) {
        (Some(Subject::Setting("shield")), Some(place)) if source.level.is_none() => error.placed(place),
        _ => blame(error, source),
    })?;
    // Where an exit is also the goal, a route from it would take no time, so the map is left without a start.
    let maze = Some(maze.entered()).filter(|entered| entered.goals == maze.goals).unwrap_or(maze);
    for list in source.settings("accept.wasting") {
        metadata_keys::check_wasting(list, &maze)?;
    }
    if source.level.is_some_and(|level| level.get("consume_keys").is_some()) {
        notes.extend(idle_consumed_keys(&maze));
    }

    let mut loaded = Loaded {
        maze,
        format,
        frame,
        notes: notes.iter().map(Message::english).collect(),
        told_notes: notes,
        idle_entries,
    };
    loaded.reword_missing_end(|error| {
        let error = ends_help.as_ref().map_or(error.clone(), |help| Error::new(error.cause(), help.clone()));
        match (source.level.and_then(|level| level.get("map")), &first_row) {
            (Some(map), _) => map.locate(error),
            (None, Some(place)) => error.placed(place.clone()),
            (None, None) => error,
        }
    });
    Ok(loaded)
}

fn given_cells(draft: &Draft, source: &Source, end: End) -> Result<Vec<Cell>, Error> {
    let mut cells = Vec::new();
    for given in source.given(end)? {
        let locate = |error| given.written.into_iter().fold(error, |error, written| written.locate(error));
        cells.extend(draft.cells_of(end, &given.position).map_err(locate)?);
    }
    Ok(cells)
}

fn keep_off_walls(draft: &mut Draft, radius: f64) -> Result<(), Error> {
    if radius == 0.0 {
        return Ok(());
    }
    let builder = &mut draft.builder;
    let open = &builder.tiles.open;
    let clear = clear_of_walls(open, radius, draft.frame.cell_size());
    let is_closed = |cell: &Cell| open.holds(*cell) && !clear.has(*cell);
    let too_near = |end: Message, cell: Cell| {
        let message = message!("level-near-wall", end = end.clone(), cell = builder.numbering.told_name(cell));
        Err(Error::new(message, message!("level-fix-near-wall", end = end, radius = radius)))
    };
    match (builder.starts.iter().copied().find(is_closed), builder.goals.first()) {
        (Some(start), _) => return too_near(message!("level-start"), start),
        (_, Some(&goal)) if builder.goals.iter().all(is_closed) => return too_near(message!("level-goal"), goal),
        _ => {}
    }
    builder.goals.retain(|goal| !is_closed(goal));
    draft.notes.push(message!("level-note-radius"));
    builder.other_region = None;
    Arc::make_mut(&mut builder.tiles).close_all_but(clear);
    Ok(())
}

/// Points at where a level says the thing that failed validation, unless the caller has overridden that.
fn blame(error: Error, source: &Source) -> Error {
    if matches!(error.subject(), Some(Subject::Setting(name)) if source.overrides.has(name)) {
        return error;
    }
    match source.levels().rev().find_map(|root| Some((root, rule_keys::culprit(root, &error)?))) {
        Some((root, offset)) => root.locate_at(error, offset),
        None => error,
    }
}

fn idle_consumed_keys(maze: &Maze) -> impl Iterator<Item = Message> {
    let names = if let Consumed::Named(names) = &maze.settings().consume_keys { &names[..] } else { &[] };
    let idle = names.iter().filter(|name| maze.locks().all.iter().all(|lock| lock.name != **name));
    idle.map(|name| message!("level-note-idle-consumed", name = name))
}

impl Loaded {
    /// A map without ends is fine until someone solves it, so the error is kept for then.
    pub(super) fn reword_missing_end(&mut self, reword: impl Fn(Error) -> Error) {
        let errors = [self.maze.needed_starts().err(), self.maze.check_finish().err()];
        if let Some(world) = self.maze.world.get_mut() {
            world.missing_ends = errors.map(|error| error.map(&reword));
        }
    }
}
