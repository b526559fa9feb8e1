//! Playing a level whose rules are a script.

use mazewise::render::Picture;
use mazewise::script::{Game, Played, Showing, Stop, Turn};

use super::rules::{Attempt, Choice, Ending, MOST_STARTS, Position, Rules, singly};
use crate::review::{Quality, Questions, Review, on_map};
use crate::words::Message;

fn played(game: &Game, attempt: Attempt) -> Result<Played, Stop> {
    let start = game.starts().nth(attempt.start).or_else(|| game.starts().next());
    game.play(start.ok_or_else(|| mazewise_core::told!("script-no-start", "script-fix-no-start"))??, attempt.moves)
}

impl Rules for Game {
    fn start_names(&self) -> Result<Vec<Message>, Stop> {
        self.starts()
            .take(MOST_STARTS)
            .map(|start| Ok(message!("verbatim", text = self.described(&start?, 0))))
            .collect()
    }

    fn has_finish(&self) -> bool {
        true
    }

    fn position(&self, attempt: Attempt) -> Result<Position, Stop> {
        let Played { replay, choices } = played(self, attempt)?;
        let choice = |turn: Turn| Choice { cell: turn.cell().and_then(on_map), is_allowed: true, name: turn.name };
        Ok(Position {
            picture: Picture::story(self.story(Showing::Playing(&replay))?),
            taken: replay.walk.steps.len() - 1,
            route: replay.walk.to_string(),
            refusal: replay.refused.is_some().then(|| self.violation(&replay)),
            cell: replay.walk.end().cell().and_then(on_map),
            has_finished: replay.is_valid,
            choices: choices.into_iter().map(choice).collect(),
        })
    }

    fn ending(&mut self, attempt: Attempt) -> Result<Option<Ending>, Stop> {
        let best = self.solve_after(played(self, attempt)?.replay.walk.end())?;
        Ok(best.map(|walk| Ending { time: walk.end().time.to_string(), rest: self.moves_in(&walk.to_string()) }))
    }

    fn how_stuck(&self, attempt: Attempt) -> Result<Message, Stop> {
        Ok(Game::how_stuck(self, &played(self, attempt)?.replay.walk))
    }

    fn moves_in(&self, route: &str) -> Vec<String> {
        route.split_whitespace().flat_map(singly).collect()
    }

    fn review(&self, questions: Questions) -> Result<Review, Stop> {
        Ok(Review::of_script(self, questions)?.0)
    }

    fn quality(&self) -> Option<Quality> {
        Quality::of_script(self)
    }
}
