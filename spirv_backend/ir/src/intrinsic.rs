//! Instructions and types from `GL_EXT_spirv_intrinsics`, whose operands the author orders.

use smallvec::SmallVec;
use spv::{Enumerant, Op, Pattern};

use crate::{Builder, Globals, Operand, Type, Value};

type Split = (SmallVec<[Value; 8]>, SmallVec<[u32; 8]>);

impl Builder {
    /// Emits `op` with exactly these operands, as an `Intrinsic` that no pass interprets.
    /// `ty` is [`Type::NONE`] if it has no result.
    pub fn intrinsic(&mut self, op: Op, ty: Type, operands: &[Operand]) -> Value {
        let (values, literals) = split(operands, Some(op));
        self.emit_with(Op::Intrinsic, ty, &values, &literals)
    }
}

impl Globals {
    /// The type that `op` declares with exactly these operands. If the grammar has that type, it is the ordinary one,
    /// since SPIR-V forbids declaring most types twice.
    pub fn intrinsic_type(&mut self, op: Op, operands: &[Operand]) -> Type {
        if op.is_type() && follows_grammar(op, operands) {
            let (values, literals) = split(operands, None);
            self.intern_type(op, &values, &literals)
        } else {
            let (values, literals) = split(operands, Some(op));
            self.intern_type(Op::Intrinsic, &values, &literals)
        }
    }
}

/// Separates values from literals; for an `Intrinsic`, with the opcode and each literal's position.
fn split(operands: &[Operand], intrinsic: Option<Op>) -> Split {
    let (mut values, mut literals) = Split::default();
    if let Some(op) = intrinsic {
        literals.push(op.word());
    }
    for &operand in operands {
        match operand {
            Operand::Value(value) => values.push(value),
            Operand::Literal(word) if intrinsic.is_some() => literals.extend([values.len() as u32, word]),
            Operand::Literal(word) => literals.push(word),
        }
    }
    (values, literals)
}

fn follows_grammar(op: Op, operands: &[Operand]) -> bool {
    let Some(row) = op.row() else { return false };
    let mut pattern = Pattern::new(row.operands());
    let fits = |operand: &Operand| match (pattern.advance(), *operand) {
        (Some(kind), Operand::Value(_)) => kind.is_id(),
        (Some(kind), Operand::Literal(word)) => {
            pattern.saw(kind, word);
            !kind.is_id()
        }
        (None, _) => false,
    };
    operands.iter().all(fits) && pattern.is_satisfied()
}
