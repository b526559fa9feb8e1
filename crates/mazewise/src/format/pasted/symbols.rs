//! What a pasted map's symbols mean, where the default legend doesn't say or can't have been meant.

use std::collections::BTreeSet;

use super::sheet::Sheet;
use super::strokes::is_stroke;
use crate::error::Error;
use crate::format::legend::{Legend, in_default_legend};
use crate::format::source::Source;
use crate::format::tile_table::{End, Meaning};
use crate::maze::Tile;

const BLOCKS: &str = "█▓▒■◼⬛🧱";
const BLANKS: &str = "░□◻⬜·";

/// In order of likelihood, each with the symbols that would show it to be a door, a key or something else.
const STARTS: [(char, &str); 3] = [('A', "a"), ('P', ""), ('@', "")];
const GOALS: [(char, &str); 5] = [('E', "e"), ('G', "g"), ('B', "b"), ('F', "f"), ('e', "ES")];

struct Assumptions<'a> {
    text: &'a str,
    legend: Legend,
    notes: &'a mut Vec<String>,
}

/// The level's legend, with what is assumed added to it.
pub(super) fn legend(sheet: &mut Sheet, source: &Source) -> Result<Legend, Error> {
    let wall = sheet.fences.is_none().then(|| border_symbol(sheet)).flatten();
    let wall_digit = wall_digit(sheet, source)?;
    let mut assumed = Assumptions { text: &sheet.text, legend: source.legend()?, notes: &mut sheet.notes };
    if sheet.has_spaces {
        assumed.legend.entry(' ').or_insert(Tile::Floor.into());
    }
    if let Some(wall) = wall_digit.filter(|_| !assumed.legend.contains_key(&'0')) {
        assumed.add(if wall == '1' { '0' } else { '1' }, Tile::Floor.into(), "floor");
        assumed.add(wall, Tile::Wall.into(), if wall == '1' { "wall; --invert makes it floor" } else { "wall" });
        assumed.add('2', Meaning::START, "the start");
        assumed.add('3', Meaning::GOAL, "the goal");
    }
    assumed.add_walls(wall);
    assumed.add_ends();
    Ok(assumed.legend)
}

impl Assumptions<'_> {
    fn has(&self, symbol: char) -> bool {
        self.text.contains(symbol)
    }

    fn add(&mut self, symbol: char, meaning: Meaning, what: &str) {
        if !self.legend.contains_key(&symbol) && self.has(symbol) {
            self.legend.insert(symbol, meaning);
            self.notes.push(format!("`{symbol}` is {what}"));
        }
    }

    fn add_walls(&mut self, border: Option<char>) {
        if !self.text.is_ascii() {
            BLOCKS.chars().for_each(|block| self.add(block, Tile::Wall.into(), "wall"));
        }
        if let Some(border) = border {
            let strokes: BTreeSet<_> = self.text.chars().filter(|&it| is_stroke(border) && is_stroke(it)).collect();
            strokes.into_iter().chain([border]).for_each(|wall| self.add(wall, Tile::Wall.into(), "wall"));
        }
        if !self.text.is_ascii() {
            BLANKS.chars().for_each(|blank| self.add(blank, Tile::Floor.into(), "floor"));
        }
    }

    fn add_ends(&mut self) {
        let is_marked = |end, usual: [char; 2]| {
            usual.into_iter().any(|symbol| self.has(symbol))
                || self.legend.iter().any(|(&symbol, meaning)| meaning.end == Some(end) && self.has(symbol))
        };
        let likeliest = |symbols: &[(char, &str)]| {
            let is_free = |symbol: char| self.has(symbol) && !self.legend.contains_key(&symbol);
            let fits = |(symbol, unless): &&(char, &str)| is_free(*symbol) && !unless.chars().any(|it| self.has(it));
            symbols.iter().find(fits).map(|(symbol, _)| *symbol)
        };
        if is_marked(End::Goal, ['T', 't']) {
            return;
        }
        let Some(goal) = likeliest(&GOALS) else { return };
        let start = if is_marked(End::Start, ['S', 's']) { None } else { likeliest(&STARTS) };
        // A lone small `e` is a key, unless a small `s` goes with it.
        if goal == 'e' && !self.has('s') {
            return;
        }
        start.into_iter().for_each(|start| self.add(start, Meaning::START, "the start"));
        self.add(goal, Meaning::GOAL, "the goal");
    }
}

/// A symbol that makes most of the first row and of the last, and has no other use, in a map without `#`.
fn border_symbol(sheet: &Sheet) -> Option<char> {
    if sheet.text.contains('#') {
        return None;
    }
    let edges = [sheet.rows().next()?, sheet.rows().last()?].map(Vec::from_iter);
    let like = |one: char, other: char| one == other || is_stroke(one) && is_stroke(other);
    let is_most = |symbol| edges.iter().all(|row| 2 * row.iter().filter(|&&it| like(it, symbol)).count() > row.len());
    let is_spare = |symbol| (sheet.has_spaces || !in_default_legend(symbol)) && !" .0".contains(symbol);
    // Rows of `+` and `*` are a contest's, without their header.
    let is_shrink = sheet.rows().flatten().all(|symbol| "+*".contains(symbol));
    edges[0].iter().copied().take(4).find(|&symbol| is_spare(symbol) && is_most(symbol) && !is_shrink)
}

/// In a map of zeros and ones, perhaps with a 2 and a 3 for its ends, which is the wall: 1, unless the start is on one.
fn wall_digit(sheet: &Sheet, source: &Source) -> Result<Option<char>, Error> {
    let others = String::from_iter(sheet.text.matches(|digit| ('2'..='9').contains(&digit)).take(3));
    if !sheet.text.contains('0') || !["", "23", "32"].contains(&&*others) {
        return Ok(None);
    }
    let start = source.given_cell(End::Start)?;
    let under_start = start.and_then(|start| sheet.rows().nth(start.row as usize)?.nth(start.column as usize));
    Ok(Some(if source.invert()?.unwrap_or(under_start == Some('1')) { '0' } else { '1' }))
}
