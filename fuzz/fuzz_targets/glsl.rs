//! Any bytes, through a whole optimised compile. The first byte chooses the stage and the options.

#![no_main]

use shaderc_rs::{CompileOptions, Compiler, EnvVersion, Format, OptimizationLevel, ShaderKind, Source, TargetEnv};

const STAGES: [ShaderKind; 8] = [
    ShaderKind::DefaultFragment,
    ShaderKind::DefaultCompute,
    ShaderKind::DefaultVertex,
    ShaderKind::DefaultGeometry,
    ShaderKind::DefaultTessControl,
    ShaderKind::DefaultTessEvaluation,
    ShaderKind::DefaultMesh,
    ShaderKind::DefaultClosestHit,
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&settings, text)) = bytes.split_first() else { return };
    let mut options = CompileOptions::default();
    let version = if settings & 8 == 0 { EnvVersion::Vulkan1_3 } else { EnvVersion::Vulkan1_0 };
    options.set_target_env(TargetEnv::Vulkan, version as u32);
    options.set_auto_bind_uniforms(true);
    options.set_auto_map_locations(true);
    options.set_vulkan_rules_relaxed(settings & 16 != 0);
    if settings & 32 != 0 {
        options.set_generate_nonsemantic_debug_info();
    }
    options.set_optimization_level(if settings & 64 == 0 {
        OptimizationLevel::Performance
    } else {
        OptimizationLevel::Size
    });
    let source = Source { name: "input", text, kind: STAGES[usize::from(settings & 7)] };
    let compilation = Compiler::default().compile(source, Format::Spirv, &options);
    assert!(compilation.output.is_ok() || !compilation.messages.is_empty());
    drop(compilation.into_result());
});
