//! Products of vectors and matrices, and `inverse`, which neither language has.
//!
//! The inverse is the adjugate over the determinant. The adjugate's rows come from cross products of the columns.

use ir::Value;
use ir::spv::Op;
use naga::{BinaryOperator as Binary, Expression, MathFunction as Math, UnaryOperator};

use super::types::Shape;
use super::{Body, Expr};
use crate::Result;

impl Body<'_, '_> {
    pub fn matrix_operation(&mut self, inst: Value) -> Result<Option<Expr>> {
        Ok(Some(match (self.function[inst].op, self.function.values(inst)) {
            (
                Op::VectorTimesScalar
                | Op::MatrixTimesScalar
                | Op::VectorTimesMatrix
                | Op::MatrixTimesVector
                | Op::MatrixTimesMatrix,
                &[left, right],
            ) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.times(left, right)
            }
            (Op::Dot, &[left, right]) => {
                let arguments = [self.value(left)?, self.value(right)?];
                self.math(Math::Dot, &arguments)
            }
            (Op::Transpose, &[matrix]) => {
                let matrix = self.value(matrix)?;
                self.math(Math::Transpose, &[matrix])
            }
            (Op::OuterProduct, &[column, row]) => {
                let (ty, count) = (self.unit.ty(self.type_of(inst))?, self.shape_of(row)?.count);
                let (column, row) = (self.shared(column)?, self.shared(row)?);
                let scale = |index| {
                    let factor = self.part(row, index);
                    self.times(column, factor)
                };
                let components = (0..count).map(scale).collect();
                self.add(Expression::Compose { ty, components })
            }
            _ => return Ok(None),
        }))
    }

    fn times(&mut self, left: Expr, right: Expr) -> Expr {
        self.binary(left, Binary::Multiply, right)
    }

    fn negate(&mut self, value: Expr) -> Expr {
        self.unary(UnaryOperator::Negate, value)
    }

    pub fn inverse(&mut self, matrix: Value) -> Result<Expr> {
        let whole = self.type_of(matrix);
        let (ty, row) = (self.unit.ty(whole)?, self.unit.shape(self.ir.element_type(whole).unwrap_or(whole))?);
        let matrix = self.value(matrix)?;
        let matrix = self.name_as(matrix, Some("inverted".into()));
        let columns: Vec<Expr> = (0..row.count).map(|index| self.part(matrix, index)).collect();
        let mut rows = match columns[..] {
            [a, b] => self.adjugate2(row, a, b).to_vec(),
            [a, b, c] => [[b, c], [c, a], [a, b]].map(|pair| self.math(Math::Cross, &pair)).to_vec(),
            [a, b, c, d] => self.adjugate4(row, [a, b, c, d]).to_vec(),
            _ => return self.unit.lacks("inverse of this type"),
        };
        rows.iter_mut().for_each(|row| *row = self.name_as(*row, Some("adjugate".into())));
        let (one, determinant) = (self.number(row.times(1), 1), self.math(Math::Dot, &[rows[0], columns[0]]));
        let (factor, rows) =
            (self.binary(one, Binary::Divide, determinant), self.add(Expression::Compose { ty, components: rows }));
        let adjugate = self.math(Math::Transpose, &[rows]);
        Ok(self.times(adjugate, factor))
    }

    fn adjugate2(&mut self, row: Shape, a: Expr, b: Expr) -> [Expr; 2] {
        let [ax, ay, bx, by] = [(a, 0), (a, 1), (b, 0), (b, 1)].map(|(column, index)| self.part(column, index));
        let rows = [vec![by, self.negate(bx)], vec![self.negate(ay), ax]];
        rows.map(|parts| self.compose(row, parts))
    }

    /// Each row is the four-dimensional cross product of the other three columns.
    fn adjugate4(&mut self, row: Shape, columns: [Expr; 4]) -> [Expr; 4] {
        let xyz = columns.map(|column| self.truncate(column, 4, 3));
        let w = columns.map(|column| self.part(column, 3));
        // For each pair of columns: the cross product of their tops, and the minors that their last row is in.
        let pairs = [(0, 1), (2, 3)].map(|(i, j)| {
            let (normal, left, right) =
                (self.math(Math::Cross, &[xyz[i], xyz[j]]), self.times(xyz[i], w[j]), self.times(xyz[j], w[i]));
            let minors = self.binary(left, Binary::Subtract, right);
            (self.share(normal), self.share(minors))
        });
        [0, 1, 2, 3].map(|index| {
            let (partner, (normal, minors)) = (index ^ 1, pairs[1 - index / 2]);
            let (left, right) = (self.math(Math::Cross, &[xyz[partner], minors]), self.times(normal, w[partner]));
            let last = self.math(Math::Dot, &[xyz[partner], normal]);
            let parts = vec![self.binary(left, Binary::Add, right), self.negate(last)];
            let even = self.compose(row, parts);
            if index % 2 == 0 { even } else { self.negate(even) }
        })
    }
}
