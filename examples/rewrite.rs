//! Rewrites a shader with a `glsl-lang` visitor, and compiles the result.
//!
//! Run it with `cargo run --example rewrite --features glsl-lang`.

use glsl_lang::ast::{Expr, ExprData, TranslationUnit};
use glsl_lang::parse::DefaultParse;
use glsl_lang::visitor::{HostMut, Visit, VisitorMut};
use shaderc_rs::{Compiler, ShaderKind};

const SOURCE: &str = "#version 450
layout(binding = 0) uniform Settings { float exposure; };
layout(location = 0) in vec3 light;
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0 - exp(-light * exposure), 1.0); }
";

/// Replaces each use of a variable by a number.
struct Bake {
    name: &'static str,
    value: f32,
}

impl VisitorMut for Bake {
    fn visit_expr(&mut self, expr: &mut Expr) -> Visit {
        if matches!(&expr.content, ExprData::Variable(name) if name.as_str() == self.name) {
            expr.content = ExprData::FloatConst(self.value);
        }
        Visit::Children
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let compiler = Compiler::new()?;
    let mut unit = TranslationUnit::parse(SOURCE)?;
    let before = compiler.compile_translation_unit(&unit, ShaderKind::Fragment, "tone.frag", None)?;
    unit.visit_mut(&mut Bake { name: "exposure", value: 1.5 });
    let after = compiler.compile_translation_unit(&unit, ShaderKind::Fragment, "tone.frag", None)?;
    println!("{} bytes as written, {} with the exposure baked in", before.len(), after.len());
    Ok(())
}
