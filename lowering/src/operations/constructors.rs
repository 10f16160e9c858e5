//! Constructors, over operands that are already evaluated.

use hir::{ExprId, TypeKind};
use ir::spv::Op;
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::emitter::Emitter;
use crate::handles::Values;
use crate::operations::composites;
use crate::shapes;

/// The components of a constructor's operand that are still to be taken.
struct Piece {
    value: Value,
    /// If `value` is still a whole matrix, the column to take from.
    column: Option<u32>,
    lanes: std::ops::Range<u32>,
}

type Pieces = SmallVec<[Piece; 4]>;

/// A value of the source type `result`, which is `ty` in SPIR-V, from a constructor's operands and their values.
#[inline]
pub fn construct_from(out: &mut Emitter, result: hir::Type, ty: Type, operands: &[ExprId], values: &[Value]) -> Value {
    let lone = if let &[only] = operands { out.hir.exprs[only].ty.numeric() } else { None };
    match (out.hir.types.kind(result), lone) {
        (TypeKind::Struct(_) | TypeKind::Array(..), _) => composites::composite(out, ty, values),
        (TypeKind::Image(_), _) if out.module[ty].op == Op::TypeImage => values[0],
        (TypeKind::Image(_), _) if out.options.auto_combined_image_sampler => values[0],
        (TypeKind::Image(_), _) => combine_sampler(out, ty, values[0], values[1]),
        (TypeKind::Matrix { scalar, .. }, Some(source)) if source.is_matrix() => {
            let one = composites::filled(out, shapes::component_type(&out.module, ty), hir::Scalar::one(scalar).bits);
            resize_matrix(out, ty, values[0], source, one)
        }
        (TypeKind::Matrix { .. }, Some(source)) if source.rows == 1 => {
            composites::build(out, ty, |out, column, ty| unit_column(out, ty, column, values[0], &[]))
        }
        (TypeKind::Matrix { rows, .. }, _) => {
            let mut pieces = pieces(out, values);
            composites::build(out, ty, |out, _, column| take_vector(out, column, rows, &mut pieces))
        }
        (_, Some(source)) if source.components() == 1 => composites::splat(out, ty, values[0]),
        (kind, _) => {
            let count = if let TypeKind::Scalar(_) = kind { Some(1) } else { shapes::part_count(&out.module, ty) };
            let Some(count) = count else { return out.emit(Op::CompositeConstruct, ty, values) };
            let mut pieces = pieces(out, values);
            take_vector(out, ty, count, &mut pieces)
        }
    }
}

fn combine_sampler(out: &mut Emitter, ty: Type, texture: Value, sampler: Value) -> Value {
    let combined = out.emit(Op::SampledImage, ty, &[texture, sampler]);
    if [texture, sampler].iter().any(|&it| out.body.inst(&out.module, it).flags.contains(ir::Flags::NON_UNIFORM)) {
        out.mark_non_uniform(combined);
    }
    combined
}

/// A column that starts with `known`, and goes on as the matrix with `diagonal` on its diagonal.
fn unit_column(out: &mut Emitter, ty: Type, column: u32, diagonal: Value, known: &[Value]) -> Value {
    composites::build(out, ty, |out, row, scalar| match known.get(row as usize) {
        Some(&component) => component,
        None if row == column => diagonal,
        None => out.module.const_null(scalar),
    })
}

fn resize_matrix(out: &mut Emitter, ty: Type, matrix: Value, source: hir::Numeric, one: Value) -> Value {
    if out.type_of(matrix) == ty {
        return matrix;
    }
    composites::build(out, ty, |out, column, column_type| {
        if column >= source.columns {
            return unit_column(out, column_type, column, one, &[]);
        }
        let old = composites::extract(out, matrix, column);
        let rows = out.module.component_count(column_type);
        if rows <= source.rows {
            return composites::shuffle(out, old, &[0, 1, 2, 3][..rows as usize]);
        }
        let known: Values = (0..source.rows).map(|row| composites::extract(out, old, row)).collect();
        unit_column(out, column_type, column, one, &known)
    })
}

/// The scalars and vectors in `values`, last first.
fn pieces(out: &mut Emitter, values: &[Value]) -> Pieces {
    let mut pieces = Pieces::new();
    for &value in values.iter().rev() {
        let ty = out.type_of(value);
        match (out.module[ty].op, shapes::part_count(&out.module, ty)) {
            (Op::TypeMatrix, Some(columns)) => {
                let rows = out.module.element_type(ty).map_or(1, |it| out.module.component_count(it));
                pieces.extend((0..columns).rev().map(|column| Piece { value, column: Some(column), lanes: 0..rows }));
            }
            (_, count) => pieces.push(Piece { value, column: None, lanes: 0..count.unwrap_or(1) }),
        }
    }
    pieces
}

/// The scalar or vector of the next `count` components.
fn take_vector(out: &mut Emitter, ty: Type, count: u32, pieces: &mut Pieces) -> Value {
    let (mut parts, mut missing) = (Values::new(), count);
    while missing > 0
        && let Some(piece) = pieces.last_mut()
    {
        if let Some(column) = piece.column.take() {
            piece.value = composites::extract(out, piece.value, column);
        }
        let lanes: SmallVec<[u32; 4]> = piece.lanes.by_ref().take(missing as usize).collect();
        let value = piece.value;
        let source = out.type_of(piece.value);
        if piece.lanes.is_empty() {
            pieces.pop();
        }
        missing -= lanes.len() as u32;
        let are_vectors = out.module[source].op == Op::TypeVector && out.module[ty].op == Op::TypeVector;
        if out.module.is_scalar(source) {
            parts.push(value);
        } else if are_vectors && lanes.len() > 1 && (value.is_local() || lanes.len() == count as usize) {
            parts.push(composites::shuffle(out, value, &lanes));
        } else {
            parts.extend(lanes.into_iter().map(|lane| composites::extract(out, value, lane)));
        }
    }
    match parts[..] {
        [whole] if out.type_of(whole) == ty => whole,
        _ => composites::composite(out, ty, &parts),
    }
}
