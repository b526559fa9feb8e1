//! The methods of strings, tuples, dicts and whole numbers.

use mazewise_search::budget::Budget;

use crate::builtin::Builtin::{self, *};
use crate::halt::{Halt, Run};
use crate::value::text::check_classes;
use crate::value::{Container, Value};

/// `None` if the method can't take these. The receiver comes first.
pub(super) fn call(method: Builtin, operands: &[Value], budget: &Budget) -> Run<Option<Value>> {
    let Some((receiver, arguments)) = operands.split_first() else { return Ok(None) };
    if method != Get {
        budget.spend_overhead(receiver.weight() as usize)?;
    }
    if let Some(text) = receiver.as_str() {
        return of_text(method, receiver, &text, arguments, budget);
    }
    let view = |items: Run<Vec<Value>>| Value::sequence(Container::View, items?, budget);
    Ok(Some(match (method, receiver, receiver.container(), arguments) {
        (BitCount, Value::Int(_) | Value::Bool(_), _, []) => {
            Value::Int(receiver.int()?.unsigned_abs().count_ones().into())
        }
        (Index, Value::Sequence(it), Some(Container::Tuple | Container::List), [item]) => {
            Value::Int(it.items.iter().position(|own| own == item).ok_or_else(|| missing(item, receiver))? as i64)
        }
        (Count, Value::Sequence(it), Some(Container::Tuple | Container::List), [item]) => {
            Value::Int(it.items.iter().filter(|&own| own == item).count() as i64)
        }
        (_, Value::Mapping(dict), Some(Container::Dict), _) => match (method, arguments, &dict.entries) {
            (Get, [key] | [key, _], entries) => {
                entries.get(key.as_key(budget)?).or(arguments.get(1)).cloned().unwrap_or(Value::None)
            }
            (Keys, [], entries) => view(Ok(entries.keys().cloned().collect()))?,
            (Values, [], entries) => view(Ok(entries.values().cloned().collect()))?,
            (Items, [], entries) => {
                view(entries.iter().map(|(key, value)| Value::tuple([key.clone(), value.clone()], budget)).collect())?
            }
            _ => return Ok(None),
        },
        _ => return Ok(None),
    }))
}

fn missing(item: &Value, items: &Value) -> Halt {
    fault!("py-not-in", "py-fix-not-in", item = item, items = items)
}

fn of_text(method: Builtin, receiver: &Value, text: &str, arguments: &[Value], budget: &Budget) -> Run<Option<Value>> {
    let has = |is_so: fn(char) -> bool| text.chars().any(is_so);
    let is_all = |is_so: fn(char) -> bool| !text.is_empty() && text.chars().all(is_so);
    if let IsLower | IsUpper | IsAlpha | IsDigit = method {
        check_classes(text)?;
    }
    Ok(Some(match (method, arguments) {
        (Lower, []) => Value::text(&text.to_lowercase(), budget)?,
        (Upper, []) => Value::text(&text.to_uppercase(), budget)?,
        (IsLower, []) => Value::Bool(has(char::is_lowercase) && !has(char::is_uppercase)),
        (IsUpper, []) => Value::Bool(has(char::is_uppercase) && !has(char::is_lowercase)),
        (IsAlpha, []) => Value::Bool(is_all(char::is_alphabetic)),
        (IsDigit, []) => Value::Bool(is_all(char::is_numeric)),
        (Index | Find | Count, [part, bounds @ ..]) if bounds.len() <= 2 => {
            let bound = |nth| bounds.get(nth).unwrap_or(&Value::None);
            let span = receiver.slice([bound(0), bound(1), &Value::None], budget)?;
            let (span, wanted) = (span.str()?, part.str()?);
            if wanted.is_empty() && !bounds.is_empty() {
                return Ok(None);
            }
            let skipped = text.chars().count()
                - receiver.slice([bound(0), &Value::None, &Value::None], budget)?.len().unwrap_or(0);
            Value::Int(match (method, span.find(&*wanted)) {
                (Count, _) => span.matches(&*wanted).count() as i64,
                (_, Some(byte)) => (skipped + span[..byte].chars().count()) as i64,
                (Find, None) => -1,
                _ => return Err(missing(part, receiver)),
            })
        }
        _ => return Ok(None),
    }))
}
