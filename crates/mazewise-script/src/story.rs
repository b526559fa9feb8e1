//! Tells what a search of a script has found: in sentences, and in the terms that a picture needs.

use indexmap::IndexMap;
use mazewise_core::language::Message;
use mazewise_core::story::Story;
use mazewise_core::words::{duration, move_name};
use mazewise_core::{Cell, Earliest, MazeBuilder, Time, Trace, told};

use crate::data::Number;
use crate::game::Game;
use crate::halt::Stop;
use crate::route::{Replay, Turn, Walk};
use crate::value::Value;

/// The cells that one kind of thing is on, at each step.
type Places = Vec<Vec<Cell>>;

/// What a picture of a [`Game`] is about.
#[derive(Clone, Copy, Debug)]
pub enum Showing<'a> {
    /// The result of [`Game::solve`].
    Best(Option<&'a Walk>),
    /// The result of [`Game::replay`].
    Replayed(&'a Replay),
    /// A result of [`Game::softlock`].
    Stuck(&'a Walk),
    /// A game in progress, which is valid once it is over.
    Playing(&'a Replay),
    /// The cells that can be reached by this time.
    Range(f64),
    /// Only the map.
    Map,
}

fn named([row, column]: [i64; 2]) -> String {
    format!("[{row}, {column}]")
}

#[doc(hidden)]
impl Game {
    /// As in `r=3, c=4, keys=0`, from the field with this number on.
    pub fn described(&self, turn: &Turn, first: usize) -> String {
        let fields = self.field_names().iter().zip(&turn.fields).skip(first);
        Vec::from_iter(fields.map(|(name, field)| format!("{name}={field}"))).join(", ")
    }

    /// The move, and the fields that aren't the walker's cell.
    pub fn telling(&self, turn: &Turn) -> Message {
        let fields = self.described(turn, if turn.cell().is_some() { 2 } else { 0 });
        let message = match (turn.name.is_empty(), fields.is_empty()) {
            (true, true) => Message::new("event-starts"),
            (true, false) => Message::new("event-script-starts"),
            (false, true) => Message::new("event-script-plain"),
            (false, false) => Message::new("event-script-moves"),
        };
        // The table gives the cell, so the part of the name that tells moves apart isn't needed.
        message.with("name", move_name(turn.name.split('@').next().unwrap_or_default())).with("fields", fields)
    }

    fn about(&self, id: Message, turn: &Turn) -> Message {
        id.with("time", turn.time.to_string()).with("fields", self.described(turn, 0))
    }

    /// Why a route isn't valid.
    pub fn violation(&self, replay: &Replay) -> Message {
        let message = match &replay.refused {
            Some((name, allowed)) if allowed.is_empty() => Message::new("script-over").with("name", move_name(name)),
            Some((name, allowed)) => {
                Message::new("script-refused").with("name", move_name(name)).with("names", allowed.join("`, `"))
            }
            None => Message::new("script-unfinished"),
        };
        self.about(message, replay.walk.end())
    }

    pub fn how_stuck(&self, softlock: &Walk) -> Message {
        self.about(Message::new("script-stuck"), softlock.end())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [rows, columns] = self.rules.map.size;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
    }

    /// The cells on which the first start would be a goal, or else those with a `T`.
    fn goal_cells(&self) -> &[[i64; 2]] {
        self.goal_cells.get_or_init(|| self.find_goal_cells())
    }

    fn find_goal_cells(&self) -> Vec<[i64; 2]> {
        const MOST_TRIED: usize = 1 << 20;
        let (budget, mut leaves) =
            (&self.budget(), self.rules.starts.first().map_or_else(Vec::new, |start| start.0.clone()));
        let is_goal = |cell: &[i64; 2]| {
            leaves.iter_mut().zip(cell).for_each(|(leaf, at)| *leaf = *at);
            // No search need ever get to such a state, so it may fail or never end.
            matches!(
                budget
                    .within(10_000, || self.rules.is_goal(&leaves, budget).map_err(|_| mazewise_search::Limit::Range)),
                Ok(Some(true))
            )
        };
        let marked =
            Vec::from_iter(self.cells().filter(|&[row, column]| self.rules.map.at(row, column) == Value::Char('T')));
        if marked.is_empty() { self.cells().take(MOST_TRIED).filter(is_goal).take(100).collect() } else { marked }
    }

    /// Where there is no route, how near the walker gets, and the earliest time at each cell.
    pub fn nearest(&self) -> Result<(Message, Vec<Option<Number>>), Stop> {
        if !self.rules.states.has_cell() {
            return Ok((Message::new("script-no-goal"), Vec::new()));
        }
        let (times, goals) = (self.earliest(&self.size())?, self.goal_cells());
        let reached = || self.cells().zip(&times).filter_map(|(cell, time)| Some((cell, (*time)?)));
        let gaps = reached().flat_map(|(cell, time)| goals.iter().take(100).map(move |&goal| (cell, goal, time)));
        let message = match gaps.min_by_key(|(cell, goal, _)| cell[0].abs_diff(goal[0]) + cell[1].abs_diff(goal[1])) {
            Some((cell, goal, time)) => {
                let message =
                    if cell == goal { Message::new("script-on-goal") } else { Message::new("script-nearest") };
                message.with("cell", named(cell)).with("goal", named(goal)).with("time", time.to_string())
            }
            None => {
                Message::new("script-reaches").with("count", reached().count() as u64).with("cells", times.len() as u64)
            }
        };
        Ok((message, times))
    }

    fn on_map(&self, [row, column]: [i64; 2]) -> Option<Cell> {
        self.rules.map.is_inside(row, column).then(|| Cell::new(row as u32, column as u32))
    }

    /// A picture's clock can't be negative, so it counts from the first start if that is.
    fn clock(&self) -> impl Fn(Number) -> Time + use<> {
        let origin = self.rules.starts.iter().map(|start| start.1.as_f64()).fold(0.0, f64::min);
        move |time| if origin == 0.0 { time } else { Number::Real(time.as_f64() - origin) }.magnitude()
    }

    pub fn story(&self, showing: Showing) -> Result<Story, Stop> {
        let has_cell = self.rules.states.has_cell();
        if !has_cell && !matches!(showing, Showing::Playing(_)) {
            return Err(told!("script-no-cell", "script-fix-no-cell").into());
        }
        let took = |id: Message, walk: &Walk| match walk.end().time {
            time if time.as_f64() < 0.0 => id.with("duration", time.to_string()),
            time => id.with("duration", duration(time.magnitude())),
        };
        let [rows, columns] = self.size();
        let (caption, walk, times) = match showing {
            Showing::Best(Some(walk)) => (took(Message::new("caption-best"), walk), Some(walk), None),
            Showing::Best(None) => {
                let (reason, times) = self.nearest()?;
                (Message::new("caption-no-route-because").with("reason", reason), None, Some(times))
            }
            Showing::Replayed(replay) if replay.is_valid => {
                (took(Message::new("caption-valid"), &replay.walk), Some(&replay.walk), None)
            }
            Showing::Replayed(replay) => {
                (Message::new("caption-invalid").with("violation", self.violation(replay)), Some(&replay.walk), None)
            }
            Showing::Playing(replay) => {
                let state = self.described(replay.walk.end(), 0);
                (Message::new("event-script-plain").with("name", state), Some(&replay.walk).filter(|_| has_cell), None)
            }
            Showing::Stuck(walk) => {
                (Message::new("caption-softlock").with("softlock", self.how_stuck(walk)), Some(walk), None)
            }
            Showing::Range(deadline) => {
                let times =
                    self.earliest(&self.size())?.into_iter().map(|time| time.filter(|it| it.as_f64() <= deadline));
                (Message::new("caption-range-by").with("time", deadline.to_string()), None, Some(times.collect()))
            }
            Showing::Map => {
                (Message::new("caption-map").with("rows", rows as u64).with("columns", columns as u64), None, None)
            }
        };
        let finishes = matches!(
            showing,
            Showing::Best(Some(_))
                | Showing::Replayed(Replay { is_valid: true, .. })
                | Showing::Playing(Replay { is_valid: true, .. })
        );
        let turns = walk.map_or(&[][..], |walk| &walk.steps);
        // Off the map, the walker is drawn where it last was.
        let mut visited = Vec::from_iter(turns.iter().map(|turn| self.on_map(turn.cell()?)));
        let first_start =
            self.rules.starts.first().filter(|_| has_cell).and_then(|start| self.on_map(*start.0.first_chunk()?));
        let start = visited.iter().flatten().next().copied().or(first_start);
        let mut last = start.unwrap_or_default();
        visited.iter_mut().for_each(|cell| last = *cell.get_or_insert(last));

        let symbol = |[row, column]: [i64; 2]| match self.rules.map.at(row, column) {
            Value::Char(symbol) => symbol,
            Value::Int(digit @ 0..10) => char::from(b'0' + digit as u8),
            _ => ' ',
        };
        let mut builder = MazeBuilder::from_walls(
            rows,
            columns,
            &Vec::from_iter(self.cells().map(|cell| u8::from(symbol(cell) == '#'))),
        )?;
        let goals = match visited.last().filter(|_| finishes) {
            Some(&last) => Vec::from_iter(last),
            None => self.goal_cells().iter().filter(|_| has_cell).filter_map(|&cell| self.on_map(cell)).collect(),
        };
        let is_drawn = |cell, symbol| {
            "#.".contains(symbol)
                || symbol == 'S' && start == cell
                || symbol == 'T' && cell.is_some_and(|it| goals.contains(&it))
        };
        let symbols = self
            .cells()
            .map(|cell| if is_drawn(self.on_map(cell), symbol(cell)) { ' ' } else { symbol(cell) })
            .collect();
        builder = start.into_iter().fold(builder, MazeBuilder::start).goals(goals);
        (builder.unchecked_start, builder.unchecked_goals) = (true, true);
        let (maze, clock) = (builder.build()?, self.clock());

        let steps = turns
            .iter()
            .zip(visited.into_iter().flatten())
            .map(|(turn, cell)| (cell, clock(turn.time), self.telling(turn)));
        let field = |(nth, name): (usize, &String)| {
            (name.clone(), turns.iter().map(|turn| turn.fields[nth].to_string()).collect())
        };
        Ok(Story {
            symbols,
            caption,
            is_failure: !finishes && !matches!(showing, Showing::Range(_) | Showing::Map | Showing::Playing(_)),
            trace: walk.map(|_| Trace::told(steps, finishes)),
            reach: times.map(|times| {
                Earliest::told(maze.shape(), |cell| {
                    times[cell.row as usize * columns + cell.column as usize].map(&clock)
                })
            }),
            fields: self.field_names().iter().enumerate().skip(2).map(field).collect(),
            things: self.things(match showing {
                Showing::Playing(replay) if !has_cell => std::slice::from_ref(replay.walk.end()),
                _ => turns,
            })?,
            maze,
        })
    }

    fn things(&self, turns: &[Turn]) -> Result<Vec<(String, Places)>, Stop> {
        const MOST_KINDS: usize = 40;
        let mut things = IndexMap::<String, Places>::new();
        for (step, turn) in turns.iter().enumerate() {
            for (cell, label) in self.drawn(turn)? {
                if things.len() < MOST_KINDS || things.contains_key(&label) {
                    things.entry(label).or_insert_with(|| vec![Vec::new(); turns.len()])[step]
                        .extend(self.on_map(cell));
                }
            }
        }
        Ok(things.into_iter().collect())
    }
}
