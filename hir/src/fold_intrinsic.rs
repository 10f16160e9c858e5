//! Evaluates the built-in functions that may stand in a constant expression (GLSL 4.60 §4.3.3).

use const_eval::{Components, binary};
use smallvec::SmallVec;
use spv::Op;

use crate::{Binary, ExprId, Intrinsic, List, Module, Scalar, Type};

impl Module {
    pub(crate) fn folded_intrinsic(
        &self,
        intrinsic: Intrinsic,
        operands: List<ExprId>,
        ty: Type,
    ) -> Option<Components> {
        let operands = &self.operands[operands];
        // Most calls have no constant to start with, and are spared the list.
        self.constant(*operands.first()?)?;
        let values: SmallVec<[&[Scalar]; 4]> = operands.iter().map(|&it| self.constant(it)).collect::<Option<_>>()?;
        let scalar = self.types.scalar_of(ty)?;
        let product = |(&a, &b): (&Scalar, &Scalar)| binary(Binary::Mul, a, b);
        let modulus = |(&a, &b): (&Scalar, &Scalar)| binary(Binary::Mod, a, b);
        match (intrinsic, &values[..]) {
            (_, [value]) if intrinsic.is_derivative() => Some(Components::from_elem(Scalar::zero(scalar), value.len())),
            (Intrinsic::Core(Op::Transpose), [matrix]) => {
                let columns = ty.numeric()?.columns as usize;
                Some((0..columns).flat_map(|row| matrix[row..].iter().step_by(columns).copied()).collect())
            }
            (Intrinsic::Core(Op::OuterProduct), [column, row]) => {
                Some(row.iter().flat_map(|b| column.iter().map(move |a| (a, b))).map(product).collect())
            }
            (Intrinsic::ComponentProduct, [a, b]) => Some(a.iter().zip(*b).map(product).collect()),
            // A constant expression even for a divisor of 0, where SPIR-V has no value.
            (Intrinsic::Core(Op::FMod), [a, b]) => Some(a.iter().zip(*b).map(modulus).collect()),
            (Intrinsic::Select, &[if_false, if_true, condition]) => {
                const_eval::core(Op::Select.0, &[condition, if_true, if_false], scalar)
            }
            (Intrinsic::Core(op), _) => const_eval::core(op.0, &values, scalar),
            (Intrinsic::Glsl(number), _) => const_eval::glsl_std(number.into(), &values, scalar),
            _ => None,
        }
    }
}
