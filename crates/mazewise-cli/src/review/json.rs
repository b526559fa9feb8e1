//! The fields of `check --json`.

use std::fmt::Display;

use mazewise::{Finding, Reason, Report, SoftLock, Status, Unreached};
use serde_json::{Value, json};

use crate::failure::Exit;
use crate::output::{json_cell, json_time};
use crate::reason;

pub fn report(report: &Report, reason: Option<&Reason>, exit: Exit) -> Value {
    let is_decided = exit != Exit::Limit;
    let is_solved = report.solution().status() == Status::Solved;
    let is_stopped = matches!(report.solution().status(), Status::Limit(_));
    json!({
        "passed": is_decided.then_some(exit == Exit::Answered),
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
        "reason": reason.map(reason::as_json),
        "limit": report.limit().map(|limit| limit.to_string()),
    })
}

/// `field` is `error` or `limit`, and says why there is no verdict.
pub fn unjudged(field: &str, why: &dyn Display) -> Value {
    let mut fields = json!({
        "passed": null, "solvable": null, "time": null, "softlock": null, "softlocks": [],
        "has_quickest_softlock": null, "has_every_softlock": null, "eased": null, "unmet": [], "warnings": [],
        "unreached": null, "reason": null, "limit": null,
    });
    fields[field] = why.to_string().into();
    fields
}

fn softlock(way: &SoftLock) -> Value {
    let (time, [cell, start]) = (json_time(Some(way.time())), [way.cell(), way.start()].map(json_cell));
    json!({"route": way.route().to_string(), "time": time, "cell": cell, "message": way.to_string(), "start": start})
}

fn finding(finding: &Finding) -> Value {
    let (route, [cell, start]) =
        (finding.route.as_ref().map(ToString::to_string), [finding.cell, finding.start].map(|it| it.map(json_cell)));
    json!({"kind": finding.kind, "cell": cell, "route": route, "message": finding.to_string(), "start": start})
}

fn unreached(thing: &Unreached) -> Value {
    json!({"kind": thing.kind, "cell": json_cell(thing.cell), "name": thing.name, "message": thing.to_string()})
}
