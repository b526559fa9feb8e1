//! Parses a script, and holds what the lowering of its statements and expressions shares.

use std::rc::Rc;

use mazewise_core::error::nearest;
use mazewise_search::budget::Budget;
use ruff_python_ast::Parameters;
use ruff_text_size::Ranged;

use super::scopes::{self, Scope};
use super::{Code, Expression, Form, Statement, Variable};
use crate::Script;
use crate::halt::{Halt, Run, fault};

pub(super) const NEVER_CHANGED: &str = "put whatever changes into the state, and make a constant with one expression, such as a \
    comprehension; the search itself remembers which states it has visited";

const MOST_BYTES: usize = 1 << 18;
const MOST_NESTING: usize = 100;
/// Dropping Ruff's tree recurses once for each operator of a chain such as `1+1+1…`, before we can refuse it.
const STACK_FOR_EACH_BYTE: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Script,
    /// A function from a running Python, which may read any attribute of what it refers to.
    Embedded,
}

pub(super) struct Lowering<'a> {
    pub script: &'a Rc<Script>,
    pub dialect: Dialect,
    pub budget: &'a Budget<'a>,
    /// From the top level inwards.
    pub scopes: Vec<Scope>,
    /// The names that are there before the script runs.
    pub given: &'a [&'a str],
    /// Each mention of a named function's variable within another: their scopes' numbers and slots, and its offset.
    pub mentions: Vec<scopes::Mention>,
    pub scope_count: usize,
    depth: usize,
}

/// The top level's first slots are for the `given` names.
pub(crate) fn parse(script: &Rc<Script>, given: &[&str], dialect: Dialect, budget: &Budget) -> Run<Rc<Code>> {
    let text = &*script.text;
    // Blank lines may only be there to keep the numbers of a longer file.
    let bytes = text.trim_start().len();
    if bytes > MOST_BYTES {
        return Err(fault("the script is too long", "the limit is 256 KiB").at(script, 0));
    }
    let stack = (64 << 10) + bytes * STACK_FOR_EACH_BYTE;
    stacker::maybe_grow(stack, 2 * stack, || {
        let parsed = ruff_python_parser::parse_module(text).map_err(|error| {
            let help = "a script is Python: check the brackets, the colons and the indents here";
            fault(error.error.to_string(), help).at(script, error.location.start().into())
        })?;
        let body = &parsed.syntax().body;
        let mut lowering = Lowering {
            script,
            dialect,
            budget,
            scopes: Vec::new(),
            given,
            mentions: Vec::new(),
            scope_count: 0,
            depth: 0,
        };
        let mut variables = Vec::from_iter(given.iter().map(|&name| name.to_owned()));
        scopes::add_assigned(body, &mut variables);
        lowering.open_scope(variables, None);
        let body = lowering.block(body)?;
        scopes::check_recursion(&lowering.mentions).map_err(|(halt, offset)| halt.at(script, offset))?;
        Ok(lowering.close_scope("the script", 0, body, [0, 0], false))
    })
}

impl Lowering<'_> {
    pub fn refuse(&self, node: impl Ranged, message: impl Into<String>, help: impl Into<String>) -> Halt {
        fault(message, help).at(self.script, node.start().into())
    }

    pub fn nested<T>(&mut self, node: impl Ranged, lower: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        if self.depth == MOST_NESTING {
            let help = format!("the limit is {MOST_NESTING} levels; give some of the parts names");
            return Err(self.refuse(node, "this is nested too deeply", help));
        }
        self.budget.spend_overhead(4)?;
        self.depth += 1;
        let lowered = stacker::maybe_grow(64 << 10, 1 << 20, || lower(self));
        self.depth -= 1;
        lowered
    }

    pub fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the top level is always open")
    }

    /// `slot` is where the enclosing scope keeps the function, if it has a name.
    pub fn open_scope(&mut self, variables: Vec<String>, slot: Option<usize>) {
        let outer = self.scopes.last();
        let owner = outer.and_then(|outer| slot.map(|slot| (outer.number, slot)).or(outer.owner));
        self.scope_count += 1;
        self.scopes.push(Scope::new(self.scope_count, owner, variables));
    }

    /// `counts` are those of the parameters, and of the ones that have positions.
    pub fn close_scope(
        &mut self,
        name: &str,
        offset: u32,
        body: Vec<Statement>,
        counts: [usize; 2],
        takes_rest: bool,
    ) -> Rc<Code> {
        let Scope { variables, is_generator, .. } = self.scopes.pop().expect("a scope was opened");
        let ([parameters, positions], script) = (counts, self.script.clone());
        let variables = variables.into_iter().collect();
        Code { name: name.into(), script, offset, variables, parameters, positions, takes_rest, is_generator, body }
            .into()
    }

    /// A `def` or a `lambda`. `assigned` adds the names that its body binds.
    pub fn function(
        &mut self,
        (name, offset, slot): (&str, u32, Option<usize>),
        parameters: &Parameters,
        assigned: impl FnOnce(&mut Vec<String>),
        body: impl FnOnce(&mut Self) -> Run<Vec<Statement>>,
    ) -> Run<Expression> {
        if let Some(named) = &parameters.kwarg {
            return Err(self.refuse(&**named, "a script's function can't take `**`", "name each parameter"));
        }
        let mut defaults = Vec::new();
        let mut variables = Vec::new();
        for (place, parameter) in parameters.iter_non_variadic_params().enumerate() {
            if variables.iter().any(|earlier| earlier == parameter.name().as_str()) {
                return Err(self.refuse(parameter, "two parameters have this name", "give each its own"));
            }
            variables.push(parameter.name().to_string());
            defaults.extend(parameter.default().map(|it| self.expression(it)).transpose()?.map(|it| (place, it)));
        }
        let counts = [variables.len(), variables.len() - parameters.kwonlyargs.len()];
        variables.extend(parameters.vararg.iter().map(|rest| rest.name.to_string()));
        assigned(&mut variables);
        self.open_scope(variables, slot);
        let body = body(self)?;
        if let Some(offset) = self.scope().returns_value_at.filter(|_| self.scope().is_generator) {
            let help = "write `yield` to make a move, and a bare `return` to stop";
            return Err(
                fault("this function also has `yield`, so what it returns is lost", help).at(self.script, offset)
            );
        }
        let code = self.close_scope(name, offset, body, counts, parameters.vararg.is_some());
        Ok(Expression { offset, form: Form::Function(code, defaults) })
    }

    /// The slot of a name that the innermost scope binds.
    pub fn slot(&mut self, name: &str) -> usize {
        self.scope().variables.insert_full(name.into()).0
    }

    pub fn variable(&mut self, name: &str, node: impl Ranged) -> Run<Variable> {
        let mut outwards = self.scopes.iter().rev().enumerate();
        let found =
            outwards.find_map(|(levels, scope)| Some((levels, scope.number, scope.variables.get_index_of(name)?)));
        let Some((levels, scope, slot)) = found else { return Err(self.unknown(name, node)) };
        if let Some(from) = self.scope().owner {
            self.mentions.push(scopes::Mention { from, to: (scope, slot), offset: node.start().into() });
        }
        Ok(Variable { levels, slot })
    }

    fn unknown(&self, name: &str, node: impl Ranged) -> Halt {
        let help = match name {
            "print" => "remove it; `solve --explain` shows each state of the route",
            "input" | "open" | "sys" | "stdin" => {
                "the map is already read: use `grid`, `rows`, `columns` and `at(r, c)`"
            }
            "deque" | "heapq" | "heappush" | "heappop" | "visited" | "seen" => {
                "the search is ours: only `yield` each next state"
            }
            "map" | "filter" => "write a comprehension, such as `[f(x) for x in items if x]`",
            "next" | "iter" => "use a `for` loop with `return`, or `min`",
            "frozenset" => "use `set` for a constant, and a sorted tuple or the bits of a number in a state",
            "round" => "write `int(x + 0.5)` for a number from 0",
            "pow" => "write `a ** b`",
            "str" | "format" | "repr" => "take a string from a constant, such as `\"0123456789\"[n]`",
            "math" => "add `import math` at the top",
            _ => {
                let known =
                    Vec::from_iter(self.scopes.iter().flat_map(|scope| scope.variables.iter().map(String::as_str)));
                let help = nearest(name, &known).map(|nearest| format!("did you mean `{nearest}`?"));
                return self.refuse(
                    node,
                    format!("`{name}` is not defined"),
                    help.unwrap_or("give it a value first".into()),
                );
            }
        };
        self.refuse(node, format!("a script has no `{name}`"), help)
    }
}
