//! Which expressions may be evaluated on a path that does not need them.

use crate::{Binary, Expr, ExprFlags, ExprId, ExprKind, Module, Qualifier, ScalarType, Storage, Variable};

/// How many operations may be evaluated in vain to spare a branch.
const BUDGET: u32 = 4;

impl Module {
    /// Whether evaluating all of `operands` is harmless, and cheaper than a branch around them.
    pub fn may_speculate(&self, operands: &[ExprId]) -> bool {
        let mut budget = BUDGET;
        operands.iter().all(|&operand| self.is_speculable(operand, &mut budget))
    }

    fn is_speculable(&self, expr: ExprId, budget: &mut u32) -> bool {
        let Expr { kind, ty, flags, .. } = self.exprs[expr];
        let is_harmless = match kind {
            _ if flags.contains(ExprFlags::SPECIALIZED) => return true,
            ExprKind::Constant(_) => return true,
            ExprKind::Variable(id) => {
                use Storage::*;
                let Variable { storage, qualifiers, .. } = &self.variables[id];
                return match storage {
                    // Vulkan lets a descriptor be unbound as long as no path that is taken reads it.
                    Uniform => !self.target.is_vulkan(),
                    Local | Parameter(_) | Private | Specialized | Input | PushConstant => {
                        !qualifiers.has(Qualifier::VOLATILE)
                    }
                    _ => false,
                };
            }
            ExprKind::Binary(Binary::Div | Binary::Mod | Binary::Rem, ..) => {
                self.types.scalar_of(ty).is_some_and(ScalarType::is_float)
            }
            ExprKind::Binary(_, left, _) => self.exprs[left].ty.numeric().is_some(),
            // An array may be one of descriptors that are not all bound.
            ExprKind::Index(base, index) => self.exprs[base].ty.numeric().is_some() && self.constant(index).is_some(),
            ExprKind::Member(..) | ExprKind::Swizzle(..) | ExprKind::Unary(..) => true,
            ExprKind::Convert(_) | ExprKind::Construct(_) if self.converts_float_to_integer(expr) => false,
            ExprKind::Convert(_) => true,
            ExprKind::Construct(_) | ExprKind::Conditional(..) => ty.numeric().is_some(),
            _ => false,
        };
        if !is_harmless || *budget == 0 {
            return false;
        }
        *budget -= 1;
        self.operands_of(expr).all(|operand| self.is_speculable(operand, budget))
    }

    /// In SPIR-V the behaviour is undefined, and not just the value, if the integer cannot hold the float.
    fn converts_float_to_integer(&self, expr: ExprId) -> bool {
        let scalar_of = |expr: ExprId| self.types.scalar_of(self.exprs[expr].ty);
        scalar_of(expr).is_some_and(ScalarType::is_integer)
            && self.operands_of(expr).any(|operand| scalar_of(operand).is_some_and(ScalarType::is_float))
    }
}
