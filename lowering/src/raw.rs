//! GL_EXT_spirv_intrinsics: the types, instructions, decorations and modes that the source spells out.

use hir::{ExprId, ExprKind, Function, Layout, Qualifier, Qualifiers, RawInstruction, RawOperand, Scalar};
use ir::spv::{self, Capability, Decoration, Op};
use ir::{Arguments, Operand, Type, Value};
use smallvec::SmallVec;

use crate::context::{Lowering, Values};
use crate::decorations::Target;

type Operands = SmallVec<[Operand; 8]>;

fn literal_words(scalar: Scalar) -> impl Iterator<Item = Operand> {
    let words = [scalar.bits as u32, (scalar.bits >> 32) as u32];
    words.into_iter().take(scalar.ty.bits().div_ceil(32) as usize).map(Operand::Literal)
}

impl Lowering<'_> {
    pub fn declare_raw_requirements(&mut self) {
        for name in &self.hir.raw_extensions {
            self.module.require_extension(name.clone());
        }
        for &capability in &self.hir.raw_capabilities {
            self.module.require_capability(Capability(capability));
        }
    }

    fn interleaved(&mut self, raw: &[RawOperand]) -> Operands {
        let mut operands = Operands::new();
        for &operand in raw {
            match operand {
                RawOperand::Literal(scalar) => operands.extend(literal_words(scalar)),
                RawOperand::String(index) => operands.extend(self.string_words(index)),
                RawOperand::Id(expr) => operands.push(Operand::Value(self.global_id(expr))),
                RawOperand::Type(ty) => operands.push(Operand::Value(self.ty(ty).value())),
            }
        }
        operands
    }

    /// The id of a constant, or of a global variable itself.
    fn global_id(&mut self, expr: ExprId) -> Value {
        match self.hir.exprs[expr].kind {
            ExprKind::Variable(id) if self.hir.globals.contains(&id) => self.binding(id).id(),
            _ => self.global_value(expr),
        }
    }

    fn string_words(&self, index: u32) -> impl Iterator<Item = Operand> {
        ir::encode_string(&self.hir.strings[index as usize]).map(Operand::Literal)
    }

    /// The ids among the operands, and the literal words.
    pub fn raw_operands(&mut self, raw: &[RawOperand]) -> (Values, SmallVec<[u32; 4]>) {
        let (mut values, mut literals) = (Values::new(), SmallVec::new());
        for operand in self.interleaved(raw) {
            match operand {
                Operand::Value(value) => values.push(value),
                Operand::Literal(word) => literals.push(word),
            }
        }
        (values, literals)
    }

    fn raw_opcode(&mut self, instruction: &RawInstruction) -> Op {
        Op(u16::try_from(instruction.number).unwrap_or_else(|_| {
            self.fail(Type::NONE, format!("{} is too large for a SPIR-V opcode", instruction.number));
            0
        }))
    }

    pub fn raw_type(&mut self, instruction: &RawInstruction) -> Type {
        let (op, operands) = (self.raw_opcode(instruction), self.interleaved(&instruction.operands));
        self.module.intrinsic_type(op, &operands)
    }

    pub fn raw_decoration(&mut self, target: Target, decoration: &RawInstruction) {
        let (values, literals) = self.raw_operands(&decoration.operands);
        let arguments = match decoration.operands.first() {
            Some(RawOperand::Id(_)) => Arguments::Ids(&values),
            Some(RawOperand::String(_)) => Arguments::Strings(&literals),
            _ => Arguments::Literals(&literals),
        };
        self.annotate(target, Decoration(decoration.number), arguments);
    }

    pub fn raw_decorations(&mut self, local: Value, qualifiers: &Qualifiers) {
        for &(_, index) in qualifiers.layout.iter().filter(|entry| entry.0 == Layout::RawDecoration) {
            self.raw_decoration(local.into(), &self.hir.raw_decorations[index as usize]);
        }
    }

    /// A call to a `spirv_instruction` function, whose `arguments` have the given `values`.
    pub fn raw_call(
        &mut self,
        function: &Function,
        instruction: &RawInstruction,
        arguments: &[ExprId],
        values: &[Value],
    ) -> Value {
        let hir = self.hir;
        let mut operands = Operands::new();
        for ((parameter, &argument), &value) in hir.variables[function.parameters].iter().zip(arguments).zip(values) {
            match (parameter.qualifiers.has(Qualifier::SPIRV_LITERAL), hir.exprs[argument].kind) {
                (true, ExprKind::Constant(scalars)) => {
                    operands.extend(hir.scalars[scalars].iter().copied().flat_map(literal_words));
                }
                (true, ExprKind::String(index)) => operands.extend(self.string_words(index)),
                _ => operands.push(Operand::Value(value)),
            }
        }
        let inst = match &instruction.set {
            Some(name) => {
                if name.starts_with(spv::set::NON_SEMANTIC_PREFIX) && self.module.version < spv::Version::V1_6 {
                    self.module.require_extension("SPV_KHR_non_semantic_info");
                }
                let (ty, set) = (self.ty(function.result), self.module.import_set(name));
                operands.insert_many(0, [Operand::Value(set), Operand::Literal(instruction.number)]);
                self.body.intrinsic(Op::ExtInst, ty, &operands)
            }
            None => {
                let ty = if function.result == hir::Type::VOID { Type::NONE } else { self.ty(function.result) };
                let op = self.raw_opcode(instruction);
                self.body.intrinsic(op, ty, &operands)
            }
        };
        if function.result != hir::Type::VOID {
            self.apply_node(inst);
        }
        inst
    }
}
