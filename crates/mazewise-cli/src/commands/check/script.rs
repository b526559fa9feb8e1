//! `mazewise check`, for a level whose rules are a script.

use std::io::IsTerminal;

use mazewise::render::Picture;
use mazewise::script::{Game, Number, Showing, Stop, Walk};
use mazewise::{Error, Limits};
use mazewise_core::error::ScriptedLevel;
use serde_json::{Value, json};

use super::{Check, FileVerdict, LevelSource, github, json, text};
use crate::commands::show::drawing;
use crate::commands::solve::script::json_field;
use crate::failure::Exit;
use crate::limits::{kept_growing, stopped};
use crate::output::{abridged, json_time};
use crate::words::said;

impl Check {
    /// `is_alone` says that no other level is being checked.
    pub(super) fn judge_script(
        &self,
        subject: &LevelSource,
        level: &ScriptedLevel,
        limits: Limits,
        is_alone: bool,
    ) -> Result<FileVerdict, Error> {
        let (limit, growing) =
            match Game::of_level(level, limits).and_then(|game| self.verdict(subject, level, &game, is_alone)) {
                Ok(verdict) => return Ok(verdict),
                Err(Stop::Error(error)) => return Err(error),
                Err(Stop::Limit(limit, growing)) => (limit, growing),
            };
        Ok(FileVerdict { notes: growing.iter().map(kept_growing).collect(), ..self.unfinished(subject, limit) })
    }

    fn verdict(
        &self,
        subject: &LevelSource,
        level: &ScriptedLevel,
        game: &Game,
        is_alone: bool,
    ) -> Result<FileVerdict, Stop> {
        let time = game.solve_time()?;
        let reason = time.is_none().then(|| game.nearest().ok()).flatten().map(|it| it.0);
        let expected = level.expected.map(|bits| bits.map(f64::from_bits));
        let missed =
            expected.filter(|&[least, most]| time.is_some_and(|time| !(least..=most).contains(&time.as_f64())));
        let unmet = missed
            .map(|[least, most]| message!("script-unexpected", least = least.to_string(), most = most.to_string()));
        let (way, limit) = match time.map_or(Ok(None), |_| game.softlock(!self.strict)) {
            // A level that has already failed keeps that verdict.
            Err(Stop::Limit(limit, _)) if unmet.is_some() => (None, Some(limit)),
            way => (way?, None),
        };
        let exit = if time.is_none() || way.is_some() || unmet.is_some() { Exit::Failed } else { Exit::Answered };

        let best = |time: Number| say!("check-best", time = time.to_string());
        let (headline, mut lines) = match (time, &way) {
            (None, _) => (say!("check-no-route"), Vec::from_iter(reason.clone().map(said))),
            (Some(time), Some(way)) => {
                let lines = vec![said(game.how_stuck(way)), say!("route", route = abridged(way))];
                (say!("check-softlock", best = best(time)), lines)
            }
            (Some(time), None) => {
                (if unmet.is_some() { say!("check-unmet", best = best(time)) } else { best(time) }, Vec::new())
            }
        };
        lines.extend(unmet.clone().map(said).into_iter().chain(limit.map(stopped)));
        let message = [std::slice::from_ref(&headline), &lines[..]].concat().join("\n");
        let annotations =
            Vec::from_iter((exit == Exit::Failed).then(|| github::command("error", &subject.file, "", &message)));
        if self.json {
            let softlock = |way: &Walk| {
                let (end, state) = (way.end(), Value::from_iter(way.end().fields.iter().map(json_field)));
                let message = game.how_stuck(way).english();
                json!({"route": way.to_string(), "time": json_time(Some(end.time)), "cell": end.cell(), "state": state, "message": message})
            };
            let mut fields = json::blank(subject);
            let finding = |it: &crate::words::Message| json!({"kind": "time", "cell": null, "route": null, "message": it.english()});
            let known = json!({
                "passed": exit == Exit::Answered, "solvable": time.is_some(), "time": json_time(time),
                "softlock": way.as_ref().map(softlock), "softlocks": Value::from_iter(way.iter().map(softlock)),
                "has_quickest_softlock": limit.is_none(), "has_every_softlock": way.is_none() && limit.is_none(), "eased": false,
                "unmet": Value::from_iter(unmet.iter().map(finding)), "limit": limit.map(|limit| limit.to_string()),
                "reason": reason.map(|it| json!({"kind": "script", "message": it.english()})),
            });
            known.as_object().into_iter().flatten().for_each(|(name, value)| fields[name] = value.clone());
            return Ok(FileVerdict::new(exit, format!("{fields}\n"), annotations));
        }
        let mut report = text::block(subject, exit, &headline, lines.into_iter());
        if is_alone && std::io::stdout().is_terminal() && (time.is_none() || way.is_some()) {
            let story = game.story(way.as_ref().map_or(Showing::Best(None), Showing::Stuck));
            report.extend(story.ok().map(|story| format!("\n{}\n", drawing(&Picture::story(story)))));
        }
        Ok(FileVerdict::new(exit, report, annotations))
    }
}
