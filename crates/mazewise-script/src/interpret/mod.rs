//! Runs a script by walking its tree. This decides what a script means.
//!
//! It runs the top level, the first states of each search, and any state that the compiled code hands back. Generators
//! push: one runs to its end, and gives each item to a closure, which says whether to go on.

mod builtins;
mod methods;
pub(crate) mod objects;

use std::cell::Cell;
use std::rc::Rc;

use mazewise_search::budget::{Budget, Table};

use self::objects::{Frame, Function, Generator, Source};
use crate::builtin::Arguments;
use crate::data::Data;
use crate::halt::{Run, fault};
use crate::map::Map;
use crate::syntax::{Expression, Form, Item, Pattern, Statement, Variable, recursion};
use crate::value::compare::Comparison;
use crate::value::{Container, Value, sets};

/// Recursion by name is refused beforehand. This stops what gets round that, such as a function that is passed itself.
const MOST_CALLS: usize = 100;
/// Enough for one function whose expressions are nested as deeply as they may be.
pub(crate) const STACK_FOR_A_CALL: usize = 256 << 10;

pub(crate) struct Interpreter<'a> {
    pub map: &'a Map,
    pub budget: &'a Budget<'a>,
    depth: Cell<usize>,
}

/// Takes an item, and says whether it wants another.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Value) -> Run<bool>;

enum Flow {
    Onward,
    Break,
    Continue,
    Return(Value),
}

impl<'a> Interpreter<'a> {
    pub fn new(map: &'a Map, budget: &'a Budget<'a>) -> Self {
        Self { map, budget, depth: Cell::new(0) }
    }

    fn deeper<T>(&self, run: impl FnOnce() -> Run<T>) -> Run<T> {
        if self.depth.get() == MOST_CALLS {
            return Err(recursion());
        }
        self.depth.set(self.depth.get() + 1);
        let outcome = stacker::maybe_grow(STACK_FOR_A_CALL, 8 * STACK_FOR_A_CALL, run);
        self.depth.set(self.depth.get() - 1);
        outcome
    }

    /// Runs a frame's code, and gives what it returns.
    pub fn run(&self, frame: &Rc<Frame>, sink: Sink) -> Run<Value> {
        let flow = self.deeper(|| self.block(&frame.code.body, frame, sink));
        if frame.outer.is_some()
            && Rc::strong_count(frame) > 1
            && !matches!(&flow, Ok(Flow::Return(it)) if it.holds_object())
        {
            frame.release_objects();
        }
        Ok(if let Flow::Return(value) = flow? { value } else { Value::None })
    }

    pub fn call(&self, function: &Value, arguments: Arguments<Value>) -> Run<Value> {
        match function.downcast().ok_or_else(|| function.is_not("py-a-function"))? {
            Function::Builtin(builtin) => self.call_builtin(*builtin, arguments),
            Function::Closure { code, outer, defaults, .. } => {
                let slots = code.bind(arguments, defaults, |rest| Value::tuple(rest, self.budget))?;
                self.budget.spend_overhead(4 + slots.len() / 8)?;
                let frame = Rc::new(Frame { code: code.clone(), outer: Some(outer.clone()), slots: slots.into() });
                if code.is_generator {
                    self.generator(Source::Frame(frame))
                } else {
                    self.run(&frame, &mut |_| Ok(true))
                }
            }
            Function::Foreign(foreign) => {
                self.budget.spend_overhead(100)?;
                if !arguments.named.is_empty() {
                    return Err(fault!("py-foreign-named", "py-fix-named"));
                }
                let result = (foreign.call)(arguments.positional.iter().map(Data::of).collect::<Run<_>>()?);
                result.map_err(|message| fault(message, message!("py-fix-foreign")))?.value(&[], self.budget)
            }
        }
    }

    fn generator(&self, source: Source) -> Run<Value> {
        Ok(Value::object(
            "py-value-generator",
            Generator { source: Some(source).into(), _lease: self.budget.lease(512)? },
        ))
    }

    /// Returns whether `sink` took every item.
    pub fn iterate(&self, items: &Value, sink: Sink) -> Run<bool> {
        let Some(generator) = items.downcast::<Generator>() else {
            let length = items.len().ok_or_else(|| items.is_not("py-a-iterable"))?;
            return self.each((0..length).map(|nth| Ok(items.nth(nth))), sink);
        };
        let used = || fault!("py-spent-generator", "py-fix-spent-generator");
        match generator.source.take().ok_or_else(used)? {
            Source::Frame(frame) => {
                let mut goes_on = true;
                self.run(&frame, &mut |item| sink(item).inspect(|&more| goes_on = more))?;
                Ok(goes_on)
            }
            Source::Reversed(items) => {
                self.each((0..items.len().unwrap_or(0)).rev().map(|nth| Ok(items.nth(nth))), sink)
            }
            Source::Enumerate(items, first) => {
                let mut numbers = first..i64::MAX;
                let mut numbered = |item| {
                    let number = numbers.next().ok_or_else(crate::value::arithmetic::overflow)?;
                    sink(Value::tuple([Value::Int(number), item], self.budget)?)
                };
                self.deeper(|| self.iterate(&items, &mut numbered))
            }
            Source::Zip(columns) => {
                let whole =
                    |it: Value| if it.len().is_some() { Ok(it) } else { Value::tuple(self.gather(&it)?, self.budget) };
                let columns = self.deeper(|| columns.into_iter().map(whole).collect::<Run<Vec<_>>>())?;
                let length = columns.iter().filter_map(Value::len).min().unwrap_or(0);
                self.each((0..length).map(|nth| Value::tuple(columns.iter().map(|it| it.nth(nth)), self.budget)), sink)
            }
        }
    }

    fn each(&self, items: impl Iterator<Item = Run<Value>>, sink: Sink) -> Run<bool> {
        for item in items {
            self.budget.spend_overhead(1)?;
            if !sink(item?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn gather(&self, items: &Value) -> Run<Vec<Value>> {
        if let Some(length @ ..=64) = items.len() {
            return Ok((0..length).map(|nth| items.nth(nth)).collect());
        }
        let (mut gathered, mut lease) = (Table::new(self.budget), self.budget.empty_lease());
        self.iterate(items, &mut |item| {
            lease.add(item.uncounted_bytes())?;
            gathered.push(item)?;
            Ok(true)
        })?;
        Ok(gathered.into_vec())
    }

    fn block(&self, statements: &[Statement], frame: &Rc<Frame>, sink: Sink) -> Run<Flow> {
        self.budget.spend_overhead(1 + 2 * statements.len())?;
        for statement in statements {
            match self.statement(statement, frame, sink)? {
                Flow::Onward => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Onward)
    }

    fn statement(&self, statement: &Statement, frame: &Rc<Frame>, sink: Sink) -> Run<Flow> {
        let blame = |it: &Expression| {
            let offset = it.offset;
            move |halt: crate::halt::Halt| halt.at(&frame.code.script, offset)
        };
        let unless_closed = |goes_on| if goes_on { Flow::Onward } else { Flow::Return(Value::None) };
        Ok(match statement {
            Statement::Assign(patterns, value) => {
                let value = self.value(value, frame)?;
                patterns.iter().try_for_each(|pattern| self.assign(pattern, value.clone(), frame))?;
                Flow::Onward
            }
            Statement::If(arms, otherwise) => {
                for (test, body) in arms {
                    if self.test(test, frame)? {
                        return self.block(body, frame, sink);
                    }
                }
                self.block(otherwise, frame, sink)?
            }
            Statement::While(test, body, otherwise) => {
                while self.test(test, frame)? {
                    match self.block(body, frame, sink)? {
                        Flow::Onward | Flow::Continue => {}
                        Flow::Break => return Ok(Flow::Onward),
                        flow => return Ok(flow),
                    }
                }
                self.block(otherwise, frame, sink)?
            }
            Statement::For(pattern, items, body, otherwise) => {
                let mut flow = Flow::Onward;
                let mut turn = |item| {
                    self.assign(pattern, item, frame)?;
                    flow = self.block(body, frame, sink)?;
                    Ok(matches!(flow, Flow::Onward | Flow::Continue))
                };
                self.iterate(&self.value(items, frame)?, &mut turn).map_err(blame(items))?;
                match flow {
                    Flow::Onward | Flow::Continue => self.block(otherwise, frame, sink)?,
                    Flow::Break => Flow::Onward,
                    flow => flow,
                }
            }
            Statement::Break => Flow::Break,
            Statement::Continue => Flow::Continue,
            Statement::Return(value) => Flow::Return(self.value(value, frame)?),
            Statement::Yield(value) => unless_closed(sink(self.value(value, frame)?).map_err(blame(value))?),
            Statement::YieldFrom(items) => {
                unless_closed(self.iterate(&self.value(items, frame)?, sink).map_err(blame(items))?)
            }
            Statement::Assert(test) if self.test(test, frame)? => Flow::Onward,
            Statement::Assert(test) => {
                return Err(blame(test)(fault!("py-assertion", "py-fix-assertion")));
            }
        })
    }

    fn assign(&self, pattern: &Pattern, value: Value, frame: &Frame) -> Run<()> {
        let (parts, star, offset) = match pattern {
            Pattern::Slot(slot) => {
                frame.set(*slot, value);
                return Ok(());
            }
            Pattern::Unpack(parts, star, offset) => (parts, *star, *offset),
        };
        if let (None, Some(items)) = (star, value.items_of(Container::Tuple).filter(|items| items.len() == parts.len()))
        {
            return parts.iter().zip(items).try_for_each(|(part, item)| self.assign(part, item.clone(), frame));
        }
        let unpacked = self.gather(&value).and_then(|mut items| {
            if let Some(star) = star.filter(|_| items.len() + 1 >= parts.len()) {
                let rest = items.drain(star..star + items.len() + 1 - parts.len()).collect();
                items.insert(star, Value::sequence(Container::List, rest, self.budget)?);
            }
            let message =
                || message!("py-unpack", value = &value, items = items.len() as u64, names = parts.len() as u64);
            if items.len() == parts.len() { Ok(items) } else { Err(fault(message(), message!("py-fix-unpack"))) }
        });
        let items = unpacked.map_err(|halt| halt.at(&frame.code.script, offset))?;
        parts.iter().zip(items).try_for_each(|(part, item)| self.assign(part, item, frame))
    }

    fn test(&self, expression: &Expression, frame: &Rc<Frame>) -> Run<bool> {
        self.value(expression, frame)?.truth().map_err(|halt| halt.at(&frame.code.script, expression.offset))
    }

    fn value(&self, expression: &Expression, frame: &Rc<Frame>) -> Run<Value> {
        self.form(&expression.form, frame).map_err(|halt| halt.at(&frame.code.script, expression.offset))
    }

    fn form(&self, form: &Form, frame: &Rc<Frame>) -> Run<Value> {
        match form {
            Form::Constant(value) => Ok(value.clone()),
            &Form::Variable(Variable { levels, slot }) => {
                let owner = frame.enclosing(levels);
                owner
                    .get(slot)
                    .ok_or_else(|| fault!("py-unassigned", "py-fix-unassigned", name = &*owner.code.variables[slot]))
            }
            Form::Display(Container::Set, items) => sets::of(self.items(items, frame)?, self.budget),
            Form::Display(kind, items) => Value::sequence(*kind, self.items(items, frame)?, self.budget),
            Form::Apply(operation, operands) => match &operands[..] {
                [one, other] => self.apply(operation, &[self.value(one, frame)?, self.value(other, frame)?]),
                _ => self.apply(operation, &operands.iter().map(|it| self.value(it, frame)).collect::<Run<Vec<_>>>()?),
            },
            Form::Compare(first, links) => {
                let mut left = self.value(first, frame)?;
                for (comparison, right) in links {
                    let right = self.value(right, frame)?;
                    let holds = match comparison {
                        Comparison::In | Comparison::NotIn if right.downcast::<Generator>().is_some() => {
                            let mut differs = |item| Comparison::NotEqual.holds(&left, &item, self.budget);
                            self.iterate(&right, &mut differs)? == (*comparison == Comparison::NotIn)
                        }
                        _ => comparison.holds(&left, &right, self.budget)?,
                    };
                    if !holds {
                        return Ok(Value::Bool(false));
                    }
                    left = right;
                }
                Ok(Value::Bool(true))
            }
            Form::ShortCircuit { goes_on_while, operands } => {
                let mut value = self.value(&operands[0], frame)?;
                for operand in &operands[1..] {
                    if value.truth()? != *goes_on_while {
                        break;
                    }
                    value = self.value(operand, frame)?;
                }
                Ok(value)
            }
            Form::Not(operand) => Ok(Value::Bool(!self.test(operand, frame)?)),
            Form::Choose(parts) => self.value(&parts[if self.test(&parts[0], frame)? { 1 } else { 2 }], frame),
            Form::Call(function, items, named) => {
                let (function, positional) = (self.value(function, frame)?, self.items(items, frame)?);
                let named =
                    named.iter().map(|(name, it)| Ok((name.as_str(), self.value(it, frame)?))).collect::<Run<_>>()?;
                self.call(&function, Arguments { positional, named })
            }
            Form::Function(code, defaults) => {
                let defaults =
                    defaults.iter().map(|(slot, it)| Ok((*slot, self.value(it, frame)?))).collect::<Run<_>>()?;
                let lease = self.budget.lease(256 + 64 * frame.code.variables.len())?;
                Ok(Value::object(
                    "py-value-function",
                    Function::Closure { code: code.clone(), outer: frame.clone(), defaults, _lease: lease },
                ))
            }
            Form::Walrus(slot, value) => self.value(value, frame).inspect(|value| frame.set(*slot, value.clone())),
        }
    }

    fn items(&self, items: &[Item], frame: &Rc<Frame>) -> Run<Vec<Value>> {
        self.budget.spend_overhead(items.len())?;
        let mut values = Vec::with_capacity(items.len());
        for Item { is_starred, value } in items {
            match (is_starred, self.value(value, frame)?) {
                (false, value) => values.push(value),
                (true, starred) => {
                    values.extend(self.gather(&starred)?);
                    drop(self.budget.lease(2 * size_of_val(&*values))?);
                }
            }
        }
        Ok(values)
    }
}
