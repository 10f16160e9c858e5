//! Makes every texture a combined sampler, and drops the separate samplers.
//!
//! `texture(sampler2D(image, filter), uv)` becomes `texture(image, uv)`.

use hir::{ExprKind, Image, ImageClass, Module, Type, TypeKind, Types};

pub fn run(module: &mut Module) {
    module.types.redefine(|kind| match kind {
        TypeKind::Image(image) if image.class == ImageClass::Texture => {
            TypeKind::Image(Image { class: ImageClass::Combined, ..image })
        }
        other => other,
    });
    let Module { types, variables, globals, exprs, operands, .. } = module;
    globals.retain(|&global| !is_sampler(types, variables[global].ty));
    // A function that takes a sampler gets a placeholder.
    for id in variables.ids() {
        if is_sampler(types, variables[id].ty) {
            variables[id].ty = Type::BOOL;
        }
    }
    for id in exprs.ids() {
        let expr = &mut exprs[id];
        match (expr.kind, types.kind(expr.ty)) {
            (ExprKind::Construct(parts), TypeKind::Image(_)) => expr.kind = ExprKind::Convert(operands[parts][0]),
            _ if is_sampler(types, expr.ty) => (expr.kind, expr.ty) = (ExprKind::Zero, Type::BOOL),
            _ => {}
        }
    }
}

fn is_sampler(types: &Types, ty: Type) -> bool {
    matches!(types.kind(types.innermost(ty)), TypeKind::Sampler { .. })
}
