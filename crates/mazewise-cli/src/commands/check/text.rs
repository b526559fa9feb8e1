//! A report for people.

use std::path::Path;

use mazewise::Status;
use mazewise::render::Picture;

use super::Checked;
use crate::commands::show::{drawing, plain_picture};
use crate::failure::Exit;
use crate::limits::stopped;
use crate::output::{abridged, shown};
use crate::reason;

const MOST_LISTED: usize = 10;
const EASED: &str = "soft-locks were judged without pulses, patrols, timed traps, fire or a limit on energy, \
    since there are too many states with them";

/// One thing to tell: a sentence, and lines that go with it.
pub struct Item {
    pub is_failure: bool,
    pub lines: Vec<String>,
}

pub fn report(file: &Path, checked: &Checked) -> String {
    let status = match checked.exit {
        Exit::Answered => "ok   ",
        Exit::Limit => "LIMIT",
        _ => "FAIL ",
    };
    let details = items(checked).into_iter().flat_map(|item| item.lines).map(|line| format!("      {line}\n"));
    format!("{status} {}: {}\n{}", shown(file), headline(checked), String::from_iter(details))
}

pub fn headline(Checked { report, exit, .. }: &Checked) -> String {
    let best = match (report.solution().status(), report.time()) {
        (Status::Limit(limit), _) => return stopped(limit).into(),
        (Status::Unreachable, _) => return "can't be finished".into(),
        (_, Some(time)) => format!("best time {time}"),
        (_, None) => "it has no goal".into(),
    };
    match (report.softlocks().len(), report.limit()) {
        (1, _) => format!("{best}, but it has a soft-lock"),
        (ways @ 2.., _) => format!("{best}, but it has {ways} ways into a soft-lock"),
        _ if !report.unmet().is_empty() => format!("{best}, but it isn't what it expects"),
        _ if *exit == Exit::Failed => format!("{best}, but it has a warning"),
        (_, Some(limit)) => format!("{best}; the rest of the check {}", stopped(limit)),
        _ if report.time().is_none() => "everything is in reach".into(),
        _ => best,
    }
}

pub fn items(Checked { loaded, report, reason, .. }: &Checked) -> Vec<Item> {
    let failure = |lines| Item { is_failure: true, lines };
    let remark = |line: String| Item { is_failure: false, lines: vec![line] };
    let with_route = |sentence, route: Option<_>| {
        failure([sentence].into_iter().chain(route.map(|route| format!("route: {}", abridged(route)))).collect())
    };
    let more =
        |count: usize| (count > MOST_LISTED).then(|| format!("and {} more; --json lists all", count - MOST_LISTED));

    let mut items =
        Vec::from_iter(reason.iter().map(|reason| failure(reason::in_words(&loaded.maze, reason).collect())));
    items.extend(report.unmet().iter().map(|finding| with_route(finding.to_string(), finding.route.as_ref())));
    let ways = report.softlocks();
    for (number, way) in (1..).zip(ways).take(MOST_LISTED) {
        let sentence = if ways.len() > 1 { format!("{number}. {way}") } else { way.to_string() };
        items.push(with_route(sentence, Some(way.route())));
    }
    let caveats = [
        more(ways.len()),
        (!report.has_quickest_softlock()).then(|| "the first way may not be the quickest".into()),
        (!ways.is_empty() && !report.has_every_softlock()).then(|| "there may be other ways".into()),
        report.is_eased().then(|| EASED.into()),
    ];
    if let Some(last) = items.last_mut() {
        last.lines.extend(caveats.into_iter().flatten());
    } else {
        items.extend(caveats.into_iter().flatten().map(remark));
    }

    items.extend(report.warnings().iter().map(|warning| remark(format!("warning: {warning}"))));
    let unreached = report.unreached().unwrap_or_default();
    items.extend(unreached.iter().take(MOST_LISTED).map(|thing| remark(format!("never reached: {thing}"))));
    items.extend(more(unreached.len()).map(remark));
    items
}

/// Of the first thing that fails it.
pub fn picture(Checked { loaded, report, .. }: &Checked) -> Option<String> {
    let picture = match (report.unmet().first(), report.softlocks()) {
        _ if !report.failed() => return None,
        (Some(finding), _) => Picture::finding(&loaded.maze, finding),
        (None, []) => plain_picture(&loaded.maze, report),
        (None, ways) => Picture::softlocks(&loaded.maze, ways),
    };
    Some(format!("\n{}\n", drawing(&picture.ok()?)))
}
