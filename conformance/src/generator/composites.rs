//! Constructors, parts of values, and linear algebra.

use super::Generator;
use super::machine::{Expr, Order, Scalars, call_text};
use super::operations::{Form, OPERATIONS, multiply};
use super::types::{Kind, Type};

/// The product of a matrix with `inner` columns and one with `inner` rows.
fn product(kind: Kind, inner: usize, left: &[i128], right: &[i128]) -> Option<Scalars> {
    let rows = left.len() / inner;
    let element = |index: usize| {
        let (column, row) = (index / rows, index % rows);
        let terms = (0..inner).map(|k| multiply(kind, left[k * rows + row], right[column * inner + k]));
        kind.fit(terms.sum::<Option<i128>>()?)
    };
    (0..rows * right.len() / inner).map(element).collect()
}

/// A matrix from a function of column and row.
fn matrix(rows: usize, columns: usize, element: impl Fn(usize, usize) -> i128) -> Option<Scalars> {
    Some((0..rows * columns).map(|index| element(index / rows, index % rows)).collect())
}

impl Generator<'_> {
    pub(super) fn constructor(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let parts = match *ty {
            Type::Numeric { rows: 1, .. } => return None,
            Type::Numeric { kind, rows, columns } if self.one_in(3) => {
                return Some(self.spreading_constructor(kind, rows, columns, depth));
            }
            Type::Numeric { kind, rows, columns } => self.pieces(kind, rows * columns),
            _ => ty.parts(),
        };
        let depth = depth.saturating_sub(parts.len() / 3);
        let arguments: Vec<Expr> = parts.iter().map(|part| self.convertible(part, depth)).collect();
        let count = ty.scalar_count();
        Some(Expr::new(ty, call_text(ty, &arguments), move |machine| {
            Ok(machine.operands(&arguments, Order::LeftToRight)?.concat()[..count].to_vec())
        }))
    }

    /// Scalars and vectors with `count` components in all. The last may have some to spare.
    fn pieces(&mut self, kind: Kind, mut count: usize) -> Vec<Type> {
        let mut pieces = Vec::new();
        while count > 0 {
            let lanes = self.one_of([1, 1, 1, 2, 3, 4]);
            pieces.push(Type::vector(kind, lanes));
            count = count.saturating_sub(lanes);
        }
        pieces
    }

    /// A vector or matrix from one scalar, or a matrix from another.
    fn spreading_constructor(&mut self, kind: Kind, rows: usize, columns: usize, depth: usize) -> Expr {
        let ty = Type::Numeric { kind, rows, columns };
        let is_resized = columns > 1 && self.rng.bool();
        let (from_rows, from_columns) = if is_resized { (self.between(2, 4), self.between(2, 4)) } else { (1, 1) };
        let from = vec![self.expr(&Type::Numeric { kind, rows: from_rows, columns: from_columns }, depth)];
        Expr::pure(&ty, call_text(&ty, &from), from, move |values| {
            matrix(rows, columns, |column, row| match is_resized {
                true if column < from_columns && row < from_rows => values[0][column * from_rows + row],
                true => i128::from(column == row) * kind.one(),
                false => i128::from(column == row || columns == 1) * values[0][0],
            })
        })
    }

    /// A member, element or swizzle of something other than a variable.
    pub(super) fn part_of_value(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let whole = match ty.lanes() {
            Some((kind, _)) if self.rng.bool() => Type::vector(kind, self.between(2, 4)),
            _ if ty.scalar_count() < 5 && self.one_in(3) => Type::Array(ty.clone().into(), self.between(2, 3)),
            _ => Some(self.familiar_type()).filter(|whole| whole.reaches(ty, false))?,
        };
        let whole = self.expr(&whole, depth);
        Some(self.descend(Expr { text: format!("({})", whole.text), ..whole }, ty, false))
    }

    pub(super) fn linear_algebra(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let Type::Numeric { kind, rows, columns } = *ty else { return None };
        let inner = Some(self.between(2, 4)).filter(|_| kind.is_float())?;
        let shape = |rows, columns| Type::Numeric { kind, rows, columns };
        let (name, left, right, inner) = match self.between(0, 4) {
            _ if rows == 1 => (Some("dot"), shape(inner, 1), shape(inner, 1), inner),
            0 | 1 if columns == 1 => (None, shape(inner, 1), shape(inner, rows), inner),
            0 => (Some("outerProduct"), shape(rows, 1), shape(columns, 1), 1),
            1 => {
                let from = vec![self.expr(&shape(columns, rows), depth)];
                let transpose = move |values: &[Scalars]| matrix(rows, columns, |c, r| values[0][r * columns + c]);
                return Some(Expr::pure(ty, call_text("transpose", &from), from, transpose));
            }
            2 | 3 if columns > 1 => return Some(self.matrix_arithmetic(ty, kind, depth)),
            _ => (None, shape(rows, inner), shape(inner, columns), inner),
        };
        let operands = vec![self.expr(&left, depth), self.expr(&right, depth)];
        let infix = || format!("({} * {})", operands[0].text, operands[1].text);
        let text = name.map_or_else(infix, |name| call_text(name, &operands));
        Some(Expr::pure(ty, text, operands, move |values| product(kind, inner, &values[0], &values[1])))
    }

    /// `+`, `-` or `*`, component by component, of a matrix with a matrix or a scalar.
    fn matrix_arithmetic(&mut self, ty: &Type, kind: Kind, depth: usize) -> Expr {
        let row = &OPERATIONS[self.between(0, 2)];
        let other = self.one_of([ty.clone(), kind.into()]);
        let mut operands = vec![self.expr(ty, depth), self.expr(&other, depth)];
        operands.rotate_left(self.between(0, 1));
        let text = match row.form {
            Form::Infix(symbol) if symbol != "*" || other != *ty => {
                format!("({} {symbol} {})", operands[0].text, operands[1].text)
            }
            _ => call_text("matrixCompMult", &operands),
        };
        Expr::pure(ty, text, operands, move |values| row.apply(kind, values))
    }
}
