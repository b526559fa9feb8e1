//! Which names a function binds, and whether functions call each other in a circle.

use indexmap::IndexSet;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::builtin::Builtin;
use crate::halt::Halt;

/// A scope's number, and a slot of it.
pub(super) type Binding = (usize, usize);

pub(super) struct Scope {
    pub number: usize,
    /// The innermost named function that it is, or is in.
    pub owner: Option<Binding>,
    pub variables: IndexSet<String, FxBuildHasher>,
    pub is_generator: bool,
    pub is_comprehension: bool,
    pub returns_value_at: Option<u32>,
    pub open_loops: usize,
}

impl Scope {
    pub fn new(number: usize, owner: Option<Binding>, variables: Vec<String>) -> Self {
        let variables = variables.into_iter().collect();
        Self {
            number,
            owner,
            variables,
            is_generator: false,
            is_comprehension: false,
            returns_value_at: None,
            open_loops: 0,
        }
    }
}

struct Assigned<'a>(&'a mut Vec<String>);

impl Visitor<'_> for Assigned<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.0.push(function.name.to_string()),
            Stmt::Import(ruff_python_ast::StmtImport { names, .. })
            | Stmt::ImportFrom(ruff_python_ast::StmtImportFrom { names, .. }) => {
                for alias in names {
                    self.0.push(alias.asname.as_ref().unwrap_or(&alias.name).to_string());
                }
                if matches!(statement, Stmt::ImportFrom(it) if it.module.as_deref() == Some("math") && &*names[0].name == "*")
                {
                    self.0.extend(Builtin::MATH.iter().map(|(name, _)| *name).chain(["inf", "pi"]).map(String::from));
                }
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Name(name) if name.ctx.is_store() => self.0.push(name.id.to_string()),
            Expr::Lambda(_) | Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {}
            _ => stacker::maybe_grow(64 << 10, 1 << 20, || visitor::walk_expr(self, expression)),
        }
    }
}

pub(super) fn add_assigned(body: &[Stmt], names: &mut Vec<String>) {
    Assigned(names).visit_body(body);
}

pub(super) fn add_targets(target: &Expr, names: &mut Vec<String>) {
    Assigned(names).visit_expr(target);
}

pub(super) struct Mention {
    pub from: Binding,
    pub to: Binding,
    pub offset: u32,
}

/// Follows the mentions depth first, and refuses the one that closes a circle.
pub(super) fn check_recursion(mentions: &[Mention]) -> Result<(), (Halt, u32)> {
    let mut unfollowed = FxHashMap::<Binding, Vec<&Mention>>::default();
    mentions.iter().rev().for_each(|mention| unfollowed.entry(mention.from).or_default().push(mention));
    for first in mentions {
        let mut path = IndexSet::<Binding>::from([first.from]);
        while let Some(last) = path.last() {
            match unfollowed.get_mut(last).and_then(Vec::pop) {
                Some(mention) if !path.insert(mention.to) => return Err((recursion(), mention.offset)),
                Some(_) => {}
                None => drop(path.pop()),
            }
        }
    }
    Ok(())
}

pub(crate) fn recursion() -> Halt {
    fault!("py-recursion", "py-fix-recursion")
}
