//! Built-in functions.

use hir::{ExprId, Intrinsic};
use ir::Value;

use crate::context::{Lowering, Values};

impl Lowering<'_> {
    /// [`hir::ExprKind::Intrinsic`]
    pub fn intrinsic(&mut self, expr: ExprId, intrinsic: Intrinsic, arguments: &[ExprId]) -> Value {
        let values: Values = arguments.iter().map(|&argument| self.value(argument)).collect();
        let ty = self.ty(self.hir.exprs[expr].ty);
        match intrinsic {
            Intrinsic::Core(opcode) => self.emit(opcode, ty, &values),
            Intrinsic::Glsl(number) => {
                let set = self.module.glsl_set();
                self.ext_inst(ty, set, number.into(), &values)
            }
            _ => self.fail(ty, format!("`{}` is not supported", intrinsic.name())),
        }
    }
}
