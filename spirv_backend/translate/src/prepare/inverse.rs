//! Spells out `inverse`, which none of the target languages has.
//!
//! The inverse is the adjugate over the determinant. The adjugate's rows come from cross products of the columns.

use ir::spv::{Glsl, Op};
use ir::{Type, Value};

use crate::editor::Editor;

pub(super) fn invert(editor: &mut Editor<'_>, ty: Type, matrix: Value) -> Option<Value> {
    let columns: Vec<Value> =
        (0..editor.globals.member_count(ty)?).map(|index| editor.extract(matrix, &[index])).collect();
    let (row, scalar) = (editor.globals.element_type(ty)?, editor.globals.scalar_type(ty));
    let mut math = Math { editor, scalar };
    let rows = match columns[..] {
        [a, b] => math.adjugate2(row, a, b).to_vec(),
        [a, b, c] => vec![math.cross(b, c), math.cross(c, a), math.cross(a, b)],
        [a, b, c, d] => math.adjugate4(row, [a, b, c, d]).to_vec(),
        _ => return None,
    };
    let determinant = math.dot(rows[0], columns[0]);
    let one = editor.globals.const_f32(1.0);
    let one = if editor.type_of(one) == scalar { one } else { editor.emit(Op::FConvert, scalar, &[one]) };
    let (factor, rows) =
        (editor.emit(Op::FDiv, scalar, &[one, determinant]), editor.emit(Op::CompositeConstruct, ty, &rows));
    let adjugate = editor.emit(Op::Transpose, ty, &[rows]);
    Some(editor.emit(Op::MatrixTimesScalar, ty, &[adjugate, factor]))
}

struct Math<'a, 'e> {
    editor: &'a mut Editor<'e>,
    scalar: Type,
}

impl Math<'_, '_> {
    /// An operation whose result has the type of its first operand.
    fn apply(&mut self, op: Op, operands: &[Value]) -> Value {
        self.editor.emit(op, self.editor.type_of(operands[0]), operands)
    }

    fn cross(&mut self, a: Value, b: Value) -> Value {
        let set = self.editor.globals.glsl_set();
        self.editor.emit_with(Op::ExtInst, self.editor.type_of(a), &[set, a, b], &[Glsl::Cross.0])
    }

    fn dot(&mut self, a: Value, b: Value) -> Value {
        self.editor.emit(Op::Dot, self.scalar, &[a, b])
    }

    fn adjugate2(&mut self, row: Type, a: Value, b: Value) -> [Value; 2] {
        let [ax, ay, bx, by] =
            [(a, 0), (a, 1), (b, 0), (b, 1)].map(|(column, index)| self.editor.extract(column, &[index]));
        let rows = [[by, self.apply(Op::FNegate, &[bx])], [self.apply(Op::FNegate, &[ay]), ax]];
        rows.map(|parts| self.editor.emit(Op::CompositeConstruct, row, &parts))
    }

    /// Each row is the four-dimensional cross product of the other three columns.
    fn adjugate4(&mut self, row: Type, columns: [Value; 4]) -> [Value; 4] {
        let triple = self.editor.globals.type_vector(self.scalar, 3);
        let xyz = columns.map(|column| self.editor.emit_with(Op::VectorShuffle, triple, &[column, column], &[0, 1, 2]));
        let w = columns.map(|column| self.editor.extract(column, &[3]));
        // For each pair of columns: the cross product of their tops, and the minors that their last row is in.
        let pairs = [(0, 1), (2, 3)].map(|(i, j)| {
            let terms = [
                self.apply(Op::VectorTimesScalar, &[xyz[i], w[j]]),
                self.apply(Op::VectorTimesScalar, &[xyz[j], w[i]]),
            ];
            (self.cross(xyz[i], xyz[j]), self.apply(Op::FSub, &terms))
        });
        [0, 1, 2, 3].map(|index| {
            let (partner, (normal, minors)) = (index ^ 1, pairs[1 - index / 2]);
            let terms = [self.cross(xyz[partner], minors), self.apply(Op::VectorTimesScalar, &[normal, w[partner]])];
            let last = self.dot(xyz[partner], normal);
            let parts = [self.apply(Op::FAdd, &terms), self.apply(Op::FNegate, &[last])];
            let even = self.editor.emit(Op::CompositeConstruct, row, &parts);
            if index % 2 == 0 { even } else { self.apply(Op::FNegate, &[even]) }
        })
    }
}
