//! `abortEXT`, whose message is a struct in scalar layout: the format string, and then the values.

use hir::{ExprId, ExprKind};
use ir::spv::{Capability, Decoration, Op};
use ir::{Scalar, Type, Value};

use crate::expressions::Expressions;
use crate::shapes;

impl Expressions<'_, '_> {
    pub fn abort(&mut self, arguments: &[ExprId]) -> Value {
        let hir = self.hir;
        let format = match arguments.first().map(|&format| hir.exprs[format].kind) {
            Some(ExprKind::String(index)) => &hir.strings[index as usize],
            _ => "",
        };
        for capability in [Capability::AbortKHR, Capability::ConstantDataKHR, Capability::Int8] {
            self.decls.out.module.require_capability(capability);
        }
        let words: Vec<u32> = ir::encode_string(format).collect();
        let mut offset = size_of_val(&words[..]) as u32;
        let [text, stored_text] = [None, Some(1)].map(|stride| text_type(&mut self.decls.out.module, offset, stride));
        let mut values = self.values(arguments.get(1..).unwrap_or_default());
        values.insert(0, self.decls.out.module.intern(Op::ConstantDataKHR, text, &[], &words));

        let mut members: Vec<Type> = values.iter().map(|&value| self.decls.out.type_of(value)).collect();
        let tuple = shapes::tuple(&mut self.decls.out.module, &members);
        let message = self.decls.out.emit(Op::CompositeConstruct, tuple, &values);
        members[0] = stored_text;
        let stored = self.decls.out.module.type_struct(&members);
        self.decls.out.module.decorate_member(stored, 0, Decoration::Offset, &[0]);
        for (member, &ty) in (1..).zip(&members[1..]) {
            let component_bytes = shapes::component_width(&self.decls.out.module, ty).div_ceil(8);
            offset = offset.next_multiple_of(component_bytes);
            self.decls.out.module.decorate_member(stored, member, Decoration::Offset, &[offset]);
            offset += component_bytes * self.decls.out.module.component_count(ty);
        }
        self.decls.out.exit(Op::AbortKHR, &[stored.value(), message]);
        message
    }
}

fn text_type(module: &mut ir::Module, bytes: u32, stride: Option<u32>) -> Type {
    let (byte, length) = (module.type_scalar(Scalar::I8), module.const_u32(bytes));
    let ty = module.type_array(byte, length, stride);
    if !module.has_decoration(ty, Decoration::UTFEncodedKHR) {
        module.decorate(ty, Decoration::UTFEncodedKHR, &[]);
    }
    ty
}
