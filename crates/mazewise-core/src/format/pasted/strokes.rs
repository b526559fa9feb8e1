//! Mazes whose walls are lines between the cells.
//!
//! ```text
//! +--+--+    ┌───┬─┐     _ _      The posts stand on a lattice. A stretch between two of them is a fence if it is
//! |S    |    │S  │ │    |  _|     drawn, and a square between four is a cell. A line of underscores and bars is
//! +  +--+    │ ╶─┘ │    |_ _|     first made into two lines of the other kinds.
//! ```

use super::sheet::{Fences, PastedText};
use super::spaced::columns;
use crate::action::{Action, Directions};
use crate::format::lines::filled_lines;
use crate::grid::Cell;

/// The box-drawing characters, light, heavy, double and round, by the directions of their arms.
const ARMS: [(&str, &[Action]); 15] = {
    use Action::{Down, Left, Right, Up};
    [
        ("-=─━═", &[Left, Right]),
        ("|│┃║", &[Up, Down]),
        ("┌┏╔╭", &[Down, Right]),
        ("┐┓╗╮", &[Down, Left]),
        ("└┗╚╰", &[Up, Right]),
        ("┘┛╝╯", &[Up, Left]),
        ("├┣╠", &[Up, Down, Right]),
        ("┤┫╣", &[Up, Down, Left]),
        ("┬┳╦", &[Down, Left, Right]),
        ("┴┻╩", &[Up, Left, Right]),
        ("+┼╋╬", &[Up, Down, Left, Right]),
        ("╵╹", &[Up]),
        ("╷╻", &[Down]),
        ("╴╸", &[Left]),
        ("╶╺", &[Right]),
    ]
};

fn arms(symbol: char) -> Directions {
    let found = ARMS.iter().filter(|_| symbol != ' ').find(|(symbols, _)| symbols.contains(symbol));
    found.map_or(Directions::NONE, |(_, arms)| Directions::of(arms.iter().copied()))
}

pub(super) fn is_stroke(symbol: char) -> bool {
    arms(symbol) != Directions::NONE
}

fn is_bar(symbol: char, along: Action) -> bool {
    arms(symbol) == Directions::of([along, along.opposite()])
}

/// `None` unless its walls lie on a lattice.
pub(super) fn read(text: &str) -> Option<PastedText<'_>> {
    let opening = || filled_lines(text).take(4).flat_map(|(_, line)| line.chars().take(100));
    if !opening().any(|symbol| is_bar(symbol, Action::Down)) || opening().any(|symbol| symbol == '#') {
        return None;
    }
    let mut lines = columns(text);
    if opening().any(|symbol| symbol == '_') && !opening().any(|symbol| symbol == '+') {
        lines = without_underscores(lines);
    }
    let drawing = Drawing::new(lines)?;
    let [rows, columns] = [0, 1].map(|axis| drawing.axes[axis].cells);
    if rows * columns > 16 * text.len() {
        return None;
    }
    let mut sheet = PastedText::of_rows(drawing.marks());
    sheet.fences = Some(drawing.fences()?);
    sheet.notes.push(message!("level-note-fences", rows = rows, columns = columns));
    Some(sheet)
}

/// Each line becomes one of bars and one of floors.
fn without_underscores(lines: Vec<(Vec<char>, &str)>) -> Vec<(Vec<char>, &str)> {
    let mut doubled = Vec::new();
    for (row, origin) in lines {
        if row.contains(&'|') || !doubled.is_empty() {
            doubled.push((row.iter().map(|&symbol| if symbol == '_' { ' ' } else { symbol }).collect(), origin));
        }
        doubled.push((row.iter().map(|&symbol| if symbol == '_' { '-' } else { ' ' }).collect(), origin));
    }
    doubled
}

/// Where the posts are, down the lines or along them.
#[derive(Clone, Copy)]
struct Axis {
    first: usize,
    pitch: usize,
    cells: usize,
}

impl Axis {
    /// The coarsest with a post at each of `places`.
    fn through(places: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        fn divisor(one: usize, other: usize) -> usize {
            if other == 0 { one } else { divisor(other, one % other) }
        }
        let first = places.clone().min()?;
        let pitch = places.clone().fold(0, |pitch, place| divisor(pitch, place - first));
        Some(Self { first, pitch, cells: (places.max()? - first).checked_div(pitch)? })
    }

    fn post(self, nth: usize) -> usize {
        self.first + nth * self.pitch
    }

    /// The cell that holds a place, or the nearest.
    fn cell_at(self, place: usize) -> usize {
        (place.saturating_sub(self.first) / self.pitch).min(self.cells - 1)
    }
}

struct Drawing<'a> {
    lines: Vec<(Vec<char>, &'a str)>,
    /// Down, and across.
    axes: [Axis; 2],
}

impl<'a> Drawing<'a> {
    fn new(lines: Vec<(Vec<char>, &'a str)>) -> Option<Self> {
        // A line with words, such as `Start ->`, stands outside.
        let is_label = |row: &[char]| row.windows(2).any(|pair| pair[0].is_alphabetic() && pair[1].is_lowercase());
        let lines: Vec<_> = lines.into_iter().filter(|(row, _)| !is_label(row)).collect();
        let strokes = lines.iter().enumerate().flat_map(|(y, (row, _))| {
            row.iter().enumerate().filter(|(_, symbol)| is_stroke(**symbol)).map(move |(x, &symbol)| (y, x, symbol))
        });
        let across = Axis::through(strokes.clone().filter(|it| !is_bar(it.2, Action::Right)).map(|(_, x, _)| x))?;
        let mut down = Axis::through(strokes.filter(|it| !is_bar(it.2, Action::Down)).map(|(y, _, _)| y))?;
        // With no wall across, nothing shows where the rows part. No one draws a cell taller than it is wide.
        if down.pitch > across.pitch && down.pitch.is_multiple_of(2) {
            down = Axis { pitch: 2, cells: down.cells * down.pitch / 2, ..down };
        }
        let is_boxed = lines.iter().any(|(row, _)| row.iter().any(|&symbol| !symbol.is_ascii() && is_stroke(symbol)));
        (is_boxed || down.pitch > 1 && across.pitch > 1).then_some(Self { lines, axes: [down, across] })
    }

    fn at(&self, [y, x]: [usize; 2]) -> char {
        self.lines[y].0.get(x).copied().unwrap_or(' ')
    }

    /// Whether there is a wall from a post to the next one down or right. `None` if there is only part of one.
    fn is_walled(&self, post: [usize; 2], towards: Action) -> Option<bool> {
        let axis = usize::from(towards == Action::Right);
        let symbol = |steps: usize| {
            let mut place = [0, 1].map(|axis| self.axes[axis].post(post[axis]));
            place[axis] += steps;
            self.at(place)
        };
        let pitch = self.axes[axis].pitch;
        if pitch == 1 {
            return Some(arms(symbol(0)).has(towards) && arms(symbol(1)).has(towards.opposite()));
        }
        let drawn = (1..pitch).filter(|&steps| is_stroke(symbol(steps))).count();
        (drawn == 0 || drawn == pitch - 1).then_some(drawn > 0)
    }

    fn fences(&self) -> Option<Fences> {
        let [rows, columns] = self.axes.map(|axis| axis.cells);
        let cell = |row: usize, column: usize| Cell::new(row.min(rows - 1) as u32, column.min(columns - 1) as u32);
        let mut fences = Fences::default();
        for row in 0..=rows {
            for column in 0..=columns {
                if column < columns {
                    match (self.is_walled([row, column], Action::Right)?, row == 0 || row == rows) {
                        (true, false) => fences.below.push(cell(row - 1, column)),
                        (false, true) => fences.gaps.push(cell(row, column)),
                        _ => {}
                    }
                }
                if row < rows {
                    match (self.is_walled([row, column], Action::Down)?, column == 0 || column == columns) {
                        (true, false) => fences.beside.push(cell(row, column - 1)),
                        (false, true) => fences.gaps.push(cell(row, column)),
                        _ => {}
                    }
                }
            }
        }
        fences.gaps.sort_unstable();
        fences.gaps.dedup();
        Some(fences)
    }

    /// The symbol in each cell. One in a gap, or just outside it, belongs to the nearest cell.
    fn marks(&self) -> Vec<(String, &'a str)> {
        const TRAILS: &str = " .*·•o<>^v";
        let [down, across] = self.axes;
        let mut rows: Vec<_> =
            (0..down.cells).map(|row| (vec!['.'; across.cells], self.lines[down.post(row)].1)).collect();
        for (y, (line, origin)) in self.lines.iter().enumerate() {
            for (x, &symbol) in line.iter().enumerate().filter(|(_, it)| !TRAILS.contains(**it) && !is_stroke(**it)) {
                let row = &mut rows[down.cell_at(y)];
                row.0[across.cell_at(x)] = symbol;
                row.1 = origin;
            }
        }
        rows.into_iter().map(|(symbols, origin)| (symbols.into_iter().collect(), origin)).collect()
    }
}
