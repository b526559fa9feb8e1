//! A report for scripts.

use std::fmt::Display;

use mazewise::{Finding, SoftLock, Status, Unreached};
use serde_json::{Value, json};

use super::{CheckedLevel, LevelSource};
use crate::failure::Exit;
use crate::output::{json_cell, json_time};
use crate::reason;

pub fn report(subject: &LevelSource, CheckedLevel { report, reason, exit, .. }: &CheckedLevel) -> Value {
    let is_decided = *exit != Exit::Limit;
    let is_solved = report.solution().status() == Status::Solved;
    let is_stopped = matches!(report.solution().status(), Status::Limit(_));
    json!({
        "file": subject.file.to_string_lossy(), "level": subject.level,
        "passed": is_decided.then_some(*exit == Exit::Answered),
        "solvable": (is_decided && !is_stopped).then_some(is_solved),
        "time": json_time(report.time()),
        "softlock": report.softlock().map(softlock),
        "softlocks": Value::from_iter(report.softlocks().iter().map(softlock)),
        "has_quickest_softlock": report.has_quickest_softlock(),
        "has_every_softlock": report.has_every_softlock(),
        "eased": report.eased(),
        "unmet": Value::from_iter(report.unmet().iter().map(finding)),
        "warnings": Value::from_iter(report.warnings().iter().map(finding)),
        "unreached": report.unreached().map(|things| Value::from_iter(things.iter().map(unreached))),
        "reason": reason.as_ref().map(reason::as_json),
        "limit": report.limit().map(|limit| limit.to_string()),
    })
}

/// `field` is `error` or `limit`, and says why there is no verdict.
pub fn unjudged(subject: &LevelSource, field: &str, why: &dyn Display) -> Value {
    let mut fields = blank(subject);
    fields[field] = why.to_string().into();
    fields
}

/// Every field, with nothing known.
pub fn blank(subject: &LevelSource) -> Value {
    json!({
        "file": subject.file.to_string_lossy(), "level": subject.level, "passed": null, "solvable": null, "time": null, "softlock": null, "softlocks": [],
        "has_quickest_softlock": null, "has_every_softlock": null, "eased": null, "unmet": [], "warnings": [],
        "unreached": null, "reason": null, "limit": null,
    })
}

fn softlock(way: &SoftLock) -> Value {
    let (time, cell) = (json_time(Some(way.time())), json_cell(way.cell()));
    json!({"route": way.route().to_string(), "time": time, "cell": cell, "message": way.to_string()})
}

fn finding(finding: &Finding) -> Value {
    let route = finding.route.as_ref().map(ToString::to_string);
    json!({"kind": finding.kind, "cell": finding.cell.map(json_cell), "route": route, "message": finding.to_string()})
}

fn unreached(thing: &Unreached) -> Value {
    json!({"kind": thing.kind, "cell": json_cell(thing.cell), "name": thing.name, "message": thing.to_string()})
}
