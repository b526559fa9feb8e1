//! A script's syntax tree. Ruff parses the text, and `lower` keeps of its tree only what a script may use.
//!
//! Names are resolved to slots here. Each comprehension becomes a call of a generator, as it does in CPython.

mod expressions;
mod lower;
mod parser_errors;
mod scopes;
mod statements;

use std::rc::Rc;

pub(crate) use self::lower::{Dialect, parse};
pub(crate) use self::scopes::recursion;
use crate::Script;
use crate::builtin::Builtin;
use crate::value::arithmetic::Operator;
use crate::value::compare::Comparison;
use crate::value::{Container, Value};

/// A function, a comprehension, or a script's top level.
#[derive(Debug)]
pub(crate) struct Code {
    pub name: String,
    pub script: Rc<Script>,
    pub offset: u32,
    /// The name of each slot. The parameters come first.
    pub variables: Vec<String>,
    pub parameters: usize,
    /// How many of the parameters can be given without their names.
    pub positions: usize,
    /// Whether the slot after the parameters gets any further arguments.
    pub takes_rest: bool,
    pub is_generator: bool,
    pub body: Vec<Statement>,
}

/// A slot of the function that is `levels` out from the one that mentions it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub levels: usize,
    pub slot: usize,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Assign(Vec<Pattern>, Expression),
    If(Vec<(Expression, Vec<Statement>)>, Vec<Statement>),
    /// The last block is its `else`, as in `For`.
    While(Expression, Vec<Statement>, Vec<Statement>),
    For(Pattern, Expression, Vec<Statement>, Vec<Statement>),
    Break,
    Continue,
    Return(Expression),
    Yield(Expression),
    YieldFrom(Expression),
    Assert(Expression),
}

/// The left side of an assignment.
#[derive(Debug)]
pub(crate) enum Pattern {
    Slot(usize),
    /// With the place of the part that has a star, and its offset in the script.
    Unpack(Vec<Pattern>, Option<usize>, u32),
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub offset: u32,
    pub form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    Constant(Value),
    Variable(Variable),
    /// A tuple, a list or a set.
    Display(Container, Vec<Item>),
    Apply(Operation, Vec<Expression>),
    Compare(Box<Expression>, Vec<(Comparison, Expression)>),
    /// `and` goes on while its operands are true, and `or` while they are false.
    ShortCircuit {
        goes_on_while: bool,
        operands: Vec<Expression>,
    },
    Not(Box<Expression>),
    /// The test, and the values if it is true and if it is false.
    Choose(Box<[Expression; 3]>),
    Call(Box<Expression>, Vec<Item>, Vec<(String, Expression)>),
    /// With the default of each parameter that has one.
    Function(Rc<Code>, Vec<(usize, Expression)>),
    Walrus(usize, Box<Expression>),
}

#[derive(Debug)]
pub(crate) struct Item {
    pub is_starred: bool,
    pub value: Expression,
}

/// Something whose result depends only on its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Binary(Operator),
    /// As in `+=`, which would change a list or a set in place.
    Update(Operator),
    Negate,
    Compare(Comparison),
    Index {
        is_literal: bool,
    },
    Slice,
    Attribute(Rc<str>),
    /// A method's first operand is its receiver.
    Call(Builtin),
}
