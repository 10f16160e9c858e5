//! GL_EXT_spirv_intrinsics: the types, instructions, decorations and modes that the source spells out.

use hir::{ExprId, ExprKind, Layout, Qualifiers, RawInstruction, RawOperand, Scalar};
use ir::spv::{Capability, Decoration, Op};
use ir::{Arguments, Operand, Type, Value};
use smallvec::SmallVec;

use crate::declarations::Declarations;
use crate::emitter::{Emitter, Target};
use crate::handles::Values;

pub type Operands = SmallVec<[Operand; 8]>;

pub fn literal_words(scalar: Scalar) -> impl Iterator<Item = Operand> {
    let words = [scalar.bits as u32, (scalar.bits >> u32::BITS) as u32];
    words.into_iter().take(scalar.ty.bits().div_ceil(u32::BITS) as usize).map(Operand::Literal)
}

pub fn declare_raw_requirements(hir: &hir::Module, module: &mut ir::Module) {
    for name in &hir.raw_extensions {
        module.require_extension(name.clone());
    }
    for &capability in &hir.raw_capabilities {
        module.require_capability(Capability(capability));
    }
}

fn interleaved(decls: &mut Declarations, raw: &[RawOperand]) -> Operands {
    let mut operands = Operands::new();
    for &operand in raw {
        match operand {
            RawOperand::Literal(scalar) => operands.extend(literal_words(scalar)),
            RawOperand::String(index) => operands.extend(string_words(decls.hir, index)),
            RawOperand::Id(expr) => operands.push(Operand::Value(global_id(decls, expr))),
            RawOperand::Type(ty) => operands.push(Operand::Value(decls.ty(ty).value())),
        }
    }
    operands
}

/// The id of a constant, or of a global variable itself.
fn global_id(decls: &mut Declarations, expr: ExprId) -> Value {
    match decls.hir.exprs[expr].kind {
        ExprKind::Variable(id) if decls.hir.globals.contains(&id) => decls.binding(id).id(),
        _ => decls.global_value(expr),
    }
}

pub fn string_words(hir: &hir::Module, index: u32) -> impl Iterator<Item = Operand> {
    ir::encode_string(&hir.strings[index as usize]).map(Operand::Literal)
}

/// The ids among the operands, and the literal words.
pub fn raw_operands(decls: &mut Declarations, raw: &[RawOperand]) -> (Values, SmallVec<[u32; 4]>) {
    let (mut values, mut literals) = (Values::new(), SmallVec::new());
    for operand in interleaved(decls, raw) {
        match operand {
            Operand::Value(value) => values.push(value),
            Operand::Literal(word) => literals.push(word),
        }
    }
    (values, literals)
}

pub fn raw_opcode(out: &mut Emitter, instruction: &RawInstruction) -> Op {
    let Ok(opcode) = u16::try_from(instruction.number) else {
        out.fail(Type::NONE, format!("{} is too large for a SPIR-V opcode", instruction.number));
        return Op::Nop;
    };
    Op(opcode)
}

pub fn raw_type(decls: &mut Declarations, instruction: &RawInstruction) -> Type {
    let op = raw_opcode(&mut decls.out, instruction);
    let operands = interleaved(decls, &instruction.operands);
    decls.out.module.intrinsic_type(op, &operands)
}

pub fn raw_decoration(decls: &mut Declarations, target: Target, decoration: &RawInstruction) {
    let (values, literals) = raw_operands(decls, &decoration.operands);
    let arguments = match decoration.operands.first() {
        Some(RawOperand::Id(_)) => Arguments::Ids(&values),
        Some(RawOperand::String(_)) => Arguments::Strings(&literals),
        _ => Arguments::Literals(&literals),
    };
    decls.out.annotate(target, Decoration(decoration.number), arguments);
}

pub fn raw_decorations(decls: &mut Declarations, local: Value, qualifiers: &Qualifiers) {
    for &(_, index) in qualifiers.layout.iter().filter(|entry| entry.0 == Layout::RawDecoration) {
        raw_decoration(decls, local.into(), &decls.hir.raw_decorations[index as usize]);
    }
}
