//! Sokoban levels in XSB, the standard text format.
//!
//! ```text
//! ; A title or a comment        #  wall          @  player         +  player on a goal
//! #######                       .  goal          $  box            *  box on a goal
//! #@ $ .#                       A space, `-` or `_` is floor.
//! #######                       A number repeats the next symbol, and `|` ends a row.
//! Title: Or a title here
//! ```

use super::Format;
use super::draft::Draft;
use super::lines::is_space;
use super::source::Source;
use crate::action::Action;
use crate::error::{Error, Subject, suggest};
use crate::grid::{Bits, Cell, Shape};
use crate::maze::{MazeBuilder, Need, Tile, Tiles};

const COUNTER: &str = "boxes";
const MOST_SIDE: usize = 1000;

struct XsbLevel<'a> {
    title: &'a str,
    /// Each with its number.
    lines: Vec<(usize, &'a str)>,
    rows: Vec<Vec<u8>>,
}

impl XsbLevel<'_> {
    fn count(&self, symbols: &[u8]) -> usize {
        self.rows.iter().flatten().filter(|symbol| symbols.contains(symbol)).count()
    }

    fn at(&self, cell: Cell) -> Option<u8> {
        self.rows.get(cell.row as usize)?.get(cell.column as usize).copied()
    }
}

/// Other maps have `@` and `$` too, but their dots are floor, and so outnumber the boxes.
pub(super) fn is_likely(text: &str) -> bool {
    let fits = |board: &XsbLevel| {
        board.count(b"$*") > 0 && board.count(b"$").abs_diff(board.count(b".+")) <= usize::from(board.count(b" ") > 0)
    };
    // A search for one character is many times quicker than one for either of two, which matters on a large map.
    (text.contains('@') || text.contains('+'))
        && boards(text).iter().take(3).any(|board| board.count(b"@+") > 0 && fits(board))
}

pub(super) fn read(text: &str, source: &Source) -> Result<Draft, Error> {
    let boards = boards(text);
    let titles = Vec::from_iter(boards.iter().map(|board| board.title));
    let titled = |name: &str| Vec::from_iter((0..titles.len()).filter(|&nth| titles[nth].eq_ignore_ascii_case(name)));
    let place = match source.level_name()?.map(str::trim) {
        None if boards.len() == 1 => 0,
        None if boards.is_empty() => return Err(told!("level-no-board", "level-fix-no-board")),
        None => {
            // `#3` is always the third, even where another has the title `3`.
            let name = |nth: usize| match titled(titles[nth]).len() {
                1 if !titles[nth].is_empty() && !titles[nth].starts_with('#') => titles[nth].into(),
                _ => format!("#{}", nth + 1),
            };
            let message = message!("level-several-boards", count = boards.len());
            let error = Error::new(message, message!("level-fix-several-boards"));
            return Err(error.about(Subject::Levels((0..boards.len()).map(name).collect())));
        }
        Some(name) => match (&titled(name)[..], name.trim_start_matches('#').parse::<usize>()) {
            (&[only], _) if !name.starts_with('#') => only,
            (_, Ok(number)) if (1..=boards.len()).contains(&number) => number - 1,
            _ => {
                let help = message!(
                    "level-fix-board-name",
                    count = boards.len(),
                    titles = suggest(name, &titles[..titles.len().min(12)])
                );
                return Err(Error::new(message!("level-board-name", name = name), help));
            }
        },
    };
    let board = &boards[place];
    for &(number, line) in &board.lines {
        if let Some((offset, symbol)) = line.split(';').next().unwrap_or("").match_indices(is_stray).next() {
            let error = told!("level-board-symbol", "level-fix-board-symbol", symbol = symbol);
            return Err(error.on_line(number, line, offset));
        }
    }
    draft(board).map_err(|error| error.on_line(board.lines[0].0, board.lines[0].1, 0))
}

fn boards(text: &str) -> Vec<XsbLevel<'_>> {
    let lines = Vec::from_iter((1..).zip(text.lines()).map(|(number, line)| (number, line, rows_of(line))));
    let mut boards = Vec::new();
    // The lines before each board, and those after the last.
    let mut gaps = vec![Vec::new()];
    for run in lines.chunk_by(|one, next| one.2.is_some() == next.2.is_some()) {
        let rows = run.iter().flat_map(|it| it.2.clone()).flatten().collect();
        let board = XsbLevel { title: "", lines: run.iter().map(|it| (it.0, it.1)).collect(), rows };
        // A line of `#` or `*` by itself only parts the levels.
        if board.rows.len() > 1 && board.count(b"@+$.") > 0 {
            boards.push(board);
            gaps.push(Vec::new());
        } else if run[0].2.is_none() {
            let words = run.iter().map(|it| it.1.trim_matches(|symbol| is_space(symbol) || ";'\"".contains(symbol)));
            gaps.last_mut().into_iter().zip([words]).for_each(|(gap, words)| gap.extend(words));
        }
    }
    boards.iter_mut().zip(titles(&gaps)).for_each(|(board, title)| board.title = title);
    boards
}

/// A file has all its titles under their boards or all above them, with `Title:` or without.
fn titles<'a>(gaps: &[Vec<&'a str>]) -> Vec<&'a str> {
    let value = |line: &'a str, keys: &[&str]| {
        line.split_once(':').filter(|(key, _)| keys.contains(&&*key.to_lowercase())).map(|(_, value)| value.trim())
    };
    let tagged = |line: &&'a str| value(line, &["title"]);
    let is_name = |line: &&'a str| {
        !line.is_empty() && value(line, &["author", "comment", "comment-end", "date", "solution"]).is_none()
    };
    let (above, below) = (gaps[..gaps.len() - 1].iter(), gaps[1..].iter());
    let has_tag = |gap: &Vec<&'a str>| gap.iter().any(|it| tagged(it).is_some());
    let are_tags_below = !has_tag(&gaps[0]) || has_tag(&gaps[gaps.len() - 1]);
    let are_names_below = below.clone().all(|gap| gap.first().is_some_and(is_name))
        && !above.clone().all(|gap| gap.last().is_some_and(is_name));
    let title = |(above, below): (&Vec<&'a str>, &Vec<&'a str>)| {
        let tag = if are_tags_below { below.iter().find_map(tagged) } else { above.iter().rev().find_map(tagged) };
        let name = if are_names_below { below.first().copied() } else { above.iter().copied().rfind(is_name) };
        tag.or(name.filter(|name| tagged(name).is_none())).unwrap_or("")
    };
    above.zip(below).map(title).collect()
}

fn is_stray(symbol: char) -> bool {
    !is_space(symbol) && !symbol.is_ascii_digit() && !"#@+$*.pPbB-_|".contains(symbol)
}

/// `None` if it is no part of a board.
fn rows_of(line: &str) -> Option<Vec<Vec<u8>>> {
    let mut rows = vec![Vec::new()];
    let mut repeats = None;
    // A row with a slip stays in its board, to be refused there, and doesn't cut the board in two.
    let may_have_a_slip =
        line.trim().starts_with('#') && line.trim().ends_with('#') && line.matches(is_stray).count() < 3;
    for symbol in line.split(';').next()?.trim_end_matches(is_space).chars() {
        let cell = match symbol {
            '0'..='9' => {
                repeats =
                    Some(repeats.unwrap_or(0) * 10 + symbol as usize - '0' as usize).filter(|&it| it <= MOST_SIDE);
                repeats?;
                continue;
            }
            '|' => {
                rows.push(Vec::new());
                continue;
            }
            '#' | '@' | '+' | '$' | '*' | '.' => symbol as u8,
            'p' | 'P' | 'b' | 'B' => b"@+$*"["pPbB".find(symbol)?],
            _ if is_space(symbol) || "-_".contains(symbol) => b' ',
            _ if may_have_a_slip => b' ',
            _ => return None,
        };
        let row = rows.last_mut().filter(|row| row.len() <= MOST_SIDE)?;
        row.extend(std::iter::repeat_n(cell, repeats.take().unwrap_or(1)));
    }
    rows.retain(|row| !row.is_empty());
    let is_walled = rows.first()?.iter().find(|&&cell| cell != b' ').is_some_and(|cell| b"#*".contains(cell));
    (is_walled && repeats.is_none()).then_some(rows)
}

fn draft(board: &XsbLevel) -> Result<Draft, Error> {
    let [players, boxes, goals] = [b"@+", b"$*", b".*"].map(|symbols| board.count(symbols));
    let goals = goals + board.count(b"+");
    if players != 1 || boxes != goals || boxes == 0 {
        let message = message!("level-board-counts", players = players, boxes = boxes, goals = goals);
        return Err(Error::new(message, message!("level-fix-board-counts")));
    }
    let shape = Shape::new(board.rows.len() as u64, board.rows.iter().map(Vec::len).max().unwrap_or(0) as u64)?;
    let start = shape.cells().find(|&cell| matches!(board.at(cell), Some(b'@' | b'+')));
    // Spaces outside the walls are no floor. A box or a goal that is shut away still has to be accounted for.
    let mut open = Bits::of(shape, shape.cells().filter(|&cell| matches!(board.at(cell), Some(b'$' | b'.'))));
    let (mut seen, mut pending) = (Bits::empty(shape), Vec::from_iter(start));
    while let Some(cell) = pending.pop() {
        if board.at(cell).is_some_and(|symbol| symbol != b'#') && !seen.has(cell) {
            seen.set(shape.index(cell), true);
            pending.extend(Action::ALL[..4].iter().map(|&action| cell.after(action)));
        }
    }
    open = open.with(&seen);
    let tile = |cell| match board.at(cell)? {
        b'$' => Some((cell, Tile::Floor.block())),
        b'*' => Some((cell, Tile::Floor.block().plate(COUNTER))),
        b'.' | b'+' => Some((cell, Tile::Floor.plate(COUNTER))),
        _ => None,
    };
    let tiles = Vec::from_iter(open.cells().filter_map(tile));
    let mut builder = MazeBuilder::from_tiles(Tiles::new(open)).tiles(tiles).needs(COUNTER, Need::All);
    builder.starts = Vec::from_iter(start);
    // To get stuck is how one loses at Sokoban.
    builder.metadata().accepts_softlocks = true;
    Ok(Draft::new(builder, Format::Sokoban))
}
