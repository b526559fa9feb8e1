//! Playing a level whose rules are built in.

use mazewise::render::Picture;
use mazewise::script::Stop;
use mazewise::{Action, Cell, Error, Limits, Maze, Route, SoftLock, Solver, Status};

use super::rules::{Attempt, Choice, Ending, MOST_STARTS, Position, Rules, singly};
use crate::review::{Quality, Questions, Review};
use crate::words::Message;

pub struct BuiltIn {
    /// As it was read, which is how `check` takes it.
    original: Maze,
    maze: Maze,
    solver: Solver,
    limits: Limits,
}

impl BuiltIn {
    pub fn new(original: &Maze, limits: Limits) -> Result<Self, Error> {
        let maze = original.entered();
        maze.needed_starts()?;
        let solver = Solver::new(&maze.with_a_finish()).limits(limits.clone());
        Ok(Self { original: original.clone(), maze, solver, limits })
    }

    fn start(&self, attempt: Attempt) -> Cell {
        *self.maze.starts().get(attempt.start).unwrap_or(&self.maze.starts()[0])
    }
}

fn route_of(moves: &[String]) -> Result<Route, Error> {
    moves.join(" ").parse()
}

/// As far as they are actions at all, since the level may have had a script until it was last saved.
fn actions_of(moves: &[String]) -> Vec<(Action, u64)> {
    moves.iter().map_while(|name| name.parse::<Route>().ok()?.runs().next()).collect()
}

impl Rules for BuiltIn {
    fn start_names(&self) -> Result<Vec<Message>, Stop> {
        Ok(self.maze.starts().iter().take(MOST_STARTS).map(|&start| self.maze.told_cell_name(start)).collect())
    }

    fn has_finish(&self) -> bool {
        self.maze.check_finish().is_ok()
    }

    fn position(&self, attempt: Attempt) -> Result<Position, Stop> {
        let played = self.maze.play(self.start(attempt), &actions_of(attempt.moves));
        let choice = |&(action, cell): &(Action, Option<Cell>)| Choice {
            name: action.to_string(),
            is_allowed: cell.is_some(),
            cell,
        };
        Ok(Position {
            taken: played.taken,
            route: route_of(&attempt.moves[..played.taken])?.to_string(),
            refusal: played.refusal.as_ref().map(Message::from),
            cell: played.trace.steps().last().map(|step| step.cell),
            has_finished: played.has_finished,
            choices: played.choices.iter().map(choice).collect(),
            picture: Picture::playing(&self.maze, played.trace),
        })
    }

    fn ending(&mut self, attempt: Attempt) -> Result<Option<Ending>, Stop> {
        let played = route_of(attempt.moves)?;
        let best = self.solver.solve_after(self.start(attempt), &played)?;
        if let Status::Limit(limit) = best.status() {
            return Err(Stop::Limit(limit, None));
        }
        // The best route begins with the played one, whose last run it may have lengthened.
        let rest = |whole: &Route| {
            let done = played.runs().map(|(_, count)| count).chain(std::iter::repeat(0));
            let left = whole.runs().zip(done).filter(|((_, count), done)| count > done);
            Vec::from_iter(left.map(|((action, count), done)| format!("{action}*{}", count - done))).join(" ")
        };
        let ending =
            |(time, whole): (mazewise::Time, _)| Ending { time: time.to_string(), rest: self.moves_in(&rest(whole)) };
        Ok(best.time().zip(best.route()).map(ending))
    }

    fn how_stuck(&self, attempt: Attempt) -> Result<Message, Stop> {
        let (start, route) = (self.start(attempt), route_of(attempt.moves)?);
        if let Some(deadline) = self.maze.settings().deadline {
            let mut unhurried = Solver::new(&self.maze.with_a_finish().without_deadline()).limits(self.limits.clone());
            if unhurried.solve_after(start, &route)?.status() != Status::Unreachable {
                return Ok(message!("play-too-late", deadline = deadline.to_string()));
            }
        }
        Ok((&SoftLock::new(&self.maze, start, route)).into())
    }

    fn moves_in(&self, route: &str) -> Vec<String> {
        // A wait may last for billions of ticks, so it stays whole.
        let is_long_wait = |run: &str| run.starts_with("wait*") && run != "wait*1";
        let moves = |run: &str| if is_long_wait(run) { vec![run.to_owned()] } else { singly(run).collect() };
        route.split_whitespace().flat_map(moves).collect()
    }

    fn review(&self, questions: Questions) -> Result<Review, Stop> {
        Ok(Review::of_maze(&self.original, questions, self.limits.clone())?.0)
    }

    fn quality(&self) -> Option<Quality> {
        Quality::of_maze(&self.original, self.limits.clone())
    }
}
