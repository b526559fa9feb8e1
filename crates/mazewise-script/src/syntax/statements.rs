//! Lowers statements, and says how to rewrite those that a script can't have.

use ruff_python_ast::{Alias, Expr, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::expressions::operator;
use super::lower::Lowering;
use super::{Expression, Form, Operation, Pattern, Statement, scopes};
use crate::halt::{Run, fault};
use crate::library;
use crate::value::Value;

impl Lowering<'_> {
    pub fn block(&mut self, body: &[Stmt]) -> Run<Vec<Statement>> {
        let mut lowered = Vec::new();
        for statement in body {
            self.nested(statement, |this| this.statement(statement, &mut lowered))?;
        }
        Ok(lowered)
    }

    fn statement(&mut self, statement: &Stmt, block: &mut Vec<Statement>) -> Run<()> {
        let offset = statement.start().into();
        let lowered = match statement {
            Stmt::Pass(_) => return Ok(()),
            Stmt::Expr(it) => self.bare(&it.value)?,
            Stmt::Assign(it) => {
                let patterns = it.targets.iter().map(|target| self.pattern(target)).collect::<Run<_>>()?;
                Statement::Assign(patterns, self.expression(&it.value)?)
            }
            Stmt::AnnAssign(it) => match &it.value {
                Some(value) => Statement::Assign(vec![self.pattern(&it.target)?], self.expression(value)?),
                None => return Ok(()),
            },
            Stmt::AugAssign(it) => {
                let pattern = self.pattern(&it.target)?;
                let operation = Operation::Update(
                    operator(it.op).ok_or_else(|| self.refuse(it, fault!("py-matrix", "py-fix-matrix")))?,
                );
                let operands = vec![self.expression(&it.target)?, self.expression(&it.value)?];
                Statement::Assign(vec![pattern], Expression { offset, form: Form::Apply(operation, operands) })
            }
            Stmt::If(it) => {
                let (mut arms, mut otherwise) = (vec![(self.expression(&it.test)?, self.block(&it.body)?)], Vec::new());
                for clause in &it.elif_else_clauses {
                    match &clause.test {
                        Some(test) => arms.push((self.expression(test)?, self.block(&clause.body)?)),
                        None => otherwise = self.block(&clause.body)?,
                    }
                }
                Statement::If(arms, otherwise)
            }
            Stmt::While(it) => {
                Statement::While(self.expression(&it.test)?, self.loop_body(&it.body)?, self.block(&it.orelse)?)
            }
            Stmt::For(it) if !it.is_async => {
                let (pattern, items) = (self.pattern(&it.target)?, self.loop_items(&it.iter)?);
                Statement::For(pattern, items, self.loop_body(&it.body)?, self.block(&it.orelse)?)
            }
            Stmt::Break(_) | Stmt::Continue(_) if self.scope().open_loops == 0 => {
                return Err(self.refuse(statement, fault!("py-outside-loop", "py-fix-outside-loop")));
            }
            Stmt::Break(_) => Statement::Break,
            Stmt::Continue(_) => Statement::Continue,
            Stmt::Return(it) => {
                self.check_in_function(it)?;
                let value = it.value.as_deref().filter(|value| !value.is_none_literal_expr());
                self.scope().returns_value_at = self.scope().returns_value_at.or(value.map(|_| offset));
                let none = Expression { offset, form: Form::Constant(Value::None) };
                Statement::Return(value.map_or(Ok(none), |value| self.expression(value))?)
            }
            Stmt::Assert(it) => Statement::Assert(self.expression(&it.test)?),
            Stmt::FunctionDef(it) if !it.is_async => self.definition(it)?,
            Stmt::Import(it) => return it.names.iter().try_for_each(|alias| self.import(None, alias, block)),
            Stmt::ImportFrom(it) => {
                let module = it.module.as_deref().filter(|_| it.level == 0).unwrap_or(".");
                return it.names.iter().try_for_each(|alias| self.import(Some(module), alias, block));
            }
            _ => {
                let halt = match statement {
                    Stmt::Global(_) | Stmt::Nonlocal(_) => fault!("py-global", "py-fix-never-changed"),
                    Stmt::Delete(_) => fault!("py-del", "py-fix-never-changed"),
                    Stmt::ClassDef(_) => fault!("py-class", "py-fix-class"),
                    Stmt::Try(_) => fault!("py-try", "py-fix-try"),
                    Stmt::Raise(_) => fault!("py-raise", "py-fix-raise"),
                    Stmt::Match(_) => fault!("py-match", "py-fix-match"),
                    _ => fault!("py-statement", "py-fix-statement"),
                };
                return Err(self.refuse(statement, halt));
            }
        };
        block.push(lowered);
        Ok(())
    }

    fn check_in_function(&self, node: impl Ranged) -> Run<()> {
        if self.scopes.len() > 1 {
            Ok(())
        } else {
            Err(self.refuse(node, fault!("py-outside-function", "py-fix-outside-function")))
        }
    }

    fn bare(&mut self, expression: &Expr) -> Run<Statement> {
        if let Expr::Yield(_) | Expr::YieldFrom(_) = expression {
            self.check_in_function(expression)?;
            self.scope().is_generator = true;
        }
        Ok(match expression {
            Expr::Yield(it) => {
                let value = it
                    .value
                    .as_deref()
                    .ok_or_else(|| self.refuse(it, fault!("py-empty-yield", "py-fix-empty-yield")))?;
                Statement::Yield(self.expression(value)?)
            }
            Expr::YieldFrom(it) => Statement::YieldFrom(self.expression(&it.value)?),
            _ => Statement::Assign(Vec::new(), self.expression(expression)?),
        })
    }

    fn loop_body(&mut self, body: &[Stmt]) -> Run<Vec<Statement>> {
        self.scope().open_loops += 1;
        let body = self.block(body)?;
        self.scope().open_loops -= 1;
        Ok(body)
    }

    fn definition(&mut self, it: &StmtFunctionDef) -> Run<Statement> {
        if let Some(decorator) = it.decorator_list.first() {
            return Err(self.refuse(decorator, fault!("py-decorator", "py-fix-remove")));
        }
        let slot = self.slot(&it.name);
        let heading = (it.name.as_str(), it.name.start().into(), Some(slot));
        let assigned = |names: &mut Vec<String>| scopes::add_assigned(&it.body, names);
        let function = self.function(heading, &it.parameters, assigned, |this| this.block(&it.body))?;
        Ok(Statement::Assign(vec![Pattern::Slot(slot)], function))
    }

    fn import(&mut self, module: Option<&str>, alias: &Alias, block: &mut Vec<Statement>) -> Run<()> {
        let (name, offset) = (alias.name.as_str(), alias.start().into());
        let own_name = alias.asname.as_deref().unwrap_or(name);
        let mut bind = |this: &mut Self, name: &str, form| {
            block.push(Statement::Assign(vec![Pattern::Slot(this.slot(name))], Expression { offset, form }));
        };
        match (module, name) {
            (Some("__future__"), "annotations") | (Some("mazewise"), "*") => {}
            (None, "math") => bind(self, own_name, Form::Constant(library::math())),
            (Some("math"), "*") => {
                library::math_names().for_each(|(name, value)| bind(self, name, Form::Constant(value)))
            }
            (Some("math"), _) if let Some((_, value)) = library::math_names().find(|(own, _)| *own == name) => {
                bind(self, own_name, Form::Constant(value));
            }
            (Some("mazewise"), _) if let Some(slot) = self.given.iter().position(|given| *given == name) => {
                let levels = self.scopes.len() - 1;
                bind(self, own_name, Form::Variable(super::Variable { levels, slot }));
            }
            _ => {
                let help = match module.unwrap_or(name) {
                    "math" => {
                        message!(
                            "py-fix-import-math",
                            names = Vec::from_iter(library::math_names().map(|(name, _)| name)).join("`, `")
                        )
                    }
                    "mazewise" => {
                        message!("py-fix-import-given")
                    }
                    "collections" | "heapq" | "queue" => message!("py-fix-import-queue"),
                    _ => message!("py-fix-import"),
                };
                return Err(self.refuse(alias, fault(message!("py-import", name = name), help)));
            }
        }
        Ok(())
    }

    pub fn pattern(&mut self, target: &Expr) -> Run<Pattern> {
        let parts = match target {
            Expr::Name(name) => return Ok(Pattern::Slot(self.slot(&name.id))),
            Expr::Tuple(tuple) => &tuple.elts,
            Expr::List(list) => &list.elts,
            _ => return Err(self.refuse(target, fault!("py-change", "py-fix-never-changed"))),
        };
        if let Some(second) = parts.iter().filter(|part| part.is_starred_expr()).nth(1) {
            return Err(self.refuse(second, fault!("py-two-stars", "py-fix-two-stars")));
        }
        let lower =
            |part: &Expr| self.nested(part, |this| this.pattern(part.as_starred_expr().map_or(part, |it| &it.value)));
        let patterns = parts.iter().map(lower).collect::<Run<_>>()?;
        Ok(Pattern::Unpack(patterns, parts.iter().position(Expr::is_starred_expr), target.start().into()))
    }
}
