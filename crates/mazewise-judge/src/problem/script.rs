//! Problems whose rules are a script.

use mazewise_core::{Error, Limit, Limits};
#[cfg(feature = "scripts")]
use mazewise_script::{Data, Game, Number, Script, Stop};

use super::{Instance, Problem};

#[cfg(not(feature = "scripts"))]
impl Problem {
    pub(crate) fn scripted_answer(
        &self,
        _: u64,
        _: &Instance,
        _: Option<(usize, &[usize])>,
        _: &Limits,
    ) -> Result<Result<(String, bool), Limit>, Error> {
        Err(Error::new("this build can't run scripts", "turn on the `scripts` feature"))
    }

    pub(crate) fn field_names(&self) -> Vec<String> {
        Vec::new()
    }
}

#[cfg(feature = "scripts")]
impl Problem {
    /// `None` if the rules aren't a script.
    pub fn game(&self, instance: &Instance, limits: Limits) -> Option<Result<Game, Stop>> {
        let (text, path) = self.layout.script.as_ref()?;
        let header = self.numbers(instance).0.into_iter().filter(|(name, _)| name != "n" || self.is_square());
        let header = Vec::from_iter(header.map(|(name, number)| (name, Data::Int(number as i64))));
        let rows = Vec::from_iter(instance.cells.chunks(instance.size[1]).map(String::from_utf8_lossy));
        Some(Game::new(&Script::new(text).named(path), &rows.join("\n"), &header, limits))
    }

    /// The line for case `number`, from 1.
    pub fn spelled_number(&self, number: u64, time: Option<Number>) -> String {
        self.spelled_signed(number, time.map(Number::magnitude), time.is_some_and(|it| it.as_f64() < 0.0))
    }

    /// The line for case `number`, and whether there is a route. With `forgets`, it is what a search gives that forgets
    /// this field, and tries the four directions in this order.
    pub(crate) fn scripted_answer(
        &self,
        number: u64,
        instance: &Instance,
        forgets: Option<(usize, &[usize])>,
        limits: &Limits,
    ) -> Result<Result<(String, bool), Limit>, Error> {
        let game = self.game(instance, limits.clone()).expect("the caller has seen that there is a script");
        match game.and_then(|game| {
            forgets.map_or_else(|| game.solve_time(), |(field, sides)| game.solve_forgetting(field, sides))
        }) {
            Ok(time) => Ok(Ok((self.spelled_number(number, time) + "\n", time.is_some()))),
            Err(Stop::Limit(limit, _)) => Ok(Err(limit)),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// Those of a state on some small maze.
    pub(crate) fn field_names(&self) -> Vec<String> {
        let sample = self.draw(0, 8.max(*self.sizes().start()), crate::Family::Random, None).ok();
        sample
            .and_then(|it| self.game(&it, Limits::new())?.ok())
            .map_or_else(Vec::new, |game| game.field_names().into())
    }
}
