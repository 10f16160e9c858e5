//! `abortEXT`, whose message is a struct in scalar layout: the format string, and then the values.

use hir::{ExprId, ExprKind};
use ir::spv::{Capability, Decoration, Op};
use ir::{Scalar, Type, Value};

use crate::context::Lowering;

impl Lowering<'_> {
    pub(super) fn abort(&mut self, arguments: &[ExprId]) -> Value {
        let hir = self.hir;
        let format = match arguments.first().map(|&format| hir.exprs[format].kind) {
            Some(ExprKind::String(index)) => &hir.strings[index as usize],
            _ => "",
        };
        for capability in [Capability::AbortKHR, Capability::ConstantDataKHR, Capability::Int8] {
            self.module.require_capability(capability);
        }
        let words: Vec<u32> = ir::encode_string(format).collect();
        let mut offset = 4 * words.len() as u32;
        let [text, stored_text] = [None, Some(1)].map(|stride| self.text_type(offset, stride));
        let mut values = self.values(arguments.get(1..).unwrap_or_default());
        values.insert(0, self.module.intern(Op::ConstantDataKHR, text, &[], &words));

        let mut members: Vec<Type> = values.iter().map(|&value| self.type_of(value)).collect();
        let tuple = self.tuple(&members);
        let message = self.emit(Op::CompositeConstruct, tuple, &values);
        members[0] = stored_text;
        let stored = self.module.type_struct(&members);
        self.module.decorate_member(stored, 0, Decoration::Offset, &[0]);
        for (member, &ty) in (1..).zip(&members[1..]) {
            let component_bytes = self.component_width(ty).div_ceil(8);
            offset = offset.next_multiple_of(component_bytes);
            self.module.decorate_member(stored, member, Decoration::Offset, &[offset]);
            offset += component_bytes * self.module.component_count(ty);
        }
        self.exit(Op::AbortKHR, &[stored.value(), message]);
        message
    }

    fn text_type(&mut self, bytes: u32, stride: Option<u32>) -> Type {
        let (byte, length) = (self.module.type_scalar(Scalar::I8), self.module.const_u32(bytes));
        let ty = self.module.type_array(byte, length, stride);
        if !self.module.has_decoration(ty, Decoration::UTFEncodedKHR) {
            self.module.decorate(ty, Decoration::UTFEncodedKHR, &[]);
        }
        ty
    }
}
