//! Buffer references as addresses (GL_EXT_buffer_reference, GL_EXT_buffer_reference2).

use hir::layout::{Placer, Rules};
use hir::{Binary, ExprId, ExprKind, Layout, Packing, Scalar, ScalarType, Span, StructId, Type};

use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::types::conversions;
use crate::tables::features::Feature;

const ADDRESS: Type = Type::scalar(ScalarType::U64);
const DISTANCE: Type = Type::scalar(ScalarType::I64);
const HALVES: Type = Type::vector(ScalarType::U32, 2);
const DEFAULT_ALIGNMENT: u32 = 16;

/// A constructor call that makes a reference or takes one apart.
pub(crate) fn convert_reference(cx: &mut Context, value: ExprId, to: Type, span: Span) -> Option<ExprId> {
    let other = if cx.referent(to).is_some() { cx.ty(value) } else { to };
    if other == HALVES {
        cx.require(Feature::ReferenceHalves, "converting between a reference and `uvec2`", span);
    } else if other != ADDRESS && cx.referent(other).is_none() {
        return None;
    }
    Some(readdress(cx, value, to, span))
}

/// A constant address stays a constant through references, which `sizeof` macros rely on.
fn readdress(cx: &mut Context, value: ExprId, to: Type, span: Span) -> ExprId {
    let mut source = value;
    while cx.referent(cx.ty(source)).is_some() {
        source = match cx.module.exprs[source].kind {
            ExprKind::Convert(inner) => inner,
            ExprKind::Conditional(condition, then, otherwise) => match cx.module.constant(condition) {
                Some([condition]) => {
                    if condition.as_bool() {
                        then
                    } else {
                        otherwise
                    }
                }
                _ => break,
            },
            _ => break,
        };
    }
    let source = if cx.ty(source) == to && cx.module.constant(source).is_some() { source } else { value };
    cx.push_foldable(ExprKind::Convert(source), to, span, &[source])
}

/// `reference ± integer`, `integer + reference` and `reference - reference`, in units of the block's size.
pub(crate) fn reference_arithmetic(cx: &mut Context, operator: Binary, left: ExprId, right: ExprId) -> Option<ExprId> {
    let (a, b) = (cx.ty(left), cx.ty(right));
    let span = cx.span(left).to(cx.span(right));
    let is_count = |ty: Type| ty.is_scalar() && cx.traits(ty).contains(Traits::INTEGER);
    let reference = match operator {
        Binary::Add | Binary::Sub if is_count(b) => a,
        Binary::Add if is_count(a) => b,
        Binary::Sub if a == b => a,
        _ => return None,
    };
    let size = referent_size(cx, cx.referent(reference)?)?;
    cx.require(Feature::ReferenceArithmetic, "arithmetic on references", span);
    let size = cx.scalar_constant(Scalar::from_i64(ScalarType::I64, size), span);
    let [left, right] = [left, right].map(|operand| {
        if cx.ty(operand) == reference {
            readdress(cx, operand, ADDRESS, span)
        } else {
            let count = conversions::convert(cx, operand, DISTANCE);
            let bytes = cx.push_foldable(ExprKind::Binary(Binary::Mul, count, size), DISTANCE, span, &[count, size]);
            conversions::convert(cx, bytes, ADDRESS)
        }
    });
    let result = cx.push_foldable(ExprKind::Binary(operator, left, right), ADDRESS, span, &[left, right]);
    if a != b {
        return Some(conversions::convert(cx, result, reference));
    }
    let bytes = conversions::convert(cx, result, DISTANCE);
    Some(cx.push_foldable(ExprKind::Binary(Binary::Div, bytes, size), DISTANCE, span, &[bytes, size]))
}

/// The block's size, rounded up to its alignment. One that ends in a run-time array has none.
fn referent_size(cx: &Context, block: StructId) -> Option<i64> {
    let declaration = &cx.module.types.structs[block];
    let info = declaration.block.as_ref()?;
    if cx.struct_traits(block).contains(Traits::UNSIZED) {
        return None;
    }
    let rules = Rules { hlsl_offsets: false, ..Rules::new(&cx.module, info.packing.unwrap_or(Packing::Std430)) };
    let mut placer = Placer::new(&cx.module.types, rules);
    let ends = declaration
        .members
        .iter()
        .map(|member| placer.place(member))
        .map(|(offset, it)| u64::from(offset) + u64::from(it.size));
    let alignment = info.qualifiers.get(Layout::BufferReferenceAlign).unwrap_or(DEFAULT_ALIGNMENT);
    Some(ends.max()?.next_multiple_of(alignment.into()) as i64)
}
