//! Parses a script, and holds what the lowering of its statements and expressions shares.

use std::rc::Rc;

use mazewise_core::error::nearest;
use mazewise_search::budget::Budget;
use ruff_python_ast::Parameters;
use ruff_text_size::Ranged;

use super::parser_errors::syntax_error;
use super::scopes::{self, Scope};
use super::{Code, Expression, Form, Statement, Variable};
use crate::Script;
use crate::halt::{Halt, Run, fault};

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
        return Err(fault!("py-too-long", "py-fix-too-long").at(script, 0));
    }
    let stack = (64 << 10) + bytes * STACK_FOR_EACH_BYTE;
    stacker::maybe_grow(stack, 2 * stack, || {
        let parsed = ruff_python_parser::parse_module(text).map_err(|error| {
            let help = message!("py-fix-syntax");
            fault(syntax_error(&error.error.to_string()), help).at(script, error.location.start().into())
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
    pub fn refuse(&self, node: impl Ranged, halt: Halt) -> Halt {
        halt.at(self.script, node.start().into())
    }

    pub fn nested<T>(&mut self, node: impl Ranged, lower: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        if self.depth == MOST_NESTING {
            return Err(self.refuse(node, fault!("py-too-deep", "py-fix-too-deep", most_nesting = MOST_NESTING as u64)));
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
            return Err(self.refuse(&**named, fault!("py-star-parameter", "py-fix-star-parameter")));
        }
        let mut defaults = Vec::new();
        let mut variables = Vec::new();
        for (place, parameter) in parameters.iter_non_variadic_params().enumerate() {
            if variables.iter().any(|earlier| earlier == parameter.name().as_str()) {
                return Err(self.refuse(parameter, fault!("py-same-parameter", "py-fix-same-parameter")));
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
            return Err(fault!("py-lost-return", "py-fix-lost-return").at(self.script, offset));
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
            "print" => message!("py-fix-print"),
            "input" | "open" | "sys" | "stdin" => {
                message!("py-fix-input")
            }
            "deque" | "heapq" | "heappush" | "heappop" | "visited" | "seen" => {
                message!("py-fix-search")
            }
            "map" | "filter" => message!("py-fix-map"),
            "next" | "iter" => message!("py-fix-next"),
            "frozenset" => message!("py-fix-frozenset"),
            "round" => message!("py-fix-round"),
            "pow" => message!("py-fix-pow"),
            "str" | "format" | "repr" => message!("py-fix-str"),
            "math" => message!("py-fix-math"),
            _ => {
                let known =
                    Vec::from_iter(self.scopes.iter().flat_map(|scope| scope.variables.iter().map(String::as_str)));
                let help = nearest(name, &known).map(|nearest| message!("py-fix-nearest", nearest = nearest));
                return self.refuse(
                    node,
                    fault(message!("py-undefined", name = name), help.unwrap_or_else(|| message!("py-fix-undefined"))),
                );
            }
        };
        self.refuse(node, fault(message!("py-no-name", name = name), help))
    }
}
