//! Makes every texture a combined sampler, and drops the separate samplers.
//!
//! `texture(sampler2D(image, filter), uv)` becomes `texture(image, uv)`.

use hir::{Expr, ExprFlags, ExprId, ExprKind, Image, ImageClass, Module, Type, TypeKind, Types};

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
        let Expr { kind, ty, flags, .. } = exprs[id];
        let has_effects = |expr: ExprId| exprs[expr].flags.contains(ExprFlags::SIDE_EFFECTS);
        match (kind, types.kind(ty)) {
            (ExprKind::Construct(parts), TypeKind::Image(_)) if !has_effects(operands[parts][1]) => {
                exprs[id].kind = ExprKind::Convert(operands[parts][0])
            }
            _ if !is_sampler(types, ty) => {}
            // The `i++` of `samplers[i++]` stays.
            (ExprKind::Index(array, index), _) if has_effects(id) => {
                let effects = exprs.push(Expr { kind: ExprKind::Sequence(array, index), flags, ..exprs[index] });
                let placeholder =
                    exprs.push(Expr { kind: ExprKind::Zero, ty: Type::BOOL, flags: ExprFlags::empty(), ..exprs[id] });
                (exprs[id].kind, exprs[id].ty) = (ExprKind::Sequence(effects, placeholder), Type::BOOL);
            }
            (ExprKind::Convert(_), _) if has_effects(id) => exprs[id].ty = Type::BOOL,
            _ => (exprs[id].kind, exprs[id].ty) = (ExprKind::Zero, Type::BOOL),
        }
    }
}

fn is_sampler(types: &Types, ty: Type) -> bool {
    matches!(types.kind(types.innermost(ty)), TypeKind::Sampler { .. })
}
