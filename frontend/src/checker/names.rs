//! A name in an expression.

use hir::{Expr, ExprFlags, ExprId, ExprKind, Span, Symbol, Type};

use super::Checker;
use super::builtins::on_demand;
use super::context::Context;
use super::expressions::access;
use super::symbols::binding::Binding;
use super::symbols::scopes::Scopes;
use crate::tables::features::Feature;

impl Checker {
    #[inline]
    pub fn identifier(&mut self, cx: &mut Context, name: Symbol, span: Span) -> ExprId {
        let binding = on_demand::binding_of(cx, &mut self.scopes, &mut self.interface, name, span);
        match binding {
            Some(Binding::Variable(variable)) => {
                if cx.options.all_warnings {
                    self.interface.uses.note_name(variable);
                }
                cx.variable(variable, span)
            }
            Some(Binding::Constant(value)) => {
                let named = cx.module.exprs[value];
                cx.module.exprs.push(Expr { span, flags: named.flags - ExprFlags::LITERAL, ..named })
            }
            Some(Binding::Member(block, index)) => {
                let block = cx.variable(block, span);
                access::select_member(cx, block, index, span)
            }
            Some(Binding::Functions(function)) if cx.allows(Feature::CooperativeMatrixUseConversions) => {
                self.body.note_callee(cx, function);
                let callback = cx.push(ExprKind::Function(function), Type::VOID, span);
                cx.module.exprs[callback].flags |= hir::ExprFlags::SIDE_EFFECTS;
                callback
            }
            _ => not_a_value(cx, &mut self.scopes, name, binding, span),
        }
    }
}

#[cold]
fn not_a_value(cx: &mut Context, scopes: &mut Scopes, name: Symbol, binding: Option<Binding>, span: Span) -> ExprId {
    match binding {
        None => scopes.undeclared(cx, "the variable", name, span),
        Some(Binding::Invalid) => {}
        Some(Binding::Functions(_)) => cx.declaration_error(name, span, "a function must be called"),
        Some(_) => cx.declaration_error(name, span, "expected a value, found the name of a type or block"),
    }
    cx.invalid(span)
}
