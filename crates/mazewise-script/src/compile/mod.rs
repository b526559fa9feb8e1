//! Compiles `goal` and `moves` into a *kernel*: machine code that expands a batch of packed states.
//!
//! The method is partial evaluation. The map and every value of the top level are constants, so calls are inlined, short
//! loops are unrolled and tuples become separate numbers. With a knight's rules, what is left for each move is about this:
//!
//! ```text
//!   out[n] = state + 1403;   n += map[cell + 717] != '#'
//! ```
//!
//! **The kernel may always give up on a state**, which is called *bailing*. It does so at a goal, wherever Python would raise
//! an error, and at anything that the compiler has no code for. The interpreter then runs that state from its beginning, so
//! the compiler reports no errors, and what it lacks costs only speed.
//!
//! | Step | Files |
//! |---|---|
//! | Follow the script with terms for values | `walk`, `paths`, `loops`, `iteration`, `term` |
//! | Turn each operation into nodes | `operations`, `builtins`, `containers`, `sets`, `choices`, `constants`, `table` |
//! | Simplify the nodes | `graph`, `algebra`, `interval` |
//! | Guess each field's range, and pack the states | `ranges`, `packing` |
//! | Make machine code with Cranelift, and run it | `emit`, `native` |

mod algebra;
mod builtins;
mod call;
mod choices;
mod constants;
mod containers;
mod emit;
mod graph;
mod iteration;
mod loops;
mod native;
mod operations;
mod packing;
mod paths;
mod ranges;
mod sets;
mod table;
mod term;
mod walk;

use mazewise_search::budget::Budget;

pub(crate) use self::constants::Constants;
use self::graph::{Action, Effect, Graph, Node, Op, TRUE};
pub(crate) use self::native::Kernel;
use self::paths::Exit;
pub(crate) use self::ranges::Program;
use self::term::{Class, Term};
use crate::interpret::Interpreter;
use crate::interval::{self, Interval};
use crate::rules::Rules;
use crate::state::Shape;
use crate::value::{Container, Value};

/// No state gets any further along this path: it has jumped elsewhere, or has bailed.
struct Dead;

type Path<T> = Result<T, Dead>;

struct Specialiser<'a> {
    rules: &'a Rules,
    budget: &'a Budget<'a>,
    interpreter: &'a Interpreter<'a>,
    constants: &'a mut Constants,
    graph: Graph,
    effects: Vec<Effect>,
    /// The test under which a state is on the present path.
    live: Node,
    /// The variables of all the calls that are being inlined.
    slots: Vec<Term>,
    targets: Vec<Vec<Exit>>,
    /// Each node that is used as an index, and how many items there are.
    hints: Vec<(Node, i64)>,
    /// Each phi, and its first value.
    sources: Vec<(Node, Node)>,
    /// How many loops of the kernel, inlined calls, and tuples in the making the path is in.
    loops: usize,
    calls: usize,
    gathering: usize,
    work: usize,
}

impl Specialiser<'_> {
    /// The effects of expanding a state whose leaves are in `ranges`.
    fn expand(&mut self, ranges: &[Interval], stops_at_goals: bool) -> Path<Vec<Node>> {
        let leaves =
            Vec::from_iter(ranges.iter().enumerate().map(|(nth, &range)| self.graph.add(Op::Leaf(nth), Some(range))));
        let fields = self.fields(&self.rules.states.fields, &mut leaves.iter().copied())?;
        if let Some(goal) = self.rules.goal.as_ref().filter(|_| stops_at_goals) {
            let answer = self.call(&Term::Known(goal.clone()), fields.clone().into())?;
            let is_goal = self.truth(&answer)?;
            self.bail_if(is_goal)?;
        }
        let moves = self.call(&Term::Known(self.rules.moves.clone()), fields.into())?;
        self.iterate(&moves, &mut |this, item| this.split(&item, &mut |this, item| this.make_move(&item)).map(drop))?;
        Ok(leaves)
    }

    fn fields(&mut self, shapes: &[Shape], leaves: &mut impl Iterator<Item = Node>) -> Path<Vec<Term>> {
        let field = |shape: &Shape| {
            if let Shape::Tuple(parts) = shape {
                return Ok(Term::items(Container::Tuple, self.fields(parts, leaves)?));
            }
            let leaf = leaves.next().expect("a state has a number for each leaf");
            let Shape::Symbol = shape else { return Ok(self.int_term(leaf)) };
            let codes = self.graph.interval(leaf);
            let symbols = self.rules.states.symbols.borrow();
            let options =
                (0..).zip(symbols.iter()).map(|(code, symbol)| codes.contains(code).then(|| symbol.clone())).collect();
            let is_known = self.graph.within(leaf, Interval::new(0, symbols.len() as i64 - 1));
            self.bail_unless(is_known)?;
            self.choice(leaf, options)
        };
        shapes.iter().map(field).collect()
    }

    fn make_move(&mut self, item: &Term) -> Path<Term> {
        let parts = match item.class() {
            Some(Class::Items(Container::Move, _)) => self.exactly(item, None)?,
            _ => {
                let defaults =
                    [Value::Int(1), Value::None, Value::Float(f64::NEG_INFINITY), Value::Float(f64::INFINITY)];
                [item.clone()].into_iter().chain(defaults.map(Term::Known)).collect()
            }
        };
        let mut leaves = Vec::new();
        self.flatten(&parts[0], &Shape::Tuple(self.rules.states.fields.clone()), &mut leaves)?;
        let mut time = |term: &Term, none: f64| match term.known() {
            Some(value) if *value == Value::Float(none) => Ok(None),
            _ => self.time(term).map(Some),
        };
        let (earliest, latest) = (time(&parts[3], f64::NEG_INFINITY)?, time(&parts[4], f64::INFINITY)?);
        let cost = self.time(&parts[1])?;
        self.effects.push(Effect { when: self.live, action: Action::Yield { leaves, cost, earliest, latest } });
        Ok(Term::Undefined)
    }

    /// A number that may be whole or real is taken as real.
    fn time(&mut self, term: &Term) -> Path<Node> {
        let term = self.by_class(term);
        let is_real = term.cases().iter().any(|case| case.1.class() == Some(Class::Real));
        let number = self.split(&term, &mut |this, case| match this.number(&case) {
            Some(node) if is_real => this.made_real(node).map(Term::Real),
            Some(node) => Ok(Term::Int(node)),
            None => this.bail(),
        })?;
        self.number(&number).map_or_else(|| self.bail(), Ok)
    }

    fn flatten(&mut self, part: &Term, shape: &Shape, leaves: &mut Vec<Node>) -> Path<()> {
        match shape {
            Shape::Int | Shape::Bool => leaves.push(self.int(part)?),
            Shape::Symbol => {
                let states = &self.rules.states;
                let code =
                    |it: &Value| matches!(it, Value::Char(_) | Value::Text(_) | Value::None).then(|| states.code(it));
                let coded = self.split(part, &mut |this, case| this.coded(&case, code).map(Term::Int))?;
                leaves.push(self.int(&coded)?);
            }
            Shape::Tuple(shapes) => {
                let part = self.by_class(part);
                let whole = self.split(&part, &mut |this, case| match case.class() {
                    Some(Class::Items(Container::Tuple, _)) => {
                        Ok(Term::items(Container::Tuple, this.exactly(&case, Some(shapes.len()))?))
                    }
                    _ => this.bail(),
                })?;
                self.exactly(&whole, None)?
                    .iter()
                    .zip(shapes)
                    .try_for_each(|(item, shape)| self.flatten(item, shape, leaves))?;
            }
        }
        Ok(())
    }
}

impl<'a> Specialiser<'a> {
    fn new(rules: &'a Rules, interpreter: &'a Interpreter<'a>, constants: &'a mut Constants) -> Self {
        Self {
            rules,
            budget: interpreter.budget,
            interpreter,
            constants,
            graph: Graph::new(),
            effects: Vec::new(),
            live: TRUE,
            slots: Vec::new(),
            targets: Vec::new(),
            hints: Vec::new(),
            sources: Vec::new(),
            loops: 0,
            calls: 0,
            gathering: 0,
            work: 0,
        }
    }
}
