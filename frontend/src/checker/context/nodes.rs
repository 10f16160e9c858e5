//! Reading and adding the nodes of the HIR.

use hir::{
    Binary, ExecutionMode, Expr, ExprFlags, ExprId, ExprKind, Extent, Precision, Qualifier, Qualifiers, RawOperand,
    Scalar, Span, Storage, Symbol, Type, VariableId,
};

use super::Context;
use super::traits::Traits;

#[inline]
pub(crate) fn inherited_flags(qualifiers: &Qualifiers) -> ExprFlags {
    if qualifiers.has(Qualifier::NON_UNIFORM) { ExprFlags::NON_UNIFORM } else { ExprFlags::empty() }
}

/// The memory that an expression names. Both options are absent for a value that is in none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub variable: Option<VariableId>,
    /// Behind a buffer reference it is `Buffer`, with no variable.
    pub storage: Option<Storage>,
    /// Of the variable or block, and of each member on the way.
    pub flags: Qualifier,
}

impl Context<'_> {
    #[inline]
    pub fn variable(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &self.module.variables[id];
        let mut flags = inherited_flags(&variable.qualifiers);
        flags.set(ExprFlags::SPECIALIZED, variable.storage == Storage::Specialized);
        self.module.exprs.push(Expr {
            kind: ExprKind::Variable(id),
            ty: variable.ty,
            span,
            precision: variable.qualifiers.precision,
            flags,
        })
    }

    #[inline]
    pub fn name(&self, symbol: Symbol) -> &str {
        self.module.names.text(symbol)
    }

    #[inline]
    pub fn ty(&self, expr: ExprId) -> Type {
        self.module.exprs[expr].ty
    }

    #[inline]
    pub fn span(&self, expr: ExprId) -> Span {
        self.module.exprs[expr].span
    }

    #[inline]
    pub fn push(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.module.exprs.push(Expr { kind, ty, span, precision: Precision::None, flags: ExprFlags::empty() })
    }

    /// An operation that inherits its operands' effects, non-uniformity and highest precision.
    #[inline(always)]
    pub fn push_operation(&mut self, kind: ExprKind, ty: Type, span: Span, operands: &[ExprId]) -> ExprId {
        let (mut precision, mut flags) = (Precision::None, ExprFlags::empty());
        for &operand in operands {
            let operand = &self.module.exprs[operand];
            precision = precision.max(operand.precision);
            flags |= operand.flags & (ExprFlags::SIDE_EFFECTS | ExprFlags::NON_UNIFORM);
        }
        if precision.is_relaxed() && !self.takes_precision(ty) {
            precision = Precision::None;
        }
        self.module.exprs.push(Expr { kind, ty, span, precision, flags })
    }

    /// An operation of the language itself: a constant, or a specialization constant, if its operands are.
    #[inline(always)]
    pub fn push_foldable(&mut self, kind: ExprKind, ty: Type, span: Span, operands: &[ExprId]) -> ExprId {
        let expr = self.push_operation(kind, ty, span, operands);
        if operands.iter().all(|&operand| self.is_constant(operand)) && !self.module.fold(expr) {
            try_specialize(self, expr, operands);
        }
        expr
    }

    /// Whether it is a constant or a specialization constant expression.
    #[inline]
    pub fn is_constant(&self, expr: ExprId) -> bool {
        let expr = &self.module.exprs[expr];
        matches!(expr.kind, ExprKind::Constant(_)) || expr.flags.contains(ExprFlags::SPECIALIZED)
    }

    #[inline]
    pub fn constant(&mut self, ty: Type, scalars: &[Scalar], span: Span) -> ExprId {
        let scalars = self.module.scalars.extend(scalars.iter().copied());
        self.push(ExprKind::Constant(scalars), ty, span)
    }

    #[inline]
    pub fn scalar_constant(&mut self, value: Scalar, span: Span) -> ExprId {
        let start = self.module.scalars.push(value).index();
        let scalars = self.module.scalars.since(start);
        self.push(ExprKind::Constant(scalars), Type::scalar(value.ty), span)
    }

    pub fn invalid(&mut self, span: Span) -> ExprId {
        self.push(ExprKind::Invalid, Type::ERROR, span)
    }

    #[inline]
    pub fn place(&self, mut expr: ExprId) -> Place {
        let module = &self.module;
        let mut flags = Qualifier::empty();
        loop {
            expr = match module.exprs[expr].kind {
                ExprKind::Member(base, index) => {
                    flags |= module.types.members(self.ty(base))[index as usize].qualifiers.flags;
                    base
                }
                ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => base,
                ExprKind::Variable(id) => {
                    let variable = &module.variables[id];
                    return Place {
                        variable: Some(id),
                        storage: Some(variable.storage),
                        flags: flags | variable.qualifiers.flags,
                    };
                }
                ExprKind::Dereference(_) => return Place { variable: None, storage: Some(Storage::Buffer), flags },
                _ => return Place { variable: None, storage: None, flags },
            }
        }
    }

    pub fn add_mode(&mut self, mode: u32, operands: &[u32]) {
        if self.module.modes.iter().all(|earlier| earlier.mode != mode) {
            let operands = operands.iter().map(|&operand| RawOperand::Literal(Scalar::from_u32(operand))).collect();
            self.module.modes.push(ExecutionMode { mode, operands });
        }
    }
}

/// Marks an operation on constants as specialized, if SPIR-V can evaluate it outside a function.
#[inline(never)]
fn try_specialize(cx: &mut Context, expr: ExprId, operands: &[ExprId]) {
    let ty = cx.ty(expr);
    let is_float = |ty: Type| cx.module.types.scalar_of(ty).is_some_and(|scalar| scalar.is_float());
    let is_plain = |ty: Type| ty.numeric().is_some();
    let operand = cx.ty(operands[0]);
    let possible = match cx.module.exprs[expr].kind {
        ExprKind::Member(..) | ExprKind::Swizzle(..) => true,
        ExprKind::Index(_, index) => cx.module.constant(index).is_some(),
        ExprKind::Construct(_) => {
            !cx.traits(ty).intersects(Traits::SPECIALIZED_SIZE | Traits::INCOMPARABLE) && has_literal_length(cx, ty)
        }
        ExprKind::Convert(_) => {
            is_plain(ty) && is_float(ty) == is_float(operand) && !ty.numeric().is_some_and(|it| it.is_matrix())
        }
        ExprKind::Conditional(..) => ty.numeric().is_some_and(|shape| !shape.is_matrix()),
        ExprKind::Binary(Binary::Equal | Binary::NotEqual, ..) => operand.is_scalar() && !is_float(operand),
        _ => is_plain(ty) && !is_float(operand),
    };
    cx.module.exprs[expr].flags.set(ExprFlags::SPECIALIZED, possible);
}

fn has_literal_length(cx: &Context, ty: Type) -> bool {
    !matches!(cx.module.types.vector_length(ty), Some(Extent::Specialized { .. }))
}
