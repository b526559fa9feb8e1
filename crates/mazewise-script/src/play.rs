//! What a person who plays a script by hand asks of it, and what its designer does.

use mazewise_core::SparePieces;

use crate::data::Number;
use crate::game::{Game, GameSource};
use crate::halt::Stop;
use crate::layout::Windows;
use crate::route::{Choice, Replay, Turn, Walk, is_spelling, shortest_name};
use crate::search::Plan;
use crate::value::Value;

/// A game in progress.
pub struct Played {
    /// It is valid once the walker has finished.
    pub replay: Replay,
    /// The state after each move that it has now.
    pub choices: Vec<Turn>,
}

/// The cell and the symbol of each spare piece, and whether all were tried.
type SpareSymbols = (Vec<([i64; 2], char)>, bool);

#[doc(hidden)]
impl Game {
    pub fn starts(&self) -> impl ExactSizeIterator<Item = Result<Turn, Stop>> {
        let turn = |(leaves, time): &(Vec<i64>, _)| {
            Ok(self.rules.turn(String::new(), *time, leaves.clone(), &self.budget())?)
        };
        self.rules.starts.iter().map(turn)
    }

    /// The number of the start at which `walk` begins.
    pub fn start_of(&self, walk: &Walk) -> usize {
        self.rules.starts.iter().position(|start| start.0 == walk.steps[0].leaves).unwrap_or(0)
    }

    /// Plays `moves` from `start` until the walker finishes, or has no move of that name.
    pub fn play(&self, start: Turn, moves: &[String]) -> Result<Played, Stop> {
        let (rules, budget) = (&self.rules, &self.budget());
        let (mut walk, mut names) = (Walk { steps: vec![start] }, moves.iter());
        loop {
            let is_valid = rules.is_goal(&walk.end().leaves, budget)?;
            let Turn { leaves, time, .. } = walk.end();
            let all = if is_valid { Vec::new() } else { rules.choices(leaves, *time, Windows::Heed, budget)? };
            let turn = |it: &Choice| rules.turn(shortest_name(it, &all), it.arrival, it.next.clone(), budget);
            let name = names.next().filter(|_| !is_valid);
            let quickest = |fits: &dyn Fn(&String) -> bool| {
                let fitting = all.iter().filter(|it| it.names.iter().any(fits));
                fitting.reduce(|best, other| if other.arrival < best.arrival { other } else { best })
            };
            match name.and_then(|name| quickest(&|own| own == name).or_else(|| quickest(&|own| is_spelling(own, name))))
            {
                Some(chosen) => walk.steps.push(turn(chosen)?),
                None => {
                    const MOST_CHOICES: usize = 500;
                    let mut choices: Vec<Turn> = all.iter().take(MOST_CHOICES).map(turn).collect::<Result<_, _>>()?;
                    choices.dedup_by(|one, other| one.name == other.name);
                    let allowed = choices.iter().take(20).map(|it| it.name.clone()).collect();
                    let refused = name.map(|name| (name.clone(), allowed));
                    return Ok(Played { replay: Replay { walk, refused, is_valid }, choices });
                }
            }
        }
    }

    /// The least time of a route that has a state on each of these cells in turn.
    pub fn time_through(&self, cells: &[[i64; 2]]) -> Result<Option<Number>, Stop> {
        let (rules, budget) = (&self.rules, &self.budget());
        let mut offered = rules.starts.clone();
        let mut finish = None;
        for cell in cells {
            offered.retain(|(leaves, _)| leaves.starts_with(cell));
            offered.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.as_f64().total_cmp(&other.1.as_f64())));
            offered.dedup_by(|later, earlier| later.0 == earlier.0);
            finish = None;
            for (leaves, time) in std::mem::take(&mut offered) {
                match rules.is_goal(&leaves, budget)? {
                    true => finish = finish.filter(|&best| best <= time).or(Some(time)),
                    false => offered.extend(
                        rules
                            .choices(&leaves, time, Windows::Heed, budget)?
                            .into_iter()
                            .map(|it| (it.next, it.arrival)),
                    ),
                }
            }
        }
        Ok(finish)
    }

    /// A best way on from `turn`.
    pub fn solve_after(&mut self, turn: &Turn) -> Result<Option<Walk>, Stop> {
        let own = std::mem::replace(&mut self.rules.starts, vec![(turn.leaves.clone(), turn.time)]);
        self.plan.replace(Plan::new(&self.rules));
        let best = self.solve();
        self.rules.starts = own;
        self.plan.replace(Plan::new(&self.rules));
        best
    }

    /// The symbols that could each be turned into floor without changing the best time. A map with no `.` has no floor to
    /// put there, and so no pieces.
    pub fn spare_symbols(&self) -> Result<SpareSymbols, Stop> {
        let source = self.source.as_ref().filter(|source| source.map.contains('.'));
        let Some((source, best)) = source.zip(self.solve_time()?) else { return Ok((Vec::new(), true)) };
        let symbol =
            |[row, column]: [i64; 2]| if let Value::Char(it) = self.rules.map.at(row, column) { it } else { ' ' };
        let mut pieces = self.cells().filter(|&cell| !".# ST".contains(symbol(cell)));
        let mut spare = Vec::new();
        for piece in pieces.by_ref().take(SparePieces::MOST_TRIED) {
            let begins_row = |[row, column]: [i64; 2]| (row > 0 && column == 0).then_some('\n');
            let map = self
                .cells()
                .flat_map(|cell| begins_row(cell).into_iter().chain([if cell == piece { '.' } else { symbol(cell) }]));
            let without = GameSource { map: String::from_iter(map).into(), ..source.clone() };
            match without.game(self.limits.clone()).and_then(|game| game.solve_time()) {
                Ok(time) if time == Some(best) => spare.push((piece, symbol(piece))),
                // A script that fails without the symbol needs it.
                Ok(_) | Err(Stop::Error(_)) => {}
                Err(Stop::Limit(..)) => return Ok((spare, false)),
            }
        }
        Ok((spare, pieces.next().is_none()))
    }
}
