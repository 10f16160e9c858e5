//! Specialization constant expressions (GL_KHR_vulkan_glsl), and the sizes that they give.

use hir::{Binary, ExprFlags, ExprId, ExprKind, Extent, Layout, Scalar, Span, Type, Unary, VariableId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Checker, Traits};

#[derive(Default)]
pub(super) struct Specialized {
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

impl Checker<'_> {
    /// Marks an operation on constants as specialized, if SPIR-V can evaluate it outside a function.
    pub(super) fn try_specialize(&mut self, expr: ExprId, operands: &[ExprId]) {
        let ty = self.ty(expr);
        let is_float = |ty: Type| self.module.types.scalar_of(ty).is_some_and(|scalar| scalar.is_float());
        let is_plain = |ty: Type| ty.numeric().is_some();
        let operand = self.ty(operands[0]);
        let possible = match self.module.exprs[expr].kind {
            ExprKind::Member(..) | ExprKind::Swizzle(..) => true,
            ExprKind::Index(_, index) => self.module.constant(index).is_some(),
            ExprKind::Construct(_) => {
                !self.traits(ty).intersects(Traits::SPECIALIZED_SIZE | Traits::INCOMPARABLE)
                    && self.has_literal_length(ty)
            }
            ExprKind::Convert(_) => {
                is_plain(ty) && is_float(ty) == is_float(operand) && !ty.numeric().is_some_and(|it| it.is_matrix())
            }
            ExprKind::Conditional(..) => ty.numeric().is_some_and(|shape| !shape.is_matrix()),
            ExprKind::Binary(Binary::Equal | Binary::NotEqual, ..) => operand.is_scalar() && !is_float(operand),
            _ => is_plain(ty) && !is_float(operand),
        };
        self.module.exprs[expr].flags.set(ExprFlags::SPECIALIZED, possible);
    }

    fn has_literal_length(&self, ty: Type) -> bool {
        !matches!(self.module.types.vector_length(ty), Some(Extent::Specialized { .. }))
    }

    pub fn claim_constant_id(&mut self, id: u32, span: Span) {
        if let Some(earlier) = self.specialized.ids.insert(id, span) {
            self.conflict(format!("`constant_id = {id}` is used twice"), span, earlier);
        }
    }

    /// The value of a constant integer, or of a specialization constant when it is not specialized.
    pub fn default_integer(&mut self, value: ExprId) -> Option<i64> {
        let ty = self.ty(value);
        if !(self.is_constant(value) && ty.is_scalar() && self.traits(ty).intersects(Traits::INTEGER | Traits::BOOL)) {
            return None;
        }
        let default = if self.module.constant(value).is_some() { value } else { self.resolve(value).default };
        Some(self.module.constant(default)?[0].as_i64())
    }

    /// An array's length or a type's parameter, whose default is at least `least`.
    pub fn extent(&mut self, value: ExprId, least: u32, what: &str) -> Extent {
        let mut default = self.default_integer(value).filter(|_| least == 0 || self.ty(value) != Type::BOOL);
        // A computed size only has to be right once the application has specialized it.
        if !matches!(self.module.exprs[value].kind, ExprKind::Constant(_))
            && default.is_some()
            && !self.is_declared_constant(value)
        {
            default = default.map(|default| default.clamp(least.into(), i32::MAX.into()));
        }
        let Some(default) = default.filter(|it| (least.into()..=i32::MAX.into()).contains(it)).map(|it| it as u32)
        else {
            if self.ty(value) != Type::ERROR {
                let kind = if least == 0 { "non-negative" } else { "positive" };
                self.error(self.span(value), format_args!("{what} must be a {kind} constant integer"));
            }
            return Extent::Literal(1);
        };
        match self.module.constant(value) {
            Some(_) => Extent::Literal(default),
            None => Extent::Specialized { expr: self.resolve(value).representative, default },
        }
    }

    /// Whether it is a `constant_id` constant itself, and no expression over one.
    pub(super) fn is_declared_constant(&self, value: ExprId) -> bool {
        matches!(self.module.exprs[value].kind, ExprKind::Variable(id) if self.module.variables[id].qualifiers.get(Layout::ConstantId).is_some())
    }

    /// Works through a stack, since names can chain expressions to any depth.
    fn resolve(&mut self, root: ExprId) -> Resolved {
        let mut stack: SmallVec<[ExprId; 8]> = SmallVec::from_slice(&[root]);
        while let Some(&expr) = stack.last() {
            let waiting = stack.len();
            if !self.specialized.resolved.contains_key(&expr) {
                let operands = self.specialized_operands(expr);
                stack.extend(operands.iter().copied().filter(|it| !self.specialized.resolved.contains_key(it)));
                if stack.len() > waiting {
                    continue;
                }
                let resolved = self.resolve_node(expr, &operands);
                self.specialized.resolved.insert(expr, resolved);
            }
            stack.pop();
        }
        self.specialized.resolved[&root]
    }

    fn specialized_operands(&self, expr: ExprId) -> SmallVec<[ExprId; 4]> {
        use ExprKind::*;
        match self.module.exprs[expr].kind {
            Variable(variable) => self.module.variables[variable].initializer.into_iter().collect(),
            Member(a, _) | Swizzle(a, _) | Unary(_, a) | Convert(a) => SmallVec::from_slice(&[a]),
            Index(a, b) | Binary(_, a, b) => SmallVec::from_slice(&[a, b]),
            Conditional(a, b, c) => SmallVec::from_slice(&[a, b, c]),
            Construct(operands) => SmallVec::from_slice(&self.module.operands[operands]),
            _ => SmallVec::new(),
        }
    }

    fn resolve_node(&mut self, expr: ExprId, operands: &[ExprId]) -> Resolved {
        let node = self.module.exprs[expr];
        let resolved: SmallVec<[Resolved; 4]> = operands.iter().map(|it| self.specialized.resolved[it]).collect();
        let value = |position: usize| resolved[position].default;
        let other = Form::Other(std::mem::discriminant(&node.kind));
        let (form, kind) = match node.kind {
            ExprKind::Variable(id) if self.module.variables[id].qualifiers.get(Layout::ConstantId).is_none() => {
                return resolved[0];
            }
            ExprKind::Variable(id) => (Form::Variable(id), self.module.exprs[value(0)].kind),
            ExprKind::Constant(scalars) if scalars.len() == 1 => {
                (Form::Literal(self.module.scalars[scalars.at(0)]), node.kind)
            }
            ExprKind::Member(_, member) => (Form::Part(member), ExprKind::Member(value(0), member)),
            ExprKind::Swizzle(_, swizzle) => {
                let lanes = swizzle.lanes().iter().fold(0, |lanes, &lane| 4 * lanes + u32::from(lane));
                (Form::Part(lanes), ExprKind::Swizzle(value(0), swizzle))
            }
            ExprKind::Unary(operator, _) => (Form::Unary(operator), ExprKind::Unary(operator, value(0))),
            ExprKind::Binary(operator, ..) => (Form::Binary(operator), ExprKind::Binary(operator, value(0), value(1))),
            ExprKind::Convert(operand) if self.ty(operand) == node.ty => return resolved[0],
            ExprKind::Convert(_) => (other, ExprKind::Convert(value(0))),
            ExprKind::Index(..) => (other, ExprKind::Index(value(0), value(1))),
            ExprKind::Conditional(..) => (other, ExprKind::Conditional(value(0), value(1), value(2))),
            ExprKind::Construct(_) => {
                (other, ExprKind::Construct(self.module.operands.extend(resolved.iter().map(|it| it.default))))
            }
            // Only the driver knows how many components of a cooperative matrix an invocation holds.
            ExprKind::Length(_) => {
                (Form::Unique(expr), ExprKind::Constant(self.module.scalars.extend([Scalar::from_i32(1)])))
            }
            _ => (Form::Unique(expr), node.kind),
        };
        let default = self.push(kind, node.ty, node.span);
        self.module.fold(default);
        let mut parts: SmallVec<[ExprId; 3]> = resolved.iter().map(|it| it.representative).collect();
        if let Form::Binary(Binary::Add | Binary::Mul) = form {
            parts.sort_by_key(|part| part.index());
        }
        let key = (form, node.ty, parts);
        Resolved { representative: *self.specialized.forms.entry(key).or_insert(expr), default }
    }
}
