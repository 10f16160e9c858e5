//! Specialization constant expressions (GL_KHR_vulkan_glsl), and the sizes that they give.

use hir::{Binary, ExprId, ExprKind, Extent, Layout, Scalar, Span, Type, Unary, VariableId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::checker::context::Context;
use crate::checker::context::traits::Traits;

/// In a shader that has a specialized size at all.
const USUAL_EXPRESSIONS: usize = 28;

#[derive(Default)]
pub(crate) struct Specialized {
    /// Where each `constant_id` was taken.
    ids: FxHashMap<u32, Span>,
    resolved: FxHashMap<ExprId, Resolved>,
    /// The first expression seen of each form.
    forms: FxHashMap<(Form, Type, SmallVec<[ExprId; 3]>), ExprId>,
}

#[derive(Clone, Copy)]
struct Resolved {
    /// The same for all expressions that are written alike, so that the types they size are equal.
    representative: ExprId,
    /// A constant: the value when nothing is specialized.
    default: ExprId,
}

/// An expression without its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Literal(Scalar),
    Variable(VariableId),
    Unary(Unary),
    Binary(Binary),
    Part(u32),
    Other(std::mem::Discriminant<ExprKind>),
    Unique(ExprId),
}

impl Specialized {
    pub fn claim_constant_id(&mut self, cx: &mut Context, id: u32, span: Span) {
        if let Some(earlier) = self.ids.insert(id, span) {
            cx.conflict(format!("`constant_id = {id}` is used twice"), span, earlier);
        }
    }

    /// The value of a constant integer, or of a specialization constant when it is not specialized.
    pub fn default_integer(&mut self, cx: &mut Context, value: ExprId) -> Option<i64> {
        let ty = cx.ty(value);
        if !(cx.is_constant(value) && ty.is_scalar() && cx.traits(ty).intersects(Traits::INTEGER | Traits::BOOL)) {
            return None;
        }
        let default = if cx.module.constant(value).is_some() { value } else { self.resolve(cx, value).default };
        Some(cx.module.constant(default)?[0].as_i64())
    }

    /// An array's length or a type's parameter, whose default is at least `least`.
    #[inline]
    pub fn extent(&mut self, cx: &mut Context, value: ExprId, least: u32, what: &str) -> Extent {
        let mut default = self.default_integer(cx, value);
        if least > 0 && cx.ty(value) == Type::BOOL {
            default = None;
        }
        // A computed size only has to be right once the application has specialized it.
        if !matches!(cx.module.exprs[value].kind, ExprKind::Constant(_))
            && default.is_some()
            && !is_declared_constant(cx, value)
        {
            default = default.map(|default| default.clamp(least.into(), i32::MAX.into()));
        }
        let Some(default) = default.filter(|it| (least.into()..=i32::MAX.into()).contains(it)).map(|it| it as u32)
        else {
            if cx.ty(value) != Type::ERROR {
                let kind = if least == 0 { "non-negative" } else { "positive" };
                cx.error(cx.span(value), format_args!("{what} must be a {kind} constant integer"));
            }
            return Extent::Literal(1);
        };
        match cx.module.constant(value) {
            Some(_) => Extent::Literal(default),
            None => Extent::Specialized { expr: self.resolve(cx, value).representative, default },
        }
    }

    /// Works through a stack, since names can chain expressions to any depth.
    fn resolve(&mut self, cx: &mut Context, root: ExprId) -> Resolved {
        if self.resolved.is_empty() {
            self.resolved.reserve(USUAL_EXPRESSIONS);
            self.forms.reserve(USUAL_EXPRESSIONS);
        }
        let mut stack: SmallVec<[ExprId; 8]> = SmallVec::from_slice(&[root]);
        while let Some(&expr) = stack.last() {
            let waiting = stack.len();
            if !self.resolved.contains_key(&expr) {
                let operands = specialized_operands(cx, expr);
                stack.extend(operands.iter().copied().filter(|it| !self.resolved.contains_key(it)));
                if stack.len() > waiting {
                    continue;
                }
                let resolved = self.resolve_node(cx, expr, &operands);
                self.resolved.insert(expr, resolved);
            }
            stack.pop();
        }
        self.resolved[&root]
    }

    fn resolve_node(&mut self, cx: &mut Context, expr: ExprId, operands: &[ExprId]) -> Resolved {
        let node = cx.module.exprs[expr];
        let resolved: SmallVec<[Resolved; 4]> = operands.iter().map(|it| self.resolved[it]).collect();
        let value = |position: usize| resolved[position].default;
        let other = Form::Other(std::mem::discriminant(&node.kind));
        let (form, kind) = match node.kind {
            ExprKind::Variable(id) if cx.module.variables[id].qualifiers.get(Layout::ConstantId).is_none() => {
                return resolved[0];
            }
            ExprKind::Variable(id) => (Form::Variable(id), cx.module.exprs[value(0)].kind),
            ExprKind::Constant(scalars) if scalars.len() == 1 => {
                (Form::Literal(cx.module.scalars[scalars.at(0)]), node.kind)
            }
            ExprKind::Member(_, member) => (Form::Part(member), ExprKind::Member(value(0), member)),
            ExprKind::Swizzle(_, swizzle) => {
                // The lanes as the digits of a number in base four.
                let lanes = swizzle.lanes().iter().fold(0, |lanes, &lane| 4 * lanes + u32::from(lane));
                (Form::Part(lanes), ExprKind::Swizzle(value(0), swizzle))
            }
            ExprKind::Unary(operator, _) => (Form::Unary(operator), ExprKind::Unary(operator, value(0))),
            ExprKind::Binary(operator, ..) => (Form::Binary(operator), ExprKind::Binary(operator, value(0), value(1))),
            ExprKind::Convert(operand) if cx.ty(operand) == node.ty => return resolved[0],
            ExprKind::Convert(_) => (other, ExprKind::Convert(value(0))),
            ExprKind::Index(..) => (other, ExprKind::Index(value(0), value(1))),
            ExprKind::Conditional(..) => (other, ExprKind::Conditional(value(0), value(1), value(2))),
            ExprKind::Construct(_) => {
                (other, ExprKind::Construct(cx.module.operands.extend(resolved.iter().map(|it| it.default))))
            }
            // Only the driver knows how many components of a cooperative matrix an invocation holds.
            ExprKind::Length(_) => {
                (Form::Unique(expr), ExprKind::Constant(cx.module.scalars.extend([Scalar::from_i32(1)])))
            }
            _ => (Form::Unique(expr), node.kind),
        };
        let default = cx.push(kind, node.ty, node.span);
        cx.module.fold(default);
        let mut parts: SmallVec<[ExprId; 3]> = resolved.iter().map(|it| it.representative).collect();
        if let Form::Binary(Binary::Add | Binary::Mul) = form {
            parts.sort_by_key(|part| part.index());
        }
        let key = (form, node.ty, parts);
        Resolved { representative: *self.forms.entry(key).or_insert(expr), default }
    }
}

/// Whether it is a `constant_id` constant itself, and no expression over one.
pub(crate) fn is_declared_constant(cx: &Context, value: ExprId) -> bool {
    let ExprKind::Variable(id) = cx.module.exprs[value].kind else { return false };
    cx.module.variables[id].qualifiers.get(Layout::ConstantId).is_some()
}

fn specialized_operands(cx: &Context, expr: ExprId) -> SmallVec<[ExprId; 4]> {
    use ExprKind::*;
    match cx.module.exprs[expr].kind {
        Variable(variable) => cx.module.variables[variable].initializer.into_iter().collect(),
        Member(a, _) | Swizzle(a, _) | Unary(_, a) | Convert(a) => SmallVec::from_slice(&[a]),
        Index(a, b) | Binary(_, a, b) => SmallVec::from_slice(&[a, b]),
        Conditional(a, b, c) => SmallVec::from_slice(&[a, b, c]),
        Construct(operands) => SmallVec::from_slice(&cx.module.operands[operands]),
        _ => SmallVec::new(),
    }
}
