//! What a picture is about: a maze, a route or the lack of one, and a caption.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use mazewise_core::budget::Limits;
use mazewise_core::check::{Finding, Reason, SoftLock, StuckArea};
use mazewise_core::error::{Error, printable};
use mazewise_core::grid::{Area, Cell};
use mazewise_core::language::{Language, Message};
use mazewise_core::maze::{Maze, Numbering, Tile};
use mazewise_core::route::{Event, History, Route, Step, Trace, Visit};
use mazewise_core::search::{Earliest, Solution, Solver, Status, ToGo};
use mazewise_core::story::Story;
use mazewise_core::time::Time;
use mazewise_core::words::duration;

/// A maze and what to show on it, ready to be drawn in any format.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    pub(super) maze: Maze,
    subject: Topic,
    trace: Option<Trace>,
    /// If the rules are a script's.
    pub(super) story: Option<Arc<Story>>,
    pub(super) title: String,
    /// `None` lets a page follow its browser.
    pub(super) language: Option<Language>,
    /// Why it isn't the picture that was asked for.
    remark: Option<Message>,
    limits: Limits,
    arrivals: OnceLock<Option<Earliest>>,
    reason: OnceLock<Option<Reason>>,
    stuck_area: OnceLock<Option<StuckArea>>,
}

/// What a picture is about.
#[derive(Clone, Debug)]
enum Topic {
    Map,
    Best,
    Given,
    /// The route is that of the first.
    Stuck(Vec<SoftLock>),
    /// A route that the level doesn't expect, and the sentence about it.
    Unexpected(Message),
    NoRoute,
    Range,
    /// With its longest time.
    Field(Box<ToGo>, Time),
    Stopped,
}

impl Picture {
    /// The best route of `solution`, which must be the answer to `maze`. With no route, what can be reached.
    pub fn new(maze: &Maze, solution: &Solution) -> Result<Self, Error> {
        match (solution.status(), solution.route()) {
            (_, Some(route)) => Ok(Self { subject: Topic::Best, ..Self::route_from(maze, solution.start(), route)? }),
            (Status::Solved, None) => Err(mazewise_core::told!("draw-no-route", "draw-fix-no-route")),
            (Status::Unreachable, _) => Ok(Self { subject: Topic::NoRoute, ..Self::map(maze) }),
            (Status::Limit(_), _) => Ok(Self { subject: Topic::Stopped, ..Self::map(maze) }),
        }
    }

    /// Any route, as far as the first rule that it breaks. Fails only if the maze has no start or no way to finish.
    pub fn route(maze: &Maze, route: &Route) -> Result<Self, Error> {
        Ok(Self { subject: Topic::Given, trace: Some(maze.replay(route)?), ..Self::map(maze) })
    }

    /// The same for a route that is known to begin at `start`. The map needs no goal.
    fn route_from(maze: &Maze, start: Cell, route: &Route) -> Result<Self, Error> {
        let (maze, one) = (maze.entered(), maze.starting_at(start));
        let trace = match one.check_finish() {
            Ok(()) => one.replay(route)?,
            Err(_) => one.play(start, &Vec::from_iter(route.runs())).trace,
        };
        Ok(Self { subject: Topic::Given, trace: Some(trace), ..Self::map(&maze) })
    }

    /// A game of `maze` that is in progress.
    #[doc(hidden)]
    pub fn playing(maze: &Maze, trace: Trace) -> Self {
        Self { trace: Some(trace), ..Self::map(maze) }
    }

    /// The way into a soft-lock of `maze`, from [`Solver::check`].
    pub fn softlock(maze: &Maze, softlock: &SoftLock) -> Result<Self, Error> {
        Self::softlocks(maze, std::slice::from_ref(softlock))
    }

    /// The way into the first of `softlocks`, and what the walker has lost by it. The cells where any of them can leave
    /// it are shaded.
    pub fn softlocks(maze: &Maze, softlocks: &[SoftLock]) -> Result<Self, Error> {
        let Some(first) = softlocks.first() else { return Ok(Self::map(maze)) };
        Ok(Self { subject: Topic::Stuck(softlocks.to_vec()), ..Self::route_from(maze, first.start(), first.route())? })
    }

    /// An expectation that `maze` doesn't meet, with the route that shows it.
    pub fn finding(maze: &Maze, finding: &Finding) -> Result<Self, Error> {
        let picture = match (finding.start, &finding.route) {
            (Some(start), Some(route)) => Self::route_from(maze, start, route)?,
            (Some(start), None) => Self::map(&maze.starting_at(start)),
            (None, _) => Self::map(&maze.entered()),
        };
        Ok(Self { subject: Topic::Unexpected(finding.into()), ..picture })
    }

    /// The cells that the walker of `maze` can reach, with their times from [`Solver::earliest`].
    pub fn range(maze: &Maze, earliest: &Earliest) -> Self {
        match earliest.limit() {
            Some(_) => Self { subject: Topic::Stopped, ..Self::map(maze) },
            None => Self { subject: Topic::Range, arrivals: Some(earliest.clone()).into(), ..Self::map(maze) },
        }
    }

    /// A heat map of the times to go, with an arrow for each best first move.
    pub fn to_go(field: &ToGo) -> Self {
        let maze = Maze { starts: [].into(), ..field.maze.clone() };
        let longest = maze.shape().cells().filter_map(|cell| field.get(cell)).max().unwrap_or_default();
        let subject =
            if field.limit().is_some() { Topic::Stopped } else { Topic::Field(field.clone().into(), longest) };
        Self { subject, ..Self::map(&maze) }
    }

    /// What a script does on its map.
    #[doc(hidden)]
    pub fn story(mut story: Story) -> Self {
        let subject = if story.reach.is_some() { Topic::Range } else { Topic::Map };
        let (trace, arrivals, plain) = (story.trace.take(), story.reach.take().into(), Self::map(&story.maze));
        Self { subject, trace, arrivals, story: Some(story.into()), ..plain }
    }

    /// The maze alone, which needs no start or goal.
    pub fn map(maze: &Maze) -> Self {
        Self {
            maze: maze.clone(),
            subject: Topic::Map,
            trace: None,
            story: None,
            title: String::new(),
            language: None,
            remark: None,
            limits: Limits::default(),
            arrivals: OnceLock::new(),
            reason: OnceLock::new(),
            stuck_area: OnceLock::new(),
        }
    }

    /// Sets the heading, such as the file's name.
    pub fn title(self, title: &str) -> Self {
        Self { title: printable(title), ..self }
    }

    /// Sets the language of the text, the SVG and the page. By default the page is in the browser's, and the others are in
    /// English. A PNG or a GIF is always in English, since the built-in font has no Chinese.
    pub fn language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Begins the caption with a sentence that says why this isn't the picture that was asked for.
    #[doc(hidden)]
    pub fn remark(self, remark: Message) -> Self {
        Self { remark: Some(remark), ..self }
    }

    /// Sets the limits of the searches that a picture makes for itself, such as for why
    /// there is no route. Each has a few seconds at most; if one stops, the picture says so and goes without it.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    pub(super) fn steps(&self) -> &[Step] {
        self.trace.as_ref().map_or(&[], Trace::steps)
    }

    pub(super) fn path(&self) -> &[Visit] {
        self.trace.as_ref().map_or(&[], Trace::path)
    }

    pub(super) fn events(&self) -> &[Event] {
        self.trace.as_ref().map_or(&[], Trace::events)
    }

    pub(super) fn counters(&self) -> &[History] {
        self.trace.as_ref().map_or(&[], |trace| &trace.counters)
    }

    /// Each visit that used up a `once` tile.
    pub(super) fn used_once(&self) -> impl Iterator<Item = &Visit> {
        self.trace.iter().flat_map(|trace| trace.used_once.iter().map(|&place| &trace.path()[place]))
    }

    /// A solver for what is only an extra, unless there is no route to show.
    fn solver(&self) -> Solver {
        let seconds = if matches!(self.subject, Topic::NoRoute) { 10 } else { 2 };
        Solver::new(&self.maze).limits(self.limits.clone().time_at_most(Duration::from_secs(seconds)))
    }

    /// The earliest time at each cell, unless there is no start or the search stopped.
    pub(super) fn arrivals(&self) -> Option<&Earliest> {
        self.arrivals.get_or_init(|| self.solver().earliest().ok().filter(|times| times.limit().is_none())).as_ref()
    }

    /// The cells to shade as within reach.
    pub(super) fn reach(&self) -> Option<&Earliest> {
        let is_about_reach = match self.subject {
            Topic::Unexpected(_) => self.trace.is_none(),
            _ => matches!(self.subject, Topic::NoRoute | Topic::Range),
        };
        is_about_reach.then(|| self.arrivals()).flatten()
    }

    pub(super) fn stuck_area(&self) -> Option<&StuckArea> {
        let Topic::Stuck(softlocks) = &self.subject else { return None };
        self.stuck_area.get_or_init(|| self.solver().stuck_area(softlocks)).as_ref()
    }

    /// A cell of each object that must be in reach, unless something else shows it: its tile, or an end.
    pub(super) fn targets(&self) -> Vec<Cell> {
        let (maze, metadata) = (&self.maze, self.maze.metadata());
        let is_bare = |cell: &Cell| {
            maze.starts().binary_search(cell).is_err()
                && !maze.goals().contains(cell)
                && matches!(maze.tile(*cell), Some(Tile::Floor | Tile::Wall))
        };
        let cells = metadata.targets.iter().filter_map(|target| target.cells.get(target.cells.len() / 2).copied());
        cells.filter(is_bare).collect()
    }

    /// The times to go, and the longest.
    pub(super) fn field(&self) -> Option<(&ToGo, Time)> {
        if let Topic::Field(field, longest) = &self.subject { Some((field, *longest)) } else { None }
    }

    pub(super) fn is_reached(&self, cell: Cell) -> bool {
        self.reach().is_some_and(|reach| reach.get(cell).is_some())
    }

    /// Where the route breaks a rule, or ends without finishing.
    pub(super) fn fault(&self) -> Option<Cell> {
        self.trace.as_ref()?.result().err().map(|violation| violation.cell)
    }

    /// The cell that makes the route fail, if that is another.
    pub(super) fn obstacle(&self) -> Option<Cell> {
        let violation = self.trace.as_ref()?.result().err()?;
        violation.breach.obstacle_cell().filter(|&cell| cell != violation.cell)
    }

    /// Whether it shows something gone wrong.
    pub(super) fn is_failure(&self) -> bool {
        let is_finding =
            matches!(self.subject, Topic::Stuck(_) | Topic::Unexpected(_)) || self.story.iter().any(|it| it.is_failure);
        is_finding || matches!(self.subject, Topic::NoRoute | Topic::Stopped) || self.fault().is_some()
    }

    /// The part of the map to draw: all that its author knows and the route visits, with a little round it.
    pub(super) fn view(&self) -> Area {
        const MARGIN: u32 = 3;
        let shape = self.maze.shape();
        let whole = Area { first: Cell::new(0, 0), last: Cell::new(shape.rows - 1, shape.columns - 1) };
        let visited = self.path().iter().map(|visit| Area { first: visit.cell, last: visit.cell });
        let known = self.maze.metadata().view.map_or(whole, |known| visited.fold(known, Area::joined));
        shape.body(known.first, 2 * MARGIN + 1).joined(shape.body(known.last, 2 * MARGIN + 1))
    }

    /// The number that the rulers give the first row and column, to agree with [`Maze::cell_name`].
    pub(super) fn first_number(&self) -> u32 {
        u32::from(self.maze.world.numbering == Numbering::FromOne)
    }

    /// What the picture shows, in a sentence or two.
    pub(super) fn caption(&self) -> Message {
        let remarked =
            |caption, remark| Message::new("caption-remarked").with("remark", remark).with("caption", caption);
        self.remark.clone().into_iter().fold(self.own_caption(), remarked)
    }

    fn own_caption(&self) -> Message {
        let result = self.trace.as_ref().map(Trace::result);
        match (&self.subject, result) {
            _ if let Some(story) = &self.story => story.caption.clone(),
            (Topic::Stuck(softlocks), _) => Message::new("caption-softlock").with("softlock", &softlocks[0]),
            (Topic::Unexpected(sentence), _) => Message::new("caption-finding").with("finding", sentence.clone()),
            (Topic::Best, Some(Ok(time))) => Message::new("caption-best").with("duration", duration(time)),
            (_, Some(Ok(time))) => Message::new("caption-valid").with("duration", duration(time)),
            (_, Some(Err(violation))) => Message::new("caption-invalid").with("violation", violation),
            (Topic::NoRoute, _) => self.no_route_caption(),
            (Topic::Field(_, longest), _) => Message::new("caption-to-go").with("duration", duration(*longest)),
            (Topic::Range, _) => match self.maze.settings().deadline {
                Some(deadline) => Message::new("caption-range-by").with("time", deadline.to_string()),
                None => Message::new("caption-range"),
            },
            (Topic::Stopped, _) => Message::new("caption-stopped"),
            _ => Message::new("caption-map").with("rows", self.maze.rows()).with("columns", self.maze.columns()),
        }
    }

    fn no_route_caption(&self) -> Message {
        let caption = match self.reason.get_or_init(|| self.solver().reason().ok().flatten()) {
            Some(reason) => Message::new("caption-no-route-because").with("reason", reason),
            None => Message::new("caption-no-route"),
        };
        if self.reach().is_some() { caption } else { Message::new("caption-reach-stopped").with("caption", caption) }
    }
}
