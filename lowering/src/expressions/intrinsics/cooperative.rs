//! Cooperative matrices and vectors, and tensors.

use hir::{ExprId, ExprKind};
use ir::spv::{
    Capability, CooperativeMatrixLayout, CooperativeMatrixOperands, Decoration, MemoryAccess, Op,
    TensorAddressingOperands,
};
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::access::memory::{Access, MemoryOperands};
use crate::access::{memory, place};
use crate::declarations::Declarations;
use crate::emitter::Emitter;
use crate::expressions::Expressions;
use crate::handles::Values;
use crate::shader;

/// What GL_NV_cooperative_vector promises of the arrays that it loads from and stores to.
const VECTOR_ALIGNMENT: u32 = 16;

type Literals = SmallVec<[u32; 2]>;

impl Expressions<'_, '_> {
    /// A load or store, whose arguments are the object, an array, a position in it, and how the object is laid out.
    /// `None` for any other instruction.
    pub fn access_cooperatively(&mut self, op: Op, arguments: &[ExprId]) -> Option<Value> {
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
        let stored = (access == Access::Write).then(|| memory::load(self.decls, &mut object));
        let mut memory = self.place(arguments[1]);
        let position = self.value(arguments[2]);
        let mut layout = self.values(&arguments[3..]);
        if !is_vector {
            place::push_index(&mut self.decls.out, &mut memory, position, None);
        } else if memory.address_bits != 0 {
            memory.address_bits = VECTOR_ALIGNMENT;
        }
        let mut values = Values::from_slice(&[memory::pointer(self.decls, &mut memory)]);
        if is_vector {
            values.push(position);
        }
        match stored {
            Some(stored) => values.push(stored),
            // A tensor load keeps the components that it clips.
            None if is_tensor => values.push(memory::load(self.decls, &mut object)),
            None => {}
        }

        let MemoryOperands { mut literals, scope } = memory::memory_operands(&mut self.decls.out, &memory, access);
        let mut addressing = Values::new();
        if is_tensor {
            // What follows the tensor layout comes after the memory operands, whose mask must then be there.
            addressing.extend(layout.drain(1..));
            if literals.is_empty() {
                literals.push(MemoryAccess::None.0);
            }
            literals.push(addressing_mask(self.hir, &mut self.decls.out.module, &arguments[4..]).0);
        } else if matches!(op, Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR) {
            layout.swap(0, 1);
            if shader::literal(self.hir, arguments[4]) >= CooperativeMatrixLayout::RowBlockedInterleavedARM.0 {
                self.decls.out.module.require_capability(Capability::CooperativeMatrixLayoutsARM);
            }
        }
        values.extend(layout.into_iter().chain(scope).chain(addressing));
        self.decls.out.module.require(op);
        let ty = if access == Access::Read { self.decls.ty(object.ty) } else { Type::NONE };
        let result = self.decls.out.emit_with(op, ty, &values, &literals);
        if access == Access::Read {
            memory::store(self.decls, &mut object, result);
        }
        Some(result)
    }
}

fn addressing_mask(hir: &hir::Module, module: &mut ir::Module, arguments: &[ExprId]) -> TensorAddressingOperands {
    let mut mask = TensorAddressingOperands::None;
    for &argument in arguments {
        mask |= match hir.exprs[argument].kind {
            ExprKind::Function(_) if mask.contains(TensorAddressingOperands::DecodeFunc) => {
                TensorAddressingOperands::DecodeVectorFunc
            }
            ExprKind::Function(_) => TensorAddressingOperands::DecodeFunc,
            _ => TensorAddressingOperands::TensorView,
        };
    }
    module.require(mask);
    mask
}

/// Puts an instruction's values in SPIR-V's order, and takes out those that it has as literals.
pub fn adapt_cooperative_operands(
    hir: &hir::Module,
    module: &mut ir::Module,
    op: Op,
    values: &mut Values,
    arguments: &[ExprId],
) -> Literals {
    use CooperativeMatrixOperands as Signed;
    let signs = |bits: &[(usize, Signed)]| {
        let is_signed =
            |position: usize| hir.types.scalar_of(hir.exprs[arguments[position]].ty).is_some_and(|it| it.is_signed());
        bits.iter().filter(|row| is_signed(row.0)).fold(0, |mask, row| mask | row.1.0)
    };
    let literal = match op {
        Op::CooperativeMatrixMulAddKHR => {
            values.truncate(3);
            let accumulator = Signed::MatrixCSignedComponentsKHR | Signed::MatrixResultSignedComponentsKHR;
            let given = arguments.get(3).map_or(0, |&operands| shader::literal(hir, operands));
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
            shader::literal(hir, arguments[2])
        }
        Op::TensorReadARM | Op::TensorWriteARM if arguments.len() > 3 => {
            values.remove(if op == Op::TensorReadARM { 2 } else { 3 });
            shader::literal(hir, arguments[3])
        }
        Op::CooperativeVectorOuterProductAccumulateNV => {
            if let [left, right, buffer, offset, stride, layout, component_type] = values[..] {
                values.copy_from_slice(&[buffer, offset, left, right, layout, component_type, stride]);
            }
            0
        }
        Op::CooperativeVectorReduceSumAccumulateNV => {
            values.rotate_left(1);
            0
        }
        _ => 0,
    };
    let has_two_extensions = matches!(op, Op::CooperativeMatrixReduceNV | Op::CooperativeMatrixPerElementOpNV);
    if has_two_extensions && !shader::has_extension(hir, "GL_EXT_cooperative_matrix_maintenance1") {
        module.require_extension("SPV_NV_cooperative_matrix2");
    }
    if literal == 0 { Literals::new() } else { Literals::from_slice(&[literal]) }
}

/// GL_EXT_cooperative_matrix_maintenance1 transposes by a change of use that says so.
pub fn decorate_cooperative_result(out: &mut Emitter, op: Op, result: Value) {
    if op == Op::CooperativeMatrixConvertUseEXT {
        out.module.require(Decoration::CooperativeMatrixTransposeEXT);
        out.body.decorate(result, Decoration::CooperativeMatrixTransposeEXT, &[]);
    }
}

pub fn convert_saturated(decls: &mut Declarations, value: Value, from: hir::Type, to: hir::Type) -> Value {
    let converted = decls.convert(value, from, to);
    decls.out.body.decorate(converted, Decoration::SaturatedToLargestFloat8NormalConversionEXT, &[]);
    converted
}
