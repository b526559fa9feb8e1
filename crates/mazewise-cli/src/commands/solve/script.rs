//! `mazewise solve`, for a script.

use std::io::{self, IsTerminal, Write};

use mazewise::script::{Data, Game, Number, Walk};
use serde_json::{Value, json};

use super::{Solve, write_table};
use crate::failure::{Exit, Failure};
use crate::input::check_none_given;
use crate::output::{json_field, json_time, note, stdout};
use crate::words::said;

impl Solve {
    /// `spell` gives the answer's line.
    pub(super) fn solve_script(&self, game: &Game, spell: impl Fn(Option<Number>) -> String) -> Result<Exit, Failure> {
        let has_order = self.first.as_ref().is_some_and(|order| !order.is_empty());
        check_none_given(&[(&say!("use-near-flags"), self.near.is_given()), (&say!("use-first-order"), has_order)])?;
        let (walk, counts) = match () {
            () if self.count || self.first.is_some() => match game.all_best()? {
                Some(all) => (Some(all.first), (all.count.to_string(), all.cells)),
                None => (None, ("0".into(), 0)),
            },
            () if self.json || self.explain => (game.solve()?, Default::default()),
            () => (None, Default::default()),
        };
        let is_plain = !(self.json || self.explain || self.count || self.first.is_some());
        let time = if is_plain { game.solve_time()? } else { walk.as_ref().map(|walk| walk.end().time) };
        // It takes another search, which a judge or a script that times us doesn't want.
        let wants_reason = time.is_none() && (self.explain || self.json || io::stderr().is_terminal());
        let reason = wants_reason.then(|| game.nearest().ok()).flatten().map(|it| it.0);
        let mut out = stdout();
        if self.json {
            write!(
                out,
                r#"{{"status":"{}","time":{},"#,
                if time.is_some() { "solved" } else { "unreachable" },
                json_time(time)
            )?;
            write_walk(&mut out, game, walk.as_ref(), self.steps)?;
            if self.count {
                write!(out, r#","routes":"{}","best_cells":{}"#, counts.0, counts.1)?;
            }
            reason.iter().try_for_each(|it| {
                write!(out, r#","reason":{}"#, json!({"kind": "script", "message": it.english()}))
            })?;
            writeln!(out, "}}")?;
            return Ok(out.flush().map(|()| Exit::Answered)?);
        }
        writeln!(out, "{}", spell(time))?;
        if self.count {
            writeln!(out, "{}", say!("best-routes", count = counts.0, cells = counts.1 as u64))?;
        }
        if let Some(walk) = walk.as_ref().filter(|_| self.explain || self.first.is_some()) {
            writeln!(out, "{}", say!("route", route = walk.to_string()))?;
        }
        if let Some(walk) = walk.as_ref().filter(|_| self.explain) {
            writeln!(out, "{}", say!("cells-from-zero"))?;
            let cell =
                |cell: Option<[i64; 2]>| cell.map_or_else(String::new, |[row, column]| format!("[{row}, {column}]"));
            let rows = Vec::from_iter(walk.steps.iter().map(|turn| (turn.time.to_string(), cell(turn.cell()), turn)));
            write_table(&mut out, &rows, |turn| said(game.telling(turn)))?;
        }
        if let Some(reason) = reason.map(said) {
            if self.explain { writeln!(out, "{reason}")? } else { note(reason) }
        }
        Ok(out.flush().map(|()| Exit::Answered)?)
    }
}

/// The JSON's fields for a route. They are written a state at a time, since there can be millions.
pub fn write_walk(out: &mut impl Write, game: &Game, walk: Option<&Walk>, with_steps: bool) -> io::Result<()> {
    write!(out, r#""fields":{},"route":{}"#, json!(game.field_names()), json!(walk.map(Walk::to_string)))?;
    let Some(walk) = walk else { return write!(out, r#","path":null,"states":null"#) };
    let mut list = |name: &str, items: &mut dyn Iterator<Item = Value>| {
        write!(out, r#","{name}":["#)?;
        items.enumerate().try_for_each(|(nth, item)| write!(out, "{}{item}", if nth > 0 { "," } else { "" }))?;
        write!(out, "]")
    };
    let state = |fields: &[Data]| Value::from_iter(fields.iter().map(json_field));
    let turns = || walk.steps.iter();
    let moved = walk.steps.chunk_by(|one, next| one.cell() == next.cell());
    list("path", &mut moved.filter_map(|run| run[0].cell()).map(Value::from))?;
    list("states", &mut turns().map(|turn| state(&turn.fields)))?;
    if with_steps {
        let step = |turn: &mazewise::script::Turn| {
            let action = Some(&turn.name).filter(|name| !name.is_empty());
            json!({"action": action, "time": json_time(Some(turn.time)), "cell": turn.cell(), "state": state(&turn.fields)})
        };
        list("steps", &mut turns().map(step))?;
    }
    Ok(())
}
