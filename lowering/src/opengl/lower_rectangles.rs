//! Makes rectangle textures, which Vulkan lacks, ordinary ones with one level.
//!
//! `texture(sheet, at)` becomes `texture(sheet, at / vec2(textureSize(sheet, 0)))`.

use hir::{
    Binary, Dim, Expr, ExprId, ExprKind, Image, ImageArguments as Arguments, Intrinsic, Module, ScalarType, Type,
    TypeKind,
};
use ir::spv::Op;

use super::build::{Builder, VEC2};
use crate::error::Error;

/// Far more than the index of an array of samplers has.
const MOST_NESTING: u32 = 32;

pub fn run(module: &mut Module) -> Result<(), Error> {
    for expr in module.exprs.ids() {
        if let ExprKind::Intrinsic(Intrinsic::Image(op, listed), arguments) = module.exprs[expr].kind
            && let TypeKind::Image(image) = module.types.kind(module.exprs[module.operands[arguments.at(0)]].ty)
            && image.dim == Dim::Rect
        {
            let (arguments, span) = (module.operands[arguments].to_vec(), module.exprs[expr].span);
            module.exprs[expr].kind = adapt(&mut Builder { module, span }, op, listed, arguments)?;
        }
    }
    module.types.redefine(|kind| match kind {
        TypeKind::Image(image) if image.dim == Dim::Rect => TypeKind::Image(Image { dim: Dim::D2, ..image }),
        other => other,
    });
    Ok(())
}

fn adapt(
    builder: &mut Builder<'_>,
    op: Op,
    mut listed: Arguments,
    mut arguments: Vec<ExprId>,
) -> Result<ExprKind, Error> {
    match op {
        Op::ImageFetch | Op::ImageQuerySizeLod => {
            listed |= Arguments::LOD;
            arguments.insert(listed.position(Arguments::LOD).unwrap_or_default(), builder.int(0));
        }
        Op::ImageSampleImplicitLod | Op::ImageGather => {
            let gradients = listed.position(Arguments::GRADIENTS).into_iter().flat_map(|first| [first, first + 1]);
            for position in listed.position(Arguments::COORDINATE).into_iter().chain(gradients) {
                arguments[position] = normalized(builder, arguments[0], arguments[position])?;
            }
        }
        _ => {}
    }
    Ok(ExprKind::Intrinsic(Intrinsic::Image(op, listed), builder.module.operands.extend(arguments)))
}

/// Divides the first two components by the image's size. Any others are a depth and a divisor.
fn normalized(builder: &mut Builder<'_>, image: ExprId, texels: ExprId) -> Result<ExprId, Error> {
    let Some(image) = copy(builder.module, image, MOST_NESTING) else {
        let message = "this rectangle texture's index is needed twice: put it in a variable first".to_owned();
        return Err(Error { message, span: builder.span });
    };
    let (level, ty) = (builder.int(0), builder.ty(texels));
    let size = builder.intrinsic(
        Intrinsic::Image(Op::ImageQuerySizeLod, Arguments::LOD),
        &[image, level],
        Type::vector(ScalarType::I32, 2),
    );
    let mut divisor = builder.push(ExprKind::Convert(size), VEC2);
    if ty != VEC2 {
        let rest = builder.floats(&[1.0, 1.0]);
        divisor = builder.construct(ty, &[divisor, rest]);
    }
    Ok(builder.binary(Binary::Div, texels, divisor))
}

/// A second expression with the same value, if this one is simple and has no effects.
fn copy(module: &mut Module, expr: ExprId, depth: u32) -> Option<ExprId> {
    let (original, depth) = (module.exprs[expr], depth.checked_sub(1)?);
    let mut again = |operand| copy(module, operand, depth);
    let kind = match original.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => original.kind,
        ExprKind::Member(base, member) => ExprKind::Member(again(base)?, member),
        ExprKind::Swizzle(base, lanes) => ExprKind::Swizzle(again(base)?, lanes),
        ExprKind::Index(base, index) => ExprKind::Index(again(base)?, again(index)?),
        ExprKind::Convert(value) => ExprKind::Convert(again(value)?),
        ExprKind::Unary(operator, value) => ExprKind::Unary(operator, again(value)?),
        ExprKind::Binary(operator, left, right) => ExprKind::Binary(operator, again(left)?, again(right)?),
        _ => return None,
    };
    Some(module.exprs.push(Expr { kind, ..original }))
}
