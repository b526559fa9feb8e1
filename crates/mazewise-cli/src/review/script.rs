//! The review of a level whose rules are a script.

use mazewise::script::{Game, Number, Stop, Walk};
use mazewise::{Cell, Strictness};
use serde_json::{Value, json};

use super::{Group, Item, Questions, Review};
use crate::limits::why_stopped;
use crate::output::{json_field, json_time};
use crate::words::Message;

const MOST_WAYS: usize = 200;

impl Review {
    /// With the quickest way into a soft-lock, if it has one.
    pub fn of_script(game: &Game, questions: Questions) -> Result<(Self, Option<Walk>), Stop> {
        let time = game.solve_time()?;
        let reason = time.is_none().then(|| game.nearest().ok()).flatten().map(|it| it.0);
        let expected = game.source.as_ref().and_then(|source| source.expected);
        let missed =
            expected.filter(|&[least, most]| time.is_some_and(|time| !(least..=most).contains(&time.as_f64())));
        let unmet = missed
            .map(|[least, most]| message!("script-unexpected", least = least.to_string(), most = most.to_string()));
        let (ways, limit) = match time
            .map_or(Ok(Vec::new()), |_| game.softlocks(questions.strictness != Strictness::Strict, MOST_WAYS))
        {
            // A level that has already failed keeps that verdict.
            Err(Stop::Limit(limit, _)) if unmet.is_some() => (Vec::new(), Some(limit)),
            ways => (ways?, None),
        };
        let (way, has_every_way) = (ways.first().cloned(), limit.is_none() && ways.len() < MOST_WAYS);

        let best = |time: Number| message!("check-best", time = time.to_string());
        let headline = match (time, &way) {
            (None, _) => message!("check-no-route"),
            (Some(time), Some(_)) => message!("check-softlocks", best = best(time), count = ways.len()),
            (Some(time), None) if unmet.is_some() => message!("check-unmet", best = best(time)),
            (Some(time), None) => best(time),
        };
        let no_route = || Item::new(Group::NoRoute, "no_route", reason.clone().unwrap_or_else(|| headline.clone()));
        let stuck = |way: &Walk| {
            let item = Item {
                cell: way.end().cell().and_then(on_map),
                ..Item::new(Group::SoftLock, "softlock", game.how_stuck(way))
            };
            item.shown_by(Some((game.start_of(way), way.to_string())))
        };
        let items = [time.is_none().then(no_route), unmet.clone().map(|it| Item::new(Group::Unmet, "time", it))];
        let items = Vec::from_iter(items.into_iter().flatten().chain(ways.iter().map(stuck)));

        let softlock = |way: &Walk| {
            let (end, state) = (way.end(), Value::from_iter(way.end().fields.iter().map(json_field)));
            let message = game.how_stuck(way).english();
            json!({"route": way.to_string(), "time": json_time(Some(end.time)), "cell": end.cell(), "state": state, "message": message})
        };
        let finding = |it: &Message| json!({"kind": "time", "cell": null, "route": null, "message": it.english()});
        let json = json!({
            "passed": items.is_empty(), "solvable": time.is_some(), "time": json_time(time),
            "softlock": way.as_ref().map(softlock), "softlocks": Value::from_iter(ways.iter().map(softlock)),
            "has_quickest_softlock": limit.is_none(), "has_every_softlock": has_every_way,
            "eased": false, "unmet": Value::from_iter(unmet.iter().map(finding)), "warnings": [], "unreached": null,
            "reason": reason.map(|it| json!({"kind": "script", "message": it.english()})),
            "limit": limit.map(|limit| limit.to_string()),
        });
        Ok((
            Self {
                headline,
                items,
                caveats: limit
                    .map(why_stopped)
                    .or((!has_every_way).then(|| message!("check-other-ways")))
                    .into_iter()
                    .collect(),
                limit,
                json,
            },
            way,
        ))
    }
}

pub fn on_map([row, column]: [i64; 2]) -> Option<Cell> {
    Some(Cell::new(row.try_into().ok()?, column.try_into().ok()?))
}
