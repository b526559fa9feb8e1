//! The map as a grid of text, two characters to a cell so that cells are about square.

use std::fmt::Write;

use super::glyphs::Glyphs;
use crate::picture::Picture;
use crate::scene::cells::Cells;
use crate::scene::moments::Moment;
use crate::scene::sign::Sign;
use crate::scene::story;
use mazewise_core::action::{Action, Directions};
use mazewise_core::grid::{Area, Cell};
use mazewise_core::maze::{Maze, Motion};
use mazewise_core::route::{EventKind, Visit};
use mazewise_core::rules::Gait;

/// The part of a maze that a board shows. Each pair is rows, then columns.
#[derive(Clone, Copy)]
pub(super) struct View {
    first: [u32; 2],
    size: [u32; 2],
    /// The maze's cells in one of the board's.
    pub scale: [u32; 2],
}

impl View {
    /// All of `area`, scaled down if it must be.
    pub fn whole(area: Area, (rows, columns): (u32, u32)) -> Self {
        let sides = area.sides();
        let scale = [sides[0].div_ceil(rows), sides[1].div_ceil(columns)];
        Self { first: area.first.into(), size: [0, 1].map(|axis| sides[axis].div_ceil(scale[axis])), scale }
    }

    /// As much as fits around `cell`.
    pub fn around(maze: &Maze, (rows, columns): (u32, u32), cell: Cell) -> Self {
        let size = [rows.min(maze.rows()), columns.min(maze.columns())];
        let first = |middle: u32, size: u32, all: u32| middle.saturating_sub(size / 2).min(all - size);
        let first = [first(cell.row, size[0], maze.rows()), first(cell.column, size[1], maze.columns())];
        Self { first, size, scale: [1, 1] }
    }

    pub fn is_whole(self, maze: &Maze) -> bool {
        self.size == [maze.rows(), maze.columns()]
    }

    /// The maze's first row or column in the board's `nth`.
    fn number(self, axis: usize, nth: u32) -> u32 {
        self.first[axis] + nth * self.scale[axis]
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        let cell = move |row, column| Cell::new(self.number(0, row), self.number(1, column));
        (0..self.size[0]).flat_map(move |row| (0..self.size[1]).map(move |column| cell(row, column)))
    }

    fn place(self, cell: Cell) -> Option<usize> {
        let along = |axis: usize, at: u32| {
            Some(at.checked_sub(self.first[axis])? / self.scale[axis]).filter(|&nth| nth < self.size[axis])
        };
        Some((along(0, cell.row)? * self.size[1] + along(1, cell.column)?) as usize)
    }
}

#[derive(Clone, Copy)]
struct Square {
    /// Gives the colour.
    sign: Sign,
    pair: [u8; 2],
}

impl Square {
    /// Whether the route may hide it.
    fn is_ground(self) -> bool {
        matches!(self.sign, Sign::Floor | Sign::Body | Sign::Reached | Sign::Stuck | Sign::Burning)
    }
}

pub(super) struct Board<'a> {
    picture: &'a Picture,
    cells: &'a Cells<'a>,
    view: View,
    glyphs: &'a Glyphs,
    squares: Vec<Square>,
}

impl<'a> Board<'a> {
    /// The whole story at once.
    pub fn still(picture: &'a Picture, cells: &'a Cells, view: View, glyphs: &'a Glyphs) -> Self {
        let mut board = Self::new(picture, cells, view, glyphs, None);
        if view.scale == [1, 1] {
            for &cell in picture.maze.settings().patrols.iter().flatten() {
                board.put_on_ground(cell, Sign::Patrol);
            }
        }
        board.put_ends();
        board.put_blocks(None);
        if let Some(first) = picture.steps().first() {
            board.put_body(first.cell, first.size);
        }
        for event in picture.events().iter().filter(|event| matches!(event.kind, EventKind::Wait | EventKind::Rest)) {
            board.put_on_ground(event.cell, Sign::Wait);
        }
        board.put_route(picture.path());
        if let Some(cell) = picture.fault() {
            board.put(cell, Sign::Fault);
        }
        if let Some(cell) = picture.obstacle() {
            board.put(cell, Sign::Obstacle);
        }
        board.put_fences();
        board
    }

    /// The maze as it is at `moment`.
    pub fn frame(picture: &'a Picture, cells: &'a Cells, view: View, glyphs: &'a Glyphs, moment: Moment) -> Self {
        let maze = &picture.maze;
        let mut board = Self::new(picture, cells, view, glyphs, Some(moment));
        let cell = picture.path()[moment.visit].cell;
        board.put_ends();
        board.put_body(cell, maze.settings().body.sizes[moment.stage]);
        board.put_route(&picture.path()[..=moment.visit]);
        board.put_blocks(Some(moment));
        for path in &maze.settings().patrols {
            board.put(*moment.entry(path), Sign::Patrol);
        }
        let sign = if moment.shield > 0 { Sign::Shielded } else { Sign::Start };
        let pointer = moment.facing.map_or(Glyphs::WALKER, Glyphs::pointer);
        board.change(cell, |_| Square { sign, pair: [Glyphs::WALKER, pointer] });
        board.put_fences();
        board
    }

    fn new(picture: &'a Picture, cells: &'a Cells, view: View, glyphs: &'a Glyphs, moment: Option<Moment>) -> Self {
        let mut board = Self { picture, cells, view, glyphs, squares: Vec::new() };
        let square = |cell| match view.scale {
            [1, 1] => board.tile(cell, moment),
            _ => board.block(cell),
        };
        board.squares = view.cells().map(square).collect();
        board
    }

    fn square(&self, sign: Sign) -> Square {
        Square { sign, pair: self.glyphs.pair(sign) }
    }

    fn tile(&self, cell: Cell, moment: Option<Moment>) -> Square {
        let maze = &self.picture.maze;
        let tile = maze.tiles().get(maze.shape().index(cell));
        let properties = tile.properties();
        let cost = maze.tiles().cost(maze.shape().index(cell));
        let mut square = self.square(self.cells.sign(cell, moment));
        match (square.sign, &properties.motion) {
            (Sign::Floor, _) if let Some(symbol) = self.picture.story.as_ref().and_then(|story| story.symbol(cell)) => {
                square = Square {
                    sign: Sign::Cost,
                    pair: [if symbol.is_ascii_graphic() { symbol as u8 } else { b'?' }, b' '],
                };
            }
            (Sign::Cost, _) if cost < 9.5 => square.pair = [b'0' + cost.round() as u8, b' '],
            (Sign::Heat(_), _) => square = self.flow(cell, square),
            (Sign::Ice | Sign::Crumble, _) if let heat @ Sign::Heat(_) = self.cells.kind(cell).sign => {
                square = self.flow(cell, self.square(heat));
            }
            (Sign::Conveyor, Some(Motion::Conveyor(way))) => square.pair[1] = Glyphs::pointer(*way),
            (Sign::OneWay, _) => {
                let ways = if properties.enter == Directions::ALL { properties.leave } else { properties.enter };
                if let [way] = Vec::from_iter(ways.iter())[..] {
                    square.pair[1] = Glyphs::pointer(way);
                }
            }
            _ => {}
        }
        if self.picture.stuck_area().is_some_and(|stuck| stuck.lost.binary_search(&cell).is_ok()) {
            square.pair[1] = self.glyphs.pair(Sign::Lost)[1];
        }
        match square.sign {
            _ if !self.picture.is_reached(cell) => {}
            Sign::Floor => square = self.square(Sign::Reached),
            _ => square.pair[1] = self.glyphs.pair(Sign::Reached)[0],
        }
        square
    }

    fn flow(&self, cell: Cell, heat: Square) -> Square {
        let action = self.picture.field().and_then(|(field, _)| field.action(cell));
        action.map_or(heat, |action| Square { pair: Glyphs::flow(action, heat.pair[1]), ..heat })
    }

    /// Many cells as one, from a sample of them.
    fn block(&self, first: Cell) -> Square {
        let maze = &self.picture.maze;
        // An odd stride, so that it can't fall in step with a lattice of walls.
        let along = |from: u32, scale: u32, all: u32| (from..all.min(from + scale)).step_by((scale as usize / 8) | 1);
        let rows = along(first.row, self.view.scale[0], maze.rows());
        let columns = along(first.column, self.view.scale[1], maze.columns());
        let sample: Vec<_> = rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column))).collect();
        let walls = sample.iter().filter(|&&cell| self.cells.kind(cell).solid.is_some()).count();
        let mut signs = sample.iter().map(|&cell| (cell, self.cells.kind(cell).sign));
        if let Some((cell, heat)) = signs.find(|(_, sign)| matches!(sign, Sign::Heat(_))) {
            return self.flow(cell, self.square(heat));
        }
        match 4 * walls / sample.len() {
            _ if sample.iter().any(|&cell| self.picture.is_reached(cell)) => self.square(Sign::Reached),
            0 => self.square(Sign::Floor),
            1 | 2 => Square { sign: Sign::Floor, pair: *b"::" },
            _ => self.square(Sign::Wall),
        }
    }

    fn change(&mut self, cell: Cell, change: impl FnOnce(Square) -> Square) {
        if let Some(place) = self.view.place(cell) {
            self.squares[place] = change(self.squares[place]);
        }
    }

    fn put(&mut self, cell: Cell, sign: Sign) {
        let square = self.square(sign);
        self.change(cell, |_| square);
    }

    fn put_on_ground(&mut self, cell: Cell, sign: Sign) {
        let square = self.square(sign);
        self.change(cell, |old| if old.is_ground() { square } else { old });
    }

    fn put_ends(&mut self) {
        let maze = &self.picture.maze;
        // The fire says more than a goal that is under it from the start.
        for &goal in maze.goals().iter().filter(|&&goal| maze.tile(goal).is_none_or(|tile| !tile.properties().fire)) {
            self.put(goal, Sign::Goal);
        }
        for &start in maze.starts() {
            self.put(start, Sign::Start);
        }
    }

    fn put_blocks(&mut self, moment: Option<Moment>) {
        for (sign, pieces) in story::pieces(self.picture) {
            pieces.iter().filter_map(|piece| piece.cell(moment)).for_each(|cell| self.put(cell, sign));
        }
    }

    /// Under a cell and to its right, in the characters that are still free.
    fn put_fences(&mut self) {
        let maze = &self.picture.maze;
        let [under, beside] = self.glyphs.pair(Sign::Fence);
        for cell in self.view.cells().filter(|_| self.view.scale == [1, 1]).collect::<Vec<_>>() {
            let is_fenced = |edge| maze.tiles().is_fenced(maze.shape().index(cell), edge);
            self.change(cell, |mut square| {
                let is_bare = square.pair[0] == b'.';
                if is_fenced(Action::Down) && is_bare {
                    square.pair[0] = under;
                }
                match square.pair[1] {
                    b' ' if is_fenced(Action::Right) => square.pair[1] = beside,
                    b' ' if is_fenced(Action::Down) => square.pair[1] = under,
                    _ => {}
                }
                square
            });
        }
    }

    fn put_body(&mut self, cell: Cell, size: u32) {
        let body = self.picture.maze.shape().body(cell, size);
        let covered = self.view.cells().filter(|&cell| size > 1 && body.contains(cell));
        for cell in covered {
            self.put_on_ground(cell, Sign::Body);
        }
    }

    fn put_route(&mut self, path: &[Visit]) {
        let view = self.view;
        let is_scaled = view.scale != [1, 1];
        for [from, to] in path.array_windows() {
            if view.place(from.cell) == view.place(to.cell) || to.gait == Gait::Carried && self.picture.story.is_none()
            {
                continue;
            }
            let arrow = Glyphs::arrow(from.cell, to.cell);
            let is_shielded = self.picture.steps()[to.step - 1].shield > 0;
            let shielded = is_shielded.then(|| self.square(Sign::Shielded));
            self.change(from.cell, |old| with_arrow(old, arrow, shielded, is_scaled));
        }
    }

    /// Whether `sign` is still to be seen, after scaling and all that was drawn over it.
    pub fn shows(&self, sign: Sign) -> bool {
        let first = self.glyphs.pair(sign)[0];
        let is_unscaled_fence = sign == Sign::Fence && self.view.scale == [1, 1];
        matches!(sign, Sign::Route | Sign::Heat(_))
            || is_unscaled_fence
            || self.squares.iter().any(|square| square.sign == sign || square.pair[0] == first)
    }

    /// The board under and beside its rulers.
    pub fn text(&self) -> String {
        let view = self.view;
        let offset = self.picture.first_number();
        let number = |axis: usize, nth: u32| (view.number(axis, nth) + offset).to_string();
        let gutter = (self.picture.maze.rows() - 1 + offset).to_string().len();
        let stride = if number(1, view.size[1] - 1).len() == 1 { 1 } else { 5 };
        let numbers = (0..view.size[1]).step_by(stride).map(|nth| format!("{:1$}", number(1, nth), 2 * stride));
        let ruler = format!("{:gutter$} {}", "", numbers.collect::<String>());
        let mut text = self.glyphs.painted(Sign::Floor, ruler.trim_end()) + "\n";
        for (nth, row) in (0..).zip(self.squares.chunks(view.size[1] as usize)) {
            let mut line = self.glyphs.painted(Sign::Floor, &format!("{:>gutter$} ", number(0, nth)));
            for run in row.chunk_by(|one, other| one.sign == other.sign) {
                let characters: String = run.iter().flat_map(|square| square.pair.map(char::from)).collect();
                line += &self.glyphs.painted(run[0].sign, &characters);
            }
            let _ = writeln!(text, "{}", line.trim_end());
        }
        text
    }
}

/// `old` once the route has left it: a tile keeps its character, and a second visit takes the second place.
fn with_arrow(old: Square, arrow: [u8; 2], shielded: Option<Square>, is_scaled: bool) -> Square {
    let is_free = old.is_ground() || (is_scaled && !matches!(old.sign, Sign::Start | Sign::Goal | Sign::Wait));
    let sign = match old.sign {
        _ if is_free => shielded.map_or(Sign::Route, |shielded| shielded.sign),
        Sign::Patrol | Sign::Cost | Sign::Wall => Sign::Route,
        kept => kept,
    };
    let pair = match shielded {
        _ if !is_free => [old.pair[0], arrow[0]],
        Some(shielded) => [shielded.pair[0], arrow[0]],
        None => arrow,
    };
    Square { sign, pair }
}
