//! The functions on cooperative matrices and vectors, and on tensors.
//!
//! These rows only say which kind of type an argument has. How the types must agree is in [`super::cooperative_rules`].

use hir::{Family, Stages};
use spv::Op;

use super::row::*;
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;

const MATRIX: Parameter = plain(Pattern::AnyOf(Family::CooperativeMatrix));
const MATRIX_NV: Parameter = plain(Pattern::AnyOf(Family::CooperativeMatrixNv));
const VECTOR: Parameter = plain(Pattern::AnyOf(Family::CooperativeVector));
const LAYOUT: Parameter = plain(Pattern::AnyOf(Family::TensorLayout));
const VIEW: Parameter = plain(Pattern::AnyOf(Family::TensorView));
const TENSOR: Parameter = plain(Pattern::AnyOf(Family::Tensor));
const ARRAY: Parameter = plain(Pattern::NumberArray);
const BUFFER: Parameter = pointer(ARRAY);
/// Its elements may be blocks that a function decodes.
const ANY_BUFFER: Parameter = pointer(plain(Pattern::AnyArray));
const OFFSET: Parameter = plain(Pattern::Offset);
const FIRST: Parameter = plain(Pattern::SameAs(0));
const THIRD: Parameter = plain(Pattern::SameAs(2));
/// A layout in memory, or how components are to be read.
const CHOICE: Parameter = constant(INT);
const SIZE: Parameter = constant(UINT);

functions! {
    needs(&[KHR_cooperative_matrix]).from(450, NEVER) => {
        coopMatLoad(out(MATRIX), BUFFER, OFFSET, UINT, CHOICE)       => instruction(Op::CooperativeMatrixLoadKHR);
        coopMatStore(MATRIX, BUFFER, OFFSET, UINT, CHOICE)           => instruction(Op::CooperativeMatrixStoreKHR);
        coopMatMulAdd(MATRIX, MATRIX, MATRIX, optional(literal(INT))) -> THIRD
                                                                     => instruction(Op::CooperativeMatrixMulAddKHR);
    }
    needs(&[EXT_cooperative_matrix_maintenance1]).from(450, NEVER) => {
        coopMatGetCoordinateEXT(MATRIX, UINT) -> UVEC2       => instruction(Op::CooperativeMatrixGetCoordinateEXT);
        coopMatReduceEXT(out(MATRIX), MATRIX, literal(INT), ANY)     => instruction(Op::CooperativeMatrixReduceNV);
        coopMatPerElementEXT(out(MATRIX), FIRST, ANY, repeated(ANY)) => instruction(Op::CooperativeMatrixPerElementOpNV);
        coopMatTransposeEXT(out(MATRIX), MATRIX)                     => instruction(Op::CooperativeMatrixConvertNV);
    }
    needs(&[NV_cooperative_matrix2]).from(450, NEVER) => {
        coopMatReduceNV(out(MATRIX), MATRIX, literal(INT), ANY)      => instruction(Op::CooperativeMatrixReduceNV);
        coopMatPerElementNV(out(MATRIX), FIRST, ANY, repeated(ANY))  => instruction(Op::CooperativeMatrixPerElementOpNV);
        coopMatTransposeNV(out(MATRIX), MATRIX)                      => instruction(Op::CooperativeMatrixTransposeNV);
        coopMatLoadTensorNV(out(pointer(MATRIX)), ANY_BUFFER, OFFSET, LAYOUT, repeated(ANY))
            => instruction(Op::CooperativeMatrixLoadTensorNV);
        coopMatStoreTensorNV(MATRIX, ANY_BUFFER, OFFSET, LAYOUT, optional(VIEW))
            => instruction(Op::CooperativeMatrixStoreTensorNV);

        createTensorLayoutNV(SIZE, optional(SIZE)) -> LAYOUT         => core(Op::CreateTensorLayoutNV);
        setTensorLayoutBlockSizeNV(LAYOUT, repeated(UINT)) -> FIRST  => core(Op::TensorLayoutSetBlockSizeNV);
        setTensorLayoutDimensionNV(LAYOUT, repeated(UINT)) -> FIRST  => core(Op::TensorLayoutSetDimensionNV);
        setTensorLayoutStrideNV(LAYOUT, repeated(UINT)) -> FIRST     => core(Op::TensorLayoutSetStrideNV);
        sliceTensorLayoutNV(LAYOUT, repeated(UINT)) -> FIRST         => core(Op::TensorLayoutSliceNV);
        setTensorLayoutClampValueNV(LAYOUT, UINT) -> FIRST           => core(Op::TensorLayoutSetClampValueNV);
        createTensorViewNV(SIZE, optional(constant(BOOL)), repeated(SIZE)) -> VIEW => core(Op::CreateTensorViewNV);
        setTensorViewDimensionsNV(VIEW, repeated(UINT)) -> FIRST     => core(Op::TensorViewSetDimensionNV);
        setTensorViewStrideNV(VIEW, repeated(UINT)) -> FIRST         => core(Op::TensorViewSetStrideNV);
        setTensorViewClipNV(VIEW, UINT, UINT, UINT, UINT) -> FIRST   => core(Op::TensorViewSetClipNV);
    }
    needs(&[NV_cooperative_matrix, NV_integer_cooperative_matrix]).from(450, NEVER).only(Stages::COMPUTE) => {
        coopMatLoadNV(out(MATRIX_NV), BUFFER, UINT, UINT, constant(BOOL)) => instruction(Op::CooperativeMatrixLoadNV);
        coopMatStoreNV(MATRIX_NV, BUFFER, UINT, UINT, constant(BOOL))     => instruction(Op::CooperativeMatrixStoreNV);
        coopMatMulAddNV(MATRIX_NV, MATRIX_NV, MATRIX_NV) -> THIRD         => instruction(Op::CooperativeMatrixMulAddNV);
    }
    needs(&[QCOM_cooperative_matrix_conversion]).from(450, NEVER) => {
        bitcastQCOM(ARRAY, out(ARRAY))                               => instruction(Op::BitCastArrayQCOM);
        extractSubArrayQCOM(ARRAY, UINT, out(ARRAY))                 => instruction(Op::ExtractSubArrayQCOM);
        vectorToCoopmatQCOM(ARRAY, out(MATRIX))                      => instruction(Op::CompositeConstructCoopMatQCOM);
        coopmatToVectorQCOM(MATRIX, out(ARRAY))                      => instruction(Op::CompositeExtractCoopMatQCOM);
    }
    needs(&[NV_cooperative_vector]).from(450, NEVER) => {
        coopVecLoadNV(out(VECTOR), BUFFER, OFFSET)                   => instruction(Op::CooperativeVectorLoadNV);
        coopVecStoreNV(VECTOR, BUFFER, OFFSET)                       => instruction(Op::CooperativeVectorStoreNV);
        coopVecMatMulNV(out(VECTOR), VECTOR, CHOICE, BUFFER, OFFSET, CHOICE, SIZE, SIZE, CHOICE, constant(BOOL), UINT)
            => instruction(Op::CooperativeVectorMatrixMulNV);
        coopVecMatMulAddNV(
            out(VECTOR), VECTOR, CHOICE, BUFFER, OFFSET, CHOICE, BUFFER, OFFSET, CHOICE, SIZE, SIZE, CHOICE,
            constant(BOOL), UINT
        ) => instruction(Op::CooperativeVectorMatrixMulAddNV);
        coopVecOuterProductAccumulateNV(VECTOR, VECTOR, BUFFER, OFFSET, UINT, CHOICE, CHOICE)
            => instruction(Op::CooperativeVectorOuterProductAccumulateNV);
        coopVecReduceSumAccumulateNV(VECTOR, BUFFER, OFFSET)
            => instruction(Op::CooperativeVectorReduceSumAccumulateNV);
    }
    needs(&[ARM_tensors]).from(450, NEVER) => {
        tensorSizeARM(TENSOR, SIZE) -> UINT                                            => core(Op::TensorQuerySizeARM);
        tensorReadARM(TENSOR, ARRAY, out(ANY), optional(literal(UINT)), repeated(ANY)) => instruction(Op::TensorReadARM);
        tensorWriteARM(TENSOR, ARRAY, ANY, optional(literal(UINT)))                    => instruction(Op::TensorWriteARM);
    }
}
