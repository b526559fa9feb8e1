//! The plausible meanings of a pasted map's symbols, where the legend doesn't say or can't have been meant.

use std::collections::BTreeSet;

use super::sheet::PastedText;
use super::strokes::is_stroke;
use crate::error::Error;
use crate::format::legend::{Legend, in_default_legend};
use crate::format::source::Source;
use crate::format::tile_table::{End, Meaning};
use crate::maze::Tile;

const BLOCKS: &str = "█▓▒■◼⬛🧱";
const BLANKS: &str = "░□◻⬜·";
/// The usual symbols for a start and for a goal, besides `S` and `T`.
const STARTS: &str = "P@A";
const GOALS: &str = "EGBF";
/// These have a use of their own, so they are ends only as a pair, with one of each.
const PAIRS: [[char; 2]; 5] = [['s', 'e'], ['e', 'x'], ['E', 'X'], ['1', '2'], ['2', '3']];

/// The given legend, with what is assumed added to it.
#[derive(Clone)]
pub(super) struct SymbolReading<'a> {
    text: &'a str,
    pub legend: Legend,
    /// The symbols that are assumed, each with the flag that would say so.
    pub assumed: Vec<(char, &'static str)>,
    /// Zeros are walls, against the convention.
    pub is_inverted: bool,
}

/// The plain one is first.
pub(super) fn readings<'a>(sheet: &'a PastedText, source: &Source) -> Result<Vec<SymbolReading<'a>>, Error> {
    let mut plain =
        SymbolReading { text: &sheet.text, legend: source.legend()?, assumed: Vec::new(), is_inverted: false };
    plain.legend.extend((sheet.has_spaces && !plain.legend.contains_key(&' ')).then(|| (' ', Tile::Floor.into())));
    let is_told = |symbol| source.overrides.legend.iter().any(|(own, _)| *own == symbol);
    let is_matrix = match plain.legend.contains_key(&'0') {
        true => is_told('0') && plain.legend[&'0'].tile == Tile::Floor,
        false => {
            plain.text.contains('0')
                || sheet.has_spaces
                    && plain.text.contains('1')
                    && !plain.text.contains(['#', '*'])
                    && border_symbol(sheet).is_none_or(|it| it == '1')
        }
    };
    let mut readings = Vec::new();
    let choice = source.invert()?.or(plain.legend.get(&'1').map(|one| one.tile != Tile::Wall));
    for is_inverted in
        [false, true].into_iter().filter(|&it| if is_matrix { choice.is_none_or(|choice| it == choice) } else { !it })
    {
        let mut reading = SymbolReading { is_inverted: is_inverted && choice.is_none(), ..plain.clone() };
        if is_matrix {
            reading.add(if is_inverted { '0' } else { '1' }, "--wall");
            reading.add(if is_inverted { '1' } else { '0' }, "--floor");
        }
        let has_wall = source.overrides.legend.iter().any(|(_, meaning)| meaning.tile == Tile::Wall);
        reading.add_walls((sheet.fences.is_none() && !has_wall).then(|| border_symbol(sheet)).flatten());
        readings.extend(reading.with_ends());
    }
    Ok(readings)
}

impl SymbolReading<'_> {
    fn is_free(&self, symbol: char) -> bool {
        !self.legend.contains_key(&symbol) && self.text.contains(symbol)
    }

    fn add(&mut self, symbol: char, flag: &'static str) {
        let meaning = match flag {
            "--wall" => Tile::Wall.into(),
            "--floor" => Tile::Floor.into(),
            "--start-symbol" => Meaning::START,
            _ => Meaning::GOAL,
        };
        if self.is_free(symbol) {
            self.legend.insert(symbol, meaning);
            self.assumed.push((symbol, flag));
        }
    }

    pub fn flags(&self) -> String {
        Vec::from_iter(self.assumed.iter().map(|(symbol, flag)| format!("{flag} '{symbol}'"))).join(" ")
    }

    fn add_walls(&mut self, border: Option<char>) {
        let strokes: BTreeSet<_> = border
            .filter(|&it| is_stroke(it))
            .iter()
            .flat_map(|_| self.text.matches(is_stroke).flat_map(str::chars))
            .collect();
        let is_plain = self.text.is_ascii();
        BLOCKS.chars().filter(|_| !is_plain).chain(strokes).chain(border).for_each(|wall| self.add(wall, "--wall"));
        BLANKS.chars().filter(|_| !is_plain).for_each(|blank| self.add(blank, "--floor"));
        // A layout for Pac-Man has food, capsules and ghosts. In a search problem, its one dot is the goal.
        if border == Some('%') && self.text.contains('P') {
            self.add('P', "--start-symbol");
            self.add('.', if self.text.matches('.').count() == 1 { "--goal-symbol" } else { "--floor" });
            "oG1234".chars().for_each(|other| self.add(other, "--floor"));
        }
    }

    /// Itself, and then itself with each choice of symbols for the ends that aren't marked.
    fn with_ends(self) -> Vec<Self> {
        let is_marked = |end, usual: &str| {
            let by_legend = self.legend.iter().any(|(&symbol, it)| it.end == Some(end) && self.text.contains(symbol));
            by_legend || usual.chars().any(|symbol| self.is_free(symbol))
        };
        let [has_start, has_goal] = [is_marked(End::Start, "Ss"), is_marked(End::Goal, "Tt")];
        let choices = |symbols: &'static str, is_marked: bool| {
            [None]
                .into_iter()
                .chain(symbols.chars().filter(|&it| !is_marked && self.is_free(it)).map(Some))
                .collect::<Vec<_>>()
        };
        let goals = choices(GOALS, has_goal);
        let mut ends = Vec::from_iter(
            choices(STARTS, has_start).into_iter().flat_map(|start| goals.iter().map(move |&goal| [start, goal])),
        );
        ends.retain(|ends| *ends != [Some('A'), None]);
        let is_lone = |symbol: &char| self.is_free(*symbol) && self.text.matches(*symbol).nth(1).is_none();
        let has_costs = ('1'..='9').filter(|&digit| self.is_free(digit)).count() > 2;
        let is_open = |pair: &[char; 2]| !(has_goal || has_start && pair[0] != 's' || has_costs && pair[0] <= '9');
        let pairs = PAIRS.iter().filter(|pair| is_open(pair) && pair.iter().all(is_lone));
        ends.extend(pairs.map(|pair| pair.map(Some)));
        let reading = |[start, goal]: [Option<char>; 2]| {
            let mut reading = self.clone();
            start.into_iter().for_each(|start| reading.add(start, "--start-symbol"));
            goal.into_iter().for_each(|goal| reading.add(goal, "--goal-symbol"));
            reading
        };
        ends.into_iter().map(reading).collect()
    }
}

/// A symbol that makes most of the first row and of the last, and has no other use, in a map without `#`.
fn border_symbol(sheet: &PastedText) -> Option<char> {
    if sheet.text.contains('#') {
        return None;
    }
    let edges = [sheet.rows().next()?, sheet.rows().last()?].map(Vec::from_iter);
    let like = |one: char, other: char| one == other || is_stroke(one) && is_stroke(other);
    let is_most = |symbol| edges.iter().all(|row| 2 * row.iter().filter(|&&it| like(it, symbol)).count() > row.len());
    let is_spare = |symbol| {
        let is_lone_digit = symbol == '1' && !sheet.text.contains(|it| ('2'..='9').contains(&it));
        (sheet.has_spaces || is_lone_digit || !in_default_legend(symbol))
            && !" .0".contains(symbol)
            && !BLANKS.contains(symbol)
    };
    // Rows of `+` and `*` are a contest's, without their header.
    let is_shrink = sheet.rows().flatten().all(|symbol| "+*".contains(symbol));
    edges[0].iter().copied().take(4).find(|&symbol| is_spare(symbol) && is_most(symbol) && !is_shrink)
}
