//! Tests each reading of a map's symbols against the evidence, and refuses a map on which two that fit disagree.
//!
//! A reading fits if it knows each symbol, leaves no door without a key or key without a door, and has its ends. Zeros
//! are walls only if that also joins the ends, and the plain reading has no better border.

use super::gaps;
use super::sheet::PastedText;
use super::symbols::{SymbolReading, readings};
use crate::action::{Action, Directions};
use crate::error::{Error, Place};
use crate::format::draft::Draft;
use crate::format::legend::in_default_legend;
use crate::format::lines::offset_in;
use crate::format::map_text::MapText;
use crate::format::source::Source;
use crate::format::tile_table::End;
use crate::grid::Cell;
use crate::grid::flood::Flood;
use crate::language::Message;
use crate::maze::Tile;

struct Tested<'a> {
    reading: &'a SymbolReading<'a>,
    draft: Draft,
    is_odd: bool,
    has_ends: bool,
    is_walled: bool,
}

pub(super) fn choose(document: &str, sheet: &PastedText, source: &Source) -> Result<Draft, Error> {
    let readings = readings(sheet, source)?;
    let mut all = Vec::from_iter(readings.iter().map(|reading| Tested::new(document, sheet, reading, source)));
    let upright = || all.iter().flatten().filter(|it| !it.reading.is_inverted);
    let is_unfit = |it: &Tested| it.is_odd || !it.has_ends;
    let may_invert = |it: &Tested| {
        !source.gives(End::Start)
            && it.is_joined()
            && (it.is_walled || upright().all(|it| !it.is_sealed() && !it.is_joined()))
    };
    let places = |test: &dyn Fn(&Tested) -> bool| {
        Vec::from_iter((0..all.len()).filter(|&nth| all[nth].as_ref().is_ok_and(test)))
    };
    let fitting = places(&|it| !is_unfit(it) && (!it.reading.is_inverted || may_invert(it)));
    let chosen = *fitting.first().or(places(&|it| !it.is_odd && !it.reading.is_inverted).first()).unwrap_or(&0);
    let first = all[chosen].as_ref().map_err(Error::clone)?;
    if let Some(other) = fitting.iter().flat_map(|&nth| &all[nth]).find(|other| first.differs_from(other, source)) {
        let message = message!("level-map-two-ways", one = first.outcome(), other = other.outcome());
        return Err(
            Error::new(message, message!("level-fix-map-two-ways")).at(document, offset_in(document, sheet.origin(0)))
        );
    }
    let Tested { reading, mut draft, .. } = all.swap_remove(chosen)?;
    let assumed = (!reading.assumed.is_empty()).then(|| message!("level-note-assumed", flags = reading.flags()));
    draft.notes.splice(..0, sheet.notes.iter().cloned().chain(assumed));
    let tiles = &draft.builder.tiles;
    let floor = tiles
        .open
        .cells()
        .filter(|&cell| *tiles.get(tiles.shape().index(cell)).ground() == Tile::Floor)
        .take(3)
        .count();
    if reading.assumed.iter().any(|it| it.1 == "--wall") && tiles.open.count() > 2 && floor < 3 {
        return Err(told!("level-no-floor", "level-fix-no-floor", flags = reading.flags()));
    }
    let is_buried = source
        .given_cell(End::Start)?
        .is_some_and(|start| draft.builder.tiles.shape().contains(start) && !draft.builder.tiles.open.has(start));
    if is_buried && reading.assumed.contains(&('1', "--wall")) && source.invert()?.is_none() {
        return Err(told!("level-start-on-one", "level-fix-start-on-one"));
    }
    Ok(draft)
}

impl<'a> Tested<'a> {
    fn new(document: &str, sheet: &PastedText, reading: &'a SymbolReading, source: &Source) -> Result<Self, Error> {
        let place = |offset| Place::at(document, offset_in(document, sheet.origin(offset)));
        let locate = |error: Error, offset| error.placed(place(offset));
        let is_matrix = reading.assumed.iter().any(|(symbol, _)| *symbol == '0');
        let is_unsaid = |symbol| is_matrix && ('2'..='9').contains(&symbol) && !reading.legend.contains_key(&symbol);
        if let Some((offset, digit)) = is_matrix.then(|| sheet.text.match_indices(is_unsaid).next()).flatten() {
            let help = message!("level-fix-digit", digit = digit);
            return Err(locate(Error::new(message!("level-digit", digit = digit), help), offset));
        }
        let (names, mut legend) = (source.wanted_names()?, reading.legend.clone());
        // A symbol that is named as an end needs no other meaning.
        let named = names.iter().filter_map(|name| name.parse().ok()).filter(|&it| sheet.text.contains(it));
        named.filter(|&it| !in_default_legend(it)).for_each(|it| _ = legend.entry(it).or_insert(Tile::Floor.into()));
        let mut draft = MapText { text: &sheet.text, legend, start_given: source.gives(End::Start), locate: &locate }
            .read(&names)?;
        draft.first_row = Some(place(0));
        draft.first_shield = sheet.text.find('%').map(place);

        let gaps =
            sheet.fences.as_ref().map(|it| it.gaps.clone()).or_else(|| gaps::in_border(&draft.builder.tiles.open));
        for (cells, side) in sheet.fences.iter().flat_map(|it| [(&it.below, Action::Down), (&it.beside, Action::Right)])
        {
            draft
                .builder
                .edit(cells.iter().copied(), |tile| tile.fence = Directions::of(tile.fence.iter().chain([side])));
        }
        let has_other_finish = ["needs", "collect_keys"].into_iter().any(|key| source.setting(key).is_some());
        let is_given = source.gives(End::Start) || source.gives(End::Goal) || has_other_finish;
        if !is_given {
            gaps::take_for_ends(gaps.as_deref().unwrap_or(&[]), &mut draft).map_err(|error| locate(error, 0))?;
        }
        let builder = &draft.builder;
        let has = |tile: Tile| builder.tiles.kinds().any(|kind| *kind == tile);
        let is_odd = builder.tiles.kinds().any(|kind| match kind {
            Tile::Door(name) => !has(Tile::Key(name.clone())),
            Tile::Key(name) => !has(Tile::Door(name.clone())) && !has_other_finish,
            _ => false,
        });
        let has_ends =
            source.gives(End::Start) || !builder.starts.is_empty() && (is_given || !builder.goals.is_empty());
        Ok(Self { reading, draft, is_odd, has_ends, is_walled: gaps.is_some() })
    }

    /// Whether its border has no floor but for two gaps.
    fn is_sealed(&self) -> bool {
        let open = &self.draft.builder.tiles.open;
        let is_edge = |cell: &Cell| {
            [0, open.shape.rows - 1].contains(&cell.row) || [0, open.shape.columns - 1].contains(&cell.column)
        };
        open.cells().filter(is_edge).nth(2).is_none()
    }

    fn is_joined(&self) -> bool {
        let builder = &self.draft.builder;
        let mut flood = Flood::new(builder.tiles.shape(), &builder.starts, false);
        flood.reaches(&builder.tiles.open, builder.goals.iter().copied())
    }

    fn differs_from(&self, other: &Self, source: &Source) -> bool {
        let [one, other] = [self, other].map(|it| &it.draft.builder);
        let has_other_ends = one.starts != other.starts || one.goals != other.goals;
        one.tiles.open != other.tiles.open || has_other_ends && !source.gives(End::Start) && !source.gives(End::Goal)
    }

    fn outcome(&self) -> Message {
        let builder = &self.draft.builder;
        let [start, goal] = [&builder.starts, &builder.goals].map(|ends| ends.first().copied().unwrap_or_default());
        let flags = if self.reading.assumed.is_empty() {
            format!("--start {},{} --goal {},{}", start.row, start.column, goal.row, goal.column)
        } else {
            self.reading.flags()
        };
        let outcome = if self.is_joined() { message!("level-outcome-way") } else { message!("level-outcome-no-way") };
        let outcome = outcome
            .with("flags", flags)
            .with("count", builder.tiles.open.count())
            .with("start", start)
            .with("goal", goal);
        if self.reading.is_inverted { message!("level-outcome-inverted", outcome = outcome) } else { outcome }
    }
}
