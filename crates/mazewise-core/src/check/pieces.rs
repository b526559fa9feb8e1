//! Finds the pieces that a level could do without: those whose removal leaves the best time as it is.
//!
//! Each is taken out alone, and the level is solved again. So of two keys that open one door, both are spare.

use super::facts::{Snag, Thing};
use super::unreached::{Unreached, thing_of, unreached};
use crate::action::Action;
use crate::budget::{Budget, Limit};
use crate::error::Error;
use crate::grid::{Bits, Cell};
use crate::maze::{Maze, MazeBuilder, Motion, Properties, Tile, named_links};
use crate::route::facts::NamedCell;
use crate::search::{self, Solver};

/// Something that a designer has placed. It prints as, say, "key a at [2, 7]".
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// Where it is. A door, a pair of links or a patch of ice or traps has several cells.
    pub cells: Vec<Cell>,
    pub(crate) what: Kind,
    pub(crate) at: NamedCell,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Thing(Unreached),
    Snag(Snag),
    Plate,
    Patrol(u32),
}

/// The result of [`Solver::spare_pieces`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SparePieces {
    /// Each could be removed alone without changing the best time.
    pub pieces: Vec<Piece>,
    /// Whether every piece was tried. Only the first 500 are, and a limit may stop the search.
    pub is_complete: bool,
}

impl SparePieces {
    /// Each costs a search, and a random maze has any number of traps.
    #[doc(hidden)]
    pub const MOST_TRIED: usize = 500;
}

impl Solver {
    /// The keys, doors, blocks, levers, hazards and other pieces that make no difference to the best time. A maze with no
    /// route has none.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// let maze: mazewise::Maze = "bS.aAT".parse()?;
    /// let spare = mazewise::Solver::new(&maze).spare_pieces()?;
    /// assert_eq!(Vec::from_iter(spare.pieces.iter().map(ToString::to_string)), ["key b at [0, 0]", "door A at [0, 4]"]);
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn spare_pieces(&mut self) -> Result<SparePieces, Error> {
        let maze = self.maze.entered();
        maze.playable()?;
        let mut spare = SparePieces::default();
        spare.is_complete = find(&maze, &mut spare.pieces, &self.budget()) == Ok(true);
        spare.pieces.sort_by_key(|piece| piece.at.cell);
        Ok(spare)
    }
}

/// Returns whether it tried them all.
fn find(maze: &Maze, spare: &mut Vec<Piece>, budget: &Budget) -> Result<bool, Limit> {
    let time = |maze: &Maze| -> Result<_, Limit> {
        Ok(search::best_of(maze, maze.starts(), false, budget).1?.map(|found| maze.units().time(found.time)))
    };
    let Some(best) = time(maze)? else { return Ok(true) };
    let _lease = budget.lease(2 * maze.bytes())?;
    let mut pieces = pieces(maze);
    for piece in pieces.by_ref().take(SparePieces::MOST_TRIED) {
        budget.spend_on_bytes(maze.bytes())?;
        // A level that is no longer valid, as when its only plate is gone, needs the piece.
        let without = piece.removed_from(maze.to_builder()).build().ok().filter(|it| it.playable().is_ok());
        if without.as_ref().map(time).transpose()?.flatten() == Some(best) {
            spare.push(piece);
        }
    }
    Ok(pieces.next().is_none())
}

impl Piece {
    fn removed_from(&self, mut builder: MazeBuilder) -> MazeBuilder {
        if let Kind::Patrol(number) = self.what {
            builder.settings.patrols.remove(number as usize);
            return builder;
        }
        builder.edit(self.cells.iter().copied(), |tile: &mut Properties| match &self.what {
            Kind::Thing(Unreached { thing: Thing::Link(_), .. }) => tile.motion = None,
            Kind::Thing(Unreached { thing: Thing::Pickup(_) | Thing::Lever(_), .. }) => {
                (tile.set, tile.add, tile.toggle) = Default::default();
            }
            Kind::Thing(_) => tile.ground = Tile::Floor,
            Kind::Snag(snag) => snag.remove_from(tile),
            Kind::Plate | Kind::Patrol(_) => tile.plate = None,
        });
        builder
    }
}

/// Single things come before patches of terrain, so that they are tried if there are too many for all to be.
fn pieces(maze: &Maze) -> impl Iterator<Item = Piece> {
    let piece = |what, cells: Vec<Cell>| Piece { what, at: NamedCell::new(maze, cells[0]), cells };
    let thing = move |thing, cells: Vec<Cell>| {
        let object = maze.metadata().objects.iter().find(|object| object.cells.contains(&cells[0]));
        piece(Kind::Thing(unreached(maze, thing, cells[0], object.map(|it| it.name.clone()))), cells)
    };
    let tiles = maze.tiles();
    let locks = maze.locks().all.iter().flat_map(move |lock| {
        let keys = lock.key_cells.iter().map(move |&key| thing(Thing::Key(lock.name.clone()), Vec::from([key])));
        keys.chain(lock.doors.iter().map(move |door| thing(Thing::Door(lock.name.clone()), Vec::from(&door[..]))))
    });
    let links = named_links(tiles).into_iter().map(move |(name, ends)| thing(Thing::Link(name.into()), ends));
    let singles = tiles.specials_that(|_| true).flat_map(move |(cell, tile)| {
        let it = tile.properties();
        let own = thing_of(tile).filter(|it| !matches!(it, Thing::Link(_))).map(|it| thing(it, Vec::from([cell])));
        let jump = matches!(it.motion, Some(Motion::To(_))).then_some(Kind::Snag(Snag::Jump));
        let kinds = [it.block.then_some(Kind::Snag(Snag::Block)), it.plate.as_ref().map(|_| Kind::Plate), jump];
        own.into_iter().chain(kinds.into_iter().flatten().map(move |kind| piece(kind, Vec::from([cell]))))
    });
    let patrols = (0..).zip(&maze.settings().patrols).map(move |(nth, path)| piece(Kind::Patrol(nth), path.clone()));
    let shields = tiles.shields.iter().flat_map(Bits::cells).map(move |cell| thing(Thing::Shield, Vec::from([cell])));
    let plane = move |snag: Snag| match snag {
        Snag::Trap => tiles.traps.clone(),
        Snag::Pulse => tiles.pulses(),
        Snag::Block => None,
        _ => tiles.plane_of(|tile| tile.clone().edited(|tile| snag.remove_from(tile)) != *tile),
    };
    let terrain = Snag::PROPERTIES.into_iter().chain([Snag::Pulse, Snag::Trap]).flat_map(move |snag| {
        plane(snag).into_iter().flat_map(|plane| patches(maze, plane)).map(move |cells| piece(Kind::Snag(snag), cells))
    });
    locks.chain(links).chain(singles).chain(patrols).chain(shields).chain(terrain)
}

/// Each set of cells of `plane` that have one tile and touch by their edges.
fn patches(maze: &Maze, mut plane: Bits) -> impl Iterator<Item = Vec<Cell>> {
    let shape = maze.shape();
    shape.cells().filter_map(move |first| {
        let mut take = |cell: Cell| {
            let belongs = plane.holds(cell) && maze.tile(cell) == maze.tile(first);
            belongs.then(|| plane.set(shape.index(cell), false)).map(|()| cell)
        };
        let (mut patch, mut done) = (Vec::from([take(first)?]), 0);
        while let Some(&cell) = patch.get(done) {
            patch.extend(Action::ALL[..4].iter().filter_map(|&action| take(cell.after(action))));
            done += 1;
        }
        Some(patch)
    })
}
