//! Moves the initializers of loose uniforms to the reflection, since under Vulkan the application fills their buffer.

use hir::{Module, Scalar, ScalarType, Storage};

pub fn run(module: &mut Module) {
    for &global in &module.globals {
        let variable = &mut module.variables[global];
        let (name, is_uniform) = (variable.name, variable.storage == Storage::Uniform);
        let Some(initializer) = variable.initializer.take_if(|_| is_uniform) else { continue };
        let values = module.constant(initializer).unwrap_or_default().iter().map(|&scalar| text(scalar)).collect();
        module.ported.get_or_insert_default().initializers.push((module.names.text(name).to_owned(), values));
    }
}

fn text(scalar: Scalar) -> String {
    match scalar.ty {
        ScalarType::Bool => scalar.as_bool().to_string(),
        ScalarType::F64 => scalar.as_f64().to_string(),
        ty if ty.is_float() => (scalar.as_f64() as f32).to_string(),
        ty if ty.is_signed() => scalar.as_i64().to_string(),
        _ => scalar.bits.to_string(),
    }
}
