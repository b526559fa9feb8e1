//! Walks a function's tree as the interpreter does, but with terms for values. Every call is inlined.

use std::rc::Rc;

use super::graph::{Node, TRUE};
use super::paths::Target;
use super::term::{Activation, Closure, MOST_ITEMS, Scope, Source, Term};
use super::{Path, Specialiser};
use crate::builtin::Arguments;
use crate::interpret::STACK_FOR_A_CALL;
use crate::interpret::objects::Function;
use crate::syntax::{Expression, Form, Item, Operation, Pattern, Statement, Variable};
use crate::value::compare::Comparison;
use crate::value::{Container, Value};

const MOST_CALLS: usize = 50;

/// Takes each item of a loop.
pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(&mut Specialiser<'a>, Term) -> Path<()>;

#[derive(Clone, Copy)]
struct Context<'c> {
    call: &'c Rc<Activation>,
    on_return: Target,
    on_break: Target,
    on_continue: Target,
}

impl<'a> Specialiser<'a> {
    pub fn call(&mut self, function: &Term, arguments: Arguments<Term>) -> Path<Term> {
        let closure = match (function, function.known().and_then(Value::downcast)) {
            (Term::Closure(closure), _) => closure.clone(),
            (_, Some(Function::Closure { code, outer, defaults, .. })) => {
                let defaults = defaults.iter().map(|(slot, value)| (*slot, Term::Known(value.clone()))).collect();
                Closure { code: code.clone(), outer: Scope::Finished(outer.clone()), defaults }.into()
            }
            (_, Some(&Function::Builtin(builtin))) => {
                let operands = self.or_bail(builtin.arrange(arguments, Term::Known))?;
                return self.apply(&Operation::Call(builtin), operands);
            }
            _ => return self.bail(),
        };
        let slots = closure.code.bind(arguments, &closure.defaults, |rest| Ok(Term::items(Container::Tuple, rest)));
        let slots = self.or_bail(slots)?;
        if closure.code.is_generator {
            Ok(self.generator(Source::Call(closure, slots)))
        } else {
            self.inline(&closure, slots, &mut |_, _| Ok(()))
        }
    }

    pub fn inline(&mut self, closure: &Closure, slots: Vec<Option<Term>>, sink: Sink<'_, 'a>) -> Path<Term> {
        if self.calls == MOST_CALLS {
            return self.bail();
        }
        self.work += 1;
        let call =
            &Rc::new(Activation { outer: closure.outer.clone(), base: self.slots.len(), serial: self.work as i64 });
        self.slots.push(Term::Known(Value::Int(call.serial)));
        self.slots.extend(slots.into_iter().map(|slot| slot.unwrap_or(Term::Undefined)));
        self.calls += 1;
        let value = self.catch(|this, end| {
            this.block(&closure.code.body, Context { call, on_return: end, on_break: end, on_continue: end }, sink)?;
            Ok(Term::Known(Value::None))
        });
        self.calls -= 1;
        value.inspect(|value| self.slots.truncate(if value.holds_closure() { usize::MAX } else { call.base }))
    }

    fn block(&mut self, statements: &[Statement], context: Context, sink: Sink<'_, 'a>) -> Path<()> {
        let each = |statement| self.statement(statement, context, sink);
        stacker::maybe_grow(2 * STACK_FOR_A_CALL, 8 * STACK_FOR_A_CALL, || statements.iter().try_for_each(each))
    }

    fn statement(&mut self, statement: &Statement, context: Context, sink: Sink<'_, 'a>) -> Path<()> {
        self.tick()?;
        let call = context.call;
        match statement {
            Statement::Assign(patterns, value) => {
                let value = self.term(value, call)?;
                patterns.iter().try_for_each(|pattern| self.assign(pattern, &value, call))
            }
            Statement::If(arms, otherwise) => self.branches(arms, otherwise, context, sink),
            Statement::While(test, body, otherwise) => self.catch_unit(|this, on_break| {
                this.while_loop(test, body, Context { on_break, ..context }, sink)?;
                this.block(otherwise, context, sink)
            }),
            Statement::For(pattern, items, body, otherwise) => self.catch_unit(|this, on_break| {
                let items = this.term(items, call)?;
                this.iterate(&items, &mut |this, item| {
                    this.assign(pattern, &item, call)?;
                    this.turn(body, Context { on_break, ..context }, sink)
                })?;
                this.block(otherwise, context, sink)
            }),
            Statement::Break => self.jump(context.on_break, Term::Undefined),
            Statement::Continue => self.jump(context.on_continue, Term::Undefined),
            Statement::Return(value) => self.term(value, call).and_then(|value| self.jump(context.on_return, value)),
            Statement::Yield(value) => self.term(value, call).and_then(|value| sink(self, value)),
            Statement::YieldFrom(items) => self.term(items, call).and_then(|items| self.iterate(&items, sink)),
            Statement::Assert(test) => self.test(test, call).and_then(|test| self.bail_unless(test)),
        }
    }

    fn catch_unit(&mut self, body: impl FnOnce(&mut Self, Target) -> Path<()>) -> Path<()> {
        self.catch(|this, target| body(this, target).map(|()| Term::Undefined)).map(drop)
    }

    fn turn(&mut self, body: &[Statement], context: Context, sink: Sink<'_, 'a>) -> Path<()> {
        self.catch_unit(|this, on_continue| this.block(body, Context { on_continue, ..context }, sink))
    }

    fn branches(
        &mut self,
        arms: &[(Expression, Vec<Statement>)],
        otherwise: &[Statement],
        context: Context,
        sink: Sink<'_, 'a>,
    ) -> Path<()> {
        let [(test, body), later @ ..] = arms else { return self.block(otherwise, context, sink) };
        let test = self.test(test, context.call)?;
        let mut arm = |this: &mut Self, is_true| {
            if is_true { this.block(body, context, sink) } else { this.branches(later, otherwise, context, sink) }
                .map(|()| Term::Undefined)
        };
        stacker::maybe_grow(STACK_FOR_A_CALL, 8 * STACK_FOR_A_CALL, || self.fork(test, &mut arm).map(drop))
    }

    /// It is unrolled for as long as its test is known, as with a counter.
    fn while_loop(&mut self, test: &Expression, body: &[Statement], context: Context, sink: Sink<'_, 'a>) -> Path<()> {
        let mut goes_on = self.test(test, context.call)?;
        for _ in 0..if matches!(test.form, Form::Constant(_)) { 0 } else { 16 } {
            if goes_on == TRUE && self.may_unroll() {
                self.turn(body, context, sink)?;
                goes_on = self.test(test, context.call)?;
            }
        }
        self.when(goes_on, &mut |this| {
            this.repeat(i64::MAX, &mut |this, _| {
                this.turn(body, context, sink)?;
                this.test(test, context.call)
            })
        })
    }

    fn assign(&mut self, pattern: &Pattern, value: &Term, call: &Activation) -> Path<()> {
        let (patterns, star) = match pattern {
            Pattern::Slot(slot) => {
                let place = self.place(call, *slot)?;
                self.slots[place] = value.clone();
                return Ok(());
            }
            Pattern::Unpack(patterns, star, _) => (patterns, *star),
        };
        let mut unpack = |this: &mut Self, value| {
            let mut items = this.exactly(&value, star.is_none().then_some(patterns.len()))?;
            match star {
                Some(_) if items.len() + 1 < patterns.len() => return this.bail(),
                Some(star) => {
                    let rest = Term::items(Container::List, items.drain(star..star + items.len() + 1 - patterns.len()));
                    items.insert(star, rest);
                }
                None => {}
            }
            patterns.iter().zip(&items).try_for_each(|(pattern, item)| this.assign(pattern, item, call))?;
            Ok(Term::Undefined)
        };
        self.split(value, &mut unpack).map(drop)
    }

    /// Where a call's variable is among the slots, unless that call has ended and they were given to another.
    fn place(&mut self, call: &Activation, slot: usize) -> Path<usize> {
        let is_there = self.slots.get(call.base).and_then(Term::known) == Some(&Value::Int(call.serial));
        if is_there && call.base + 1 + slot < self.slots.len() { Ok(call.base + 1 + slot) } else { self.bail() }
    }

    fn variable(&mut self, Variable { levels, slot }: Variable, call: &Activation) -> Path<Term> {
        let term = match &call.outer {
            _ if levels == 0 => self.place(call, slot).map(|place| self.slots[place].clone())?,
            Scope::Inlined(outer) => return self.variable(Variable { levels: levels - 1, slot }, outer),
            Scope::Finished(frame) => frame.enclosing(levels - 1).get(slot).map_or(Term::Undefined, Term::Known),
        };
        // Python fails on reading a variable without a value, even if it does nothing with it.
        let is_partial =
            matches!(&term, Term::Either(cases) if cases.iter().any(|case| matches!(case.1, Term::Undefined)));
        if is_partial || matches!(term, Term::Undefined) {
            self.split(&term, &mut |_, term| Ok(term))
        } else {
            Ok(term)
        }
    }

    /// Whether it is true. Unlike its value, that has one type whatever the operands of `and` and `or` are.
    fn test(&mut self, expression: &Expression, call: &Rc<Activation>) -> Path<Node> {
        match &expression.form {
            Form::Not(operand) => self.test(operand, call).map(|test| self.graph.not(test)),
            Form::ShortCircuit { goes_on_while, operands } => {
                let flipped = |this: &mut Self, test| if *goes_on_while { test } else { this.graph.not(test) };
                let mut goes_on = TRUE;
                for operand in operands {
                    goes_on =
                        self.and_then(goes_on, &mut |this| this.test(operand, call).map(|test| flipped(this, test)))?;
                }
                Ok(flipped(self, goes_on))
            }
            _ => self.term(expression, call).and_then(|term| self.truth(&term)),
        }
    }

    fn term(&mut self, expression: &Expression, call: &Rc<Activation>) -> Path<Term> {
        self.tick()?;
        let term = stacker::maybe_grow(STACK_FOR_A_CALL, 8 * STACK_FOR_A_CALL, || self.form(&expression.form, call))?;
        // `t = (t, t)` could otherwise make a term that takes for ever to go through.
        if term.weight(16 * MOST_ITEMS) >= 16 * MOST_ITEMS { self.bail() } else { Ok(term) }
    }

    fn form(&mut self, form: &Form, call: &Rc<Activation>) -> Path<Term> {
        match form {
            Form::Constant(value) => Ok(Term::Known(value.clone())),
            Form::Variable(variable) => self.variable(*variable, call),
            Form::Display(kind, items) => {
                let mut parts = Vec::new();
                for Item { is_starred, value } in items {
                    let value = self.term(value, call)?;
                    if *is_starred { parts.extend(self.gather(&value)?) } else { parts.push((TRUE, value)) }
                }
                self.container(*kind, parts)
            }
            Form::Apply(operation, operands) => {
                let operands = operands.iter().map(|it| self.term(it, call)).collect::<Path<_>>()?;
                self.apply(operation, operands)
            }
            Form::Compare(first, links) => {
                let (mut left, mut holds) = (self.term(first, call)?, TRUE);
                for (comparison, right) in links {
                    holds = self.and_then(holds, &mut |this| {
                        let right = this.term(right, call)?;
                        this.compare(*comparison, &std::mem::replace(&mut left, right.clone()), &right)
                    })?;
                }
                Ok(self.int_term(holds))
            }
            Form::ShortCircuit { goes_on_while, operands } => {
                let mut value = self.term(&operands[0], call)?;
                for operand in &operands[1..] {
                    let test = self.truth(&value)?;
                    let value_so_far = if self.number(&value) == Some(test) { self.int_term(test) } else { value };
                    value = self.fork(test, &mut |this, is_true| {
                        if is_true == *goes_on_while { this.term(operand, call) } else { Ok(value_so_far.clone()) }
                    })?;
                }
                Ok(value)
            }
            Form::Not(operand) => {
                let test = self.test(operand, call)?;
                let opposite = self.graph.not(test);
                Ok(self.int_term(opposite))
            }
            Form::Choose(parts) => {
                let test = self.test(&parts[0], call)?;
                self.fork(test, &mut |this, is_true| this.term(&parts[if is_true { 1 } else { 2 }], call))
            }
            Form::Call(function, items, named) => {
                let (function, mut positional) = (self.term(function, call)?, Vec::new());
                for Item { is_starred, value } in items {
                    let value = self.term(value, call)?;
                    if *is_starred { positional.extend(self.exactly(&value, None)?) } else { positional.push(value) }
                }
                let named = named
                    .iter()
                    .map(|(name, it)| Ok((name.as_str(), self.term(it, call)?)))
                    .collect::<Path<Vec<_>>>()?;
                let function = self.by_value(&function);
                self.split(&function, &mut |this, function| {
                    this.call(&function, Arguments { positional: positional.clone(), named: named.clone() })
                })
            }
            Form::Function(code, defaults) => {
                let defaults =
                    defaults.iter().map(|(slot, it)| Ok((*slot, self.term(it, call)?))).collect::<Path<_>>()?;
                Ok(Term::Closure(Closure { code: code.clone(), outer: Scope::Inlined(call.clone()), defaults }.into()))
            }
            Form::Walrus(slot, value) => {
                let value = self.term(value, call)?;
                self.assign(&Pattern::Slot(*slot), &value, call).map(|()| value)
            }
        }
    }

    /// Turns a choice among a few functions into a case for each.
    fn by_value(&mut self, term: &Term) -> Term {
        let Term::Choice(_, options) = term else { return term.clone() };
        let case = |value: &Value| {
            let value = Term::Known(value.clone());
            Some((self.compare(Comparison::Equal, term, &value).ok()?, value))
        };
        let cases = (options.len() <= MOST_ITEMS).then(|| options.iter().flatten().map(case).collect::<Option<_>>());
        cases.flatten().map_or(Term::Undefined, Term::Either)
    }
}
