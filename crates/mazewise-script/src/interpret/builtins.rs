//! What each operation and each given function does.

use std::cmp::Ordering;

use super::Interpreter;
use super::objects::Source;
use crate::builtin::{Arguments, Builtin};
use crate::halt::Run;
use crate::syntax::Operation;
use crate::value::Record;
use crate::value::arithmetic::{Operator, hypot, overflow};
use crate::value::compare::exactly_whole;
use crate::value::{Container, Range, Value, sets};

impl Interpreter<'_> {
    pub fn apply(&self, operation: &Operation, operands: &[Value]) -> Run<Value> {
        let budget = self.budget;
        budget.spend_overhead(1)?;
        match (operation, operands) {
            (Operation::Update(_), [left, _]) if left.container().is_some_and(|kind| kind != Container::Tuple) => {
                Err(fault!("py-in-place", "py-fix-in-place", left = left))
            }
            (Operation::Binary(operator) | Operation::Update(operator), [left, right]) => {
                operator.apply(left, right, budget)
            }
            (Operation::Negate, [Value::Float(number)]) => Ok(Value::Float(-number)),
            (Operation::Negate, [number]) => number.int()?.checked_neg().map(Value::Int).ok_or_else(overflow),
            (Operation::Compare(comparison), [left, right]) => comparison.holds(left, right, budget).map(Value::Bool),
            (Operation::Index { is_literal }, [items, index]) => items.index(index, *is_literal, budget),
            (Operation::Slice, [items, start, stop, step]) => items.slice([start, stop, step], budget),
            (Operation::Attribute(name), [object]) => self.attribute(object, name),
            (Operation::Call(builtin), _) => self.builtin(*builtin, operands),
            _ => unreachable!("each operation is parsed with its own number of operands"),
        }
    }

    fn attribute(&self, object: &Value, name: &str) -> Run<Value> {
        if object.container() == Some(Container::Array) && name == "shape" {
            let parts = std::iter::successors(Some(object), |part| part.items_of(Container::Array)?.first());
            return Value::tuple(parts.filter_map(|part| Some(Value::Int(part.len()? as i64))), self.budget);
        }
        let found = object.downcast::<Record>().and_then(|record| record.0.iter().find(|(own, _)| own == name));
        found
            .map(|(_, value)| value.clone())
            .ok_or_else(|| fault!("py-no-attribute", "py-fix-no-attribute", object = object, name = name))
    }

    pub(super) fn call_builtin(&self, builtin: Builtin, mut arguments: Arguments<Value>) -> Run<Value> {
        if builtin == Builtin::Dict && !arguments.named.is_empty() {
            let named = arguments.named.drain(..).map(|(name, value)| Ok((Value::text(name, self.budget)?, value)));
            let named = Value::dict(named.collect::<Run<Vec<_>>>()?, self.budget)?;
            return Operator::Or.apply(&self.builtin(builtin, &arguments.positional)?, &named, self.budget);
        }
        match (builtin, &arguments.positional[..], arguments.named.is_empty()) {
            (Builtin::At | Builtin::Inside, operands @ [_, _], true) => self.builtin(builtin, operands),
            _ => self.builtin(builtin, &builtin.arrange(arguments, |value| value)?),
        }
    }

    /// The operands are as [`Builtin::arrange`] leaves them.
    fn builtin(&self, builtin: Builtin, operands: &[Value]) -> Run<Value> {
        use Builtin::*;
        let (budget, map) = (self.budget, self.map);
        Ok(match (builtin, operands) {
            (At, [row, column]) => map.at(row.int()?, column.int()?),
            (Inside, [row, column]) => Value::Bool(map.is_inside(row.int()?, column.int()?)),
            (FindAll, [symbols]) => map.find_all(symbols, budget)?,
            (FindCell, [symbols]) => match map.find_all(symbols, budget)? {
                cells if cells.truth()? => cells.nth(0),
                _ => return Err(fault!("py-not-on-map", "py-fix-not-on-map", symbols = symbols)),
            },
            (Move, _) => Value::sequence(Container::Move, operands.into(), budget)?,
            (Abs, [Value::Float(number)]) => Value::Float(number.abs()),
            (Abs, [number]) => Value::Int(number.int()?.checked_abs().ok_or_else(overflow)?),
            (All | Any, [items]) => {
                let goes_on_while = builtin == All;
                Value::Bool(self.iterate(items, &mut |item| Ok(item.truth()? == goes_on_while))? == goes_on_while)
            }
            (Bool, [value]) => Value::Bool(value.truth()?),
            (Chr, [code]) => {
                let symbol = code.int()?.try_into().ok().and_then(char::from_u32);
                Value::Char(symbol.ok_or_else(|| code.is_not("py-a-code"))?)
            }
            (Ord, [Value::Char(symbol)]) => Value::Int(u32::from(*symbol).into()),
            (Ord, [other]) => return Err(other.is_not("py-a-symbol")),
            (Divmod, [one, other]) => {
                let parts = [Operator::FloorDivide, Operator::Remainder].map(|it| it.apply(one, other, budget));
                Value::tuple(parts.into_iter().collect::<Run<Vec<_>>>()?, budget)?
            }
            (Float, [value]) => {
                Value::Float(if value.as_str().is_some() { parsed(value, "py-a-number")? } else { value.float()? })
            }
            (Int, [text]) if text.as_str().is_some() => Value::Int(parsed(text, "py-a-numeral")?),
            (Int, [text, base]) if (2..=36).contains(&base.int()?) => Value::Int(
                i64::from_str_radix(text.str()?.trim(), base.int()? as u32)
                    .map_err(|_| text.is_not("py-a-numeral-in-base"))?,
            ),
            (Int | Floor | Ceil, [Value::Float(number)]) => {
                let rounded = if builtin == Int {
                    number.trunc()
                } else if builtin == Floor {
                    number.floor()
                } else {
                    number.ceil()
                };
                Value::Int(exactly_whole(rounded).ok_or_else(overflow)?)
            }
            (Int | Floor | Ceil, [number]) => Value::Int(number.int()?),
            (Len, [items]) => Value::Int(items.len().ok_or_else(|| items.is_not("py-a-sized"))? as i64),
            (Range, [stop]) => Value::Range(self::Range::new(0, stop.int()?, 1)?.into()),
            (Range, [start, stop]) => Value::Range(self::Range::new(start.int()?, stop.int()?, 1)?.into()),
            (Range, [start, stop, step]) => {
                Value::Range(self::Range::new(start.int()?, stop.int()?, step.int()?)?.into())
            }
            (Tuple | List | Set | Dict, []) => self.builtin(builtin, &[Value::tuple([], budget)?])?,
            (Tuple, [items]) => Value::tuple(self.gather(items)?, budget)?,
            (List, [items]) => Value::sequence(Container::List, self.gather(items)?, budget)?,
            (Set, [Value::Mapping(mapping)]) => sets::copy(mapping, budget)?,
            (Set, [items]) => sets::of(self.gather(items)?, budget)?,
            (Dict, [dict]) if dict.container() == Some(Container::Dict) => dict.clone(),
            (Dict, [pairs]) => {
                let pair = |item: Value| {
                    if item.len() == Some(2) { Ok((item.nth(0), item.nth(1))) } else { Err(item.is_not("py-a-pair")) }
                };
                Value::dict(self.gather(pairs)?.into_iter().map(pair).collect::<Run<Vec<_>>>()?, budget)?
            }
            (Enumerate, [items, start]) => self.generator(Source::Enumerate(items.clone(), start.int()?))?,
            (Zip, columns) => self.generator(Source::Zip(columns.into()))?,
            (Reversed, [items]) if items.len().is_some() && items.container() != Some(Container::Set) => {
                self.generator(Source::Reversed(items.clone()))?
            }
            (Sum, [items, start]) if start.as_str().is_none() => {
                let mut sum = start.clone();
                self.iterate(items, &mut |item| {
                    sum = Operator::Add.apply(&sum, &item, budget)?;
                    Ok(true)
                })?;
                sum
            }
            (Min | Max, [key, has_default, default, items @ ..]) => {
                let items =
                    if let [items] = items { items.clone() } else { Value::tuple(items.iter().cloned(), budget)? };
                let best =
                    self.extreme(&items, key, if builtin == Min { Ordering::Less } else { Ordering::Greater })?;
                let empty = || fault!("py-no-items", "py-fix-no-items", function = builtin.name());
                best.or((*has_default == Value::Bool(true)).then(|| default.clone())).ok_or_else(empty)?
            }
            (Sorted, [items, key, reverse]) => self.sorted(items, key, reverse.truth()?)?,
            (Sqrt, [number]) if number.float()? < 0.0 => return Err(number.is_not("py-a-square")),
            (Sqrt, [number]) => Value::Float(number.float()?.sqrt()),
            (Exp, [number]) => match number.float()? {
                exponent if exponent.is_finite() && exponent.exp().is_infinite() => {
                    return Err(fault!("py-exp", "py-fix-exp", exponent = exponent.to_string()));
                }
                exponent => Value::Float(exponent.exp()),
            },
            (Hypot, sides) => Value::Float(hypot(&sides.iter().map(Value::float).collect::<Run<Vec<_>>>()?)),
            (IsNan, [number]) => Value::Bool(number.float()?.is_nan()),
            (IsInf, [number]) => Value::Bool(number.float()?.is_infinite()),
            (IsFinite, [number]) => Value::Bool(number.float()?.is_finite()),
            _ => match super::methods::call(builtin, operands, budget)? {
                Some(result) => result,
                None => {
                    let given = Value::tuple(operands.iter().cloned(), budget)?;
                    return Err(fault!(
                        "py-cannot-take",
                        "py-fix-cannot-take",
                        function = builtin.name(),
                        given = &given
                    ));
                }
            },
        })
    }

    fn rank(&self, item: &Value, key: &Value) -> Run<Value> {
        let rank = if *key == Value::None { item.clone() } else { self.call(key, vec![item.clone()].into())? };
        self.budget.spend_overhead(rank.weight() as usize)?;
        Ok(rank)
    }

    /// Of those that tie, the first.
    fn extreme(&self, items: &Value, key: &Value, better: Ordering) -> Run<Option<Value>> {
        let mut best: Option<(Value, Value)> = None;
        self.iterate(items, &mut |item| {
            let rank = self.rank(&item, key)?;
            if best.as_ref().map_or(Ok(true), |(least, _)| Run::Ok(rank.order(least)? == Some(better)))? {
                best = Some((rank, item));
            }
            Ok(true)
        })?;
        Ok(best.map(|(_, item)| item))
    }

    fn sorted(&self, items: &Value, key: &Value, is_reversed: bool) -> Run<Value> {
        let items = self.gather(items)?;
        let mut lease = self.budget.lease(3 * size_of_val(&*items))?;
        let mut ranked = Vec::new();
        for item in items {
            let rank = self.rank(&item, key)?;
            lease.add(rank.uncounted_bytes())?;
            ranked.push((rank, item));
        }
        let later = if is_reversed { Ordering::Less } else { Ordering::Greater };
        let sorted = self.merge_sort(ranked, later)?;
        Value::sequence(Container::List, sorted.into_iter().map(|(_, item)| item).collect(), self.budget)
    }

    /// The standard library's sort can't be stopped by an error or by the time limit.
    fn merge_sort(&self, mut items: Vec<(Value, Value)>, later: Ordering) -> Run<Vec<(Value, Value)>> {
        if items.len() < 2 {
            return Ok(items);
        }
        let mut right = self.merge_sort(items.split_off(items.len() / 2), later)?.into_iter().peekable();
        let mut merged = Vec::new();
        for item in self.merge_sort(items, later)? {
            while let Some((rank, _)) = right.peek() {
                self.budget.spend_overhead(rank.weight() as usize)?;
                if item.0.order(rank)?.ok_or_else(|| fault!("py-nan", "py-fix-nan"))? != later {
                    break;
                }
                merged.extend(right.next());
            }
            merged.push(item);
        }
        merged.extend(right);
        Ok(merged)
    }
}

fn parsed<T: std::str::FromStr>(text: &Value, wanted: &'static str) -> Run<T> {
    let refusal = || fault!("py-is-not", "py-fix-digits", value = text, wanted = message!(wanted));
    text.str()?.trim().parse().map_err(|_| refusal())
}
