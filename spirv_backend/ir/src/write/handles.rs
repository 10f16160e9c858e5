//! Repeats the instructions that make an image or sampler in each block that uses the result.
//!
//! SPIR-V (2.16.1) wants them in their consumer's block. Doing that here frees the passes to share and move them.

use smallvec::{SmallVec, smallvec};
use spv::{Op, StorageClass};

use super::Writer;
use crate::{Function, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeat {
    All,
    /// The function has a phi of handles, as bindless textures allow, and a phi needs its arguments to have one id.
    SampledImages,
}

impl Writer<'_> {
    /// Whether `inst` is left out where it stands, for [`Writer::write_handles`] to write.
    #[inline(always)]
    pub(super) fn is_written_at_use(&mut self, function: &Function, inst: Value) -> bool {
        matches!(function[inst].op, Op::Load | Op::SampledImage | Op::Image | Op::CopyObject)
            && self.is_handle(function[inst].ty)
            && self.may_repeat(function, inst)
    }

    #[inline]
    fn is_handle(&self, ty: Type) -> bool {
        self.module[ty].op.is_handle_type()
    }

    #[inline(never)]
    fn may_repeat(&mut self, function: &Function, inst: Value) -> bool {
        if self.handles.is_none() {
            let mut params = function.order.iter().flat_map(|&block| function.block_params(block));
            let has_phi = params.any(|&param| self.is_handle(function[param].ty));
            self.handles = Some(if has_phi { Repeat::SampledImages } else { Repeat::All });
        }
        match function[inst].op {
            Op::SampledImage => true,
            _ if self.handles == Some(Repeat::SampledImages) => false,
            Op::Load => {
                let pointer = function.type_of(self.module, function.resolve(function.values(inst)[0]));
                pointer != Type::NONE && self.module.storage_class(pointer) == Some(StorageClass::UniformConstant)
            }
            _ => true,
        }
    }

    /// Writes the handles among `operands` that the current block does not have yet. Ids only rise, so those are the
    /// ones with an id below the block's `first_id`.
    #[inline(always)]
    pub(super) fn write_handles(&mut self, function: &Function, operands: &[Value], first_id: u32) {
        for &operand in operands {
            let operand = function.resolve(operand);
            if self.is_missing(function, operand, first_id) {
                self.write_handle(function, operand, first_id);
            }
        }
    }

    #[inline(always)]
    fn is_missing(&mut self, function: &Function, value: Value, first_id: u32) -> bool {
        value.is_local() && self.ids.locals[value.index()] < first_id && self.is_written_at_use(function, value)
    }

    #[inline(never)]
    fn write_handle(&mut self, function: &Function, handle: Value, first_id: u32) {
        let mut stack: SmallVec<[Value; 4]> = smallvec![handle];
        while let Some(&top) = stack.last() {
            let mut operands = function.values(top).iter().map(|&operand| function.resolve(operand));
            if let Some(missing) = operands.find(|&operand| self.is_missing(function, operand, first_id)) {
                stack.push(missing);
            } else {
                self.ids.locals[top.index()] = 0;
                self.write_local(function, top);
                stack.pop();
            }
        }
    }
}
