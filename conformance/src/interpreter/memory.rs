//! Types, constants and variables, flattened.

use std::ops::Range;

use const_eval::{Scalar, ScalarType};
use ir::spv::{Decoration, Op, StorageClass};
use ir::{Type, Value};

use super::{Data, Interpreter, Step, fault};

/// What undefined values and fresh variables hold.
const GARBAGE: u8 = 0x5b;

/// The bytes from one column of a matrix to the next, or from one row to the next.
#[derive(Clone, Copy)]
struct MatrixSteps {
    stride: usize,
    is_row_major: bool,
}

fn byte_count(ty: ScalarType) -> usize {
    ty.bits().div_ceil(8) as usize
}

impl Interpreter<'_> {
    /// The type of the scalars in a scalar, vector or matrix.
    pub(super) fn scalar_type(&self, ty: Type) -> Step<ScalarType> {
        let globals = &self.module.globals;
        let scalar = globals.scalar_type(ty);
        let fits = |candidate: &ScalarType| {
            candidate.bits() == globals.width(scalar).unwrap_or(1)
                && candidate.is_float() == (globals[scalar].op == Op::TypeFloat)
                && candidate.is_signed() == globals.is_signed(scalar)
        };
        let found = ScalarType::ALL.into_iter().find(fits).filter(|_| globals.is_scalar(scalar));
        found.map_or_else(|| fault(format!("{:?} is not supported", globals[scalar].op)), Ok)
    }

    pub(super) fn parts(&self, ty: Type) -> impl Iterator<Item = Type> {
        let globals = &self.module.globals;
        let count = globals.member_count(ty).or_else(|| self.runtime_length(ty));
        (0..count.unwrap_or(0)).filter_map(move |index| globals.member_type(ty, index))
    }

    /// An unsized array, which a translation may see a whole buffer as, is as long as the longest buffer.
    fn runtime_length(&self, ty: Type) -> Option<u32> {
        let stride = self.module.decoration_word(ty, Decoration::ArrayStride)?;
        let words = self.job.buffers.iter().map(Vec::len).max()?;
        (words as u32 * 4).checked_div(stride)
    }

    pub(super) fn scalar_count(&self, ty: Type) -> usize {
        self.parts(ty).map(|part| self.scalar_count(part)).sum::<usize>().max(1)
    }

    /// Where the part that `indices` lead to lies among the scalars of a `ty`.
    pub(super) fn locate(&self, mut ty: Type, indices: impl IntoIterator<Item = u64>) -> Step<Range<usize>> {
        let mut start = 0;
        for index in indices {
            let Some(part) = self.parts(ty).nth(index as usize) else {
                return fault(format!("index {index} is out of range"));
            };
            start += self.parts(ty).take(index as usize).map(|part| self.scalar_count(part)).sum::<usize>();
            ty = part;
        }
        Ok(start..start + self.scalar_count(ty))
    }

    /// A value of any type with `bits` in each scalar.
    fn filled(&self, ty: Type, bits: u64) -> Step<Data> {
        if self.parts(ty).next().is_none() {
            return Ok([Scalar::from_bits(self.scalar_type(ty)?, bits)].into());
        }
        Ok(self.parts(ty).map(|part| self.filled(part, bits)).collect::<Step<Vec<_>>>()?.concat().into())
    }

    pub(super) fn garbage(&self, ty: Type) -> Step<Data> {
        self.filled(ty, u64::from_ne_bytes([GARBAGE; 8]))
    }

    /// A constant that has no operands.
    pub(super) fn constant(&self, value: Value) -> Step<Data> {
        let globals = &self.module.globals;
        let id = globals.decoration_word(value, Decoration::SpecId);
        let given = self.job.specializations.iter().find(|(given, _)| Some(*given) == id).map(|(_, bits)| *bits as u64);
        match globals[value].op {
            Op::Undef => self.garbage(globals[value].ty),
            _ => self.filled(globals[value].ty, given.or(globals.default_bits(value)).unwrap_or(0)),
        }
    }

    pub(super) fn variable(&mut self, variable: Value, ty: Type, class: u32, initializer: Option<Data>) -> Step<Data> {
        let globals = &self.module.globals;
        let pointee = globals.pointee(ty).expect("a verified variable");
        let mut pointer = Vec::new();
        if matches!(StorageClass(class), StorageClass::Uniform | StorageClass::StorageBuffer) {
            let binding = globals.decoration_word(variable, Decoration::Binding).unwrap_or(0) as usize;
            let start = self.job.buffers[..binding].iter().map(|buffer| buffer.len() * 4).sum();
            self.lay_out(pointee, start, None, &mut pointer)?;
            return Ok(pointer.into());
        }
        for scalar in self.garbage(pointee)?.iter() {
            pointer.push(Scalar { ty: scalar.ty, bits: self.memory.len() as u64 });
            self.memory.extend([GARBAGE; 8]);
        }
        if let Some(initializer) = initializer {
            self.store(&pointer, &initializer);
        }
        if StorageClass(class) == StorageClass::Output {
            self.color = Some(pointer.as_slice().into());
        }
        Ok(pointer.into())
    }

    /// Appends the address of each scalar of a `ty` at `start`, as its decorations place them.
    fn lay_out(&self, ty: Type, start: usize, matrix: Option<MatrixSteps>, pointer: &mut Vec<Scalar>) -> Step<()> {
        let globals = &self.module.globals;
        if globals.is_scalar(ty) {
            pointer.push(Scalar { ty: self.scalar_type(ty)?, bits: start as u64 });
        }
        for (index, part) in self.parts(ty).enumerate() {
            let member = |decoration| globals.member_decoration(ty, index as u32, decoration);
            let (offset, matrix) = match (globals[ty].op, matrix) {
                (Op::TypeStruct, _) => {
                    let is_row_major = member(Decoration::RowMajor).is_some();
                    let steps = |stride: &[u32]| MatrixSteps { stride: stride[0] as usize, is_row_major };
                    let offset = member(Decoration::Offset).map(|offset| offset[0] as usize);
                    (offset, member(Decoration::MatrixStride).map(steps))
                }
                (Op::TypeArray | Op::TypeRuntimeArray, _) => {
                    (globals.decoration_word(ty, Decoration::ArrayStride).map(|stride| stride as usize * index), matrix)
                }
                (op, Some(steps)) if steps.is_row_major == (op == Op::TypeVector) => {
                    (Some(steps.stride * index), matrix)
                }
                _ => (Some(byte_count(self.scalar_type(ty)?) * index), matrix),
            };
            let Some(offset) = offset else { return fault("a buffer's type has no layout") };
            self.lay_out(part, start + offset, matrix, pointer)?;
        }
        Ok(())
    }

    pub(super) fn load(&self, pointer: &[Scalar]) -> Data {
        let load = |&Scalar { ty, bits: address }: &Scalar| {
            let bytes = self.memory[address as usize..][..byte_count(ty)].iter();
            Scalar::from_bits(ty, bytes.rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
        };
        pointer.iter().map(load).collect()
    }

    pub(super) fn store(&mut self, pointer: &[Scalar], value: &[Scalar]) {
        for (address, scalar) in pointer.iter().zip(value) {
            let count = byte_count(address.ty);
            self.memory[address.bits as usize..][..count].copy_from_slice(&scalar.bits.to_le_bytes()[..count]);
        }
    }
}
