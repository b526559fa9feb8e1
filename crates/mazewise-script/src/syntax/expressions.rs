//! Lowers expressions, and says how to rewrite those that a script can't have.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Comprehension, Expr, Number, UnaryOp};
use ruff_text_size::Ranged;

use super::lower::{Dialect, Lowering};
use super::{Expression, Form, Item, Operation, Statement, Variable, scopes};
use crate::builtin::Builtin;
use crate::halt::Run;
use crate::library;
use crate::value::arithmetic::{Operator, overflow};
use crate::value::compare::Comparison;
use crate::value::{Container, Value, sets};

pub(super) fn operator(operator: ast::Operator) -> Option<Operator> {
    Some(match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::FloorDiv => Operator::FloorDivide,
        ast::Operator::Mod => Operator::Remainder,
        ast::Operator::Pow => Operator::Power,
        ast::Operator::LShift => Operator::ShiftLeft,
        ast::Operator::RShift => Operator::ShiftRight,
        ast::Operator::BitOr => Operator::Or,
        ast::Operator::BitXor => Operator::Xor,
        ast::Operator::BitAnd => Operator::And,
        ast::Operator::MatMult => return None,
    })
}

fn constant(expression: &Expression) -> Option<Value> {
    if let Form::Constant(value) = &expression.form { Some(value.clone()) } else { None }
}

fn plain(value: Expression) -> Item {
    Item { is_starred: false, value }
}

/// The parameter of a comprehension's generator. No script can spell it.
const FIRST_ITEMS: &str = ".0";

impl Lowering<'_> {
    pub fn expression(&mut self, expression: &Expr) -> Run<Expression> {
        let offset = expression.start().into();
        let form =
            self.nested(expression, |this| this.form(expression)).map_err(|halt| halt.at(self.script, offset))?;
        Ok(Expression { offset, form })
    }

    pub fn loop_items(&mut self, items: &Expr) -> Run<Expression> {
        let mut lowered = self.expression(items)?;
        let is_flat = |form: &Form| {
            matches!(form, Form::Constant(_))
                || matches!(form, Form::Display(_, items) if items.iter().all(|it| !it.is_starred && constant(&it.value).is_some()))
        };
        if let Expr::Set(set) = items
            && is_flat(&lowered.form)
        {
            let values = self.all(&set.elts)?.iter().filter_map(constant).collect();
            lowered.form = Form::Constant(sets::of_constants(values, true, self.budget)?);
        }
        Ok(lowered)
    }

    fn all<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Run<Vec<Expression>> {
        expressions.into_iter().map(|expression| self.expression(expression)).collect()
    }

    fn items(&mut self, expressions: &[Expr]) -> Run<Vec<Item>> {
        let item = |it: &Expr| {
            Ok(Item {
                is_starred: it.is_starred_expr(),
                value: self.expression(it.as_starred_expr().map_or(it, |it| &it.value))?,
            })
        };
        expressions.iter().map(item).collect()
    }

    fn form(&mut self, expression: &Expr) -> Run<Form> {
        let offset = expression.start().into();
        let at = |form| Expression { offset, form };
        Ok(match expression {
            Expr::NoneLiteral(_) | Expr::EllipsisLiteral(_) => Form::Constant(Value::None),
            Expr::BooleanLiteral(it) => Form::Constant(Value::Bool(it.value)),
            Expr::StringLiteral(it) => Form::Constant(Value::text(it.value.to_str(), self.budget)?),
            Expr::NumberLiteral(it) => Form::Constant(match &it.value {
                Number::Int(number) => Value::Int(number.as_i64().ok_or_else(overflow)?),
                Number::Float(number) => Value::Float(*number),
                Number::Complex { .. } => {
                    return Err(self.refuse(it, fault!("py-complex", "py-fix-complex")));
                }
            }),
            Expr::Name(it) => Form::Variable(self.variable(&it.id, it)?),
            Expr::Tuple(it) => self.display(Container::Tuple, &it.elts)?,
            Expr::List(it) => self.display(Container::List, &it.elts)?,
            Expr::Set(it) => self.display(Container::Set, &it.elts)?,
            Expr::Dict(it) => {
                let mut pairs = Vec::new();
                for ast::DictItem { key, value } in &it.items {
                    pairs.push(match key {
                        Some(key) => plain(at(self.pair(key, value)?)),
                        None => Item {
                            is_starred: true,
                            value: at(Form::Apply(Operation::Call(Builtin::Items), self.all([value])?)),
                        },
                    });
                }
                Form::Apply(Operation::Call(Builtin::Dict), vec![at(Form::Display(Container::List, pairs))])
            }
            Expr::BinOp(it) => {
                let operator = operator(it.op).ok_or_else(|| self.refuse(it, fault!("py-matrix", "py-fix-matrix")))?;
                Form::Apply(Operation::Binary(operator), self.all([&*it.left, &it.right])?)
            }
            Expr::UnaryOp(it) => {
                let operand = self.expression(&it.operand)?;
                let with = |operator, number, operand| {
                    Form::Apply(Operation::Binary(operator), vec![operand, at(Form::Constant(Value::Int(number)))])
                };
                match (it.op, constant(&operand)) {
                    (UnaryOp::Not, _) => Form::Not(operand.into()),
                    (UnaryOp::USub, Some(Value::Int(number @ 0..))) => Form::Constant(Value::Int(-number)),
                    (UnaryOp::USub, _) => Form::Apply(Operation::Negate, vec![operand]),
                    (UnaryOp::UAdd, _) => {
                        Form::Apply(Operation::Negate, vec![at(Form::Apply(Operation::Negate, vec![operand]))])
                    }
                    (UnaryOp::Invert, _) => with(Operator::Xor, -1, operand),
                }
            }
            Expr::BoolOp(it) => {
                Form::ShortCircuit { goes_on_while: it.op == BoolOp::And, operands: self.all(&it.values)? }
            }
            Expr::Compare(it) => self.comparison(it)?,
            Expr::If(it) => Form::Choose(
                [self.expression(&it.test)?, self.expression(&it.body)?, self.expression(&it.orelse)?].into(),
            ),
            Expr::Subscript(it) => self.subscript(it)?,
            Expr::Call(it) => self.call(it)?,
            Expr::Attribute(it) => self.attribute(it)?,
            Expr::Named(it)
                if !self.scope().is_comprehension
                    && let Expr::Name(name) = &*it.target =>
            {
                Form::Walrus(self.slot(&name.id), self.expression(&it.value)?.into())
            }
            Expr::Lambda(it) => {
                let parameters = it.parameters.as_deref().cloned().unwrap_or_default();
                let assigned = |names: &mut Vec<String>| scopes::add_targets(&it.body, names);
                let body = |this: &mut Self| Ok(vec![Statement::Return(this.expression(&it.body)?)]);
                self.function(("lambda", offset, None), &parameters, assigned, body)?.form
            }
            Expr::Generator(it) => {
                self.comprehension(None, &it.generators, |this| this.form(&it.elt), it.elt.start().into())?
            }
            Expr::ListComp(it) => self.comprehension(
                Some(Builtin::List),
                &it.generators,
                |this| this.form(&it.elt),
                it.elt.start().into(),
            )?,
            Expr::SetComp(it) => self.comprehension(
                Some(Builtin::Set),
                &it.generators,
                |this| this.form(&it.elt),
                it.elt.start().into(),
            )?,
            Expr::DictComp(it) if let Some(key) = &it.key => {
                self.comprehension(Some(Builtin::Dict), &it.generators, |this| this.pair(key, &it.value), offset)?
            }
            _ => {
                let halt = match expression {
                    Expr::FString(_) | Expr::TString(_) => {
                        fault!("py-f-string", "py-fix-f-string")
                    }
                    Expr::Yield(_) | Expr::YieldFrom(_) => {
                        fault!("py-inner-yield", "py-fix-inner-yield")
                    }
                    Expr::Named(_) => fault!("py-walrus", "py-fix-walrus"),
                    Expr::Slice(_) => fault!("py-slices", "py-fix-slices"),
                    _ => fault!("py-expression", "py-fix-expression"),
                };
                return Err(self.refuse(expression, halt));
            }
        })
    }

    fn pair(&mut self, key: &Expr, value: &Expr) -> Run<Form> {
        Ok(Form::Display(Container::Tuple, self.all([key, value])?.into_iter().map(plain).collect()))
    }

    fn display(&mut self, kind: Container, parts: &[Expr]) -> Run<Form> {
        let items = self.items(parts)?;
        let constants: Option<Vec<_>> =
            items.iter().map(|item| constant(&item.value).filter(|_| !item.is_starred)).collect();
        Ok(match (kind, constants) {
            (Container::Set, Some(values)) if values.len() > 2 => {
                Form::Constant(sets::of_constants(values, false, self.budget)?)
            }
            (Container::Tuple | Container::List, Some(values)) => {
                Form::Constant(Value::sequence(kind, values, self.budget)?)
            }
            _ => Form::Display(kind, items),
        })
    }

    fn comparison(&mut self, it: &ast::ExprCompare) -> Run<Form> {
        let mut links = Vec::new();
        for (comparison, right) in it.ops.iter().zip(&it.comparators) {
            let comparison = match comparison {
                CmpOp::Is | CmpOp::IsNot if !right.is_none_literal_expr() => {
                    return Err(self.refuse(right, fault!("py-is", "py-fix-is")));
                }
                CmpOp::Eq | CmpOp::Is => Comparison::Equal,
                CmpOp::NotEq | CmpOp::IsNot => Comparison::NotEqual,
                CmpOp::Lt => Comparison::Less,
                CmpOp::LtE => Comparison::AtMost,
                CmpOp::Gt => Comparison::Greater,
                CmpOp::GtE => Comparison::AtLeast,
                CmpOp::In => Comparison::In,
                CmpOp::NotIn => Comparison::NotIn,
            };
            links.push((comparison, self.expression(right)?));
        }
        Ok(Form::Compare(self.expression(&it.left)?.into(), links))
    }

    fn subscript(&mut self, it: &ast::ExprSubscript) -> Run<Form> {
        let mut operands = self.all([&*it.value])?;
        let Expr::Slice(slice) = &*it.slice else {
            operands.push(self.expression(&it.slice)?);
            return Ok(Form::Apply(Operation::Index { is_literal: constant(&operands[1]).is_some() }, operands));
        };
        for bound in [&slice.lower, &slice.upper, &slice.step] {
            let none = Expression { offset: slice.start().into(), form: Form::Constant(Value::None) };
            operands.push(bound.as_deref().map_or(Ok(none), |bound| self.expression(bound))?);
        }
        Ok(Form::Apply(Operation::Slice, operands))
    }

    fn call(&mut self, it: &ast::ExprCall) -> Run<Form> {
        let ast::Arguments { args, keywords, .. } = &it.arguments;
        if let Expr::Attribute(attribute) = &*it.func
            && let Some(method) = Builtin::named(Builtin::METHODS, &attribute.attr)
        {
            if let Some(keyword) = keywords.first() {
                return Err(self.refuse(keyword, fault!("py-method-named", "py-fix-named")));
            }
            return Ok(Form::Apply(Operation::Call(method), self.all([&*attribute.value].into_iter().chain(args))?));
        }
        let (function, items) = (self.expression(&it.func)?, self.items(args)?);
        let mut named = Vec::new();
        for keyword in keywords {
            let name = keyword
                .arg
                .as_ref()
                .ok_or_else(|| self.refuse(keyword, fault!("py-star-argument", "py-fix-star-argument")))?;
            named.push((name.to_string(), self.expression(&keyword.value)?));
        }
        Ok(Form::Call(function.into(), items, named))
    }

    fn attribute(&mut self, it: &ast::ExprAttribute) -> Run<Form> {
        const CHANGING: [&str; 14] = [
            "append",
            "appendleft",
            "add",
            "pop",
            "popleft",
            "remove",
            "discard",
            "extend",
            "insert",
            "update",
            "sort",
            "reverse",
            "clear",
            "setdefault",
        ];
        let (name, offset) = (it.attr.as_str(), it.start().into());
        if CHANGING.contains(&name) {
            return Err(self.refuse(&it.attr, fault!("py-changing-method", "py-fix-never-changed", name = name)));
        }
        let receiver = self.expression(&it.value)?;
        if let Some(method) = Builtin::named(Builtin::METHODS, name).filter(|_| self.dialect == Dialect::Script) {
            // As in `key=costs.get`, it is a function of one argument, which keeps its receiver as a default.
            self.open_scope(vec!["item".into(), FIRST_ITEMS.into()], None);
            let operands = [1, 0].map(|slot| Expression { offset, form: Form::Variable(Variable { levels: 0, slot }) });
            let body =
                Statement::Return(Expression { offset, form: Form::Apply(Operation::Call(method), operands.into()) });
            return Ok(Form::Function(self.close_scope(name, offset, vec![body], [2, 1], false), vec![(1, receiver)]));
        }
        if self.dialect == Dialect::Script && !library::math_names().any(|(own, _)| own == name) {
            let methods = Vec::from_iter(Builtin::METHODS.iter().map(|(name, _)| *name)).join(" ");
            let math = Vec::from_iter(library::math_names().map(|(name, _)| name)).join(" ");
            return Err(self.refuse(
                &it.attr,
                fault!("py-no-method", "py-fix-no-method", name = name, methods = &*methods, math = &*math),
            ));
        }
        Ok(Form::Apply(Operation::Attribute(name.into()), vec![receiver]))
    }

    /// The first loop's items are worked out at once and outside, and all the rest only as the generator runs.
    fn comprehension(
        &mut self,
        gather: Option<Builtin>,
        loops: &[Comprehension],
        element: impl FnOnce(&mut Self) -> Run<Form>,
        offset: u32,
    ) -> Run<Form> {
        const MOST_CLAUSES: usize = 30;
        let at = |form| Expression { offset, form };
        if loops.iter().map(|it| 1 + it.ifs.len()).sum::<usize>() > MOST_CLAUSES || loops.iter().any(|it| it.is_async) {
            return Err(self.refuse(
                &loops[0],
                fault!("py-comprehension", "py-fix-comprehension", most_clauses = MOST_CLAUSES as u64),
            ));
        }
        let first = self.loop_items(&loops[0].iter)?;
        let mut variables = vec![FIRST_ITEMS.into()];
        loops.iter().for_each(|it| scopes::add_targets(&it.target, &mut variables));
        self.open_scope(variables, None);
        (self.scope().is_generator, self.scope().is_comprehension) = (true, true);
        let mut body = Statement::Yield(at(element(self)?));
        for (nth, it) in loops.iter().enumerate().rev() {
            for test in it.ifs.iter().rev() {
                body = Statement::If(vec![(self.expression(test)?, vec![body])], Vec::new());
            }
            let items = match nth {
                0 => Expression { offset: first.offset, form: Form::Variable(Variable { levels: 0, slot: 0 }) },
                _ => self.loop_items(&it.iter)?,
            };
            body = Statement::For(self.pattern(&it.target)?, items, vec![body], Vec::new());
        }
        let code = self.close_scope("a comprehension", offset, vec![body], [1, 1], false);
        let generator = Form::Call(at(Form::Function(code, Vec::new())).into(), vec![plain(first)], Vec::new());
        Ok(match gather {
            Some(builtin) => Form::Apply(Operation::Call(builtin), vec![at(generator)]),
            None => generator,
        })
    }
}
