//! Declares a texture as a depth image if its first use is in a shadow sampler's constructor.
//!
//! GLSL has no `texture2DShadow`, and translators to other shading languages rely on this mark, which glslc sets.

use hir::{ExprKind, Image, ImageClass, Module, Storage, TypeKind};
use rustc_hash::FxHashMap;

pub fn run(module: &mut Module) {
    let has = |wanted: fn(Image) -> bool| {
        module.types.interned_kinds().any(|kind| matches!(kind, TypeKind::Image(it) if wanted(it)))
    };
    if !has(|image| image.shadow) || !has(|image| image.class == ImageClass::Texture) {
        return;
    }
    let mut first_uses = FxHashMap::default();
    for (id, expr) in module.exprs.iter() {
        match (expr.kind, module.types.kind(expr.ty)) {
            (ExprKind::Variable(variable), TypeKind::Image(_)) => drop(first_uses.entry(variable).or_insert(id)),
            (ExprKind::Construct(operands), TypeKind::Image(shadow @ Image { shadow: true, .. })) => {
                let texture = module.operands[operands][0];
                if let ExprKind::Variable(variable) = module.exprs[texture].kind
                    && first_uses.get(&variable) == Some(&texture)
                    && module.variables[variable].storage == Storage::Uniform
                {
                    let depth = Image { class: ImageClass::Texture, ..shadow };
                    module.variables[variable].ty = module.types.intern(TypeKind::Image(depth));
                }
            }
            _ => {}
        }
    }
}
