//! A report for people.

use mazewise::Status;
use mazewise::render::Picture;

use super::{CheckedLevel, LevelSource};
use crate::commands::show::{drawing, plain_picture};
use crate::failure::Exit;
use crate::limits::stopped;
use crate::output::abridged;
use crate::reason;
use crate::words::said;

const MOST_LISTED: usize = 10;

/// One thing to tell: a sentence, and lines that go with it.
pub struct Item {
    pub kind: Severity,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Failure,
    /// It fails the level under `--deny-warnings`.
    Warning,
    Remark,
}

pub fn report(subject: &LevelSource, checked: &CheckedLevel) -> String {
    block(subject, checked.exit, &headline(checked), items(checked).into_iter().flat_map(|item| item.lines))
}

pub fn block(subject: &LevelSource, exit: Exit, headline: &str, lines: impl Iterator<Item = String>) -> String {
    let status = match exit {
        Exit::Answered => "ok   ",
        Exit::Limit => "LIMIT",
        _ => "FAIL ",
    };
    format!("{status} {subject}: {headline}\n{}", String::from_iter(lines.map(|line| format!("      {line}\n"))))
}

pub fn headline(CheckedLevel { report, exit, .. }: &CheckedLevel) -> String {
    let best = match (report.solution().status(), report.time()) {
        (Status::Limit(limit), _) => return stopped(limit),
        (Status::Unreachable, _) => return say!("check-no-route"),
        (_, Some(time)) => say!("check-best", time = time),
        (_, None) => say!("check-no-goal"),
    };
    match (report.softlocks().len(), report.limit()) {
        (ways @ 1.., _) => say!("check-softlocks", best = best, count = ways as u64),
        _ if !report.unmet().is_empty() => say!("check-unmet", best = best),
        _ if *exit == Exit::Failed => say!("check-denied", best = best),
        (_, Some(limit)) => say!("check-stopped", best = best, stopped = stopped(limit)),
        _ if report.time().is_none() => say!("check-in-reach"),
        _ => best,
    }
}

pub fn items(CheckedLevel { loaded, report, reason, .. }: &CheckedLevel) -> Vec<Item> {
    let failure = |lines| Item { kind: Severity::Failure, lines };
    let warning = |line: String| Item { kind: Severity::Warning, lines: vec![line] };
    let remark = |line: String| Item { kind: Severity::Remark, lines: vec![line] };
    let with_route = |sentence, route: Option<_>| {
        failure([sentence].into_iter().chain(route.map(|route| say!("route", route = abridged(route)))).collect())
    };
    let more = |count: usize| (count > MOST_LISTED).then(|| say!("check-more", count = (count - MOST_LISTED) as u64));

    let mut items =
        Vec::from_iter(reason.iter().map(|reason| failure(reason::in_words(&loaded.maze, reason).collect())));
    items.extend(report.unmet().iter().map(|finding| with_route(said(finding), finding.route.as_ref())));
    let ways = report.softlocks();
    for (number, way) in (1..).zip(ways).take(MOST_LISTED) {
        let sentence = if ways.len() > 1 { format!("{number}. {}", said(way)) } else { said(way) };
        items.push(with_route(sentence, Some(way.route())));
    }
    let caveats = [
        more(ways.len()),
        (!report.has_quickest_softlock()).then(|| say!("check-not-quickest")),
        (!ways.is_empty() && !report.has_every_softlock()).then(|| say!("check-other-ways")),
        report.eased().then(|| say!("check-eased")),
    ];
    if let Some(last) = items.last_mut() {
        last.lines.extend(caveats.into_iter().flatten());
    } else {
        items.extend(caveats.into_iter().flatten().map(remark));
    }

    let warnings = report.warnings();
    items.extend(warnings.iter().take(MOST_LISTED).map(|it| warning(say!("check-warning", warning = it))));
    items.extend(more(warnings.len()).map(remark));
    let unreached = report.unreached().unwrap_or_default();
    items.extend(unreached.iter().take(MOST_LISTED).map(|thing| warning(say!("check-unreached", thing = thing))));
    items.extend(more(unreached.len()).map(remark));
    items
}

/// Of the first thing that fails it.
pub fn picture(CheckedLevel { loaded, report, .. }: &CheckedLevel) -> Option<String> {
    let picture = match (report.unmet().first(), report.softlocks()) {
        _ if !report.failed() => return None,
        (Some(finding), _) => Picture::finding(&loaded.maze, finding),
        (None, []) => plain_picture(&loaded.maze, report),
        (None, ways) => Picture::softlocks(&loaded.maze, ways),
    };
    Some(format!("\n{}\n", drawing(&picture.ok()?)))
}
