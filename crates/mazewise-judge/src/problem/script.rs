//! Problems whose rules are a script.

use mazewise_core::{Action, BigUint, Limits};
use mazewise_script::{Data, Game, GameSource, Number, Script, Stop, Walk};

use super::answer::{Searches, Unanswered};
use super::instance::NUMBER;
use super::wording::{Found, Table};
use super::{Instance, Problem, stacked};

impl From<Stop> for Unanswered {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Error(error) => Self::Error(error),
            Stop::Limit(limit, _) => Self::Limit(limit),
        }
    }
}

impl Problem {
    /// `None` if the rules aren't a script. Of any queries, it has the first.
    pub fn game(&self, instance: &Instance, limits: Limits) -> Option<Result<Game, Stop>> {
        let (text, path) = self.layout.script.as_ref()?;
        let is_own =
            |name: &String| name != "n" || self.layout.header.iter().chain(&self.layout.footer).any(|it| it == "n");
        let numbers = self.numbers(instance).0.into_iter().filter(|(name, _)| is_own(name));
        let mut header = Vec::new();
        let given = |name: &String, value: i64| {
            self.layout.word_for(name, value).map_or(Data::Int(value), |word| Data::Text(word.clone()))
        };
        for (list, items) in self.layout.lists.iter().zip(&instance.lists) {
            let fields =
                |item: &Vec<i64>| Vec::from_iter(list.fields.iter().zip(item).map(|(name, &value)| given(name, value)));
            let whole = |mut fields: Vec<Data>| if fields.len() == 1 { fields.remove(0) } else { Data::Tuple(fields) };
            header.push((list.name.clone(), Data::Tuple(items.iter().map(fields).map(whole).collect())));
            header.extend(
                list.fields
                    .iter()
                    .cloned()
                    .zip(items.first().filter(|_| list.are_queries).into_iter().flat_map(fields)),
            );
        }
        header.extend(numbers.map(|(name, number)| (name.clone(), given(&name, number as i64))));
        header.extend(
            self.layout.layer_count.iter().map(|_| ("layer_step".into(), Data::Int(instance.size[0] as i64 + 1))),
        );
        let value = |index: Option<usize>| {
            let index = index?;
            let digit = char::from(instance.cells[index]).to_digit(10).map(i64::from);
            digit.or((instance.cells[index] == NUMBER).then(|| instance.values[index]))
        };
        let numbers = self.layout.cell_bounds.iter().flat_map(|_| stacked(instance).flatten().map(value)).collect();
        let map = self.map_text(instance, b'#').into();
        Some(GameSource { script: Script::new(text).named(path), map, numbers, header, expected: None }.game(limits))
    }

    pub(crate) fn scripted(&self, question: &Instance, limits: &Limits) -> Result<Box<dyn Searches>, Unanswered> {
        Ok(Box::new(self.game(question, limits.clone()).expect("the caller has seen that there is a script")?))
    }

    /// The line for case `number`, from 1, of a problem that [asks only the time](Self::asks_only_time).
    pub fn spelled_number(&self, number: u64, time: Option<Number>) -> String {
        self.layout.wording.spelled(number, time.map(found_at).as_ref())
    }

    /// What a search prints that forgets this field, and tries the four directions in this order.
    pub(crate) fn answer_forgetting(
        &self,
        number: u64,
        question: &Instance,
        field: usize,
        sides: &[usize],
    ) -> Option<String> {
        let game = self.game(question, Limits::new().memory(64 << 20))?.ok()?;
        Some(self.spelled_number(number, game.solve_forgetting(field, sides).ok()?) + "\n")
    }

    /// Those of a state on some small maze.
    pub(crate) fn field_names(&self) -> Vec<String> {
        let sample = self.draw(0, 8.max(*self.sizes().start()), crate::Family::Random, None).ok();
        sample
            .and_then(|it| self.game(&it, Limits::new())?.ok())
            .map_or_else(Vec::new, |game| game.field_names().into())
    }
}

fn found_at(time: Number) -> Found {
    Found { is_negative: time.as_f64() < 0.0, ..Found::of(time.magnitude()) }
}

fn found_along(walk: &Walk) -> Found {
    Found {
        moves: walk.steps[1..].iter().map(|turn| turn.name.split('@').next().unwrap_or_default().into()).collect(),
        cells: walk.steps.iter().filter_map(|turn| turn.cell()).collect(),
        ..found_at(walk.end().time)
    }
}

impl Searches for Game {
    fn time(&self) -> Result<Option<Found>, Unanswered> {
        Ok(self.solve_time()?.map(found_at))
    }

    fn route(&self) -> Result<Option<Found>, Unanswered> {
        Ok(self.solve()?.as_ref().map(found_along))
    }

    fn all_best(&self, _: &[Action]) -> Result<Option<(Found, BigUint)>, Unanswered> {
        Ok(Game::all_best(self)?.map(|best| (found_along(&best.first), best.count)))
    }

    fn times(&self, _: Table) -> Result<Vec<Vec<Option<Found>>>, Unanswered> {
        let times = self.earliest(&self.size())?;
        Ok(times.chunks(self.size()[1]).map(|row| row.iter().map(|time| time.map(found_at)).collect()).collect())
    }

    fn replayed(&self, told: &Found) -> Option<Found> {
        if !told.cells.is_empty() {
            let time = self.time_through(&told.cells).ok()??;
            return Some(Found {
                moves: vec![String::new(); told.cells.len() - 1],
                cells: told.cells.clone(),
                ..found_at(time)
            });
        }
        // Names of one letter may have been run together.
        let apart = Vec::from_iter(told.moves.concat().chars().map(String::from));
        let valid = |moves: &[String]| self.replay(&moves.join(" ")).ok().filter(|replay| replay.is_valid);
        Some(found_along(&valid(&told.moves).or_else(|| valid(&apart))?.walk))
    }

    fn states(&self) -> Option<u64> {
        self.count_states().ok()
    }
}
