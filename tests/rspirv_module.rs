//! Modules of the `rspirv` crate, in and out.

use shaderc_rs::rspirv::binary::Assemble;
use shaderc_rs::rspirv::dr;
use shaderc_rs::rspirv::spirv::Op;
use shaderc_rs::{CompilationArtifact, CompileOptions, Compiler, Failure, Format, OptimizationLevel, ShaderKind};

const SHADER: &str = "#version 450
    layout(location = 0) in vec4 tint;
    layout(location = 0) out vec4 color;
    vec4 twice(vec4 v) { return v + v; }
    void main() { color = twice(tint); }";

fn compile() -> CompilationArtifact {
    Compiler::default().compile_into_spirv(SHADER, ShaderKind::Fragment, "tint.frag", "main", None).unwrap()
}

fn count(module: &dr::Module, op: Op) -> usize {
    module.all_inst_iter().filter(|inst| inst.class.opcode == op).count()
}

#[test]
fn a_module_comes_out_whole() {
    let artifact = compile();
    // The header is left out, since rspirv puts its own generator number there.
    assert_eq!(artifact.to_rspirv().unwrap().assemble()[5..], artifact.as_binary()[5..]);
}

#[test]
fn a_module_goes_in_and_is_optimised() {
    let module = compile().to_rspirv().unwrap();
    assert_eq!(count(&module, Op::FunctionCall), 1);

    let mut options = CompileOptions::default();
    options.set_optimization_level(OptimizationLevel::Performance);
    let compilation = Compiler::default().optimize_rspirv("tint", &module, Format::Spirv, &options);
    let optimised = compilation.into_result().unwrap().to_rspirv().unwrap();
    assert_eq!(count(&optimised, Op::FunctionCall), 0);
    assert_eq!(count(&optimised, Op::FAdd), 1);
}

#[test]
fn a_broken_module_is_an_error() {
    let mut headless = compile().to_rspirv().unwrap();
    headless.header = None;
    let mut typeless = compile().to_rspirv().unwrap();
    typeless.types_global_values.clear();
    for module in [headless, typeless, dr::Module::new()] {
        let compilation =
            Compiler::default().optimize_rspirv("broken", &module, Format::Spirv, &CompileOptions::default());
        assert_eq!(compilation.output, Err(Failure::InvalidSpirv));
    }
}
