//! The review of a level whose rules are built in.

use mazewise::render::Picture;
use mazewise::{Cell, Error, Finding, Limits, Maze, Reason, Report, Route, Solver, Status};

use super::{Group, Item, Questions, Review, json};
use crate::limits::why_stopped;
use crate::reason;
use crate::words::Message;

impl Review {
    /// With a picture of the first thing that fails it.
    pub fn of_maze(maze: &Maze, questions: Questions, limits: Limits) -> Result<(Self, Option<Picture>), Error> {
        let maze = &maze.entered();
        let mut solver = Solver::new(maze).limits(limits);
        let mut report = solver.check(questions.strictness)?;
        if questions.denies_warnings && (questions.wants_all || !report.failed()) {
            solver.complete(&mut report)?;
        }
        let reason = if report.solution().status() == Status::Unreachable { solver.reason()? } else { None };
        let items = items(maze, &report, reason.as_ref(), questions.denies_warnings);
        let caveats = [
            (!report.has_quickest_softlock()).then(|| message!("check-not-quickest")),
            (report.softlock().is_some() && !report.has_every_softlock()).then(|| message!("check-other-ways")),
            report.eased().then(|| message!("check-eased")),
        ];
        let headline = headline(maze, &report, items.iter().any(|item| item.fails));
        let caveats = caveats.into_iter().flatten().collect();
        let mut review = Self { headline, items, caveats, limit: report.limit(), json: ().into() };
        review.json = json::report(&report, reason.as_ref(), review.exit());
        let picture = match (report.unmet().first(), report.softlocks()) {
            _ if !report.failed() => return Ok((review, None)),
            (Some(finding), _) => Picture::finding(maze, finding),
            (None, []) => plain_picture(maze, &report),
            (None, ways) => Picture::softlocks(maze, ways),
        };
        Ok((review, picture.ok()))
    }
}

/// The best route or the lack of one, unless the level has nothing to finish.
pub fn plain_picture(maze: &Maze, report: &Report) -> Result<Picture, Error> {
    match (report.solution().status(), report.time()) {
        (Status::Solved, None) => Ok(Picture::map(&maze.entered())),
        _ => Picture::new(&maze.starting_at(report.solution().start()), report.solution()),
    }
}

fn headline(maze: &Maze, report: &Report, fails: bool) -> Message {
    let entrances = maze.starts().len() as u64;
    let best = match (report.solution().status(), report.time()) {
        (Status::Limit(limit), _) => return why_stopped(limit),
        (Status::Unreachable, _) if entrances > 1 => return message!("check-no-route-from-each"),
        (Status::Unreachable, _) => return message!("check-no-route"),
        (_, Some(time)) if entrances > 1 => message!("check-best-of", time = time, count = entrances),
        (_, Some(time)) => message!("check-best", time = time),
        (_, None) => message!("check-no-goal"),
    };
    match (report.softlocks().len(), report.limit()) {
        (ways @ 1.., _) => message!("check-softlocks", best = best, count = ways as u64),
        _ if !report.unmet().is_empty() => message!("check-unmet", best = best),
        _ if fails => message!("check-denied", best = best),
        (_, Some(limit)) => message!("check-stopped", best = best, stopped = why_stopped(limit)),
        _ if report.time().is_none() && entrances > 1 => message!("check-in-reach-of-entrance"),
        _ if report.time().is_none() => message!("check-in-reach"),
        _ => best,
    }
}

fn items(maze: &Maze, report: &Report, reason: Option<&Reason>, denies_warnings: bool) -> Vec<Item> {
    let way = |start: Cell, route: &Route| (maze.starts().binary_search(&start).unwrap_or(0), route.to_string());
    let of_finding = |group, finding: &Finding| {
        let entrance = finding.start.filter(|_| maze.starts().len() > 1).map(|start| start.to_string());
        let item = Item { cell: finding.cell, detail: entrance, ..Item::new(group, finding.kind, finding) };
        item.shown_by(finding.start.zip(finding.route.as_ref()).map(|(start, route)| way(start, route)))
    };
    let mut items = Vec::from_iter(reason.map(|reason| Item {
        lines: reason::in_words(maze, reason).collect(),
        way: reason.approach().map(|(_, route)| way(report.solution().start(), route)),
        ..Item::new(Group::NoRoute, "no_route", reason)
    }));
    items.extend(report.unmet().iter().map(|finding| of_finding(Group::Unmet, finding)));
    // The reason is that of the first entrance with no route, so it goes under that one.
    if report.unmet().iter().any(|finding| finding.kind == "entrance") && reason.is_some() {
        let reason = items.remove(0);
        let first = items.iter_mut().find(|item| item.kind == "entrance").expect("it was just seen");
        first.lines.extend(reason.lines);
        first.way = reason.way;
    }
    items.extend(report.softlocks().iter().map(|it| {
        let detail = it.route().runs().next_back().map(|(action, _)| action.to_string());
        let item = Item { cell: Some(it.cell()), detail, ..Item::new(Group::SoftLock, "softlock", it) };
        item.shown_by(Some(way(it.start(), it.route())))
    }));
    items.extend(report.warnings().iter().map(|it| Item {
        fails: denies_warnings,
        lines: vec![message!("check-warning", warning = it)],
        ..of_finding(Group::Warning, it)
    }));
    items.extend(report.unreached().into_iter().flatten().map(|thing| Item {
        fails: denies_warnings || maze.metadata().reach_all,
        cell: Some(thing.cell),
        detail: Some(thing.kind.into()),
        ..Item::new(Group::Unreached, "unreached", message!("check-unreached", thing = thing))
    }));
    // That one only counts the things above, which are findings of their own.
    items.iter_mut().filter(|item| item.kind == "reach_all").for_each(|item| item.cell = None);
    items
}
