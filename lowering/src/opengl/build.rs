//! Adds expressions and variables to a module, for code that the source does not have.

use hir::{
    Binary, Expr, ExprFlags, ExprId, ExprKind, Intrinsic, Module, Precision, Qualifiers, Scalar, ScalarType, Span,
    Storage, Type, Variable, VariableId,
};

use super::search::Slot;

pub const VEC2: Type = Type::vector(ScalarType::F32, 2);
pub const VEC4: Type = Type::vector(ScalarType::F32, 4);

pub struct Builder<'a> {
    pub module: &'a mut Module,
    /// Where the new code is said to come from.
    pub span: Span,
}

impl Builder<'_> {
    pub fn ty(&self, expr: ExprId) -> Type {
        self.module.exprs[expr].ty
    }

    /// The node takes its operands' effects.
    pub fn push(&mut self, kind: ExprKind, ty: Type) -> ExprId {
        let expr = Expr { kind, ty, span: self.span, precision: Precision::None, flags: ExprFlags::empty() };
        let id = self.module.exprs.push(expr);
        let has_effects = |operand: ExprId| self.module.exprs[operand].flags.contains(ExprFlags::SIDE_EFFECTS);
        if matches!(kind, ExprKind::Assign(..) | ExprKind::Call(..)) || self.module.operands_of(id).any(has_effects) {
            self.module.exprs[id].flags = ExprFlags::SIDE_EFFECTS;
        }
        id
    }

    /// Puts what `change` makes of an expression in its place.
    pub fn wrap(module: &mut Module, expr: ExprId, change: impl FnOnce(&mut Builder<'_>, ExprId) -> ExprId) {
        let original = module.exprs[expr];
        let moved = module.exprs.push(original);
        let changed = change(&mut Builder { module, span: original.span }, moved);
        module.exprs[expr] = module.exprs[changed];
    }

    pub fn variable(&mut self, id: VariableId) -> ExprId {
        self.push(ExprKind::Variable(id), self.module.variables[id].ty)
    }

    /// Not for a member of an array of blocks.
    pub fn slot(&mut self, slot: Slot) -> ExprId {
        let whole = self.variable(slot.variable);
        let Some(member) = slot.member else { return whole };
        self.push(ExprKind::Member(whole, member), self.module.types.members(self.ty(whole))[member as usize].ty)
    }

    /// A scalar or vector.
    pub fn floats(&mut self, values: &[f32]) -> ExprId {
        let scalars = self.module.scalars.extend(values.iter().map(|&value| Scalar::from_f32(value)));
        self.push(ExprKind::Constant(scalars), Type::vector(ScalarType::F32, values.len() as u32))
    }

    pub fn int(&mut self, value: i32) -> ExprId {
        let scalars = self.module.scalars.extend([Scalar::from_i32(value)]);
        self.push(ExprKind::Constant(scalars), Type::INT)
    }

    pub fn element(&mut self, whole: ExprId, index: u32) -> ExprId {
        let (index, ty) = (self.int(index as i32), self.module.types.element(self.ty(whole)));
        self.push(ExprKind::Index(whole, index), ty.unwrap_or(Type::ERROR))
    }

    /// The result has the type of `left`.
    pub fn binary(&mut self, operator: Binary, left: ExprId, right: ExprId) -> ExprId {
        self.push(ExprKind::Binary(operator, left, right), self.ty(left))
    }

    pub fn construct(&mut self, ty: Type, parts: &[ExprId]) -> ExprId {
        let parts = self.module.operands.extend(parts.iter().copied());
        self.push(ExprKind::Construct(parts), ty)
    }

    pub fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], ty: Type) -> ExprId {
        let arguments = self.module.operands.extend(arguments.iter().copied());
        self.push(ExprKind::Intrinsic(intrinsic, arguments), ty)
    }

    pub fn assign(&mut self, place: ExprId, value: ExprId) -> ExprId {
        self.push(ExprKind::Assign(place, value), self.ty(place))
    }

    pub fn sequence(&mut self, first: ExprId, second: ExprId) -> ExprId {
        self.push(ExprKind::Sequence(first, second), self.ty(second))
    }
}

pub fn add_global(module: &mut Module, name: &str, ty: Type, storage: Storage, qualifiers: Qualifiers) -> VariableId {
    let name = module.names.intern(name.as_bytes());
    let id = module.variables.push(Variable { name, span: Span::NONE, ty, storage, qualifiers, initializer: None });
    module.globals.push(id);
    id
}

pub fn add_built_in(
    module: &mut Module,
    name: &str,
    ty: Type,
    storage: Storage,
    built_in: ir::spv::BuiltIn,
) -> VariableId {
    let mut qualifiers = Qualifiers::default();
    qualifiers.set(hir::Layout::BuiltIn, built_in.0);
    add_global(module, name, ty, storage, qualifiers)
}
