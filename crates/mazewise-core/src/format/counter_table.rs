//! Counters and needs, as a level writes them.

use super::level_keys::{COUNTER, home_of};
use super::toml_value::Value;
use crate::error::Error;
use crate::maze::{Counter, Need};

pub(super) fn read_counter(value: Value) -> Result<Counter, Error> {
    if value.as_table().is_none() {
        // A key of the level that is written below `[counters]` lands here.
        let misplaced =
            |error: Error| home_of(value.name).map_or(error.clone(), |help| value.error(error.cause(), help));
        return value.whole().map(Counter::new).map_err(misplaced);
    }
    value.table(&COUNTER)?;
    let min = value.optional("min", Value::whole)?.unwrap_or(0);
    Ok(Counter {
        start: value.optional("start", Value::whole)?.unwrap_or(min),
        min,
        max: value.optional("max", Value::whole)?,
        fades: value.optional("fades", Value::flag)?.unwrap_or(false),
        pace: value.optional("pace", Value::whole)?,
    })
}

pub(super) fn read_needs<'a>(table: Value<'a>) -> Result<Vec<(&'a str, Need)>, Error> {
    table.by_counter()?.map(|value| Ok((value.name, read_need(value)?))).collect()
}

fn read_need(value: Value) -> Result<Need, Error> {
    let expected = || value.expected_number(message!("level-want-need"));
    if value.as_str().is_some_and(|word| word.trim().eq_ignore_ascii_case("all")) {
        return Ok(Need::All);
    }
    if !value.is_list() {
        return value.whole().map(Need::AtLeast).map_err(|_| expected());
    }
    match value.items("")?.take(3).map(Value::whole).collect::<Result<Vec<_>, _>>()?[..] {
        [low, high] if low <= high => Ok(Need::Between(low, high)),
        [low, high] => Err(value.expected(message!("level-want-lower-first", high = high, low = low))),
        _ => Err(expected()),
    }
}
