//! A script whose top level has run: its starts, and the moves and the goal as the interpreter gives them.

use std::rc::Rc;

use mazewise_search::budget::Budget;

use crate::data::{Data, Number};
use crate::halt::{Halt, Position, Run, fault};
use crate::interpret::Interpreter;
use crate::interpret::objects::{Frame, Function};
use crate::map::Map;
use crate::state::States;
use crate::syntax::{self, Code, Dialect, Form, Pattern, Statement};
use crate::value::arithmetic::Operator;
use crate::value::{Container, Value};
use crate::{Definition, Script, library};

pub(crate) struct Rules {
    pub map: Map,
    pub states: States,
    /// The leaves and the time of each, in order.
    pub starts: Vec<(Vec<i64>, Number)>,
    pub moves: Value,
    pub goal: Option<Value>,
    pub draw: Option<Value>,
    _modules: Modules,
}

/// Their functions hold them in turn, so they must be emptied to be freed.
#[derive(Default)]
struct Modules(Vec<Rc<Frame>>);

impl Drop for Modules {
    fn drop(&mut self) {
        self.0.iter().for_each(|frame| frame.release_objects());
    }
}

impl Modules {
    fn open(&mut self, script: &Script, given: &[&str], dialect: Dialect, budget: &Budget) -> Run<Rc<Frame>> {
        let code = syntax::parse(&Rc::new(script.clone()), given, dialect, budget)?;
        let frame = Rc::new(Frame { slots: vec![None; code.variables.len()].into(), code, outer: None });
        self.0.push(frame.clone());
        Ok(frame)
    }
}

/// What `moves` yields, but for the state.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub cost: Number,
    pub name: Value,
    pub earliest: Option<Number>,
    pub latest: Option<Number>,
}

impl Move {
    /// `None` if that would be too late.
    pub fn arrival(&self, time: Number, budget: &Budget) -> Run<Option<Number>> {
        let sum = Number::of(&Operator::Add.apply(&time.value(), &self.cost.value(), budget)?)?;
        if !sum.as_f64().is_finite() {
            return Err(fault!("py-time-overflow", "py-fix-time-overflow"));
        }
        let arrival = self.earliest.filter(|&earliest| earliest > sum).unwrap_or(sum);
        Ok(Some(arrival).filter(|&arrival| self.latest.is_none_or(|latest| arrival <= latest)))
    }
}

fn code_of(function: &Value) -> Option<&Code> {
    if let Function::Closure { code, .. } = function.downcast()? { Some(code) } else { None }
}

fn at_definition(function: &Value) -> impl Fn(Halt) -> Halt {
    move |halt| if let Some(code) = code_of(function) { halt.at(&code.script, code.offset) } else { halt }
}

impl Rules {
    pub fn of_script(script: &Script, map: Map, header: &[(String, Data)], budget: &Budget) -> Run<Self> {
        let mut modules = Modules::default();
        let mut given: Vec<(&str, Value)> = library::given(&map, budget)?;
        for (name, value) in header {
            if given.iter().all(|(own, _)| own != name) {
                given.push((name, value.value(&[], budget)?));
            }
        }
        given.push(("__name__", Value::text("builtins", budget)?));
        let frame = modules.open(script, &Vec::from_iter(given.iter().map(|it| it.0)), Dialect::Script, budget)?;
        given.into_iter().enumerate().for_each(|(slot, (_, value))| frame.set(slot, value));
        Interpreter::new(&map, budget).run(&frame, &mut |_| Ok(true))?;

        let slot = |name: &str| frame.code.variables.iter().position(|own| own == name);
        let start = slot("starts").or(slot("start"));
        let assignment = frame.code.body.iter().rev().find_map(|statement| match statement {
            Statement::Assign(patterns, value) if matches!(patterns[..], [Pattern::Slot(slot)] if Some(slot) == start) => Some(value.offset),
            _ => None,
        });
        let place = Position { script: frame.code.script.clone(), offset: assignment.unwrap_or(0) };
        Self::new(map, modules, &|name| frame.get(slot(name)?), budget)
            .map_err(|halt| halt.at(&place.script, place.offset))
    }

    pub fn of_functions(definitions: &[Definition], parts: &[(String, Data)], budget: &Budget) -> Run<Self> {
        let (map, mut modules) = (Map::new("", budget)?, Modules::default());
        let mut functions = Vec::new();
        for Definition { script, names } in definitions {
            let frame =
                modules.open(script, &Vec::from_iter(names.iter().map(|it| &*it.0)), Dialect::Embedded, budget)?;
            let code =
                defined_in(&frame.code.body).ok_or_else(|| fault!("py-no-definition", "py-fix-no-definition"))?;
            functions.push((code.clone(), frame));
        }
        // Defaults are read as the names `0`, `1` and so on. They may be functions too, which are always earlier ones.
        let mut values = Vec::new();
        for ((code, frame), Definition { names, .. }) in functions.into_iter().zip(definitions) {
            let mut defaults = Vec::new();
            for (slot, (name, data)) in names.iter().enumerate() {
                let value = data.value(&values, budget)?;
                defaults.extend(name.parse().ok().map(|parameter| (parameter, value.clone())));
                frame.set(slot, value);
            }
            values.push(Value::object(
                "py-value-function",
                Function::Closure { code, outer: frame, defaults, _lease: budget.empty_lease() },
            ));
        }
        let parts = parts.iter().map(|(name, it)| Ok((name, it.value(&values, budget)?))).collect::<Run<Vec<_>>>()?;
        Self::new(map, modules, &|name| Some(parts.iter().find(|part| part.0 == name)?.1.clone()), budget)
    }

    fn new(map: Map, modules: Modules, defined: &dyn Fn(&str) -> Option<Value>, budget: &Budget) -> Run<Self> {
        let no_moves = || fault!("py-no-moves", "py-fix-no-moves");
        let (moves, goal, draw) = (defined("moves").ok_or_else(no_moves)?, defined("goal"), defined("draw"));
        let starts = match (defined("starts"), defined("start")) {
            (Some(Value::Mapping(dict)), _) if dict.slots.is_none() => dict
                .entries
                .iter()
                .map(|(state, time)| Ok((state.clone(), Number::of(time)?)))
                .collect::<Run<Vec<_>>>()?,
            (Some(states), _) => {
                Interpreter::new(&map, budget).gather(&states)?.into_iter().map(|it| (it, Number::Whole(0))).collect()
            }
            (None, Some(state)) => vec![(state, Number::Whole(0))],
            (None, None) => return Err(fault!("py-no-start", "py-fix-no-start")),
        };
        let parameters = code_of(&moves).map_or(&[][..], |code| &code.variables[..code.positions]);
        // With no start, the answer is that there is no route, and a state's shape doesn't matter.
        let stand_in = Value::tuple(parameters.iter().map(|_| Value::Int(0)), budget)?;
        let states = States::like(starts.first().map_or(&stand_in, |first| &first.0), parameters)?;
        for (name, function) in [("moves", Some(&moves)), ("goal", goal.as_ref()), ("draw", draw.as_ref())] {
            function
                .filter(|_| !starts.is_empty())
                .map_or(Ok(()), |it| check_function(name, it, &states).map_err(at_definition(it)))?;
        }
        let flat = |(state, time): (Value, Number)| {
            let mut leaves = Vec::new();
            states.flatten(&state, &mut leaves)?;
            if time.as_f64().is_finite() { Ok((leaves, time)) } else { Err(time.value().is_not("py-a-start-time")) }
        };
        let starts = starts.into_iter().map(flat).collect::<Run<_>>()?;
        Ok(Self { map, states, starts, moves, goal, draw, _modules: modules })
    }

    /// For a fault of the script as a whole.
    pub fn blame(&self, halt: Halt) -> Halt {
        at_definition(&self.moves)(halt)
    }

    /// Calls one of the script's three functions on a state.
    fn ask<T>(
        &self,
        function: &Value,
        leaves: &[i64],
        budget: &Budget,
        read: impl FnOnce(&Interpreter, Value) -> Run<T>,
    ) -> Run<T> {
        let (interpreter, fields) = (Interpreter::new(&self.map, budget), self.states.fields_of(leaves, budget)?);
        let answer = interpreter.call(function, fields.clone().into()).and_then(|result| read(&interpreter, result));
        answer.map_err(|halt| at_definition(function)(halt).in_state(|| self.states.described(&fields)))
    }

    pub fn is_goal(&self, leaves: &[i64], budget: &Budget) -> Run<bool> {
        self.goal.as_ref().map_or(Ok(false), |goal| self.ask(goal, leaves, budget, |_, result| result.truth()))
    }

    /// Gives `take` each move and the leaves of its state. One that would take for ever is no move.
    pub fn each_move(&self, leaves: &[i64], budget: &Budget, mut take: impl FnMut(Move, &[i64]) -> Run<()>) -> Run<()> {
        let mut next = Vec::new();
        let mut read = |item: Value| {
            let plain = [
                item.clone(),
                Value::Int(1),
                Value::None,
                Value::Float(f64::NEG_INFINITY),
                Value::Float(f64::INFINITY),
            ];
            let [state, cost, name, earliest, latest] =
                item.items_of(Container::Move).and_then(<[_]>::first_chunk).unwrap_or(&plain);
            next.clear();
            self.states.flatten(state, &mut next)?;
            let given = |time: &Value, none: f64| (*time != Value::Float(none)).then(|| Number::of(time)).transpose();
            let cost = Number::of(cost)?;
            if cost < Number::Whole(0) {
                return Err(fault!("py-negative-cost", "py-fix-negative-cost", cost = cost.to_string()));
            }
            let made = Move {
                cost,
                name: name.clone(),
                earliest: given(earliest, f64::NEG_INFINITY)?,
                latest: given(latest, f64::INFINITY)?,
            };
            if [Some(cost), made.earliest].iter().flatten().all(|time| time.as_f64().is_finite()) {
                take(made, &next)?;
            }
            Ok(true)
        };
        self.ask(&self.moves, leaves, budget, |interpreter, moves| interpreter.iterate(&moves, &mut read).map(drop))
    }

    /// The row, the column and the label of each thing that `draw` yields.
    pub fn drawn(&self, leaves: &[i64], budget: &Budget) -> Run<Vec<([i64; 2], String)>> {
        let mut things = Vec::new();
        let mut read = |thing: Value| {
            let Some([row, column, label]) = thing.items_of(Container::Tuple) else {
                return Err(thing.is_not("py-a-drawn-thing"));
            };
            things.push(([row.int()?, column.int()?], label.as_str().map_or_else(|| label.to_string(), String::from)));
            Ok(things.len() < 10_000)
        };
        if let Some(draw) = &self.draw {
            self.ask(draw, leaves, budget, |interpreter, things| interpreter.iterate(&things, &mut read))?;
        }
        Ok(things)
    }
}

/// The one function in a [`Definition`]'s script, which may be under an `if` to keep its indent.
fn defined_in(body: &[Statement]) -> Option<&Rc<Code>> {
    match body.first()? {
        Statement::If(arms, _) => defined_in(&arms[0].1),
        Statement::Assign(_, value) => {
            if let Form::Function(code, _) = &value.form {
                Some(code)
            } else {
                None
            }
        }
        _ => None,
    }
}

fn check_function(name: &str, function: &Value, states: &States) -> Run<()> {
    let usage = || message!("py-fix-not-function", name = name, fields = states.names.join(", "));
    let Some(function) = function.downcast::<Function>() else {
        return Err(fault(message!("py-not-function", name = name, function = function), usage()));
    };
    let Function::Closure { code, defaults, .. } = function else { return Ok(()) };
    let fields = Vec::from_iter(states.fields.iter().map(|_| Value::None));
    if code.bind(fields.into(), defaults, |_| Ok(Value::None)).is_err() {
        let message = message!(
            "py-parameter-count",
            name = name,
            parameters = code.parameters as u64,
            fields = states.fields.len() as u64
        );
        return Err(fault(message, message!("py-fix-parameter-count")));
    }
    match (name, code.is_generator) {
        ("goal", true) => Err(fault!("py-goal-yields", "py-fix-goal-yields")),
        ("goal", false) if !returns(&code.body, &|_| true) => Err(fault!("py-goal-silent", "py-fix-goal-silent")),
        ("moves", false) if !returns(&code.body, &|form| !is_one_state(form)) => {
            Err(fault!("py-moves-returns", "py-fix-moves-returns"))
        }
        _ => Ok(()),
    }
}

/// Whether it is a tuple such as `r + 1, c`, and so can't be several states.
fn is_one_state(form: &Form) -> bool {
    let is_number = |form: &Form| matches!(form, Form::Apply(syntax::Operation::Binary(_), _) | Form::Variable(_));
    matches!(form, Form::Display(Container::Tuple, items) if items.iter().any(|item| !item.is_starred && is_number(&item.value.form)))
}

/// Whether some `return` gives a value that `is_wanted`.
fn returns(body: &[Statement], is_wanted: &dyn Fn(&Form) -> bool) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Return(value) => !matches!(value.form, Form::Constant(Value::None)) && is_wanted(&value.form),
        Statement::If(arms, last) => arms.iter().any(|(_, arm)| returns(arm, is_wanted)) || returns(last, is_wanted),
        Statement::While(_, body, last) | Statement::For(_, _, body, last) => {
            returns(body, is_wanted) || returns(last, is_wanted)
        }
        _ => false,
    })
}
