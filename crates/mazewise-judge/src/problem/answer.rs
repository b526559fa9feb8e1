//! What a judge expects for an input, and whether a program's reply will do.

use mazewise_core::{Action, BigUint, Cell, Error, Limit, Limits, Maze, Route, Solution, Solver, Status, Time};

use super::wording::{Found, Table};
use super::{Instance, Problem};

/// Why there is no answer.
#[derive(Clone, Debug)]
pub enum Unanswered {
    /// The input or the rules are wrong.
    Error(Error),
    /// A search was stopped.
    Limit(Limit),
}

impl From<Error> for Unanswered {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// What an answer needs of a case, whether its rules are built in or a script.
pub(crate) trait Searches {
    fn time(&self) -> Result<Option<Found>, Unanswered>;

    fn route(&self) -> Result<Option<Found>, Unanswered>;

    /// The first best route in this order, and how many there are.
    fn all_best(&self, order: &[Action]) -> Result<Option<(Found, BigUint)>, Unanswered>;

    /// Row by row.
    fn times(&self, table: Table) -> Result<Vec<Vec<Option<Found>>>, Unanswered>;

    /// The whole of a route of which only the moves or the cells are `told`, if it is valid.
    fn replayed(&self, told: &Found) -> Option<Found>;

    /// How many states a plain search visits, or at least this many if it has more.
    fn states(&self) -> Option<u64>;
}

impl Problem {
    pub(crate) fn searches(&self, question: &Instance, limits: &Limits) -> Result<Box<dyn Searches>, Unanswered> {
        match self.has_script() {
            true => self.scripted(question, limits),
            false => Ok(self.built_in(self.loaded(question)?.maze, limits)),
        }
    }

    pub(crate) fn built_in(&self, maze: Maze, limits: &Limits) -> Box<dyn Searches> {
        Box::new(BuiltIn { is_walled: self.walled_end(&maze).is_some(), maze, limits: limits.clone() })
    }

    /// Each case's number, from 1, and the case; or if it has queries, a case for each with only that one.
    pub fn questions<'a>(&'a self, instances: &'a [Instance]) -> impl Iterator<Item = (u64, Instance)> + 'a {
        let queries = self.layout.lists.iter().position(|list| list.are_queries);
        (1..).zip(instances).flat_map(move |(number, instance)| {
            let mut bare = instance.clone();
            let items = queries.map_or_else(|| vec![Vec::new()], |list| std::mem::take(&mut bare.lists[list]));
            items.into_iter().map(move |item| {
                let mut question = bare.clone();
                queries.into_iter().for_each(|list| question.lists[list].push(item.clone()));
                (number, question)
            })
        })
    }

    /// What the judge expects, with a line ending after each line.
    pub fn answer(&self, instances: &[Instance], limits: &Limits) -> Result<String, Unanswered> {
        self.questions(instances).map(|(number, question)| self.answer_to(number, &question, limits)).collect()
    }

    /// The same for one of the [`questions`](Self::questions).
    pub fn answer_to(&self, number: u64, question: &Instance, limits: &Limits) -> Result<String, Unanswered> {
        self.answer_by(number, &*self.searches(question, limits)?)
    }

    pub(crate) fn answer_by(&self, number: u64, searches: &dyn Searches) -> Result<String, Unanswered> {
        let wording = &self.layout.wording;
        let Some(table) = wording.table else {
            return Ok(wording.spelled(number, self.best(searches)?.as_ref()) + "\n");
        };
        let line = |row: &Vec<Option<Found>>| {
            Vec::from_iter(row.iter().map(|it| wording.spelled(number, it.as_ref()))).join(" ") + "\n"
        };
        Ok(searches.times(table)?.iter().map(line).collect())
    }

    fn best(&self, searches: &dyn Searches) -> Result<Option<Found>, Unanswered> {
        let wording = &self.layout.wording;
        if wording.tells("count") || wording.tells_route() && wording.first.is_some() {
            let counted = |(first, count): (Found, BigUint)| Found {
                count: wording.modulo.into_iter().fold(count, |count, it| count % it).to_string(),
                ..first
            };
            return Ok(searches.all_best(wording.first.as_deref().unwrap_or(&[]))?.map(counted));
        }
        if wording.tells_route() { searches.route() } else { searches.time() }
    }

    /// Whether there may be several right answers, so that comparing texts won't do.
    pub fn takes_any_route(&self) -> bool {
        let wording = &self.layout.wording;
        wording.first.is_none() && (wording.tells("route") || wording.tells("path"))
    }

    /// Whether `reply` is a right answer. Each of its routes is replayed, and must then be written as it was given.
    pub fn accepts(&self, instances: &[Instance], reply: &str) -> bool {
        let tidied = |text: &str| String::from_iter(text.lines().flat_map(|line| [line.trim_end(), "\n"]));
        let (wording, reply) = (&self.layout.wording, tidied(reply) + "\n\n");
        let rest = self.questions(instances).try_fold(&*reply, |rest, (number, question)| {
            let searches = self.searches(&question, &Limits::new()).ok()?;
            let mut best = self.best(&*searches).ok()?;
            if let Some(best) = &mut best {
                let own = searches.replayed(&wording.route_in(rest, number, best)?)?;
                ((own.time, own.is_negative) == (best.time, best.is_negative)).then_some(())?;
                (best.moves, best.cells) = (own.moves, own.cells);
            }
            rest.strip_prefix(&tidied(&(wording.spelled(number, best.as_ref()) + "\n")))
        });
        rest.is_some_and(|rest| rest.trim().is_empty())
    }

    /// Whether the answer is a table, with a time for each cell.
    pub fn asks_every_cell(&self) -> bool {
        self.layout.wording.table.is_some()
    }

    /// Whether the time is all that it takes to write the answer.
    pub fn asks_only_time(&self) -> bool {
        let wording = &self.layout.wording;
        wording.table.is_none() && !wording.tells_route() && !wording.tells("count")
    }

    /// Whether the answer says only whether there is a route.
    pub fn asks_yes_or_no(&self) -> bool {
        self.asks_only_time() && !self.layout.wording.tells("time")
    }

    /// The line for case `number`, from 1, of a problem that [asks only the time](Self::asks_only_time).
    pub fn spelled(&self, number: u64, time: Option<Time>) -> String {
        self.layout.wording.spelled(number, time.map(Found::of).as_ref())
    }
}

struct BuiltIn {
    maze: Maze,
    limits: Limits,
    /// An end is a wall, so there is no route.
    is_walled: bool,
}

impl BuiltIn {
    fn solver(&self) -> Solver {
        Solver::new(&self.maze).limits(self.limits.clone())
    }

    fn found(&self, solution: &Solution) -> Result<Option<Found>, Unanswered> {
        match (solution.status(), solution.route()) {
            (Status::Limit(limit), _) => Err(Unanswered::Limit(limit)),
            _ if self.is_walled => Ok(None),
            (_, Some(route)) => Ok(self.followed(route)),
            (_, None) => Ok(solution.time().map(Found::of)),
        }
    }

    fn followed(&self, route: &Route) -> Option<Found> {
        let trace = self.maze.replay(route).ok()?;
        let moves = route.runs().flat_map(|(action, count)| std::iter::repeat_n(action.to_string(), count as usize));
        let cells = trace.path().iter().map(|visit| [visit.cell.row, visit.cell.column].map(i64::from));
        Some(Found { moves: moves.collect(), cells: cells.collect(), ..Found::of(trace.result().ok()?) })
    }
}

impl Searches for BuiltIn {
    fn time(&self) -> Result<Option<Found>, Unanswered> {
        if self.is_walled { Ok(None) } else { self.found(&self.solver().solve_time()?.without_route()) }
    }

    fn route(&self) -> Result<Option<Found>, Unanswered> {
        self.found(&self.solver().solve()?)
    }

    fn all_best(&self, order: &[Action]) -> Result<Option<(Found, BigUint)>, Unanswered> {
        let best = self.solver().all_best(order)?;
        Ok(self.found(&best.first)?.map(|first| (first, best.count)))
    }

    fn times(&self, table: Table) -> Result<Vec<Vec<Option<Found>>>, Unanswered> {
        let rows = |limit: Option<Limit>, time: &dyn Fn(Cell) -> Option<Time>| {
            let line =
                |row| (0..self.maze.columns()).map(|column| time(Cell::new(row, column)).map(Found::of)).collect();
            limit.map_or_else(|| Ok((0..self.maze.rows()).map(line).collect()), |limit| Err(Unanswered::Limit(limit)))
        };
        match table {
            Table::ToGo => self.solver().to_go().map(|field| rows(field.limit(), &|cell| field.get(cell)))?,
            Table::Earliest => self.solver().earliest().map(|times| rows(times.limit(), &|cell| times.get(cell)))?,
        }
    }

    fn replayed(&self, told: &Found) -> Option<Found> {
        let step = |pair: &[[i64; 2]]| {
            let offset = [0, 1].map(|axis| pair[1][axis] - pair[0][axis]);
            Action::ALL
                .into_iter()
                .find(|action| action.offset().map(i64::from) == offset)
                .map(|action| action.to_string())
        };
        let steps: Vec<String> = told.cells.windows(2).map(step).collect::<Option<_>>()?;
        // Anything else could be read as a run of moves.
        let is_one_move = |name: &String| Action::ALL.iter().any(|action| action.to_string() == *name);
        told.moves.iter().all(is_one_move).then_some(())?;
        self.followed(&[&told.moves[..], &steps].concat().join(" ").parse().ok()?)
    }

    fn states(&self) -> Option<u64> {
        Some(crate::naive::search(&self.maze, |_| {}, 0)?.states)
    }
}
