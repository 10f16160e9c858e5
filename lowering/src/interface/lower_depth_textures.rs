//! Declares a texture as a depth image if its first use combines it with a `samplerShadow`.
//!
//! GLSL has no `texture2DShadow`, and translators to other shading languages rely on this mark, which glslc sets.

use hir::{ExprKind, Image, ImageClass, Module, Storage, TypeKind};
use rustc_hash::FxHashMap;

const SHADOW_SAMPLER: TypeKind = TypeKind::Sampler { shadow: true };

pub fn run(module: &mut Module) {
    if module.types.find(SHADOW_SAMPLER).is_none() {
        return;
    }
    let mut first_uses = FxHashMap::default();
    for (id, expr) in module.exprs.iter() {
        match (expr.kind, module.types.kind(expr.ty)) {
            (ExprKind::Variable(variable), TypeKind::Image(_)) => {
                first_uses.entry(variable).or_insert(id);
            }
            (ExprKind::Construct(operands), TypeKind::Image(combined)) => {
                let &[texture, sampler] = &module.operands[operands] else { continue };
                if let ExprKind::Variable(variable) = module.exprs[texture].kind
                    && module.types.kind(module.exprs[sampler].ty) == SHADOW_SAMPLER
                    && first_uses.get(&variable) == Some(&texture)
                    && module.variables[variable].storage == Storage::Uniform
                {
                    let depth = Image { class: ImageClass::Texture, shadow: true, ..combined };
                    module.variables[variable].ty = module.types.intern(TypeKind::Image(depth));
                }
            }
            _ => {}
        }
    }
}
