//! Cooperative matrices and vectors, and tensors.

use hir::{ExprId, ExprKind};
use ir::spv::{
    Capability, CooperativeMatrixLayout, CooperativeMatrixOperands, Decoration, Op, TensorAddressingOperands,
};
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::context::{Lowering, Values};
use crate::memory::{Access, MemoryOperands};

/// What GL_NV_cooperative_vector promises of the arrays that it loads from and stores to.
const VECTOR_ALIGNMENT: u32 = 16;

type Literals = SmallVec<[u32; 2]>;

impl Lowering<'_> {
    /// A load or store, whose arguments are the object, an array, a position in it, and how the object is laid out.
    /// `None` for any other instruction.
    pub(super) fn access_cooperatively(&mut self, op: Op, arguments: &[ExprId]) -> Option<Value> {
        let access = match op {
            Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadNV | Op::CooperativeMatrixLoadTensorNV => {
                Access::Read
            }
            Op::CooperativeMatrixStoreKHR | Op::CooperativeMatrixStoreNV | Op::CooperativeMatrixStoreTensorNV => {
                Access::Write
            }
            Op::CooperativeVectorLoadNV => Access::Read,
            Op::CooperativeVectorStoreNV => Access::Write,
            _ => return None,
        };
        let is_vector = matches!(op, Op::CooperativeVectorLoadNV | Op::CooperativeVectorStoreNV);
        let is_tensor = matches!(op, Op::CooperativeMatrixLoadTensorNV | Op::CooperativeMatrixStoreTensorNV);
        let mut object = self.place(arguments[0]);
        let stored = (access == Access::Write).then(|| self.load(&mut object));
        let (mut memory, position) = (self.place(arguments[1]), self.value(arguments[2]));
        let mut layout = self.values(&arguments[3..]);
        match memory.address_bits {
            _ if !is_vector => self.push_index(&mut memory, position, None),
            0 => {}
            _ => memory.address_bits = VECTOR_ALIGNMENT,
        }
        let mut values = Values::from_slice(&[self.pointer(&mut memory)]);
        values.extend(is_vector.then_some(position));
        // A tensor load keeps the components that it clips.
        values.extend(stored.or_else(|| is_tensor.then(|| self.load(&mut object))));

        let MemoryOperands { mut literals, scope } = self.memory_operands(&memory, access);
        let addressing = layout.drain(if is_tensor { 1 } else { layout.len() }..).collect::<Values>();
        if is_tensor {
            literals.resize(literals.len().max(1), 0);
            literals.push(self.addressing_mask(&arguments[4..]).0);
        } else if matches!(op, Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR) {
            layout.swap(0, 1);
            if self.literal(arguments[4]) >= CooperativeMatrixLayout::RowBlockedInterleavedARM.0 {
                self.module.require_capability(Capability::CooperativeMatrixLayoutsARM);
            }
        }
        values.extend(layout.into_iter().chain(scope).chain(addressing));
        self.module.require(op);
        let ty = if access == Access::Read { self.ty(object.ty) } else { Type::NONE };
        let result = self.emit_with(op, ty, &values, &literals);
        if access == Access::Read {
            self.store(&mut object, result);
        }
        Some(result)
    }

    fn addressing_mask(&mut self, arguments: &[ExprId]) -> TensorAddressingOperands {
        let mut mask = TensorAddressingOperands::None;
        for &argument in arguments {
            mask |= match self.hir.exprs[argument].kind {
                ExprKind::Function(_) if mask.contains(TensorAddressingOperands::DecodeFunc) => {
                    TensorAddressingOperands::DecodeVectorFunc
                }
                ExprKind::Function(_) => TensorAddressingOperands::DecodeFunc,
                _ => TensorAddressingOperands::TensorView,
            };
        }
        self.module.require(mask);
        mask
    }

    /// Puts an instruction's values in SPIR-V's order, and takes out those that it has as literals.
    pub(super) fn adapt_cooperative_operands(&mut self, op: Op, values: &mut Values, arguments: &[ExprId]) -> Literals {
        use CooperativeMatrixOperands as Signed;
        let signs = |bits: &[(usize, Signed)]| {
            let is_signed = |position: usize| {
                self.hir.types.scalar_of(self.hir.exprs[arguments[position]].ty).is_some_and(|it| it.is_signed())
            };
            bits.iter().filter(|row| is_signed(row.0)).fold(0, |mask, row| mask | row.1.0)
        };
        let literal = match op {
            Op::CooperativeMatrixMulAddKHR => {
                values.truncate(3);
                let accumulator = Signed::MatrixCSignedComponentsKHR | Signed::MatrixResultSignedComponentsKHR;
                let given = arguments.get(3).map_or(0, |&operands| self.literal(operands));
                given
                    | signs(&[
                        (0, Signed::MatrixASignedComponentsKHR),
                        (1, Signed::MatrixBSignedComponentsKHR),
                        (2, accumulator),
                    ])
            }
            Op::CooperativeVectorMatrixMulNV | Op::CooperativeVectorMatrixMulAddNV => {
                signs(&[(0, Signed::MatrixResultSignedComponentsKHR), (1, Signed::MatrixBSignedComponentsKHR)])
            }
            Op::CooperativeMatrixReduceNV => {
                values.remove(1);
                self.literal(arguments[2])
            }
            Op::TensorReadARM | Op::TensorWriteARM if arguments.len() > 3 => {
                values.remove(if op == Op::TensorReadARM { 2 } else { 3 });
                self.literal(arguments[3])
            }
            Op::CooperativeVectorOuterProductAccumulateNV => {
                *values = [2, 3, 0, 1, 5, 6, 4].iter().map(|&position| values[position]).collect();
                0
            }
            Op::CooperativeVectorReduceSumAccumulateNV => {
                values.rotate_left(1);
                0
            }
            _ => 0,
        };
        let has_two_extensions = matches!(op, Op::CooperativeMatrixReduceNV | Op::CooperativeMatrixPerElementOpNV);
        if has_two_extensions && !self.has_extension("GL_EXT_cooperative_matrix_maintenance1") {
            self.module.require_extension("SPV_NV_cooperative_matrix2");
        }
        Some(literal).filter(|&literal| literal != 0).into_iter().collect()
    }

    /// GL_EXT_cooperative_matrix_maintenance1 transposes by a change of use that says so.
    pub(super) fn decorate_cooperative_result(&mut self, op: Op, result: Value) {
        if op == Op::CooperativeMatrixConvertUseEXT {
            self.module.require(Decoration::CooperativeMatrixTransposeEXT);
            self.body.decorate(result, Decoration::CooperativeMatrixTransposeEXT, &[]);
        }
    }

    pub(super) fn convert_saturated(&mut self, value: Value, from: hir::Type, to: hir::Type) -> Value {
        let converted = self.convert(value, from, to);
        self.body.decorate(converted, Decoration::SaturatedToLargestFloat8NormalConversionEXT, &[]);
        converted
    }
}
